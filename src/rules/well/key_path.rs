//! The one search for keys: breadth first, over the places that a piece can be steered to.
//!
//! The finesse coach, the bot and the review differ in which presses they allow and in what counts as arriving.

use arrayvec::ArrayVec;

use super::{HEIGHT, Placement, WIDTH};

/// A piece's box may stand this far outside the left wall and the floor.
const OVERHANG: i8 = 2;
const COLUMNS: usize = WIDTH + OVERHANG as usize;
const ROWS: usize = HEIGHT + OVERHANG as usize;
const PLACES: usize = 4 * COLUMNS * ROWS;

/// What a step does from some place.
pub enum Outcome {
    Blocked,
    Moves(Placement),
    Arrives,
}

/// The fewest `steps` from `start` of which the last arrives. Among equally short paths, the earlier steps win.
///
/// It gives up after `max_places` places, of which the one arrived at is the last, or if the path is longer than
/// `MAX_STEPS`. The coach's verdicts in stored replays depend on exactly where it gives up.
pub fn search<S: Copy, const MAX_STEPS: usize>(
    start: Placement,
    steps: &[S],
    max_places: usize,
    mut take: impl FnMut(Placement, S) -> Outcome,
) -> Option<ArrayVec<S, MAX_STEPS>> {
    // Each place, with the visit that it was reached from and the index of the step between them.
    let mut visits = ArrayVec::<(Placement, u16, u8), PLACES>::new();
    let mut seen = [false; PLACES];
    visits.push((start, 0, 0));
    seen[index(start)] = true;
    let mut next = 0;
    while let Some(&(from, ..)) = visits.get(next) {
        for (number, &step) in (0..).zip(steps) {
            match take(from, step) {
                _ if visits.len() >= max_places => return None,
                Outcome::Arrives => return trace(&visits, steps, next, step),
                Outcome::Moves(to) if !seen[index(to)] => {
                    seen[index(to)] = true;
                    visits.push((to, next as u16, number));
                }
                Outcome::Moves(_) | Outcome::Blocked => {}
            }
        }
        next += 1;
    }
    None
}

fn index(placement: Placement) -> usize {
    let [x, y] = [placement.x, placement.y].map(|at| (at + OVERHANG) as usize);
    (placement.rotation as usize * COLUMNS + x) * ROWS + y
}

fn trace<S: Copy, const MAX_STEPS: usize>(
    visits: &[(Placement, u16, u8)],
    steps: &[S],
    mut visit: usize,
    last: S,
) -> Option<ArrayVec<S, MAX_STEPS>> {
    let mut path = ArrayVec::from_iter([last]);
    while visit > 0 {
        let (_, previous, step) = visits[visit];
        path.try_push(steps[usize::from(step)]).ok()?;
        visit = previous.into();
    }
    path.reverse();
    Some(path)
}
