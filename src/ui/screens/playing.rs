//! A game that is being played: its pause, and what becomes of it. The tools of practice are in `well.rs` and `pit.rs`.

pub mod draw;
mod hint;
mod pause;
mod pit;
mod starting;
mod well;

pub use pause::Pause;
pub use starting::COUNTDOWN_MS;

use super::{Confirm, Go, HelpPage, Page, ResultPage, SettingsPage};
use crate::{
    audio::{Music, Sound},
    profile::{
        challenge::Challenge,
        input::Button,
        journey::{Judge, Quest, Step},
        modes::Mode,
        records::GameRecord,
        settings::{Control, Layout, MovesUsed},
    },
    rules::{
        replay::{Recorder, Replay},
        well::Arena,
    },
    ui::{
        Effect, Event, List, Session, Shared,
        jobs::Delivery,
        live::{Command, LiveGame, carries_over},
        menu::Request,
        session::Played,
    },
};

const RESUME_COUNTDOWN_MS: u16 = 2 * Session::BEAT_MS;

/// What is not the same for a saved game in the flat well and one in the pit.
pub trait Live: Played {
    type Hint: Default;

    /// Takes the player's present handling, and waits `ms` while the keys that are down charge.
    fn count_in(session: &mut Session<Self>, ms: u16, shared: &mut Shared);
    /// Starts another game like this one from its beginning.
    fn afresh(&self, mode: Mode, shared: &mut Shared) -> Go;
    fn open(playing: Playing<Self>, shared: &mut Shared) -> Go;
    /// A press of any control but those that every game has.
    fn use_tool(playing: &mut Playing<Self>, control: Control, shared: &mut Shared);
    /// Called after each event while the game runs, to keep the hint up to date.
    fn follow(playing: &mut Playing<Self>, event: &Event, shared: &mut Shared) -> Go;
    /// The answers to its hint, and those of another program.
    fn receive(playing: &mut Playing<Self>, delivery: &mut Delivery) -> Go;

    /// Why a program has forfeited.
    fn failure(_: &Session<Self>) -> Option<&str> {
        None
    }
}

pub struct Playing<G: Live = Arena> {
    pub mode: Mode,
    pub session: Session<G>,
    pub pause: Option<Pause>,
    pub hint: G::Hint,
    pub challenge: Option<Challenge>,
    /// Whether it began in the middle of a replay.
    pub is_taken_over: bool,
    /// How long the retry key has been down, where it must be held.
    pub retry_held_ms: Option<u32>,
    /// The legend goes by these, so that it does not vanish in the middle of a game.
    pub moves_used_before: MovesUsed,
    /// Whether its countdown follows a break in play.
    has_resumed: bool,
    was_suspended: bool,
    /// The pieces that were placed before the player took over.
    inherited_locks: u32,
    is_saved: bool,
}

impl Playing {
    pub const RETRY_HOLD_MS: u32 = 450;
}

impl<G: Live> Playing<G> {
    pub fn new(mode: Mode, mut recorder: Recorder<G>, shared: &Shared) -> Self {
        Self {
            mode,
            challenge: Challenge::taken_up_in(recorder.replay()),
            is_taken_over: recorder.replay().origin.taken_over.is_some(),
            session: Session::new(recorder, shared.launch),
            pause: None,
            hint: G::Hint::default(),
            retry_held_ms: None,
            moves_used_before: shared.settings.play.moves_used,
            has_resumed: false,
            was_suspended: false,
            inherited_locks: 0,
            is_saved: false,
        }
    }

