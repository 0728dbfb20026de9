//! The folder of the player's own drills. Each change goes by what is in it at that moment, not by what was listed.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
};

use super::{
    Folders,
    disk::{self, Lock},
    text::read_text,
    whole,
};
use crate::{
    rules::diagram,
    search::trainer::{DrillChange, DrillFile, DrillKey, EXTENSION, Filed, Import, MAX_DRILL_BYTES, OwnDrill},
    text::excerpt,
};

const MAX_DRILLS: usize = 1000;
/// Of the files that are read as the trainer's when they are dropped.
const EXTENSIONS: [&str; 3] = [EXTENSION, "fumen", "txt"];

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> Vec<OwnDrill> {
    let paths = list(folders);
    if paths.len() > MAX_DRILLS {
        notices.push(format!("Only the first {MAX_DRILLS} drills are listed. Move some out of their folder."));
    }
    let read = |path: &PathBuf| read_own(path).map_err(|notice| notices.push(notice)).ok();
    paths.iter().take(MAX_DRILLS).filter_map(read).collect()
}

fn list(folders: &Folders) -> Vec<PathBuf> {
    let paths = disk::list(&folders.drills()).into_iter().map(|(_, path)| path);
    paths.filter(|path| has_extension(path, EXTENSION) && path.is_file()).collect()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// Whether a dropped file is for [`read_import`].
pub fn reads(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// A drill, or a text file with a diagram in it. The error is ready for the screen.
pub fn read_import(path: &Path) -> Result<Import, String> {
    let read = || -> Result<_, Box<dyn std::error::Error>> {
        let (text, _) = read_text(path, MAX_DRILL_BYTES)?;
        Ok(match has_extension(path, EXTENSION) || DrillFile::is_one(&text) {
            true => Import::Drill(DrillFile::read(&text, &stem_of(path))?.into()),
            false => Import::Diagram(diagram::read(&text)?),
        })
    };
    read().map_err(|cause| format!("{} cannot be opened: {cause}.", shown(path)))
}

fn read_own(path: &Path) -> Result<OwnDrill, String> {
    let Import::Drill(drill) = read_import(path)? else { unreachable!("a file with that ending is read as a drill") };
    Ok(OwnDrill { key: key_of(path), file: *drill })
}

fn key_of(path: &Path) -> DrillKey {
    DrillKey::File(path.file_name().unwrap_or_default().to_string_lossy().into())
}

pub(super) fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

pub fn shown(path: &Path) -> String {
    excerpt(&path.file_name().unwrap_or_default().to_string_lossy(), 60)
}

/// Carries out changes, in the order in which they were asked for.
#[derive(Default)]
pub struct Drills {
    /// Where each drill went that the game may still know by another key.
    added: HashMap<u32, String>,
}

impl Drills {
    pub fn apply(&mut self, folders: &Folders, change: &DrillChange) -> io::Result<Filed> {
        // Two games must not give their drills one name, since the success rate is kept under it.
        let _lock = Lock::take(&folders.lock())?;
        match change {
            DrillChange::Add { ticket, drill } => {
                let (path, file, notice) = add(folders, drill)?;
                self.added.insert(*ticket, path.file_name().unwrap_or_default().to_string_lossy().into());
                let now = Some(OwnDrill { key: key_of(&path), file });
                Ok(Filed { was: DrillKey::Unsaved(*ticket), now, beside: None, notice })
            }
            DrillChange::Edit { key, before, after } => edit(folders, &self.path_of(folders, key), before, after),
            DrillChange::Delete { key, name } => {
                let path = self.path_of(folders, key);
                let notice = match whole::rename(&path, &path.with_extension("deleted")) {
                    Err(error) if error.kind() == io::ErrorKind::NotFound => format!("{name} was gone already."),
                    aside => format!("{name} is set aside as drills/{}.", shown(&aside?)),
                };
                Ok(Filed { was: key_of(&path), now: None, beside: None, notice })
            }
        }
    }

    fn path_of(&self, folders: &Folders, key: &DrillKey) -> PathBuf {
        folders.drills().join(match key {
            DrillKey::File(name) => name,
            DrillKey::Unsaved(ticket) => self.added.get(ticket).expect("a drill is added before it is changed"),
        })
    }
}

/// Returns its file, the drill as that has it, and what to tell the player.
fn add(folders: &Folders, drill: &DrillFile) -> io::Result<(PathBuf, DrillFile, String)> {
    let others: Vec<_> =
        list(folders).into_iter().filter_map(|path| Some((read_own(&path).ok()?.file, path))).collect();
    if let Some((same, path)) = others.iter().find(|(other, _)| other.is_copy_of(drill)) {
        return Ok((path.clone(), same.clone(), format!("{} is among your drills already.", same.name)));
    }
    let drill = drill.named_apart_from(others.iter().map(|(other, _)| other));
    let path = whole::create(&folders.drills().join(drill.file_name()), drill.text().as_bytes())?;
    let notice = saved(&drill, &path);
    Ok((path, drill, notice))
}

/// Makes the changes from `before` to `after` in the file as it is now. If it cannot take them, it is left alone and
/// `after` becomes a new drill.
fn edit(folders: &Folders, path: &Path, before: &DrillFile, after: &DrillFile) -> io::Result<Filed> {
    let merge = || -> Result<DrillFile, String> {
        let (text, form) = read_text(path, MAX_DRILL_BYTES).map_err(|error| error.to_string())?;
        let theirs = DrillFile::read(&text, &stem_of(path)).map_err(|error| error.to_string())?;
        let merged = theirs.merged(before, after).ok_or("it was changed meanwhile, in ways that clash with yours")?;
        whole::replace(path, &form.encode(merged.text())).map_err(|error| disk::cause(&error))?;
        Ok(merged)
    };
    let was = key_of(path);
    Ok(match merge() {
        Ok(file) => {
            Filed { notice: saved(&file, path), now: Some(OwnDrill { key: was.clone(), file }), beside: None, was }
        }
        Err(cause) => {
            let (is_there, beside) = (path.exists(), read_own(path).ok());
            let (new_path, file, mut notice) = add(folders, after)?;
            if is_there {
                notice += &format!(" {} is left as it is: {cause}.", shown(path));
            }
            Filed { was, now: Some(OwnDrill { key: key_of(&new_path), file }), beside, notice }
        }
    })
}

fn saved(drill: &DrillFile, path: &Path) -> String {
    format!("{} is saved as drills/{}.", drill.name, shown(path))
}
