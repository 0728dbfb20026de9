//! The thread that writes. What fails stays where it is, is reported once, and is tried again.

use std::{
    collections::HashSet,
    io,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    Folders, Report, customs, disk,
    drills::Drills,
    history::History,
    replays, settings_file,
    suspended::Suspended,
    tallies,
    tracked::{Fate, Tracked},
    whole,
};
use crate::{
    desktop::waiting::lock,
    profile::{
        custom,
        records::{GameKey, GameRecord},
        settings::Settings,
    },
    rules::replay::Replay,
    search::trainer::{DrillChange, Mark},
};

/// From a change of the settings to saving them. A held key changes one many times a second.
const SETTINGS_DELAY: Duration = Duration::from_millis(300);
/// Between saves of the game in progress. Allowing a second for the write, a crash loses at most five.
const PROGRESS_DELAY: Duration = Duration::from_secs(4);
const RETRY_DELAY: Duration = Duration::from_secs(5);
const IN_PROGRESS: &str = "The game in progress";

pub struct Ended {
    pub replay: Replay,
    pub record: GameRecord,
}

#[derive(Default)]
pub struct Backlog {
    pub settings: Option<Settings>,
    /// Each stays until it is on disk, so that a rescue or the viewer can still find it.
    pub games: Vec<Arc<Ended>>,
    /// These too stay until they are on disk.
    pub marks: Vec<Mark>,
    pub drills: Vec<DrillChange>,
    pub customs: Vec<custom::Change>,
    pub levels: Vec<super::levels::Settled>,
    pub is_urgent: bool,
    /// Dropped once everything from before has been tried.
    pub waiters: Vec<Sender<()>>,
    pub has_writer_ended: bool,
    /// Why a game, a drill or a try at one could not be saved in the latest round.
    pub failure: Option<String>,
}

/// Neither lock is ever held while the disk is used.
#[derive(Default)]
pub struct Shared {
    pub backlog: Mutex<Backlog>,
    pub tracked: Mutex<Tracked>,
    /// Tells the writer that `tracked` has changed, without its having to take that lock.
    pub has_progress: AtomicBool,
    pub is_closing: AtomicBool,
}

pub struct Writer {
    folders: Folders,
    shared: Arc<Shared>,
    /// As the game had them when they were last read or written. Only what differs from these is saved.
    saved_settings: Settings,
    history: History,
    suspended: Suspended,
    drills: Drills,
    /// Our own copy of the tracked game, to encode without holding its lock.
    in_progress: Option<Replay>,
    /// How many of the games in the backlog have failed already.
    games_tried: usize,
    /// What went wrong in this round.
    failures: Vec<String>,
}

impl Writer {
    pub fn new(
        folders: Folders,
        shared: Arc<Shared>,
        settings: Settings,
        history: History,
        suspended: Suspended,
    ) -> Self {
        Self {
            folders,
            shared,
            saved_settings: settings,
            history,
            suspended,
            drills: Drills::default(),
            in_progress: None,
            games_tried: 0,
            failures: Vec::new(),
        }
    }

    pub fn run(mut self, report: &dyn Fn(Report)) {
        self.folders.written().for_each(|folder| whole::sweep(&folder));
        let (mut due, mut reported) = (None, HashSet::new());
        let mut unsaved_settings = None;
        loop {
            let now = Instant::now();
            let mut backlog = lock(&self.shared.backlog);
            let waiters = std::mem::take(&mut backlog.waiters);
            let is_last_round = !waiters.is_empty() && self.shared.is_closing.load(Ordering::SeqCst);
            let is_urgent = std::mem::take(&mut backlog.is_urgent) || backlog.games.len() > self.games_tried;
            let delays = [
                (is_urgent || !waiters.is_empty(), Duration::ZERO),
                (backlog.settings.is_some(), SETTINGS_DELAY),
                (self.shared.has_progress.load(Ordering::SeqCst), PROGRESS_DELAY),
            ];
            unsaved_settings = backlog.settings.take().or(unsaved_settings);
            drop(backlog);
            due = delays.into_iter().filter_map(|(applies, delay)| applies.then_some(now + delay)).chain(due).min();
            match due {
                None => thread::park(),
                Some(due) if due > now => thread::park_timeout(due - now),
                Some(_) => {
                    self.save_games();
                    self.save_progress();
                    self.save_drills(report);
                    self.save_customs(report);
                    self.save_marks();
                    super::levels::save_waiting(&self.folders, &self.shared);
                    lock(&self.shared.backlog).failure = self.failures.first().cloned();
                    unsaved_settings.take_if(|settings| self.save_settings(settings));
                    due = (!self.failures.is_empty()).then(|| Instant::now() + RETRY_DELAY);
                    if self.failures.is_empty() {
                        reported.clear();
                    }
                    let new = self.failures.drain(..).filter(|failure| reported.insert(failure.clone()));
                    new.map(Report::Failure).for_each(report);
                }
            }
            if is_last_round {
                // The seat must be free by the time that whoever closed the store carries on.
                return drop(self);
            }
        }
    }

