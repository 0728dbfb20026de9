//! A few placements played out, and the figures by which two such lines are compared.

use super::shape::{Concern, Shape};
use crate::{
    rules::well::{Board, Cell, Clear, Placement},
    search::bot::{field::Field, moves::Move, situation::Situation},
};

/// A placement, and the board just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub board: Board,
    pub placement: Placement,
}

/// What some placements come to. Attack and lines are their sums, and the rest is as they leave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Covered cells, and the blocks that lie on the highest of them.
    pub holes: u32,
    pub cover: u32,
    pub attack: u32,
    pub lines: u32,
    /// Difficult clears in a row.
    pub chain: u32,
    pub height: u32,
    /// The steps between neighbouring columns added up, but for the well.
    pub bumps: u32,
}

/// The figure of the [`Outcome`] that shows why one line is better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Holes,
    Cover,
    Attack,
    Lines,
    Chain,
    Height,
    Bumps,
}

impl Reason {
    pub const ALL: [Self; 7] =
        [Self::Holes, Self::Cover, Self::Attack, Self::Lines, Self::Chain, Self::Height, Self::Bumps];
}

impl Outcome {
    /// The figures that a board shows by itself. A habit's drill is judged by them too.
    pub fn of(board: &Board) -> Self {
        let Shape { holes, lid, height, bumps, .. } = Shape::of(&Field::from(board), Concern::default());
        Self { holes, cover: lid, height, bumps, ..Self::default() }
    }

    pub fn figure(&self, reason: Reason) -> u32 {
        match reason {
            Reason::Holes => self.holes,
            Reason::Cover => self.cover,
            Reason::Attack => self.attack,
            Reason::Lines => self.lines,
            Reason::Chain => self.chain,
            Reason::Height => self.height,
            Reason::Bumps => self.bumps,
        }
    }
}

/// Placements in a row. Waiting garbage is not on their boards, since nobody knows where its gaps will be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Never empty.
    pub steps: Vec<Step>,
    /// The board after the last.
    pub end: Board,
    pub outcome: Outcome,
}

impl Line {
    /// It ends early at a move that counted on garbage having risen.
    pub(super) fn of(situation: &Situation, moves: impl Iterator<Item = Move>) -> Self {
        let &Situation { rules, mut board, mut chain, clock_ms, .. } = situation;
        let (mut steps, mut outcome) = (Vec::new(), Outcome::default());
        for Move { placement, spin } in moves {
            let rests = board.fits(placement) && board.dropped(placement) == placement;
            if !rests && !steps.is_empty() {
                break;
            }
            steps.push(Step { board, placement });
            board.place(placement);
            let mut dug = false;
            let lines = board.clear_rows(|_, row| dug |= row.contains(&Cell::Garbage));
            let clear = Clear { dug, ..chain.advance(rules, lines, spin, board.height() == 0) };
            outcome.lines += u32::from(lines);
            outcome.attack += if lines > 0 { rules.attack.of(clear, clock_ms).rows() } else { 0 };
        }
        let Outcome { attack, lines, .. } = outcome;
        let outcome = Outcome { attack, lines, chain: chain.difficult_clears.into(), ..Outcome::of(&board) };
        Self { steps, end: board, outcome }
    }
}
