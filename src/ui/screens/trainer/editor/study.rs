//! The solver at work on what is in the editor: first the odds, then the best next placement, then the solutions.

use std::{num::NonZero, sync::Arc, thread};

use crate::{
    rules::well::{Board, Placement},
    search::{
        solver::{Best, Found, Job, Odds, Puzzle, Queues, Solution, SolveError, Step},
        trainer::{Aim, Sketch},
    },
    text::sentence,
    ui::{Shared, screens::trainer::work},
};

/// A stroke or a word is many changes, and only the last is worth solving.
const SETTLE_MS: u64 = 120;
const POLL_MS: u64 = 30;

pub enum Status {
    Off,
    /// Why there is nothing to solve.
    Idle(String),
    /// To begin at this time.
    Due(u64),
    /// With what it is looking for.
    Working(&'static str, Job<Result<Finding, SolveError>>),
    Done,
}

/// Each but the last carries the question on to the next search.
pub enum Finding {
    Odds(Odds, Puzzle, Arc<Queues>),
    Best(Option<Best>, Puzzle, Arc<Queues>),
    Solutions(Vec<Found>),
}

/// A solution, or just its first piece.
pub struct Answer {
    pub picture: Board,
    pub way: Vec<Placement>,
    /// The queues that it works for.
    pub odds: Odds,
}

impl Answer {
    fn new(solution: &Solution, odds: Odds, board: &Board) -> Self {
        Self { picture: solution.picture(board), way: solution.steps.iter().map(|step| step.placement).collect(), odds }
    }
}

pub struct Study {
    pub status: Status,
    pub lines: usize,
    pub odds: Option<Odds>,
    pub best: Option<Answer>,
    pub solutions: Vec<Answer>,
    /// Which solution is drawn in the well, from 1. 0 is the best next placement.
    pub shown: usize,
}

impl Default for Study {
    fn default() -> Self {
        Self { status: Status::Done, lines: 0, odds: None, best: None, solutions: Vec::new(), shown: 0 }
    }
}

/// One core is left to the game.
fn threads() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1)
}

impl Study {
    pub fn answer(&self) -> Option<&Answer> {
        self.shown.checked_sub(1).map_or(self.best.as_ref(), |index| self.solutions.get(index))
    }

    /// Forgets what it knew, since the sketch has changed.
    pub(super) fn ask(&mut self, sketch: &Sketch, shared: &Shared) {
        let wait_ms = if shared.launch.repeatable { 0 } else { SETTLE_MS };
        let status =
            if matches!(self.status, Status::Off) { Status::Off } else { Status::Due(shared.now_ms + wait_ms) };
        *self = Self { status, ..Self::default() };
        self.follow(sketch, shared);
    }

    /// Switching off cancels the search, and keeps what it has found.
    pub(super) fn switch(&mut self, sketch: &Sketch, shared: &Shared) {
        if matches!(std::mem::replace(&mut self.status, Status::Off), Status::Off) {
            self.status = Status::Done;
            self.ask(sketch, shared);
        }
    }

    /// Gives up a search until the editor is on top again, so that it takes nothing from a game.
    pub(super) fn rest(&mut self, shared: &Shared) {
        if matches!(self.status, Status::Working(..)) {
            self.status = Status::Due(shared.now_ms);
        }
    }

    pub(super) fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        match self.status {
            Status::Due(due_ms) => Some(due_ms),
            Status::Working(..) => Some(shared.now_ms + POLL_MS),
            _ => None,
        }
    }

    pub(super) fn follow(&mut self, sketch: &Sketch, shared: &Shared) {
        if matches!(self.status, Status::Due(due_ms) if shared.now_ms >= due_ms) {
            self.status = self.begin(sketch, shared).unwrap_or_else(Status::Idle);
        }
        while let Status::Working(_, job) = &mut self.status
            && let Some(finding) = job.poll()
        {
            self.status =
                finding.map_or_else(|error| Status::Idle(sentence(error)), |it| self.take(it, sketch, shared));
        }
    }

    fn begin(&mut self, sketch: &Sketch, shared: &Shared) -> Result<Status, String> {
        if !matches!(sketch.aim, Aim::PerfectClear(_) | Aim::Free) {
            return Err("The solver looks for perfect clears. Make that the goal.".into());
        } else if sketch.queue.trim().is_empty() {
            return Err("Type a queue, or a pattern such as T,*p4, for the odds of a perfect clear.".into());
        }
        let (puzzle, pattern, lines) = sketch.question().map_err(sentence)?;
        self.lines = lines;
        let job = work(shared, move |progress| {
            let queues = Arc::new(puzzle.queues(&pattern)?);
            Ok(Finding::Odds(puzzle.odds(&queues, threads(), progress)?, puzzle, queues))
        });
        Ok(Status::Working("ODDS", job))
    }

    fn take(&mut self, finding: Finding, sketch: &Sketch, shared: &Shared) -> Status {
        match finding {
            Finding::Odds(odds, puzzle, queues) => {
                self.odds = Some(odds);
                if odds.solved == 0 {
                    return Status::Done;
                }
                let job = work(shared, move |progress| {
                    Ok(Finding::Best(puzzle.best_placement(&queues, threads(), progress)?, puzzle, queues))
                });
                Status::Working("BEST", job)
            }
            Finding::Best(best, puzzle, queues) => {
                self.best = best.map(|Best { placement, odds }| {
                    Answer::new(&Solution { steps: vec![Step { hold: false, placement }] }, odds, &sketch.board)
                });
                let job = work(shared, move |progress| {
                    puzzle.solutions(&queues, threads(), progress).map(Finding::Solutions)
                });
                Status::Working("PICTURES", job)
            }
            Finding::Solutions(found) => {
                let total = self.odds.map_or(0, |odds| odds.total);
                let answer = |it: &Found| Answer::new(&it.solution, Odds { solved: it.queues, total }, &sketch.board);
                self.solutions = found.iter().map(answer).collect();
                Status::Done
            }
        }
    }
}
