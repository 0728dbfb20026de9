//! Screens and menus as a state machine: stamped events in, effects out. It knows nothing of winit, wgpu or files.
//!
//! Time is milliseconds since launch, and always given by the caller.

mod buttons;
mod editing;
mod menus;
mod message;
mod notices;
mod play;
mod playing;
mod recent;
mod screen;
mod sounds;
pub mod staged;
mod tables;
#[cfg(test)]
pub mod tests;
mod viewer;

use std::collections::VecDeque;

pub use buttons::Buttons;
use buttons::{Nav, Press};
pub use editing::Editing;
pub use message::{Effect, Event, Target};
use notices::Notice;
pub use play::Play;
pub use playing::{RESULT_DELAY_MS, Summary};
pub use recent::{Recent, Stage};
pub use screen::{Item, Layer, Question, Screen};
pub use tables::Table;
pub use viewer::{Viewer, ViewerCommand};

use crate::{
    game::Random,
    input::{Button, Key},
    replay::Replay,
    settings::{Control, Layout, Settings, View},
    store::Records,
};

const ATTRACT_AFTER_MS: u64 = 20_000;

/// What the command line and the system decide before the first frame.
#[derive(Clone, Default)]
pub struct Launch {
    /// Every game uses this seed, if there is one.
    pub seed: Option<u64>,
    /// Otherwise seeds are drawn from this.
    pub entropy: u64,
    /// The command that starts the opponent in Versus.
    pub opponent: Option<String>,
    /// Bots think on the calling thread, so that the same events give the same pictures.
    pub repeatable: bool,
}

/// The public fields are for `scene` to read. Everything that changes them goes through [`App::handle`].
pub struct App {
    pub settings: Settings,
    pub records: Records,
    pub buttons: Buttons,
    pub now_ms: u64,
    /// The game to offer as CONTINUE.
    pub suspended: Option<Replay>,
    pub play: Option<Play>,
    pub summary: Option<Summary>,
    pub viewer: Option<Viewer>,
    /// The small well beside the settings, or the bot's game behind the main page.
    pub side_play: Option<Play>,
    pub editing: Editing,
    /// What the last change of a setting or binding did, in place of the row's help.
    pub feedback: Option<String>,
    pub layout: Layout,
    pub table: Table,
    /// Yaw and pitch that dragging has added to the camera, in radians.
    pub orbit: [f32; 2],
    pub is_orbiting: bool,
    pub shows_statistics: bool,
    pub launch: Launch,
    /// The screens from the main page up to the one that takes input. Never empty.
    layers: Vec<Layer>,
    notices: VecDeque<Notice>,
    effects: Vec<Effect>,
    seeds: Random,
    unix_s: i64,
    has_focus: bool,
    last_input_ms: u64,
    /// The menu direction that is held, when it next repeats, and how often it has.
    repeat: Option<(Press, u64, u32)>,
}

impl App {
    pub fn new(settings: Settings, records: Records, suspended: Option<Replay>, launch: Launch) -> Self {
        let mut layers = Vec::with_capacity(8);
        layers.push(Layer::new(Screen::Main, 0));
        Self {
            settings,
            records,
            buttons: Buttons::default(),
            now_ms: 0,
            suspended,
            play: None,
            summary: None,
            viewer: None,
            side_play: None,
            editing: Editing::Nothing,
            feedback: None,
            layout: Layout::Solo,
            table: Table::Recent,
            orbit: [0.0; 2],
            is_orbiting: false,
            shows_statistics: false,
            seeds: Random::new(launch.entropy),
            launch,
            layers,
            notices: VecDeque::new(),
            effects: Vec::with_capacity(256),
            unix_s: 0,
            has_focus: true,
            last_input_ms: 0,
            repeat: None,
        }
    }

