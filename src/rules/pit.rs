//! The rules of the pit, where solid pieces fall down a shaft and full layers clear. One tick is one millisecond.
//!
//! Seen from above, x grows to the right, y towards the far wall and z upward from the floor. Like the flat game it is
//! integer arithmetic on a seeded generator, and it knows nothing of clocks, files or drawing.

mod assist;
mod event;
mod input;
mod piece;
mod play;
mod pose;
mod scoring;
mod setup;
mod shape;
mod size;
mod stack;
#[cfg(test)]
mod tests;

pub use event::{Event, Lock};
pub use input::{Action, Input};
pub use piece::{Piece, Set};
pub use play::Game;
pub use pose::{Pose, Shift};
pub use scoring::{MAX_LEVEL, Stats};
pub use setup::{PRESETS, Setup};
pub use shape::{Attitude, Cell, Shape, Turn};
pub use size::Size;
pub use stack::{Layer, Stack, bit, columns};
