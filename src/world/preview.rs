//! The boxes of NEXT and HOLD, whose pieces are real cubes hung in front of the camera.

use glam::{Quat, Vec2, Vec3};

use super::{
    Rect, Viewport,
    palette::{self, ICE, STONE},
    well::CELL_EDGE,
};
use crate::{
    render::picture::{Colour, Cube, PackedRotation},
    rules::{
        pit::{Pose, Stack, columns},
        well::{Board, Cell, Piece, RuleSet, WIDTH},
    },
};

/// In radians.
const MAX_LEAN: f32 = 0.3;
const MAX_SKEW: f32 = 0.04;
const STACK_PITCH: f32 = 0.7;
const STACK_YAW: f32 = -0.45;
/// How much of a pit's stack is shown, from its top.
const STACK_LAYERS: usize = 2;

/// The black inside of the panels with cubes on them is a sheet, since the overlay would cover the pieces. It goes over all other sheets.
pub fn fill_panels(viewport: &mut Viewport, colour: Colour) {
    for &rect in &viewport.preview_boxes {
        let rect = viewport.in_pixels(rect);
        viewport.picture.sheets.push(viewport.lens.sheet(rect.corner(), rect.size(), colour));
    }
}

/// Shows a piece as it will spawn, as large as an I could be in `rect`.
pub fn piece(viewport: &mut Viewport, rect: Rect, piece: Piece, rules: &RuleSet, is_available: bool) {
    let cells = rules.spawn(piece).cells().map(|(x, y)| Vec2::new(x.into(), y.into()));
    let centre = (cells.into_iter().fold(Vec2::MAX, Vec2::min) + cells.into_iter().fold(Vec2::MIN, Vec2::max)) / 2.0;
    let (colour, tile) = palette::look(Cell::Block(piece), viewport.appearance);
    let colour = if is_available { colour } else { colour.mixed(STONE, 0.8).dimmed(0.65) };
    hang(viewport, rect, Vec2::new(4.6, 2.7), None, cells.map(|at| ((at - centre).extend(0.0), (colour, tile))));
}

/// Shows a stack, as large as fits in `rect`.
pub fn board(viewport: &mut Viewport, rect: Rect, board: &Board) {
    let (size, appearance) = (Vec2::new(WIDTH as f32, board.height() as f32), viewport.appearance);
    let cells = (0..board.height()).flat_map(|y| (0..WIDTH).map(move |x| (x, y, board.rows()[y][x])));
    let filled = cells.filter(|&(.., cell)| cell != Cell::Empty);
    let cubes = filled.map(|(x, y, cell)| {
        ((Vec2::new(x as f32, y as f32) + 0.5 - size / 2.0).extend(0.0), palette::look(cell, appearance))
    });
    hang(viewport, rect, size + 0.6, None, cubes);
}

/// Shows the top of a pit's stack from above one corner, with a piece over it.
pub fn stack(viewport: &mut Viewport, rect: Rect, stack: &Stack, piece: Pose) {
    let (appearance, first) = (viewport.appearance, stack.height().saturating_sub(STACK_LAYERS));
    let layers = stack.layers().iter().enumerate().skip(first).flat_map(|(z, &layer)| {
        let look = (palette::layer_colour(z, appearance), palette::layer_tile(z, appearance));
        columns(layer).map(move |[x, y]| ([x, y, z as i8], look))
    });
    let top = piece.cells().map(|[.., z]| z).max().unwrap_or(0);
    let size = Vec3::new(stack.size().width().into(), f32::from(top + 1) - first as f32, stack.size().depth().into());
    let cubes = layers.chain(piece.cells().map(|cell| (cell, (ICE, palette::tile::BLOCK)))).map(|([x, y, z], look)| {
        let at = Vec3::new(x.into(), f32::from(z) - first as f32, size.z - 1.0 - f32::from(y));
        (at + 0.5 - size / 2.0, look)
    });
    let turn = Quat::from_rotation_x(STACK_PITCH) * Quat::from_rotation_y(STACK_YAW);
    let room = Vec3::AXES.map(|axis| (turn * (axis * size)).abs()).into_iter().sum::<Vec3>().truncate();
    hang(viewport, rect, room, Some(turn), cubes);
}

/// `room` is the cells that must fit in `rect`. Each cube has its place from the middle, its colour and its tile.
/// Without a `turn` they face the eye.
fn hang(
    viewport: &mut Viewport,
    rect: Rect,
    room: Vec2,
    turn: Option<Quat>,
    cubes: impl IntoIterator<Item = (Vec3, (Colour, u8))>,
) {
    let (lens, rect) = (viewport.lens, viewport.in_pixels(rect));
    let cell_px = (rect.size() / room).min_element().floor().max(1.0);
    let middle = lens.at_pixel(rect.corner() + rect.size() / 2.0);
    // It leans forwards to show its top. Seen from aside that would skew it, and there its side shows instead.
    let sight = lens.upright.inverse() * (lens.camera.eye.truncate() - middle);
    let lean = MAX_LEAN.min(MAX_SKEW * sight.z / sight.x.abs());
    let tilt = Quat::from_rotation_x(if lens.is_parallel() { 0.0 } else { lean });
    let towards_eye = |turn| Quat::from_rotation_arc(Vec3::Z, sight.normalize()) * turn;
    let rotation = PackedRotation::nearest(lens.upright * turn.map_or(tilt, towards_eye));
    // Measured along the piece itself, since perspective stretches things towards the edges of the screen.
    let step = if turn.is_some() { lens.upright } else { rotation.unpacked() } * Vec3::X * 0.25;
    let cell = 0.5 * cell_px / (lens.to_pixel(middle + step).x - lens.to_pixel(middle - step).x);
    for (position, (colour, tile)) in cubes {
        let cube = Cube::new(middle + rotation.unpacked() * position * cell, cell * CELL_EDGE, colour, tile);
        viewport.picture.interface_cubes.push(Cube { rotation, ..cube.glowing(0.35) });
    }
}
