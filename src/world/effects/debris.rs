//! Cubes that are thrown out of a well, bounce on the deck and lie there a while. They are part of the scenery, so
//! none can hide a cell.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::{
    render::picture::{Colour, Cube, Scenery},
    rules::well::{Lock, Piece, WIDTH},
    world::{
        Appearance, Scatter, Viewport, ease_out, palette, progress,
        well::{CELL_EDGE, RIM_Y, WIDE_WALL_X, Well},
    },
};

pub const DEBRIS_MS: u32 = 4000;
const SHRINK_MS: u32 = 400;
/// How long a cube takes to reach the place where it will lie.
const TRAVEL_MS: u32 = 1400;
const GRAVITY: f32 = 46.0;
/// Every deck is level as far as this from its middle.
const DECK_REACH: f32 = 17.0;
/// Clear of the front of the walls.
const PASSING_Z: f32 = 1.9;
/// Beyond this the oldest are left out, so that the scenery's list never grows.
const MAX_CUBES: usize = 3000;
const SHOWER_CUBES: u32 = 150;
const SHOWER_INTERVAL_MS: u32 = 8;
/// The shower's cubes lie for less long, so that all have gone when the other celebrations end.
const SHOWER_LIFE_MS: u32 = 3400;

/// Each cleared cell leaves by the front, whole.
pub fn of_clear(viewport: &mut Viewport, well: Well, age_ms: u32, lock: &Lock) {
    let (tick, appearance) = (well.view.recent.now - age_ms, viewport.appearance);
    let heat = if appearance.no_flashes { 0.0 } else { 1.0 - progress(age_ms, 300) };
    for (row, cells) in &lock.rows {
        for (x, &cell) in (0..).zip(cells) {
            let mut scatter = Scatter::new([tick, u32::from(*row), x]);
            let side = if x < WIDTH as u32 / 2 { -1.0 } else { 1.0 };
            let speed = scatter.between(9.0, 14.0 + 2.0 * lock.rows.len() as f32);
            let throw = Throw { start: well.at(x as f32, f32::from(*row)), side, speed, life_ms: DEBRIS_MS };
            let colour = palette::look(cell, appearance).0.mixed(Colour::WHITE, 0.6 * heat);
            let cube = throw.at(well, deck_under(viewport, well), age_ms, colour, &mut scatter);
            add(&mut viewport.picture.scenery, cube.glowing(0.11 + 0.3 * heat));
        }
    }
}

/// A win: the well overflows with cubes of every colour.
pub fn shower(viewport: &mut Viewport, well: Well, age_ms: u32, appearance: Appearance) {
    for index in 0..SHOWER_CUBES {
        let Some(age_ms) = age_ms.checked_sub(index * SHOWER_INTERVAL_MS).filter(|&ms| ms < SHOWER_LIFE_MS) else {
            continue;
        };
        let (mut scatter, side) = (Scatter::new([7, index, 0]), if index % 2 == 0 { -1.0 } else { 1.0 });
        let start = well.origin + Vec3::new(side * scatter.between(0.0, 4.0), RIM_Y - 1.0, -2.5);
        let throw = Throw { start, side, speed: scatter.between(14.0, 25.0), life_ms: SHOWER_LIFE_MS };
        let colour = palette::piece_colour(Piece::ALL[index as usize % Piece::ALL.len()], appearance);
        let cube = throw.at(well, deck_under(viewport, well), age_ms, colour, &mut scatter);
        add(&mut viewport.picture.scenery, cube.glowing(0.15));
    }
}

pub fn add(scenery: &mut Scenery, cube: Cube) {
    if scenery.cubes.len() < MAX_CUBES {
        scenery.cubes.push(cube);
    }
}

/// The height of the deck. A well that floats has none, and its cubes fall out of sight.
fn deck_under(viewport: &Viewport, well: Well) -> f32 {
    if well.origin.z == 0.0 { crate::world::stage::deck_height(&viewport.lens) } else { well.origin.y - 100.0 }
}

struct Throw {
    start: Vec3,
    /// -1 for the left, and 1 for the right.
    side: f32,
    /// Upwards.
    speed: f32,
    life_ms: u32,
}

impl Throw {
    fn at(&self, well: Well, deck: f32, age_ms: u32, colour: Colour, scatter: &mut Scatter) -> Cube {
        let seconds = age_ms as f32 / 1000.0;
        // Where the deck ends beside a well, all of them go to its other side, and no further than the middle.
        let is_room = (well.origin.x + self.side * (WIDE_WALL_X + 3.0)).abs() < DECK_REACH;
        let side = if is_room { self.side } else { -self.side };
        let furthest = if well.origin.x == 0.0 { DECK_REACH } else { well.origin.x.abs().max(WIDE_WALL_X + 2.0) + 3.0 };
        let rest_x = well.origin.x + side * scatter.between(WIDE_WALL_X + 1.2, furthest);
        let rest_z = well.origin.z + scatter.between(-1.2, 1.4);

        let travelled = ease_out(progress(age_ms, TRAVEL_MS));
        let edge = CELL_EDGE + (scatter.between(0.55, 0.85) - CELL_EDGE) * ease_out(progress(age_ms, 300));
        let edge = edge * progress(self.life_ms - age_ms, SHRINK_MS);
        let (height, settled) = bounce(self.start.y - deck - CELL_EDGE / 2.0, self.speed, seconds);
        let passing = self.start.z + (well.origin.z + PASSING_Z - self.start.z) * ease_out(progress(age_ms, 200));
        let z = passing + (rest_z - passing) * progress(age_ms.saturating_sub(500), TRAVEL_MS - 500);
        let centre = Vec3::new(self.start.x + (rest_x - self.start.x) * travelled, deck + edge / 2.0 + height, z);
        // Whole turns, so that it comes to lie on a face.
        let tumble = scatter.tumble(2.0 * TAU * (1.0 - (1.0 - settled).powi(2)));
        Cube::new(centre, edge, colour, 0).turned(Quat::from_rotation_y(scatter.between(-0.8, 0.8) * settled) * tumble)
    }
}

/// The height of something thrown upwards at `speed`, and the share of its time in the air that has passed.
fn bounce(mut height: f32, mut speed: f32, seconds: f32) -> (f32, f32) {
    const BOUNCES: u32 = 3;
    const RESTITUTION: f32 = 0.38;
    let (mut now, mut since) = (0.0, 0.0);
    for _ in 0..BOUNCES {
        let landing_speed = (speed * speed + 2.0 * GRAVITY * height).sqrt();
        let (flight, flown) = ((speed + landing_speed) / GRAVITY, seconds - since);
        if (0.0..flight).contains(&flown) {
            now = height + speed * flown - GRAVITY * flown * flown / 2.0;
        }
        (height, speed, since) = (0.0, RESTITUTION * landing_speed, since + flight);
    }
    (now, (seconds / since).min(1.0))
}
