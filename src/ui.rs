//! Screens and menus as a state machine: stamped events in, effects out. It knows nothing of winit, wgpu, files or
//! processes.
//!
//! Time is milliseconds since launch, and always given by the caller.

mod buttons;
mod entrance;
pub mod flight;
pub mod headless;
pub mod hud;
pub mod jobs;
pub mod kit;
pub mod labels;
mod live;
mod lobby;
mod menu;
mod message;
mod notices;
mod orbit;
mod pit;
#[allow(missing_docs, reason = "only `unstable` exports from it")]
pub mod scene;
pub mod screens;
mod session;
mod shared;
mod sharing;
mod sounds;
pub mod statistics;
#[cfg(test)]
pub mod tests;
mod text_field;
mod watched;

use buttons::{Buttons, FIXED_KEYS, Fixed, Nav, Press};
pub use entrance::Entrance;
use jobs::{Answer, Scratch, Ticketed};
pub use menu::List;
pub use message::{Effect, Event, Target};
pub use orbit::Orbit;
pub use pit::{PitCamera, PitSession};
pub use screens::Screen;
use screens::{ConfigPage, Go, MainPage, Playing, RoundsPage, custom};
pub use session::Session;
pub use shared::{Launch, Shared};
pub use sharing::ENDING_MS;
pub use text_field::{TextField, Typing};

use crate::{
    audio::{Mix, Music},
    profile::{
        input::{Button, Key},
        modes::Mode,
        records::Records,
        settings::{Layout, Settings},
    },
    rules::replay::{Replay, ReplayError},
};

pub struct App {
    pub shared: Shared,
    /// From the main page up to the one that takes input. Never empty.
    screens: Vec<Screen>,
    /// For the jobs of a repeatable run, from the first on.
    scratch: Option<Box<Scratch>>,
}

impl App {
    /// `suspended` has the game that was played last first.
    pub fn new(settings: Settings, records: Records, suspended: Vec<(Mode, Replay)>, launch: Launch) -> Self {
        let shared = Shared::new(settings, records, suspended, launch);
        Self { screens: vec![MainPage::new(&shared).into()], shared, scratch: None }
    }

