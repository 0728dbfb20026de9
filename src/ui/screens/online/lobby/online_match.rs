//! A match across the network as the player meets it: keys in, and sounds, wells to draw and results out.

use crate::{
    audio::Sound,
    online::{Cause, Protocol},
    profile::{
        modes::Mode,
        records::GameRecord,
        settings::{Control, Layout},
    },
    rules::{
        replay::{Origin, Recorder, Replay},
        well::{self, Action, Ending},
    },
    ui::{
        Effect, Event, Session, Shared,
        menu::Menu,
        screens::{ResultPage, result::Row},
        sounds,
    },
    world::{GameView, Recent},
};

pub struct OnlineMatch {
    pub protocol: Protocol,
    /// Of the last match, until the next begins.
    pub result: Option<ResultPage>,
    recent: Recent,
    /// What the sounds last told of.
    countdown_beats: u16,
    in_danger: bool,
    is_peer_ready: bool,
    has_hung_up: bool,
}

impl OnlineMatch {
    pub(super) fn new(protocol: Protocol) -> Self {
        let recent = Recent::starting_at(0);
        Self {
            protocol,
            result: None,
            recent,
            countdown_beats: 0,
            in_danger: false,
            is_peer_ready: false,
            has_hung_up: false,
        }
    }

    /// While there is a match.
    pub fn view(&self) -> Option<GameView<'_>> {
        self.protocol.arena().map(|arena| GameView::new(arena, &self.recent))
    }

    pub fn mode(&self) -> Mode {
        self.protocol.terms().map_or(Mode::VERSUS, |terms| Mode::online(&terms.rules, terms.wins))
    }

    pub(super) fn advance(&mut self, elapsed_ms: u64, shared: &Shared) {
        if self.protocol.arena().is_some() {
            self.recent.now += elapsed_ms as u32;
        }
        self.protocol.advance(shared.now_ms);
    }

    pub(super) fn get_ready(&mut self, shared: &mut Shared) {
        let origin = Origin { serial: shared.random.next_u64() as u32, ..self.mode().origin(shared.unix_s) };
        self.protocol.get_ready(shared.settings.handling, origin);
    }

    /// Also between matches, so that a key which is down when one begins is held through its countdown.
    pub(super) fn steer(&mut self, event: &Event, shared: &Shared) {
        match *event {
            Event::Button { button, down, .. } => {
                let Some(control @ Control::Play(action)) = shared.settings.bindings.control(Layout::Solo, button)
                else {
                    return;
                };
                if down || shared.held(Layout::Solo).all(|other| other != control) {
                    self.protocol.steer(action, down);
                }
            }
            Event::Interrupted | Event::Uncovered => self.protocol.release_keys(),
            Event::Answer(false) => {
                let is_held = |&action: &Action| shared.held(Layout::Solo).any(|held| held == Control::Play(action));
                let lasting = [Action::Left, Action::Right, Action::SoftDrop];
                lasting.into_iter().filter(is_held).for_each(|action| self.protocol.steer(action, true));
            }
            _ => {}
        }
    }

    /// Turns what the protocol has to say into effects. Returns the replay of a match that has just been broken off.
    pub(super) fn settle(&mut self, shared: &mut Shared) -> Option<Box<Replay>> {
        shared.effects.extend(self.protocol.take_messages().map(Effect::Send));
        self.sound_events(shared);
        if self.protocol.arena().is_some() {
            self.result = None;
        }
        let mut broken_off = None;
        while let Some(replay) = self.protocol.take_replay() {
            broken_off = self.keep(replay, shared);
        }
        if let Some(cause) = self.protocol.ending().filter(|_| !std::mem::replace(&mut self.has_hung_up, true)) {
            shared.effects.push(Effect::Disconnect);
            if let Some(page) = &mut self.result {
                page.menu = Menu::new([("WATCH REPLAY", Row::WatchReplay), ("MAIN MENU", Row::MainMenu)]);
                // The result's own line says that the peer has gone, and that is all there is to these.
                if !matches!(cause, Cause::Quit | Cause::Left | Cause::GaveUp) {
                    shared.notify(cause.sentence());
                }
            }
        }
        broken_off
    }

    fn sound_events(&mut self, shared: &mut Shared) {
        let home = self.protocol.home_seat();
        for (seat, event) in self.protocol.take_events() {
            if seat == home {
                shared.effects.extend(sounds::of(&event));
                if let well::Event::Ended(ending) = event {
                    shared.sound(if ending == Ending::Finished { Sound::Win } else { Sound::GameOver });
                }
            }
            self.recent.note(seat, event);
        }
        let beats = self.view().map_or(0, |view| view.game().countdown_ms().div_ceil(Session::BEAT_MS));
        if std::mem::replace(&mut self.countdown_beats, beats) != beats && beats > 0 {
            shared.sound(Sound::Countdown);
        }
        let (in_danger, is_peer_ready) =
            (self.view().is_some_and(|view| view.danger() > 0.0), self.protocol.who_is_ready()[1]);
        for (was, is, sound) in
            [(&mut self.in_danger, in_danger, Sound::Danger), (&mut self.is_peer_ready, is_peer_ready, Sound::Hold)]
        {
            if !std::mem::replace(was, is) && is {
                shared.sound(sound);
            }
        }
    }

    /// Saves a match, and shows its result. One that has no winner has none, and is handed back.
    fn keep(&mut self, replay: Replay, shared: &mut Shared) -> Option<Box<Replay>> {
        let recorder = Recorder::resume(replay.clone())?;
        let mut record = GameRecord::new(self.mode(), &replay, recorder.arena());
        record.details.ended_unix_s = shared.unix_s;
        shared.effects.push(Effect::SaveGame(Box::new((replay.clone(), record.clone()))));
        shared.records.add(record.clone());
        let recent = std::mem::replace(&mut self.recent, Recent::starting_at(0));
        if !recorder.arena().is_over() {
            return Some(replay.into());
        }
        let mut page = ResultPage::new(Session::after(recorder, recent, shared.launch), record, None);
        page.menu =
            Menu::new([("REMATCH", Row::PlayAgain), ("WATCH REPLAY", Row::WatchReplay), ("LEAVE", Row::MainMenu)]);
        self.result = Some(page);
        None
    }
}
