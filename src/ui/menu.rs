//! A list of rows, worked by key, pad or mouse. The screen that owns one decides what its rows do.

use super::{Event, Nav, Press, Shared, Target};
use crate::{
    audio::Sound,
    profile::{input::Button, settings::Control},
};

const REPEAT_DELAY_MS: u64 = 350;
const REPEAT_INTERVAL_MS: u64 = 70;
const LATE_DROP_MS: u64 = 600;
/// How far a click on the mark at the end of a list moves.
const MORE_ROWS: i32 = 4;

/// What the player asks of a menu's row.
pub enum Request<T> {
    Choose(T),
    /// `repeats` counts how often the held direction has repeated.
    Adjust {
        row: T,
        step: i32,
        repeats: u32,
    },
    Slide(T, f32),
    Remove(T),
    Back,
}

/// All that drawing needs to know of a menu.
#[derive(Default)]
pub struct List {
    pub labels: Vec<&'static str>,
    pub cursor: usize,
    /// The row that a list too long for its room is scrolled to. Pointing at a row leaves this alone, or the list
    /// would run away from the pointer.
    pub anchor: usize,
    /// Whether its last row leaves the page.
    pub has_exit: bool,
    pub(super) repeat: Repeat,
}

pub struct Menu<T> {
    pub list: List,
    pub rows: Vec<T>,
    /// What its cursor is remembered under, if it is.
    name: Option<&'static str>,
    /// How many of its first rows that may be. Nobody comes back to a list in order to leave it.
    recalled_rows: usize,
    /// For one that broke into a game: the time since it opened, or since the last key that was meant for the game.
    quiet_ms: Option<u64>,
}

