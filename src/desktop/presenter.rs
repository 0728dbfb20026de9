//! Keeps a display open through resizing, loss and a change of adapter, and has it draw at the governor's level.

use std::{sync::Arc, thread, time::Duration};

use wgpu::SurfaceTexture;

use super::{
    auto_quality::{self, Frame},
    display::{Display, Missed},
    error::WindowError,
    governor::{Card, Governor},
    inbox::Message,
    pacing::{self, Presenting},
    quality,
    renderers::NoRoom,
    store::levels::Settled,
    tour::WindowAdapter,
    window_proxy::WindowProxy,
};
use crate::{
    profile::settings::{Name, Pacing, Video},
    render::{AdapterChoice, Backend, FrameTimer, Quality},
    ui::{Event, scene::Scene},
};

/// How soon to ask again for a frame that the system would not give.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// An outdated surface this close to a change of size is just that change.
const RESIZE_SLACK: Duration = Duration::from_millis(150);
/// Failures further apart than this are counted afresh.
const FAILURE_MEMORY: Duration = Duration::from_secs(10);
const MAX_FAILURES: u32 = 6;
/// How often the HDR range is asked for. A display's headroom moves with its brightness.
const RANGE_INTERVAL: Duration = Duration::from_secs(2);

pub struct Presenter<'a> {
    proxy: &'a WindowProxy,
    wanted: AdapterChoice,
    /// The setting that the display was opened for.
    adapter: Name,
    /// `None` between losing one and opening the next.
    pub display: Option<Display>,
    /// Whether the display is one that the game thread has yet to hear of.
    pub is_new: bool,
    pub size: [u32; 2],
    pub resized_at: Duration,
    pub is_hidden: bool,
    pub refresh: Duration,
    /// A frame is owed that could not be drawn, and when to try again.
    pub retry_at: Option<Duration>,
    has_acquired: bool,
    /// The latest failure of the display, and how many came close before it.
    failures: (Duration, u32),
    pub governor: Governor,
    /// When the latest frame was presented.
    shown_at: Duration,
    /// Whether the stage is that of a tier for which there was no memory.
    has_outsize_stage: bool,
    /// The tier and HDR setting that the player has been told about, if the display falls short of them.
    explained: (Option<Quality>, bool),
    range_asked_at: Option<Duration>,
    /// Whether the benchmark has the GPU.
    pub is_making_way: bool,
}

impl<'a> Presenter<'a> {
    pub fn open(
        proxy: &'a WindowProxy,
        wanted: AdapterChoice,
        video: &Video,
        levels: Vec<Settled>,
    ) -> Result<Self, WindowError> {
        let mut display = open_display(proxy, &wanted, video)?;
        let governor = Governor::new(Card::of(&display.gpu), video, display.size(), levels);
        display.renderers.scale = governor.level().scale();
        Ok(Self {
            proxy,
            wanted,
            adapter: video.adapter,
            size: display.size(),
            governor,
            shown_at: Duration::ZERO,
            has_outsize_stage: false,
            display: Some(display),
            is_new: true,
            resized_at: Duration::ZERO,
            is_hidden: false,
            refresh: Duration::from_secs(1) / 60,
            retry_at: None,
            has_acquired: false,
            explained: (None, false),
            range_asked_at: None,
            is_making_way: false,
            failures: (Duration::ZERO, 0),
        })
    }

    pub fn can_be_seen(&self) -> bool {
        !self.is_hidden && !self.size.contains(&0)
    }

    /// The least time between two frames.
    pub fn interval(&self, pacing: Pacing) -> Duration {
        let display = self.display.as_ref().filter(|display| self.can_be_seen() && !display.gpu.is_software());
        pacing::interval(pacing, display.map_or(Presenting::Sparingly, Display::presenting), self.refresh)
    }

