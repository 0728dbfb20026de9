//! The perfect-clear solver: whether a queue can empty the board, how, and for how many queues of a pattern.
//!
//! [`search`] plays each queue depth first. Three things make that quick: [`landings`] finds all of a piece's moves with
//! a few operations on whole boards, [`tiling`] throws out boards that the remaining pieces could not fill in any
//! order, and [`graph`] keeps what both found for every later queue and every thread.

mod comment;
mod cover;
mod error;
mod graph;
mod landings;
mod layout;
mod memo;
mod pattern;
mod queue;
mod search;
mod set_cover;
mod solution;
mod study;
mod survey;
#[cfg(test)]
mod tests;
mod tiling;
mod well;

pub use comment::CommentOptions;
pub use cover::Cover;
pub use error::SolveError;
use graph::Graph;
pub use pattern::{Pattern, Queues};
use queue::Queue;
use search::Search;
pub use solution::Solution;
pub use study::{Best, Finding, Found, MAX_SOLUTIONS};
pub use survey::Odds;
use well::Well;

use super::{Progress, bot::Turning};
use crate::rules::well::{Board, Piece, WIDTH};

/// The tallest puzzle: as many rows as fit in 128 bits.
pub const MAX_LINES: usize = 12;

/// By default there is hold, and the moves are those of plain SRS without half turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub hold: bool,
    /// Pieces turn and shift only above the stack, and then fall straight.
    pub hard_drop: bool,
    pub turning: Turning,
}

impl Rules {
    /// With hold and soft drop.
    pub const fn with(turning: Turning) -> Self {
        Self { hold: true, hard_drop: false, turning }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::with(Turning::PLAIN)
    }
}

/// A board, and the number of lines that empty it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    well: Well,
    rules: Rules,
}

impl Puzzle {
    /// Rows that are already full count towards `lines`, and are gone before the first piece is played.
    pub fn new(board: &Board, lines: usize, rules: Rules) -> Result<Self, SolveError> {
        if !(1..=MAX_LINES).contains(&lines) {
            return Err(SolveError::Lines(lines));
        }
        if board.height() > lines {
            return Err(SolveError::AboveLines { height: board.height(), lines });
        }
        match empty_cells(board, lines) {
            cells if cells.is_multiple_of(4) => Ok(Self { well: Well::new(board, lines), rules }),
            cells => Err(SolveError::NotWholePieces { cells, lines, instead: Self::heights(board).next() }),
        }
    }

    /// The numbers of lines that leave room for whole pieces, lowest first.
    pub fn heights(board: &Board) -> impl Iterator<Item = usize> {
        (board.height().max(1)..=MAX_LINES).filter(|&lines| empty_cells(board, lines).is_multiple_of(4))
    }

    pub fn turning(self, turning: Turning) -> Self {
        Self { rules: Rules { turning, ..self.rules }, ..self }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many pieces the clear takes.
    pub fn pieces(&self) -> usize {
        self.well.pieces()
    }

    /// How many pieces of a queue can matter, if it has `length`.
    fn cut(&self, length: usize) -> Result<usize, SolveError> {
        if length < self.pieces() {
            return Err(SolveError::TooFewPieces { given: length, needed: self.pieces() });
        }
        Ok(length.min(self.pieces() + usize::from(self.rules.hold)))
    }

    /// One way to clear the board, or `None` if there is none. A held piece comes first, and the last piece may come
    /// out of hold after the queue has ended.
    pub fn solve(&self, pieces: &[Piece], progress: &Progress) -> Result<Option<Solution>, SolveError> {
        let queue = Queue::of(&pieces[..self.cut(pieces.len())?]);
        // A graph pays only when other queues come to the same boards.
        let graph = Graph::without_room();
        let mut search = Search::new(self, &graph, 1, progress);
        search.turn_to(queue);
        progress.unless_cancelled(search.first_solution().map(|path| Solution::new(&path)))
    }
}

fn empty_cells(board: &Board, lines: usize) -> usize {
    board.bits()[..lines].iter().map(|row| WIDTH - row.count_ones() as usize).sum()
}
