//! Why a replay was refused, in words for the player.

use std::{error::Error, fmt};

use super::limits::MAX_FILE_BYTES;

/// A replay could not be read, or did not play as recorded. Its message names the cause and the cure.
#[derive(Clone, Debug)]
pub struct ReplayError(pub(super) Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Empty,
    NotAReplay,
    TooLarge,
    /// Names what this version lacks.
    Newer(String),
    CutShort,
    Checksum,
    /// Names a value that the game never writes.
    Impossible(&'static str),
    Differs(String),
}

impl ReplayError {
    /// Whether the file may be sound, and only needs a later version of the game.
    pub(crate) fn is_from_newer_version(&self) -> bool {
        matches!(self.0, Cause::Newer(_))
    }

    /// For a replay that plays, but whose mode this version does not have.
    pub(crate) fn unknown_mode(name: &str) -> Self {
        Self(Cause::Newer(format!("mode {name}")))
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const COPY_AGAIN: &str = "get a fresh copy of the file";
        const CHOOSE: &str = "choose a .t3r file from the replays folder";
        match &self.0 {
            Cause::Empty => write!(f, "the replay is empty; {COPY_AGAIN}"),
            Cause::NotAReplay => write!(f, "this is not a Tetris 3D replay; {CHOOSE}"),
            Cause::TooLarge => write!(f, "this is over {} MiB, too large for a replay; {CHOOSE}", MAX_FILE_BYTES >> 20),
            Cause::Newer(what) => {
                write!(f, "the replay is from a newer version of Tetris 3D ({what}); update the game")
            }
            Cause::CutShort => write!(f, "the replay is cut short; {COPY_AGAIN}"),
            Cause::Checksum => write!(f, "the replay is damaged or cut short (wrong checksum); {COPY_AGAIN}"),
            Cause::Impossible(what) => write!(f, "the replay is damaged (impossible {what}); {COPY_AGAIN}"),
            Cause::Differs(what) => {
                write!(f, "the replay does not play as recorded ({what}), so it may have been edited; {COPY_AGAIN}")
            }
        }
    }
}

impl Error for ReplayError {}
