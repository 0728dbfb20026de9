//! Text files, which are UTF-8 or marked UTF-16, and writing one back in the form that it had.

use std::{io, path::Path};

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::disk;

/// Stands for bytes that did not decode. No text has a NUL, whereas sound text may spell out a U+FFFD of its own.
pub const GARBLED: char = '\0';

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not UTF-8 text; save the file as UTF-8")]
pub struct NotUtf8 {
    line: usize,
}

pub struct Decoded {
    /// With plain line feeds, no byte-order mark, and [`GARBLED`] for what did not decode.
    pub text: String,
    pub form: Form,
    /// Where the text first fails to hold what the bytes did. Writing it back would then lose something.
    pub fault: Option<NotUtf8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// What its byte-order mark said, if it has one.
    marked: Option<&'static Encoding>,
    has_crlf: bool,
}

impl Form {
    pub fn is_utf_8(self) -> bool {
        self.marked.is_none_or(|encoding| encoding == UTF_8)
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

pub fn decode(bytes: &[u8]) -> Decoded {
    let text = with_faults_marked(bytes);
    let form = Form { marked: Encoding::for_bom(bytes).map(|(encoding, _)| encoding), has_crlf: text.contains("\r\n") };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let index = text.lines().position(|line| line.contains(GARBLED));
    Decoded { fault: index.map(|index| NotUtf8 { line: index + 1 }), text, form }
}

fn with_faults_marked(mut bytes: &[u8]) -> String {
    let (mut decoder, mut text, mut part) = (UTF_8.new_decoder(), Vec::new(), [0; 4096]);
    loop {
        let (result, read, written) = decoder.decode_to_utf8_without_replacement(bytes, &mut part, true);
        bytes = &bytes[read..];
        text.extend_from_slice(&part[..written]);
        match result {
            DecoderResult::InputEmpty => return String::from_utf8(text).expect("the decoder writes UTF-8"),
            DecoderResult::Malformed(..) => text.push(GARBLED as u8),
            DecoderResult::OutputFull => {}
        }
    }
}

/// Refuses a file that is not text all through. The error is the cause alone.
pub fn read_text(path: &Path, max_bytes: usize) -> io::Result<(String, Form)> {
    let bytes = disk::read(path, max_bytes).map_err(|error| io::Error::new(error.kind(), disk::cause(&error)))?;
    match decode(&bytes) {
        Decoded { fault: Some(fault), .. } => Err(io::Error::new(io::ErrorKind::InvalidData, fault)),
        Decoded { text, form, .. } => Ok((text, form)),
    }
}
