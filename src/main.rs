//! The `tetris3d` binary.

// A double-click opens no console. Commands attach to the terminal's when there is one.
#![cfg_attr(windows, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    tetris3d::run()
}
