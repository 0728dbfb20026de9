//! The benchmark's large still worlds. Each is a list of cubes, which is prepared and drawn like any stage's.

mod canyon;
mod city;

use std::{
    f32::consts::{FRAC_PI_4, TAU},
    fmt,
    sync::Arc,
};

use glam::{Affine3A, Vec3, camera::rh};

use crate::{
    render::picture::{Camera, Colour, Model, Picture, Placed, Voxel},
    world::Wall,
};

const NEAR: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Solid towers, which merge into a few large patches.
    City,
    /// Rough rock with gorges and caves, which does not.
    Canyon,
}

impl Terrain {
    pub fn name(self) -> &'static str {
        ["city", "canyon"][self as usize]
    }

    pub fn usual_cubes(self) -> u32 {
        [1_000_000, 30_000_000][self as usize]
    }

    /// Many more cubes would have more faces or patches than a model may.
    pub fn max_cubes(self) -> u32 {
        [30_000_000, 50_000_000][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landscape {
    pub terrain: Terrain,
    /// About how many it has.
    pub cubes: u32,
    pub seed: u32,
}

/// Where the camera is at one angle of its round.
struct Sight {
    eye: Vec3,
    direction: Vec3,
    far: f32,
}

impl Landscape {
    pub const FRAMES_A_TURN: u32 = 60;

    pub fn voxels(self) -> Vec<Voxel> {
        match self.terrain {
            Terrain::City => city::voxels(self.cubes, self.seed).collect(),
            Terrain::Canyon => canyon::voxels(self.cubes, self.seed).collect(),
        }
    }

    pub fn build(self, model: &Arc<Model>, frame: u32, size: [u32; 2], picture: &mut Picture) {
        picture.clear();
        (picture.scenery.camera, picture.background) = (Some(self.camera(frame, size)), Colour::BLACK);
        // Its cubes are centred on whole numbers.
        picture.scenery.still.push(Placed::new(model, Affine3A::from_translation(Vec3::splat(-0.5))));
    }

    fn camera(self, frame: u32, [width, height]: [u32; 2]) -> Camera {
        let turn = TAU * frame as f32 / Self::FRAMES_A_TURN as f32;
        let Sight { eye, direction, far } = match self.terrain {
            Terrain::City => city::sight(self.cubes, turn),
            Terrain::Canyon => canyon::sight(self.cubes, turn),
        };
        let projection = rh::proj::directx::perspective(FRAC_PI_4, width as f32 / height as f32, NEAR, far);
        Camera {
            clip_from_world: projection * rh::view::look_at_mat4(eye, eye + direction, Vec3::Y),
            eye: eye.extend(1.0),
            focal_px: projection.y_axis.y * height as f32 / 2.0,
        }
    }
}

impl fmt::Display for Landscape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.terrain.name(), self.cubes)?;
        if self.seed == 0 { Ok(()) } else { write!(out, " seed {}", self.seed) }
    }
}

/// Its high bits are the most random.
fn hash(number: u32, seed: u32) -> u32 {
    let mixed = (number ^ seed.wrapping_mul(0x9e37_79b9)).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35)
}

/// `colour` counts round the wall's.
fn voxel(position: [u32; 3], colour: u32) -> Voxel {
    let colour = Wall::COLOURS[colour as usize % Wall::COLOURS.len()];
    Voxel { position: position.map(|part| part as i16), colour, material: 0 }
}

#[cfg(test)]
#[test]
fn each_has_as_many_cubes_as_other_programs_count() {
    assert_eq!(city::voxels(1_000_000, 0).count(), 988_525);
    assert_eq!(canyon::voxels(3_000_000, 7).count(), 3_383_066);
}
