//! The light that never changes within a model: how much sky a face sees, and what emitting cubes cast on it.
//!
//! This is voxel cone tracing with a single cone. The model is blurred into volumes of ever larger cells, and a face
//! looks along its normal through one cell of each.

use glam::{IVec3, UVec3, Vec3, Vec4, Vec4Swizzles};

use super::{Colour, Material, Paint, grid::Grid};

/// The finest volume has at most this many cells, so a model gets the same light however finely it is divided.
const MAX_CELLS: f32 = 2e6;
const VOLUMES: usize = 4;
/// Both in cells. Light is gathered close by, so that a wall catches the glow of its own windows. What blocks the sky
/// is looked for beyond the blur of the face's own wall.
const LIGHT_DISTANCE: f32 = 0.9;
const BLOCKER_DISTANCE: f32 = 1.9;
/// The brightest that a face can store. `models.wgsl` undoes the packing.
const MAX_SPILL: f32 = 2.0;

/// What a face keeps as `baked` if it sees the whole sky and no light.
pub const OPEN_SKY: [u8; 3] = [0, 0, 63 << 2];

pub struct Surroundings {
    volumes: Vec<Volume>,
    emits: bool,
}

impl Surroundings {
    pub fn of(grid: &Grid, materials: &[Material]) -> Self {
        let [low, high] = grid.bounds().map(|corner| corner.as_vec3());
        let extent = high - low;
        let mut cell = 2.0;
        while (extent / cell + 2.0 * Volume::BORDER).element_product() > MAX_CELLS {
            cell += 1.0;
        }
        let mut finest = Volume::empty(low, extent, cell);
        // One layer of cubes is enough to close a cell, since many models are hollow.
        let share = 1.0 / (cell * cell);
        let linear: [f32; 256] = std::array::from_fn(|byte| Colour([byte as u8; 4]).light(1.0).x);
        let brightest = materials.iter().map(|material| material.emission).fold(0.0, f32::max);
        for chunk in &grid.chunks {
            chunk.each_cube(|within| {
                let centre = (chunk.origin + within.as_ivec3()).as_vec3() + 0.5;
                let Paint { srgb, material } = chunk.paint(within);
                let colour = Vec3::from_array(srgb.map(|byte| linear[usize::from(byte)]));
                *finest.cell_at(centre) += (colour * materials[usize::from(material)].emission).extend(1.0) * share;
            });
        }
        // What is buried in a cell neither shines nor blocks any more than its top layer.
        finest.cells.iter_mut().for_each(|cell| *cell /= cell.w.max(1.0));

        let mut volumes = vec![finest];
        while volumes.len() < VOLUMES {
            volumes.push(volumes[volumes.len() - 1].halved(low, extent));
        }
        volumes.iter_mut().for_each(Volume::blur);
        Self { volumes, emits: brightest > 0.0 }
    }

    /// What a face keeps as `baked`.
    pub fn seen_from(&self, cube: IVec3, normal: Vec3) -> [u8; 3] {
        let point = cube.as_vec3() + 0.5 + 0.5 * normal;
        let (mut openness, mut spill) = (1.0, Vec3::ZERO);
        for volume in &self.volumes {
            let ahead = |cells: f32| volume.sample(point + normal * cells * volume.cell);
            if self.emits {
                spill += ahead(LIGHT_DISTANCE).xyz() * openness;
            }
            openness *= 1.0 - 0.8 * ahead(BLOCKER_DISTANCE).w;
        }
        // The root spends the few bits on dim light, and rounding at random turns their steps into grain.
        let spill = (spill / spill.max_element().max(MAX_SPILL)).map(f32::sqrt);
        let levels = (spill.extend(openness) * 63.0 + chance(cube)).as_uvec4();
        let [bytes @ .., _] = (levels.x | levels.y << 6 | levels.z << 12 | levels.w << 18).to_le_bytes();
        bytes
    }
}

/// From 0 to just under 1.
fn chance(cube: IVec3) -> f32 {
    let [x, y, z] = cube.as_uvec3().to_array();
    let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ z.wrapping_mul(0xc2b2_ae3d);
    ((mixed ^ mixed >> 15).wrapping_mul(0x27d4_eb2f) >> 24) as f32 / 256.0
}

/// Each cell holds the light that it gives off, and how much it blocks.
struct Volume {
    origin: Vec3,
    cell: f32,
    size: UVec3,
    cells: Vec<Vec4>,
}

impl Volume {
    /// Empty cells on every side: one for the blur to spread into, and one for samples to fade into.
    const BORDER: f32 = 2.0;

    fn empty(low: Vec3, extent: Vec3, cell: f32) -> Self {
        let size = ((extent / cell).ceil() + 2.0 * Self::BORDER).as_uvec3();
        Self { origin: low - Self::BORDER * cell, cell, size, cells: vec![Vec4::ZERO; size.element_product() as usize] }
    }

    fn strides(&self) -> UVec3 {
        UVec3::new(1, self.size.x, self.size.x * self.size.y)
    }

    fn cell_at(&mut self, point: Vec3) -> &mut Vec4 {
        let index = ((point - self.origin) / self.cell).as_uvec3().dot(self.strides());
        &mut self.cells[index as usize]
    }

    fn halved(&self, low: Vec3, extent: Vec3) -> Self {
        let mut coarse = Self::empty(low, extent, 2.0 * self.cell);
        for (index, &cell) in (0..).zip(&self.cells).filter(|(_, cell)| cell.w > 0.0) {
            let place = UVec3::splat(index) / self.strides() % self.size;
            // Light comes from surfaces, of which a cell has four times as much. Blocking is by volume.
            *coarse.cell_at(self.origin + (place.as_vec3() + 0.5) * self.cell) += cell / Vec4::new(5.0, 5.0, 5.0, 8.0);
        }
        coarse
    }

    /// By 1, 2, 1 along each axis. The border keeps one row from leaking into the next.
    fn blur(&mut self) {
        let mut before = self.cells.clone();
        for stride in self.strides().to_array().map(|stride| stride as usize) {
            before.copy_from_slice(&self.cells);
            for index in stride..before.len() - stride {
                self.cells[index] = (before[index - stride] + before[index + stride]) * 0.25 + before[index] * 0.5;
            }
        }
    }

    fn sample(&self, point: Vec3) -> Vec4 {
        let place = ((point - self.origin) / self.cell - 0.5).clamp(Vec3::ZERO, self.size.as_vec3() - 1.001);
        let (first, strides) = (place.as_ivec3(), self.strides());
        let (share, index) = (place - first.as_vec3(), first.as_uvec3().dot(strides));
        let row = |index: u32| self.cells[index as usize].lerp(self.cells[index as usize + 1], share.x);
        let sheet = |index| row(index).lerp(row(index + strides.y), share.y);
        sheet(index).lerp(sheet(index + strides.z), share.z)
    }
}
