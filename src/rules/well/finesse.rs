//! Finesse: the fewest key presses that place a piece from its spawn.

use arrayvec::ArrayVec;

use super::{
    Board, Kicks, Placement, RuleSet, Turn, WIDTH,
    key_path::{self, Outcome},
};

/// No placement in an open well takes more than four presses. The slack is for a stack that reaches the spawn rows.
const MAX_STEPS: usize = 6;
const MAX_POSITIONS: usize = 128;

/// One press. Half turns are left out, so that nobody is faulted for not using them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A direction held until the piece meets the wall.
    Slide(i8),
    Tap(i8),
    Turn(Turn),
}

const STEPS: [Step; 6] = [
    Step::Tap(-1),
    Step::Tap(1),
    Step::Slide(-1),
    Step::Slide(1),
    Step::Turn(Turn::Clockwise),
    Step::Turn(Turn::CounterClockwise),
];

pub type Path = ArrayVec<Step, MAX_STEPS>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub extra_presses: u32,
    pub shortest: Path,
}

/// Judges a lock that took `presses` shifts and turns.
pub fn judge(rules: &RuleSet, kicks: Kicks, board: &Board, target: Placement, presses: u32) -> Option<Fault> {
    if presses == 0 {
        return None;
    }
    let shortest = shortest_path(rules, kicks, board, target)?;
    let extra_presses = presses.saturating_sub(shortest.len() as u32);
    (extra_presses > 0).then_some(Fault { extra_presses, shortest })
}

/// `None` if no straight drop reaches the target, as with a tuck.
pub fn shortest_path(rules: &RuleSet, kicks: Kicks, board: &Board, target: Placement) -> Option<Path> {
    let target_cells = target.sorted_cells();
    let is_above_target = |at: Placement| {
        at.sorted_cells().iter().zip(&target_cells).all(|(a, b)| a.0 == b.0)
            && board.dropped(at).sorted_cells() == target_cells
    };
    let spawn = rules.enter(board, target.piece)?;
    if is_above_target(spawn) {
        return Some(Path::new());
    }
    key_path::search(spawn, &STEPS, MAX_POSITIONS, |from, step| match take(step, rules, kicks, board, from) {
        Some(to) if is_above_target(to) => Outcome::Arrives,
        Some(to) => Outcome::Moves(to),
        None => Outcome::Blocked,
    })
}

fn take(step: Step, rules: &RuleSet, kicks: Kicks, board: &Board, from: Placement) -> Option<Placement> {
    match step {
        Step::Tap(dx) => Some(from.moved(dx, 0)).filter(|&to| board.fits(to)),
        Step::Slide(dx) => {
            let touches_wall = |to: &Placement| to.cells().iter().any(|(x, _)| !(0..WIDTH as i8).contains(&(x + dx)));
            Some(board.slid(from, dx, 0)).filter(touches_wall)
        }
        Step::Turn(turn) => rules.turns(kicks, board, from, turn).next().map(|(to, _)| to),
    }
}
