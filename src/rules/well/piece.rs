//! The seven shapes and where one stands. x runs right from 0 and y runs up from the floor.

use serde::{Deserialize, Serialize};

/// One of the seven shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Piece {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Piece {
    pub(crate) const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// What a mirror makes of it.
    pub(crate) fn twin(self) -> Self {
        match self {
            Self::S => Self::Z,
            Self::Z => Self::S,
            Self::J => Self::L,
            Self::L => Self::J,
            symmetric => symmetric,
        }
    }

    pub(crate) fn letter(self) -> char {
        char::from(b"IOTSZJL"[self as usize])
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// The side of the square in which the piece turns.
    pub(crate) const fn box_size(self) -> i8 {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    /// The filled cells, counted from the bottom left of the box.
    pub(crate) const fn shape(self, rotation: Rotation) -> [(i8, i8); 4] {
        SHAPES[self as usize][rotation as usize]
    }
}

const SPAWN_SHAPES: [[(i8, i8); 4]; 7] = [
    [(0, 2), (1, 2), (2, 2), (3, 2)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(0, 1), (1, 1), (2, 1), (1, 2)],
    [(0, 1), (1, 1), (1, 2), (2, 2)],
    [(1, 1), (2, 1), (0, 2), (1, 2)],
    [(0, 1), (1, 1), (2, 1), (0, 2)],
    [(0, 1), (1, 1), (2, 1), (2, 2)],
];

/// Each state is the one before it turned clockwise inside its box.
const SHAPES: [[[(i8, i8); 4]; 4]; 7] = {
    let mut shapes = [[[(0, 0); 4]; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 * 4 {
        let (piece, state, cell) = (index / 16, index / 4 % 4, index % 4);
        shapes[piece][state][cell] = if state == 0 {
            SPAWN_SHAPES[piece][cell]
        } else {
            let (x, y) = shapes[piece][state - 1][cell];
            (y, Piece::ALL[piece].box_size() - 1 - x)
        };
        index += 1;
    }
    shapes
};

/// Where a T would point. The kick tables call these 0, R, 2 and L.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rotation {
    North,
    East,
    South,
    West,
}

impl Rotation {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub const fn turned(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + turn as usize) % 4]
    }
}

/// The value is the number of clockwise quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    CounterClockwise = 3,
}

/// A piece in the field. `x` and `y` are the bottom left of its box, which may lie outside the walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub piece: Piece,
    pub rotation: Rotation,
    pub x: i8,
    pub y: i8,
}

impl Placement {
    pub fn cells(self) -> [(i8, i8); 4] {
        self.piece.shape(self.rotation).map(|(x, y)| (self.x + x, self.y + y))
    }

    /// The cells by row and then column, so that two placements covering the same cells compare equal.
    pub fn sorted_cells(self) -> [(i8, i8); 4] {
        let mut cells = self.cells();
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        cells
    }

    pub fn moved(self, dx: i8, dy: i8) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub fn lowest_row(self) -> i8 {
        self.cells().into_iter().fold(i8::MAX, |lowest, (_, y)| lowest.min(y))
    }
}
