//! Which key to press next, and when.
//!
//! The route is found afresh from where the piece really is before every key, so nothing that moves the piece in
//! between can send it to the wrong place.

use crate::{
    rules::well::{Action, Game, Input, SoftDrop, Spin},
    search::bot::{
        moves::{Move, Turning},
        route::{self, Route, Step},
        situation::gravity,
    },
};

/// A piece's time is divided by this to give the time from one key to the next, within the two limits.
const KEYS_PER_PIECE: u32 = 9;
const MIN_KEY_MS: u32 = 28;
const MAX_KEY_MS: u32 = 200;
/// Of the lock delay's 255 parts, this many may pass before a resting piece is dropped.
const LATEST_LOCK_PROGRESS: u8 = 170;

pub enum Status {
    Pressed(Action),
    Waiting,
    /// The goal cannot be reached from here.
    Lost,
}

#[derive(Clone, Copy)]
enum Release {
    At(u32),
    OnLanding,
}

pub struct Hands {
    piece_ms: u32,
    /// The key that is down. There is never more than one.
    down: Option<(Action, Release)>,
    /// The ticks on which the piece appeared, on which it should lock, and before which no key is pressed.
    began: u32,
    due: u32,
    free: u32,
    has_begun: bool,
    /// Where the last key left the piece. The game does not tell whether that was a spin.
    last: Option<Move>,
}

impl Hands {
    pub fn new(piece_ms: u32) -> Self {
        Self { piece_ms, down: None, began: 0, due: 0, free: 0, has_begun: false, last: None }
    }

    pub fn begin_piece(&mut self, tick: u32) {
        // Time lost on a slow piece is made up on the next few, so that the pace holds on average.
        let from = if self.has_begun { self.due.clamp(tick.saturating_sub(self.piece_ms), tick) } else { tick };
        (self.began, self.due, self.has_begun) = (tick, from.saturating_add(self.piece_ms), false);
        self.free = tick.saturating_add(MIN_KEY_MS);
    }

    /// How long until the piece should lock.
    pub fn time_left_ms(&self, tick: u32) -> u32 {
        self.due.saturating_sub(tick)
    }

    /// Whether a key has been pressed for this piece.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Lets go of a key whose time is up, or that someone else left down.
    pub fn release(&mut self, game: &Game, tick: u32) -> Option<Input> {
        self.down = self.down.filter(|&(action, release)| {
            game.is_down(action)
                && match release {
                    Release::At(end) => tick < end,
                    Release::OnLanding => self.has_begun && game.active() != game.ghost(),
                }
        });
        let wanted = self.down.map(|(action, _)| action);
        Action::ALL.into_iter().find(|&action| game.is_down(action) && Some(action) != wanted).map(Input::Release)
    }

    /// Takes the next step towards `goal`, if it is time to.
    pub fn pursue(&mut self, game: &Game, goal: Move, tick: u32) -> Status {
        let Some(placement) = game.active().filter(|_| self.is_free(tick)) else { return Status::Waiting };
        let here = self.last.filter(|last| last.placement == placement).unwrap_or(Move { placement, spin: Spin::None });
        let direct = route::find(game.board(), here, goal, Turning::of(game), gravity(game));
        let holds = direct.is_none();
        let Some(route) = direct.or_else(|| route_after_hold(game, goal)) else { return Status::Lost };

        let start = self.start_tick(game, route.len() as u32 + u32::from(holds), route.contains(&Step::Sink));
        if !self.has_begun && tick < start {
            self.free = start;
            return Status::Waiting;
        }
        let Some(&step) = route.first().filter(|_| !holds) else {
            return self.press_when_free(game, if holds { Action::Hold } else { Action::HardDrop }, tick);
        };
        let (action, release) = match step {
            Step::Sink => (Action::SoftDrop, Release::OnLanding),
            // Held for even a moment, it would fall a second row.
            Step::Tap(Action::SoftDrop) => (Action::SoftDrop, Release::At(tick)),
            Step::Tap(action) => (action, self.tap(game, tick)),
        };
        self.last = step.take(game.board(), placement, Turning::of(game));
        self.press(game, action, release, tick)
    }

    /// Presses hold or hard drop.
    pub fn press_when_free(&mut self, game: &Game, action: Action, tick: u32) -> Status {
        if !self.is_free(tick) {
            return Status::Waiting;
        }
        // Gravity may have hurried the other keys, but the pace is kept for as long as the piece will wait.
        if action == Action::HardDrop && tick < self.due && game.lock_progress() < LATEST_LOCK_PROGRESS {
            self.free = self.due.min(tick.saturating_add(MIN_KEY_MS));
            return Status::Waiting;
        }
        self.last = None;
        self.press(game, action, self.tap(game, tick), tick)
    }

    fn press(&mut self, game: &Game, action: Action, release: Release, tick: u32) -> Status {
        (self.down, self.has_begun) = (Some((action, release)), true);
        self.free = tick.saturating_add(self.key_ms(game));
        Status::Pressed(action)
    }

    fn is_free(&self, tick: u32) -> bool {
        // A tick from before the piece appeared belongs to another game, in which there is nothing to wait for.
        self.down.is_none() && !(self.began..self.free).contains(&tick)
    }

    /// A release that comes before the key would repeat.
    fn tap(&self, game: &Game, tick: u32) -> Release {
        let before_repeat_ms = u32::from(game.handling().das_ms).saturating_sub(1);
        Release::At(tick.saturating_add((self.key_ms(game) / 2).min(before_repeat_ms)))
    }

    /// Quicker when the piece falls fast, so that it is steered before it is among the stack.
    fn key_ms(&self, game: &Game) -> u32 {
        (self.piece_ms / KEYS_PER_PIECE).min(game.row_us() / 2000).clamp(MIN_KEY_MS, MAX_KEY_MS)
    }

    /// When to press the first of `keys`, so as to finish on time but not let the piece fall far meanwhile.
    fn start_tick(&self, game: &Game, keys: u32, sinks: bool) -> u32 {
        let row_ms = game.row_us() / 1000;
        let rows = game.active().zip(game.ghost()).map_or(0, |(active, ghost)| u32::from(active.y.abs_diff(ghost.y)));
        let sinking_ms = match game.handling().soft_drop {
            SoftDrop::Times(factor) if sinks => rows * row_ms / u32::from(factor.max(1)),
            _ => 0,
        };
        let latest_start_ms = row_ms * (rows / 8) + row_ms / 2;
        self.due.saturating_sub(keys * self.key_ms(game) + sinking_ms).min(self.began.saturating_add(latest_start_ms))
    }
}

fn route_after_hold(game: &Game, goal: Move) -> Option<Route> {
    let piece = game.held().or(game.previews().first().copied()).filter(|_| game.can_hold())?;
    let placement = game.entry_of(piece)?;
    route::find(game.board(), Move { placement, spin: Spin::None }, goal, Turning::of(game), gravity(game))
}
