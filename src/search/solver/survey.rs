//! Putting one question to every queue of a pattern, on several threads.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
    thread,
};

use serde::Serialize;

use super::{Progress, Puzzle, Queues, Solution, SolveError, graph::Graph, queue::Queue, search::Search};
use crate::rules::well::Piece;

pub(super) const GRAPH_BYTES: usize = 256 << 20;
/// Every thread has tables of its own, which would be too small to help if there were more.
const MAX_THREADS: usize = 64;
/// Neighbouring queues share most of their work, so they are handed out in runs.
const RUNS_A_THREAD: usize = 16;
const MAX_RUN: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Odds {
    pub solved: usize,
    pub total: usize,
}

impl Odds {
    pub fn of(queues: &Queues, failures: &Queues) -> Self {
        Self { solved: queues.0.len() - failures.0.len(), total: queues.0.len() }
    }

    /// To two decimals, and never rounded to none or all.
    pub fn percent(self) -> String {
        let hundredths = (self.solved as f64 * 1e4 / self.total as f64).round();
        match self.solved {
            0 => "0%".into(),
            solved if solved == self.total => "100%".into(),
            _ => format!("{:.2}%", hundredths.clamp(1.0, 9999.0) / 100.0),
        }
    }
}

impl Puzzle {
    /// How many of the queues clear the board.
    pub fn odds(&self, queues: &Queues, threads: usize, progress: &Progress) -> Result<Odds, SolveError> {
        let counts = self.survey(queues, threads, progress, |solved: &mut usize, search, _| {
            *solved += usize::from(search.is_solvable());
        })?;
        Ok(Odds { solved: counts.iter().sum(), total: queues.0.len() })
    }

    /// The queues that do not.
    pub fn failures(&self, queues: &Queues, threads: usize, progress: &Progress) -> Result<Queues, SolveError> {
        self.queues_failing(queues, threads, progress, |search, _| search.is_solvable())
    }

    /// The same, while `visit` gets one solution for each of the others. It is called from every thread.
    pub fn each_solution(
        &self,
        queues: &Queues,
        threads: usize,
        progress: &Progress,
        visit: impl Fn(&[Piece], Solution) + Sync,
    ) -> Result<Queues, SolveError> {
        self.queues_failing(queues, threads, progress, |search, queue| {
            let Some(path) = search.first_solution() else { return false };
            visit(&Vec::from_iter(queue.pieces()), Solution::new(&path));
            true
        })
    }

    fn queues_failing(
        &self,
        queues: &Queues,
        threads: usize,
        progress: &Progress,
        passes: impl Fn(&mut Search, Queue) -> bool + Sync,
    ) -> Result<Queues, SolveError> {
        let tallies = self.survey(queues, threads, progress, |failed: &mut Vec<Queue>, search, queue| {
            failed.extend((!passes(search, queue)).then_some(queue));
        })?;
        let mut failed = tallies.concat();
        failed.sort_unstable();
        Ok(Queues(failed))
    }

    /// Asks about each queue once, and returns the tallies that the threads kept.
    pub(super) fn survey<T: Default + Send>(
        &self,
        queues: &Queues,
        threads: usize,
        progress: &Progress,
        ask: impl Fn(&mut T, &mut Search, Queue) + Sync,
    ) -> Result<Vec<T>, SolveError> {
        self.survey_within(GRAPH_BYTES, &queues.0, threads, progress, ask)
    }

    pub(super) fn survey_within<T: Default + Send>(
        &self,
        graph_bytes: usize,
        queues: &[Queue],
        threads: usize,
        progress: &Progress,
        ask: impl Fn(&mut T, &mut Search, Queue) + Sync,
    ) -> Result<Vec<T>, SolveError> {
        progress.begin(queues.len());
        let threads = threads.clamp(1, MAX_THREADS.min(queues.len()));
        let length = queues.len().div_ceil(threads * RUNS_A_THREAD).min(MAX_RUN);
        let runs = (0..queues.len()).step_by(length).map(|start| start..queues.len().min(start + length));
        let runs = Mutex::new(runs.rev().collect::<Vec<Range<usize>>>());
        let waiting = || runs.lock().unwrap_or_else(PoisonError::into_inner);
        let mut tallies = Vec::new();
        // When the graph is full, the threads finish the queues in hand, and go on with an empty one.
        while !waiting().is_empty() && !progress.is_cancelled() {
            let graph = if queues.len() == 1 { Graph::without_room() } else { Graph::within(graph_bytes, threads) };
            let work = || {
                let (mut tally, mut search) = (T::default(), Search::new(self, &graph, threads, progress));
                let next_run = || waiting().pop();
                while let Some(mut run) = next_run() {
                    while let Some(index) = run.next() {
                        search.turn_to(queues[index]);
                        ask(&mut tally, &mut search, queues[index]);
                        progress.advance();
                        if graph.is_full() || progress.is_cancelled() {
                            waiting().extend(Some(run).filter(|run| !run.is_empty()));
                            return tally;
                        }
                    }
                }
                tally
            };
            thread::scope(|scope| {
                // If the system refuses a thread, the others do its share.
                let spawn = |_| thread::Builder::new().name("solver".into()).spawn_scoped(scope, work).ok();
                let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
                tallies.push(work());
                tallies.extend(helpers.into_iter().map(|helper| helper.join().expect("a search does not panic")));
            });
        }
        progress.unless_cancelled(tallies)
    }
}
