//! A way through a step whose pieces are given. The ladder's bots play for attack, so a beam search finds it.

use std::collections::HashSet;

use crate::{
    rules::{
        Count,
        well::{Board, Clear, Piece, Setup, Spin, Stats, WIDTH},
    },
    search::bot::{Field, Move, Moves},
};

const BEAM: usize = 3000;
// What a position is worth.
const PROGRESS: i64 = 60;
const HOLE: i64 = -4;
const ROW: i64 = -3;
const STEP_IN_SURFACE: i64 = -1;
const HOLD: i64 = -2;
const WASTED_LINE: i64 = -30;

#[derive(Clone, Default)]
struct Node {
    board: Board,
    held: Option<Piece>,
    /// How much of the queue has been taken.
    dealt: usize,
    holds: i64,
    clears_in_a_row: u16,
    stats: Stats,
    moves: Vec<Move>,
}

/// Whether its pieces are given, and its goal is one that placements alone decide.
pub fn suits(setup: &Setup) -> bool {
    let count = setup.objective.and_then(|objective| objective.target).map(|(count, _)| count);
    let is_counted =
        matches!(count, Some(Count::Lines | Count::Spins | Count::Combo | Count::PerfectClears | Count::Tetrises));
    is_counted && !setup.start.queue.is_empty()
}

/// The shortest that it finds.
pub fn find(setup: &Setup) -> Option<Vec<Move>> {
    let objective = setup.objective?;
    let (count, _) = objective.target?;
    let mut beam = vec![Node { board: setup.start.board, held: setup.start.hold, ..Node::default() }];
    while !beam.is_empty() {
        if let Some(done) = beam.iter().find(|node| objective.is_reached(&node.stats)) {
            return Some(done.moves.clone());
        }
        let mut next: Vec<_> = beam.iter().flat_map(|node| node.children(setup)).collect();
        next.sort_by_cached_key(|node| -node.worth(count));
        let mut seen = HashSet::new();
        next.retain(|node| seen.insert((*node.board.bits(), node.held, node.dealt, node.clears_in_a_row)));
        next.truncate(BEAM);
        beam = next;
    }
    None
}

impl Node {
    fn children(&self, setup: &Setup) -> Vec<Self> {
        let upcoming = |ahead: usize| setup.start.queue.get(self.dealt + ahead).copied();
        let plain = upcoming(0).map(|piece| (piece, Self { dealt: self.dealt + 1, ..self.clone() }));
        let swapped =
            self.held.or(upcoming(1)).filter(|&piece| setup.rules_in_play().has_hold && Some(piece) != upcoming(0));
        let dealt = self.dealt + 1 + usize::from(self.held.is_none());
        let swapped =
            swapped.map(|piece| (piece, Self { held: upcoming(0), dealt, holds: self.holds + 1, ..self.clone() }));
        let (field, mut children) = (Field::from(&self.board), Vec::new());
        for (piece, node) in plain.into_iter().chain(swapped) {
            Moves::from_spawn(&field, piece).for_each(|found| children.push(node.after(found)));
        }
        children
    }

    fn after(&self, played: Move) -> Self {
        let mut node = self.clone();
        node.board.place(played.placement);
        let lines = node.board.clear_rows(|_, _| ());
        let (combo, perfect) = (node.clears_in_a_row, node.board.height() == 0);
        node.stats.count(Clear { lines, spin: played.spin, combo, perfect, ..Clear::default() }, 0);
        node.clears_in_a_row = if lines > 0 { combo + 1 } else { 0 };
        node.moves.push(played);
        node
    }

    fn worth(&self, count: Count) -> i64 {
        let rows = &self.board.bits()[..self.board.height()];
        let heights: [i64; WIDTH] =
            std::array::from_fn(|x| rows.iter().rposition(|row| row >> x & 1 != 0).map_or(0, |y| y as i64 + 1));
        let holes = heights.iter().sum::<i64>() - rows.iter().map(|row| i64::from(row.count_ones())).sum::<i64>();
        let steps: i64 = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
        let full_spins = self.moves.iter().filter(|played| played.spin == Spin::Full).count() as u32;
        let (progress, useful_lines) = match count {
            Count::Combo => (self.clears_in_a_row.into(), self.stats.lines),
            Count::Spins => (self.stats.spins.min(full_spins), 2 * self.stats.spins),
            Count::Tetrises => (count.of(&self.stats), 4 * count.of(&self.stats)),
            _ => (count.of(&self.stats), self.stats.lines),
        };
        PROGRESS * i64::from(progress)
            + WASTED_LINE * (i64::from(self.stats.lines) - i64::from(useful_lines))
            + HOLE * holes
            + ROW * rows.len() as i64
            + STEP_IN_SURFACE * steps
            + HOLD * self.holds
    }
}
