//! The replays folder, and reading a replay from anywhere.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{Folders, disk, whole};
use crate::{
    profile::{
        modes::Mode,
        records::{GameRecord, REPLAYS_KEPT, ReplayName},
    },
    rules::replay::{EXTENSION, MAX_FILE_BYTES, Replay, ReplayError},
};

/// Each names the cause and the cure, but not the file.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("the replay cannot be read: {}; choose a .{EXTENSION} file from the replays folder", disk::cause(.0))]
    Unreadable(#[from] io::Error),
    #[error("the replay is gone; only those of the best ten and the latest {REPLAYS_KEPT} are kept")]
    Gone,
    #[error(transparent)]
    Refused(#[from] ReplayError),
}

pub fn read_replay(path: &Path) -> Result<Replay, LoadError> {
    Ok(decode(&disk::read(path, MAX_FILE_BYTES)?)?)
}

/// Refuses a mode that only a newer version has.
pub fn decode(bytes: &[u8]) -> Result<Replay, ReplayError> {
    let replay = Replay::decode(bytes)?;
    if Mode::of(&replay.origin).is_some() { Ok(replay) } else { Err(ReplayError::unknown_mode(&replay.origin.mode)) }
}

/// Imported games are kept apart, or they would be taken for the player's own whose records were lost.
fn folder_for(folders: &Folders, mode: Mode, is_taken_over: bool) -> PathBuf {
    if mode.is_imported() && !is_taken_over { folders.imported() } else { folders.replays() }
}

fn path_of(folders: &Folders, record: &GameRecord) -> PathBuf {
    folder_for(folders, record.mode, record.details.inherited.is_some()).join(record.replay.as_str())
}

pub fn load(folders: &Folders, record: &GameRecord) -> Result<Replay, LoadError> {
    match read_replay(&path_of(folders, record)) {
        Err(LoadError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => Err(LoadError::Gone),
        other => other,
    }
}

pub fn save(folders: &Folders, replay: &Replay, record: &GameRecord) -> io::Result<()> {
    save_as(&path_of(folders, record), replay).map(drop)
}

/// Saves a game that may have no record, unless it is there already. Returns its file.
pub fn keep_replay(folders: &Folders, replay: &Replay) -> io::Result<PathBuf> {
    let folder = Mode::of(&replay.origin)
        .map_or(folders.replays(), |mode| folder_for(folders, mode, replay.origin.taken_over.is_some()));
    save_as(&folder.join(GameRecord::replay_name(replay).as_str()), replay)
}

/// A record finds its replay by name, so any other file of that name is moved aside.
fn save_as(path: &Path, replay: &Replay) -> io::Result<PathBuf> {
    if path.is_file() && read_replay(path).is_ok_and(|old| GameRecord::id_of(&old) == GameRecord::id_of(replay)) {
        return Ok(path.into());
    } else if path.symlink_metadata().is_ok() {
        whole::rename(path, &path.with_extension(format!("other.{EXTENSION}")))?;
    }
    whole::create(path, &replay.encode())
}

/// Whether the replay has been written under the name that its record would have.
pub fn is_saved(folders: &Folders, replay: &Replay) -> bool {
    folders.replays().join(GameRecord::replay_name(replay).as_str()).exists()
}

/// Deletes the file only if it holds the record's game, so a replay that was renamed stays for good.
pub fn delete(folders: &Folders, record: &GameRecord) {
    if load(folders, record).is_ok_and(|replay| GameRecord::id_of(&replay) == record.id) {
        // One that will not go costs a few kilobytes.
        let _ = disk::remove(&path_of(folders, record));
    }
}

/// Works out afresh the records of the saved games whose ids are wanted, oldest first.
pub fn recover(folders: &Folders, is_wanted: impl Fn(u64) -> bool) -> Vec<GameRecord> {
    let recover = |name: &str, path: &Path| {
        let id = name.strip_suffix(EXTENSION)?.strip_suffix('.')?.rsplit('-').next()?;
        let id = u64::from_str_radix(id, 16).ok().filter(|&id| is_wanted(id))?;
        let replay = read_replay(path).ok().filter(|replay| GameRecord::id_of(replay) == id)?;
        let summary = replay.summary();
        replay.compare(&summary.outcome).ok()?;
        let record = GameRecord::from_summary(Mode::of(&replay.origin)?, &replay, summary);
        // Only the day may differ from the name that it would get now, since the time zone may have changed.
        let (day, rest) = name.split_at_checked("yyyy-mm-dd".len())?;
        let is_ours = day.parse::<jiff::civil::Date>().is_ok() && record.replay.get(day.len()..) == Some(rest);
        is_ours.then_some(GameRecord { replay: ReplayName::from(name).ok()?, ..record })
    };
    let mut found: Vec<_> =
        disk::list(&folders.replays()).iter().filter_map(|(name, path)| recover(name, path)).collect();
    found.sort_by_key(|record| record.date.unix_s);
    found
}
