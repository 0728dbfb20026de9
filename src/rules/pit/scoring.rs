//! Levels, speeds and points.

use serde::{Deserialize, Serialize};

use super::{Lock, Piece, Set, Size};
use crate::rules::well;

pub const MAX_LEVEL: u8 = 10;

/// By level: 5510 ms times 0.64 for each.
pub(super) const STEP_MS: [u32; 11] = [5510, 3526, 2257, 1444, 924, 592, 379, 242, 155, 99, 64];

const MILLION: u128 = 1_000_000;
// The factors are in millionths.
const PIECE_BY_LEVEL: [u128; 11] =
    [66_990, 139_195, 219_800, 308_444, 403_897, 507_822, 619_062, 738_630, 865_802, 1_000_000, 1_133_333];
const LAYERS_BY_LEVEL: [u128; 11] =
    [96_478, 163_873, 242_913, 328_261, 422_329, 518_394, 630_405, 747_501, 867_087, 1_000_000, 1_131_653];
const BY_LAYERS: [u128; 6] = [0, 1_000_000, 3_703_372, 8_104_827, 14_188_325, 22_144_941];
const BY_HEIGHT: [u128; 13] = [
    1_557_692, 1_367_521, 1_217_949, 1_100_427, 1_000_000, 918_803, 852_564, 788_996, 737_714, 691_774, 651_709,
    614_850, 583_868,
];
/// What a layer is worth in each set, in quarters of a point.
const LAYER_QUARTERS: [u128; 3] = [3050, 3502, 11_545];

/// What decides a lock's points.
pub(super) struct Feat {
    pub piece: Piece,
    /// The gravity steps before a hard drop, or `None` if gravity locked the piece.
    pub dropped_after: Option<u32>,
    pub lines: u8,
    pub perfect: bool,
}

impl Feat {
    /// The sum is exact, and is rounded once.
    pub fn points(&self, size: Size, set: Set, level: u8) -> u32 {
        let (level, most_steps) = (usize::from(level), size.height() as u128 - 1);
        let early = self.dropped_after.map_or(0, |steps| most_steps.saturating_sub(steps.into()));
        let [low, high] = self.piece.worth().map(u128::from);
        let piece = (low * most_steps + (high - low) * early) * PIECE_BY_LEVEL[level] * 4 * MILLION;
        let clears = BY_LAYERS[usize::from(self.lines)] + u128::from(self.perfect) * BY_LAYERS[2];
        let layers = LAYER_QUARTERS[set as usize] * LAYERS_BY_LEVEL[level] * clears * most_steps;
        let sum = (piece + layers) * BY_HEIGHT[size.height() as usize - usize::from(*Size::HEIGHTS.start())];
        let one = 4 * most_steps * MILLION.pow(3);
        ((sum + one / 2) / one).max(1) as u32
    }
}

/// How many cubes must have locked for a pit to leave this level.
pub(super) fn cubes_to_pass(level: u8, size: Size) -> u32 {
    15 * (size.width() + size.depth()) as u32 * (u32::from(level) + 1)
}

/// The running totals of one game. Records store them under these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// Time in play, without countdowns.
    pub time_ms: u32,
    pub score: u64,
    /// Layers cleared.
    pub lines: u32,
    pub pieces: u32,
    pub cubes: u32,
    pub keys: u32,
    /// Clears of one to five layers.
    pub clears: [u32; 5],
    pub perfect_clears: u32,
    /// Whether stepping through orientations or pointing has moved a piece.
    pub assisted: bool,
}

impl Stats {
    /// In the terms of the flat game, which records and goals go by.
    pub fn totals(&self) -> well::Stats {
        let Self { time_ms, score, lines, pieces, keys, perfect_clears, clears: [a, b, c, d, e], .. } = *self;
        well::Stats {
            time_ms,
            score,
            lines,
            pieces,
            keys,
            perfect_clears,
            clears: [a, b, c, d + e],
            ..Default::default()
        }
    }

    pub(super) fn count(&mut self, lock: Lock) {
        self.score += u64::from(lock.points);
        self.pieces += 1;
        self.cubes += lock.pose.shape().cubes.len() as u32;
        self.lines += u32::from(lock.lines());
        self.perfect_clears += u32::from(lock.perfect);
        if let Some(index) = lock.lines().checked_sub(1) {
            self.clears[usize::from(index)] += 1;
        }
    }
}
