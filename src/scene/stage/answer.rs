//! How a stage answers play. All of it is a function of the recent events and their ages.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec3};

use super::kit::smooth;
use crate::{
    app::GameView,
    game::{Clear, Event, Lock, Spin},
    picture::{Births, Colour, Cube, Emitter, Lamp, Scenery, Wave},
    scene::{
        palette::{self, ACCENT},
        world::{ease_out, progress},
    },
    settings::Accessibility,
};

/// Nothing here lasts longer, and a seek replays more than this.
const LONGEST_MS: u32 = 4000;
const WAVE_MS: u32 = 1900;
/// Nothing large may flash more than three times a second.
const FLASH_INTERVAL_MS: u32 = 340;
const VORTEX_MS: u32 = 1800;
const SPIN_COLOUR: Colour = Colour::hex(0xc050ff);
const RAINBOW: [u32; 4] = [0xff4060, 0xffd030, 0x30ff90, 0x40a0ff];
/// About the middle of a well.
const HEART: Vec3 = vec3(0.0, 9.0, 0.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Clear,
    FourLines,
    Spin,
    AllClear,
}

impl Moment {
    pub fn of(clear: Clear) -> Self {
        match clear {
            Clear { perfect: true, .. } => Self::AllClear,
            Clear { spin: Spin::Mini | Spin::Full, .. } => Self::Spin,
            Clear { lines: 4.., .. } => Self::FourLines,
            _ => Self::Clear,
        }
    }
}

/// The locks that still show, newest first, each with its age.
fn locks(view: GameView<'_>) -> impl Iterator<Item = (u32, &Lock)> {
    let aged = view.events().map(move |(tick, event)| (view.recent.now - tick, event));
    aged.filter_map(|(age_ms, event)| if let Event::Locked(lock) = event { Some((age_ms, lock)) } else { None })
}

fn clears(view: GameView<'_>) -> impl Iterator<Item = (u32, Clear)> {
    locks(view).map(|(age_ms, lock)| (age_ms, lock.clear)).filter(|(_, clear)| clear.lines > 0)
}

/// The clears that came long enough after the one before to have a flash of their own.
fn flashes(view: GameView<'_>) -> impl Iterator<Item = (u32, Clear)> {
    let ages_before = clears(view).skip(1).map(|(age_ms, _)| age_ms).chain([u32::MAX]);
    let spaced =
        clears(view).zip(ages_before).filter(|((age_ms, _), before_ms)| before_ms - age_ms >= FLASH_INTERVAL_MS);
    spaced.map(|(clear, _)| clear).take_while(|(age_ms, _)| *age_ms < LONGEST_MS)
}

/// Whether the stage is still answering something.
pub fn is_fresh(view: GameView) -> bool {
    clears(view).any(|(age_ms, _)| age_ms < LONGEST_MS)
}

/// Rises quickly to 1, and has fallen to 0 again after `length_ms`.
fn swell(age_ms: u32, length_ms: u32) -> f32 {
    smooth(0.0, 250.0, age_ms as f32) * smooth(1.0, 0.2, progress(age_ms, length_ms))
}

/// Waves, the glow of a combo, and the gloom of danger.
pub fn light(scenery: &mut Scenery, view: GameView, accents: [Colour; 2], accessibility: Accessibility) {
    let charges = clears(view).map(|(age_ms, clear)| f32::from(clear.combo.min(8)) / 8.0 * swell(age_ms, LONGEST_MS));
    let (charge, mood) = (charges.fold(0.0, f32::max), &mut scenery.mood);
    mood.glow = 1.0 + 1.6 * charge;
    mood.tint = Vec3::ONE.lerp(vec3(0.5, 0.24, 0.22), view.danger()) * (1.0 + 0.25 * charge);
    if accessibility.no_flashes {
        return;
    }
    for (age_ms, clear) in flashes(view) {
        let (colour, wash, length_ms) = match Moment::of(clear) {
            Moment::Clear => (accents[usize::from(clear.combo % 2)], 0.0, WAVE_MS),
            Moment::FourLines => (ACCENT, 0.5, WAVE_MS),
            Moment::Spin => (SPIN_COLOUR, 0.7, WAVE_MS),
            Moment::AllClear => (Colour::WHITE, 0.6, LONGEST_MS),
        };
        mood.tint += colour.light(wash * swell(age_ms, length_ms));
        if accessibility.reduced_motion {
            continue;
        }
        let strength = 0.9 + 0.45 * f32::from(clear.lines.min(4)) + 0.15 * f32::from(clear.combo.min(8));
        let waves = if clear.perfect { &RAINBOW.map(Colour::hex)[..] } else { &[colour] };
        for (delay_ms, colour) in (0..).step_by(FLASH_INTERVAL_MS as usize + 60).zip(waves) {
            let done = age_ms.checked_sub(delay_ms).map_or(1.0, |age_ms| progress(age_ms, WAVE_MS));
            // It speeds up as it goes, so that it crosses the screen evenly although the distance is foreshortened.
            let radius = 8.0 + 70.0 * done + 380.0 * done.powi(3);
            let colour = colour.light(strength * (1.0 - done * done));
            if done < 1.0 {
                // When there are too many, the oldest are left out.
                let _ = mood.waves.try_push(Wave { centre: HEART, radius, colour, width: 5.0 + 0.3 * radius });
            }
        }
    }
    if let Some((age_ms, lock)) = locks(view).next().filter(|(age_ms, _)| *age_ms < 900) {
        let colour = palette::piece_colour(lock.placement.piece, accessibility).light(0.8 * swell(age_ms, 900));
        scenery.lamps.push(Lamp { position: vec3(0.0, 2.0, 1.0), reach: 13.0, colour });
    }
}

