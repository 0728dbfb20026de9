//! Where the pit stands in the world, whose y is upward.
//!
//! The middle of its floor is the origin, and the side that is nearest the eye faces along z. So after a walk round the
//! pit the world is as it was, and it is the pit and its crown that have turned.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Mat3, Vec3, Vec3Swizzles};

use super::eye::point;
use crate::rules::pit::Size;

/// The width of the mouth that the shafts are sculpted for, in cells.
pub const USUAL_WIDTH: f32 = 5.0;
/// The way out through each wall: far, left, near and right. Each is the one before, turned a quarter about y.
pub const OUTWARDS: [Vec3; 4] = [Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z, Vec3::X];
/// How far the view from the side is from square to the near wall, in radians.
pub const SIDE_YAW: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Site {
    /// The pit's width, height and depth.
    pub extent: Vec3,
    pub eye: Vec3,
    /// From 0 above the shaft, to 1 beside it.
    pub aside: f32,
    /// How far the eye has walked round the pit: the nearest whole number of quarters, and the radians beyond that.
    pub quarters: usize,
    pub off_square: f32,
}

impl Site {
    /// Stages have no back, so they are turned by this to face the eye.
    pub fn stage_yaw(self) -> f32 {
        SIDE_YAW + self.off_square
    }

    /// How far the eye is on the inner side of a wall.
    pub fn clearance(self, side: usize) -> f32 {
        (self.lip(side) - self.eye).dot(OUTWARDS[side])
    }

    /// A wall that would hide the pit is cut away.
    pub fn is_standing(self, side: usize) -> bool {
        self.clearance(side) > 0.0
    }

    /// The sides whose corner at the right is there, which it is if either of its walls is.
    pub fn corners(self) -> impl Iterator<Item = usize> {
        (0..4).filter(move |&side| self.is_standing(side) || self.is_standing((side + 3) % 4))
    }

    /// The right end of a wall's top edge.
    pub fn corner(self, side: usize) -> Vec3 {
        self.lip(side) + self.lip((side + 3) % 4).with_y(0.0)
    }

    /// The size of the shaft's dressing, so that every square pit is composed alike. Any other has it at full size.
    pub fn scale(self) -> f32 {
        if self.extent.x == self.extent.z { self.extent.x / USUAL_WIDTH } else { 1.0 }
    }

    /// The middle of a wall's top edge.
    pub fn lip(self, side: usize) -> Vec3 {
        (OUTWARDS[side] * self.extent / 2.0).with_y(self.extent.y)
    }

    /// The way along a wall, from left to right as it is seen from inside, and its length.
    pub fn along(self, side: usize) -> (Vec3, f32) {
        let way = OUTWARDS[(side + 3) % 4];
        (way, way.abs().dot(self.extent))
    }

    pub fn width(self) -> f32 {
        self.extent.xz().max_element()
    }
}

/// From the pit's own grid, with z upward, after `quarters` of a walk round it.
pub fn world_from_pit(size: Size, quarters: usize) -> Affine3A {
    let turn = Mat3::from_rotation_y(-FRAC_PI_2 * quarters as f32) * Mat3::from_rotation_x(-FRAC_PI_2);
    let exact = Mat3::from_cols_array(&turn.to_cols_array().map(f32::round));
    Affine3A::from_mat3(exact) * Affine3A::from_translation(-point(size.extent()).with_z(0.0) / 2.0)
}
