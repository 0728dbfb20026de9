//! The numbers of the format, which reading and writing share.

use crate::rules::well::{Cell, Piece, Placement, Rotation, WIDTH};

/// A number is written with its least significant digit first.
pub const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
pub const COLOURS: [Cell; 9] = [
    Cell::Empty,
    Cell::Block(Piece::I),
    Cell::Block(Piece::L),
    Cell::Block(Piece::O),
    Cell::Block(Piece::Z),
    Cell::Block(Piece::T),
    Cell::Block(Piece::J),
    Cell::Block(Piece::S),
    Cell::Garbage,
];
pub const STATES: [Rotation; 4] = [Rotation::South, Rotation::East, Rotation::North, Rotation::West];
/// A run holds its change of colour, plus this.
pub const UNCHANGED: usize = 8;

pub const RISE: usize = 1;
pub const MIRROR: usize = 2;
pub const GUIDELINE_COLOURS: usize = 4;
pub const HAS_COMMENT: usize = 8;
pub const NO_LOCK: usize = 16;

/// Comments are in printable ASCII, which is packed four characters to five digits.
pub const COMMENT_BASE: usize = 96;
pub const COMMENT_GROUP: usize = 4;

pub fn colour(cell: Cell) -> usize {
    COLOURS.iter().position(|&other| other == cell).expect("every cell has a colour")
}

/// The cells of a field of this height and of the garbage row under it. They are numbered from the top left.
pub const fn cell_count(rows: usize) -> usize {
    (rows + 1) * WIDTH
}

/// The cell by which a code gives a piece's place. Opposite states of I, O, S and Z that look the same share it.
pub fn anchor(placement: Placement) -> (i8, i8) {
    let is_flat = matches!(placement.rotation, Rotation::North | Rotation::South);
    match (placement.piece, is_flat) {
        (Piece::T | Piece::J | Piece::L, _) => (placement.x + 1, placement.y + 1),
        (Piece::I, true) | (Piece::Z, false) => placement.sorted_cells()[1],
        (Piece::I, false) | (Piece::O | Piece::S, _) => placement.sorted_cells()[2],
        (Piece::Z, true) => placement.sorted_cells()[3],
    }
}

pub fn is_inside(placement: Placement, rows: usize) -> bool {
    placement.cells().iter().all(|(x, y)| (0..WIDTH as i8).contains(x) && (0..rows as i8).contains(y))
}
