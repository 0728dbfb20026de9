//! What a player wants to know beside the odds: the solutions worth learning, and where the next piece should go.

use std::{collections::HashMap, num::NonZero, thread};

use super::{
    Cover, Odds, Pattern, Progress, Puzzle, Queues, Solution, SolveError,
    cover::BOUNDS,
    landings::Landing,
    layout::{Builder, Layout, layout},
    queue::Queue,
};
use crate::rules::{
    Random,
    well::{Piece, Placement},
};

/// The most solutions that are listed, which is more than anyone looks through.
pub const MAX_SOLUTIONS: usize = 100;
/// The paths that are tried, shared out among the queues: one queue shows all its solutions, and each of many only its first.
const MAX_PATHS: usize = 20_000;
/// Shared out likewise: a queue that has shown its share of different layouts need show no more.
const MAX_LAYOUTS: usize = 2000;
/// Of a larger pattern, about this many queues are asked for solutions. That bounds the memory.
const MAX_ASKED_QUEUES: usize = 100_000;
/// The most failing queues that a study names.
const MAX_FAILURES: usize = 1000;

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
    /// Of the queues that can begin with its piece, those that then clear the board.
    pub odds: Odds,
}

/// What a study reports, in this order. It ends after the failures if no queue has a solution.
pub enum Finding {
    Odds(Odds),
    /// The first of them, as letters.
    Failures(Vec<String>),
    Best(Option<Best>),
    /// With the queues that have one, unless they are too many for [`Puzzle::cover`].
    Solutions(Vec<Found>, Option<Queues>),
    /// Asked for apart from the rest, since it can take far longer.
    Cover(Option<Cover>),
}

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
    /// Reports each finding as soon as it is known.
    pub fn study(
        &self,
        pattern: &Pattern,
        progress: &Progress,
        mut report: impl FnMut(Finding),
    ) -> Result<(), SolveError> {
        let (queues, threads) = (self.queues(pattern)?, spare_threads());
        let failures = self.failures(&queues, threads, progress)?;
        let odds = Odds::of(&queues, &failures);
        report(Finding::Odds(odds));
        report(Finding::Failures(failures.names().take(MAX_FAILURES).collect()));
        if odds.solved > 0 {
            report(Finding::Best(self.best_placement(&queues, threads, progress)?));
            let to_cover = (odds.solved <= BOUNDS.queues).then(|| queues.without(&failures));
            report(Finding::Solutions(self.solutions(&queues, threads, progress)?, to_cover));
        }
        Ok(())
    }

    /// The first move that works for the greatest share of the queues that can play it, or `None` if no queue has one.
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
        let mut able = [0; Piece::ALL.len()];
        for (piece, _) in queues.0.iter().flat_map(|queue| queue.choices(self.rules.hold)).flatten() {
            able[piece as usize] += 1;
        }
        let odds = |landing: Landing| Odds { solved: counts[&landing], total: able[landing.piece as usize] };
        let share = |landing| odds(landing).solved as f64 / odds(landing).total as f64;
        // Among equals the commonest wins and then the lowest, so that the answer never depends on the threads.
        let rank = |landing: Landing| (!counts[&landing], landing.cells(), landing.piece as u8);
        let best = counts
            .keys()
            .min_by(|&&one, &&other| share(other).total_cmp(&share(one)).then(rank(one).cmp(&rank(other))));
        Ok(best.map(|&landing| Best { placement: landing.placement(), odds: odds(landing) }))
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
        for (layout, Candidate { path, .. }) in candidates.into_iter().take_while(|_| !progress.is_cancelled()) {
            let mut builder = Builder::new(self, layout);
            let count = queues.0.iter().filter(|&&queue| builder.builds(queue)).count();
            found.push(Found { solution: Solution::new(&path), queues: count });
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
            search.solutions(|path| {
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

/// One core is left to the game.
fn spare_threads() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1)
}

fn order_of(layout: &Layout) -> impl Iterator<Item = (u128, u8)> {
    layout.iter().map(|&(cells, piece)| (cells, piece as u8))
}
