//! How full the two wells of a match were from moment to moment, which its result has a chart of.

use super::{Cursor, Replay};
use crate::rules::well::{Arena, Game, MAX_SEATS};

const STEP_TICKS: usize = 200;

/// Each pair is by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pressure {
    /// By the round's clock.
    pub time_ms: u32,
    /// The height of the stack.
    pub stack: [u8; MAX_SEATS],
    /// The garbage that waits to rise under it.
    pub waiting: [u8; MAX_SEATS],
}

impl Replay {
    /// A list for each of [`Arena::rounds`]. There are none unless it is a match.
    pub(crate) fn pressure(&self) -> Vec<Vec<Pressure>> {
        let Some(mut cursor) = Cursor::<Arena>::new(self).filter(|cursor| cursor.game.games().len() > 1) else {
            return Vec::new();
        };
        let (mut rounds, mut round) = (vec![Vec::new()], 0);
        for tick in (0..self.outcome.last_tick).step_by(STEP_TICKS).chain([self.outcome.last_tick]) {
            cursor.skip_to(self, tick);
            let arena = &cursor.game;
            if std::mem::replace(&mut round, arena.round()) != arena.round() {
                // Of very many rounds, the arena lists the first and the latest.
                rounds.truncate(arena.rounds().count() - 1);
                rounds.push(Vec::new());
            }
            let rows = |of: fn(&Game) -> u32| [0, 1].map(|seat| of(&arena.games()[seat]).min(u8::MAX.into()) as u8);
            let now = Pressure {
                time_ms: arena.games()[0].stats().time_ms,
                stack: rows(|game| game.board().height() as u32),
                waiting: rows(Game::waiting_garbage),
            };
            let samples = rounds.last_mut().expect("there is always a round");
            if samples.last() != Some(&now) {
                samples.push(now);
            }
        }
        rounds
    }
}
