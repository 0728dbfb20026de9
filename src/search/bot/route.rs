//! The keys that take a piece to a move, through the real rules.

use arrayvec::ArrayVec;

use super::moves::{Move, Turning};
use crate::rules::well::{
    Action, Board, GUIDELINE, Game, Placement, Spin,
    key_path::{self, Outcome},
};

/// Far more than any well needs.
const MAX_STEPS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// One press: a shift, a turn or one row of soft drop.
    Tap(Action),
    /// Soft drop, held until the piece rests.
    Sink,
}

/// Among equally short routes the earlier steps win, so a piece is steered before it is lowered.
const STEPS: [Step; 7] = [
    Step::Tap(Action::Clockwise),
    Step::Tap(Action::CounterClockwise),
    Step::Tap(Action::HalfTurn),
    Step::Tap(Action::Left),
    Step::Tap(Action::Right),
    Step::Sink,
    Step::Tap(Action::SoftDrop),
];

/// The steps before the hard drop.
pub type Route = ArrayVec<Step, MAX_STEPS>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gravity {
    /// There is time to steer in mid-air.
    Light,
    /// The piece lands between one key and the next.
    Heavy,
}

impl Step {
    /// Where the step leaves the piece, or `None` if it is blocked or not one that `turning` allows.
    pub fn take(self, board: &Board, from: Placement, turning: Turning) -> Option<Move> {
        let placement = match self {
            Self::Sink => board.dropped(from),
            Self::Tap(Action::HalfTurn) if !turning.half_turns => return None,
            Self::Tap(action) => match action.turn() {
                Some(turn) => {
                    let (placement, kick) = GUIDELINE.turns(turning.kicks, board, from, turn).next()?;
                    return Some(Move { placement, spin: turning.spin_test.judge(board, placement, turn, kick) });
                }
                None => action.shift().map_or(from.moved(0, -1), |dx| from.moved(dx, 0)),
            },
        };
        (placement != from && board.fits(placement)).then_some(Move { placement, spin: Spin::None })
    }
}

/// The fewest steps after which a hard drop locks the piece on the cells of `goal`, with its spin.
pub fn find(board: &Board, start: Move, goal: Move, turning: Turning, gravity: Gravity) -> Option<Route> {
    let (cells, lowest_row) = (goal.placement.sorted_cells(), goal.placement.lowest_row());
    let arrives = |at: Move| {
        let lowered = at.placement.moved(0, lowest_row - at.placement.lowest_row());
        let spin = if lowered == at.placement { at.spin } else { Spin::None };
        spin == goal.spin && lowered.sorted_cells() == cells && board.dropped(at.placement) == lowered
    };
    if start.placement.piece != goal.placement.piece {
        return None;
    }
    if arrives(start) {
        return Some(Route::new());
    }
    key_path::search(start.placement, &STEPS, usize::MAX, |from, step| {
        if gravity == Gravity::Heavy && step != Step::Sink && board.fits(from.moved(0, -1)) {
            return Outcome::Blocked;
        }
        match step.take(board, from, turning) {
            Some(to) if arrives(to) => Outcome::Arrives,
            Some(to) => Outcome::Moves(to.placement),
            None => Outcome::Blocked,
        }
    })
}

/// Makes a move in no time, holding first if it is for the other piece. Without a route the piece just drops.
pub fn play(game: &mut Game, goal: Move) {
    if game.active().is_some_and(|active| active.piece != goal.placement.piece) {
        game.act(Action::Hold);
    }
    let Some(placement) = game.active() else { return };
    let start = Move { placement, spin: Spin::None };
    for step in find(game.board(), start, goal, Turning::of(game), Gravity::Light).unwrap_or_default() {
        match step {
            Step::Tap(action) => game.act(action),
            Step::Sink => drop(game.soft_drop(u32::MAX)),
        }
    }
    game.act(Action::HardDrop);
}
