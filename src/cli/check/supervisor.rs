//! Listening to a child process that may crash or hang at any time.

use std::{
    collections::VecDeque,
    io::Read,
    process::Command,
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::child::Answer;
use crate::{
    desktop::tbp::Process,
    text::{Line, Lines},
};

/// The longest answer is a picture of under a megabyte.
const MAX_LINE_BYTES: usize = 4 << 20;
/// Lines that may wait to be read.
const BACKLOG: usize = 16;
/// How many of its last lines that were no answer are quoted when a child dies.
const LAST_WORDS: usize = 3;
const EXIT_POLL: Duration = Duration::from_millis(10);

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Failed(String),
    #[error("it hung, and was stopped after {} s", .0.as_secs())]
    Hung(Duration),
}

/// Dropping it ends the child.
pub struct Supervisor {
    process: Option<Process>,
    lines: Receiver<String>,
    last_words: VecDeque<String>,
    /// For each answer.
    timeout: Duration,
}

impl Supervisor {
    pub fn start(command: &mut Command, timeout: Duration) -> Result<Self, Fault> {
        let (process, _, output, errors) =
            Process::spawn(command).map_err(|error| Fault::Failed(format!("it could not be started: {error}")))?;
        let (sender, lines) = mpsc::sync_channel(BACKLOG);
        forward(output, sender.clone());
        forward(errors, sender);
        Ok(Self { process: Some(process), lines, last_words: VecDeque::new(), timeout })
    }

    /// The next answer, which is never [`Answer::Failed`].
    pub fn receive(&mut self) -> Result<Answer, Fault> {
        let deadline = Instant::now() + self.timeout;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) => match serde_json::from_str(&line) {
                    Ok(Answer::Failed(cause)) => return Err(Fault::Failed(cause)),
                    Ok(answer) => return Ok(answer),
                    Err(_) => self.note(line),
                },
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => match self.process.as_ref().and_then(Process::exit_status) {
                    Some(status) => {
                        let words: String = self.last_words.iter().map(|line| format!("\n{line}")).collect();
                        return Err(Fault::Failed(format!("it crashed ({status}){words}")));
                    }
                    None => thread::sleep(EXIT_POLL),
                },
            }
        }
        // A process that is stuck in its driver may take for ever to die, so it is not waited for here.
        if let Some(process) = self.process.take() {
            process.kill();
            thread::spawn(move || drop(process));
        }
        Err(Fault::Hung(self.timeout))
    }

    fn note(&mut self, line: String) {
        log::warn!("{line}");
        if self.last_words.len() == LAST_WORDS {
            self.last_words.pop_front();
        }
        self.last_words.push_back(line);
    }
}

fn forward(stream: impl Read + Send + 'static, sender: SyncSender<String>) {
    thread::spawn(move || {
        Lines::new(stream, MAX_LINE_BYTES).map_while(Result::ok).try_for_each(|line| match line {
            Line::Text(text) if !text.is_empty() => sender.send(text),
            _ => Ok(()),
        })
    });
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, timeout_s: u64) -> Supervisor {
        Supervisor::start(Command::new("sh").args(["-c", script]), Duration::from_secs(timeout_s)).unwrap()
    }

    #[test]
    fn what_a_child_answered_before_it_died_counts_and_its_last_words_are_quoted() {
        let mut child = shell(r#"echo '{"Adapters":[]}'; printf 'a\nb\nc\nd'; kill -s KILL $$"#, 60);
        assert!(matches!(child.receive(), Ok(Answer::Adapters(_))));
        assert_eq!(child.receive().err().unwrap().to_string(), "it crashed (signal: 9 (SIGKILL))\nb\nc\nd");
    }

    #[test]
    fn a_child_that_never_answers_is_stopped_whether_it_is_silent_or_chatters_or_closes_its_output() {
        for script in ["sleep 600", "yes", "exec sleep 600 >&- 2>&-"] {
            assert!(matches!(shell(script, 1).receive(), Err(Fault::Hung(_))), "{script}");
        }
    }
}
