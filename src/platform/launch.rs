//! Puts the game together from its files and the command line, and hands it to the game thread.

use std::{sync::Arc, thread};

use winit::dpi::{LogicalSize, PhysicalSize};

use super::{
    cabinet::Cabinet,
    crash,
    display::Display,
    game_thread::{GameThread, unix_seconds},
    inbox::Inbox,
    services::Services,
    window::{self, Opening},
};
use crate::{
    app::{App, Event, Launch},
    game::{Board, Mode},
    render::Wanted,
    replay::{Playback, Replay},
    scene::Scene,
    settings::Quality,
    store::{Folders, Store},
};

pub enum Start {
    MainPage,
    Game(Mode, Option<Board>),
    Replay(Replay),
}

/// What the command line decided. None of it is written to the settings.
pub struct Options {
    pub start: Start,
    pub launch: Launch,
    pub wanted: Wanted,
    pub size: Option<[u32; 2]>,
    pub quality: Option<Quality>,
    pub fullscreen: bool,
}

/// Runs the game in a window until it is closed.
pub fn play(options: Options, folders: Folders) -> Result<(), String> {
    let Options { start, launch, wanted, size, quality, fullscreen } = options;
    let inbox = Arc::new(Inbox::new());
    let notified = Arc::clone(&inbox);
    let (store, loaded) = Store::open(folders, move |notice| notified.post_event(Event::Notice(notice)));
    crash::install(store.clone());

    let saved_video = loaded.settings.video;
    let mut app = App::new(loaded.settings, loaded.records, loaded.suspended, launch);
    app.settings.video.quality = quality.or(saved_video.quality);
    app.settings.video.fullscreen |= fullscreen;
    loaded.notices.into_iter().for_each(|notice| inbox.post_event(Event::Notice(notice)));
    let opening = Opening {
        size: size.map_or(LogicalSize::<u32>::from(saved_video.window_size).into(), |size| {
            PhysicalSize::<u32>::from(size).into()
        }),
        fullscreen: app.settings.video.fullscreen,
        visible: true,
    };
    let mut services = Services::new(store, Arc::clone(&inbox), saved_video, app.settings.video);
    // The font is rasterised while the window opens and the driver loads.
    let scene = thread::spawn(Scene::new);
    window::run(opening, inbox, move |link| {
        let display = Display::open(link, &wanted, link.first_size, app.settings.video.pacing)?;
        app.set_date(unix_seconds());
        match start {
            Start::MainPage => {}
            Start::Game(mode, board) => app.start(mode, board),
            Start::Replay(replay) => app.handle(0, Event::Watch(Box::new(Playback::new(replay)))),
        }
        let scene = scene.join().expect("a panic ends the process");
        GameThread::new(link, wanted, Cabinet::new(app, scene), display).run(&mut services)
    })?
}
