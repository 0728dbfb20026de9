//! The solver at work on what is in the editor: first the odds, then the best next placement, then the solutions.

use crate::{
    rules::well::{Board, Placement},
    search::{
        solver::{Best, Finding, Found, Odds, Solution, Step},
        trainer::{Aim, Sketch},
    },
    text::sentence,
    ui::{
        Shared,
        jobs::{self, Delivery, Job, JobSlot},
    },
};

/// How long after a change the solver starts. A stroke or a word is many changes, and only the last is worth solving.
const SETTLE_MS: u64 = 120;

pub enum Status {
    Off,
    /// Why there is nothing to solve.
    Idle(String),
    /// To begin at this time.
    Due(u64),
    /// With what it is looking for.
    Working(&'static str, JobSlot),
    Done,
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

impl Study {
    pub fn answer(&self) -> Option<&Answer> {
        self.shown.checked_sub(1).map_or(self.best.as_ref(), |index| self.solutions.get(index))
    }

    /// Forgets what it knew, since the sketch has changed.
    pub(super) fn ask(&mut self, sketch: &Sketch, shared: &mut Shared) {
        let wait_ms = if shared.launch.repeatable { 0 } else { SETTLE_MS };
        let status =
            if matches!(self.status, Status::Off) { Status::Off } else { Status::Due(shared.now_ms + wait_ms) };
        *self = Self { status, ..Self::default() };
        self.follow(sketch, shared);
    }

    /// Switching off cancels the search, and keeps what it has found.
    pub(super) fn switch(&mut self, sketch: &Sketch, shared: &mut Shared) {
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

    pub(super) fn deadline_ms(&self) -> Option<u64> {
        if let Status::Due(due_ms) = self.status { Some(due_ms) } else { None }
    }

    pub(super) fn follow(&mut self, sketch: &Sketch, shared: &mut Shared) {
        if matches!(self.status, Status::Due(due_ms) if shared.now_ms >= due_ms) {
            self.status = self.begin(sketch, shared).unwrap_or_else(Status::Idle);
        }
    }

    fn begin(&mut self, sketch: &Sketch, shared: &mut Shared) -> Result<Status, String> {
        if !matches!(sketch.aim, Aim::PerfectClear(_) | Aim::Free) {
            return Err("The solver looks for perfect clears. Make that the goal.".into());
        } else if sketch.queue.trim().is_empty() {
            return Err("Type a queue, or a pattern such as T,*p4, for the odds of a perfect clear.".into());
        }
        let (puzzle, pattern, lines) = sketch.question().map_err(sentence)?;
        self.lines = lines;
        let mut job = JobSlot::default();
        job.start(Job::Study(puzzle.turning(shared.settings.turning()), pattern), &mut shared.effects);
        Ok(Status::Working("ODDS", job))
    }

    pub(super) fn receive(&mut self, delivery: &mut Delivery, sketch: &Sketch) {
        let Status::Working(sought, job) = &mut self.status else { return };
        let Some(jobs::Answer::Study(finding)) = job.claim(delivery) else { return };
        match finding {
            Ok(Finding::Odds(odds)) => {
                self.odds = Some(odds);
                *sought = "BEST";
                if odds.solved == 0 {
                    self.status = Status::Done;
                }
            }
            Ok(Finding::Best(best)) => {
                self.best = best.map(|Best { placement, odds }| {
                    Answer::new(&Solution { steps: vec![Step { hold: false, placement }] }, odds, &sketch.board)
                });
                *sought = "PICTURES";
            }
            Ok(Finding::Solutions(found)) => {
                let total = self.odds.map_or(0, |odds| odds.total);
                let answer = |it: &Found| Answer::new(&it.solution, Odds { solved: it.queues, total }, &sketch.board);
                self.solutions = found.iter().map(answer).collect();
                self.status = Status::Done;
            }
            Err(error) => self.status = Status::Idle(sentence(error)),
        }
    }
}
