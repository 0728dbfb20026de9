//! Which sounds go with which events, and what the music should be doing.

use super::{App, Effect, Screen, Stage};
use crate::{
    audio::{Mix, Music, Sound},
    game::{Event, Spin},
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

impl App {
    pub(super) fn sound(&mut self, sound: Sound) {
        self.effects.push(Effect::Sound(sound));
    }

    pub fn mix(&self) -> Mix {
        let playing = |stage: Stage| {
            let game = &stage.arena.games()[0];
            // Modes without levels still gather pace as they go.
            let level = if game.mode().is_zen() { 1 } else { game.level().max(1 + game.stats().lines / 10) };
            Music::Playing { level: level.min(u8::MAX.into()) as u8, danger: Stage::danger(game) > 0.0 }
        };
        let music = match (self.screen(), &self.play, &self.viewer) {
            (Screen::Game, Some(play), _) => playing(play.stage()),
            (Screen::Viewer, _, Some(viewer)) if viewer.is_running() => playing(viewer.stage()),
            (Screen::Viewer, ..) => Music::Paused,
            // So that the volume can be set by ear.
            (Screen::Options(crate::settings::Page::Sound), ..) if self.has_focus => {
                Music::Playing { level: 1, danger: false }
            }
            (_, Some(play), _) if !play.stage().arena.is_over() => Music::Paused,
            _ => Music::Stopped,
        };
        let sound = self.settings.sound;
        let volume = |percent| if sound.mute { 0 } else { percent };
        Mix { music_percent: volume(sound.music), effects_percent: volume(sound.effects), music }
    }
}
