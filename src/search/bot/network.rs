//! What a position is worth: a network with one hidden layer, whose weights are in `assets/bot-weights*.txt`.
//!
//! A value is in lines of attack: how many more than usual the position will go on to send, less the risk of losing.
//! Only additions and multiplications in a fixed order are used, so every machine gets the same values.

use std::array::from_fn;

use super::features::{FIRST_TOTAL, GROUPS, INPUTS, Inputs};

pub const UNITS: usize = 32;
/// The file holds whole numbers: each weight times this.
pub const FILE_SCALE: f32 = 512.0;
pub const FILE_HEADER: &str = "tetris3d bot weights 1";
pub const OUTPUT_NAME: &str = "output";
/// Keeps the weights near 1 although values run to dozens of lines.
pub const OUTPUT_SCALE: f32 = 4.0;

/// One number for each hidden unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Layer(pub [f32; UNITS]);

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// What each input adds to the hidden units, and last of all what each unit adds to the value.
    pub rows: Box<[Layer; INPUTS + 1]>,
}

impl Network {
    /// Reads the header, then for each group of inputs its name and a line of weights for each input. A group
    /// that is left out counts for nothing.
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines().peekable();
        lines.next().filter(|&header| header == FILE_HEADER)?;
        let mut rows = Vec::new();
        for (name, count) in GROUPS.iter().map(|group| (group.name, group.inputs)).chain([(OUTPUT_NAME, 1)]) {
            if lines.next_if(|line| line.strip_prefix("# ") == Some(name)).is_none() {
                rows.resize(rows.len() + count, Layer::default());
                continue;
            }
            for line in lines.by_ref().take(count) {
                let weights = line.split(' ').map(|word| Some(f32::from(word.parse::<i16>().ok()?) / FILE_SCALE));
                rows.push(Layer(weights.collect::<Option<Vec<_>>>()?.try_into().ok()?));
            }
        }
        Some(Self { rows: rows.try_into().ok()? })
            .filter(|network| lines.next().is_none() && network.rows[INPUTS] != Layer::default())
    }

    /// The hidden units with `inputs` added to what they are `before`.
    // Neither this nor `value` is inlined, since the compiler then vectorises them badly.
    #[inline(never)]
    pub fn add(&self, before: &Layer, inputs: &Inputs) -> Layer {
        let mut hidden = before.0;
        for &input in &inputs.switches {
            let weights = &self.rows[usize::from(input)].0;
            for unit in 0..UNITS {
                hidden[unit] += weights[unit];
            }
        }
        for (Layer(weights), &amount) in
            self.rows[FIRST_TOTAL..].iter().zip(&inputs.totals).filter(|&(_, &amount)| amount != 0.0)
        {
            for unit in 0..UNITS {
                hidden[unit] += weights[unit] * amount;
            }
        }
        Layer(hidden)
    }

    #[inline(never)]
    pub fn value(&self, Layer(hidden): &Layer) -> f32 {
        let weights = &self.rows[INPUTS].0;
        let mut terms: [f32; UNITS] =
            from_fn(|unit| if hidden[unit] > 0.0 { hidden[unit] } else { 0.0 } * weights[unit]);
        // Summed by halves, because the compiler may not reorder floating-point additions to do so itself.
        for half in [UNITS / 2, UNITS / 4, UNITS / 8] {
            for unit in 0..half {
                terms[unit] += terms[unit + half];
            }
        }
        terms[..UNITS / 8].iter().sum::<f32>() * OUTPUT_SCALE
    }
}
