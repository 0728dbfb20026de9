//! The moves by which a search came to a position.

use super::moves::Move;

/// As many as the game shows pieces. Later moves are not kept.
const MAX_MOVES: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Way([Option<Move>; MAX_MOVES]);

impl Way {
    pub fn then(mut self, next: Move) -> Self {
        if let Some(free) = self.0.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(next);
        }
        self
    }

    pub fn first(self) -> Option<Move> {
        self.0[0]
    }

    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.0.into_iter().flatten()
    }
}
