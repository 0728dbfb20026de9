//! Resets the X server's idle time, which its own screensaver and the desktops' all go by.

use std::{
    error::Error,
    io,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};

/// No desktop offers a delay below a minute.
const RESET_INTERVAL: Duration = Duration::from_secs(20);

/// Until the sender is dropped.
pub fn keep_resetting() -> io::Result<mpsc::Sender<()>> {
    let (sender, dropped) = mpsc::channel();
    let reset = move || -> Result<(), Box<dyn Error>> {
        let (server, _) = x11rb::connect(None)?;
        loop {
            server.force_screen_saver(ScreenSaver::RESET)?.check()?;
            if dropped.recv_timeout(RESET_INTERVAL) != Err(RecvTimeoutError::Timeout) {
                return Ok(());
            }
        }
    };
    let report = |error| log::info!("cannot hold the screensaver off: {error}");
    thread::Builder::new().name("screensaver".into()).spawn(move || reset().unwrap_or_else(report))?;
    Ok(sender)
}
