//! Window, threads, keyboard, pads and sound output. It knows nothing of the rules.
//!
//! The event thread (`window`) stamps each input and queues it (`inbox`). The game thread (`game_thread`) acquires a
//! frame (`display`), runs the app up to now (`cabinet`), draws, and carries out what the app asked for (`services`).

pub mod cabinet;
mod clipboard;
mod crash;
pub mod display;
#[cfg(debug_assertions)]
mod drills;
mod game_thread;
pub mod inbox;
pub mod launch;
mod layout;
pub mod link;
pub mod pads;
mod services;
pub mod sound;
pub mod system;
pub mod window;
