//! What a panic does: it keeps the game, writes a report, and ends the process rather than leave a frozen window.

use std::{backtrace::Backtrace, env::consts, io::Write, panic, sync::Once, thread};

use super::system;
use crate::store::Store;

// SAFETY: every C library has this function, and it takes no pointer and does not return.
unsafe extern "C" {
    /// `process::exit` would run the graphics driver's destructors under a thread that is still drawing, and crash.
    safe fn _exit(status: std::ffi::c_int) -> !;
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
            let _ = writeln!(std::io::stderr(), "error: {message}");
            system::show_error(&message);
            _exit(1);
        });
    }));
}
