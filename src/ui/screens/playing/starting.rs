//! The ways into a game: afresh, again, from a diagram, from where it was suspended, or from the middle of a replay.

use super::{Go, Live, Playing};
use crate::{
    profile::{
        challenge::Challenge,
        journey::Quest,
        modes::{Mode, OPPONENT, opponent},
    },
    rules::{
        pit,
        replay::{AnySetup, Custom, Origin, Recorder, Replay, ToBeat},
        well::{Arena, Driver, Seat, Setup, Start},
    },
    search::bot,
    ui::{
        Session, Shared,
        live::{LiveGame, carries_over},
        screens::Lessons,
    },
};

pub const COUNTDOWN_MS: u16 = 3 * Session::BEAT_MS;

/// Counting the time that its key is held, a retry is under way within a second. An opponent needs time to get ready.
pub fn retry_countdown_ms(seats: usize) -> u16 {
    if seats > 1 { COUNTDOWN_MS } else { Session::BEAT_MS }
}

/// Why a stored game is played to its end again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Return {
    Continue,
    GiveUp,
    TakeOver,
}

impl Playing {
    /// Starts a game from the menus or the command line.
    pub fn start(shared: &mut Shared, mode: Mode) -> Go {
        Self::start_from(shared, mode, Start::default())
    }

    /// The position's own seed plays no part.
    pub fn start_from(shared: &mut Shared, mode: Mode, position: Start) -> Go {
        if mode == Mode::PIT_LESSONS {
            return Go::FromMain(Lessons::before(shared.settings.play.chosen(Mode::PIT), shared).into());
        }
        shared.change_settings(|settings| settings.play.remember(mode));
        Self::afresh(shared, mode, position, COUNTDOWN_MS)
    }

    pub fn take_up(shared: &mut Shared, Challenge { mode, seed, to_beat }: Challenge) -> Go {
        Self::begin(shared, mode, Start { seed, ..Start::default() }, Some(to_beat), COUNTDOWN_MS)
    }

    pub(super) fn afresh(shared: &mut Shared, mode: Mode, position: Start, countdown_ms: u16) -> Go {
        let start = Start { seed: shared.next_seed(), ..position };
        Self::begin(shared, mode, start, None, countdown_ms)
    }

    fn begin(shared: &mut Shared, mode: Mode, start: Start, to_beat: Option<ToBeat>, countdown_ms: u16) -> Go {
        let has_program = shared.launch.has_program;
        let mode = if has_program { mode.with(&OPPONENT, 0) } else { mode };
        let setup = match mode.pit_setup(start.seed) {
            Some(setup) => AnySetup::Pit(setup.into()),
            None => {
                let mut setup = Setup { start, ..mode.setup(0) };
                if let Some(opponent) = setup.seats.get_mut(1).filter(|_| has_program) {
                    *opponent = Seat { driver: Driver::Program, handling: bot::HANDLING, ..Seat::default() };
                }
                AnySetup::Well(setup.into())
            }
        };
        Self::launch(shared, mode, setup, Origin { to_beat, ..mode.origin(0) }, countdown_ms)
    }

    pub fn start_quest(shared: &mut Shared, quest: Quest) -> Go {
        Self::start_custom(shared, quest.mode(), quest.origin(), quest.setup(), COUNTDOWN_MS)
    }

    /// `setup` has a seed of its own only if `custom` says so.
    pub fn start_custom(shared: &mut Shared, mode: Mode, custom: Custom, setup: AnySetup, countdown_ms: u16) -> Go {
        let seed = if custom.keeps_seed { setup.seed() } else { shared.next_seed() };
        Self::launch(shared, mode, setup.seeded(seed), Origin { custom: Some(custom), ..mode.origin(0) }, countdown_ms)
    }

    /// Gives a setup the people's handling and a countdown, and starts its game.
    fn launch(shared: &mut Shared, mode: Mode, setup: AnySetup, origin: Origin, countdown_ms: u16) -> Go {
        let (origin, handlings) = (begun_now(origin, shared), shared.settings.handlings());
        match setup {
            AnySetup::Well(mut setup) => {
                let people = setup.seats.iter_mut().filter(|seat| seat.driver == Driver::Person);
                people.zip(handlings).for_each(|(seat, handling)| seat.handling = handling);
                Playing::new(mode, Recorder::new(Setup { countdown_ms, ..*setup }, origin), shared).count_down(shared)
            }
            AnySetup::Pit(setup) => {
                let countdown_ms = if setup.practice { 0 } else { countdown_ms };
                let game = pit::Game::new(pit::Setup { countdown_ms, handling: handlings[0], ..*setup });
                Playing::new(mode, Recorder::showing(game, origin), shared).count_down(shared)
            }
        }
    }

