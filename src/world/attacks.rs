//! Garbage on its way: the attacks that fly from well to well, and the meter in which they wait.

use std::f32::consts::PI;

use glam::Vec3;

use super::{
    Dice, Viewport, ease_out,
    palette::{DANGER, NIGHT, tile},
    progress,
    well::Well,
};
use crate::{
    render::picture::{Colour, Cube, Sheet},
    rules::well::{LEAGUE, Lock, VISIBLE_ROWS, WIDTH},
};

/// Under League rules an attack lands just as it becomes ready. Under others it only looks the same.
const FLIGHT_MS: u32 = LEAGUE.delivery.travel_ms;
/// Between the parts of one lock's attack.
const PART_MS: u32 = 70;
const SPARKS_MS: u32 = 420;
const SHOWN_MS: u32 = 4 * PART_MS + FLIGHT_MS + SPARKS_MS;
/// Beyond this the oldest are left out, so that the list of cubes never grows.
const MAX_CUBES: usize = 3000;
const METER_EDGE: f32 = 0.8;
/// Clear of the stack's back face, however a flying cube is turned.
const FLYING_Z: f32 = -0.95;
/// Of garbage that is still on its way.
pub const TRAVELLING: Colour = Colour::hex(0xffa62b);

/// The middle of the meter beside a row. It is on the front of the wall that faces the opponent.
fn meter_at(well: Well, row: f32) -> Vec3 {
    well.at(if well.origin.x < 0.0 { WIDTH as f32 + 0.25 } else { -1.25 }, row) + Vec3::Z
}

pub fn meter_bounds(well: Well) -> [Vec3; 2] {
    [meter_at(well, 0.0) - METER_EDGE / 2.0, meter_at(well, VISIBLE_ROWS as f32 - 1.0) + METER_EDGE / 2.0]
}

/// A cube for each waiting row, the oldest lowest: solid and red if it is ready, and hollow while it travels.
pub fn meter(viewport: &mut Viewport, well: Well) {
    let game = well.game();
    let (ready, cap) = (game.ready_garbage(), game.rules().delivery.cap);
    if well.view.arena.games().len() > 1 || game.barrage().brings_attacks() {
        let (corner, across) = (meter_at(well, -0.5) - Vec3::new(0.45, 0.0, 0.45), Vec3::X * 0.9);
        viewport.picture.sheets.push(Sheet::new(corner, across, Vec3::Y * VISIBLE_ROWS as f32, NIGHT.faded(0.8)));
        if cap < VISIBLE_ROWS as u32 {
            let mark = corner + Vec3::new(0.0, cap as f32 - 0.05, 0.9);
            viewport.picture.sheets.push(Sheet::new(mark, across, Vec3::Y * 0.1, Colour::WHITE.faded(0.6)));
        }
    }
    if game.ending().is_some() {
        return;
    }
    let waiting = game.waiting_garbage().min(VISIBLE_ROWS as u32);
    let rising = waiting.min(ready).min(cap);
    ready_rows(viewport, well, rising);
    for row in rising..waiting {
        if row < ready {
            // These wait for another lock.
            viewport.picture.cubes.push(meter_cube(well, row, DANGER.dimmed(0.55), tile::PLAIN).glowing(0.25));
        } else {
            viewport.picture.translucent_cubes.push(meter_cube(well, row, TRAVELLING, tile::GHOST).glowing(0.9));
        }
    }
}

/// The rows that the next lock lets in. A still well has no garbage of its own, so this is all of its meter.
pub fn ready_rows(viewport: &mut Viewport, well: Well, rows: u32) {
    let cube = |row| meter_cube(well, row, DANGER, tile::PLAIN).glowing(0.6);
    viewport.picture.cubes.extend((0..rows.min(VISIBLE_ROWS as u32)).map(cube));
}

fn meter_cube(well: Well, row: u32, colour: Colour, tile: u8) -> Cube {
    Cube::new(meter_at(well, row as f32), METER_EDGE, colour, tile)
}

