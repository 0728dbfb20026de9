//! Why the window cannot be opened, or kept open.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "cannot open a display; run this in a desktop session, with DISPLAY or WAYLAND_DISPLAY set and libXcursor and \
         libXi installed\n(`screenshot`, `bench` and `sim` need none)"
    )]
    NoDisplay,
    #[error("a keyboard library is missing; install libxkbcommon-x11 (Debian: libxkbcommon-x11-0)")]
    NoKeyboardLibrary,
    #[error("cannot start a thread: {0}")]
    NoThread(io::Error),
    #[error("cannot open a window ({0}); try a smaller --size")]
    NoWindow(winit::error::OsError),
    #[error(transparent)]
    NoAdapter(#[from] crate::render::GpuError),
    #[error("the saved files could not be read")]
    NoFiles,
    #[error("the connection to the display was lost; start the game again")]
    DisplayLost,
    #[error("drawing keeps failing: {0}\nYour game is saved. Try another --backend.")]
    KeepsFailing(String),
    #[error(transparent)]
    NotSaved(#[from] crate::desktop::store::NotSaved),
    #[error("the game did not end properly; the last few seconds may be lost")]
    Unfinished,
}

/// Why an adapter cannot draw in the window.
#[derive(Debug, thiserror::Error)]
pub enum SurfaceError {
    #[error("the window has closed")]
    Closed,
    #[error(transparent)]
    Refused(#[from] wgpu::CreateSurfaceError),
    #[error("it cannot draw in this window")]
    NoFormat,
    #[error("{0}")]
    Fault(String),
}
