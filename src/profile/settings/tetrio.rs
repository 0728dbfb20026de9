//! TETR.IO's `.ttc` file: the handling and the keys in it, as our settings.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    Control, Layout, Settings,
    bindings::{Device, DeviceButtons, Slot, is_reserved},
};
use crate::{
    profile::input::{Button, Key},
    rules::{
        tetrio::{ACTIONS, INSTANT_SDF, ms_of},
        well::{Handling, Kicks, SoftDrop},
    },
    text::excerpt,
};

/// A real one has a few kilobytes.
const MAX_BYTES: usize = 1 << 20;
/// Its soft drop falls at least this many rows a second for each step of its factor.
const MIN_ROWS_A_FACTOR: u16 = 3;
/// How long `safelock` ignores a hard drop: seven frames.
const SAFE_LOCK_MS: u16 = 117;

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
            // A struct would be read from a list too.
            .and_then(|table| serde_json::from_value(Value::Object(table)))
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
        let initial_actions = ["irs", "ihs"].into_iter().filter_map(|key| acts_when_held(self.handling.get(key)?));
        if let Some(any) = initial_actions.reduce(|one, other| one || other) {
            settings.handling.initial_actions = any;
        }
        let style = self.controls.style.trim().to_ascii_lowercase();
        let controls = ACTIONS.map(|(name, action)| (name, Control::Play(action)));
        for (name, control) in controls.into_iter().chain([("retry", Control::Retry)]) {
            let keys = match style.as_str() {
                "custom" => self.custom_keys(name, &mut left_out),
                "guideline" => control.default_keys(Layout::Solo).iter().copied().map(Button::Key).collect(),
                _ => DeviceButtons::new(),
            };
            if !keys.is_empty() {
                settings.bindings.claim(Slot { layout: Layout::Solo, control, device: Device::Keyboard }, &keys);
            }
        }
        match style.as_str() {
            "custom" | "guideline" => {}
            "" => left_out.extend((!self.controls.custom.is_empty()).then(|| "keys of no style".into())),
            other => left_out.push(format!("the {} keys", excerpt(other, 12))),
        }
        left_out
    }

    fn custom_keys(&self, name: &str, left_out: &mut Vec<String>) -> DeviceButtons {
        let given = self.controls.custom.get(name).unwrap_or(&Value::Null);
        let codes = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
        let codes = codes.iter().filter(|code| !code.is_null());
        let codes = codes.map(|code| code.as_str().map_or_else(|| code.to_string(), |code| code.trim().into()));
        let mut buttons = DeviceButtons::new();
        for code in codes.filter(|code| !code.is_empty()) {
            // Browsers call the system's key Meta, and once called it OS.
            let ours = code.to_ascii_uppercase().replace("META", "SUPER").replace("OSLEFT", "SUPERLEFT");
            let key = Key::ALL.iter().find(|key| key.name().eq_ignore_ascii_case(&ours));
            let button = key.map(|&key| Button::Key(key)).filter(|&button| !is_reserved(button));
            if button.is_none_or(|button| !buttons.contains(&button) && buttons.try_push(button).is_err()) {
                left_out.push(excerpt(&code, 20));
            }
        }
        buttons
    }
}

/// For `irs` and `ihs`. `None` for a word that is not known.
fn acts_when_held(value: &Value) -> Option<bool> {
    match value.as_str()?.trim().to_ascii_lowercase().as_str() {
        "hold" => Some(true),
        "tap" | "off" => Some(false),
        _ => None,
    }
}

/// `None` for a key that is not known, or a value that we cannot have.
fn take_handling(handling: &mut Handling, key: &str, value: &Value) -> Option<()> {
    // The site has written numbers as text.
    let number = || value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    let within = |number: f64, least: u16, most: u16| {
        (f64::from(least)..=f64::from(most)).contains(&number.round()).then_some(number.round() as u16)
    };
    let ms = || within(ms_of(number()?), 0, Handling::MAX_MS);
    match key {
        "das" => handling.das_ms = ms()?,
        "arr" => handling.arr_ms = ms()?,
        "dcd" => handling.dcd_ms = ms()?,
        "sdf" if number()? >= INSTANT_SDF => handling.soft_drop = SoftDrop::Instant,
        "sdf" => {
            let factor = within(number()?, 1, Handling::MAX_SOFT_DROP)?;
            handling.soft_drop = SoftDrop::Times(factor);
            handling.soft_drop_min_rows = (MIN_ROWS_A_FACTOR * factor).min(Handling::MAX_SOFT_DROP);
        }
        "safelock" => handling.drop_guard_ms = if value.as_bool()? { SAFE_LOCK_MS } else { 0 },
        "cancel" => handling.das_cancel = value.as_bool()?,
        // These two make one setting, so they are only checked here.
        "irs" | "ihs" => _ = acts_when_held(value)?,
        // Our handling has no such choice.
        "may20g" => {}
        _ => return None,
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::well::Action;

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

    #[test]
    fn nothing_that_is_misspelt_is_passed_over() {
        let file = r#"{"handling":{"DAS":7,"irs":"held","ihs":"Hold","may20g":true},
            "controls":{"style":"Custom","custom":{"hold":"KEYQ","moveLeft":[" KeyJ ",5]}}}"#;
        let (settings, left_out) = applied(file);
        assert_eq!(left_out, ["DAS 7", "irs \"held\"", "5"]);
        let played = [Action::Hold, Action::Left].map(|action| keys(&settings, Control::Play(action)));
        assert_eq!((played, settings.handling.initial_actions), ([vec![Key::KeyQ], vec![Key::KeyJ]], true));
        assert_eq!(applied(r#"{"handling":{"das":7},"controls":{"custom":{"hold":[]}}}"#).1, ["keys of no style"]);
        assert!(TetrioConfig::read(&format!("[{file}]")).is_err());
    }
}
