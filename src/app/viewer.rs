//! Watching a replay: speed, pause, seeking and taking over.

use super::{App, Effect, Nav, Press, Recent, Screen, Stage, sounds};
use crate::{
    audio::Sound,
    input::{Button, Key, PadButton},
    replay::Playback,
    settings::Layout,
};

/// In quarters of real time.
const SPEEDS: [u32; 6] = [1, 2, 4, 8, 16, 32];
const REAL_TIME: usize = 2;
const JUMP_MS: i32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewerCommand {
    TogglePause,
    /// One piece forwards or, if negative, back.
    Step(i32),
    /// Milliseconds forwards or back.
    Jump(i32),
    Speed(i32),
    TakeOver,
}

pub struct Viewer {
    playback: Playback,
    recent: Recent,
    speed: usize,
    /// Quarter ticks that are due and have not made a whole one yet.
    owed: u64,
    pub is_paused: bool,
}

impl Viewer {
    fn new(playback: Playback) -> Self {
        Self { playback, recent: Recent::starting_at(0), speed: REAL_TIME, owed: 0, is_paused: false }
    }

    pub fn stage(&self) -> Stage<'_> {
        Stage { arena: self.playback.arena(), recent: &self.recent }
    }

    pub fn length(&self) -> u32 {
        self.playback.length()
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed] as f32 / 4.0
    }

    /// The clock runs on past the end, until the ending has played out.
    fn last_tick(&self) -> u32 {
        self.length() + Recent::MEMORY_MS
    }

    pub fn is_running(&self) -> bool {
        !self.is_paused && self.recent.now < self.last_tick()
    }

    pub(super) fn advance(&mut self, elapsed_ms: u64, effects: &mut Vec<Effect>) {
        if self.is_running() {
            self.owed += elapsed_ms * u64::from(SPEEDS[self.speed]);
            let tick = (u64::from(self.recent.now) + self.owed / 4).min(self.last_tick().into());
            self.owed %= 4;
            // At high speed the effects would only be noise.
            self.play_to(tick as u32, Some(effects).filter(|_| self.speed <= REAL_TIME + 1));
        }
    }

    fn play_to(&mut self, tick: u32, mut effects: Option<&mut Vec<Effect>>) {
        while self.recent.now < tick {
            self.recent.now += 1;
            self.playback.advance_to(self.recent.now);
            for (player, event) in self.playback.take_events() {
                if let Some(effects) = effects.as_deref_mut().filter(|_| player == 0) {
                    effects.extend(sounds::of(&event));
                }
                self.recent.note(player, event);
            }
        }
    }

    /// Arrives by playing the last few seconds, so that the effects are those of watching straight through.
    pub(super) fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.last_tick());
        let run_up = tick.min(self.length()).saturating_sub(Recent::MEMORY_MS);
        self.playback.seek(run_up);
        self.recent = Recent::starting_at(run_up);
        self.play_to(tick, None);
    }

    pub(super) fn seek_to_fraction(&mut self, fraction: f32) {
        self.seek((f64::from(fraction) * f64::from(self.length())) as u32);
    }
}

impl App {
    /// Opens the viewer over whatever is showing. A game in play waits, paused.
    pub(super) fn watch(&mut self, playback: Playback) {
        self.interrupt();
        if self.screen() != Screen::Viewer {
            self.open(Screen::Viewer);
        }
        (self.viewer, self.side_play) = (Some(Viewer::new(playback)), None);
    }

    pub(super) fn viewer_button(&mut self, press: Press) {
        if press.nav() == Some(Nav::Back) {
            self.orbit = [0.0; 2];
            return self.back();
        }
        self.start_repeating(press);
        self.viewer_command_for(press);
    }

    pub(super) fn viewer_command_for(&mut self, press: Press) {
        use {Button::Key as K, Button::Pad as P};
        self.command_viewer(match (press.nav(), press.button) {
            (Some(Nav::Choose), _) | (_, K(Key::Space | Key::KeyP) | P(PadButton::Start)) => ViewerCommand::TogglePause,
            (Some(Nav::Adjust(step)), _) => ViewerCommand::Step(step),
            (Some(Nav::Move(step)), _) => ViewerCommand::Speed(-step),
            (_, K(Key::PageUp) | P(PadButton::LeftBumper)) => ViewerCommand::Jump(-JUMP_MS),
            (_, K(Key::PageDown) | P(PadButton::RightBumper)) => ViewerCommand::Jump(JUMP_MS),
            (_, K(Key::Home)) => ViewerCommand::Jump(i32::MIN),
            (_, K(Key::End)) => ViewerCommand::Jump(i32::MAX),
            (_, K(Key::KeyT) | P(PadButton::North)) => ViewerCommand::TakeOver,
            (_, button) => {
                let control = self.settings.bindings.control(Layout::Solo, button);
                return control.into_iter().for_each(|control| self.use_anywhere(control));
            }
        });
    }

    pub(super) fn command_viewer(&mut self, command: ViewerCommand) {
        let Some(viewer) = &mut self.viewer else { return };
        let tick = viewer.playback.arena().tick();
        match command {
            ViewerCommand::TogglePause => {
                viewer.is_paused = tick < viewer.length() && !viewer.is_paused;
                if tick == viewer.length() {
                    viewer.seek(0);
                }
                self.orbit = [0.0; 2];
            }
            ViewerCommand::Step(step) => {
                viewer.is_paused = true;
                viewer.seek(if step > 0 {
                    viewer.playback.next_piece_tick()
                } else {
                    viewer.playback.previous_piece_tick()
                });
            }
            ViewerCommand::Jump(ms) => viewer.seek(tick.saturating_add_signed(ms).min(viewer.length())),
            ViewerCommand::Speed(step) => {
                viewer.speed = viewer.speed.saturating_add_signed(step as isize).min(SPEEDS.len() - 1);
            }
            ViewerCommand::TakeOver if viewer.playback.arena().is_over() => self.sound(Sound::MenuRefuse),
            ViewerCommand::TakeOver => {
                let recorder = viewer.playback.take_over();
                self.carry_on(recorder);
            }
        }
    }
}
