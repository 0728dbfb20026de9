//! Why the solver gives no answer.

use super::{
    MAX_LINES, Progress,
    pattern::{MAX_PATTERN_BYTES, MAX_QUEUES},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("cannot clear {0} lines; give 1 to {MAX_LINES}")]
    Lines(usize),
    #[error(
        "the board is {height} rows high, which is above the {lines} to clear; clear more lines or lower the board"
    )]
    AboveLines { height: usize, lines: usize },
    #[error("{lines} lines leave {cells} empty cells, which is not a whole number of pieces; {}", whole_cure(*.instead))]
    NotWholePieces { cells: usize, lines: usize, instead: Option<usize> },
    #[error("the clear takes {needed} pieces and the queue has only {given}; add {} more", .needed - .given)]
    TooFewPieces { given: usize, needed: usize },
    #[error("the pattern stands for {0} queues and the limit is {MAX_QUEUES}; name more of its pieces")]
    TooManyQueues(u128),
    #[error("the pattern is over {} MiB; split it into several", MAX_PATTERN_BYTES >> 20)]
    PatternTooLong,
    /// Both count from 1. A pattern of one line has no `line`.
    #[error("the pattern is malformed at character {at}{}: {flaw}", of_line(*.line))]
    Malformed { line: Option<usize>, at: usize, flaw: Flaw },
    #[error("the diagram's comment has \"{option}\", {cure}")]
    Comment { option: String, cure: &'static str },
    #[error("the search was cancelled")]
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("it names no piece; write one such as T,*p4")]
    NoPieces,
    #[error("{0:?} is not a piece; use IOTSZJL, * or a set such as [SZ]")]
    NotAPiece(char),
    #[error("a set is not closed; end it with ]")]
    OpenSet,
    #[error("a set is empty; leave at least one piece in it")]
    EmptySet,
    #[error("{0} is twice in a set; keep one")]
    Repeated(char),
    #[error("p must be followed by a number from 1 to {0}, the size of its set")]
    Draw(usize),
    #[error("queues of {0} and {1} pieces are mixed; make them equally long")]
    Lengths(usize, usize),
}

fn of_line(line: Option<usize>) -> String {
    line.map_or(String::new(), |line| format!(" of line {line}"))
}

fn whole_cure(lines: Option<usize>) -> String {
    lines.map_or("fill or empty a cell".into(), |lines| format!("clear {lines} lines, or change the board"))
}

impl Progress {
    /// A cancelled search takes every well for a dead end, so what it found is worthless.
    pub(super) fn unless_cancelled<T>(&self, found: T) -> Result<T, SolveError> {
        if self.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(found) }
    }
}
