//! Versus, and the terms of a match: the opponent, the rules, its length and the bot's speed.

use super::{Entry, Measure, Mode, ModeOption, Plays, Range, Ranking, table::MARATHON, words};
use crate::{
    rules::well::{Driver, Finish, Goal, Seat, Setup, VERSUS_RULES},
    search::bot,
    text::counted,
};

pub const VERSUS: Entry = Entry {
    name: "versus",
    label: "VERSUS",
    title: "Versus",
    group: "MATCHES",
    about: "YOUR CLEARS SEND GARBAGE. BURY ANY OF EIGHT BOTS.",
    picture: &["OO....ZZ..", "OOLLL..ZZI", "XXX.XXXXXX", "XXX.XXXXXX", "XXXXXXX.XX", "XXXXXXX.XX"],
    options: &[&OPPONENT, &RULES, &FIRST_TO, &BOT_SPEED],
    setup: Plays::Well(|[rank, rules, wins, ..]| Setup {
        rules: VERSUS_RULES[usize::from(rules).min(VERSUS_RULES.len() - 1)],
        seats: [Seat::default(), opponent(rank)].into(),
        ..Setup::new(Goal::Rounds(wins))
    }),
    summary: |[rank, ..]| (OPPONENT.show)(rank),
    ranking: Ranking { by: Measure::RoundsLost, more_is_better: false, counts: &[Finish::Won] },
    for_two: Some(["2 PLAYERS", "BURY A FRIEND, ON ONE KEYBOARD OR WITH PADS."]),
    ..MARATHON
};

/// 0 is a person.
pub const OPPONENT: ModeOption = ModeOption {
    key: "versus_rank",
    label: "BOT",
    help: "ALL ARE OPEN. 1 IS THE WEAKEST.",
    range: Range::Between(0, bot::RANKS),
    default: 1,
    splits_records: true,
    show: |rank| if rank == 0 { words("2 PLAYERS") } else { words(format_args!("{rank} {}", opponent(rank).name)) },
};

/// A place in [`VERSUS_RULES`].
pub const RULES: ModeOption = ModeOption {
    key: "versus_rules",
    label: "RULES",
    help: "LEAGUE ADDS ALL-SPINS, SURGE AND TIME TO CANCEL.",
    range: Range::Words(&[VERSUS_RULES[0].name, VERSUS_RULES[1].name]),
    default: 0,
    splits_records: true,
    show: |rules| words(if rules == 0 { "GUIDELINE" } else { "LEAGUE" }),
};

pub const FIRST_TO: ModeOption = ModeOption {
    key: "versus_first_to",
    label: "FIRST TO",
    help: "THE ROUNDS THAT WIN THE MATCH.",
    range: Range::OneOf(&[1, 2, 3, 5, 7]),
    default: 2,
    splits_records: true,
    show: |wins| words(counted(wins, "ROUND")),
};

/// Pieces a second. Files keep a place in this list.
const SPEEDS: &[&str] = &["own", "0.25", "0.5", "0.75", "1", "1.25", "1.5", "2", "2.5", "3", "4", "5"];

pub const BOT_SPEED: ModeOption = ModeOption {
    key: "versus_bot_speed",
    label: "SPEED",
    help: "THE BOT'S PIECES A SECOND. ITS SKILL STAYS.",
    range: Range::Words(SPEEDS),
    default: 0,
    splits_records: true,
    show: |speed| pieces_a_second(speed).map_or(words("ITS OWN"), |speed| words(format_args!("{speed} PPS"))),
};

fn pieces_a_second(speed: u8) -> Option<f32> {
    SPEEDS.get(usize::from(speed))?.parse().ok()
}

pub fn opponent(rank: u8) -> Seat {
    let name = bot::Rank::numbered(rank).name.try_into().expect("bots have short names");
    if rank == 0 { Seat::default() } else { Seat { name, driver: Driver::Bot(rank), handling: bot::HANDLING } }
}

impl Mode {
    pub const VERSUS: Self = Self::with_defaults(&VERSUS);

    pub fn is_match(self) -> bool {
        self.entry.name == VERSUS.name
    }

    /// The same terms against each of our bots, the weakest first. Nothing for a mode that is no match.
    pub fn ladder(self) -> impl Iterator<Item = Self> {
        (1..=bot::RANKS).filter(move |_| self.is_match()).map(move |rank| self.with(&OPPONENT, rank))
    }

    /// In pieces a second, if the player has set one in place of the bot's own.
    pub fn bot_speed(self) -> Option<f32> {
        pieces_a_second(self.value(&BOT_SPEED)?)
    }

    /// What a match across a network is recorded as, by the name of its rules and the rounds to win.
    pub fn online(rules: &str, wins: u8) -> Self {
        let rules = VERSUS_RULES.iter().position(|other| other.name == rules).unwrap_or(0);
        Self::VERSUS.with(&OPPONENT, 0).with(&RULES, rules as u8).with(&FIRST_TO, wins)
    }
}
