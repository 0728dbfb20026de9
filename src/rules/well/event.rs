//! What the rules report, for effects, sound and `sim` to act on.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Cell, Clear, Fault, Parts, Placement, Spin, WIDTH};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A countdown reached zero.
    Go,
    Shifted,
    /// With the spin that the piece would score if it locked now.
    Turned(Spin),
    Held,
    Locked(Lock),
    LevelUp,
    GarbageRose {
        rows: u8,
    },
    /// A well that had filled up in practice was emptied.
    Swept,
    /// Undo, redo or the coach changed the board.
    Rewound,
    Ended(Ending),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock {
    /// Where the piece lay before any rows were removed.
    pub placement: Placement,
    /// The rows fallen, if this was a hard drop.
    pub hard_drop: Option<u8>,
    pub clear: Clear,
    /// The height and contents of the removed rows, lowest first.
    pub rows: ArrayVec<(u8, [Cell; WIDTH]), 4>,
    /// Rows before cancelling.
    pub attack: u32,
    /// What is left of them after cancelling waiting garbage.
    pub sent: Parts,
    /// Rows of waiting garbage that rise after it.
    pub received: u32,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    BlockOut,
    LockOut,
    TopOut,
    /// The goal was reached, the time ran out or the opponent lost.
    Finished,
    /// A limit was met before the goal.
    OutOfTime,
    OutOfPieces,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::BlockOut => "block_out",
            Self::LockOut => "lock_out",
            Self::TopOut => "top_out",
            Self::Finished => "finished",
            Self::OutOfTime => "out_of_time",
            Self::OutOfPieces => "out_of_pieces",
        }
    }
}
