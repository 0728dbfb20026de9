//! TETR.IO's `.ttc` file: the handling and the keys in it, as our settings.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    Control, Layout, Settings,
    bindings::{Device, DeviceButtons, Slot, is_reserved},
};
use crate::{
    profile::input::{Button, Key},
    rules::well::{Action, Handling, Kicks, SoftDrop},
    text::excerpt,
};

/// A real one has a few kilobytes.
const MAX_BYTES: usize = 1 << 20;
const FRAME_MS: f64 = 1000.0 / 60.0;
const INSTANT_SOFT_DROP: f64 = 41.0;
/// Its soft drop falls at least this many rows a second for each step of its factor.
const LEAST_ROWS_A_FACTOR: u16 = 3;
/// How long `safelock` ignores a hard drop: seven frames.
const SAFE_LOCK_MS: u16 = 117;

const CONTROLS: [(&str, Control); 9] = [
    ("moveLeft", Control::Play(Action::Left)),
    ("moveRight", Control::Play(Action::Right)),
    ("softDrop", Control::Play(Action::SoftDrop)),
    ("hardDrop", Control::Play(Action::HardDrop)),
    ("rotateCW", Control::Play(Action::Clockwise)),
    ("rotateCCW", Control::Play(Action::CounterClockwise)),
    ("rotate180", Control::Play(Action::HalfTurn)),
    ("hold", Control::Play(Action::Hold)),
    ("retry", Control::Retry),
];

#[derive(Debug, Deserialize)]
pub struct TetrioConfig {
    #[serde(default)]
    handling: Map<String, Value>,
    #[serde(default)]
    controls: Controls,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Controls {
    style: String,
    custom: Map<String, Value>,
}

impl TetrioConfig {
    /// The error names the cause and the cure.
    pub fn read(text: &str) -> Result<Self, String> {
        let cure = "export it again from TETR.IO's CONFIG";
        if text.len() > MAX_BYTES {
            return Err(format!("it is larger than {} MiB; {cure}", MAX_BYTES >> 20));
        }
        let config: Self = serde_json::from_str(text)
            .map_err(|error| format!("it is not TETR.IO's settings ({}); {cure}", excerpt(&error.to_string(), 80)))?;
        let is_empty = config.handling.is_empty() && config.controls.style.is_empty();
        if is_empty { Err(format!("it has neither handling nor controls; {cure}")) } else { Ok(config) }
    }

    /// Returns what could not be brought over, which then stays as it was.
    pub fn apply(&self, settings: &mut Settings) -> Vec<String> {
        let mut left_out = Vec::new();
        for (key, value) in &self.handling {
            if take_handling(&mut settings.handling, key, value).is_none() {
                left_out.push(format!("{} {}", excerpt(key, 12), excerpt(&value.to_string(), 12)));
            }
        }
        if !self.handling.is_empty() {
            settings.handling.kicks = Kicks::SrsPlus;
        }
        let acts_when_held = ["irs", "ihs"].map(|key| self.handling.get(key).map(|value| value == "hold"));
        if let Some(any) = acts_when_held.into_iter().flatten().reduce(|one, other| one || other) {
            settings.handling.initial_actions = any;
        }
        for (name, control) in CONTROLS {
            let keys = match self.controls.style.as_str() {
                "custom" => self.custom_keys(name, &mut left_out),
                "guideline" => control.default_keys(Layout::Solo).iter().copied().map(Button::Key).collect(),
                _ => DeviceButtons::new(),
            };
            if !keys.is_empty() {
                settings.bindings.claim(Slot { layout: Layout::Solo, control, device: Device::Keyboard }, &keys);
            }
        }
        if !matches!(self.controls.style.as_str(), "custom" | "guideline" | "") {
            left_out.push(format!("the {} keys", excerpt(&self.controls.style, 12)));
        }
        left_out
    }

