//! The first game in the pit: a few puzzles of one piece, each of which teaches a control by needing it.

mod draw;
mod table;

pub use table::{LESSONS, Lesson};

use super::{Go, Page, Playing};
use crate::{
    audio::{Music, Sound},
    profile::{
        modes::Mode,
        settings::{Control, Layout},
    },
    rules::pit::{Pose, Setup},
    ui::{
        Event, List, PitSession, Shared,
        live::{Command, LiveGame},
        menu::{Menu, Request},
    },
};

/// How long a verdict shows: long enough for the clear's spectacle, or to see what went wrong.
const VERDICT_MS: u64 = 1700;

#[derive(Clone, Copy)]
pub enum Row {
    Resume,
    Lesson(usize),
    Start(Mode),
    Leave,
}

pub struct Lessons {
    pub index: usize,
    /// The game that was asked for, which follows them.
    then: Mode,
    pub session: PitSession,
    /// Shown once a try has failed.
    pub target: Option<Pose>,
    /// Once the piece has locked: whether that passed the lesson, and when the next try begins.
    pub verdict: Option<(bool, u64)>,
    /// Its heading and rows, while paused and after the last lesson.
    pub menu: Option<(&'static str, Menu<Row>)>,
}

impl Lessons {
    pub fn before(then: Mode, shared: &Shared) -> Self {
        Self::new(0, then, shared)
    }

    fn new(index: usize, then: Mode, shared: &Shared) -> Self {
        let session = PitSession::unsaved_game(Setup { handling: shared.settings.handling, ..LESSONS[index].setup() });
        Self { index, then, session, target: None, verdict: None, menu: None }
    }

    pub fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.index]
    }

    fn try_again(&mut self, shared: &Shared) {
        *self = Self { target: self.target, ..Self::new(self.index, self.then, shared) };
    }

    fn pause(&mut self, is_unasked: bool) {
        let neighbour =
            |label, index: Option<usize>| Some((label, Row::Lesson(index.filter(|&it| it < LESSONS.len())?)));
        let rows = [
            Some(("RESUME", Row::Resume)),
            Some(("SKIP ALL", Row::Start(self.then))),
            neighbour("NEXT LESSON", Some(self.index + 1)),
            neighbour("ONE BACK", self.index.checked_sub(1)),
            Some(("MAIN MENU", Row::Leave)),
        ];
        self.menu = Some(("LESSONS", Menu::new(rows.into_iter().flatten()).unasked(is_unasked)));
    }

    fn graduate(&mut self, shared: &mut Shared) {
        shared.change_settings(|settings| settings.play.pit_taught = true);
        shared.sound(Sound::Win);
        let start = |mode| Row::Start(shared.settings.play.chosen(mode));
        let rows = [
            ("PLAY THE PIT", start(Mode::PIT)),
            ("PRACTICE", start(Mode::PIT_PRACTICE)),
            ("LESSONS AGAIN", Row::Lesson(0)),
            ("MAIN MENU", Row::Leave),
        ];
        self.menu = Some(("YOU ARE READY", Menu::new(rows).unasked(true)));
    }

    fn play(&mut self, event: &Event, shared: &mut Shared) {
        match self.session.play(event, shared) {
            Some(Command::Leave | Command::Pause) => return self.pause(false),
            Some(Command::Interrupted) => return self.pause(true),
            Some(Command::Press(Control::Retry | Control::Undo)) => self.try_again(shared),
            Some(Command::Press(Control::Hint)) => self.target = self.lesson().target(),
            _ => {}
        }
        let stats = self.session.game().stats();
        match self.verdict {
            None if stats.pieces > 0 => {
                let has_passed = self.lesson().objective().is_reached(&stats.totals());
                self.verdict = Some((has_passed, shared.now_ms + VERDICT_MS));
                if !has_passed {
                    shared.sound(Sound::Fault);
                }
            }
            Some((_, until_ms)) if shared.now_ms < until_ms => {}
            Some((true, _)) if self.index + 1 == LESSONS.len() => self.graduate(shared),
            Some((true, _)) => *self = Self::new(self.index + 1, self.then, shared),
            Some((false, _)) => {
                self.target = self.lesson().target();
                self.try_again(shared);
            }
            None => {}
        }
    }
}

impl Page for Lessons {
    fn title(&self) -> &'static str {
        "Pit lessons"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let Some((_, menu)) = &mut self.menu else {
            self.play(event, shared);
            return Go::Stay;
        };
        let can_resume = matches!(menu.rows[0], Row::Resume);
        let is_pause_key = event.press().is_some_and(|press| shared.control(press) == Some(Control::Pause));
        match menu.handle(event, shared) {
            Some(Request::Choose(Row::Lesson(index))) => *self = Self::new(index, self.then, shared),
            Some(Request::Choose(Row::Start(mode))) => {
                shared.change_settings(|settings| settings.play.pit_taught = true);
                return Playing::start(shared, mode);
            }
            Some(Request::Choose(Row::Leave)) => return Go::Main,
            Some(Request::Back) if !can_resume => return Go::Main,
            Some(Request::Choose(Row::Resume) | Request::Back) => self.menu = None,
            _ if is_pause_key && can_resume => self.menu = None,
            _ => {}
        }
        Go::Stay
    }

    fn layout(&self) -> Layout {
        Layout::Pit
    }

    fn list(&self) -> Option<&List> {
        self.menu.as_ref().map(|(_, menu)| &menu.list)
    }

    fn is_running(&self) -> bool {
        self.menu.is_none()
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        if !self.is_running() {
            return None;
        }
        self.verdict.map(|(_, until_ms)| until_ms).or(self.session.deadline_ms(shared))
    }

    fn music(&self, _: &Shared) -> Option<Music> {
        Some(if self.is_running() { Music::Playing { level: 1, danger: false } } else { Music::Paused })
    }
}
