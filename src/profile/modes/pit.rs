//! The pit's entries in the table of modes, and how their options become a size and a set.

use super::{Entry, Mode, ModeOption, Plays, Range, Ranking, Values, Words, table::MARATHON, words};
use crate::rules::pit::{MAX_LEVEL, PRESETS, Set, Setup, Size};

pub const PIT: Entry = Entry {
    name: "pit",
    label: "PIT",
    title: "Pit",
    group: "IN REAL 3D",
    about: "SOLID PIECES FALL DOWN A SHAFT. FILL A LAYER TO CLEAR IT.",
    picture: &[
        "XXX..../XX...../XX...../X....../......./......./.......",
        "XXXXXX./XXXXX../XXXX.../XXX..../XX...../X....../.......",
        "XXXXXXX/XXXXXXX/XXXXXXX/XXXXX.X/XXXX.../XX...XX/XXX.XXX",
    ],
    options: &[&SET, &WIDTH, &DEPTH, &HEIGHT, &LEVEL],
    setup: Plays::Pit(setup),
    summary,
    ..MARATHON
};

pub const PRACTICE: Entry = Entry {
    name: "pitpractice",
    label: "PIT PRACTICE",
    title: "Pit practice",
    about: "THE PIT WITHOUT GRAVITY. TAKE PIECES BACK, AND ASK THE BOT FOR HINTS.",
    options: &[&SET, &WIDTH, &DEPTH, &HEIGHT],
    setup: Plays::Pit(|values| Setup { practice: true, ..setup(values) }),
    ranking: Ranking { counts: &[], ..MARATHON.ranking },
    is_long: false,
    ..PIT
};

pub const LESSONS: Entry = Entry {
    name: "pitlessons",
    label: "PIT LESSONS",
    title: "Pit lessons",
    about: "LEARN THE PIT IN SIX PUZZLES OF ONE PIECE EACH.",
    options: &[],
    summary: |_| words("6 PUZZLES"),
    ..PRACTICE
};

const SET: ModeOption = ModeOption {
    key: "pit_set",
    label: "PIECES",
    help: "FLAT IS EASIEST. EACH SET HAS ITS USUAL PIT.",
    range: Range::Words(&["flat", "basic", "extended"]),
    default: 0,
    splits_records: true,
    show: |set| words(["FLAT", "BASIC", "EXTENDED"][set_of(set) as usize]),
};

const WIDTH: ModeOption = ModeOption {
    key: "pit_width",
    label: "WIDTH",
    help: "EACH SIZE AND SET HAS ITS OWN RECORDS.",
    range: Range::Between(*Size::WIDTHS.start(), *Size::WIDTHS.end()),
    default: 5,
    splits_records: true,
    show: words,
};

const DEPTH: ModeOption = ModeOption { key: "pit_depth", label: "DEPTH", ..WIDTH };

const HEIGHT: ModeOption = ModeOption {
    key: "pit_height",
    label: "HEIGHT",
    range: Range::Between(*Size::HEIGHTS.start(), *Size::HEIGHTS.end()),
    default: 12,
    ..WIDTH
};

const LEVEL: ModeOption = ModeOption {
    key: "pit_level",
    label: "LEVEL",
    help: "HIGHER IS FASTER, AND SCORES MORE.",
    range: Range::Between(0, MAX_LEVEL),
    default: 0,
    splits_records: false,
    show: words,
};

fn set_of(value: u8) -> Set {
    Set::ALL[usize::from(value).min(Set::ALL.len() - 1)]
}

/// A record or a replay may name any values, and a size that does not exist becomes the set's usual one.
fn pit_of([set, width, depth, height, ..]: Values) -> (Size, Set) {
    (Size::new(width, depth, height).unwrap_or(usual_size(set_of(set))), set_of(set))
}

fn usual_size(set: Set) -> Size {
    PRESETS[set as usize].0
}

fn setup(values: Values) -> Setup {
    let ((size, set), [_, _, _, _, level, ..]) = (pit_of(values), values);
    Setup { level: level.min(MAX_LEVEL), ..Setup::new(size, set) }
}

fn summary(values: Values) -> Words {
    let (size, set) = pit_of(values);
    words(format_args!("{} {}", size_label(size), ["FLAT", "BAS.", "EXT."][set as usize]))
}

fn size_label(size: Size) -> Words {
    words(format_args!("{}X{}X{}", size.width(), size.depth(), size.height()))
}

impl Mode {
    pub const PIT: Self = Self::with_defaults(&PIT);
    pub const PIT_PRACTICE: Self = Self::with_defaults(&PRACTICE);
    pub const PIT_LESSONS: Self = Self::with_defaults(&LESSONS);

    pub fn is_pit(self) -> bool {
        matches!(self.entry.setup, Plays::Pit(_))
    }

    /// `None` for a mode of the flat well.
    pub fn pit_setup(self, seed: u64) -> Option<Setup> {
        let Plays::Pit(setup) = self.entry.setup else { return None };
        Some(Setup { seed, ..setup(self.values) })
    }

    /// The size and the set in full. `None` for a mode of the flat well.
    pub fn pit_name(self) -> Option<Words> {
        let (size, set) = pit_of(self.values);
        (self.is_pit() && !self.is_custom())
            .then(|| words(format_args!("{} {}", size_label(size), (SET.show)(set as u8))))
    }

    pub fn in_pit(self, size: Size, set: Set) -> Self {
        let sides = [&WIDTH, &DEPTH, &HEIGHT].into_iter().zip(size.extent());
        sides.fold(self.with(&SET, set as u8), |mode, (option, cells)| mode.with(option, cells as u8))
    }

    /// With another set, which brings its usual pit.
    pub fn with_pit_set(self, set: Set) -> Self {
        self.in_pit(usual_size(set), set)
    }

    pub fn with_pit_size(self, size: Size) -> Self {
        self.in_pit(size, pit_of(self.values).1)
    }

    pub fn with_pit_level(self, level: u8) -> Self {
        self.with(&LEVEL, level)
    }

    /// As the player changes an option: a new set brings its usual pit, unless they have made one of their own.
    pub fn choosing(self, option: &ModeOption, value: u8) -> Self {
        let (size, set) = pit_of(self.values);
        match option.key == SET.key && size == usual_size(set) {
            true => self.with_pit_set(set_of(value)),
            false => self.with(option, value),
        }
    }
}
