//! Why a file or a round was refused, in words for the player.

use super::{MAX_BYTES, MAX_DEPTH, MAX_FILE_HOURS, MAX_ROUND_HOURS, MAX_ROUNDS, MAX_STEPS};
use crate::text;

const SAVE_AGAIN: &str = "save it from TETR.IO again";
const WATCH_THERE: &str = "watch it in TETR.IO";
/// The most of a file's own text that a message quotes.
const QUOTED_LETTERS: usize = 32;
const PARSER_LETTERS: usize = 64;

/// Its message names the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("this is not a TETR.IO replay; choose a .ttr or .ttrm file")]
    NotAReplay,
    #[error("this is over {} MiB, too large for a TETR.IO replay; choose a smaller file", MAX_BYTES >> 20)]
    TooLarge,
    #[error("this is nested more than {MAX_DEPTH} deep, which no TETR.IO replay is; choose a .ttr or .ttrm file")]
    TooDeep,
    #[error("the TETR.IO replay is cut short; {SAVE_AGAIN}")]
    CutShort,
    #[error("the TETR.IO replay is damaged ({0}); {SAVE_AGAIN}")]
    Damaged(String),
    #[error("the match has more than {MAX_ROUNDS} rounds; choose a shorter one")]
    TooManyRounds,
    #[error("the match is over {MAX_FILE_HOURS} hours long by this round; choose a shorter one")]
    FileTooLong,
    #[error("the game is longer than {MAX_ROUND_HOURS} hours or {MAX_STEPS} keys and moves; choose a shorter one")]
    RoundTooLong,
    #[error("TETR.IO's version {0} cannot be played here, only 19 and solo games of 15 and 18; {WATCH_THERE}")]
    Version(u64),
    #[error("TETR.IO's mode {0} cannot be played here, only 40 Lines, Blitz, custom games and duels; {WATCH_THERE}")]
    Mode(String),
    #[error("a round of {0} players cannot be played here, only of one or two; {WATCH_THERE}")]
    Players(usize),
    #[error("a game with {0} cannot be played here; {WATCH_THERE}")]
    Rule(String),
    #[error("the game of {name} does not agree with the file when it is played here ({what}); {WATCH_THERE}")]
    Disagrees { name: String, what: String },
}

impl Error {
    /// For a part of the file that is sound JSON. The parser's line and column would count from that part.
    pub fn damaged(part: &str, error: &serde_json::Error) -> Self {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        Self::Damaged(format!("{part}: {}", text::excerpt(message, PARSER_LETTERS)))
    }

    pub fn lacks(part: &str) -> Self {
        Self::Damaged(format!("it has no {part}"))
    }
}

pub(super) fn quoted(foreign: &str) -> String {
    format!("\"{}\"", text::excerpt(foreign, QUOTED_LETTERS))
}
