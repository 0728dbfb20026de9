//! Finding the code in what was pasted: a link, a line of chat, or text that a mail program has wrapped.

use percent_encoding::percent_decode_str;

use super::{DiagramError, MAX_TEXT_BYTES, ROWS};

/// Each with the height of its field. The letter before a marker only says how a viewer should show the diagram.
const MARKERS: [(&str, usize); 2] = [("115@", ROWS), ("110@", 21)];
const BRACKETS: [(char, char); 6] = [('<', '>'), ('(', ')'), ('[', ']'), ('"', '"'), ('\'', '\''), ('`', '`')];

pub struct Code {
    pub digits: String,
    pub rows: usize,
}

pub fn find_code(text: &str) -> Result<Code, DiagramError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(DiagramError::TooLong);
    }
    let text = percent_decode_str(text).decode_utf8_lossy().replace(means_nothing, "");
    let found = MARKERS.iter().filter_map(|&(marker, rows)| Some((text.split_once(marker)?, rows)));
    let Some(((before, after), rows)) = found.min_by_key(|((before, _), _)| before.len()) else {
        return Err(other_version(&text).map_or(DiagramError::NotADiagram, DiagramError::Version));
    };
    // A link's options follow `&` or `#`. Any other sign ends the code only if it closes one that came before.
    let ends_code = |sign: char| {
        sign == '&'
            || sign == '#' && before.contains('/')
            || BRACKETS.iter().any(|&(opening, closing)| sign == closing && before.contains(opening))
    };
    Ok(Code { digits: after.split(ends_code).next().unwrap_or_default().into(), rows })
}

/// `?` is where fumen breaks its own lines. Chat programs add white space and invisible characters.
fn means_nothing(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, '?' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}')
}

fn other_version(text: &str) -> Option<String> {
    text.as_bytes().windows(5).find_map(|marker| match marker {
        [b'v' | b'm' | b'd', version @ .., b'@'] if version.iter().all(u8::is_ascii_digit) => {
            Some(String::from_utf8_lossy(version).into())
        }
        _ => None,
    })
}
