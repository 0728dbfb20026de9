//! REVIEW: going through a game piece by piece or from mark to mark, and on to its summary.

mod draw;
mod keys;
mod line;
mod summary;
pub mod words;

use self::{line::Frame, summary::Summary};
use super::{Go, Page, Playing};
use crate::{
    audio::Sound,
    profile::{modes::Mode, settings::Control},
    rules::{
        diagram,
        replay::Replay,
        well::{Arena, Board, Goal, Setup, Start},
    },
    search::{
        habits::Kind,
        review::{self, Note, Review},
    },
    ui::{
        Effect, Event, Shared, Target,
        jobs::{Answer, Delivery, Job, JobSlot},
        menu::{Repeat, stepped},
    },
    world::{GameView, Recent},
};

/// The bot's effort in pictures and tests. They wait for the whole review, so theirs is shallow.
const REPEATABLE_EFFORT: u32 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// To the next mark or, if negative, the one before.
    Mark(i32),
    Piece(i32),
    /// Along the lines of a costly piece.
    Step(i32),
    First,
    Last,
    Filter,
    Summary,
    OtherSeat,
    Retry,
    Copy,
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
    /// How far along the shown piece's lines the wells are.
    step: usize,
    pub summary: Summary,
    pub is_on_summary: bool,
    /// The stacks of the two [`Frame`]s, with nothing in play.
    wells: [Arena; 2],
    recent: Recent,
    repeat: Repeat,
}

impl ReviewPage {
    /// Opens on the piece that is in play at a tick, or else on the first mark. A pit has no review.
    pub fn open(shared: &mut Shared, mode: Mode, replay: &Replay, at_ms: Option<u32>) -> Go {
        let Some(setup) = replay.setup.well().cloned() else { return Go::Stay };
        let (seat, own_from_ms) = (shared.own_seat_in(replay), replay.origin.taken_over.map_or(0, |at| at.tick));
        let mut page = Self {
            mode,
            replay: replay.clone(),
            seat,
            job: JobSlot::default(),
            review: Review::default(),
            is_done: false,
            place: at_ms.map_or(Place::FirstMarkAfter(own_from_ms), Place::InPlayAt),
            filter: Filter::All,
            step: 0,
            summary: Summary::default(),
            is_on_summary: false,
            wells: [(); 2].map(|()| still_well(&setup, Board::default())),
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
        self.summary = Summary::default();
        (self.is_done, self.step) = (false, 0);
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

    pub fn is_match(&self) -> bool {
        self.setup.seats.len() > 1
    }

    /// Side 0 is the player's, and 1 the bot's.
    pub fn view(&self, side: usize) -> GameView<'_> {
        GameView::new(&self.wells[side], &self.recent)
    }

    pub fn step(&self) -> usize {
        if self.is_on_summary { 0 } else { self.step.min(self.note().map_or(0, line::last_step)) }
    }

    /// Whether the wells compare two ways to one placement, as they do for the habit of wasted keys.
    fn shows_keys(&self) -> bool {
        self.is_on_summary && self.summary.habit().is_some_and(|habit| habit.kind == Kind::WastedKeys)
    }

    fn frames(&self) -> [Frame; 2] {
        match self.note() {
            Some(note) if self.shows_keys() => [Frame { board: note.board, placement: Some(note.placement) }; 2],
            Some(note) => line::frames(note, self.step()),
            None => Default::default(),
        }
    }

    fn fill_wells(&mut self) {
        for (side, frame) in self.frames().into_iter().enumerate() {
            if frame.board != *self.view(side).game().board() {
                self.wells[side] = still_well(&self.setup, frame.board);
            }
        }
    }

    /// The shown piece's place among the notes.
    pub fn index(&self) -> usize {
        if let Some(index) = self.summary.index().filter(|_| self.is_on_summary) {
            return index;
        }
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
        index.into_iter().for_each(|index| self.show(index));
    }

    fn show(&mut self, index: usize) {
        (self.place, self.step, self.is_on_summary) = (Place::Piece(index), 0, false);
    }

    fn step_to(&mut self, step: Option<usize>, shared: &mut Shared) {
        let step = step.filter(|&step| step <= self.note().map_or(0, line::last_step));
        self.go_to(step.map(|_| self.index()), shared);
        self.step = step.unwrap_or(self.step);
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Go {
        let (notes, index) = (&self.review.notes, self.index());
        match command {
            Command::Mark(..0) => self.go_to(notes[..index].iter().rposition(|note| self.filter.passes(note)), shared),
            Command::Mark(_) => match (index + 1..notes.len()).find(|&index| self.filter.passes(&notes[index])) {
                None if self.is_done => return self.command(Command::Summary, shared),
                next => self.go_to(next, shared),
            },
            Command::Piece(step) => self.go_to(index.checked_add_signed(step as isize), shared),
            Command::Step(step) => self.step_to(self.step().checked_add_signed(step as isize), shared),
            Command::First => self.go_to(Some(0), shared),
            Command::Last => self.go_to(notes.len().checked_sub(1), shared),
            Command::Filter => {
                self.filter = stepped(&Filter::ALL, self.filter, 1);
                shared.sound(Sound::MenuMove);
            }
            Command::Summary => {
                self.is_on_summary = true;
                shared.sound(Sound::MenuChoose);
            }
            Command::Copy => {
                let pages = self.note().map(|note| line::pages(note, self.step()));
                shared.effects.extend(pages.map(|pages| Effect::Copy(diagram::write(&pages))));
            }
            Command::OtherSeat if self.is_match() => {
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
                self.show((0..notes.len()).min_by_key(|&at| notes[at].at_ms.abs_diff(ms)).unwrap_or(0));
            }
            Event::Copy => return self.command(Command::Copy, shared),
            _ if self.is_on_summary => {
                if let Some(command) = self.point_in_summary(event, shared) {
                    return self.command_in_summary(command, shared);
                }
            }
            Event::Click(Target::Step(step)) => self.step_to(Some(step), shared),
            Event::Scroll(rows) => return self.command(Command::Piece(rows.signum()), shared),
            _ => {}
        }
        let Some((press, _)) = self.repeat.press(event, shared) else { return Go::Stay };
        if let Some(command) = summary::KEYS.command(press.button).filter(|_| self.is_on_summary) {
            return self.command_in_summary(command, shared);
        }
        let command = keys::KEYS.command(press.button).filter(|&it| !self.is_on_summary || it == Command::Copy);
        match (command, shared.control(press)) {
            (Some(command), _) => return self.command(command, shared),
            (_, Some(Control::CopyDiagram)) => return self.command(Command::Copy, shared),
            (_, control) => shared.use_anywhere(control),
        }
        Go::Stay
    }
}

fn still_well(setup: &Setup, board: Board) -> Arena {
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
        self.fill_wells();
        go
    }

    fn receive(&mut self, delivery: &mut Delivery, shared: &mut Shared) -> Go {
        match self.job.claim(delivery) {
            Some(Answer::Review(Ok(finding))) => {
                self.review.absorb(finding);
                self.is_done = self.review.judged == self.review.notes.len();
                if self.is_done {
                    self.summary = Summary::of(&self.review.notes);
                }
                self.fill_wells();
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
