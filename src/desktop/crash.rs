//! Sudden ends. Each keeps the game, and a panic also writes a report and leaves no frozen window.

use std::{
    backtrace::Backtrace,
    env::consts,
    panic,
    sync::{Mutex, Once},
    thread,
};

use super::{store::Store, system, waiting::lock};
use crate::text;

// SAFETY: every C library has these functions, and any argument of these types suits them.
unsafe extern "C" {
    /// `process::exit` would run the graphics driver's destructors under a thread that is still drawing, and crash.
    safe fn _exit(status: std::ffi::c_int) -> !;
    safe fn atexit(callback: extern "C" fn()) -> std::ffi::c_int;
}

pub fn install(store: Store) {
    // A second thread that panics meanwhile waits here until the first has ended the process.
    let first = Once::new();
    panic::set_hook(Box::new(move |panic| {
        first.call_once(|| {
            system::restore_sticky_keys();
            store.rescue();
            let report = format!(
                "Tetris 3D {} on {} {}\nThread {:?} {panic}\n\n{}",
                env!("CARGO_PKG_VERSION"),
                consts::OS,
                consts::ARCH,
                thread::current().name().unwrap_or("unnamed"),
                Backtrace::force_capture(),
            );
            let cure = match store.write_crash_report(&report) {
                Ok(path) => format!("Please send us {}", path.display()),
                Err(_) => format!("Please send us this:\n{report}"),
            };
            let message = format!("Tetris 3D has hit a bug. A game in progress is kept under CONTINUE.\n{cure}");
            text::tell(format_args!("error: {message}"));
            system::show_error(&message);
            _exit(1);
        });
    }));
}

static GUARDED: Mutex<Option<Store>> = Mutex::new(None);

/// While this lives, the game is kept even if a C library calls `exit`, as Xlib does when it loses its server.
#[must_use]
pub struct ExitGuard(());

impl ExitGuard {
    /// Call it once the driver is loaded: the last callback runs first, and the driver's own may crash.
    pub fn new(store: Store) -> Self {
        *lock(&GUARDED) = Some(store);
        // The event thread and the game thread both use Xlib. If both call `exit`, the later must be held up too.
        for _ in 0..2 {
            atexit(rescue_at_exit);
        }
        Self(())
    }
}

impl Drop for ExitGuard {
    fn drop(&mut self) {
        *lock(&GUARDED) = None;
    }
}

extern "C" fn rescue_at_exit() {
    let guarded = lock(&GUARDED);
    let Some(store) = guarded.clone() else { return };
    system::restore_sticky_keys();
    // This thread has already lost its thread-local storage.
    let _ = thread::Builder::new().spawn(move || store.rescue()).map(thread::JoinHandle::join);
    let message = "the display or its driver ended the game; start it again, and CONTINUE has any game in progress";
    text::tell(format_args!("error: {message}"));
    _exit(1);
}
