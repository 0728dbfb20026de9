//! Solid towers on a grid of lots, seen from one crossing.

use glam::Vec3;

use super::{Sight, hash, voxel};
use crate::render::picture::Voxel;

const TOWER_SIDE: u32 = 5;
const LOT_SIDE: u32 = 8;
const MEAN_CUBES_A_TOWER: f64 = 400.0;

fn lots_a_side(cubes: u32) -> u32 {
    (f64::from(cubes) / MEAN_CUBES_A_TOWER).sqrt().ceil() as u32
}

pub fn voxels(cubes: u32, seed: u32) -> impl Iterator<Item = Voxel> {
    let lots = lots_a_side(cubes);
    (0..lots * lots).flat_map(move |lot| {
        let height = 4 + (hash(lot, seed) >> 16) % 25;
        (0..height * TOWER_SIDE * TOWER_SIDE).map(move |cube| {
            let x = lot % lots * LOT_SIDE + cube % TOWER_SIDE;
            let z = lot / lots * LOT_SIDE + cube / TOWER_SIDE % TOWER_SIDE;
            let y = cube / (TOWER_SIDE * TOWER_SIDE);
            voxel([x, y, z], x + y + z)
        })
    })
}

/// It turns on the spot, from the street to above the roofs and back.
pub fn sight(cubes: u32, turn: f32) -> Sight {
    let lots = lots_a_side(cubes);
    let crossing = (lots / 2 * LOT_SIDE) as f32 - 2.0;
    Sight {
        eye: Vec3::new(crossing, 20.0 - 16.0 * turn.cos(), crossing),
        direction: Vec3::new(turn.sin(), -0.25, turn.cos()),
        far: (lots * LOT_SIDE + 40) as f32,
    }
}
