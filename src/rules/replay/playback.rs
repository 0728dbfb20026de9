//! Watching a replay: playing, seeking, stepping by piece and taking over.

use super::{AnySetup, Branch, Cursor, Mark, Origin, Replay, Simulation};
use crate::rules::{pit, well::Arena};

/// A seek plays at most this fraction of the game. More would cost memory, as each holds Zen's whole undo history.
const CHECKPOINTS: u32 = 32;

/// A playback of whichever kind a replay needs.
#[derive(Debug)]
pub enum AnyPlayback {
    Well(Box<Playback>),
    Pit(Box<Playback<pit::Game>>),
}

impl AnyPlayback {
    /// Plays the game through once to prepare for seeking, and starts at tick 0.
    pub fn new(replay: Replay) -> Self {
        match replay.setup.clone() {
            AnySetup::Well(setup) => Self::Well(Playback::from_start(Arena::new(*setup), replay).into()),
            AnySetup::Pit(setup) => Self::Pit(Playback::from_start(pit::Game::new(*setup), replay).into()),
        }
    }

    pub fn origin(&self) -> &Origin {
        match self {
            Self::Well(playback) => &playback.replay.origin,
            Self::Pit(playback) => &playback.replay.origin,
        }
    }
}

#[derive(Debug)]
pub struct Playback<S = Arena> {
    pub(super) replay: Replay,
    cursor: Cursor<S>,
    /// Evenly spaced from tick 0 to the end.
    checkpoints: Vec<Cursor<S>>,
    /// Whose game is watched, and its locks.
    seat: usize,
    marks: Vec<Mark>,
    length: u32,
}

impl<S: Simulation> Playback<S> {
    fn from_start(game: S, replay: Replay) -> Self {
        let spacing = replay.outcome.last_tick.div_ceil(CHECKPOINTS);
        let (mut scout, mut marks) = (Cursor { game, inputs_applied: 0 }, Vec::new());
        let checkpoints: Vec<_> = (0..=CHECKPOINTS)
            .map(|index| {
                scout.mark_to(&replay, index * spacing, replay.setup.home_seat(), &mut marks);
                scout.clone()
            })
            .collect();
        Self {
            cursor: checkpoints[0].clone(),
            length: scout.game.tick(),
            seat: replay.setup.home_seat(),
            replay,
            checkpoints,
            marks,
        }
    }

    /// The game at the current tick, after that tick's inputs.
    pub fn game(&self) -> &S {
        &self.cursor.game
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Watches from the next seat, if the game has another.
    pub fn change_seat(&mut self) {
        if self.replay.setup.seats() > 1 {
            self.seat = (self.seat + 1) % self.replay.setup.seats();
            self.marks = self.replay.timeline::<S>(self.seat);
        }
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
    pub fn take_events(&mut self) -> impl Iterator<Item = (usize, S::Event)> {
        self.cursor.game.take_events()
    }

    /// Jumps forwards or backwards, leaving no events.
    pub fn seek(&mut self, tick: u32) {
        let nearest = &self.checkpoints[self.checkpoints.partition_point(|point| point.game.tick() <= tick) - 1];
        if !(nearest.game.tick()..=tick).contains(&self.cursor.game.tick()) {
            self.cursor = nearest.clone();
        }
        self.take_events().for_each(drop);
        self.cursor.skip_to(&self.replay, tick);
    }

    /// When the watched seat next locks a piece, or else the end.
    pub fn next_piece_tick(&self) -> u32 {
        let passed = self.marks.partition_point(|mark| mark.tick <= self.game().tick());
        self.marks.get(passed).map_or(self.length, |mark| mark.tick)
    }

    /// When the watched seat last locked a piece before this tick, or else the start.
    pub fn previous_piece_tick(&self) -> u32 {
        let passed = self.marks.partition_point(|mark| mark.tick < self.game().tick());
        self.marks[..passed].last().map_or(0, |mark| mark.tick)
    }

    /// The game up to here as practice, to be taken over.
    pub fn branch(&self) -> Replay {
        self.replay.branch(Branch { tick: self.game().tick(), inputs: self.cursor.inputs_applied })
    }
}
