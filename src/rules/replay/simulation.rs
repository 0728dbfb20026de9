//! The one door through which a replay drives a game, and the two kinds of game behind it.

mod pit;
mod well;

use serde::{Deserialize, Serialize};

use super::{Mark, Outcome};
use crate::rules::{
    Objective,
    pit::{Input as PitInput, Setup as PitSetup},
    well::{Coach, Finish, Input as WellInput, MAX_SEATS, Piece, Round, Setup as WellSetup, Stats},
};

pub trait Simulation: Clone {
    type Input: Copy + Into<AnyInput>;
    type Event;

    const FORFEIT: Self::Input;

    /// `None` for a setup of the other kind.
    fn start(setup: &AnySetup) -> Option<Self>;
    fn any_setup(&self) -> AnySetup;
    /// An input of the other kind does nothing.
    fn apply(&mut self, seat: usize, input: AnyInput);
    /// False if the input would change nothing, and so need not be kept.
    fn matters(&self, seat: usize, input: AnyInput) -> bool;
    /// For each key of a seat, the input that lets go of it.
    fn releases() -> impl Iterator<Item = Self::Input>;
    /// Runs until the clock reads `tick`, or play is over.
    fn advance_to(&mut self, tick: u32);
    fn tick(&self) -> u32;
    fn is_over(&self) -> bool;
    /// With the seat that each is about, oldest first.
    fn take_events(&mut self) -> impl Iterator<Item = (usize, Self::Event)>;
    fn is_lock(event: &Self::Event) -> bool;
    /// A seat's figures now. In a match, they are for the round in play.
    fn mark(&self, seat: usize) -> Mark;
    /// Whether or not they were taken back.
    fn locks_by_people(&self) -> u32;
    /// Its figures so far, and the hash of its state.
    fn outcome(&self) -> Outcome;
    fn summary(&self) -> Summary;
}

/// What a record keeps of a game, from its home seat.
pub struct Summary {
    pub outcome: Outcome,
    pub finish: Finish,
    /// Over all rounds.
    pub totals: Stats,
    pub locks_by_people: u32,
    pub wins: [u8; MAX_SEATS],
    /// Only for a match.
    pub rounds: Vec<Round>,
    /// Only for the flat well.
    pub faults_by_piece: Option<[u32; Piece::ALL.len()]>,
    pub pit: Option<crate::rules::pit::Stats>,
}

/// Files keep a setup under its name here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AnySetup {
    Well(Box<WellSetup>),
    Pit(Box<PitSetup>),
}

impl AnySetup {
    pub fn well(&self) -> Option<&WellSetup> {
        if let Self::Well(setup) = self { Some(setup) } else { None }
    }

    pub fn seeded(mut self, seed: u64) -> Self {
        match &mut self {
            Self::Well(setup) => setup.start.seed = seed,
            Self::Pit(setup) => setup.seed = seed,
        }
        self
    }

    pub fn pit(&self) -> Option<&PitSetup> {
        if let Self::Pit(setup) = self { Some(setup) } else { None }
    }

    pub fn seed(&self) -> u64 {
        match self {
            Self::Well(setup) => setup.start.seed,
            Self::Pit(setup) => setup.seed,
        }
    }

    pub fn objective(&self) -> Option<Objective> {
        match self {
            Self::Well(setup) => setup.objective,
            Self::Pit(setup) => setup.objective,
        }
    }

    pub fn seats(&self) -> usize {
        self.well().map_or(1, |setup| setup.seats.len())
    }

    pub fn home_seat(&self) -> usize {
        self.well().map_or(0, WellSetup::home_seat)
    }

    /// Their name and revision.
    pub fn rules(&self) -> (&'static str, u8) {
        match self {
            Self::Well(setup) => (setup.rules.name, setup.rules.revision),
            Self::Pit(setup) => ("pit", setup.revision),
        }
    }

    /// Whether it is coached or scripted, and so can set no record.
    pub fn is_helped(&self) -> bool {
        self.well().is_some_and(|setup| setup.coach != Coach::Off || setup.is_scripted)
    }

    /// Whether someone chose its position, instead of leaving it to the seed.
    pub fn is_arranged(&self) -> bool {
        match self {
            Self::Well(setup) => setup.start.is_arranged(),
            Self::Pit(setup) => !setup.queue.is_empty() || setup.stack.height() > 0,
        }
    }
}

/// Files spell out only what is inside, since the setup says which kind it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum AnyInput {
    Well(WellInput),
    Pit(PitInput),
}

impl AnyInput {
    pub fn well(self) -> Option<WellInput> {
        if let Self::Well(input) = self { Some(input) } else { None }
    }

    pub fn pit(self) -> Option<PitInput> {
        if let Self::Pit(input) = self { Some(input) } else { None }
    }

    /// If it is a key: its place among the actions of its kind, and whether it goes down.
    pub(super) fn key(self) -> Option<(u64, bool)> {
        match self {
            Self::Well(WellInput::Press(action)) => Some((action as u64, true)),
            Self::Well(WellInput::Release(action)) => Some((action as u64, false)),
            Self::Pit(PitInput::Press(action)) => Some((action as u64, true)),
            Self::Pit(PitInput::Release(action)) => Some((action as u64, false)),
            _ => None,
        }
    }
}
