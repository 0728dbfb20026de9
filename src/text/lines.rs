//! Lines of text as editors and shells really write them: UTF-8 or marked UTF-16, with any line ending.

use std::io::{self, BufReader, Bytes, Read};

use encoding_rs_io::DecodeReaderBytes;

/// Besides blanks: joining files leaves a byte-order mark on any line, and Windows' `copy` adds Ctrl-Z at the end.
pub fn trim_line(line: &str) -> &str {
    line.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{1A}'))
}

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// Without the blanks at either end. One that was not text is [`super::is_garbled`].
    Text(String),
    /// Reported as soon as the limit is passed, since the line may have no end.
    TooLong,
}

/// Never waits for more than the line that it returns.
pub struct Lines<R> {
    bytes: Bytes<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    max_bytes: usize,
    after_carriage_return: bool,
    /// Within the rest of a line that was too long.
    skipping: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, max_bytes: usize) -> Self {
        let bytes = BufReader::new(DecodeReaderBytes::new(input)).bytes();
        Self { bytes, max_bytes, after_carriage_return: false, skipping: false }
    }

    fn line(&mut self) -> io::Result<Option<Line>> {
        let mut line = Vec::new();
        loop {
            let byte = self.bytes.next().transpose()?;
            let follows_return = std::mem::replace(&mut self.after_carriage_return, byte == Some(b'\r'));
            match byte {
                None if line.is_empty() => return Ok(None),
                Some(b'\n') if follows_return => {}
                Some(b'\n' | b'\r') if self.skipping => self.skipping = false,
                None | Some(b'\n' | b'\r') => break,
                Some(_) if self.skipping => {}
                Some(_) if line.len() == self.max_bytes => {
                    self.skipping = true;
                    return Ok(Some(Line::TooLong));
                }
                Some(byte) => line.push(byte),
            }
        }
        Ok(Some(Line::Text(trim_line(&String::from_utf8_lossy(&line)).to_owned())))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<Line> {
        Lines::new(bytes, 20).map(Result::unwrap).collect()
    }

    #[test]
    fn marks_line_endings_and_utf_16_read_like_clean_text() {
        let expected = ["{}", "", "[1]", "2"].map(|text| Line::Text(text.into()));
        let marked = "\u{FEFF} {}\r\n\r\n[1] \r2\r\n";
        for text in [marked, "{}\r\n\n[1]\n2"] {
            assert_eq!(lines(text.as_bytes()), expected);
        }
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(lines(&marked.encode_utf16().flat_map(order).collect::<Vec<_>>()), expected);
        }
    }

    #[test]
    fn other_bytes_garble_their_own_line_only() {
        let is_garbled = |line| matches!(line, Line::Text(text) if crate::text::is_garbled(&text));
        let found: Vec<_> = lines(b"Zo\xEB\nZo\xC3\xAB\n1\x002\x00\n12").into_iter().map(is_garbled).collect();
        assert_eq!(found, [true, false, true, false]);
    }

    #[test]
    fn an_endless_line_is_refused_and_a_long_one_costs_no_other() {
        for byte in [b'x', 0] {
            assert_eq!(Lines::new(io::repeat(byte), 20).next().unwrap().unwrap(), Line::TooLong);
        }
        assert_eq!(lines(("x".repeat(70) + "\r\ny").as_bytes()), [Line::TooLong, Line::Text("y".into())]);
    }
}
