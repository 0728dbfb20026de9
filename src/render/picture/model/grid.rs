//! Cubes sorted into chunks, so that each can find its neighbours.

use std::collections::BTreeMap;

use glam::{IVec3, UVec3};

use super::{Colour, MAX_CHUNKS, Paint, TooLarge, Voxel};

/// A row of a chunk is one word.
pub const CHUNK: usize = 32;

pub struct Chunk {
    /// Its lowest cube.
    pub origin: IVec3,
    /// By z and then y, with a bit for each x.
    pub solid: Box<[[u32; CHUNK]; CHUNK]>,
    paints: Box<[Paint]>,
}

impl Chunk {
    pub fn paint(&self, within: UVec3) -> Paint {
        self.paints[Self::index(within)]
    }

    fn index(within: UVec3) -> usize {
        (within.z as usize * CHUNK + within.y as usize) * CHUNK + within.x as usize
    }

    /// Calls `visit` with the place of each cube within the chunk.
    pub fn each_cube(&self, mut visit: impl FnMut(UVec3)) {
        for (z, rows) in (0..).zip(self.solid.iter()) {
            for (y, &row) in (0..).zip(rows) {
                set_bits(row.into()).for_each(|x| visit(UVec3::new(x, y, z)));
            }
        }
    }
}

pub struct Grid {
    pub chunks: Vec<Chunk>,
    by_origin: BTreeMap<[i32; 3], usize>,
    pub cubes: u32,
    pub bounds: [IVec3; 2],
}

impl Grid {
    pub fn gather(voxels: impl IntoIterator<Item = Voxel>) -> Result<Self, TooLarge> {
        let mut grid =
            Self { chunks: Vec::new(), by_origin: BTreeMap::new(), cubes: 0, bounds: [IVec3::MAX, IVec3::MIN] };
        // Most cubes are in the same chunk as the one before.
        let mut latest = 0;
        for Voxel { position, colour: Colour([red, green, blue, _]), material } in voxels {
            let position = IVec3::from_array(position.map(i32::from));
            let origin = position & !(CHUNK as i32 - 1);
            if grid.chunks.get(latest).is_none_or(|chunk| chunk.origin != origin) {
                latest = grid.find_or_add(origin)?;
            }
            let (chunk, within) = (&mut grid.chunks[latest], (position - origin).as_uvec3());
            let row = &mut chunk.solid[within.z as usize][within.y as usize];
            grid.cubes += !*row >> within.x & 1;
            *row |= 1 << within.x;
            chunk.paints[Chunk::index(within)] = Paint { srgb: [red, green, blue], material };
            grid.bounds = [grid.bounds[0].min(position), grid.bounds[1].max(position + 1)];
        }
        if grid.cubes == 0 {
            grid.bounds = [IVec3::ZERO; 2];
        }
        Ok(grid)
    }

    fn find_or_add(&mut self, origin: IVec3) -> Result<usize, TooLarge> {
        let index = *self.by_origin.entry(origin.to_array()).or_insert(self.chunks.len());
        if index == MAX_CHUNKS {
            return Err(TooLarge::Spread);
        }
        if index == self.chunks.len() {
            let paints = bytemuck::zeroed_slice_box(CHUNK.pow(3));
            self.chunks.push(Chunk { origin, solid: Box::default(), paints });
        }
        Ok(index)
    }

    pub fn chunk_at(&self, origin: IVec3) -> Option<&Chunk> {
        self.by_origin.get(&origin.to_array()).map(|&index| &self.chunks[index])
    }
}

pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}
