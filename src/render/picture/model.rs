//! A still world of grid cubes, prepared once, on any thread, so that drawing it is cheap.
//!
//! Only faces that touch air are kept. Those that lie side by side in one plane are merged into a [`Patch`], whatever
//! they are made of, and what tells them apart goes into a [`Face`] each, which the fragment stage looks up. Patches
//! that lie close together and face one way form a [`Cluster`], which the GPU culls.

mod bake;
mod grid;
mod mesh;
#[cfg(test)]
mod tests;

use std::{fmt, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::Colour;

/// With these limits, preparing takes about a gigabyte at most, and the result fits any desktop GPU's textures.
const MAX_CHUNKS: usize = 8192;
const MAX_FACES: usize = 1 << 25;
const MAX_PATCHES: usize = 1 << 22;

pub const MAX_MATERIALS: usize = 256;

/// A cube that fills the model's space from `position` to `position + 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voxel {
    pub position: [i16; 3],
    /// Its alpha is ignored.
    pub colour: Colour,
    /// An index into the model's materials.
    pub material: u8,
}

/// All but `emission` run from 0 to 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Material {
    /// A cube gives off its colour times this, and lights the model around it. Above 1 it blooms; 2 to 6 is neon.
    pub emission: f32,
    /// Highlights, and a sheen of sky at a glancing angle.
    pub gloss: f32,
    /// Tints its gloss with its colour, and darkens the rest.
    pub metal: f32,
    /// How much it mirrors the world where it faces up at the water's height, and the sky elsewhere.
    pub mirror: f32,
    /// How much one cube differs from the next in lightness.
    pub grain: f32,
    /// How clearly the edges between its cubes show.
    pub seams: f32,
    /// How far each cube's emission dips, slowly and by itself, like windows and stars.
    pub twinkle: f32,
    /// How much its emission moves in drifting blotches, like lava.
    pub flow: f32,
}

impl Material {
    pub const MATTE: Self =
        Self { emission: 0.0, gloss: 0.0, metal: 0.0, mirror: 0.0, grain: 0.1, seams: 0.3, twinkle: 0.0, flow: 0.0 };

    pub const fn glowing(emission: f32) -> Self {
        Self { emission, ..Self::MATTE }
    }
}

/// A rectangle of faces.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Patch {
    /// The cube at its lowest corner.
    pub cube: [i16; 3],
    /// Twice the axis that it is square to, plus 1 if it faces up that axis.
    pub side: u16,
    /// In faces, along the next axis and the one after that.
    pub size: [u16; 2],
    /// Its faces follow one another from here, row by row.
    pub first_face: u32,
}

/// One side of one cube.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Face {
    pub paint: Paint,
    /// For each corner, two bits that count the cubes crowding it.
    pub creases: u8,
    /// Six bits each, lowest first: the red, green and blue that emitting cubes spill on it, and how much sky it sees.
    pub baked: [u8; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Paint {
    pub srgb: [u8; 3],
    pub material: u8,
}

/// Up to [`Cluster::MAX_PATCHES`] patches in a row, and the box round them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Cluster {
    pub low: Vec3,
    pub first_patch: u32,
    pub high: Vec3,
    pub patches: u8,
    pub side: u8,
    pub faces: u16,
}

impl Cluster {
    /// `culling.wgsl` has the same.
    pub const MAX_PATCHES: usize = 32;
    /// It takes no more patches once it has this many faces, so that large ones are sorted and culled in small lots.
    const ENOUGH_FACES: u16 = 256;

    /// The lowest and the highest corner of the box that holds them all.
    pub fn bounds_of(clusters: &[Self]) -> [Vec3; 2] {
        clusters.iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], one| [low.min(one.low), high.max(one.high)])
    }
}

pub struct Model {
    pub materials: Vec<Material>,
    /// Sorted by side.
    pub patches: Vec<Patch>,
    pub faces: Vec<Face>,
    pub clusters: Vec<Cluster>,
    /// The patches of each side.
    pub sides: [Range<u32>; 6],
    cubes: u32,
}

impl Model {
    /// Of two voxels in one place the later counts. One whose material is not in the list is matte.
    pub fn prepare(voxels: impl IntoIterator<Item = Voxel>, materials: &[Material]) -> Result<Self, TooLarge> {
        let mut materials = materials.to_vec();
        materials.resize(MAX_MATERIALS, Material::MATTE);
        let grid = grid::Grid::gather(voxels)?;
        Self::of(&grid, Some(&bake::Surroundings::of(&grid, &materials)), materials)
    }

    /// The same for flat shading, which has no use for materials or baked light. It takes under half as long.
    pub fn prepare_unlit(voxels: impl IntoIterator<Item = Voxel>) -> Result<Self, TooLarge> {
        Self::of(&grid::Grid::gather(voxels)?, None, vec![Material::MATTE; MAX_MATERIALS])
    }

    fn of(
        grid: &grid::Grid,
        surroundings: Option<&bake::Surroundings>,
        materials: Vec<Material>,
    ) -> Result<Self, TooLarge> {
        let mesh::Mesh { faces, sides } = mesh::Mesh::of(grid, surroundings)?;
        let mut model = Self {
            materials,
            faces,
            cubes: grid.cubes(),
            patches: Vec::with_capacity(sides.iter().map(|side| side.patches.len()).sum()),
            clusters: Vec::new(),
            sides: Default::default(),
        };
        for (index, side) in sides.into_iter().enumerate() {
            let first = model.patches.len() as u32;
            let moved = |cluster: Cluster| Cluster { first_patch: first + cluster.first_patch, ..cluster };
            model.clusters.extend(side.clusters.into_iter().map(moved));
            model.patches.extend(side.patches);
            model.sides[index] = first..model.patches.len() as u32;
        }
        Ok(model)
    }

    /// All of them, the hidden ones too.
    pub fn cubes(&self) -> u32 {
        self.cubes
    }

    /// The lowest and the highest corner of the box that holds it.
    #[cfg(test)]
    pub fn bounds(&self) -> [Vec3; 2] {
        Cluster::bounds_of(&self.clusters)
    }
}

/// A model equals only itself, so that comparing two pictures does not compare millions of faces.
impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} cubes as {} faces in {} patches", self.cubes, self.faces.len(), self.patches.len())
    }
}

/// Why cubes could not be made into a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooLarge {
    Spread,
    Surface,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Spread => write!(out, "its cubes are spread over more than {MAX_CHUNKS} blocks of 32 by 32 by 32"),
            Self::Surface => write!(out, "its surface has over {MAX_FACES} faces or {MAX_PATCHES} flat pieces"),
        }
    }
}

impl std::error::Error for TooLarge {}
