//! From a grid to faces, patches and clusters, a row of 32 cubes at a time.

use std::array::from_fn;

use glam::{IVec3, Vec3};

use super::{
    Cluster, Face, MAX_FACES, MAX_PATCHES, Patch, TooLarge,
    bake::{OPEN_SKY, Surroundings},
    grid::{CHUNK, Chunk, Grid},
};

/// A chunk with a border of one cube from its neighbours.
const PADDED: usize = CHUNK + 2;

/// The cubes in one slice across an axis: a row for each step along the axis after next, a bit for each along the next.
type Slice = [u64; PADDED];

#[derive(Default)]
pub struct Mesh {
    pub faces: Vec<Face>,
    pub sides: [Side; 6],
}

#[derive(Default)]
pub struct Side {
    pub patches: Vec<Patch>,
    pub clusters: Vec<Cluster>,
}

impl Mesh {
    /// Without `surroundings`, no light is baked.
    pub fn of(grid: &Grid, surroundings: Option<&Surroundings>) -> Result<Self, TooLarge> {
        let mut mesh = Self::default();
        for chunk in &grid.chunks {
            let slices = slices_on_each_axis(grid, chunk);
            for (index, side) in mesh.sides.iter_mut().enumerate() {
                let first = side.patches.len();
                side.add_patches(chunk, &slices[index / 2], index);
                // Along a Z-order curve, any run of them lies close together.
                side.patches[first..].sort_by_cached_key(Patch::z_order);
                side.cluster_from(first);
                for patch in &mut side.patches[first..] {
                    patch.first_face = mesh.faces.len() as u32;
                    patch.add_faces(chunk, &slices[index / 2], surroundings, &mut mesh.faces);
                }
            }
            let patches: usize = mesh.sides.iter().map(|side| side.patches.len()).sum();
            if mesh.faces.len() > MAX_FACES || patches > MAX_PATCHES {
                return Err(TooLarge::Surface);
            }
        }
        Ok(mesh)
    }
}

impl Side {
    fn add_patches(&mut self, chunk: &Chunk, slices: &[Slice], side: usize) {
        let [outward, across, up] = axes(side / 2);
        for layer in 0..CHUNK {
            let (own, in_front) = (&slices[layer + 1], &slices[layer + side % 2 * 2]);
            let exposed = from_fn(|row| ((own[row + 1] & !in_front[row + 1]) >> 1) as u32);
            each_rectangle(exposed, |[left, bottom], size| {
                let cube = chunk.origin + outward * layer as i32 + across * left as i32 + up * bottom as i32;
                let (cube, size) = (cube.to_array().map(|part| part as i16), size.map(|side| side as u16));
                self.patches.push(Patch { cube, side: side as u16, size, first_face: 0 });
            });
        }
    }

    /// Of one chunk's patches, which begin at `first`.
    fn cluster_from(&mut self, first: usize) {
        let first_cluster = self.clusters.len();
        for (index, patch) in (first as u32..).zip(&self.patches[first..]) {
            let ([low, high], faces) = (patch.bounds(), patch.size[0] * patch.size[1]);
            match self.clusters[first_cluster..].last_mut() {
                Some(open)
                    if usize::from(open.patches) < Cluster::MAX_PATCHES && open.faces < Cluster::ENOUGH_FACES =>
                {
                    (open.low, open.high) = (open.low.min(low), open.high.max(high));
                    open.patches += 1;
                    open.faces += faces;
                }
                _ => {
                    let side = patch.side as u8;
                    self.clusters.push(Cluster { low, high, first_patch: index, patches: 1, side, faces });
                }
            }
        }
    }
}

impl Patch {
    fn add_faces(&self, chunk: &Chunk, slices: &[Slice], surroundings: Option<&Surroundings>, faces: &mut Vec<Face>) {
        let side = usize::from(self.side);
        let [outward, across, up] = axes(side / 2);
        let corner = IVec3::from_array(self.cube.map(i32::from)) - chunk.origin;
        let in_front = &slices[corner.dot(outward) as usize + side % 2 * 2];
        let normal = outward.as_vec3() * if side % 2 == 1 { 1.0 } else { -1.0 };
        for row in 0..i32::from(self.size[1]) {
            faces.extend((0..i32::from(self.size[0])).map(|column| {
                let cube = corner + across * column + up * row;
                Face {
                    paint: chunk.paint(cube.as_uvec3()),
                    creases: creases(in_front, cube.dot(across) as usize, cube.dot(up) as usize),
                    baked: surroundings.map_or(OPEN_SKY, |around| around.seen_from(chunk.origin + cube, normal)),
                }
            }));
        }
    }

