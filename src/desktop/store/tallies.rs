//! `trainer.jsonl`: how each drill has gone, a line for each.

use std::io;

use serde::{Deserialize, Serialize};

use super::{
    Folders,
    disk::Lock,
    lines::{self, LineFile},
    text::{GARBLED, decode},
    whole,
};
use crate::search::trainer::{Mark, Tallies, Tally};

const VERSION: u32 = 1;
/// It holds every drill on every day, for forty years.
pub const FILE: LineFile = LineFile { name: "trainer.jsonl", max_bytes: 16 << 20 };

#[derive(Serialize, Deserialize)]
struct Line {
    drill: String,
    #[serde(flatten)]
    tally: Tally,
}

/// The tallies, and the lines that are damaged or newer than we know. Those are written back as they are.
fn parse(text: &str) -> (Tallies, Vec<&str>) {
    let (mut tallies, mut unread) = (Tallies::default(), Vec::new());
    for (_, line) in lines::numbered(text).filter(|(_, line)| !line.contains(GARBLED)) {
        match lines::parse(line, VERSION) {
            Some(Line { drill, tally }) if !tallies.0.contains_key(&drill) => _ = tallies.0.insert(drill, tally),
            _ => unread.push(line),
        }
    }
    (tallies, unread)
}

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> Tallies {
    let decoded = FILE.text(folders, notices);
    let (tallies, unread) = parse(&decoded.text);
    notices.extend(decoded.fault.map(|fault| format!("trainer.jsonl: {fault}.")));
    if !unread.is_empty() {
        notices.push(format!("trainer.jsonl: {} of its lines cannot be read, and are left as they are.", unread.len()));
    }
    tallies
}

/// Adds to what is on disk now, where another game may have added its own.
pub fn add(folders: &Folders, marks: &[Mark]) -> io::Result<()> {
    let _lock = Lock::take(&folders.lock())?;
    let original = FILE.bytes(folders)?;
    let decoded = decode(&original);
    if decoded.fault.is_some() {
        // Lines that are not text cannot be written back.
        whole::create(&folders.data.join("trainer-original.jsonl"), &original)?;
    }
    let (mut tallies, unread) = parse(&decoded.text);
    marks.iter().for_each(|mark| tallies.add(mark));
    let known = tallies.0.into_iter().map(|(drill, tally)| lines::write(Line { drill, tally }, VERSION));
    let text: String = known.chain(unread.into_iter().map(|line| format!("{line}\n"))).collect();
    FILE.replace(folders, text.as_bytes())
}
