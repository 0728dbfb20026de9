//! `settings.toml` on disk. What its text means is for the settings module to say.

use std::io::{self, ErrorKind};

use super::{
    Folders,
    disk::{self, Lock},
    text::{self, Decoded, GARBLED},
    whole,
};
use crate::profile::settings::{self, Reading, Settings};

const MAX_BYTES: usize = 1 << 20;

/// Never fails and creates nothing: what cannot be read gives the defaults and a warning.
pub fn read_settings(folders: &Folders) -> Reading {
    let warning = match disk::read_saved(&folders.settings(), MAX_BYTES) {
        Ok(None) => return Reading::default(),
        Ok(Some(bytes)) => match text::decode(&bytes) {
            Decoded { text, fault: Some(fault), .. } => {
                let mut reading = settings::read(&text.lines().map(|line| sound_part(line) + "\n").collect::<String>());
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
fn sound_part(line: &str) -> String {
    // A table's heading is worth more than its line, since the keys under it depend on it.
    let heading = line.find('[').zip(line.find(']')).filter(|_| !line.contains('='));
    let heading = heading.and_then(|(start, end)| line.get(start..=end));
    let sound =
        [Some(line), Some(before_comment(line)), heading].into_iter().flatten().find(|part| !part.contains(GARBLED));
    sound.map(str::to_owned).or_else(|| heading.and_then(nearest_heading)).unwrap_or_default()
}

/// A `#` within a string begins no comment.
fn before_comment(line: &str) -> &str {
    let (mut quote, mut is_escaped) = (None, false);
    for (index, letter) in line.char_indices() {
        match (quote, letter) {
            _ if is_escaped => is_escaped = false,
            (None, '#') => return &line[..index],
            (None, '"' | '\'') => quote = Some(letter),
            (Some('"'), '\\') => is_escaped = true,
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
    }
    line
}

/// The heading of ours that a garbled one differs from by a letter or two.
fn nearest_heading(garbled: &str) -> Option<String> {
    let defaults = settings::to_toml(&Settings::default());
    let headings = defaults.lines().filter(|line| line.starts_with('['));
    let (distance, nearest) = headings.map(|heading| (strsim::levenshtein(garbled, heading), heading)).min()?;
    (distance <= 2).then(|| nearest.to_owned())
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

#[cfg(test)]
mod tests {
    use super::*;

    /// `?` stands for a bad byte.
    fn sound(line: &str) -> String {
        sound_part(&line.replace('?', &GARBLED.to_string()))
    }

    #[test]
    fn a_bad_byte_in_a_heading_does_not_cost_its_table() {
        assert_eq!(["[vid?eo]", "[s?und] # loud", "[?nknown]", "ghost = ?"].map(sound), ["[video]", "[sound]", "", ""]);
    }

    #[test]
    fn a_string_is_not_cut_at_a_hash() {
        let lines = [r#"name = "No#1" # caf?"#, r#"name = "No#?""#, r##"name = "\"#" #?"##, r"name = '#\' #?"];
        assert_eq!(lines.map(sound), [r#"name = "No#1" "#, "", r##"name = "\"#" "##, r"name = '#\' "]);
    }
}
