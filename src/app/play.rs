//! A game that is being played: its recorder, its bots, and what has lately happened in it.

use super::{Effect, Recent, Stage, sounds};
use crate::{
    audio::Sound,
    bot,
    game::{Action, Board, Coach, Ending, Event, Handling, Input, Mode, Placement, Setup},
    replay::{Recorder, Replay},
};

const DEMONSTRATION_RANK: u8 = 5;

/// Every colour at once, so that a change of palette or pattern shows in the small well.
const TRIAL_BOARD: [&str; 4] = ["I.........", "IL......OO", "ILSS.ZZ.OO", "ILLSSTZZJ."];

pub struct Play {
    recorder: Recorder,
    recent: Recent,
    /// Who presses each player's keys, if not a person.
    pub(super) bots: [Option<bot::Player>; 2],
    in_danger: bool,
    pub(super) has_placed: bool,
    /// How long the retry key has been down, where it must be held.
    pub retry_held_ms: Option<u32>,
    adviser: Option<bot::Adviser>,
    awaits_hint: bool,
    pub hint: Option<Placement>,
}

impl Play {
    /// One number of a countdown.
    pub const BEAT_MS: u16 = 500;
    pub const RETRY_HOLD_MS: u32 = 450;

    pub(super) fn new(recorder: Recorder, bots: [Option<bot::Player>; 2]) -> Self {
        let arena = recorder.arena();
        Self {
            recent: Recent::starting_at(arena.tick()),
            has_placed: arena.round() > 0 || arena.games()[0].stats().pieces > 0,
            recorder,
            bots,
            in_danger: false,
            retry_held_ms: None,
            adviser: None,
            awaits_hint: false,
            hint: None,
        }
    }

    /// The bot's own Marathon.
    pub(super) fn demonstration(seed: u64, repeatable: bool) -> Self {
        let setup = Setup { handling: [bot::HANDLING; 2], ..Setup::new(Mode::MARATHON, seed) };
        Self::new(Recorder::new(setup, true, 0), [Some(ranked_bot(DEMONSTRATION_RANK, seed, repeatable)), None])
    }

    /// A well to try settings in.
    pub(super) fn trial(handling: Handling) -> Self {
        let board = Board::from_text(&TRIAL_BOARD).expect("the trial board is well formed");
        let setup = Setup { handling: [handling; 2], board, ..Setup::new(Mode::Zen { gravity: 1 }, 2) };
        Self::new(Recorder::new(setup, true, 0), [None, None])
    }

