//! From a stage's name to the stage: one of the game's own, a file in the data folder's `stages/`, or a path.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock, mpsc},
    thread,
};

use super::{
    inbox::{Inbox, Message},
    opening::Kind,
    store::Folders,
};
use crate::{
    profile::settings::Name,
    text::{excerpt, file_name},
    world::{
        Place,
        voxels::{MAX_FILE_BYTES, Model, ModelError, StageChoice},
    },
};

#[derive(Debug, thiserror::Error)]
pub enum StageError {
    #[error("there is no stage called {name}; use auto, {}, or a .vox file", .known.join(", "))]
    Unknown { name: String, known: Vec<String> },
    #[error("cannot read {0}: {1}; check that it names a file you may read")]
    Unreadable(String, io::Error),
    #[error("{0} cannot be a stage: {1}")]
    Refused(String, ModelError),
}

pub fn is_model(path: &Path) -> bool {
    Kind::of(path) == Some(Kind::Model)
}

/// Each file with the name that chooses it: its own without the ending, unless that is taken.
fn files(folders: &Folders) -> Vec<(String, PathBuf)> {
    let paths = fs::read_dir(folders.data.join("stages")).into_iter().flatten().flatten().map(|entry| entry.path());
    let named = paths.filter(|path| is_model(path)).filter_map(|path| {
        let stem = path.file_stem()?.to_str().filter(|stem| !stem.starts_with('.'))?.trim();
        let name = if built_in(stem).is_some() { path.file_name()?.to_str()? } else { stem };
        Some((name.to_owned(), path.clone()))
    });
    let mut files: Vec<_> = named.collect();
    files.sort_by_cached_key(|(name, _)| name.to_lowercase());
    files
}

pub fn names(folders: &Folders) -> Vec<String> {
    let places = Place::ALL.map(|place| place.name().to_owned());
    places.into_iter().chain(files(folders).into_iter().map(|(name, _)| name)).collect()
}

fn built_in(name: &str) -> Option<StageChoice> {
    let is_auto = name.is_empty() || name.eq_ignore_ascii_case("auto");
    if is_auto { Some(StageChoice::Auto) } else { Place::named(name).map(StageChoice::Place) }
}

/// May read a file, which is no work for the game thread.
pub fn open(name: &Path, folders: &Folders) -> Result<StageChoice, StageError> {
    let text = name.to_string_lossy();
    if let Some(choice) = built_in(text.trim()) {
        return Ok(choice);
    }
    let is_named = |(listed, path): &(String, PathBuf)| {
        listed.eq_ignore_ascii_case(text.trim()) || path.file_name().is_some_and(|file| file.eq_ignore_ascii_case(name))
    };
    match files(folders).into_iter().find(is_named) {
        Some((_, path)) if !(is_model(name) && name.exists()) => read(&path),
        _ if is_model(name) || name.is_file() => read(name),
        _ => Err(StageError::Unknown { name: excerpt(&text, 60), known: names(folders) }),
    }
}

fn read(path: &Path) -> Result<StageChoice, StageError> {
    let unreadable = |error| StageError::Unreadable(file_name(path), error);
    let decoded = match fs::metadata(path).map_err(unreadable)? {
        // Opening a pipe would wait for ever.
        metadata if !metadata.is_file() => Err(ModelError::NotVox),
        metadata if metadata.len() > MAX_FILE_BYTES as u64 => Err(ModelError::LargeFile),
        _ => Model::decode(&fs::read(path).map_err(unreadable)?),
    };
    Ok(StageChoice::Model(decoded.map_err(|error| StageError::Refused(file_name(path), error))?.into()))
}

/// A stage that has been read.
pub struct Loaded {
    /// For the setting.
    pub name: Name,
    pub choice: StageChoice,
    /// It was dropped on the window, so the setting is to follow it and not the other way round.
    pub is_dropped: bool,
}

/// Keeps the stage in step with its setting. Files are read on a thread, and arrive as [`Message::Stage`].
pub struct Loader {
    folders: Folders,
    inbox: Arc<Inbox>,
    current: Name,
    jobs: OnceLock<mpsc::Sender<(PathBuf, bool)>>,
}

impl Loader {
    /// `current` names the stage that the scene has already.
    pub fn new(folders: Folders, inbox: Arc<Inbox>, current: Name) -> Self {
        Self { folders, inbox, current, jobs: OnceLock::new() }
    }

