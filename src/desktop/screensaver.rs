//! Keeps the screen awake during play, since no system counts a pad as someone being there.

#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod x11;

use std::{any::Any, error::Error, sync::Arc};

use winit::window::Window;

/// The screensaver is held off until this is dropped. Windows ties that to a thread, so keep it on the main one.
pub type Inhibition = Box<dyn Any>;

pub fn inhibit(window: &Arc<Window>) -> Option<Inhibition> {
    ask_system(window).inspect_err(|error| log::info!("cannot hold the screensaver off: {error}")).ok()
}

#[cfg(target_os = "linux")]
fn ask_system(window: &Arc<Window>) -> Result<Inhibition, Box<dyn Error>> {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

    // The `keepawake` crate would bring in a D-Bus client, and panics if the desktop's service goes away.
    Ok(match window.display_handle()?.as_raw() {
        RawDisplayHandle::Wayland(_) => Box::new(wayland::Inhibitor::new(Arc::clone(window))?),
        _ => Box::new(x11::keep_resetting()?),
    })
}

#[cfg(not(target_os = "linux"))]
fn ask_system(_: &Arc<Window>) -> Result<Inhibition, Box<dyn Error>> {
    Ok(Box::new(keepawake::Builder::default().display(true).reason("Tetris 3D is being played").create()?))
}
