//! One line of `records.jsonl`. The names here are the file's, and stay whatever the code comes to call things.

use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Serialize};

use super::{Date, Finish, GameRecord, records::ReplayName};
use crate::game::{Mode, Stats};

const VERSION: u32 = 1;

pub enum Unreadable {
    Newer,
    Damaged,
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    /// In hexadecimal, as many JSON readers would round so large a number.
    id: ArrayString<16>,
    started_unix_s: i64,
    mode: ArrayString<16>,
    /// Marathon's first level, Sprint's lines, Dig's rows, Zen's gravity or the rank in Versus.
    option: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    endless: bool,
    #[serde(with = "FinishName")]
    finish: Finish,
    #[serde(default, skip_serializing_if = "is_default")]
    practice: bool,
    length_ms: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    wins: [u8; 2],
    #[serde(with = "Figures")]
    stats: Stats,
    replay: ReplayName,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Finish", rename_all = "lowercase")]
enum FinishName {
    Won,
    Lost,
    Left,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stats")]
struct Figures {
    time_ms: u32,
    score: u64,
    lines: u32,
    pieces: u32,
    keys: u32,
    faults: u32,
    clears: [u32; 4],
    spins: u32,
    back_to_backs: u32,
    perfect_clears: u32,
    best_combo: u32,
    attack: u32,
    garbage_cleared: u32,
    splits_ms: ArrayVec<u32, 10>,
}

/// All that a line from any version is sure to have.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// With its line feed.
pub fn write(record: &GameRecord) -> String {
    let line = Line {
        version: VERSION,
        id: ArrayString::from(&format!("{:016x}", record.id)).expect("64 bits are 16 digits"),
        started_unix_s: record.date.unix_s,
        mode: ArrayString::from(record.mode.name()).expect("modes have short names"),
        option: match record.mode {
            Mode::Marathon { start_level: option, .. }
            | Mode::Sprint { lines: option }
            | Mode::Dig { rows: option }
            | Mode::Zen { gravity: option }
            | Mode::Versus { rank: option } => option,
            Mode::Classic | Mode::Ultra => 0,
        },
        endless: matches!(record.mode, Mode::Marathon { endless: true, .. }),
        finish: record.finish,
        practice: record.practice,
        length_ms: record.length_ms,
        wins: record.wins,
        stats: record.stats.clone(),
        replay: record.replay,
    };
    serde_json::to_string(&line).expect("numbers and text always serialise") + "\n"
}

pub fn read(text: &str) -> Result<GameRecord, Unreadable> {
    let line = serde_json::from_str::<Line>(text).ok().filter(|line| line.version == VERSION);
    line.and_then(record).ok_or_else(|| match serde_json::from_str(text) {
        Ok(Versioned { version }) if version > VERSION => Unreadable::Newer,
        _ => Unreadable::Damaged,
    })
}

fn record(line: Line) -> Option<GameRecord> {
    let Line { option, endless, finish, practice, length_ms, wins, stats, replay, .. } = line;
    let mode = match Mode::from_name(&line.mode)? {
        Mode::Marathon { .. } => Mode::Marathon { start_level: option, endless },
        Mode::Sprint { .. } => Mode::Sprint { lines: option },
        Mode::Dig { .. } => Mode::Dig { rows: option },
        Mode::Zen { .. } => Mode::Zen { gravity: option },
        Mode::Versus { .. } if option > Mode::RANKS => return None,
        Mode::Versus { .. } => Mode::Versus { rank: option },
        mode @ (Mode::Classic | Mode::Ultra) => mode,
    };
    let (id, date) = (u64::from_str_radix(&line.id, 16).ok()?, Date::local(line.started_unix_s));
    // The name is joined to a folder, so it must not be able to lead out of it.
    let is_plain =
        !replay.starts_with('.') && replay.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    is_plain.then_some(GameRecord { id, date, mode, finish, practice, length_ms, wins, stats, replay })
}

/// The mode and day of the game that a damaged line was about, if those can still be made out.
pub fn describe(damaged: &str) -> Option<String> {
    let value = |key: &str| {
        let rest = damaged.split_once(&format!("\"{key}\":"))?.1.trim_start_matches([' ', '"']);
        Some(rest.split_once(|letter: char| !letter.is_ascii_alphanumeric())?.0)
    };
    Some(format!(
        "{} of {}",
        Mode::from_name(value("mode")?)?.name(),
        Date::local(value("started_unix_s")?.parse().ok()?)
    ))
}
