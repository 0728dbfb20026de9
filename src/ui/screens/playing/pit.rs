//! Playing in the pit, and the tools of its practice.

use super::{Go, Live, Playing, starting::RETRY_COUNTDOWN_MS};
use crate::{
    audio::Music,
    profile::{modes::Mode, settings::Control},
    rules::{
        pit::{Game, Input},
        replay::Recorder,
        well::Start,
    },
    ui::{
        Event, PitSession, Shared,
        jobs::Delivery,
        live::{LiveGame, carries_over},
        pit,
    },
};

impl Live for PitSession {
    type Game = Game;
    type Hint = pit::PitHint;

    fn around(recorder: Recorder<Game>, _: &Shared) -> Self {
        Self::new(recorder)
    }

    fn game(&self) -> &Game {
        self.game()
    }

    fn recorder(&mut self) -> &mut Recorder<Game> {
        &mut self.recorder
    }

    fn linger(&mut self, elapsed_ms: u64) {
        self.advance(elapsed_ms, None);
    }

    fn music(&self) -> Music {
        pit::music(self.view())
    }

    /// Practice has no gravity, and so nothing to get ready for.
    fn count_in(&mut self, ms: u16, shared: &mut Shared) {
        self.apply(Input::SetHandling(shared.settings.handling), None);
        if !self.game().setup().practice {
            self.apply(Input::Resume(ms), None);
            self.press_held_keys(carries_over, shared);
        }
    }

    fn afresh(&self, mode: Mode, shared: &mut Shared) -> Go {
        Playing::afresh(shared, mode, Start::default(), RETRY_COUNTDOWN_MS)
    }

    fn open(playing: Playing<Self>, _: &mut Shared) -> Go {
        Go::FromMain(playing.into())
    }

    fn use_tool(Playing { session, .. }: &mut Playing<Self>, control: Control, shared: &mut Shared) {
        match control {
            Control::Undo => session.apply(Input::Undo, Some(&mut shared.effects)),
            Control::Redo => session.apply(Input::Redo, Some(&mut shared.effects)),
            Control::Hint if session.game().setup().practice => {
                shared.change_settings(|settings| settings.play.pit_hints ^= true);
            }
            _ => {}
        }
    }

    fn follow(playing: &mut Playing<Self>, _: &Event, shared: &mut Shared) -> Go {
        playing.hint.update(playing.session.game(), shared);
        Go::Stay
    }

    fn receive(playing: &mut Playing<Self>, delivery: &mut Delivery) -> Go {
        playing.hint.receive(delivery);
        Go::Stay
    }
}