    /// Runs up to the event's own time, and then applies it.
    pub fn handle(&mut self, at_ms: u64, event: Event) {
        // A bot is not made to wait for the frame that hears its answer, which counts from the end of the last.
        if !matches!(event, Event::Done(Ticketed { value: Answer::Move(_) | Answer::PitRoute(_), .. })) {
            self.advance(at_ms);
        }
        let fixed = if self.top().page().wants_every_key() { None } else { FIXED_KEYS.asked_by(&event) };
        let is_online = self.lobby().is_some();
        let is_in_play = self.top().is_game() && self.is_running();
        let is_benchmarking = self.top().is_benchmarking();
        let shared = &mut self.shared;
        if event.is_from_player() {
            shared.last_input_ms = shared.now_ms;
        }
        match event {
            // A pad reports to every program, whichever has the focus.
            Event::Button { button: Button::Pad(_), .. } if !shared.has_focus => {}
            Event::Button { button, pad, down } if !shared.buttons.set_down(Press { button, pad }, down) => {}
            _ if fixed == Some(Fixed::Statistics) => shared.shows_statistics ^= true,
            _ if fixed == Some(Fixed::FullScreen) => {
                shared.change_settings(|settings| settings.video.fullscreen ^= true);
            }
            // A match across a network has no pause, and a slip must not offer to give it up.
            Event::RightClick if is_in_play && is_online => {}
            Event::RightClick if is_in_play => self.send(&Event::Click(Target::Pause)),
            Event::RightClick => {
                shared.buttons.is_using_pad = false;
                self.send(&Event::key(Key::Escape, true));
            }
            Event::PadConnected(pad) => shared.buttons.set_connected(pad, true),
            Event::PadDisconnected(pad) => {
                shared.buttons.set_connected(pad, false);
                self.interrupt();
            }
            Event::Focus(true) => shared.has_focus = true,
            Event::Focus(false) => {
                shared.has_focus = false;
                self.interrupt();
            }
            Event::Interrupted => self.interrupt(),
            Event::KeyLabel(key, label) => shared.buttons.set_label(key, label),
            Event::Notice(text) => shared.notify(text),
            Event::Clip(percent) => shared.clip_percent = percent,
            Event::Window { logical_size, fullscreen } => shared.change_settings(|settings| {
                settings.video.fullscreen = fullscreen;
                settings.video.window_size = logical_size.unwrap_or(settings.video.window_size);
            }),
            _ if is_online && event.is_opening() => shared.notify("Leave the other player first, and then open it."),
            _ if is_benchmarking && event.is_opening() => {
                shared.notify("Let the benchmark finish first, and then open it.")
            }
            Event::Link(..) => self.keep_lobby_up(&event),
            Event::Watch(playback) => match Mode::of(playback.origin()) {
                Some(mode) => {
                    self.interrupt();
                    self.screens.pop_if(|screen| screen.is_viewer());
                    self.go(Go::Open(Screen::viewer_from_own_seat(mode, playback, &self.shared)));
                }
                None => shared.notify(ReplayError::unknown_mode(&playback.origin().mode)),
            },
            Event::Rounds(rounds) => {
                self.interrupt();
                self.screens.pop_if(|screen| screen.is_viewer());
                self.screens.pop_if(|screen| matches!(screen, Screen::Rounds(_)));
                let go = RoundsPage::open(rounds, &mut self.shared);
                self.go(go);
            }
            Event::Config(config) => {
                self.interrupt();
                self.screens.pop_if(|screen| matches!(screen, Screen::Config(_)));
                self.go(Go::Open(ConfigPage::new(*config, &self.shared).into()));
            }
            Event::Done(answer) => self.deliver(answer),
            // The list and the editor must hear of it even while a drill is played on top of them.
            Event::Filed(filed) => {
                shared.training.drills.confirm(&filed);
                shared.notify(&filed.notice);
                for screen in &mut self.screens {
                    match screen {
                        Screen::Trainer(page) => page.follow(&filed, shared),
                        Screen::Editor(editor) => editor.follow(&filed),
                        _ => {}
                    }
                }
            }
            Event::Import(import) => {
                let zen = shared.settings.play.chosen(Mode::ZEN);
                self.enter(Entrance::of_import(import, zen));
            }
            Event::Custom(game) => self.enter(Entrance::Custom(game)),
            event => self.send(&event),
        }
        self.run_jobs_if_repeatable();
    }

    /// An earlier time than the last does nothing.
    pub fn advance(&mut self, to_ms: u64) {
        let elapsed_ms = to_ms.saturating_sub(self.shared.now_ms);
        self.shared.now_ms += elapsed_ms;
        self.shared.notices.advance(self.shared.now_ms);
        self.keep_lobby_up(&Event::Elapsed(elapsed_ms));
        self.send(&Event::Elapsed(elapsed_ms));
        self.run_jobs_if_repeatable();
    }

    /// Lets time pass without anything happening in it, as when the machine has slept.
    pub fn skip_to(&mut self, to_ms: u64) {
        self.shared.now_ms = self.shared.now_ms.max(to_ms);
        self.shared.last_input_ms = self.shared.now_ms;
    }

    /// When the app next changes by itself. The scene has deadlines of its own, for what only moves on screen.
    pub fn deadline_ms(&self) -> Option<u64> {
        let (page, shared) = (self.top().page(), &self.shared);
        let repeat_ms = page.list().and_then(|list| list.repeat.due_ms(shared));
        let camera_ms = shared.pit_camera.is_moving().then_some(shared.now_ms);
        let lobby_ms = self.lobby().and_then(|lobby| lobby.due_ms(shared));
        [page.deadline_ms(shared), repeat_ms, lobby_ms, camera_ms, shared.notices.deadline_ms()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn take_effects(&mut self) -> std::vec::Drain<'_, Effect> {
        self.shared.effects.drain(..)
    }

    pub fn screens(&self) -> &[Screen] {
        &self.screens
    }

    pub fn top(&self) -> &Screen {
        self.screens.last().expect("the main page is never closed")
    }

    /// What the window's title adds to the game's name.
    pub fn title(&self) -> Option<&'static str> {
        Some(self.top().page().title()).filter(|title| !title.is_empty())
    }

