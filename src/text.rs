//! Text from outside the game: reading it line by line, and keeping it from acting on a terminal.

pub mod codes;
mod lines;

use std::{
    fmt::{self, Display},
    io::{self, Write},
    path::Path,
};

pub use lines::{Line, Lines, trim_line};

/// Whether a decoded line shows that its bytes were not UTF-8 or marked UTF-16. The decoder leaves U+FFFD for what it
/// cannot read, and no text has a NUL.
pub fn is_garbled(line: &str) -> bool {
    line.contains([char::REPLACEMENT_CHARACTER, '\0'])
}

/// Control characters, and the marks that reorder or break the text around them.
pub fn is_active(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The escapes are JSON's, so that JSON which passes through here still means the same.
fn escape(text: &str, kept: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_active(letter) && !kept.contains(&letter) {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// Someone else's text as part of a line of ours, which it cannot end.
pub fn one_line(text: &str) -> String {
    escape(text, &[])
}

/// The start of someone else's text, on one line.
pub fn excerpt(text: &str, max_letters: usize) -> String {
    let start = one_line(&text.chars().take(max_letters + 1).collect::<String>());
    match start.char_indices().nth(max_letters) {
        Some((end, _)) => format!("{}...", &start[..end]),
        None => start,
    }
}

/// A path as part of a line.
pub fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}

/// Just its last part, and short enough for the screen.
pub fn file_name(path: &Path) -> String {
    excerpt(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy(), 60)
}

/// Everything that the game prints goes through this, so no message can forget to escape what it quotes.
pub struct Terminal<W>(pub W);

impl<W: Write> Write for Terminal<W> {
    /// Formatting and serialising write whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) {
            self.0.write_all(bytes)?;
        } else {
            self.0.write_all(escape(&String::from_utf8_lossy(bytes), &['\n', '\t']).as_bytes())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes one line of progress or warning to standard error.
pub fn tell(line: impl Display) {
    // If standard error is gone, there is nobody left to tell.
    let _ = writeln!(Terminal(io::stderr().lock()), "{line}");
}

/// An error's message as a sentence for the screen.
pub fn sentence(error: impl Display) -> String {
    let mut text = format!("{error}.");
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// A number with its noun: `1 queue`, `2 losses` or `2 LINES`.
pub fn counted<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> impl Display {
    let ending = match noun.chars().next_back() {
        _ if number == N::from(1) => "",
        Some('s') => "es",
        Some('S') => "ES",
        Some(last) if last.is_uppercase() => "S",
        _ => "s",
    };
    fmt::from_fn(move |f| write!(f, "{number} {noun}{ending}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(text: impl Display) -> String {
        let mut terminal = Terminal(Vec::new());
        write!(terminal, "{text}").unwrap();
        String::from_utf8(terminal.0).unwrap()
    }

    #[test]
    fn a_terminal_gets_letters_and_our_own_layout_only() {
        assert_eq!(printed("Zoë\t←\n\u{1B}[2J\r\u{9B}\u{202E}"), "Zoë\t←\n\\u001b[2J\\u000d\\u009b\\u202e");
    }

    #[test]
    fn a_noun_that_ends_in_s_takes_es() {
        assert_eq!(
            format!("{}, {}, {}", counted(1, "loss"), counted(0, "loss"), counted(2, "PRESS")),
            "1 loss, 0 losses, 2 PRESSES"
        );
    }

    #[test]
    fn escaped_json_means_the_same() {
        let json = serde_json::json!({ "name": "\\\u{202E}\u{7F}\u{1B}" });
        assert!(printed(&json).bytes().all(|byte| byte.is_ascii_graphic()));
        assert_eq!(serde_json::from_str::<serde_json::Value>(&printed(&json)).unwrap(), json);
    }

    #[test]
    fn a_plural_follows_the_case_of_its_noun() {
        let words = [(0, "queue"), (1, "queue"), (2, "ALL CLEAR")].map(|(n, noun)| counted(n, noun).to_string());
        assert_eq!(words, ["0 queues", "1 queue", "2 ALL CLEARS"]);
    }

    #[test]
    fn an_excerpt_is_short_and_stays_on_its_line() {
        assert_eq!([excerpt("é\nbcd", 8), excerpt("abc", 3)], ["é\\u000ab...", "abc"]);
    }
}