    fn wanted_tier(&self) -> Quality {
        // A tier that keeps failing may ask for something that the driver only claims to have.
        let keeps_failing = self.failures.1 >= MAX_FAILURES / 2;
        if keeps_failing || self.is_making_way { Quality::Low } else { self.governor.level().tier }
    }

    /// While the benchmark runs, the window gives back its video memory and draws at the lowest tier.
    pub fn make_way(&mut self, is_making_way: bool) {
        if std::mem::replace(&mut self.is_making_way, is_making_way) != is_making_way {
            self.display.iter_mut().for_each(|display| display.renderers.release());
        }
    }

    pub fn window_adapter(&self) -> Option<WindowAdapter> {
        let (gpu, is_chosen) = (&self.display.as_ref()?.gpu, self.wanted.adapter.is_some() || !self.adapter.is_empty());
        let chosen = is_chosen.then(|| gpu.info.name.clone());
        Some(WindowAdapter { backend: gpu.backend, is_software: gpu.is_software(), chosen })
    }

    /// The tier to draw the next frame at. It is the last one until the wanted one is ready.
    pub fn tier(&self) -> Quality {
        self.display.as_ref().and_then(|display| display.renderers.tier()).unwrap_or(self.wanted_tier())
    }

    /// Brings the renderer, its scale and the stage in line with the governor, before a picture is built.
    pub fn follow_level(&mut self, video: &Video, scene: &mut Scene) {
        self.governor.follow(video, self.size);
        let (drawn, wanted) = (self.tier(), self.wanted_tier());
        let Some(display) = &mut self.display else { return };
        let size = display.size();
        let is_optional = wanted > drawn && self.governor.chooses_tier();
        let level = quality::Level { tier: wanted, ..self.governor.level() };
        if let Err(NoRoom) = display.renderers.change_tier(level, is_optional, scene, size, &self.proxy.inbox) {
            log::info!("there is no room for {} beside {}", wanted.name(), drawn.name());
            self.governor.keep_within(drawn);
        }
        let tier = display.renderers.tier().unwrap_or(wanted);
        display.renderers.scale = self.governor.scale_at(tier).unwrap_or(display.renderers.scale);
        let is_compiling = display.renderers.is_compiling();
        if std::mem::take(&mut self.has_outsize_stage) {
            scene.stages.build_and_wait(self.tier());
        } else if !is_compiling {
            scene.stages.build_in_background(self.tier());
        }
    }

    /// Tells the player, once, of a setting that the display cannot follow.
    pub fn explain_shortfalls(&mut self, video: &Video) {
        let Some(display) = &self.display else { return };
        let (quality, hdr) = std::mem::replace(&mut self.explained, (quality::chosen(video.quality), video.hdr));
        let inbox = &self.proxy.inbox;
        let asked = quality::chosen(video.quality).filter(|&tier| Some(tier) != quality);
        asked.and_then(|tier| display.gpu.tier_for(tier).1).inspect(|shortfall| inbox.notify(shortfall.to_string()));
        if video.hdr && !hdr && !display.offers_hdr() {
            inbox.notify(format!("This window offers no HDR on {}.", display.gpu.backend.name()));
        }
    }

    /// Asking takes the event thread's time, so in play it is done only once.
    pub fn keep_range_fresh(&mut self, is_in_play: bool) {
        let now = self.proxy.inbox.now();
        let Some(display) = self.display.as_ref().filter(|display| display.wants_hdr && display.offers_hdr()) else {
            self.range_asked_at = None;
            return;
        };
        if self.is_new || self.range_asked_at.is_none_or(|at| !is_in_play && now > at + RANGE_INTERVAL) {
            self.range_asked_at = Some(now);
            display.ask_for_range(self.proxy);
        }
    }

