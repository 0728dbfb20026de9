//! Where the pit stands in the world, whose y is upward.
//!
//! The middle of its floor is the origin, and the side that is nearest the eye faces along z. So after a walk round the
//! pit the world is as it was, and it is the pit that has turned.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Mat3, Vec3, Vec3Swizzles};

use super::eye::point;
use crate::rules::pit::Size;

/// The width of the mouth that the shafts are sculpted for, in cells.
pub const USUAL_WIDTH: f32 = 5.0;
/// The way out through each wall: far, left, near and right. Each is the one before, turned a quarter about y.
pub const OUTWARDS: [Vec3; 4] = [Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z, Vec3::X];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// The pit's width, height and depth.
    pub extent: Vec3,
    /// For each of [`OUTWARDS`], whether that wall is there. One that would hide the pit is cut away.
    pub standing: [bool; 4],
    /// From 0 above the shaft, to 1 beside it.
    pub aside: f32,
    /// Stages have no back, so they are turned by this to face the eye.
    pub stage_yaw: f32,
}

impl Site {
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
