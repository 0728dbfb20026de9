//! The eight opponents of Versus.

use super::{
    search::{Budget, Effort, Question},
    situation::Situation,
};

pub const RANKS: u8 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Rank {
    pub name: &'static str,
    pub pieces_per_second: f32,
    /// How many previews it looks at.
    pub(super) previews: usize,
    /// Positions judged for each move.
    nodes: u32,
    /// How far it misjudges a move, in lines of attack.
    error: f32,
}

pub const LADDER: [Rank; RANKS as usize] = [
    Rank { name: "PEBBLE", pieces_per_second: 0.4, previews: 0, nodes: 100, error: 6.0 },
    Rank { name: "BRICK", pieces_per_second: 0.6, previews: 0, nodes: 100, error: 2.0 },
    Rank { name: "PILLAR", pieces_per_second: 0.75, previews: 1, nodes: 400, error: 5.0 },
    Rank { name: "ARCH", pieces_per_second: 1.0, previews: 2, nodes: 800, error: 3.6 },
    Rank { name: "RAMPART", pieces_per_second: 1.3, previews: 3, nodes: 1500, error: 2.0 },
    Rank { name: "TOWER", pieces_per_second: 1.8, previews: 4, nodes: 3000, error: 1.0 },
    Rank { name: "CITADEL", pieces_per_second: 2.6, previews: 5, nodes: 8000, error: 0.3 },
    Rank { name: "MONOLITH", pieces_per_second: 4.0, previews: 5, nodes: 40_000, error: 0.0 },
];

impl Rank {
    /// Counted from 1. A number off the ladder gives its nearest end.
    pub fn numbered(rank: u8) -> Self {
        LADDER[usize::from(rank.clamp(1, RANKS)) - 1]
    }

    pub fn question(&self, situation: Situation, seed: u64) -> Question {
        Question { situation, effort: Effort { budget: Budget::Nodes(self.nodes), error: self.error, seed } }
    }
}
