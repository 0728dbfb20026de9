//! Asks the X server for the layout that is active.

use std::{env, error::Error};

use x11rb::{
    connection::RequestConnection,
    protocol::xkb::{self, ConnectionExt, MapPart},
};

use crate::profile::input::Key;

/// X numbers keys as the kernel does, plus this.
const KEYCODE_OFFSET: u32 = 8;

pub fn key_labels() -> Vec<(Key, char)> {
    // winit prefers Wayland, and then the X server, if any, does not hear of a change of layout.
    if ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()))
    {
        return Vec::new();
    }
    labels_on(None).inspect_err(|error| log::debug!("cannot read the keyboard layout: {error}")).unwrap_or_default()
}

fn labels_on(display: Option<&str>) -> Result<Vec<(Key, char)>, Box<dyn Error>> {
    let (server, _) = x11rb::connect(display)?;
    server.xkb_use_extension(1, 0)?.reply()?;
    let keyboard = xkb::ID::USE_CORE_KBD.into();
    let group = u8::from(server.xkb_get_state(keyboard)?.reply()?.group);
    let request = xkb::GetMapRequest { device_spec: keyboard, full: MapPart::KEY_SYMS, ..Default::default() };
    let reply = server.send_trait_request_with_reply(request)?.reply()?;
    let keys = reply.map.syms_rtrn.unwrap_or_default();
    Ok(super::labels(|scancode| {
        let key = keys.get((scancode + KEYCODE_OFFSET).checked_sub(reply.first_key_sym.into())? as usize)?;
        // A key that is the same in every layout has fewer groups than the keyboard, and wraps round.
        let group = group.checked_rem(key.group_info & 0x0f)?;
        character(*key.syms.get(usize::from(group) * usize::from(key.width))?)
    }))
}

/// Keysyms older than Unicode, as runs from their first. A space is a gap.
const LEGACY_KEYSYMS: [(u32, &str); 7] = [
    (0x1a1, "Ą˘Ł¤ĽŚ§¨ŠŞŤŹ ŽŻ°ą˛ł´ľśˇ¸šşťź˝žżŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢßŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙"),
    (0x2a1, "Ħ˘£¤ Ĥ§¨İŞĞĴ  Ż°ħ²³´µĥ·¸ışğĵ½ żÀÁÂ ÄĊĈÇÈÉÊËÌÍÎÏ ÑÒÓÔĠÖ×ĜÙÚÛÜŬŜßàáâ äċĉçèéêëìíîï ñòóôġö÷ĝùúûüŭŝ˙"),
    (0x3a1, "ĄĸŖ¤ĨĻ§¨ŠĒĢŦ Ž¯°ą˛ŗ´ĩļˇ¸šēģŧŊžŋĀÁÂÃÄÅÆĮČÉĘËĖÍÎĪĐŅŌĶÔÕÖ×ØŲÚÛÜŨŪßāáâãäåæįčéęëėíîīđņōķôõö÷øųúûüũū˙"),
    (0x6a1, "ђѓёєѕіїјљњћќґўџ№"),
    (0x6c0, "юабцдефгхийклмнопярстужвьызшэщчъ"),
    (0x7e1, "αβγδεζηθικλμνξοπρσςτυφχψω"),
    // Dead keys.
    (0xfe50, "`´^~¯˘˙¨˚˝ˇ¸˛"),
];

fn character(keysym: u32) -> Option<char> {
    const UNICODE: u32 = 0x0100_0000;
    match keysym {
        0x20..=0xff => char::from_u32(keysym),
        UNICODE.. => char::from_u32(keysym - UNICODE),
        _ => LEGACY_KEYSYMS.iter().find_map(|&(first, run)| run.chars().nth(keysym.checked_sub(first)? as usize)),
    }
}

#[cfg(test)]
mod tests {
    use std::{
        io::{BufRead, BufReader},
        process::{Child, Command, Stdio},
    };

    use super::*;

    struct Xvfb {
        process: Child,
        display: String,
    }

    impl Xvfb {
        fn start() -> Self {
            let mut command = Command::new("Xvfb");
            command.args(["-displayfd", "1", "-noreset", "-screen", "0", "64x64x24"]).stdout(Stdio::piped());
            let mut xvfb = Self { process: command.spawn().expect("this test needs Xvfb"), display: ":".into() };
            BufReader::new(xvfb.process.stdout.as_mut().unwrap()).read_line(&mut xvfb.display).unwrap();
            assert_eq!(xvfb.display.pop(), Some('\n'), "Xvfb did not start");
            xvfb
        }

        fn set_layout(&self, layout: &str) {
            let status = Command::new("setxkbmap").args(["-display", &self.display, "-layout", layout]).status();
            assert!(status.expect("this test needs setxkbmap").success());
        }

        fn labels(&self) -> String {
            let labels = labels_on(Some(&self.display)).unwrap();
            let keys = [Key::KeyZ, Key::KeyA, Key::KeyW, Key::Semicolon, Key::Minus, Key::Equal, Key::Digit2];
            keys.iter().map(|key| labels.iter().find(|(known, _)| known == key).map_or('?', |found| found.1)).collect()
        }
    }

    impl Drop for Xvfb {
        fn drop(&mut self) {
            // Unlike `kill`, this lets the server remove its socket.
            let process = rustix::process::Pid::from_child(&self.process);
            let _ = rustix::process::kill_process(process, rustix::process::Signal::TERM);
            let _ = self.process.wait();
        }
    }

    #[test]
    fn keysyms_of_every_age_become_characters() {
        let keysyms = [0x7a, 0xf6, 0x1ec, 0x2b9, 0x6a3, 0x6d1, 0x7f9, 0xfe52, 0x0100_0259];
        assert_eq!(keysyms.into_iter().filter_map(character).collect::<String>(), "zöěıёяω^ə");
        assert_eq!([0, 0xff51, 0x1008_ff11].map(character), [None; 3]);
    }

    #[test]
    #[ignore = "needs Xvfb and setxkbmap"]
    fn labels_follow_the_layout_and_the_active_group() {
        let xvfb = Xvfb::start();
        for (layout, labels) in [
            ("de", "YAWÖß´2"),
            ("fr", "WQZM)=É"),
            ("ru", "ЯФЦЖ-=2"),
            ("gr", "ΖΑς´-=2"),
            ("cz", "YAWŮ=´Ě"),
            ("us,ru", "ZAW;-=2"),
        ] {
            xvfb.set_layout(layout);
            assert_eq!(xvfb.labels(), labels, "{layout}");
        }

        let (server, _) = x11rb::connect(Some(&xvfb.display)).unwrap();
        server.xkb_use_extension(1, 0).unwrap().reply().unwrap();
        let (keyboard, none) = (xkb::ID::USE_CORE_KBD.into(), 0u16.into());
        server
            .xkb_latch_lock_state(keyboard, none, none, true, xkb::Group::M2, none, false, 0)
            .unwrap()
            .check()
            .unwrap();
        assert_eq!(xvfb.labels(), "ЯФЦЖ-=2");
    }
}
