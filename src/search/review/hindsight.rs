//! What the later pieces tell of a placement: what became of its holes, and whether it was part of an opener.

use crate::{
    rules::well::{Board, HEIGHT, Placement, Spin, WIDTH},
    search::{
        bot::{Fate, Move, NewHoles},
        trainer,
    },
};

/// More than any opener has.
const OPENER_PIECES: usize = 35;

/// A move, and the board before it.
pub type Played = (Board, Move);

/// Cells as the bits of rows, from the floor up.
type Rows = Vec<u16>;

fn blocks(board: &Board) -> &[u16] {
    &board.bits()[..board.height()]
}

/// For each row, the empty cells that have a block somewhere above. A full row is about to go, and covers nothing.
pub fn holes(board: &Board) -> [u16; HEIGHT] {
    let (mut holes, mut roof) = (*board.bits(), 0);
    for row in holes.iter_mut().rev() {
        let blocks = *row;
        *row = roof & !blocks;
        if blocks.count_ones() < WIDTH as u32 {
            roof |= blocks;
        }
    }
    holes
}

/// Makes the placement, and takes the rows that it clears out of `cells` too.
fn play(mut board: Board, placement: Placement, cells: &mut Rows) -> Board {
    board.place(placement);
    let mut cleared = Vec::new();
    board.clear_rows(|y, _| cleared.push(y));
    *cells = (0..).zip(cells.iter()).filter(|(y, _)| !cleared.contains(y)).map(|(_, &row)| row).collect();
    board
}

/// The rows of garbage that make `next` of `board`. `None` if more came between, such as an undo or another round.
fn risen(board: &Board, next: &Board) -> Option<usize> {
    blocks(next).strip_suffix(blocks(board)).map(<[u16]>::len)
}

/// The moves from the first on, as they would have been had no garbage risen under them.
pub fn moves(turns: &[Played]) -> impl Iterator<Item = Move> {
    turns.iter().scan((None, 0), |(left, lifted), &(board, made)| {
        *lifted += risen(&left.unwrap_or(board), &board)? as i8;
        *left = Some(play(board, made.placement, &mut Rows::new()));
        (made.placement.lowest_row() >= *lifted).then(|| Move { placement: made.placement.moved(0, -*lifted), ..made })
    })
}

/// The name of the opener that begins with the first turn, and how many turns keep to it.
pub fn opener(turns: &[Played]) -> Option<(&'static str, usize)> {
    if turns.first()?.0.height() > 0 {
        return None;
    }
    let placements = Vec::from_iter(moves(turns).take(OPENER_PIECES).map(|made| made.placement));
    trainer::opener_followed(&placements).map(|followed| (followed.name, followed.placements))
}

/// Those of the first turn, if it made any within the lowest `lines_left` rows that can be cleared.
pub fn new_holes(turns: &[Played], lines_left: Option<u32>) -> Option<NewHoles> {
    let (&(before, first), later) = turns.split_first()?;
    let mut old = holes(&before).to_vec();
    let mut board = play(before, first.placement, &mut old);
    let (mut cells, mut whole_rows) = (Rows::new(), (HEIGHT - old.len()) as u32);
    let mut rows = 0;
    for (y, row) in holes(&board).into_iter().enumerate() {
        let is_needed = lines_left.is_none_or(|lines| whole_rows < lines);
        let new = if is_needed { row & !old.get(y).unwrap_or(&0) } else { 0 };
        cells.push(new);
        rows += u32::from(new != 0 && new == row);
        whole_rows += u32::from(row == 0);
    }
    if cells.iter().all(|&row| row == 0) {
        return None;
    }
    let mut found = NewHoles { rows, outlasted: 0, fate: Fate::Stayed };
    for &(next, made) in later {
        let Some(risen) = risen(&board, &next) else { break };
        cells.splice(..0, vec![0; risen]);
        board = play(next, made.placement, &mut cells);
        cells = cells.iter().zip(holes(&board)).map(|(row, holes)| row & holes).collect();
        if cells.iter().all(|&row| row == 0) {
            found.fate = if made.spin == Spin::Full { Fate::Spun } else { Fate::Mended };
            break;
        }
        found.outlasted += 1;
    }
    Some(found)
}
