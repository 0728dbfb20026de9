//! A goal and its limits, for the well and the pit alike. Replays store these types under the names that they have here.

use serde::{Deserialize, Serialize};

use super::well::{Ending, Stats};

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Count {
    /// In the pit, layers.
    Lines,
    Score,
    Seconds,
    Pieces,
    /// Cleared rows that held garbage.
    Garbage,
    /// Those that cleared lines.
    Spins,
    /// The longest, where two clears in a row are 1.
    Combo,
    PerfectClears,
    /// Clears of four lines.
    Tetrises,
}

impl Count {
    pub fn of(self, stats: &Stats) -> u32 {
        match self {
            Self::Lines => stats.lines,
            Self::Score => stats.score.try_into().unwrap_or(u32::MAX),
            Self::Seconds => stats.time_ms / 1000,
            Self::Pieces => stats.pieces,
            Self::Garbage => stats.garbage_cleared,
            Self::Spins => stats.spins,
            Self::Combo => stats.best_combo,
            Self::PerfectClears => stats.perfect_clears,
            Self::Tetrises => stats.clears[3],
        }
    }
}

/// Meeting a limit loses a game that has a target, and finishes one that has none. So does the end of a fixed queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Objective {
    pub target: Option<(Count, u32)>,
    pub max_seconds: Option<u32>,
    pub max_pieces: Option<u32>,
}

impl Objective {
    pub const MAX_AMOUNT: u32 = 999_999;
    pub const MAX_SECONDS: u32 = 3600;
    pub const MAX_PIECES: u32 = 999;

    pub fn is_in_range(self) -> bool {
        let within = |value: Option<u32>, most| value.is_none_or(|value| (1..=most).contains(&value));
        within(self.target.map(|(_, amount)| amount), Self::MAX_AMOUNT)
            && within(self.max_seconds, Self::MAX_SECONDS)
            && within(self.max_pieces, Self::MAX_PIECES)
    }

    pub fn is_reached(self, stats: &Stats) -> bool {
        self.target.is_some_and(|(count, amount)| count.of(stats) >= amount)
    }

    /// Until the clock ends the game, one way or the other.
    pub fn time_left_ms(self, time_ms: u32) -> Option<u32> {
        let target = self.target.filter(|&(count, _)| count == Count::Seconds).map(|(_, seconds)| seconds);
        let seconds = target.into_iter().chain(self.max_seconds).min()?;
        Some(seconds.saturating_mul(1000).saturating_sub(time_ms))
    }

    pub fn pieces_left(self, stats: &Stats) -> Option<u32> {
        Some(self.max_pieces?.saturating_sub(stats.pieces))
    }

    /// How the game ends now, if it does. A target that is reached with the last piece or tick counts.
    pub fn ending(self, stats: &Stats) -> Option<Ending> {
        if self.is_reached(stats) {
            Some(Ending::Finished)
        } else if self.time_left_ms(stats.time_ms) == Some(0) {
            Some(self.at_limit(Ending::OutOfTime))
        } else {
            (self.pieces_left(stats) == Some(0)).then(|| self.at_limit(Ending::OutOfPieces))
        }
    }

    pub(super) fn at_limit(self, ending: Ending) -> Ending {
        if self.target.is_some() { ending } else { Ending::Finished }
    }
}
