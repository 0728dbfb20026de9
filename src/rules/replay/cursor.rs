//! A place in a replay: the game there, and the next input to feed it.

use super::{Mark, Replay, Simulation};

/// Events are taken at least this often, so that they cannot pile up.
const STRIDE_TICKS: u32 = 10_000;

/// Between calls, every input stamped with the game's tick or an earlier one has been applied.
#[derive(Clone, Debug)]
pub struct Cursor<S> {
    pub game: S,
    pub inputs_applied: usize,
}

impl<S: Simulation> Cursor<S> {
    /// Before the inputs of tick 0, which the first call applies. `None` for a replay of the other kind of game.
    pub fn new(replay: &Replay) -> Option<Self> {
        Some(Self { game: S::start(&replay.setup)?, inputs_applied: 0 })
    }

    /// Plays on, and leaves the events in the game.
    pub fn play_to(&mut self, replay: &Replay, tick: u32) {
        self.run(replay, tick, u32::MAX, |_| {});
    }

    /// Plays on, and discards the events.
    pub fn skip_to(&mut self, replay: &Replay, tick: u32) {
        self.watch_to(replay, tick, |_, _| {});
    }

    /// Plays on, and hands over the events.
    pub fn watch_to(&mut self, replay: &Replay, tick: u32, mut watch: impl FnMut(usize, S::Event)) {
        self.run(replay, tick, STRIDE_TICKS, |game| game.take_events().for_each(|(seat, event)| watch(seat, event)));
    }

    /// Calls `after_step` after each input, and after each run of at most `stride` ticks.
    pub fn run(&mut self, replay: &Replay, tick: u32, stride: u32, mut after_step: impl FnMut(&mut S)) {
        let end = tick.min(replay.outcome.last_tick);
        while !self.game.is_over() {
            let now = self.game.tick();
            match replay.inputs.get(self.inputs_applied) {
                Some(next) if next.tick <= now => {
                    self.game.apply(next.seat.into(), next.input);
                    self.inputs_applied += 1;
                }
                _ if now >= end => return,
                next => {
                    self.game.advance_to(next.map_or(end, |next| next.tick.min(end)).min(now.saturating_add(stride)))
                }
            }
            after_step(&mut self.game);
        }
    }

    /// Plays on, and notes each lock of one seat.
    pub fn mark_to(&mut self, replay: &Replay, tick: u32, seat: usize, marks: &mut Vec<Mark>) {
        self.run(replay, tick, 1, |game| {
            if game.take_events().any(|(whose, event)| whose == seat && S::is_lock(&event)) {
                marks.push(game.mark(seat));
            }
        });
    }
}
