//! Slow work. A job leaves the app as [`Effect::Run`], and each of its answers comes back as [`Event::Done`].
//!
//! Whoever wants the answers keeps a [`JobSlot`], and claims them in `Page::receive`. In a window, `desktop` runs the
//! jobs on its threads. In a repeatable run, the app does each before it returns from the event that started it.

use std::{fmt, sync::Arc, time::Duration};

use super::{App, Effect, Event, Go, screens::benchmark::TourAnswer};
use crate::{
    rules::replay::Replay,
    search::{
        Progress,
        bot::{self, Turning, pit::Planner},
        review::{self, ReviewError},
        solver::{self, Pattern, Puzzle, Queues, SolveError},
        trainer::{Deal, Dealer, Drill, Outlook, Position, SketchError},
    },
    world::stage::{Blueprint, BuiltStage},
};

/// How long a position of the player's own is searched. To rule out a tall perfect clear can take the solver years.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(2);

#[allow(clippy::large_enum_variant, reason = "a bot asks during play, when nothing may be allocated")]
pub enum Job {
    Move(bot::Question),
    PitRoute(bot::pit::Question),
    Plan(Box<Drill>, Turning),
    Deal(Box<Dealer>),
    Outlook(Box<Position>),
    Study(Puzzle, Pattern),
    Cover(Puzzle, Arc<Queues>),
    Review { replay: Box<Replay>, seat: usize, effort: u32 },
    Stage(Blueprint),
}

pub enum Answer {
    /// `None` if there is no move to make.
    Move(Option<bot::Move>),
    /// Empty if there is none.
    PitRoute(Vec<bot::pit::Step>),
    Plan(Box<Result<Drill, SketchError>>),
    Deal(Box<Result<Deal, SketchError>>),
    Outlook(Outlook),
    Study(Result<solver::Finding, SolveError>),
    Review(Result<review::Finding, ReviewError>),
    Stage(Box<BuiltStage>),
    Tour(Box<TourAnswer>),
    /// The name of another program, which has agreed to play.
    ProgramReady(String),
    /// Why it forfeits.
    ProgramFailed(String),
    /// It could not be started.
    ProgramMissing,
}

/// The bots' buffers, which whoever runs jobs keeps from one to the next.
#[derive(Default)]
pub struct Scratch {
    search: bot::Search,
    planner: Planner,
}

impl Job {
    /// After how long its runner should cancel it, and take what it has found by then.
    pub fn timeout(&self) -> Option<Duration> {
        let may_not_end = match self {
            Self::Deal(dealer) => dealer.may_not_end(),
            other => matches!(other, Self::Outlook(_)),
        };
        may_not_end.then_some(SEARCH_TIMEOUT)
    }

    /// Does the work on this thread, and stops soon after `progress` is cancelled.
    pub fn run(self, scratch: &mut Scratch, progress: &Progress, mut answer: impl FnMut(Answer)) {
        match self {
            Self::Move(question) => answer(Answer::Move(question.answer(&mut scratch.search, progress))),
            Self::PitRoute(question) => answer(Answer::PitRoute(scratch.planner.plan(&question))),
            Self::Plan(drill, turning) => answer(Answer::Plan(drill.planned(turning, progress).into())),
            Self::Deal(dealer) => answer(Answer::Deal(dealer.deal(progress).into())),
            Self::Outlook(position) => answer(Answer::Outlook(position.outlook(progress))),
            Self::Study(puzzle, pattern) => {
                if let Err(error) = puzzle.study(&pattern, progress, |finding| answer(Answer::Study(Ok(finding)))) {
                    answer(Answer::Study(Err(error)));
                }
            }
            Self::Cover(puzzle, solved) => {
                answer(Answer::Study(puzzle.cover(&solved, progress).map(solver::Finding::Cover)))
            }
            Self::Review { replay, seat, effort } => {
                let report = |finding| answer(Answer::Review(Ok(finding)));
                if let Err(error) = review::analyse(&replay, seat, effort, progress, report) {
                    answer(Answer::Review(Err(error)));
                }
            }
            Self::Stage(blueprint) => answer(Answer::Stage(blueprint.build().into())),
        }
    }
}

/// A job or an answer, with the ticket that ties it to its slot. Two are equal if they have the same ticket.
pub struct Ticketed<T> {
    pub ticket: Arc<Progress>,
    pub value: T,
}

impl<T> PartialEq for Ticketed<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.ticket, &other.ticket)
    }
}

