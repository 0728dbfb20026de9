//! Saving a clip and showing a replay's file, each on a thread of its own.

use std::{
    error::Error,
    io,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

use super::{
    clip::{self, Animation, Clip},
    inbox::Inbox,
    stages,
    store::{self, Folders, Store, whole},
};
use crate::{profile::settings::Settings, render::AdapterChoice, rules::replay::Replay, text::one_line, ui::Event};

pub struct Sharing {
    inbox: Arc<Inbox>,
    folders: Folders,
    wanted: AdapterChoice,
    /// The file that was last opened from outside the replays folder.
    pub opened: Option<PathBuf>,
    clip: Option<JoinHandle<()>>,
    is_closing: Arc<AtomicBool>,
}

impl Sharing {
    pub fn new(inbox: Arc<Inbox>, folders: Folders, wanted: AdapterChoice) -> Self {
        Self { inbox, folders, wanted, opened: None, clip: None, is_closing: Arc::default() }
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
            inbox.post_event(Event::Notice(match save() {
                Ok(path) => format!("The clip is saved as {}", shown(&path)),
                Err(error) => format!("The clip was not saved: {error}."),
            }));
            inbox.post_event(Event::Clip(None));
        }));
    }

    /// Names the file too, for a desktop that has no file manager.
    pub fn show_replay(&self, replay: Replay, store: Store) {
        let (inbox, opened) = (Arc::clone(&self.inbox), self.opened.clone());
        thread::spawn(move || {
            let opened = opened.filter(|path| store::read_replay(path).is_ok_and(|other| other == replay));
            match opened.map_or_else(|| store.file_of(&replay), std::path::absolute) {
                Ok(path) => {
                    inbox.post_event(Event::Notice(format!("The replay is {}", shown(&path))));
                    if let Err(error) = reveal(&path) {
                        log::warn!("cannot start the file manager: {error}");
                    }
                }
                Err(error) => {
                    inbox.post_event(Event::Notice(format!("The replay is not saved: {}.", store::cause(&error))))
                }
            }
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

fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}

/// `path` is absolute, so no program takes it for a flag.
fn reveal(path: &Path) -> io::Result<()> {
    let (program, flag, path) = match std::env::consts::OS {
        "windows" => ("explorer", Some("/select,"), path),
        "macos" => ("open", Some("-R"), path),
        _ => ("xdg-open", None, path.parent().unwrap_or(path)),
    };
    Command::new(program).args(flag).arg(path).stdin(Stdio::null()).stdout(Stdio::null()).status().map(drop)
}
