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
#[allow(missing_docs, reason = "only `unstable` exports from it")]
mod picture;
mod pit;
mod platform;
#[allow(missing_docs, reason = "only `unstable` exports from it")]
mod render;
mod replay;
mod review;
#[allow(missing_docs, reason = "only `unstable` exports from it")]
mod scene;
mod settings;
mod solver;
mod store;
mod text;
mod trainer;
mod voxels;

/// What `examples/cubes.rs` draws with. It may change in any release.
#[doc(hidden)]
pub mod unstable {
    pub use crate::{
        picture::{Bitmap, Camera, Colour, Cube, Picture, Quad, Sheet},
        render::{AdapterChoice, Gpu, Measuring, Offscreen, Quality, Renderer, Style},
        scene::Font,
    };
}

#[doc(hidden)]
pub use benchmark::workloads;
pub use cli::run;
pub use replay::{Replay, ReplayError};
