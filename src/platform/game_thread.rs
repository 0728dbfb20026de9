//! The game thread: sleep until there is a reason to draw, acquire a frame, and only then read the input.

use std::{
    thread,
    time::{Duration, SystemTime},
};

use wgpu::SurfaceTexture;

use super::{
    cabinet::Cabinet,
    display::{Display, Missed},
    inbox::{Inbox, Message, Stamped},
    link::Link,
    services::Services,
};
use crate::{
    app::Event,
    render::Wanted,
    settings::{Pacing, Quality},
};

/// How soon to ask again for a frame that the system would not give.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// An outdated surface this close to a change of size is just that change.
const RESIZE_SLACK: Duration = Duration::from_millis(150);
/// Failures further apart than this are counted afresh.
const FAILURE_MEMORY: Duration = Duration::from_secs(10);
const MOST_FAILURES: u32 = 6;

pub fn unix_seconds() -> i64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}

pub struct GameThread<'a> {
    link: &'a Link,
    wanted: Wanted,
    cabinet: Cabinet,
    /// `None` between losing one and opening the next.
    display: Option<Display>,
    batch: Vec<Stamped>,
    size: [u32; 2],
    is_hidden: bool,
    refresh: Duration,
    /// When a frame was last read from the inbox, and when the size last changed.
    frame_at: Option<Duration>,
    resized_at: Duration,
    /// A frame is owed that could not be drawn, and when to try again.
    retry_at: Option<Duration>,
    /// The latest failure of the display, and how many came close before it.
    failures: (Duration, u32),
    title: Option<&'static str>,
    is_fullscreen: bool,
    is_closing: bool,
}

impl<'a> GameThread<'a> {
    pub fn new(link: &'a Link, wanted: Wanted, mut cabinet: Cabinet, display: Display) -> Self {
        cabinet.statistics.adapter = display.gpu.to_string();
        Self {
            link,
            wanted,
            is_fullscreen: cabinet.app.settings.video.fullscreen,
            cabinet,
            size: display.size(),
            display: Some(display),
            batch: Inbox::batch(),
            is_hidden: false,
            refresh: Duration::from_secs(1) / 60,
            frame_at: None,
            resized_at: Duration::ZERO,
            retry_at: None,
            failures: (Duration::ZERO, 0),
            title: None,
            is_closing: false,
        }
    }

    /// However it ends, the game in progress is saved before the device is closed.
    pub fn run(mut self, services: &mut Services) -> Result<(), String> {
        let result = self.draw_until_closed(services);
        services.close(&mut self.cabinet.app);
        result
    }

    fn draw_until_closed(&mut self, services: &mut Services) -> Result<(), String> {
        self.first_frame()?;
        services.start_devices();
        while !self.is_closing {
            self.sleep();
            let frame = self.acquire()?;
            let key_at = self.update(services, frame.as_ref());
            self.show(frame, key_at);
            self.is_closing |= services.serve(&mut self.cabinet.app);
            self.tell_window();
            self.display.iter().for_each(Display::prepare_the_rest);
        }
        Ok(())
    }

    /// The app's clock starts only after this, so that compiling shaders eats neither the title nor a countdown.
    fn first_frame(&mut self) -> Result<(), String> {
        let frame = self.acquire()?;
        self.cabinet.finish_frame(0, frame.as_ref().map(size_of));
        self.show(frame, None);
        log::info!("first frame after {:.1?}", self.link.inbox.now());
        self.display.iter().for_each(Display::prepare_the_rest);
        let now = self.link.inbox.now();
        self.cabinet.app.skip_to(now.as_millis() as u64);
        self.cabinet.deadline_ms = Some(now.as_millis() as u64);
        Ok(())
    }

    fn sleep(&self) {
        let inbox = &self.link.inbox;
        let due = self.cabinet.deadline_ms.map(Duration::from_millis);
        inbox.wait(self.retry_at.or(due), |_| true);
        let (Some(display), Some(frame_at)) = (&self.display, self.frame_at) else { return };
        let pacing = self.cabinet.app.settings.video.pacing;
        let interval = match pacing {
            Pacing::Cap(rate) => Duration::from_secs(1) / rate.into(),
            Pacing::Unlimited => Duration::ZERO,
            // Some virtual displays take frames as fast as they come, even in Fifo.
            Pacing::Vsync if display.gpu.is_software() || self.is_hidden => self.refresh,
            // Twice the display's rate keeps the mailbox fresh without running the GPU flat out.
            Pacing::Vsync => self.refresh / if display.paces_itself() { 4 } else { 2 },
        };
        // Motion can wait for its turn. A key cannot, unless the player asked for a cap.
        inbox.wait(Some(frame_at + interval), |message| match message {
            Message::App(Event::Button { .. }) => pacing == Pacing::Vsync,
            other => matches!(other, Message::Close),
        });
    }

