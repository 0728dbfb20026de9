//! `settings.toml` on disk. What its text means is for the settings module to say.

use std::io::{self, ErrorKind};

use super::{
    Folders,
    disk::{self, Lock},
    text::{self, Decoded},
    whole,
};
use crate::{
    profile::settings::{self, Reading, Settings},
    text::is_garbled,
};

const MAX_BYTES: usize = 1 << 20;

/// Never fails and creates nothing: what cannot be read gives the defaults and a warning.
pub fn read_settings(folders: &Folders) -> Reading {
    let warning = match disk::read_saved(&folders.settings(), MAX_BYTES) {
        Ok(None) => return Reading::default(),
        Ok(Some(bytes)) => match text::decode(&bytes) {
            Decoded { text, fault: Some(fault), .. } => {
                let mut reading =
                    settings::read(&text.lines().flat_map(|line| [sound_part(line), "\n"]).collect::<String>());
                reading.warnings.insert(0, format!("{fault}, since changes are not saved until then"));
                return reading;
            }
            Decoded { text, .. } if text.trim().is_empty() => "it is empty, so the defaults are in use".into(),
            Decoded { text, .. } => return settings::read(&text),
        },
        Err(error) => format!("it cannot be read ({}), so the defaults are in use", disk::cause(&error)),
    };
    Reading { settings: Settings::default(), warnings: vec![warning] }
}

/// What can be trusted of a line. Taking the rest out leaves the other lines valid TOML.
fn sound_part(line: &str) -> &str {
    // A table's heading is worth more than its line, since the keys under it depend on it.
    let heading = line.find('[').zip(line.find(']')).filter(|_| !line.contains('='));
    let heading = heading.and_then(|(start, end)| line.get(start..=end));
    let before_comment = line.split('#').next();
    [Some(line), before_comment, heading].into_iter().flatten().find(|part| !is_garbled(part)).unwrap_or_default()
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
    let path = folders.settings();
    let Decoded { text: old, form, fault } = text::decode(&disk::read_saved(&path, MAX_BYTES)?.unwrap_or_default());
    fault.map_or(Ok(()), |fault| Err(io::Error::other(fault)))?;
    let new = settings::edit(&old, before, after).map_err(io::Error::other)?;
    if new == old { Ok(()) } else { whole::replace(&path, &form.encode(&new)) }
}
