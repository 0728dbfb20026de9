//! The rows that are still to be cleared, as one bit for each empty cell: bit `10 y + x`.

use super::MAX_LINES;
use crate::rules::well::{Board, WIDTH};

/// From a cell to the one above it.
pub const ROW: u32 = WIDTH as u32;
const FULL_ROW: u128 = (1 << WIDTH) - 1;
/// The rows that fit in 64 bits.
pub const LOW_ROWS: u32 = 6;

/// The columns of `row` in every row.
pub const fn columns(row: u128) -> u128 {
    row * (lowest_rows(MAX_LINES as u32) / FULL_ROW)
}

pub const fn lowest_rows(rows: u32) -> u128 {
    (1 << (ROW * rows)) - 1
}

/// The columns in which `cells` has any.
#[inline]
pub fn shadow(cells: u128) -> u32 {
    let six = (cells & lowest_rows(LOW_ROWS)) as u64 | (cells >> (ROW * LOW_ROWS)) as u64;
    let three = (six | six >> (3 * ROW)) as u32;
    (three | three >> ROW | three >> (2 * ROW)) & FULL_ROW as u32
}

/// Each column with all those to its left.
const UP_TO_COLUMN: [u128; WIDTH] = {
    let (mut masks, mut x) = ([0; WIDTH], 0);
    while x < WIDTH {
        masks[x] = columns((2 << x) - 1);
        x += 1;
    }
    masks
};

/// No row is full, so the highest bit gives the height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Well(pub u128);

impl Well {
    pub fn new(board: &Board, lines: usize) -> Self {
        let rows = board.bits()[..lines].iter().map(|&row| !u128::from(row) & FULL_ROW);
        Self(rows.filter(|&row| row != 0).rfold(0, |above, row| above << ROW | row))
    }

    #[inline]
    pub fn height(self) -> u32 {
        (u128::BITS - self.0.leading_zeros()).div_ceil(ROW)
    }

    pub fn pieces(self) -> usize {
        self.0.count_ones() as usize / 4
    }

    /// With `cells` filled, and the rows that this completes gone.
    #[inline]
    pub fn filled(self, cells: u128) -> Self {
        let mut empty = self.0 & !cells;
        let mut completed = rows_with_any(cells) & !rows_with_any(empty);
        while completed != 0 {
            let row_end = completed & completed.wrapping_neg();
            let below = row_end - 1;
            empty = empty & below | (empty & !below) >> ROW;
            completed = (completed ^ row_end) >> ROW;
        }
        Self(empty)
    }

    /// How many empty cells lie right under a filled one.
    #[inline]
    pub fn roofed_cells(self) -> u32 {
        (self.0 & !(self.0 >> ROW) & lowest_rows(self.height().saturating_sub(1))).count_ones()
    }

    /// No piece can ever lie across two columns that have no row empty in both. Each side of such a wall must take
    /// whole pieces.
    #[inline]
    pub fn walls_allow_clear(self) -> bool {
        let used = shadow(self.0);
        let bridged = shadow(self.0 & self.0 >> 1 & columns(FULL_ROW >> 1));
        let mut walls = used & !bridged;
        // The last is the right edge, which has everything on its left.
        while walls & walls.wrapping_sub(1) != 0 {
            if !(self.0 & UP_TO_COLUMN[walls.trailing_zeros() as usize]).count_ones().is_multiple_of(4) {
                return false;
            }
            walls &= walls - 1;
        }
        true
    }
}

/// The last bit of each row that has any. Adding nine ones carries into it from any of the others.
#[inline]
fn rows_with_any(cells: u128) -> u128 {
    const FIRST_NINE: u128 = columns(FULL_ROW >> 1);
    (((cells & FIRST_NINE) + FIRST_NINE) | cells) & !FIRST_NINE
}
