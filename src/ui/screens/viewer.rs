//! Watching a replay: speed, pause, seeking and taking over.

pub mod draw;
mod watched;

pub use watched::Watched;

use super::{Go, Page, Playing, ReviewPage, Screen};
use crate::{
    audio::{Music, Sound},
    profile::{
        input::{Button, Key, PadButton},
        modes::Mode,
        records::GameRecord,
        settings::Layout,
    },
    rules::{
        pit,
        replay::{AnyPlayback, Playback},
        well::Arena,
    },
    ui::{Effect, Event, Nav, Orbit, Press, Share, Shared, Target, menu::Repeat},
    world::{GameView, PitView, Recent},
};

/// In quarters of real time.
const SPEEDS: [u32; 6] = [1, 2, 4, 8, 16, 32];
const REAL_TIME: usize = 2;
const JUMP_MS: i32 = 10_000;
/// Long enough for a lock's flash, shards and words to have gone.
const SETTLE_MS: u32 = 1700;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewerCommand {
    TogglePause,
    /// One piece forwards or, if negative, back.
    Step(i32),
    /// Milliseconds forwards or back.
    Jump(i32),
    Speed(i32),
    OtherSeat,
    Review,
    TakeOver,
}

pub struct Viewer<S: Watched = Arena> {
    pub mode: Mode,
    playback: Playback<S>,
    /// The game's tick, but it runs on after the game has ended.
    now: u32,
    recent: S::Recent,
    speed: usize,
    /// Quarter ticks that are due and have not made a whole one yet.
    owed: u64,
    /// After a step the game stands still while the effects of its lock play out for this much longer.
    settling_ms: u32,
    repeat: Repeat,
    pub is_paused: bool,
    pub orbit: Orbit,
    /// A clip shows the game alone.
    pub has_controls: bool,
}

impl Screen {
    pub fn viewer(mode: Mode, playback: AnyPlayback) -> Self {
        match playback {
            AnyPlayback::Well(playback) => Viewer::new(mode, *playback).into(),
            AnyPlayback::Pit(playback) => Viewer::new(mode, *playback).into(),
        }
    }
}

impl Viewer {
    pub fn view(&self) -> GameView<'_> {
        GameView { seat: self.playback.seat(), ..GameView::new(self.game(), &self.recent) }
    }
}

impl Viewer<pit::Game> {
    pub fn view(&self) -> PitView<'_> {
        PitView { pit: self.game(), recent: &self.recent }
    }
}

impl<S: Watched> Viewer<S> {
    pub fn new(mode: Mode, playback: Playback<S>) -> Self {
        let (recent, repeat, orbit) = (S::recent_from(0), Repeat::default(), Orbit::default());
        Self {
            mode,
            playback,
            now: 0,
            recent,
            speed: REAL_TIME,
            owed: 0,
            settling_ms: 0,
            repeat,
            is_paused: false,
            orbit,
            has_controls: true,
        }
    }

    pub fn game(&self) -> &S {
        self.playback.game()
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

    fn is_playing(&self) -> bool {
        !self.is_paused && self.now < self.last_tick()
    }

    fn advance(&mut self, elapsed_ms: u64, effects: &mut Vec<Effect>) {
        if self.is_playing() {
            self.owed += elapsed_ms * u64::from(SPEEDS[self.speed]);
            let tick = (u64::from(self.now) + self.owed / 4).min(self.last_tick().into());
            self.owed %= 4;
            // At high speed the effects would only be noise.
            self.play_to(tick as u32, Some(effects).filter(|_| self.speed <= REAL_TIME + 1));
        } else {
            let settled_ms = elapsed_ms.min(self.settling_ms.into()) as u32;
            self.settling_ms -= settled_ms;
            self.set_clock(self.now + settled_ms);
        }
    }

    fn set_clock(&mut self, now: u32) {
        (self.now, *S::clock(&mut self.recent)) = (now, now);
    }

    fn play_to(&mut self, tick: u32, mut effects: Option<&mut Vec<Effect>>) {
        let watched = self.playback.seat();
        while self.now < tick {
            self.set_clock(self.now + 1);
            self.playback.advance_to(self.now);
            for (seat, event) in self.playback.take_events() {
                if let Some(effects) = effects.as_deref_mut().filter(|_| seat == watched) {
                    effects.extend(S::sounds(&event));
                }
                S::note(&mut self.recent, seat, event);
            }
        }
    }

    /// Arrives by playing the last few seconds, so that the effects are those of watching straight through.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.last_tick());
        let run_up = tick.min(self.length()).saturating_sub(Recent::MEMORY_MS);
        self.playback.seek(run_up);
        (self.now, self.recent, self.settling_ms) = (run_up, S::recent_from(run_up), 0);
        self.play_to(tick, None);
    }

