//! A quick and tidy way to a T-spin whose slot is there already, however late the T comes.

use super::{Played, Position};
use crate::{
    rules::well::{Board, Piece, Placement, Spin, WIDTH},
    search::bot::{Field, Move},
};

/// How many of each position's placements are followed.
const BEAM: usize = 4;
/// The positions that are tried in all.
const BUDGET: u32 = 200;
/// What a roof adds to a gap in the slot's rows, in cells.
const ROOFED_COST: u32 = 3;

impl Position {
    /// Keeps the slot open and fills its rows until the T can spin in. `None` proves nothing.
    pub(super) fn way_around_slot(&self, lines: u8) -> Option<Vec<Placement>> {
        self.stack_around_slot(lines, &mut { BUDGET })
    }

    fn stack_around_slot(&self, lines: u8, budget: &mut u32) -> Option<Vec<Placement>> {
        *budget = budget.checked_sub(1).filter(|_| self.pieces.contains(&Piece::T))?;
        let spins = self.moves(2, |piece| piece == Piece::T);
        if let Some(spin) = spins.into_iter().find(|&spin| cells_wanted(&self.board, spin, lines) == Some(0)) {
            return Some(vec![spin.placement]);
        }
        let others = self.moves(2, |piece| piece != Piece::T);
        let ranked = others.into_iter().filter_map(|it| Some((self.untidiness(it.placement, lines)?, it.placement)));
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_by_key(|&(untidiness, _)| untidiness);
        ranked.into_iter().take(BEAM).find_map(|(_, placement)| {
            let next = self.play(Played { placement, spin: Spin::None, is_fault: false }).ok()??;
            Some([vec![placement], next.stack_around_slot(lines, budget)?].concat())
        })
    }

    /// After a placement: the cells that the best slot lacks, the covered cells, and the sum of the piece's rows.
    /// `None` if no slot is left.
    fn untidiness(&self, placement: Placement, lines: u8) -> Option<(u32, u32, i32)> {
        let mut board = self.board;
        board.place(placement);
        board.clear_rows(|_, _| ());
        let (field, mut spins) = (Field::from(&board), Vec::new());
        self.moves_of(&field, Piece::T).for_each(|spin| spins.extend(cells_wanted(&board, spin, lines)));
        let covered = field.holes().into_iter().map(u64::count_ones).sum();
        Some((spins.into_iter().min()?, covered, placement.cells().into_iter().map(|(_, y)| i32::from(y)).sum()))
    }
}

/// How many more cells must be filled for a T's move to clear `lines`, where a roofed one counts for several. `None`
/// unless it is a full spin over that many rows.
fn cells_wanted(board: &Board, Move { placement, spin }: Move, lines: u8) -> Option<u32> {
    if spin != Spin::Full {
        return None;
    }
    let cells = placement.sorted_cells();
    let rows = cells.chunk_by(|one, other| one.1 == other.1);
    let wanted_in = |row: &[(i8, i8)]| {
        let y = row[0].1 as usize;
        let gaps = !row.iter().fold(board.bits()[y], |filled, (x, _)| filled | 1 << x) % (1 << WIDTH);
        let roofs = board.bits()[y + 1..].iter().fold(0, |roofs, row| roofs | row);
        gaps.count_ones() + ROOFED_COST * (gaps & roofs).count_ones()
    };
    let mut gaps = Vec::from_iter(rows.map(wanted_in));
    gaps.sort_unstable();
    Some(gaps.get(..lines.into())?.iter().sum())
}
