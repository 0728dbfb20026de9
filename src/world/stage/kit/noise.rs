//! Noise. The same arguments always give the same numbers.

use glam::{IVec3, Vec2, Vec3};

use crate::world::Dice;

/// From 0 to 1, and the same all over one unit cube.
pub fn hash(at: Vec3) -> f32 {
    hash_corner(floor(at))
}

/// `Vec3::floor` is a call into the C library on a plain x86-64, and noise is most of the time that a stage takes.
pub(super) fn floor(at: Vec3) -> IVec3 {
    let towards_zero = at.as_ivec3();
    towards_zero - IVec3::from(at.cmplt(towards_zero.as_vec3()))
}

pub(super) fn hash_corner(corner: IVec3) -> f32 {
    let [x, y, z] = corner.as_uvec3().to_array();
    let mixed = x.wrapping_mul(0x8DA6_B343) ^ y.wrapping_mul(0xD816_3841) ^ z.wrapping_mul(0xCB1A_B31F);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297A_2D39) >> 8) as f32 / (1 << 24) as f32
}

/// From -1 to 1, with lumps about a unit wide.
pub fn noise(at: Vec3) -> f32 {
    let corner = floor(at);
    let inside = at - corner.as_vec3();
    let eased = inside * inside * (3.0 - 2.0 * inside);
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let value = |x, y, z| hash_corner(corner + IVec3::new(x, y, z));
    let edge = |y, z| mix(value(0, y, z), value(1, y, z), eased.x);
    let face = |z| mix(edge(0, z), edge(1, z), eased.y);
    2.0 * mix(face(0), face(1), eased.z) - 1.0
}

/// Three sizes of [`noise`] on a plane, the widest a unit across.
pub fn hills(at: Vec2) -> f32 {
    [(1.0, 0.6), (2.13, 0.28), (4.7, 0.12)]
        .iter()
        .map(|&(scale, share)| share * noise((at * scale).extend(scale)))
        .sum()
}

/// Breaks a plane into plates about a unit wide. Gives the distance to the nearest crack, and the plate's middle.
pub fn cracks(at: Vec2) -> (f32, Vec2) {
    let home = floor(at.extend(0.0));
    let (mut nearest, mut second) = ((f32::MAX, at), f32::MAX);
    for square in (0..9).map(|index| home + IVec3::new(index % 3 - 1, index / 3 - 1, 0)) {
        let middle = square.truncate().as_vec2() + Vec2::new(hash_corner(square), hash_corner(square + IVec3::Z));
        let distance = middle.distance(at);
        second = second.min(distance.max(nearest.0));
        if distance < nearest.0 {
            nearest = (distance, middle);
        }
    }
    (second - nearest.0, nearest.1)
}

/// 0 at `from` and 1 at `to`, with no corner at either.
pub fn smooth(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Dice {
    /// Dice of a thing's own, so that it stays the same however many throws its neighbours take.
    pub fn at(place: Vec3) -> Self {
        Self::new((hash(place * 4.0) * 16e6) as u64)
    }
}
