//! A falling-block game in 3D, drawn with wgpu.
//!
//! The library is the whole game, but it exports only the entry point and replays. To drive the rules from another
//! program, use `tetris3d sim`.
//!
//! ```no_run
//! let replay = tetris3d::Replay::decode(&std::fs::read("game.t3r")?)?;
//! replay.verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

#[cfg(test)]
mod allocations;
mod app;
mod audio;
mod benchmark;
mod bot;
mod challenge;
mod cli;
mod clip;
mod diagram;
mod game;
mod input;
mod modes;
mod online;
mod picture;
mod pit;
mod platform;
mod render;
mod replay;
mod review;
mod scene;
mod settings;
mod solver;
mod store;
mod text;
mod trainer;
mod voxels;

#[doc(hidden)]
pub use benchmark::workloads;
pub use cli::run;
pub use replay::{Replay, ReplayError};
