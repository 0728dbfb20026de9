//! Lights, air and sky. Every `Vec3` colour is linear light, in which 1 is the white of text: see [`Colour::light`].
//!
//! [`Colour::light`]: super::Colour::light

use bytemuck::Zeroable;
use glam::Vec3;

/// Light from far away.
#[derive(Clone, Copy, Debug, PartialEq, Zeroable)]
pub struct Light {
    /// The way to it, of any length.
    pub direction: Vec3,
    pub colour: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Zeroable)]
pub struct Lighting {
    /// The one that casts shadows.
    pub key: Light,
    pub fill: Light,
    /// Ambient light on what faces up, and on what faces down.
    pub above: Vec3,
    pub below: Vec3,
}

/// A warm key and a cool fill, under which the pieces' colours are far apart.
impl Default for Lighting {
    fn default() -> Self {
        Self {
            key: Light { direction: Vec3::new(-0.42, 0.66, 0.62), colour: Vec3::new(1.2, 1.09, 0.94) },
            fill: Light { direction: Vec3::new(0.88, -0.12, 0.46), colour: Vec3::new(0.11, 0.16, 0.3) },
            above: Vec3::new(0.08, 0.09, 0.12),
            below: Vec3::new(0.08, 0.09, 0.12),
        }
    }
}

/// Everything about a place but its shapes.
#[derive(Clone, Copy, Debug, PartialEq, Zeroable)]
pub struct Look {
    pub lighting: Lighting,
    /// The key light casts shadows within this sphere. The smaller it is, the finer they are.
    pub shadow_centre: Vec3,
    pub shadow_radius: f32,
    /// The strength of the light that emitting materials cast on their surroundings.
    pub spill: f32,
    /// How much of the key light dances, as it does under water. From 0 to 1.
    pub caustics: f32,
    pub haze: Haze,
    pub sky: Sky,
    pub water: Water,
    pub exposure: f32,
    /// The strength of the halo round bright things.
    pub bloom: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            lighting: Lighting::default(),
            shadow_radius: 150.0,
            spill: 1.0,
            exposure: 1.0,
            bloom: 1.0,
            ..Self::zeroed()
        }
    }
}

/// Distance fades things into the sky's gradient and glow behind them. Mist lies low, and has a colour of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Zeroable)]
pub struct Haze {
    /// The distance from the eye at which both begin.
    pub start: f32,
    /// At 0.01, a hundred units hide 63%.
    pub density: f32,
    pub mist_colour: Vec3,
    /// Its density at `mist_height`. That falls to 37% with every `mist_depth` above, and rises likewise below.
    pub mist_density: f32,
    pub mist_height: f32,
    pub mist_depth: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Zeroable)]
pub struct Sky {
    pub zenith: Vec3,
    pub horizon: Vec3,
    pub nadir: Vec3,
    /// The sine of the angle from the horizon at which its colour has faded to 37%.
    pub horizon_width: f32,
    pub sun: Sun,
    pub planet: Planet,
    /// Their brightness.
    pub stars: f32,
    pub clouds: Clouds,
    /// The colour of slanting shafts that fan out from the sun, over sky and haze.
    pub rays: Vec3,
}

/// A disc and the glow round it. It lights only the planet, the clouds and the air, so it need not be where the key
/// light is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Zeroable)]
pub struct Sun {
    pub direction: Vec3,
    /// In radians, like `glow_radius`.
    pub radius: f32,
    pub colour: Vec3,
    pub glow: Vec3,
    pub glow_radius: f32,
}

/// A banded ball in front of the stars and the sun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Zeroable)]
pub struct Planet {
    pub direction: Vec3,
    /// In radians. At 0 there is none.
    pub radius: f32,
    pub bands: [Vec3; 2],
    pub atmosphere: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Zeroable)]
pub struct Clouds {
    /// From 0 for none to 1 for overcast.
    pub cover: f32,
    pub lit: Vec3,
    pub shaded: Vec3,
    /// About how many of them pass in a second.
    pub drift: f32,
    /// At 0 they are flat layers above and below the horizon. At 1 they are a nebula all round.
    pub nebula: f32,
}

/// The one level that mirrors the world. Upward faces at its height do so as much as their material says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Zeroable)]
pub struct Water {
    pub height: f32,
    /// From 0 to 1. At 0 nothing is mirrored but the sky, which saves drawing the world twice.
    pub mirror: f32,
    /// From 0 for glass to 1 for choppy.
    pub ripple: f32,
    /// Above 0, an endless sea of this colour lies at that height, and mirrors this much.
    pub sea: f32,
    pub sea_colour: Vec3,
}
