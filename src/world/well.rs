//! A well and what is in it: frame, back wall, stack, falling piece and ghost.

mod outline;

use glam::{Vec2, Vec3};

use super::{attacks, effects::Effects};
use crate::{
    render::picture::{Colour, Cube, Sheet},
    rules::well::{Cell, Game, Placement, VISIBLE_ROWS, WIDTH},
    world::{
        GameView, Viewport,
        palette::{self, DANGER, NIGHT, STEEL, tile},
        stage,
    },
};

/// The frame is built of cubes of half a cell.
const BRICK: f32 = 0.5;
const WALL_GAP: f32 = 0.9;
pub const CELL_EDGE: f32 = 0.97;
const HALF_WIDTH: f32 = WIDTH as f32 / 2.0;
/// The rim is open, and under most rules pieces spawn and turn in the three rows above it.
pub const SHOWN_ROWS: usize = VISIBLE_ROWS + 3;

/// The box that holds a well standing at `x`, and the usual rows above its rim.
pub fn bounds(x: f32) -> [Vec3; 2] {
    bounds_of_rows(x, SHOWN_ROWS)
}

pub fn bounds_of_rows(x: f32, rows: usize) -> [Vec3; 2] {
    [Vec3::new(x - HALF_WIDTH - BRICK, 0.0, -0.5), Vec3::new(x + HALF_WIDTH + BRICK, BRICK + rows as f32, 0.5)]
}

