//! `records.jsonl` on disk: a line is appended for each game, and the file is written anew only to repair it. Even
//! then every sound line is copied as it stands.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::PathBuf,
};

use super::{
    Folders,
    disk::{self, Lock},
    lines, replays,
    text::{self, Decoded, NotUtf8},
    whole,
};
use crate::profile::records::{
    GameRecord, Records,
    line::{self, Unreadable},
};

/// The largest file that is read. It holds over a million games.
const MAX_BYTES: usize = 512 << 20;
/// How many dropped lines a notice names. It has room for no more.
const MAX_NAMED: usize = 3;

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
    /// The lines that this version or a newer one can read.
    sound: String,
    has_newer: bool,
    /// Each with its number.
    damaged: Vec<(usize, String)>,
    fault: Option<NotUtf8>,
}

fn read(folders: &Folders) -> io::Result<Contents> {
    let mut contents = Contents::default();
    let Some(bytes) = disk::read_saved(&folders.records(), MAX_BYTES)? else { return Ok(contents) };
    let Decoded { text, fault, .. } = text::decode(&bytes);
    contents.fault = fault;
    if text.trim().is_empty() {
        contents.damaged.push((1, String::new()));
    }
    for (number, line) in lines::numbered(&text) {
        match line::read(line) {
            Ok(record) => _ = contents.records.add(record),
            Err(Unreadable::Newer) => contents.has_newer = true,
            Err(Unreadable::Damaged) => {
                contents.damaged.push((number, line.into()));
                continue;
            }
        }
        contents.sound.extend([line, "\n"]);
    }
    Ok(contents)
}

/// As many as can be read, without repairing or changing anything, and a warning if some are damaged.
pub fn read_records(folders: &Folders) -> (Records, Option<String>) {
    match read(folders) {
        Ok(Contents { records, damaged, .. }) => {
            let count = damaged.iter().filter(|(_, line)| !line.is_empty()).count();
            let warning = format!("records.jsonl: {count} of its lines cannot be read, and are left out");
            (records, (count > 0).then_some(warning))
        }
        Err(error) => (Records::default(), Some(format!("records.jsonl cannot be read: {}", disk::cause(&error)))),
    }
}

pub fn load(folders: &Folders, notices: &mut Vec<String>) -> History {
    let mut lock = None;
    let contents = read(folders).and_then(|contents| {
        if contents.damaged.is_empty() {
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
    if contents.has_newer {
        notices.push("Some records are from a newer Tetris 3D. They are kept, but not shown.".into());
    }
    if !contents.damaged.is_empty() {
        let notice = repair(folders, &mut contents, matches!(lock, Some(Ok(_))));
        log::warn!("{notice}");
        notices.push(notice);
    }
    History { has_gaps: !contents.damaged.is_empty() || contents.has_newer, records: contents.records }
}

/// Works the lost records out again from the player's own replays, and says what happened.
fn repair(folders: &Folders, contents: &mut Contents, may_write: bool) -> String {
    // A replay in the folder may be a friend's. It is the player's if a damaged line or the list of ids says so.
    let listed = disk::read_saved(&folders.recorded_ids(), MAX_BYTES).ok().flatten().unwrap_or_default();
    let damaged = contents.damaged.iter().map(|(_, line)| line.as_str());
    let own: HashSet<_> = damaged.chain([&*String::from_utf8_lossy(&listed)]).flat_map(ids_in).collect();
    let recovered = replays::recover(folders, |id| own.contains(&id) && !contents.records.contains(id));
    let count = recovered.len();
    for record in recovered {
        contents.sound += &line::write(&record);
        contents.records.add(record);
    }

    let is_dropped = |(_, line): &&(usize, String)| !ids_in(line).any(|id| contents.records.contains(id));
    let dropped: Vec<_> = contents.damaged.iter().filter(is_dropped).filter(|(_, line)| !line.is_empty()).collect();
    let named = dropped.iter().take(MAX_NAMED).map(|(number, line)| match line::describe(line) {
        Some(game) => format!("line {number}, {game}"),
        None => format!("line {number}"),
    });
    let named: Vec<_> = named.chain((dropped.len() > MAX_NAMED).then(|| "more".into())).collect();
    let named = if named.is_empty() { String::new() } else { format!(" ({})", named.join("; ")) };
    let original = match may_write.then(|| rewrite(folders, &contents.sound)) {
        Some(Ok(copy)) => format!("The original is kept as {}", copy.file_name().unwrap_or_default().display()),
        _ => "It is left as it is".into(),
    };
    let cause = contents.fault.map_or(String::new(), |fault| format!(" ({fault})"));
    format!(
        "records.jsonl was damaged{cause}. Recovered from replays: {count}. Dropped: {}{named}. {original}.",
        dropped.len()
    )
}

/// Whatever in `text` looks like the id of a record.
fn ids_in(text: &str) -> impl Iterator<Item = u64> {
    let words = text.split(|letter: char| !letter.is_ascii_hexdigit()).filter(|word| word.len() == 16);
    words.filter_map(|word| u64::from_str_radix(word, 16).ok())
}

/// Makes `lines` the whole file, and returns where the original was copied to. The caller holds the lock.
fn rewrite(folders: &Folders, lines: &str) -> io::Result<PathBuf> {
    let path = folders.records();
    disk::check_writable(&path.metadata()?)?;
    let copy = whole::create(&folders.data.join("records-original.jsonl"), &disk::read(&path, MAX_BYTES)?)?;
    // An empty file would be taken for a damaged one again.
    let written = if lines.is_empty() { disk::remove(&path) } else { whole::replace(&path, lines.as_bytes()) };
    written.map(|()| copy)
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
        if !text::decode(&bytes_at(&mut file, 0, 4)?).form.is_utf_8() {
            drop(file);
            rewrite(folders, &read(folders)?.sound)?;
            file = open()?;
        }
        let length = file.metadata()?.len();
        let mut line = line::write(record);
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
        // The list only helps a later repair, so the game counts as saved without it.
        let _ = self.list_id(folders, record);
        Ok(())
    }

    /// The first time, this lists the games that were recorded before there was a list.
    fn list_id(&self, folders: &Folders, record: &GameRecord) -> io::Result<()> {
        let mut file = File::options().append(true).create(true).open(folders.recorded_ids())?;
        let is_new = file.metadata()?.len() == 0;
        let games = self.records.latest().filter(|other| is_new || other.id == record.id);
        file.write_all(games.map(|game| format!("{:016x}\n", game.id)).collect::<String>().as_bytes())
    }
}

/// Up to `count` bytes from `offset` on.
fn bytes_at(file: &mut File, offset: u64, count: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, count) = (Vec::new(), count.min(file.metadata()?.len().saturating_sub(offset)));
    file.seek(SeekFrom::Start(offset))?;
    file.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}
