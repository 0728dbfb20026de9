//! What the tests that draw share.

use std::process::Command;

/// The game, on the backend that `TETRIS3D_TEST_BACKEND` names. `TETRIS3D_TEST_COMMAND` replaces the binary, as with
/// a wrapper for Wine.
pub fn tetris3d() -> Command {
    let mut command =
        Command::new(std::env::var_os("TETRIS3D_TEST_COMMAND").unwrap_or(env!("CARGO_BIN_EXE_tetris3d").into()));
    command.args(["--backend", &std::env::var("TETRIS3D_TEST_BACKEND").unwrap_or("auto".into())]);
    // wgpu's own validation ends the command. What a driver's validation layer says is only logged.
    command.env("RUST_LOG", "warn").env("RUST_LOG_STYLE", "never");
    command
}

pub fn assert_no_validation_message(log: &str) {
    assert!(!["VALIDATION [", "Validation Error", "Validation Warning"].iter().any(|mark| log.contains(mark)), "{log}");
}
