//! The table of modes. A new one is an entry here and its place in [`TABLE`].

use super::{Entry, Measure, ModeOption, Plays, Range, Ranking, pit, versus::VERSUS, words};
use crate::rules::well::{
    self, Coach,
    Finish::{Left, Lost, Won},
    Goal, MAX_LEVEL, Setup, Speed,
};

/// In the order of MODES, with the modes of a group together.
pub static TABLE: &[&Entry] =
    &[&MARATHON, &CLASSIC, &ULTRA, &SPRINT, &DIG, &SURVIVAL, &pit::PIT, &pit::PRACTICE, &pit::LESSONS, &ZEN, &VERSUS];

pub const FASTEST: Ranking = Ranking { by: Measure::Time, more_is_better: false, counts: &[Won] };

pub const MARATHON: Entry = Entry {
    name: "marathon",
    label: "MARATHON",
    title: "Marathon",
    group: "FOR POINTS",
    about: "THE MODERN GAME, WITH HOLD AND T-SPINS. IT GETS FASTER EVERY 10 LINES.",
    picture: &["OO........", "OOJ...SS..", "LLJJJSSZZ.", "ILTTTOOLZ.", "ILSTJOOLL.", "ISSZJJJTT.", "ISZZIIIIT."],
    options: &[&START_LEVEL, &ENDLESS],
    setup: Plays::Well(|[level, endless, ..]| Setup {
        speed: Speed::RisingFrom(level.into()),
        ..Setup::new(if endless == 0 { Goal::Lines(150) } else { Goal::Endless })
    }),
    summary: |[_, endless, ..]| (ENDLESS.show)(endless),
    ranking: Ranking { by: Measure::Score, more_is_better: true, counts: &[Won, Lost, Left] },
    cheer: "YOU WIN!",
    is_long: true,
    for_two: None,
};

const CLASSIC: Entry = Entry {
    name: "classic",
    label: "CLASSIC",
    title: "Classic",
    about: "BARE AND HARD: RANDOM PIECES, NO HOLD, NO KICKS. IT GETS FASTER EVERY LINE.",
    picture: &["Z.........", "ZZ......S.", "SZ.T....SS", "SSTTT.Z.JS", "OS.LLZZ.JJ", "OOLL.ZOO.J", "I.IIIIOOLL"],
    options: &[],
    setup: Plays::Well(|_| Setup { rules: &well::CLASSIC, speed: Speed::RisingFrom(1), ..Setup::new(Goal::Endless) }),
    summary: |_| words("ENDLESS"),
    ..MARATHON
};

const ULTRA: Entry = Entry {
    name: "ultra",
    label: "ULTRA",
    title: "Ultra",
    about: "SCORE ALL YOU CAN BEFORE TIME IS UP. T-SPINS AND COMBOS PAY BEST.",
    picture: &[".......OO.", "L..ZZ..OOI", "L...ZZSSJI", "LL.JJSSJJI", "OOT.JIIIII"],
    options: &[],
    setup: Plays::Well(|_| Setup::new(Goal::TimeMs(120_000))),
    summary: |_| words("2 MINUTES"),
    ranking: Ranking { counts: &[Won, Lost], ..MARATHON.ranking },
    cheer: "TIME UP!",
    is_long: false,
    ..MARATHON
};

const SPRINT: Entry = Entry {
    name: "sprint",
    label: "SPRINT",
    title: "Sprint",
    group: "ON THE CLOCK",
    about: "CLEAR THE LINES AS FAST AS YOU CAN.",
    picture: &["JJJOOLLL..", "ZZJOOLSST.", "IZZTTSSTT.", "IIIITOOJT."],
    options: &[&SPRINT_LINES, &COACH],
    setup: Plays::Well(|[lines, coach, ..]| Setup { coach: coach_of(coach), ..Setup::new(Goal::Lines(lines.into())) }),
    summary: |[lines, ..]| (SPRINT_LINES.show)(lines),
    ranking: FASTEST,
    cheer: "FINISHED!",
    is_long: false,
    for_two: None,
};

