//! A place in a replay: the arena there, and the next input to feed it.

use super::{Mark, Replay};
use crate::game::{Arena, Event};

/// Events are taken at least this often, so that they cannot pile up.
const STRIDE_TICKS: u32 = 10_000;

/// Between calls, every input stamped with the arena's tick or an earlier one has been applied.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub arena: Arena,
    pub inputs_applied: usize,
}

impl Cursor {
    /// Before the inputs of tick 0, which the first call applies.
    pub fn new(replay: &Replay) -> Self {
        Self { arena: Arena::new(replay.setup.clone()), inputs_applied: 0 }
    }

    /// Plays on, and leaves the events in the arena.
    pub fn play_to(&mut self, replay: &Replay, tick: u32) {
        self.run(replay, tick, u32::MAX, |_| {});
    }

    /// Plays on, and discards the events.
    pub fn skip_to(&mut self, replay: &Replay, tick: u32) {
        self.watch_to(replay, tick, |_, _| {});
    }

    /// Plays on, and hands over the events.
    pub fn watch_to(&mut self, replay: &Replay, tick: u32, mut watch: impl FnMut(usize, Event)) {
        self.run(replay, tick, STRIDE_TICKS, |arena| {
            arena.take_events().for_each(|(player, event)| watch(player, event))
        });
    }

    /// Plays on, and notes each lock of the first player.
    pub fn mark_to(&mut self, replay: &Replay, tick: u32, marks: &mut Vec<Mark>) {
        self.run(replay, tick, 1, |arena| {
            if arena.take_events().any(|event| matches!(event, (0, Event::Locked(_)))) {
                let (tick, stats) = (arena.tick(), arena.games()[0].stats());
                let (time_ms, pieces, lines, score) = (stats.time_ms, stats.pieces, stats.lines, stats.score);
                marks.push(Mark { tick, time_ms, pieces, lines, score });
            }
        });
    }

    /// Calls `after_step` after each input, and after each run of at most `stride` ticks.
    fn run(&mut self, replay: &Replay, tick: u32, stride: u32, mut after_step: impl FnMut(&mut Arena)) {
        let end = tick.min(replay.outcome.last_tick);
        while !self.arena.is_over() {
            let now = self.arena.tick();
            match replay.inputs.get(self.inputs_applied) {
                Some(next) if next.tick <= now => {
                    self.arena.apply(next.player.into(), next.input);
                    self.inputs_applied += 1;
                }
                _ if now >= end => return,
                next => {
                    self.arena.advance_to(next.map_or(end, |next| next.tick.min(end)).min(now.saturating_add(stride)))
                }
            }
            after_step(&mut self.arena);
        }
    }
}