    fn command(&mut self, command: ViewerCommand, shared: &mut Shared) -> Go {
        let tick = self.game().tick();
        match command {
            ViewerCommand::TogglePause => {
                self.is_paused = tick < self.length() && !self.is_paused;
                self.orbit = Orbit::default();
                self.seek(if tick == self.length() { 0 } else { tick });
            }
            ViewerCommand::Step(step) => {
                self.seek(if step > 0 { self.playback.next_piece_tick() } else { self.playback.previous_piece_tick() });
                (self.is_paused, self.settling_ms) = (true, SETTLE_MS);
            }
            ViewerCommand::Jump(ms) => self.seek(tick.saturating_add_signed(ms).min(self.length())),
            ViewerCommand::Speed(step) => {
                self.speed = self.speed.saturating_add_signed(step as isize).min(SPEEDS.len() - 1);
            }
            ViewerCommand::OtherSeat => self.playback.change_seat(),
            ViewerCommand::Review => return ReviewPage::open(shared, self.mode, self.playback.replay(), Some(tick)),
            ViewerCommand::TakeOver if self.game().is_over() => shared.sound(Sound::MenuRefuse),
            ViewerCommand::TakeOver => return Playing::take_over(shared, self.mode, self.playback.branch()),
        }
        Go::Stay
    }
}

fn command_for(press: Press, repeats: u32) -> Option<ViewerCommand> {
    use {Button::Key as K, Button::Pad as P};
    Some(match (press.nav(), press.button) {
        (Some(Nav::Choose), _) | (_, K(Key::Space | Key::KeyP) | P(PadButton::Start)) => ViewerCommand::TogglePause,
        (Some(Nav::Adjust(step)), _) => ViewerCommand::Step(step),
        (Some(Nav::Move(step)), _) => ViewerCommand::Speed(if repeats == 0 { -step } else { 0 }),
        (_, K(Key::PageUp) | P(PadButton::LeftBumper)) => ViewerCommand::Jump(-JUMP_MS),
        (_, K(Key::PageDown) | P(PadButton::RightBumper)) => ViewerCommand::Jump(JUMP_MS),
        (_, K(Key::Home)) => ViewerCommand::Jump(i32::MIN),
        (_, K(Key::End)) => ViewerCommand::Jump(i32::MAX),
        (_, K(Key::Tab) | P(PadButton::West)) => ViewerCommand::OtherSeat,
        (_, K(Key::KeyR) | P(PadButton::Select)) => ViewerCommand::Review,
        (_, K(Key::KeyT) | P(PadButton::North)) => ViewerCommand::TakeOver,
        _ => return None,
    })
}

impl<S: Watched> Page for Viewer<S> {
    fn title(&self) -> &'static str {
        "Replay"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if !self.is_playing() {
            self.orbit.handle(event);
        }
        match *event {
            Event::Elapsed(ms) => self.advance(ms, &mut shared.effects),
            Event::Interrupted => self.is_paused = true,
            Event::Click(Target::Seek(fraction)) => self.seek((f64::from(fraction) * f64::from(self.length())) as u32),
            Event::Click(Target::Viewer(command)) => return self.command(command, shared),
            Event::Click(Target::Back) => return Go::Back,
            _ => {}
        }
        if let Some(share) = Share::asked_by(event) {
            let replay = self.playback.replay();
            share.carry_out(shared, replay, self.game().tick(), || GameRecord::of(self.mode, replay));
            return Go::Stay;
        }
        let Some((press, repeats)) = self.repeat.press(event, shared) else { return Go::Stay };
        match command_for(press, repeats) {
            Some(command) => return self.command(command, shared),
            None if press.nav() == Some(Nav::Back) => {
                shared.sound(Sound::MenuBack);
                return Go::Back;
            }
            None => shared.use_anywhere(shared.control(press)),
        }
        Go::Stay
    }

    fn layout(&self) -> Layout {
        S::LAYOUT
    }

    fn is_running(&self) -> bool {
        self.is_playing() || self.settling_ms > 0
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        if self.is_running() { Some(shared.now_ms) } else { self.repeat.due_ms(shared) }
    }

    fn music(&self, _: &Shared) -> Option<Music> {
        Some(if self.is_playing() { self.game().music(&self.recent, self.playback.seat()) } else { Music::Paused })
    }
}
