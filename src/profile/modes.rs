//! The modes on offer. Menus, the command line, settings and records all read the one table in `modes/table.rs`.

mod custom;
mod imported;
mod pit;
mod table;
#[cfg(test)]
mod tests;
mod versus;

use std::fmt::{self, Write};

use arrayvec::ArrayString;
pub use custom::{Contest, Series};
pub use table::{GRAVITY, TABLE};
pub use versus::{BOT_SPEED, FIRST_TO, OPPONENT, RULES, opponent};

use crate::rules::{
    replay::{MAX_OPTIONS, Origin, Recorder},
    well::{Finish, Goal, Setup},
};

/// One for each of a mode's options, in their order, and then zeros.
pub type Values = [u8; MAX_OPTIONS];
/// A few words for the screen.
pub type Words = ArrayString<16>;

/// One row of the table.
pub struct Entry {
    /// On the command line and in files.
    pub name: &'static str,
    pub label: &'static str,
    /// In the window's title.
    pub title: &'static str,
    /// The heading that it stands under in MODES.
    pub group: &'static str,
    pub about: &'static str,
    /// A stack that is typical of it, from the top down: the rows of a well, or the layers of the widest pit.
    pub picture: &'static [&'static str],
    /// Files keep their values in this order, so a new one goes last.
    pub options: &'static [&'static ModeOption],
    pub setup: Plays,
    /// Its goal, in at most eleven letters.
    pub summary: fn(Values) -> Words,
    pub ranking: Ranking,
    /// The heading of the result when the goal was reached.
    pub cheer: &'static str,
    /// In a long game a slip on the retry key would cost too much, so it must be held.
    pub is_long: bool,
    /// If 0 for its first option seats two people: the label and the line of that game's own row. It sets no records.
    pub for_two: Option<[&'static str; 2]>,
}

/// Where a mode is played, and how its options make a game there.
#[derive(Clone, Copy)]
pub enum Plays {
    Well(fn(Values) -> Setup),
    Pit(fn(Values) -> crate::rules::pit::Setup),
}

/// Something to choose before a game.
pub struct ModeOption {
    /// In the `[play]` table of the settings.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub range: Range,
    pub default: u8,
    /// Whether each value has a best ten of its own.
    pub splits_records: bool,
    pub show: fn(u8) -> Words,
}

/// The values that an option may have, and how the settings write them.
#[derive(Clone, Copy)]
pub enum Range {
    Switch,
    Words(&'static [&'static str]),
    /// Both ends included.
    Between(u8, u8),
    OneOf(&'static [u8]),
}

impl ModeOption {
    /// Each once, though several modes may share it.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let uses = || TABLE.iter().flat_map(|entry| entry.options).copied();
        let is_first = move |index, option: &Self| uses().position(|other| other.key == option.key) == Some(index);
        uses().enumerate().filter(move |&(index, option)| is_first(index, option)).map(|(_, option)| option)
    }

    pub fn values(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        let range = self.range;
        (0..=u8::MAX).filter(move |value| match range {
            Range::Switch => *value < 2,
            Range::Words(words) => usize::from(*value) < words.len(),
            Range::Between(least, most) => (least..=most).contains(value),
            Range::OneOf(values) => values.contains(value),
        })
    }
}

/// How a mode's games compete.
#[derive(Clone, Copy)]
pub struct Ranking {
    pub by: Measure,
    pub more_is_better: bool,
    /// The ways of ending that can set a record.
    pub counts: &'static [Finish],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Score,
    Time,
    RoundsLost,
}

/// A mode, with a value for each of its options.
#[derive(Clone, Copy)]
pub struct Mode {
    pub entry: &'static Entry,
    pub values: Values,
}

impl Mode {
    pub const MARATHON: Self = Self::with_defaults(&table::MARATHON);
    pub const ZEN: Self = Self::with_defaults(&table::ZEN);

    const fn with_defaults(entry: &'static Entry) -> Self {
        let (mut values, mut index) = ([0; MAX_OPTIONS], 0);
        while index < entry.options.len() {
            values[index] = entry.options[index].default;
            index += 1;
        }
        Self { entry, values }
    }

