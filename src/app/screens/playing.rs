//! A game that is being played: its keys, its pause, and what becomes of it.

mod hint;
mod pause;
mod starting;

use hint::Hint;
pub use pause::Pause;

use super::{Confirm, Go, HelpPage, Page, ResultPage, SettingsPage};
use crate::{
    app::{Effect, Event, List, Press, Session, Shared, Target, menu::Request, sounds},
    audio::{Music, Sound},
    diagram,
    game::{Action, Goal, Input, MAX_LEVEL, Speed},
    input::{Button, Key},
    modes::{GRAVITY, Mode},
    replay::{Recorder, Replay},
    settings::Control,
    store::GameRecord,
};

const RESUME_COUNTDOWN_MS: u16 = 2 * Session::BEAT_MS;

pub struct Playing {
    pub mode: Mode,
    pub session: Session,
    pub pause: Option<Pause>,
    pub hint: Hint,
    /// How long the retry key has been down, where it must be held.
    pub retry_held_ms: Option<u32>,
    /// Whether its countdown follows a break in play.
    has_resumed: bool,
    was_suspended: bool,
    /// The pieces that were placed before the player took over.
    inherited_locks: u32,
    is_saved: bool,
}

impl Playing {
    pub const RETRY_HOLD_MS: u32 = 450;

    pub fn new(mode: Mode, recorder: Recorder, shared: &Shared) -> Self {
        Self {
            mode,
            session: Session::new(recorder, shared.launch),
            pause: None,
            hint: Hint::default(),
            retry_held_ms: None,
            has_resumed: false,
            was_suspended: false,
            inherited_locks: 0,
            is_saved: false,
        }
    }

    /// Against the clock, the board shows only while the clock runs, or a pause would be time to think.
    pub fn is_hidden(&self, is_running: bool) -> bool {
        let is_counting_in = self.has_resumed && self.session.view().game().countdown_ms() > 0;
        self.mode.is_timed() && (!is_running || is_counting_in && self.inherited_locks == 0)
    }

    /// Whether the player has placed a piece, even one that was taken back.
    fn was_played(&self) -> bool {
        self.session.view().arena.locks_by_people() > self.inherited_locks
    }

    pub(in crate::app) fn unfinished(&mut self) -> Option<&Replay> {
        let is_worth_keeping = self.was_played() && !self.session.view().arena.is_over();
        is_worth_keeping.then(|| self.session.replay())
    }

    /// Ends the game for good. Returns its record, and its place among the best.
    fn save(&mut self, shared: &mut Shared) -> (GameRecord, Option<usize>) {
        self.is_saved = true;
        let replay = self.session.replay().clone();
        let mut record = GameRecord::new(self.mode, &replay, self.session.view().arena);
        record.details.ended_unix_s = shared.unix_s;
        if !self.was_played() {
            shared.effects.extend(self.was_suspended.then(|| Effect::DiscardGame(Box::new(replay))));
            return (record, None);
        }
        shared.effects.push(Effect::SaveGame(Box::new((replay, record.clone()))));
        shared.change_settings(|settings| settings.play.played_before = true);
        (record.clone(), shared.records.add(record))
    }

    fn retry(&mut self, shared: &mut Shared) -> Go {
        self.save(shared);
        Self::again(shared, self.mode, &mut self.session)
    }

    fn leave(&mut self, shared: &mut Shared) -> Go {
        self.save(shared);
        Go::Main
    }

    pub(in crate::app) fn into_result(mut self, shared: &mut Shared) -> ResultPage {
        let (record, place) = self.save(shared);
        if place == Some(0) {
            shared.sound(Sound::NewBest);
        }
        if let Some(failure) = self.session.failure() {
            shared.notify(failure);
        }
        ResultPage::new(self.session, record, place)
    }

    fn stop(&mut self) {
        self.retry_held_ms = None;
        self.session.release_keys();
    }

    pub fn pause(&mut self) {
        self.stop();
        self.pause.get_or_insert_with(Pause::new);
    }

    pub fn ask_to_leave(&mut self) -> Go {
        self.stop();
        Confirm::ask("EXIT GAME AND")
    }

    /// Plays on with the player's present handling, after a moment to get ready.
    fn resume(&mut self, shared: &mut Shared) {
        self.stop();
        (self.pause, self.has_resumed) = (None, true);
        self.session.set_handling(shared.settings.handling);
        self.count_in(RESUME_COUNTDOWN_MS, shared);
    }

    fn count_in(&mut self, ms: u16, shared: &mut Shared) {
        self.session.apply(self.session.view().seat, Input::Resume(ms), &mut shared.effects);
        self.press_held_keys(shared);
    }

    /// A key that is down already when a countdown starts counts as held through it.
    fn press_held_keys(&mut self, shared: &mut Shared) {
        for (seat, action) in self.held_keys(shared).collect::<Vec<_>>() {
            self.session.steer(seat, action, true, &mut shared.effects);
        }
    }

    fn held_keys(&self, shared: &Shared) -> impl Iterator<Item = (usize, Action)> {
        shared.buttons.down().filter_map(|press| match self.resolve(press, shared)? {
            (seat, Control::Play(action)) if action != Action::HardDrop => Some((seat, action)),
            _ => None,
        })
    }

