//! Stacks that are made up on the spot. Each is only a proposal: the search decides whether it is dealt.

use super::{
    Aim, Position,
    pieces::{bags, board_of, mirrored},
};
use crate::rules::{
    Random,
    well::{Board, Cell, Piece, Placement, Rotation, WIDTH},
};

const FOUR_WIDE_CLEARS: u8 = 10;

/// A finished slot from the top down, opening to the right. Above its cells is open sky.
const DOUBLE: [&str; 3] = ["XX..", "X...", "XX.X"];
const TRIPLE: [&str; 5] = ["XX..", "X...", "X.XX", "X..X", "X.XX"];

/// The three cells that a 4-wide well keeps from one clear to the next, as columns and rows.
const RESIDUES: [[(usize, usize); 3]; 4] =
    [[(0, 0), (1, 0), (2, 0)], [(0, 0), (1, 0), (0, 1)], [(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 0), (3, 0)]];

/// A stack with a finished slot, from which one or two pieces have been lifted off again. They and a T are the queue.
pub(super) fn t_spin(lines: u8, random: &mut Random) -> Position {
    let mut board = with_slot(lines, random);
    let mut queue = vec![Piece::T];
    for _ in 0..1 + random.below(2) {
        let loose = loose_pieces(&board);
        if let Some(&placement) = loose.get(random.below(loose.len())) {
            placement.cells().into_iter().for_each(|(x, y)| board.set(x as usize, y as usize, Cell::Empty));
            queue.insert(0, placement.piece);
        }
    }
    // A T that comes early has to wait in hold.
    queue.rotate_right(random.below(2));
    if random.below(2) == 0 {
        (board, queue) = (mirrored(&board), queue.into_iter().map(Piece::twin).collect());
    }
    Position::new(board, None, queue, Aim::TSpin(lines))
}

fn with_slot(lines: u8, random: &mut Random) -> Board {
    let slot: &[&str] = if lines == 3 { &TRIPLE } else { &DOUBLE };
    let (left, floor) = (random.below(WIDTH - 3), random.below(4));
    let mut board = Board::default();
    for (y, row) in slot.iter().rev().enumerate() {
        for (x, _) in row.match_indices('X') {
            board.set(left + x, floor + y, Cell::Garbage);
        }
    }
    // Rough ground on both sides, never lower than the rows that the spin clears.
    let least = floor + usize::from(lines);
    let mut raise = |columns: &mut dyn Iterator<Item = usize>, mut height: usize| {
        for x in columns {
            height = (height + random.below(3)).saturating_sub(1).clamp(least, least + 3);
            (floor..height).for_each(|y| board.set(x, y, Cell::Garbage));
        }
    };
    raise(&mut (0..left).rev(), floor + slot.len());
    raise(&mut (left + 4..WIDTH), least);
    // Garbage, with its gaps well covered.
    for y in 0..floor {
        let gap = (left + 4 + random.below(WIDTH - 4)) % WIDTH;
        (0..WIDTH).filter(|&x| x != gap).for_each(|x| board.set(x, y, Cell::Garbage));
    }
    board
}

/// Groups of cells that have a piece's shape and nothing on top of them. A T would give the answer away.
fn loose_pieces(board: &Board) -> Vec<Placement> {
    let kinds = Piece::ALL.into_iter().filter(|&piece| piece != Piece::T);
    let turned = kinds.flat_map(|piece| Rotation::ALL.map(|rotation| Placement { piece, rotation, x: 0, y: 0 }));
    let rows = -2..board.height() as i8;
    let moved = turned.flat_map(|it| rows.clone().flat_map(move |y| (-2..WIDTH as i8).map(move |x| it.moved(x, y))));
    let is_loose = |placement: &Placement| {
        let cells = placement.cells();
        let is_bare = |x, y| (y + 1..rows.end).all(|above| cells.contains(&(x, above)) || !board.is_blocked(x, above));
        cells.iter().all(|&(x, y)| (0..WIDTH as i8).contains(&x) && y >= 0 && board.is_blocked(x, y) && is_bare(x, y))
    };
    moved.filter(is_loose).collect()
}

/// A well four columns wide, in the middle or at a side.
pub(super) fn four_wide(random: &mut Random) -> Position {
    let left = [3, 3, 0, WIDTH - 4][random.below(4)];
    let rows = 0..usize::from(FOUR_WIDE_CLEARS);
    let walls = rows.flat_map(|y| (0..WIDTH).map(move |x| (x, y))).filter(|(x, _)| !(left..left + 4).contains(x));
    let residue = RESIDUES[random.below(RESIDUES.len())].map(|(x, y)| (left + x, y));
    let board = board_of(walls.chain(residue).map(|(x, y)| (x, y, Cell::Garbage)));
    let board = if random.below(2) == 0 { mirrored(&board) } else { board };
    Position::new(board, None, bags(2, random), Aim::Combo(FOUR_WIDE_CLEARS)).cut_to(usize::from(FOUR_WIDE_CLEARS) + 1)
}
