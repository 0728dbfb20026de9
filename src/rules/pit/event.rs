//! What the rules report, for effects, sound and `sim` to act on.

use super::Pose;
use crate::rules::well::Ending;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A countdown reached zero.
    Go,
    Shifted,
    /// By a quarter turn, or by as many as it took to reach another orientation.
    Turned {
        from: Pose,
        to: Pose,
    },
    /// A turn found no room.
    Blocked,
    Locked(Lock),
    LevelUp,
    /// A pit that had filled up in practice was emptied.
    Swept,
    /// Undo or redo changed the stack.
    Rewound,
    Ended(Ending),
}

impl Event {
    pub fn lock(self) -> Option<Lock> {
        if let Self::Locked(lock) = self { Some(lock) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    /// Where the piece lay before any layers were removed.
    pub pose: Pose,
    /// The layers fallen, if this was a hard drop.
    pub hard_drop: Option<u8>,
    /// Bit z is set if the layer at z was removed.
    pub cleared: u32,
    /// The pit is empty again.
    pub perfect: bool,
    pub points: u32,
    /// How many holes it made.
    pub covered: u8,
}

impl Lock {
    pub fn lines(self) -> u8 {
        self.cleared.count_ones() as u8
    }
}
