//! The folder of custom games. No file in it is ever written over, and only a draft's is removed.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{
    Folders,
    documents::{self, has_extension},
    whole,
};
use crate::{
    profile::custom::{Change, CustomGame, EXTENSION, MAX_BYTES, Shelf},
    text::file_name,
};

const DRAFT_EXTENSION: &str = "draft";

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> Shelf {
    let load =
        |extension| documents::load(&documents::list(&folders.customs(), extension), "custom games", read, notices);
    let [saved, drafts] = [EXTENSION, DRAFT_EXTENSION].map(load);
    Shelf::new(saved, drafts)
}

fn files_of(folders: &Folders, extension: &str, game: &CustomGame) -> impl Iterator<Item = PathBuf> {
    let paths = documents::list(&folders.customs(), extension);
    paths.into_iter().filter(move |path| read(path).is_ok_and(|other| other == *game))
}

fn read(path: &Path) -> Result<CustomGame, String> {
    let parse = if has_extension(path, DRAFT_EXTENSION) { CustomGame::read_draft } else { CustomGame::read };
    documents::read(path, MAX_BYTES, parse)
}

/// Returns what to tell the player, who is not told of drafts.
pub fn apply(folders: &Folders, change: &Change) -> io::Result<Option<String>> {
    match change {
        Change::Save(game) => {
            let path = whole::create(&folders.customs().join(game.file_name()), game.text().as_bytes())?;
            Ok(Some(format!("{} is saved as games/{}.", game.name, file_name(&path))))
        }
        Change::SetAside(game) => {
            let mut notice = format!("{} was changed or removed meanwhile, so no file was set aside.", game.name);
            for path in files_of(folders, EXTENSION, game) {
                let aside = documents::set_aside(&path)?;
                notice = format!("The old {} is set aside as games/{}.", game.name, file_name(&aside));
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
