//! Which placement the finesse drill asks for next.

use super::Tallies;
use crate::{
    rules::{
        Random,
        well::{Piece, Placement},
    },
    search::bot::{Field, Moves},
};

/// A placement comes back until it has gone right this many times in a row.
const CLEAN_RUN: usize = 3;

/// What a placement's tally is kept under. Its height plays no part.
pub fn id_of(placement: Placement) -> String {
    let cells = placement.sorted_cells().map(|(x, y)| format!("{x},{}", y - placement.lowest_row()));
    format!("finesse/{} {}", placement.piece.letter(), cells.join(" "))
}

/// Every way to drop a piece into an empty well.
pub(super) fn placements() -> Vec<Placement> {
    let mut all = Vec::new();
    for piece in Piece::ALL {
        Moves::from_spawn(&Field::default(), piece).for_each_placement(|placement| all.push(placement));
    }
    all
}

/// Half of the time one that has lately gone wrong, the more often the worse it has gone. Otherwise any.
pub(super) fn choose(tallies: &Tallies, random: &mut Random) -> Placement {
    let all = placements();
    let misses = |placement| tallies.of(&id_of(placement)).latest().take(CLEAN_RUN).filter(|is_won| !is_won).count();
    let weak: Vec<_> = all.iter().flat_map(|&placement| std::iter::repeat_n(placement, misses(placement))).collect();
    let from = if weak.is_empty() || random.below(2) == 0 { all } else { weak };
    from[random.below(from.len())]
}
