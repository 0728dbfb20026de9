//! How commands print and fail. `println!` panics when its pipe is closed, so nothing here uses it.

mod file;

use std::{
    error::Error,
    fmt::Display,
    io::{self, BufWriter, Write},
    path::Path,
    process::ExitCode,
};

pub use self::file::{OutputFile, check_writable};
pub use crate::text::{shown, tell};
use crate::{
    desktop::{store, system},
    render::picture::Bitmap,
    text::Terminal,
};

pub const WRONG_USAGE: u8 = 2;

#[derive(Debug)]
pub enum Failure {
    /// The cause and the cure. Exit status 1.
    Failed(String),
    /// Exit status 2.
    Usage(String),
    /// Whoever read our output has gone, as `head` does. That is no error.
    OutputClosed,
}

/// Our errors each name their cause and cure.
impl<E: Into<Box<dyn Error>>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Failed(error.into().to_string())
    }
}

pub fn usage<T>(message: impl Display) -> Result<T, Failure> {
    Err(Failure::Usage(message.to_string()))
}

/// Writes one line of results to standard output.
pub fn print(line: impl Display) -> Result<(), Failure> {
    print_with(|output| write!(output, "{line}"))
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    print_with(|output| Ok(serde_json::to_writer(output, value)?))
}

fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut output = Terminal(BufWriter::new(io::stdout().lock()));
    let written = write(&mut output).and_then(|()| writeln!(output)).and_then(|()| output.flush());
    written.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::OutputClosed,
        _ => Failure::Failed(format!("cannot write to standard output: {error}; send it somewhere else")),
    })
}

pub fn warn(warning: impl Display) {
    tell(format_args!("warning: {warning}"));
}

pub fn exit_status(result: Result<(), Failure>) -> ExitCode {
    let (message, status) = match result {
        Ok(()) | Err(Failure::OutputClosed) => return ExitCode::SUCCESS,
        Err(Failure::Failed(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, WRONG_USAGE),
    };
    tell(format_args!("error: {message}"));
    system::show_error(&message);
    ExitCode::from(status)
}

pub fn save_png(bitmap: &Bitmap, path: &Path) -> Result<(), Failure> {
    save(path, &bitmap.to_png().map_err(|error| format!("cannot encode the picture: {error}"))?)
}

/// Leaves either the older file or the new one, whatever happens.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let mut file = OutputFile::create(path)?;
    file.write_all(bytes).map_err(|error| cannot_write(path, &error))?;
    file.finish()
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let (cause, cure) = match error.kind() {
        io::ErrorKind::NotFound => ("there is no such folder".into(), "create it, or name another"),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            (store::cause(error), "make room, or name a file on another disk")
        }
        _ => (store::cause(error), "name a file in a folder that you can write to"),
    };
    format!("cannot write {}: {cause}; {cure}", shown(path)).into()
}
