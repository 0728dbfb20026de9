//! The daily game: a calendar of results, from which any day up to today can be played.

mod draw;

use jiff::ToSpan;

use super::super::{Go, Page, Playing};
use crate::{
    audio::Sound,
    profile::{
        date::Date,
        journey::{Progress, Quest},
    },
    ui::{Event, Nav, Shared, Target, menu::Repeat},
};

const DAYS_A_WEEK: i32 = 7;

pub struct DailyPage {
    /// The selected day, by its [`Date::number`].
    pub day: i32,
    progress: Progress,
    /// That day's goal in words.
    summary: String,
    repeat: Repeat,
}

fn today(shared: &Shared) -> i32 {
    Date::local(shared.unix_s).number()
}

impl DailyPage {
    pub fn new(shared: &Shared) -> Self {
        Self::on(today(shared), shared)
    }

    pub(super) fn on(day: i32, shared: &Shared) -> Self {
        let (progress, summary) = (Progress::of(shared.records.latest()), Quest::Daily(day).step().game.summary());
        Self { day, progress, summary, repeat: Repeat::default() }
    }

    fn first_of_month(&self) -> i32 {
        self.day + 1 - i32::from(Date::numbered(self.day).day())
    }

    fn go_to(&mut self, day: i32, shared: &mut Shared) {
        let day = day.min(today(shared)).max(0);
        if day != self.day {
            (self.day, self.summary) = (day, Quest::Daily(day).step().game.summary());
            shared.sound(Sound::MenuMove);
        }
    }

    fn play(&self, shared: &mut Shared) -> Go {
        shared.sound(Sound::MenuChoose);
        Playing::start_quest(shared, Quest::Daily(self.day))
    }
}

impl Page for DailyPage {
    fn title(&self) -> &'static str {
        "Daily game"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match (self.repeat.press(event, shared).and_then(|(press, _)| shared.navigate(press)), event) {
            (Some(Nav::Adjust(days)), _) => self.go_to(self.day + days, shared),
            (Some(Nav::Move(weeks)), _) => self.go_to(self.day + DAYS_A_WEEK * weeks, shared),
            (Some(Nav::Jump(end)), _) => self.go_to(if end > 0 { i32::MAX } else { self.first_of_month() }, shared),
            (_, &(Event::Click(Target::Choice(_, months)) | Event::Scroll(months))) => {
                self.go_to(Date::days_to(Date::numbered(self.day).saturating_add(months.signum().months())), shared);
            }
            (Some(Nav::Choose), _) => return self.play(shared),
            (Some(Nav::Back), _) => return shared.go_back(),
            (_, &Event::Click(Target::Row(offset))) => match self.first_of_month() + offset as i32 {
                day if day == self.day => return self.play(shared),
                day => self.go_to(day, shared),
            },
            _ => {}
        }
        Go::Stay
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.repeat.due_ms(shared)
    }
}
