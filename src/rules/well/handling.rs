//! The player's keys, and how holding one turns into repeated shifts.

use serde::{Deserialize, Serialize};

use super::{Kicks, Turn};

/// Something that a key does to the falling piece. Replays store it by its place here, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// Shifts left, and repeats while held.
    Left,
    /// Shifts right, and repeats while held.
    Right,
    /// Falls faster while held.
    SoftDrop,
    /// Drops and locks at once.
    HardDrop,
    /// Turns clockwise.
    Clockwise,
    /// Turns counter-clockwise.
    CounterClockwise,
    /// Turns by 180 degrees.
    HalfTurn,
    /// Swaps the piece with the stored one.
    Hold,
}

impl Action {
    pub(crate) const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Clockwise,
        Self::CounterClockwise,
        Self::HalfTurn,
        Self::Hold,
    ];

    pub(crate) fn turn(self) -> Option<Turn> {
        match self {
            Self::Clockwise => Some(Turn::Clockwise),
            Self::CounterClockwise => Some(Turn::CounterClockwise),
            Self::HalfTurn => Some(Turn::Half),
            _ => None,
        }
    }

    pub(crate) fn shift(self) -> Option<i8> {
        match self {
            Self::Left => Some(-1),
            Self::Right => Some(1),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SoftDrop {
    /// Gravity is multiplied by this.
    Times(u16),
    Instant,
}

/// Everything a player may tune that changes what a key does. A replay stores all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handling {
    /// How long a direction is held before it repeats.
    pub das_ms: u16,
    /// Time between repeats. 0 slides to the wall.
    pub arr_ms: u16,
    pub soft_drop: SoftDrop,
    /// The fewest rows a second that a soft drop falls, however weak gravity is.
    pub soft_drop_min_rows: u16,
    /// Repeating is suspended this long after a spawn or a turn.
    pub dcd_ms: u16,
    /// A hard drop this soon after a piece locked by itself is ignored.
    pub drop_guard_ms: u16,
    pub kicks: Kicks,
    /// A turn or hold key that is down when a piece spawns acts on it.
    pub initial_actions: bool,
    /// A direction that takes over from a released one starts charging afresh.
    pub das_cancel: bool,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das_ms: 167,
            arr_ms: 33,
            soft_drop: SoftDrop::Times(20),
            soft_drop_min_rows: 0,
            dcd_ms: 0,
            drop_guard_ms: 120,
            kicks: Kicks::Srs,
            initial_actions: false,
            das_cancel: false,
        }
    }
}

impl Handling {
    /// The most that any of the times may be.
    pub const MAX_MS: u16 = 1000;
    pub const MAX_SOFT_DROP: u16 = 100;
}

/// Which keys are down, and for how long the directions have been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    down: u64,
    /// Left, then right.
    held_ms: [u32; 2],
    /// The newest held direction.
    direction: Option<Action>,
}

impl Keys {
    pub fn is_down(self, action: Action) -> bool {
        self.down >> action as u8 & 1 != 0
    }

    pub fn any_down(self) -> bool {
        self.down != 0
    }

    /// Returns false if the key was down already.
    pub fn press(&mut self, action: Action) -> bool {
        if self.is_down(action) {
            return false;
        }
        self.down |= 1 << action as u8;
        if action.shift().is_some() {
            self.held_ms[action as usize] = 0;
            self.direction = Some(action);
        }
        true
    }

    pub fn release(&mut self, action: Action, handling: &Handling) {
        self.down &= !(1 << action as u8);
        if self.direction == Some(action) {
            self.direction = [Action::Left, Action::Right].into_iter().find(|&other| self.is_down(other));
            if handling.das_cancel {
                self.held_ms = [0; 2];
            }
        }
    }

    /// Counts one tick, and returns the direction that repeats on it.
    pub fn tick(&mut self, handling: &Handling) -> Option<i8> {
        let direction = self.direction?;
        self.held_ms = self.held_ms.map(|ms| ms.saturating_add(1));
        let charged_ms = self.held_ms[direction as usize].checked_sub(handling.das_ms.into())?;
        direction.shift().filter(|_| charged_ms.is_multiple_of(handling.arr_ms.max(1).into()))
    }
}
