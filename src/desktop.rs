//! Window, threads, devices, files, sockets and child processes.
//!
//! The event thread (`window`) stamps each input and queues it (`inbox`). The game thread (`game_thread`) acquires a
//! frame (`presenter`), runs the app up to now (`frame_driver`), draws, and carries out what the app asked for (`services`).

mod auto_quality;
pub mod clip;
mod clipboard;
mod connection;
mod crash;
pub mod display;
pub mod error;
#[cfg(debug_assertions)]
mod fault_injection;
pub mod frame_driver;
mod game_thread;
mod governor;
pub mod gpu_devices;
mod hdr;
pub mod inbox;
mod keyboard;
pub mod launch;
mod layout;
pub mod network;
pub mod opening;
mod opponent;
mod pacing;
pub mod pads;
pub mod presenter;
pub mod process;
pub mod quality;
mod renderers;
mod screensaver;
mod services;
mod shader_watch;
mod sharing;
pub mod sound;
pub mod stages;
pub mod store;
pub mod system;
pub mod tbp;
#[cfg(test)]
mod tests;
mod tour;
mod waiting;
mod wheel;
pub mod window;
pub mod window_proxy;
pub mod workers;

pub use game_thread::unix_seconds;
