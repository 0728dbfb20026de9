//! From a device's input codes to the state of a pad's controls, by way of its layout. Nothing here touches a device.

use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode as Key, SynchronizationCode};

use super::{
    database::{Layout, Role, Source},
    mapping::{Controls, is_centred},
};
use crate::profile::input::PadButton;

/// For a pad that the database lacks: the kernel's name for each button, and its name for a plain joystick's.
const KERNEL_BUTTONS: [(PadButton, &[Key]); 16] = [
    (PadButton::South, &[Key::BTN_SOUTH, Key::BTN_TRIGGER]),
    (PadButton::East, &[Key::BTN_EAST, Key::BTN_THUMB]),
    (PadButton::West, &[Key::BTN_WEST, Key::BTN_THUMB2]),
    (PadButton::North, &[Key::BTN_NORTH, Key::BTN_TOP]),
    (PadButton::LeftBumper, &[Key::BTN_TL, Key::BTN_TOP2]),
    (PadButton::RightBumper, &[Key::BTN_TR, Key::BTN_PINKIE]),
    (PadButton::LeftTrigger, &[Key::BTN_TL2, Key::BTN_BASE]),
    (PadButton::RightTrigger, &[Key::BTN_TR2, Key::BTN_BASE2]),
    (PadButton::Select, &[Key::BTN_SELECT, Key::BTN_BASE3]),
    (PadButton::Start, &[Key::BTN_START, Key::BTN_BASE4]),
    (PadButton::LeftStick, &[Key::BTN_THUMBL, Key::BTN_BASE5, Key::BTN_C]),
    (PadButton::RightStick, &[Key::BTN_THUMBR, Key::BTN_BASE6, Key::BTN_Z]),
    (PadButton::Up, &[Key::BTN_DPAD_UP]),
    (PadButton::Right, &[Key::BTN_DPAD_RIGHT]),
    (PadButton::Down, &[Key::BTN_DPAD_DOWN]),
    (PadButton::Left, &[Key::BTN_DPAD_LEFT]),
];
const HAT_DIRECTIONS: [(PadButton, u8); 4] =
    [(PadButton::Up, 1), (PadButton::Right, 2), (PadButton::Down, 4), (PadButton::Left, 8)];

/// What is known of a device before it is opened.
#[derive(Clone, Debug)]
pub struct Capabilities {
    pub keys: Vec<Key>,
    pub axes: Vec<Axis>,
    /// `None` unless the database or the player has one for this model.
    pub layout: Option<Layout>,
}

impl Capabilities {
    pub fn is_pad(&self) -> bool {
        let has_any = |keys: &[Key]| keys.iter().any(|key| self.keys.contains(key));
        if self.layout.is_some() {
            // A model's touchpad and motion sensors are further devices with the same identity.
            return self.keys.iter().any(|key| (Key::BTN_TRIGGER.0..=Key::BTN_THUMBR.0).contains(&key.0));
        }
        let has_directions = [Axis::ABS_X, Axis::ABS_HAT0X].iter().any(|axis| self.axes.contains(axis))
            || has_any(&[Key::BTN_DPAD_LEFT]);
        // Some keyboards, mice and tablets claim a joystick's buttons too.
        let is_something_else = has_any(&[Key::KEY_A, Key::BTN_LEFT, Key::BTN_TOUCH, Key::BTN_TOOL_PEN]);
        has_any(&[Key::BTN_SOUTH, Key::BTN_TRIGGER]) && has_directions && !is_something_else
    }
}

/// An axis as the opened device reports it.
#[derive(Clone, Copy)]
pub struct AxisState {
    pub axis: Axis,
    pub minimum: i32,
    pub maximum: i32,
    pub value: i32,
    /// Whether it states a noise level, a dead zone or a resolution.
    pub is_analogue: bool,
}

impl AxisState {
    /// From -1 to 1.
    fn travel(&self) -> f32 {
        let [minimum, maximum, value] = [self.minimum, self.maximum, self.value].map(f64::from);
        if minimum < maximum {
            ((value - minimum) / (maximum - minimum)).clamp(0.0, 1.0) as f32 * 2.0 - 1.0
        } else {
            0.0
        }
    }

    /// Some drivers give a hat's codes to a trackpad or to triggers.
    fn is_hat(&self) -> bool {
        (Axis::ABS_HAT0X.0..=Axis::ABS_HAT3Y.0).contains(&self.axis.0)
            && (!self.is_analogue || (self.minimum, self.maximum) == (-1, 1))
    }
}

struct KnownAxis {
    state: AxisState,
    /// Until it has moved, an axis counts as let go, so that plugging in never acts by itself.
    has_moved: bool,
    /// A stick is ignored until it has been centred. A pad that has yet to report reads as pushed into a corner,
    /// and so, for ever, do pedals.
    was_centred: bool,
}

impl KnownAxis {
    fn steering(&self) -> f32 {
        if self.has_moved && self.was_centred { self.state.travel() } else { 0.0 }
    }
}

/// What the reader of a device must do after an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    ReadOn,
    /// The controls are complete.
    Report,
    /// The kernel's queue overflowed: ask the device for its state, `resync`, then report.
    Resync,
}

