//! Playing in the flat well, and the tools of Zen.

use super::{Go, Live, Playing, hint::Hint, starting::retry_countdown_ms};
use crate::{
    profile::{
        modes::{GRAVITY, Mode},
        settings::Control,
    },
    rules::{
        diagram,
        well::{Arena, Game, Goal, Input, MAX_LEVEL, Placement, Speed},
    },
    ui::{
        Effect, Entrance, Event, Session, Shared,
        jobs::Delivery,
        live::{LiveGame, carries_over},
    },
};

impl Live for Arena {
    type Hint = Hint;

    fn count_in(session: &mut Session, ms: u16, shared: &mut Shared) {
        session.set_handlings(shared.settings.handlings());
        session.apply(session.view().seat, Input::Resume(ms), &mut shared.effects);
        session.press_held_keys(carries_over, shared);
    }

    fn afresh(&self, mode: Mode, shared: &mut Shared) -> Go {
        let speed = self.games()[self.setup().home_seat()].speed();
        let mode = if let Speed::Chosen(level) = speed { mode.with(&GRAVITY, level) } else { mode };
        Playing::afresh(shared, mode, self.setup().start.clone(), retry_countdown_ms(self.games().len()))
    }

    fn open(mut playing: Playing, shared: &mut Shared) -> Go {
        playing.session.start_program(&mut shared.effects);
        Go::FromMain(playing.into())
    }

    fn use_tool(playing: &mut Playing, control: Control, shared: &mut Shared) {
        if playing.is_practice() {
            playing.use_in_zen(control, shared);
        }
    }

    fn follow(playing: &mut Playing, event: &Event, shared: &mut Shared) -> Go {
        playing.hint.forget_if_outdated(playing.session.view());
        match event {
            Event::Pasted(text) if playing.is_practice() => playing.follow_paste(text, shared),
            _ => Go::Stay,
        }
    }

    fn receive(playing: &mut Playing, delivery: &mut Delivery) -> Go {
        playing.hint.receive(delivery);
        playing.session.hear_program(delivery)
    }

    fn failure(session: &Session) -> Option<&str> {
        session.players.failure.as_deref()
    }
}

impl Playing {
    /// The place to mark: the bot's hint, or that of a step that teaches.
    pub fn hinted(&self) -> Option<Placement> {
        self.hint.placement.or_else(|| self.step()?.lesson()?.placement(self.session.view().game()))
    }

    fn is_practice(&self) -> bool {
        self.session.view().game().goal() == Goal::Practice
    }

    fn follow_paste(&mut self, text: &str, shared: &mut Shared) -> Go {
        let Some(entrance) = Entrance::pasted(text, shared) else { return Go::Stay };
        match entrance {
            Entrance::Position(..) => _ = self.save(shared),
            _ => self.pause(true),
        }
        entrance.follow(shared)
    }

    fn use_in_zen(&mut self, control: Control, shared: &mut Shared) {
        let view = self.session.view();
        let seat = view.seat;
        match (control, view.game().speed()) {
            (Control::Undo, _) => self.session.apply(seat, Input::Undo, &mut shared.effects),
            (Control::Redo, _) => self.session.apply(seat, Input::Redo, &mut shared.effects),
            (Control::Hint, _) => self.hint.ask(view, shared),
            (Control::CopyDiagram, _) => shared.effects.push(Effect::Copy(diagram::write(&[page_of(view.game())]))),
            (Control::PasteDiagram, _) => shared.effects.push(Effect::Paste),
            (Control::SlowerGravity | Control::FasterGravity, Speed::Chosen(gravity)) => {
                let step = if control == Control::FasterGravity { 1 } else { -1 };
                let gravity = gravity.saturating_add_signed(step).min(MAX_LEVEL);
                self.session.apply(seat, Input::SetGravity(gravity), &mut shared.effects);
                shared.change_settings(|settings| settings.play.set(&GRAVITY, gravity));
            }
            _ => {}
        }
    }
}

/// The stack, with the pieces in sight as its quiz.
fn page_of(game: &Game) -> diagram::Page {
    let queue = game.active().map(|active| active.piece).into_iter().chain(game.previews().iter().copied()).collect();
    let comment = diagram::Quiz { hold: game.held(), queue }.to_string().into();
    diagram::Page { comment, ..diagram::Page::of(*game.board()) }
}
