//! What a stack in a 3 by 3 pit will cost, in layers: its level, and what a network expects that to grow by.
//!
//! Only additions and multiplications in a fixed order are used, so every machine gets the same values.

use std::{array::from_fn, ops::Range, sync::LazyLock};

use super::inputs::{INPUTS, Inputs};
use crate::rules::pit::Set;

/// A file holds each weight times this, as two bytes with the low one first.
pub const FILE_SCALE: f32 = 2048.0;
/// Units that are summed together: as many as the registers of any processor hold.
pub const BLOCK: usize = 32;
const MAX_BLOCKS: usize = 16;

pub type Row = [f32; BLOCK];
/// The sum at each hidden unit, layer after layer.
pub type Sums = [Row; MAX_BLOCKS];
pub const NO_SUMS: Sums = [[0.0; BLOCK]; MAX_BLOCKS];

/// The two networks of a set.
#[derive(Clone)]
pub struct Networks {
    /// A small one that has learned to copy the other, to sift placements with.
    pub quick: Network,
    pub careful: Network,
}

impl Networks {
    pub fn shipped(set: Set) -> &'static Self {
        static SHIPPED: LazyLock<[Networks; 3]> = LazyLock::new(|| {
            let files: [&[u8]; 3] = [
                include_bytes!("../../../../assets/pit-bot/flat.bin"),
                include_bytes!("../../../../assets/pit-bot/basic.bin"),
                include_bytes!("../../../../assets/pit-bot/extended.bin"),
            ];
            std::array::from_fn(|set| Networks::read(Set::ALL[set], files[set]).expect("the weights match the layers"))
        });
        &SHIPPED[set as usize]
    }

    /// With every weight 0.
    pub fn blank(set: Set) -> Self {
        let widths: &[usize] = if set == Set::Extended { &[256, 64, 32] } else { &[128, 32] };
        Self { quick: Network::blank(&[64]), careful: Network::blank(widths) }
    }

    pub fn read(set: Set, file: &[u8]) -> Option<Self> {
        let mut networks = Self::blank(set);
        let mut numbers = file.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / FILE_SCALE);
        networks.weights().try_for_each(|weight| numbers.next().map(|number| *weight = number))?;
        numbers.next().is_none().then_some(networks)
    }

    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.quick.rows.as_flattened_mut().iter_mut().chain(self.careful.rows.as_flattened_mut())
    }
}

#[derive(Clone)]
pub struct Network {
    pub layers: Vec<Layer>,
    /// For each block of each layer, its biases and then a row for each input. The output's weights come last.
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Layer {
    /// Its place in [`Sums`].
    pub blocks: Range<usize>,
    first_row: usize,
    inputs: usize,
}

impl Layer {
    pub fn rows_of(&self, block: usize) -> Range<usize> {
        let first = self.first_row + (block - self.blocks.start) * (1 + self.inputs);
        first..first + 1 + self.inputs
    }

    /// Its units that pass anything on, as their rows in the next layer and their sums. Most do not.
    pub fn firing<'a>(&self, sums: &Sums, room: &'a mut [(u32, f32); BLOCK * MAX_BLOCKS]) -> &'a [(u32, f32)] {
        let mut count = 0;
        for (&sum, row) in sums[self.blocks.clone()].as_flattened().iter().zip(1..) {
            room[count] = (row, sum);
            count += usize::from(sum > 0.0);
        }
        &room[..count]
    }
}

impl Network {
    fn blank(widths: &[usize]) -> Self {
        let (mut layers, mut block, mut first_row, mut inputs) = (Vec::new(), 0, 0, INPUTS);
        for &width in widths {
            layers.push(Layer { blocks: block..block + width / BLOCK, first_row, inputs });
            (block, first_row, inputs) = (block + width / BLOCK, first_row + width / BLOCK * (1 + inputs), width);
        }
        Self { layers, rows: vec![[0.0; BLOCK]; first_row + inputs / BLOCK] }
    }

    /// The last layer's blocks, each with the row of its weights in the output.
    pub fn output(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let blocks = self.layers[self.layers.len() - 1].blocks.clone();
        blocks.clone().zip(self.rows.len() - blocks.len()..)
    }

    pub fn cost(&self, inputs: &Inputs, sums: &mut Sums) -> f32 {
        for block in self.layers[0].blocks.clone() {
            let rows = &self.rows[self.layers[0].rows_of(block)];
            let chosen = inputs.set.iter().map(|&input| &rows[1 + usize::from(input)]);
            sums[block] = chosen.fold(rows[0], |sums, row| from_fn(|unit| sums[unit] + row[unit]));
        }
        for [before, layer] in self.layers.array_windows() {
            let mut room = [(0, 0.0); _];
            let firing = before.firing(sums, &mut room);
            for block in layer.blocks.clone() {
                let rows = &self.rows[layer.rows_of(block)];
                let chosen = firing.iter().map(|&(row, amount)| (&rows[row as usize], amount));
                sums[block] = chosen.fold(rows[0], |sums, (row, amount)| add(sums, row, amount));
            }
        }
        let parts = self.output().fold([0.0; BLOCK], |parts: Row, (block, row)| {
            from_fn(|unit| parts[unit] + self.rows[row][unit] * relu(sums[block][unit]))
        });
        inputs.level + total(parts)
    }
}

pub fn relu(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

pub fn add(sums: Row, row: &Row, amount: f32) -> Row {
    from_fn(|unit| sums[unit] + row[unit] * amount)
}

/// By halves, so that each addition need not wait for the last.
pub fn total(row: Row) -> f32 {
    let half: [f32; 16] = from_fn(|unit| row[unit] + row[unit + 16]);
    let quarter: [f32; 8] = from_fn(|unit| half[unit] + half[unit + 8]);
    let eighth: [f32; 4] = from_fn(|unit| quarter[unit] + quarter[unit + 4]);
    eighth.iter().sum()
}