    /// Runs up to the event's own time, and then applies it.
    pub fn handle(&mut self, at_ms: u64, event: Event) {
        self.advance(at_ms);
        if event.is_from_player() {
            self.last_input_ms = self.now_ms;
            if self.screen() == Screen::Main {
                self.side_play = None;
            }
        }
        match event {
            // A pad reports to every program, whichever has the focus.
            Event::Button { button: Button::Pad(_), .. } if !self.has_focus => {}
            Event::Button { button, pad, down } => self.button(Press { button, pad }, down),
            Event::PadConnected(pad) => self.buttons.set_connected(pad, true),
            Event::PadDisconnected(pad) => {
                self.buttons.set_connected(pad, false);
                self.interrupt();
            }
            Event::Focus(has_focus) => {
                self.has_focus = has_focus;
                if !has_focus {
                    self.interrupt();
                }
            }
            Event::Interrupted => self.interrupt(),
            Event::KeyLabel(key, label) => self.buttons.set_label(key, label),
            Event::Hover(target) => self.hover(target),
            Event::Click(target) => self.click(target),
            Event::Scroll(rows) => self.scroll(rows),
            Event::Drag(by) => self.drag(by),
            Event::Pasted(text) => self.paste_diagram(&text),
            Event::Watch(playback) => self.watch(*playback),
            Event::Notice(text) => self.notify(text),
            Event::Window { logical_size, fullscreen } => self.change_settings(|settings| {
                settings.video.fullscreen = fullscreen;
                settings.video.window_size = logical_size.unwrap_or(settings.video.window_size);
            }),
        }
        self.finish_if_over();
    }

    /// An earlier time than the last does nothing.
    pub fn advance(&mut self, to_ms: u64) {
        let elapsed_ms = to_ms.saturating_sub(self.now_ms);
        self.now_ms += elapsed_ms;
        match (self.screen(), &mut self.viewer, &mut self.side_play) {
            (Screen::Game | Screen::Result, ..) => self.advance_play(elapsed_ms),
            (Screen::Viewer, Some(viewer), _) => viewer.advance(elapsed_ms, &mut self.effects),
            (Screen::Main, _, Some(demo)) => demo.advance(elapsed_ms, None),
            (_, _, Some(trial)) if self.editing == Editing::Trying => {
                trial.advance(elapsed_ms, Some(&mut self.effects))
            }
            _ => {}
        }
        self.repeat_held_direction();
        self.expire_capture();
        self.update_attract();
        self.update_notices();
    }

    /// Lets time pass without anything happening in it, as when the machine has slept.
    pub fn skip_to(&mut self, to_ms: u64) {
        let skipped_ms = to_ms.saturating_sub(self.now_ms);
        self.layers.iter_mut().for_each(|layer| layer.opened_ms += skipped_ms);
        self.summary.iter_mut().for_each(|summary| summary.deaf_until_ms += skipped_ms);
        self.now_ms += skipped_ms;
        self.last_input_ms = self.now_ms;
    }

