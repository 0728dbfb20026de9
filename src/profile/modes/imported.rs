//! Games from TETR.IO as modes. They are not in MODES and set no records. The rules themselves are in the game's setup.

use super::{
    Entry, Mode, Plays, Ranking,
    table::{FASTEST, MARATHON},
    versus::VERSUS,
    words,
};
use crate::rules::{
    tetrio::Kind,
    well::{Goal, Setup},
};

pub(super) static ENTRIES: [Entry; 5] = [
    CUSTOM,
    Entry {
        name: Kind::Lines.mode_name(),
        summary: |_| words("40 LINES"),
        ranking: Ranking { counts: &[], ..FASTEST },
        ..CUSTOM
    },
    Entry {
        name: Kind::Blitz.mode_name(),
        setup: Plays::Well(|_| Setup::new(Goal::TimeMs(120_000))),
        summary: |_| words("BLITZ"),
        cheer: "TIME UP!",
        ..CUSTOM
    },
    LEAGUE,
    Entry { name: Kind::Room.mode_name(), summary: |_| words("ROOM"), ..LEAGUE },
];

const CUSTOM: Entry = Entry {
    name: Kind::Custom.mode_name(),
    label: "TETR.IO",
    title: "TETR.IO",
    group: "",
    about: "A GAME THAT WAS PLAYED ON TETR.IO.",
    options: &[],
    setup: Plays::Well(|_| Setup::new(Goal::Endless)),
    summary: |_| words("CUSTOM"),
    ranking: Ranking { counts: &[], ..MARATHON.ranking },
    cheer: "FINISHED!",
    is_long: false,
    ..MARATHON
};

const LEAGUE: Entry = Entry {
    name: Kind::League.mode_name(),
    summary: |_| words("LEAGUE"),
    ranking: Ranking { counts: &[], ..VERSUS.ranking },
    cheer: VERSUS.cheer,
    ..CUSTOM
};

impl Mode {
    /// Whether it was played on TETR.IO, or taken over from such a game.
    pub fn is_imported(self) -> bool {
        ENTRIES.iter().any(|entry| entry.name == self.entry.name)
    }
}
