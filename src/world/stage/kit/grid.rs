//! A box of cubes, a byte each, and the way from it to a model.

use std::sync::Arc;

use glam::{IVec3, Vec3};

use super::{
    Paint,
    noise::{floor, hash_corner},
    paint::MATERIALS,
};
use crate::render::picture::{Model, Voxel};

/// A finished model, and the edge of its cubes.
#[derive(Clone)]
pub struct Figure {
    pub model: Arc<Model>,
    pub cube: f32,
}

pub struct Grid {
    /// The edge of a cube.
    pub cube: f32,
    pub(super) low: IVec3,
    pub(super) size: IVec3,
    /// Indices into the palette, in columns from the bottom up. 0 is air.
    pub(super) cells: Vec<u8>,
    palette: Vec<Paint>,
}

/// A cube on the surface.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Vec3,
    pub paint: Paint,
    /// Whether there is air above it.
    pub is_top: bool,
    /// From 0 to 1, and different for every cube.
    pub luck: f32,
}

impl Grid {
    /// Whatever is sculpted outside the box from `low` to `high` is left out.
    pub fn new(low: Vec3, high: Vec3, cube: f32) -> Self {
        let low = floor(low / cube);
        let size = (high / cube).ceil().as_ivec3() - low;
        Self { cube, low, size, cells: vec![0; size.element_product() as usize], palette: vec![Paint::AIR] }
    }

    /// A box that reaches as far as `reach` on every side of the origin.
    pub fn centred(reach: Vec3, cube: f32) -> Self {
        Self::new(-reach, reach, cube)
    }

    pub fn bounds(&self) -> [Vec3; 2] {
        [self.low, self.low + self.size].map(|corner| corner.as_vec3() * self.cube)
    }

    /// The nearest corner of a cube.
    pub fn snap(&self, at: Vec3) -> Vec3 {
        floor(at / self.cube + 0.5).as_vec3() * self.cube
    }

    pub(super) fn middle_of(&self, cell: IVec3) -> Vec3 {
        (cell.as_vec3() + 0.5) * self.cube
    }

    pub(super) fn index(&self, cell: IVec3) -> usize {
        let inside = cell - self.low;
        ((inside.z * self.size.x + inside.x) * self.size.y + inside.y) as usize
    }

    /// The cells whose middles lie in a box, from the first to past the last. A thin box still gets one layer.
    pub(super) fn span(&self, corner: Vec3, opposite: Vec3) -> [IVec3; 2] {
        let [from, to] = [corner.min(opposite), corner.max(opposite)].map(|at| floor(at / self.cube + 0.5));
        [from, to.max(from + 1)].map(|cell| cell.clamp(self.low, self.low + self.size))
    }

    /// A paint's place in the palette. Once that is full, new paints are taken for the last.
    pub(super) fn ink(&mut self, paint: Paint) -> u8 {
        let known = self.palette.iter().position(|&other| other == paint);
        if known.is_none() && self.palette.len() < 256 {
            self.palette.push(paint);
        }
        known.unwrap_or(self.palette.len() - 1) as u8
    }

    /// The top of the highest cube at a place.
    pub fn ground(&self, x: f32, z: f32) -> Option<Vec3> {
        let [from, to] = self.span(Vec3::new(x, -1e4, z), Vec3::new(x, 1e4, z));
        let column = from.cmplt(to).all().then(|| &self.cells[self.index(from)..][..self.size.y as usize])?;
        let top = column.iter().rposition(|&ink| ink != 0)?;
        Some(Vec3::new(x, (self.low.y + top as i32 + 1) as f32 * self.cube, z))
    }

    /// A copy of the cubes in a box.
    pub fn part(&self, corner: Vec3, opposite: Vec3) -> Self {
        let [low, high] = self.span(corner, opposite);
        let feet = (low.z..high.z).flat_map(|z| (low.x..high.x).map(move |x| IVec3::new(x, low.y, z)));
        let columns: Vec<_> = feet.map(|foot| &self.cells[self.index(foot)..][..(high.y - low.y) as usize]).collect();
        Self { cube: self.cube, low, size: high - low, cells: columns.concat(), palette: self.palette.clone() }
    }

    /// Copies the right half over the left. The grid must reach as far to either side.
    pub fn mirror(&mut self) {
        let height = self.size.y as usize;
        let half = -self.low.x;
        for (x, z) in (0..self.size.z).flat_map(|z| (0..half).map(move |x| (x, z))) {
            let [from, to] = [x, -1 - x].map(|x| self.index(IVec3::new(x, self.low.y, self.low.z + z)));
            self.cells.copy_within(from..from + height, to);
        }
    }

    pub fn finish(self) -> Figure {
        self.coated(|spot| spot.paint)
    }

    /// Finishes the model with `coat` painted over it. Costly patterns belong here, where only the surface pays.
    pub fn coated(self, coat: impl Fn(Spot) -> Paint) -> Figure {
        let (grid, coat, air) = (&self, &coat, &vec![0; self.size.y as usize][..]);
        let column = |x: i32, z: i32| match (0..grid.size.x).contains(&x) && (0..grid.size.z).contains(&z) {
            true => &grid.cells[grid.index(grid.low + IVec3::new(x, 0, z))..][..air.len()],
            false => air,
        };
        let places = (0..grid.size.z).flat_map(|z| (0..grid.size.x).map(move |x| (x, z)));
        let voxels = places.filter(|&(x, z)| column(x, z) != air).flat_map(|(x, z)| {
            let (here, sides) =
                (column(x, z), [column(x - 1, z), column(x + 1, z), column(x, z - 1), column(x, z + 1)]);
            here.iter().enumerate().filter(|(_, ink)| **ink != 0).map(move |(y, &ink)| {
                let (cell, mut paint) = (grid.low + IVec3::new(x, y as i32, z), grid.palette[usize::from(ink)]);
                let is_top = here.get(y + 1).is_none_or(|&above| above == 0);
                if is_top || here[y.saturating_sub(1)] == 0 || sides.iter().any(|side| side[y] == 0) {
                    paint = coat(Spot { at: grid.middle_of(cell), paint, is_top, luck: hash_corner(cell + 77) });
                }
                Voxel { position: cell.as_i16vec3().to_array(), colour: paint.colour, material: paint.finish as u8 }
            })
        });
        let model = Model::prepare(voxels, &MATERIALS).expect("our own models are within the limits");
        Figure { model: Arc::new(model), cube: self.cube }
    }
}
