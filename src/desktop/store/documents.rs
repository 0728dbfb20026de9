//! Text files that a player may write, swap and keep in a folder, such as drills and custom games.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use super::{disk, text::read_text, whole};
use crate::text::file_name;

const MAX_LISTED: usize = 1000;

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

pub fn list(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = disk::list(folder).into_iter().map(|(_, path)| path);
    paths.filter(|path| has_extension(path, extension) && path.is_file()).collect()
}

/// Each that cannot be read becomes a notice. `plural` is what they are called.
pub fn load<T>(
    paths: &[PathBuf],
    plural: &str,
    read: fn(&Path) -> Result<T, String>,
    notices: &mut Vec<String>,
) -> Vec<T> {
    if paths.len() > MAX_LISTED {
        notices.push(format!("Only the first {MAX_LISTED} {plural} are listed. Move some out of their folder."));
    }
    paths.iter().take(MAX_LISTED).filter_map(|path| read(path).map_err(|notice| notices.push(notice)).ok()).collect()
}

/// `parse` is given the text, and the file's name without its ending. The error is ready for the screen.
pub fn read<T, E: Display>(
    path: &Path,
    max_bytes: usize,
    parse: impl FnOnce(&str, &str) -> Result<T, E>,
) -> Result<T, String> {
    let (text, _) = read_text(path, max_bytes).map_err(|cause| refusal(path, cause))?;
    parse(&text, &stem_of(path)).map_err(|cause| refusal(path, cause))
}

pub fn refusal(path: &Path, cause: impl Display) -> String {
    format!("{} cannot be opened: {cause}.", file_name(path))
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Deletes it in a way that can be undone, and returns its new path.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    whole::rename(path, &path.with_extension("deleted"))
}