    /// The bits of its place in its chunk, interleaved.
    fn z_order(&self) -> u16 {
        let spread = |part: i16| (0..CHUNK.ilog2()).fold(0, |bits, bit| bits | (part as u16 >> bit & 1) << (3 * bit));
        spread(self.cube[0]) | spread(self.cube[2]) << 1 | spread(self.cube[1]) << 2
    }

    pub(super) fn bounds(&self) -> [Vec3; 2] {
        let [outward, across, up] = axes(usize::from(self.side / 2));
        let low = IVec3::from_array(self.cube.map(i32::from)) + outward * i32::from(self.side % 2);
        [low, low + across * i32::from(self.size[0]) + up * i32::from(self.size[1])].map(|corner| corner.as_vec3())
    }
}

/// An axis, the next and the one after.
fn axes(axis: usize) -> [IVec3; 3] {
    [0, 1, 2].map(|step| IVec3::AXES[(axis + step) % 3])
}

fn slices_on_each_axis(grid: &Grid, chunk: &Chunk) -> [[Slice; PADDED]; 3] {
    let offset = |index: usize| IVec3::new(index as i32 % 3, index as i32 / 3 % 3, index as i32 / 9) - 1;
    let around: [_; 27] = from_fn(|index| grid.chunk_at(chunk.origin + offset(index) * CHUNK as i32));
    // Which of three chunks a padded coordinate falls in, and where in it.
    let split = |padded: usize| (padded.div_ceil(CHUNK), (padded + CHUNK - 1) % CHUNK);
    let mut across_z = [[0; PADDED]; PADDED];
    for (y, z) in (0..PADDED).flat_map(|z| (0..PADDED).map(move |y| (y, z))) {
        let ((chunk_y, row), (chunk_z, sheet)) = (split(y), split(z));
        let [before, own, after] = [0, 1, 2].map(|chunk_x| {
            around[chunk_x + 3 * chunk_y + 9 * chunk_z].map_or(0, |chunk| u64::from(chunk.solid[sheet][row]))
        });
        across_z[z][y] = before >> (CHUNK - 1) | own << 1 | (after & 1) << (CHUNK + 1);
    }
    let by_z = across_z.map(transposed);
    let across_x = from_fn(|x| from_fn(|z| by_z[z][x]));
    let across_y = from_fn(|y| transposed(from_fn(|z| across_z[z][y])));
    [across_x, across_y, across_z]
}

/// Swaps its rows for its columns: first the quarters that lie off the diagonal, then their quarters, down to bits.
fn transposed(slice: Slice) -> Slice {
    let mut rows = [0; u64::BITS as usize];
    rows[..PADDED].copy_from_slice(&slice);
    for width in [32, 16, 8, 4, 2, 1] {
        // The lower `width` bits of each twice as many.
        let mask = u64::MAX / ((1 << width) + 1);
        for square in rows.chunks_exact_mut(2 * width) {
            let (upper, lower) = square.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> width ^ *lower) & mask;
                *upper ^= difference << width;
                *lower ^= difference;
            }
        }
    }
    from_fn(|row| rows[row])
}

/// Covers the set bits greedily: the first run of a row, grown over as many of the next rows as have all of it.
fn each_rectangle(mut rows: [u32; CHUNK], mut visit: impl FnMut([usize; 2], [usize; 2])) {
    for bottom in 0..CHUNK {
        while rows[bottom] != 0 {
            let left = rows[bottom].trailing_zeros();
            let width = (rows[bottom] >> left).trailing_ones();
            let run = u32::MAX >> (u32::BITS - width) << left;
            let height = rows[bottom..].iter().take_while(|&&row| row & run == run).count();
            rows[bottom..bottom + height].iter_mut().for_each(|row| *row &= !run);
            visit([left as usize, bottom], [width as usize, height]);
        }
    }
}

/// Three cubes in front of a face touch each of its corners. The two beside it close the corner by themselves.
fn creases(in_front: &Slice, column: usize, row: usize) -> u8 {
    let is_solid = |across: usize, up: usize| (in_front[row + up] >> (column + across) & 1) as u8;
    let corner = |across, up| match (is_solid(across, 1), is_solid(1, up)) {
        (1, 1) => 3,
        (beside, above) => beside + above + is_solid(across, up),
    };
    corner(0, 0) | corner(2, 0) << 2 | corner(0, 2) << 4 | corner(2, 2) << 6
}
