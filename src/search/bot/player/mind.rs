//! Who chooses a player's moves: our search, on this thread or another, or another program.

use std::{
    sync::{Arc, OnceLock, mpsc::RecvTimeoutError},
    time::Duration,
};

use crate::search::bot::{
    Rank,
    mailbox::{Answer, Desk, Mailbox},
    search::Search,
    situation::Situation,
    tbp::{Fault, Process, Remote, StartError},
};

/// How long another program thinks about each piece.
const EXTERNAL_THINK: Duration = Duration::from_millis(200);
/// A program that is asked nothing for this long is told to stop, or it would fill the memory during a pause.
const EXTERNAL_IDLE: Duration = Duration::from_secs(2);

pub enum Mind {
    Inline { rank: Rank, seed: u64, search: Box<Search>, answer: Option<Answer> },
    Threaded { rank: Rank, mailbox: Box<Mailbox> },
    External { mailbox: Box<Mailbox>, news: Arc<News>, process: Arc<Process> },
}

/// What the thread that talks to another program has found out.
#[derive(Default)]
pub struct News {
    name: OnceLock<String>,
    failure: OnceLock<String>,
}

impl Mind {
    pub fn inline(rank: Rank, seed: u64) -> Self {
        Self::Inline { rank, seed, search: Box::default(), answer: None }
    }

    pub fn threaded(rank: Rank, seed: u64) -> Self {
        let mailbox = Box::new(Mailbox::open(move |mut desk| {
            let mut search = Search::default();
            while let Some(situation) = desk.next() {
                desk.reply(rank.choose(&mut search, &situation, seed, || desk.is_stale()));
            }
        }));
        Self::Threaded { rank, mailbox }
    }

    pub fn external(command: &str) -> Result<Self, StartError> {
        let mut remote = Remote::start(command)?;
        let (news, process) = (Arc::new(News::default()), remote.process());
        let shared = Arc::clone(&news);
        let mailbox = Box::new(Mailbox::open(move |desk| {
            if let Err(failure) = relay(&mut remote, desk, &shared) {
                remote.process().kill();
                shared.failure.get_or_init(|| failure.sentence());
            }
        }));
        Ok(Self::External { mailbox, news, process })
    }

    pub fn ask(&mut self, situation: Situation) {
        match self {
            Self::Inline { rank, seed, search, answer } => {
                *answer = Some(rank.choose(search, &situation, *seed, || false))
            }
            Self::Threaded { mailbox, .. } | Self::External { mailbox, .. } => mailbox.ask(situation),
        }
    }

    /// The answer to the latest question, once, if it is ready.
    pub fn poll(&mut self) -> Option<Answer> {
        match self {
            Self::Inline { answer, .. } => answer.take(),
            Self::Threaded { mailbox, .. } | Self::External { mailbox, .. } => mailbox.poll(),
        }
    }

    /// The protocol has no word for garbage that is waiting.
    pub fn sees_garbage(&self) -> bool {
        !matches!(self, Self::External { .. })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Inline { rank, .. } | Self::Threaded { rank, .. } => rank.name,
            Self::External { news, .. } => news.name.get().map_or("OPPONENT", String::as_str),
        }
    }

    pub fn is_ready(&self) -> bool {
        !matches!(self, Self::External { news, .. } if news.name.get().is_none())
    }

    pub fn failure(&self) -> Option<&str> {
        let Self::External { news, .. } = self else { return None };
        news.failure.get().map(String::as_str)
    }
}

impl Drop for Mind {
    fn drop(&mut self) {
        // The relaying thread may be waiting for a program that hangs. This wakes it.
        if let Self::External { process, .. } = self {
            process.kill();
        }
    }
}

/// Puts each question to another program, until there are no more or it forfeits.
fn relay(remote: &mut Remote, mut desk: Desk, news: &News) -> Result<(), Fault> {
    let name = remote.shake_hands()?;
    news.name.get_or_init(|| name);
    loop {
        let situation = match desk.next_within(EXTERNAL_IDLE) {
            Err(RecvTimeoutError::Timeout) => {
                remote.stop();
                desk.next()
            }
            other => other.ok(),
        };
        let Some(situation) = situation else { return Ok(()) };
        desk.reply(match remote.choose(&situation, EXTERNAL_THINK) {
            // It resigns the round, not the match: its pieces are dropped where they appear.
            Err(Fault::NoMove) if situation.pieces > 0 => None,
            chosen => Some(chosen?),
        });
    }
}
