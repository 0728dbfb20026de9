//! Finding a code in what was pasted: a link, a line of chat, or text that a mail program has wrapped.
//!
//! A marker shows where a code begins. Nothing shows where it ends, since it may be wrapped and a word is made of the
//! same letters. So it is taken to end at the end of a word, where its own format finds it whole.

mod fumen;
#[cfg(test)]
mod tests;

pub use fumen::{Fumen, fumen};

/// Text beyond this is not searched.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
pub const CHALLENGE_MARKER: &str = "BEAT";
pub const INVITATION_MARKER: &str = "t3d";
/// How many markers of one text are tried. Ordinary chat has the word "beat".
const MAX_MARKERS: usize = 100;
/// Twice the length of the longest invitation.
const MAX_DIGITS: usize = 2048;

/// Why a text gave no code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    Absent,
    Damaged,
    /// The code is of this other version.
    Version(u32),
}

/// The first challenge that `read` accepts. It is offered the digits after the marker, in upper case.
pub fn challenge<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, Miss> {
    let text = visible(text);
    let mut is_meant = false;
    for (before, after) in markers(&text, CHALLENGE_MARKER).take(MAX_MARKERS) {
        if let Some(found) = checked(after, &read) {
            return Ok(found);
        }
        is_meant |= !before.contains(char::is_alphanumeric)
            || after.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_digit());
    }
    // "Beat this" may as well lead up to a code of another kind.
    let has_other = fumen(&text).is_ok() || invitations(&text).next().is_some();
    Err(if is_meant && !has_other { Miss::Damaged } else { Miss::Absent })
}

/// The first invitation of this version that `read` accepts. It is offered the digits after the hyphen, in upper case.
pub fn invitation<T>(text: &str, version: u32, read: impl Fn(&str) -> Option<T>) -> Result<T, Miss> {
    let text = visible(text);
    let mut miss = None;
    for (theirs, body) in invitations(&text) {
        if theirs != version {
            miss.get_or_insert(Miss::Version(theirs));
        } else if let Some(found) = checked(body, &read) {
            return Ok(found);
        } else {
            miss = Some(Miss::Damaged);
        }
    }
    Err(miss.unwrap_or(Miss::Absent))
}

/// The version of each, and all that follows its hyphen.
fn invitations(text: &str) -> impl Iterator<Item = (u32, &str)> {
    markers(text, INVITATION_MARKER).take(MAX_MARKERS).filter_map(|(_, after)| {
        let body = after.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter.is_whitespace());
        let version = after[..after.len() - body.len()].replace(char::is_whitespace, "");
        Some((version.parse().ok()?, body.strip_prefix('-')?))
    })
}

/// For codes with a checksum, which tells where they end. Anything may therefore stand between their digits.
fn checked<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let mut digits = String::new();
    for word in text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if digits.len() + word.len() > MAX_DIGITS {
            break;
        }
        digits += &word.to_ascii_uppercase();
        if let Some(found) = read(&digits) {
            return Some(found);
        }
    }
    None
}

/// The text before and after each place where a word begins with `marker`, in any case.
fn markers<'a>(text: &'a str, marker: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    text.char_indices().filter_map(move |(at, _)| {
        let (before, rest) = text.split_at(at);
        let after = after_marker(rest, marker)?;
        (!before.ends_with(|letter: char| letter.is_ascii_alphanumeric())).then_some((before, after))
    })
}

/// What follows `marker`, if the text begins with it. A line may be wrapped within it.
fn after_marker<'a>(mut text: &'a str, marker: &str) -> Option<&'a str> {
    for (index, wanted) in marker.chars().enumerate() {
        text = if index == 0 { text } else { text.trim_start() };
        text = text.strip_prefix(|letter: char| letter.eq_ignore_ascii_case(&wanted))?;
    }
    Some(text)
}

/// Without the invisible characters that chat programs add.
fn visible(text: &str) -> String {
    let is_invisible = |letter| matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}');
    let searched = text.char_indices().take_while(|&(at, _)| at < MAX_TEXT_BYTES).map(|(_, letter)| letter);
    searched.filter(|&letter| !is_invisible(letter)).collect()
}
