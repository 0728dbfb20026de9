//! Whether a position's aim can be reached, and how. Perfect clears go to the solver, and the rest is depth first.

use std::collections::{HashMap, HashSet};

use super::{Aim, Played, Position};
use crate::{
    rules::well::{Cell, HEIGHT, Piece, Placement, Spin, WIDTH},
    search::{
        Progress,
        bot::{Field, Move, Moves},
        solver::{Puzzle, Rules},
    },
};

/// The placements that one search may try. That settles our own drills; a player's may need any number.
const BUDGET: u32 = 200_000;
/// No aim takes more pieces than fill the well.
const MAX_PIECES: usize = 100;
/// With more pieces than this, trying every way to a T-spin takes too long.
const FEW_PIECES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Outlook {
    /// Each placement is on the board as the ones before have left it. They go to the end of the present stage.
    Possible(Vec<Placement>),
    Impossible,
    /// There is no aim, or the search gave up.
    Unknown,
}

impl Outlook {
    pub fn way(self) -> Option<Vec<Placement>> {
        if let Self::Possible(way) = self { Some(way) } else { None }
    }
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
            Aim::TSpin(lines) if self.pieces.len() > FEW_PIECES => {
                self.way_around_slot(lines).map_or_else(|| self.search(2, progress), Outlook::Possible)
            }
            _ if self.shapes.len() > 1 => {
                // One at a time, since the earlier branches are the better ones.
                let mut rest = Outlook::Impossible;
                for &shape in &self.shapes {
                    match (Self { shapes: vec![shape], ..self.clone() }).search(2, progress) {
                        Outlook::Impossible => {}
                        Outlook::Unknown => rest = Outlook::Unknown,
                        possible => return possible,
                    }
                }
                rest
            }
            _ => self.search(2, progress),
        }
    }

    pub(super) fn moves_of<'a>(&self, field: &'a Field, piece: Piece) -> Moves<'a> {
        Moves::from_spawn(field, piece).turning(self.turning)
    }

    /// Those of the first `reach` pieces that are wanted.
    pub(super) fn moves(&self, reach: usize, is_wanted: impl Fn(Piece) -> bool) -> Vec<Move> {
        let (field, mut moves) = (Field::from(&self.board), Vec::new());
        for (index, &piece) in self.pieces.iter().enumerate().take(reach) {
            if is_wanted(piece) && !self.pieces[..index].contains(&piece) {
                self.moves_of(&field, piece).for_each(|found| moves.push(found));
            }
        }
        moves
    }

    pub(super) fn perfect_clear(&self, lines: usize, progress: &Progress) -> Outlook {
        let Ok(puzzle) = Puzzle::new(&self.board, lines, Rules::with(self.turning)) else { return Outlook::Unknown };
        if puzzle.pieces() > self.pieces.len() {
            return Outlook::Impossible;
        }
        match puzzle.solve(&self.pieces, progress) {
            Ok(Some(solution)) => Outlook::Possible(solution.placements),
            Ok(None) => Outlook::Impossible,
            Err(_) => Outlook::Unknown,
        }
    }

    /// Any of the first `reach` pieces may be played next. Hold makes that 2.
    pub(super) fn search(&self, reach: usize, progress: &Progress) -> Outlook {
        let from = self.clone().cut_to(MAX_PIECES);
        let mut search = Search { reach, progress, budget: BUDGET, dead_ends: HashSet::new(), sequels: HashMap::new() };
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
        if search.sequels.values().any(|it| *it == Outlook::Unknown) { Outlook::Unknown } else { Outlook::Impossible }
    }
}

/// A position without the colours of its stack.
type Key = ([u16; HEIGHT], Vec<Piece>, Aim, Vec<Vec<[Cell; WIDTH]>>);

struct Search<'a> {
    reach: usize,
    progress: &'a Progress,
    budget: u32,
    dead_ends: HashSet<Key>,
    /// What can come of the next stage, by the stack and pieces that it starts with.
    sequels: HashMap<([u16; HEIGHT], Vec<Piece>), Outlook>,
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
        let must_spin = is_spin && depth == 1;
        let moves = position.moves(self.reach, |piece| !must_spin || piece == Piece::T);
        moves.into_iter().filter(|found| !must_spin || found.spin == Spin::Full).find_map(|found| {
            self.budget = self.budget.saturating_sub(1);
            let played = Played { placement: found.placement, spin: found.spin, is_fault: false };
            let mut way = match position.play(played).ok()? {
                Some(next) if next.stage > position.stage => {
                    let key = (*next.board.bits(), next.pieces.clone());
                    let sequel = self.sequels.entry(key).or_insert_with(|| next.outlook(self.progress));
                    matches!(sequel, Outlook::Possible(_)).then(Vec::new)?
                }
                Some(next) => self.way_from(&next, depth - 1)?,
                None => Vec::new(),
            };
            way.push(found.placement);
            Some(way)
        })
    }
}
