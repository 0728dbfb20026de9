//! What a stack costs in a pit wider than 3 by 3, where keeping it low, level and free of holes is enough.

use crate::rules::pit::{Layer, Stack};

pub const LOSS_COST: f32 = 5000.0;

/// In the order of [`features`]. They were found by the cross-entropy method, keeping 5x5 `extended` stacks low.
const WEIGHTS: [f32; 14] = [1.0, 0.6, 0.22, 0.24, 0.9, 6.3, 0.36, 30.0, 0.27, 0.32, 5.1, 0.48, 0.13, 0.35];

/// The columns over which most pieces appear.
const SPAWN: Layer = 0x03_03_03;
/// Under the top, the layers that a piece needs to turn in.
const HEADROOM: usize = 4;

pub fn cost(stack: &Stack) -> f32 {
    features(stack).iter().zip(WEIGHTS).map(|(&amount, weight)| amount as f32 * weight).sum()
}

fn features(stack: &Stack) -> [u32; WEIGHTS.len()] {
    let beside = |cells: Layer| [cells << 1, cells >> 1, cells << 8, cells >> 8];
    let count = Layer::count_ones;
    let (full, height) = (stack.full_layer(), stack.height());
    let inside = beside(full);
    let (mut sums, mut shadow, mut shafts_above, mut steps_above) = ([0; WEIGHTS.len()], 0, 0, [0; 2]);
    for (z, &layer) in stack.layers()[..height].iter().enumerate().rev() {
        let (empty, holes, open) = (full & !layer, shadow & !layer, full & !(shadow | layer));
        let [left, right, near, far] = beside(open);
        let steps = [(layer ^ layer << 1) & full & inside[0], (layer ^ layer << 8) & full & inside[2]];
        let (shafts, slots) = (open & !(left | right | near | far), open & !((left | right) & (near | far)));
        let is_holed = u32::from(holes != 0);
        let crowding = (z + 1 + HEADROOM).saturating_sub(stack.layers().len()).pow(2) as u32;
        let amounts = [
            count(steps[0]) + count(steps[1]),
            // Cliffs.
            count(steps[0] & steps_above[0]) + count(steps[1] & steps_above[1]),
            // Bare walls.
            count(empty & !(inside[0] & inside[1])) + count(empty & !(inside[2] & inside[3])),
            count(layer) * (z as u32 + 1),
            1,
            count(holes),
            // Nothing can be slid into these.
            count(holes & !(left | right | near | far)),
            is_holed,
            is_holed * (height - z) as u32,
            count(shafts),
            count(shafts & shafts_above),
            count(slots),
            crowding * count(layer),
            crowding * count(layer & SPAWN),
        ];
        sums = std::array::from_fn(|feature| sums[feature] + amounts[feature]);
        (shadow, shafts_above, steps_above) = (shadow | layer, shafts, steps);
    }
    sums
}
