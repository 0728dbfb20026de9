//! The light in a well: the world's on the blocks, and theirs on the walls and the deck.
//!
//! Shadows and spill are soft sheets, so that the lowest tier, which has no shadow map and no lamps, shows them too.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{BACK_Z, DECK_Y, FLOOR_Y, HALF_WIDTH, RIM_Y, Well, halo};
use crate::{
    render::picture::{Colour, Lamp, Light, Lighting, Scenery, Sheet},
    rules::well::{Cell, VISIBLE_ROWS, WIDTH},
    world::{Viewport, palette},
};

/// High and a little to the left, so that tops are brightest, faces keep their colour and sides are dark.
const KEY: Light = Light { direction: vec3(-0.3, 0.78, 0.55), colour: vec3(1.22, 1.18, 1.1) };
/// How much of the stage's hue the key light takes on. More would bring yellow near orange, or blue near purple.
const KEY_TINT: f32 = 0.16;
const SHADOW_OPACITY: f32 = 0.62;
/// How far a shadow falls from its block, for each unit of the key light's slope.
const SHADOW_THROW: Vec2 = vec2(0.95, 0.45);
const ON_BACK_Z: f32 = BACK_Z + 0.02;

/// The light on the blocks. It leans towards the stage's in hue and direction, but is as bright in every one.
pub fn lighting(scenery: &Scenery) -> Lighting {
    let share = if scenery.camera.is_some() { 1.0 - scenery.mood.veil } else { 0.0 };
    let stage = scenery.look.lighting;
    let hue = |light: Vec3, amount: f32| Vec3::ONE.lerp(light / light.max_element().max(1e-3), amount * share);
    let sideways = KEY.direction.x + (stage.key.direction.normalize_or_zero().x - KEY.direction.x) * 0.6 * share;
    Lighting {
        key: Light { direction: KEY.direction.with_x(sideways), colour: KEY.colour * hue(stage.key.colour, KEY_TINT) },
        fill: Light { direction: vec3(0.9, -0.2, 0.25), colour: 0.14 * hue(stage.fill.colour, 0.8) },
        above: 0.13 * hue(stage.above, 0.75),
        below: 0.13 * hue(stage.below, 0.75),
    }
}

impl Well<'_> {
    fn colour_at(&self, viewport: &Viewport, x: usize, y: usize) -> Option<Colour> {
        let cell = self.game().board().rows()[y][x];
        (cell != Cell::Empty).then(|| palette::look(cell, viewport.appearance).0)
    }

    /// The glow of the stack's surface on the back, of its sides on the walls, and of its lowest row on the plinth.
    pub(super) fn spill(&self, viewport: &mut Viewport) {
        let rows = self.game().board().height().min(VISIBLE_ROWS);
        for x in 0..WIDTH {
            if let Some((y, colour)) = (0..rows).rev().find_map(|y| Some((y, self.colour_at(viewport, x, y)?))) {
                let middle = self.at(x as f32, y as f32 + 0.4).with_z(self.origin.z + ON_BACK_Z);
                viewport.picture.sheets.push(halo(middle, vec2(1.3, 1.9), colour.faded(0.09)));
            }
            if let Some(colour) = self.colour_at(viewport, x, 0) {
                let corner = self.origin + vec3(x as f32 - HALF_WIDTH - 0.2, FLOOR_Y - 0.2, 0.55);
                let pool = Sheet::new(corner, Vec3::X * 1.4, vec3(0.0, DECK_Y - FLOOR_Y, 1.6), colour.faded(0.15));
                viewport.picture.sheets.push(Sheet { top: colour.faded(0.0), softness: [255, 0], ..pool });
            }
        }
        for (x, y) in (0..rows).step_by(2).flat_map(|y| [(0, y), (WIDTH - 1, y)]) {
            if let Some(colour) = self.colour_at(viewport, x, y) {
                self.on_wall(viewport, x > 0, self.at(0.0, y as f32).y, 1.3, colour.faded(0.2));
            }
        }
    }

    /// The falling piece is a lamp.
    pub(super) fn glow_of_piece(&self, viewport: &mut Viewport) {
        let Some(active) = self.game().active() else { return };
        let colour = palette::piece_colour(active.piece, viewport.appearance);
        let middle = active.cells().map(|(x, y)| self.at(x.into(), y.into())).into_iter().sum::<Vec3>() / 4.0;
        let within = middle - self.origin;
        // Above the rim there is no back for it to fall on.
        let on_back = colour.faded(0.1 * (RIM_Y - within.y).clamp(0.0, 2.0) / 2.0);
        viewport.picture.sheets.push(halo(middle + Vec3::Z * ON_BACK_Z, Vec2::splat(2.8), on_back));
        let nearness = (within.x.abs() - 1.5) / 3.0;
        if nearness > 0.0 {
            self.on_wall(viewport, within.x > 0.0, middle.y, 2.6, colour.faded(0.25 * nearness));
        }
        let lamp = Lamp { position: middle + Vec3::Z * 1.6, reach: 9.0, colour: colour.light(1.6) };
        // When there are too many, the stage's own come first.
        let _ = viewport.picture.scenery.lamps.try_push(lamp);
    }

    fn on_wall(&self, viewport: &mut Viewport, is_right: bool, y: f32, half_height: f32, colour: Colour) {
        let side = if is_right { 1.0 } else { -1.0 };
        let middle = (self.origin + vec3(side * HALF_WIDTH, 0.0, ON_BACK_Z)).with_y(y);
        viewport.picture.sheets.push(halo(middle, vec2(1.4, half_height), colour));
    }

    /// The shadows of the stack and the falling piece on the back. Those that the stack would hide are left out.
    pub(super) fn shadows(&self, viewport: &mut Viewport) {
        let (board, key) = (self.game().board(), viewport.picture.lighting.key.direction);
        let throw = (-key.xy() / key.z * SHADOW_THROW).clamp(Vec2::splat(-0.8), Vec2::splat(0.8));
        let aside = throw.x.signum() as i8;
        let shows = |&(x, y): &(i8, i8)| {
            board.is_blocked(x, y)
                && [(aside, 0), (0, -1), (aside, -1)].iter().any(|(dx, dy)| !board.is_blocked(x + dx, y + dy))
        };
        let stack = (0..board.height() as i8).flat_map(|y| (0..WIDTH as i8).map(move |x| (x, y))).filter(shows);
        for (x, y) in stack.chain(self.game().active().into_iter().flat_map(|active| active.cells())) {
            let corner = vec2(f32::from(x) - HALF_WIDTH, f32::from(y) + FLOOR_Y) + throw;
            let [low, high] =
                [corner, corner + 1.0].map(|at| at.clamp(vec2(-HALF_WIDTH, FLOOR_Y), vec2(HALF_WIDTH, RIM_Y)));
            if low.cmplt(high).all() {
                let (origin, size) = (self.origin + low.extend(ON_BACK_Z), high - low);
                let shadow =
                    Sheet::new(origin, Vec3::X * size.x, Vec3::Y * size.y, Colour::BLACK.faded(SHADOW_OPACITY));
                viewport.picture.sheets.push(shadow);
            }
        }
    }
}
