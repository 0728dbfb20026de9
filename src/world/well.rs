//! A well and what is in it: stack, falling piece and ghost. Its walls are the stage's, which builds them round it.

mod light;
mod lining;
mod outline;
#[cfg(test)]
mod tests;

use glam::{Vec2, Vec3};

use super::{
    GameView, Viewport, attacks,
    effects::Effects,
    palette::{self, tile},
    stage::{self, Span},
};
use crate::{
    render::picture::{Colour, Cube, Sheet},
    rules::well::{Cell, Game, Placement, VISIBLE_ROWS, WIDTH},
};

pub const CELL_EDGE: f32 = 0.97;
/// The rim is open, and under most rules pieces spawn and turn in the three rows above it.
pub const SHOWN_ROWS: usize = VISIBLE_ROWS + 3;

// From a well's origin. The cells' middles are in the plane where z is 0.
pub const HALF_WIDTH: f32 = WIDTH as f32 / 2.0;
pub const WALL_X: f32 = HALF_WIDTH + 1.25;
pub const WIDE_WALL_X: f32 = HALF_WIDTH + 2.0;
pub const BACK_Z: f32 = -0.75;
pub const DECK_Y: f32 = -1.0;
pub const FLOOR_Y: f32 = 0.5;
pub const RIM_Y: f32 = FLOOR_Y + VISIBLE_ROWS as f32;
/// As much of a crown as a camera shows.
pub const CROWN_Y: f32 = 26.8;
/// The least distance between the middles of two wells.
pub const PITCH: f32 = 14.0;

/// The box that holds a well standing at `x`, and the usual rows above its rim.
pub fn bounds(x: f32) -> [Vec3; 2] {
    bounds_of_rows(x, SHOWN_ROWS)
}

pub fn bounds_of_rows(x: f32, rows: usize) -> [Vec3; 2] {
    [Vec3::new(x - WALL_X, 0.0, -0.5), Vec3::new(x + WALL_X, FLOOR_Y + rows as f32, 0.5)]
}

/// A round glow that faces the eye.
fn halo(middle: Vec3, radii: Vec2, colour: Colour) -> Sheet {
    let sheet = Sheet::new(middle - radii.extend(0.0), Vec3::X * 2.0 * radii.x, Vec3::Y * 2.0 * radii.y, colour);
    Sheet { softness: [255; 2], ..sheet }
}

/// The rows of the well, and those above it where this game's pieces spawn and turn.
pub fn usual_rows(game: &Game) -> usize {
    SHOWN_ROWS + game.rules().headroom()
}

/// The rows that a camera must show: the usual ones, and more for a piece that is lifted or has climbed, or for a
/// stack that is higher still.
pub fn rows_in_play(game: &Game) -> usize {
    let entry = game.active().and_then(|active| game.entry_of(active.piece));
    let tops = [entry.map(|entry| entry.lowest_row() + 3), game.active().map(|active| active.sorted_cells()[3].1 + 1)];
    let stack = if game.ending().is_none() { game.board().height() } else { 0 };
    tops.into_iter().flatten().fold(stack.max(usual_rows(game)), |rows, top| rows.max(top as usize))
}

/// One player's well, and where it stands.
#[derive(Clone, Copy)]
pub struct Well<'a> {
    pub view: GameView<'a>,
    /// The middle of its underside.
    pub origin: Vec3,
}

impl<'a> Well<'a> {
    pub fn new(view: GameView<'a>, x: f32) -> Self {
        Self { view, origin: Vec3::X * x }
    }

