//! The field of locked cells.

use serde::{Deserialize, Serialize};

use super::{Piece, Placement};

pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 40;
pub const VISIBLE_ROWS: usize = 20;
const FULL_ROW: u16 = (1 << WIDTH) - 1;

/// What one square of the well holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing.
    #[default]
    Empty,
    /// Part of a piece that has locked.
    Block(Piece),
    /// A cell that the player did not place.
    Garbage,
}

impl Cell {
    pub(crate) fn letter(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Block(piece) => piece.letter(),
            Self::Garbage => 'X',
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        match letter {
            '.' | '_' => Some(Self::Empty),
            'X' | 'x' => Some(Self::Garbage),
            _ => Piece::from_letter(letter).map(Self::Block),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    #[error("the board has {0} rows; give at most {HEIGHT}")]
    TooHigh(usize),
    #[error("board row {number} has {length} cells; give exactly {WIDTH}")]
    WrongWidth { number: usize, length: usize },
    #[error("board row {number} has {letter:?}; use '.', X or one of IOTSZJL")]
    NotACell { number: usize, letter: char },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Board {
    cells: [[Cell; WIDTH]; HEIGHT],
    /// The same field as one bit a cell, for collisions.
    bits: [u16; HEIGHT],
}

impl Default for Board {
    fn default() -> Self {
        Self { cells: [[Cell::Empty; WIDTH]; HEIGHT], bits: [0; HEIGHT] }
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = BoardError;

    fn try_from(rows: Vec<String>) -> Result<Self, BoardError> {
        Self::from_text(&rows)
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        board.to_text()
    }
}

impl Board {
    /// Reads rows written from the top down to the floor.
    pub fn from_text(rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        if rows.len() > HEIGHT {
            return Err(BoardError::TooHigh(rows.len()));
        }
        let mut board = Self::default();
        for (index, row) in rows.iter().enumerate() {
            let (row, number) = (row.as_ref().trim(), index + 1);
            let length = row.chars().count();
            if length != WIDTH {
                return Err(BoardError::WrongWidth { number, length });
            }
            for (x, letter) in row.chars().enumerate() {
                let cell = Cell::from_letter(letter).ok_or(BoardError::NotACell { number, letter })?;
                board.set(x, rows.len() - number, cell);
            }
        }
        Ok(board)
    }

    /// The rows from the highest filled one down to the floor.
    pub fn to_text(self) -> Vec<String> {
        self.cells[..self.height()].iter().rev().map(|row| row.iter().map(|cell| cell.letter()).collect()).collect()
    }

    /// The rows from the floor up.
    pub fn rows(&self) -> &[[Cell; WIDTH]; HEIGHT] {
        &self.cells
    }

    /// The rows from the floor up, with bit x set where column x is filled.
    pub fn bits(&self) -> &[u16; HEIGHT] {
        &self.bits
    }

    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        self.cells[y][x] = cell;
        self.bits[y] = self.bits[y] & !(1 << x) | u16::from(cell != Cell::Empty) << x;
    }

    /// The number of rows up to and including the highest filled one.
    pub fn height(&self) -> usize {
        self.bits.iter().rposition(|&row| row != 0).map_or(0, |y| y + 1)
    }

    /// Outside the field counts as filled, so one test covers walls, floor and stack.
    pub fn is_blocked(&self, x: i8, y: i8) -> bool {
        !(0..WIDTH as i8).contains(&x) || self.bits.get(y as usize).is_none_or(|row| row >> x & 1 != 0)
    }

    pub fn fits(&self, placement: Placement) -> bool {
        placement.cells().into_iter().all(|(x, y)| !self.is_blocked(x, y))
    }

    /// Whether the piece could move by one cell in no direction.
    pub fn holds_fast(&self, placement: Placement) -> bool {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|(dx, dy)| !self.fits(placement.moved(dx, dy)))
    }

    /// Where the piece stops when pushed in one direction as far as it goes.
    pub fn slid(&self, mut placement: Placement, dx: i8, dy: i8) -> Placement {
        while self.fits(placement.moved(dx, dy)) {
            placement = placement.moved(dx, dy);
        }
        placement
    }

    pub fn dropped(&self, placement: Placement) -> Placement {
        self.slid(placement, 0, -1)
    }

    pub fn place(&mut self, placement: Placement) {
        for (x, y) in placement.cells() {
            self.set(x as usize, y as usize, Cell::Block(placement.piece));
        }
    }

    /// Removes the full rows, telling `removed` the height and contents of each, and returns their number.
    pub fn clear_rows(&mut self, mut removed: impl FnMut(usize, [Cell; WIDTH])) -> u8 {
        let mut kept = 0;
        for y in 0..HEIGHT {
            if self.bits[y] == FULL_ROW {
                removed(y, self.cells[y]);
            } else {
                (self.cells[kept], self.bits[kept]) = (self.cells[y], self.bits[y]);
                kept += 1;
            }
        }
        self.cells[kept..].fill([Cell::Empty; WIDTH]);
        self.bits[kept..].fill(0);
        (HEIGHT - kept) as u8
    }

    /// Lifts the stack onto one row of garbage. Returns false if that pushed a cell out of the field.
    pub fn raise(&mut self, gap: usize) -> bool {
        let had_room = self.bits[HEIGHT - 1] == 0;
        self.cells.rotate_right(1);
        self.bits.rotate_right(1);
        for x in 0..WIDTH {
            self.set(x, 0, if x == gap { Cell::Empty } else { Cell::Garbage });
        }
        had_room
    }
}
