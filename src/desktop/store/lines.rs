//! Small files of a line for each entry, in which nothing is ever dropped or rewritten.

use std::io;

use super::{
    Folders,
    disk::{self, Lock},
    text::{Decoded, decode},
    whole,
};

/// Those that `parse` takes, and a notice if the file or any line could not be read.
pub fn read<T>(
    folders: &Folders,
    name: &str,
    max_bytes: usize,
    parse: impl Fn(&str) -> Option<T>,
) -> (Vec<T>, Option<String>) {
    let text = match disk::read_saved(&folders.data.join(name), max_bytes) {
        Ok(bytes) => decode(&bytes.unwrap_or_default()).text,
        Err(error) => return (Vec::new(), Some(format!("{name} cannot be read: {}.", disk::cause(&error)))),
    };
    let lines = text.lines().map(|line| line.trim().trim_start_matches('\u{feff}')).filter(|line| !line.is_empty());
    let entries: Vec<_> = lines.clone().filter_map(parse).collect();
    let unread = lines.count() - entries.len();
    let notice = format!("Lines of {name} that are damaged, or from a newer Tetris 3D: {unread}. They are kept.");
    (entries, (unread > 0).then_some(notice))
}

/// Adds whole lines to what is on disk now, where another game may have added its own.
pub fn append(folders: &Folders, name: &str, max_bytes: usize, lines: &str) -> io::Result<()> {
    let (_lock, path) = (Lock::take(&folders.lock())?, folders.data.join(name));
    let mut bytes = disk::read_saved(&path, max_bytes)?.unwrap_or_default();
    let Decoded { text, form, .. } = decode(&bytes);
    // A last line that was cut short must not take the next with it.
    let start = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    bytes.resize(bytes.len().next_multiple_of(if form.is_utf_8() { 1 } else { 2 }), 0);
    bytes.extend(&form.encode(&format!("{start}{lines}"))[form.encode("").len()..]);
    whole::replace(&path, &bytes)
}
