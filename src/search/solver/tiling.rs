//! Whether a stock of pieces could fill a well at all, in any order and without having to get there.
//!
//! Most wells that a search meets fail this. It is far cheaper than playing them out, because it need only try the
//! few pieces that cover one cell. A piece's rows may lie apart, since those between may be cleared before it comes.

use std::sync::OnceLock;

use super::{
    MAX_LINES,
    landings::{Shape, Word},
    memo::{Key, Memo},
    queue::Stock,
    well::{LOW_ROWS, ROW, Well, columns, lowest_rows, shadow},
};
use crate::rules::well::Piece;

/// After this many, a well is given the benefit of the doubt.
const MAX_STEPS: u32 = 10_000;
const MIN_PIECES_REMEMBERED: usize = 3;

/// For each row and piece, every way to lie with the lowest cell of the leftmost column in that row of column 0.
type Covers<W> = Vec<[Vec<W>; 7]>;

fn covers<W: Word>(height: u32) -> Covers<W> {
    let mut covers: Covers<W> = vec![Default::default(); height as usize];
    for piece in Piece::ALL {
        for shape in Shape::distinct(piece) {
            stretch(shape.cells, 0, 0..height, &mut |cells| {
                covers[((cells & columns(1)).trailing_zeros() / ROW) as usize][piece as usize].push(W::low_part(cells));
            });
        }
    }
    covers
}

/// Deals the rows of `shape` out over `rows`, in order, in every way.
fn stretch(shape: u128, dealt: u128, rows: std::ops::Range<u32>, visit: &mut impl FnMut(u128)) {
    if shape == 0 {
        return visit(dealt);
    }
    for y in rows.clone() {
        stretch(shape >> ROW, dealt | (shape & lowest_rows(1)) << (ROW * y), y + 1..rows.end, visit);
    }
}

pub struct Tiler {
    memo: Memo,
    steps_left: u32,
}

impl Tiler {
    pub fn within(bytes: usize) -> Self {
        Self { memo: Memo::within(bytes), steps_left: 0 }
    }

    /// False only if the well cannot be filled.
    pub fn may_fill(&mut self, well: Well, stock: Stock) -> bool {
        static LOW: [OnceLock<Covers<u64>>; LOW_ROWS as usize + 1] = [const { OnceLock::new() }; _];
        static HIGH: [OnceLock<Covers<u128>>; MAX_LINES + 1] = [const { OnceLock::new() }; _];
        let (height, pieces) = (well.height(), well.pieces());
        self.steps_left = MAX_STEPS;
        match LOW.get(height as usize) {
            Some(low) => self.fills(low.get_or_init(|| covers(height)), well.0 as u64, stock, pieces),
            None => self.fills(HIGH[height as usize].get_or_init(|| covers(height)), well.0, stock, pieces),
        }
    }

    fn fills<W: Word>(&mut self, covers: &Covers<W>, empty: W, stock: Stock, pieces: usize) -> bool {
        if pieces == 0 || self.steps_left == 0 {
            return true;
        }
        self.steps_left -= 1;
        let key = (pieces >= MIN_PIECES_REMEMBERED).then(|| Key::new(Well(empty.into()), stock));
        if let Some(known) = key.and_then(|key| self.memo.get(key)) {
            return known != 0;
        }
        // Everything left of this column is full, so a piece that wraps round the right wall never fits.
        let x = shadow(empty.into()).trailing_zeros();
        let from_x = empty >> x;
        let covers_here = &covers[((from_x.into() & columns(1)).trailing_zeros() / ROW) as usize];
        let fills = Piece::ALL.into_iter().filter(|&piece| stock.count(piece) > 0).any(|piece| {
            covers_here[piece as usize].iter().filter(|&&cells| cells & !from_x == W::EMPTY).any(|&cells| {
                let rest = empty & !(cells << x);
                Well(rest.into()).walls_allow_clear() && self.fills(covers, rest, stock.without(piece), pieces - 1)
            })
        });
        key.into_iter().for_each(|key| self.memo.insert(key, fills.into()));
        fills
    }
}
