//! The review's last page: the habits that cost most, one of their moments in the wells, and the way to their drills.

use super::{Go, ReviewPage, words};
use crate::{
    audio::Sound,
    profile::input::{Key, PadButton},
    search::{
        habits::{self, Habit},
        review::Note,
    },
    ui::{Event, Shared, Target, kit::Keys, menu::wrapped, screens::Drilling},
};

/// The most moments that one drill deals.
const MAX_DEALS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Habit(i32),
    Moment(i32),
    Show,
    Drill,
    Back,
}

pub const KEYS: Keys<Command> = Keys(&[
    (Command::Habit(-1), "", &[Key::ArrowUp], &[PadButton::Up]),
    (Command::Habit(1), "", &[Key::ArrowDown], &[PadButton::Down]),
    (Command::Moment(-1), "", &[Key::ArrowLeft], &[PadButton::Left]),
    (Command::Moment(1), "", &[Key::ArrowRight], &[PadButton::Right]),
    (Command::Show, "GO THERE", &[Key::Enter, Key::NumpadEnter, Key::Space], &[PadButton::South]),
    (Command::Drill, "DRILL", &[Key::KeyD], &[PadButton::North]),
    (Command::Back, "BACK", &[Key::Escape, Key::KeyS, Key::Backspace], &[PadButton::East, PadButton::RightTrigger]),
]);

#[derive(Default)]
pub struct Summary {
    /// Empty until the review is done.
    pub habits: Vec<Habit>,
    /// The selected habit, and the selected one of its moments.
    pub row: usize,
    pub moment: usize,
}

impl Summary {
    pub fn of(notes: &[Note]) -> Self {
        Self { habits: habits::costliest(notes), ..Self::default() }
    }

    pub fn habit(&self) -> Option<&Habit> {
        self.habits.get(self.row)
    }

    /// The selected moment's place among the notes.
    pub fn index(&self) -> Option<usize> {
        self.habit().map(|habit| habit.moments[self.moment])
    }

    fn select(&mut self, row: usize, moment: usize, shared: &mut Shared) {
        let exists = self.habits.get(row).is_some_and(|habit| moment < habit.moments.len());
        if exists && (row, moment) != (self.row, self.moment) {
            (self.row, self.moment) = (row, moment);
            shared.sound(Sound::MenuMove);
        }
    }

    /// From the selected moment on, and round to the one before it.
    fn drill(&self, habit: &Habit, notes: &[Note], shared: &mut Shared) -> Go {
        let (earlier, later) = habit.moments.split_at(self.moment);
        let turning = shared.turning();
        let deals =
            later.iter().chain(earlier).filter_map(|&index| Some((index, habit.kind.deal(&notes[index], turning)?)));
        let deals: Vec<_> = deals.take(MAX_DEALS).collect();
        if deals.is_empty() {
            shared.sound(Sound::MenuRefuse);
            shared.notify("These moments depend on that game's rules. Go to one and retry it there.");
            return Go::Stay;
        }
        let (count, [name, advice]) = (deals.len(), words::habit(habit.kind));
        let named =
            (1..).zip(deals).map(|(turn, (index, deal))| (format!("PIECE {} ({turn}/{count})", index + 1), deal));
        shared.sound(Sound::MenuChoose);
        Drilling::open_on(named.collect(), &format!("{name}: {advice}"), shared)
    }
}

impl ReviewPage {
    /// Selects what the mouse is on, and returns what a click there asks for.
    pub(super) fn point_in_summary(&mut self, event: &Event, shared: &mut Shared) -> Option<Command> {
        let (Event::Hover(Some(target)) | Event::Click(target)) = *event else {
            return if let Event::Scroll(rows) = event { Some(Command::Moment(rows.signum())) } else { None };
        };
        let (summary, is_click) = (&mut self.summary, matches!(event, Event::Click(_)));
        match target {
            Target::Row(row) if row != summary.row => summary.select(row, 0, shared),
            Target::Arrow(_, away) if is_click => return Some(Command::Moment(away)),
            Target::Moment(row, moment) => {
                summary.select(row, moment, shared);
                return is_click.then_some(Command::Show);
            }
            _ => {}
        }
        None
    }

    pub(super) fn command_in_summary(&mut self, command: Command, shared: &mut Shared) -> Go {
        let Summary { row, moment, ref habits } = self.summary;
        match (command, habits.get(row)) {
            (Command::Back, _) => {
                self.is_on_summary = false;
                shared.sound(Sound::MenuBack);
            }
            (_, None) => shared.sound(Sound::MenuRefuse),
            (Command::Habit(step), _) => self.summary.select(wrapped(row, step, habits.len()), 0, shared),
            (Command::Moment(step), Some(habit)) => {
                self.summary.select(row, wrapped(moment, step, habit.moments.len()), shared);
            }
            (Command::Show, _) => self.go_to(self.summary.index(), shared),
            (Command::Drill, Some(habit)) => return self.summary.drill(habit, &self.review.notes, shared),
        }
        Go::Stay
    }
}
