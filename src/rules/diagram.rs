//! Fumen diagrams, the text in which players share boards: pages of a field, a piece, flags and a comment.
//!
//! A code stores each page as its difference from what the page before leaves behind. Here every [`Page`] is whole.

mod comment;
mod error;
mod format;
mod quiz;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::sync::Arc;

pub use error::DiagramError;
pub use quiz::Quiz;
pub use read::{parse, read};
pub use write::write;

use crate::{
    rules::well::{Board, Cell, GUIDELINE, Piece, Placement, Start, WIDTH},
    text::codes,
};

/// A diagram of ten thousand pieces is under a tenth of this.
pub const MAX_TEXT_BYTES: usize = codes::MAX_TEXT_BYTES;
/// Over four hours of fast play, at a page a piece.
pub const MAX_PAGES: usize = 50_000;
/// The height of the field.
pub const ROWS: usize = 23;

type Row = [Cell; WIDTH];
const EMPTY_ROW: Row = [Cell::Empty; WIDTH];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The field before the piece locks, with any full rows.
    pub board: Board,
    /// The row that waits under the floor.
    pub garbage: Row,
    pub piece: Option<Placement>,
    /// The text in force. Shared, since one comment may last for thousands of pages.
    pub comment: Arc<str>,
    /// Whether the piece joins the field, and full rows clear, before the next page. The other flags need this one.
    pub lock: bool,
    /// Whether the garbage row then comes up.
    pub rise: bool,
    /// Whether the field is then flipped.
    pub mirror: bool,
}

impl Default for Page {
    fn default() -> Self {
        Self::of(Board::default())
    }
}

impl Page {
    pub fn of(board: Board) -> Self {
        Self { board, garbage: EMPTY_ROW, piece: None, comment: Arc::default(), lock: true, rise: false, mirror: false }
    }

    /// The pieces that the comment deals, before this page's own is played.
    pub fn quiz(&self) -> Option<Quiz> {
        Quiz::in_comment(&self.comment)
    }

    /// The piece that this page adds to the field.
    pub fn locked(&self) -> Option<Placement> {
        self.piece.filter(|_| self.lock)
    }

    /// Whether the field or the piece reaches above what a code can hold.
    pub fn is_too_high(&self) -> bool {
        self.board.height() > ROWS || self.piece.is_some_and(|piece| !format::is_inside(piece, ROWS))
    }

    /// What the following page inherits.
    pub fn next(&self) -> Self {
        let played = self.locked().map(|placement| placement.piece);
        let comment = quiz::inherited(&self.comment, played).map_or_else(|| self.comment.clone(), Arc::from);
        let mut next = Self { garbage: self.garbage, comment, ..Self::of(self.board) };
        if self.lock {
            self.piece.into_iter().for_each(|piece| next.board.place(piece));
            next.board.clear_rows(|_, _| {});
            if self.rise {
                let floor = std::mem::replace(&mut next.garbage, EMPTY_ROW);
                next.board = stacked([floor].into_iter().chain(*next.board.rows()).take(ROWS));
            }
            if self.mirror {
                next.board = stacked(next.board.rows().map(|row| std::array::from_fn(|x| row[WIDTH - 1 - x])));
            }
        }
        next
    }
}

/// A board of these rows, from the floor up.
fn stacked(rows: impl IntoIterator<Item = Row>) -> Board {
    let mut board = Board::default();
    for (y, row) in rows.into_iter().enumerate().filter(|(_, row)| *row != EMPTY_ROW) {
        row.into_iter().enumerate().for_each(|(x, cell)| board.set(x, y, cell));
    }
    board
}

/// A page for each placement, from this board on. Without placements, the board alone.
pub fn played(board: Board, placements: impl IntoIterator<Item = Placement>) -> Vec<Page> {
    let mut pages = Vec::<Page>::new();
    for placement in placements {
        pages.push(Page { piece: Some(placement), ..pages.last().map_or(Page::of(board), Page::next) });
    }
    if pages.is_empty() { vec![Page::of(board)] } else { pages }
}

/// The first page with a field, a piece or a quiz. Many diagrams begin with pages that hold only a title.
pub fn opening_page(pages: &[Page]) -> usize {
    pages.iter().position(|page| page.board.height() > 0 || page.piece.is_some() || page.quiz().is_some()).unwrap_or(0)
}

/// A page's field, with the hold and queue of its quiz, or else the pieces that the diagram places from there on.
pub fn position(pages: &[Page], index: usize) -> Start {
    let Quiz { hold, queue } = pages[index].quiz().unwrap_or_else(|| Quiz {
        hold: None,
        queue: pages[index..].iter().filter_map(Page::locked).map(|placement| placement.piece).collect(),
    });
    Start { board: pages[index].board, hold, queue, ..Start::default() }
}

/// The [`position`] of a page, if a game can begin there.
pub fn start(pages: &[Page], index: usize) -> Result<Start, DiagramError> {
    let start = position(pages, index);
    let first_pieces = start.queue.get(..1).unwrap_or(&Piece::ALL);
    if first_pieces.iter().any(|&piece| GUIDELINE.enter(&start.board, piece).is_none()) {
        return Err(DiagramError::CoversSpawn { page: index + 1 });
    }
    Ok(start)
}
