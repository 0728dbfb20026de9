//! Custom games as modes. There is an entry for each series and way of ranking, and its options hold a key that gives
//! each game a best ten of its own. The rules themselves are in the game's setup.

use super::{
    Entry, Measure, Mode, ModeOption, Plays, Range, Ranking,
    table::{FASTEST, MARATHON},
    versus::VERSUS,
    words,
};
use crate::rules::{
    pit::{self, PRESETS},
    well::{
        Finish::{Left, Lost, Won},
        Goal, Setup,
    },
};

/// What a custom game is played for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contest {
    Points,
    PointsInTime,
    Race,
    Endurance,
    Duel,
}

/// Where a custom game comes from, and so what its key is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Series {
    /// The digest of its rules.
    Custom,
    /// The digest of the step's name.
    Journey,
    /// The number of the day.
    Daily,
}

/// Those of the well in the order of [`Contest`], and then those of the pit, which has no duel.
macro_rules! series {
    ($name:literal, $label:literal, $title:literal) => {
        series!($name, $label, $title;
            "" POINTS IN_WELL, "timed" TIMED IN_WELL, "race" RACE IN_WELL, "last" ENDURANCE IN_WELL, "duel" DUEL IN_WELL,
            "pit" POINTS IN_PIT, "pittimed" TIMED IN_PIT, "pitrace" RACE IN_PIT, "pitlast" ENDURANCE IN_PIT)
    };
    ($name:literal, $label:literal, $title:literal; $($kind:literal $like:ident $place:ident),*) => {
        [$(Entry { name: concat!($name, $kind), label: $label, title: $title, setup: $place, ..$like }),*]
    };
}

const WELL_ENTRIES: usize = Contest::Duel as usize + 1;

/// In the order of [`Series`].
pub(super) static ENTRIES: [[Entry; 2 * WELL_ENTRIES - 1]; 3] = [
    series!("custom", "CUSTOM", "Custom game"),
    series!("journey", "JOURNEY", "Step of the journey"),
    series!("daily", "DAILY", "Game of the day"),
];

const fn byte(key: &'static str) -> ModeOption {
    ModeOption {
        key,
        label: "",
        help: "",
        range: Range::Between(0, u8::MAX),
        default: 0,
        splits_records: true,
        show: words,
    }
}

const POINTS: Entry = Entry {
    name: "custom",
    label: "CUSTOM",
    title: "Custom game",
    group: "YOUR OWN",
    about: "SET THE RULES, THE START AND THE GOAL. SAVE THE GAME, AND SHARE IT.",
    picture: &["T........I", "TT..XX...I", "T..XXXX..I", "X.XXXXXX.I", "XXXX..XXXX"],
    options: &[&byte("0"), &byte("1"), &byte("2"), &byte("3"), &byte("4"), &byte("5"), &byte("6"), &byte("7")],
    setup: IN_WELL,
    summary: |_| words("FOR POINTS"),
    cheer: "FINISHED!",
    ..MARATHON
};

const TIMED: Entry = Entry { ranking: Ranking { counts: &[Won, Lost], ..POINTS.ranking }, is_long: false, ..POINTS };

const RACE: Entry = Entry { summary: |_| words("RACE"), ranking: FASTEST, is_long: false, ..POINTS };

const ENDURANCE: Entry = Entry {
    summary: |_| words("HOLD OUT"),
    ranking: Ranking { by: Measure::Time, more_is_better: true, counts: &[Won, Lost, Left] },
    ..RACE
};

const DUEL: Entry = Entry { summary: |_| words("DUEL"), ranking: VERSUS.ranking, cheer: VERSUS.cheer, ..POINTS };

const IN_WELL: Plays = Plays::Well(|_| Setup::new(Goal::Endless));
const IN_PIT: Plays = Plays::Pit(|_| pit::Setup::new(PRESETS[0].0, PRESETS[0].1));

impl Mode {
    /// The row of MODES, which stands for no one game.
    pub const CUSTOM: Self = Self::with_defaults(&POINTS);

    pub fn custom(series: Series, contest: Contest, is_pit: bool, key: u64) -> Self {
        let entry = &ENTRIES[series as usize][contest as usize + if is_pit { WELL_ENTRIES } else { 0 }];
        Self { entry, values: key.to_be_bytes() }
    }

    /// `None` for a mode of the table.
    fn kind(self) -> Option<(Series, Contest)> {
        use Contest::*;
        let series = ENTRIES.iter().position(|entries| self.entry.name.starts_with(entries[0].name))?;
        let place = ENTRIES[series].iter().position(|entry| entry.name == self.entry.name)?;
        let contest = [Points, PointsInTime, Race, Endurance, Duel][place % WELL_ENTRIES];
        Some(([Series::Custom, Series::Journey, Series::Daily][series], contest))
    }

    pub fn series(self) -> Option<Series> {
        Some(self.kind()?.0)
    }

    pub(super) fn contest(self) -> Option<Contest> {
        Some(self.kind()?.1)
    }

    /// What tells it from the others of its [`Series`].
    pub fn key(self) -> u64 {
        u64::from_be_bytes(self.values)
    }

    /// If so, [`Self::setup`] and [`Self::pit_setup`] give only a plain game in the same place.
    pub fn is_custom(self) -> bool {
        self.kind().is_some()
    }
}
