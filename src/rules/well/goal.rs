//! What a game is played for: when it ends, and which rows of garbage it brings of its own accord.

use serde::{Deserialize, Serialize};

use super::Stats;

/// Dig keeps at most this many rows in the well, and feeds in the rest as they are cleared.
const DIG_ROWS_AT_ONCE: u32 = 10;

/// Replays store a goal under its name here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Until the well is full.
    Endless,
    Lines(u16),
    TimeMs(u32),
    /// This many rows of garbage.
    Dig(u16),
    /// Until the well is full, while garbage rises ever faster.
    Survive,
    /// No end at all: a full well is emptied, and pieces can be taken back.
    Practice,
    /// A match, which goes to the first to win this many.
    Rounds(u8),
}

impl Goal {
    /// The lines, or in Dig the rows of garbage, still to clear. `None` where there is no such goal.
    pub fn lines_left(self, stats: &Stats) -> Option<u32> {
        match self {
            Self::Lines(lines) => Some(u32::from(lines).saturating_sub(stats.lines)),
            Self::Dig(rows) => Some(u32::from(rows).saturating_sub(stats.garbage_cleared)),
            _ => None,
        }
    }

    pub fn time_left_ms(self, stats: &Stats) -> Option<u32> {
        if let Self::TimeMs(limit_ms) = self { Some(limit_ms.saturating_sub(stats.time_ms)) } else { None }
    }

    pub fn wins_needed(self) -> u8 {
        if let Self::Rounds(wins) = self { wins.max(1) } else { 1 }
    }

    /// How many rows of its own should have risen by now.
    pub(super) fn rows_due(self, stats: &Stats) -> u32 {
        match self {
            Self::Dig(rows) => u32::from(rows).min(stats.garbage_cleared + DIG_ROWS_AT_ONCE),
            // Three rows, and then a fifth of a row a second, which grows by a quarter every minute.
            Self::Survive => {
                let ms = u64::from(stats.time_ms);
                (3 + (ms * 96_000 + ms * ms) / 480_000_000) as u32
            }
            _ => 0,
        }
    }
}
