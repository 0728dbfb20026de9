//! A game as data: its setup and stamped inputs, from which the rules reproduce everything else.
//!
//! Recording, the file format, playback and seeking live here. It knows nothing of clocks, folders or drawing.

mod cursor;
mod error;
mod format;
mod limits;
mod outcome;
mod playback;
mod pressure;
mod recorder;
#[cfg(test)]
pub(crate) mod scripted;
mod simulation;
#[cfg(test)]
mod tests;

use arrayvec::{ArrayString, ArrayVec};
use cursor::Cursor;
use error::Cause;
pub use error::ReplayError;
pub use limits::MAX_FILE_BYTES;
pub use outcome::{CHECKED_SEAT, Fnv, Outcome};
pub use playback::{AnyPlayback, Playback};
pub use pressure::Pressure;
pub use recorder::Recorder;
use serde::{Deserialize, Serialize};
pub use simulation::{AnyInput, AnySetup, Simulation, Summary};

use crate::rules::{pit, well::Arena};

/// Of replay files, without the dot.
pub const EXTENSION: &str = "t3r";

/// The most options that a mode may have.
pub const MAX_OPTIONS: usize = 8;

/// How many of its latest inputs a copy must share with a replay to count as the same game.
const INPUTS_COMPARED: usize = 64;

/// A recorded game, finished or not.
#[derive(Clone, Debug, Eq)]
pub struct Replay {
    /// Of the format that it was read from.
    pub(crate) version: u8,
    pub(crate) origin: Origin,
    pub(crate) setup: AnySetup,
    /// In the order in which they were applied.
    pub(crate) inputs: Vec<Stamped>,
    pub(crate) outcome: Outcome,
}

/// It is the same game in whichever version it was stored.
impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        (&self.origin, &self.setup, self.outcome, &self.inputs)
            == (&other.origin, &other.setup, other.outcome, &other.inputs)
    }
}

/// How a game came to be played. None of it changes how the game plays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    /// The mode's name and the values of its options, which mean nothing here.
    pub mode: ArrayString<16>,
    pub options: ArrayVec<u8, MAX_OPTIONS>,
    pub started_unix_s: i64,
    /// Tells apart games that began in the same second from the same seed.
    pub serial: u32,
    /// Taken over from another replay or otherwise helped, so that it sets no records.
    pub practice: bool,
    pub taken_over: Option<Branch>,
    /// If it was played for a friend's challenge.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_beat: Option<ToBeat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub custom: Option<Custom>,
}

/// What the setup does not say of a custom game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Custom {
    pub name: String,
    /// Whether another try has the same seed.
    pub keeps_seed: bool,
}

impl Custom {
    pub const MAX_NAME_LETTERS: usize = 24;

    pub fn is_name(text: &str) -> bool {
        text.chars().count() <= Self::MAX_NAME_LETTERS && !text.contains(crate::text::is_active)
    }
}

/// A result, in the terms that its mode ranks by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToBeat {
    /// `None` if the game ended in a way that sets no record.
    pub figure: Option<u64>,
    /// What settles a tie, or 0.
    pub time_ms: u32,
}

/// How much of another replay a game began with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    pub tick: u32,
    pub inputs: usize,
}

/// An input, applied when `tick` ticks had run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamped {
    pub tick: u32,
    pub seat: u8,
    pub input: AnyInput,
}

/// A seat's totals just after a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: u32,
    pub time_ms: u32,
    pub pieces: u32,
    pub lines: u32,
    pub score: u64,
}

impl Replay {
    /// Reads the contents of a replay file.
    ///
    /// # Errors
    ///
    /// If the bytes are not a replay, are damaged, exceed the format's limits or come from a newer version.
    pub fn decode(bytes: &[u8]) -> Result<Self, ReplayError> {
        format::decode(bytes).map_err(ReplayError)
    }

    /// Returns the contents of a replay file, in the newest version of the format.
    pub fn encode(&self) -> Vec<u8> {
        format::encode(self)
    }

    /// Plays the game again from its inputs.
    ///
    /// # Errors
    ///
    /// If that does not end in the recorded result.
    pub fn verify(&self) -> Result<(), ReplayError> {
        self.compare(&self.summary().outcome)
    }

    /// Checks the recorded result against that of playing to the end.
    pub(crate) fn compare(&self, played: &Outcome) -> Result<(), ReplayError> {
        self.outcome.difference(played).map_or(Ok(()), |what| Err(ReplayError(Cause::Differs(what))))
    }

    /// Plays to the end, whichever kind of game it is.
    pub(crate) fn summary(&self) -> Summary {
        match &self.setup {
            AnySetup::Well(setup) => self.play_on(Arena::new(*setup.clone()), |_, _| {}).summary(),
            AnySetup::Pit(setup) => self.play_on(pit::Game::new(*setup.clone()), |_, _| {}).summary(),
        }
    }

    /// Plays `game`, which has just begun from this setup, to the end. Hands over each event with the seat that it is about.
    pub(crate) fn play_on<S: Simulation>(&self, game: S, watch: impl FnMut(usize, S::Event)) -> S {
        let mut cursor = Cursor { game, inputs_applied: 0 };
        cursor.watch_to(self, self.outcome.last_tick, watch);
        cursor.game
    }

    /// The same, and hands over the game after each tick and each input.
    pub(crate) fn step_through<S: Simulation>(&self, game: S, after_step: impl FnMut(&mut S)) {
        Cursor { game, inputs_applied: 0 }.run(self, self.outcome.last_tick, 1, after_step);
    }

    /// One mark for each lock of a seat. Undo, and a new round of a match, make the totals go back.
    pub(crate) fn timeline<S: Simulation>(&self, seat: usize) -> Vec<Mark> {
        let mut marks = Vec::new();
        if let Some(mut cursor) = Cursor::<S>::new(self) {
            cursor.mark_to(self, self.outcome.last_tick, seat, &mut marks);
        }
        marks
    }

    /// The game as it was when it was taken over, if it was. Its outcome is good only for the tick.
    pub(crate) fn inherited(&self) -> Option<Self> {
        Some(self.up_to(self.origin.taken_over?))
    }

    /// The game up to there as practice, to be taken over.
    pub(crate) fn branch(&self, at: Branch) -> Self {
        let replay = self.up_to(at);
        Self { origin: Origin { practice: true, taken_over: Some(at), to_beat: None, ..replay.origin }, ..replay }
    }

    fn up_to(&self, at: Branch) -> Self {
        let (inputs, outcome) = (self.inputs[..at.inputs].to_vec(), Outcome { last_tick: at.tick, ..self.outcome });
        Self { version: self.version, origin: self.origin.clone(), setup: self.setup.clone(), inputs, outcome }
    }

    /// Becomes equal to `source`. An earlier copy of the same game only gains the new inputs, and allocates only when
    /// `source` has had to.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let latest = self.inputs.len().saturating_sub(INPUTS_COMPARED)..self.inputs.len();
        let same_game = (&self.setup, &self.origin) == (&source.setup, &source.origin)
            && self.inputs.get(latest.clone()) == source.inputs.get(latest);
        if !same_game {
            self.inputs.clear();
            (self.setup, self.origin) = (source.setup.clone(), source.origin.clone());
        }
        self.inputs.reserve_exact(source.inputs.capacity() - self.inputs.len());
        self.inputs.extend_from_slice(&source.inputs[self.inputs.len()..]);
        self.outcome = source.outcome;
    }
}
