//! Comments are stored as JavaScript's `escape` leaves them: `%XX` and `%uXXXX`, in UTF-16 units.

/// A comment's length is two digits.
const MAX_ESCAPED_LENGTH: usize = 64 * 64 - 1;

/// A text that is too long for the format ends after its last whole character that fits.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        let length = escaped.len();
        for &mut unit in letter.encode_utf16(&mut [0; 2]) {
            match unit {
                _ if letter.is_ascii_alphanumeric() || "@*_+-./".contains(letter) => escaped.push(letter),
                0..=0xFF => escaped += &format!("%{unit:02X}"),
                _ => escaped += &format!("%u{unit:04X}"),
            }
        }
        if escaped.len() > MAX_ESCAPED_LENGTH {
            escaped.truncate(length);
            break;
        }
    }
    escaped
}

/// A `%` that starts no escape stands for itself.
pub fn unescape(mut escaped: &[u8]) -> String {
    let hexadecimal = |digits: &[u8]| {
        digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
    };
    let mut units = Vec::new();
    while let Some(&first) = escaped.first() {
        let (unit, length) = match escaped {
            [b'%', b'u', rest @ ..] => rest.get(..4).and_then(hexadecimal).map(|unit| (unit, 6)),
            [b'%', rest @ ..] => rest.get(..2).and_then(hexadecimal).map(|unit| (unit, 3)),
            _ => None,
        }
        .unwrap_or((first.into(), 1));
        units.push(unit);
        escaped = &escaped[length..];
    }
    String::from_utf16_lossy(&units)
}
