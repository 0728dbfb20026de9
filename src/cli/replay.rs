//! `replay verify`, and reading a replay that the command line names.

use std::{fs::File, io::Read, path::Path};

use serde::Serialize;

use super::{
    output::{Failure, shown},
    sim::{Answer, LockAnswer, cannot_read, print_json},
};
use crate::replay::{CHECKED_SEAT, MAX_FILE_BYTES, Outcome, Replay, ReplayError};

/// What playing it again gave, which is not always what was recorded.
#[derive(Serialize)]
struct Verification<'a> {
    #[serde(flatten)]
    answer: Answer,
    mode: &'a str,
    seed: u64,
    time_ms: u32,
    hash: String,
    version: u8,
    rules: &'a str,
    revision: u8,
}

pub fn read(path: &Path) -> Result<Replay, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| cannot_read(path, &error))?;
    Replay::decode(&bytes).map_err(|error| refused(path, &error))
}

pub fn verify(path: &Path) -> Result<(), Failure> {
    let replay = read(path)?;
    let mut locks = Vec::new();
    let arena =
        replay.play_watching(|seat, event| locks.extend(LockAnswer::of(&event).filter(|_| seat == CHECKED_SEAT)));
    let played = Outcome::of(&arena);
    let printed = print_json(&Verification {
        answer: Answer::new(&arena.games()[CHECKED_SEAT], locks),
        mode: &replay.origin.mode,
        seed: replay.setup.start.seed,
        time_ms: played.time_ms,
        hash: format!("{:016x}", played.hash),
        version: replay.version,
        rules: replay.setup.rules.name,
        revision: replay.setup.rules.revision,
    });
    // The verdict comes first, so that it is not lost when nobody reads the answer.
    replay.compare(&arena).map_err(|error| refused(path, &error)).and(printed)
}

fn refused(path: &Path, error: &ReplayError) -> Failure {
    Failure::Failed(format!("{}: {error}", shown(path)))
}
