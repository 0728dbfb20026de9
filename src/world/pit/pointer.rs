//! From a pixel back to a column of the pit.

use glam::{Affine3A, Vec2, Vec3};

use super::{Eye, eye::point};
use crate::{rules::pit::Stack, world::camera::Lens};

/// In cells. A line of sight can clip a corner by less, but then by less than a pixel or two.
const STEP: f32 = 0.02;

/// What a frame showed of a pit that the mouse may point into.
pub struct Pointer {
    lens: Lens,
    pit_from_world: Affine3A,
    eye: Vec3,
    stack: Stack,
}

impl Pointer {
    pub fn new(lens: Lens, eye: &Eye, stack: Stack) -> Self {
        Self { lens, pit_from_world: eye.world_from_pit.inverse(), eye: eye.at, stack }
    }

    /// The column of the last empty cell on the line of sight. So the top of a cube gives its own column, and the side
    /// of a gap gives the gap's.
    pub fn column_at(&self, pixel: Vec2) -> Option<[u8; 2]> {
        let seen = self.pit_from_world.transform_point3(self.lens.at_pixel(pixel));
        let (way, extent) = ((seen - self.eye).normalize(), point(self.stack.size().extent()));
        let [to_low, to_high] = [Vec3::ZERO, extent].map(|corner| (corner - self.eye) / way);
        let (enters, leaves) = (to_low.min(to_high).max_element(), to_low.max(to_high).min_element());
        let distances = (0..).map(|step| enters + (step as f32 + 0.5) * STEP).take_while(|&distance| distance < leaves);
        let mut cells =
            distances.map(|distance| (self.eye + way * distance).min(extent - 0.5).to_array().map(|at| at as i8));
        // Where a wall is cut away, the first may be a cube of the stack.
        let first = cells.next()?;
        let is_empty = |cell: &[i8; 3]| !self.stack.is_filled(first) && !self.stack.is_filled(*cell);
        let [x, y, _] = cells.take_while(is_empty).last().unwrap_or(first);
        Some([x as u8, y as u8])
    }
}
