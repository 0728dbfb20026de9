//! How far a player has come. It is worked out from the records, so there is nothing else to store or to lose.

use std::collections::HashMap;

use super::{Medal, Quest, steps};
use crate::profile::records::GameRecord;

/// After so many games without a medal, the next step opens anyway.
const FAILURES_TO_SKIP: u32 = 3;

/// What has come of one quest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub medal: Option<Medal>,
    /// In the figure that its medals go by.
    pub best: Option<u32>,
    pub games: u32,
    /// Whether a daily game had a medal on its own day.
    pub is_punctual: bool,
}

impl Standing {
    /// Whether the step after it is open.
    pub fn is_passed(self) -> bool {
        self.medal.is_some() || self.games >= FAILURES_TO_SKIP
    }
}

#[derive(Default)]
pub struct Progress {
    standings: HashMap<Quest, Standing>,
}

impl Progress {
    pub fn of<'a>(records: impl IntoIterator<Item = &'a GameRecord>) -> Self {
        let mut progress = Self::default();
        for record in records.into_iter().filter(|record| !record.practice) {
            let Some(quest) = Quest::of(record.mode) else { continue };
            let (standing, medals) = (progress.standings.entry(quest).or_default(), quest.step().medals);
            let (figure, medal) =
                (medals.by.figure(record.finish, &record.stats), medals.earned(record.finish, &record.stats));
            standing.games += 1;
            standing.medal = standing.medal.max(medal);
            standing.best = standing.best.into_iter().chain(figure).reduce(|one, other| medals.by.better(one, other));
            standing.is_punctual |= medal.is_some() && quest == Quest::Daily(record.date.number());
        }
        progress
    }

    pub fn standing(&self, quest: Quest) -> Standing {
        self.standings.get(&quest).copied().unwrap_or_default()
    }

    /// The furthest step that is open. All before it are too, so a step that a later version adds closes nothing.
    pub fn frontier(&self) -> usize {
        let reach = |index: usize| {
            self.standings.get(&Quest::Step(index)).map(|standing| index + usize::from(standing.is_passed()))
        };
        (0..steps().len()).rev().find_map(reach).unwrap_or(0).min(steps().len() - 1)
    }

    /// The days in a row whose game had a medal on the day. Today does not break it until it is over.
    pub fn streak(&self, today: i32) -> usize {
        let is_kept = |day: &i32| self.standing(Quest::Daily(*day)).is_punctual;
        (0..today).rev().take_while(is_kept).count() + usize::from(is_kept(&today))
    }
}
