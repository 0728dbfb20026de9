//! The locked cubes, as one mask of bits for each layer.

use super::{Cell, Pose, Shift, Size, Turn};

/// Column (x, y) is bit `8 * y + x`.
pub type Layer = u64;

pub const fn bit(x: i8, y: i8) -> Layer {
    1 << (8 * y + x)
}

/// The x and y of each bit that is set.
pub fn columns(mut layer: Layer) -> impl Iterator<Item = [i8; 2]> + Clone {
    std::iter::from_fn(move || {
        let index = (layer != 0).then_some(layer.trailing_zeros() as i8)?;
        layer &= layer - 1;
        Some([index % 8, index / 8])
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    size: Size,
    full: Layer,
    layers: [Layer; Size::MAX_HEIGHT],
}

impl Stack {
    pub fn new(size: Size) -> Self {
        let full = (0..size.depth()).map(|y| bit(size.width(), y) - bit(0, y)).sum();
        Self { size, full, layers: [0; Size::MAX_HEIGHT] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The mask of a layer with no gap.
    pub fn full_layer(&self) -> Layer {
        self.full
    }

    /// From the floor to the top of the pit.
    pub fn layers(&self) -> &[Layer] {
        &self.layers[..self.size.height() as usize]
    }

    /// Layers up to the highest cube.
    pub fn height(&self) -> usize {
        self.layers.iter().rposition(|&layer| layer != 0).map_or(0, |z| z + 1)
    }

    /// False outside the pit.
    pub fn is_filled(&self, [x, y, z]: Cell) -> bool {
        let is_inside = [x, y, z].into_iter().zip(self.size.extent()).all(|(at, room)| (0..room).contains(&at));
        is_inside && self.layers[z as usize] & bit(x, y) != 0
    }

    /// The empty cells of a layer that have a cube somewhere above them.
    pub fn holes(&self, z: usize) -> Layer {
        self.layers[z + 1..].iter().fold(0, |above, layer| above | layer) & !self.layers[z]
    }

    pub fn fits(&self, pose: Pose) -> bool {
        let (shape, room, [x, y, z]) = (pose.shape(), self.size.extent(), pose.corner);
        (0..3).all(|axis| pose.corner[axis] >= 0 && pose.corner[axis] + shape.extent[axis] <= room[axis])
            && shape
                .layers
                .iter()
                .zip(&self.layers[z as usize..])
                .all(|(piece, stack)| piece << (8 * y + x) & stack == 0)
    }

    pub fn shifted(&self, pose: Pose, shift: Shift) -> Option<Pose> {
        Some(pose.moved(shift.step())).filter(|&to| self.fits(to))
    }

    pub fn turned(&self, pose: Pose, turn: Turn) -> Option<Pose> {
        Some(pose.turned(turn, self.size)).filter(|&to| self.fits(to))
    }

    pub fn lowered(&self, pose: Pose) -> Option<Pose> {
        Some(pose.lowered()).filter(|&to| self.fits(to))
    }

    pub fn dropped(&self, mut pose: Pose) -> Pose {
        while let Some(lower) = self.lowered(pose) {
            pose = lower;
        }
        pose
    }

    /// Adds a piece that fits and takes away the full layers. Returns those, with bit z for the layer at z.
    pub fn lock(&mut self, pose: Pose) -> u32 {
        self.add(pose);
        let (mut cleared, mut kept) = (0, 0);
        for z in 0..Size::MAX_HEIGHT {
            let layer = std::mem::take(&mut self.layers[z]);
            if layer == self.full {
                cleared |= 1 << z;
            } else {
                self.layers[kept] = layer;
                kept += 1;
            }
        }
        cleared
    }

    fn add(&mut self, pose: Pose) {
        let [x, y, z] = pose.corner;
        for (piece, stack) in pose.shape().layers.iter().zip(&mut self.layers[z as usize..]) {
            *stack |= piece << (8 * y + x);
        }
    }

    /// For each layer, the open cells that would be holes once this piece had locked and its layers had cleared.
    pub fn covered_by(&self, pose: Pose) -> [Layer; Size::MAX_HEIGHT] {
        let mut filled = *self;
        filled.add(pose);
        let after = Self { layers: filled.layers.map(|layer| if layer == self.full { 0 } else { layer }), ..filled };
        std::array::from_fn(|z| after.holes(z) & !filled.layers[z] & !self.holes(z))
    }

    /// Layers from the top of the stack down, each its rows from far to near, joined by `/`.
    pub fn from_text(size: Size, texts: &[impl AsRef<str>]) -> Result<Self, BadLayers> {
        let mut stack = Self::new(size);
        if texts.len() > size.height() as usize {
            return Err(BadLayers::TooMany { count: texts.len(), size });
        }
        for (index, text) in texts.iter().enumerate() {
            let number = index + 1;
            let layer = parse_layer(size, text.as_ref()).ok_or(BadLayers::Misshapen { number, size })?;
            if layer == stack.full {
                return Err(BadLayers::Full { number });
            }
            stack.layers[texts.len() - number] = layer;
        }
        Ok(stack)
    }

    pub fn to_text(self) -> Vec<String> {
        self.layers[..self.height()].iter().rev().map(|&layer| layer_text(self.size, layer)).collect()
    }
}

fn parse_layer(size: Size, text: &str) -> Option<Layer> {
    let (mut rows, mut layer) = (text.split('/'), 0);
    for y in (0..size.depth()).rev() {
        let row = rows.next().map(str::trim).filter(|row| row.len() == size.width() as usize)?;
        for (mark, x) in row.bytes().zip(0..) {
            match mark {
                b'X' | b'x' => layer |= bit(x, y),
                b'.' => {}
                _ => return None,
            }
        }
    }
    rows.next().is_none().then_some(layer)
}

fn layer_text(size: Size, layer: Layer) -> String {
    let row = |y| (0..size.width()).map(|x| if layer & bit(x, y) == 0 { '.' } else { 'X' }).collect();
    (0..size.depth()).rev().map(row).collect::<Vec<String>>().join("/")
}

/// Layers are numbered from 1, as they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLayers {
    #[error("there are {count} layers; a {size} pit holds at most {}", .size.height())]
    TooMany { count: usize, size: Size },
    #[error(
        "layer {number} does not fit a {size} pit; write {} rows of {} marks, each . or X, as in {}",
        .size.depth(), .size.width(), layer_text(*.size, bit(0, 0))
    )]
    Misshapen { number: usize, size: Size },
    #[error("layer {number} is full; leave a gap in it")]
    Full { number: usize },
}
