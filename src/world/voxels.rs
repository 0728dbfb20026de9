//! MagicaVoxel files as plain cubes. It opens no file, and leaves placing and lighting them to the scene.

mod chunks;
mod graph;
#[cfg(test)]
pub mod tests;

use std::{array, sync::Arc};

use super::Place;

/// As many as fill MagicaVoxel's largest model.
const MAX_VOXELS: usize = 1 << 24;
const MAX_SIDE: i64 = 2048;
/// Cells of the box round everything.
const MAX_CELLS: i64 = 1 << 26;
pub const MAX_FILE_BYTES: usize = 80 << 20;

/// Which world stands behind the well.
#[derive(Clone, Debug, Default)]
pub enum StageChoice {
    /// By the mode and the level.
    #[default]
    Auto,
    Place(Place),
    Model(Arc<Model>),
}

#[derive(Debug)]
pub struct Model {
    /// Each cube's cell and its entry in the palette. y is up, and the lowest cell on each axis is 0. A still model
    /// has one frame.
    pub frames: Vec<Vec<([i32; 3], u8)>>,
    /// Of the box round every frame.
    pub size: [i32; 3],
    pub palette: [Material; 256],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Material {
    /// sRGB.
    pub colour: [u8; 3],
    /// From 0 to 1, like `gloss`.
    pub emission: f32,
    pub gloss: f32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("it is not a MagicaVoxel file; export the model as .vox")]
    NotVox,
    #[error("it is cut short; copy or save it again")]
    CutShort,
    #[error("it is damaged ({0}); save it again from MagicaVoxel")]
    Damaged(&'static str),
    #[error("a group in it contains itself; save it again from MagicaVoxel")]
    Cyclic,
    #[error("it shows no voxels; add some, or unhide a layer")]
    Empty,
    #[error("it is larger than {} MiB; use a smaller model", MAX_FILE_BYTES >> 20)]
    LargeFile,
    #[error("it has over {} million voxels; use a smaller model", MAX_VOXELS / 1_000_000)]
    ManyVoxels,
    #[error("it has too many objects; merge some in MagicaVoxel")]
    ManyObjects,
    #[error("it spans {} by {} by {} cells, and the limits are {MAX_SIDE} a side and {} million in all; move its parts closer together", .0[0], .0[1], .0[2], MAX_CELLS / 1_000_000)]
    Wide([i64; 3]),
}

impl Model {
    pub fn decode(bytes: &[u8]) -> Result<Self, ModelError> {
        let outline = chunks::outline(bytes)?;
        let file = dot_vox::load_bytes(bytes).map_err(|_| ModelError::Damaged("it cannot be parsed"))?;
        outline.check(&file)?;
        let (frames, size) = graph::flatten(&file, &outline)?;
        let mut palette = array::from_fn(|index| {
            // Some exporters write only the colours that they use.
            let colour = file.palette.get(index).or(dot_vox::DEFAULT_PALETTE.get(index));
            let colour = colour.map_or([0; 3], |colour| [colour.r, colour.g, colour.b]);
            Material { colour, ..Material::default() }
        });
        for source in outline.old_materials.iter().chain(&file.materials) {
            // Materials count from 1, and voxels' colours from 0.
            if let Some(material) = palette.get_mut(source.id.wrapping_sub(1) as usize) {
                material.finish_like(source);
            }
        }
        Ok(Self { frames, size, palette })
    }
}

impl Material {
    /// A file keeps the values of every type that a material has had, so only its present type's count.
    fn finish_like(&mut self, source: &dot_vox::Material) {
        let share = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
        (self.emission, self.gloss) = (0.0, 0.0);
        match source.material_type() {
            Some("_emit") => {
                let power = 1.0 + source.radiant_flux().unwrap_or(0.0) / 2.0;
                self.emission = share(source.emission().or(source.weight()).unwrap_or(0.0) * power);
            }
            Some("_metal" | "_glass" | "_blend") => self.gloss = share(1.0 - source.roughness().unwrap_or(0.1)),
            _ => {}
        }
    }
}
