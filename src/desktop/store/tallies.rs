//! `trainer.jsonl`: how each drill has gone, a line for each.

use std::io;

use serde::{Deserialize, Serialize};

use super::{
    Folders,
    disk::{self, Lock},
    text::{GARBLED, decode},
    whole,
};
use crate::search::trainer::{Mark, Tallies, Tally};

const VERSION: u32 = 1;
/// The largest file that is read. It holds every drill on every day, for forty years.
const MAX_BYTES: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    drill: String,
    #[serde(flatten)]
    tally: Tally,
}

fn read(folders: &Folders) -> io::Result<Vec<u8>> {
    Ok(disk::read_saved(&folders.tallies(), MAX_BYTES)?.unwrap_or_default())
}

/// The tallies, and the lines that are damaged or newer than we know. Those are written back as they are.
fn parse(text: &str) -> (Tallies, Vec<&str>) {
    let (mut tallies, mut strange) = (Tallies::default(), Vec::new());
    for text in text.lines().filter(|line| !line.trim().is_empty() && !line.contains(GARBLED)) {
        match serde_json::from_str(text) {
            Ok(Line { version: VERSION, drill, tally }) if !tallies.0.contains_key(&drill) => {
                tallies.0.insert(drill, tally);
            }
            _ => strange.push(text),
        }
    }
    (tallies, strange)
}

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> Tallies {
    let decoded = decode(&read(folders).unwrap_or_else(|error| {
        notices.push(format!("trainer.jsonl cannot be read: {}.", disk::cause(&error)));
        Vec::new()
    }));
    let (tallies, strange) = parse(&decoded.text);
    notices.extend(decoded.fault.map(|fault| format!("trainer.jsonl: {fault}.")));
    if !strange.is_empty() {
        notices
            .push(format!("trainer.jsonl: {} of its lines cannot be read, and are left as they are.", strange.len()));
    }
    tallies
}

/// Adds to what is on disk now, where another game may have added its own.
pub fn add(folders: &Folders, marks: &[Mark]) -> io::Result<()> {
    let _lock = Lock::take(&folders.lock())?;
    let original = read(folders)?;
    let decoded = decode(&original);
    if decoded.fault.is_some() {
        // Lines that are not text cannot be written back.
        whole::create(&folders.data.join("trainer-original.jsonl"), &original)?;
    }
    let (mut tallies, strange) = parse(&decoded.text);
    marks.iter().for_each(|mark| tallies.add(mark));
    let known =
        tallies.0.into_iter().map(|(drill, tally)| serde_json::to_string(&Line { version: VERSION, drill, tally }));
    let lines = known.chain(strange.into_iter().map(|line| Ok(line.into()))).collect::<Result<Vec<_>, _>>()?;
    whole::replace(&folders.tallies(), (lines.join("\n") + "\n").as_bytes())
}
