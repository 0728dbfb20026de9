//! Particles that keep no state: the GPU works out where each one is from its number and the time.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::Colour;

/// What a particle looks like. All face the eye.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Sprite(u32);

impl Sprite {
    pub const SQUARE: Self = Self(0);
    /// Soft and round, for smoke and motes.
    pub const PUFF: Self = Self(1);
    pub const BUBBLE: Self = Self(2);
}

/// One draw of `count` particles. Each is born somewhere in a box, flies, and fades in and out at the ends of its life.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Emitter {
    pub centre: Vec3,
    /// The time since it began.
    pub seconds: f32,
    pub half_size: Vec3,
    /// In seconds. Each particle lasts between 60% and all of it.
    pub life: f32,
    pub velocity: Vec3,
    /// Up to this speed is added, in any direction.
    pub scatter: f32,
    pub acceleration: Vec3,
    /// How fast the air takes away the speed it was born with: at 1, 63% in a second.
    pub drag: f32,
    /// The width at birth and at death. Under a pixel it grows fainter instead of smaller.
    pub size: [f32; 2],
    /// It is drawn as long as the way it goes in this many seconds.
    pub streak: f32,
    /// How far it wanders from its path.
    pub sway: f32,
    /// At birth and at death, with the opacity.
    pub colours: [Colour; 2],
    /// At 0 it covers what is behind it. Above 0 it adds light instead: its colour times this.
    pub glow: f32,
    pub births: Births,
    pub count: u32,
    pub seed: u32,
    pub sprite: Sprite,
}

/// When an emitter's particles are born.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Births(f32);

impl Births {
    /// Again and again, as if it had always been so.
    pub const STREAM: Self = Self(-1.0);

    /// Once each, within this long of the beginning.
    pub const fn burst(seconds: f32) -> Self {
        Self(seconds.max(0.0))
    }
}

impl Default for Births {
    fn default() -> Self {
        Self::STREAM
    }
}