    /// Returns whether it succeeded.
    fn check(&mut self, what: &str, result: io::Result<()>) -> bool {
        let failure = result.err().map(|error| format!("{what} cannot be saved: {}.", disk::cause(&error)));
        let is_ok = failure.is_none();
        self.failures.extend(failure);
        is_ok
    }

    fn save_settings(&mut self, settings: &Settings) -> bool {
        let is_saved = *settings == self.saved_settings
            || self.check("settings.toml", settings_file::save(&self.folders, &self.saved_settings, settings));
        if is_saved {
            self.saved_settings = settings.clone();
        }
        is_saved
    }

    /// Stops at the first failure, since a later change may be to the same drill.
    fn save_drills(&mut self, report: &dyn Fn(Report)) {
        let changes = lock(&self.shared.backlog).drills.clone();
        for change in changes {
            match self.drills.apply(&self.folders, &change) {
                Ok(filed) => {
                    lock(&self.shared.backlog).drills.remove(0);
                    report(Report::Filed(filed.into()));
                }
                Err(error) => {
                    let verb = if change.drill().is_some() { "saved" } else { "deleted" };
                    let cause = disk::cause(&error);
                    return self.failures.push(format!("The drill {} cannot be {verb}: {cause}.", change.name()));
                }
            }
        }
    }

    /// Stops at the first failure, so that a game is set aside only once its next version is saved.
    fn save_customs(&mut self, report: &dyn Fn(Report)) {
        let changes = lock(&self.shared.backlog).customs.clone();
        for change in changes {
            match customs::apply(&self.folders, &change) {
                Ok(notice) => {
                    lock(&self.shared.backlog).customs.remove(0);
                    notice.into_iter().map(Report::Shelved).for_each(report);
                }
                Err(error) => {
                    return self.failures.push(format!("The custom games cannot be saved: {}.", disk::cause(&error)));
                }
            }
        }
    }

    fn save_marks(&mut self) {
        let marks = lock(&self.shared.backlog).marks.clone();
        if !marks.is_empty() && self.check("The trainer's progress", tallies::add(&self.folders, &marks)) {
            lock(&self.shared.backlog).marks.drain(..marks.len());
        }
    }

    fn save_games(&mut self) {
        let games = lock(&self.shared.backlog).games.clone();
        self.games_tried = games.len();
        for game in &games {
            if self.save_game(game) {
                lock(&self.shared.backlog).games.retain(|other| !Arc::ptr_eq(other, game));
                self.games_tried -= 1;
            }
        }
    }

    fn save_game(&mut self, Ended { replay, record }: &Ended) -> bool {
        // With its end suspended first, a game is finished off at the next start if we are killed in between, and
        // is not offered again from a few seconds before. Whatever stops this is reported below, or does not matter.
        let _ = self.suspended.keep(replay);
        let has_replay = self.check("The replay", replays::save(&self.folders, replay, record));
        let kept_so_far: Vec<_> = self.history.records.worth_keeping().cloned().collect();
        let appended = self.history.append(&self.folders, record);
        if !self.check("The record", appended) || !has_replay {
            return false;
        }
        // Only what this game pushes over the limit goes. So an old replay that the player puts back stays.
        let kept: HashSet<_> = self.history.records.worth_keeping().map(|record| record.id).collect();
        for record in kept_so_far.iter().filter(|record| !self.history.has_gaps && !kept.contains(&record.id)) {
            replays::delete(&self.folders, record);
        }
        // A copy that will not go is known for what it is at the next start.
        let _ = self.suspended.discard(GameKey::of(replay));
        true
    }

    fn save_progress(&mut self) {
        self.shared.has_progress.store(false, Ordering::SeqCst);
        let (is_changed, mut fates) = lock(&self.shared.tracked).hand_over(&mut self.in_progress);
        fates.retain(|fate| {
            let result = match fate {
                Fate::Keep(replay) => self.suspended.keep(replay),
                Fate::Discard(key) => self.suspended.discard(*key),
            };
            !self.check(IN_PROGRESS, result)
        });
        let result = self.in_progress.as_ref().filter(|_| is_changed).map_or(Ok(()), |game| self.suspended.keep(game));
        let is_saved = self.check(IN_PROGRESS, result);
        if !is_saved || !fates.is_empty() {
            lock(&self.shared.tracked).hand_back(!is_saved, fates);
        }
    }
}

impl Drop for Writer {
    /// Nobody must be left waiting for a writer that has panicked.
    fn drop(&mut self) {
        let mut backlog = lock(&self.shared.backlog);
        backlog.has_writer_ended = true;
        backlog.waiters.clear();
    }
}
