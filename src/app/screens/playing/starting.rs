//! The ways into a game: afresh, again, from a diagram, from where it was suspended, or from the middle of a replay.

use super::{Go, Playing};
use crate::{
    app::{Effect, Session, Shared},
    bot, diagram,
    game::{Board, Coach, Mode, Setup},
    replay::{Recorder, Replay},
};

const COUNTDOWN_MS: u16 = 3 * Session::BEAT_MS;
/// With the hold, a retry is under way within a second.
const RETRY_COUNTDOWN_MS: u16 = Session::BEAT_MS;

impl Playing {
    /// Starts a game from the menus or the command line.
    pub fn start(shared: &mut Shared, mode: Mode, board: Board) -> Go {
        shared.change_settings(|settings| settings.play.remember(mode));
        Self::afresh(shared, mode, board, COUNTDOWN_MS)
    }

    pub fn start_on_diagram(shared: &mut Shared, text: &str) -> Go {
        match diagram::parse(text) {
            Ok(board) => Self::start(shared, Mode::Zen { gravity: shared.settings.play.zen_gravity }, board),
            Err(error) => {
                shared.notify(error);
                Go::Stay
            }
        }
    }

    /// Another game like the one that `session` holds.
    pub fn again(shared: &mut Shared, session: &mut Session) -> Go {
        let view = session.view();
        // An opponent needs time to get ready too.
        let countdown_ms = if view.arena.games().len() > 1 { COUNTDOWN_MS } else { RETRY_COUNTDOWN_MS };
        Self::afresh(shared, view.game().mode(), view.arena.setup().board, countdown_ms)
    }

    fn afresh(shared: &mut Shared, mode: Mode, board: Board, countdown_ms: u16) -> Go {
        // Short enough to read out, and to survive JSON parsers that make every number a float.
        let seed = shared.launch.seed.unwrap_or_else(|| shared.random.next_u64() >> 32);
        let is_external = mode.players() > 1 && shared.launch.has_program;
        let mode = if is_external { Mode::Versus { rank: 0 } } else { mode };
        let has_coach = matches!(mode, Mode::Sprint { .. } | Mode::Zen { .. });
        let coach = if has_coach { shared.settings.play.coach } else { Coach::Off };
        let mut setup =
            Setup { handling: [shared.settings.handling; 2], board, coach, countdown_ms, ..Setup::new(mode, seed) };
        if is_external || matches!(mode, Mode::Versus { rank: 1.. }) {
            setup.handling[1] = bot::HANDLING;
        }
        let mut playing = Self::new(Recorder::new(setup, false, shared.unix_s), shared);
        playing.press_held_keys(shared);
        playing.open(shared)
    }

    pub fn continue_suspended(shared: &mut Shared, index: usize) -> Go {
        let replay = shared.suspended.remove(index);
        let mut playing = Self::new(Recorder::resume(replay), shared);
        playing.was_suspended = true;
        playing.resume(shared);
        playing.open(shared)
    }

    pub fn take_over(shared: &mut Shared, recorder: Recorder) -> Go {
        let mut playing = Self::new(recorder, shared);
        playing.inherited_locks = playing.session.view().arena.locks_by_people();
        playing.resume(shared);
        playing.open(shared)
    }

    /// Records a suspended game as left, without going back into it.
    pub fn give_up(shared: &mut Shared, replay: Replay) {
        Self { was_suspended: true, ..Self::new(Recorder::resume(replay), shared) }.save(shared);
    }

    fn open(self, shared: &mut Shared) -> Go {
        if self.session.awaits_program {
            shared.effects.push(Effect::StartProgram);
        }
        Go::FromMain(self.into())
    }

    /// Seats the program that was asked for. If it could not be started, there is no game.
    pub fn seat_program(&mut self, program: Option<Box<bot::Player>>) -> Go {
        match program {
            _ if !self.session.awaits_program => {}
            Some(program) => (self.session.bots[1], self.session.awaits_program) = (Some(*program), false),
            None => return Go::Main,
        }
        Go::Stay
    }
}
