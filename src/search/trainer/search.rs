//! Whether a position's aim can be reached, and how. Perfect clears go to the solver, and the rest is depth first.

use std::collections::HashSet;

use super::{Aim, Played, Position};
use crate::{
    rules::well::{Cell, HEIGHT, Piece, Placement, Spin, WIDTH},
    search::{
        Progress,
        bot::{Field, Moves},
        solver::{Hand, Puzzle, Rules},
    },
};

/// The placements that one search may try. That settles our own drills; a player's may need any number.
const BUDGET: u32 = 200_000;
/// No aim takes more pieces than fill the well.
const MAX_PIECES: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Outlook {
    /// Each placement is on the board as the ones before have left it.
    Possible(Vec<Placement>),
    Impossible,
    /// There is no aim, or the search gave up.
    Unknown,
}

impl Position {
    pub fn outlook(&self, progress: &Progress) -> Outlook {
        match self.aim {
            Aim::Free => Outlook::Unknown,
            Aim::PerfectClear(lines) => {
                let heights = Puzzle::heights(&self.board).take_while(|&height| height <= lines.into());
                let mut outlooks = heights.map(|height| self.perfect_clear(height, progress));
                outlooks.find(|outlook| *outlook != Outlook::Impossible).unwrap_or(Outlook::Impossible)
            }
            _ => self.search(2, progress),
        }
    }

    pub(super) fn perfect_clear(&self, lines: usize, progress: &Progress) -> Outlook {
        let Ok(puzzle) = Puzzle::new(&self.board, lines, Rules::default()) else { return Outlook::Unknown };
        if puzzle.pieces() > self.pieces.len() {
            return Outlook::Impossible;
        }
        let queue = self.pieces.iter().copied().take(puzzle.pieces() + 1).collect();
        match puzzle.solve(&Hand { hold: None, queue, hold_is_spent: false }, progress) {
            Ok(Some(solution)) => Outlook::Possible(solution.steps.iter().map(|step| step.placement).collect()),
            Ok(None) => Outlook::Impossible,
            Err(_) => Outlook::Unknown,
        }
    }

    /// Any of the first `reach` pieces may be played next. Hold makes that 2.
    pub(super) fn search(&self, reach: usize, progress: &Progress) -> Outlook {
        let from = self.clone().cut_to(MAX_PIECES);
        let mut search = Search { reach, progress, budget: BUDGET, dead_ends: HashSet::new() };
        // Where any placement is allowed, going deep first would heap pieces up aimlessly.
        let least = if matches!(self.aim, Aim::TSpin(_) | Aim::Lines(_)) { 1 } else { from.pieces.len() };
        for depth in least..=from.pieces.len() {
            search.dead_ends.clear();
            match search.way_from(&from, depth) {
                Some(backwards) => return Outlook::Possible(backwards.into_iter().rev().collect()),
                None if search.has_given_up() => return Outlook::Unknown,
                None => {}
            }
        }
        Outlook::Impossible
    }
}

/// A position without the colours of its stack.
type Key = ([u16; HEIGHT], Vec<Piece>, Aim, Vec<Vec<[Cell; WIDTH]>>);

struct Search<'a> {
    reach: usize,
    progress: &'a Progress,
    budget: u32,
    dead_ends: HashSet<Key>,
}

impl Search<'_> {
    fn has_given_up(&self) -> bool {
        self.budget == 0 || self.progress.is_cancelled()
    }

    /// At most `depth` placements that reach the aim, the last one first.
    fn way_from(&mut self, position: &Position, depth: usize) -> Option<Vec<Placement>> {
        let Position { board, pieces, aim, shapes, .. } = position;
        let is_spin = matches!(aim, Aim::TSpin(_));
        if depth == 0 || self.has_given_up() || is_spin && !pieces.iter().take(depth + 1).any(|&it| it == Piece::T) {
            return None;
        }
        let shapes = shapes.iter().map(|shape| shape.rows()[..shape.height()].into()).collect();
        if !self.dead_ends.insert((*board.bits(), pieces.clone(), *aim, shapes)) {
            return None;
        }
        let (field, mut moves, must_spin) = (Field::from(board), Vec::new(), is_spin && depth == 1);
        for (index, &piece) in pieces.iter().enumerate().take(self.reach) {
            if !pieces[..index].contains(&piece) && (!must_spin || piece == Piece::T) {
                Moves::from_spawn(&field, piece).for_each(|found| moves.push(found));
            }
        }
        moves.into_iter().filter(|found| !must_spin || found.spin == Spin::Full).find_map(|found| {
            self.budget = self.budget.saturating_sub(1);
            let played = Played { placement: found.placement, spin: found.spin, is_fault: false };
            let mut way = match position.play(played).ok()? {
                Some(next) => self.way_from(&next, depth - 1)?,
                None => Vec::new(),
            };
            way.push(found.placement);
            Some(way)
        })
    }
}