impl<T: Clone> Menu<T> {
    /// There must be at least one row.
    pub fn new(rows: impl IntoIterator<Item = (&'static str, T)>) -> Self {
        let (labels, rows): (_, Vec<T>) = rows.into_iter().unzip();
        Self { list: List { labels, ..List::default() }, recalled_rows: rows.len(), rows, name: None, quiet_ms: None }
    }

    /// Adds the row that resets a page. The menu never opens on it, or a second press would undo the settings.
    pub fn with_reset(self, row: T) -> Self {
        self.with_row("RESET THIS PAGE", row)
    }

    /// Adds the last row, which leaves the page.
    pub fn with_exit(mut self, label: &'static str, row: T) -> Self {
        self.list.has_exit = true;
        self.with_row(label, row)
    }

    pub fn with_back(self, row: T) -> Self {
        self.with_exit("BACK", row)
    }

    fn with_row(mut self, label: &'static str, row: T) -> Self {
        self.list.labels.push(label);
        self.rows.push(row);
        self
    }

    /// Takes the rows of another. The cursor keeps to its row, or to its place if that has gone, and a direction that
    /// is held goes on repeating.
    pub fn replace_rows(&mut self, mut other: Self)
    where
        T: PartialEq,
    {
        let (cursor, last) = (other.rows.iter().position(|row| row == self.selected()), other.rows.len() - 1);
        other.list.cursor = cursor.unwrap_or(self.list.cursor.min(last));
        other.list.anchor = self.list.anchor.min(last);
        other.list.repeat = std::mem::take(&mut self.list.repeat);
        *self = other;
    }

    /// For a menu that breaks into play, perhaps unasked. Until the player has stopped, a hard drop chooses nothing.
    pub fn unasked(self, is_unasked: bool) -> Self {
        Self { quiet_ms: is_unasked.then_some(0), ..self }
    }

    /// Notes under this name where it is used.
    pub fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// The same, and it opens on the row where the menu of this name was last used.
    pub fn remembered(mut self, name: &'static str, shared: &Shared) -> Self {
        if let Some(&(index, label)) = shared.cursors.get(name) {
            // Rows may have come or gone since, and some have no label.
            let rows = (0..self.rows.len()).filter(|&row| self.list.labels[row] == label);
            self.put_cursor(rows.min_by_key(|row| row.abs_diff(index)).unwrap_or(0));
        }
        self.named(name)
    }

    /// Without a sound.
    pub fn put_cursor(&mut self, index: usize) {
        (self.list.cursor, self.list.anchor) = (index, index);
    }

    pub fn selected(&self) -> &T {
        &self.rows[self.list.cursor]
    }

    /// Moves the selector itself, and returns whatever else the event asks for.
    pub fn handle(&mut self, event: &Event, shared: &mut Shared) -> Option<Request<T>> {
        if self.is_meant_for_game(event, shared) {
            return None;
        }
        let request = match (self.list.repeat.press(event, shared), event) {
            (Some((press, repeats)), _) => self.press(press, repeats, shared),
            (_, &Event::Click(target)) => self.click(target, shared),
            (_, &Event::Hover(Some(target))) => self.point_at(target, shared).and(None),
            (_, &Event::Scroll(rows)) => self.scroll(rows, shared),
            _ => None,
        };
        let (cursor, label) = (self.list.cursor, self.list.labels[self.list.cursor]);
        if let Some(name) = self.name
            && request.is_some()
            && cursor < self.recalled_rows
        {
            shared.cursors.insert(name, (cursor, label));
        }
        match request {
            Some(Request::Choose(_)) => shared.sound(Sound::MenuChoose),
            Some(Request::Back) => shared.sound(Sound::MenuBack),
            _ => return request,
        }
        self.list.repeat = Repeat::default();
        request
    }

    fn is_meant_for_game(&mut self, event: &Event, shared: &Shared) -> bool {
        let Some(quiet_ms) = self.quiet_ms.as_mut().filter(|quiet_ms| **quiet_ms < LATE_DROP_MS) else { return false };
        if let Event::Elapsed(ms) = event {
            *quiet_ms += ms;
        } else if event.press().and_then(|press| shared.control(press)).is_some_and(Control::moves_the_piece) {
            *quiet_ms = 0;
        }
        is_late_drop(event, *quiet_ms, shared)
    }

    fn press(&mut self, press: Press, repeats: u32, shared: &mut Shared) -> Option<Request<T>> {
        let row = self.selected().clone();
        match shared.navigate(press)? {
            Nav::Move(step) => self.step(step, shared),
            Nav::Jump(end) => self.select(if end > 0 { self.rows.len() - 1 } else { 0 }, shared),
            Nav::Adjust(step) => return Some(Request::Adjust { row, step, repeats }),
            Nav::Choose => return Some(Request::Choose(row)),
            Nav::Remove => return Some(Request::Remove(row)),
            Nav::Back => return Some(Request::Back),
        }
        None
    }

    fn click(&mut self, target: Target, shared: &mut Shared) -> Option<Request<T>> {
        shared.buttons.is_using_pad = false;
        match (target, self.point_at(target, shared)) {
            (Target::Row(_), row) => row.map(Request::Choose),
            (Target::Arrow(_, step), row) => row.map(|row| Request::Adjust { row, step, repeats: 0 }),
            (Target::Slider(_, fraction), row) => row.map(|row| Request::Slide(row, fraction)),
            (Target::More(direction), _) => self.scroll(direction * MORE_ROWS, shared),
            _ => None,
        }
    }

    /// Selects the row that a target belongs to, and returns it.
    fn point_at(&mut self, target: Target, shared: &mut Shared) -> Option<T> {
        let (Target::Row(index) | Target::Arrow(index, _) | Target::Slider(index, _)) = target else { return None };
        let row = self.rows.get(index)?.clone();
        if std::mem::replace(&mut self.list.cursor, index) != index {
            shared.sound(Sound::MenuMove);
        }
        Some(row)
    }

    fn scroll(&mut self, rows: i32, shared: &mut Shared) -> Option<Request<T>> {
        self.select(self.list.cursor.saturating_add_signed(rows as isize).min(self.rows.len() - 1), shared);
        None
    }

    pub fn step(&mut self, step: i32, shared: &mut Shared) {
        self.select(wrapped(self.list.cursor, step, self.rows.len()), shared);
    }

    fn select(&mut self, index: usize, shared: &mut Shared) {
        self.point_at(Target::Row(index), shared);
        self.list.anchor = index;
    }
}

/// Makes a held direction act again and again.
#[derive(Default)]
pub struct Repeat {
    /// The direction, when it next repeats, and how often it has.
    held: Option<(Press, u64, u32)>,
}

impl Repeat {
    /// The press that an event amounts to, and how often it has repeated.
    pub fn press(&mut self, event: &Event, shared: &Shared) -> Option<(Press, u32)> {
        self.held = self.held.filter(|&(press, ..)| shared.buttons.is_down(press));
        let (press, wait_ms, repeats) = match (event, self.held) {
            (Event::Elapsed(_), Some((press, due_ms, repeats))) if shared.now_ms >= due_ms => {
                (press, REPEAT_INTERVAL_MS, repeats + 1)
            }
            _ => (event.press()?, REPEAT_DELAY_MS, 0),
        };
        if matches!(press.nav(), Some(Nav::Move(_) | Nav::Adjust(_))) {
            self.held = Some((press, shared.now_ms + wait_ms, repeats));
        }
        Some((press, repeats))
    }

    pub fn due_ms(&self, shared: &Shared) -> Option<u64> {
        self.held.filter(|&(press, ..)| shared.buttons.is_down(press)).map(|(_, due_ms, _)| due_ms)
    }
}

pub fn wrapped(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

/// The value that is `step` places from `now`, going round at the ends.
pub fn stepped<T: Copy + PartialEq>(values: &[T], now: T, step: i32) -> T {
    values[wrapped(values.iter().position(|&value| value == now).unwrap_or(0), step, values.len())]
}

/// Whether a press would choose a row with a key that also moves the piece, as Space does, in a menu that has been
/// taking keys for only `age_ms`. It was then meant for the game.
pub fn is_late_drop(event: &Event, age_ms: u64, shared: &Shared) -> bool {
    let chooses = |press: &Press| matches!(press.button, Button::Key(_)) && press.nav() == Some(Nav::Choose);
    let control = event.press().filter(chooses).and_then(|press| shared.control(press));
    age_ms < LATE_DROP_MS && control.is_some_and(Control::moves_the_piece)
}
