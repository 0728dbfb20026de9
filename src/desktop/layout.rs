//! Keys by position, and what the player's keyboard layout prints on them.

#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use winit::keyboard::KeyCode;

use crate::profile::input::{Key, for_all_keys};

macro_rules! define_codes {
    ($($key:ident $label:literal,)*) => {
        /// winit's name for each of `Key::ALL`.
        const CODES: &[KeyCode] = &[$(KeyCode::$key,)*];
    };
}
for_all_keys!(define_codes);

/// The key at one of winit's positions, if it is one that can be bound.
pub fn key(code: KeyCode) -> Option<Key> {
    CODES.iter().position(|&known| known == code).map(|index| Key::ALL[index])
}

/// What the current layout prints on each character key, letters in capitals. Empty on Wayland and macOS, which say
/// so only in key events. Call it on the window's thread, since Windows keeps a layout for each.
pub fn key_labels() -> Vec<(Key, char)> {
    cfg_select! {
        target_os = "linux" => { x11::key_labels() }
        windows => { labels(windows::character) }
        _ => { Vec::new() }
    }
}

/// The capital that a key shows. ß and ς stay small: the capital of one is two letters, and that of the other is on
/// another key.
pub fn keycap(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    if capitals.len() == 1 && letter != 'ς' { capitals.next().unwrap_or(letter) } else { letter }
}

/// Labels each key that prints something with what `character` finds at its scancode.
#[cfg(any(target_os = "linux", windows))]
fn labels(character: impl Fn(u32) -> Option<char>) -> Vec<(Key, char)> {
    use winit::{keyboard::PhysicalKey, platform::scancode::PhysicalKeyExtScancode};

    let label = |key: Key| {
        let label = keycap(character(PhysicalKey::Code(CODES[key as usize]).to_scancode()?)?);
        (!label.is_control() && !label.is_whitespace()).then_some((key, label))
    };
    let character_keys = &Key::ALL[..=Key::IntlYen as usize];
    character_keys.iter().copied().filter_map(label).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_found_at_the_position_of_the_same_name() {
        for &code in CODES {
            assert_eq!(key(code).unwrap().name(), format!("{code:?}"));
        }
        assert_eq!(key(KeyCode::AudioVolumeUp), None);
    }

    #[test]
    fn a_keycap_has_the_capital_unless_that_is_two_letters_or_another_keys() {
        assert_eq!(['é', 'σ', 'ß', 'ς'].map(keycap), ['É', 'Σ', 'ß', 'ς']);
    }

    #[test]
    #[cfg(any(target_os = "linux", windows))]
    fn only_character_keys_are_labelled_and_only_with_what_can_be_shown() {
        let all = labels(|_| Some('é'));
        assert!(all.contains(&(Key::KeyA, 'É')) && all.contains(&(Key::Slash, 'É')));
        assert!(all.iter().all(|(key, _)| ![Key::Space, Key::ArrowLeft, Key::Numpad0].contains(key)));
        assert_eq!(labels(|_| Some('\u{1b}')), []);
    }
}
