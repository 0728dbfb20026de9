//! The place that play stands in, as one frame shows it.
//!
//! It is a layer of its own, behind everything else in a picture, so nothing in it can hide a cell.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};

use super::{Camera, Cube, Emitter, Look, Model};

pub const MAX_LAMPS: usize = 16;
pub const MAX_WAVES: usize = 4;
pub const MAX_SHADES: usize = 2;

/// The lowest tier draws `camera`, `look`, `still` and `shades` once and reuses that image until one of them changes.
/// In every frame it applies `mood` to the image and draws `cubes` and `emitters` over it. It ignores the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenery {
    /// A perspective one, and usually the picture's own. With `None` there is no scenery, only the background colour.
    pub camera: Option<Camera>,
    /// Moves clouds, ripples, caustics and the materials that twinkle or flow. Keep it under an hour or so.
    pub seconds: f32,
    pub look: Look,
    pub mood: Mood,
    /// In both lists, neighbours that share a model are one draw.
    pub still: Vec<Placed>,
    pub moving: Vec<Placed>,
    /// Loose cubes, lit and hazed like the models. Their tile is ignored, and their glow is an emission of up to 4.
    pub cubes: Vec<Cube>,
    pub swarm: Option<Swarm>,
    /// Blended in this order.
    pub emitters: Vec<Emitter>,
    pub lamps: ArrayVec<Lamp, MAX_LAMPS>,
    pub shades: ArrayVec<Shade, MAX_SHADES>,
    /// Models that will be shown soon. Another thread uploads them meanwhile.
    pub upcoming: Vec<Arc<Model>>,
}

impl Scenery {
    pub(super) fn with_room() -> Self {
        Self {
            still: Vec::with_capacity(256),
            moving: Vec::with_capacity(1024),
            cubes: Vec::with_capacity(4096),
            emitters: Vec::with_capacity(128),
            upcoming: Vec::with_capacity(192),
            ..Self::default()
        }
    }

    /// Those that are hidden too.
    pub fn cube_count(&self) -> u64 {
        let placed: u64 = self.still.iter().chain(&self.moving).map(|placed| u64::from(placed.model.cubes())).sum();
        placed + (self.cubes.len() + self.swarm.as_ref().map_or(0, |swarm| swarm.cubes.len())) as u64
    }

    pub(super) fn clear(&mut self) {
        (self.camera, self.seconds, self.look, self.mood) = Default::default();
        self.still.clear();
        self.moving.clear();
        self.cubes.clear();
        self.swarm = None;
        self.emitters.clear();
        self.lamps.clear();
        self.shades.clear();
        self.upcoming.clear();
    }
}

/// A model somewhere in the world. It stays on the GPU for as long as anyone holds its `Arc`.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub model: Arc<Model>,
    /// A rotation, a translation and one positive scale for all axes.
    pub world_from_model: Affine3A,
    /// Multiplies the light that it gives off.
    pub glow: f32,
}

impl Placed {
    pub fn new(model: &Arc<Model>, world_from_model: Affine3A) -> Self {
        Self { model: Arc::clone(model), world_from_model, glow: 1.0 }
    }
}

/// Hundreds of thousands of small loose cubes that are uploaded once and move as one. Only the tiers with compute
/// draw it. It casts no shadow and has no reflection.
#[derive(Clone, Debug, PartialEq)]
pub struct Swarm {
    pub cubes: Arc<[Cube]>,
    /// It moves their centres, and neither turns nor scales the cubes themselves.
    pub world_from_swarm: Affine3A,
}

/// How the scenery answers play. The default changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Mood {
    /// Multiplies everything: below 1 darkens, above 1 flashes, and unequal channels tint.
    pub tint: Vec3,
    /// Multiplies the light that materials give off, and what that casts on their surroundings.
    pub glow: f32,
    /// At 1 the scenery is lost in `veil_colour`, and can be swapped for another unseen.
    pub veil: f32,
    pub veil_colour: Vec3,
    pub waves: ArrayVec<Wave, MAX_WAVES>,
}

impl Default for Mood {
    fn default() -> Self {
        Self { tint: Vec3::ONE, glow: 1.0, veil: 0.0, veil_colour: Vec3::ZERO, waves: ArrayVec::new() }
    }
}

/// A spherical shell of light, sharp in front and trailing off over `width` behind.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Wave {
    pub centre: Vec3,
    pub radius: f32,
    pub colour: Vec3,
    pub width: f32,
}

/// A point light, which casts shadows only at the traced tiers. Still lights need none: a material's emission lights its own model.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lamp {
    pub position: Vec3,
    /// Where its light has faded to nothing.
    pub reach: f32,
    /// The light close by.
    pub colour: Vec3,
}

/// A rectangle of the screen in which the scenery is darker, to keep it calm behind a well.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shade {
    pub middle_px: Vec2,
    pub half_size_px: Vec2,
    /// How far outside the rectangle it has faded away.
    pub feather_px: f32,
    /// At 1 the inside is black.
    pub strength: f32,
    /// What is nearer to the eye than this stays as it is. The darkening comes in over a fifth as far again.
    pub nearest: f32,
}