    /// The step of the journey, or the day's game, that it is.
    pub fn step(&self) -> Option<&'static Step> {
        Quest::of(self.mode).map(Quest::step)
    }

    /// Against the clock, the stack shows only while the clock runs, or a pause would be time to think.
    fn is_hidden(&self, is_running: bool) -> bool {
        let is_counting_in = self.has_resumed && self.session.countdown_ms() > 0;
        let is_timed = match self.step().map(|step| step.medals.by) {
            Some(Judge::Time) => true,
            Some(Judge::Pieces) => false,
            _ => self.mode.is_timed(),
        };
        is_timed && (!is_running || is_counting_in && self.inherited_locks == 0)
    }

    /// Whether the player has placed a piece, even one that was taken back.
    fn was_played(&self) -> bool {
        self.session.game().locks_by_people() > self.inherited_locks
    }

    /// Whether it can be continued if it is left now.
    fn is_kept(&self) -> bool {
        !self.is_saved && (self.was_played() || self.was_suspended)
    }

    /// Two people have keys of their own, which are not the legend's.
    fn note_move(&self, event: &Event, shared: &mut Shared) {
        if let Some(press) = event.press()
            && let Some(Control::Play(action)) = shared.control(press)
            && !self.mode.is_for_two()
            && !shared.settings.play.played_before
        {
            let is_on_pad = matches!(press.button, Button::Pad(_));
            if !shared.settings.play.moves_used.has(action, is_on_pad) {
                shared.change_settings(|settings| settings.play.moves_used.add(action, is_on_pad));
            }
        }
    }

    /// Ends the game for good. Returns its record, and its place among the best.
    fn save(&mut self, shared: &mut Shared) -> (GameRecord, Option<usize>) {
        self.is_saved = true;
        let replay = self.session.replay().clone();
        let mut record = GameRecord::new(self.mode, &replay, self.session.game());
        record.details.ended_unix_s = shared.unix_s;
        if !self.was_played() {
            shared.effects.extend(self.was_suspended.then(|| Effect::DiscardGame(Box::new(replay))));
            return (record, None);
        }
        shared.effects.push(Effect::SaveGame(Box::new((replay, record.clone()))));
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

    pub(in crate::ui) fn into_result(mut self, shared: &mut Shared) -> ResultPage<G> {
        let (record, place) = self.save(shared);
        if let Some(failure) = G::failure(&self.session) {
            shared.notify(failure);
        }
        let result = ResultPage::new(self.session, record, place, &shared.records);
        if result.award.map_or(place == Some(0), |award| award.is_new()) {
            shared.sound(Sound::NewBest);
        }
        result
    }

    fn stop(&mut self) {
        self.retry_held_ms = None;
        self.session.release_keys();
    }

    pub fn pause(&mut self, is_unasked: bool) {
        self.stop();
        let is_kept = self.is_kept();
        self.pause.get_or_insert_with(|| Pause::new(self.mode, self.is_taken_over, is_kept, is_unasked));
    }

    pub fn ask_to_leave(&mut self) -> Go {
        self.stop();
        Confirm::ask("EXIT GAME AND")
    }

    /// Plays on with the player's present handling, after a moment to get ready.
    fn resume(&mut self, shared: &mut Shared) {
        self.stop();
        (self.pause, self.has_resumed) = (None, true);
        G::count_in(&mut self.session, RESUME_COUNTDOWN_MS, shared);
    }

    fn play(&mut self, event: &Event, shared: &mut Shared) -> Go {
        self.note_move(event, shared);
        match (self.session.play(event, shared), event) {
            (Some(Command::Leave), _) => return self.ask_to_leave(),
            (Some(Command::Pause), _) => self.pause(false),
            (Some(Command::Interrupted), _) => self.pause(true),
            (Some(Command::Press(Control::Retry)), _) if self.mode.entry.is_long => self.retry_held_ms = Some(0),
            (Some(Command::Press(Control::Retry)), _) => return self.retry(shared),
            (Some(Command::Release(Control::Retry)), _) => self.retry_held_ms = None,
            (Some(Command::Press(control)), _) => G::use_tool(self, control, shared),
            // NO carries on at once. A tick of countdown lets the keys that are down count as held, not pressed.
            (_, Event::Answer(false)) if self.session.held_keys(shared).any(|(_, control)| carries_over(control)) => {
                G::count_in(&mut self.session, 1, shared);
            }
            (_, &Event::Elapsed(ms)) => {
                self.retry_held_ms = self.retry_held_ms.map(|held_ms| held_ms.saturating_add(ms as u32));
                if self.retry_held_ms >= Some(Playing::RETRY_HOLD_MS) && !self.session.game().is_over() {
                    return self.retry(shared);
                }
            }
            _ => {}
        }
        G::follow(self, event, shared)
    }

    fn wait(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let Some(Pause { menu, orbit, .. }) = &mut self.pause else { return Go::Stay };
        orbit.handle(event);
        let press = event.press().filter(|&press| shared.nav(press).is_none());
        match menu.handle(event, shared) {
            Some(Request::Choose(pause::Row::Resume) | Request::Back) => self.resume(shared),
            Some(Request::Choose(pause::Row::Hints)) => {
                shared.change_settings(|settings| settings.play.pit_hints ^= true);
                self.resume(shared);
            }
            Some(Request::Choose(pause::Row::Retry)) => return self.retry(shared),
            Some(Request::Choose(pause::Row::Help)) => return Go::Open(HelpPage::about(G::LAYOUT).into()),
            Some(Request::Choose(pause::Row::Settings)) => return Go::Open(SettingsPage::new(shared).into()),
            // Tries at one position would crowd out the games that are worth continuing.
            Some(Request::Choose(pause::Row::Leave)) if self.is_taken_over => return self.ask_to_leave(),
            // Closing keeps the game for CONTINUE.
            Some(Request::Choose(pause::Row::Leave)) => return Go::Main,
            _ if press.is_some_and(|press| shared.control(press) == Some(Control::Pause)) => self.resume(shared),
            _ => {}
        }
        Go::Stay
    }
}