impl<T> fmt::Debug for Ticketed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ticket {:p}", self.ticket)
    }
}

/// An answer on its way round the screens. The slot that claims it leaves `None`.
pub type Delivery = Option<Ticketed<Answer>>;

/// The place for one job. Starting another, or dropping the slot, cancels the job and disowns its answers.
#[derive(Default)]
pub struct JobSlot {
    ticket: Arc<Progress>,
    is_open: bool,
}

impl JobSlot {
    pub fn start(&mut self, job: Job, effects: &mut Vec<Effect>) {
        effects.push(Effect::Run(self.issue(job)));
    }

    /// Gives `value` a new ticket. That takes no allocation if the last job and its answers are gone.
    pub fn issue<T>(&mut self, value: T) -> Ticketed<T> {
        self.cancel();
        match Arc::get_mut(&mut self.ticket) {
            Some(unshared) => *unshared = Progress::default(),
            None => self.ticket = Arc::default(),
        }
        self.is_open = true;
        Ticketed { ticket: Arc::clone(&self.ticket), value }
    }

    pub fn cancel(&mut self) {
        self.ticket.cancel();
        self.is_open = false;
    }

    /// Takes the answer, if it is to this slot's job.
    pub fn claim(&self, delivery: &mut Delivery) -> Option<Answer> {
        delivery.take_if(|answer| self.is_open && Arc::ptr_eq(&answer.ticket, &self.ticket)).map(|answer| answer.value)
    }

    /// How far the solver has come, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.ticket.fraction()
    }
}

impl Drop for JobSlot {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl App {
    /// For work that belongs to no screen.
    pub fn start_job(&mut self, slot: &mut JobSlot, job: Job) {
        slot.start(job, &mut self.shared.effects);
    }

    /// The jobs among the effects, for a caller that starts them before it sees to the rest.
    pub fn take_jobs(&mut self) -> impl Iterator<Item = Ticketed<Job>> {
        let jobs = self.shared.effects.extract_if(.., |effect| matches!(effect, Effect::Run(_)));
        jobs.filter_map(|effect| if let Effect::Run(job) = effect { Some(job) } else { None })
    }

    /// Offers an answer to every screen, covered or not, and then lets the top one act on it.
    pub(super) fn deliver(&mut self, answer: Ticketed<Answer>) {
        let mut delivery = Some(answer);
        for place in 0..self.screens.len() {
            let go = self.screens[place].page_mut().receive(&mut delivery, &mut self.shared);
            if !matches!(go, Go::Stay) {
                self.uncover(place);
                return self.go(go);
            }
        }
        self.send(&Event::Elapsed(0));
    }

    /// In a repeatable run, does every job that has been started, and those that their answers start.
    pub(super) fn run_jobs_if_repeatable(&mut self) {
        while self.shared.launch.repeatable {
            let Some(Ticketed { ticket, value: job }) = self.take_jobs().next() else { return };
            let mut scratch = self.scratch.take().unwrap_or_default();
            job.run(&mut scratch, &ticket, |value| self.deliver(Ticketed { ticket: Arc::clone(&ticket), value }));
            self.scratch = Some(scratch);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::allocations;

    fn answer_to(job: Ticketed<()>) -> Delivery {
        Some(Ticketed { ticket: job.ticket, value: Answer::Move(None) })
    }

    #[test]
    fn a_slot_claims_only_the_answers_to_its_latest_job() {
        let (mut slot, mut other) = (JobSlot::default(), JobSlot::default());
        let (replaced, latest) = (slot.issue(()), slot.issue(()));
        assert_eq!([&replaced, &latest].map(|job| job.ticket.is_cancelled()), [true, false]);
        assert!(slot.claim(&mut answer_to(replaced)).is_none());
        assert!(slot.claim(&mut answer_to(other.issue(()))).is_none());
        assert!(slot.claim(&mut answer_to(latest)).is_some());

        let cancelled = slot.issue(());
        slot.cancel();
        assert!(slot.claim(&mut answer_to(cancelled)).is_none());
        let abandoned = slot.issue(());
        drop(slot);
        assert!(abandoned.ticket.is_cancelled());
    }

    #[test]
    fn one_job_after_another_allocates_nothing() {
        let mut slot = JobSlot::default();
        let before = allocations::so_far();
        for _ in 0..3 {
            assert!(!slot.issue(()).ticket.is_cancelled());
        }
        assert_eq!(allocations::so_far(), before);
    }
}
