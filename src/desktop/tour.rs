//! BENCHMARK on the main page. A child process flies the tour, so that it can have any backend, and so that its crash
//! costs only the run.

#[cfg(all(test, unix))]
mod tests;

use std::{
    io,
    path::PathBuf,
    process::Command,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{
    inbox::Inbox,
    process::{NoAnswer, Process, Supervisor},
    store::{self, Folders, benchmarks},
    system,
};
use crate::{
    profile::benchmark::{Preset, Run, TourMessage},
    render::{Backend, picture::Bitmap},
    search::Progress,
    text::{excerpt, shown},
    ui::{
        Event,
        jobs::{Answer, Ticketed},
        screens::benchmark::{TourAnswer, TourRequest},
    },
};

/// What the window draws on.
#[derive(Clone)]
pub struct WindowAdapter {
    pub backend: Backend,
    pub is_software: bool,
    /// Its name, if the player chose it.
    pub chosen: Option<String>,
}

pub struct Tours {
    inbox: Arc<Inbox>,
    folders: Folders,
    pub adapter: WindowAdapter,
    flight: Option<Flight>,
}

/// Dropping it ends the child, and waits for a result that is being saved.
struct Flight {
    ticket: Arc<Progress>,
    process: Arc<Process>,
    listener: Option<JoinHandle<()>>,
}

impl Drop for Flight {
    fn drop(&mut self) {
        self.ticket.cancel();
        self.process.kill();
        self.listener.take().map(JoinHandle::join);
    }
}

/// Answers one request, from any thread.
struct Reply {
    inbox: Arc<Inbox>,
    folders: Folders,
    ticket: Arc<Progress>,
}

impl Tours {
    pub fn new(inbox: Arc<Inbox>, folders: Folders) -> Self {
        let adapter = WindowAdapter { backend: Backend::PREFERRED[0], is_software: false, chosen: None };
        Self { inbox, folders, adapter, flight: None }
    }

    pub fn ask(&mut self, Ticketed { ticket, value }: Ticketed<TourRequest>) {
        let TourRequest::Fly(preset, backend) = value else {
            let (reply, WindowAdapter { backend, is_software, .. }) = (self.reply(ticket), self.adapter.clone());
            thread::spawn(move || {
                let (runs, notice) = benchmarks::read(&reply.folders);
                notice.into_iter().for_each(|notice| reply.inbox.notify(notice));
                reply.answer(TourAnswer::History { runs, backend, is_software });
            });
            return;
        };
        self.fly(self.command(preset, backend), ticket);
    }

    fn reply(&self, ticket: Arc<Progress>) -> Reply {
        Reply { inbox: Arc::clone(&self.inbox), folders: self.folders.clone(), ticket }
    }

    fn command(&self, preset: Preset, backend: Backend) -> io::Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["bench", "--scene", "tour", "--progress"]);
        command.args(["--preset", preset.name(), "--backend", backend.name()]);
        // GL has its own names for adapters, and offers only one.
        let has_same_names = (backend == Backend::Gl) == (self.adapter.backend == Backend::Gl);
        command.args(self.adapter.chosen.iter().filter(|_| has_same_names).map(|name| format!("--adapter={name}")));
        Ok(command)
    }

    fn fly(&mut self, command: io::Result<Command>, ticket: Arc<Progress>) {
        self.land();
        let reply = self.reply(Arc::clone(&ticket));
        match command.and_then(|mut command| Supervisor::start(&mut command)) {
            Ok(child) => {
                let process = Arc::clone(&child.process);
                let listener = Some(thread::spawn(move || reply.listen(child)));
                self.flight = Some(Flight { ticket, process, listener });
            }
            Err(error) => reply.fail(format!("it could not be started: {}", store::cause(&error))),
        }
    }

    /// Ends a tour that the player has left.
    pub fn tidy(&mut self) {
        if self.flight.as_ref().is_some_and(|flight| flight.ticket.is_cancelled()) {
            self.land();
        }
    }

    /// A process that is stuck in its driver may take long to die, so another thread waits for it.
    fn land(&mut self) {
        if let Some(flight) = self.flight.take() {
            flight.ticket.cancel();
            flight.process.kill();
            thread::spawn(move || drop(flight));
        }
    }

    /// Says so if it is gone.
    pub fn find_report(&self, name: &str) -> Option<PathBuf> {
        let path = benchmarks::find_report(&self.folders, name);
        if path.is_none() {
            let notice =
                format!("The report {} is no longer in {}", excerpt(name, 60), shown(&self.folders.benchmarks()));
            self.inbox.notify(notice);
        }
        path
    }

    /// Names the file too, for a desktop that has no browser.
    pub fn open_report(&self, name: &str) {
        let Some(path) = self.find_report(name) else { return };
        self.inbox.notify(format!("The report is {}", shown(&path)));
        thread::spawn(move || system::open(&path));
    }
}

impl Reply {
    fn answer(&self, answer: TourAnswer) {
        let value = Answer::Tour(answer.into());
        self.inbox.post_event(Event::Done(Ticketed { ticket: Arc::clone(&self.ticket), value }));
    }

    fn fail(&self, cause: String) {
        self.inbox.notify(format!("The benchmark failed: {cause}."));
        self.answer(TourAnswer::Failed);
    }

    /// Passes the child's messages on until it has given its result, or has ended without.
    fn listen(&self, mut child: Supervisor) {
        // There is no time limit, since the player can leave at any time.
        let no_answer = loop {
            match child.receive(Duration::MAX) {
                Ok(TourMessage::Progress(progress)) => self.answer(TourAnswer::Progress(progress)),
                Ok(TourMessage::Picture { size, bytes }) => self.answer(TourAnswer::Picture(Bitmap { size, bytes })),
                Ok(TourMessage::Done { run, page }) => return self.answer(TourAnswer::Done(self.save(*run, &page))),
                Err(no_answer) => break no_answer,
            }
        };
        let cause = match no_answer {
            NoAnswer::Ended { status, .. } => format!("its process ended ({status})"),
            NoAnswer::Hung(_) => "its process hung".into(),
        };
        if !self.ticket.is_cancelled() {
            self.fail(child.complaint.unwrap_or(format!("{cause}; try a lighter preset, or another backend")));
        }
    }

    fn save(&self, mut run: Run, page: &str) -> Run {
        let warn = |what: &str, error: &io::Error| {
            self.inbox.notify(format!("The {what} is not saved: {}.", store::cause(error)))
        };
        run.report = benchmarks::save_report(&self.folders, &run, page).inspect_err(|error| warn("report", error)).ok();
        if let Err(error) = benchmarks::add(&self.folders, &run) {
            warn("score", &error);
        }
        run
    }
}
