//! The game thread: sleep until there is a reason to draw, acquire a frame, and only then read the input.

use std::time::{Duration, SystemTime};

use wgpu::SurfaceTexture;

use super::{
    error::WindowError,
    frame_driver::FrameDriver,
    inbox::{Inbox, Message, Stamped},
    keyboard::Shortcut,
    pacing::Schedule,
    presenter::Presenter,
    services::Services,
    stages::{self, Loader},
    window_proxy::{WindowProxy, WindowState},
};
use crate::{profile::settings::Pacing, render::FrameCounts, ui::Event};

pub fn unix_seconds() -> i64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}

pub struct GameThread<'a> {
    proxy: &'a WindowProxy,
    driver: FrameDriver,
    presenter: Presenter<'a>,
    stages: Loader,
    schedule: Schedule,
    batch: Vec<Stamped>,
    /// When a frame was last read from the inbox.
    frame_at: Option<Duration>,
    window: WindowState,
    has_focus: bool,
    is_closing: bool,
}

impl<'a> GameThread<'a> {
    pub fn new(proxy: &'a WindowProxy, driver: FrameDriver, presenter: Presenter<'a>, stages: Loader) -> Self {
        Self {
            proxy,
            window: WindowState {
                is_fullscreen: driver.app.shared.settings.video.fullscreen,
                ..WindowState::default()
            },
            driver,
            presenter,
            stages,
            schedule: Schedule::default(),
            batch: Inbox::batch(),
            frame_at: None,
            has_focus: true,
            is_closing: false,
        }
    }

    /// However it ends, the game in progress is saved before the device is closed.
    pub fn run(mut self, services: &mut Services) -> Result<(), WindowError> {
        let result = self.draw_until_closed(services);
        // That a game is lost matters more than why the window closed.
        services.close(&mut self.driver.app)?;
        result
    }

    fn draw_until_closed(&mut self, services: &mut Services) -> Result<(), WindowError> {
        self.first_frame(services)?;
        services.start_devices();
        if cfg!(debug_assertions) {
            super::shader_watch::start(&self.proxy.inbox);
        }
        while !self.is_closing {
            let woke_at = self.sleep();
            let frame = self.presenter.acquire(&self.driver.app.shared.settings.video)?;
            let key_at = self.update(services, frame.as_ref());
            if let Some(counts) = self.show(frame, key_at) {
                // A system may slow down a window that is in the background.
                let is_telling =
                    self.has_focus && self.driver.scene.picture.scenery.camera.is_some() && !counts.is_repeat;
                self.presenter.count_frame(woke_at, is_telling, &self.driver.app.shared.settings.video);
            }
            if let Some(settled) = self.presenter.governor.take_settled() {
                services.store.remember_level(settled);
            }
            services.set_place(self.driver.scene.stages.place);
            self.is_closing |= services.serve(&mut self.driver.app);
            self.follow_up(services);
        }
        Ok(())
    }

    /// The app's clock starts only after this, so that compiling shaders eats neither the title nor a countdown.
    fn first_frame(&mut self, services: &mut Services) -> Result<(), WindowError> {
        let frame = self.presenter.acquire(&self.driver.app.shared.settings.video)?;
        self.driver.finish_frame(0, frame.as_ref().map(size_of));
        self.show(frame, None);
        log::info!("first frame after {:.1?}", self.proxy.inbox.now());
        self.stages.list();
        self.follow_up(services);
        let now = self.proxy.inbox.now();
        log::info!("the clock starts after {now:.1?}");
        self.driver.app.skip_to(now.as_millis() as u64);
        self.driver.deadline_ms = Some(now.as_millis() as u64);
        Ok(())
    }

    /// Returns the time of waking.
    fn sleep(&mut self) -> Duration {
        let (inbox, pacing) = (&self.proxy.inbox, self.driver.app.shared.settings.video.pacing);
        inbox.wait(self.presenter.retry_at.or(self.driver.deadline_ms.map(Duration::from_millis)), |_| true);
        let interval = self.presenter.interval(pacing);
        // Motion can wait for its turn. A key cannot, unless the player asked for a cap.
        inbox.wait(Some(self.schedule.next_turn(interval)), |message| match message {
            Message::App(Event::Button { .. }) | Message::Chord(_) => pacing == Pacing::Vsync,
            other => matches!(other, Message::Close),
        });
        let now = inbox.now();
        self.schedule.begin_frame(now, interval);
        now
    }

    /// Applies every waiting message and builds the picture. Returns the stamp of the oldest key press among them.
    fn update(&mut self, services: &mut Services, frame: Option<&SurfaceTexture>) -> Option<Duration> {
        let now = self.proxy.inbox.take(&mut self.batch);
        let is_press = |message: &Message| matches!(message, Message::App(Event::Button { down: true, .. }));
        let key_at = self.batch.iter().find(|(_, message)| is_press(message)).map(|(stamp, _)| *stamp);
        self.driver.app.shared.unix_s = unix_seconds();
        let could_draw = (self.presenter.size, self.presenter.is_hidden);
        let mut batch = std::mem::take(&mut self.batch);
        batch.drain(..).for_each(|stamped| self.receive(stamped, services));
        self.batch = batch;
        if (self.presenter.size, self.presenter.is_hidden) != could_draw {
            // This frame was acquired for the window as it was, so another is owed.
            let is_seen = self.presenter.can_be_seen();
            self.proxy.inbox.post(if is_seen { Message::Redraw } else { Message::App(Event::Interrupted) });
        }
        if let Some(choice) = self.stages.follow(&self.driver.app.shared.settings.video.stage) {
            self.driver.scene.stages.choose(choice);
        }
        let interval = now - self.frame_at.replace(now).unwrap_or(now);
        self.driver.statistics.begin_frame(interval);
        // First, so that a tour that was left has given up its video memory before the window wants it back.
        services.tours.tidy();
        self.presenter.make_way(self.driver.app.top().is_benchmarking());
        // Not before the first frame, which must not share the processor with a stage being built.
        if frame.is_some() && !self.presenter.is_making_way {
            self.presenter.follow_level(&self.driver.app.shared.settings.video, &mut self.driver.scene);
        }
        self.driver.finish_frame(now.as_millis() as u64, frame.map(size_of));
        services.start_jobs(&mut self.driver.app);
        key_at
    }

