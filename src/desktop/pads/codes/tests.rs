//! The devices and events here are written out from the codes that the kernel's drivers use, not recorded.

use evdev::EventType;

use super::*;
use crate::desktop::pads::{
    database::{self, Identity},
    mapping::{Pad, tests::sent},
};

struct Device {
    /// Vendor, product and version, on USB.
    model: [u16; 3],
    keys: &'static str,
    /// Names, minimum, maximum and value when opened.
    axes: &'static [(&'static str, i32, i32, i32)],
}

const XPAD: Device = Device {
    model: [0x045e, 0x028e, 0x0114],
    keys: "BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST BTN_TL BTN_TR BTN_SELECT BTN_START BTN_MODE BTN_THUMBL BTN_THUMBR",
    axes: &[
        ("ABS_X ABS_Y ABS_RX ABS_RY", -32768, 32767, 0),
        ("ABS_Z ABS_RZ", 0, 1023, 0),
        ("ABS_HAT0X ABS_HAT0Y", -1, 1, 0),
    ],
};
const DUALSHOCK_3: Device = Device {
    model: [0x054c, 0x0268, 0x8111],
    keys: "BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST BTN_TL BTN_TR BTN_TL2 BTN_TR2 BTN_SELECT BTN_START BTN_MODE BTN_THUMBL \
           BTN_THUMBR BTN_DPAD_UP BTN_DPAD_DOWN BTN_DPAD_LEFT BTN_DPAD_RIGHT",
    axes: &[("ABS_X ABS_Y ABS_RX ABS_RY", 0, 255, 128), ("ABS_Z ABS_RZ", 0, 255, 0)],
};
/// The generic driver hands out the codes in order, so its BTN_SOUTH is the western button.
const ARCADE_STICK: Device = Device {
    model: [0x0f0d, 0x0022, 0x0111],
    keys: "BTN_SOUTH BTN_EAST BTN_C BTN_NORTH BTN_WEST BTN_Z BTN_TL BTN_TR BTN_TL2 BTN_TR2 BTN_SELECT BTN_START BTN_MODE",
    axes: &[("ABS_X ABS_Y ABS_Z ABS_RZ", 0, 255, 128), ("ABS_HAT0X ABS_HAT0Y", -1, 1, 0)],
};
/// Its d-pad is the two axes, and it has yet to send its first report.
const RETRO_PAD: Device = Device {
    model: [0x0079, 0x0011, 0x0110],
    keys: "BTN_TRIGGER BTN_THUMB BTN_THUMB2 BTN_TOP BTN_TOP2 BTN_PINKIE BTN_BASE BTN_BASE2 BTN_BASE3 BTN_BASE4",
    axes: &[("ABS_X ABS_Y", 0, 255, 0)],
};
/// The first two buttons are touches of the trackpads, and the hats' codes are their positions and the triggers.
const STEAM_DECK: Device = Device {
    model: [0x28de, 0x1205, 0x0111],
    keys: "BTN_THUMB BTN_THUMB2 BTN_BASE BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST BTN_TL BTN_TR BTN_TL2 BTN_TR2",
    axes: &[
        ("ABS_X ABS_Y ABS_RX ABS_RY ABS_HAT0X ABS_HAT0Y ABS_HAT1X ABS_HAT1Y", -32767, 32767, 0),
        ("ABS_HAT2X ABS_HAT2Y", 0, 32767, 0),
    ],
};
const UNLISTED: Device = Device { model: [0xfffe, 1, 1], axes: &[("ABS_X ABS_Y ABS_Z", 0, 255, 0)], ..RETRO_PAD };

impl Device {
    fn axes(&self) -> impl Iterator<Item = AxisState> {
        self.axes.iter().flat_map(|&(names, minimum, maximum, value)| {
            names.split(' ').map(move |name| AxisState {
                axis: name.parse().unwrap(),
                minimum,
                maximum,
                value,
                is_analogue: true,
            })
        })
    }

    fn capabilities(&self) -> Capabilities {
        let keys = self.keys.split_whitespace().map(|name| name.parse().unwrap()).collect();
        let [vendor, product, version] = self.model;
        let layout = database::find(&Identity { bus: 3, vendor, product, version, ..Identity::default() }, "");
        Capabilities { layout, keys, axes: self.axes().map(|state| state.axis).collect() }
    }

    /// Plays reports, which are parted by commas. A resync finds the device as it was when opened.
    fn play(&self, reports: &str) -> String {
        assert!(self.capabilities().is_pad());
        let mut decoder = Decoder::new(self.capabilities(), self.axes());
        let mut pad = Pad::default();
        let words = reports.split(',').flat_map(|report| report.split_whitespace().chain(["SYN_REPORT=0"]));
        sent(|send| {
            for word in words {
                match decoder.take(event(word)) {
                    Next::ReadOn => continue,
                    Next::Resync => decoder.resync([].into_iter(), self.axes()),
                    Next::Report => {}
                }
                pad.report(&decoder.controls(), &send);
            }
        })
    }
}

