//! From a code to its pages.

use std::str::Chars;

use super::{
    DiagramError, MAX_PAGES, Page, comment,
    error::Damage,
    format::{self, COLOURS, COMMENT_BASE, COMMENT_GROUP, DIGITS, STATES, UNCHANGED},
    link, stacked,
};
use crate::game::{Board, Cell, Placement, WIDTH};

/// Every page of a code or a link. There is at least one.
pub fn read(text: &str) -> Result<Vec<Page>, DiagramError> {
    let code = link::find_code(text)?;
    let mut reader = Reader { digits: code.digits.chars(), rows: code.rows, pages_without_runs: 0 };
    let mut pages = Vec::new();
    while !reader.digits.as_str().is_empty() || reader.pages_without_runs > 0 {
        if pages.len() == MAX_PAGES {
            return Err(DiagramError::TooManyPages);
        }
        let page = reader.page(pages.last().map_or_else(Page::default, Page::next));
        pages.push(page.map_err(|damage| DiagramError::Damaged { page: pages.len() + 1, damage })?);
    }
    if pages.is_empty() { Err(DiagramError::Damaged { page: 1, damage: Damage::NoPages }) } else { Ok(pages) }
}

/// The field on the first page. Whatever follows that is not looked at, so it may be damaged or be other text.
pub fn parse(text: &str) -> Result<Board, DiagramError> {
    let code = link::find_code(text)?;
    let mut reader = Reader { digits: code.digits.chars(), rows: code.rows, pages_without_runs: 0 };
    let mut page = Page::default();
    let read = if code.digits.is_empty() { Err(Damage::NoPages) } else { reader.runs(&mut page) };
    read.and_then(|()| reader.number(3)).map_err(|damage| DiagramError::Damaged { page: 1, damage })?;
    Ok(page.board)
}

struct Reader<'a> {
    digits: Chars<'a>,
    rows: usize,
    pages_without_runs: usize,
}

impl Reader<'_> {
    fn number(&mut self, digits: usize) -> Result<usize, Damage> {
        (0..digits).try_fold(0, |number, place| {
            let letter = self.digits.next().ok_or(Damage::CutShort)?;
            let digit = DIGITS.iter().position(|&digit| char::from(digit) == letter).ok_or(Damage::Stray(letter))?;
            Ok(number | digit << (6 * place))
        })
    }

    /// Applies the next page's changes to what it inherits.
    fn page(&mut self, mut page: Page) -> Result<Page, Damage> {
        if page.board.height() > self.rows {
            // A rise has pushed a row out of the older version's lower field.
            page.board = stacked(page.board.rows()[..self.rows].iter().copied());
        }
        match self.pages_without_runs.checked_sub(1) {
            Some(left) => self.pages_without_runs = left,
            None => self.runs(&mut page)?,
        }
        let (number, cells) = (self.number(3)?, format::cell_count(self.rows));
        let (colour, state, cell, flags) = (number % 8, number / 8 % 4, number / 32 % cells, number / 32 / cells);
        if let Cell::Block(piece) = COLOURS[colour] {
            let unplaced = Placement { piece, rotation: STATES[state], x: 0, y: 0 };
            let ((x, y), (anchor_x, anchor_y)) = (self.place_of(cell), format::anchor(unplaced));
            let placement = unplaced.moved(x - anchor_x, y - anchor_y);
            if !format::is_inside(placement, self.rows) {
                return Err(Damage::PieceOutside);
            }
            page.piece = Some(placement);
        }
        let has = |flag| flags & flag != 0;
        (page.lock, page.rise, page.mirror) = (!has(format::NO_LOCK), has(format::RISE), has(format::MIRROR));
        if has(format::HAS_COMMENT) {
            page.comment = self.comment()?.into();
        }
        Ok(page)
    }

    /// The garbage row is at -1.
    fn place_of(&self, cell: usize) -> (i8, i8) {
        ((cell % WIDTH) as i8, self.rows as i8 - 1 - (cell / WIDTH) as i8)
    }

    fn runs(&mut self, page: &mut Page) -> Result<(), Damage> {
        let (cells, mut covered) = (format::cell_count(self.rows), 0);
        while covered < cells {
            let run = self.number(2)?;
            let (change, length) = (run / cells, run % cells + 1);
            if covered + length > cells {
                return Err(Damage::LongRun);
            }
            if change == UNCHANGED && length == cells {
                self.pages_without_runs = self.number(1)?;
            }
            let changed = |cell| {
                let colour = (format::colour(cell) + change).checked_sub(UNCHANGED);
                colour.and_then(|colour| COLOURS.get(colour).copied()).ok_or(Damage::Colour)
            };
            for (x, y) in (covered..covered + length).map(|cell| self.place_of(cell)) {
                match (x as usize, usize::try_from(y)) {
                    (x, Ok(y)) => page.board.set(x, y, changed(page.board.rows()[y][x])?),
                    (x, Err(_)) => page.garbage[x] = changed(page.garbage[x])?,
                }
            }
            covered += length;
        }
        Ok(())
    }

    fn comment(&mut self) -> Result<String, Damage> {
        let (length, mut escaped) = (self.number(2)?, Vec::new());
        while escaped.len() < length {
            let mut group = self.number(5)?;
            for _ in 0..COMMENT_GROUP {
                escaped.push(b' ' + (group % COMMENT_BASE) as u8);
                group /= COMMENT_BASE;
            }
        }
        Ok(comment::unescape(&escaped[..length]))
    }
}
