//! One well on a clock of its own, and the log of what has acted on it.

use super::message::Act;
use crate::rules::{replay::Fnv, well::Game};

/// Half an hour of a fast player's keys, so that a log does not grow during play.
pub const RESERVED_ENTRIES: usize = 50_000;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub tick: u32,
    pub act: Act,
}

/// How far a well has been played. The clock runs on after the well has ended.
#[derive(Clone, Copy, Default)]
pub struct Track {
    pub tick: u32,
    pub ended_at: Option<u32>,
}

impl Track {
    pub fn run_to(&mut self, game: &mut Game, tick: u32) {
        while self.tick < tick && self.ended_at.is_none() {
            self.tick += 1;
            game.tick();
            self.note_end(game);
        }
        self.tick = self.tick.max(tick);
    }

    /// Returns false, and does nothing, if the well has ended or the key is that way already.
    pub fn act(&mut self, game: &mut Game, act: Act) -> bool {
        match act {
            _ if self.ended_at.is_some() => return false,
            Act::Press(action) if !game.is_down(action) => game.press(action),
            Act::Release(action) if game.is_down(action) => game.release(action),
            Act::Garbage(rows) => game.receive_garbage(rows, None),
            Act::Press(_) | Act::Release(_) => return false,
        }
        self.note_end(game);
        true
    }

    fn note_end(&mut self, game: &Game) {
        self.ended_at = game.ending().map(|_| self.tick);
    }
}

/// Sums up a well, so that a copy which has gone astray is noticed at once and not only when the round ends.
pub fn check(game: &Game) -> u32 {
    let piece = game.active().into_iter().flat_map(|placement| placement.cells()).flat_map(|(x, y)| [x as u8, y as u8]);
    let stack = game.board().bits().iter().flat_map(|row| row.to_le_bytes());
    let figures = [game.stats().pieces, game.stats().attack, game.waiting_garbage()];
    Fnv::of_bytes(piece.chain(stack).chain(figures.into_iter().flat_map(u32::to_le_bytes))) as u32
}
