//! Particles that are set off once. One whose `seconds` is below 0 waits that long. None outlasts four seconds.

use glam::{Vec3, vec2, vec3};

use crate::{
    render::picture::{Births, Colour, Emitter},
    world::palette::ACCENT,
};

/// What the others start from.
pub fn sparks() -> Emitter {
    Emitter {
        life: 2.2,
        size: [0.28, 0.08],
        streak: 0.06,
        glow: 2.4,
        births: Births::burst(0.04),
        ..Emitter::default()
    }
}

/// Six shells, in pairs on either side of the well.
pub fn fireworks(colours: [u32; 4]) -> [Emitter; 6] {
    let hearts =
        [vec2(-35.0, 26.0), vec2(37.0, 28.0), vec2(-28.0, 2.0), vec2(32.0, 0.0), vec2(-19.0, 33.0), vec2(23.0, 34.0)];
    std::array::from_fn(|index| Emitter {
        centre: hearts[index].extend(-36.0),
        seconds: -0.1 - 0.4 * (index / 2) as f32,
        scatter: 36.0,
        drag: 2.4,
        acceleration: Vec3::NEG_Y * 4.0,
        colours: [Colour::hex(colours[index % colours.len()]); 2],
        streak: 0.14,
        count: 330,
        seed: index as u32,
        ..sparks()
    })
}

pub fn golden_rain() -> Emitter {
    Emitter {
        centre: vec3(0.0, 32.0, -25.0),
        half_size: vec3(70.0, 12.0, 18.0),
        life: 2.9,
        velocity: Vec3::NEG_Y * 15.0,
        sway: 1.2,
        size: [0.2, 0.08],
        colours: [Colour::hex(0xffe080), ACCENT],
        births: Births::burst(1.0),
        count: 900,
        ..sparks()
    }
}

/// They rise from the deck, more and higher with every clear in a row.
pub fn rising_motes(combo: u32, colours: [Colour; 2]) -> Emitter {
    Emitter {
        centre: vec3(0.0, 0.0, -6.0),
        half_size: vec3(26.0, 0.0, 3.0),
        velocity: Vec3::Y * (3.0 + 1.5 * combo as f32),
        sway: 0.4,
        size: [0.13, 0.04],
        colours,
        births: Births::burst(0.7),
        count: 28 * combo,
        ..sparks()
    }
}