    /// Every mode with its usual options, in the order of MODES.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|entry| Self::with_defaults(entry))
    }

    /// Those of the flat well.
    pub fn wells() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|mode| !mode.is_pit())
    }

    /// Options beyond those that are given keep their defaults.
    pub fn find(name: &str, values: &[u8]) -> Option<Self> {
        let mode = Self::all()
            .chain(custom::ENTRIES.iter().flatten().chain(&imported::ENTRIES).map(Self::with_defaults))
            .find(|mode| mode.entry.name.eq_ignore_ascii_case(name.trim()))?;
        Some(mode.entry.options.iter().zip(values).fold(mode, |mode, (option, &value)| mode.with(option, value)))
    }

    /// `None` for a mode that only a newer version has.
    pub fn of(origin: &Origin) -> Option<Self> {
        Self::find(&origin.mode, &origin.options)
    }

    pub fn options(self) -> impl Iterator<Item = (&'static ModeOption, u8)> {
        self.entry.options.iter().copied().zip(self.values)
    }

    /// `None` for an option that it does not have.
    pub fn value(self, option: &ModeOption) -> Option<u8> {
        self.options().find(|(own, _)| own.key == option.key).map(|(_, value)| value)
    }

    /// An option that it does not have changes nothing.
    pub fn with(mut self, option: &ModeOption, value: u8) -> Self {
        if let Some(index) = self.entry.options.iter().position(|own| own.key == option.key) {
            self.values[index] = value;
        }
        self
    }

    pub fn is_for_two(self) -> bool {
        self.entry.for_two.is_some() && self.values[0] == 0
    }

    pub fn sets_records(self) -> bool {
        !self.entry.ranking.counts.is_empty() && !self.is_for_two()
    }

    /// The mode that stands for all those that share its best ten.
    pub fn table(self) -> Self {
        let shared = self.options().filter(|(option, _)| !option.splits_records);
        shared.fold(self, |mode, (option, _)| mode.with(option, option.default))
    }

    /// One mode for each best ten that its entry has. The pit has nearly a thousand, so only its presets are
    /// listed, and Versus as many, so only the ladder with these terms is.
    pub fn tables(self) -> impl Iterator<Item = Self> {
        let splitting = self.entry.options.iter().filter(|option| option.splits_records);
        let modes = match self.entry.setup {
            _ if self.is_custom() => Vec::new(),
            Plays::Pit(_) => crate::rules::pit::PRESETS.map(|(size, set)| self.table().in_pit(size, set)).into(),
            Plays::Well(_) if self.is_match() => self.ladder().collect(),
            Plays::Well(_) => splitting.fold(vec![self.table()], |modes, option| {
                modes.into_iter().flat_map(|mode| option.values().map(move |value| mode.with(option, value))).collect()
            }),
        };
        modes.into_iter().filter(|mode| mode.sets_records())
    }

    /// Its game in the flat well. For a mode of the pit, that is a plain well with the same goal.
    pub fn setup(self, seed: u64) -> Setup {
        let mut setup = match self.entry.setup {
            Plays::Well(setup) => setup(self.values),
            Plays::Pit(setup) => Setup::new(if setup(self.values).practice { Goal::Practice } else { Goal::Endless }),
        };
        setup.start.seed = seed;
        setup
    }

    pub fn goal(self) -> Goal {
        self.setup(0).goal
    }

    pub fn summary(self) -> Words {
        (self.entry.summary)(self.values)
    }

    /// Whether the clock decides the result, so that a pause must not become thinking time.
    pub fn is_timed(self) -> bool {
        self.entry.ranking.by == Measure::Time
            || matches!(self.goal(), Goal::TimeMs(_))
            || self.contest() == Some(Contest::PointsInTime)
    }

    /// What a replay says of a game of this mode.
    pub fn origin(self, started_unix_s: i64) -> Origin {
        let mode = self.entry.name.try_into().expect("modes have short names");
        Origin { mode, options: self.options().map(|(_, value)| value).collect(), started_unix_s, ..Origin::default() }
    }

    /// Starts a game that is only for show.
    pub fn unsaved_game(self, setup: Setup) -> Recorder {
        Recorder::new(setup, Origin { practice: true, ..self.origin(0) })
    }
}

impl PartialEq for Mode {
    fn eq(&self, other: &Self) -> bool {
        (self.entry.name, self.values) == (other.entry.name, other.values)
    }
}

impl Eq for Mode {}

impl fmt::Debug for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.entry.name, &self.values[..self.entry.options.len()])
    }
}

fn words(text: impl fmt::Display) -> Words {
    let mut words = Words::new();
    // What does not fit is left off.
    let _ = write!(words, "{text}");
    words
}
