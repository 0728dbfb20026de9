//! What a player wants to know beside the odds: the solutions worth learning, and where the next piece should go.

use super::{
    Odds, Pattern, Progress, Puzzle, Queues, Solution, SolveError,
    landings::{self, Landing},
    queue::Queue,
    well::{ROW, Well, lowest_rows},
};
use crate::rules::{
    Random,
    well::{Piece, Placement},
};
use std::{collections::HashMap, num::NonZero, thread};

/// The most solutions that are listed, which is more than anyone looks through.
pub const MAX_SOLUTIONS: usize = 100;
/// The paths that are tried, shared out among the queues: one queue shows all its solutions, and each of many only its first.
const MAX_PATHS: usize = 20_000;
/// Shared out likewise: a queue that has shown its share of different layouts need show no more.
const MAX_LAYOUTS: usize = 2000;
/// Of a larger pattern, about this many queues are asked for solutions. That bounds the memory.
const MAX_ASKED_QUEUES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// For one of the queues.
    pub solution: Solution,
    /// How many can build its picture, in any order.
    pub queues: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Best {
    pub placement: Placement,
    /// Of the queues that can begin with it and then clear the board.
    pub odds: Odds,
}

/// What a study reports, in this order. It ends after the odds if no queue has a solution.
pub enum Finding {
    Odds(Odds),
    Best(Option<Best>),
    Solutions(Vec<Found>),
}

/// A solution without its order: each piece with its cells in the puzzle's own rows, sorted.
type Layout = Vec<(u128, Piece)>;

/// A layout that the search has come across.
struct Candidate {
    paths: usize,
    /// The lowest queue that showed it, with the first way in which it did.
    queue: Queue,
    path: Vec<Landing>,
    latest_queue: Queue,
}

type Candidates = HashMap<Layout, Candidate>;

