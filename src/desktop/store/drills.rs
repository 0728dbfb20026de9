//! The folder of the player's own drills. Each change goes by what is in it at that moment, not by what was listed.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
};

use super::{
    Folders,
    disk::{self, Lock},
    documents::{self, stem_of},
    text::read_text,
    whole,
};
use crate::{
    search::trainer::{DrillChange, DrillFile, DrillKey, EXTENSION, Filed, MAX_DRILL_BYTES, OwnDrill},
    text::file_name,
};

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> Vec<OwnDrill> {
    documents::load(&documents::list(&folders.drills(), EXTENSION), "drills", read, notices)
}

fn read(path: &Path) -> Result<OwnDrill, String> {
    Ok(OwnDrill { key: key_of(path), file: documents::read(path, MAX_DRILL_BYTES, DrillFile::read)? })
}

fn key_of(path: &Path) -> DrillKey {
    DrillKey::File(path.file_name().unwrap_or_default().to_string_lossy().into())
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
                let notice = match documents::set_aside(&path) {
                    Err(error) if error.kind() == io::ErrorKind::NotFound => format!("{name} was gone already."),
                    aside => format!("{name} is set aside as drills/{}.", file_name(&aside?)),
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
    let paths = documents::list(&folders.drills(), EXTENSION);
    let others: Vec<_> = paths.into_iter().filter_map(|path| Some((read(&path).ok()?.file, path))).collect();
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
            let (is_there, beside) = (path.exists(), read(path).ok());
            let (new_path, file, mut notice) = add(folders, after)?;
            if is_there {
                notice += &format!(" {} is left as it is: {cause}.", file_name(path));
            }
            Filed { was, now: Some(OwnDrill { key: key_of(&new_path), file }), beside, notice }
        }
    })
}

fn saved(drill: &DrillFile, path: &Path) -> String {
    format!("{} is saved as drills/{}.", drill.name, file_name(path))
}
