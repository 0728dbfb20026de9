//! Pads, read on a thread of their own: through evdev on Linux, where gilrs would need libudev's headers to build,
//! and through gilrs elsewhere. Both hand the state of a pad's controls to `mapping`, which decides what was pressed.

#[cfg(target_os = "linux")]
mod codes;
#[cfg(target_os = "linux")]
mod database;
mod ignored;
#[cfg(target_os = "linux")]
mod linux;
mod mapping;
#[cfg(not(target_os = "linux"))]
mod portable;

use std::{sync::atomic::Ordering, thread};

#[cfg(target_os = "linux")]
use linux as backend;
#[cfg(not(target_os = "linux"))]
use portable as backend;

use crate::profile::input::PadEvent;

/// Returns at once. From then on another thread calls `send` as soon as any pad does anything, starting with a
/// `Connected` for each that is plugged in already.
pub fn watch(send: impl Fn(PadEvent) + Send + 'static) {
    let warn = |error| log::warn!("pads are not available: {error}; the keyboard still works");
    let thread = thread::Builder::new().name("pads".into()).spawn(move || backend::watch(&send).unwrap_or_else(warn));
    if let Err(error) = thread {
        warn(error);
    }
}

/// Lets Up combine with Left and Right, which it must not while it is the hard drop.
pub fn set_up_is_a_shift(is_a_shift: bool) {
    mapping::UP_IS_A_SHIFT.store(is_a_shift, Ordering::Relaxed);
}

/// One line for each pad that is plugged in, with the cause and the cure if it cannot be used.
pub fn describe() -> Vec<String> {
    backend::describe().iter().map(|line| crate::text::one_line(line)).collect()
}
