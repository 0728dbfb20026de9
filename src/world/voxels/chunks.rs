//! A walk over a file's chunks before `dot_vox` is given it.
//!
//! That crate recurses into nested chunks without limit, can take twenty times a dictionary's size, drops what it cannot
//! parse without a word, forgets the numbers by which nodes and layers refer to each other, and skips `MATT` chunks.

use dot_vox::DotVoxData;

use super::{MAX_SIDE, MAX_VOXELS, ModelError};

const MAX_CHUNKS: usize = 100_000;
/// For everything but voxels. An object takes about 100 bytes.
const MAX_DESCRIPTION_BYTES: usize = 2 << 20;
const UNREADABLE: ModelError = ModelError::Damaged("a part of it cannot be read");

#[derive(Default)]
pub struct Outline {
    /// The number of each node, and of each layer, in the file's order.
    pub nodes: Vec<u32>,
    pub layers: Vec<u32>,
    /// Those of `MATT` chunks, in the terms of the `MATL` chunk that replaced them.
    pub old_materials: Vec<dot_vox::Material>,
    models: usize,
    materials: usize,
}

struct Chunk<'a> {
    name: &'a [u8],
    content: &'a [u8],
    children: &'a [u8],
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], ModelError> {
    bytes.split_off(..count).ok_or(ModelError::CutShort)
}

fn take_number(bytes: &mut &[u8]) -> Result<u32, ModelError> {
    take(bytes, 4).map(bytemuck::pod_read_unaligned).map(u32::from_le)
}

fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Result<Chunk<'a>, ModelError> {
    let (name, content, children) = (take(bytes, 4)?, take_number(bytes)?, take_number(bytes)?);
    Ok(Chunk { name, content: take(bytes, content as usize)?, children: take(bytes, children as usize)? })
}

pub fn outline(bytes: &[u8]) -> Result<Outline, ModelError> {
    let mut bytes = bytes.strip_prefix(b"VOX ").ok_or(ModelError::NotVox)?;
    let _version = take_number(&mut bytes)?;
    let Chunk { name: b"MAIN", children: mut rest, .. } = take_chunk(&mut bytes)? else {
        return Err(ModelError::Damaged("it has no main chunk"));
    };
    let (mut outline, mut chunks, mut voxels, mut described) = (Outline::default(), 0, 0, 0);
    while !rest.is_empty() {
        let Chunk { name, mut content, children } = take_chunk(&mut rest)?;
        if !children.is_empty() || !name.is_ascii() {
            return Err(ModelError::Damaged("its chunks are out of step"));
        }
        chunks += 1;
        match name {
            b"XYZI" => voxels += content.len().saturating_sub(4) / 4,
            _ => described += content.len(),
        }
        match name {
            b"XYZI" => outline.models += 1,
            b"MATL" => outline.materials += 1,
            b"nTRN" | b"nGRP" | b"nSHP" => outline.nodes.push(take_number(&mut content)?),
            b"LAYR" => outline.layers.push(take_number(&mut content)?),
            b"MATT" => outline.old_materials.push(old_material(content).map_err(|_| UNREADABLE)?),
            b"RGBA" if content.len() % 4 != 0 => return Err(ModelError::Damaged("its palette is not whole")),
            _ => {}
        }
        if voxels > MAX_VOXELS {
            return Err(ModelError::ManyVoxels);
        } else if chunks > MAX_CHUNKS || described > MAX_DESCRIPTION_BYTES {
            return Err(ModelError::ManyObjects);
        }
    }
    Ok(outline)
}

/// A `MATT` chunk: a number, a type, a weight, a bit for each property that is present, and then their values.
fn old_material(mut content: &[u8]) -> Result<dot_vox::Material, ModelError> {
    const TYPES: [&str; 4] = ["_diffuse", "_metal", "_glass", "_emit"];
    const PROPERTIES: [&str; 6] = ["_plastic", "_rough", "_spec", "_ior", "_att", "_flux"];
    let mut next = || take_number(&mut content);
    let (id, kind, weight, present) = (next()?, next()?, next()?, next()?);
    let kind = TYPES.get(kind as usize).unwrap_or(&TYPES[0]);
    let mut properties = vec![("_type", kind.to_string()), ("_weight", f32::from_bits(weight).to_string())];
    for (bit, name) in PROPERTIES.into_iter().enumerate() {
        if present >> bit & 1 == 1 {
            properties.push((name, f32::from_bits(next()?).to_string()));
        }
    }
    Ok(dot_vox::Material { id, properties: properties.into_iter().map(|(name, value)| (name.into(), value)).collect() })
}

impl Outline {
    /// Fails unless the crate has read all that the file holds, and every voxel is inside its model.
    pub fn check(&self, file: &DotVoxData) -> Result<(), ModelError> {
        let found = [file.models.len(), file.scenes.len(), file.layers.len(), file.materials.len()];
        if found != [self.models, self.nodes.len(), self.layers.len(), self.materials] {
            return Err(UNREADABLE);
        }
        for dot_vox::Model { size, voxels } in &file.models {
            let is_inside = |at: &dot_vox::Voxel| size.x > at.x.into() && size.y > at.y.into() && size.z > at.z.into();
            if i64::from(size.x.max(size.y).max(size.z)) > MAX_SIDE || !voxels.iter().all(is_inside) {
                return Err(ModelError::Damaged("a model's size does not fit its voxels"));
            }
        }
        Ok(())
    }
}
