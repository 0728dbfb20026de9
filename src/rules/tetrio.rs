//! TETR.IO's replays, `.ttr` and `.ttrm`, as replays of ours.
//!
//! Their files hold keys and no placements, and their timing is not ours. So each player's game is simulated in their
//! steps, with their floating point, and checked against the file's totals. What happened then becomes the script of
//! one of our wells.

mod bag;
mod convert;
mod engine;
mod error;
mod file;
mod garbage;
mod options;
#[cfg(test)]
mod tests;
mod worth;

pub use error::Error;
pub use file::ACTIONS;
pub use options::{INSTANT_SDF, ms_of};

use super::replay::Replay;

pub const MAX_BYTES: usize = 32 << 20;
/// Of brackets and braces. Real files have about twelve.
const MAX_DEPTH: usize = 32;
const MAX_ROUNDS: usize = 1000;
const FRAMES_A_SECOND: u32 = 60;
const FRAMES_AN_HOUR: u32 = 3600 * FRAMES_A_SECOND;
const MAX_ROUND_HOURS: u32 = 2;
/// Of all its rounds together.
const MAX_FILE_HOURS: u32 = 12;
/// Keys, moves and attacks of one player in one round. Two players' must fit in a replay.
const MAX_STEPS: usize = 120_000;

#[derive(Debug)]
pub struct Import {
    /// In the file's order, and never empty. A solo game is one round.
    pub rounds: Vec<Result<Replay, Error>>,
}

/// What kind of game a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Custom,
    Lines,
    Blitz,
    League,
    Room,
}

impl Kind {
    /// As a replay's origin has it.
    pub const fn mode_name(self) -> &'static str {
        match self {
            Self::Custom => "tetrio",
            Self::Lines => "tetriolines",
            Self::Blitz => "tetrioblitz",
            Self::League => "tetrioleague",
            Self::Room => "tetrioroom",
        }
    }
}

/// Fails if the text is no replay that we can play. A fault in one round costs only that round.
pub fn read(text: &str) -> Result<Import, Error> {
    let file = file::File::parse(text)?;
    let mut frames_left = MAX_FILE_HOURS * FRAMES_AN_HOUR;
    let rounds = (0..file.round_count()).map(|round| {
        let players = file.round(round)?;
        let frames = players.iter().map(|player| player.last_frame).max().unwrap_or(0);
        frames_left = frames_left.checked_sub(frames).ok_or(Error::FileTooLong)?;
        convert::round(&file.header, round, &players)
    });
    Ok(Import { rounds: rounds.collect() })
}
