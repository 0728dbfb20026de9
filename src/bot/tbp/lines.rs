//! Reading lines from a program that may send anything, and quoting them safely.

use std::io::{self, BufRead, Read};

/// The longest real message, a board, has about 3 kB.
const MOST_LINE_BYTES: u64 = 1 << 20;

/// The next line without surrounding space or byte-order mark, or `None` at the end. One that is too long is an
/// error of the kind [`io::ErrorKind::InvalidData`].
pub fn read_line(reader: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    match reader.take(MOST_LINE_BYTES + 1).read_until(b'\n', &mut bytes)? as u64 {
        0 => return Ok(None),
        1..=MOST_LINE_BYTES => {}
        _ => return Err(io::Error::new(io::ErrorKind::InvalidData, "a line is longer than 1 MiB")),
    }
    // JSON never holds a zero byte, and without them the UTF-16 that PowerShell writes reads as the ASCII it is.
    bytes.retain(|&byte| byte != 0);
    let text = bytes.strip_prefix(b"\xFF\xFE").or(bytes.strip_prefix(b"\xFE\xFF")).unwrap_or(&bytes);
    Ok(Some(String::from_utf8_lossy(text).trim_start_matches('\u{FEFF}').trim().to_owned()))
}

/// The start of someone else's text, with nothing in it that a terminal would act on.
pub fn excerpt(text: &str, most_characters: usize) -> String {
    let mut characters = text.trim().chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = characters.by_ref().take(most_characters).collect();
    if characters.next().is_some() { start + "..." } else { start }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(mut bytes: &[u8]) -> Vec<String> {
        std::iter::from_fn(|| read_line(&mut bytes).unwrap()).filter(|line| !line.is_empty()).collect()
    }

    #[test]
    fn marks_line_endings_and_utf_16_read_like_clean_text() {
        let text = "\u{FEFF} {}\r\n\r\n[1] \r\n";
        assert_eq!(lines(text.as_bytes()), ["{}", "[1]"]);
        assert_eq!(lines(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), ["{}", "[1]"]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = read_line(&mut io::BufReader::new(io::repeat(b'x'))).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
    }

    #[test]
    fn an_excerpt_is_short_and_has_no_control_characters() {
        assert_eq!(excerpt("a\u{1B}[2Jbcdef", 6), "a [2Jb...");
    }
}
