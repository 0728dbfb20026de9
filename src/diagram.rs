//! Fumen diagrams, the text in which players share boards.

#[cfg(test)]
mod tests;

use fumen::{CellColor, Fumen};
use percent_encoding::percent_decode_str;

use crate::game::{Board, Cell, Piece, WIDTH};

/// A diagram of a thousand pages is under a tenth of this.
const MAX_TEXT_BYTES: usize = 1 << 20;
/// After a letter that says how a viewer should show it: `v` to edit, `m` to view, `d` to list and so on.
const MARKER: &str = "115@";
const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// 23 rows, and a row of waiting garbage under the floor.
const FIELD_CELLS: usize = 24 * WIDTH;
/// A run holds the change from the page before, plus this.
const UNCHANGED: usize = 8;
/// The three digits that end a page with no piece and no comment.
const PLAIN_PAGE: &str = "AgH";

const COLOURS: [(CellColor, Cell); 9] = [
    (CellColor::Empty, Cell::Empty),
    (CellColor::I, Cell::Block(Piece::I)),
    (CellColor::O, Cell::Block(Piece::O)),
    (CellColor::T, Cell::Block(Piece::T)),
    (CellColor::S, Cell::Block(Piece::S)),
    (CellColor::Z, Cell::Block(Piece::Z)),
    (CellColor::J, Cell::Block(Piece::J)),
    (CellColor::L, Cell::Block(Piece::L)),
    (CellColor::Grey, Cell::Garbage),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiagramError {
    #[error("the diagram is over {} MiB; copy its first page alone", MAX_TEXT_BYTES >> 20)]
    TooLong,
    #[error("the diagram is in an old format; open it in a fumen editor and copy it as v115")]
    OldFormat,
    #[error("this is not a fumen diagram; give a code or a full link that contains v115@")]
    NotADiagram,
    #[error("the diagram is cut short or has a stray character; copy the whole code again")]
    CutShort,
    #[error("the diagram is damaged: its first page is not a field; copy the code again")]
    Damaged,
}

/// The field on the first page of a bare code or a viewer's link.
pub fn parse(text: &str) -> Result<Board, DiagramError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(DiagramError::TooLong);
    }
    // `?` is where fumen breaks its own lines. Chat programs add white space and invisible characters.
    let text: String =
        percent_decode_str(text).filter(|&byte| byte.is_ascii_graphic() && byte != b'?').map(char::from).collect();
    let code = match text.split_once(MARKER) {
        Some((_, code)) => code,
        None if ["110@", "105@", "100@"].iter().any(|old| text.contains(old)) => {
            return Err(DiagramError::OldFormat);
        }
        None => return Err(DiagramError::NotADiagram),
    };
    // The crate panics on some damaged fields and pieces, and keeps every page, so it gets a checked field alone.
    let fumen =
        Fumen::decode(&format!("v{MARKER}{}{PLAIN_PAGE}", first_field(code)?)).map_err(|_| DiagramError::Damaged)?;
    let mut board = Board::default();
    for (y, row) in fumen.pages.first().ok_or(DiagramError::Damaged)?.field.iter().enumerate() {
        for (x, colour) in row.iter().enumerate() {
            board.set(x, y, COLOURS.iter().find(|pair| pair.0 == *colour).map_or(Cell::Empty, |pair| pair.1));
        }
    }
    Ok(board)
}

/// A diagram of one page. It has room for the lowest 23 rows only.
pub fn encode(board: &Board) -> String {
    let mut fumen = Fumen::default();
    for (to, from) in fumen.add_page().field.iter_mut().zip(board.rows()) {
        *to = from.map(|cell| COLOURS.iter().find(|pair| pair.1 == cell).map_or(CellColor::Empty, |pair| pair.0));
    }
    fumen.encode()
}

/// The start of `code` that holds the first page's field: runs of cells, two digits each.
fn first_field(code: &str) -> Result<&str, DiagramError> {
    let digit = |index: usize| {
        DIGITS.iter().position(|digit| code.as_bytes().get(index) == Some(digit)).ok_or(DiagramError::CutShort)
    };
    let (mut length, mut cells, mut is_empty) = (0, 0, true);
    while cells < FIELD_CELLS {
        let run = digit(length)? + DIGITS.len() * digit(length + 1)?;
        let colour = (run / FIELD_CELLS).checked_sub(UNCHANGED).ok_or(DiagramError::Damaged)?;
        is_empty &= colour == 0;
        cells += run % FIELD_CELLS + 1;
        length += 2;
    }
    // An unchanged field is followed by the number of pages that repeat it.
    length += usize::from(is_empty);
    digit(length + PLAIN_PAGE.len() - 1)?;
    Ok(&code[..length])
}