    fn acquire(&mut self) -> Result<Option<SurfaceTexture>, String> {
        self.retry_at = None;
        let (inbox, pacing) = (&self.link.inbox, self.cabinet.app.settings.video.pacing);
        let acquired = match &mut self.display {
            _ if self.is_hidden || self.size.contains(&0) => return Ok(None),
            #[cfg(debug_assertions)]
            Some(display) => super::drills::run(display).unwrap_or_else(|| display.acquire(self.size, pacing)),
            #[cfg(not(debug_assertions))]
            Some(display) => display.acquire(self.size, pacing),
            None => Err(Missed::Lost),
        };
        let missed = match acquired {
            Ok(frame) => return Ok(Some(frame)),
            Err(missed) => missed,
        };
        let now = inbox.now();
        let is_resize = missed == Missed::Outdated
            && (now < self.resized_at + RESIZE_SLACK
                || inbox.wait(Some(now + RESIZE_SLACK), |message| matches!(message, Message::Resized(_))));
        // macOS has no frame for a window that is not on screen yet.
        if !is_resize && self.frame_at.is_some() {
            inbox.post_event(Event::Interrupted);
        }
        // A surface is also lost when its window is destroyed, and Mesa's GL crashes if it is given that window.
        if missed == Missed::Lost && !inbox.wait_for_close(now + RETRY_INTERVAL) {
            self.reopen()?;
        }
        self.retry_at = Some(if missed == Missed::Unseen { now + RETRY_INTERVAL } else { now });
        Ok(None)
    }

    /// Starts again from the instance, since a reset driver or an unplugged GPU may have changed the adapters too.
    fn reopen(&mut self) -> Result<(), String> {
        // A window takes only one surface at a time.
        let failed = self.display.take().map(|display| (display.gpu.backend, display.gpu.fault().map(str::to_owned)));
        let (backend, fault) = failed.unzip();
        let (now, (last_at, count)) = (self.link.inbox.now(), self.failures);
        self.failures = (now, if now < last_at + FAILURE_MEMORY { count + 1 } else { 1 });
        if self.failures.1 > MOST_FAILURES / 2 {
            self.wanted.shunned = self.wanted.shunned.or(backend);
        }
        thread::sleep(RETRY_INTERVAL * (self.failures.1 - 1).pow(2));
        let cause = match Display::open(self.link, &self.wanted, self.cabinet.app.settings.video.pacing) {
            Ok(display) => {
                let cause = fault.flatten().unwrap_or_else(|| "the surface was lost".into());
                log::info!("the display was opened again, because {cause}");
                self.cabinet.statistics.adapter = display.gpu.to_string();
                self.display = Some(display);
                cause
            }
            Err(cause) => cause,
        };
        if self.failures.1 >= MOST_FAILURES {
            return Err(format!("drawing keeps failing: {cause}\nYour game is saved. Try another --backend."));
        }
        Ok(())
    }

    /// Applies every waiting message and builds the picture. Returns the stamp of the oldest key press among them.
    fn update(&mut self, services: &Services, frame: Option<&SurfaceTexture>) -> Option<Duration> {
        let now = self.link.inbox.take(&mut self.batch);
        let is_press = |message: &Message| matches!(message, Message::App(Event::Button { down: true, .. }));
        let key_at = self.batch.iter().find(|(_, message)| is_press(message)).map(|(stamp, _)| *stamp);
        self.cabinet.app.set_date(unix_seconds());
        let could_draw = (self.size, self.is_hidden);
        for stamped in self.batch.drain(..) {
            #[cfg(debug_assertions)]
            super::drills::watch(&stamped.1, &self.link.inbox);
            match self.cabinet.receive(stamped) {
                Some(Message::Resized(size)) => (self.size, self.resized_at) = (size, now),
                Some(Message::Hidden(is_hidden)) => self.is_hidden = is_hidden,
                Some(Message::Refresh(refresh)) => self.refresh = refresh,
                Some(Message::Dropped(path)) => services.open_replay_file(path),
                Some(Message::Close) => self.is_closing = true,
                _ => {}
            }
        }
        if (self.size, self.is_hidden) != could_draw {
            // This frame was acquired for the window as it was, so another is owed.
            let is_gone = self.is_hidden || self.size.contains(&0);
            self.link.inbox.post(if is_gone { Message::App(Event::Interrupted) } else { Message::Redraw });
        }
        let interval = now - self.frame_at.replace(now).unwrap_or(now);
        self.cabinet.statistics.begin_frame(interval);
        self.cabinet.finish_frame(now.as_millis() as u64, frame.map(size_of));
        key_at
    }

    fn show(&mut self, frame: Option<SurfaceTexture>, key_at: Option<Duration>) {
        let (Some(display), Some(frame)) = (&mut self.display, frame) else { return };
        let Cabinet { app, scene, statistics, .. } = &mut self.cabinet;
        let inbox = &self.link.inbox;
        // A tier that keeps failing may ask for something that the driver only claims to have.
        let chosen = app.settings.video.quality.unwrap_or(display.gpu.default_quality());
        let quality = if self.failures.1 >= MOST_FAILURES / 2 { Quality::Low } else { chosen };
        let counts = display.draw(&frame, &scene.picture, (quality, true), || scene.art());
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
        if display.gpu.fault().is_some() {
            self.retry_at = Some(now);
        }
    }

    fn tell_window(&mut self) {
        let app = &self.cabinet.app;
        if std::mem::replace(&mut self.title, app.title()) != self.title {
            self.link.set_title(self.title);
        }
        if std::mem::replace(&mut self.is_fullscreen, app.settings.video.fullscreen) != self.is_fullscreen {
            self.link.set_fullscreen(self.is_fullscreen);
        }
    }
}

fn size_of(frame: &SurfaceTexture) -> [u32; 2] {
    [frame.texture.width(), frame.texture.height()]
}
