//! Custom games as modes. There is an entry for each way of ranking them, and its options hold the digest of a game's
//! rules, which so have a best ten of their own. The rules themselves are in the game's setup.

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

pub(super) static ENTRIES: [&Entry; 9] =
    [&POINTS, &TIMED, &RACE, &ENDURANCE, &DUEL, &PIT_POINTS, &PIT_TIMED, &PIT_RACE, &PIT_ENDURANCE];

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
    setup: Plays::Well(|_| Setup::new(Goal::Endless)),
    summary: |_| words("FOR POINTS"),
    cheer: "FINISHED!",
    ..MARATHON
};

const TIMED: Entry = Entry {
    name: "customtimed",
    // Only the kind of goal is asked for, by `Mode::is_timed`.
    setup: Plays::Well(|_| Setup::new(Goal::TimeMs(u32::MAX))),
    ranking: Ranking { counts: &[Won, Lost], ..POINTS.ranking },
    is_long: false,
    ..POINTS
};

const RACE: Entry =
    Entry { name: "customrace", summary: |_| words("RACE"), ranking: FASTEST, is_long: false, ..POINTS };

const ENDURANCE: Entry = Entry {
    name: "customlast",
    summary: |_| words("HOLD OUT"),
    ranking: Ranking { by: Measure::Time, more_is_better: true, counts: &[Won, Lost, Left] },
    ..RACE
};

const DUEL: Entry =
    Entry { name: "customduel", summary: |_| words("DUEL"), ranking: VERSUS.ranking, cheer: VERSUS.cheer, ..POINTS };

const IN_PIT: Plays = Plays::Pit(|_| pit::Setup::new(PRESETS[0].0, PRESETS[0].1));
const PIT_POINTS: Entry = Entry { name: "custompit", setup: IN_PIT, ..POINTS };
const PIT_TIMED: Entry = Entry { name: "custompittimed", setup: IN_PIT, ..TIMED };
const PIT_RACE: Entry = Entry { name: "custompitrace", setup: IN_PIT, ..RACE };
const PIT_ENDURANCE: Entry = Entry { name: "custompitlast", setup: IN_PIT, ..ENDURANCE };

impl Mode {
    /// The row of MODES, which stands for no one game.
    pub const CUSTOM: Self = Self::with_defaults(&POINTS);

    pub fn custom(contest: Contest, is_pit: bool, digest: u64) -> Self {
        let entry = match (contest, is_pit) {
            (Contest::Points, false) => &POINTS,
            (Contest::PointsInTime, false) => &TIMED,
            (Contest::Race, false) => &RACE,
            (Contest::Endurance, false) => &ENDURANCE,
            (Contest::Duel, _) => &DUEL,
            (Contest::Points, true) => &PIT_POINTS,
            (Contest::PointsInTime, true) => &PIT_TIMED,
            (Contest::Race, true) => &PIT_RACE,
            (Contest::Endurance, true) => &PIT_ENDURANCE,
        };
        Self { entry, values: digest.to_be_bytes() }
    }

    pub(super) fn is_timed_pit(self) -> bool {
        self.entry.name == PIT_TIMED.name
    }

    /// If so, [`Self::setup`] and [`Self::pit_setup`] give only a plain game of the same kind.
    pub fn is_custom(self) -> bool {
        self.entry.name.starts_with(POINTS.name)
    }
}
