//! Which sounds go with the pit's events, and what its music should be doing.

use crate::{
    audio::{Music, Sound},
    rules::pit::Event,
    ui::Effect,
    world::PitView,
};

pub fn sounds_of(event: &Event) -> impl Iterator<Item = Effect> + use<> {
    let one = |sound| [Some(sound), None, None];
    let sounds = match event {
        Event::Go => one(Sound::Go),
        Event::Shifted => one(Sound::Move),
        Event::Turned { .. } => one(Sound::Turn),
        Event::Blocked => one(Sound::MenuRefuse),
        Event::Locked(lock) => [
            Some(if lock.hard_drop.is_some() { Sound::HardDrop } else { Sound::Lock }),
            // A layer takes as many pieces as two or three rows do, and sounds like it.
            (lock.lines() > 0).then_some(Sound::Clear((lock.lines() + 1).min(4))),
            lock.perfect.then_some(Sound::PerfectClear),
        ],
        Event::LevelUp => one(Sound::LevelUp),
        Event::Swept | Event::Rewound => one(Sound::Rewind),
        Event::Ended(_) => one(Sound::GameOver),
    };
    sounds.into_iter().flatten().map(Effect::Sound)
}

/// The pit has half as many levels as the well, so each counts double.
pub fn music(view: PitView) -> Music {
    let level = if view.pit.setup().practice { 1 } else { (2 * view.pit.level()).max(1) };
    Music::Playing { level, danger: view.danger() > 0.0 }
}
