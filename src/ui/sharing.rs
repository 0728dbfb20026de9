//! What the result and the viewer offer for passing a game on: a clip, the replay's file and a challenge.

pub mod draw;

use super::{Effect, Event, Shared, Target};
use crate::{
    audio::Sound,
    profile::{
        challenge::Challenge,
        input::{Button, Key, PadButton},
        records::GameRecord,
    },
    rules::replay::Replay,
};

/// A clip may run this far past the end of the game, to show its ending.
pub const ENDING_MS: u32 = 1200;
const CLIP_MS: u32 = 15_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    Clip,
    File,
    Challenge,
}

impl Share {
    pub const BUTTONS: [(Self, Key, PadButton); 3] = [
        (Self::Clip, Key::KeyG, PadButton::LeftTrigger),
        (Self::File, Key::KeyF, PadButton::LeftStick),
        (Self::Challenge, Key::KeyC, PadButton::RightTrigger),
    ];

    pub(super) fn asked_by(event: &Event) -> Option<Self> {
        match *event {
            Event::Click(Target::Share(share)) => Some(share),
            Event::Copy => Some(Self::Challenge),
            _ => {
                let button = event.press()?.button;
                let is_it = |&(_, key, pad): &_| [Button::Key(key), Button::Pad(pad)].contains(&button);
                Some(Self::BUTTONS.into_iter().find(is_it)?.0)
            }
        }
    }

    /// `at_ms` is the moment on screen, which a clip leads up to.
    pub(super) fn carry_out(
        self,
        shared: &mut Shared,
        replay: &Replay,
        at_ms: u32,
        record: impl FnOnce() -> GameRecord,
    ) {
        match self {
            Self::Clip if shared.clip_percent.is_some() => return shared.sound(Sound::MenuRefuse),
            Self::Clip => {
                let to_ms = (at_ms + ENDING_MS).max(CLIP_MS).min(replay.outcome.last_tick + ENDING_MS);
                shared.effects.push(Effect::SaveClip(Box::new(replay.clone()), to_ms.saturating_sub(CLIP_MS)..=to_ms));
                shared.clip_percent = Some(0);
            }
            Self::File => shared.effects.push(Effect::ShowReplay(Box::new(replay.clone()))),
            Self::Challenge => match Challenge::of(replay, &record()) {
                Ok(challenge) => {
                    shared.notify(format_args!("A friend can paste {challenge} into the game."));
                    shared.effects.push(Effect::Copy(challenge.to_string()));
                }
                Err(error) => shared.notify(error),
            },
        }
        shared.sound(Sound::MenuChoose);
    }
}