    fn is_practice(&self) -> bool {
        self.session.view().game().goal() == Goal::Practice
    }

    fn resolve(&self, press: Press, shared: &Shared) -> Option<(usize, Control)> {
        match self.session.has_two_people() {
            true => shared.buttons.resolve_for_two(&shared.settings.bindings, press),
            false => Some((self.session.view().seat, shared.control(press)?)),
        }
    }

    fn play(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let is_zen = self.is_practice();
        match *event {
            Event::Elapsed(ms) => {
                self.session.advance(ms, Some(&mut shared.effects));
                self.retry_held_ms = self.retry_held_ms.map(|held_ms| held_ms.saturating_add(ms as u32));
                if self.retry_held_ms >= Some(Self::RETRY_HOLD_MS) && !self.session.view().arena.is_over() {
                    return self.retry(shared);
                }
            }
            Event::Button { button: Button::Key(Key::Escape), down: true, .. } => {
                shared.sound(Sound::MenuBack);
                return self.ask_to_leave();
            }
            Event::Button { button, pad, down } => return self.button(Press { button, pad }, down, shared),
            // NO carries on at once. A tick of countdown lets the keys that are down count as held, not pressed.
            Event::Answer(false) if self.held_keys(shared).next().is_some() => self.count_in(1, shared),
            Event::Interrupted | Event::Click(Target::Pause) => self.pause(),
            Event::Copy if is_zen => self.use_in_zen(Control::CopyDiagram, shared),
            Event::Pasted(ref text) if is_zen => {
                if diagram::parse(text).is_ok() {
                    self.save(shared);
                }
                return Self::start_on_diagram(shared, text);
            }
            _ => {}
        }
        Go::Stay
    }

    fn button(&mut self, press: Press, down: bool, shared: &mut Shared) -> Go {
        let Some((seat, control)) = self.resolve(press, shared) else { return Go::Stay };
        let is_held_otherwise = shared.buttons.down().any(|other| self.resolve(other, shared) == Some((seat, control)));
        match control {
            _ if !down && is_held_otherwise => {}
            Control::Play(action) => self.session.steer(seat, action, down, &mut shared.effects),
            Control::Retry if self.mode.entry.is_long => self.retry_held_ms = down.then_some(0),
            _ if !down => {}
            Control::Retry => return self.retry(shared),
            Control::Pause => self.pause(),
            Control::Camera | Control::Mute => shared.use_anywhere(Some(control)),
            _ if self.is_practice() => self.use_in_zen(control, shared),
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
            (Control::Hint, _) => self.hint.ask(view, shared.settings.video.previews.into()),
            (Control::CopyDiagram, _) => shared.effects.push(Effect::Copy(diagram::encode(view.game().board()))),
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

    fn wait(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let Some(Pause { menu, orbit }) = &mut self.pause else { return Go::Stay };
        orbit.handle(event);
        let press = event.press().filter(|press| press.nav().is_none());
        match menu.handle(event, shared) {
            Some(Request::Choose(pause::Row::Resume)) => self.resume(shared),
            Some(Request::Choose(pause::Row::Retry)) => return self.retry(shared),
            Some(Request::Choose(pause::Row::Help)) => return Go::Open(HelpPage::default().into()),
            Some(Request::Choose(pause::Row::Settings)) => return Go::Open(SettingsPage::new().into()),
            Some(Request::Choose(pause::Row::Leave)) => return self.leave(shared),
            Some(Request::Back) if shared.buttons.is_using_pad => self.resume(shared),
            Some(Request::Back) => return self.ask_to_leave(),
            _ if press.is_some_and(|press| shared.control(press) == Some(Control::Pause)) => self.resume(shared),
            _ => {}
        }
        Go::Stay
    }
}

impl Page for Playing {
    fn title(&self) -> &'static str {
        if self.pause.is_some() { "Paused" } else { self.mode.entry.title }
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let go = match event {
            Event::Answer(true) => self.leave(shared),
            _ if self.pause.is_some() => self.wait(event, shared),
            _ => self.play(event, shared),
        };
        self.hint.update(self.session.view());
        if self.session.view().arena.is_over() && !self.is_saved { Go::Result } else { go }
    }

    fn list(&self) -> Option<&List> {
        self.pause.as_ref().map(|pause| &pause.menu.list)
    }

    fn is_running(&self) -> bool {
        self.pause.is_none()
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        let is_busy = self.retry_held_ms.is_some() || self.hint.is_awaited();
        (if is_busy { Some(shared.now_ms) } else { self.session.deadline_ms(shared) }).filter(|_| self.is_running())
    }

    fn music(&self, _: &Shared) -> Option<Music> {
        self.is_running().then(|| sounds::music(self.session.view()))
    }

    /// A game that the player did not choose to leave can be continued.
    fn close(&mut self, shared: &mut Shared) {
        if !self.is_saved && (self.was_played() || self.was_suspended) {
            let replay = self.session.replay().clone();
            shared.effects.push(Effect::SuspendGame(Box::new(replay.clone())));
            shared.suspended.insert(0, (self.mode, replay));
        }
    }
}
