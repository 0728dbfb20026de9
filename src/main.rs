//! The `tetris3d` binary.

// A double-click opens no console. Commands attach to the terminal's when there is one.
#![cfg_attr(windows, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    // The game takes no text, yet Xlib and xkbcommon would each parse thousands of compose sequences. Sent to a missing
    // file, Xlib, which is far the slower, does without. xkbcommon would complain of an empty one.
    // SAFETY: no other thread exists yet.
    #[cfg(target_os = "linux")]
    unsafe {
        std::env::set_var("XCOMPOSEFILE", "/nonexistent");
    }
    tetris3d::run()
}
