//! Which of the basic moves the player has made, on keys and on a pad. The key legend shows until all have been.

use crate::rules::well::Action;

/// A bit for each move that has been made. The settings keep the numbers, so the bits may never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MovesUsed {
    pub on_keys: u8,
    pub on_pad: u8,
}

impl MovesUsed {
    /// All the bits.
    pub const ALL: u8 = 63;

    /// Any turn will do, since one is enough to play with.
    fn bit(action: Action) -> u8 {
        match action {
            Action::Left => 1,
            Action::Right => 2,
            Action::Clockwise | Action::CounterClockwise | Action::HalfTurn => 4,
            Action::SoftDrop => 8,
            Action::HardDrop => 16,
            Action::Hold => 32,
        }
    }

    pub fn add(&mut self, action: Action, is_on_pad: bool) {
        *if is_on_pad { &mut self.on_pad } else { &mut self.on_keys } |= Self::bit(action);
    }

    pub fn has(self, action: Action, is_on_pad: bool) -> bool {
        (if is_on_pad { self.on_pad } else { self.on_keys }) & Self::bit(action) != 0
    }
}
