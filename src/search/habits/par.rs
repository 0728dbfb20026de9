//! The aim of a habit's drill: a figure to reach with a few pieces, by any placements.

use crate::{
    rules::well::{Board, Chain, Clear, GUIDELINE, Spin},
    search::{
        bot::{Line, Move, Reason, Sums},
        trainer::Miss,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Par {
    pub reason: Reason,
    /// The least attack, lines or chain, and the most of anything else.
    pub figure: u32,
    /// How many are left to place.
    pub pieces: usize,
    /// The holes at the start, if the figure must not be bought with more.
    pub max_holes: Option<u32>,
    /// The figure as it stands.
    pub now: u32,
    sums: Sums,
}

impl Par {
    /// One that the bot's moves meet and the player's do not: the bot's holes or chain, or else halfway to its figure.
    pub(super) fn between(reason: Reason, board: &Board, chain: Chain, bots: &[Move], own: &[Move]) -> Option<Self> {
        let (sums, pieces) = (Sums::new(chain), bots.len());
        let [bots, own] = [bots, own].map(|moves| Line::of(&GUIDELINE, 0, *board, chain, moves).outcome);
        let (start, best, worse) = (sums.outcome(board), bots.figure(reason), own.figure(reason));
        let figure = match reason {
            Reason::Holes | Reason::Chain => best,
            Reason::Attack | Reason::Lines => (best + worse).div_ceil(2),
            Reason::Cover | Reason::Height | Reason::Bumps => (best + worse) / 2,
        };
        let max_holes = (reason != Reason::Holes && bots.holes <= start.holes).then_some(start.holes);
        let par = Self { reason, figure, pieces, max_holes, now: start.figure(reason), sums };
        (par.is_met_by(best) && !par.is_met_by(worse)).then_some(par)
    }

    fn is_met_by(&self, figure: u32) -> bool {
        match self.reason {
            Reason::Attack | Reason::Lines | Reason::Chain => figure >= self.figure,
            Reason::Holes | Reason::Cover | Reason::Height | Reason::Bumps => figure <= self.figure,
        }
    }

    /// What is left of it once a piece has cleared `lines` and left `board`, or `None` if it is met.
    pub fn after(mut self, board: &Board, lines: u8, spin: Spin) -> Result<Option<Self>, Miss> {
        self.sums.add(&GUIDELINE, 0, Clear { lines, spin, ..Clear::default() }, board);
        self.pieces = self.pieces.saturating_sub(1);
        let outcome = self.sums.outcome(board);
        self.now = outcome.figure(self.reason);
        let is_met = self.is_met_by(self.now);
        let is_clean = self.max_holes.is_none_or(|most| outcome.holes <= most);
        // A sum cannot be lost again, so it need not wait for the last piece.
        let is_due = self.pieces == 0 || matches!(self.reason, Reason::Attack | Reason::Lines);
        match self.pieces {
            _ if is_due && is_met && is_clean => Ok(None),
            0 if is_met => Err(Miss::NewHole),
            0 => Err(Miss::OverPar),
            _ => Ok(Some(self)),
        }
    }
}
