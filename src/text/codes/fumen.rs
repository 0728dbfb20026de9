//! Where a fumen begins and may end. It has no checksum, and any whole number of pages is a code, so the words around
//! it are told from its own wrapped lines by how they look.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::{Miss, visible};

const VERSIONS: [u32; 2] = [110, 115];
/// Signs that end a code even with digits right behind them: a link's options, and a forum's tags.
const ENDING_SIGNS: &str = "&#[<";
/// Signs that a sentence puts after a word.
const PUNCTUATION: &str = ".,;:!)]>\"'`…";
/// A word with this many capitals after small letters is no name either.
const MIN_CASE_CHANGES: usize = 4;
/// Lines of one width differ by this many digits, for the `?` among them.
const MAX_BREAKS_A_LINE: usize = 2;

/// All that may belong to a fumen. Places are counted in `digits`.
pub struct Fumen {
    pub version: u32,
    /// From the marker to the first sign, with any words that follow the code.
    pub digits: String,
    /// A sign that touches the last digit, and is not what would follow a code.
    pub stray: Option<char>,
    /// Whether the code seems to go on behind that sign.
    is_interrupted: bool,
    /// Whether the line of the last word has more words behind a sign.
    line_goes_on: bool,
    words: Vec<Word>,
}

struct Word {
    digits: Range<usize>,
    begins_line: bool,
}

/// The first fumen of a text.
pub fn fumen(text: &str) -> Result<Fumen, Miss> {
    let text = visible(&percent_decode_str(text).decode_utf8_lossy());
    let first_of = |rank| markers(&text).find(|marker| marker.rank == rank && VERSIONS.contains(&marker.version));
    let Some(marker) = [Rank::Whole, Rank::InWord, Rank::Bare].into_iter().find_map(first_of) else {
        let other = markers(&text).find(|marker| marker.rank != Rank::Bare);
        return Err(other.map_or(Miss::Absent, |marker| Miss::Version(marker.version)));
    };
    let rest = &text[marker.place.end..];
    let next = markers(rest).find(|next| next.rank != Rank::Bare);
    // `?` is where fumen breaks its own lines, and means nothing.
    Ok(Fumen::of(marker.version, &rest[..next.map_or(rest.len(), |next| next.place.start)].replace('?', "")))
}

/// How surely three digits and an `@` begin a fumen, and are not the middle of a mail address.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rank {
    /// After a `v`, `m` or `d`, which says how a viewer should show the diagram.
    Whole,
    /// Likewise, but that letter does not begin a word.
    InWord,
    Bare,
}

struct Marker {
    version: u32,
    rank: Rank,
    place: Range<usize>,
}

fn markers(text: &str) -> impl Iterator<Item = Marker> {
    text.match_indices('@').filter_map(|(at, _)| {
        let mut before = text[..at].char_indices().rev().filter(|(_, letter)| !letter.is_whitespace());
        let (mut version, mut start) = (0, at);
        for worth in [1, 10, 100] {
            let (place, digit) = before.next()?;
            (version, start) = (version + worth * digit.to_digit(10)?, place);
        }
        let rank = match before.next() {
            Some((place, 'v' | 'm' | 'd' | 'V' | 'M' | 'D')) => {
                start = place;
                if text[..place].ends_with(|letter: char| letter.is_ascii_alphanumeric()) {
                    Rank::InWord
                } else {
                    Rank::Whole
                }
            }
            _ => Rank::Bare,
        };
        Some(Marker { version, rank, place: start..at + 1 })
    })
}

