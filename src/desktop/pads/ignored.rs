//! The pads that Steam Input asks games to leave alone, since it passes them on as a virtual one.

use std::env;

/// Vendor and product.
type Model = [u16; 2];

/// Steam lists its own pad's model as well.
const VIRTUAL_PAD: Model = if cfg!(target_os = "macos") { [0x045e, 0x028e] } else { [0x28de, 0x11ff] };

pub fn is_ignored(model: Model) -> bool {
    let list = |name| env::var(name).unwrap_or_default();
    // On Windows the virtual pad cannot be told from a real one, and Steam hides the real ones itself.
    !cfg!(windows)
        && is_excluded(
            model,
            &list("SDL_GAMECONTROLLER_IGNORE_DEVICES"),
            &list("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT"),
        )
}

fn is_excluded(model: Model, ignored: &str, only: &str) -> bool {
    model != VIRTUAL_PAD && if only.trim().is_empty() { has(ignored, model) } else { !has(only, model) }
}

/// A list is like `0x054c/0x09cc,0x057e/0x2009`.
fn has(list: &str, model: Model) -> bool {
    let number = |text: &str| u16::from_str_radix(text.trim().trim_start_matches("0x"), 16).ok();
    let list = list.to_ascii_lowercase();
    let mut entries = list.split(',').filter_map(|entry| entry.split_once('/'));
    entries.any(|(vendor, product)| [vendor, product].map(number) == model.map(Some))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steams_lists_leave_only_its_virtual_pad() {
        let (sony, other) = ([0x054c, 0x09cc], [0x054c, 0x0268]);
        let list = "0x28de/0x11ff,0x045e/0x028e, 0X054C/0x09CC ,nonsense,";
        assert_eq!([sony, other, VIRTUAL_PAD].map(|model| is_excluded(model, list, "")), [true, false, false]);
        assert_eq!([sony, other].map(|model| is_excluded(model, "", list)), [false, true]);
        assert!(!is_excluded(sony, "", ""));
    }
}
