//! `replay verify`, and reading a replay that the command line names.

pub mod export;
pub mod import;
pub mod review;

use std::{fs::File, io::Read, path::Path};

use serde::Serialize;

use super::{
    output::{Failure, shown},
    sim::{Answer, AnyAnswer, LockAnswer, PitAnswer, cannot_read, print_json},
};
use crate::profile::{
    journey::{Medal, Quest},
    modes::Mode,
};
use crate::rules::{
    pit,
    replay::{AnySetup, CHECKED_SEAT, MAX_FILE_BYTES, Replay, ReplayError, Simulation, Summary},
    well::Arena,
};

/// What playing it again gave, which is not always what was recorded.
#[derive(Serialize)]
struct Verification<'a> {
    #[serde(flatten)]
    answer: AnyAnswer,
    mode: &'a str,
    seed: u64,
    time_ms: u32,
    hash: String,
    version: u8,
    rules: &'a str,
    revision: u8,
    #[serde(flatten)]
    award: Option<Award>,
}

/// For a step of the journey, or a daily game.
#[derive(Serialize)]
struct Award {
    step: &'static str,
    medal: Option<&'static str>,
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
    let (answer, summary) = play(&replay);
    let (rules, revision) = replay.setup.rules();
    let award = Mode::of(&replay.origin)
        .and_then(Quest::of)
        .map(|quest| Award { step: &quest.step().id, medal: quest.medal_for(&replay, &summary).map(Medal::name) });
    let printed = print_json(&Verification {
        answer,
        mode: &replay.origin.mode,
        seed: replay.setup.seed(),
        time_ms: summary.outcome.time_ms,
        hash: format!("{:016x}", summary.outcome.hash),
        version: replay.version,
        rules,
        revision,
        award,
    });
    // The verdict comes first, so that it is not lost when nobody reads the answer.
    replay.compare(&summary.outcome).map_err(|error| refused(path, &error)).and(printed)
}

fn play(replay: &Replay) -> (AnyAnswer, Summary) {
    match replay.setup.clone() {
        AnySetup::Well(setup) => {
            let mut locks = Vec::new();
            let arena = replay.play_on(Arena::new(*setup), |seat, event| {
                locks.extend(LockAnswer::of(&event).filter(|_| seat == CHECKED_SEAT));
            });
            (AnyAnswer::Well(Answer::new(&arena.games()[CHECKED_SEAT], locks)), arena.summary())
        }
        AnySetup::Pit(setup) => {
            let mut locks = Vec::new();
            let game = replay.play_on(pit::Game::new(*setup), |_, event| locks.extend(event.lock()));
            (AnyAnswer::Pit(PitAnswer::new(&game, &locks)), game.summary())
        }
    }
}

fn refused(path: &Path, error: &ReplayError) -> Failure {
    Failure::Failed(format!("{}: {error}", shown(path)))
}