impl Fumen {
    fn of(version: u32, mut text: &str) -> Self {
        let mut code = Self {
            version,
            digits: String::new(),
            stray: None,
            is_interrupted: false,
            line_goes_on: false,
            words: Vec::new(),
        };
        loop {
            let mut rest = text.trim_start();
            let begins_line = text[..text.len() - rest.len()].contains(['\n', '\r']);
            if begins_line {
                // A reply quotes each line.
                rest = rest.trim_start_matches(|letter: char| letter == '>' || letter.is_whitespace());
            }
            let word = first_word(rest);
            if word.is_empty() {
                break;
            }
            let start = code.digits.len();
            code.digits += word;
            code.words.push(Word { digits: start..code.digits.len(), begins_line });
            text = &rest[word.len()..];
        }
        code.line_goes_on = text.lines().next().is_some_and(|rest| rest.contains(char::is_alphanumeric));
        if let Some(sign) = text.chars().next().filter(|&sign| !sign.is_whitespace() && !ENDING_SIGNS.contains(sign)) {
            let behind = first_word(&text[sign.len_utf8()..]);
            code.stray = (!behind.is_empty() || !PUNCTUATION.contains(sign)).then_some(sign);
            // Scripts that put no space between words begin above the Latin letters.
            code.is_interrupted = is_like_digits(behind) || sign.is_alphabetic() && sign < '\u{250}';
        }
        code
    }

    /// Whether a code that is whole at `end` can be meant to end there. It was last whole at `earlier`, if ever.
    pub fn may_end_at(&self, end: usize, earlier: Option<usize>) -> bool {
        let is_word_end = self.words.binary_search_by_key(&end, |word| word.digits.end).is_ok();
        let adds_digits = |earlier| self.words_within(earlier..end).any(|word| !is_like_prose(word));
        is_word_end && !self.is_prose_at(end) && earlier.is_none_or(adds_digits)
    }

    /// Whether the digit before `end` is in a word of the text around the code, should the code end with it.
    pub fn is_prose_at(&self, end: usize) -> bool {
        let index = self.words.partition_point(|word| word.digits.end < end);
        let Some(word) = self.words.get(index).filter(|_| index > 0) else { return false };
        let letters = self.letters(word);
        let is_small = letters.bytes().all(|letter| letter.is_ascii_lowercase());
        let is_followed = self.words.get(index + 1).map_or(self.line_goes_on, |next| !next.begins_line);
        let is_prose = match word.begins_line {
            true => is_small && is_followed,
            false => is_small || is_followed && (letters.len() < 3 || !is_like_digits(letters)),
        };
        is_prose && !self.follows_full_line(index)
    }

    /// Whether the words before this one are lines of a wrapped code, the last as long as the others.
    fn follows_full_line(&self, index: usize) -> bool {
        let [.., earlier, last, word] = &self.words[..=index] else { return false };
        last.begins_line == word.begins_line
            && last.digits.len() + MAX_BREAKS_A_LINE >= earlier.digits.len()
            && !is_like_prose(self.letters(last))
    }

    fn letters(&self, word: &Word) -> &str {
        &self.digits[word.digits.clone()]
    }

    /// Whether what follows `end` is more of the code, though cut or damaged. Up to `sound` it reads as such.
    pub fn goes_on_after(&self, end: usize, sound: usize) -> bool {
        match self.words_within(end..self.digits.len()).next() {
            None => self.is_interrupted,
            Some(next) => case_changes(next) >= MIN_CASE_CHANGES || self.words_within(end..sound).any(is_like_digits),
        }
    }

    /// From the start of a word. The last may be cut.
    fn words_within(&self, places: Range<usize>) -> impl Iterator<Item = &str> {
        let words = &self.words[self.words.partition_point(|word| word.digits.start < places.start)..];
        let within = words.iter().take_while(move |word| word.digits.start < places.end);
        within.map(move |word| &self.digits[word.digits.start..word.digits.end.min(places.end)])
    }
}

fn first_word(text: &str) -> &str {
    let is_digit = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '+' | '/');
    &text[..text.len() - text.trim_start_matches(is_digit).len()]
}

/// In small letters, but perhaps for the first of several.
fn is_like_prose(word: &str) -> bool {
    let rest = word.strip_prefix(|letter: char| letter.is_ascii_uppercase() && word.len() > 1).unwrap_or(word);
    rest.bytes().all(|letter| letter.is_ascii_lowercase())
}

/// `vh` is an unchanged field, with which most pages begin.
fn is_like_digits(word: &str) -> bool {
    word.starts_with("vh") || case_changes(word) > 0
}

fn case_changes(word: &str) -> usize {
    word.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count()
}
