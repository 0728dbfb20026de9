//! The games that came from TETR.IO: a replay for each round, and a list of them in the form of the records.

use std::io;

use super::{Folders, lines::LineFile, replays};
use crate::{
    profile::records::{GameRecord, Records, line},
    rules::replay::Replay,
};

/// It holds over 40,000 rounds.
const FILE: LineFile = LineFile { name: "imported.jsonl", max_bytes: 64 << 20 };

/// Lines that cannot be read stay in the file. Opening a round's file again lists it anew.
pub fn load(folders: &Folders, notices: &mut Vec<String>) -> Records {
    let listed = FILE.load(folders, |text| line::read(text).ok(), notices);
    let mut records = Records::default();
    listed.into_iter().for_each(|record| _ = records.add(record));
    records
}

/// Each replay is written unless it is there, and then the games that are not listed yet.
pub fn keep(folders: &Folders, games: &[(Replay, GameRecord)]) -> io::Result<()> {
    games.iter().try_for_each(|(replay, record)| replays::save(folders, replay, record))?;
    let listed = load(folders, &mut Vec::new());
    let new = games.iter().filter(|(_, record)| !listed.contains(record.id));
    FILE.append(folders, &new.map(|(_, record)| line::write(record)).collect::<String>())
}
