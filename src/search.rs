//! Whatever looks ahead: moves and key paths, the bots, the perfect-clear solver, the review and the trainer's drills.

pub mod bot;
pub mod habits;
mod progress;
pub mod review;
pub mod solver;
pub mod trainer;

pub use progress::{Progress, Watcher};
