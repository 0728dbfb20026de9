//! Asks Windows what the calling thread's layout types.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VSC_TO_VK, MapVirtualKeyW, ToUnicode};

/// Without this, asking about a dead key would put its accent on the player's next letter.
const KEEP_KEYBOARD_STATE: u32 = 1 << 2;

pub fn character(scancode: u32) -> Option<char> {
    let no_modifiers = [0; 256];
    let mut text = [0; 8];
    // `MapVirtualKeyW` can give a character too, but answers A to Z for the letter keys of every alphabet.
    // SAFETY: the key state has the 256 bytes that Windows reads, and `text` has the length that we state.
    let length = unsafe {
        let key = MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK);
        ToUnicode(key, scancode, no_modifiers.as_ptr(), text.as_mut_ptr(), text.len() as i32, KEEP_KEYBOARD_STATE)
    };
    // A dead key gives -1 and its accent.
    char::from_u32(text[0].into()).filter(|_| length.abs() == 1)
}
