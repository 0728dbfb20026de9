//! REVIEW: going through a game piece by piece or from mark to mark, and trying a piece again.

mod draw;
mod keys;

use super::{Go, Page, Playing};
use crate::{
    audio::Sound,
    profile::modes::Mode,
    rules::{
        replay::Replay,
        well::{Arena, Goal, Setup, Start},
    },
    search::review::{self, Note, Review},
    ui::{
        Event, Shared, Target,
        jobs::{Answer, Delivery, Job, JobSlot},
        menu::{Repeat, stepped, wrapped},
    },
    world::{GameView, Recent},
};

/// The bot's effort in pictures and tests. They wait for the whole review, so theirs is shallow.
const REPEATABLE_EFFORT: u32 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// To the next mark or, if negative, the one before.
    Mark(i32),
    Step(i32),
    First,
    Last,
    Filter(i32),
    OtherSeat,
    Retry,
    Back,
}

/// Which marks the keys stop at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    All,
    Costly,
    Faults,
}

impl Filter {
    const ALL: [Self; 3] = [Self::All, Self::Costly, Self::Faults];

    pub fn passes(self, note: &Note) -> bool {
        note.is_costly && self != Self::Faults || note.faults > 0 && self != Self::Costly
    }
}

/// Which piece is shown.
#[derive(Clone, Copy)]
enum Place {
    /// Until the player moves, since marks are still being found.
    FirstMarkAfter(u32),
    InPlayAt(u32),
    Piece(usize),
}

pub struct ReviewPage {
    mode: Mode,
    replay: Replay,
    pub setup: Setup,
    pub seat: usize,
    job: JobSlot,
    review: Review,
    /// Whether every verdict has come.
    is_done: bool,
    place: Place,
    pub filter: Filter,
    /// The stack that the shown piece fell on, with nothing in play.
    well: Arena,
    recent: Recent,
    repeat: Repeat,
}

impl ReviewPage {
    /// Opens on the piece that is in play at a tick, or else on the first mark. A pit has no review.
    pub fn open(shared: &mut Shared, mode: Mode, replay: &Replay, at_ms: Option<u32>) -> Go {
        let Some(setup) = replay.setup.well().cloned() else { return Go::Stay };
        let (seat, own_from_ms) = (setup.home_seat(), replay.origin.taken_over.map_or(0, |at| at.tick));
        let mut page = Self {
            mode,
            replay: replay.clone(),
            seat,
            job: JobSlot::default(),
            review: Review::default(),
            is_done: false,
            place: at_ms.map_or(Place::FirstMarkAfter(own_from_ms), Place::InPlayAt),
            filter: Filter::All,
            well: still_well(&setup, None),
            setup,
            recent: Recent::starting_at(0),
            repeat: Repeat::default(),
        };
        page.start_job(shared);
        Go::Open(page.into())
    }

    fn start_job(&mut self, shared: &mut Shared) {
        let effort = if shared.launch.repeatable { REPEATABLE_EFFORT } else { review::EFFORT };
        self.job
            .start(Job::Review { replay: self.replay.clone().into(), seat: self.seat, effort }, &mut shared.effects);
        self.review = Review::default();
        self.is_done = false;
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn length_ms(&self) -> u32 {
        self.replay.outcome.last_tick
    }

    pub fn view(&self) -> GameView<'_> {
        GameView::new(&self.well, &self.recent)
    }

    /// The shown piece's place among the notes.
    pub fn index(&self) -> usize {
        let notes = &self.review().notes;
        let after = |ms| notes.partition_point(|note| note.at_ms <= ms && ms > 0);
        let index = match self.place {
            Place::FirstMarkAfter(ms) => {
                after(ms) + notes[after(ms)..].iter().position(|note| self.filter.passes(note)).unwrap_or(0)
            }
            Place::InPlayAt(ms) => after(ms),
            Place::Piece(index) => index,
        };
        index.min(notes.len().saturating_sub(1))
    }

    pub fn note(&self) -> Option<&Note> {
        self.review().notes.get(self.index())
    }

