//! Opening a file, saving a clip and showing a replay's file, each on a thread of its own.

use std::{
    error::Error,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

use super::{
    clip::{self, Animation, Clip},
    inbox::{Inbox, Message},
    opening, stages,
    store::{self, Folders, Store, whole},
    system,
    waiting::lock,
};
use crate::{profile::settings::Settings, render::AdapterChoice, rules::replay::Replay, text::shown, ui::Event};

/// The replays that were opened by their path, the latest last.
#[derive(Clone, Default)]
pub struct Opened(Arc<Mutex<Vec<PathBuf>>>);

impl Opened {
    /// Takes what came of opening a file.
    pub fn note(&self, path: PathBuf, event: &Event) {
        if matches!(event, Event::Watch(_)) {
            lock(&self.0).push(path);
        }
    }

    /// The latest that still holds this replay. It waits for the disk.
    fn find(&self, replay: &Replay) -> Option<PathBuf> {
        let paths = lock(&self.0).clone();
        // A pipe can be read only once.
        paths.into_iter().rfind(|path| path.is_file() && store::read_replay(path).is_ok_and(|other| other == *replay))
    }
}

pub struct Sharing {
    inbox: Arc<Inbox>,
    folders: Folders,
    wanted: AdapterChoice,
    pub opened: Opened,
    clip: Option<JoinHandle<()>>,
    is_closing: Arc<AtomicBool>,
}

impl Sharing {
    pub fn new(inbox: Arc<Inbox>, folders: Folders, wanted: AdapterChoice) -> Self {
        Self { inbox, folders, wanted, opened: Opened::default(), clip: None, is_closing: Arc::default() }
    }

    pub fn open_file(&self, path: PathBuf) {
        let opened = self.opened.clone();
        self.inbox.post_later(move || {
            let event = opening::read(&path).unwrap_or_else(Event::Notice);
            opened.note(path, &event);
            Message::App(event)
        });
    }

    /// The app asks for one at a time.
    pub fn save_clip(&mut self, replay: Replay, span_ms: RangeInclusive<u32>, settings: Settings) {
        let (inbox, folders, wanted) = (Arc::clone(&self.inbox), self.folders.clone(), self.wanted.clone());
        let is_closing = Arc::clone(&self.is_closing);
        self.clip = Some(thread::spawn(move || {
            let save = || -> Result<PathBuf, Box<dyn Error>> {
                let path = folders.clip(&replay, *span_ms.end());
                let stage = stages::open(Path::new(settings.video.stage.as_str()), &folders).unwrap_or_default();
                let (animation, size, quality) = (Animation::Gif, clip::SIZE, clip::QUALITY);
                let mut told = 0;
                let file =
                    Clip { replay, span_ms, animation, size, quality, stage, settings }.draw(&wanted, |percent| {
                        if std::mem::replace(&mut told, percent) != percent {
                            inbox.post_event(Event::Clip(Some(percent)));
                        }
                        !is_closing.load(Ordering::Relaxed)
                    })?;
                Ok(whole::create(&path, &file).map_err(|error| store::cause(&error))?)
            };
            inbox.notify(match save() {
                Ok(path) => format!("The clip is saved as {}", shown(&path)),
                Err(error) => format!("The clip was not saved: {error}."),
            });
            inbox.post_event(Event::Clip(None));
        }));
    }

    /// Names the file too, for a desktop that has no file manager.
    pub fn show_replay(&self, replay: Replay, store: Store) {
        let (inbox, opened) = (Arc::clone(&self.inbox), self.opened.clone());
        thread::spawn(move || match opened.find(&replay).map_or_else(|| store.file_of(&replay), std::path::absolute) {
            Ok(path) => {
                inbox.notify(format!("The replay is {}", shown(&path)));
                system::reveal(&path);
            }
            Err(error) => inbox.notify(format!("The replay is not saved: {}.", store::cause(&error))),
        });
    }
}

/// A process that ends while a thread is inside the graphics driver may crash.
impl Drop for Sharing {
    fn drop(&mut self) {
        self.is_closing.store(true, Ordering::Relaxed);
        let _ = self.clip.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_is_still_found_at_its_own_path_after_other_files_were_opened_or_refused() {
        let folder = tempfile::tempdir().unwrap();
        let sharing = Sharing::new(Arc::new(Inbox::new()), Folders::locate(Some(folder.path())), Default::default());
        let [first, second, drill, missing] = ["sprint-v1.t3r", "dig-v1.t3r", "drill-v1.drill", "missing.t3r"]
            .map(|name| Path::new("tests/samples").join(name));
        for path in [&first, &second, &drill, &missing] {
            sharing.open_file(path.clone());
            sharing.inbox.wait(None, |_| true);
            sharing.inbox.take(&mut Vec::new());
        }
        for path in [first, second] {
            assert_eq!(sharing.opened.find(&store::read_replay(&path).unwrap()), Some(path));
        }
    }
}
