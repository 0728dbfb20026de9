//! Turns the state of a pad's controls into presses and releases. It knows no device, driver or clock.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::profile::input::{PadButton, PadEvent};

/// A control presses at the first level and lets go below the second, so that noise around either does nothing.
#[derive(Clone, Copy)]
struct Threshold {
    press: f32,
    release: f32,
}

impl Threshold {
    fn level(self, down: bool) -> f32 {
        if down { self.release } else { self.press }
    }
}

/// Worn sticks rest as far out as 0.25.
const STICK_TRAVEL: Threshold = Threshold { press: 0.5, release: 0.35 };
/// A direction's travel over the travel across it. Straight pushes get 66° of the circle each, and diagonals 24°.
const STICK_SLOPE: Threshold = Threshold { press: 0.65, release: 0.45 };
const TRIGGER_TRAVEL: Threshold = Threshold { press: 0.3, release: 0.2 };

/// Set by the game thread while the pit is on screen, where Up is a shift like the other three.
pub static UP_IS_A_SHIFT: AtomicBool = AtomicBool::new(false);

/// Whether a stick's axis is near enough to the middle to count as let go.
pub fn is_centred(travel: f32) -> bool {
    travel.abs() < STICK_TRAVEL.release
}

/// Where everything on one pad is at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// Indexed by `PadButton`. The four directions are the d-pad's.
    pub buttons: [bool; PadButton::ALL.len()],
    /// The left stick, from -1 to 1: right, then up.
    pub stick: [f32; 2],
    pub right_stick: [f32; 2],
    /// The left and right analogue triggers, from 0 to 1.
    pub triggers: [f32; 2],
}

#[derive(Clone, Copy, Default)]
struct Directions {
    left: bool,
    right: bool,
    up: bool,
    down: bool,
}

impl Directions {
    /// Where a stick points, given where it pointed before.
    fn of_stick([x, y]: [f32; 2], before: Self) -> Self {
        let points = |along: f32, across: f32, down| {
            along >= STICK_TRAVEL.level(down) && along >= across.abs() * STICK_SLOPE.level(down)
        };
        Self {
            left: points(-x, y, before.left),
            right: points(x, y, before.right),
            up: points(y, x, before.up),
            down: points(-y, x, before.down),
        }
    }
}

/// Up is the hard drop, which cannot be taken back, so Up and sideways exclude each other and the first one wins.
#[derive(Clone, Copy, Default)]
enum Lean {
    #[default]
    None,
    /// Up does not count until the thumb has come back to the middle or to Down.
    Sideways,
    /// Left and Right do not count until Up is let go, or a wobble would move the next piece.
    Up,
}

impl Lean {
    /// Follows the thumb, and returns those of its directions that count.
    fn filter(&mut self, raw: Directions, centred: bool) -> Directions {
        *self = match *self {
            Self::Up if raw.up => Self::Up,
            _ if raw.left || raw.right => Self::Sideways,
            Self::Sideways if !centred && !raw.down => Self::Sideways,
            _ if raw.up => Self::Up,
            _ => Self::None,
        };
        match self {
            Self::Up => Directions { up: true, ..Directions::default() },
            Self::None | Self::Sideways => Directions { up: false, ..raw },
        }
    }
}

/// One connected pad, as the game has been told of it.
#[derive(Default)]
pub struct Pad {
    number: u8,
    down: [bool; PadButton::ALL.len()],
    stick: Directions,
    right_stick: Directions,
    stick_lean: Lean,
    dpad_lean: Lean,
    triggers: [bool; 2],
}

impl Pad {
    /// Announces a pad under the lowest number that none of the `others` has, if there is one.
    pub fn connect<'a>(others: impl Iterator<Item = &'a Self> + Clone, send: &impl Fn(PadEvent)) -> Option<Self> {
        let number = (0..=u8::MAX).find(|&number| others.clone().all(|other| other.number != number))?;
        send(PadEvent::Connected { pad: number });
        Some(Self { number, ..Self::default() })
    }

    /// Sends what has changed since the last report. Releases come first, so that Left and Right never overlap.
    pub fn report(&mut self, controls: &Controls, send: &impl Fn(PadEvent)) {
        let now = self.buttons_down(controls, UP_IS_A_SHIFT.load(Ordering::Relaxed));
        for down in [false, true] {
            for (button, ..) in PadButton::ALL {
                if now[button as usize] == down && self.down[button as usize] != down {
                    send(PadEvent::Button { pad: self.number, button, down });
                }
            }
        }
        self.down = now;
    }

    pub fn disconnect(mut self, send: &impl Fn(PadEvent)) {
        self.report(&Controls::default(), send);
        send(PadEvent::Disconnected { pad: self.number });
    }

    fn buttons_down(&mut self, controls: &Controls, up_is_a_shift: bool) -> [bool; PadButton::ALL.len()] {
        use PadButton::{Down, Left, LeftTrigger, LookDown, LookLeft, LookRight, LookUp, Right, RightTrigger, Up};
        let mut buttons = controls.buttons;

        let [left, right, up, down] = [Left, Right, Up, Down].map(|button| buttons[button as usize]);
        let raw_dpad = Directions { left, right, up, down };
        let dpad = self.dpad_lean.filter(raw_dpad, !(left || right || up || down));
        self.stick = Directions::of_stick(controls.stick, self.stick);
        let stick = self.stick_lean.filter(self.stick, controls.stick.into_iter().all(is_centred));
        let (dpad, stick) = if up_is_a_shift { (raw_dpad, self.stick) } else { (dpad, stick) };
        buttons[Left as usize] = dpad.left || stick.left;
        buttons[Right as usize] = dpad.right || stick.right;
        buttons[Up as usize] = dpad.up || stick.up;
        buttons[Down as usize] = dpad.down || stick.down;

        self.right_stick = Directions::of_stick(controls.right_stick, self.right_stick);
        let Directions { left, right, up, down } = self.right_stick;
        for (button, is_down) in [(LookLeft, left), (LookRight, right), (LookUp, up), (LookDown, down)] {
            buttons[button as usize] = is_down;
        }

        for (side, button) in [LeftTrigger, RightTrigger].into_iter().enumerate() {
            self.triggers[side] = controls.triggers[side] >= TRIGGER_TRAVEL.level(self.triggers[side]);
            buttons[button as usize] |= self.triggers[side];
        }
        buttons
    }
}

#[cfg(test)]
pub mod tests;