    pub fn game(&self) -> &'a Game {
        self.view.game()
    }

    /// The middle of a cell.
    pub fn at(&self, x: f32, y: f32) -> Vec3 {
        self.origin + Vec3::new(x + 0.5 - HALF_WIDTH, y + 0.5 + FLOOR_Y, 0.0)
    }

    /// A point on the outside of its left wall, and one on its right.
    pub fn sides(&self, span: Span) -> [Vec3; 2] {
        [-1.0, 1.0].map(|side| self.origin + Vec3::new(side * span.wall(), RIM_Y / 2.0, 0.0))
    }

    /// `is_hidden` leaves out all that would help someone plan during a pause.
    pub fn draw(self, viewport: &mut Viewport, theme: Colour, is_hidden: bool) {
        self.draw_in(viewport, Span::Narrow, theme, is_hidden);
    }

    pub fn draw_in(self, viewport: &mut Viewport, span: Span, theme: Colour, is_hidden: bool) {
        let (effects, is_flat) = (Effects::of(self, viewport.appearance), viewport.lens.is_parallel());
        let danger = if is_hidden { 0.0 } else { self.view.danger() };
        viewport.picture.lighting = light::lighting(&viewport.picture.scenery);
        self.shade_stage(viewport);
        let housed = stage::house(viewport, self.origin, span);
        self.plain_walls(viewport, theme, 1.0 - housed);
        self.light_strip(viewport, theme, danger, &effects);
        if viewport.appearance.grid {
            self.column_lines(viewport, theme);
        }
        self.warning(viewport, danger);
        if is_hidden {
            return;
        }
        if !is_flat {
            if self.game().ending().is_none() {
                self.spill(viewport);
            }
            self.glow_of_piece(viewport);
            self.shadows(viewport);
        }
        attacks::meter(viewport, self);
        effects.draw(viewport);
        Self { origin: self.origin + Vec3::Y * effects.nudge(), ..self }.stack(viewport, &effects);
        self.falling_piece(viewport);
    }

    /// Darkens the distance behind the well, where pieces appear, and leaves its own walls and the deck alone.
    /// It does not follow the stack, since the lowest tier draws its scenery again whenever a shade changes.
    fn shade_stage(&self, viewport: &mut Viewport) {
        const SPARED: f32 = 6.0;
        let bounds = bounds_of_rows(0.0, usual_rows(self.game())).map(|corner| self.origin + corner);
        let eye = viewport.lens.scenery_camera.eye.truncate();
        stage::shade_beyond(viewport, bounds, 0.72, eye.distance(self.origin) + SPARED);
    }

    /// From the top right, where the usual camera stands, so that the depth test rejects hidden faces unshaded.
    fn stack(&self, viewport: &mut Viewport, effects: &Effects) {
        let (board, appearance) = (self.game().board(), viewport.appearance);
        for (y, row) in board.rows()[..board.height()].iter().enumerate().rev() {
            for (x, &cell) in row.iter().enumerate().rev().filter(|(_, cell)| **cell != Cell::Empty) {
                let (colour, tile) = palette::look(cell, appearance);
                let cube = Cube::new(self.at(x as f32, y as f32), CELL_EDGE, colour, tile).glowing(0.08);
                viewport.picture.cubes.push(effects.on_cell(x, y, cube));
            }
        }
    }

    fn falling_piece(&self, viewport: &mut Viewport) {
        let (game, appearance) = (self.game(), viewport.appearance);
        let Some(active) = game.active() else { return };
        let (colour, tile) = palette::look(Cell::Block(active.piece), appearance);
        // It loses its shine as the lock delay runs out.
        let fresh = 1.0 - f32::from(game.lock_progress()) / 255.0;
        for (x, y) in active.cells() {
            let cube = Cube::new(self.at(x.into(), y.into()), CELL_EDGE, colour.dimmed(0.75 + 0.25 * fresh), tile);
            viewport.picture.cubes.push(cube.glowing(0.1 + 0.35 * fresh));
        }
        if let Some(ghost) = game.ghost().filter(|_| appearance.ghost && game.rules().has_ghost) {
            // Pure blue would be lost against the back.
            let pale = colour.mixed(Colour::WHITE, 0.15);
            self.mark(viewport, ghost, Cube::new(Vec3::ZERO, 0.92, pale.faded(0.8), tile::GHOST).glowing(0.7));
        }
    }

    /// Small white cubes where a piece should go. They fit inside the ghost when it is in the right place.
    pub fn hint(&self, viewport: &mut Viewport, placement: Placement) {
        self.mark(viewport, placement, Cube::new(Vec3::ZERO, 0.4, Colour::WHITE, tile::PLAIN).glowing(0.4));
    }

    /// Puts a copy of `marker` in each empty cell of a placement.
    fn mark(&self, viewport: &mut Viewport, placement: Placement, marker: Cube) {
        let game = self.game();
        let is_free = |&(x, y): &(i8, i8)| {
            !game.board().is_blocked(x, y) && game.active().is_none_or(|active| !active.cells().contains(&(x, y)))
        };
        for (x, y) in placement.cells().into_iter().filter(is_free) {
            viewport.picture.translucent_cubes.push(Cube { centre: self.at(x.into(), y.into()), ..marker });
        }
    }
}
