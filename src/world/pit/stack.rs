//! The locked cubes, the shade that shows each step between them, and the marks of covered holes.

use glam::Vec3;

use super::{Effects, Eye, eye::point};
use crate::{
    render::picture::{Colour, Cube, Sheet},
    rules::pit::{Cell, Shift, Stack, bit, columns},
    world::{
        Viewport,
        palette::{DANGER, layer_tile, tile},
        well::CELL_EDGE,
    },
};

/// So that a cube in shadow keeps its colour, and lights what is near it.
const GLOW: f32 = 0.1;

pub fn draw(viewport: &mut Viewport, eye: &Eye, stack: &Stack, effects: &Effects) {
    let appearance = viewport.appearance;
    let middle = |cell: Cell| point(cell) + 0.5 + Vec3::Z * effects.lift(cell[2]);
    // From the top down, so that the depth test rejects hidden faces unshaded.
    for z in (0..stack.height()).rev() {
        let colour = effects.layer_colour(z);
        for cell in columns(stack.layers()[z]).map(|[x, y]| [x, y, z as i8]) {
            let cube = Cube::new(middle(cell), CELL_EDGE, colour, layer_tile(z, appearance)).glowing(GLOW);
            viewport.picture.cubes.push(effects.on_cell(cell, cube));
        }
        for [x, y] in columns(stack.holes(z)).filter(|_| !effects.is_lost()) {
            let ember = Cube::new(middle([x, y, z as i8]), 0.3, DANGER, tile::PLAIN);
            viewport.picture.cubes.push(ember.glowing(0.8));
        }
    }
    if effects.is_lost() {
        return;
    }
    for [x, y] in columns(stack.full_layer()) {
        let height = stack.layers().iter().rposition(|layer| layer & bit(x, y) != 0).map_or(0, |z| z as i8 + 1);
        let lift = if height > 0 { effects.lift(height - 1) } else { 0.0 };
        let top = point([x, y, height]) + Vec3::new(0.5, 0.5, lift);
        creases(&mut viewport.picture.sheets, stack, [x, y, height], top);
        if let Some(hole) = (0..height).rfind(|&z| !stack.is_filled([x, y, z])) {
            mark_hole(&mut viewport.picture.sheets, eye, top, effects.layer_colour(hole as usize));
        }
    }
}

/// Shade creeps over a column's top from each higher neighbour, and the higher that is, the further.
fn creases(sheets: &mut Vec<Sheet>, stack: &Stack, [x, y, z]: Cell, top: Vec3) {
    for [dx, dy, _] in Shift::ALL.map(Shift::step) {
        let higher = (z..z + 3).filter(|&z| stack.is_filled([x + dx, y + dy, z])).count() as f32;
        let (out, along) = (point([dx, dy, 0]), point([dy, dx, 0]));
        if higher > 0.0 {
            let shade = Colour::BLACK.faded(0.62 + 0.1 * higher);
            let crease = Sheet::new(top + (out - along) / 2.0, along, -out * (0.2 + 0.09 * higher), shade);
            sheets.push(Sheet { top: shade.faded(0.0), ..crease });
        }
    }
}

/// A keyhole in a column's top, with a dot in the colour of the layer where its highest hole is.
fn mark_hole(sheets: &mut Vec<Sheet>, eye: &Eye, top: Vec3, layer: Colour) {
    let squares = [(0.5, DANGER), (0.38, Colour::BLACK), (0.17, layer)];
    for (side, colour) in squares {
        let square = Sheet::new(top - Vec3::new(side, side, 0.0) / 2.0, Vec3::X * side, Vec3::Y * side, colour);
        sheets.push(eye.scaled(square, 0.998));
    }
}
