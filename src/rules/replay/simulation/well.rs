//! The flat well as a simulation.

use super::{AnyInput, AnySetup, Simulation, Summary};
use crate::rules::{
    replay::{Mark, Outcome},
    well::{Action, Arena, Event, Goal, Input, Speed, Stats},
};

impl From<Input> for AnyInput {
    fn from(input: Input) -> Self {
        Self::Well(input)
    }
}

impl Simulation for Arena {
    type Input = Input;
    type Event = Event;

    const FORFEIT: Input = Input::Forfeit;

    fn start(setup: &AnySetup) -> Option<Self> {
        setup.well().cloned().map(Self::new)
    }

    fn any_setup(&self) -> AnySetup {
        AnySetup::Well(self.setup().clone().into())
    }

    fn apply(&mut self, seat: usize, input: AnyInput) {
        input.well().into_iter().for_each(|input| self.apply(seat, input));
    }

    fn matters(&self, seat: usize, input: AnyInput) -> bool {
        self.games().get(seat).zip(input.well()).is_some_and(|(game, input)| match input {
            Input::Press(action) => !game.is_down(action),
            Input::Release(action) => game.is_down(action),
            Input::Undo | Input::Redo => game.goal() == Goal::Practice,
            Input::SetHandling(handling) => handling != game.handling(),
            Input::SetGravity(level) => matches!(game.speed(), Speed::Chosen(chosen) if chosen != level),
            _ => true,
        })
    }

    fn releases() -> impl Iterator<Item = Input> {
        Action::ALL.into_iter().map(Input::Release)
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

    fn is_lock(event: &Event) -> bool {
        matches!(event, Event::Locked(_))
    }

    fn mark(&self, seat: usize) -> Mark {
        let Stats { time_ms, pieces, lines, score, .. } = *self.games()[seat].stats();
        Mark { tick: self.tick(), time_ms, pieces, lines, score }
    }

    fn locks_by_people(&self) -> u32 {
        self.locks_by_people()
    }

    fn outcome(&self) -> Outcome {
        Outcome::of(self)
    }

    fn summary(&self) -> Summary {
        let seat = self.setup().home_seat();
        Summary {
            outcome: self.outcome(),
            finish: self.finish(seat),
            totals: self.totals(seat),
            locks_by_people: self.locks_by_people(),
            wins: self.wins(),
            rounds: self.rounds().filter(|_| self.games().len() > 1).collect(),
            faults_by_piece: Some(self.faults_by_piece()),
            pit: None,
        }
    }
}
