//! The pit's bot. [`reach`] says where a piece can go, [`search`] which place is best, and [`Player`] presses the keys.

mod inputs;
mod network;
mod player;
mod reach;
mod roughness;
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub mod training;

pub use player::{Planner, Player, Question};
pub use reach::route;
pub use search::Search;

use crate::rules::pit::{Action, Game, Pose, Shift, Turn};

/// One thing that a player can do to the falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Shift(Shift),
    Turn(Turn),
    /// One layer of soft drop.
    Down,
    /// Soft drop as far as it goes.
    Sonic,
    HardDrop,
}

impl Move {
    /// Makes it at once, without keys.
    pub fn make(self, game: &mut Game) {
        match self {
            Self::Down => _ = game.lower(1),
            Self::Sonic => _ = game.lower(u32::MAX),
            _ => game.act(self.action()),
        }
    }

    fn action(self) -> Action {
        match self {
            Self::Shift(shift) => shift.into(),
            Self::Turn(turn) => turn.into(),
            Self::Down | Self::Sonic => Action::SoftDrop,
            Self::HardDrop => Action::HardDrop,
        }
    }
}

/// A move, and where it leaves the piece.
pub type Step = (Move, Pose);
