//! Where each file lives.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::{profile::records::GameRecord, rules::replay::Replay};

/// Neither folder is created until something is written to it.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Holds `settings.toml`.
    pub config: PathBuf,
    /// Holds everything else.
    pub data: PathBuf,
}

impl Folders {
    /// `data_dir` for everything if it is given, or else the platform's usual folders.
    pub fn locate(data_dir: Option<&Path>) -> Self {
        if let (None, Some(usual)) = (data_dir, ProjectDirs::from("", "", "tetris3d")) {
            return Self { config: usual.config_dir().into(), data: usual.data_dir().into() };
        }
        // An account without a home folder can still keep its games, beside wherever it plays from.
        let folder = data_dir.unwrap_or(Path::new("tetris3d-data"));
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
        Self { config: folder.clone(), data: folder }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub(super) fn records(&self) -> PathBuf {
        self.data.join("records.jsonl")
    }

    /// The ids of the games that were played here, for telling their replays from other people's.
    pub(super) fn recorded_ids(&self) -> PathBuf {
        self.data.join(".recorded")
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    pub(super) fn imported(&self) -> PathBuf {
        self.data.join("imported")
    }

    pub(super) fn suspended(&self) -> PathBuf {
        self.data.join("suspended")
    }

    pub(super) fn drills(&self) -> PathBuf {
        self.data.join("drills")
    }

    pub(super) fn customs(&self) -> PathBuf {
        self.data.join("games")
    }

    /// Of the part of a game that ends at `to_ms`.
    pub fn clip(&self, replay: &Replay, to_ms: u32) -> PathBuf {
        let name = GameRecord::replay_name(replay);
        self.clips().join(format!("{}-{to_ms}.gif", name.split('.').next().unwrap_or_default()))
    }

    fn clips(&self) -> PathBuf {
        self.data.join("clips")
    }

    pub fn benchmarks(&self) -> PathBuf {
        self.data.join("benchmarks")
    }

    pub(super) fn crashes(&self) -> PathBuf {
        self.data.join("crashes")
    }

    /// Every folder that the game writes to.
    pub(super) fn written(&self) -> impl Iterator<Item = PathBuf> {
        let games = [self.replays(), self.imported(), self.suspended(), self.drills(), self.customs()];
        let results = [self.clips(), self.benchmarks(), self.crashes()];
        [self.config.clone(), self.data.clone()].into_iter().chain(games).chain(results)
    }

    /// Held while the settings, the records or the trainer's files are changed.
    pub(super) fn lock(&self) -> PathBuf {
        self.data.join(".lock")
    }
}
