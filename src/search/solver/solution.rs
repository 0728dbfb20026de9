//! A way to clear the board: its placements, its picture and its keys.

use super::{landings::Landing, queue::Queue};
use crate::{
    rules::well::{Action, Board, Cell, GUIDELINE, HEIGHT, Placement, Rotation, Spin},
    search::bot::{
        Move, Turning,
        route::{self, Gravity},
    },
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Whether the hold key comes first.
    pub hold: bool,
    /// On the board as it then is, with every full row gone.
    pub placement: Placement,
}

impl Solution {
    pub(super) fn new(path: &[Landing], queue: Queue) -> Self {
        let (mut queue, mut held) = (queue.pieces(), None);
        let steps = path.iter().map(|landing| {
            let current = queue.next();
            let hold = current != Some(landing.piece);
            if hold && std::mem::replace(&mut held, current).is_none() {
                queue.next();
            }
            Step { hold, placement: landing.placement() }
        });
        Self { steps: steps.collect() }
    }

    pub fn placements(&self) -> Vec<Placement> {
        self.steps.iter().map(|step| step.placement).collect()
    }

    /// The board with every piece drawn in and no row cleared, so a piece may be in two parts.
    pub fn picture(&self, board: &Board) -> Board {
        let mut picture = *board;
        for Step { placement, .. } in &self.steps {
            let open_rows: Vec<_> = (0..HEIGHT).filter(|&y| picture.rows()[y].contains(&Cell::Empty)).collect();
            for (x, y) in placement.cells() {
                picture.set(x as usize, open_rows[y as usize], Cell::Block(placement.piece));
            }
        }
        picture
    }

    /// The words with which `sim` plays it. A piece that can fall straight to its place does.
    pub fn moves(&self, board: &Board, turning: Turning) -> String {
        let (mut board, mut words) = (*board, Vec::new());
        for &Step { hold, placement } in &self.steps {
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
