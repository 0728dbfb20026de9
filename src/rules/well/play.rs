//! One player's game: its state, and the keys and ticks that drive it.

mod falling;
mod locking;
mod script;

use falling::Falling;
use script::Script;
pub use script::{Cue, ScriptedLock};

use super::{
    Action, Barrage, Board, Chain, Ending, Event, Goal, Handling, Incoming, Piece, Placement, RuleSet, Setup, Speed,
    Stats, garbage::Garbage, handling::Keys, queue::Queue,
};
use crate::rules::Objective;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    base_rules: &'static RuleSet,
    /// With the setup's tweaks.
    rules: RuleSet,
    goal: Goal,
    objective: Option<Objective>,
    speed: Speed,
    handling: Handling,
    keys: Keys,
    board: Board,
    queue: Queue,
    falling: Option<Falling>,
    hold: Option<Piece>,
    hold_used: bool,
    chain: Chain,
    garbage: Garbage,
    stats: Stats,
    ending: Option<Ending>,
    countdown_ms: u16,
    /// Until the next piece, where the rules have a delay.
    entry_ms: u16,
    repeat_suspended_ms: u16,
    drop_guarded_ms: u16,
    script: Option<Script>,
    /// It outlasts the script.
    scripted_level: Option<u16>,
    /// Reported and not yet taken.
    events: Vec<Event>,
}

impl Game {
    pub fn new(setup: &Setup, seat: usize) -> Self {
        let Setup { goal, objective, speed, ref start, .. } = *setup;
        let rules = setup.rules_in_play();
        let mut game = Self {
            base_rules: setup.rules,
            goal,
            objective,
            speed,
            handling: setup.seats[seat].handling,
            keys: Keys::default(),
            board: start.board,
            queue: Queue::new(start, rules.randomiser),
            falling: None,
            hold: start.hold,
            hold_used: false,
            chain: Chain::default(),
            garbage: Garbage::new(&setup.rules.delivery, setup.barrage, start.seed),
            stats: Stats::default(),
            ending: None,
            countdown_ms: setup.countdown_ms,
            entry_ms: 0,
            repeat_suspended_ms: 0,
            drop_guarded_ms: 0,
            script: setup.is_scripted.then(Script::default),
            scripted_level: None,
            events: Vec::with_capacity(16),
            rules,
        };
        game.feed_garbage();
        game.bring_next();
        game
    }

    pub fn press(&mut self, action: Action) {
        if !self.keys.press(action) || self.countdown_ms > 0 || self.falling.is_none() {
            return;
        }
        self.stats.keys += 1;
        match action {
            _ if self.is_scripted() => self.count_press(action),
            Action::HardDrop if self.drop_guarded_ms > 0 => {}
            Action::SoftDrop => self.start_soft_drop(),
            _ => self.act(action),
        }
    }

    pub fn release(&mut self, action: Action) {
        self.keys.release(action, &self.handling);
    }

    /// Does what one press does, without a key going down or any handling.
    pub fn act(&mut self, action: Action) {
        self.count_press(action);
        if let Some(dx) = action.shift() {
            self.shift(dx, 1);
        } else if let Some(turn) = action.turn() {
            self.turn(turn);
        } else if action == Action::SoftDrop {
            self.soft_drop(1);
        } else if action == Action::HardDrop {
            self.hard_drop();
        } else {
            self.swap_hold();
        }
    }

    fn count_press(&mut self, action: Action) {
        if let Some(falling) = &mut self.falling {
            falling.presses += u32::from(action.shift().is_some() || action.turn().is_some());
        }
    }

    pub fn tick(&mut self) {
        if self.is_scripted() {
            self.stats.time_ms = self.stats.time_ms.saturating_add(self.ending.is_none().into());
            return;
        }
        let repeat = self.keys.tick(&self.handling);
        if !self.is_live() {
            return;
        }
        if self.countdown_ms > 0 {
            self.countdown_ms -= 1;
            if self.countdown_ms == 0 {
                self.go();
            }
            return;
        }
        self.stats.time_ms = self.stats.time_ms.saturating_add(1);
        self.drop_guarded_ms = self.drop_guarded_ms.saturating_sub(1);
        self.repeat_suspended_ms = self.repeat_suspended_ms.saturating_sub(1);
        if self.entry_ms > 0 {
            self.entry_ms -= 1;
            if self.entry_ms == 0 {
                self.bring_next();
            }
        } else {
            if let Some(dx) = repeat.filter(|_| self.repeat_suspended_ms == 0) {
                self.shift(dx, if self.handling.arr_ms == 0 { u8::MAX } else { 1 });
            }
            self.fall();
        }
        if self.goal.time_left_ms(&self.stats) == Some(0) {
            self.end(Ending::Finished);
        } else if self.goal == Goal::Survive && self.is_live() {
            self.rise_under_piece();
        }
        self.garbage.receive_barrage(self.stats.time_ms);
        if let Some(objective) = &self.objective
            && objective.time_left_ms(self.stats.time_ms) == Some(0)
            && let Some(ending) = objective.ending(&self.stats)
        {
            self.end(ending);
        }
    }

    /// Whether a piece is in play, or on its way.
    pub fn is_live(&self) -> bool {
        self.falling.is_some() || self.entry_ms > 0
    }

