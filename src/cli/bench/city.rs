//! The benchmark's city: solid towers on a grid of lots, seen from one crossing. It is prepared like any stage.

use std::{
    f32::consts::{FRAC_PI_4, TAU},
    sync::Arc,
};

use glam::{Affine3A, Vec3, camera::rh};

use crate::{
    render::picture::{Camera, Colour, Material, Model, Picture, Placed, TooLarge, Voxel},
    world::Wall,
};

const TOWER_SIDE: u32 = 5;
const LOT_SIDE: u32 = 8;
const MEAN_CUBES_A_TOWER: f64 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct City {
    /// About how many it has.
    pub cubes: u32,
    pub seed: u32,
}

impl City {
    /// The largest city. Any more cubes would have more faces than a model may.
    pub const MAX_CUBES: u32 = 30_000_000;
    pub const FRAMES_A_TURN: u32 = 60;

    fn lots_a_side(self) -> u32 {
        (f64::from(self.cubes) / MEAN_CUBES_A_TOWER).sqrt().ceil() as u32
    }

    fn height(self, lot: u32) -> u32 {
        let mixed = (lot ^ self.seed.wrapping_mul(0x9e37_79b9)).wrapping_mul(0x85eb_ca6b);
        4 + ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 16) % 25
    }

    fn voxels(self) -> impl Iterator<Item = Voxel> {
        let lots = self.lots_a_side();
        (0..lots * lots).flat_map(move |lot| {
            (0..self.height(lot) * TOWER_SIDE * TOWER_SIDE).map(move |cube| {
                let x = lot % lots * LOT_SIDE + cube % TOWER_SIDE;
                let z = lot / lots * LOT_SIDE + cube / TOWER_SIDE % TOWER_SIDE;
                let y = cube / (TOWER_SIDE * TOWER_SIDE);
                let colour = Wall::COLOURS[(x + y + z) as usize % Wall::COLOURS.len()];
                Voxel { position: [x, y, z].map(|part| part as i16), colour, material: 0 }
            })
        })
    }

    pub fn prepare(self) -> Result<Arc<Model>, TooLarge> {
        Model::prepare(self.voxels(), &[Material::MATTE]).map(Arc::new)
    }

    pub fn build(self, model: &Arc<Model>, frame: u32, size: [u32; 2], picture: &mut Picture) {
        picture.clear();
        (picture.scenery.camera, picture.background) = (Some(self.camera(frame, size)), Colour::BLACK);
        // The city's cubes are centred on whole numbers.
        picture.scenery.still.push(Placed::new(model, Affine3A::from_translation(Vec3::splat(-0.5))));
    }

    fn camera(self, frame: u32, [width, height]: [u32; 2]) -> Camera {
        let (lots, turn) = (self.lots_a_side(), TAU * frame as f32 / Self::FRAMES_A_TURN as f32);
        let crossing = (lots / 2 * LOT_SIDE) as f32 - 2.0;
        let eye = Vec3::new(crossing, 20.0 - 16.0 * turn.cos(), crossing);
        let far = (lots * LOT_SIDE + 40) as f32;
        let projection = rh::proj::directx::perspective(FRAC_PI_4, width as f32 / height as f32, 0.5, far);
        let ahead = eye + Vec3::new(turn.sin(), -0.25, turn.cos());
        Camera {
            clip_from_world: projection * rh::view::look_at_mat4(eye, ahead, Vec3::Y),
            eye: eye.extend(1.0),
            focal_px: projection.y_axis.y * height as f32 / 2.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn has_as_many_cubes_as_other_programs_count() {
        assert_eq!(City { cubes: 1_000_000, seed: 0 }.voxels().count(), 988_525);
    }
}
