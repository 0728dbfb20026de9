//! The pages of RECORDS, and the games that each lists.

use arrayvec::ArrayVec;

use super::menus::wrapped;
use crate::{
    game::Mode,
    store::{GameRecord, Records},
};

const ROWS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// The latest games of every kind, practice included.
    Recent,
    Best(Mode),
    /// One row for each opponent, with the best win against it.
    Ladder,
}

impl Table {
    fn all() -> impl Iterator<Item = Self> {
        let solo = [Mode::MARATHON, Mode::Marathon { start_level: 1, endless: true }, Mode::Classic]
            .into_iter()
            .chain(Mode::SPRINT_GOALS.map(|lines| Mode::Sprint { lines }))
            .chain([Mode::Ultra])
            .chain(Mode::DIG_GOALS.map(|rows| Mode::Dig { rows }));
        let ranks = (1..=Mode::RANKS).map(|rank| Self::Best(Mode::Versus { rank }));
        [Self::Recent].into_iter().chain(solo.map(Self::Best)).chain([Self::Ladder]).chain(ranks)
    }

    /// The page on which games of `mode` appear.
    pub(super) fn showing(mode: Mode) -> Self {
        match mode {
            Mode::Marathon { endless, .. } => Self::Best(Mode::Marathon { start_level: 1, endless }),
            Mode::Zen { .. } => Self::Recent,
            Mode::Versus { .. } => Self::Ladder,
            _ => Self::Best(mode),
        }
    }

    pub(super) fn beside(self, step: i32) -> Self {
        let index = Self::all().position(|table| table == self).unwrap_or(0);
        Self::all().nth(wrapped(index, step, Self::all().count())).unwrap_or(self)
    }

    /// `None` is an opponent that has not been beaten.
    pub fn rows(self, records: &Records) -> ArrayVec<Option<&GameRecord>, ROWS> {
        match self {
            Self::Recent => records.latest().take(ROWS).map(Some).collect(),
            Self::Best(mode) => records.best(mode).into_iter().map(Some).collect(),
            Self::Ladder => {
                (1..=Mode::RANKS).map(|rank| records.best(Mode::Versus { rank }).first().copied()).collect()
            }
        }
    }
}
