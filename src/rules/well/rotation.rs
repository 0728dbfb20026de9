//! Wall kicks: the offsets that a turn tries, in order.

use serde::{Deserialize, Serialize};

use super::{Piece, Rotation, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kicks {
    #[default]
    Srs,
    /// TETR.IO's variant, in which the I kicks the same way to the left as to the right.
    SrsPlus,
    /// Plain SRS, with a half turn that tries only two offsets.
    Jstris,
}

type Offset = (i8, i8);

/// Indexed by the state turned from, then clockwise and counter-clockwise.
type QuarterTurns = [[[Offset; 5]; 2]; 4];

const COMMON: QuarterTurns = [
    [[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)], [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)]],
    [[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)], [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]],
    [[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)], [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]],
    [[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)], [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)]],
];

const I_SRS: QuarterTurns = [
    [[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)], [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]],
    [[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]],
    [[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]],
    [[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)]],
];

const I_SRS_PLUS: QuarterTurns = [
    [[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)], [(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)]],
    [[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)]],
    [[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)]],
    [[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)]],
];

/// Indexed by the state turned from. The I tries only the first two.
const HALF_TURNS: [[Offset; 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

pub const IN_PLACE: &[Offset] = &[(0, 0)];

impl Kicks {
    pub fn offsets(self, piece: Piece, from: Rotation, turn: Turn) -> &'static [Offset] {
        let (from, direction) = (from as usize, usize::from(turn == Turn::CounterClockwise));
        match (piece, turn, self) {
            (Piece::O, ..) => IN_PLACE,
            (Piece::I, Turn::Half, _) | (_, Turn::Half, Self::Jstris) => &HALF_TURNS[from][..2],
            (_, Turn::Half, _) => &HALF_TURNS[from],
            (Piece::I, _, Self::Srs | Self::Jstris) => &I_SRS[from][direction],
            (Piece::I, _, Self::SrsPlus) => &I_SRS_PLUS[from][direction],
            _ => &COMMON[from][direction],
        }
    }
}
