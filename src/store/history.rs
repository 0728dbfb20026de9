//! `records.jsonl` on disk: a line is appended for each game, and the file is rewritten only to repair it.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
};

use super::{
    Folders, GameRecord, Records,
    disk::{self, Lock},
    record_line::{self, Unreadable},
    replays, text,
};

/// Over a million games.
const MAX_BYTES: usize = 512 << 20;

/// The records that are known to be on disk.
#[derive(Default)]
pub struct History {
    pub records: Records,
    /// Whether some of the file could not be read, so that it is not known which replays matter.
    pub has_gaps: bool,
}

#[derive(Default)]
struct Contents {
    records: Records,
    newer_lines: Vec<String>,
    is_damaged: bool,
}

fn read(folders: &Folders) -> io::Result<Contents> {
    let Some(bytes) = disk::read_saved(&folders.records(), MAX_BYTES)? else { return Ok(Contents::default()) };
    let (text, _) = text::decode(bytes);
    let mut contents = Contents { is_damaged: text.trim().is_empty(), ..Contents::default() };
    // Joining the files of two machines can leave a byte-order mark in the middle.
    for line in text.lines().map(|line| line.trim().trim_start_matches('\u{feff}')).filter(|line| !line.is_empty()) {
        match record_line::read(line) {
            Ok(record) => _ = contents.records.add(record),
            Err(Unreadable::Newer) => contents.newer_lines.push(format!("{line}\n")),
            Err(Unreadable::Damaged) => contents.is_damaged = true,
        }
    }
    Ok(contents)
}

/// As many as can be read, without repairing or changing anything.
pub fn read_records(folders: &Folders) -> Records {
    read(folders).map(|contents| contents.records).unwrap_or_default()
}

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> History {
    let mut lock = None;
    let contents = read(folders).and_then(|contents| {
        if !contents.is_damaged {
            return Ok(contents);
        }
        // What looks cut short may be a line that another game is writing at this moment.
        lock = Some(Lock::take(&folders.lock()));
        read(folders)
    });
    let mut contents = match contents {
        Ok(contents) => contents,
        Err(error) => {
            notices.push(format!("The records cannot be read: {}.", disk::cause(&error)));
            return History { has_gaps: true, ..History::default() };
        }
    };
    if !contents.newer_lines.is_empty() {
        notices.push("Some records are from a newer Tetris 3D. They are kept, but not shown.".into());
    }
    if contents.is_damaged {
        let recovered = replays::unrecorded(folders, &contents.records);
        let count = recovered.len();
        recovered.into_iter().for_each(|record| _ = contents.records.add(record));
        let is_repaired = matches!(lock, Some(Ok(_))) && rewrite(folders, &contents).is_ok();
        let original = if is_repaired { "the original is kept beside it" } else { "it is left as it is" };
        notices.push(format!("records.jsonl was damaged; {original}. Games recovered from replays: {count}."));
    }
    History { has_gaps: contents.is_damaged || !contents.newer_lines.is_empty(), records: contents.records }
}

/// Writes what could be read as a clean file, after copying the original. The caller holds the lock.
fn rewrite(folders: &Folders, contents: &Contents) -> io::Result<()> {
    let path = folders.records();
    disk::check_writable(&path.metadata()?)?;
    let copy = disk::write_new(&folders.data, "records-original-", ".jsonl", &disk::read(&path, MAX_BYTES)?)?;
    let mut lines: Vec<_> = contents.records.latest().map(record_line::write).collect();
    lines.reverse();
    lines.extend_from_slice(&contents.newer_lines);
    // An empty file would be taken for a damaged one again.
    let written = if lines.is_empty() { disk::remove(&path) } else { disk::write(&path, lines.concat().as_bytes()) };
    if written.is_err() {
        // The original is still in place, and each further try would leave another copy.
        disk::remove(&copy)?;
    }
    written
}

impl History {
    /// Does nothing if the game is on disk already.
    pub fn append(&mut self, folders: &Folders, record: &GameRecord) -> io::Result<()> {
        if self.records.contains(record.id) {
            return Ok(());
        }
        let _lock = Lock::take(&folders.lock())?;
        let open = || File::options().read(true).append(true).create(true).open(folders.records());
        let mut file = open()?;
        disk::check_writable(&file.metadata()?)?;
        if !text::decode(bytes_at(&mut file, 0, 4)?).1.takes_ascii() {
            drop(file);
            rewrite(folders, &read(folders)?)?;
            file = open()?;
        }
        let length = file.metadata()?.len();
        let mut line = record_line::write(record);
        // A last line that was cut short must not take this one with it.
        if length > 0 && bytes_at(&mut file, length - 1, 1)? != b"\n" {
            line.insert(0, '\n');
        }
        if let Err(error) = file.write_all(line.as_bytes()).and_then(|()| file.sync_data()) {
            // Half a line would be reported as damage at the next start. If it has to stay, that is all it costs.
            let _ = File::options().write(true).open(folders.records()).and_then(|file| file.set_len(length));
            return Err(error);
        }
        self.records.add(record.clone());
        Ok(())
    }
}

/// Up to `count` bytes from `offset` on.
fn bytes_at(file: &mut File, offset: u64, count: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, count) = (Vec::new(), count.min(file.metadata()?.len().saturating_sub(offset)));
    file.seek(SeekFrom::Start(offset))?;
    file.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}
