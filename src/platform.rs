//! Window, threads, keyboard, pads and sound output. It knows nothing of the rules.

pub mod layout;
pub mod pads;
pub mod sound;
pub mod system;
