//! Trains a set's networks by self-play: a stack should cost what the best placement of a random piece on it costs.

use std::array::from_fn;

use super::{
    inputs::Inputs,
    network::{BLOCK, FILE_SCALE, NO_SUMS, Network, Networks, Row, Sums, add, relu, total},
    reach::Columns,
    search::{Placer, SECOND_SIFTING, after, loss_cost},
};
use crate::rules::{
    Random,
    pit::{Piece, Pose, Set, Size, Stack},
};

/// Each step plays a piece in every game, and learns from all of them at once.
const GAMES: usize = 256;
const DISCOUNT: f32 = 0.98;

pub struct Trainer {
    set: Set,
    networks: Networks,
    /// Of the squared errors, in the shape of the networks.
    gradients: Networks,
    /// Adam's running means of each gradient and of its square.
    moments: Vec<[f32; 2]>,
    /// For each height of pit: its placer, and its games.
    pits: Vec<(Placer, Vec<Stack>)>,
    /// With how much dearer than the mean each is. Taking that out of a target leaves less noise in it.
    pieces: Vec<(Piece, f32)>,
    random: Random,
}

impl Trainer {
    /// `None` if `saved` does not hold the set's networks.
    pub fn new(set: Set, saved: Option<&[u8]>, seed: u64) -> Option<Self> {
        let mut random = Random::new(seed);
        let networks = match saved {
            Some(saved) => Networks::read(set, saved)?,
            None => {
                let mut networks = Networks::blank(set);
                networks.weights().for_each(|weight| *weight = (random.below(2001) as f32 - 1000.0) / 8000.0);
                networks
            }
        };
        let sizes = if set == Set::Extended { [18, 8] } else { [6, 9] }.map(|height| Size::new(3, 3, height));
        let sizes = sizes.map(|size| size.expect("it exists"));
        let pits = sizes.iter().zip([GAMES * 15 / 16, GAMES / 16]);
        let mut gradients = Networks::blank(set);
        Some(Self {
            moments: gradients.weights().map(|_| [0.0, 1e-3]).collect(),
            pits: pits.map(|(&size, games)| (Placer::new(size), vec![Stack::new(size); games])).collect(),
            pieces: set.pieces(sizes[0]).map(|piece| (piece, 0.0)).collect(),
            set,
            networks,
            gradients,
            random,
        })
    }

    /// Returns the share of the main pit's games that were lost.
    pub fn step(&mut self, rate: f32) -> f32 {
        let mut pits = std::mem::take(&mut self.pits);
        let mut lost = Vec::new();
        for (placer, games) in &mut pits {
            lost.push(games.iter_mut().map(|stack| self.play(placer, stack)).sum::<f32>() / games.len() as f32);
        }
        self.pits = pits;
        let (Networks { quick, careful }, gradients) = (&mut self.networks, &mut self.gradients);
        let (first, second) = self.moments.split_at_mut(quick.rows.len() * BLOCK);
        adam_step(quick, &mut gradients.quick, first, rate);
        adam_step(careful, &mut gradients.careful, second, rate);
        lost[0]
    }

    /// Returns 1 if the game is lost.
    fn play(&mut self, placer: &mut Placer, stack: &mut Stack) -> f32 {
        let (size, dealt, mut sums) = (stack.size(), self.random.below(self.pieces.len()), NO_SUMS);
        let (Networks { quick, careful }, (piece, luck)) = (&self.networks, self.pieces[dealt]);
        let mut priced = placer.guessed(&self.networks, stack, &Columns::of(stack), Pose::spawn(piece, size));
        let any = priced.get(self.random.below(3 * priced.len() + 1)).copied();
        placer.sift(&self.networks, stack, &mut priced, SECOND_SIFTING);
        // The quick network mostly copies the careful one on good placements, but it must know the bad ones too.
        if let Some((pose, _)) = any.or_else(|| priced.get(self.random.below(priced.len().max(1))).copied()) {
            let inputs = Inputs::of(&after(stack, pose));
            let wanted = careful.cost(&inputs, &mut sums);
            let error = quick.cost(&inputs, &mut sums) - wanted;
            backpropagate(quick, &mut self.gradients.quick, &inputs, &sums, error.clamp(-0.3, 0.3));
        }
        let best = priced.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
        let (inputs, cost) = (Inputs::of(stack), best.map_or(loss_cost(size, self.set), |(_, cost)| cost));
        // Large pieces raise the stack by about this much each. Taking it off keeps the costs near the level.
        let drift = if self.set == Set::Extended { 0.05 } else { 0.0 };
        let wanted = inputs.level + DISCOUNT * (cost - inputs.level) - drift - luck;
        let error = careful.cost(&inputs, &mut sums) - wanted;
        backpropagate(careful, &mut self.gradients.careful, &inputs, &sums, error);
        let change = 0.0005 * error;
        self.pieces[dealt].1 -= change;
        let share = change / self.pieces.len() as f32;
        self.pieces.iter_mut().for_each(|(_, luck)| *luck += share);
        *stack = best.map_or(Stack::new(size), |(pose, _)| after(stack, pose));
        f32::from(best.is_none())
    }

    pub fn export(&mut self) -> Vec<u8> {
        self.networks.weights().flat_map(|weight| ((*weight * FILE_SCALE).round() as i16).to_le_bytes()).collect()
    }
}

/// Adds each weight's part in an error to its gradient. `sums` are those that gave the wrong cost.
fn backpropagate(network: &Network, gradients: &mut Network, inputs: &Inputs, sums: &Sums, error: f32) {
    let mut errors = NO_SUMS;
    for (block, row) in network.output() {
        gradients.rows[row] = add(gradients.rows[row], &sums[block].map(relu), error);
        errors[block] = from_fn(|unit| if sums[block][unit] > 0.0 { error * network.rows[row][unit] } else { 0.0 });
    }
    for [before, layer] in network.layers.array_windows().rev() {
        for &(row, amount) in [(0, 1.0)].iter().chain(before.firing(sums, &mut [(0, 0.0); _])) {
            let mut parts: Row = [0.0; BLOCK];
            for block in layer.blocks.clone() {
                let at = layer.rows_of(block).start + row as usize;
                gradients.rows[at] = add(gradients.rows[at], &errors[block], amount);
                parts = from_fn(|unit| parts[unit] + network.rows[at][unit] * errors[block][unit]);
            }
            if let Some(unit) = (row as usize).checked_sub(1) {
                errors[before.blocks.start + unit / BLOCK][unit % BLOCK] = total(parts);
            }
        }
    }
    for block in network.layers[0].blocks.clone() {
        let rows = &mut gradients.rows[network.layers[0].rows_of(block)];
        for row in inputs.set.iter().map(|&input| 1 + usize::from(input)).chain([0]) {
            rows[row] = add(rows[row], &errors[block], 1.0);
        }
    }
}

/// One step of Adam, which leaves the gradients at 0.
fn adam_step(network: &mut Network, gradients: &mut Network, moments: &mut [[f32; 2]], rate: f32) {
    let weights = network.rows.as_flattened_mut().iter_mut().zip(gradients.rows.as_flattened_mut());
    for ((weight, gradient), [mean, square]) in weights.zip(moments) {
        // The small terms keep unused weights' means from becoming subnormal, which is slow.
        *mean += 0.1 * (*gradient - *mean) + 1e-20;
        *square += 0.002 * (*gradient * *gradient - *square) + 1e-9;
        *weight -= rate * *mean / square.sqrt();
        *gradient = 0.0;
    }
}
