//! The ways into a game: afresh, again, from a diagram, from where it was suspended, or from the middle of a replay.

use super::{Go, Playing};
use crate::{
    app::{Effect, Session, Shared},
    bot, diagram,
    game::{Board, Driver, Seat, Setup, Speed},
    modes::{GRAVITY, Mode, OPPONENT},
    replay::{Origin, Recorder, Replay},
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
            Ok(board) => Self::start(shared, shared.settings.play.chosen(Mode::ZEN), board),
            Err(error) => {
                shared.notify(error);
                Go::Stay
            }
        }
    }

    /// Another game like the one that `session` holds. One that was taken over starts from there again.
    pub fn again(shared: &mut Shared, mode: Mode, session: &mut Session) -> Go {
        if let Some(inherited) = session.replay().inherited() {
            return Self::take_over(shared, mode, inherited);
        }
        let view = session.view();
        let mode = if let Speed::Chosen(level) = view.game().speed() { mode.with(&GRAVITY, level) } else { mode };
        // An opponent needs time to get ready too.
        let countdown_ms = if view.arena.games().len() > 1 { COUNTDOWN_MS } else { RETRY_COUNTDOWN_MS };
        Self::afresh(shared, mode, view.arena.setup().start.board, countdown_ms)
    }

    fn afresh(shared: &mut Shared, mode: Mode, board: Board, countdown_ms: u16) -> Go {
        // Short enough to read out, and to survive JSON parsers that make every number a float.
        let seed = shared.launch.seed.unwrap_or_else(|| shared.random.next_u64() >> 32);
        let mode = if shared.launch.has_program { mode.with(&OPPONENT, 0) } else { mode };
        let mut setup = Setup { countdown_ms, ..mode.setup(seed).on(board).handled(shared.settings.handling) };
        if let Some(opponent) = setup.seats.get_mut(1).filter(|_| shared.launch.has_program) {
            *opponent = Seat { driver: Driver::Program, handling: bot::HANDLING, ..Seat::default() };
        }
        let mut playing = Self::new(mode, Recorder::new(setup, begun_now(mode.origin(0), shared)), shared);
        playing.press_held_keys(shared);
        playing.open(shared)
    }

    pub fn continue_suspended(shared: &mut Shared, index: usize) -> Go {
        if !can_be_seated(&shared.suspended[index].1.setup.clone(), shared) {
            return Go::Stay;
        }
        let mut playing = Self::unsuspend(shared, index);
        playing.resume(shared);
        playing.open(shared)
    }

    /// Records a suspended game as left, without going back into it.
    pub fn give_up(shared: &mut Shared, index: usize) {
        Self::unsuspend(shared, index).save(shared);
    }

    fn unsuspend(shared: &mut Shared, index: usize) -> Self {
        let (mode, replay) = shared.suspended.remove(index);
        Self { was_suspended: true, ..Self::new(mode, Recorder::resume(replay), shared) }
    }

    pub fn take_over(shared: &mut Shared, mode: Mode, replay: Replay) -> Go {
        if !can_be_seated(&replay.setup, shared) {
            return Go::Stay;
        }
        let replay = Replay { origin: begun_now(replay.origin, shared), ..replay };
        let mut playing = Self::new(mode, Recorder::resume(replay), shared);
        playing.inherited_locks = playing.session.view().arena.locks_by_people();
        playing.resume(shared);
        playing.open(shared)
    }

    fn open(self, shared: &mut Shared) -> Go {
        if self.session.empty_seat().is_some() {
            shared.effects.push(Effect::StartProgram);
        }
        Go::FromMain(self.into())
    }

    /// Seats the program that was asked for. If it could not be started, there is no game.
    pub fn seat_program(&mut self, program: Option<Box<bot::Player>>) -> Go {
        match (self.session.empty_seat(), program) {
            (Some(seat), Some(program)) => self.session.bots[seat] = Some(*program),
            (Some(_), None) => return Go::Main,
            (None, _) => {}
        }
        Go::Stay
    }
}

fn begun_now(origin: Origin, shared: &mut Shared) -> Origin {
    Origin { started_unix_s: shared.unix_s, serial: shared.random.next_u64() as u32, ..origin }
}

/// Tells the player if a stored game has a seat that nobody here can fill.
fn can_be_seated(setup: &Setup, shared: &mut Shared) -> bool {
    let lack = setup.seats.iter().find_map(|seat| match seat.driver {
        Driver::Program if !shared.launch.has_program => {
            let name = if seat.name.is_empty() { "another program" } else { &seat.name };
            Some(format!("This match needs {name}. Start the game with --opponent and its command."))
        }
        Driver::Remote => Some("This match was played across a network, and can only be watched.".into()),
        _ => None,
    });
    lack.map(|notice| shared.notify(notice)).is_none()
}
