//! Help for those who would rather not think in three axes. It finds shifts and turns that a player could have made.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::{Attitude, Layer, Pose, Shift, Size, Stack, Turn, bit};

pub type Column = [i8; 2];

/// The column by which a piece is held: that of the cube nearest its middle, seen from above.
pub fn grip(pose: Pose) -> Column {
    let (shape, [x, y, _]) = (pose.shape(), pose.corner);
    let off_centre = |cube: &&[i8; 3]| (0..2).map(|axis| (2 * cube[axis] + 1 - shape.extent[axis]).pow(2)).sum::<i8>();
    shape.cubes.iter().min_by_key(off_centre).map_or([x, y], |cube| [x + cube[0], y + cube[1]])
}

fn distance(pose: Pose, aim: Column) -> i32 {
    grip(pose).into_iter().zip(aim).map(|(at, aim)| (i32::from(at) - i32::from(aim)).pow(2)).sum()
}

/// As near to `aim` as shifts can take it.
pub fn point(stack: &Stack, from: Pose, aim: Column) -> Pose {
    let mut best = from;
    explore(stack, from, &[], |pose| best = std::cmp::min_by_key(best, pose, |&pose| distance(pose, aim)));
    best
}

/// In the first of `orientations` that shifts and turns can reach, as near to `aim` as may be.
pub fn reorient(stack: &Stack, from: Pose, aim: Column, mut orientations: impl Iterator<Item = usize>) -> Option<Pose> {
    let top = |pose: Pose| pose.corner[2] + pose.shape().extent[2];
    // A pivot that the top has pushed down never comes up again, so height is not given away.
    let cost = |pose: &Pose| (distance(*pose, aim), Reverse(pose.pivot()[2]), top(*pose).abs_diff(top(from)));
    let mut best = [None; Attitude::COUNT];
    explore(stack, from, &Turn::ALL, |pose| {
        let best = &mut best[pose.orientation()];
        *best = best.iter().copied().chain([pose]).min_by_key(cost);
    });
    orientations.find_map(|orientation| best[orientation])
}

/// Visits every pose that shifts and `turns` lead to, those with the fewest moves first.
fn explore(stack: &Stack, from: Pose, turns: &[Turn], mut visit: impl FnMut(Pose)) {
    const MAX_POSES: usize = Attitude::COUNT * Size::MAX_HEIGHT * (*Size::WIDTHS.end() as usize).pow(2);
    let mut seen = [[0 as Layer; Size::MAX_HEIGHT]; Attitude::COUNT];
    let mut is_new = |pose: &Pose| {
        let [x, y, z] = pose.corner;
        let layer = &mut seen[pose.attitude.index()][z as usize];
        std::mem::replace(layer, *layer | bit(x, y)) & bit(x, y) == 0
    };
    let mut found = ArrayVec::<Pose, MAX_POSES>::new();
    found.extend(Some(from).filter(&mut is_new));
    let mut next = 0;
    while let Some(&pose) = found.get(next) {
        visit(pose);
        let shifted = Shift::ALL.into_iter().filter_map(|shift| stack.shifted(pose, shift));
        found.extend(shifted.chain(turns.iter().filter_map(|&turn| stack.turned(pose, turn))).filter(&mut is_new));
        next += 1;
    }
}
