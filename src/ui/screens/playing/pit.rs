//! Playing in the pit, and the tools of its practice.

use super::{Go, Live, Playing, starting::retry_countdown_ms};
use crate::{
    profile::{modes::Mode, settings::Control},
    rules::{
        pit::{Game, Input},
        well::Start,
    },
    ui::{
        Event, PitSession, Shared,
        jobs::Delivery,
        live::{LiveGame, carries_over},
        pit,
    },
};

impl Live for Game {
    type Hint = pit::PitHint;

    /// Practice has no gravity, and so nothing to get ready for.
    fn count_in(session: &mut PitSession, ms: u16, shared: &mut Shared) {
        session.apply(0, Input::SetHandling(shared.settings.handling), &mut shared.effects);
        if !session.game().setup().practice {
            session.apply(0, Input::Resume(ms), &mut shared.effects);
            session.press_held_keys(carries_over, shared);
        }
    }

    fn afresh(&self, mode: Mode, shared: &mut Shared) -> Go {
        Playing::afresh(shared, mode, Start::default(), retry_countdown_ms(1))
    }

    fn open(playing: Playing<Self>, _: &mut Shared) -> Go {
        Go::FromMain(playing.into())
    }

    fn use_tool(Playing { session, .. }: &mut Playing<Self>, control: Control, shared: &mut Shared) {
        match control {
            Control::Undo => session.apply(0, Input::Undo, &mut shared.effects),
            Control::Redo => session.apply(0, Input::Redo, &mut shared.effects),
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
