//! How commands print and fail. `println!` panics when its pipe is closed, so nothing here uses it.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use crate::{picture::Bitmap, platform::system};

#[derive(Debug)]
pub enum Failure {
    /// The cause and the cure. Exit status 1.
    Failed(String),
    /// Exit status 2.
    Usage(String),
    /// Whoever read our output has gone, as `head` does. That is no error.
    OutputClosed,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}

/// Writes one line of results to standard output.
pub fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout().lock(), "{line}").map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::OutputClosed,
        _ => Failure::Failed(format!("cannot write to standard output: {error}; send it somewhere else")),
    })
}

/// Writes one line of progress or warning to standard error.
pub fn tell(line: impl Display) {
    // If standard error is gone, there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{line}");
}

pub fn exit_status(result: Result<(), Failure>) -> ExitCode {
    let (message, status) = match result {
        Ok(()) | Err(Failure::OutputClosed) => return ExitCode::SUCCESS,
        Err(Failure::Failed(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    tell(format_args!("error: {message}"));
    system::show_error(&message);
    ExitCode::from(status)
}

pub fn save_png(bitmap: &Bitmap, path: &Path) -> Result<(), String> {
    let file = bitmap.to_png().map_err(|error| format!("cannot encode the picture: {error}"))?;
    std::fs::write(path, file)
        .map_err(|error| format!("cannot write {path:?}: {error}; name a file in a folder that you can write to"))
}

/// A path that is safe to print to a terminal.
pub fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "?")
}
