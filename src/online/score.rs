//! The match as both sides record it: the two logs of each round, merged into one ordinary game.

use super::{HOST, round::Verdict, track::Entry};
use crate::rules::{
    replay::{Origin, Recorder, Replay},
    well::{Arena, Input, MAX_SEATS, Setup},
};

pub struct Score {
    recorder: Recorder,
    /// The recorder's tick on which the round in play began.
    round_tick: u32,
}

impl Score {
    /// `None` if the setup is not one that a replay can hold.
    pub fn new(setup: &Setup, origin: Origin) -> Option<Self> {
        let recorder = Recorder::new(setup.clone(), origin);
        (recorder.arena().setup() == setup).then_some(Self { recorder, round_tick: 0 })
    }

    /// As the last round that was decided left it.
    pub fn arena(&self) -> &Arena {
        self.recorder.arena()
    }

    /// The wells as the next round begins. The recording goes there only once there is something to merge.
    pub fn next_round(&mut self) -> Arena {
        let mut arena = self.arena().clone();
        while arena.tick() > 0 && arena.round() == self.arena().round() && !arena.is_over() {
            arena.advance_to(arena.tick() + 1);
        }
        arena.take_events();
        self.round_tick = arena.tick();
        arena
    }

    pub fn add_round(&mut self, logs: &[Vec<Entry>; MAX_SEATS], Verdict { tick, is_drawn }: Verdict) {
        if is_drawn {
            // Played out, the tick would go to whichever well's last key came second.
            self.merge(logs, tick - 1, tick);
            self.recorder.apply(HOST, Input::Draw);
        } else {
            self.merge(logs, tick, tick + 1);
        }
        // Each side presses its held keys again when its next round begins.
        self.recorder.release_keys();
        self.recorder.take_events().for_each(drop);
    }

    /// For a round that was broken off at `tick`.
    pub fn add_part(&mut self, logs: &[Vec<Entry>; MAX_SEATS], tick: u32) {
        if tick > 0 {
            self.merge(logs, tick, tick);
        }
    }

    /// Runs to `last_tick` with the entries from before `cut_tick`. On each tick the host's come first.
    fn merge(&mut self, logs: &[Vec<Entry>; MAX_SEATS], last_tick: u32, cut_tick: u32) {
        let seated = logs.iter().enumerate().flat_map(|(seat, log)| log.iter().map(move |entry| (seat, entry)));
        let mut entries: Vec<_> = seated.filter(|(_, entry)| entry.tick < cut_tick).collect();
        entries.sort_by_key(|(_, entry)| entry.tick);
        for (seat, entry) in entries {
            self.recorder.advance_to(self.round_tick + entry.tick);
            self.recorder.apply(seat, entry.act.into());
            self.recorder.take_events().for_each(drop);
        }
        self.recorder.advance_to(self.round_tick + last_tick);
    }

    pub fn forfeit(&mut self, seat: usize) {
        self.recorder.apply(seat, Input::Forfeit);
    }

    pub fn replay(&mut self) -> &Replay {
        self.recorder.replay()
    }
}
