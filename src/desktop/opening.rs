//! Reads whatever is dropped, pasted or named on the command line, by its ending and then by what it holds.

use std::{error::Error, path::Path};

use super::store::{
    self,
    documents::{self, has_extension},
};
use crate::{
    profile::{
        custom::{self, CustomGame},
        modes::Mode,
        records::GameRecord,
        settings::TetrioConfig,
    },
    rules::{
        diagram,
        replay::{self, AnyPlayback, Replay},
        tetrio,
    },
    search::trainer::{self, DrillFile, Import},
    ui::{Event, screens::rounds::Round},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Replay,
    Custom,
    Drill,
    /// A diagram, unless it holds a custom game or a drill.
    Text,
    Tetrio,
    TetrioConfig,
    /// A stage, which `stages` reads.
    Model,
}

/// Every kind of file that the game opens.
const EXTENSIONS: [(&str, Kind); 10] = [
    (replay::EXTENSION, Kind::Replay),
    (custom::EXTENSION, Kind::Custom),
    (trainer::EXTENSION, Kind::Drill),
    ("fumen", Kind::Text),
    ("txt", Kind::Text),
    ("ttr", Kind::Tetrio),
    ("ttrm", Kind::Tetrio),
    // A browser or a chat may have renamed the file.
    ("json", Kind::Tetrio),
    ("ttc", Kind::TetrioConfig),
    ("vox", Kind::Model),
];

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        EXTENSIONS.into_iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, kind)| kind)
    }
}

pub fn is_tetrio_file(path: &Path) -> bool {
    matches!(Kind::of(path), Some(Kind::Tetrio | Kind::TetrioConfig))
}

/// Whether [`read`] takes it for one of our own replays, as it does anything that it has no other reader for.
pub fn is_replay(path: &Path) -> bool {
    matches!(Kind::of(path), Some(Kind::Replay | Kind::Model) | None)
}

/// The event that shows it. The error is ready for the screen.
pub fn read(path: &Path) -> Result<Event, String> {
    match Kind::of(path) {
        Some(Kind::Tetrio) => documents::read(path, tetrio::MAX_BYTES, |text, _| from_tetrio(text)),
        Some(Kind::TetrioConfig) => documents::read(path, tetrio::MAX_BYTES, |text, _| config(text)),
        Some(kind @ (Kind::Custom | Kind::Drill | Kind::Text)) => {
            let max_bytes = if kind == Kind::Custom { custom::MAX_BYTES } else { trainer::MAX_DRILL_BYTES };
            documents::read(path, max_bytes, |text, name| from_text(kind, text, name))
        }
        Some(Kind::Replay | Kind::Model) | None => {
            let replay = store::read_replay(path).map_err(|cause| documents::refusal(path, cause))?;
            Ok(Event::Watch(AnyPlayback::new(replay)))
        }
    }
}

/// `name` is for a game or a drill that gives none.
fn from_text(kind: Kind, text: &str, name: &str) -> Result<Event, Box<dyn Error>> {
    Ok(if kind == Kind::Custom || CustomGame::is_one(text) {
        Event::Custom(CustomGame::read(text, name)?.into())
    } else if kind == Kind::Drill || DrillFile::is_one(text) {
        Event::Import(Import::Drill(DrillFile::read(text, name)?.into()))
    } else {
        Event::Import(Import::Diagram(diagram::read(text)?))
    })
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