/// Follows one device's events. Its controls are numbered as SDL numbers them, since the layouts rely on that.
pub struct Decoder {
    layout: Layout,
    /// With whether each is down.
    buttons: Vec<(Key, bool)>,
    axes: Vec<KnownAxis>,
    /// Across and then down, for each hat.
    hat_axes: Vec<KnownAxis>,
    lost_events: bool,
}

impl Decoder {
    pub fn new(Capabilities { mut keys, layout, .. }: Capabilities, axes: impl Iterator<Item = AxisState>) -> Self {
        keys.sort_by_key(|key| (key.0 < Key::BTN_TRIGGER.0, key.0));
        let known = axes.map(|state| KnownAxis { state, has_moved: false, was_centred: is_centred(state.travel()) });
        let mut known: Vec<_> = known.collect();
        known.sort_by_key(|known| known.state.axis.0);
        let (hat_axes, axes): (Vec<_>, Vec<_>) = known.into_iter().partition(|known| known.state.is_hat());
        let layout = layout.unwrap_or_else(|| kernel_layout(&keys, &axes));
        Self { layout, buttons: keys.into_iter().map(|key| (key, false)).collect(), axes, hat_axes, lost_events: false }
    }

    pub fn controls(&self) -> Controls {
        let mut controls = Controls::default();
        for &(source, role) in &self.layout {
            let amount = self.amount(source).unwrap_or(0.0);
            match role {
                Role::Button(button) => controls.buttons[button as usize] |= amount > 0.5,
                Role::Trigger(side) => controls.triggers[side] = amount,
                Role::Stick { index, half } => {
                    let travel = match source {
                        Source::Axis { index, sign } => self.axes.get(index).map_or(0.0, |axis| axis.steering() * sign),
                        _ => amount,
                    };
                    let stick = if index < 2 { &mut controls.stick } else { &mut controls.right_stick };
                    stick[index % 2] += travel * half.unwrap_or(1.0) * [1.0, -1.0][index % 2];
                }
            }
        }
        controls
    }

    /// How far a control is pressed, from 0 to 1. `None` if the device lacks it.
    fn amount(&self, source: Source) -> Option<f32> {
        Some(match source {
            Source::Button(index) => self.buttons.get(index)?.1.into(),
            Source::Axis { index, sign } => {
                (self.axes.get(index).filter(|axis| axis.has_moved)?.state.travel() * sign).midpoint(1.0)
            }
            Source::HalfAxis { index, sign } => (self.axes.get(index)?.steering() * sign).max(0.0),
            Source::Hat { index, direction } => {
                let hat = self.hat_axes.chunks_exact(2).nth(index)?;
                let (across, down) = (hat[0].steering(), hat[1].steering());
                [-down, across, down, -across].get(direction.trailing_zeros() as usize)?.max(0.0)
            }
        })
    }

    pub fn take(&mut self, event: InputEvent) -> Next {
        match event.destructure() {
            EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _) => {
                return if std::mem::take(&mut self.lost_events) { Next::Resync } else { Next::Report };
            }
            EventSummary::Synchronization(_, SynchronizationCode::SYN_DROPPED, _) => self.lost_events = true,
            EventSummary::Key(_, key, value) => self.set_key(key, value != 0),
            EventSummary::AbsoluteAxis(_, axis, value) => self.set_axis(axis, value),
            _ => {}
        }
        Next::ReadOn
    }

    pub fn resync(&mut self, keys_down: impl Iterator<Item = Key>, axes: impl Iterator<Item = AxisState>) {
        self.buttons.iter_mut().for_each(|button| button.1 = false);
        axes.for_each(|state| self.set_axis(state.axis, state.value));
        keys_down.for_each(|key| self.set_key(key, true));
    }

    fn set_key(&mut self, key: Key, down: bool) {
        if let Some(button) = self.buttons.iter_mut().find(|button| button.0 == key) {
            button.1 = down;
        }
    }

    fn set_axis(&mut self, axis: Axis, value: i32) {
        if let Some(known) = self.axes.iter_mut().chain(&mut self.hat_axes).find(|known| known.state.axis == axis) {
            (known.state.value, known.has_moved) = (value, true);
            known.was_centred |= is_centred(known.state.travel());
        }
    }
}

/// Takes the kernel's names at their word.
fn kernel_layout(keys: &[Key], axes: &[KnownAxis]) -> Layout {
    let buttons = keys.iter().enumerate().filter_map(|(index, key)| {
        let (button, _) = KERNEL_BUTTONS.iter().find(|(_, keys)| keys.contains(key))?;
        Some((Source::Button(index), Role::Button(*button)))
    });
    let hat = HAT_DIRECTIONS.map(|(button, direction)| (Source::Hat { index: 0, direction }, Role::Button(button)));
    let stick = axes.iter().enumerate().filter_map(|(index, known)| {
        let along =
            [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RX, Axis::ABS_RY].iter().position(|&axis| axis == known.state.axis)?;
        Some((Source::Axis { index, sign: 1.0 }, Role::Stick { index: along, half: None }))
    });
    buttons.chain(hat).chain(stick).collect()
}

#[cfg(test)]
mod tests;
