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
    let (path, folder) = (folders.settings(), &folders.data);
    let original = disk::read_saved(&path, MAX_BYTES)?.unwrap_or_default();
    let (old, form) = text::decode(original.clone());
    let new = settings::edit(&old, before, after).map_err(io::Error::other)?;
    if new == old {
        return Ok(());
    }
    let keep = || disk::write_new(path.parent().unwrap_or(folder), "settings-original-", ".toml", &original);
    let copy = (!form.is_clean).then(keep).transpose()?;
    // After a failure the original is still in place, and each further try would leave another copy.
    disk::write(&path, &form.encode(&new)).inspect_err(|_| _ = copy.as_deref().map(disk::remove))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_does_not_decode_cleanly_gives_every_value_and_is_kept() {
        let text = "# Zoë\r\n[sound]\r\nmusic = 5 # тихо\r\neffects = 10\r\n";
        let code_page = |text: &str| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
        let utf_16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let marked_wrongly = [b"\xEF\xBB\xBF".to_vec(), code_page(text)].concat();
        for original in [code_page(text), marked_wrongly, utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
            let folder = tempfile::tempdir().unwrap();
            let folders = Folders::locate(Some(folder.path()));
            std::fs::write(folders.settings(), &original).unwrap();
            let Reading { settings: before, warnings } = read_settings(&folders);
            assert_eq!((before.sound.music, before.sound.effects, warnings), (5, 10, vec![]));
            let mut after = before.clone();
            for music in [6, 7] {
                after.sound.music = music;
                save(&folders, &before, &after).unwrap();
                assert_eq!(read_settings(&folders).settings, after);
            }
            let kept = disk::list(folder.path()).into_iter().filter(|(name, _)| name.starts_with("settings-original"));
            assert_eq!(kept.map(|(_, path)| std::fs::read(path).unwrap()).collect::<Vec<_>>(), [original]);
        }
    }

    #[test]
    fn a_no_break_space_in_a_code_page_is_a_space() {
        let (text, _) = text::decode(b"[sound]\nmusic\xA0=\xA05\xA0\n".into());
        assert_eq!(settings::read(&text).settings.sound.music, 5);
    }
}
