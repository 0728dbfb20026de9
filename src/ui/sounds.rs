//! Which sounds go with which events, and what the music should be doing.

use super::{Effect, Session};
use crate::{
    audio::{Music, Sound},
    rules::well::{Ending, Event, Goal, Spin},
    world::GameView,
};

/// The sounds that come from a game's state rather than its events: the countdown's numbers, and the onset of danger.
#[derive(Default)]
pub struct Cues {
    countdown_ms: u16,
    in_danger: bool,
}

impl Cues {
    /// Returns those that are due since the last call.
    pub fn follow(&mut self, countdown_ms: u16, danger: f32) -> impl Iterator<Item = Effect> + use<> {
        let before = std::mem::replace(self, Self { countdown_ms, in_danger: danger > 0.0 });
        let [old_number, number] = [before.countdown_ms, countdown_ms].map(|ms| ms.div_ceil(Session::BEAT_MS));
        // A countdown of one tick only charges the keys that are down.
        let is_new_number = countdown_ms > 1 && (number != old_number || countdown_ms > before.countdown_ms);
        let sounds =
            [is_new_number.then_some(Sound::Countdown), (self.in_danger && !before.in_danger).then_some(Sound::Danger)];
        sounds.into_iter().flatten().map(Effect::Sound)
    }
}

/// The sounds of one event in a well that a person plays.
pub fn of(event: &Event) -> impl Iterator<Item = Effect> {
    let one = |sound| [Some(sound), None, None, None];
    let sounds = match event {
        Event::Go => one(Sound::Go),
        Event::Shifted => one(Sound::Move),
        Event::Turned(Spin::None) => one(Sound::Turn),
        Event::Turned(_) => one(Sound::Spin),
        Event::Held => one(Sound::Hold),
        Event::Locked(lock) => [
            Some(if lock.hard_drop.is_some() { Sound::HardDrop } else { Sound::Lock }),
            (lock.clear.lines > 0).then_some(Sound::Clear(lock.clear.lines.min(4))),
            (lock.clear.combo > 0).then_some(Sound::Combo(lock.clear.combo)),
            lock.clear.perfect.then_some(Sound::PerfectClear),
        ],
        Event::LevelUp => one(Sound::LevelUp),
        Event::GarbageRose { .. } => one(Sound::Garbage),
        Event::Swept | Event::Rewound => one(Sound::Rewind),
        Event::Ended(Ending::Finished) => one(Sound::Win),
        Event::Ended(_) => one(Sound::GameOver),
    };
    sounds.into_iter().flatten().map(Effect::Sound)
}

pub fn music(view: GameView) -> Music {
    let game = view.game();
    // Modes without levels still gather pace as they go.
    let level = if game.goal() == Goal::Practice { 1 } else { game.level().max(1 + game.stats().lines / 10) };
    Music::Playing { level: level.min(u8::MAX.into()) as u8, danger: view.danger() > 0.0 }
}