    /// Whether time is passing in the well that is on screen.
    pub fn is_running(&self) -> bool {
        self.top().page().is_running()
    }

    /// The game that is being played, or that waits under other screens.
    pub fn playing(&self) -> Option<&Playing> {
        self.screens
            .iter()
            .find_map(|screen| if let Screen::Playing(playing) = screen { Some(&**playing) } else { None })
    }

    /// The game in progress, for the store to keep safe. One in which no piece has been placed is not worth keeping.
    pub fn unfinished_game(&mut self) -> Option<&Replay> {
        self.screens.iter_mut().find_map(|screen| screen.page_mut().unfinished_game())
    }

    pub fn mix(&self) -> Mix {
        let otherwise = if self.screens.iter().any(Screen::is_game) { Music::Paused } else { Music::Stopped };
        let music = self.top().page().music(&self.shared).unwrap_or(otherwise);
        let sound = self.shared.settings.sound;
        let volume = |percent| if sound.mute { 0 } else { percent };
        Mix { music_percent: volume(sound.music), effects_percent: volume(sound.effects), music }
    }

    /// For when the game closes: saves what would be lost with the screens.
    pub fn close(&mut self) {
        self.hang_up();
        // An editor gives up its work only as it closes.
        if let Some(editor) = self.screens.iter().position(|screen| matches!(screen, Screen::Editor(_))) {
            self.close_down_to(editor, &Event::Uncovered);
        }
        custom::take_from_editor(&mut self.shared);
        custom::store_drafts(&mut self.shared);
    }

    /// Releases every key, and pauses whatever is running.
    fn interrupt(&mut self) {
        self.shared.buttons.release_all();
        self.send(&Event::Interrupted);
    }

    fn send(&mut self, event: &Event) {
        self.shared.layout = self.top().page().layout();
        if self.shared.layout == Layout::Pit || !matches!(event, Event::Drag(Some(_))) {
            self.shared.pit_camera.handle(event);
        }
        let go = self.screens.last_mut().map_or(Go::Stay, |top| top.page_mut().handle(event, &mut self.shared));
        self.shared.aim_pit_camera();
        self.go(go);
    }

    fn go(&mut self, go: Go) {
        match go {
            Go::Stay => {}
            Go::Open(screen) => self.screens.push(screen),
            Go::Back => self.close_down_to(self.screens.len() - 1, &Event::Uncovered),
            Go::Answer(yes) => self.close_down_to(self.screens.len() - 1, &Event::Answer(yes)),
            Go::Main => self.close_down_to(self.base(), &Event::Uncovered),
            Go::FromMain(screen) => {
                let is_retry = matches!(&screen, Screen::Playing(playing) if playing.is_taken_over);
                self.close_down_to(if is_retry { self.base() } else { 1 }, &Event::Uncovered);
                self.screens.push(screen);
            }
            Go::Result => match self.screens.pop() {
                Some(Screen::Playing(playing)) => self.screens.push(playing.into_result(&mut self.shared).into()),
                Some(Screen::Pit(playing)) => self.screens.push(playing.into_result(&mut self.shared).into()),
                other => self.screens.extend(other),
            },
        }
    }

    /// How many screens stay when a game is left: one that was begun from a review goes back to it.
    fn base(&self) -> usize {
        self.screens.iter().rposition(|screen| matches!(screen, Screen::Review(_))).map_or(1, |review| review + 1)
    }

    /// Closes the screens above this one, if there are any.
    fn uncover(&mut self, place: usize) {
        if place + 1 < self.screens.len() {
            self.close_down_to(place + 1, &Event::Uncovered);
        }
    }

    /// Leaves `count` screens open, and tells the top one.
    fn close_down_to(&mut self, count: usize, event: &Event) {
        for mut screen in self.screens.drain(count.max(1)..) {
            screen.page_mut().close(&mut self.shared);
        }
        self.send(event);
    }
}
