//! What a player can do in the pit, and which keys are down.

use serde::{Deserialize, Serialize};

use super::{Shift, Turn};
use crate::rules::well::{self, Handling};

/// In the pit's own directions, whatever the camera. Replays store it by its place here, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    Left,
    Right,
    Near,
    Far,
    /// Falls faster while held, and never locks.
    SoftDrop,
    HardDrop,
    Clockwise,
    CounterClockwise,
    TipLeft,
    TipRight,
    TipNear,
    TipFar,
    /// An assist: steps through the piece's distinct orientations, flattest first.
    NextOrientation,
    PreviousOrientation,
}

impl Action {
    pub const ALL: [Self; 14] = [
        Self::Left,
        Self::Right,
        Self::Near,
        Self::Far,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Clockwise,
        Self::CounterClockwise,
        Self::TipLeft,
        Self::TipRight,
        Self::TipNear,
        Self::TipFar,
        Self::NextOrientation,
        Self::PreviousOrientation,
    ];

    pub fn shift(self) -> Option<Shift> {
        Shift::ALL.into_iter().find(|&shift| self == shift.into())
    }

    pub fn turn(self) -> Option<Turn> {
        Turn::ALL.into_iter().find(|&turn| self == turn.into())
    }
}

impl From<Shift> for Action {
    fn from(shift: Shift) -> Self {
        Self::ALL[shift as usize]
    }
}

impl From<Turn> for Action {
    fn from(turn: Turn) -> Self {
        Self::ALL[Self::Clockwise as usize + turn as usize]
    }
}

/// Replays store an input under its name here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Input {
    Press(Action),
    Release(Action),
    /// Play waits this many ticks, while keys charge.
    Resume(u16),
    Undo,
    Redo,
    SetHandling(Handling),
    /// An assist: shifts the piece as near to this column as it can get.
    Point {
        x: u8,
        y: u8,
    },
    Forfeit,
}

/// Which keys are down. Each of x and y repeats as the flat game's one axis does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    down: u16,
    axes: [well::Keys; 2],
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
        let is_new = !self.is_down(action);
        self.down |= 1 << action as u8;
        if let Some((axis, key)) = self.axis(action) {
            axis.press(key);
        }
        is_new
    }

    pub fn release(&mut self, action: Action, handling: &Handling) {
        self.down &= !(1 << action as u8);
        if let Some((axis, key)) = self.axis(action) {
            axis.release(key, handling);
        }
    }

    /// Counts one tick, and returns what repeats on it along x and along y.
    pub fn tick(&mut self, handling: &Handling) -> [Option<Shift>; 2] {
        [0, 1].map(|axis| self.axes[axis].tick(handling).map(|sign| Shift::ALL[2 * axis + usize::from(sign > 0)]))
    }

    fn axis(&mut self, action: Action) -> Option<(&mut well::Keys, well::Action)> {
        let index = action.shift()? as usize;
        Some((&mut self.axes[index / 2], [well::Action::Left, well::Action::Right][index % 2]))
    }
}