    /// Takes the frame that was just presented. One that `is_telling` shows what the GPU can do.
    pub fn count_frame(&mut self, woke_at: Duration, is_telling: bool, video: &Video) {
        let (now, level) = (self.proxy.inbox.now(), self.governor.level());
        let since_last = now - std::mem::replace(&mut self.shown_at, now);
        // A rest between two frames is no sign of a slow one.
        let interval = since_last.min((now - woke_at).max(auto_quality::budget(video.pacing, self.refresh)));
        let Some(display) = &mut self.display else { return };
        let gpu_time = display.timer.as_mut().and_then(|timer| timer.advance(&display.gpu));
        let is_counted = is_telling && display.renderers.tier() == Some(level.tier);
        if is_counted {
            let frame = Frame { interval: interval.as_secs_f32(), gpu: gpu_time.map(|time| time.as_secs_f32()) };
            let pace = self.governor.count(frame, video, self.refresh, display.presenting());
            if let Some(time) = pace.and_then(|pace| pace.gpu).map(Duration::from_secs_f32) {
                display.is_gpu_busy = pacing::is_gpu_busy(display.is_gpu_busy, time, self.refresh);
            }
        }
        let next = self.governor.level();
        if next != level {
            log::info!("the level is now {} at {}%", next.tier.name(), next.percent);
        }
        if next != level || !is_counted {
            display.timer.iter_mut().for_each(FrameTimer::forget);
        }
    }

    /// The adapters to offer in the settings. Software is no choice while there is hardware.
    pub fn adapter_names(&self) -> Arc<[String]> {
        let Some(gpu) = self.display.as_ref().map(|display| &display.gpu) else { return [].into() };
        if gpu.backend == Backend::Gl {
            return [gpu.info.name.clone()].into();
        }
        let adapters = pollster::block_on(gpu.instance.enumerate_adapters(wgpu::Backends::all()));
        let offered = adapters.iter().map(wgpu::Adapter::get_info);
        let offered = offered.filter(|info| gpu.is_software() || info.device_type != wgpu::DeviceType::Cpu);
        let mut names: Vec<_> = offered.map(|info| info.name.trim().to_owned()).collect();
        names.sort();
        names.dedup();
        names.into()
    }

    pub fn acquire(&mut self, video: &Video) -> Result<Option<SurfaceTexture>, WindowError> {
        self.retry_at = None;
        self.follow_adapter_setting(video);
        self.display.iter_mut().for_each(|display| display.wants_hdr = video.hdr);
        let (inbox, can_be_seen) = (&self.proxy.inbox, self.can_be_seen());
        let acquired = match &mut self.display {
            _ if !can_be_seen => return Ok(None),
            #[cfg(debug_assertions)]
            Some(display) => {
                super::fault_injection::run(display).unwrap_or_else(|| display.acquire(self.size, video.pacing))
            }
            #[cfg(not(debug_assertions))]
            Some(display) => display.acquire(self.size, video.pacing),
            None => Err(Missed::Lost),
        };
        self.has_acquired |= acquired.is_ok();
        let missed = match acquired {
            Ok(frame) => return Ok(Some(frame)),
            Err(missed) => missed,
        };
        let now = inbox.now();
        let is_resize = missed == Missed::Outdated
            && (now < self.resized_at + RESIZE_SLACK
                || inbox.wait(Some(now + RESIZE_SLACK), |message| matches!(message, Message::Resized(_))));
        // macOS has no frame for a window that is not on screen yet.
        if !is_resize && self.has_acquired {
            inbox.post_event(Event::Interrupted);
        }
        // A surface is also lost when its window is destroyed, and Mesa's GL crashes if it is given that window.
        if missed == Missed::Lost && !inbox.wait_for_close(now + RETRY_INTERVAL) {
            self.recover(video)?;
        }
        self.retry_at = Some(if missed == Missed::Unseen { now + RETRY_INTERVAL } else { now });
        Ok(None)
    }

    fn follow_adapter_setting(&mut self, video: &Video) {
        if std::mem::replace(&mut self.adapter, video.adapter) == video.adapter {
            return;
        }
        // The player's latest word counts for more than the command line's.
        self.wanted.adapter = None;
        // If it fails, there is no display, and that is recovered from like any other loss.
        let _ = self.reopen(video);
    }

