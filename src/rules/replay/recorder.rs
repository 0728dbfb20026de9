//! A live game that writes its own replay.

use super::{
    AnyInput, AnySetup, Cursor, Origin, Replay, Simulation, Stamped, format,
    limits::{self, MAX_INPUTS, MAX_TICKS},
};
use crate::rules::well::{Arena, SeatName, Setup};

/// Seven hours at ten key strokes a second. Memory that is never written to costs nothing.
const RESERVED_INPUTS: usize = 500_000;

/// The only way to change its game, so that the replay cannot miss anything.
///
/// A game that reaches the format's limit on length or inputs is given up there, so that it can still be saved.
#[derive(Debug)]
pub struct Recorder<S = Arena> {
    game: S,
    replay: Replay,
    /// Of the inputs so far, by [`limits::weight`].
    weight: usize,
}

impl Recorder {
    pub fn new(setup: Setup, origin: Origin) -> Self {
        Self::showing(Arena::new(limits::clamp_setup(setup)), origin)
    }

    pub fn arena(&self) -> &Arena {
        &self.game
    }

    /// For a seat whose name is learnt only once it has been filled.
    pub fn name_seat(&mut self, seat: usize, name: SeatName) {
        self.game.name_seat(seat, name);
        if let AnySetup::Well(setup) = &mut self.replay.setup {
            setup.seats[seat].name = name;
        }
    }
}

impl<S: Simulation> Recorder<S> {
    /// Holds a game that may have been played elsewhere, in which case its replay cannot reproduce it.
    pub fn showing(game: S, origin: Origin) -> Self {
        let replay = Replay {
            version: format::VERSION,
            origin: Origin { started_unix_s: limits::clamp_date(origin.started_unix_s), ..origin },
            setup: game.any_setup(),
            inputs: Vec::with_capacity(RESERVED_INPUTS),
            outcome: game.outcome(),
        };
        Self { game, replay, weight: 0 }
    }

    /// Plays to the replay's end and carries on from there. Keys that were down still are. `None` for a replay of the
    /// other kind of game.
    pub fn resume(mut replay: Replay) -> Option<Self> {
        let mut cursor = Cursor::new(&replay)?;
        cursor.skip_to(&replay, replay.outcome.last_tick);
        replay.inputs.truncate(cursor.inputs_applied);
        replay.inputs.reserve_exact(RESERVED_INPUTS);
        replay.origin.started_unix_s = limits::clamp_date(replay.origin.started_unix_s);
        Some(Self { game: cursor.game, weight: replay.inputs.iter().map(|it| limits::weight(it.input)).sum(), replay })
    }

    /// Applies an input at the current tick, unless it would change nothing.
    pub fn apply(&mut self, seat: usize, input: S::Input) {
        let input = limits::clamp_input(input.into());
        if self.game.matters(seat, input) {
            self.record(seat, input);
            if self.weight >= MAX_INPUTS - 1 {
                self.give_up();
            }
        }
    }

    /// Lets go of every key of every seat.
    pub fn release_keys(&mut self) {
        for seat in 0..self.replay.setup.seats() {
            S::releases().for_each(|input| self.apply(seat, input));
        }
    }

    pub fn advance_to(&mut self, tick: u32) {
        self.game.advance_to(tick.min(MAX_TICKS));
        if self.game.tick() == MAX_TICKS {
            self.give_up();
        }
    }

    pub fn game(&self) -> &S {
        &self.game
    }

    pub fn home_seat(&self) -> usize {
        self.replay.setup.home_seat()
    }

    /// With the seat that each is about, oldest first.
    pub fn take_events(&mut self) -> impl Iterator<Item = (usize, S::Event)> {
        self.game.take_events()
    }

    /// The game so far.
    pub fn replay(&mut self) -> &Replay {
        self.replay.outcome = self.game.outcome();
        &self.replay
    }

    fn give_up(&mut self) {
        self.record(self.home_seat(), S::FORFEIT.into());
    }

    fn record(&mut self, seat: usize, input: AnyInput) {
        if !self.game.is_over() && self.replay.inputs.len() < MAX_INPUTS {
            self.replay.inputs.push(Stamped { tick: self.game.tick(), seat: seat as u8, input });
            self.weight += limits::weight(input);
            self.game.apply(seat, input);
        }
    }
}