    pub fn continue_suspended(shared: &mut Shared, index: usize) -> Go {
        if !can_be_seated(&shared.suspended[index].1.setup.clone(), shared) {
            return Go::Stay;
        }
        let (mode, replay) = shared.suspended.remove(index);
        Self::return_to(shared, mode, replay, Return::Continue)
    }

    /// Records a suspended game as left, without going back into it.
    pub fn give_up(shared: &mut Shared, index: usize) {
        let (mode, replay) = shared.suspended.remove(index);
        Self::return_to(shared, mode, replay, Return::GiveUp);
    }

    pub fn take_over(shared: &mut Shared, mode: Mode, replay: Replay) -> Go {
        Self::take_over_seat(shared, mode, replay.setup.home_seat(), replay)
    }

    /// Only an imported game leaves the choice of `seat` open.
    pub fn take_over_seat(shared: &mut Shared, mode: Mode, seat: usize, mut replay: Replay) -> Go {
        if let AnySetup::Well(setup) = &mut replay.setup {
            replace_imported_players(setup, seat);
        }
        if !can_be_seated(&replay.setup, shared) {
            return Go::Stay;
        }
        let replay = Replay { origin: begun_now(replay.origin, shared), ..replay };
        Self::return_to(shared, mode, replay, Return::TakeOver)
    }

    fn return_to(shared: &mut Shared, mode: Mode, replay: Replay, why: Return) -> Go {
        match replay.setup {
            AnySetup::Well(_) => Playing::<Arena>::reopen(shared, mode, replay, why),
            AnySetup::Pit(_) => Playing::<pit::Game>::reopen(shared, mode, replay, why),
        }
    }
}

impl<G: Live> Playing<G> {
    /// Opens a new game. The keys that are down charge during its countdown, if it has one.
    fn count_down(mut self, shared: &mut Shared) -> Go {
        if self.session.countdown_ms() > 0 {
            self.session.press_held_keys(carries_over, shared);
        }
        G::open(self, shared)
    }

    /// Another game like the one that `session` holds. One that was taken over starts from there again.
    pub fn again(shared: &mut Shared, mode: Mode, session: &mut Session<G>) -> Go {
        let replay = session.replay();
        match (replay.inherited(), replay.origin.custom.clone(), Challenge::taken_up_in(replay)) {
            (Some(inherited), ..) => Playing::take_over(shared, mode, inherited),
            (_, Some(custom), _) => {
                let countdown_ms = retry_countdown_ms(replay.setup.seats());
                Playing::start_custom(shared, mode, custom, replay.setup.clone(), countdown_ms)
            }
            (.., Some(challenge)) => Playing::take_up(shared, challenge),
            _ => session.game().afresh(mode, shared),
        }
    }

    fn reopen(shared: &mut Shared, mode: Mode, replay: Replay, why: Return) -> Go {
        let Some(recorder) = Recorder::resume(replay) else { return Go::Stay };
        let mut playing = Self { was_suspended: why != Return::TakeOver, ..Self::new(mode, recorder, shared) };
        match why {
            Return::Continue => {}
            Return::TakeOver => playing.inherited_locks = playing.session.game().locks_by_people(),
            Return::GiveUp => {
                playing.save(shared);
                return Go::Stay;
            }
        }
        playing.resume(shared);
        G::open(playing, shared)
    }
}

fn begun_now(origin: Origin, shared: &mut Shared) -> Origin {
    Origin { started_unix_s: shared.unix_s, serial: shared.random.next_u64() as u32, ..origin }
}

/// Gives `own` to the player, and any other seat to the bot that is nearest in speed.
fn replace_imported_players(setup: &mut Setup, own: usize) {
    for (index, seat) in setup.seats.iter_mut().enumerate() {
        let Driver::Imported { pieces_a_minute } = seat.driver else { continue };
        let gap = |rank: &u8| ((60.0 * bot::Rank::numbered(*rank).pieces_per_second) as u16).abs_diff(pieces_a_minute);
        let rank = (1..=bot::RANKS).min_by_key(gap).expect("there are bots");
        *seat = if index == own { Seat { handling: seat.handling, ..Seat::default() } } else { opponent(rank) };
    }
}

/// Tells the player if a stored game has a seat that nobody here can fill.
fn can_be_seated(setup: &AnySetup, shared: &mut Shared) -> bool {
    let lack = setup.well().into_iter().flat_map(|setup| &setup.seats).find_map(|seat| match seat.driver {
        Driver::Program if !shared.launch.has_program => {
            let name = if seat.name.is_empty() { "another program" } else { &seat.name };
            Some(format!("This match needs {name}. Start the game with --opponent and its command."))
        }
        Driver::Remote => Some("This match was played across a network, and can only be watched.".into()),
        _ => None,
    });
    lack.map(|notice| shared.notify(notice)).is_none()
}
