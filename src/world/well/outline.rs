//! Pieces that are not there yet, drawn as lines round the cells where they belong.

use glam::Vec3;

use super::Well;
use crate::{
    render::picture::{Colour, Sheet},
    rules::well::{Board, Cell, WIDTH},
    world::{Viewport, palette},
};

const LINE: f32 = 0.11;
/// Just behind the faces of the cubes, so that a piece which arrives covers its outline.
const DEPTH: f32 = 0.44;

impl Well<'_> {
    /// The cells of `shape` that are empty in the well. `strength` is from 0 to 1.
    pub fn outline(&self, viewport: &mut Viewport, shape: &Board, strength: f32) {
        let stack = self.game().board();
        let wanted =
            |x: i8, y: i8| if stack.is_blocked(x, y) { Cell::Empty } else { shape.rows()[y as usize][x as usize] };
        let rows = if strength > 0.0 { shape.height() as i8 } else { 0 };
        for (x, y) in (0..rows).flat_map(|y| (0..WIDTH as i8).map(move |x| (x, y))) {
            let cell = wanted(x, y);
            if cell != Cell::Empty {
                let colour = palette::look(cell, viewport.appearance).0;
                self.patch(viewport, [x, y], [0.0, 0.0, 1.0, 1.0], DEPTH, colour.faded(0.1 * strength));
                self.edges(viewport, [x, y], DEPTH, colour.faded(strength), |x, y| wanted(x, y) == cell);
            }
        }
    }

    /// A line round some cells, in front of whatever is in them.
    pub fn ring(&self, viewport: &mut Viewport, cells: &[(i8, i8)], colour: Colour) {
        for &(x, y) in cells {
            self.edges(viewport, [x, y], 0.52, colour, |x, y| cells.contains(&(x, y)));
        }
    }

    /// Lines along the sides of a cell where its neighbour is not part of the same thing.
    fn edges(
        &self,
        viewport: &mut Viewport,
        [x, y]: [i8; 2],
        z: f32,
        colour: Colour,
        is_joined: impl Fn(i8, i8) -> bool,
    ) {
        let sides = [
            (-1, 0, [0.0, 0.0, LINE, 1.0]),
            (1, 0, [1.0 - LINE, 0.0, LINE, 1.0]),
            (0, -1, [0.0, 0.0, 1.0, LINE]),
            (0, 1, [0.0, 1.0 - LINE, 1.0, LINE]),
        ];
        for (.., side) in sides.into_iter().filter(|&(dx, dy, _)| !is_joined(x + dx, y + dy)) {
            self.patch(viewport, [x, y], side, z, colour);
        }
    }

    /// Part of a cell: its left, bottom, width and height.
    fn patch(&self, viewport: &mut Viewport, [x, y]: [i8; 2], [left, bottom, w, h]: [f32; 4], z: f32, colour: Colour) {
        let corner = self.at(f32::from(x) - 0.5 + left, f32::from(y) - 0.5 + bottom).with_z(z);
        viewport.picture.sheets.push(Sheet::new(corner, Vec3::X * w, Vec3::Y * h, colour));
    }
}
