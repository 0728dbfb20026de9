//! Games in progress on disk, each a replay named `SEAT-NUMBER.t3r`.
//!
//! A running process holds the lock of one seat and alone touches that seat's files. The system frees the lock however
//! the process ends, and its games can then be claimed by renaming them.

use std::{
    cmp::Reverse,
    collections::HashMap,
    io,
    path::{Path, PathBuf},
};

use super::{
    Folders,
    disk::{self, Lock},
    replays, whole,
};
use crate::{
    profile::{modes::Mode, records::GameKey},
    rules::replay::{EXTENSION, MAX_FILE_BYTES, Replay},
};

pub struct Suspended {
    folder: PathBuf,
    /// Taken when it is first needed.
    seat: Option<(u32, Lock)>,
    files: HashMap<GameKey, PathBuf>,
}

impl Suspended {
    pub fn new(folders: &Folders) -> Self {
        Self { folder: folders.suspended(), seat: None, files: HashMap::new() }
    }

    pub fn keep(&mut self, replay: &Replay) -> io::Result<()> {
        let key = GameKey::of(replay);
        if let Some(path) = self.files.get(&key) {
            return whole::replace(path, &replay.encode());
        }
        let path = whole::create(&self.unused_path()?, &replay.encode())?;
        self.files.insert(key, path);
        Ok(())
    }

    pub fn discard(&mut self, key: GameKey) -> io::Result<()> {
        self.files.get(&key).map_or(Ok(()), |path| disk::remove(path))?;
        self.files.remove(&key);
        Ok(())
    }

    /// Claims what earlier processes left behind. The game that was played last comes first.
    pub fn recover(&mut self, notices: &mut Vec<String>) -> Vec<(Mode, Replay)> {
        // Held to the end, so that no process that is starting finds the same games.
        let mut vacant_seats = HashMap::new();
        let mut games = Vec::new();
        for (name, path) in disk::list(&self.folder) {
            let Some(seat) = seat_of(&name) else { continue };
            // Where no lock can be made nothing can be written either, so no running game is using the file.
            if !matches!(vacant_seats.entry(seat).or_insert_with(|| self.lock(seat)), Ok(None)) {
                match read(&path) {
                    Ok(replay) => games.extend(replay.map(|replay| (replay, path))),
                    Err(fault) if !notices.contains(&fault.to_string()) => notices.push(fault.to_string()),
                    Err(_) => {}
                }
            }
        }
        let mut games = without_earlier_copies(games);
        games.sort_by_cached_key(|(replay, path)| {
            // The first release also suspended games that had not begun, and those must not hide a real one.
            let was_played = replay.outcome.pieces > 0 || replay.summary().locks_by_people > 0;
            Reverse((
                was_played,
                path.metadata().and_then(|metadata| metadata.modified()).ok(),
                replay.origin.started_unix_s,
            ))
        });
        let mut found = Vec::new();
        for (replay, path) in games {
            if self.files.contains_key(&GameKey::of(&replay)) {
                continue;
            }
            let claimed = self.unused_path().and_then(|ours| whole::rename(&path, &ours));
            self.files.insert(GameKey::of(&replay), claimed.unwrap_or(path));
            found.extend(Mode::of(&replay.origin).map(|mode| (mode, replay)));
        }
        found
    }

    fn lock(&self, seat: u32) -> io::Result<Option<Lock>> {
        Lock::try_take(&self.folder.join(format!("{seat}.lock")))
    }

    /// Passes over a seat that has games waiting, since sitting there would hide them from other processes.
    fn take_seat(&mut self) -> io::Result<u32> {
        let mut seat = 0;
        loop {
            if let Some((ours, _)) = self.seat {
                return Ok(ours);
            }
            let is_empty = |_: &Lock| disk::list(&self.folder).iter().all(|(name, _)| seat_of(name) != Some(seat));
            self.seat = self.lock(seat)?.filter(is_empty).map(|lock| (seat, lock));
            seat += 1;
        }
    }

    fn unused_path(&mut self) -> io::Result<PathBuf> {
        let seat = self.take_seat()?;
        let mut paths = (0u32..).map(|number| self.folder.join(format!("{seat}-{number}.{EXTENSION}")));
        let is_unused =
            |path: &PathBuf| path.symlink_metadata().is_err() && !self.files.values().any(|ours| ours == path);
        Ok(paths.find(is_unused).expect("no folder holds four billion games"))
    }
}

fn seat_of(name: &str) -> Option<u32> {
    let (seat, number) = name.strip_suffix(EXTENSION)?.strip_suffix('.')?.split_once('-')?;
    // Where locks do not work two games may want one name, and the later then gets a second number.
    number.split('-').try_for_each(|number| number.parse::<u32>().map(drop)).and(seat.parse()).ok()
}

#[derive(Debug, thiserror::Error)]
enum Unusable {
    #[error("A game to continue cannot be read: {}.", disk::cause(.0))]
    Unreadable(#[from] io::Error),
    #[error("A game in progress is from a newer Tetris 3D. It is kept for that version.")]
    Newer,
    #[error("A game to continue was damaged. Its file is kept in the suspended folder.")]
    Damaged,
}

/// A damaged file is set aside under another name, so that it is reported once.
fn read(path: &Path) -> Result<Option<Replay>, Unusable> {
    disk::read_saved(path, MAX_FILE_BYTES)?.map(|bytes| replays::decode(&bytes)).transpose().map_err(|error| {
        if error.is_from_newer_version() {
            return Unusable::Newer;
        }
        let _ = whole::rename(path, &path.with_file_name(format!("damaged.{EXTENSION}")));
        Unusable::Damaged
    })
}

/// A rescue writes its own copy of a game beside the writer's. Deletes each copy that another contains in full.
fn without_earlier_copies(mut games: Vec<(Replay, PathBuf)>) -> Vec<(Replay, PathBuf)> {
    games.sort_by_key(|(replay, _)| Reverse((replay.outcome.last_tick, replay.inputs.len())));
    let mut kept: Vec<(Replay, PathBuf)> = Vec::new();
    for (replay, path) in games {
        let contains = |later: &Replay| {
            GameKey::of(later) == GameKey::of(&replay)
                && later.setup == replay.setup
                && later.inputs.starts_with(&replay.inputs)
        };
        if kept.iter().any(|(later, _)| contains(later)) {
            let _ = disk::remove(&path);
        } else {
            kept.push((replay, path));
        }
    }
    kept
}