impl<G: Live> Page for Playing<G> {
    fn title(&self) -> &'static str {
        if self.pause.is_some() { "Paused" } else { self.mode.entry.title }
    }

    fn mode(&self) -> Option<Mode> {
        Some(self.mode)
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let go = match event {
            Event::Answer(true) => self.leave(shared),
            _ if self.pause.is_some() => self.wait(event, shared),
            _ => self.play(event, shared),
        };
        if self.session.game().is_over() && !self.is_saved { Go::Result } else { go }
    }

    fn receive(&mut self, delivery: &mut Delivery, _: &mut Shared) -> Go {
        self.session.receive(delivery);
        G::receive(self, delivery)
    }

    fn layout(&self) -> Layout {
        G::LAYOUT
    }

    fn list(&self) -> Option<&List> {
        self.pause.as_ref().map(|pause| &pause.menu.list)
    }

    fn is_running(&self) -> bool {
        self.pause.is_none()
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        match self.retry_held_ms {
            _ if !self.is_running() => None,
            Some(_) => Some(shared.now_ms),
            None => self.session.deadline_ms(shared),
        }
    }

    fn music(&self, _: &Shared) -> Option<Music> {
        self.is_running().then(|| self.session.music())
    }

    fn unfinished_game(&mut self) -> Option<&Replay> {
        let is_worth_keeping = self.was_played() && !self.session.game().is_over();
        is_worth_keeping.then(|| self.session.replay())
    }

    /// A game that the player did not choose to end can be continued.
    fn close(&mut self, shared: &mut Shared) {
        if self.is_kept() {
            let replay = self.session.replay().clone();
            shared.effects.push(Effect::SuspendGame(Box::new(replay.clone())));
            shared.suspended.insert(0, (self.mode, replay));
        }
    }
}

/// The row that leaves a game. One that was taken over may lead back to its review.
pub(super) fn way_out(is_taken_over: bool) -> &'static str {
    if is_taken_over { "LEAVE" } else { "MAIN MENU" }
}
