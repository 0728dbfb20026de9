//! The well as ten columns of bits: the form in which the bot copies and changes it millions of times a second.
//!
//! The floor is the *highest* bit. The top of a column is then its lowest bit, which subtraction finds.

use crate::rules::well::{Board, HEIGHT, Piece, Placement, Rotation, WIDTH};

/// The bit of row `y` in a column.
pub const fn row_bit(y: u32) -> u64 {
    1 << 63 >> y
}

/// The bits of the lowest `rows` rows.
const fn lowest_rows(rows: u32) -> u64 {
    !(u64::MAX >> rows)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field(pub [u64; WIDTH]);

impl From<&Board> for Field {
    fn from(board: &Board) -> Self {
        let column = |x| board.bits().iter().zip(0..).map(|(row, y)| u64::from(row >> x & 1) * row_bit(y)).sum();
        Self(std::array::from_fn(column))
    }
}

impl Field {
    /// Locks a piece, removes the full rows and returns their number.
    #[inline(always)]
    pub fn place(&mut self, placement: Placement) -> u8 {
        self.place_above(placement, 0).0
    }

    /// The same, and also how many of them were among the lowest `rows`.
    #[inline(always)]
    pub fn place_above(&mut self, placement: Placement, rows: u8) -> (u8, u8) {
        let outline = Outline::of(placement.piece, placement.rotation);
        let stamp = &outline.stamp[WIDTH - (placement.x + outline.left) as usize..][..WIDTH];
        let y = placement.y + outline.bottom;
        self.0 = std::array::from_fn(|x| self.0[x] | stamp[x] >> y);
        let full = self.0.iter().fold(u64::MAX, |full, column| full & column);
        if full == 0 { (0, 0) } else { (self.remove_rows(full), (full & lowest_rows(rows.into())).count_ones() as u8) }
    }

    #[inline(never)]
    pub fn remove_rows(&mut self, mut full: u64) -> u8 {
        let mut lines = 0;
        while full != 0 {
            // The highest first, so that the others stay where they are.
            let row = full & full.wrapping_neg();
            let above = row - 1;
            self.0 = self.0.map(|column| column & !(above | row) | (column & above) << 1);
            full ^= row;
            lines += 1;
        }
        lines
    }

    /// Lifts the stack onto rows of garbage.
    pub fn raise(&mut self, rows: u8, gap: usize) {
        let rows = u32::from(rows).min(HEIGHT as u32);
        for (x, column) in self.0.iter_mut().enumerate() {
            *column = (*column >> rows | if x == gap { 0 } else { lowest_rows(rows) }) & lowest_rows(HEIGHT as u32);
        }
    }

    #[inline]
    pub fn height(&self) -> u32 {
        64 - self.0.iter().fold(0, |any, column| any | column).trailing_zeros()
    }

    /// Whether a piece that is inside the walls clears the stack.
    pub fn fits(&self, placement: Placement) -> bool {
        placement.cells().into_iter().all(|(x, y)| self.0[x as usize] & row_bit(y as u32) == 0)
    }

    /// For each column, the empty cells that have a block somewhere above.
    #[inline]
    pub fn holes(&self) -> [u64; WIDTH] {
        self.0.map(|column| column.wrapping_neg() & !column)
    }

    pub fn tallest_column(&self) -> usize {
        (0..WIDTH).min_by_key(|&x| self.0[x].trailing_zeros()).unwrap_or(0)
    }

    /// Whether some piece's place, in `spawn_row` and the next, would be taken, were the stack `lifted` by this many.
    #[inline]
    pub fn blocks_spawn(&self, spawn_row: usize, lifted: u8) -> bool {
        let (row, lifted) = (spawn_row as u32, u32::from(lifted).min(HEIGHT as u32));
        let centre = (self.0[3] | self.0[4] | self.0[5] | self.0[6]) >> lifted | lowest_rows(lifted);
        centre & (row_bit(row) | row_bit(row + 1)) != 0
    }

    pub fn hash(&self) -> u64 {
        self.0
            .iter()
            .fold(0, |hash: u64, column| (hash.rotate_left(23) ^ column >> 24).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}

/// The number of a piece's rotations that differ in shape.
#[inline(always)]
pub fn distinct_rotations(piece: Piece) -> usize {
    match piece {
        Piece::O => 1,
        Piece::I | Piece::S | Piece::Z => 2,
        Piece::T | Piece::J | Piece::L => 4,
    }
}

/// A turned piece, measured from the bottom left of its cells rather than of its box. Two states that cover the
/// same cells then have the same coordinates, and no coordinate is negative.
#[derive(Clone, Copy)]
pub struct Outline {
    pub cells: [(i8, i8); 4],
    /// From the corner of the box to the corner of the cells.
    pub left: i8,
    pub bottom: i8,
    pub width: i8,
    /// The piece on the floor at column [`WIDTH`] of a wider well. A window on this changes all ten columns alike,
    /// which is quicker than picking out four.
    stamp: [u64; 2 * WIDTH],
}

impl Outline {
    #[inline(always)]
    pub fn of(piece: Piece, rotation: Rotation) -> &'static Self {
        const OUTLINES: &[[Outline; 4]; 7] = &{
            let mut outlines = [[Outline::measure(Piece::O, Rotation::North); 4]; 7];
            let mut index = 0;
            while index < 7 * 4 {
                outlines[index / 4][index % 4] = Outline::measure(Piece::ALL[index / 4], Rotation::ALL[index % 4]);
                index += 1;
            }
            outlines
        };
        &OUTLINES[piece as usize][rotation as usize]
    }

    const fn measure(piece: Piece, rotation: Rotation) -> Self {
        const fn least(a: i8, b: i8, c: i8, d: i8) -> i8 {
            let (first, second) = (if a < b { a } else { b }, if c < d { c } else { d });
            if first < second { first } else { second }
        }
        let shape @ [a, b, c, d] = piece.shape(rotation);
        let (left, bottom, right) =
            (least(a.0, b.0, c.0, d.0), least(a.1, b.1, c.1, d.1), -least(-a.0, -b.0, -c.0, -d.0));
        let (mut cells, mut stamp) = ([(0, 0); 4], [0; 2 * WIDTH]);
        let mut index = 0;
        while index < 4 {
            cells[index] = (shape[index].0 - left, shape[index].1 - bottom);
            stamp[WIDTH + cells[index].0 as usize] |= row_bit(cells[index].1 as u32);
            index += 1;
        }
        Self { cells, left, bottom, width: right - left + 1, stamp }
    }
}
