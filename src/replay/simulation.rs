//! The one door through which a replay drives a game.

use super::Outcome;
use crate::game::{Arena, Event, Input};

pub trait Simulation {
    type Event;

    fn apply(&mut self, seat: usize, input: Input);
    /// Runs until the clock reads `tick`, or play is over.
    fn advance_to(&mut self, tick: u32);
    fn tick(&self) -> u32;
    fn is_over(&self) -> bool;
    /// With the seat that each is about, oldest first.
    fn take_events(&mut self) -> impl Iterator<Item = (usize, Self::Event)>;
    /// Its figures so far, and the hash of its state.
    fn outcome(&self) -> Outcome;
}

impl Simulation for Arena {
    type Event = Event;

    fn apply(&mut self, seat: usize, input: Input) {
        self.apply(seat, input);
    }

    fn advance_to(&mut self, tick: u32) {
        self.advance_to(tick);
    }

    fn tick(&self) -> u32 {
        self.tick()
    }

    fn is_over(&self) -> bool {
        self.is_over()
    }

    fn take_events(&mut self) -> impl Iterator<Item = (usize, Event)> {
        self.take_events()
    }

    fn outcome(&self) -> Outcome {
        Outcome::of(self)
    }
}
