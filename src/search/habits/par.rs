//! The aim of a habit's drill: a figure to reach with a few pieces, by any placements.

use crate::{
    rules::well::{Board, Chain, GUIDELINE, Spin},
    search::{
        bot::{Move, Outcome, Reason},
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
    /// The attack or the lines so far.
    made: u32,
    chain: Chain,
}

impl Par {
    /// One that the bot's moves meet and the player's do not: the bot's holes or chain, or else halfway to its figure.
    pub(super) fn between(reason: Reason, board: &Board, chain: Chain, bots: &[Move], own: &[Move]) -> Option<Self> {
        let start = Self { reason, figure: 0, pieces: bots.len(), max_holes: None, now: 0, made: 0, chain };
        let [(best, best_holes), (worse, _)] = [bots, own].map(|moves| start.figure_and_holes_after(*board, moves));
        let figure = match reason {
            Reason::Holes | Reason::Chain => best,
            Reason::Attack | Reason::Lines => (best + worse).div_ceil(2),
            Reason::Cover | Reason::Height | Reason::Bumps => (best + worse) / 2,
        };
        let holes = Outcome::of(board).holes;
        let max_holes = (reason != Reason::Holes && best_holes <= holes).then_some(holes);
        let par = Self { figure, max_holes, now: start.outcome(board).figure(reason), ..start };
        (par.is_met_by(best) && !par.is_met_by(worse)).then_some(par)
    }

    fn figure_and_holes_after(mut self, mut board: Board, moves: &[Move]) -> (u32, u32) {
        for &Move { placement, spin } in moves {
            board.place(placement);
            let lines = board.clear_rows(|_, _| ());
            self.count(&board, lines, spin);
        }
        let outcome = self.outcome(&board);
        (outcome.figure(self.reason), outcome.holes)
    }

    fn count(&mut self, board: &Board, lines: u8, spin: Spin) {
        let clear = self.chain.advance(&GUIDELINE, lines, spin, board.height() == 0);
        let is_attack = self.reason == Reason::Attack && lines > 0;
        self.made += if is_attack { GUIDELINE.attack.of(clear, 0).rows() } else { lines.into() };
        self.pieces = self.pieces.saturating_sub(1);
    }

    fn outcome(&self, board: &Board) -> Outcome {
        Outcome { attack: self.made, lines: self.made, chain: self.chain.difficult_clears.into(), ..Outcome::of(board) }
    }

    fn is_met_by(&self, figure: u32) -> bool {
        match self.reason {
            Reason::Attack | Reason::Lines | Reason::Chain => figure >= self.figure,
            Reason::Holes | Reason::Cover | Reason::Height | Reason::Bumps => figure <= self.figure,
        }
    }

    /// What is left of it once a piece has cleared `lines` and left `board`, or `None` if it is met.
    pub fn after(mut self, board: &Board, lines: u8, spin: Spin) -> Result<Option<Self>, Miss> {
        self.count(board, lines, spin);
        let outcome = self.outcome(board);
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
