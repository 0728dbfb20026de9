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
mod audio;
mod cli;
mod desktop;
mod online;
mod profile;
#[allow(missing_docs, reason = "only `unstable` exports from it")]
mod render;
mod rules;
mod search;
mod text;
#[allow(missing_docs, reason = "only `unstable` exports from it")]
mod ui;
mod world;

/// What `examples/cubes.rs` draws with, and the image tests compare with. It may change in any release.
#[doc(hidden)]
pub mod unstable {
    pub use crate::{
        cli::check::compare::{Difference, coarse_png},
        render::{
            AdapterChoice, Gpu, Measuring, Offscreen, Quality, Renderer, Style,
            picture::{Bitmap, Camera, Colour, Cube, Picture, Quad, Sheet},
        },
        ui::kit::font::Font,
    };
}

pub use crate::cli::run;
#[doc(hidden)]
pub use crate::cli::workloads;
pub use crate::rules::replay::{Replay, ReplayError};