    fn go(&mut self) {
        self.events.push(Event::Go);
        if self.stats.time_ms == 0 {
            // A direction held through the countdown is charged, whatever is left of the first spawn's delay.
            self.repeat_suspended_ms = 0;
        }
        if self.stats.time_ms == 0 || self.rules.acts_on_resuming {
            self.apply_initial_actions();
        }
    }

    pub fn end(&mut self, ending: Ending) {
        if self.ending.is_none() {
            (self.ending, self.falling, self.entry_ms) = (Some(ending), None, 0);
            self.events.push(Event::Ended(ending));
        }
    }

    pub fn start_countdown(&mut self, ms: u16) {
        self.countdown_ms = self.countdown_ms.max(ms);
    }

    pub fn set_handling(&mut self, handling: Handling) {
        self.handling = handling;
    }

    /// Does nothing unless the speed is the player's to choose.
    pub fn set_gravity(&mut self, level: u8) {
        if let Speed::Chosen(chosen) = &mut self.speed {
            *chosen = level;
        }
    }

    /// Moves the round's clock on without moving the piece, for games that are not played in real time.
    pub fn skip_time(&mut self, ms: u32) {
        self.stats.time_ms = self.stats.time_ms.saturating_add(ms);
    }

    /// Without a `gap`, the seed chooses one.
    pub fn receive_garbage(&mut self, rows: u8, gap: Option<u8>) {
        self.garbage.receive(rows, gap, self.stats.time_ms);
    }

    /// Takes over the keys that are down in the game that this one follows.
    pub(super) fn inherit_keys(&mut self, from: &Self) {
        (self.keys, self.handling) = (from.keys, from.handling);
    }

    /// Oldest first. Whoever drives the game must take these, or they pile up.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.events.drain(..)
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// Without the setup's tweaks, which change no piece's moves and no clear's worth.
    pub fn base_rules(&self) -> &'static RuleSet {
        self.base_rules
    }

    pub fn objective(&self) -> Option<Objective> {
        self.objective
    }

    pub fn barrage(&self) -> &Barrage {
        &self.garbage.barrage
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn handling(&self) -> Handling {
        self.handling
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn active(&self) -> Option<Placement> {
        self.falling.as_ref().map(|falling| falling.placement)
    }

    pub fn ghost(&self) -> Option<Placement> {
        self.active().map(|placement| self.board.dropped(placement))
    }

    pub fn previews(&self) -> &[Piece] {
        self.queue.previews()
    }

    pub fn held(&self) -> Option<Piece> {
        self.hold
    }

    pub fn can_hold(&self) -> bool {
        self.rules.has_hold && !self.hold_used
    }

    pub fn chain(&self) -> Chain {
        self.chain
    }

    pub fn waiting_garbage(&self) -> u32 {
        self.garbage.waiting_rows()
    }

    /// Those of the waiting rows that have finished travelling.
    pub fn ready_garbage(&self) -> u32 {
        self.garbage.ready_rows(self.stats.time_ms)
    }

    /// The waiting attacks, oldest first.
    pub fn incoming(&self) -> &[Incoming] {
        self.garbage.waiting()
    }

    /// In this round, after cancelling.
    pub fn rows_sent(&self) -> u32 {
        self.garbage.rows_sent()
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub fn level(&self) -> u32 {
        match self.speed {
            Speed::RisingFrom(level) => u32::from(level) + self.stats.lines / 10,
            _ => self.scripted_level.map_or(1, |level| level.max(1).into()),
        }
    }

    /// How long gravity takes over one row.
    pub fn row_us(&self) -> u32 {
        match self.speed {
            Speed::Chosen(level) => self.rules.row_us(level.into(), 0, 0),
            _ => self.rules.row_us(self.level(), self.stats.lines, self.stats.time_ms),
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn countdown_ms(&self) -> u16 {
        self.countdown_ms
    }

    pub fn is_down(&self, action: Action) -> bool {
        self.keys.is_down(action)
    }

    pub(super) fn position(&self) -> Position {
        Position {
            board: self.board,
            queue: self.queue.clone(),
            piece: self.active().map(|placement| placement.piece),
            hold: self.hold,
            hold_used: self.hold_used,
            chain: self.chain,
            garbage: self.garbage.clone(),
            stats: self.stats.clone(),
        }
    }

    /// Goes back or forward to a position. The clock and the counts of keys and faults run on.
    pub(super) fn restore(&mut self, position: Position) {
        let Stats { time_ms, keys, faults, .. } = self.stats;
        self.stats = Stats { time_ms, keys, faults, ..position.stats };
        (self.board, self.queue, self.chain) = (position.board, position.queue, position.chain);
        (self.hold, self.hold_used, self.garbage) = (position.hold, position.hold_used, position.garbage);
        self.events.push(Event::Rewound);
        let piece = position.piece.or_else(|| self.queue.take());
        self.spawn(piece);
        self.settle();
    }
}

/// What undo brings back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    queue: Queue,
    piece: Option<Piece>,
    hold: Option<Piece>,
    hold_used: bool,
    chain: Chain,
    garbage: Garbage,
    stats: Stats,
}
