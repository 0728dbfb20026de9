//! A plateau of rough rock, cut by gorges and caves. All of it is integer arithmetic, so every program gets the same cubes.

use glam::Vec3;

use super::{Sight, hash, voxel};
use crate::render::picture::Voxel;

const HEIGHT: u32 = 128;
const MEAN_CUBES_A_COLUMN: f64 = 52.0;
/// One gorge is a ring round the middle, and the camera flies along it.
const RING_RADIUS: u32 = 64;

fn width(cubes: u32) -> u32 {
    (f64::from(cubes) / MEAN_CUBES_A_COLUMN).sqrt().ceil() as u32
}

pub fn voxels(cubes: u32, seed: u32) -> impl Iterator<Item = Voxel> {
    let width = width(cubes);
    (0..width).flat_map(move |z| (0..width).flat_map(move |x| column(x, z, width / 2, seed)))
}

fn column(x: u32, z: u32, middle: u32, seed: u32) -> impl Iterator<Item = Voxel> {
    let [fine, coarse, caves, gorges, plateau] = [2, 4, 5, 6, 7].map(|octave| Noise::up_from(x, z, octave, seed));
    let squared_radius = x.abs_diff(middle).pow(2) + z.abs_diff(middle).pow(2);
    let from_gorge = gorges.at(0).abs_diff(128).min(squared_radius.abs_diff(RING_RADIUS.pow(2)) / RING_RADIUS);
    let top = 44 + plateau.at(0) / 4;
    (0..HEIGHT).filter_map(move |y| {
        let roughness = coarse.at(y) / 8 + fine.at(y) / 32;
        let is_rock =
            y < top + roughness / 2 && from_gorge > roughness + 4 && caves.at(y).abs_diff(128) + 16 > roughness;
        (y <= roughness / 2 || is_rock).then(|| voxel([x, y, z], (y + roughness) / 8))
    })
}

/// Value noise along one column, on a lattice whose spacing is 2 to the power of `octave`.
struct Noise {
    octave: u32,
    /// Where the column passes through each layer of the lattice, times the square of the spacing.
    layers: [u32; HEIGHT as usize / 4 + 1],
}

impl Noise {
    fn up_from(x: u32, z: u32, octave: u32, seed: u32) -> Self {
        let mut layers = [0; _];
        for (j, layer) in (0..=HEIGHT >> octave).zip(&mut layers) {
            for (i, x_weight) in neighbours(x, octave) {
                for (k, z_weight) in neighbours(z, octave) {
                    *layer += (hash(octave + (j << 3) + (i << 10) + (k << 21), seed) >> 24) * x_weight * z_weight;
                }
            }
        }
        Self { octave, layers }
    }

    /// From 0 to 255.
    fn at(&self, y: u32) -> u32 {
        let weighed = neighbours(y, self.octave).map(|(j, weight)| self.layers[j as usize] * weight);
        (weighed[0] + weighed[1]) >> (3 * self.octave)
    }
}

/// The lattice points on either side of a coordinate, with weights that add up to the spacing.
fn neighbours(coordinate: u32, octave: u32) -> [(u32, u32); 2] {
    let (before, past) = (coordinate >> octave, coordinate % (1 << octave));
    [(before, (1 << octave) - past), (before + 1, past)]
}

/// Once round the ring: half of the way among its walls, and half above the plateau.
pub fn sight(cubes: u32, turn: f32) -> Sight {
    let (middle, radius) = ((width(cubes) / 2) as f32, RING_RADIUS as f32);
    let (sin, cos) = turn.sin_cos();
    Sight {
        eye: Vec3::new(middle + radius * sin, 92.0 - 64.0 * cos, middle + radius * cos),
        direction: Vec3::new(cos, -0.25, -sin),
        far: (width(cubes) + 200) as f32,
    }
}
