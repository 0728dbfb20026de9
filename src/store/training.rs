//! The trainer's files: its tallies, a line for each drill, and the folder of the player's own drills.

use std::{fs, io, path::Path};

use serde::{Deserialize, Serialize};

use super::{
    Folders,
    disk::{self, Lock},
    text::{decode, read_text},
};
use crate::{
    diagram,
    text::excerpt,
    trainer::{Change, DrillFile, EXTENSION, Import, Mark, Tallies, Tally, Training},
};

const VERSION: u32 = 1;
/// Every drill on every day, for forty years.
const MAX_TALLIES_BYTES: usize = 16 << 20;
/// The largest drill is under a hundredth of this.
const MAX_DRILL_BYTES: usize = 1 << 20;
const MAX_DRILLS: usize = 1000;
/// Of the files that are read as the trainer's when they are dropped.
const EXTENSIONS: [&str; 3] = [EXTENSION, "fumen", "txt"];

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    drill: String,
    #[serde(flatten)]
    tally: Tally,
}

/// The tallies, and the lines that are damaged or newer than we know. Those are written back as they are.
fn read_tallies(folders: &Folders) -> io::Result<(Tallies, Vec<String>)> {
    let text = decode(disk::read_saved(&folders.tallies(), MAX_TALLIES_BYTES)?.unwrap_or_default()).0;
    let (mut tallies, mut strange) = (Tallies::default(), Vec::new());
    for text in text.lines().filter(|line| !line.trim().is_empty()) {
        match serde_json::from_str(text) {
            Ok(Line { version: VERSION, drill, tally }) if !tallies.0.contains_key(&drill) => {
                tallies.0.insert(drill, tally);
            }
            _ => strange.push(text.into()),
        }
    }
    Ok((tallies, strange))
}

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> Training {
    let mut training = Training::default();
    match read_tallies(folders) {
        Ok((tallies, strange)) => {
            training.tallies = tallies;
            let count = Some(strange.len()).filter(|&count| count > 0);
            notices.extend(
                count.map(|count| {
                    format!("trainer.jsonl: {count} of its lines cannot be read, and are left as they are.")
                }),
            );
        }
        Err(error) => notices.push(format!("trainer.jsonl cannot be read: {}.", disk::cause(&error))),
    }
    let mut files = disk::list(&folders.drills());
    files.retain(|(_, path)| has_extension(path, EXTENSION) && path.is_file());
    if files.len() > MAX_DRILLS {
        notices.push(format!("Only the first {MAX_DRILLS} drills are listed. Move some out of their folder."));
    }
    for (file_name, path) in files.into_iter().take(MAX_DRILLS) {
        match read_import(&path) {
            Ok(Import::Drill(drill)) => training.files.push(DrillFile { file_name, ..*drill }),
            Ok(Import::Diagram(_)) => {}
            Err(notice) => notices.push(notice),
        }
    }
    training.files.sort_by_key(|file| file.name.to_lowercase());
    training
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// Whether a dropped file is for [`read_import`].
pub fn reads(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// A drill, or a text file with a diagram in it. The error is ready for the screen.
pub fn read_import(path: &Path) -> Result<Import, String> {
    let read = || -> Result<_, Box<dyn std::error::Error>> {
        let text = read_text(path, MAX_DRILL_BYTES)?;
        Ok(match has_extension(path, EXTENSION) || DrillFile::is_one(&text) {
            true => {
                Import::Drill(DrillFile::read(&text, &path.file_stem().unwrap_or_default().to_string_lossy())?.into())
            }
            false => Import::Diagram(diagram::read(&text)?),
        })
    };
    let name = excerpt(&path.file_name().unwrap_or_default().to_string_lossy(), 60);
    read().map_err(|cause| format!("{name} cannot be opened: {cause}."))
}

/// Makes the changes, and leaves those that failed. Returns the last failure.
pub fn save(folders: &Folders, changes: &mut Vec<Change>) -> io::Result<()> {
    let marks = changes.iter().filter_map(|change| if let Change::Mark(mark) = change { Some(mark) } else { None });
    let mut result = add_marks(folders, &marks.collect::<Vec<_>>());
    let are_marks_saved = result.is_ok();
    let mut held_up = Vec::new();
    changes.retain(|change| {
        let (file_name, drill) = match change {
            Change::Mark(_) => return !are_marks_saved,
            Change::Save(drill) => (&drill.file_name, Some(drill)),
            Change::Delete(file_name) => (file_name, None),
        };
        // A later change to a file must not be undone when an earlier one is tried again.
        if !held_up.contains(file_name) {
            let path = folders.drills().join(file_name);
            match drill.map_or_else(|| set_aside(&path), |drill| disk::write(&path, drill.to_string().as_bytes())) {
                Ok(()) => return false,
                failure => result = failure,
            }
        }
        held_up.push(file_name.clone());
        true
    });
    result
}

fn set_aside(path: &Path) -> io::Result<()> {
    if path.exists() { fs::rename(path, path.with_extension("deleted")) } else { Ok(()) }
}

/// Adds to what is on disk now, where another game may have added its own.
fn add_marks(folders: &Folders, marks: &[&Mark]) -> io::Result<()> {
    if marks.is_empty() {
        return Ok(());
    }
    let _lock = Lock::take(&folders.lock())?;
    let (mut tallies, strange) = read_tallies(folders)?;
    marks.iter().for_each(|mark| tallies.add(mark));
    let known =
        tallies.0.into_iter().map(|(drill, tally)| serde_json::to_string(&Line { version: VERSION, drill, tally }));
    let lines = known.chain(strange.into_iter().map(Ok)).collect::<Result<Vec<_>, _>>()?;
    disk::write(&folders.tallies(), (lines.join("\n") + "\n").as_bytes())
}

#[cfg(test)]
mod tests;
