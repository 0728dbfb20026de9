//! Rows that come up from the floor: an opponent's attacks, and those that the goal brings.

use arrayvec::ArrayVec;

use super::{Board, Random, WIDTH};

/// Keeps the gaps from following the piece order, which has the same seed.
const SEED_SALT: u64 = 0x6761_7262_6167_6521;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garbage {
    random: Random,
    /// The rows of each waiting attack, oldest first, and its gap if that came with it.
    waiting: ArrayVec<(u8, Option<u8>), 40>,
    last_gap: usize,
    rows_fed: u32,
}

impl Garbage {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed ^ SEED_SALT);
        Self { last_gap: random.below(WIDTH), random, waiting: ArrayVec::new(), rows_fed: 0 }
    }

    pub fn waiting_rows(&self) -> u32 {
        self.waiting.iter().map(|&(rows, _)| u32::from(rows)).sum()
    }

    pub fn receive(&mut self, rows: u8, gap: Option<u8>) {
        // Forty waiting attacks are fatal already, so further ones may be dropped.
        if rows > 0 && !self.waiting.is_full() {
            self.waiting.push((rows, gap));
        }
    }

    /// Spends an attack on the waiting rows, and returns what is left of it.
    pub fn cancel(&mut self, mut attack: u8) -> u8 {
        self.waiting.retain(|(rows, _)| {
            let cancelled = attack.min(*rows);
            attack -= cancelled;
            *rows -= cancelled;
            *rows > 0
        });
        attack
    }

    /// Raises every waiting attack, each with one gap column. Returns false if the stack left the field.
    pub fn raise_waiting(&mut self, board: &mut Board) -> bool {
        let mut had_room = true;
        for (rows, gap) in self.waiting.drain(..) {
            let gap = gap.map_or_else(|| self.random.below(WIDTH), usize::from);
            for _ in 0..rows {
                had_room &= board.raise(gap);
            }
        }
        had_room
    }

    /// Raises rows until `due` have been fed, no gap directly under the one before. Returns how many rose.
    pub fn feed(&mut self, board: &mut Board, due: u32) -> u32 {
        let rows = due.saturating_sub(self.rows_fed);
        for _ in 0..rows {
            self.last_gap = (self.last_gap + 1 + self.random.below(WIDTH - 1)) % WIDTH;
            board.raise(self.last_gap);
        }
        self.rows_fed += rows;
        rows
    }
}
