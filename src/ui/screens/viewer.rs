//! Watching a replay: speed, pause, seeking and taking over.

mod draw;

use super::{Go, Page, Playing, ReviewPage, Screen};
use crate::{
    audio::{Music, Sound},
    profile::{
        input::{Key, PadButton},
        modes::Mode,
        records::GameRecord,
        settings::Layout,
    },
    rules::{
        pit,
        replay::{AnyPlayback, Playback},
        well::Arena,
    },
    ui::{Effect, Event, Orbit, Shared, Target, kit::Keys, menu::Repeat, sharing::Share, watched::Watched},
    world::{GameView, PitView, Recent},
};

/// The speeds of playback, in quarters of real time.
const SPEEDS: [u32; 6] = [1, 2, 4, 8, 16, 32];
const REAL_TIME: usize = 2;
const JUMP_MS: i32 = 10_000;
/// How long effects play on after a step: enough for all of them to have gone.
const SETTLE_MS: u32 = Recent::MEMORY_MS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Command {
    TogglePause,
    /// One piece forwards or, if negative, back.
    Step(i32),
    /// Milliseconds forwards or back.
    Jump(i32),
    Speed(i32),
    OtherSeat,
    Review,
    TakeOver,
    Back,
}

const KEYS: Keys<Command> = Keys(&[
    (
        Command::TogglePause,
        "",
        &[Key::Space, Key::KeyP, Key::Enter, Key::NumpadEnter],
        &[PadButton::South, PadButton::Start],
    ),
    (Command::Step(-1), "", &[Key::ArrowLeft], &[PadButton::Left]),
    (Command::Step(1), "", &[Key::ArrowRight], &[PadButton::Right]),
    (Command::Speed(-1), "", &[Key::ArrowDown], &[PadButton::Down]),
    (Command::Speed(1), "", &[Key::ArrowUp], &[PadButton::Up]),
    (Command::Jump(-JUMP_MS), "", &[Key::PageUp], &[PadButton::LeftBumper]),
    (Command::Jump(JUMP_MS), "", &[Key::PageDown], &[PadButton::RightBumper]),
    (Command::Jump(i32::MIN), "", &[Key::Home], &[]),
    (Command::Jump(i32::MAX), "", &[Key::End], &[]),
    (Command::OtherSeat, "OTHER SEAT", &[Key::Tab], &[PadButton::West]),
    (Command::Review, "REVIEW", &[Key::KeyR], &[PadButton::Select]),
    (Command::TakeOver, "TAKE OVER HERE", &[Key::KeyT], &[PadButton::North]),
    (Command::Back, "BACK", &[Key::Escape], &[PadButton::East]),
]);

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
    /// For a game that may have been imported, where the player can have either seat.
    pub fn viewer_from_own_seat(mode: Mode, mut playback: AnyPlayback, shared: &Shared) -> Self {
        if let AnyPlayback::Well(playback) = &mut playback
            && playback.seat() != shared.own_seat_in(playback.replay())
        {
            playback.change_seat();
        }
        Self::viewer(mode, playback)
    }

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
            self.play_to(tick as u32, (self.speed <= REAL_TIME + 1).then_some(effects));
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
                if seat == watched
                    && let Some(effects) = &mut effects
                {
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

    fn command(&mut self, command: Command, shared: &mut Shared) -> Go {
        let tick = self.game().tick();
        match command {
            Command::TogglePause => {
                self.is_paused = tick < self.length() && !self.is_paused;
                self.orbit = Orbit::default();
                self.seek(if tick == self.length() { 0 } else { tick });
            }
            Command::Step(step) => {
                self.seek(if step > 0 { self.playback.next_piece_tick() } else { self.playback.previous_piece_tick() });
                (self.is_paused, self.settling_ms) = (true, SETTLE_MS);
            }
            Command::Jump(ms) => self.seek(tick.saturating_add_signed(ms).min(self.length())),
            Command::Speed(step) => {
                self.speed = self.speed.saturating_add_signed(step as isize).min(SPEEDS.len() - 1);
            }
            Command::OtherSeat => self.playback.change_seat(),
            Command::Review => return ReviewPage::open(shared, self.mode, self.playback.replay(), Some(tick)),
            Command::TakeOver if self.game().is_over() => shared.sound(Sound::MenuRefuse),
            Command::TakeOver => {
                return Playing::take_over_seat(shared, self.mode, self.playback.seat(), self.playback.branch());
            }
            Command::Back => {
                shared.sound(Sound::MenuBack);
                return Go::Back;
            }
        }
        Go::Stay
    }
}

impl<S: Watched> Page for Viewer<S> {
    fn title(&self) -> &'static str {
        "Replay"
    }

    fn mode(&self) -> Option<Mode> {
        Some(self.mode)
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if !self.is_playing() {
            self.orbit.handle(event);
        }
        match *event {
            Event::Elapsed(ms) => self.advance(ms, &mut shared.effects),
            Event::Interrupted => self.is_paused = true,
            Event::Click(Target::Seek(fraction)) => self.seek((f64::from(fraction) * f64::from(self.length())) as u32),
            _ => {}
        }
        if let Some(share) = Share::asked_by(event) {
            let replay = self.playback.replay();
            share.carry_out(shared, replay, self.game().tick(), || GameRecord::of(self.mode, replay));
            return Go::Stay;
        }
        let Some((press, repeats)) = self.repeat.press(event, shared) else { return Go::Stay };
        match KEYS.command(press.button) {
            Some(Command::Speed(_)) if repeats > 0 => {}
            Some(command) => return self.command(command, shared),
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
