//! Lines of text as editors and shells really save them: UTF-8 or UTF-16, with any line ending.

use std::io::{self, BufRead, Bytes};

/// Over two million moves.
pub const MAX_LINE_BYTES: usize = 16 << 20;

pub enum Line {
    /// Without the blanks at either end.
    Text(String),
    /// Reported as soon as the limit is passed, since the line may have no end.
    TooLong,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// Never reads beyond the end of the line that it returns.
pub struct Lines<R> {
    bytes: Bytes<R>,
    /// Known once two bytes have arrived.
    encoding: Option<Encoding>,
    /// Bytes that were read to find the encoding, last first.
    unread: Vec<u8>,
    after_carriage_return: bool,
    /// Within the rest of a line that was too long.
    skipping: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { bytes: input.bytes(), encoding: None, unread: Vec::new(), after_carriage_return: false, skipping: false }
    }

    fn detect_encoding(&mut self) -> io::Result<Encoding> {
        self.unread = self.bytes.by_ref().take(2).collect::<io::Result<_>>()?;
        let encoding = match self.unread[..] {
            [0xFF, 0xFE] | [1..=0x7F, 0] => Encoding::Utf16Little,
            [0xFE, 0xFF] | [0, 1..=0x7F] => Encoding::Utf16Big,
            _ => Encoding::Utf8,
        };
        self.unread.reverse();
        Ok(*self.encoding.insert(encoding))
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        self.unread.pop().map(Ok).or_else(|| self.bytes.next()).transpose()
    }

    fn code_unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let Some(first) = self.byte()? else { return Ok(None) };
        Ok(match encoding {
            Encoding::Utf8 => Some(first.into()),
            Encoding::Utf16Little => self.byte()?.map(|second| u16::from_le_bytes([first, second])),
            Encoding::Utf16Big => self.byte()?.map(|second| u16::from_be_bytes([first, second])),
        })
    }

    fn line(&mut self) -> io::Result<Option<Line>> {
        let encoding = self.encoding.map_or_else(|| self.detect_encoding(), Ok)?;
        let mut units = Vec::new();
        loop {
            let unit = self.code_unit(encoding)?;
            let follows_return = std::mem::replace(&mut self.after_carriage_return, unit == Some(0x0D));
            match unit {
                None if units.is_empty() => return Ok(None),
                Some(0x0A) if follows_return => {}
                Some(0x0A | 0x0D) if self.skipping => self.skipping = false,
                None | Some(0x0A | 0x0D) => return Ok(Some(Line::Text(decode(&units, encoding)))),
                Some(_) if self.skipping => {}
                Some(_) if units.len() == MAX_LINE_BYTES => {
                    self.skipping = true;
                    return Ok(Some(Line::TooLong));
                }
                Some(unit) => units.push(unit),
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line().transpose()
    }
}

/// Only a case's name can hold anything but ASCII, so other encodings lose nothing that matters.
fn decode(units: &[u16], encoding: Encoding) -> String {
    let text = match encoding {
        Encoding::Utf8 => String::from_utf8_lossy(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>()).into(),
        Encoding::Utf16Little | Encoding::Utf16Big => String::from_utf16_lossy(units),
    };
    // Joining files leaves a byte-order mark on any line, and Windows' `copy` adds Ctrl-Z at the end.
    text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{1A}')).to_owned()
}
