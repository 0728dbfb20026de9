//! The order in which pieces arrive.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::{Piece, Start, rules::Randomiser};
use crate::rules::Random;

pub const MAX_PREVIEWS: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Queue {
    previews: ArrayVec<Piece, MAX_PREVIEWS>,
    /// Shared, since undo keeps many copies of a queue.
    given: Arc<[Piece]>,
    given_dealt: usize,
    /// What follows the given pieces, if anything does.
    randomiser: Option<Randomiser>,
    random: Random,
    bag: ArrayVec<Piece, 7>,
}

impl Queue {
    pub fn new(start: &Start, randomiser: Randomiser) -> Self {
        let mut queue = Self {
            previews: ArrayVec::new(),
            given: start.queue.as_slice().into(),
            given_dealt: 0,
            randomiser: Some(randomiser).filter(|_| !start.queue_is_all),
            random: Random::new(start.seed),
            bag: ArrayVec::new(),
        };
        queue.previews = std::iter::from_fn(|| queue.deal()).take(MAX_PREVIEWS).collect();
        queue
    }

    pub fn previews(&self) -> &[Piece] {
        &self.previews
    }

    /// `None` only when the given pieces were all, and have run out.
    pub fn take(&mut self) -> Option<Piece> {
        let (piece, dealt) = (self.previews.pop_at(0), self.deal());
        self.previews.extend(dealt);
        piece
    }

    fn deal(&mut self) -> Option<Piece> {
        if let Some(&piece) = self.given.get(self.given_dealt) {
            self.given_dealt += 1;
            return Some(piece);
        }
        Some(match self.randomiser? {
            Randomiser::Uniform => Piece::ALL[self.random.below(Piece::ALL.len())],
            Randomiser::Bag => {
                if self.bag.is_empty() {
                    self.bag = Piece::ALL.into();
                }
                self.bag.remove(self.random.below(self.bag.len()))
            }
        })
    }
}
