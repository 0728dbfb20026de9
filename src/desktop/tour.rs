//! BENCHMARK on the main page. A child process flies the tour, so that it can have any backend, and so that its crash
//! costs only the run.

#[cfg(all(test, unix))]
mod tests;

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    process::{ChildStderr, ChildStdout, Command, Stdio},
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{
    inbox::Inbox,
    store::{self, Folders, benchmarks},
    tbp::Process,
};
use crate::{
    profile::benchmark::{Preset, Run, TourMessage},
    render::{Backend, picture::Bitmap},
    search::Progress,
    text::{Line, Lines, excerpt, one_line},
    ui::{
        Event,
        jobs::{Answer, Ticketed},
        screens::benchmark::{TourAnswer, TourRequest},
    },
};

/// The longest line is the one with the report, of about 6 MB.
const MAX_LINE_BYTES: usize = 64 << 20;
/// How long a child whose output has closed gets to exit, so that its status can be told.
const EXIT_GRACE: Duration = Duration::from_millis(100);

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
                notice.into_iter().for_each(|notice| reply.notify(notice));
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
        command.args([
            "bench",
            "--scene",
            "tour",
            "--progress",
            "--preset",
            preset.name(),
            "--backend",
            backend.name(),
        ]);
        // GL has its own names for adapters, and offers only one.
        let has_same_names = (backend == Backend::Gl) == (self.adapter.backend == Backend::Gl);
        command.args(self.adapter.chosen.iter().filter(|_| has_same_names).map(|name| format!("--adapter={name}")));
        Ok(command)
    }

    fn fly(&mut self, command: io::Result<Command>, ticket: Arc<Progress>) {
        self.land();
        let reply = self.reply(Arc::clone(&ticket));
        match command.and_then(|mut command| Process::spawn(&mut command)) {
            Ok((process, _, output, errors)) => {
                let process = Arc::new(process);
                let child = Arc::clone(&process);
                let listener = Some(thread::spawn(move || reply.listen(&child, output, errors)));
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
            self.inbox.post_event(Event::Notice(notice));
        }
        path
    }

    /// Names the file too, for a desktop that has no browser.
    pub fn open_report(&self, name: &str) {
        let Some(path) = self.find_report(name) else { return };
        self.inbox.post_event(Event::Notice(format!("The report is {}", shown(&path))));
        let program = match std::env::consts::OS {
            "windows" => "explorer",
            "macos" => "open",
            _ => "xdg-open",
        };
        // The path is absolute, so no program takes it for a flag.
        thread::spawn(move || {
            if let Err(error) = Command::new(program).arg(path).stdin(Stdio::null()).stdout(Stdio::null()).status() {
                log::warn!("cannot start the browser: {error}");
            }
        });
    }
}

impl Reply {
    fn answer(&self, answer: TourAnswer) {
        let value = Answer::Tour(answer.into());
        self.inbox.post_event(Event::Done(Ticketed { ticket: Arc::clone(&self.ticket), value }));
    }

    fn notify(&self, notice: String) {
        self.inbox.post_event(Event::Notice(notice));
    }

    fn fail(&self, cause: String) {
        self.notify(format!("The benchmark failed: {cause}."));
        self.answer(TourAnswer::Failed);
    }

    /// Passes the child's messages on until it has given its result, or has ended without.
    fn listen(&self, process: &Process, output: ChildStdout, errors: ChildStderr) {
        let complaint = thread::spawn(move || last_complaint(errors));
        // A driver may print lines of its own.
        for message in lines(output).filter_map(|line| serde_json::from_str(&line).ok()) {
            match message {
                TourMessage::Progress(progress) => self.answer(TourAnswer::Progress(progress)),
                TourMessage::Picture { size, bytes } => self.answer(TourAnswer::Picture(Bitmap { size, bytes })),
                TourMessage::Done { run, page } => return self.answer(TourAnswer::Done(self.save(*run, &page))),
            }
        }
        if self.ticket.is_cancelled() {
            return;
        }
        thread::sleep(EXIT_GRACE);
        let status = process.exit_status().map_or(String::new(), |status| format!(" ({status})"));
        process.kill();
        let crash = || format!("its process ended{status}; try a lighter preset, or another backend");
        self.fail(complaint.join().ok().flatten().unwrap_or_else(crash));
    }

    fn save(&self, mut run: Run, page: &str) -> Run {
        let warn =
            |what: &str, error: &io::Error| self.notify(format!("The {what} is not saved: {}.", store::cause(error)));
        run.report = benchmarks::save_report(&self.folders, &run, page).inspect_err(|error| warn("report", error)).ok();
        if let Err(error) = benchmarks::add(&self.folders, &run) {
            warn("score", &error);
        }
        run
    }
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let text = |line| if let Line::Text(text) = line { Some(text) } else { None };
    Lines::new(pipe, MAX_LINE_BYTES).map_while(Result::ok).filter_map(text)
}

/// Passes the child's standard error to the log until it closes, and returns the error that it ended with.
fn last_complaint(errors: impl Read) -> Option<String> {
    let logged = lines(errors).inspect(|line| log::info!("tour: {}", excerpt(line, 500)));
    logged.filter_map(|line| line.strip_prefix("error: ").map(|cause| excerpt(cause, 300))).last()
}

fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}
