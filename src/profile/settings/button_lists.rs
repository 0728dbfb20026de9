//! The lists of keys and pad buttons in `settings.toml`, and the clashes that editing them by hand can cause.

use toml_edit::Value;

use super::{
    Bindings,
    bindings::{Device, DeviceButtons, MAX_BUTTONS, Slot, is_reserved},
    fold, nearest,
    read::{Field, quote, text_of},
};
use crate::profile::input::{Button, Key, PadButton};

pub fn name(button: Button) -> &'static str {
    match button {
        Button::Key(key) => key.name(),
        Button::Pad(button) => button.name(),
    }
}

fn all(device: Device) -> Vec<Button> {
    match device {
        Device::Keyboard => Key::ALL.iter().map(|&key| Button::Key(key)).collect(),
        Device::Pad => PadButton::ALL.iter().map(|&(button, ..)| Button::Pad(button)).collect(),
    }
}

/// The buttons that a name stands for: "KeyA", or what is printed on it, or "Shift" for both.
fn find(device: Device, text: &str) -> Vec<Button> {
    let (folded, mut buttons) = (fold(text).replace("ctrl", "control").replace("return", "enter"), all(device));
    let is_named = |button: Button| {
        let name = fold(name(button));
        let short = ["key", "digit", "arrow", "pad"].iter().find_map(|prefix| name.strip_prefix(prefix));
        let (label, sides) = match button {
            Button::Key(key) => (key.us_label(), ["shift", "control", "alt", "super"].as_slice()),
            Button::Pad(button) => (button.label().trim_matches(['(', ')']), [].as_slice()),
        };
        name == folded
            || short == Some(&folded)
            || label.eq_ignore_ascii_case(text.trim())
            || sides.iter().any(|&pair| pair == folded && name.starts_with(pair))
    };
    buttons.retain(|&button| is_named(button));
    buttons
}

/// `None` leaves the control its default buttons, as a list of nothing but mistakes does.
pub fn read(slot: Slot, value: Option<&Value>, warnings: &mut Vec<String>) -> Option<DeviceButtons> {
    let path = Field::Buttons(slot).path();
    let items: Vec<_> = match value {
        Some(Value::Array(list)) => list.iter().map(Some).collect(),
        single => vec![single],
    };
    let mut buttons = DeviceButtons::new();
    for (count, &item) in items.iter().enumerate() {
        let text = item.and_then(text_of).unwrap_or_default();
        let found = find(slot.device, &text);
        if found.is_empty() {
            let example = if slot.device == Device::Pad { "PadSouth" } else { "KeyX" };
            let cure = match nearest(&text, all(slot.device).into_iter().map(|button| (name(button), name(button)))) {
                Some(name) => format!("did you mean \"{name}\"?"),
                None => format!("use names such as \"{example}\""),
            };
            warnings.push(format!("{path} cannot have {}; {cure}", quote(item)));
        }
        let mut is_too_long = count >= 4 * MAX_BUTTONS;
        for button in found {
            if is_reserved(button) {
                warnings.push(format!("{path} cannot have {}; use any key but Escape, F3 and F11", name(button)));
            } else if !buttons.contains(&button) {
                is_too_long |= buttons.try_push(button).is_err();
            }
        }
        if is_too_long {
            warnings.push(format!("{path} can have at most {MAX_BUTTONS} buttons; the first are used"));
            break;
        }
    }
    (items.is_empty() || !buttons.is_empty()).then_some(buttons)
}

/// A list in the file takes its buttons from the defaults. Of two lists with the same button, the first keeps it.
pub fn resolve(lists: &[(Slot, DeviceButtons)], warnings: &mut Vec<String>) -> Bindings {
    let path = |slot| Field::Buttons(slot).path();
    let is_listed = |slot| lists.iter().any(|(other, _)| *other == slot);
    let mut bindings = Bindings::default();
    lists.iter().for_each(|&(slot, _)| bindings.set(slot, &[]));
    for (slot, buttons) in lists {
        let mut kept = DeviceButtons::new();
        for &button in buttons {
            match bindings.owner(*slot, button) {
                Some(owner) if is_listed(owner) => {
                    let (own, theirs) = (path(*slot), path(owner));
                    warnings.push(format!("{own} cannot have {}, as {theirs} has it; remove one", name(button)));
                    continue;
                }
                Some(owner) if bindings.remove(owner, button) == 0 && !owner.is_pad_pause() => {
                    let (own, theirs) = (path(*slot), path(owner));
                    warnings.push(format!("{own} took {} from {theirs}; give that another, or []", name(button)));
                }
                _ => {}
            }
            kept.push(button);
        }
        bindings.set(*slot, &kept);
    }
    for pause in Slot::all().filter(|slot| slot.is_pad_pause()) {
        if bindings.get(pause).is_empty() {
            let start = Bindings::default().get(pause)[0];
            bindings.claim(pause, &[start]);
            warnings.push(format!("{} needs a button of its own, so it keeps {}", path(pause), name(start)));
        }
    }
    bindings
}
