//! What the files of drills and of custom games share: which lines are notes, how a row is drawn, and their names.

use crate::{
    rules::well::{Board, WIDTH},
    text,
};

/// What a line that is neither blank nor a note says.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    /// The first, which gives the version.
    Mark(&'a str),
    Field {
        key: &'a str,
        value: &'a str,
    },
    Row(&'a str),
}

/// Each with its place among all the lines, from 0.
pub fn contents(text: &str) -> impl Iterator<Item = (usize, Content<'_>)> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).enumerate();
    let mut lines = lines.skip_while(|(_, line)| line.is_empty() || line.starts_with('#'));
    let mark = lines.next().map(|(index, line)| (index, Content::Mark(line)));
    let draws_with_hashes = lines.clone().any(|(_, line)| line.contains('#') && is_hash_row(line));
    // Ten hashes may as well be a rule between notes, so the other rows decide.
    let is_note =
        move |line: &str| line.starts_with('#') && !is_hash_row(line) && !(draws_with_hashes && is_full(line));
    let others = lines.filter(move |(_, line)| !line.is_empty() && !is_note(line));
    mark.into_iter().chain(others.map(|(index, line)| match line.split_once(':') {
        Some((key, value)) => (index, Content::Field { key: key.trim(), value: value.trim() }),
        None => (index, Content::Row(line)),
    }))
}

/// Whether a line is a row that is not all hashes, or plainly one with a cell too few or too many.
fn is_hash_row(line: &str) -> bool {
    let cells = cells(line);
    // Such as "####--####": it is refused as a row, rather than lost as a note.
    let is_misdrawn = line.starts_with("##")
        && line.chars().count().abs_diff(WIDTH) <= 2
        && line.trim_start_matches('#').contains('#')
        && !line.contains(char::is_alphanumeric);
    if is_misdrawn {
        return true;
    }
    if !line.chars().all(|letter| matches!(letter, '#' | '.' | '_') || letter.is_whitespace()) {
        // A note's words may happen to be spelt with the pieces' letters, as in "# lots slits".
        let words = || line.split_whitespace();
        return (words().count() == 1 || words().all(|word| word.len() == 1)) && row(line).is_ok();
    }
    // One hash before a whole row takes that row out.
    let is_miscounted = cells.len().abs_diff(WIDTH) == 1 && line.matches('#').count() > 1;
    cells.contains('.') && (cells.len() == WIDTH || is_miscounted)
}

fn is_full(line: &str) -> bool {
    line.replace(char::is_whitespace, "") == "#".repeat(WIDTH)
}

fn cells(line: &str) -> String {
    line.replace('_', ".").replace('#', "X").replace(char::is_whitespace, "")
}

/// As [`Board::to_text`] would write it.
pub fn row(line: &str) -> Result<String, String> {
    let cells = cells(line).to_ascii_uppercase();
    let cure =
        || format!("\"{}\" is no row; write {WIDTH} cells, each '.', X or one of IOTSZJL", text::excerpt(line, 20));
    Board::from_text(&[&cells]).map(|_| cells.clone()).map_err(|_| cure())
}

/// Without what people vary: letter case, spaces and hyphens.
pub fn squeezed(text: &str) -> String {
    text.to_lowercase().replace(|letter: char| letter.is_whitespace() || matches!(letter, '-' | '_'), "")
}

/// What to call a new file. Only plain letters and digits of the name get there. The checksum keeps apart the names
/// that this makes alike, and keeps clear of those that Windows reserves.
pub fn file_name(name: &str, extension: &str) -> String {
    let lower = name.to_lowercase();
    let words: Vec<_> = lower.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let stem = if words.is_empty() { extension.into() } else { words.join("-") };
    format!("{stem}-{:08x}.{extension}", crc32fast::hash(lower.as_bytes()))
}
