//! Messages to and from another program, which may crash, hang, stop reading or write without end.
//!
//! Each of its three pipes has a thread, so that no call here waits longer than it was told to.

use std::{
    io::{ErrorKind, Read, Write},
    process::{Command, ExitStatus},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    Fault, MAX_LINE_BYTES, StartError,
    message::{FromBot, ToBot},
};
use crate::{
    desktop::{
        process::{self, Process},
        waiting::poll,
    },
    text::{Line, Lines, excerpt},
};

/// Lines and bytes that a program may write between two of our messages. One line is all that it needs.
const FLOOD_LINES: usize = 1000;
const FLOOD_BYTES: usize = 8 << 20;
/// Messages that may wait in either direction.
const BACKLOG: usize = 64;
/// How long a program whose output has closed, or that was told to quit, gets to exit.
const EXIT_GRACE: Duration = Duration::from_millis(300);

pub struct Link {
    pub process: Arc<Process>,
    outgoing: SyncSender<String>,
    incoming: Receiver<Line>,
    /// Returns the last thing that the program wrote to standard error.
    complaints: Option<JoinHandle<Option<String>>>,
    lines_heard: usize,
    bytes_heard: usize,
}

impl Link {
    /// Splits `command` into words as a shell would and runs it directly. Nothing in it is expanded.
    pub fn open(command: &str) -> Result<Self, StartError> {
        let words = split(command, cfg!(windows))?;
        let (program, arguments) = words.split_first().ok_or(StartError::Empty)?;
        let spawned = Process::spawn(Command::new(program).args(arguments));
        let (process, mut input, output, errors) = spawned.map_err(|error| match error.kind() {
            ErrorKind::NotFound => StartError::NotFound(excerpt(program, 200), error),
            _ => StartError::Refused(excerpt(program, 200), error),
        })?;
        let (outgoing, to_write) = mpsc::sync_channel::<String>(BACKLOG);
        thread::spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let (was_read, incoming) = mpsc::sync_channel(BACKLOG);
        thread::spawn(move || {
            Lines::new(output, MAX_LINE_BYTES).map_while(Result::ok).try_for_each(|line| was_read.send(line)).ok()
        });
        let complaints = Some(thread::spawn(move || log_complaints(errors)));
        Ok(Self { process: Arc::new(process), outgoing, incoming, complaints, lines_heard: 0, bytes_heard: 0 })
    }

    pub fn send(&mut self, message: &ToBot) {
        (self.lines_heard, self.bytes_heard) = (0, 0);
        // A program that has ended or does not read gives no proper answer either, and that is what is reported.
        let _ =
            self.outgoing.try_send(serde_json::to_string(message).expect("messages have only text for keys") + "\n");
    }

    /// The next message, or `None` at the deadline.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<FromBot>, Fault> {
        loop {
            let Some(timeout) = deadline.checked_duration_since(Instant::now()) else { return Ok(None) };
            let line = match self.incoming.recv_timeout(timeout) {
                Ok(Line::Text(line)) => line,
                Ok(Line::TooLong) => return Err(Fault::LongLine),
                Err(RecvTimeoutError::Disconnected) => return Err(self.describe_end()),
                Err(RecvTimeoutError::Timeout) => return Ok(None),
            };
            self.lines_heard += 1;
            self.bytes_heard += line.len();
            if self.lines_heard > FLOOD_LINES || self.bytes_heard > FLOOD_BYTES {
                return Err(Fault::Flood(excerpt(&line, 40)));
            }
            // Anything but a JSON object is taken for a banner or a stray log line.
            if line.starts_with('{') {
                let invalid = |error: serde_json::Error| Fault::Invalid(excerpt(&error.to_string(), 120));
                return serde_json::from_str(&line).map(Some).map_err(invalid);
            }
            log::info!("opponent: {}", excerpt(&line, 500));
        }
    }

    /// Gives the program a moment to end by itself.
    pub fn await_exit(&self) -> Option<ExitStatus> {
        poll(EXIT_GRACE, || self.process.exit_status())
    }

    fn describe_end(&mut self) -> Fault {
        let status = self.await_exit();
        self.process.kill();
        let finished = poll(EXIT_GRACE, || self.complaints.take_if(|thread| thread.is_finished()));
        let last_words = finished.and_then(|thread| thread.join().ok()?).map(|last| excerpt(&last, 160));
        Fault::Ended { status, last_words }
    }
}

/// Passes the program's standard error to the log until it closes, and returns the last line.
fn log_complaints(errors: impl Read) -> Option<String> {
    // A panicking Rust program ends with advice on backtraces, which says nothing of the cause.
    let lines = process::lines(errors, MAX_LINE_BYTES).filter(|line| !line.starts_with("note: "));
    lines.inspect(|line| log::info!("opponent: {}", excerpt(line, 500))).last()
}

/// On Windows a backslash belongs to a path, and escapes nothing.
fn split(command: &str, windows: bool) -> Result<Vec<String>, StartError> {
    // No argument can hold a zero character, so it is free to stand in for the backslashes meanwhile.
    let protected = if windows { command.replace('\\', "\0") } else { command.to_owned() };
    let words = shell_words::split(&protected).map_err(|_| StartError::OpenQuote)?;
    Ok(words.into_iter().map(|word| if windows { word.replace('\0', "\\") } else { word }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_words_and_nothing_is_expanded() {
        assert_eq!(
            split(r#" ./my\ bot "a b" $HOME *; 'c d'"#, false).unwrap(),
            ["./my bot", "a b", "$HOME", "*;", "c d"]
        );
        assert!(matches!(split("bot 'a", false), Err(StartError::OpenQuote)));
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split(r#""C:\My Bots\bot.exe" \\server\share\a.json 'D:\x\' "E:\y\""#, true).unwrap();
        assert_eq!(words, [r"C:\My Bots\bot.exe", r"\\server\share\a.json", r"D:\x\", r"E:\y\"]);
    }
}
