//! A bot that places a piece at a fixed interval, however short: it thinks, and then presses all the keys on one tick.

use std::time::Duration;

use super::thinker::Thinker;
use crate::{
    desktop::workers::clock,
    rules::well::{Action, Game, MAX_PREVIEWS, Spin},
    search::bot::{
        Budget, Move, Situation, Turning,
        route::{self, Step},
        situation,
    },
};

/// The longest that it thinks. Any longer, and the piece would have fallen from where it was when the thinking began.
const LONGEST_THOUGHT_MS: u64 = 200;

/// Its well must have [`crate::search::bot::HANDLING`], under which a tap of soft drop is one row.
pub struct Pacer {
    thinker: Thinker,
    piece_ms: u64,
    /// When the piece in play is to be placed.
    due_ms: u64,
    plan: Plan,
    /// The pieces placed before the one that the plan is for.
    pieces: u32,
}

#[derive(Clone, Copy)]
enum Plan {
    None,
    Awaited,
    /// Without a `goal` the piece is just dropped. `last` is where the last key left it, and with which spin.
    Made {
        goal: Option<Move>,
        last: Option<Move>,
    },
}

impl Pacer {
    pub fn new(piece_ms: u64) -> Self {
        Self { thinker: Thinker::new(), piece_ms, due_ms: 0, plan: Plan::None, pieces: 0 }
    }

    /// Call this until it returns `None`, tapping each key before the next call. `wells` has its own first.
    pub fn next_tap(&mut self, [game, rival]: [&Game; 2], now_ms: u64) -> Option<Action> {
        let Some(placement) = game.active().filter(|_| game.countdown_ms() == 0) else {
            (self.plan, self.due_ms, self.pieces) = (Plan::None, now_ms + self.piece_ms, game.stats().pieces);
            return None;
        };
        if std::mem::replace(&mut self.pieces, game.stats().pieces) != game.stats().pieces {
            // A late piece is made up for on the next, so that the pace holds on average.
            let from_ms = self.due_ms.clamp(now_ms.saturating_sub(self.piece_ms / 4), now_ms);
            (self.plan, self.due_ms) = (Plan::None, from_ms + self.piece_ms);
        }
        if matches!(self.plan, Plan::None) && now_ms + LONGEST_THOUGHT_MS >= self.due_ms {
            let situation = Situation::of(game, MAX_PREVIEWS)?;
            let situation = Situation { rival_rows: Some(situation::rows_filled(rival)), ..situation };
            // The rest of the time is for handing over the question and the answer.
            let thought = Duration::from_millis(self.piece_ms.min(LONGEST_THOUGHT_MS)) * 3 / 4;
            self.thinker.ask(situation, Budget::Until(clock() + thought, clock));
            self.plan = Plan::Awaited;
        }
        if matches!(self.plan, Plan::Awaited) {
            self.plan = Plan::Made { goal: self.thinker.answer()?, last: None };
        }
        let Plan::Made { goal, last } = &mut self.plan else { return None };
        if now_ms < self.due_ms {
            return None;
        }
        let here = last.filter(|last| last.placement == placement).unwrap_or(Move { placement, spin: Spin::None });
        let turning = Turning::of(game);
        let route = goal.and_then(|goal| route::find(game.board(), here, goal, turning, situation::gravity(game)));
        let action = match route.as_ref().map(|route| route.first()) {
            Some(Some(&Step::Tap(action))) => action,
            Some(Some(Step::Sink)) => Action::SoftDrop,
            None if goal.is_some() && game.can_hold() => return Some(Action::Hold),
            Some(None) | None => return Some(Action::HardDrop),
        };
        *last = Step::Tap(action).take(game.board(), placement, turning);
        Some(action)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::well::{Goal, Setup},
        search::bot::HANDLING,
    };

    #[test]
    fn it_places_a_piece_on_every_interval_and_clears_lines() {
        let mut game = Game::new(&Setup { countdown_ms: 5, ..Setup::new(Goal::Endless).handled(HANDLING) }, 0);
        let (mut pacer, rival, mut placed_at_ms) = (Pacer::new(4), game.clone(), Vec::new());
        for now_ms in 0..=4 + 4 * 40 {
            loop {
                match pacer.next_tap([&game, &rival], now_ms) {
                    Some(action) => {
                        game.press(action);
                        game.release(action);
                        placed_at_ms.extend((action == Action::HardDrop).then_some(now_ms));
                    }
                    // The clock stands still while it thinks.
                    None if matches!(pacer.plan, Plan::Awaited) => std::thread::yield_now(),
                    None => break,
                }
            }
            game.tick();
        }
        assert_eq!(placed_at_ms, Vec::from_iter((1..=40).map(|piece| 4 + 4 * piece)));
        assert!(game.stats().lines >= 8, "{} lines", game.stats().lines);
    }
}
