//! TETR.IO's generator, and the order of pieces that it gives.

use super::options::Options;
use crate::rules::well::Piece::{self, I, J, L, O, S, T, Z};

const MODULUS: i64 = 2_147_483_647;
const MULTIPLIER: i64 = 16_807;
const UNSHUFFLED: [Piece; 7] = [Z, L, O, S, I, J, T];

/// Park and Miller's minimal standard generator.
pub struct Lehmer(i64);

impl Lehmer {
    pub fn new(seed: i64) -> Self {
        let state = seed % MODULUS;
        Self(if state <= 0 { state + MODULUS - 1 } else { state })
    }

    /// From 0 up to 1.
    pub fn draw(&mut self) -> f64 {
        self.0 = self.0 * MULTIPLIER % MODULUS;
        (self.0 - 1) as f64 / (MODULUS - 1) as f64
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.draw() * limit as f64) as usize
    }
}

pub struct Bags {
    random: Lehmer,
    sets_a_bag: usize,
    /// Whether the first piece must be one that needs no overhang.
    avoids_szo: bool,
    /// Whole bags.
    pieces: Vec<Piece>,
}

impl Bags {
    pub fn new(options: &Options) -> Self {
        let (random, sets_a_bag) = (Lehmer::new(options.seed), options.sets_a_bag().unwrap_or(1));
        Self { random, sets_a_bag, avoids_szo: options.no_szo, pieces: Vec::new() }
    }

    /// Whole bags from the first on, with at least `count` pieces.
    pub fn first(&mut self, count: usize) -> &[Piece] {
        while self.pieces.len() < count {
            let mut bag = UNSHUFFLED.repeat(self.sets_a_bag);
            for place in (1..bag.len()).rev() {
                bag.swap(place, self.random.below(place + 1));
            }
            while self.avoids_szo && self.pieces.is_empty() && matches!(bag[0], S | Z | O) {
                bag.rotate_left(1);
            }
            self.pieces.extend(bag);
        }
        &self.pieces
    }
}
