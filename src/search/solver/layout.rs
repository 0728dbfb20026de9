//! A solution without its order, and the queues that can build it.

use std::collections::HashMap;

use super::{
    Puzzle,
    landings::{self, Landing},
    queue::Queue,
    well::{ROW, Well, lowest_rows},
};
use crate::rules::well::Piece;

/// Each piece with its cells in the puzzle's own rows, sorted.
pub type Layout = Vec<(u128, Piece)>;

fn row(cells: u128, y: u32) -> u128 {
    cells >> (ROW * y) & lowest_rows(1)
}

/// The rows of the puzzle that still have an empty cell, each with its height now that the others are gone.
fn open_rows(well: Well, empty: u128) -> impl Iterator<Item = (u32, u32)> {
    (0..well.height()).filter(move |&y| row(empty, y) != 0).zip(0..)
}

pub fn layout(well: Well, path: &[Landing]) -> Layout {
    let (mut empty, mut layout) = (well.0, Layout::new());
    for landing in path {
        let cells = open_rows(well, empty).map(|(y, now)| row(landing.cells(), now) << (ROW * y)).sum();
        layout.push((cells, landing.piece));
        empty ^= cells;
    }
    layout.sort_unstable_by_key(|&(cells, _)| cells);
    layout
}

/// Finds out which queues can build one layout.
pub struct Builder<'a> {
    puzzle: &'a Puzzle,
    layout: Layout,
    stages: Vec<Stage>,
    /// Of the stages, by their filled cells.
    numbers: HashMap<u128, usize>,
}

/// A part of a layout.
struct Stage {
    filled: u128,
    /// The pieces that can come next, each with the stage that it makes.
    next: Option<Vec<(Piece, usize)>>,
    /// The last queue that failed from here.
    failed: Option<Queue>,
}

impl<'a> Builder<'a> {
    pub fn new(puzzle: &'a Puzzle, layout: Layout) -> Self {
        let mut builder = Self { puzzle, layout, stages: Vec::new(), numbers: HashMap::new() };
        builder.stage(0);
        builder
    }

    pub fn builds(&mut self, queue: Queue) -> bool {
        self.finishes(0, queue)
    }

    fn stage(&mut self, filled: u128) -> usize {
        *self.numbers.entry(filled).or_insert_with(|| {
            self.stages.push(Stage { filled, next: None, failed: None });
            self.stages.len() - 1
        })
    }

    fn finishes(&mut self, stage: usize, queue: Queue) -> bool {
        let Stage { filled, failed, .. } = self.stages[stage];
        if filled == self.puzzle.well.0 || failed == Some(queue) {
            return failed.is_none();
        }
        let next = self.stages[stage].next.take().unwrap_or_else(|| self.next(filled));
        let builds = queue
            .choices(self.puzzle.rules.hold)
            .into_iter()
            .flatten()
            .any(|(piece, rest)| next.iter().any(|&(needed, next)| needed == piece && self.finishes(next, rest)));
        self.stages[stage] = Stage { filled, next: Some(next), failed: (!builds).then_some(queue) };
        builds
    }

    fn next(&mut self, filled: u128) -> Vec<(Piece, usize)> {
        let Puzzle { well, rules } = *self.puzzle;
        let lowered =
            |cells| open_rows(well, well.0 ^ filled).map(|(y, now)| row(cells, y) << (ROW * now)).sum::<u128>();
        let mut next = Vec::new();
        for (cells, piece) in self.layout.clone().into_iter().filter(|(cells, _)| cells & filled == 0) {
            landings::for_each(well.filled(filled), piece, rules, |landing| {
                if landing.cells() == lowered(cells) {
                    next.push((piece, self.stage(filled | cells)));
                }
            });
        }
        next
    }
}
