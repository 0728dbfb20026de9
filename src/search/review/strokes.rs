//! The keys that steer a piece, and the fewest of them that reach a place under any rule set.

use std::collections::HashSet;

use arrayvec::ArrayVec;

use crate::rules::well::{
    Action, Board, Kicks, Piece, Placement, RuleSet, Spin, Step, Turn,
    key_path::{self, Outcome},
    shortest_path,
};

/// One press of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Tap(i8),
    /// A direction held until it repeats.
    Slide(i8),
    Turn(Turn),
    SoftDrop,
}

impl Stroke {
    /// `None` for the keys that end a piece's turn.
    pub(super) fn of(action: Action) -> Option<Self> {
        let soft = (action == Action::SoftDrop).then_some(Self::SoftDrop);
        action.shift().map(Self::Tap).or(action.turn().map(Self::Turn)).or(soft)
    }
}

/// Each stroke, and whether the piece then goes as far as it can. Soft drop may do either.
const STROKES: [(Stroke, bool); 9] = [
    (Stroke::Turn(Turn::Clockwise), false),
    (Stroke::Turn(Turn::CounterClockwise), false),
    (Stroke::Turn(Turn::Half), false),
    (Stroke::Tap(-1), false),
    (Stroke::Slide(-1), true),
    (Stroke::Tap(1), false),
    (Stroke::Slide(1), true),
    (Stroke::SoftDrop, true),
    (Stroke::SoftDrop, false),
];
/// Far more than any well needs.
const MAX_STROKES: usize = 128;

/// Steers a piece from its spawn, the nearest places first, until `arrives` accepts one and the stroke that led there.
fn steer(
    rules: &RuleSet,
    kicks: Kicks,
    board: &Board,
    piece: Piece,
    mut arrives: impl FnMut(Placement, Option<Stroke>) -> bool,
) -> Option<Vec<Stroke>> {
    let spawn = rules.enter(board, piece)?;
    if arrives(spawn, None) {
        return Some(Vec::new());
    }
    let path: ArrayVec<_, MAX_STROKES> = key_path::search(spawn, &STROKES, usize::MAX, |from, (stroke, is_held)| {
        let shifted = |dx, dy| if is_held { board.slid(from, dx, dy) } else { from.moved(dx, dy) };
        let to = match stroke {
            Stroke::Turn(turn) => rules.turns(kicks, board, from, turn).next().map_or(from, |(to, _)| to),
            Stroke::Tap(dx) | Stroke::Slide(dx) => shifted(dx, 0),
            Stroke::SoftDrop => shifted(0, -1),
        };
        if to == from || !board.fits(to) {
            Outcome::Blocked
        } else if arrives(to, Some(stroke)) {
            Outcome::Arrives
        } else {
            Outcome::Moves(to)
        }
    })?;
    Some(path.into_iter().map(|(stroke, _)| stroke).collect())
}

/// Every place where a piece can be locked, with each set of cells once.
pub(super) fn landings(rules: &RuleSet, kicks: Kicks, board: &Board, piece: Piece) -> Vec<Placement> {
    let (mut landings, mut seen) = (Vec::new(), HashSet::new());
    steer(rules, kicks, board, piece, |at, _| {
        let landing = board.dropped(at);
        if seen.insert(landing.sorted_cells()) {
            landings.push(landing);
        }
        false
    });
    landings
}

/// For a straight drop these are the coach's keys, which faults are counted against.
pub(super) fn fewest(
    rules: &RuleSet,
    kicks: Kicks,
    board: &Board,
    target: Placement,
    spin: Spin,
) -> Option<Vec<Stroke>> {
    let stroke = |step| match step {
        Step::Tap(dx) => Stroke::Tap(dx),
        Step::Slide(dx) => Stroke::Slide(dx),
        Step::Turn(turn) => Stroke::Turn(turn),
    };
    if spin != Spin::None {
        let is_turned_in = |at, stroke| at == target && matches!(stroke, Some(Stroke::Turn(_)));
        return steer(rules, kicks, board, target.piece, is_turned_in);
    }
    let coached = shortest_path(rules, kicks, board, target).map(|path| path.into_iter().map(stroke).collect());
    let lands_there = |at, _| board.dropped(at).sorted_cells() == target.sorted_cells();
    coached.or_else(|| steer(rules, kicks, board, target.piece, lands_there))
}