    /// When the app next changes by itself. The scene has deadlines of its own, for what only moves on screen.
    pub fn deadline_ms(&self) -> Option<u64> {
        let running = match self.screen() {
            _ if !self.is_running() => None,
            Screen::Game => self.play.as_ref().and_then(Play::quiet_ms),
            Screen::Viewer => Some(0),
            _ => self.side_play.as_ref().and_then(Play::quiet_ms),
        };
        let capture = if let Editing::Capturing { until_ms } = self.editing { Some(until_ms) } else { None };
        [
            running.map(|quiet_ms| self.now_ms + u64::from(quiet_ms)),
            self.repeat.map(|(_, at_ms, _)| at_ms),
            capture,
            self.attract_ms().filter(|_| self.side_play.is_none()),
            self.notices.front().and_then(|notice| notice.until_ms),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// The date that new games are given.
    pub fn set_date(&mut self, unix_s: i64) {
        self.unix_s = unix_s;
    }

    pub fn take_effects(&mut self) -> std::vec::Drain<'_, Effect> {
        self.effects.drain(..)
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn top(&self) -> Layer {
        self.layers[self.layers.len() - 1]
    }

    pub fn screen(&self) -> Screen {
        self.top().screen
    }

    /// Whether time is passing in the well that is on screen.
    pub fn is_running(&self) -> bool {
        match self.screen() {
            Screen::Game | Screen::Result | Screen::Main => true,
            Screen::Viewer => self.viewer.as_ref().is_some_and(Viewer::is_running),
            _ => self.editing == Editing::Trying,
        }
    }

    fn button(&mut self, press: Press, down: bool) {
        if !self.buttons.set_down(press, down) {
            return;
        }
        if !down && self.repeat.is_some_and(|(held, ..)| held == press) {
            self.repeat = None;
        }
        match (press.button, self.screen()) {
            (Button::Key(Key::F3), _) if down && !self.editing.is_capturing() => self.shows_statistics ^= true,
            (Button::Key(Key::F11), _) if down && !self.editing.is_capturing() => {
                self.change_settings(|settings| settings.video.fullscreen ^= true);
            }
            (_, Screen::Game) => self.game_button(press, down),
            _ if self.editing == Editing::Trying => self.trial_button(press, down),
            _ if !down => {}
            (_, Screen::Viewer) => self.viewer_button(press),
            _ => self.menu_button(press),
        }
    }

    /// The controls that mean the same on every screen.
    fn use_anywhere(&mut self, control: Control) {
        self.change_settings(|settings| match control {
            Control::Mute => settings.sound.mute ^= true,
            Control::Camera => {
                settings.video.camera = match settings.video.camera {
                    View::Standard => View::Dramatic,
                    View::Dramatic => View::Flat,
                    View::Flat => View::Standard,
                };
            }
            _ => {}
        });
    }

    /// Releases every key, and pauses whatever is running.
    fn interrupt(&mut self) {
        self.buttons.release_all();
        (self.repeat, self.is_orbiting) = (None, false);
        match self.screen() {
            Screen::Game => self.pause(Screen::Pause),
            Screen::Viewer => self.viewer.iter_mut().for_each(|viewer| viewer.is_paused = true),
            _ => self.stop_editing(),
        }
    }

    /// Saves the settings if `change` altered them, and hands the wells their new handling.
    fn change_settings<T>(&mut self, change: impl FnOnce(&mut Settings) -> T) -> T {
        let before = self.settings.clone();
        let result = change(&mut self.settings);
        if self.settings != before {
            self.effects.push(Effect::SaveSettings);
            for play in self.play.iter_mut().chain(&mut self.side_play) {
                play.set_handling(self.settings.handling);
            }
        }
        result
    }

    fn open(&mut self, screen: Screen) {
        self.layers.push(Layer::new(screen, self.now_ms));
        (self.repeat, self.feedback) = (None, None);
    }

    /// Returns to the screen below. The main page always starts again on its first option.
    fn close(&mut self) {
        self.stop_editing();
        (self.repeat, self.feedback, self.side_play) = (None, None, None);
        if self.screen() == Screen::Viewer {
            self.viewer = None;
        }
        if self.layers.len() > 1 {
            self.layers.pop();
        }
        if let [main] = self.layers.as_mut_slice() {
            main.cursor = 0;
        }
    }

    /// Closes everything above the main page. A game that is left this way is saved, and cannot be continued.
    fn go_to_main(&mut self) {
        self.leave_game();
        self.layers.truncate(1);
        self.viewer = None;
        self.close();
    }

    fn attract_ms(&self) -> Option<u64> {
        let is_allowed = self.screen() == Screen::Main && self.has_focus && !self.settings.accessibility.reduced_motion;
        is_allowed.then_some(self.last_input_ms + ATTRACT_AFTER_MS)
    }

    fn update_attract(&mut self) {
        if self.screen() != Screen::Main {
            return;
        }
        if self.attract_ms().is_none_or(|start_ms| self.now_ms < start_ms) {
            self.side_play = None;
        } else if self.side_play.as_ref().is_none_or(|demo| demo.stage().arena.is_over()) {
            self.side_play = Some(Play::demonstration(self.seeds.next_u64(), self.launch.repeatable));
        }
    }
}
