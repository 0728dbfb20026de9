//! From one piece to the next: locking, dealing, and taking a lock back.

use super::{Falling, Game};
use crate::rules::{
    Random,
    pit::{Event, Lock, MAX_LEVEL, Piece, Pose, Setup, Stack, Stats, scoring::Feat},
    well::Ending,
};

/// What undo brings back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub stack: Stack,
    pub piece: Option<Piece>,
    pub next: Option<Piece>,
    pub level: u8,
    pub stats: Stats,
    dealt: usize,
    random: Random,
}

impl Position {
    pub fn new(setup: &Setup) -> Self {
        let (stack, level, random) = (setup.stack, setup.level.min(MAX_LEVEL), Random::new(setup.seed));
        let mut position = Self { stack, piece: None, next: None, level, stats: Stats::default(), dealt: 0, random };
        position.deal(setup);
        position.deal(setup);
        position
    }

    /// Each piece is drawn uniformly, whatever came before it.
    fn deal(&mut self, setup: &Setup) {
        let dealt = setup.queue.get(self.dealt).copied().or_else(|| {
            let mut pieces = setup.set.pieces(setup.size()).filter(|_| !setup.queue_is_all);
            pieces.nth(self.random.below(pieces.clone().count()))
        });
        self.piece = std::mem::replace(&mut self.next, dealt);
        self.dealt += 1;
    }
}

impl Game {
    pub(super) fn lock(&mut self, is_hard_drop: bool) {
        let hard_drop = is_hard_drop.then(|| self.lower(u32::MAX));
        let Some(Falling { pose, gravity_steps, .. }) = self.falling.take() else { return };
        if let Some(history) = &mut self.history {
            history.push(self.position);
        }
        let Position { stack, level, stats, .. } = &mut self.position;
        let covered = stack.covered_by(pose).iter().map(|layer| layer.count_ones() as u8).sum();
        let cleared = stack.lock(pose);
        let (lines, perfect) = (cleared.count_ones() as u8, stack.height() == 0);
        let feat = Feat { piece: pose.piece, dropped_after: is_hard_drop.then_some(gravity_steps), lines, perfect };
        let points = feat.points(stack.size(), self.setup.set, *level);
        let lock = Lock { pose, hard_drop, cleared, perfect, points, covered };
        stats.count(lock);
        self.locks += 1;
        self.events.push(Event::Locked(lock));
        if let Some(ending) = self.setup.objective.and_then(|objective| objective.ending(&self.stats().totals())) {
            return self.end(ending);
        }
        if self.cubes_to_next_level() == Some(0) {
            self.position.level += 1;
            self.events.push(Event::LevelUp);
        }
        self.position.deal(&self.setup);
        self.spawn();
    }

    pub(super) fn spawn(&mut self) {
        self.falling = None;
        let Some(pose) = self.position.piece.map(|piece| Pose::spawn(piece, self.setup.size())) else {
            if let Some(objective) = self.setup.objective {
                self.end(objective.at_limit(Ending::OutOfPieces));
            }
            return;
        };
        if self.setup.practice && !self.stack().fits(pose) {
            self.position.stack = Stack::new(self.setup.size());
            self.events.push(Event::Swept);
        }
        if !self.stack().fits(pose) {
            return self.end(Ending::BlockOut);
        }
        self.falling = Some(Falling::new(pose));
        self.repeat_suspended_ms = self.handling.dcd_ms;
        if self.countdown_ms == 0 {
            self.apply_held_keys();
        }
    }

    /// Undo or redo. The clock, the count of keys and the mark of the assists run on.
    pub(super) fn travel(&mut self, forward: bool) {
        let Stats { time_ms, keys, assisted, .. } = self.position.stats;
        if self.history.as_mut().is_some_and(|history| history.travel(&mut self.position, forward)) {
            self.position.stats = Stats { time_ms, keys, assisted, ..self.position.stats };
            self.events.push(Event::Rewound);
            self.spawn();
        }
    }
}
