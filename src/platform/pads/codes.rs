//! What Linux's input codes mean on a pad. Drivers disagree, so that depends on what else the device has.
//! Nothing here touches a device.

use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode as Key, SynchronizationCode};

use super::mapping::{Controls, is_centred};
use crate::input::PadButton;

const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

/// What a device says of itself before it is opened.
#[derive(Clone, Debug)]
pub struct Capabilities {
    pub vendor: u16,
    pub keys: Vec<Key>,
    pub axes: Vec<Axis>,
}

impl Capabilities {
    pub fn is_pad(&self) -> bool {
        let has_buttons = self.has_any(&[Key::BTN_SOUTH, Key::BTN_TRIGGER]);
        let has_directions = self.has_all(&[Axis::ABS_X, Axis::ABS_Y])
            || self.has_all(&[Axis::ABS_HAT0X, Axis::ABS_HAT0Y])
            || self.has_any(&[Key::BTN_DPAD_LEFT, Key::BTN_TRIGGER_HAPPY1]);
        // Some keyboards, mice and tablets claim a joystick's buttons too.
        let is_something_else = self.has_any(&[Key::KEY_A, Key::BTN_LEFT, Key::BTN_TOUCH, Key::BTN_TOOL_PEN]);
        has_buttons && has_directions && !is_something_else
    }

