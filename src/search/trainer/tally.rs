//! How each drill has gone: the latest attempts one by one, and all of them by day.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

const LATEST_KEPT: usize = 20;
/// An opener's outline is gone once this many of the last ten attempts have succeeded.
const WINS_TO_FADE: u32 = 8;

/// The outcome of one attempt.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub drill: String,
    /// As `yyyy-mm-dd`, unless only the latest attempts matter.
    pub day: Option<String>,
    pub is_won: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    pub won: u32,
    pub tried: u32,
}

impl Rate {
    pub fn plus(self, other: Self) -> Self {
        Self { won: self.won.saturating_add(other.won), tried: self.tried.saturating_add(other.tried) }
    }

    /// Rounded down, so that 100 means every one.
    pub fn percent(self) -> Option<u64> {
        (u64::from(self.won.min(self.tried)) * 100).checked_div(self.tried.into())
    }
}

/// The file keeps its fields under these names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Oldest first: `1` for a success and `0` for a miss.
    latest: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub days: BTreeMap<String, Rate>,
}

impl Tally {
    pub fn add(&mut self, mark: &Mark) {
        self.latest.push(if mark.is_won { '1' } else { '0' });
        self.latest = self.latest.chars().skip(self.latest.chars().count().saturating_sub(LATEST_KEPT)).collect();
        if let Some(day) = &mark.day {
            let rate = self.days.entry(day.clone()).or_default();
            *rate = rate.plus(Rate { won: mark.is_won.into(), tried: 1 });
        }
    }

    /// Newest first.
    pub fn latest(&self) -> impl Iterator<Item = bool> {
        self.latest.chars().rev().take(LATEST_KEPT).map(|mark| mark == '1')
    }

    pub fn of_last(&self, count: usize) -> Rate {
        self.latest().take(count).map(|is_won| Rate { won: is_won.into(), tried: 1 }).fold(Rate::default(), Rate::plus)
    }

    pub fn lately(&self) -> Rate {
        self.of_last(LATEST_KEPT)
    }

    pub fn ever(&self) -> Rate {
        self.days.values().copied().fold(Rate::default(), Rate::plus)
    }

    /// From 1 for a beginner to 0 for someone who knows the shape. Misses bring it back.
    pub fn outline_strength(&self) -> f32 {
        WINS_TO_FADE.saturating_sub(self.of_last(10).won) as f32 / WINS_TO_FADE as f32
    }
}

/// By the drills' ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tallies(pub BTreeMap<String, Tally>);

impl Tallies {
    pub fn of(&self, drill: &str) -> &Tally {
        static UNTRIED: Tally = Tally { latest: String::new(), days: BTreeMap::new() };
        self.0.get(drill).unwrap_or(&UNTRIED)
    }

    pub fn add(&mut self, mark: &Mark) {
        self.0.entry(mark.drill.clone()).or_default().add(mark);
    }
}
