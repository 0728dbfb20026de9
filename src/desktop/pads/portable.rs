//! Reads pads through gilrs, whose database already knows where each model has its buttons.

use std::{
    collections::HashMap,
    io, thread,
    time::{Duration, Instant},
};

use gilrs::{Axis, Button, Event, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};

use super::{
    ignored::is_ignored,
    mapping::{Controls, Pad},
};
use crate::profile::input::{PadButton, PadEvent};

/// macOS lists the pads that are plugged in a moment after being asked.
const DISCOVERY: Duration = Duration::from_millis(200);

pub fn watch(send: &impl Fn(PadEvent)) -> io::Result<()> {
    let mut gilrs = open()?;
    let mut pads = Pads::default();
    gilrs.gamepads().for_each(|(_, pad)| pads.connect(pad, send));
    loop {
        let Some(first) = gilrs.next_event_blocking(None) else {
            // Should gilrs ever stop blocking, this must not become a busy loop.
            thread::sleep(Duration::from_millis(4));
            continue;
        };
        // gilrs does not mark where a pad's report ends, so all that is waiting counts as one. Otherwise a diagonal
        // could arrive as Up and then Left.
        pads.take(&gilrs, first, send);
        while let Some(event) = gilrs.next_event() {
            pads.take(&gilrs, event, send);
        }
        pads.0.values_mut().for_each(|open| open.report(send));
    }
}

pub fn describe() -> Vec<String> {
    let mut gilrs = match open() {
        Ok(gilrs) => gilrs,
        Err(error) => return vec![format!("not available: {error}")],
    };
    let start = Instant::now();
    while let Some(left) = DISCOVERY.checked_sub(start.elapsed()) {
        gilrs.next_event_blocking(Some(left));
    }
    gilrs.gamepads().filter(|(_, pad)| is_wanted(pad)).map(|(_, pad)| pad.name().to_owned()).collect()
}

fn is_wanted(pad: &Gamepad) -> bool {
    !is_ignored([pad.vendor_id(), pad.product_id()].map(Option::unwrap_or_default))
}

/// gilrs reads `SDL_GAMECONTROLLERCONFIG` by itself.
fn open() -> io::Result<Gilrs> {
    // Force feedback would run a timer thread for nothing.
    GilrsBuilder::new().with_force_feedback(false).build().map_err(|error| io::Error::other(error.to_string()))
}

#[derive(Default)]
struct Pads(HashMap<GamepadId, OpenPad>);

impl Pads {
    fn connect(&mut self, gamepad: Gamepad, send: &impl Fn(PadEvent)) {
        let id = gamepad.id();
        if is_wanted(&gamepad)
            && !self.0.contains_key(&id)
            && let Some(pad) = Pad::connect(self.0.values().map(|open| &open.pad), send)
        {
            self.0.insert(id, OpenPad { pad, controls: Controls::default(), reported: Controls::default() });
        }
    }

    fn take(&mut self, gilrs: &Gilrs, Event { id, event, .. }: Event, send: &impl Fn(PadEvent)) {
        match event {
            EventType::Connected => self.connect(gilrs.gamepad(id), send),
            EventType::Disconnected => {
                if let Some(open) = self.0.remove(&id) {
                    open.pad.disconnect(send);
                }
            }
            _ => {
                if let Some(open) = self.0.get_mut(&id) {
                    open.take(event, send);
                }
            }
        }
    }
}

struct OpenPad {
    pad: Pad,
    controls: Controls,
    reported: Controls,
}

impl OpenPad {
    fn take(&mut self, event: EventType, send: &impl Fn(PadEvent)) {
        match event {
            EventType::ButtonPressed(button, _) => self.set_button(button, true, send),
            EventType::ButtonReleased(button, _) => self.set_button(button, false, send),
            EventType::ButtonChanged(Button::LeftTrigger2, travel, _) => self.controls.triggers[0] = travel,
            EventType::ButtonChanged(Button::RightTrigger2, travel, _) => self.controls.triggers[1] = travel,
            EventType::AxisChanged(Axis::LeftStickX, travel, _) => self.controls.stick[0] = travel,
            EventType::AxisChanged(Axis::LeftStickY, travel, _) => self.controls.stick[1] = travel,
            EventType::AxisChanged(Axis::RightStickX, travel, _) => self.controls.right_stick[0] = travel,
            EventType::AxisChanged(Axis::RightStickY, travel, _) => self.controls.right_stick[1] = travel,
            _ => {}
        }
    }

    fn set_button(&mut self, button: Button, down: bool, send: &impl Fn(PadEvent)) {
        let Some(index) = position(button).map(|button| button as usize) else { return };
        // A tap whose two halves are both waiting must not cancel out.
        if self.controls.buttons[index] != self.reported.buttons[index] {
            self.report(send);
        }
        self.controls.buttons[index] = down;
    }

    fn report(&mut self, send: &impl Fn(PadEvent)) {
        self.pad.report(&self.controls, send);
        self.reported = self.controls;
    }
}

fn position(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb | Button::C => PadButton::LeftStick,
        Button::RightThumb | Button::Z => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode | Button::Unknown => return None,
    })
}
