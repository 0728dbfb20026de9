//! Text files as editors save them, so that one can be read and then written back in the same form.

use std::{io, path::Path};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::disk;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// What its byte-order mark said, if it has one.
    marked: Option<&'static Encoding>,
    has_crlf: bool,
    /// Whether the text holds all that the bytes did. If not, writing it back would lose something.
    pub is_clean: bool,
}

impl Form {
    /// Whether a line of ASCII can simply be added to the end of such a file.
    pub fn takes_ascii(self) -> bool {
        self.is_clean && self.marked.is_none_or(|encoding| encoding == UTF_8)
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mark = if self.marked.is_some() { "\u{feff}" } else { "" };
        let text = mark.to_owned() + &text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" });
        match self.marked {
            Some(encoding) if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

/// The error is the cause alone.
pub fn read_text(path: &Path, max_bytes: usize) -> io::Result<String> {
    let bytes = disk::read(path, max_bytes).map_err(|error| io::Error::new(error.kind(), disk::cause(&error)))?;
    Ok(decode(bytes).0)
}

/// Returns the text with plain line feeds and no byte-order mark.
pub fn decode(bytes: Vec<u8>) -> (String, Form) {
    let (decoded, _, has_errors) = UTF_8.decode(&bytes);
    // Without its control characters, UTF-16 that has no mark reads as the ASCII that it mostly is. It has no
    // long run of zeros, which is what a crash leaves and must still show.
    let text = decoded
        .replace("\0\0\0", "\u{fffd}")
        .replace(|letter: char| letter.is_ascii_control() && !matches!(letter, '\t' | '\n' | '\r'), "");
    let form = Form {
        marked: Encoding::for_bom(&bytes).map(|(encoding, _)| encoding),
        has_crlf: text.contains("\r\n"),
        is_clean: !has_errors && text == decoded,
    };
    (text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"), form)
}
