//! The keys that steer a piece, and the fewest of them that reach a place under any rule set.

use std::collections::HashSet;

use crate::rules::well::{Action, Board, Kicks, Piece, Placement, RuleSet, Spin, Step, Turn, shortest_path};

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

/// Every place that a piece can be steered to from its spawn, the nearest first.
pub(super) struct Reach<'a> {
    board: &'a Board,
    /// Each with the visit that it was reached from, and the stroke between them. The first is the spawn.
    visits: Vec<(Placement, usize, Stroke)>,
}

impl<'a> Reach<'a> {
    pub fn new(rules: &RuleSet, kicks: Kicks, board: &'a Board, piece: Piece) -> Self {
        let mut visits = Vec::from_iter(rules.enter(board, piece).map(|spawn| (spawn, 0, Stroke::SoftDrop)));
        let (mut seen, mut next) = (HashSet::new(), 0);
        while let Some(&(from, ..)) = visits.get(next) {
            let turns = [Turn::Clockwise, Turn::CounterClockwise, Turn::Half].into_iter();
            let turns =
                turns.filter_map(|turn| Some((rules.turns(kicks, board, from, turn).next()?.0, Stroke::Turn(turn))));
            let shifts =
                [-1, 1].map(|dx| [(from.moved(dx, 0), Stroke::Tap(dx)), (board.slid(from, dx, 0), Stroke::Slide(dx))]);
            let drops = [board.dropped(from), from.moved(0, -1)].map(|to| (to, Stroke::SoftDrop));
            for (to, stroke) in turns.chain(shifts.into_iter().flatten()).chain(drops) {
                // A place that is turned into is another than the same one slid into, since only that is a spin.
                if to != from && board.fits(to) && seen.insert((to, matches!(stroke, Stroke::Turn(_)))) {
                    visits.push((to, next, stroke));
                }
            }
            next += 1;
        }
        Self { board, visits }
    }

    /// Each set of cells once.
    pub fn landings(&self) -> impl Iterator<Item = Placement> {
        let mut seen = HashSet::new();
        self.visits.iter().map(|&(at, ..)| self.board.dropped(at)).filter(move |at| seen.insert(at.sorted_cells()))
    }

    fn path_to(&self, target: Placement, spin: Spin) -> Option<Vec<Stroke>> {
        let mut visit = self.visits.iter().position(|&(at, _, stroke)| match spin {
            Spin::None => self.board.dropped(at).sorted_cells() == target.sorted_cells(),
            _ => at == target && matches!(stroke, Stroke::Turn(_)),
        })?;
        let mut path = Vec::new();
        while visit > 0 {
            path.insert(0, self.visits[visit].2);
            visit = self.visits[visit].1;
        }
        Some(path)
    }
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
    match shortest_path(rules, kicks, board, target).filter(|_| spin == Spin::None) {
        Some(path) => Some(path.into_iter().map(stroke).collect()),
        None => Reach::new(rules, kicks, board, target.piece).path_to(target, spin),
    }
}
