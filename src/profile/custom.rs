//! A game described as data: its rules, its start and its goal. `docs/custom.md` describes it and its file.

mod fields;
mod file;
mod range;
mod setup;
mod shelf;
mod summary;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use fields::{FIELDS, Field, Goal, Key};
pub use file::{EXTENSION, MAX_ABOUT_LETTERS, MAX_BYTES};
pub use range::{Range, Value};
pub use shelf::{Change, Shelf};

use super::modes::{Contest, Mode, Series};
use crate::{
    rules::{
        Objective, pit,
        replay::{Custom, Fnv},
        well::{Board, Piece},
    },
    text::excerpt,
};

/// A queue that is all the pieces is their limit too, with one more in hold.
pub const MAX_QUEUE: usize = Objective::MAX_PIECES as usize - 1;

/// What belongs to the other place, or has no use as the game stands, is kept while it is edited and is never written.
#[derive(Clone, Debug, Default)]
pub struct CustomGame {
    pub name: String,
    pub about: String,
    /// By [`Key`]. `None` is the usual value.
    values: [Value; fields::COUNT],
    pub board: Board,
    pub held: Option<Piece>,
    pub queue: Vec<Piece>,
    /// From the top down, as [`pit::Stack::from_text`] takes them.
    pub layers: Vec<String>,
    pub pit_queue: Vec<pit::Piece>,
    /// The text that it was read from, notes and all.
    source: Option<Arc<str>>,
}

/// Whether they would be written alike, notes aside.
impl PartialEq for CustomGame {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.about) == (&other.name, &other.about) && self.rules_text() == other.rules_text()
    }
}

impl CustomGame {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn uses(&self, key: Key) -> bool {
        key.field().need.1(self)
    }

    pub fn range(&self, key: Key) -> Range {
        (key.field().range)(self)
    }

    /// `None` too for a field that it has no use for.
    pub fn get(&self, key: Key) -> Value {
        if !self.uses(key) {
            return None;
        }
        let range = self.range(key);
        self.values[key as usize].filter(|&value| range.contains(value)).or(range.usual())
    }

    fn has(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    fn number(&self, key: Key) -> u32 {
        self.get(key).unwrap_or(0)
    }

    /// Another goal brings its usual amount.
    pub fn set(&mut self, key: Key, value: Value) {
        if key == Key::Goal && value != self.get(key) {
            self.values[Key::Amount as usize] = None;
        }
        self.values[key as usize] = value;
    }

    /// The error names the field and what it may be.
    pub fn set_from_text(&mut self, key: Key, text: &str) -> Result<(), String> {
        let (Field { key: name, need, .. }, range) = (key.field(), self.range(key));
        let value =
            range.read(text).ok_or_else(|| format!("{name} cannot be \"{}\"; use {range}", excerpt(text, 20)))?;
        if !self.uses(key) && value != range.usual() {
            return Err(format!("{name} has no use here, as it needs {}; take it out", need.0));
        }
        self.set(key, value);
        Ok(())
    }

    pub fn is_pit(&self) -> bool {
        self.values[Key::Place as usize] == Some(1)
    }

    pub fn goal(&self) -> Goal {
        Goal::ALL[self.number(Key::Goal) as usize]
    }

    /// As its file names it, or `duel`.
    pub fn kind_of_goal(&self) -> &'static str {
        match self.range(Key::Goal) {
            Range::Words(words) if !self.has(Key::Opponent) => words[self.goal() as usize],
            _ => "duel",
        }
    }

    pub fn queue_length(&self) -> usize {
        if self.is_pit() { self.pit_queue.len() } else { self.queue.len() }
    }

    /// It follows from all that changes play, and from nothing else.
    pub fn mode(&self) -> Mode {
        self.mode_in(Series::Custom, Fnv::of_bytes(self.rules_text().bytes()))
    }

    pub fn mode_in(&self, series: Series, key: u64) -> Mode {
        let contest = match self.goal() {
            _ if self.has(Key::Opponent) => Contest::Duel,
            Goal::Time => Contest::PointsInTime,
            Goal::None | Goal::Pieces if self.has(Key::TimeLimit) => Contest::PointsInTime,
            Goal::None | Goal::Pieces => Contest::Points,
            Goal::Survival => Contest::Endurance,
            _ => Contest::Race,
        };
        Mode::custom(series, contest, self.is_pit(), key)
    }

    pub fn origin(&self) -> Custom {
        Custom { name: self.name.clone(), keeps_seed: self.has(Key::Seed) }
    }
}
