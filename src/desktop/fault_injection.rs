//! Faults on demand, so that tests can watch the real window recover. Only debug builds have this.
//!
//! With `TETRIS3D_FAULTS` set to a list such as `timeout,device`, each press of F9 causes the next one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use wgpu::{CurrentSurfaceTexture, SurfaceTexture};

use super::{
    display::{Display, Missed},
    inbox::{Inbox, Message},
};
use crate::{
    profile::input::{Button, Key},
    ui::Event,
};

static ASKED: AtomicUsize = AtomicUsize::new(0);
static DONE: AtomicUsize = AtomicUsize::new(0);

pub fn watch(message: &Message, inbox: &Inbox) {
    if matches!(message, Message::App(Event::Button { button: Button::Key(Key::F9), down: true, .. })) {
        ASKED.fetch_add(1, Relaxed);
        // A fault comes when a frame is acquired, and a still screen would ask for none.
        inbox.post(Message::Redraw);
    }
}

/// Returns something if the fault takes the place of acquiring a frame.
pub fn run(display: &mut Display) -> Option<Result<SurfaceTexture, Missed>> {
    let next = DONE.fetch_update(Relaxed, Relaxed, |done| (done < ASKED.load(Relaxed)).then_some(done + 1)).ok()?;
    match std::env::var("TETRIS3D_FAULTS").ok()?.split(',').nth(next)? {
        "timeout" => return Some(display.sort(CurrentSurfaceTexture::Timeout)),
        "outdated" => return Some(display.sort(CurrentSurfaceTexture::Outdated)),
        "lost" => return Some(display.sort(CurrentSurfaceTexture::Lost)),
        "device" => display.gpu.device.destroy(),
        "memory" => display.gpu.pretend_to_be_out_of_memory(),
        "panic" => panic!("an injected fault on the game thread"),
        "panic-elsewhere" => drop(std::thread::spawn(|| panic!("an injected fault on another thread"))),
        unknown => log::warn!("there is no fault called {unknown}"),
    }
    None
}
