//! Carries the game's orders to the mixer without locks, and knows when the device can rest.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::audio::{Frame, Mix, Mixer, Music, Sound};

/// An effect that has waited this long no longer belongs to what is on the screen.
const STALE_AFTER: Duration = Duration::from_millis(250);
/// Holds an effect for every millisecond until the first is stale.
const QUEUE_LENGTH: usize = 256;
/// The silence after which the device rests. Waking it for every effect would add delay.
const LINGER_S: usize = 2;
const USUAL_RATE_HZ: u32 = 48_000;

#[derive(Default)]
struct Shared {
    packed_mix: AtomicU32,
    /// Keeps a stop that was overwritten before the mixer saw it, as on a quick restart.
    stopped: AtomicBool,
    closed: AtomicBool,
}

type TimedSound = (Sound, Instant);

/// The game's end.
pub struct Orders {
    shared: Arc<Shared>,
    sounds: SyncSender<TimedSound>,
}

/// The sound thread's end. It never waits on the channel, so a sender never takes the channel's lock to wake it.
pub struct Inbox {
    shared: Arc<Shared>,
    sounds: Receiver<TimedSound>,
}

pub fn channel() -> (Orders, Inbox) {
    let shared = Arc::new(Shared::default());
    let (sender, receiver) = mpsc::sync_channel(QUEUE_LENGTH);
    (Orders { shared: Arc::clone(&shared), sounds: sender }, Inbox { shared, sounds: receiver })
}

impl Orders {
    /// Returns whether there is now something new to play.
    pub fn play(&self, sound: Sound, now: Instant) -> bool {
        unpack(self.shared.packed_mix.load(SeqCst)).effects_percent > 0 && self.sounds.try_send((sound, now)).is_ok()
    }

    /// Returns whether the mix changed.
    pub fn set_mix(&self, mix: Mix) -> bool {
        let before = unpack(self.shared.packed_mix.swap(pack(mix), SeqCst));
        if mix.music == Music::Stopped && before.music != Music::Stopped {
            self.shared.stopped.store(true, SeqCst);
        }
        mix != before
    }

    pub fn close(&self) {
        self.shared.closed.store(true, SeqCst);
    }
}

pub struct Feed {
    inbox: Inbox,
    /// An effect stays out of the mixer until a device asks for samples, so that it can still go stale.
    next_sound: Option<TimedSound>,
    mixer: Mixer,
    silent_frames: usize,
}

impl Feed {
    pub fn new(inbox: Inbox) -> Self {
        Self { inbox, next_sound: None, mixer: Mixer::new(USUAL_RATE_HZ), silent_frames: 0 }
    }

    /// A change of rate starts the music again.
    pub fn set_rate(&mut self, rate_hz: u32) {
        if rate_hz != self.mixer.rate_hz() {
            self.mixer = Mixer::new(rate_hz);
        }
    }

    /// Parks the thread until there is something to play. Returns false once the game has closed its end.
    pub fn wait_for_sound(&mut self) -> bool {
        self.silent_frames = 0;
        while !self.is_closed() {
            if self.has_sound() {
                return true;
            }
            thread::park();
        }
        false
    }

    pub fn fill(&mut self, buffer: &mut [Frame]) {
        self.follow_mix();
        while let Some((sound, _)) = self.take_fresh_sound() {
            self.mixer.play(sound);
        }
        self.silent_frames = if self.mixer.is_silent() { self.silent_frames + buffer.len() } else { 0 };
        self.mixer.fill(buffer);
    }

    /// Whether the device should be paused, and `wait_for_sound` called.
    pub fn should_rest(&self) -> bool {
        self.is_closed() || self.silent_frames >= LINGER_S * self.mixer.rate_hz() as usize
    }

    /// Notes that the device was lost.
    pub fn interrupt(&mut self) {
        self.mixer.interrupt();
    }

    fn is_closed(&self) -> bool {
        self.inbox.shared.closed.load(SeqCst)
    }

    fn has_sound(&mut self) -> bool {
        self.follow_mix();
        self.next_sound = self.take_fresh_sound();
        self.next_sound.is_some() || !self.mixer.is_silent()
    }

    fn follow_mix(&mut self) {
        let stopped = self.inbox.shared.stopped.swap(false, SeqCst);
        let mix = unpack(self.inbox.shared.packed_mix.load(SeqCst));
        if stopped {
            self.mixer.set_mix(Mix { music: Music::Stopped, ..mix });
        }
        self.mixer.set_mix(mix);
    }

    fn take_fresh_sound(&mut self) -> Option<TimedSound> {
        let mut waiting = self.next_sound.take().into_iter().chain(self.inbox.sounds.try_iter());
        waiting.find(|(_, ordered)| ordered.elapsed() < STALE_AFTER)
    }
}

fn pack(mix: Mix) -> u32 {
    let (state, level) = match mix.music {
        Music::Stopped => (0, 0),
        Music::Paused => (1, 0),
        Music::Playing { level, danger } => (2 + u8::from(danger), level),
    };
    u32::from_le_bytes([mix.music_percent, mix.effects_percent, state, level])
}

fn unpack(packed: u32) -> Mix {
    let [music_percent, effects_percent, state, level] = packed.to_le_bytes();
    let music = match state {
        0 => Music::Stopped,
        1 => Music::Paused,
        _ => Music::Playing { level, danger: state == 3 },
    };
    Mix { music_percent, effects_percent, music }
}
