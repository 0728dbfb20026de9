//! A way to clear the board: its placements, its picture and its keys.

use super::landings::Landing;
use crate::{
    rules::well::{Action, Board, Cell, GUIDELINE, HEIGHT, Piece, Placement, Rotation, Spin},
    search::bot::{
        Move, Turning,
        route::{self, Gravity},
    },
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// Each is on the board as it then is, with every full row gone.
    pub placements: Vec<Placement>,
}

impl Solution {
    pub(super) fn new(path: &[Landing]) -> Self {
        Self { placements: path.iter().map(|landing| landing.placement()).collect() }
    }

    /// Each placement, with whether the hold key comes first when it is played from this queue.
    pub(super) fn with_holds(&self, queue: &[Piece]) -> impl Iterator<Item = (bool, Placement)> {
        let (mut queue, mut held) = (queue.iter().copied(), None);
        self.placements.iter().map(move |&placement| {
            let current = queue.next();
            let hold = current != Some(placement.piece);
            if hold && std::mem::replace(&mut held, current).is_none() {
                queue.next();
            }
            (hold, placement)
        })
    }

    /// The board with every piece drawn in and no row cleared, so a piece may be in two parts.
    pub fn picture(&self, board: &Board) -> Board {
        let mut picture = *board;
        for placement in &self.placements {
            let open_rows: Vec<_> = (0..HEIGHT).filter(|&y| picture.rows()[y].contains(&Cell::Empty)).collect();
            for (x, y) in placement.cells() {
                picture.set(x as usize, open_rows[y as usize], Cell::Block(placement.piece));
            }
        }
        picture
    }

    /// The words with which `sim` plays it. A piece that can fall straight to its place does.
    pub fn moves(&self, board: &Board, queue: &[Piece], turning: Turning) -> String {
        let (mut board, mut words) = (*board, Vec::new());
        for (hold, placement) in self.with_holds(queue) {
            board.clear_rows(|_, _| {});
            words.extend(hold.then_some("hold"));
            words.extend(straight_moves(&board, placement).unwrap_or_else(|| tuck_or_spin(&board, placement, turning)));
            words.push("hard");
            board.place(placement);
        }
        words.join(" ")
    }
}

fn straight_moves(board: &Board, goal: Placement) -> Option<Vec<&'static str>> {
    let spawn = GUIDELINE.spawn(goal.piece);
    let turns: &[_] = match goal.rotation {
        Rotation::North => &[],
        Rotation::East => &["cw"],
        Rotation::South => &["cw", "cw"],
        Rotation::West => &["ccw"],
    };
    let shifts = vec![if goal.x < spawn.x { "left" } else { "right" }; goal.x.abs_diff(spawn.x).into()];
    (board.dropped(Placement { y: spawn.y, ..goal }) == goal).then(|| [turns, &shifts].concat())
}

fn tuck_or_spin(board: &Board, goal: Placement, turning: Turning) -> Vec<&'static str> {
    let start = GUIDELINE.enter(board, goal.piece).expect("a puzzle leaves the spawn free");
    let find = |spin| {
        route::find(
            board,
            Move { placement: start, spin: Spin::None },
            Move { placement: goal, spin },
            turning,
            Gravity::Light,
        )
    };
    let route = [Spin::None, Spin::Mini, Spin::Full].into_iter().find_map(find);
    let word = |step| match step {
        route::Step::Sink => "sonic",
        route::Step::Tap(Action::Left) => "left",
        route::Step::Tap(Action::Right) => "right",
        route::Step::Tap(Action::Clockwise) => "cw",
        route::Step::Tap(Action::CounterClockwise) => "ccw",
        route::Step::Tap(Action::HalfTurn) => "flip",
        route::Step::Tap(_) => "down",
    };
    route.expect("the solver's landings can be reached").into_iter().map(word).collect()
}
