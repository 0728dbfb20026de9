//! The replays folder, and reading a replay from anywhere.

use std::{
    collections::HashMap,
    io::{self, ErrorKind},
    path::Path,
};

use super::{Folders, GameRecord, Records, disk, records::ReplayName};
use crate::replay::{EXTENSION, MAX_FILE_BYTES, Replay};

/// Replays kept besides those of the best ten.
const OTHERS_KEPT: usize = 200;

/// The error names the cause and the cure, but not the file.
pub fn read_replay(path: &Path) -> Result<Replay, String> {
    let bytes = disk::read(path, MAX_FILE_BYTES).map_err(|error| {
        format!(
            "the replay cannot be read: {}; choose a .{EXTENSION} file from the replays folder",
            disk::cause(&error)
        )
    })?;
    Replay::decode(&bytes).map_err(|error| error.to_string())
}

pub fn load(folders: &Folders, record: &GameRecord) -> Result<Replay, String> {
    let path = folders.replays().join(record.replay.as_str());
    if path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Err(format!("the replay is gone; only those of the best ten and the latest {OTHERS_KEPT} are kept"));
    }
    read_replay(&path)
}

pub fn save(folders: &Folders, replay: &Replay, record: &GameRecord) -> io::Result<()> {
    disk::write(&folders.replays().join(record.replay.as_str()), &replay.encode())
}

/// Deletes a file only if a record names it and it holds that record's game, so a renamed replay stays for good.
///
/// Games that another process has added since can only push a replay further out, so not knowing them is safe.
pub fn prune(folders: &Folders, records: &Records) {
    let files: HashMap<_, _> = disk::list(&folders.replays()).into_iter().collect();
    for record in records.others().skip(OTHERS_KEPT) {
        let holds_game = |path: &&_| read_replay(path).is_ok_and(|replay| GameRecord::id_of(&replay) == record.id);
        if let Some(path) = files.get(record.replay.as_str()).map(AsRef::<Path>::as_ref).filter(holds_game) {
            // One that will not go costs a few kilobytes, and is tried again after the next game.
            let _ = disk::remove(path);
        }
    }
}

/// Works out afresh the records of the saved games that `records` lacks, oldest first.
pub fn unrecorded(folders: &Folders, records: &Records) -> Vec<GameRecord> {
    let recover = |name: &str, path: &Path| {
        let id = name.strip_suffix(EXTENSION)?.strip_suffix('.')?.rsplit('-').next()?;
        let id = u64::from_str_radix(id, 16).ok().filter(|&id| !records.contains(id))?;
        let replay = read_replay(path).ok().filter(|replay| GameRecord::id_of(replay) == id)?;
        let arena = replay.play_to_end();
        replay.compare(&arena).ok()?;
        let record = GameRecord::new(&replay, &arena);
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
