//! Files in the data folder that hold a JSON object on each line.

use std::{io, path::PathBuf};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Folders,
    disk::{self, Lock},
    text::{Decoded, decode},
    whole,
};
use crate::text::trim_line;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    entry: T,
}

/// `None` if the line is damaged, or of another version.
pub fn parse<T: DeserializeOwned>(line: &str, version: u32) -> Option<T> {
    serde_json::from_str(line).ok().filter(|line: &Versioned<T>| line.version == version).map(|line| line.entry)
}

/// With its line feed.
pub fn write(entry: impl Serialize, version: u32) -> String {
    serde_json::to_string(&Versioned { version, entry }).expect("an entry has only text for keys") + "\n"
}

/// The lines that are not blank, each with its number.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(trim_line)).filter(|(_, line)| !line.is_empty())
}

pub struct LineFile {
    pub name: &'static str,
    pub max_bytes: usize,
}

impl LineFile {
    pub fn path(&self, folders: &Folders) -> PathBuf {
        folders.data.join(self.name)
    }

    /// Empty if there is no file yet.
    pub fn bytes(&self, folders: &Folders) -> io::Result<Vec<u8>> {
        Ok(disk::read_saved(&self.path(folders), self.max_bytes)?.unwrap_or_default())
    }

    /// Empty, with a notice, if the file cannot be read.
    pub fn text(&self, folders: &Folders, notices: &mut Vec<String>) -> Decoded {
        let notify = |error| notices.push(format!("{} cannot be read: {}.", self.name, disk::cause(&error)));
        decode(&self.bytes(folders).map_err(notify).unwrap_or_default())
    }

    /// The entries that `parse` takes. Any other lines are counted in a notice.
    pub fn load<T>(&self, folders: &Folders, parse: fn(&str) -> Option<T>, notices: &mut Vec<String>) -> Vec<T> {
        let (name, text) = (self.name, self.text(folders, notices).text);
        let entries: Vec<_> = numbered(&text).filter_map(|(_, line)| parse(line)).collect();
        let unread = numbered(&text).count() - entries.len();
        if unread > 0 {
            notices
                .push(format!("Lines of {name} that are damaged, or from a newer Tetris 3D: {unread}. They are kept."));
        }
        entries
    }

    /// Adds whole lines to what is on disk now, where another game may have added its own. No byte is dropped.
    pub fn append(&self, folders: &Folders, lines: &str) -> io::Result<()> {
        let _lock = Lock::take(&folders.lock())?;
        let mut bytes = self.bytes(folders)?;
        let Decoded { text, form, .. } = decode(&bytes);
        // A last line that was cut short must not take the next with it.
        let start = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        bytes.resize(bytes.len().next_multiple_of(if form.is_utf_8() { 1 } else { 2 }), 0);
        bytes.extend(&form.encode(&format!("{start}{lines}"))[form.encode("").len()..]);
        self.replace(folders, &bytes)
    }

    /// The caller holds the lock. It refuses a size at which none of the file could be read again.
    pub fn replace(&self, folders: &Folders, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.max_bytes {
            return Err(io::Error::other(format!("{} is full; move it out of its folder", self.name)));
        }
        whole::replace(&self.path(folders), bytes)
    }
}
