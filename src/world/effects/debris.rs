//! Cubes that are thrown out of a well, bounce on the deck and lie there a while. They are part of the scenery, so
//! none can hide a cell.

use std::{f32::consts::TAU, iter};

use glam::{Quat, Vec2, Vec3, vec2};

use crate::{
    render::picture::{Colour, Cube, Scenery},
    rules::well::{Ending, Event, Lock, Piece, WIDTH},
    world::{
        Dice, Viewport, ease_out, palette, progress, stage,
        well::{CELL_EDGE, RIM_Y, WIDE_WALL_X, Well},
    },
};

pub const DEBRIS_MS: u32 = 4000;
const SHRINK_MS: u32 = 400;
/// How long a cube takes to reach the place where it will lie.
const TRAVEL_MS: u32 = 1400;
const GRAVITY: f32 = 46.0;
/// The level deck at one side of a well, across and in depth, and how far from the well's middle it begins.
const BED_BESIDE: Vec2 = vec2(9.0, 3.6);
const BED_X: f32 = WIDE_WALL_X + 0.75;
/// One well's half of the deck between two.
const BED_BETWEEN: Vec2 = vec2(4.0, 3.6);
/// A bed holds this many cleared cells. The oldest go early to make room.
const BED_PLACES: u32 = 40;
/// From one cube's place to the next's. It shares no factor with any bed's count, so every place has its turn.
const STRIDE: u32 = 17;
/// Clear of the front of the walls.
const PASSING_Z: f32 = 1.9;
/// Beyond this the oldest are left out, so that the scenery's list never grows.
const MAX_CUBES: usize = 3000;
const SHOWER_CUBES: u32 = 150;
const SHOWER_INTERVAL_MS: u32 = 8;
/// The shower's cubes lie for less long, so that all have gone when the other celebrations end.
const SHOWER_LIFE_MS: u32 = 3400;
/// Cleared cells have gone this long after a win, before the shower lands.
const SWEPT_MS: u32 = 1200;

/// Each cleared cell leaves by the front, whole. `heat` whitens it, and `later_rows` have been cleared since.
pub fn of_clear(viewport: &mut Viewport, well: Well, age_ms: u32, lock: &Lock, heat: f32, later_rows: u32) {
    let (tick, appearance) = (well.view.recent.now - age_ms, viewport.appearance);
    let bed = Bed::of(well, BED_PLACES);
    let held_rows = BED_PLACES * bed.sides / WIDTH as u32;
    let won_ms = well.view.age(|event| *event == Event::Ended(Ending::Finished));
    let longest_ms = won_ms.map_or(DEBRIS_MS, |won_ms| DEBRIS_MS.min(age_ms.saturating_sub(won_ms) + SWEPT_MS));
    for ((row, cells), later_rows) in lock.rows.iter().rev().zip(later_rows..) {
        let mut row_ages =
            well.view.clears().flat_map(|(age_ms, lock)| iter::repeat_n(age_ms, lock.clear.lines.into()));
        let ousted_ms = later_rows.checked_sub(held_rows).and_then(|heir| row_ages.nth(heir as usize));
        let life_ms = ousted_ms.map_or(longest_ms, |ousted_ms| longest_ms.min(age_ms - ousted_ms + SHRINK_MS));
        if age_ms >= life_ms {
            continue;
        }
        // Rows take the places in turn, counted from the start of the game, so that a seek finds them the same.
        let turn = (i64::from(well.game().stats().lines) - i64::from(later_rows)).rem_euclid(held_rows.into()) as u32;
        for (x, &cell) in (0..).zip(cells) {
            let mut dice = Dice::keyed([tick, u32::from(*row), x]);
            let share = WIDTH as u32 / bed.sides;
            let rest = bed.place(x / share, turn * share + x % share, &mut dice);
            let speed = dice.between(9.0, 14.0 + 2.0 * lock.rows.len() as f32);
            let throw = Throw { start: well.at(x as f32, f32::from(*row)), rest, speed, life_ms };
            let colour = palette::look(cell, appearance).0.mixed(Colour::WHITE, 0.6 * heat);
            let cube = throw.at(well, deck_under(viewport, well), age_ms, colour, &mut dice);
            add(&mut viewport.picture.scenery, cube.glowing(0.11 + 0.3 * heat));
        }
    }
}

