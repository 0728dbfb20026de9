//! The games themselves: the flat well, the pit, their replays, fumens, and games from TETR.IO.
//!
//! Everything but that importer is integers, with a seeded generator and a tick of 1 ms. Nothing here knows of clocks,
//! files or screens.

pub mod diagram;
mod history;
mod objective;
pub mod pit;
mod random;
pub mod replay;
pub mod tetrio;
pub mod well;

pub use objective::{Count, Objective};
pub use random::Random;
