//! Text and its measurements, in the canvas's units. Every glyph is a square.

use std::fmt::{self, Write};

use arrayvec::ArrayString;

use super::{GLYPH, canvas::note_cut_short};
use crate::{render::picture::Colour, world::palette};

/// Text that lives on the stack, since a frame allocates nothing.
pub type Line = ArrayString<96>;
/// The same, for text that is to be wrapped.
pub type Paragraph = ArrayString<512>;

/// Like `format!`, but gives a [`Line`].
macro_rules! text {
    ($($arguments:tt)+) => { $crate::ui::kit::format_line(format_args!($($arguments)+)) };
}
pub(crate) use text;

/// Takes as many letters as it has room for.
struct Cutting<const BYTES: usize>(ArrayString<BYTES>);

impl<const BYTES: usize> Write for Cutting<BYTES> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = text.floor_char_boundary(self.0.remaining_capacity());
        self.0.push_str(&text[..end]);
        if end == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

fn format_within<const BYTES: usize>(arguments: fmt::Arguments) -> ArrayString<BYTES> {
    let mut text = Cutting(ArrayString::new());
    if text.write_fmt(arguments).is_err() {
        note_cut_short(&text.0);
    }
    text.0
}

pub fn format_line(arguments: fmt::Arguments) -> Line {
    format_within(arguments)
}

/// In capitals.
pub fn paragraph(words: impl fmt::Display) -> Paragraph {
    let mut paragraph: Paragraph = format_within(format_args!("{words}"));
    paragraph.make_ascii_uppercase();
    paragraph
}

pub fn capitals(words: impl fmt::Display) -> Line {
    let mut line = text!("{words}");
    line.make_ascii_uppercase();
    line
}

/// The space between two lines of text.
const LEADING: i32 = 3;
/// The height of a line of small text.
pub const LINE: i32 = Pen::SMALL.line_height();

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A style of text.
#[derive(Clone, Copy)]
pub struct Pen {
    /// How many times the font's own size.
    pub size: i32,
    pub colour: Colour,
    pub align: Align,
}

impl Pen {
    pub const SMALL: Self = Self { size: 1, colour: Colour::WHITE, align: Align::Left };
    pub const MUTED: Self = Self::SMALL.coloured(palette::MUTED);
    pub const ACCENT: Self = Self::SMALL.coloured(palette::ACCENT);
    pub const LARGE: Self = Self { size: 2, ..Self::SMALL };
    /// For the one figure that a page is about.
    pub const HEADLINE: Self = Self { size: 3, ..Self::ACCENT.centred() };
    pub const TITLE: Self = Self { size: 4, ..Self::HEADLINE };

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub const fn line_height(self) -> i32 {
        GLYPH * self.size + LEADING
    }

    pub fn width(self, text: &str) -> i32 {
        letters(text.chars().count() as i32) * self.size
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> i32 {
        texts.into_iter().map(|text| self.width(text.as_ref())).max().unwrap_or(0)
    }
}

/// The width of this many small letters.
pub const fn letters(count: i32) -> i32 {
    count * GLYPH
}

/// How many small letters fit in this width.
pub fn letters_in(width: i32) -> usize {
    (width / GLYPH).max(0) as usize
}

/// As much of the start of some small text as fits in `width`.
pub fn cut(text: &str, width: i32) -> &str {
    text.char_indices().nth(letters_in(width)).map_or(text, |(end, _)| &text[..end])
}

/// The height of small text that is wrapped to this width.
pub fn height_of(text: &str, width: i32) -> i32 {
    wrap(text, width).count() as i32 * LINE
}

/// Breaks small text at spaces, and inside a word only if it is longer than a line.
pub fn wrap(text: &str, width: i32) -> impl Iterator<Item = &str> + Clone {
    let columns = letters_in(width).max(1);
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let end = match rest.char_indices().nth(columns) {
            None => rest.len(),
            Some((limit, ' ')) => limit,
            Some((limit, _)) => rest[..limit].rfind(' ').unwrap_or(limit),
        };
        let line = rest[..end].trim_end();
        rest = rest[end..].trim_start();
        (!line.is_empty()).then_some(line)
    })
}

#[cfg(test)]
#[test]
fn a_fragment_that_is_too_long_for_a_line_is_cut_at_a_letter() {
    let long = "é".repeat(60);
    assert_eq!(text!("a{long}b").as_str(), format!("a{}", "é".repeat(47)));
    assert_eq!(paragraph(format_args!("a{long}b")).as_str(), format!("A{long}B"));
}