    fn has_any(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.keys.contains(key))
    }

    fn has_all(&self, axes: &[Axis]) -> bool {
        axes.iter().all(|axis| self.axes.contains(axis))
    }

    fn button(&self, key: Key) -> Option<PadButton> {
        // BTN_X and BTN_NORTH are one code. Sony's and Nintendo's drivers mean the position by it; xpad and the rest
        // mean the button marked X, which is the western one.
        let by_position = matches!(self.vendor, SONY | NINTENDO);
        // xpad has given these codes to the d-pad of dance mats and wireless pads, and to the paddles of others.
        let happy_dpad = !self.has_all(&[Axis::ABS_HAT0X]) && self.has_any(&[Key::BTN_SOUTH]);
        // Each arm has a pad's code, then a plain joystick's, whose buttons are numbered from 1 to 12 in this order.
        Some(match key {
            Key::BTN_NORTH if by_position => PadButton::North,
            Key::BTN_WEST if by_position => PadButton::West,
            Key::BTN_SOUTH | Key::BTN_TRIGGER => PadButton::South,
            Key::BTN_EAST | Key::BTN_THUMB => PadButton::East,
            Key::BTN_NORTH | Key::BTN_THUMB2 => PadButton::West,
            Key::BTN_WEST | Key::BTN_TOP => PadButton::North,
            Key::BTN_TL | Key::BTN_TOP2 => PadButton::LeftBumper,
            Key::BTN_TR | Key::BTN_PINKIE => PadButton::RightBumper,
            Key::BTN_TL2 | Key::BTN_BASE => PadButton::LeftTrigger,
            Key::BTN_TR2 | Key::BTN_BASE2 => PadButton::RightTrigger,
            Key::BTN_SELECT | Key::BTN_BASE3 => PadButton::Select,
            Key::BTN_START | Key::BTN_BASE4 => PadButton::Start,
            Key::BTN_THUMBL | Key::BTN_BASE5 => PadButton::LeftStick,
            Key::BTN_THUMBR | Key::BTN_BASE6 => PadButton::RightStick,
            // Six-button pads have no sticks to click, so their extra buttons can be bound under those names.
            Key::BTN_C => PadButton::LeftStick,
            Key::BTN_Z if !by_position => PadButton::RightStick,
            // Xbox pads over Bluetooth.
            Key::KEY_BACK => PadButton::Select,
            Key::BTN_DPAD_LEFT => PadButton::Left,
            Key::BTN_DPAD_RIGHT => PadButton::Right,
            Key::BTN_DPAD_UP => PadButton::Up,
            Key::BTN_DPAD_DOWN => PadButton::Down,
            Key::BTN_TRIGGER_HAPPY1 if happy_dpad => PadButton::Left,
            Key::BTN_TRIGGER_HAPPY2 if happy_dpad => PadButton::Right,
            Key::BTN_TRIGGER_HAPPY3 if happy_dpad => PadButton::Up,
            Key::BTN_TRIGGER_HAPPY4 if happy_dpad => PadButton::Down,
            _ => return None,
        })
    }

    fn role(&self, axis: Axis) -> Option<Role> {
        // Z and RZ are xpad's triggers, but elsewhere often a right stick or a throttle, which rest half way.
        let z_is_trigger = self.has_all(&[Axis::ABS_RX, Axis::ABS_RY])
            && !self.has_all(&[Axis::ABS_BRAKE])
            && !self.has_any(&[Key::BTN_TL2, Key::BTN_TRIGGER]);
        Some(match axis {
            Axis::ABS_X => Role::Stick { index: 0, sign: 1.0 },
            Axis::ABS_Y => Role::Stick { index: 1, sign: -1.0 },
            Axis::ABS_HAT0X => Role::Hat { low: PadButton::Left, high: PadButton::Right },
            Axis::ABS_HAT0Y => Role::Hat { low: PadButton::Up, high: PadButton::Down },
            Axis::ABS_BRAKE => Role::Trigger { index: 0 },
            Axis::ABS_GAS => Role::Trigger { index: 1 },
            Axis::ABS_Z if z_is_trigger => Role::Trigger { index: 0 },
            Axis::ABS_RZ if z_is_trigger => Role::Trigger { index: 1 },
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
enum Role {
    Stick { index: usize, sign: f32 },
    Hat { low: PadButton, high: PadButton },
    Trigger { index: usize },
}

/// An axis as the opened device reports it.
#[derive(Clone, Copy)]
pub struct AxisState {
    pub axis: Axis,
    pub minimum: i32,
    pub maximum: i32,
    pub value: i32,
}

struct KnownAxis {
    state: AxisState,
    role: Role,
    /// A stick is ignored until it has been centred. A pad that has yet to report reads as pushed into a corner,
    /// and so, for ever, do pedals.
    was_centred: bool,
}

impl KnownAxis {
    fn move_to(&mut self, value: i32, controls: &mut Controls) {
        let [minimum, maximum, value] = [self.state.minimum, self.state.maximum, value].map(f64::from);
        let fraction = ((value - minimum) / (maximum - minimum)).clamp(0.0, 1.0) as f32;
        let travel = fraction * 2.0 - 1.0;
        self.was_centred |= is_centred(travel);
        match self.role {
            Role::Stick { index, sign } => controls.stick[index] = if self.was_centred { travel * sign } else { 0.0 },
            Role::Hat { low, high } => {
                controls.buttons[low as usize] = travel < -0.5;
                controls.buttons[high as usize] = travel > 0.5;
            }
            Role::Trigger { index } => controls.triggers[index] = fraction,
        }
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

/// Follows one device's events.
pub struct Decoder {
    capabilities: Capabilities,
    axes: Vec<KnownAxis>,
    controls: Controls,
    lost_events: bool,
}

impl Decoder {
    /// Starts with nothing pressed, so that plugging in never acts by itself.
    pub fn new(capabilities: Capabilities, axes: impl Iterator<Item = AxisState>) -> Self {
        let axes = axes.filter(|state| state.minimum < state.maximum).filter_map(|state| {
            let mut axis = KnownAxis { state, role: capabilities.role(state.axis)?, was_centred: false };
            axis.move_to(state.value, &mut Controls::default());
            Some(axis)
        });
        Self { axes: axes.collect(), capabilities, controls: Controls::default(), lost_events: false }
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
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
        self.controls = Controls::default();
        axes.for_each(|state| self.set_axis(state.axis, state.value));
        keys_down.for_each(|key| self.set_key(key, true));
    }

    fn set_key(&mut self, key: Key, down: bool) {
        if let Some(button) = self.capabilities.button(key) {
            self.controls.buttons[button as usize] = down;
        }
    }

    fn set_axis(&mut self, axis: Axis, value: i32) {
        if let Some(known) = self.axes.iter_mut().find(|known| known.state.axis == axis) {
            known.move_to(value, &mut self.controls);
        }
    }
}

#[cfg(test)]
mod tests;
