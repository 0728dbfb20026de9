//! Carries the game's orders to the mixer without locks, and knows when the device can rest.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::audio::{Frame, Mix, Mixer, Music, Sound, Tune};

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
    /// An index into `Tune::ALL`.
    tune: AtomicUsize,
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
pub struct Pending {
    shared: Arc<Shared>,
    sounds: Receiver<TimedSound>,
}

pub fn channel() -> (Orders, Pending) {
    let shared = Arc::new(Shared::default());
    let (sender, receiver) = mpsc::sync_channel(QUEUE_LENGTH);
    (Orders { shared: Arc::clone(&shared), sounds: sender }, Pending { shared, sounds: receiver })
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

    pub fn set_tune(&self, tune: Tune) {
        self.shared.tune.store(tune as usize, SeqCst);
    }

    pub fn close(&self) {
        self.shared.closed.store(true, SeqCst);
    }
}

pub struct Feed {
    pending: Pending,
    /// An effect stays out of the mixer until a device asks for samples, so that it can still go stale.
    next_sound: Option<TimedSound>,
    mixer: Mixer,
    silent_frames: usize,
}

impl Feed {
    pub fn new(pending: Pending) -> Self {
        Self { pending, next_sound: None, mixer: Mixer::new(USUAL_RATE_HZ), silent_frames: 0 }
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
        self.pending.shared.closed.load(SeqCst)
    }

    fn has_sound(&mut self) -> bool {
        self.follow_mix();
        self.next_sound = self.take_fresh_sound();
        self.next_sound.is_some() || !self.mixer.is_silent()
    }

    fn follow_mix(&mut self) {
        let stopped = self.pending.shared.stopped.swap(false, SeqCst);
        let mix = unpack(self.pending.shared.packed_mix.load(SeqCst));
        if stopped {
            self.mixer.set_mix(Mix { music: Music::Stopped, ..mix });
        }
        self.mixer.set_tune(Tune::ALL[self.pending.shared.tune.load(SeqCst)]);
        self.mixer.set_mix(mix);
    }

    fn take_fresh_sound(&mut self) -> Option<TimedSound> {
        let mut waiting = self.next_sound.take().into_iter().chain(self.pending.sounds.try_iter());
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

#[cfg(test)]
mod tests {
    use super::*;

    const EFFECTS: Mix = Mix { music_percent: 100, effects_percent: 100, music: Music::Stopped };
    const MUSIC: Mix = Mix { music: Music::Playing { level: 1, danger: false }, ..EFFECTS };

    fn connected(mix: Mix) -> (Orders, Feed) {
        let (orders, pending) = channel();
        orders.set_mix(mix);
        (orders, Feed::new(pending))
    }

    fn render(feed: &mut Feed, duration_ms: usize) -> Vec<Frame> {
        let mut frames = vec![[0.0; 2]; duration_ms * 48];
        feed.fill(&mut frames);
        frames
    }

    /// A time that stays fresh however slowly the test runs.
    fn fresh() -> Instant {
        Instant::now() + Duration::from_hours(1)
    }

    #[test]
    fn every_mix_survives_packing() {
        let playing = [(0, false), (255, true)].map(|(level, danger)| Music::Playing { level, danger });
        for music in [Music::Stopped, Music::Paused].into_iter().chain(playing) {
            let mix = Mix { music_percent: 7, effects_percent: 255, music };
            assert_eq!(unpack(pack(mix)), mix);
        }
        assert_eq!(unpack(0), Mix::default());
    }

    #[test]
    fn only_news_wakes_the_thread() {
        let (orders, _feed) = connected(Mix::default());
        assert!(!orders.set_mix(Mix::default()) && !orders.play(Sound::Move, fresh()));
        assert!(orders.set_mix(EFFECTS) && orders.play(Sound::Move, fresh()));
    }

    #[test]
    fn a_full_queue_drops_effects_and_does_not_wait() {
        let (orders, _feed) = connected(EFFECTS);
        assert_eq!((0..10_000).filter(|_| orders.play(Sound::Move, fresh())).count(), QUEUE_LENGTH);
    }

    #[test]
    fn stale_and_interrupted_effects_are_not_played() {
        let (orders, mut feed) = connected(EFFECTS);
        orders.play(Sound::Win, Instant::now().checked_sub(STALE_AFTER).unwrap());
        assert!(!feed.has_sound());
        orders.play(Sound::Win, fresh());
        render(&mut feed, 10);
        assert!(feed.has_sound());
        feed.interrupt();
        assert!(!feed.has_sound());
    }

    #[test]
    fn a_stop_between_two_buffers_still_rewinds() {
        let [unbroken, restarted] = [MUSIC, EFFECTS].map(|between| {
            let (orders, mut feed) = connected(MUSIC);
            render(&mut feed, 100);
            orders.set_mix(between);
            orders.set_mix(MUSIC);
            render(&mut feed, 100)
        });
        assert!(unbroken != restarted);
    }

    #[test]
    fn the_device_rests_after_a_silence_and_an_effect_wakes_it() {
        let (orders, mut feed) = connected(EFFECTS);
        render(&mut feed, 1999);
        assert!(!feed.should_rest());
        render(&mut feed, 1);
        assert!(feed.should_rest());
        orders.play(Sound::MenuMove, fresh());
        assert!(feed.wait_for_sound() && !feed.should_rest());
        assert!(render(&mut feed, 10).iter().any(|frame| frame[0] > 0.05));
        orders.close();
        assert!(feed.should_rest() && !feed.wait_for_sound());
    }
}
