//! Where each model of pad has its controls, according to SDL_GameControllerDB and the player's own lines.
//!
//! gilrs holds the same database, but cannot be built on Linux without libudev's headers.

use crate::profile::input::PadButton;

const BUILT_IN: &str = include_str!("../../../assets/pads/gamecontrollerdb.txt");

/// What a device says that it is.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub name: String,
    pub bus: u16,
    pub vendor: u16,
    pub product: u16,
    pub version: u16,
    /// The kernel's driver for wired Xbox pads gives them all one layout.
    pub is_xpad: bool,
}

impl Identity {
    /// As SDL writes it, less the checksum of the name.
    pub fn guid(&self) -> String {
        let words = [self.bus, 0, self.vendor, 0, self.product, 0, self.version, 0];
        let mut bytes: Vec<_> = words.into_iter().flat_map(u16::to_le_bytes).collect();
        if self.vendor == 0 {
            bytes[4..15].iter_mut().zip(self.name.bytes().chain([0; 11])).for_each(|(byte, letter)| *byte = letter);
        }
        bytes.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// A control of the device, numbered from 0 within its kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Button(usize),
    /// From one end to the other. `sign` is -1 if it is inverted.
    Axis {
        index: usize,
        sign: f32,
    },
    /// From the middle to the end that `sign` says.
    HalfAxis {
        index: usize,
        sign: f32,
    },
    /// `direction` is 1 for up, 2 right, 4 down and 8 left.
    Hat {
        index: usize,
        direction: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Button(PadButton),
    Trigger(usize),
    /// An axis of the left stick (0 and 1) or the right, or with `half` only one direction of it. Down is positive.
    Stick {
        index: usize,
        half: Option<f32>,
    },
}

pub type Layout = Vec<(Source, Role)>;

/// `own` is the text of `SDL_GAMECONTROLLERCONFIG`. As in SDL, a line for another version of the model will do.
pub fn find(identity: &Identity, own: &str) -> Option<Layout> {
    let guid = identity.guid();
    let same = |line: &str, end: usize| {
        [0..4, 8..end]
            .into_iter()
            .all(|part| line.get(part.clone()).is_some_and(|hex| hex.eq_ignore_ascii_case(&guid[part])))
    };
    let is_for_linux = |line: &&str| !line.contains("platform:") || line.contains("platform:Linux");
    let lines = || own.lines().rev().chain(BUILT_IN.lines()).map(str::trim).filter(is_for_linux);
    let line = lines()
        .find(|line| same(line, 28))
        .or_else(|| own.lines().map(str::trim).filter(is_for_linux).rfind(|line| same(line, 24)))
        .or_else(|| lines().find(|line| identity.is_xpad && line.starts_with("xinput,")))
        .or_else(|| lines().find(|line| same(line, 24)))?;
    Some(parse(line))
}

/// What the game has no use for, such as paddles, is passed over.
fn parse(line: &str) -> Layout {
    let pairs = line.split(',').skip(2).filter_map(|pair| pair.split_once(':'));
    pairs.filter_map(|(name, control)| Some((source(control.trim())?, role(name.trim())?))).collect()
}

fn split_sign(text: &str) -> (Option<f32>, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (Some(1.0), rest),
        Some(("-", rest)) => (Some(-1.0), rest),
        _ => (None, text),
    }
}

fn source(text: &str) -> Option<Source> {
    let (text, sign) = text.strip_suffix('~').map_or((text, 1.0), |text| (text, -1.0));
    let (half, text) = split_sign(text);
    Some(match (text.split_at_checked(1)?, half) {
        (("b", index), _) => Source::Button(index.parse().ok()?),
        (("a", index), None) => Source::Axis { index: index.parse().ok()?, sign },
        (("a", index), Some(sign)) => Source::HalfAxis { index: index.parse().ok()?, sign },
        (("h", hat), _) => {
            let (index, direction) = hat.split_once('.')?;
            Source::Hat { index: index.parse().ok()?, direction: direction.parse().ok()? }
        }
        _ => return None,
    })
}

fn role(name: &str) -> Option<Role> {
    let (half, name) = split_sign(name);
    Some(Role::Button(match name {
        "leftx" => return Some(Role::Stick { index: 0, half }),
        "lefty" => return Some(Role::Stick { index: 1, half }),
        "rightx" => return Some(Role::Stick { index: 2, half }),
        "righty" => return Some(Role::Stick { index: 3, half }),
        "lefttrigger" => return Some(Role::Trigger(0)),
        "righttrigger" => return Some(Role::Trigger(1)),
        "dpleft" => PadButton::Left,
        "dpright" => PadButton::Right,
        "dpup" => PadButton::Up,
        "dpdown" => PadButton::Down,
        "a" => PadButton::South,
        "b" => PadButton::East,
        "x" => PadButton::West,
        "y" => PadButton::North,
        "leftshoulder" => PadButton::LeftBumper,
        "rightshoulder" => PadButton::RightBumper,
        "leftstick" => PadButton::LeftStick,
        "rightstick" => PadButton::RightStick,
        "back" => PadButton::Select,
        "start" => PadButton::Start,
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Role = Role::Button(PadButton::South);

    #[test]
    fn every_control_in_the_database_is_understood() {
        let lines: Vec<_> = BUILT_IN.lines().filter(|line| !line.starts_with('#')).collect();
        assert!(lines.len() > 700);
        for (name, control) in
            lines.iter().flat_map(|line| line.split(',').skip(2).filter_map(|pair| pair.split_once(':')))
        {
            let is_unused = ["guide", "misc", "paddle", "touchpad", "platform"].iter().any(|word| name.contains(word));
            assert!(is_unused || role(name).is_some(), "{name}");
            assert!(name == "platform" || source(control).is_some(), "{control}");
        }
    }

    #[test]
    fn the_players_own_line_wins_unless_it_is_for_another_system() {
        let pad = Identity { bus: 3, vendor: 0x0079, product: 0x0011, version: 0x0110, ..Identity::default() };
        let south = |own: &str| find(&pad, own).unwrap().into_iter().find(|pair| pair.1 == A).map(|pair| pair.0);
        assert_eq!(south(""), Some(Source::Button(1)));
        assert_eq!(south("é\n\n 0300ABCD790000001100000010010000,Mine, a:b7 ,b:?,é\r\n"), Some(Source::Button(7)));
        assert_eq!(south("03000000790000001100000010010000,Mine,a:b7,platform:Windows,"), Some(Source::Button(1)));
    }

    #[test]
    fn a_pad_without_a_vendor_is_known_by_its_name() {
        let pad = Identity { name: "Home-made stick".into(), bus: 5, ..Identity::default() };
        assert_eq!(find(&pad, ""), None);
        assert_eq!(find(&pad, "05000000486f6d652d6d616465207300,Mine,a:b2"), Some(vec![(Source::Button(2), A)]));
    }
}