fn event(word: &str) -> InputEvent {
    let (name, value) = word.split_once('=').unwrap();
    let (kind, code) = match &name[..3] {
        "ABS" => (EventType::ABSOLUTE, name.parse::<Axis>().unwrap().0),
        "SYN" => (EventType::SYNCHRONIZATION, name.parse::<SynchronizationCode>().unwrap().0),
        _ => (EventType::KEY, name.parse::<Key>().unwrap().0),
    };
    InputEvent::new(kind.0, code, value.parse().unwrap())
}

#[test]
fn keyboards_mice_tablets_and_motion_sensors_are_not_pads() {
    for keys in ["KEY_A BTN_TRIGGER", "BTN_LEFT BTN_SOUTH", "BTN_TOOL_PEN BTN_SOUTH", "BTN_TOUCH", ""] {
        assert!(!Device { keys, ..UNLISTED }.capabilities().is_pad(), "{keys}");
    }
    assert!(!Device { keys: "BTN_LEFT BTN_TOUCH", ..DUALSHOCK_3 }.capabilities().is_pad());
}

#[test]
fn a_listed_pad_may_have_keyboard_keys_and_they_are_numbered_last() {
    assert_eq!(Device { keys: "KEY_A BTN_SOUTH BTN_EAST", ..XPAD }.play("BTN_SOUTH=1"), "+South");
}

#[test]
fn generic_pads_and_arcade_sticks_have_their_buttons_where_the_database_says() {
    assert_eq!(ARCADE_STICK.play("BTN_SOUTH=1, BTN_EAST=1, BTN_C=1, BTN_TR2=1"), "+West +South +East +Start");
    assert_eq!(RETRO_PAD.play("BTN_TRIGGER=1, BTN_THUMB=1, BTN_THUMB2=1"), "+West +South +East");
}

#[test]
fn trackpads_press_nothing() {
    assert_eq!(
        STEAM_DECK.play("BTN_THUMB=1 BTN_THUMB2=1 ABS_HAT0X=-30000, BTN_SOUTH=1, ABS_HAT2Y=30000"),
        "+South +LeftTrigger"
    );
}

#[test]
fn the_western_button_is_west_whichever_code_the_driver_gives_it() {
    assert_eq!(XPAD.play("BTN_NORTH=1, BTN_WEST=1"), "+West +North");
    assert_eq!(DUALSHOCK_3.play("BTN_WEST=1, BTN_NORTH=1"), "+West +North");
}

#[test]
fn every_kind_of_dpad_rolls_into_up_without_dropping() {
    let expected = "+Left -Left +Up";
    assert_eq!(XPAD.play("ABS_HAT0X=-1, ABS_HAT0Y=-1, ABS_HAT0X=0, ABS_HAT0Y=0, ABS_HAT0Y=-1"), expected);
    assert_eq!(RETRO_PAD.play("ABS_X=127 ABS_Y=127, ABS_X=0, ABS_Y=0, ABS_X=127, ABS_Y=127, ABS_Y=0"), expected);
    let buttons = |left, up| format!("{left}=1, {up}=1, {left}=0, {up}=0, {up}=1");
    assert_eq!(DUALSHOCK_3.play(&buttons("BTN_DPAD_LEFT", "BTN_DPAD_UP")), expected);
}

#[test]
fn a_diagonal_in_one_report_does_not_drop_even_if_up_is_listed_first() {
    assert_eq!(DUALSHOCK_3.play("BTN_DPAD_UP=1 BTN_DPAD_LEFT=1"), "+Left");
}

#[test]
fn the_dead_zone_is_the_same_whatever_the_range() {
    assert_eq!(XPAD.play("ABS_X=6554 ABS_Y=-6554, ABS_Y=30000"), "+Down");
    assert_eq!(DUALSHOCK_3.play("ABS_X=153 ABS_Y=102, ABS_Y=250"), "+Down");
}

#[test]
fn analogue_triggers_and_right_sticks_press_and_unknown_axes_do_not() {
    assert_eq!(XPAD.play("ABS_RX=32767 ABS_Z=100, ABS_RZ=600, ABS_RZ=0"), "+LookRight +RightTrigger -RightTrigger");
    assert_eq!(XPAD.play("ABS_RY=-32768, ABS_RX=-32768, ABS_RY=0"), "+LookUp +LookLeft -LookUp");
    assert_eq!(ARCADE_STICK.play("ABS_Z=255 ABS_RZ=255"), "");
    assert_eq!(UNLISTED.play("ABS_Z=128, ABS_Z=255"), "");
}

#[test]
fn an_unlisted_joystick_has_numbered_buttons_and_its_unreported_axes_press_nothing() {
    assert_eq!(UNLISTED.play("BTN_TRIGGER=1, BTN_THUMB=1, BTN_BASE4=1, ABS_Y=3"), "+South +East +Start");
}

#[test]
fn a_release_that_the_kernel_dropped_is_made_up_for() {
    assert_eq!(XPAD.play("ABS_HAT0X=-1 BTN_SOUTH=1, SYN_DROPPED=0 BTN_EAST=1"), "+Left +South -Left -South");
}

#[test]
fn empty_and_extreme_ranges_are_harmless() {
    let odd = Device { axes: &[("ABS_X", i32::MIN, i32::MAX, 0), ("ABS_Y", 0, 0, 0)], ..XPAD };
    assert_eq!(odd.play("ABS_Y=5, ABS_X=2147483647"), "+Right");
}
