//! Watching a replay: playing, seeking, stepping by piece and taking over.

use super::{Branch, Cursor, Mark, Origin, Replay};
use crate::game::{Arena, Event};

/// A seek plays at most this fraction of the game. More would cost memory, as each holds Zen's whole undo history.
const CHECKPOINTS: u32 = 32;

#[derive(Debug)]
pub struct Playback {
    pub(super) replay: Replay,
    cursor: Cursor<Arena>,
    /// Evenly spaced from tick 0 to the end.
    checkpoints: Vec<Cursor<Arena>>,
    marks: Vec<Mark>,
    length: u32,
}

impl Playback {
    /// Plays the game through once to prepare for seeking, and starts at tick 0.
    pub fn new(replay: Replay) -> Self {
        let spacing = replay.outcome.last_tick.div_ceil(CHECKPOINTS);
        let (mut scout, mut marks) = (Cursor::new(&replay), Vec::new());
        let checkpoints: Vec<_> = (0..=CHECKPOINTS)
            .map(|index| {
                scout.mark_to(&replay, index * spacing, replay.setup.home_seat(), &mut marks);
                scout.clone()
            })
            .collect();
        Self { cursor: checkpoints[0].clone(), length: scout.game.tick(), replay, checkpoints, marks }
    }

    /// The game at the current tick, after that tick's inputs.
    pub fn arena(&self) -> &Arena {
        &self.cursor.game
    }

    pub fn origin(&self) -> &Origin {
        &self.replay.origin
    }

    /// The last tick.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Plays on to `tick` or the end. An earlier tick does nothing.
    pub fn advance_to(&mut self, tick: u32) {
        self.cursor.play_to(&self.replay, tick);
    }

    /// With the seat that each is about, oldest first.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, (usize, Event)> {
        self.cursor.game.take_events()
    }

    /// Jumps forwards or backwards, leaving no events.
    pub fn seek(&mut self, tick: u32) {
        let nearest = &self.checkpoints[self.checkpoints.partition_point(|point| point.game.tick() <= tick) - 1];
        if !(nearest.game.tick()..=tick).contains(&self.cursor.game.tick()) {
            self.cursor = nearest.clone();
        }
        self.take_events();
        self.cursor.skip_to(&self.replay, tick);
    }

    /// When the home seat next locks a piece, or else the end.
    pub fn next_piece_tick(&self) -> u32 {
        let passed = self.marks.partition_point(|mark| mark.tick <= self.arena().tick());
        self.marks.get(passed).map_or(self.length, |mark| mark.tick)
    }

    /// When the home seat last locked a piece before this tick, or else the start.
    pub fn previous_piece_tick(&self) -> u32 {
        let passed = self.marks.partition_point(|mark| mark.tick < self.arena().tick());
        self.marks[..passed].last().map_or(0, |mark| mark.tick)
    }

    /// The game up to here as practice, to be taken over.
    pub fn branch(&self) -> Replay {
        let at = Branch { tick: self.arena().tick(), inputs: self.cursor.inputs_applied };
        let mut replay = self.replay.up_to(at);
        (replay.origin.practice, replay.origin.taken_over) = (true, Some(at));
        replay
    }
}
