//! The sculptor's kit that every stage is made with.
//!
//! A generator fills a [`Grid`] with shapes, gives its surface a coat of paint, and so gets a [`Figure`]. Lengths are
//! in the well's cells whatever the size of the grid's cubes, so a lower tier can sculpt the same place more coarsely.

mod grid;
mod noise;
mod paint;
mod shapes;

pub use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
pub use grid::{Figure, Grid, Spot};
pub use noise::{cracks, hash, hills, noise, smooth};
pub use paint::{Finish, Paint, ramp};
pub use shapes::around;

pub use crate::world::Dice;