const DIG: Entry = Entry {
    name: "dig",
    label: "DIG",
    title: "Dig",
    about: "DIG DOWN THROUGH ROWS OF GARBAGE AS FAST AS YOU CAN.",
    picture: &["J......SS.", "JJJ...SSOO"],
    options: &[&DIG_ROWS],
    setup: Plays::Well(|[rows, ..]| Setup::new(Goal::Dig(rows.into()))),
    summary: |[rows, ..]| (DIG_ROWS.show)(rows),
    ..SPRINT
};

const SURVIVAL: Entry = Entry {
    name: "survival",
    label: "SURVIVAL",
    title: "Survival",
    about: "GARBAGE RISES EVER FASTER. DIG, AND LAST AS LONG AS YOU CAN.",
    picture: &[
        "ZZ.......L",
        ".ZZ..OOLLL",
        "XXXX.XXXXX",
        "XX.XXXXXXX",
        "XXXXXXX.XX",
        "X.XXXXXXXX",
        "XXXXX.XXXX",
        "XXXXXXXX.X",
    ],
    options: &[],
    setup: Plays::Well(|_| Setup::new(Goal::Survive)),
    summary: |_| words("HOLD OUT"),
    ranking: Ranking { by: Measure::Time, more_is_better: true, counts: &[Lost, Left] },
    ..SPRINT
};

pub const ZEN: Entry = Entry {
    name: "zen",
    label: "ZEN",
    title: "Zen",
    group: "PRACTICE",
    about: "NO GAME OVER. TAKE PIECES BACK, AND ASK THE BOT FOR HINTS.",
    picture: &["LLL.....SS", "LOO....SST", "JOO...ZZTT", "JJJ....ZZT"],
    options: &[&GRAVITY, &COACH],
    setup: Plays::Well(|[gravity, coach, ..]| Setup {
        speed: Speed::Chosen(gravity),
        coach: coach_of(coach),
        ..Setup::new(Goal::Practice)
    }),
    summary: |[gravity, ..]| if gravity == 0 { words("NO GRAVITY") } else { words(format_args!("GRAVITY {gravity}")) },
    ranking: Ranking { counts: &[], ..MARATHON.ranking },
    is_long: false,
    ..MARATHON
};

const START_LEVEL: ModeOption = ModeOption {
    key: "marathon_level",
    label: "LEVEL",
    help: "HIGHER IS FASTER, AND SCORES MORE.",
    range: Range::Between(1, MAX_LEVEL),
    default: 1,
    splits_records: false,
    show: words,
};

const ENDLESS: ModeOption = ModeOption {
    key: "marathon_endless",
    label: "GOAL",
    help: "EACH GOAL HAS ITS OWN RECORDS.",
    range: Range::Switch,
    default: 0,
    splits_records: true,
    show: |endless| words(if endless == 0 { "150 LINES" } else { "ENDLESS" }),
};

const SPRINT_LINES: ModeOption = ModeOption {
    key: "sprint_lines",
    range: Range::OneOf(&[20, 40, 100]),
    default: 40,
    show: |lines| words(format_args!("{lines} LINES")),
    ..ENDLESS
};

const DIG_ROWS: ModeOption = ModeOption {
    key: "dig_rows",
    range: Range::OneOf(&[10, 18, 100]),
    default: 10,
    show: |rows| words(format_args!("{rows} ROWS")),
    ..ENDLESS
};

pub const GRAVITY: ModeOption = ModeOption {
    key: "zen_gravity",
    label: "GRAVITY",
    help: "AT 0 A PIECE WAITS FOR YOU.",
    range: Range::Between(0, MAX_LEVEL),
    ..START_LEVEL
};

const COACH: ModeOption = ModeOption {
    key: "coach",
    label: "COACH",
    help: "POINTS OUT WASTED KEYS. SETS NO RECORDS.",
    range: Range::Words(&["off", "show", "retry"]),
    default: 0,
    splits_records: false,
    show: |coach| words(["OFF", "SHOW KEYS", "TRY AGAIN"][coach_of(coach) as usize]),
};

fn coach_of(value: u8) -> Coach {
    [Coach::Off, Coach::Show, Coach::Retry][usize::from(value.min(2))]
}