impl Puzzle {
    /// Reports each finding as soon as it is known. One core is left to the game.
    pub fn study(
        &self,
        pattern: &Pattern,
        progress: &Progress,
        mut report: impl FnMut(Finding),
    ) -> Result<(), SolveError> {
        let threads = thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1);
        let queues = self.queues(pattern)?;
        let odds = self.odds(&queues, threads, progress)?;
        report(Finding::Odds(odds));
        if odds.solved > 0 {
            report(Finding::Best(self.best_placement(&queues, threads, progress)?));
            report(Finding::Solutions(self.solutions(&queues, threads, progress)?));
        }
        Ok(())
    }

    /// The first move that works for the most queues, or `None` if no queue has one.
    pub fn best_placement(
        &self,
        queues: &Queues,
        threads: usize,
        progress: &Progress,
    ) -> Result<Option<Best>, SolveError> {
        let tallies = self.survey(queues, threads, progress, |tally: &mut HashMap<Landing, usize>, search, _| {
            search.good_first_moves(|landing| *tally.entry(landing).or_default() += 1);
        })?;
        let mut counts = HashMap::<Landing, usize>::new();
        tallies.into_iter().flatten().for_each(|(landing, count)| *counts.entry(landing).or_default() += count);
        // Among equals the lowest wins, so that the answer never depends on the threads.
        let best = counts.into_iter().min_by_key(|&(landing, count)| (!count, landing.cells(), landing.piece as u8));
        let total = queues.0.len();
        Ok(best.map(|(landing, solved)| Best { placement: landing.placement(), odds: Odds { solved, total } }))
    }

    /// Solutions with different pictures, those that the most queues can build first.
    pub fn solutions(&self, queues: &Queues, threads: usize, progress: &Progress) -> Result<Vec<Found>, SolveError> {
        self.solutions_asking(MAX_ASKED_QUEUES, queues, threads, progress)
    }

    pub(super) fn solutions_asking(
        &self,
        max_asked: usize,
        queues: &Queues,
        threads: usize,
        progress: &Progress,
    ) -> Result<Vec<Found>, SolveError> {
        let (mut random, total) = (Random::new(0), queues.0.len());
        let sample = Queues(queues.0.iter().copied().filter(|_| random.below(total) < max_asked).collect());
        let mut candidates = self.candidates(&sample, threads, progress)?;
        if candidates.len() < MAX_SOLUTIONS && sample.0.len() < total {
            // So few that there is room for those of every queue, and a rare one must not be missed.
            candidates = self.candidates(queues, threads, progress)?;
        }
        let mut candidates = Vec::from_iter(candidates);
        candidates.sort_unstable_by(|(layout, candidate), (other_layout, other)| {
            other.paths.cmp(&candidate.paths).then_with(|| order_of(layout).cmp(order_of(other_layout)))
        });
        candidates.truncate(MAX_SOLUTIONS);

        progress.begin(candidates.len());
        let mut found = Vec::new();
        for (layout, Candidate { queue, path, .. }) in candidates.into_iter().take_while(|_| !progress.is_cancelled()) {
            let mut builder = Builder { puzzle: self, layout, stages: Vec::new(), numbers: HashMap::new() };
            let start = builder.stage(0);
            let count = queues.0.iter().filter(|&&queue| builder.builds(start, queue)).count();
            found.push(Found { solution: Solution::new(&path, None, &Vec::from_iter(queue.pieces())), queues: count });
            progress.advance();
        }
        found.sort_by_key(|found| !found.queues);
        progress.unless_cancelled(found)
    }

    /// What a queue adds depends on that queue alone, so it does not matter which thread takes it, or when.
    fn candidates(&self, queues: &Queues, threads: usize, progress: &Progress) -> Result<Candidates, SolveError> {
        let [max_paths, max_layouts] = [MAX_PATHS, MAX_LAYOUTS].map(|all| all.div_ceil(queues.0.len()));
        let tallies = self.survey(queues, threads, progress, |tally: &mut Candidates, search, queue| {
            let (mut paths, mut layouts) = (0, 0);
            search.solutions(None, |path| {
                let new = || Candidate { paths: 0, queue, path: path.into(), latest_queue: queue };
                let candidate = tally.entry(layout(self.well, path)).or_insert_with(new);
                layouts += usize::from(candidate.paths == 0 || candidate.latest_queue != queue);
                candidate.add(1, queue, path);
                candidate.latest_queue = queue;
                paths += 1;
                paths == max_paths || paths >= MAX_SOLUTIONS && layouts >= max_layouts
            });
        })?;
        let merged = tallies.into_iter().reduce(|mut merged, tally| {
            for (layout, other) in tally {
                merged.entry(layout).and_modify(|it| it.add(other.paths, other.queue, &other.path)).or_insert(other);
            }
            merged
        });
        Ok(merged.unwrap_or_default())
    }
}

impl Candidate {
    fn add(&mut self, paths: usize, queue: Queue, path: &[Landing]) {
        self.paths += paths;
        if queue < self.queue {
            (self.queue, self.path) = (queue, path.into());
        }
    }
}

fn order_of(layout: &Layout) -> impl Iterator<Item = (u128, u8)> {
    layout.iter().map(|&(cells, piece)| (cells, piece as u8))
}

fn row(cells: u128, y: u32) -> u128 {
    cells >> (ROW * y) & lowest_rows(1)
}

/// The rows of the puzzle that still have an empty cell, each with its height now that the others are gone.
fn open_rows(well: Well, empty: u128) -> impl Iterator<Item = (u32, u32)> {
    (0..well.height()).filter(move |&y| row(empty, y) != 0).zip(0..)
}

fn layout(well: Well, path: &[Landing]) -> Layout {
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
struct Builder<'a> {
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

impl Builder<'_> {
    fn stage(&mut self, filled: u128) -> usize {
        *self.numbers.entry(filled).or_insert_with(|| {
            self.stages.push(Stage { filled, next: None, failed: None });
            self.stages.len() - 1
        })
    }

    fn builds(&mut self, stage: usize, queue: Queue) -> bool {
        let Stage { filled, failed, .. } = self.stages[stage];
        if filled == self.puzzle.well.0 || failed == Some(queue) {
            return failed.is_none();
        }
        let next = self.stages[stage].next.take().unwrap_or_else(|| self.next(filled));
        let builds = queue
            .choices(self.puzzle.rules.hold)
            .into_iter()
            .flatten()
            .any(|(piece, rest)| next.iter().any(|&(needed, next)| needed == piece && self.builds(next, rest)));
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