    pub fn stage(&self) -> Stage<'_> {
        Stage { arena: self.recorder.arena(), recent: &self.recent }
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
        self.mode().players() == 2 && self.opponent().is_none()
    }

    /// Runs tick by tick, so that bots act and events are stamped at the same moments whatever the frame rate.
    pub(super) fn advance(&mut self, elapsed_ms: u64, mut effects: Option<&mut Vec<Effect>>) {
        // Another program may take seconds to start, and the countdown waits for it.
        if self.opponent().is_some_and(|opponent| !opponent.is_ready() && opponent.failure().is_none()) {
            return;
        }
        for _ in 0..elapsed_ms {
            if self.recorder.arena().is_over() && self.recent.now > self.recorder.arena().tick() + Recent::MEMORY_MS {
                return;
            }
            self.let_bots_act();
            self.collect_events(effects.as_deref_mut());
            let countdown_ms = self.recorder.arena().games()[0].countdown_ms();
            if let Some(effects) =
                effects.as_deref_mut().filter(|_| countdown_ms > 0 && countdown_ms.is_multiple_of(Self::BEAT_MS))
            {
                effects.push(Effect::Sound(Sound::Countdown));
            }
            self.recent.now += 1;
            self.recorder.advance_to(self.recent.now);
            self.collect_events(effects.as_deref_mut());
        }
        if let Some(answer) = self.adviser.as_mut().filter(|_| self.awaits_hint).and_then(bot::Adviser::answer) {
            (self.hint, self.awaits_hint) = (Some(answer), false);
        }
    }

    fn let_bots_act(&mut self) {
        for (player, bot) in self.bots.iter_mut().enumerate() {
            let Some(bot) = bot.as_mut().filter(|_| !self.recorder.arena().is_over()) else { continue };
            while let Some(input) = bot.next_input(&self.recorder.arena().games()[player], self.recent.now) {
                self.recorder.apply(player, input);
            }
            if bot.failure().is_some() {
                self.recorder.apply(player, Input::Forfeit);
            }
        }
    }

    fn collect_events(&mut self, mut effects: Option<&mut Vec<Effect>>) {
        let (is_coached, people) =
            (self.recorder.arena().setup().coach != Coach::Off, 1 + usize::from(self.has_two_people()));
        let mut has_changed = false;
        for (player, event) in self.recorder.take_events() {
            if let Some(effects) = effects.as_deref_mut().filter(|_| player < people) {
                effects.extend(sounds::of(&event));
                effects.extend(match &event {
                    Event::Locked(lock) if is_coached && lock.fault.is_some() => Some(Effect::Sound(Sound::Fault)),
                    Event::Ended(Ending::Finished) => Some(Effect::Sound(Sound::Win)),
                    Event::Ended(_) if people == 1 => Some(Effect::Sound(Sound::GameOver)),
                    _ => None,
                });
            }
            if player == 0 && matches!(event, Event::Locked(_) | Event::Rewound) {
                (self.has_placed, self.hint, self.awaits_hint) = (true, None, false);
            }
            has_changed = true;
            self.recent.note(player, event);
        }
        if has_changed {
            let was_in_danger = self.in_danger;
            self.in_danger = Stage::danger(&self.recorder.arena().games()[0]) > 0.0;
            if let Some(effects) = effects.filter(|_| self.in_danger && !was_in_danger) {
                effects.push(Effect::Sound(Sound::Danger));
            }
        }
    }

    pub(super) fn apply(&mut self, player: usize, input: Input, effects: &mut Vec<Effect>) {
        self.recorder.apply(player, input);
        self.collect_events(Some(effects));
    }

    /// A second key for the same action counts as a new press, though the first is still down.
    pub(super) fn steer(&mut self, player: usize, action: Action, down: bool, effects: &mut Vec<Effect>) {
        self.apply(player, Input::Release(action), effects);
        if down {
            self.apply(player, Input::Press(action), effects);
        }
    }

    pub(super) fn ask_for_hint(&mut self, previews: usize) {
        // Frames keep coming while an answer is awaited, so nothing needs waking.
        let adviser = self.adviser.get_or_insert_with(|| bot::Adviser::new(|| ()));
        adviser.ask(&self.recorder.arena().games()[0], previews);
        self.awaits_hint = true;
    }

    pub(super) fn release_keys(&mut self) {
        self.retry_held_ms = None;
        self.recorder.release_keys();
    }

    pub(super) fn set_handling(&mut self, handling: Handling) {
        for player in (0..self.mode().players()).filter(|&player| self.bots[player].is_none()) {
            self.recorder.apply(player, Input::SetHandling(handling));
        }
    }

    /// How long nothing is sure to happen for. `None` is until the next key.
    pub(super) fn quiet_ms(&self) -> Option<u32> {
        let arena = self.recorder.arena();
        let is_busy =
            self.bots[0].is_some() || arena.games().len() > 1 || self.retry_held_ms.is_some() || self.awaits_hint;
        let game = &arena.games()[0];
        let time_left_ms = game.mode().time_limit_ms().map(|limit| limit.saturating_sub(game.stats().time_ms));
        [is_busy.then_some(0), game.quiet_ms(), time_left_ms].into_iter().flatten().min()
    }
}

pub(super) fn ranked_bot(rank: u8, seed: u64, repeatable: bool) -> bot::Player {
    if repeatable { bot::Player::synchronous(rank, seed) } else { bot::Player::ranked(rank, seed) }
}
