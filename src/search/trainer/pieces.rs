//! Shuffling and mirroring pieces, and the boards that they make.

use super::{MAX_QUEUE_LETTERS, SketchError};
use crate::rules::{
    Random,
    well::{Board, Cell, HEIGHT, Piece, Placement, WIDTH},
};

pub fn shuffled(mut pieces: Vec<Piece>, random: &mut Random) -> Vec<Piece> {
    (1..pieces.len()).rev().for_each(|last| pieces.swap(last, random.below(last + 1)));
    pieces
}

pub fn bags(count: usize, random: &mut Random) -> Vec<Piece> {
    (0..count).flat_map(|_| shuffled(Piece::ALL.into(), random)).collect()
}

/// More pieces than anyone plays from one position.
pub fn endless(random: &mut Random) -> Vec<Piece> {
    bags(MAX_QUEUE_LETTERS / Piece::ALL.len(), random)
}

/// The pieces that the coloured cells make.
pub fn pieces_in(shape: &Board) -> Result<Vec<Piece>, SketchError> {
    let mut pieces = Vec::new();
    for piece in Piece::ALL {
        let cells = cells(shape).filter(|&(.., cell)| cell == Cell::Block(piece)).count();
        if cells % 4 != 0 {
            return Err(SketchError::BrokenPiece { piece, cells });
        }
        pieces.resize(pieces.len() + cells / 4, piece);
    }
    if pieces.is_empty() { Err(SketchError::NoShape) } else { Ok(pieces) }
}

/// The filled cells, each with its column and row.
pub fn cells(board: &Board) -> impl Iterator<Item = (usize, usize, Cell)> {
    let rows = board.rows()[..board.height()].iter().enumerate();
    let all = rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &cell)| (x, y, cell)));
    all.filter(|&(.., cell)| cell != Cell::Empty)
}

pub fn board_of(cells: impl Iterator<Item = (usize, usize, Cell)>) -> Board {
    let mut board = Board::default();
    cells.for_each(|(x, y, cell)| board.set(x, y, cell));
    board
}

/// So that the pieces drawn on it stand out.
pub fn in_grey(board: &Board) -> Board {
    board_of(cells(board).map(|(x, y, _)| (x, y, Cell::Garbage)))
}

/// Without its full rows.
pub fn cleared(mut board: Board) -> Board {
    board.clear_rows(|_, _| ());
    board
}

pub fn mirrored(board: &Board) -> Board {
    let image = |cell| if let Cell::Block(piece) = cell { Cell::Block(piece.twin()) } else { cell };
    board_of(cells(board).map(|(x, y, cell)| (WIDTH - 1 - x, y, image(cell))))
}

/// Without what floats: diagrams draw alternatives in the air. Grey cells may hang where a clear has left them, but
/// not above an empty row.
pub fn grounded(board: &Board) -> Board {
    let rows = board.bits().iter().take_while(|&&row| row != 0).count();
    let (mut loose, mut kept) = (Vec::from_iter(cells(board).filter(|&(_, y, _)| y < rows)), Board::default());
    let touches = |kept: &Board, x: usize, y: usize| {
        let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y - 1), (x, y + 1)];
        beside.into_iter().any(|(x, y)| x < WIDTH && y < rows && kept.rows()[y][x] != Cell::Empty)
    };
    while let Some(next) =
        loose.iter().position(|&(x, y, cell)| y == 0 || cell == Cell::Garbage || touches(&kept, x, y))
    {
        let (x, y, cell) = loose.remove(next);
        kept.set(x, y, cell);
    }
    kept
}

/// The board with all the placements drawn in and no row cleared, so a piece may be in two parts.
pub fn picture(board: &Board, way: &[Placement]) -> Board {
    let (mut picture, mut rows) = (*board, Vec::from_iter(0..HEIGHT));
    for placement in way {
        for (x, y) in placement.cells() {
            rows.get(y as usize).into_iter().for_each(|&y| picture.set(x as usize, y, Cell::Block(placement.piece)));
        }
        rows.retain(|&y| picture.rows()[y].contains(&Cell::Empty));
    }
    picture
}

/// For the pictures in our own tables.
pub fn drawn(rows: &[&str]) -> Board {
    Board::from_text(rows).expect("the trainer's pictures are well formed")
}