    /// Returns the stage if the setting has changed to one that needs no file.
    pub fn follow(&mut self, setting: &Name) -> Option<StageChoice> {
        if std::mem::replace(&mut self.current, *setting) == *setting {
            return None;
        }
        let choice = built_in(setting);
        if choice.is_none() {
            self.load(setting.as_str().into(), false);
        }
        choice
    }

    /// The names arrive as [`Message::StagesFound`].
    pub fn list(&self) {
        let folders = self.folders.clone();
        self.inbox.post_later(move || Message::StagesFound(names(&folders).into()));
    }

    /// Whether it is still wanted.
    pub fn accept(&mut self, loaded: &Loaded) -> bool {
        if loaded.is_dropped {
            self.current = loaded.name;
        }
        self.current == loaded.name
    }

    pub fn load(&self, name: PathBuf, is_dropped: bool) {
        let jobs = self.jobs.get_or_init(|| {
            let ((sender, jobs), folders, inbox) = (mpsc::channel(), self.folders.clone(), Arc::clone(&self.inbox));
            thread::spawn(move || {
                // Of the files that the player has stepped past, only the last is read.
                for (name, is_dropped) in jobs.iter().map(|job| jobs.try_iter().last().unwrap_or(job)) {
                    load(name, is_dropped, &folders, &inbox);
                }
            });
            sender
        });
        // The thread ends only when this sender is dropped.
        let _ = jobs.send((name, is_dropped));
    }
}

fn load(name: PathBuf, is_dropped: bool, folders: &Folders, inbox: &Inbox) {
    let opened = open(&name, folders).inspect_err(|error| inbox.notify(error.to_string()));
    if opened.is_ok() || !is_dropped {
        let loaded = Loaded { name: setting_for(&name), choice: opened.unwrap_or_default(), is_dropped };
        inbox.post(Message::Stage(loaded.into()));
    }
}

/// A path that the setting has no room for is the stage for this run only.
pub fn setting_for(name: &Path) -> Name {
    name.to_str().and_then(|name| Name::from(name).ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::world::voxels::tests::{file, model};

    fn folder_with_models() -> (tempfile::TempDir, Folders) {
        let folder = tempfile::tempdir().unwrap();
        let stages = folder.path().join("stages");
        fs::create_dir(&stages).unwrap();
        for name in ["Temple.VOX", "reef.vox", "._Temple.vox", "notes.txt"] {
            fs::write(stages.join(name), file(&[model([1; 3], &[[0, 0, 0, 1]])])).unwrap();
        }
        fs::File::create(stages.join("huge.vox")).unwrap().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
        let folders = Folders::locate(Some(folder.path()));
        (folder, folders)
    }

    #[test]
    fn a_stage_is_found_by_name_in_any_case_or_by_path() {
        let (folder, folders) = folder_with_models();
        assert_eq!(names(&folders)[4..], ["station", "huge", "reef.vox", "Temple"]);
        assert!(matches!(open(Path::new("Reef"), &folders), Ok(StageChoice::Place(Place::Reef))));
        for name in ["temple".into(), "temple.vox".into(), "reef.vox".into(), folder.path().join("stages/notes.txt")] {
            assert!(matches!(open(&name, &folders), Ok(StageChoice::Model(_))), "{name:?}");
        }
        for (name, cause) in [("moon", "city, reef"), ("gone.vox", "cannot read gone.vox"), ("huge", "80 MiB")] {
            assert!(open(Path::new(name), &folders).unwrap_err().to_string().contains(cause), "{name}");
        }
    }

    #[test]
    fn a_file_that_arrives_after_the_setting_has_moved_on_is_not_shown() {
        let (_folder, folders) = folder_with_models();
        let inbox = Arc::new(Inbox::new());
        let mut loader = Loader::new(folders, Arc::clone(&inbox), Name::new());
        assert!(loader.follow(&Name::from("Temple").unwrap()).is_none());
        assert!(inbox.wait(Some(Duration::from_secs(60)), |_| true));
        let mut batch = Vec::new();
        inbox.take(&mut batch);
        let [(_, Message::Stage(loaded))] = &batch[..] else { panic!("no stage came") };
        assert!(loader.accept(loaded) && matches!(loaded.choice, StageChoice::Model(_)));
        assert!(matches!(loader.follow(&Name::from("forge").unwrap()), Some(StageChoice::Place(Place::Forge))));
        assert!(!loader.accept(loaded));
    }
}
