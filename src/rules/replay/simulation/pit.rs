//! The pit as a simulation. It has one seat.

use super::{AnyInput, AnySetup, Simulation, Summary};
use crate::rules::{
    pit::{self, Action, Event, Input},
    replay::{Fnv, Mark, Outcome},
    well::{Ending, Finish},
};

impl From<Input> for AnyInput {
    fn from(input: Input) -> Self {
        Self::Pit(input)
    }
}

impl Simulation for pit::Game {
    type Input = Input;
    type Event = Event;

    const FORFEIT: Input = Input::Forfeit;

    fn start(setup: &AnySetup) -> Option<Self> {
        setup.pit().cloned().map(Self::new)
    }

    fn any_setup(&self) -> AnySetup {
        AnySetup::Pit(self.setup().clone().into())
    }

    fn apply(&mut self, _: usize, input: AnyInput) {
        input.pit().into_iter().for_each(|input| self.apply(input));
    }

    fn matters(&self, seat: usize, input: AnyInput) -> bool {
        input.pit().filter(|_| seat == 0).is_some_and(|input| match input {
            Input::Press(action) => !self.is_down(action),
            Input::Release(action) => self.is_down(action),
            Input::Undo | Input::Redo => self.setup().practice,
            Input::SetHandling(handling) => handling != self.handling(),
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
        self.take_events().map(|event| (0, event))
    }

    fn is_lock(event: &Event) -> bool {
        matches!(event, Event::Locked(_))
    }

    fn mark(&self, _: usize) -> Mark {
        let pit::Stats { time_ms, pieces, lines, score, .. } = *self.stats();
        Mark { tick: self.tick(), time_ms, pieces, lines, score }
    }

    fn locks_by_people(&self) -> u32 {
        self.locks()
    }

    fn outcome(&self) -> Outcome {
        let Mark { tick: last_tick, time_ms, pieces, lines, score } = self.mark(0);
        let hash = Fnv::of_bytes(self.state_bytes());
        Outcome { last_tick, score, lines, pieces, time_ms, ending: self.ending(), hash }
    }

    fn summary(&self) -> Summary {
        Summary {
            outcome: self.outcome(),
            finish: match self.ending() {
                Some(Ending::Finished) => Finish::Won,
                Some(_) => Finish::Lost,
                None => Finish::Left,
            },
            totals: self.stats().totals(),
            locks_by_people: self.locks(),
            wins: Default::default(),
            rounds: Vec::new(),
            faults_by_piece: None,
            pit: Some(*self.stats()),
        }
    }
}
