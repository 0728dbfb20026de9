//! Bronze, silver and gold, and what a game must do to earn each.

use crate::rules::well::{Finish, Stats};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    pub fn name(self) -> &'static str {
        ["bronze", "silver", "gold"][self as usize]
    }

    /// The next one up from a medal, or from none.
    pub fn after(medal: Option<Self>) -> Option<Self> {
        Self::ALL.into_iter().find(|&other| Some(other) > medal)
    }
}

/// The figure that medals go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    /// To the finish, where less is better.
    Time,
    /// Likewise.
    Pieces,
    Points,
    /// The time until the end, where more is better.
    Endurance,
}

impl Judge {
    const ALL: [Self; 4] = [Self::Time, Self::Pieces, Self::Points, Self::Endurance];

    fn name(self) -> &'static str {
        ["time", "pieces", "points", "endurance"][self as usize]
    }

    /// Whether only a finished game has a figure, and a lower one is better.
    pub fn is_race(self) -> bool {
        matches!(self, Self::Time | Self::Pieces)
    }

    pub fn is_clock(self) -> bool {
        matches!(self, Self::Time | Self::Endurance)
    }

    /// A figure as a file has it, times this, is as [`Self::so_far`] has it.
    pub fn unit(self) -> u32 {
        if self.is_clock() { 1000 } else { 1 }
    }

    /// A time is in milliseconds.
    pub fn so_far(self, stats: &Stats) -> u32 {
        match self {
            Self::Time | Self::Endurance => stats.time_ms,
            Self::Pieces => stats.pieces,
            Self::Points => stats.score.try_into().unwrap_or(u32::MAX),
        }
    }

    pub fn figure(self, finish: Finish, stats: &Stats) -> Option<u32> {
        (finish == Finish::Won || !self.is_race()).then(|| self.so_far(stats))
    }

    pub fn better(self, one: u32, other: u32) -> u32 {
        if self.is_race() { one.min(other) } else { one.max(other) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Medals {
    pub by: Judge,
    marks: [Option<u32>; Medal::ALL.len()],
}

impl Medals {
    /// Reads `time finish 70 45`. The error names the cure.
    pub fn read(text: &str) -> Result<Self, String> {
        let cure = "write time, pieces, points or endurance, and then a figure for bronze, for silver and for gold, \
                    each harder than the last. In the first two, bronze may be finish";
        let words: Vec<_> = text.split_whitespace().collect();
        let read = || {
            let [by, bronze, silver, gold] = words[..] else { return None };
            let by = Judge::ALL.into_iter().find(|judge| judge.name() == by)?;
            let mark = |word: &str| word.parse::<u32>().ok()?.checked_mul(by.unit());
            let bronze = if bronze == "finish" && by.is_race() { None } else { Some(mark(bronze)?) };
            let (silver, gold) = (mark(silver)?, mark(gold)?);
            let rises = |from: u32, to: u32| by.better(from, to) != from;
            let is_in_order = bronze.is_none_or(|bronze| rises(bronze, silver)) && rises(silver, gold);
            is_in_order.then_some(Self { by, marks: [bronze, Some(silver), Some(gold)] })
        };
        read().ok_or_else(|| format!("medals cannot be \"{}\"; {cure}", crate::text::excerpt(text, 40)))
    }

    /// As [`Self::read`] takes it, with the figures of a file.
    pub fn text(by: Judge, marks: [Option<u32>; Medal::ALL.len()]) -> String {
        let [bronze, silver, gold] = marks.map(|mark| mark.map_or("finish".into(), |mark| mark.to_string()));
        format!("{} {bronze} {silver} {gold}", by.name())
    }

    /// `None` where any finish will do.
    pub fn mark(self, medal: Medal) -> Option<u32> {
        self.marks[medal as usize]
    }

    pub fn for_figure(self, figure: u32) -> Option<Medal> {
        Medal::ALL
            .into_iter()
            .rfind(|&medal| self.mark(medal).is_none_or(|mark| self.by.better(mark, figure) == figure))
    }

    pub fn earned(self, finish: Finish, stats: &Stats) -> Option<Medal> {
        self.for_figure(self.by.figure(finish, stats)?)
    }

    /// What a game in play is going for: in a race the best that it can still have, and otherwise the next one up.
    pub fn at_stake(self, stats: &Stats) -> Medal {
        let figure = self.by.so_far(stats);
        match self.by {
            Judge::Time => self.for_figure(figure).unwrap_or(Medal::Bronze),
            // A game that has yet to finish needs another piece.
            Judge::Pieces => self.for_figure(figure + 1).unwrap_or(Medal::Bronze),
            Judge::Points | Judge::Endurance => Medal::after(self.for_figure(figure)).unwrap_or(Medal::Gold),
        }
    }
}
