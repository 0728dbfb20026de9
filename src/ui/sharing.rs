//! What the result and the viewer offer for passing a game on: a clip, the replay's file and a challenge.

use arrayvec::ArrayVec;

use super::{
    Effect, Event, Shared,
    kit::{Canvas, Hint, Keys, text},
};
use crate::{
    audio::Sound,
    profile::{
        challenge::Challenge,
        input::{Key, PadButton},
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

const KEYS: Keys<Share> = Keys(&[
    (Share::Clip, "CLIP", &[Key::KeyG], &[PadButton::LeftTrigger]),
    (Share::File, "FILE", &[Key::KeyF], &[PadButton::LeftStick]),
    (Share::Challenge, "CHALLENGE", &[Key::KeyC], &[PadButton::RightTrigger]),
]);

/// While a clip is being drawn, its hint says how far that has got.
pub fn hints(canvas: &Canvas, offers_challenge: bool) -> ArrayVec<Hint, 3> {
    let offered = [Share::Clip, Share::File].into_iter().chain(offers_challenge.then_some(Share::Challenge));
    let mut hints: ArrayVec<_, 3> = offered.map(|share| KEYS.hint(canvas, share)).collect();
    if let Some(percent) = canvas.shared.clip_percent {
        hints[0].words = text!("CLIP {percent}%");
    }
    hints
}

impl Share {
    pub(super) fn asked_by(event: &Event) -> Option<Self> {
        if matches!(event, Event::Copy) { Some(Self::Challenge) } else { KEYS.asked_by(event) }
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
