//! A live game: its recorder, its bots, and what has lately happened in it.

use super::{Effect, GameView, Launch, Recent, Shared, sounds};
use crate::{
    audio::Sound,
    bot,
    game::{Action, Board, Coach, Ending, Event, Handling, Input, Mode, Setup},
    replay::{Recorder, Replay},
};

const DEMONSTRATION_RANK: u8 = 5;

/// Every colour at once, so that a change of palette or pattern shows in the small well.
const TRIAL_BOARD: [&str; 4] = ["I.........", "IL......OO", "ILSS.ZZ.OO", "ILLSSTZZJ."];

pub struct Session {
    recorder: Recorder,
    recent: Recent,
    /// Who presses each seat's keys, if not a person.
    pub(super) bots: [Option<bot::Player>; 2],
    /// Whether the second seat belongs to a program that has yet to be started.
    pub(super) awaits_program: bool,
    in_danger: bool,
}

impl Session {
    /// One number of a countdown.
    pub const BEAT_MS: u16 = 500;

    pub(super) fn new(recorder: Recorder, launch: Launch) -> Self {
        let Setup { mode, seed, .. } = *recorder.arena().setup();
        let opponent =
            if let Mode::Versus { rank: rank @ 1.. } = mode { Some(ranked_bot(rank, seed, launch)) } else { None };
        Self {
            recent: Recent::starting_at(recorder.arena().tick()),
            recorder,
            bots: [None, opponent],
            awaits_program: launch.has_program && mode == Mode::Versus { rank: 0 },
            in_danger: false,
        }
    }

    /// The bot's own Marathon.
    pub(super) fn demonstration(seed: u64, launch: Launch) -> Self {
        let setup = Setup { handling: [bot::HANDLING; 2], ..Setup::new(Mode::MARATHON, seed) };
        let bots = [Some(ranked_bot(DEMONSTRATION_RANK, seed, launch)), None];
        Self { bots, ..Self::new(Recorder::new(setup, true, 0), launch) }
    }

    /// A well to try settings in.
    pub(super) fn trial(shared: &Shared) -> Self {
        let board = Board::from_text(&TRIAL_BOARD).expect("the trial board is well formed");
        let setup = Setup { handling: [shared.settings.handling; 2], board, ..Setup::new(Mode::Zen { gravity: 1 }, 2) };
        Self::new(Recorder::new(setup, true, 0), shared.launch)
    }

    pub fn view(&self) -> GameView<'_> {
        GameView::new(self.recorder.arena(), &self.recent)
    }

    pub fn mode(&self) -> Mode {
        self.recorder.arena().setup().mode
    }

    pub fn replay(&mut self) -> &Replay {
        self.recorder.replay()
    }

    pub fn opponent(&self) -> Option<&bot::Player> {
        self.bots[1].as_ref()
    }

    pub fn has_two_people(&self) -> bool {
        self.mode().players() == 2 && self.opponent().is_none() && !self.awaits_program
    }

    /// Runs tick by tick, so that bots act and events are stamped at the same moments whatever the frame rate.
    pub(super) fn advance(&mut self, elapsed_ms: u64, mut effects: Option<&mut Vec<Effect>>) {
        // Another program may take seconds to start, and the countdown waits for it.
        let is_starting = |bot: &bot::Player| !bot.is_ready() && bot.failure().is_none();
        if self.awaits_program || self.bots.iter().flatten().any(is_starting) {
            return;
        }
        for _ in 0..elapsed_ms {
            if self.recorder.arena().is_over() && self.recent.now > self.recorder.arena().tick() + Recent::MEMORY_MS {
                return;
            }
            self.let_bots_act();
            self.collect_events(effects.as_deref_mut());
            let countdown_ms = self.view().game().countdown_ms();
            if let Some(effects) =
                effects.as_deref_mut().filter(|_| countdown_ms > 0 && countdown_ms.is_multiple_of(Self::BEAT_MS))
            {
                effects.push(Effect::Sound(Sound::Countdown));
            }
            self.recent.now += 1;
            self.recorder.advance_to(self.recent.now);
            self.collect_events(effects.as_deref_mut());
        }
    }

    fn let_bots_act(&mut self) {
        for (seat, bot) in self.bots.iter_mut().enumerate() {
            let Some(bot) = bot.as_mut().filter(|_| !self.recorder.arena().is_over()) else { continue };
            while let Some(input) = bot.next_input(&self.recorder.arena().games()[seat], self.recent.now) {
                self.recorder.apply(seat, input);
            }
            if bot.failure().is_some() {
                self.recorder.apply(seat, Input::Forfeit);
            }
        }
    }

    fn collect_events(&mut self, mut effects: Option<&mut Vec<Effect>>) {
        let is_coached = self.recorder.arena().setup().coach != Coach::Off;
        let (home, two_people) = (self.view().seat, self.has_two_people());
        let mut has_changed = false;
        for (seat, event) in self.recorder.take_events() {
            if let Some(effects) = effects.as_deref_mut().filter(|_| seat == home || two_people) {
                effects.extend(sounds::of(&event));
                effects.extend(match &event {
                    Event::Locked(lock) if is_coached && lock.fault.is_some() => Some(Effect::Sound(Sound::Fault)),
                    Event::Ended(Ending::Finished) => Some(Effect::Sound(Sound::Win)),
                    Event::Ended(_) if !two_people => Some(Effect::Sound(Sound::GameOver)),
                    _ => None,
                });
            }
            has_changed = true;
            self.recent.note(seat, event);
        }
        if has_changed {
            let was_in_danger = self.in_danger;
            self.in_danger = self.view().danger() > 0.0;
            if let Some(effects) = effects.filter(|_| self.in_danger && !was_in_danger) {
                effects.push(Effect::Sound(Sound::Danger));
            }
        }
    }

    pub(super) fn apply(&mut self, seat: usize, input: Input, effects: &mut Vec<Effect>) {
        self.recorder.apply(seat, input);
        self.collect_events(Some(effects));
    }

    /// A second key for the same action counts as a new press, though the first is still down.
    pub(super) fn steer(&mut self, seat: usize, action: Action, down: bool, effects: &mut Vec<Effect>) {
        self.apply(seat, Input::Release(action), effects);
        if down {
            self.apply(seat, Input::Press(action), effects);
        }
    }

    pub(super) fn release_keys(&mut self) {
        self.recorder.release_keys();
    }

    /// For the seats of people.
    pub(super) fn set_handling(&mut self, handling: Handling) {
        for seat in 0..1 + usize::from(self.has_two_people()) {
            if self.bots[seat].is_none() {
                self.recorder.apply(seat, Input::SetHandling(handling));
            }
        }
    }

    /// Until when nothing is sure to happen. `None` is until the next key.
    pub(super) fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        let game = self.view().game();
        let is_busy = self.bots.iter().any(Option::is_some) || self.recorder.arena().games().len() > 1;
        let time_left_ms = game.mode().time_limit_ms().map(|limit| limit.saturating_sub(game.stats().time_ms));
        let quiet_ms = [is_busy.then_some(0), game.quiet_ms(), time_left_ms].into_iter().flatten().min()?;
        Some(shared.now_ms + u64::from(quiet_ms))
    }
}

pub(super) fn ranked_bot(rank: u8, seed: u64, launch: Launch) -> bot::Player {
    if launch.repeatable { bot::Player::synchronous(rank, seed) } else { bot::Player::ranked(rank, seed) }
}
