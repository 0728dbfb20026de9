//! The solver at work on what is in the editor: the odds and the queues that fail, the best next placement, the
//! solutions and, when they are asked for, the fewest that cover every queue.

use std::sync::Arc;

use crate::{
    rules::well::{Board, Placement},
    search::{
        bot::Turning,
        solver::{Best, Cover, Finding, Found, Odds, Queues, Solution},
        trainer::{Aim, Sketch},
    },
    text::sentence,
    ui::{
        Shared,
        jobs::{self, Delivery, Job, JobSlot},
        menu::stepped,
    },
};

/// How long after a change the solver starts. A stroke or a word is many changes, and only the last is worth solving.
const SETTLE_MS: u64 = 120;

#[derive(Default)]
pub enum Status {
    Off,
    /// Why there is nothing to solve.
    Idle(String),
    /// To begin at this time.
    Due(u64),
    /// With what it is looking for.
    Working(&'static str, JobSlot),
    #[default]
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
    fn new(solution: Solution, odds: Odds, board: &Board) -> Self {
        Self { picture: solution.picture(board), way: solution.placements, odds }
    }
}

/// What the panel lists.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    Common,
    Fewest,
    Failures,
}

/// How far the search for the fewest solutions has come.
#[derive(Default)]
pub enum Fewest {
    /// The rest of the study comes first.
    #[default]
    NotYet,
    /// It can begin, on the queues that have a solution.
    Unknown(Arc<Queues>),
    BeyondBounds,
    Found {
        solutions: Vec<Answer>,
        is_proven: bool,
    },
}

#[derive(Default)]
pub struct Study {
    pub status: Status,
    pub lines: usize,
    pub turning: Turning,
    pub odds: Option<Odds>,
    pub best: Option<Answer>,
    pub solutions: Vec<Answer>,
    pub fewest: Fewest,
    pub failures: Vec<String>,
    pub listing: Listing,
    /// Which entry of the list is picked, from 1. 0 is the best next placement.
    pub shown: usize,
}

impl Study {
    pub fn answer(&self) -> Option<&Answer> {
        self.shown.checked_sub(1).map_or(self.best.as_ref(), |index| self.listed().get(index))
    }

    /// The solutions in the list.
    pub fn listed(&self) -> &[Answer] {
        match (self.listing, &self.fewest) {
            (Listing::Common, _) => &self.solutions,
            (Listing::Fewest, Fewest::Found { solutions, .. }) => solutions,
            _ => &[],
        }
    }

    pub fn entries(&self) -> usize {
        if self.listing == Listing::Failures { self.failures.len() } else { self.listed().len() }
    }

    pub(super) fn change_listing(&mut self, step: i32, sketch: &Sketch, shared: &mut Shared) {
        self.listing = stepped(&[Listing::Common, Listing::Fewest, Listing::Failures], self.listing, step);
        self.shown = 0;
        self.follow(sketch, shared);
    }

    /// Forgets what it knew, since the sketch has changed.
    pub(super) fn ask(&mut self, sketch: &Sketch, shared: &mut Shared) {
        let wait_ms = if shared.launch.repeatable { 0 } else { SETTLE_MS };
        let status =
            if matches!(self.status, Status::Off) { Status::Off } else { Status::Due(shared.now_ms + wait_ms) };
        *self = Self { status, listing: self.listing, turning: shared.turning(), ..Self::default() };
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
        // New kicks or bindings outdate what was found. Picking up the other device does not.
        if ![false, true].map(|is_on_pad| shared.settings.turning(is_on_pad)).contains(&self.turning) {
            return self.ask(sketch, shared);
        }
        let is_due = match (&self.status, &self.fewest) {
            (Status::Due(due_ms), _) => shared.now_ms >= *due_ms,
            (Status::Done, Fewest::Unknown(_)) => self.listing == Listing::Fewest,
            // Nobody is waiting for it any more.
            (Status::Working(..), Fewest::Unknown(_)) => self.listing != Listing::Fewest,
            _ => false,
        };
        if is_due {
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
        let puzzle = puzzle.turning(self.turning);
        let (sought, job) = match (&self.fewest, self.listing) {
            (Fewest::NotYet, _) => ("ODDS", Job::Study(puzzle, pattern)),
            (Fewest::Unknown(solved), Listing::Fewest) => ("FEWEST", Job::Cover(puzzle, Arc::clone(solved))),
            _ => return Ok(Status::Done),
        };
        let mut slot = JobSlot::default();
        slot.start(job, &mut shared.effects);
        Ok(Status::Working(sought, slot))
    }

    pub(super) fn receive(&mut self, delivery: &mut Delivery, sketch: &Sketch, shared: &mut Shared) {
        let Status::Working(sought, job) = &mut self.status else { return };
        let Some(jobs::Answer::Study(finding)) = job.claim(delivery) else { return };
        let Odds { solved, total } = self.odds.unwrap_or(Odds { solved: 0, total: 0 });
        let answers = |found: Vec<Found>| {
            let answer = |it: Found| Answer::new(it.solution, Odds { solved: it.queues, total }, &sketch.board);
            found.into_iter().map(answer).collect()
        };
        match finding {
            Ok(Finding::Odds(odds)) => self.odds = Some(odds),
            Ok(Finding::Failures(failures)) => {
                self.failures = failures;
                *sought = "BEST";
                if solved == 0 {
                    self.status = Status::Done;
                }
            }
            Ok(Finding::Best(best)) => {
                self.best = best.map(|Best { placement, odds }| {
                    Answer::new(Solution { placements: vec![placement] }, odds, &sketch.board)
                });
                *sought = "PICTURES";
            }
            Ok(Finding::Solutions(found, to_cover)) => {
                self.solutions = answers(found);
                self.fewest = to_cover.map_or(Fewest::BeyondBounds, |solved| Fewest::Unknown(solved.into()));
                self.status = Status::Done;
                self.follow(sketch, shared);
            }
            Ok(Finding::Cover(cover)) => {
                self.fewest = cover.map_or(Fewest::BeyondBounds, |Cover { solutions, is_smallest }| Fewest::Found {
                    solutions: answers(solutions),
                    is_proven: is_smallest,
                });
                self.status = Status::Done;
            }
            Err(error) => self.status = Status::Idle(sentence(error)),
        }
    }
}
