//! Messages to and from another program, which may crash, hang, stop reading or write without end.
//!
//! Each of its three pipes has a thread, so that no call here waits longer than it was told to.

use std::{
    io::{self, BufReader, Read, Write},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    lines::{excerpt, read_line},
    message::{FromBot, ToBot},
    process::Process,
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
    incoming: Receiver<io::Result<String>>,
    /// Returns the last thing that the program wrote to standard error.
    complaints: Option<JoinHandle<String>>,
    lines_heard: usize,
    bytes_heard: usize,
}

impl Link {
    pub fn open(command: &str) -> Result<Self, String> {
        let (process, mut input, output, errors) = Process::start(command)?;
        let (outgoing, to_write) = mpsc::sync_channel::<String>(BACKLOG);
        thread::spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let (was_read, incoming) = mpsc::sync_channel(BACKLOG);
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            std::iter::from_fn(|| read_line(&mut output).transpose()).try_for_each(|line| was_read.send(line)).ok()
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

    /// The next message, or `None` at the deadline. An error says what the program did, as in "crashed".
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<FromBot>, String> {
        loop {
            let Some(patience) = deadline.checked_duration_since(Instant::now()) else { return Ok(None) };
            let line = match self.incoming.recv_timeout(patience) {
                Ok(Ok(line)) => line,
                Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    return Err(format!("flooded its output: {error}"));
                }
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => return Err(self.describe_end()),
                Err(RecvTimeoutError::Timeout) => return Ok(None),
            };
            self.lines_heard += 1;
            self.bytes_heard += line.len();
            if self.lines_heard > FLOOD_LINES || self.bytes_heard > FLOOD_BYTES {
                return Err(format!("flooded its output with lines such as \"{}\"", excerpt(&line, 40)));
            }
            // Anything but a JSON object is taken for a banner or a stray log line.
            if line.starts_with('{') {
                let invalid = |error: serde_json::Error| {
                    format!("sent an invalid message ({})", excerpt(&error.to_string(), 120))
                };
                return serde_json::from_str(&line).map(Some).map_err(invalid);
            }
            log::info!("opponent: {}", excerpt(&line, 500));
        }
    }

    /// Gives the program a moment to end by itself.
    pub fn await_exit(&self) -> Option<std::process::ExitStatus> {
        within_grace(|| self.process.exit_status())
    }

    fn describe_end(&mut self) -> String {
        let end = match self.await_exit() {
            Some(status) if status.success() => "exited too soon".to_owned(),
            Some(status) => format!("crashed ({status})"),
            None => "closed its output".to_owned(),
        };
        self.process.kill();
        let finished = within_grace(|| self.complaints.take_if(|thread| thread.is_finished()));
        match finished.and_then(|thread| thread.join().ok()).filter(|last| !last.is_empty()) {
            Some(last) => format!("{end}, saying \"{}\"", excerpt(&last, 160)),
            None => end,
        }
    }
}

fn within_grace<T>(mut ready: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + EXIT_GRACE;
    loop {
        match ready() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
            outcome => return outcome,
        }
    }
}

/// Passes the program's standard error to the log until it closes, and returns the last line.
fn log_complaints(errors: impl Read) -> String {
    let (mut errors, mut last) = (BufReader::new(errors), String::new());
    loop {
        match read_line(&mut errors) {
            // A panicking Rust program ends with advice on backtraces, which says nothing of the cause.
            Ok(Some(line)) if line.is_empty() || line.starts_with("note: ") => {}
            Ok(Some(line)) => {
                log::info!("opponent: {}", excerpt(&line, 500));
                last = line;
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {}
            Ok(None) | Err(_) => return last,
        }
    }
}
