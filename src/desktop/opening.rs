//! Reads whatever is dropped, pasted or named on the command line, by its ending and then by what it holds.

use std::path::Path;

use super::store::{
    self, customs,
    drills::{self, has_extension, shown},
};
use crate::{
    profile::{modes::Mode, records::GameRecord, settings::TetrioConfig},
    rules::{
        replay::{AnyPlayback, Replay},
        tetrio,
    },
    ui::{Event, screens::rounds::Round},
};

const CONFIG_EXTENSION: &str = "ttc";
/// A browser or a chat may have renamed the file to the last.
const TETRIO_EXTENSIONS: [&str; 4] = ["ttr", "ttrm", CONFIG_EXTENSION, "json"];

pub fn is_tetrio_file(path: &Path) -> bool {
    TETRIO_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// Whether it is taken for one of our own replays, as anything is that is nothing else.
pub fn is_replay(path: &Path) -> bool {
    !is_tetrio_file(path) && !customs::holds_one(path) && !drills::reads(path)
}

/// The event that shows it. The error is ready for the screen.
pub fn read(path: &Path) -> Result<Event, String> {
    let refused = |cause: String| format!("{} cannot be opened: {cause}.", shown(path));
    if is_tetrio_file(path) {
        let (text, _) = store::read_text(path, tetrio::MAX_BYTES).map_err(|error| refused(error.to_string()))?;
        let read = if has_extension(path, CONFIG_EXTENSION) { config } else { from_tetrio };
        read(&text).map_err(refused)
    } else if customs::holds_one(path) {
        Ok(Event::Custom(customs::read(path)?.into()))
    } else if drills::reads(path) {
        drills::read_import(path).map(Event::Import)
    } else {
        let replay = store::read_replay(path).map_err(|error| refused(error.to_string()))?;
        Ok(Event::Watch(AnyPlayback::new(replay)))
    }
}

fn config(text: &str) -> Result<Event, String> {
    Ok(Event::Config(TetrioConfig::read(text)?.into()))
}

/// Its settings, or a replay of which at least one round can be shown. The error is the cause and the cure.
pub fn from_tetrio(text: &str) -> Result<Event, String> {
    if let Ok(event) = config(text) {
        return Ok(event);
    }
    let round = |round: Result<_, tetrio::Error>| {
        let replay: Replay = round.map_err(|error| error.to_string())?;
        let mode = Mode::of(&replay.origin).expect("imported games have a mode");
        Ok(Round { record: GameRecord::of(mode, &replay), replay })
    };
    let import = tetrio::read(text).map_err(|error| error.to_string())?;
    let rounds: Vec<Result<Round, String>> = import.rounds.into_iter().map(round).collect();
    match rounds.first() {
        Some(Err(cause)) if rounds.iter().all(Result::is_err) => Err(cause.clone()),
        Some(_) => Ok(Event::Rounds(rounds)),
        None => Err("it has no rounds; download it again".into()),
    }
}
