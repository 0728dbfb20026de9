//! Which sounds go with which events, and what the music should be doing.

use super::Effect;
use crate::{
    audio::{Music, Sound},
    rules::well::{Event, Goal, Spin},
    world::GameView,
};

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
        Event::Ended(_) => [None; 4],
    };
    sounds.into_iter().flatten().map(Effect::Sound)
}

pub fn music(view: GameView) -> Music {
    let game = view.game();
    // Modes without levels still gather pace as they go.
    let level = if game.goal() == Goal::Practice { 1 } else { game.level().max(1 + game.stats().lines / 10) };
    Music::Playing { level: level.min(u8::MAX.into()) as u8, danger: view.danger() > 0.0 }
}
