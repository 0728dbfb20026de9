//! From the system's key events to messages. Keys are positions, but for Esc and the clipboard's two shortcuts, which
//! are whatever keys type them.

use winit::{
    event::KeyEvent,
    keyboard::{Key as Typed, ModifiersState, NamedKey, PhysicalKey},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

use super::{
    inbox::{Inbox, Message},
    layout,
};
use crate::{
    profile::{
        input::{Button, Key},
        settings::{Bindings, Control, Layout},
    },
    ui::Event,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Copy,
    Paste,
}

/// A press that types a shortcut, with the positions of its two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub shortcut: Shortcut,
    pub key: Key,
    modifier: Option<Key>,
}

impl Chord {
    /// Someone who turns with Ctrl and holds with C will often have both down, and must lose neither.
    pub fn moves_the_piece(self, bindings: &Bindings) -> bool {
        let plays = |key| {
            Layout::ALL
                .into_iter()
                .any(|layout| matches!(bindings.control(layout, Button::Key(key)), Some(Control::Play(_))))
        };
        self.modifier.is_some_and(plays) && plays(self.key)
    }
}

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// The key that last typed Ctrl or Cmd.
    modifier: Option<Key>,
}

impl Keyboard {
    pub fn post(&mut self, event: &KeyEvent, inbox: &Inbox) {
        if let Some(text) = event.text.as_ref().filter(|_| event.state.is_pressed() && !self.is_commanding()) {
            let written = text.chars().filter(|&letter| !letter.is_control() || letter == Event::BACKSPACE);
            written.for_each(|letter| inbox.post_event(Event::Typed(letter)));
        }
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let Some(position) = layout::key(code).filter(|_| !event.repeat) else { return };
        let (typed, down) = (event.key_without_modifiers(), event.state.is_pressed());
        // Wayland and macOS tell what is printed on a key only when it is pressed.
        if down && let Some(label) = character(&typed) {
            inbox.post_event(Event::KeyLabel(position, layout::keycap(label)));
        }
        inbox.post(self.message(position, &typed, down));
    }

    /// Whether Ctrl or Cmd is down. Windows reports AltGr, which writes letters, as Ctrl with Alt.
    fn is_commanding(&self) -> bool {
        (self.modifiers.control_key() || self.modifiers.super_key()) && !self.modifiers.alt_key()
    }

    fn message(&mut self, position: Key, typed: &Typed, down: bool) -> Message {
        let key = match (position, typed) {
            (_, Typed::Named(NamedKey::Escape)) => Key::Escape,
            (Key::Escape, Typed::Named(NamedKey::CapsLock)) => Key::CapsLock,
            _ => position,
        };
        if down && matches!(typed, Typed::Named(NamedKey::Control | NamedKey::Super)) {
            self.modifier = Some(key);
        }
        let is_chord = down && self.is_commanding();
        // A layout in another alphabet has its shortcuts where a US one does.
        let shortcut = match (character(typed).filter(char::is_ascii), position) {
            (Some('c' | 'C'), _) | (None, Key::KeyC) if is_chord => Shortcut::Copy,
            (Some('v' | 'V'), _) | (None, Key::KeyV) if is_chord => Shortcut::Paste,
            _ => return Message::App(Event::key(key, down)),
        };
        Message::Chord(Chord { shortcut, key, modifier: self.modifier })
    }
}

fn character(typed: &Typed) -> Option<char> {
    typed.to_text()?.parse().ok().filter(|letter: &char| !letter.is_control())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::well::Action;

    fn with_ctrl_at(modifier: Key, position: Key, letter: &str) -> Option<Chord> {
        let mut keyboard = Keyboard::default();
        keyboard.message(modifier, &NamedKey::Control.into(), true);
        keyboard.modifiers = ModifiersState::CONTROL;
        match keyboard.message(position, &Typed::Character(letter.into()), true) {
            Message::Chord(chord) => Some(chord),
            _ => None,
        }
    }

    #[test]
    fn esc_is_the_key_that_types_it() {
        for (position, typed, expected) in [
            (Key::CapsLock, NamedKey::Escape, Key::Escape),
            (Key::Escape, NamedKey::CapsLock, Key::CapsLock),
            (Key::Escape, NamedKey::Process, Key::Escape),
            (Key::CapsLock, NamedKey::Control, Key::CapsLock),
        ] {
            let message = Keyboard::default().message(position, &typed.into(), true);
            assert!(matches!(message, Message::App(Event::Button { button, .. }) if button == Button::Key(expected)));
        }
    }

    #[test]
    fn shortcuts_follow_the_letters_on_dvorak_and_the_positions_on_russian() {
        let keys = [(Key::KeyI, "c"), (Key::Period, "v"), (Key::KeyV, "k"), (Key::KeyV, "м")];
        let shortcuts = keys.map(|(position, letter)| Some(with_ctrl_at(Key::CapsLock, position, letter)?.shortcut));
        assert_eq!(shortcuts, [Some(Shortcut::Copy), Some(Shortcut::Paste), None, Some(Shortcut::Paste)]);
    }

    #[test]
    fn with_ctrl_bound_to_a_turn_c_still_holds_and_v_still_pastes() {
        let chords =
            [(Key::KeyC, "c"), (Key::KeyV, "v")].map(|(key, letter)| with_ctrl_at(Key::ControlLeft, key, letter));
        let plays = |bindings: &Bindings| chords.map(|chord| chord.unwrap().moves_the_piece(bindings));
        let mut bindings = Bindings::default();
        assert_eq!(plays(&bindings), [false, false]);
        bindings.bind(Layout::Solo, Control::Play(Action::CounterClockwise), Button::Key(Key::ControlLeft));
        assert_eq!(plays(&bindings), [true, false]);
    }
}