/// What each well has lately sent and cancelled. It all stays behind the stacks.
pub fn draw(viewport: &mut Viewport, [left, right]: [Well; 2]) {
    if viewport.appearance.reduced_motion {
        return;
    }
    for (from, to) in [(left, right), (right, left)] {
        for (age_ms, lock) in from.view.locks().take_while(|&(age_ms, _)| age_ms < SHOWN_MS) {
            let tick = from.view.recent.now - age_ms;
            let cancelled = lock.attack - lock.sent.rows();
            if cancelled > 0 {
                let heart = meter_at(from, 0.5 * cancelled.min(8) as f32);
                sparks(viewport, heart, cancelled, Colour::WHITE, [tick, age_ms]);
            }
            for (part, rows) in (0..).zip(lock.sent.attacks()) {
                let Some(age_ms) = age_ms.checked_sub(part * PART_MS) else { break };
                let end = meter_at(to, (0.5 * f32::from(rows) + 1.5 * part as f32).min(10.0));
                comet(viewport, [start_of(from, lock), end], rows, age_ms);
                if let Some(landed_ms) = age_ms.checked_sub(FLIGHT_MS) {
                    sparks(viewport, end, rows.into(), DANGER, [tick + part, landed_ms]);
                }
            }
            viewport.redraw_while(lock.attack > 0);
        }
    }
}

/// Where the cleared rows meet the wall.
fn start_of(well: Well, lock: &Lock) -> Vec3 {
    meter_at(well, lock.rows.last().map_or(0.0, |&(row, _)| row.into()))
}

/// A head that grows with the attack, and a tail that follows it in.
fn comet(viewport: &mut Viewport, [start, end]: [Vec3; 2], rows: u8, age_ms: u32) {
    const LINKS: u32 = 14;
    const LINK_MS: u32 = 13;
    let head = 0.65 + 0.11 * f32::from(rows.min(10));
    for link in 0..LINKS {
        let Some(ms) = age_ms.checked_sub(link * LINK_MS).filter(|&ms| ms < FLIGHT_MS) else { continue };
        let (done, fading) = (progress(ms, FLIGHT_MS), link as f32 / LINKS as f32);
        let edge = head * (1.0 - fading).powi(2).max(0.12);
        let centre = (start.lerp(end, done) + Vec3::Y * 3.5 * (PI * done).sin()).with_z(FLYING_Z - 0.87 * edge);
        let colour =
            if link == 0 { TRAVELLING.mixed(Colour::WHITE, 0.5) } else { TRAVELLING.mixed(DANGER, 1.5 * fading) };
        let tumble = Dice::keyed([5, link, 0]).tumble(1.0 + 5.0 * done);
        fly(viewport, Cube::new(centre, edge, colour, tile::PLAIN).turned(tumble).glowing(1.0));
    }
}

/// `tick` tells one burst from another.
fn sparks(viewport: &mut Viewport, heart: Vec3, rows: u32, colour: Colour, [tick, age_ms]: [u32; 2]) {
    let (done, mut dice) = (progress(age_ms, SPARKS_MS), Dice::keyed([6, tick, 0]));
    for _ in (0..6 + 2 * rows.min(10)).filter(|_| done < 1.0) {
        let reach = dice.direction() * Vec3::new(1.0, 1.0, 0.0) * dice.between(1.5, 3.5);
        let centre = (heart + reach * ease_out(done)).with_z(FLYING_Z);
        let cube = Cube::new(centre, 0.4 * (1.0 - done), colour, tile::PLAIN);
        fly(viewport, cube.turned(dice.tumble(6.0 * done)).glowing(0.9));
    }
}

/// Adds a cube, unless it would be seen in front of a box of previews.
fn fly(viewport: &mut Viewport, cube: Cube) {
    let at = (viewport.lens.to_pixel(cube.centre) / viewport.scale as f32).as_ivec2();
    let has_room = viewport.picture.cubes.len() < MAX_CUBES;
    if has_room && !viewport.preview_boxes.iter().any(|rect| rect.contains(at.x, at.y)) {
        viewport.picture.cubes.push(cube);
    }
}
