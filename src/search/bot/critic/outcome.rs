//! A few placements played out, and the figures by which two such lines are compared.

use super::shape::{Concern, Shape};
use crate::{
    rules::well::{Board, Cell, Chain, Clear, Placement, RuleSet},
    search::bot::{field::Field, moves::Move},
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
    /// The figures that a board shows by itself.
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

/// The part of an [`Outcome`] that no board shows, as it is kept from one placement to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sums {
    attack: u32,
    lines: u32,
    chain: Chain,
}

impl Sums {
    pub fn new(chain: Chain) -> Self {
        Self { attack: 0, lines: 0, chain }
    }

    /// Of `clear`, it goes by the lines, the spin and whether it dug. `board` is what that left.
    pub fn add(&mut self, rules: &RuleSet, clock_ms: u32, Clear { lines, spin, dug, .. }: Clear, board: &Board) {
        let clear = Clear { dug, ..self.chain.advance(rules, lines, spin, board.height() == 0) };
        self.lines += u32::from(lines);
        self.attack += if lines > 0 { rules.attack.of(clear, clock_ms).rows() } else { 0 };
    }

    pub fn outcome(self, board: &Board) -> Outcome {
        Outcome {
            attack: self.attack,
            lines: self.lines,
            chain: self.chain.difficult_clears.into(),
            ..Outcome::of(board)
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
    pub fn of(rules: &RuleSet, clock_ms: u32, mut board: Board, chain: Chain, moves: &[Move]) -> Self {
        let (mut steps, mut sums) = (Vec::new(), Sums::new(chain));
        for &Move { placement, spin } in moves {
            let rests = board.fits(placement) && board.dropped(placement) == placement;
            if !rests && !steps.is_empty() {
                break;
            }
            steps.push(Step { board, placement });
            board.place(placement);
            let mut dug = false;
            let lines = board.clear_rows(|_, row| dug |= row.contains(&Cell::Garbage));
            sums.add(rules, clock_ms, Clear { lines, spin, dug, ..Clear::default() }, &board);
        }
        Self { steps, end: board, outcome: sums.outcome(&board) }
    }
}
