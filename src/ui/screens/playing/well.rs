//! Playing in the flat well: its keys, and the tools of Zen.

use super::{Go, Live, Playing, hint::Hint, starting::COUNTDOWN_MS, starting::RETRY_COUNTDOWN_MS};
use crate::{
    audio::Music,
    profile::{
        modes::{GRAVITY, Mode},
        settings::{Control, Layout},
    },
    rules::{
        diagram,
        replay::Recorder,
        well::{Action, Arena, Game, Goal, Input, MAX_LEVEL, Speed},
    },
    ui::{Effect, Entrance, Event, Press, Session, Shared, jobs::Delivery, sounds},
};

impl Live for Session {
    type Game = Arena;
    type Hint = Hint;

    const LAYOUT: Layout = Layout::Solo;

    fn around(recorder: Recorder, shared: &Shared) -> Self {
        Self::new(recorder, shared.launch)
    }

    fn game(&self) -> &Arena {
        self.view().arena
    }

    fn recorder(&mut self) -> &mut Recorder {
        &mut self.recorder
    }

    fn linger(&mut self, elapsed_ms: u64) {
        self.advance(elapsed_ms, None);
    }

    fn music(&self) -> Music {
        sounds::music(self.view())
    }

    fn count_in(&mut self, ms: u16, shared: &mut Shared) {
        self.set_handlings(shared.settings.handlings());
        self.apply(self.view().seat, Input::Resume(ms), &mut shared.effects);
        self.press_held_keys(shared);
    }

    fn afresh(&self, mode: Mode, shared: &mut Shared) -> Go {
        let view = self.view();
        let mode = if let Speed::Chosen(level) = view.game().speed() { mode.with(&GRAVITY, level) } else { mode };
        // An opponent needs time to get ready too.
        let countdown_ms = if view.arena.games().len() > 1 { COUNTDOWN_MS } else { RETRY_COUNTDOWN_MS };
        Playing::afresh(shared, mode, view.arena.setup().start.clone(), countdown_ms)
    }

    fn open(mut playing: Playing, shared: &mut Shared) -> Go {
        playing.session.start_program(&mut shared.effects);
        Go::FromMain(playing.into())
    }

    fn play(playing: &mut Playing, event: &Event, shared: &mut Shared) -> Go {
        let go = playing.play_in_well(event, shared);
        playing.session.ask_for_moves(&mut shared.effects);
        playing.hint.forget_if_outdated(playing.session.view());
        go
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.deadline_ms(shared)
    }

    fn receive(playing: &mut Playing, delivery: &mut Delivery) {
        playing.session.receive(delivery);
        playing.hint.receive(delivery);
    }

    fn lacks_program(&self) -> bool {
        self.lacks_program
    }

    fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }
}

impl Session {
    /// A key that is down already when a countdown starts counts as held through it.
    pub(super) fn press_held_keys(&mut self, shared: &mut Shared) {
        for (seat, action) in self.held_keys(shared).collect::<Vec<_>>() {
            self.steer(seat, action, true, &mut shared.effects);
        }
    }

    fn held_keys(&self, shared: &Shared) -> impl Iterator<Item = (usize, Action)> {
        shared.buttons.down().filter_map(|press| match self.resolve(press, shared)? {
            (seat, Control::Play(action)) if action != Action::HardDrop => Some((seat, action)),
            _ => None,
        })
    }

    fn resolve(&self, press: Press, shared: &Shared) -> Option<(usize, Control)> {
        match self.has_two_people() {
            true => shared.buttons.resolve_for_two(&shared.settings.bindings, press),
            false => Some((self.view().seat, shared.settings.bindings.control(Layout::Solo, press.button)?)),
        }
    }
}

impl Playing {
    /// Against the clock, the board shows only while the clock runs, or a pause would be time to think.
    pub fn is_hidden(&self, is_running: bool) -> bool {
        let is_counting_in = self.has_resumed && self.session.view().game().countdown_ms() > 0;
        self.mode.is_timed() && (!is_running || is_counting_in && self.inherited_locks == 0)
    }

    fn is_practice(&self) -> bool {
        self.session.view().game().goal() == Goal::Practice
    }

    fn play_in_well(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let is_zen = self.is_practice();
        match *event {
            Event::Elapsed(ms) => self.session.advance(ms, Some(&mut shared.effects)),
            Event::Button { button, pad, down } => return self.button(Press { button, pad }, down, shared),
            // NO carries on at once. A tick of countdown lets the keys that are down count as held, not pressed.
            Event::Answer(false) if self.session.held_keys(shared).next().is_some() => self.session.count_in(1, shared),
            Event::Copy if is_zen => self.use_in_zen(Control::CopyDiagram, shared),
            Event::Pasted(ref text) if is_zen => {
                let Some(entrance) = Entrance::pasted(text, shared) else { return Go::Stay };
                match entrance {
                    Entrance::Position(..) => _ = self.save(shared),
                    _ => self.pause(),
                }
                return entrance.follow(shared);
            }
            _ => {}
        }
        Go::Stay
    }

    fn button(&mut self, press: Press, down: bool, shared: &mut Shared) -> Go {
        let Some((seat, control)) = self.session.resolve(press, shared) else { return Go::Stay };
        let is_the_same = |other| self.session.resolve(other, shared) == Some((seat, control));
        match control {
            _ if !down && shared.buttons.down().any(is_the_same) => {}
            Control::Play(action) => self.session.steer(seat, action, down, &mut shared.effects),
            Control::Retry | Control::Pause | Control::Camera | Control::Mute => {
                return self.command(control, down, shared);
            }
            _ if down && self.is_practice() => self.use_in_zen(control, shared),
            _ => {}
        }
        Go::Stay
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
