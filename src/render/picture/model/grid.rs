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

    /// Those that have a cube, each with where in the chunk it starts.
    fn rows(&self) -> impl Iterator<Item = (UVec3, u32)> {
        let start = |index: u32| UVec3::new(0, index % CHUNK as u32, index / CHUNK as u32);
        (0..).zip(self.solid.as_flattened()).filter(|(_, row)| **row != 0).map(move |(index, &row)| (start(index), row))
    }

    /// Calls `visit` with the place of each cube within the chunk.
    pub fn each_cube(&self, mut visit: impl FnMut(UVec3)) {
        self.rows().for_each(|(start, row)| set_bits(row).for_each(|x| visit(start.with_x(x))));
    }
}

pub struct Grid {
    pub chunks: Vec<Chunk>,
    by_origin: BTreeMap<[i32; 3], usize>,
}

impl Grid {
    pub fn gather(voxels: impl IntoIterator<Item = Voxel>) -> Result<Self, TooLarge> {
        let mut grid = Self { chunks: Vec::new(), by_origin: BTreeMap::new() };
        // Most cubes are in the same chunk as the one before.
        let mut latest = 0;
        for Voxel { position, colour: Colour([red, green, blue, _]), material } in voxels {
            let position = IVec3::from_array(position.map(i32::from));
            let origin = position & !(CHUNK as i32 - 1);
            if grid.chunks.get(latest).is_none_or(|chunk| chunk.origin != origin) {
                latest = grid.find_or_add(origin)?;
            }
            let (chunk, within) = (&mut grid.chunks[latest], (position - origin).as_uvec3());
            chunk.solid[within.z as usize][within.y as usize] |= 1 << within.x;
            chunk.paints[Chunk::index(within)] = Paint { srgb: [red, green, blue], material };
        }
        Ok(grid)
    }

    pub fn cubes(&self) -> u32 {
        self.chunks.iter().flat_map(Chunk::rows).map(|(_, row)| row.count_ones()).sum()
    }

    /// The lowest and the highest corner of the box that holds it.
    pub fn bounds(&self) -> [IVec3; 2] {
        let of_rows = self.chunks.iter().flat_map(|chunk| {
            chunk.rows().map(|(start, row)| {
                let ends = [start.with_x(row.trailing_zeros()), (start + 1).with_x(row.ilog2() + 1)];
                ends.map(|end| chunk.origin + end.as_ivec3())
            })
        });
        of_rows.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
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

fn set_bits(mut word: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}