/// Fireworks for four lines, a vortex for a spin, and golden rain for an all clear.
pub fn celebrate(scenery: &mut Scenery, view: GameView, accents: [Colour; 2]) {
    for (age_ms, clear) in clears(view).take(6).take_while(|(age_ms, _)| *age_ms < LONGEST_MS) {
        let sparks = Emitter {
            seconds: age_ms as f32 / 1000.0,
            size: [0.4, 0.1],
            streak: 0.06,
            glow: 3.0,
            seed: view.recent.now - age_ms,
            ..Emitter::default()
        };
        match Moment::of(clear) {
            Moment::Clear => {}
            Moment::FourLines => fireworks(scenery, sparks, accents),
            Moment::Spin => vortex(scenery, progress(age_ms, VORTEX_MS)),
            Moment::AllClear => {
                fireworks(scenery, sparks, [RAINBOW[2], RAINBOW[0]].map(Colour::hex));
                scenery.emitters.push(Emitter {
                    centre: vec3(0.0, 34.0, -25.0),
                    half_size: vec3(70.0, 12.0, 18.0),
                    life: 2.9,
                    velocity: Vec3::NEG_Y * 15.0,
                    sway: 1.2,
                    colours: [Colour::WHITE, ACCENT],
                    births: Births::burst(1.0),
                    count: 3500,
                    ..sparks
                });
            }
        }
        if clear.combo > 0 {
            // Motes rise from the deck, higher with every clear in a row.
            let combo = u32::from(clear.combo.min(8));
            scenery.emitters.push(Emitter {
                centre: vec3(0.0, 0.0, -6.0),
                half_size: vec3(26.0, 0.0, 3.0),
                life: 2.0,
                velocity: Vec3::Y * (3.0 + 1.5 * combo as f32),
                sway: 0.4,
                size: [0.2, 0.05],
                colours: accents,
                births: Births::burst(0.7),
                count: 70 * combo,
                ..sparks
            });
        }
    }
}

fn fireworks(scenery: &mut Scenery, sparks: Emitter, accents: [Colour; 2]) {
    const SHELLS: [[f32; 3]; 6] = [
        [-36.0, 25.0, -42.0],
        [38.0, 27.0, -46.0],
        [-27.0, 5.0, -30.0],
        [30.0, 3.0, -32.0],
        [-20.0, 33.0, -54.0],
        [22.0, 35.0, -56.0],
    ];
    for (index, centre) in SHELLS.into_iter().enumerate() {
        let seconds = sparks.seconds - 0.1 - 0.4 * (index / 2) as f32;
        scenery.emitters.extend((seconds > 0.0).then_some(Emitter {
            centre: centre.into(),
            seconds,
            life: 2.2,
            scatter: 36.0,
            drag: 2.4,
            acceleration: Vec3::NEG_Y * 4.0,
            colours: [[ACCENT, accents[1], accents[0]][index % 3]; 2],
            births: Births::burst(0.04),
            count: 600,
            seed: sparks.seed.wrapping_add(index as u32),
            ..sparks
        }));
    }
}

/// Three arms of cubes, one for each of a T's, that wheel outwards from behind the well.
fn vortex(scenery: &mut Scenery, done: f32) {
    const CUBES_AN_ARM: u32 = 70;
    for index in (0..3 * CUBES_AN_ARM).filter(|_| done < 1.0) {
        let (arm, along) = ((index / CUBES_AN_ARM) as f32, (index % CUBES_AN_ARM) as f32 / CUBES_AN_ARM as f32);
        let turn = TAU * arm / 3.0 + 3.6 * along - 5.0 * ease_out(done);
        let radius = (7.0 + 27.0 * along) * (0.3 + ease_out(done)) + (index % 3) as f32 * 0.9;
        let centre = HEART + (Vec2::from_angle(turn) * radius).extend(-11.0);
        let edge = (0.4 + 0.7 * along) * smooth(1.0, 0.45, done);
        let cube = Cube::new(centre, edge, SPIN_COLOUR.mixed(Colour::hex(0xff90e0), along), 0);
        scenery.cubes.push(cube.turned(Quat::from_rotation_z(turn) * Quat::from_rotation_x(9.0 * along)).glowing(0.5));
    }
}
