//! How a stage answers play. All of it is a function of the recent events and their ages.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec3};

use super::{
    bursts,
    events::{LONGEST_MS, Moment, StageEvents},
    kit::{hash, smooth},
};
use crate::{
    render::picture::{Colour, Cube, Emitter, Lamp, Mood, Scenery, Wave},
    rules::well::Ending,
    world::{
        Appearance, ease_out,
        motion::{FLASH_INTERVAL_MS, flashes},
        palette::{ACCENT, SPIN},
        progress,
    },
};

const WAVE_MS: u32 = 1700;
const BRIEF_WAVE_MS: u32 = 540;

const VORTEX_MS: u32 = 1800;
const SUBDUED_DIMMING: f32 = 0.6;
const SUBDUED_WAVE: f32 = 0.25;
const GLOOM: Vec3 = vec3(0.45, 0.2, 0.2);
const RAINBOW: [u32; 4] = [0xff4060, 0xffd030, 0x30ff90, 0x40a0ff];
/// About the middle of a well.
const HEART: Vec3 = vec3(0.0, 9.0, 0.0);

/// Whether the stage is still answering something.
pub fn is_fresh(events: &StageEvents) -> bool {
    events.clears().any(|(age_ms, _)| age_ms < LONGEST_MS)
        || events.ending.is_some_and(|(age_ms, _)| age_ms < LONGEST_MS)
}

/// Rises quickly to 1, and has fallen to 0 again after `length_ms`.
fn swell(age_ms: u32, length_ms: u32) -> f32 {
    smooth(0.0, 250.0, age_ms as f32) * smooth(1.0, 0.2, progress(age_ms, length_ms))
}

/// Waves, the glow of a combo, and the gloom of danger or defeat. The lowest tier pays for each frame in which there
/// is any, so there they are brief.
pub fn light(
    scenery: &mut Scenery,
    events: &StageEvents,
    accents: [Colour; 2],
    appearance: Appearance,
    is_brief: bool,
) {
    let wave_ms = if is_brief { BRIEF_WAVE_MS } else { WAVE_MS };
    let charges =
        events.clears().map(|(age_ms, clear)| f32::from(clear.combo.min(8)) / 8.0 * swell(age_ms, LONGEST_MS));
    let (charge, mood) = (charges.fold(0.0, f32::max), &mut scenery.mood);
    mood.glow = 1.0 + 1.1 * charge;
    mood.tint = Vec3::ONE.lerp(GLOOM, events.danger) * (1.0 + 0.15 * charge);
    if let Some((age_ms, _)) = events.ending.filter(|(_, ending)| *ending != Ending::Finished) {
        mood.tint = GLOOM.lerp(Vec3::splat(0.4), progress(age_ms, 2000));
    }
    if appearance.no_flashes {
        return;
    }
    for (age_ms, clear) in flashes(events.clears()).take_while(|&(age_ms, _)| age_ms < LONGEST_MS) {
        let (colour, wash, length_ms) = match clear.moment {
            Moment::Clear => (accents[usize::from(clear.combo % 2)], 0.0, wave_ms),
            Moment::FourLines => (ACCENT, 0.25, wave_ms),
            Moment::Spin => (SPIN, 0.3, wave_ms),
            Moment::AllClear => (Colour::WHITE, 0.3, LONGEST_MS),
        };
        mood.tint += colour.light(wash * swell(age_ms, length_ms));
        if appearance.reduced_motion {
            continue;
        }
        let strength = 2.2 + 0.5 * f32::from(clear.lines.min(4)) + 0.25 * f32::from(clear.combo.min(8));
        let waves = if clear.moment == Moment::AllClear { &RAINBOW.map(Colour::hex)[..] } else { &[colour] };
        for (delay_ms, colour) in (0..).step_by(FLASH_INTERVAL_MS as usize + 60).zip(waves) {
            let done = age_ms.checked_sub(delay_ms).map_or(1.0, |age_ms| progress(age_ms, wave_ms));
            // It lingers among the landmarks, about a hundred cells out, and hurries through the distance.
            let radius = 8.0 + 250.0 * done - 200.0 * done.powi(2) + 400.0 * done.powi(4);
            // It is dark until it has left the well, whose back the stack is read against.
            let colour = colour.light(strength * smooth(20.0, 40.0, radius) * (1.0 - done * done));
            if done < 1.0 {
                // When there are too many, the oldest are left out.
                let _ = mood.waves.try_push(Wave { centre: HEART, radius, colour, width: 8.0 + 0.45 * radius });
            }
        }
    }
    if let Some((age_ms, colour)) = events.last_lock.filter(|(age_ms, _)| *age_ms < 900) {
        let colour = colour.light(0.8 * swell(age_ms, 900));
        scenery.lamps.push(Lamp { position: vec3(0.0, 2.0, 1.0), reach: 13.0, colour });
    }
}

