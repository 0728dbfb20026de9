//! Settings, records, replays, drills, custom games and the game in progress on disk. It knows nothing of screens.
//!
//! Everything is read once, at the start. From then on a background thread does the writing, and the game only leaves
//! things in its backlog. `docs/files.md` describes the files.

pub mod benchmarks;
mod customs;
mod disk;
pub mod documents;
mod drills;
mod folders;
mod history;
mod imports;
pub mod levels;
mod lines;
mod replays;
mod settings_file;
mod suspended;
mod tallies;
#[cfg(test)]
mod tests;
mod text;
mod tracked;
pub mod whole;
mod writer;

use std::{
    io,
    path::PathBuf,
    sync::{Arc, atomic::Ordering, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

pub use disk::cause;
pub use folders::Folders;
pub use history::read_records;
use replays::LoadError;
pub use replays::{keep_replay, read_replay};
pub use settings_file::read_settings;
use suspended::Suspended;
pub use text::read_text;
use writer::{Ended, Shared, Writer};

use super::waiting::{lock, lock_within};
use crate::{
    profile::{
        custom::{self, CustomGame, Shelf},
        date::{self, Date},
        modes::Mode,
        records::{GameKey, GameRecord, Records},
        settings::{Reading, Settings},
    },
    rules::replay::Replay,
    search::trainer::{Change, DrillFile, Filed, OwnDrills, Training},
};

/// The longest wait for the writer, since a disk that has hung must not keep the game from closing.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(10);
const RESCUE_TIMEOUT: Duration = Duration::from_millis(500);

/// What was on disk at the start.
pub struct Loaded {
    pub settings: Settings,
    pub records: Records,
    pub imported: Records,
    /// The games that can be continued, the one that was played last first.
    pub suspended: Vec<(Mode, Replay)>,
    pub training: Training,
    pub customs: Shelf,
    /// What was wrong, in a sentence or two each.
    pub notices: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("not everything was saved. {cause}\nMake room in {} or make it writable, or use --data-dir.", folder.display())]
pub struct NotSaved {
    cause: String,
    folder: PathBuf,
}

/// What the writer has to say, on its own thread.
pub enum Report {
    /// In a sentence. It will be tried again.
    Failure(String),
    Filed(Box<Filed>),
    /// What has become of a custom game, in a sentence.
    Shelved(String),
}

/// A handle to the writer. Dropping the last one flushes and ends it.
#[derive(Clone)]
pub struct Store(Arc<Handle>);

struct Handle {
    folders: Folders,
    shared: Arc<Shared>,
    /// `None` if the system refused us a thread.
    writer: Option<JoinHandle<()>>,
}

impl Store {
    /// Whatever cannot be read becomes a notice. What comes of later writes goes to `report`.
    /// `reading` is from [`read_settings`], which comes first because the window needs it.
    pub fn open(folders: Folders, reading: Reading, report: impl Fn(Report) + Send + Sync + 'static) -> (Self, Loaded) {
        date::load_time_zone();
        let mut notices = Vec::from_iter(settings_file::notice(&reading.warnings));
        let history = history::load(&folders, &mut notices);
        let mut records = history.records.clone();
        let mut suspended = Suspended::new(&folders);
        let (shared, mut to_continue) = (Arc::new(Shared::default()), Vec::new());
        for (mode, replay) in suspended.recover(&mut notices) {
            let (key, id) = (GameKey::of(&replay), GameRecord::id_of(&replay));
            if let Some(later) = records.of_game(key).filter(|record| record.id != id) {
                // An earlier copy of a recorded game, which the disk would not let go. It must not count again.
                if replays::load(&folders, later).is_ok() {
                    let _ = suspended.discard(key);
                }
            } else if replay.outcome.ending.is_some() || records.contains(id) || replays::is_saved(&folders, &replay) {
                let record = GameRecord::of(mode, &replay);
                records.add(record.clone());
                lock(&shared.backlog).games.push(Arc::new(Ended { replay, record }));
            } else {
                to_continue.push((mode, replay));
            }
        }
        let tallies = tallies::load(&folders, &mut notices);
        let training = Training::new(tallies, OwnDrills::new(drills::load(&folders, &mut notices)));
        let customs = customs::load(&folders, &mut notices);
        let imported = imports::load(&folders, &mut notices);
        let writer = Writer::new(folders.clone(), shared.clone(), reading.settings.clone(), history, suspended);
        let writer = thread::Builder::new().name("store".into()).spawn(move || writer.run(&report));
        let writer = writer.map_err(|error| notices.push(format!("Nothing can be saved: {error}."))).ok();
        let loaded = Loaded {
            settings: reading.settings,
            records,
            imported,
            suspended: to_continue,
            training,
            customs,
            notices,
        };
        (Self(Arc::new(Handle { folders, shared, writer })), loaded)
    }

    pub fn folders(&self) -> &Folders {
        &self.0.folders
    }

    /// Changes that follow each other quickly are written together.
    pub fn save_settings(&self, settings: &Settings) {
        lock(&self.0.shared.backlog).settings = Some(settings.clone());
        self.0.wake();
    }

    /// A change to a drill is answered with [`Report::Filed`] once it is on disk.
    pub fn train(&self, change: Change) {
        match change {
            Change::Mark(mark) => lock(&self.0.shared.backlog).marks.push(mark),
            Change::Drill(change) => lock(&self.0.shared.backlog).drills.push(change),
        }
        self.0.hurry();
    }

    /// It waits for the disk. The games' own file is still there if this fails, so it is not tried again.
    pub fn keep_imported(&self, games: &[(Replay, GameRecord)]) -> io::Result<()> {
        imports::keep(&self.0.folders, games)
    }

    /// Answered with [`Report::Shelved`] once it is on disk, unless it is to a draft.
    pub fn shelve(&self, change: custom::Change) {
        lock(&self.0.shared.backlog).customs.push(change);
        self.0.hurry();
    }

    /// Those that are still waiting to be written.
    pub fn unsaved_customs(&self) -> Vec<CustomGame> {
        let (mut games, mut drafts) = (Vec::new(), Vec::new());
        for change in lock(&self.0.shared.backlog).customs.clone() {
            match change {
                custom::Change::Save(game) => games.push(*game),
                custom::Change::KeepDraft(draft) => drafts.push(*draft),
                custom::Change::DropDraft(dropped) => drafts.retain(|draft| *draft != *dropped),
                custom::Change::SetAside(_) => {}
            }
        }
        [games, drafts].concat()
    }

    /// Saves a game that has ended or been left. Once that has succeeded it is no longer suspended.
    pub fn save_game(&self, replay: Replay, record: GameRecord) {
        // In this order, or the writer could suspend the game again just after saving it.
        lock(&self.0.shared.tracked).close(&replay);
        lock(&self.0.shared.backlog).games.push(Arc::new(Ended { replay, record }));
        self.0.wake();
    }

    /// Notes the game in progress, to be suspended within five seconds. Steady play neither waits nor allocates.
    ///
    /// A game tracked before it stays suspended until it is saved.
    pub fn track(&self, replay: &Replay) {
        // The writer holds the lock for microseconds every few seconds, and the next frame makes up for this one.
        let Some(mut tracked) = lock_within(&self.0.shared.tracked, Duration::ZERO) else { return };
        if tracked.update(replay) && !self.0.shared.has_progress.swap(true, Ordering::SeqCst) {
            self.0.wake();
        }
    }

    /// Suspends a game as it stands, without delay.
    pub fn suspend(&self, replay: &Replay) {
        lock(&self.0.shared.tracked).update(replay);
        self.0.hurry();
    }

    /// Deletes the suspended copy of this game and of no other.
    pub fn discard(&self, replay: &Replay) {
        lock(&self.0.shared.tracked).discard(replay);
        self.0.hurry();
    }

    /// Reads one small file on the caller's thread, unless the game is still waiting to be written.
    pub fn load_replay(&self, record: &GameRecord) -> Result<Replay, LoadError> {
        let waiting = lock(&self.0.shared.backlog).games.iter().find(|game| game.record.id == record.id).cloned();
        waiting.map_or_else(|| replays::load(&self.0.folders, record), |game| Ok(game.replay.clone()))
    }

    /// Where a replay is on disk. One that has no file yet is given one. It waits for the disk.
    pub fn file_of(&self, replay: &Replay) -> io::Result<PathBuf> {
        self.flush();
        replays::keep_replay(&self.0.folders, replay)
    }

    /// Waits until everything has been written, or has failed once more.
    pub fn flush(&self) {
        self.0.flush(FLUSH_TIMEOUT);
    }

    /// After a flush, whether every game and all of the trainer's work is on disk.
    pub fn check_saved(&self) -> Result<(), NotSaved> {
        let backlog = lock(&self.0.shared.backlog);
        let is_waiting = !backlog.games.is_empty()
            || !backlog.drills.is_empty()
            || !backlog.marks.is_empty()
            || !backlog.customs.is_empty();
        let silent = is_waiting.then(|| "The disk did not answer.".into());
        let failure = backlog.failure.clone().or(silent);
        failure.map_or(Ok(()), |cause| Err(NotSaved { cause, folder: self.0.folders.data.clone() }))
    }

    /// Those that are still waiting to be written.
    pub fn unsaved_drills(&self) -> Vec<DrillFile> {
        lock(&self.0.shared.backlog).drills.iter().filter_map(|change| change.drill().cloned()).collect()
    }

    /// For a sudden end, on any thread: suspends every unsaved game without the writer's help. The process must end
    /// afterwards, and the next [`Store::open`] sorts out the copies.
    pub fn rescue(&self) {
        // The panicking thread may hold either lock, so neither is waited for without limit.
        let shared = &self.0.shared;
        let playing = lock_within(&shared.tracked, RESCUE_TIMEOUT).map(|tracked| tracked.unsaved()).unwrap_or_default();
        let ended =
            lock_within(&shared.backlog, RESCUE_TIMEOUT).map(|backlog| backlog.games.clone()).unwrap_or_default();
        let mut suspended = Suspended::new(&self.0.folders);
        for replay in playing.iter().chain(ended.iter().map(|game| &game.replay)) {
            if let Err(error) = suspended.keep(replay) {
                log::error!("cannot rescue the game: {error}");
            }
        }
        self.0.flush(RESCUE_TIMEOUT);
    }

    /// Returns where the report went: the data folder, or failing that the system's temporary one.
    pub fn write_crash_report(&self, text: &str) -> io::Result<PathBuf> {
        let name = format!("tetris3d-crash-{}.txt", Date::local(super::unix_seconds()));
        let write = |folder: PathBuf| whole::create(&folder.join(&name), text.as_bytes());
        write(self.0.folders.crashes()).or_else(|_| write(std::env::temp_dir()))
    }
}

impl Handle {
    fn hurry(&self) {
        lock(&self.shared.backlog).is_urgent = true;
        self.wake();
    }

    fn wake(&self) {
        if let Some(writer) = &self.writer {
            writer.thread().unpark();
        }
    }

    fn flush(&self, timeout: Duration) {
        if self.writer.as_ref().is_none_or(|writer| writer.thread().id() == thread::current().id()) {
            return;
        }
        let (waiter, done) = mpsc::channel();
        match lock_within(&self.shared.backlog, timeout) {
            Some(mut backlog) if !backlog.has_writer_ended => backlog.waiters.push(waiter),
            _ => return,
        }
        self.wake();
        // The writer answers by dropping its end.
        let _ = done.recv_timeout(timeout);
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.shared.is_closing.store(true, Ordering::SeqCst);
        self.flush(FLUSH_TIMEOUT);
    }
}
