//! `replay verify`, and reading a replay that the command line names.

use std::{fs::File, io::Read, path::Path};

use serde::Serialize;

use super::{
    output::{Failure, shown},
    sim::{Answer, LockAnswer, cannot_read, print_json},
};
use crate::replay::{MAX_FILE_BYTES, Outcome, Replay, ReplayError};

/// What playing it again gave, which is not always what was recorded.
#[derive(Serialize)]
struct Verification {
    #[serde(flatten)]
    answer: Answer,
    mode: &'static str,
    seed: u64,
    time_ms: u32,
    hash: String,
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
    let arena = replay.play_watching(|player, event| locks.extend(LockAnswer::of(&event).filter(|_| player == 0)));
    let played = Outcome::of(&arena);
    let printed = print_json(&Verification {
        answer: Answer::new(&arena.games()[0], locks),
        mode: replay.setup.mode.name(),
        seed: replay.setup.seed,
        time_ms: played.time_ms,
        hash: format!("{:016x}", played.hash),
    });
    // The verdict comes first, so that it is not lost when nobody reads the answer.
    replay.compare(&arena).map_err(|error| refused(path, &error)).and(printed)
}

fn refused(path: &Path, error: &ReplayError) -> Failure {
    Failure::Failed(format!("{}: {error}", shown(path)))
}
