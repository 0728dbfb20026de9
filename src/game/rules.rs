//! Where the two rule sets differ in how pieces appear, turn and fall.

use super::{Board, Kicks, MAX_PREVIEWS, Piece, Placement, Rotation, Turn, VISIBLE_ROWS, rotation::IN_PLACE};

/// The highest level that a game can start on. Gravity stops growing one level before it.
pub const MAX_LEVEL: u8 = 20;

/// Microseconds a row from level 1 on: `(0.8 - 0.007 * (level - 1)) ^ (level - 1)` seconds, capped at 20 rows in 1/60 s.
const GUIDELINE_ROW_US: [u32; 19] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152, 42_976, 28_218, 18_153,
    11_439, 7_059, 4_264, 2_520, 1_457, 833,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Guideline,
    Classic,
}

impl Rules {
    /// Where a piece first appears, before the guideline's immediate step down.
    pub fn spawn(self, piece: Piece) -> Placement {
        let rotation = match (self, piece) {
            (Self::Guideline, _) | (_, Piece::I | Piece::O) => Rotation::North,
            (Self::Classic, _) => Rotation::South,
        };
        let placement = Placement { piece, rotation, x: if piece == Piece::O { 4 } else { 3 }, y: 0 };
        let rim = VISIBLE_ROWS as i8;
        match self {
            Self::Guideline => placement.moved(0, rim - placement.lowest_row()),
            Self::Classic => placement.moved(0, rim - 1 - placement.sorted_cells()[3].1),
        }
    }

    /// Where the player takes control of a new piece, or `None` if it is blocked out.
    pub fn enter(self, board: &Board, piece: Piece) -> Option<Placement> {
        let spawn = Some(self.spawn(piece)).filter(|&spawn| board.fits(spawn))?;
        let stepped = spawn.moved(0, -1);
        Some(if self == Self::Guideline && board.fits(stepped) { stepped } else { spawn })
    }

    /// The piece after a turn, and the index of the kick that made room for it.
    pub fn turn(self, kicks: Kicks, board: &Board, from: Placement, turn: Turn) -> Option<(Placement, usize)> {
        let offsets = match (self, turn) {
            (Self::Guideline, _) => kicks.offsets(from.piece, from.rotation, turn),
            (Self::Classic, Turn::Half) => &[],
            (Self::Classic, _) => IN_PLACE,
        };
        let turned = Placement { rotation: from.rotation.turned(turn), ..from };
        offsets.iter().map(|&(dx, dy)| turned.moved(dx, dy)).zip(0..).find(|&(placement, _)| board.fits(placement))
    }

    pub fn row_us(self, level: u32, lines: u32) -> u32 {
        match self {
            Self::Guideline => GUIDELINE_ROW_US[(level as usize).clamp(1, GUIDELINE_ROW_US.len()) - 1],
            Self::Classic => 1000 * 400_u32.saturating_sub(lines.saturating_mul(3)).max(50),
        }
    }

    pub fn has_hold(self) -> bool {
        self == Self::Guideline
    }

    /// How many previews are shown to a player who asked for `wanted`.
    pub fn previews(self, wanted: usize) -> usize {
        match self {
            Self::Guideline => wanted.clamp(1, MAX_PREVIEWS),
            Self::Classic => 2,
        }
    }
}
