//! The program that `--opponent` names, as it plays in Versus. A thread puts the game's questions to it.

#[cfg(all(test, unix))]
mod tests;

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use super::{
    process::Process,
    tbp::{Fault, Remote, StartError},
};
use crate::{
    search::{Progress, bot::Situation},
    ui::jobs::{Answer, Ticketed},
};

/// How long it thinks about each piece.
const THINKING_TIME: Duration = Duration::from_millis(200);
/// A program that is asked nothing for this long is told to stop, or it would fill the memory during a pause.
const IDLE_TIMEOUT: Duration = Duration::from_secs(2);

/// Dropping it ends the program.
pub struct Opponent {
    /// Of the game that started it, which cancels this when it closes.
    pub ticket: Arc<Progress>,
    questions: Sender<Ticketed<Situation>>,
    process: Arc<Process>,
}

impl Opponent {
    /// Does not wait for the program. Its name and any forfeit are delivered under `ticket`.
    pub fn start(
        command: &str,
        ticket: Arc<Progress>,
        deliver: impl Fn(Ticketed<Answer>) + Send + 'static,
    ) -> Result<Self, StartError> {
        let mut remote = Remote::start(command)?;
        let (questions, asked) = mpsc::channel();
        let opponent = Self { ticket: Arc::clone(&ticket), questions, process: remote.process() };
        thread::spawn(move || {
            let tell = |value| deliver(Ticketed { ticket: Arc::clone(&ticket), value });
            let greeted = remote.shake_hands().map(|name| tell(Answer::ProgramReady(name)));
            if let Err(fault) = greeted.and_then(|()| relay(&mut remote, &asked, &deliver)) {
                remote.process().kill();
                tell(Answer::ProgramFailed(fault.sentence()));
            }
        });
        Ok(opponent)
    }

    pub fn ask(&self, question: Ticketed<Situation>) {
        // This fails only after a forfeit, which has been reported.
        let _ = self.questions.send(question);
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        // The thread may be waiting for a program that hangs. This wakes it.
        self.process.kill();
    }
}

/// Puts the newest question to the program, again and again until there are no more or it forfeits.
fn relay(
    remote: &mut Remote,
    questions: &Receiver<Ticketed<Situation>>,
    deliver: impl Fn(Ticketed<Answer>),
) -> Result<(), Fault> {
    loop {
        let oldest = match questions.recv_timeout(IDLE_TIMEOUT) {
            Err(RecvTimeoutError::Timeout) => {
                remote.stop();
                questions.recv().ok()
            }
            other => other.ok(),
        };
        let Some(Ticketed { ticket, value: situation }) = questions.try_iter().last().or(oldest) else { return Ok(()) };
        let chosen = match remote.choose(&situation, THINKING_TIME) {
            // It resigns the round, not the match: its pieces are dropped where they appear.
            Err(fault) if fault.is_resignation() && situation.pieces > 0 => None,
            chosen => Some(chosen?),
        };
        deliver(Ticketed { ticket, value: Answer::Move(chosen) });
    }
}
