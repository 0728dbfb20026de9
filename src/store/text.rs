//! Text files as editors save them, so that one can be read and then written back in the same form.

use std::path::Path;

use super::disk;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
    /// Any code page of one byte a letter. Read as Latin-1, each byte is written back as it was.
    Legacy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    encoding: Encoding,
    has_mark: bool,
    has_crlf: bool,
}

impl Form {
    /// Whether a line of ASCII can simply be added to the end of such a file.
    pub fn takes_ascii(self) -> bool {
        matches!(self.encoding, Encoding::Utf8 | Encoding::Legacy)
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text = if self.has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        if self.has_mark {
            text.insert(0, BYTE_ORDER_MARK);
        }
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Legacy => text.chars().map(|letter| u8::try_from(letter).unwrap_or(b'?')).collect(),
        }
    }
}

/// The error is the cause alone.
pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, String> {
    disk::read(path, max_bytes).map(|bytes| decode(bytes).0).map_err(|error| disk::cause(&error))
}

/// Returns the text with plain line feeds and no byte-order mark.
pub fn decode(bytes: Vec<u8>) -> (String, Form) {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let (mut text, encoding) = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => (utf16(u16::from_le_bytes), Encoding::Utf16Little),
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => (utf16(u16::from_be_bytes), Encoding::Utf16Big),
        _ => match String::from_utf8(bytes) {
            Ok(text) => (text, Encoding::Utf8),
            Err(error) => {
                // A mark before bytes that are not UTF-8 is wrong, and is dropped.
                let bytes = error.as_bytes().strip_prefix(b"\xEF\xBB\xBF").unwrap_or(error.as_bytes());
                (bytes.iter().map(|&byte| char::from(byte)).collect(), Encoding::Legacy)
            }
        },
    };
    let has_mark = text.starts_with(BYTE_ORDER_MARK);
    text.drain(..text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len());
    let has_crlf = text.contains("\r\n");
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    (text, Form { encoding, has_mark, has_crlf })
}