    fn go_to(&mut self, index: Option<usize>, shared: &mut Shared) {
        let index = index.filter(|&index| index < self.review().notes.len());
        shared.sound(if index.is_some() { Sound::MenuMove } else { Sound::MenuRefuse });
        self.place = index.map_or(self.place, Place::Piece);
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Go {
        let (notes, index) = (&self.review.notes, self.index());
        match command {
            Command::Mark(step) => {
                let mut round = (1..=notes.len() as i32).map(|away| wrapped(index, away * step, notes.len()));
                let next = round.find(|&index| self.filter.passes(&notes[index]));
                self.go_to(next, shared);
            }
            Command::Step(step) => self.go_to(index.checked_add_signed(step as isize), shared),
            Command::First => self.go_to(Some(0), shared),
            Command::Last => self.go_to(notes.len().checked_sub(1), shared),
            Command::Filter(step) => {
                self.filter = stepped(&Filter::ALL, self.filter, step);
                shared.sound(Sound::MenuMove);
            }
            Command::OtherSeat if self.setup.seats.len() > 1 => {
                (self.seat, self.place) =
                    (1 - self.seat, Place::InPlayAt(self.note().map_or(0, |note| note.began.tick)));
                self.start_job(shared);
            }
            Command::Retry if self.can_retry() => {
                return Playing::take_over_seat(shared, self.mode, self.seat, self.replay.branch(notes[index].began));
            }
            Command::OtherSeat | Command::Retry => shared.sound(Sound::MenuRefuse),
            Command::Back => {
                shared.sound(Sound::MenuBack);
                return Go::Back;
            }
        }
        Go::Stay
    }

    /// A bot's piece is not the player's to place.
    pub fn can_retry(&self) -> bool {
        self.note().is_some() && self.setup.can_take_over(self.seat)
    }

    fn answer(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match *event {
            Event::Click(Target::Seek(fraction)) => {
                let (notes, ms) = (&self.review().notes, (f64::from(fraction) * f64::from(self.length_ms())) as u32);
                self.place = Place::Piece((0..notes.len()).min_by_key(|&at| notes[at].at_ms.abs_diff(ms)).unwrap_or(0));
            }
            Event::Scroll(rows) => return self.command(Command::Step(rows.signum()), shared),
            _ => {}
        }
        let Some((press, repeats)) = self.repeat.press(event, shared) else { return Go::Stay };
        match keys::KEYS.command(press.button) {
            Some(Command::Filter(_)) if repeats > 0 => {}
            Some(command) => return self.command(command, shared),
            None => shared.use_anywhere(shared.control(press)),
        }
        Go::Stay
    }
}

fn still_well(setup: &Setup, note: Option<&Note>) -> Arena {
    let board = note.map(|note| note.board).unwrap_or_default();
    let start = Start { seed: setup.start.seed, board, queue_is_all: true, ..Start::default() };
    // The goal chooses the stage, but must bring no garbage.
    let goal = if matches!(setup.goal, Goal::Dig(_) | Goal::Survive) { Goal::Dig(0) } else { setup.goal };
    Arena::new(Setup { start, speed: setup.speed, ..Setup::new(goal) })
}

impl Page for ReviewPage {
    fn title(&self) -> &'static str {
        "Review"
    }

    fn mode(&self) -> Option<Mode> {
        Some(self.mode)
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let go = self.answer(event, shared);
        if self.note().is_some_and(|note| note.board != *self.view().game().board()) {
            self.well = still_well(&self.setup, self.note());
        }
        go
    }

    fn receive(&mut self, delivery: &mut Delivery, shared: &mut Shared) -> Go {
        match self.job.claim(delivery) {
            Some(Answer::Review(Ok(finding))) => {
                self.review.absorb(finding);
                self.is_done = self.review.judged == self.review.notes.len();
            }
            Some(Answer::Review(Err(error))) => {
                shared.notify(error);
                return Go::Back;
            }
            _ => {}
        }
        Go::Stay
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.repeat.due_ms(shared)
    }
}
