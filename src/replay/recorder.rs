//! A live game that writes its own replay.

use super::{
    Cursor, Origin, Outcome, Replay, Stamped, format,
    limits::{self, MAX_INPUTS, MAX_TICKS},
};
use crate::game::{Action, Arena, Event, Goal, Input, SeatName, Setup, Speed};

/// Seven hours at ten key strokes a second. Memory that is never written to costs nothing.
const RESERVED_INPUTS: usize = 500_000;

/// The only way to change its arena, so that the replay cannot miss anything.
///
/// A game that reaches the format's limit on length or inputs is given up there, so that it can still be saved.
#[derive(Debug)]
pub struct Recorder {
    arena: Arena,
    replay: Replay,
    /// Of the inputs so far, by [`limits::weight`].
    weight: usize,
}

impl Recorder {
    pub fn new(setup: Setup, origin: Origin) -> Self {
        Self::showing(Arena::new(limits::clamp_setup(setup)), origin)
    }

    /// Holds a game that may have been played elsewhere, in which case its replay cannot reproduce it.
    pub fn showing(arena: Arena, origin: Origin) -> Self {
        let replay = Replay {
            version: format::VERSION,
            origin: Origin { started_unix_s: limits::clamp_date(origin.started_unix_s), ..origin },
            setup: arena.setup().clone(),
            inputs: Vec::with_capacity(RESERVED_INPUTS),
            outcome: Outcome::of(&arena),
        };
        Self { arena, replay, weight: 0 }
    }

    /// Plays to the replay's end and carries on from there. Keys that were down still are.
    pub fn resume(mut replay: Replay) -> Self {
        let mut cursor = Cursor::new(&replay);
        cursor.skip_to(&replay, replay.outcome.last_tick);
        replay.inputs.truncate(cursor.inputs_applied);
        replay.inputs.reserve_exact(RESERVED_INPUTS);
        replay.origin.started_unix_s = limits::clamp_date(replay.origin.started_unix_s);
        Self { arena: cursor.game, weight: replay.inputs.iter().map(|it| limits::weight(it.input)).sum(), replay }
    }

    /// Applies an input at the current tick, unless it would change nothing.
    pub fn apply(&mut self, seat: usize, input: Input) {
        let input = limits::clamp_input(input);
        if self.matters(seat, input) {
            self.record(seat, input);
            if self.weight >= MAX_INPUTS - 1 {
                self.record(self.arena.setup().home_seat(), Input::Forfeit);
            }
        }
    }

    /// Lets go of every key of every seat.
    pub fn release_keys(&mut self) {
        for seat in 0..self.arena.games().len() {
            Action::ALL.into_iter().for_each(|action| self.apply(seat, Input::Release(action)));
        }
    }

    pub fn advance_to(&mut self, tick: u32) {
        self.arena.advance_to(tick.min(MAX_TICKS));
        if self.arena.tick() == MAX_TICKS {
            self.record(self.arena.setup().home_seat(), Input::Forfeit);
        }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// With the seat that each is about, oldest first.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, (usize, Event)> {
        self.arena.take_events()
    }

    /// For a seat whose name is learnt only once it has been filled.
    pub fn name_seat(&mut self, seat: usize, name: SeatName) {
        self.replay.setup.seats[seat].name = name;
        self.arena.name_seat(seat, name);
    }

    /// The game so far.
    pub fn replay(&mut self) -> &Replay {
        self.replay.outcome = Outcome::of(&self.arena);
        &self.replay
    }

    fn matters(&self, seat: usize, input: Input) -> bool {
        self.arena.games().get(seat).is_some_and(|game| match input {
            Input::Press(action) => !game.is_down(action),
            Input::Release(action) => game.is_down(action),
            Input::Undo | Input::Redo => game.goal() == Goal::Practice,
            Input::SetHandling(handling) => handling != game.handling(),
            Input::SetGravity(level) => matches!(game.speed(), Speed::Chosen(chosen) if chosen != level),
            Input::Resume(_) | Input::Garbage { .. } | Input::Forfeit => true,
        })
    }

    fn record(&mut self, seat: usize, input: Input) {
        if !self.arena.is_over() && self.replay.inputs.len() < MAX_INPUTS {
            self.replay.inputs.push(Stamped { tick: self.arena.tick(), seat: seat as u8, input });
            self.weight += limits::weight(input);
            self.arena.apply(seat, input);
        }
    }
}
