//! Why a replay was refused, in words for the player.

use super::limits::MAX_FILE_BYTES;

const COPY_AGAIN: &str = "get a fresh copy of the file";
const CHOOSE: &str = "choose a .t3r file from the replays folder";

/// A replay could not be read, or did not play as recorded. Its message names the cause and the cure.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReplayError(pub(super) Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the replay is empty; {COPY_AGAIN}")]
    Empty,
    #[error("this is not a Tetris 3D replay; {CHOOSE}")]
    NotAReplay,
    #[error("this is over {} MiB, too large for a replay; {CHOOSE}", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// Names what this version lacks.
    #[error("the replay is from a newer version of Tetris 3D ({0}); update the game")]
    Newer(String),
    #[error("the replay is cut short; {COPY_AGAIN}")]
    CutShort,
    #[error("the replay is damaged or cut short (wrong checksum); {COPY_AGAIN}")]
    Checksum,
    /// Names a value that the game never writes.
    #[error("the replay is damaged (impossible {0}); {COPY_AGAIN}")]
    Impossible(&'static str),
    #[error("the replay does not play as recorded ({0}), so it may have been edited; {COPY_AGAIN}")]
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
