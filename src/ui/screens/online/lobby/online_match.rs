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
        well::Action,
    },
    ui::{
        Effect, Event, Press, Session, Shared,
        live::{Command, LiveGame, is_shift},
        menu::Menu,
        screens::{ResultPage, result::Row},
        sounds::{self, Cues},
    },
    world::{GameView, Recent},
};

pub struct OnlineMatch {
    pub protocol: Protocol,
    /// Of the last match, until the next begins.
    pub result: Option<ResultPage>,
    recent: Recent,
    /// The app's time, up to which it has run.
    now_ms: u64,
    cues: Cues,
    was_peer_ready: bool,
    has_hung_up: bool,
}

impl OnlineMatch {
    pub(super) fn new(protocol: Protocol, now_ms: u64) -> Self {
        let recent = Recent::starting_at(0);
        Self {
            protocol,
            result: None,
            recent,
            now_ms,
            cues: Cues::default(),
            was_peer_ready: false,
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

    pub(super) fn get_ready(&mut self, shared: &mut Shared) {
        let origin = Origin { serial: shared.random.next_u64() as u32, ..self.mode().origin(shared.unix_s) };
        self.protocol.get_ready(shared.settings.handling, origin);
    }

    /// Plays the event. There is no pause, so whatever asks for one asks to stop.
    pub(super) fn is_asked_to_stop(&mut self, event: &Event, shared: &mut Shared) -> bool {
        match *event {
            Event::Interrupted | Event::Uncovered => self.release_keys(),
            Event::Answer(false) => {
                self.press_held_keys(|control| is_shift(control) || control == Control::Play(Action::SoftDrop), shared);
            }
            _ if self.protocol.arena().is_some() => {
                let command = self.play(event, shared);
                if command == Some(Command::Pause) {
                    shared.sound(Sound::MenuBack);
                }
                return matches!(command, Some(Command::Leave | Command::Pause));
            }
            // Between matches too, so that a key which is down when one begins is held through its countdown.
            Event::Button { button, pad, down } => _ = self.steer_by(Press { button, pad }, down, shared),
            _ => {}
        }
        false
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
        if !self.has_hung_up
            && let Some(cause) = self.protocol.ending()
        {
            self.has_hung_up = true;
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
            }
            self.recent.note(seat, event);
        }
        let (countdown_ms, danger) = self.view().map_or((0, 0.0), |view| (view.game().countdown_ms(), view.danger()));
        shared.effects.extend(self.cues.follow(countdown_ms, danger));
        let [_, is_peer_ready] = self.protocol.who_is_ready();
        if !std::mem::replace(&mut self.was_peer_ready, is_peer_ready) && is_peer_ready {
            shared.sound(Sound::Hold);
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
        let mut page = ResultPage::new(Session::after(recorder, recent, shared.launch), record, None, &shared.records);
        page.menu =
            Menu::new([("REMATCH", Row::PlayAgain), ("WATCH REPLAY", Row::WatchReplay), ("LEAVE", Row::MainMenu)]);
        self.result = Some(page);
        None
    }
}

impl LiveGame for OnlineMatch {
    /// It goes by the app's clock, since the peer's time passes whichever screen is on top.
    fn elapse(&mut self, _: u64, shared: &mut Shared) {
        let elapsed_ms = shared.now_ms - std::mem::replace(&mut self.now_ms, shared.now_ms);
        if self.protocol.arena().is_some() {
            self.recent.now += elapsed_ms as u32;
        }
        self.protocol.advance(shared.now_ms);
    }

    fn set_key(&mut self, _: usize, control: Control, down: bool, _: &mut Shared) {
        if let Control::Play(action) = control {
            self.protocol.steer(action, down);
        }
    }

    fn deadline_ms(&self, _: &Shared) -> Option<u64> {
        self.protocol.deadline_ms()
    }

    fn binding(&self, press: Press, shared: &Shared) -> Option<(usize, Control)> {
        Some((0, shared.settings.bindings.control(Layout::Solo, press.button)?))
    }

    fn release_keys(&mut self) {
        self.protocol.release_keys();
    }
}