    fn custom_keys(&self, name: &str, left_out: &mut Vec<String>) -> DeviceButtons {
        let codes = self.controls.custom.get(name).and_then(Value::as_array).into_iter().flatten();
        let mut buttons = DeviceButtons::new();
        for code in codes.filter_map(Value::as_str).filter(|code| !code.is_empty()) {
            // Browsers call the system's key Meta, and once called it OS.
            let ours = code.to_ascii_uppercase().replace("META", "SUPER").replace("OSLEFT", "SUPERLEFT");
            let key = Key::ALL.iter().find(|key| key.name().eq_ignore_ascii_case(&ours));
            let button = key.map(|&key| Button::Key(key)).filter(|&button| !is_reserved(button));
            if button.is_none_or(|button| !buttons.contains(&button) && buttons.try_push(button).is_err()) {
                left_out.push(excerpt(code, 20));
            }
        }
        buttons
    }
}

/// `None` for a value that we cannot have. A key that means nothing here is passed over.
fn take_handling(handling: &mut Handling, key: &str, value: &Value) -> Option<()> {
    // The site has written numbers as text.
    let number = || value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    let within = |number: f64, least: u16, most: u16| {
        (f64::from(least)..=f64::from(most)).contains(&number.round()).then_some(number.round() as u16)
    };
    let ms = || within(number()? * FRAME_MS, 0, Handling::MAX_MS);
    match key {
        "das" => handling.das_ms = ms()?,
        "arr" => handling.arr_ms = ms()?,
        "dcd" => handling.dcd_ms = ms()?,
        "sdf" if number()? >= INSTANT_SOFT_DROP => handling.soft_drop = SoftDrop::Instant,
        "sdf" => {
            let factor = within(number()?, 1, Handling::MAX_SOFT_DROP)?;
            handling.soft_drop = SoftDrop::Times(factor);
            handling.soft_drop_min_rows = (LEAST_ROWS_A_FACTOR * factor).min(Handling::MAX_SOFT_DROP);
        }
        "safelock" => handling.drop_guard_ms = if value.as_bool()? { SAFE_LOCK_MS } else { 0 },
        "cancel" => handling.das_cancel = value.as_bool()?,
        _ => {}
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn applied(json: &str) -> (Settings, Vec<String>) {
        let mut settings = Settings::default();
        let left_out = TetrioConfig::read(json).unwrap().apply(&mut settings);
        (settings, left_out)
    }

    fn keys(settings: &Settings, control: Control) -> Vec<Key> {
        let key = |button: &Button| if let Button::Key(key) = *button { Some(key) } else { None };
        settings.bindings.buttons(Layout::Solo, control).iter().filter_map(key).collect()
    }

    #[test]
    fn frames_become_milliseconds_and_keys_are_taken_from_their_old_controls() {
        let (settings, left_out) = applied(include_str!("../../../tests/samples/tetrio.ttc"));
        let handling = Handling {
            das_ms: 118,
            arr_ms: 0,
            soft_drop: SoftDrop::Times(12),
            soft_drop_min_rows: 36,
            dcd_ms: 33,
            drop_guard_ms: 0,
            kicks: Kicks::SrsPlus,
            initial_actions: true,
            das_cancel: true,
        };
        assert_eq!((settings.handling, left_out), (handling, vec!["F11".into(), "GAMEPAD3".into()]));
        let controls = [Action::Left, Action::HalfTurn, Action::Hold].map(Control::Play);
        let wanted: [&[Key]; 3] = [&[Key::KeyA, Key::Numpad4], &[Key::KeyP], &[Key::SuperLeft]];
        assert_eq!(controls.map(|control| keys(&settings, control)), wanted);
        assert_eq!((keys(&settings, Control::Pause), keys(&settings, Control::Retry)), (vec![], vec![Key::KeyR]));
        let stored = super::super::read(&super::super::to_toml(&settings));
        assert_eq!((stored.settings.bindings, stored.settings.handling), (settings.bindings, handling));
    }

    #[test]
    fn what_cannot_be_brought_over_is_named_and_stays_as_it_was() {
        let (settings, left_out) =
            applied(r#"{"handling":{"das":-1,"arr":"1.5","dcd":1e9,"sdf":41,"cancel":3},"controls":{"style":"wasd"}}"#);
        let usual = Settings::default();
        let handling = Handling { arr_ms: 25, soft_drop: SoftDrop::Instant, kicks: Kicks::SrsPlus, ..usual.handling };
        assert_eq!((settings.handling, settings.bindings), (handling, usual.bindings));
        assert_eq!(left_out, ["cancel 3", "das -1", "dcd 1000000000.0", "the wasd keys"]);
        for wrong in ["", "{}", "[1]", r#"{"handling":3}"#, &"[".repeat(100_000)] {
            assert!(TetrioConfig::read(wrong).unwrap_err().ends_with("TETR.IO's CONFIG"), "{wrong:.20}");
        }
    }
}