/// A win: the well overflows with cubes of every colour.
pub fn shower(viewport: &mut Viewport, well: Well, age_ms: u32) {
    let bed = Bed::of(well, SHOWER_CUBES / Bed::sides(well));
    for index in 0..SHOWER_CUBES {
        let Some(age_ms) = age_ms.checked_sub(index * SHOWER_INTERVAL_MS).filter(|&ms| ms < SHOWER_LIFE_MS) else {
            continue;
        };
        let (mut dice, side) = (Dice::keyed([7, index, 0]), if index % 2 == 0 { -1.0 } else { 1.0 });
        let start = well.origin + Vec3::new(side * dice.between(0.0, 4.0), RIM_Y - 1.0, -2.5);
        let rest = bed.place(index % bed.sides, index / bed.sides, &mut dice);
        let throw = Throw { start, rest, speed: dice.between(14.0, 25.0), life_ms: SHOWER_LIFE_MS };
        let colour = palette::piece_colour(Piece::ALL[index as usize % Piece::ALL.len()], viewport.appearance);
        let cube = throw.at(well, deck_under(viewport, well), age_ms, colour, &mut dice);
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
    if well.origin.z == 0.0 { stage::deck_height(&viewport.lens) } else { well.origin.y - 100.0 }
}

/// The deck where a well's cubes lie, ruled into a square for each.
struct Bed {
    origin: Vec3,
    sides: u32,
    /// On each side.
    places: u32,
    columns: u32,
    size: Vec2,
    square: Vec2,
}

/// How a cube lies. Its middle is given across and in depth.
struct Rest {
    middle: Vec2,
    edge: f32,
    yaw: f32,
}

impl Bed {
    /// The deck ends beside a well that stands off its middle, so that one has only the inner side.
    fn sides(well: Well) -> u32 {
        if well.origin.x != 0.0 && well.origin.z == 0.0 { 1 } else { 2 }
    }

    fn of(well: Well, places: u32) -> Self {
        let sides = Self::sides(well);
        let size = if sides == 1 { BED_BETWEEN } else { BED_BESIDE };
        let rows = (places as f32 * size.y / size.x).sqrt().round() as u32;
        let columns = places.div_ceil(rows);
        Self { origin: well.origin, sides, places, columns, size, square: size / vec2(columns as f32, rows as f32) }
    }

    /// Side 0 is the left of two.
    fn place(&self, side: u32, number: u32, dice: &mut Dice) -> Rest {
        let index = number * STRIDE % self.places;
        let (edge, yaw) = (self.square.min_element() * dice.between(0.62, 0.77), dice.between(-0.35, 0.35));
        let slack = (self.square - edge * (yaw.cos() + yaw.sin().abs())) / 2.0;
        let within = (vec2((index % self.columns) as f32, (index / self.columns) as f32) + 0.5) * self.square
            + slack * vec2(dice.between(-0.9, 0.9), dice.between(-0.9, 0.9));
        let x = match (self.sides, side) {
            (1, _) => within.x.copysign(self.origin.x),
            (_, 0) => self.origin.x - BED_X - within.x,
            _ => self.origin.x + BED_X + within.x,
        };
        Rest { middle: vec2(x, self.origin.z + within.y - self.size.y / 2.0), edge, yaw }
    }
}

struct Throw {
    start: Vec3,
    rest: Rest,
    /// Upwards.
    speed: f32,
    life_ms: u32,
}

impl Throw {
    fn at(&self, well: Well, deck: f32, age_ms: u32, colour: Colour, dice: &mut Dice) -> Cube {
        let seconds = age_ms as f32 / 1000.0;
        let Rest { middle, edge, yaw } = self.rest;
        let [rest_x, rest_z] = middle.to_array();
        let travelled = ease_out(progress(age_ms, TRAVEL_MS));
        let edge = CELL_EDGE + (edge - CELL_EDGE) * (ease_out(progress(age_ms, 300)) + travelled) / 2.0;
        let edge = edge * progress(self.life_ms - age_ms, SHRINK_MS);
        let (height, settled) = bounce(self.start.y - deck - CELL_EDGE / 2.0, self.speed, seconds);
        let passing = self.start.z + (well.origin.z + PASSING_Z - self.start.z) * ease_out(progress(age_ms, 200));
        let z = passing + (rest_z - passing) * progress(age_ms.saturating_sub(500), TRAVEL_MS - 500);
        let centre = Vec3::new(self.start.x + (rest_x - self.start.x) * travelled, deck + edge / 2.0 + height, z);
        // Whole turns, so that it comes to lie on a face.
        let tumble = dice.tumble(2.0 * TAU * (1.0 - (1.0 - settled).powi(2)));
        Cube::new(centre, edge, colour, 0).turned(Quat::from_rotation_y(yaw * settled) * tumble)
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
