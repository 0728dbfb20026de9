//! One line of `records.jsonl`. No key has ever changed its meaning, so one reader serves every version.

use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Serialize};

use super::{Details, GameRecord, ReplayName};
use crate::{
    profile::{date::Date, modes::Mode},
    rules::{
        replay::{Custom, MAX_OPTIONS},
        well::{Finish, MAX_SEATS, Stats},
    },
};

const VERSION: u32 = 3;

pub enum Unreadable {
    Newer,
    Damaged,
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    #[serde(with = "hexadecimal")]
    id: u64,
    started_unix_s: i64,
    mode: ArrayString<16>,
    /// Version 1 has this and `endless` in place of `options`. They are only read.
    #[serde(skip_serializing)]
    option: Option<u8>,
    #[serde(default, skip_serializing)]
    endless: bool,
    finish: Finish,
    #[serde(default, skip_serializing_if = "is_default")]
    practice: bool,
    length_ms: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    wins: [u8; MAX_SEATS],
    stats: Stats,
    replay: ReplayName,
    options: Option<ArrayVec<u8, MAX_OPTIONS>>,
    #[serde(flatten)]
    details: Details,
}

/// All that a line from any version is sure to have.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Many JSON readers would round a number of 64 bits.
pub(super) mod hexadecimal {
    use arrayvec::ArrayString;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(number: &u64, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&format_args!("{number:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&ArrayString::<16>::deserialize(from)?, 16).map_err(Error::custom)
    }
}

/// With its line feed.
pub fn write(record: &GameRecord) -> String {
    let GameRecord { id, date, mode, finish, practice, length_ms, wins, stats, replay, details } = record.clone();
    let origin = mode.origin(date.unix_s);
    let line = Line {
        version: VERSION,
        id,
        started_unix_s: date.unix_s,
        mode: origin.mode,
        option: None,
        endless: false,
        finish,
        practice,
        length_ms,
        wins,
        stats,
        replay,
        options: Some(origin.options),
        details,
    };
    serde_json::to_string(&line).expect("numbers and text always serialise") + "\n"
}

pub fn read(text: &str) -> Result<GameRecord, Unreadable> {
    let Some(line) = serde_json::from_str::<Line>(text).ok().filter(|line| (1..=VERSION).contains(&line.version))
    else {
        let is_newer = matches!(serde_json::from_str(text), Ok(Versioned { version }) if version > VERSION);
        return Err(if is_newer { Unreadable::Newer } else { Unreadable::Damaged });
    };
    let Line { id, finish, practice, length_ms, wins, stats, replay, details, .. } = line;
    let of_version_1 = line.option.map(|option| [option, line.endless.into()].into_iter().collect());
    let options = line.options.or(of_version_1).ok_or(Unreadable::Damaged)?;
    // Since version 2, a new mode needs no new version.
    let unknown = if line.version >= 2 { Unreadable::Newer } else { Unreadable::Damaged };
    let (mode, date) = (Mode::find(&line.mode, &options).ok_or(unknown)?, Date::local(line.started_unix_s));
    // The name is joined to a folder, so it must not be able to lead out of it.
    let is_plain =
        !replay.starts_with('.') && replay.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    let is_sound = is_plain && details.seat < MAX_SEATS && Custom::is_name(&details.name);
    let record = GameRecord { id, date, mode, finish, practice, length_ms, wins, stats, replay, details };
    is_sound.then_some(record).ok_or(Unreadable::Damaged)
}

/// The mode and day of the game that a damaged line was about, if those can still be made out.
pub fn describe(damaged: &str) -> Option<String> {
    let value = |key: &str| {
        let rest = damaged.split_once(&format!("\"{key}\":"))?.1.trim_start_matches([' ', '"']);
        Some(rest.split_once(|letter: char| !letter.is_ascii_alphanumeric())?.0)
    };
    let (mode, date) = (Mode::find(value("mode")?, &[])?, Date::local(value("started_unix_s")?.parse().ok()?));
    Some(format!("{} of {date}", mode.entry.name))
}
