//! Turns the text of `settings.toml` into settings that can be used, and a warning for whatever could not be.

use toml_edit::Value;

use super::{
    Setting, Settings, Unit, VERSION,
    bindings::Slot,
    button_lists,
    entries::{Entry, entries},
    fold,
    kind::Kind,
    names::List,
    nearest,
};
use crate::text::excerpt;

#[derive(Debug, Default)]
pub struct Reading {
    pub settings: Settings,
    pub warnings: Vec<String>,
}

/// What a key of the file stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Value(Setting),
    Buttons(Slot),
}

impl Field {
    /// In the order of the file.
    pub fn all() -> impl Iterator<Item = Self> {
        Setting::stored().map(Self::Value).chain(Slot::all().map(Self::Buttons))
    }

    pub fn table(self) -> &'static str {
        match self {
            Self::Value(setting) => setting.row().table,
            Self::Buttons(slot) => slot.table(),
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Value(setting) => setting.row().key,
            Self::Buttons(slot) => slot.control.name(),
        }
    }

    pub fn path(self) -> String {
        format!("{}.{}", self.table(), self.key())
    }
}

/// More than anyone would read, and few enough that a file of something else is dealt with quickly.
const MAX_WARNINGS: usize = 100;

pub fn read(text: &str) -> Reading {
    let (entries, syntax_error) = entries(text);
    let mut reading = Reading::default();
    if let Some(error) = syntax_error {
        reading.warnings.push(format!("{error}; changes are not saved until it is corrected"));
    }
    let is_version = |entry: &&Entry| entry.table.is_empty() && fold(&entry.key) == "version";
    let is_newer = entries.iter().find(is_version).is_some_and(|entry| check_version(entry, &mut reading.warnings));

    let fields: Vec<_> = Field::all().map(|field| (fold(field.table()), fold(field.key()), field)).collect();
    let (mut seen, mut lists) = (Vec::new(), Vec::new());
    for entry in entries.iter().filter(|entry| !is_version(entry)) {
        let (table, key) = (fold(&entry.table), fold(&entry.key));
        let Some(&(.., field)) = fields.iter().find(|field| field.0 == table && field.1 == key) else {
            // A newer version's keys are no mistake of the player's.
            if !is_newer && reading.warnings.len() < MAX_WARNINGS {
                reading.warnings.push(unknown_key(entry));
            }
            continue;
        };
        if seen.contains(&field) {
            reading.warnings.push(format!("{} is given twice, and the first is used; remove one", field.path()));
            continue;
        }
        seen.push(field);
        match field {
            Field::Value(setting) => read_value(setting, entry.value.as_ref(), &mut reading),
            Field::Buttons(slot) => {
                lists.extend(
                    button_lists::read(slot, entry.value.as_ref(), &mut reading.warnings).map(|list| (slot, list)),
                );
            }
        }
    }
    reading.settings.bindings = button_lists::resolve(&lists, &mut reading.warnings);
    reading.warnings.truncate(MAX_WARNINGS);
    reading
}

/// Returns whether the file is from a newer version.
fn check_version(entry: &Entry, warnings: &mut Vec<String>) -> bool {
    let version = entry.value.as_ref().and_then(text_of).and_then(|text| text.trim().parse::<f64>().ok());
    match version.filter(|&version| version >= VERSION as f64 && version.is_finite()) {
        Some(version) if version > VERSION as f64 => {
            warnings.push("it is from a newer Tetris 3D; what this one does not know is kept but not used".into());
            return true;
        }
        Some(_) => {}
        None => warnings.push(format!("version cannot be {}; use {VERSION}", quote(entry.value.as_ref()))),
    }
    false
}

fn read_value(setting: Setting, value: Option<&Value>, reading: &mut Reading) {
    let kind = setting.row().kind;
    let taken = value.and_then(text_of).and_then(|text| match kind {
        Kind::Name(list) => List::parse(&text).map(|name| list.choose(&mut reading.settings, &name)),
        // The keys end in `_ms`, so a bare number is in milliseconds whatever the screen shows.
        _ => kind.parse(&text, Unit::Milliseconds).map(|number| setting.set(&mut reading.settings, number)),
    });
    if taken.is_none() {
        let path = Field::Value(setting).path();
        reading.warnings.push(format!("{path} cannot be {}; use {}", quote(value), kind.allowed()));
    }
}

/// A single value as it would be typed.
pub(super) fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(switch) => Some(switch.value().to_string()),
        Value::Datetime(_) | Value::Array(_) | Value::InlineTable(_) => None,
    }
}

/// A value of the player's, for a warning.
pub(super) fn quote(value: Option<&Value>) -> String {
    match value {
        Some(Value::String(text)) => format!("\"{}\"", excerpt(text.value(), 24)),
        Some(Value::Array(_)) => "a list".into(),
        Some(Value::Datetime(_)) => "a date".into(),
        Some(Value::InlineTable(_)) | None => "a table".into(),
        Some(value) => excerpt(&text_of(value).unwrap_or_default(), 24),
    }
}

fn unknown_key(entry: &Entry) -> String {
    let key = excerpt(&entry.key, 32);
    let path = if entry.table.is_empty() { key } else { format!("{}.{key}", excerpt(&entry.table, 32)) };
    if let Some(field) = Field::all().find(|field| entry.table.is_empty() && fold(field.table()) == fold(&entry.key)) {
        return format!("{path} must be a table; write [{}] on a line of its own", field.table());
    }
    // The same key can be in several tables, and then the one that the player came closest to is meant.
    let table = nearest(&entry.table, Field::all().map(|field| (field.table(), field.table())));
    let mut fields: Vec<_> = Field::all().collect();
    fields.sort_by_key(|field| Some(field.table()) != table);
    match nearest(&entry.key, fields.into_iter().map(|field| (field.key(), field))) {
        Some(field) => format!("{path} is not a setting; did you mean {} under [{}]?", field.key(), field.table()),
        None => format!("{path} is not a setting; `tetris3d config` lists them all"),
    }
}
