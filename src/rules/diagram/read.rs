//! From a code to its pages.

use super::{
    DiagramError, MAX_PAGES, MAX_TEXT_BYTES, Page, ROWS, comment,
    error::Damage,
    format::{self, COLOURS, COMMENT_BASE, COMMENT_GROUP, DIGITS, STATES, UNCHANGED},
    stacked,
};
use crate::{
    rules::well::{Board, Cell, Placement, WIDTH},
    text::codes::{self, Fumen, Miss},
};

/// The height of the field in version 110.
const OLD_ROWS: usize = 21;

/// Every page of the first code in a text. There is at least one.
pub fn read(text: &str) -> Result<Vec<Page>, DiagramError> {
    pages(&find(text)?)
}

/// The field on the first page. What follows that may be damaged.
pub fn parse(text: &str) -> Result<Board, DiagramError> {
    let code = find(text)?;
    let (mut reader, mut page) = (Reader::new(&code), Page::default());
    let is_whole = reader.runs(&mut page).and_then(|()| reader.number(3)).is_ok() && !code.is_prose_at(reader.at);
    // Only the pages that follow can tell a word from the code's end, or name the damage.
    if is_whole { Ok(page.board) } else { pages(&code).map(|pages| pages[0].board) }
}

fn find(text: &str) -> Result<Fumen, DiagramError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(DiagramError::TooLong);
    }
    codes::fumen(text).map_err(|miss| match miss {
        Miss::Version(version) => DiagramError::Version(version),
        Miss::Absent | Miss::Damaged => DiagramError::NotADiagram,
    })
}

/// Reads on for as long as it can, and then goes back to the last place where the code could end.
fn pages(code: &Fumen) -> Result<Vec<Page>, DiagramError> {
    let (mut reader, mut pages) = (Reader::new(code), Vec::new());
    let (mut end, mut whole_pages) = (None, 0);
    let damage = loop {
        match reader.page(pages.last().map_or_else(Page::default, Page::next)) {
            Ok(_) if pages.len() == MAX_PAGES => return Err(DiagramError::TooManyPages),
            Ok(page) => pages.push(page),
            Err(damage) => break damage,
        }
        if reader.pages_without_runs == 0 && code.may_end_at(reader.at, end) {
            (end, whole_pages) = (Some(reader.at), pages.len());
        }
    };
    let sound = if damage == Damage::CutShort { code.digits.len() } else { reader.number_at };
    if end.is_some_and(|end| !code.goes_on_after(end, sound)) {
        pages.truncate(whole_pages);
        return Ok(pages);
    }
    let damage = match (damage, code.stray) {
        _ if code.is_prose_at(reader.at) => Damage::CutShort,
        (Damage::CutShort, Some(sign)) => Damage::Stray(sign),
        _ if code.digits.is_empty() => Damage::NoPages,
        _ => damage,
    };
    Err(DiagramError::Damaged { page: pages.len() + 1, damage })
}

struct Reader<'a> {
    digits: &'a [u8],
    /// The place of the next digit, and where the latest number began.
    at: usize,
    number_at: usize,
    rows: usize,
    pages_without_runs: usize,
}

impl<'a> Reader<'a> {
    fn new(code: &'a Fumen) -> Self {
        let rows = if code.version == 110 { OLD_ROWS } else { ROWS };
        Self { digits: code.digits.as_bytes(), at: 0, number_at: 0, rows, pages_without_runs: 0 }
    }

    fn number(&mut self, digits: usize) -> Result<usize, Damage> {
        self.number_at = self.at;
        (0..digits).try_fold(0, |number, place| {
            let letter = self.digits.get(self.at).ok_or(Damage::CutShort)?;
            let digit = DIGITS.iter().position(|digit| digit == letter).expect("the finder keeps only digits");
            self.at += 1;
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
            let (change, mut length) = (run / cells, run % cells + 1);
            // Published codes have a last run that begins in the garbage row and is a cell too long.
            if covered >= cells - WIDTH && covered + length == cells + 1 {
                length -= 1;
            }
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
            if group > 0 {
                return Err(Damage::Comment);
            }
        }
        Ok(comment::unescape(&escaped[..length]))
    }
}
