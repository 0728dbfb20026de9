//! What a cube is made of.

use crate::render::picture::{Colour, Material};

/// In the order of [`MATERIALS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Matte,
    /// Without seams or grain, for cloud and cloth.
    Soft,
    Gloss,
    /// Shows its own colour steadily, for what has its light and shade painted on.
    Luminous,
    /// Gives a little light, as a window does.
    Lit,
    Neon,
    /// Glows in drifting blotches.
    Molten,
    /// Gleams, and keeps a little of its colour in any light.
    Lacquer,
    /// Polished or wet stone.
    Wet,
    Metal,
    /// Carves.
    Air,
}

pub const MATERIALS: [Material; 10] = [
    Material { grain: 0.16, ..Material::MATTE },
    Material { grain: 0.04, seams: 0.1, ..Material::MATTE },
    Material { gloss: 0.7, mirror: 0.35, grain: 0.12, ..Material::MATTE },
    Material { grain: 0.06, seams: 0.1, ..Material::glowing(0.6) },
    Material { twinkle: 0.25, ..Material::glowing(0.9) },
    Material { grain: 0.0, seams: 0.15, ..Material::glowing(2.0) },
    Material { flow: 0.6, grain: 0.2, ..Material::glowing(1.35) },
    Material { gloss: 0.85, mirror: 0.2, grain: 0.08, ..Material::glowing(0.16) },
    Material { gloss: 0.9, mirror: 0.5, grain: 0.12, ..Material::MATTE },
    Material { gloss: 0.75, metal: 0.6, mirror: 0.3, grain: 0.12, ..Material::MATTE },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub colour: Colour,
    pub finish: Finish,
}

impl Paint {
    pub const AIR: Self = Self::new(0, Finish::Air);

    const fn new(rgb: u32, finish: Finish) -> Self {
        Self { colour: Colour::hex(rgb), finish }
    }

    pub const fn matte(rgb: u32) -> Self {
        Self::new(rgb, Finish::Matte)
    }

    pub const fn soft(rgb: u32) -> Self {
        Self::new(rgb, Finish::Soft)
    }

    pub const fn gloss(rgb: u32) -> Self {
        Self::new(rgb, Finish::Gloss)
    }

    pub const fn luminous(rgb: u32) -> Self {
        Self::new(rgb, Finish::Luminous)
    }

    pub const fn lit(rgb: u32) -> Self {
        Self::new(rgb, Finish::Lit)
    }

    pub const fn neon(rgb: u32) -> Self {
        Self::new(rgb, Finish::Neon)
    }

    pub const fn molten(rgb: u32) -> Self {
        Self::new(rgb, Finish::Molten)
    }

    pub const fn lacquer(rgb: u32) -> Self {
        Self::new(rgb, Finish::Lacquer)
    }

    pub const fn wet(rgb: u32) -> Self {
        Self::new(rgb, Finish::Wet)
    }

    pub const fn metal(rgb: u32) -> Self {
        Self::new(rgb, Finish::Metal)
    }

    /// Darker below 1, and lighter above.
    pub fn shaded(self, brightness: f32) -> Self {
        let [r, g, b, a] = self.colour.0;
        let [r, g, b] = [r, g, b].map(|channel| (f32::from(channel) * brightness) as u8);
        Self { colour: Colour([r, g, b, a]), ..self }
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self { colour: self.colour.mixed(other.colour, share), ..self }
    }
}

/// One of `paints`, from the first at 0 to the last at 1. Steps read as voxel art, where a blend would not.
pub fn ramp(paints: &[Paint], share: f32) -> Paint {
    paints[((share * paints.len() as f32) as usize).min(paints.len() - 1)]
}
