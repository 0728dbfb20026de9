//! From pages to a code of version 115.

use super::{
    Page, ROWS, comment,
    format::{self, COMMENT_BASE, COMMENT_GROUP, DIGITS, STATES, UNCHANGED},
    quiz, stacked,
};
use crate::rules::well::{Cell, Placement, WIDTH};

const CELLS: usize = format::cell_count(ROWS);
/// Other tools put a `?` after this many characters, where a wiki may break the line.
const LINE_LENGTH: usize = 47;

/// A code that reads back as these pages, less whatever [is too high](Page::is_too_high).
pub fn write(pages: &[Page]) -> String {
    let mut writer = Writer { code: b"v115@".into(), repeat_count_at: None };
    let mut inherited = Page::default();
    for (index, page) in pages.iter().enumerate() {
        let board = stacked(page.board.rows()[..ROWS].iter().copied());
        let page = Page { board, piece: page.piece.filter(|&piece| format::is_inside(piece, ROWS)), ..page.clone() };
        let has_comment =
            page.comment != inherited.comment || index > 0 && quiz::is_disputed(&pages[index - 1].comment);
        writer.runs(&inherited, &page);
        let flags = [
            (format::RISE, page.rise),
            (format::MIRROR, page.mirror),
            (format::GUIDELINE_COLOURS, index == 0),
            (format::HAS_COMMENT, has_comment),
            (format::NO_LOCK, !page.lock),
        ];
        let flags: usize = flags.iter().map(|&(flag, is_set)| flag * usize::from(is_set)).sum();
        writer.number(page.piece.map_or(0, piece_number) + 32 * CELLS * flags, 3);
        if has_comment {
            writer.comment(&page.comment);
        }
        inherited = page.next();
    }
    writer.code.chunks(LINE_LENGTH).map(String::from_utf8_lossy).collect::<Vec<_>>().join("?")
}

fn piece_number(placement: Placement) -> usize {
    let state = STATES.iter().position(|&state| state == placement.rotation).expect("every rotation has a state");
    let (x, y) = format::anchor(placement);
    format::colour(Cell::Block(placement.piece)) + 8 * state + 32 * ((ROWS - 1 - y as usize) * WIDTH + x as usize)
}

/// From the top left to the end of the garbage row.
fn colours(page: &Page) -> impl Iterator<Item = usize> {
    page.board.rows()[..ROWS].iter().rev().chain([&page.garbage]).flatten().map(|&cell| format::colour(cell))
}

struct Writer {
    code: Vec<u8>,
    /// The digit that counts the pages without runs, while the field stays unchanged.
    repeat_count_at: Option<usize>,
}

impl Writer {
    fn number(&mut self, number: usize, digits: usize) {
        self.code.extend((0..digits).map(|place| DIGITS[(number >> (6 * place)) % DIGITS.len()]));
    }

    fn runs(&mut self, inherited: &Page, page: &Page) {
        let changes: Vec<_> = colours(page).zip(colours(inherited)).map(|(new, old)| UNCHANGED + new - old).collect();
        let is_unchanged = changes.iter().all(|&change| change == UNCHANGED);
        if let Some(at) = self.repeat_count_at.filter(|_| is_unchanged)
            && let Some(&one_more) = DIGITS.iter().skip_while(|&&digit| digit != self.code[at]).nth(1)
        {
            self.code[at] = one_more;
            return;
        }
        for run in changes.chunk_by(usize::eq) {
            self.number(run[0] * CELLS + run.len() - 1, 2);
        }
        self.repeat_count_at = is_unchanged.then_some(self.code.len());
        if is_unchanged {
            self.number(0, 1);
        }
    }

    fn comment(&mut self, text: &str) {
        let escaped = comment::escape(text);
        self.number(escaped.len(), 2);
        for group in escaped.as_bytes().chunks(COMMENT_GROUP) {
            self.number(group.iter().rfold(0, |number, letter| number * COMMENT_BASE + usize::from(letter - b' ')), 5);
        }
    }
}
