//! The folder of custom games. No file in it is ever written over, and only a draft's is removed.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{
    Folders, disk,
    drills::{self, has_extension, shown, stem_of},
    text::read_text,
    whole,
};
use crate::profile::custom::{Change, CustomGame, EXTENSION, MAX_BYTES, Shelf};

const MAX_GAMES: usize = 1000;
const DRAFT_EXTENSION: &str = "draft";

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> Shelf {
    let [saved, drafts] = [EXTENSION, DRAFT_EXTENSION].map(|extension| {
        let paths = list(folders, extension);
        if paths.len() > MAX_GAMES {
            notices.push(format!("Only the first {MAX_GAMES} custom games are listed. Move some out of their folder."));
        }
        paths.iter().take(MAX_GAMES).filter_map(|path| read(path).map_err(|notice| notices.push(notice)).ok()).collect()
    });
    Shelf::new(saved, drafts)
}

fn list(folders: &Folders, extension: &str) -> Vec<PathBuf> {
    let paths = disk::list(&folders.customs()).into_iter().map(|(_, path)| path);
    paths.filter(|path| has_extension(path, extension) && path.is_file()).collect()
}

fn files_of(folders: &Folders, extension: &str, game: &CustomGame) -> impl Iterator<Item = PathBuf> {
    list(folders, extension).into_iter().filter(move |path| read(path).is_ok_and(|other| other == *game))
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
    let read = if has_extension(path, DRAFT_EXTENSION) { CustomGame::read_draft } else { CustomGame::read };
    let game = text.and_then(|(text, _)| read(&text, &stem_of(path)));
    game.map_err(|cause| format!("{} cannot be opened: {cause}.", shown(path)))
}

/// Returns what to tell the player, who is not told of drafts.
pub(super) fn apply(folders: &Folders, change: &Change) -> io::Result<Option<String>> {
    match change {
        Change::Save(game) => {
            let path = whole::create(&folders.customs().join(game.file_name()), game.text().as_bytes())?;
            Ok(Some(format!("{} is saved as games/{}.", game.name, shown(&path))))
        }
        Change::SetAside(game) => {
            let mut notice = format!("{} was changed or removed meanwhile, so no file was set aside.", game.name);
            for path in files_of(folders, EXTENSION, game) {
                let aside = whole::rename(&path, &path.with_extension("deleted"))?;
                notice = format!("The old {} is set aside as games/{}.", game.name, shown(&aside));
            }
            Ok(Some(notice))
        }
        Change::KeepDraft(game) => {
            let path = folders.customs().join(game.file_name()).with_extension(DRAFT_EXTENSION);
            whole::create(&path, game.text().as_bytes()).map(|_| None)
        }
        Change::DropDraft(game) => {
            files_of(folders, DRAFT_EXTENSION, game).try_for_each(fs::remove_file).map(|()| None)
        }
    }
}
