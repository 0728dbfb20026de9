//! What a well itself does for four lines, a spin and a win. The stage adds its own answer further out.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec2, Vec3, vec3};

use super::debris;
use crate::{
    render::picture::{Births, Colour, Cube, Emitter, Sheet},
    rules::well::{Lock, Piece, VISIBLE_ROWS, WIDTH},
    world::{
        Dice, Viewport, ease_out,
        palette::{self, ACCENT, SPIN},
        progress, stage,
        well::{BACK_Z, HALF_WIDTH, RIM_Y, Well},
    },
};

pub const FEAT_MS: u32 = 1150;
const ROCKETS: u32 = 11;
const ROCKET_INTERVAL_MS: u32 = 290;
const SPARKS_A_JET: u32 = 160;
const SPARKS_MS: u32 = 1500;
pub const CELEBRATION_MS: u32 = ROCKETS * ROCKET_INTERVAL_MS + SPARKS_MS;

/// A ring of golden cubes bursts from behind the well, and jets of sparks go up from the deck.
pub fn four_lines(viewport: &mut Viewport, well: Well, age_ms: u32) {
    const RING_CUBES: u32 = 60;
    let eye = viewport.lens.camera.eye.truncate();
    // The wells of a match mirror each other.
    let other_x = if well.view.arena.games().len() > 1 { -well.origin.x } else { well.origin.x };
    for (delay_ms, size) in [(0, 0.8), (140, 0.45)] {
        let done = progress(age_ms.saturating_sub(delay_ms), FEAT_MS - delay_ms);
        for index in 0..RING_CUBES {
            let turn = TAU * index as f32 / RING_CUBES as f32;
            let centre = well.at(4.5, 9.0) + (Vec2::from_angle(turn) * (4.0 + 30.0 * ease_out(done))).extend(-5.0);
            // Seen over a rim it would pass for a piece, so there it thins to nothing.
            let seen_x = eye.lerp(centre, (eye.z - well.origin.z) / (eye.z - centre.z)).x;
            let from_well = (seen_x - well.origin.x).abs().min((seen_x - other_x).abs());
            let beside_well = ((from_well - HALF_WIDTH - 0.5) / 2.5).clamp(0.0, 1.0);
            let cube = Cube::new(centre, size * beside_well * (1.0 - done * done), ACCENT, 0).glowing(0.3);
            let spin = Quat::from_rotation_z(turn) * Quat::from_rotation_y(6.0 * done + 3.0 * turn);
            debris::add(&mut viewport.picture.scenery, cube.turned(spin));
        }
    }
    jets(viewport, well, age_ms, [ACCENT, Colour::hex(0xff8020)]);
}

fn jets(viewport: &mut Viewport, well: Well, age_ms: u32, colours: [Colour; 2]) {
    let deck = well.origin.y + stage::deck_height(&viewport.lens);
    for (seed, x) in (0..).zip([-16.0, -12.0, -8.5, 8.5, 12.0, 16.0_f32]) {
        let seconds = age_ms as f32 / 1000.0 - 0.015 * (x.abs() - 8.5);
        viewport.picture.scenery.emitters.push(Emitter {
            centre: vec3(well.origin.x + x, deck, well.origin.z - 2.0),
            seconds,
            life: 0.8,
            velocity: vec3(0.9 * x, 34.0, 0.0),
            scatter: 4.5,
            acceleration: Vec3::NEG_Y * 30.0,
            size: [0.17, 0.06],
            streak: 0.05,
            colours,
            glow: 1.4,
            births: Births::burst(0.25),
            count: viewport.stages.particles(SPARKS_A_JET),
            seed,
            ..Emitter::default()
        });
    }
}

/// Light that climbs the back of the well from the cleared rows.
pub fn rising_light(viewport: &mut Viewport, well: Well, age_ms: u32, lock: &Lock) {
    const RISE_MS: u32 = 600;
    const LENGTH: f32 = 4.5;
    let (done, row) = (progress(age_ms, RISE_MS), lock.rows.first().map_or(0.0, |&(row, _)| f32::from(row)));
    let head = (row + 4.0 + (VISIBLE_ROWS as f32 - row) * ease_out(done)).min(VISIBLE_ROWS as f32);
    if done < 1.0 {
        let corner = well.at(-0.5, head - 0.5) + Vec3::Z * (BACK_Z + 0.03);
        let colour = ACCENT.faded(0.3 * (1.0 - done).powi(2));
        let light = Sheet::new(corner, Vec3::X * WIDTH as f32, Vec3::NEG_Y * LENGTH.min(head), colour);
        viewport.picture.sheets.push(Sheet { top: colour.faded(0.0), ..light });
    }
}

/// Squares of violet light that turn and widen about the piece, behind the cells.
pub fn spin(viewport: &mut Viewport, well: Well, age_ms: u32, lock: &Lock) {
    const TURN_MS: u32 = 800;
    let middle = lock.placement.cells().map(|(x, y)| well.at(x.into(), y.into())).into_iter().sum::<Vec3>() / 4.0;
    for delay_ms in [0, 110, 220] {
        let Some(done) = age_ms.checked_sub(delay_ms).map(|ms| progress(ms, TURN_MS)).filter(|&done| done < 1.0) else {
            continue;
        };
        let (half, thickness) = (1.5 + 7.0 * ease_out(done), 0.45 * (1.0 - done));
        for side in 0..4 {
            let out = Vec2::from_angle(FRAC_PI_2 * side as f32 - 2.6 * ease_out(done));
            let corner = middle + ((out - out.perp()) * half).extend(BACK_Z + 0.03);
            let [along, inwards] = [out.perp() * 2.0 * half, -out * thickness].map(|way| way.extend(0.0));
            let colour = SPIN.mixed(Colour::WHITE, 0.3 * (1.0 - done)).faded(1.5 * (1.0 - done));
            viewport.picture.sheets.push(Sheet { softness: [90, 0], ..Sheet::new(corner, along, inwards, colour) });
        }
    }
    jets(viewport, well, age_ms, [Colour::hex(0xe070ff), SPIN]);
}

pub fn win(viewport: &mut Viewport, well: Well, age_ms: u32) {
    const SPARKS: u32 = 56;
    debris::shower(viewport, well, age_ms);
    for rocket in 0..ROCKETS {
        let Some(lit_ms) = age_ms.checked_sub(rocket * ROCKET_INTERVAL_MS).filter(|&ms| ms < SPARKS_MS) else {
            continue;
        };
        let mut dice = Dice::keyed([4, rocket, 0]);
        let side = if rocket % 2 == 0 { -1.0 } else { 1.0 };
        let heart = well.origin + vec3(side * dice.between(12.0, 24.0), RIM_Y + dice.between(-6.0, 4.0), -10.0);
        let colour = palette::piece_colour(Piece::ALL[rocket as usize % Piece::ALL.len()], viewport.appearance);
        let done = progress(lit_ms, SPARKS_MS);
        for spark in 0..SPARKS {
            // Evenly over a sphere, by the golden angle.
            let (y, turn) = (1.0 - 2.0 * (spark as f32 + 0.5) / SPARKS as f32, spark as f32 * TAU * 0.381_966);
            let direction = vec3(turn.cos(), 0.0, turn.sin()) * (1.0 - y * y).sqrt() + Vec3::Y * y;
            let centre = heart + direction * 7.0 * ease_out(done) - Vec3::Y * 4.0 * done * done;
            let cube = Cube::new(centre, 0.45 * (1.0 - done * done), colour, 0);
            debris::add(&mut viewport.picture.scenery, cube.turned(dice.tumble(7.0 * done)).glowing(0.4));
        }
    }
}