    fn receive(&mut self, (stamp, message): Stamped, services: &mut Services) {
        #[cfg(debug_assertions)]
        super::fault_injection::watch(&message, &self.proxy.inbox);
        if let Message::App(Event::Focus(has_focus)) = message {
            self.has_focus = has_focus;
            if has_focus {
                // The player may have been away copying a file.
                self.stages.list();
            }
        }
        let Some(message) = self.driver.receive((stamp, message)) else { return };
        let FrameDriver { app, scene, .. } = &mut self.driver;
        match message {
            Message::Chord(chord) if chord.moves_the_piece(&app.shared.settings.bindings) => {
                self.driver.receive((stamp, Message::App(Event::key(chord.key, true))));
            }
            Message::Chord(chord) => match chord.shortcut {
                Shortcut::Copy => _ = self.driver.receive((stamp, Message::App(Event::Copy))),
                Shortcut::Paste => services.clipboard.paste(),
            },
            Message::Resized(size) => (self.presenter.size, self.presenter.resized_at) = (size, self.proxy.inbox.now()),
            Message::Hidden(is_hidden) => self.presenter.is_hidden = is_hidden,
            Message::Refresh(refresh) => self.presenter.refresh = refresh,
            Message::Range(range) => self.presenter.display.iter_mut().for_each(|display| display.range = range),
            Message::Dropped(path) if stages::is_model(&path) => self.stages.load(path, true),
            Message::Dropped(path) => services.sharing.open_file(path),
            Message::StagesFound(names) => app.shared.settings.offered.stages = names,
            Message::Stage(loaded) if self.stages.accept(&loaded) => {
                app.shared.change_settings(|settings| settings.video.stage = loaded.name);
                scene.stages.choose(loaded.choice);
            }
            Message::Shaders(edits) => {
                if let Some(Err(error)) = self.presenter.display.as_mut().map(|it| it.edit_shaders(&scene.art(), edits))
                {
                    log::warn!("{error}");
                    self.proxy.inbox.notify(error.to_string());
                }
            }
            Message::Close => self.is_closing = true,
            _ => {}
        }
    }

    /// Returns `None` if there was no frame to show.
    fn show(&mut self, frame: Option<SurfaceTexture>, key_at: Option<Duration>) -> Option<FrameCounts> {
        let FrameDriver { scene, statistics, .. } = &mut self.driver;
        let (inbox, quality) = (&self.proxy.inbox, self.presenter.tier());
        let (Some(display), Some(frame)) = (&mut self.presenter.display, frame) else { return None };
        let counts = display.draw(&frame, &scene.picture, (quality, true), || scene.art());
        scene.stages.is_lagging = counts.is_unfinished;
        // On Wayland a frame of the old size after a change of scale can be a protocol error.
        if inbox.wait(Some(Duration::ZERO), |message| matches!(message, Message::Rescaled)) {
            display.discard(frame);
        } else {
            display.present(frame);
        }
        let now = inbox.now();
        statistics.end_frame(
            now - self.frame_at.unwrap_or(now),
            key_at.map(|key_at| now - key_at),
            counts.cubes,
            counts.draws,
        );
        if display.gpu.fault().is_some() || counts.is_unfinished {
            self.presenter.retry_at = Some(now);
        }
        Some(counts)
    }

    /// What can wait until the frame is on its way.
    fn follow_up(&mut self, services: &mut Services) {
        let FrameDriver { app, statistics, .. } = &mut self.driver;
        let window = WindowState {
            title: app.title(),
            is_fullscreen: app.shared.settings.video.fullscreen,
            is_in_play: app.is_running() && (app.top().is_game() || app.top().is_viewer())
                || self.presenter.is_making_way,
        };
        if std::mem::replace(&mut self.window, window) != window || self.presenter.is_new {
            self.proxy.set_state(window);
        }
        if let (Some(display), false) = (&mut self.presenter.display, self.presenter.is_making_way) {
            display.renderers.prepare_the_rest(&self.proxy.inbox);
        }
        self.presenter.keep_range_fresh(window.is_in_play);
        self.presenter.explain_shortfalls(&app.shared.settings.video);
        if std::mem::take(&mut self.presenter.is_new) {
            self.presenter.display.iter().for_each(|display| statistics.adapter = display.gpu.to_string());
            app.shared.settings.offered.adapters = self.presenter.adapter_names();
            self.presenter.window_adapter().into_iter().for_each(|adapter| services.tours.adapter = adapter);
            self.driver.forget_stage();
        }
    }
}

fn size_of(frame: &SurfaceTexture) -> [u32; 2] {
    [frame.texture.width(), frame.texture.height()]
}