    /// Starts again from the instance, since a reset driver or an unplugged GPU may have changed the adapters too.
    fn reopen(&mut self, video: &Video) -> Result<(), WindowError> {
        // A window takes only one surface at a time.
        self.display = None;
        let mut display = open_display(self.proxy, &self.wanted, video)?;
        self.governor.set_card(Card::of(&display.gpu));
        display.renderers.scale = self.governor.level().scale();
        (self.display, self.is_new) = (Some(display), true);
        Ok(())
    }

    /// Returns whether the display ran out of memory, and there was a tier to give up for it.
    fn make_room(&mut self) -> bool {
        let Some(display) = self.display.as_ref().filter(|display| display.gpu.is_out_of_memory()) else {
            return false;
        };
        let (drawn, wanted) = (self.tier(), self.wanted_tier());
        // Two tiers were in memory, so the lower one alone may fit.
        let roomiest =
            if display.renderers.is_changing_tier() { Some(drawn.min(wanted)) } else { quality::below(drawn) };
        let Some(roomiest) = roomiest else { return false };
        // If the change had been called off, it was a higher tier than either.
        let failed = drawn.max(wanted).max(quality::above(roomiest).unwrap_or(roomiest)).name();
        let roomiest_name = roomiest.name();
        let notice = format!("There is not enough video memory for {failed}, so the quality is {roomiest_name}.");
        log::warn!("{notice}");
        self.proxy.inbox.notify(notice);
        self.governor.keep_within(roomiest);
        self.has_outsize_stage = true;
        true
    }

    fn recover(&mut self, video: &Video) -> Result<(), WindowError> {
        if self.make_room() && self.reopen(video).is_ok() {
            return Ok(());
        }
        let failed = self.display.take().map(|display| (display.gpu.backend, display.gpu.fault().map(str::to_owned)));
        let (backend, fault) = failed.unzip();
        let (now, (last_at, count)) = (self.proxy.inbox.now(), self.failures);
        self.failures = (now, if now < last_at + FAILURE_MEMORY { count + 1 } else { 1 });
        if self.failures.1 > MAX_FAILURES / 2 {
            self.wanted.shunned = self.wanted.shunned.or(backend);
        }
        thread::sleep(RETRY_INTERVAL * (self.failures.1 - 1).pow(2));
        let cause = match self.reopen(video) {
            Ok(()) => {
                let cause = fault.flatten().unwrap_or_else(|| "the surface was lost".into());
                log::info!("the display was opened again, because {cause}");
                cause
            }
            Err(error) => error.to_string(),
        };
        if self.failures.1 >= MAX_FAILURES { Err(WindowError::KeepsFailing(cause)) } else { Ok(()) }
    }
}

/// The adapter in the settings, unless the command line names one.
pub fn remembered(wanted: &AdapterChoice, video: &Video) -> Option<AdapterChoice> {
    let applies = wanted.adapter.is_none() && !video.adapter.is_empty();
    applies.then(|| AdapterChoice { adapter: Some(video.adapter.to_string()), ..wanted.clone() })
}

/// Unlike the flag, the setting must never keep the game from opening: the GPU may have been unplugged since.
fn open_display(proxy: &WindowProxy, wanted: &AdapterChoice, video: &Video) -> Result<Display, WindowError> {
    let open = |wanted: &AdapterChoice| -> Result<Display, WindowError> {
        let mut display = Display::open(proxy, wanted, video.pacing)?;
        display.timer = FrameTimer::new(&display.gpu);
        Ok(display)
    };
    let Some(remembered) = remembered(wanted, video) else { return open(wanted) };
    open(&remembered).or_else(|error| {
        let display = open(wanted)?;
        log::warn!("{error}");
        let notice = format!("{} is not available, so {} draws instead.", video.adapter, display.gpu.info.name);
        proxy.inbox.notify(notice);
        Ok(display)
    })
}
