//! Which buttons are down, what they are called, and what they mean in menus.

use arrayvec::{ArrayString, ArrayVec};

use crate::{
    profile::{
        input::{Button, Key, PadButton},
        settings::{Bindings, Control, Layout},
    },
    ui::kit::Keys,
};

/// A button on a particular pad, or on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub button: Button,
    pub pad: u8,
}

/// What a button does in a menu. These are fixed, so that no binding can lock the player out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    /// Positive is down.
    Move(i32),
    /// Positive is right.
    Adjust(i32),
    /// To the first row, or if positive to the last.
    Jump(i32),
    Choose,
    Back,
    Remove,
}

pub const MENU_KEYS: Keys<Nav> = Keys(&[
    (Nav::Move(-1), "", &[Key::ArrowUp], &[PadButton::Up]),
    (Nav::Move(1), "", &[Key::ArrowDown], &[PadButton::Down]),
    (Nav::Adjust(-1), "", &[Key::ArrowLeft], &[PadButton::Left]),
    (Nav::Adjust(1), "", &[Key::ArrowRight], &[PadButton::Right]),
    (Nav::Jump(-1), "", &[Key::Home], &[]),
    (Nav::Jump(1), "", &[Key::End], &[]),
    (Nav::Choose, "CHOOSE", &[Key::Enter, Key::NumpadEnter, Key::Space], &[PadButton::South]),
    (Nav::Back, "BACK", &[Key::Escape], &[PadButton::East]),
    (Nav::Remove, "", &[Key::Delete, Key::Backspace], &[PadButton::West]),
]);

/// What a key does in play whatever the bindings. The first two do the same on every other screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fixed {
    Statistics,
    FullScreen,
    Leave,
}

pub const FIXED_KEYS: Keys<Fixed> = Keys(&[
    (Fixed::Statistics, "", &[Key::F3], &[]),
    (Fixed::FullScreen, "", &[Key::F11], &[]),
    (Fixed::Leave, "", &[Key::Escape], &[]),
]);

impl Press {
    pub fn nav(self) -> Option<Nav> {
        MENU_KEYS.command(self.button)
    }

    /// The same while text is being typed, where Space is a letter.
    pub fn nav_in_text(self) -> Option<Nav> {
        if self.button == Button::Key(Key::Space) { None } else { self.nav() }
    }
}

pub struct Buttons {
    down: ArrayVec<Press, 64>,
    labels: [Option<char>; Key::ALL.len()],
    /// One bit a pad.
    connected: u32,
    /// Whether a pad was the last thing pressed, so that hints should name its buttons.
    pub is_using_pad: bool,
}

impl Default for Buttons {
    fn default() -> Self {
        Self { down: ArrayVec::new(), labels: [None; Key::ALL.len()], connected: 0, is_using_pad: false }
    }
}

impl Buttons {
    /// Returns false if the button was in that state already, as with the release of a key that was pressed in another window.
    pub(super) fn set_down(&mut self, press: Press, down: bool) -> bool {
        let was_down = self.down.contains(&press);
        self.down.retain(|other| *other != press);
        if down {
            self.is_using_pad = matches!(press.button, Button::Pad(_));
            return self.down.try_push(press).is_ok() && !was_down;
        }
        was_down
    }

    pub(super) fn release_all(&mut self) {
        self.down.clear();
    }

    /// Oldest first.
    pub(super) fn down(&self) -> impl Iterator<Item = Press> + use<> {
        self.down.clone().into_iter()
    }

    pub(super) fn is_down(&self, press: Press) -> bool {
        self.down.contains(&press)
    }

    pub(super) fn set_connected(&mut self, pad: u8, is_connected: bool) {
        let bit = 1_u32.checked_shl(pad.into()).unwrap_or(0);
        self.connected = if is_connected { self.connected | bit } else { self.connected & !bit };
        self.is_using_pad &= self.connected != 0;
    }

    pub(super) fn set_label(&mut self, key: Key, label: char) {
        // Only character keys change with the layout.
        if key.us_label().len() == 1 {
            self.labels[key as usize] = Some(label);
        }
    }

    /// Which of two people's press this is, and what it does. A lone pad goes to the one on the right.
    pub(super) fn resolve_for_two(&self, bindings: &Bindings, press: Press) -> Option<(usize, Control)> {
        let solo = bindings.control(Layout::Solo, press.button);
        match press.button {
            Button::Pad(_) => {
                let is_first_of_two =
                    self.connected.count_ones() > 1 && self.connected.trailing_zeros() == u32::from(press.pad);
                solo.map(|control| (usize::from(!is_first_of_two), control))
            }
            Button::Key(_) => (0..)
                .zip([Layout::VersusLeft, Layout::VersusRight])
                .find_map(|(seat, layout)| Some((seat, bindings.control(layout, press.button)?)))
                .or(solo.filter(|control| !matches!(control, Control::Play(_))).map(|control| (0, control))),
        }
    }

    /// What is printed on the button. `can_draw` says whether the font has a character.
    pub fn label(&self, button: Button, can_draw: impl Fn(char) -> bool) -> ArrayString<8> {
        let mut label = ArrayString::new();
        match button {
            Button::Key(key) => match self.labels[key as usize].filter(|&letter| can_draw(letter)) {
                Some(letter) => label.push(letter),
                None => label.push_str(key.us_label()),
            },
            Button::Pad(button) => label.push_str(button.label()),
        }
        label
    }
}
