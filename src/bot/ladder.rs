//! The eight opponents of Versus.

use super::{
    moves::Move,
    search::{Budget, Effort, Search},
    situation::Situation,
};
use crate::game::Mode;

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

pub const LADDER: [Rank; Mode::RANKS as usize] = [
    Rank { name: "PEBBLE", pieces_per_second: 0.4, previews: 0, nodes: 100, error: 7.0 },
    Rank { name: "BRICK", pieces_per_second: 0.6, previews: 0, nodes: 100, error: 2.5 },
    Rank { name: "PILLAR", pieces_per_second: 0.8, previews: 1, nodes: 400, error: 1.5 },
    Rank { name: "ARCH", pieces_per_second: 1.1, previews: 2, nodes: 1000, error: 1.0 },
    Rank { name: "RAMPART", pieces_per_second: 1.5, previews: 3, nodes: 2500, error: 0.5 },
    Rank { name: "TOWER", pieces_per_second: 2.0, previews: 4, nodes: 6000, error: 0.2 },
    Rank { name: "CITADEL", pieces_per_second: 2.8, previews: 5, nodes: 15_000, error: 0.0 },
    Rank { name: "MONOLITH", pieces_per_second: 4.0, previews: 5, nodes: 40_000, error: 0.0 },
];

impl Rank {
    /// Counted from 1. A number off the ladder gives its nearest end.
    pub(super) fn numbered(rank: u8) -> Self {
        LADDER[usize::from(rank.clamp(1, Mode::RANKS)) - 1]
    }

    pub(super) fn choose(
        &self,
        search: &mut Search,
        situation: &Situation,
        seed: u64,
        abandoned: impl Fn() -> bool,
    ) -> Option<Move> {
        search.choose(situation, Effort { budget: Budget::Nodes(self.nodes), error: self.error, seed }, abandoned)
    }
}