/// A shaft's crown is nearer to the eye than the blocks, and would outshine them. So it dims where a stage would flare.
pub fn subdue(mood: &mut Mood) {
    mood.tint /= 1.0 + SUBDUED_DIMMING * (std::mem::replace(&mut mood.glow, 1.0) - 1.0);
    mood.waves.iter_mut().for_each(|wave| wave.colour *= SUBDUED_WAVE);
}

/// The stage's own finale for four lines or a win, a vortex for a spin, and golden rain for an all clear.
pub fn celebrate(scenery: &mut Scenery, events: &StageEvents, finale: &[Emitter], accents: [Colour; 2]) {
    let mut set_off = |emitters: &[Emitter], age_ms: u32| {
        let started = emitters.iter().map(|emitter| Emitter {
            seconds: emitter.seconds + age_ms as f32 / 1000.0,
            seed: emitter.seed.wrapping_add(events.now - age_ms),
            ..*emitter
        });
        scenery.emitters.extend(started.filter(|emitter| emitter.seconds > 0.0));
    };
    if let Some((age_ms @ ..LONGEST_MS, Ending::Finished)) = events.ending {
        set_off(finale, age_ms);
    }
    for (age_ms, clear) in events.clears().take(6).take_while(|(age_ms, _)| *age_ms < LONGEST_MS) {
        match clear.moment {
            Moment::Clear => {}
            Moment::FourLines => set_off(finale, age_ms),
            Moment::Spin => vortex(&mut scenery.cubes, progress(age_ms, VORTEX_MS)),
            Moment::AllClear => {
                set_off(&bursts::fireworks(RAINBOW), age_ms);
                set_off(&[bursts::golden_rain()], age_ms);
            }
        }
        if clear.combo > 0 {
            set_off(&[bursts::rising_motes(clear.combo.min(8).into(), accents)], age_ms);
        }
    }
}

/// Three arms of cubes, one for each of a T's, that wheel outwards from behind the well.
fn vortex(cubes: &mut Vec<Cube>, done: f32) {
    const CUBES_AN_ARM: u32 = 180;
    for index in (0..3 * CUBES_AN_ARM).filter(|_| done < 1.0) {
        let (arm, along) = ((index / CUBES_AN_ARM) as f32, (index % CUBES_AN_ARM) as f32 / CUBES_AN_ARM as f32);
        let turn = TAU * arm / 3.0 + 3.6 * along - 5.0 * ease_out(done);
        let radius = (7.0 + 27.0 * along) * (0.3 + ease_out(done)) + 3.0 * hash(Vec3::splat(index as f32)).powi(2);
        let centre = HEART + (Vec2::from_angle(turn) * radius).extend(-11.0);
        // Over the rim it would pass for a piece, so there it thins to nothing.
        let edge = (0.3 + 0.55 * along) * smooth(1.0, 0.45, done) * smooth(7.0, 13.0, centre.x.abs());
        let cube = Cube::new(centre, edge, SPIN.mixed(Colour::hex(0xff50d0), along), 0);
        cubes.push(cube.turned(Quat::from_rotation_z(turn) * Quat::from_rotation_x(9.0 * along)).glowing(0.25));
    }
}
