use std::{sync::mpsc, time::Duration};

use evdev::{AbsInfo, AttributeSet, EventType, UinputAbsSetup, uinput::VirtualDevice};

use super::*;
use crate::desktop::pads::{self, mapping::tests::word};

#[test]
#[cfg(target_pointer_width = "64")]
fn only_pads_are_found_in_sysfs_and_in_the_kernels_order() {
    let folder = tempfile::tempdir().unwrap();
    let xpad = "7cdb000000000000 0 0 0 0";
    let keyboard = "402000000 3803078f800d001 feffffdfffefffff fffffffffffffffe";
    let devices =
        [("event10", xpad, "3003f"), ("event9", xpad, "3003f"), ("js0", xpad, "3003f"), ("event1", keyboard, "0")];
    for (node, keys, axes) in devices {
        let identity = [("id/bustype", "0003"), ("id/vendor", "045e"), ("id/product", "028e"), ("id/version", "0114")];
        for (file, text) in
            [("capabilities/key", keys), ("capabilities/abs", axes), ("name", node)].into_iter().chain(identity)
        {
            let path = folder.path().join(node).join("device").join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        }
    }
    let found = find_pads(folder.path());
    assert!(found.iter().all(|pad| pad.capabilities.layout.is_some()));
    let names: Vec<_> = found.into_iter().map(|found| found.identity.name).collect();
    assert_eq!(names, ["event9", "event10"]);
    assert!(find_pads(&folder.path().join("missing")).is_empty());
}

fn plug_in(name: &str, keys: &[KeyCode]) -> VirtualDevice {
    let builder = VirtualDevice::builder().expect("this test needs to write to /dev/uinput");
    let mut builder = builder.name(name).with_keys(&keys.iter().copied().collect::<AttributeSet<_>>()).unwrap();
    for axis in [AbsoluteAxisCode::ABS_X, AbsoluteAxisCode::ABS_Y] {
        builder = builder.with_absolute_axis(&UinputAbsSetup::new(axis, AbsInfo::new(128, 0, 255, 0, 0, 0))).unwrap();
    }
    builder.build().unwrap()
}

fn stick_x(value: i32) -> InputEvent {
    InputEvent::new(EventType::ABSOLUTE.0, AbsoluteAxisCode::ABS_X.0, value)
}

fn south(value: i32) -> InputEvent {
    InputEvent::new(EventType::KEY.0, KeyCode::BTN_SOUTH.0, value)
}

#[test]
#[ignore = "needs /dev/uinput, and no real pad plugged in"]
fn a_uinput_pad_is_plugged_in_flooded_unplugged_and_plugged_in_again() {
    // With no room in the channel, the pad thread stalls on an event until we take it.
    let (sender, receiver) = mpsc::sync_channel(0);
    let expect = |expected: &str| {
        for expected in expected.split(' ') {
            assert_eq!(receiver.recv_timeout(Duration::from_secs(30)).map(word).as_deref(), Ok(expected));
        }
    };
    pads::watch(move |event| sender.send(event).unwrap_or_default());

    let _not_a_pad = plug_in("Test mouse", &[KeyCode::BTN_LEFT, KeyCode::BTN_SOUTH]);
    for _ in 0..2 {
        let mut pad = plug_in("Test pad", &[KeyCode::BTN_SOUTH]);
        expect("in:0");
        let described = pads::describe();
        assert!(matches!(&described[..], [line] if line.starts_with("Test pad (/dev/input/")), "{described:?}");

        // The thread is stalled on South while the kernel's queue overflows and loses the release.
        pad.emit(&[stick_x(255), south(1)]).unwrap();
        expect("+Right");
        pad.emit(&[south(0)]).unwrap();
        (0..2000).for_each(|step| pad.emit(&[stick_x(250 + step % 2)]).unwrap());
        expect("+South -South");

        pad.emit(&[stick_x(0)]).unwrap();
        expect("-Right +Left");
        drop(pad);
        expect("-Left out:0");
    }
}
