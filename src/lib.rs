//! A falling-block game in 3D, drawn with wgpu.

mod audio;
mod bot;
mod cli;
mod diagram;
mod game;
mod input;
mod platform;
mod replay;
mod settings;
mod store;

pub use cli::run;
