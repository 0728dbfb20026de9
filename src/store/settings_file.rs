//! `settings.toml` on disk. What its text means is for the settings module to say.

use std::io::{self, ErrorKind};

use super::{
    Folders,
    disk::{self, Lock},
    text,
};
use crate::settings::{self, Reading, Settings};

const MAX_BYTES: usize = 1 << 20;

/// Never fails and creates nothing: what cannot be read gives the defaults and a warning.
pub fn read_settings(folders: &Folders) -> Reading {
    let warning = match disk::read_saved(&folders.settings(), MAX_BYTES) {
        Ok(None) => return Reading::default(),
        Ok(Some(bytes)) => match text::decode(bytes).0 {
            text if text.trim().is_empty() => "it is empty, so the defaults are in use".into(),
            text => return settings::read(&text),
        },
        Err(error) => format!("it cannot be read ({}), so the defaults are in use", disk::cause(&error)),
    };
    Reading { settings: Settings::default(), warnings: vec![warning] }
}

/// The warnings, cut down for the screen.
pub fn notice(warnings: &[String]) -> Option<String> {
    let (first, others) = warnings.split_first()?;
    Some(match others.len() {
        0 => format!("settings.toml: {first}."),
        more => format!("settings.toml: {first}. `tetris3d config` shows {more} more."),
    })
}

/// Makes the changes from `before` to `after` in the file as it is now.
pub fn save(folders: &Folders, before: &Settings, after: &Settings) -> io::Result<()> {
    let _lock = match Lock::take(&folders.lock()) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(error),
        // The lock is in the data folder, and trouble there need not stop the settings from being saved.
        lock => lock.ok(),
    };
    let (old, form) = text::decode(disk::read_saved(&folders.settings(), MAX_BYTES)?.unwrap_or_default());
    let new = settings::edit(&old, before, after).map_err(io::Error::other)?;
    if new == old { Ok(()) } else { disk::write(&folders.settings(), &form.encode(&new)) }
}
