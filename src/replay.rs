//! A game as data: its setup and stamped inputs, from which the rules reproduce everything else.
//!
//! Recording, the file format, playback and seeking live here. It knows nothing of clocks, folders or drawing.

mod cursor;
mod error;
mod format;
mod limits;
mod outcome;
mod playback;
mod recorder;
#[cfg(test)]
pub(crate) mod scripted;
#[cfg(test)]
mod tests;

use cursor::Cursor;
use error::Cause;
pub use error::ReplayError;
pub use limits::MAX_FILE_BYTES;
pub use outcome::{Fnv, Outcome};
pub use playback::Playback;
pub use recorder::Recorder;

use crate::game::{Arena, Event, Input, Setup};

/// Of replay files, without the dot.
pub const EXTENSION: &str = "t3r";

/// How many of its latest inputs a copy must share with a replay to count as the same game.
const INPUTS_COMPARED: usize = 64;

/// A recorded game, finished or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub(crate) setup: Setup,
    /// Taken over from another replay or otherwise helped, so that it sets no records.
    pub(crate) practice: bool,
    pub(crate) started_unix_s: i64,
    /// In the order in which they were applied.
    pub(crate) inputs: Vec<Stamped>,
    pub(crate) outcome: Outcome,
}

/// An input, applied when `tick` ticks had run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamped {
    pub tick: u32,
    pub player: u8,
    pub input: Input,
}

/// The first player's totals just after a lock.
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
        self.compare(&self.play_to_end())
    }

    /// Checks the recorded result against an arena that has played to the end.
    pub(crate) fn compare(&self, played: &Arena) -> Result<(), ReplayError> {
        self.outcome.difference(&Outcome::of(played)).map_or(Ok(()), |what| Err(ReplayError(Cause::Differs(what))))
    }

    /// The game as it was left, with no events waiting.
    pub(crate) fn play_to_end(&self) -> Arena {
        self.play_watching(|_, _| {})
    }

    /// Plays to the end, and hands over each event with the player that it is about.
    pub(crate) fn play_watching(&self, watch: impl FnMut(usize, Event)) -> Arena {
        let mut cursor = Cursor::new(self);
        cursor.watch_to(self, self.outcome.last_tick, watch);
        cursor.arena
    }

    /// One mark for each lock of the first player. Undo, and a new round of Versus, make the totals go back.
    pub(crate) fn timeline(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        Cursor::new(self).mark_to(self, self.outcome.last_tick, &mut marks);
        marks
    }

    /// Becomes equal to `source`. An earlier copy of the same game only gains the new inputs, and allocates only when
    /// `source` has had to.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let latest = self.inputs.len().saturating_sub(INPUTS_COMPARED)..self.inputs.len();
        let same_game = (&self.setup, self.practice, self.started_unix_s)
            == (&source.setup, source.practice, source.started_unix_s)
            && self.inputs.get(latest.clone()) == source.inputs.get(latest);
        if !same_game {
            self.inputs.clear();
            (self.setup, self.practice) = (source.setup.clone(), source.practice);
            self.started_unix_s = source.started_unix_s;
        }
        self.inputs.reserve_exact(source.inputs.capacity() - self.inputs.len());
        self.inputs.extend_from_slice(&source.inputs[self.inputs.len()..]);
        self.outcome = source.outcome;
    }
}
