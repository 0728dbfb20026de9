//! The folder of custom games. No file in it is ever written over or removed.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{
    Folders, disk,
    drills::{self, has_extension, shown, stem_of},
    text::read_text,
    whole,
};
use crate::profile::custom::{Change, CustomGame, EXTENSION, MAX_BYTES};

const MAX_GAMES: usize = 1000;

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> Vec<CustomGame> {
    let paths = list(folders);
    if paths.len() > MAX_GAMES {
        notices.push(format!("Only the first {MAX_GAMES} custom games are listed. Move some out of their folder."));
    }
    paths.iter().take(MAX_GAMES).filter_map(|path| read(path).map_err(|notice| notices.push(notice)).ok()).collect()
}

fn list(folders: &Folders) -> Vec<PathBuf> {
    let paths = disk::list(&folders.customs()).into_iter().map(|(_, path)| path);
    paths.filter(|path| has_extension(path, EXTENSION) && path.is_file()).collect()
}

/// Whether a file from outside is for [`read`]: by its ending or, if it is some other text, by what it holds.
pub fn holds_one(path: &Path) -> bool {
    // A pipe can be read only once.
    let is_text = drills::reads(path) && path.is_file();
    has_extension(path, EXTENSION)
        || is_text && read_text(path, MAX_BYTES).is_ok_and(|(text, _)| CustomGame::is_one(&text))
}

/// The error is ready for the screen.
pub fn read(path: &Path) -> Result<CustomGame, String> {
    let text = read_text(path, MAX_BYTES).map_err(|error| error.to_string());
    let game = text.and_then(|(text, _)| CustomGame::read(&text, &stem_of(path)));
    game.map_err(|cause| format!("{} cannot be opened: {cause}.", shown(path)))
}

/// Returns what to tell the player.
pub(super) fn apply(folders: &Folders, change: &Change) -> io::Result<String> {
    match change {
        Change::Save(game) => {
            let path = whole::create(&folders.customs().join(game.file_name()), game.text().as_bytes())?;
            Ok(format!("{} is saved as games/{}.", game.name, shown(&path)))
        }
        Change::SetAside(game) => {
            let mut notice = format!("{} was changed or removed meanwhile, so no file was set aside.", game.name);
            for path in list(folders).into_iter().filter(|path| read(path).is_ok_and(|other| other == **game)) {
                let aside = whole::rename(&path, &path.with_extension("deleted"))?;
                notice = format!("The old {} is set aside as games/{}.", game.name, shown(&aside));
            }
            Ok(notice)
        }
    }
}
