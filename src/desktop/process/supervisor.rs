//! Listening to a child process of our own, which answers in lines of JSON and may crash or hang at any time.

use std::{
    collections::VecDeque,
    io::{self, Read},
    process::{Command, ExitStatus},
    sync::{
        Arc,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use serde::de::DeserializeOwned;

use super::Process;
use crate::{desktop::waiting::poll, text::excerpt};

/// The longest line is the benchmark's report, of about 6 MB.
const MAX_LINE_BYTES: usize = 64 << 20;
/// Lines that may wait to be read.
const BACKLOG: usize = 16;
/// How many of its last lines that were no answer are kept.
const LAST_WORDS: usize = 3;
/// How long it may live on after it has closed its output.
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum NoAnswer {
    #[error("it crashed ({status}){}", .last_words.iter().map(|line| format!("\n{line}")).collect::<String>())]
    Ended { status: ExitStatus, last_words: VecDeque<String> },
    #[error("it hung, and was stopped after {} s", .0.as_secs())]
    Hung(Duration),
}

/// Dropping it ends the child, unless someone else holds the process.
pub struct Supervisor {
    pub process: Arc<Process>,
    /// The cause in the last error that it printed, as a command does that fails.
    pub complaint: Option<String>,
    lines: Receiver<String>,
    last_words: VecDeque<String>,
}

impl Supervisor {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let (process, _, output, errors) = Process::spawn(command)?;
        let (sender, lines) = mpsc::sync_channel(BACKLOG);
        forward(output, sender.clone());
        forward(errors, sender);
        Ok(Self { process: Arc::new(process), complaint: None, lines, last_words: VecDeque::new() })
    }

    /// The next answer. Any other line, such as a driver's own, goes to the log.
    pub fn receive<T: DeserializeOwned>(&mut self, timeout: Duration) -> Result<T, NoAnswer> {
        let began = Instant::now();
        let left = || timeout.saturating_sub(began.elapsed());
        while !left().is_zero()
            && let Ok(line) = self.lines.recv_timeout(left())
        {
            match serde_json::from_str(&line) {
                Ok(answer) => return Ok(answer),
                Err(_) => self.note(line),
            }
        }
        if let Some(status) = poll(left().min(EXIT_TIMEOUT), || self.process.exit_status()) {
            return Err(NoAnswer::Ended { status, last_words: std::mem::take(&mut self.last_words) });
        }
        self.process.kill();
        // One that is stuck in its driver may take for ever to die, so another thread holds it until then.
        let process = Arc::clone(&self.process);
        thread::spawn(move || poll(Duration::MAX, || process.exit_status()));
        Err(NoAnswer::Hung(began.elapsed()))
    }

    fn note(&mut self, line: String) {
        log::warn!("{}", excerpt(&line, 500));
        if let Some(cause) = line.strip_prefix("error: ") {
            self.complaint = Some(excerpt(cause, 300));
        }
        if self.last_words.len() == LAST_WORDS {
            self.last_words.pop_front();
        }
        self.last_words.push_back(line);
    }
}

fn forward(pipe: impl Read + Send + 'static, sender: SyncSender<String>) {
    thread::spawn(move || super::lines(pipe, MAX_LINE_BYTES).try_for_each(|line| sender.send(line)));
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Supervisor {
        Supervisor::start(Command::new("sh").args(["-c", script])).unwrap()
    }

    #[test]
    fn what_a_child_answered_before_it_died_counts_and_its_last_words_are_quoted() {
        let mut child = shell(r#"echo 7; printf 'a\nb\nc\nd'; kill -s KILL $$"#);
        let [first, second] = [(); 2].map(|()| child.receive::<u8>(Duration::from_secs(60)));
        assert_eq!(first.unwrap(), 7);
        assert_eq!(second.unwrap_err().to_string(), "it crashed (signal: 9 (SIGKILL))\nb\nc\nd");
    }

    #[test]
    fn a_child_that_never_answers_is_stopped_whether_it_is_silent_or_chatters_or_closes_its_output() {
        for script in ["sleep 600", "yes", "exec sleep 600 >&- 2>&-"] {
            let mut child = shell(script);
            assert!(matches!(child.receive::<u8>(Duration::from_secs(1)), Err(NoAnswer::Hung(_))), "{script}");
            assert!(poll(Duration::from_secs(60), || child.process.exit_status()).is_some(), "{script}");
        }
    }
}
