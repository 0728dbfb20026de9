//! A smallest set of solutions among which every queue that can be solved finds one.
//!
//! Layouts are gathered until each queue has one, then four, and so on, so that stopping early still leaves a choice.

use std::collections::HashSet;

use super::{
    Found, Progress, Puzzle, Queues, Solution, SolveError,
    graph::Graph,
    landings::Landing,
    layout::{Builder, Layout, layout},
    queue::Queue,
    search::Search,
    set_cover::{self, Set},
    survey::GRAPH_BYTES,
};

/// How much work a cover may take. These are counts and not times, so that every machine gives the same answer.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub queues: usize,
    pub layouts: usize,
    /// Layouts times queues.
    pub trials: usize,
    pub paths: usize,
    /// For choosing among the layouts.
    pub steps: usize,
}

pub(super) const BOUNDS: Bounds =
    Bounds { queues: 200_000, layouts: 10_000, trials: 30_000_000, paths: 3_000_000, steps: 1_000_000_000 };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    /// Those that the most queues can build first.
    pub solutions: Vec<Found>,
    /// Whether it is proven that no fewer will do.
    pub is_smallest: bool,
}

impl Puzzle {
    /// Each of the `solved` queues must have a solution. `None` if it is beyond the bounds to find any cover.
    pub fn cover(&self, solved: &Queues, progress: &Progress) -> Result<Option<Cover>, SolveError> {
        self.cover_within(BOUNDS, solved, progress)
    }

    pub(super) fn cover_within(
        &self,
        bounds: Bounds,
        solved: &Queues,
        progress: &Progress,
    ) -> Result<Option<Cover>, SolveError> {
        let queues = &solved.0[..];
        if queues.len() > bounds.queues {
            return Ok(None);
        }
        let rows = vec![Set::new(); queues.len()];
        let mut pool = Pool { puzzle: self, queues, layouts: HashSet::new(), found: Vec::new(), rows };
        let is_complete = pool.gather(bounds, progress);
        let cover = pool.rows.iter().all(|row| !row.is_empty()).then(|| {
            let (chosen, is_smallest) = set_cover::smallest(pool.rows, bounds.steps, progress);
            let mut solutions = Vec::from_iter(chosen.iter().map(|&number| pool.found[number as usize].clone()));
            solutions.sort_by_key(|found| !found.queues);
            Cover { is_smallest: is_complete && is_smallest || solutions.len() == 1, solutions }
        });
        progress.unless_cancelled(cover)
    }
}

/// The layouts to choose from.
struct Pool<'a> {
    puzzle: &'a Puzzle,
    queues: &'a [Queue],
    layouts: HashSet<Layout>,
    found: Vec<Found>,
    /// For each queue, which of `found` it can build.
    rows: Vec<Set>,
}

impl Pool<'_> {
    /// Returns whether it has every layout. It stops short at the bounds, and at one that suits all queues.
    fn gather(&mut self, bounds: Bounds, progress: &Progress) -> bool {
        let max_layouts = bounds.layouts.min(bounds.trials / self.queues.len().max(1));
        let graph = Graph::within(GRAPH_BYTES, 1);
        let mut search = Search::new(self.puzzle, &graph, 1, progress);
        let (mut unfinished, mut wanted, mut paths) = (Vec::from_iter(0..self.queues.len()), 1, 0);
        let mut must_stop = false;
        progress.begin(unfinished.len());
        while !unfinished.is_empty() && !must_stop {
            unfinished.retain(|&index| {
                let mut has_enough = must_stop || self.rows[index].len() >= wanted;
                if !has_enough {
                    search.turn_to(self.queues[index]);
                    search.solutions(|path| {
                        let suits_all = self.add(path) == Some(self.queues.len());
                        paths += 1;
                        must_stop = suits_all || paths >= bounds.paths || self.found.len() >= max_layouts;
                        has_enough = must_stop || self.rows[index].len() >= wanted;
                        has_enough
                    });
                    must_stop |= progress.is_cancelled();
                }
                if !has_enough {
                    progress.advance();
                }
                has_enough
            });
            wanted *= 4;
        }
        !must_stop
    }

    /// If the path's layout is new, how many queues can build it.
    fn add(&mut self, path: &[Landing]) -> Option<usize> {
        let layout = layout(self.puzzle.well, path);
        if self.layouts.contains(&layout) {
            return None;
        }
        self.layouts.insert(layout.clone());
        let (mut builder, number) = (Builder::new(self.puzzle, layout), self.found.len() as u32);
        let able = self.rows.iter_mut().zip(self.queues).filter(|&(_, &queue)| builder.builds(queue));
        let queues = able.map(|(row, _)| row.push(number)).count();
        self.found.push(Found { solution: Solution::new(path), queues });
        Some(queues)
    }
}