/// The rows that a camera must show: where this game's pieces spawn and turn, and more for one that is lifted or has
/// climbed.
pub fn rows_in_play(game: &Game) -> usize {
    let entry = game.active().and_then(|active| game.entry_of(active.piece));
    let tops = [entry.map(|entry| entry.lowest_row() + 3), game.active().map(|active| active.sorted_cells()[3].1 + 1)];
    tops.into_iter().flatten().fold(SHOWN_ROWS + game.rules().headroom(), |rows, top| rows.max(top as usize))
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
        self.origin + Vec3::new(x + 0.5 - HALF_WIDTH, y + 0.5 + BRICK, 0.0)
    }

    /// `is_hidden` leaves out all that would help someone plan during a pause.
    pub fn draw(mut self, viewport: &mut Viewport, theme: Colour, is_hidden: bool) {
        let effects = Effects::of(self, viewport.appearance);
        stage::shade(viewport, bounds_of_rows(0.0, rows_in_play(self.game())).map(|corner| self.origin + corner), 0.76);
        self.origin.y += effects.nudge();
        let danger = if is_hidden { 0.0 } else { self.view.danger() };
        self.back_wall(viewport, theme, danger);
        self.frame(viewport, theme, danger, &effects);
        self.trim(viewport, theme, danger, &effects);
        if !is_hidden {
            self.stack(viewport, &effects);
            self.falling_piece(viewport);
            attacks::meter(viewport, self);
            effects.draw(viewport);
        }
    }

    fn back_wall(&self, viewport: &mut Viewport, theme: Colour, danger: f32) {
        let corner = self.at(-0.5, -0.5) - Vec3::Z * 0.5;
        // It seems to touch the cells. But it is pushed back along the lines of sight, to leave room for shards.
        let eye = viewport.lens.camera.eye;
        let push = WALL_GAP / (eye.z - corner.z * eye.w).abs().max(0.2 + 9.0 * eye.w);
        let (corner, scale) = (corner + (corner * eye.w - eye.truncate()) * push, 1.0 + push * eye.w);
        let (across, up) = (Vec3::X * WIDTH as f32 * scale, Vec3::Y * VISIBLE_ROWS as f32 * scale);
        if danger > 0.0 {
            let halo =
                Sheet::new(corner + Vec3::new(-5.0, 9.0, -0.2), across * 2.0, up * 0.85, DANGER.faded(0.13 * danger));
            viewport.picture.sheets.push(Sheet { softness: [255; 2], ..halo });
        }
        let columns = if viewport.appearance.grid { WIDTH as f32 } else { 0.0 };
        viewport.picture.backdrop.push(Sheet {
            top: NIGHT.dimmed(0.6),
            line: theme.mixed(Colour::WHITE, 0.4).faded(0.035),
            cells: Vec2::new(columns, 0.0),
            shadowed: 60,
            ..Sheet::new(corner, across, up, NIGHT.mixed(theme, 0.06))
        });
    }

    fn frame(&self, viewport: &mut Viewport, theme: Colour, danger: f32, effects: &Effects) {
        let base = (0..2 * WIDTH + 2).map(|column| (column as f32 * BRICK - HALF_WIDTH - BRICK / 2.0, 0));
        let walls = (1..=2 * VISIBLE_ROWS)
            .flat_map(|course| [-1.0, 1.0].map(|side| (side * (HALF_WIDTH + BRICK / 2.0), course)));
        for (x, course) in base.chain(walls).rev() {
            let y = (course as f32 + 0.5) * BRICK;
            let heat = danger * (0.35 + 0.65 * y / VISIBLE_ROWS as f32);
            let resting = STEEL.mixed(theme, 0.12).mixed(DANGER, heat * 1.2);
            let (colour, glow) = effects.on_frame(y - BRICK, resting);
            for z in [BRICK / 2.0, -BRICK / 2.0] {
                let brick = Cube::new(self.origin + Vec3::new(x, y, z), BRICK, colour, tile::FRAME);
                viewport.picture.cubes.push(brick.glowing(glow.max(heat * 0.6)));
            }
        }
    }

    /// A tube of light along the inner edge of the frame, with a lamp on each end, in the stage's colour.
    fn trim(&self, viewport: &mut Viewport, theme: Colour, danger: f32, effects: &Effects) {
        const TUBE: f32 = 0.13;
        let (height, lit) = (VISIBLE_ROWS as f32, theme.mixed(Colour::WHITE, 0.25));
        let [bottom, top] =
            [0.0, 1.0].map(|up| effects.on_frame(up * height, lit.mixed(DANGER, danger * (1.0 + up))).0);
        let corner = self.at(-0.5 - TUBE, -0.5 - TUBE) + Vec3::Z * 0.51;
        viewport.picture.sheets.push(Sheet::new(corner, Vec3::X * (WIDTH as f32 + 2.0 * TUBE), Vec3::Y * TUBE, bottom));
        for (x, side) in [(0.0, -1.0), (WIDTH as f32 + TUBE, 1.0)] {
            let upright = Sheet::new(corner + Vec3::X * x, Vec3::X * TUBE, Vec3::Y * (height + TUBE), bottom);
            viewport.picture.sheets.push(Sheet { top, ..upright });
            for z in [BRICK / 2.0, -BRICK / 2.0] {
                let end = self.origin + Vec3::new(side * (HALF_WIDTH + BRICK / 2.0), height + 1.5 * BRICK, z);
                viewport.picture.cubes.push(Cube::new(end, BRICK, top, tile::FRAME).glowing(1.0));
            }
        }
    }

    /// From the top right, where the usual camera stands, so that the depth test rejects hidden faces unshaded.
    fn stack(&self, viewport: &mut Viewport, effects: &Effects) {
        let (board, appearance) = (self.game().board(), viewport.appearance);
        for (y, row) in board.rows()[..board.height().min(rows_in_play(self.game()))].iter().enumerate().rev() {
            for (x, &cell) in row.iter().enumerate().rev().filter(|(_, cell)| **cell != Cell::Empty) {
                let (colour, tile) = palette::look(cell, appearance);
                let cube = Cube::new(self.at(x as f32, y as f32), CELL_EDGE, colour, tile).glowing(0.1);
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
        if let Some(ghost) = game.ghost().filter(|_| appearance.ghost) {
            self.mark(viewport, ghost, Cube::new(Vec3::ZERO, 0.92, colour.faded(0.75), tile::GHOST).glowing(0.7));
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
