//! A game in the pit: its state, and the inputs and ticks that drive it.
//!
//! Keyboard, mouse, pad, bot and replay all come in through [`Game::apply`], so a setup and its stamped inputs are the
//! whole of a game.

mod falling;
mod locking;

use falling::Falling;
use locking::Position;

use super::{Action, Event, Input, MAX_LEVEL, Piece, Pose, Setup, Stack, Stats, input::Keys, scoring};
use crate::rules::{
    history::History,
    well::{Ending, Handling},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    tick: u32,
    locks: u32,
    handling: Handling,
    keys: Keys,
    position: Position,
    falling: Option<Falling>,
    ending: Option<Ending>,
    countdown_ms: u16,
    repeat_suspended_ms: u16,
    drop_guarded_ms: u16,
    /// Only in practice.
    history: Option<History<Position>>,
    /// Reported and not yet taken.
    events: Vec<Event>,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let mut game = Self {
            tick: 0,
            locks: 0,
            handling: setup.handling,
            keys: Keys::default(),
            position: Position::new(&setup),
            falling: None,
            ending: None,
            countdown_ms: setup.countdown_ms,
            repeat_suspended_ms: 0,
            drop_guarded_ms: 0,
            history: setup.practice.then(History::new),
            events: Vec::with_capacity(64),
            setup,
        };
        game.spawn();
        game
    }

    /// Inputs that the setup has no use for do nothing.
    pub fn apply(&mut self, input: Input) {
        match input {
            _ if self.is_over() => {}
            Input::Press(action) => self.press(action),
            Input::Release(action) => self.keys.release(action, &self.handling),
            Input::Resume(ms) => self.countdown_ms = self.countdown_ms.max(ms),
            Input::Undo | Input::Redo => self.travel(input == Input::Redo),
            Input::SetHandling(handling) => self.handling = handling,
            Input::Forfeit => self.end(Ending::TopOut),
            Input::Point { .. } if self.countdown_ms > 0 => {}
            Input::Point { x, y } => self.point([x, y].map(|at| at.min(i8::MAX as u8) as i8)),
        }
    }

    fn press(&mut self, action: Action) {
        if !self.keys.press(action) || self.countdown_ms > 0 || self.falling.is_none() {
            return;
        }
        self.position.stats.keys += 1;
        if action != Action::HardDrop || self.drop_guarded_ms == 0 {
            self.act(action);
            self.settle();
        }
    }

    /// Does what one press does, without a key going down or any handling.
    pub fn act(&mut self, action: Action) {
        if let Some(shift) = action.shift() {
            self.shift(shift, 1);
        } else if let Some(turn) = action.turn() {
            self.turn(turn);
        } else if action == Action::SoftDrop {
            self.lower(1);
        } else if action == Action::HardDrop {
            self.lock(true);
        } else {
            self.reorient(action == Action::NextOrientation);
        }
    }

    /// Runs ticks until the clock reads `tick` or play is over.
    pub fn advance_to(&mut self, tick: u32) {
        while self.tick < tick && !self.is_over() {
            self.tick += 1;
            self.run_tick();
        }
    }

    fn run_tick(&mut self) {
        let repeats = self.keys.tick(&self.handling);
        if self.countdown_ms > 0 {
            self.countdown_ms -= 1;
            if self.countdown_ms == 0 {
                self.events.push(Event::Go);
                self.repeat_suspended_ms = 0;
                self.apply_held_keys();
            }
            return;
        }
        self.position.stats.time_ms += 1;
        self.drop_guarded_ms = self.drop_guarded_ms.saturating_sub(1);
        self.repeat_suspended_ms = self.repeat_suspended_ms.saturating_sub(1);
        if self.repeat_suspended_ms == 0 {
            for shift in repeats.into_iter().flatten() {
                self.shift(shift, if self.handling.arr_ms == 0 { u8::MAX } else { 1 });
            }
        }
        self.fall();
        if let Some(objective) = &self.setup.objective
            && objective.time_left_ms(self.stats().time_ms) == Some(0)
            && !self.is_over()
            && let Some(ending) = objective.ending(&self.stats().totals())
        {
            self.end(ending);
        }
    }

    fn end(&mut self, ending: Ending) {
        (self.ending, self.falling) = (Some(ending), None);
        self.events.push(Event::Ended(ending));
    }

    /// Oldest first. Whoever drives the game must take these, or they pile up.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.events.drain(..)
    }

    /// What a replay's hash is made of. Files keep the result, so this may not change within a version.
    pub fn state_bytes(&self) -> impl Iterator<Item = u8> {
        let stats = self.stats();
        let counts = [self.tick, stats.time_ms, stats.lines, stats.pieces, stats.cubes].map(u64::from);
        let numbers = counts.into_iter().chain([stats.score]).chain(self.stack().layers().iter().copied());
        let pieces = [self.position.piece, self.next()].map(|piece| piece.map_or("", Piece::name));
        let names = pieces.into_iter().chain(self.ending.map(Ending::name));
        let cells = self.active().into_iter().flat_map(|pose| pose.cells().chain([pose.pivot()]));
        let bytes = numbers.flat_map(u64::to_le_bytes).chain([self.level(), stats.assisted.into()]);
        bytes.chain(names.flat_map(str::bytes)).chain(cells.flatten().map(|at| at as u8))
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Ticks run so far, countdowns included.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Whether or not they were taken back.
    pub fn locks(&self) -> u32 {
        self.locks
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn handling(&self) -> Handling {
        self.handling
    }

    pub fn stack(&self) -> &Stack {
        &self.position.stack
    }

    /// `None` once the game is over or its queue has run out.
    pub fn active(&self) -> Option<Pose> {
        self.falling.as_ref().map(|falling| falling.pose)
    }

    pub fn ghost(&self) -> Option<Pose> {
        self.active().map(|pose| self.stack().dropped(pose))
    }

    pub fn next(&self) -> Option<Piece> {
        self.position.next
    }

    pub fn stats(&self) -> &Stats {
        &self.position.stats
    }

    pub fn level(&self) -> u8 {
        self.position.level
    }

    /// `None` at the last level.
    pub fn cubes_to_next_level(&self) -> Option<u32> {
        let needed = scoring::cubes_to_pass(self.level(), self.setup.size());
        (self.level() < MAX_LEVEL).then(|| needed.saturating_sub(self.stats().cubes))
    }

    /// How far it is from this level to the next, from 0 to 255.
    pub fn level_progress(&self) -> u8 {
        let Some(left) = self.cubes_to_next_level() else { return u8::MAX };
        let before = if self.level() > self.setup.level {
            scoring::cubes_to_pass(self.level() - 1, self.setup.size())
        } else {
            0
        };
        let done = self.stats().cubes.saturating_sub(before);
        (255 * done / (done + left).max(1)) as u8
    }

    pub fn countdown_ms(&self) -> u16 {
        self.countdown_ms
    }

    pub fn is_down(&self, action: Action) -> bool {
        self.keys.is_down(action)
    }
}
