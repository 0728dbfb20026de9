//! Puts the game together from its files and the command line, and hands it to the game thread.

use std::{path::PathBuf, sync::Arc, thread, time::Duration};

use winit::dpi::{LogicalSize, PhysicalSize};

use super::{
    crash,
    error::WindowError,
    frame_driver::FrameDriver,
    game_thread::{GameThread, unix_seconds},
    inbox::Inbox,
    presenter::Presenter,
    services::{Services, VideoFlags},
    stages::Loader,
    store::{Folders, Loaded, Report, Store, levels},
    window::{self, Opening},
};
use crate::{
    profile::settings::{Name, Reading, Settings, Video},
    render::{AdapterChoice, Quality},
    ui::{App, Entrance, Event, Launch, scene::Scene},
    world::voxels::StageChoice,
};

pub enum Start {
    MainPage,
    At(Entrance),
    /// What [`super::opening::read`] made of this file.
    File(Box<Event>, PathBuf),
}

/// What the command line decided. None of it is written to the settings.
pub struct Options {
    pub start: Start,
    pub launch: Launch,
    /// The command that starts the opponent in Versus.
    pub program: Option<String>,
    pub wanted: AdapterChoice,
    pub size: Option<[u32; 2]>,
    pub quality: Option<Quality>,
    pub stage: Option<(Name, StageChoice)>,
    pub fullscreen: bool,
}

/// Runs the game in a window until it is closed.
///
/// Loading the driver takes longest, so the window is opened and the files are read meanwhile, on other threads.
pub fn play(options: Options, folders: Folders, reading: Reading) -> Result<(), WindowError> {
    let Options { start, launch, program, wanted, size, quality, stage, fullscreen } = options;
    let saved = reading.settings.video;
    let (stage_name, stage) = stage.unzip();
    let video = Video {
        stage: stage_name.unwrap_or(saved.stage),
        quality: quality.map_or(saved.quality, super::quality::setting_for),
        fullscreen: fullscreen || saved.fullscreen,
        ..saved
    };
    let opening = Opening {
        size: size
            .map_or(LogicalSize::<u32>::from(video.window_size).into(), |size| PhysicalSize::<u32>::from(size).into()),
        fullscreen: video.fullscreen,
        visible: true,
    };
    window::run(opening, move |proxy| {
        let inbox = Arc::clone(&proxy.inbox);
        let mut stages = Loader::new(folders.clone(), Arc::clone(&inbox), stage_name.unwrap_or_default());
        let stage = stages.follow(&video.stage).or(stage).unwrap_or_default();
        let levels = levels::read(&folders);
        let loading = thread::spawn(move || (open_store(folders, reading, inbox), Scene::new()));
        let presenter = Presenter::open(proxy, wanted.clone(), &video, levels);
        let ((store, loaded), mut scene) = loading.join().map_err(|_| WindowError::NoFiles)?;
        if presenter.is_err() && proxy.inbox.wait_for_close(Duration::ZERO) {
            // The window went away before there was a surface, which is no fault of the driver's.
            return Ok(());
        }
        let presenter = presenter?;
        scene.stages.choose(stage);
        let _exit_guard = crash::ExitGuard::new(store.clone());

        let mut app = App::new(Settings { video, ..loaded.settings }, loaded.records, loaded.suspended, launch);
        loaded.notices.into_iter().for_each(|notice| proxy.inbox.notify(notice));
        (app.shared.training, app.shared.unix_s) = (loaded.training, unix_seconds());
        (app.shared.customs, app.shared.imported) = (loaded.customs, loaded.imported);
        let flags = VideoFlags { saved, launched: video };
        let mut services = Services::new(store, Arc::clone(&proxy.inbox), program, wanted, flags);
        match start {
            Start::MainPage => {}
            Start::At(entrance) => app.enter(entrance),
            Start::File(event, file) => {
                services.sharing.opened.note(file, &event);
                app.handle(0, *event);
            }
        }
        GameThread::new(proxy, FrameDriver::new(app, scene), presenter, stages).run(&mut services)
    })?
}

fn open_store(folders: Folders, reading: Reading, inbox: Arc<Inbox>) -> (Store, Loaded) {
    let (store, loaded) = Store::open(folders, reading, move |report| inbox.post_event(report.into()));
    crash::install(store.clone());
    (store, loaded)
}

impl From<Report> for Event {
    fn from(report: Report) -> Self {
        match report {
            Report::Failure(notice) | Report::Shelved(notice) => Self::Notice(notice),
            Report::Filed(filed) => Self::Filed(filed),
        }
    }
}
