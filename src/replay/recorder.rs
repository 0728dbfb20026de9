//! A live game that writes its own replay.

use super::{
    Cursor, Outcome, Replay, Stamped,
    limits::{self, MAX_INPUTS, MAX_TICKS},
};
use crate::game::{Action, Arena, Event, Input, Mode, Setup};

/// Seven hours at ten key strokes a second. Memory that is never written to costs nothing.
const RESERVED_INPUTS: usize = 500_000;

/// The only way to change its arena, so that the replay cannot miss anything.
///
/// A game that reaches the format's limit on length or inputs is given up there, so that it can still be saved.
#[derive(Debug)]
pub struct Recorder {
    arena: Arena,
    replay: Replay,
}

impl Recorder {
    pub fn new(setup: Setup, practice: bool, started_unix_s: i64) -> Self {
        let setup = limits::clamp_setup(setup);
        let arena = Arena::new(setup.clone());
        let replay = Replay {
            setup,
            practice,
            started_unix_s: limits::clamp_date(started_unix_s),
            inputs: Vec::with_capacity(RESERVED_INPUTS),
            outcome: Outcome::of(&arena),
        };
        Self { arena, replay }
    }

    /// Holds a game that was played elsewhere, to be looked at. Its replay cannot reproduce it.
    pub fn showing(arena: Arena) -> Self {
        Self { replay: Self::new(arena.setup().clone(), true, 0).replay, arena }
    }

    /// Plays to the replay's end and carries on from there. Keys that were down still are.
    pub fn resume(mut replay: Replay) -> Self {
        let mut cursor = Cursor::new(&replay);
        cursor.skip_to(&replay, replay.outcome.last_tick);
        replay.inputs.truncate(cursor.inputs_applied);
        replay.inputs.reserve_exact(RESERVED_INPUTS);
        Self { arena: cursor.arena, replay }
    }

    /// Applies an input at the current tick, unless it would change nothing.
    pub fn apply(&mut self, player: usize, input: Input) {
        let input = limits::clamp_input(input);
        if self.matters(player, input) {
            self.record(player, input);
            if self.replay.inputs.len() >= MAX_INPUTS - 1 {
                self.record(0, Input::Forfeit);
            }
        }
    }

    /// Lets go of every key of every player.
    pub fn release_keys(&mut self) {
        for player in 0..self.arena.games().len() {
            Action::ALL.into_iter().for_each(|action| self.apply(player, Input::Release(action)));
        }
    }

    pub fn advance_to(&mut self, tick: u32) {
        self.arena.advance_to(tick.min(MAX_TICKS));
        if self.arena.tick() == MAX_TICKS {
            self.record(0, Input::Forfeit);
        }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// With the player that each is about, oldest first.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, (usize, Event)> {
        self.arena.take_events()
    }

    /// The game so far.
    pub fn replay(&mut self) -> &Replay {
        self.replay.outcome = Outcome::of(&self.arena);
        &self.replay
    }

    fn matters(&self, player: usize, input: Input) -> bool {
        self.arena.games().get(player).is_some_and(|game| match input {
            Input::Press(action) => !game.is_down(action),
            Input::Release(action) => game.is_down(action),
            Input::Undo | Input::Redo => game.mode().is_zen(),
            Input::SetHandling(handling) => handling != game.handling(),
            Input::SetGravity(level) => matches!(game.mode(), Mode::Zen { gravity } if gravity != level),
            Input::Resume | Input::Forfeit => true,
        })
    }

    fn record(&mut self, player: usize, input: Input) {
        if !self.arena.is_over() && self.replay.inputs.len() < MAX_INPUTS {
            self.replay.inputs.push(Stamped { tick: self.arena.tick(), player: player as u8, input });
            self.arena.apply(player, input);
        }
    }
}
