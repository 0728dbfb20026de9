//! One player's game in TETR.IO's own steps: frames, divided at each key.
//!
//! The arithmetic is theirs to the last bit, since a piece's height is a fraction that decides when it locks.

mod falling;
mod locking;

use falling::Falling;

use super::{
    Error, FRAMES_A_SECOND, MAX_STEPS,
    bag::Bags,
    file::{Event, Player},
    garbage::Garbage,
    options::{Options, ms_of},
    worth::Streaks,
};
use crate::rules::well::{Action, Board, Cue, Input, Keys, Piece, Placement, WIDTH};

/// The end is stamped with the frame that brought it or with the one after, by version and cause.
const END_SLACK_FRAMES: u32 = 1;

/// Three rare cases are in doubt, so a game that does not agree with its file one way is tried the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// A shift undoes a spin, a mini spin of four lines sends four rows, and the opener counts every row sent.
    Plain,
    /// As Triangle.js has it: the spin stays, it sends ten, and only the first part of an attack counts.
    Triangle,
}

/// What happened.
#[derive(Default)]
pub struct Played {
    /// With their ticks, in order.
    pub script: Vec<(u32, Input)>,
    /// With the lines that each cleared.
    pub locks: Vec<(Placement, u8)>,
    pub board: Board,
    pub dealt: usize,
    pub lines: u32,
    pub holds: u32,
    /// Those of them that a key made by being down at a spawn.
    pub initial_holds: u32,
    pub attack: u32,
    pub garbage_cleared: u32,
}

/// How far a direction has charged.
#[derive(Clone, Copy, Default)]
struct Charge {
    das: f64,
    arr: f64,
}

struct Engine<'a> {
    options: &'a Options,
    reading: Reading,
    player: &'a Player,
    played: Played,
    /// The frame, and the part of it that has been run.
    frame: u32,
    subframe: f64,
    keys: Keys,
    /// Left, then right.
    charges: [Charge; 2],
    /// The newest direction.
    direction: Action,
    bags: Bags,
    /// `None` once the game is over.
    falling: Option<Falling>,
    held: Option<Piece>,
    has_held: bool,
    /// Steps for which hard drops are still ignored.
    safe_steps: u8,
    streaks: Streaks,
    garbage: Garbage<'a>,
    /// Rows a frame.
    gravity: f64,
    multiplier: f64,
    garbage_cap: f64,
    level: u32,
    level_lines: f64,
    /// Earned by drops since the last lock.
    drop_points: u32,
}

pub fn play(player: &Player, unix_s: Option<i64>, reading: Reading) -> Result<Played, Error> {
    let mut engine = Engine::new(player, unix_s, reading);
    let mut events = player.events.iter().peekable();
    while engine.falling.is_some() && engine.played.script.len() <= MAX_STEPS {
        match events.next_if(|(frame, _)| *frame <= engine.frame) {
            Some(&(_, event)) => engine.handle(event),
            None if engine.frame < player.last_frame => engine.close_frame(),
            None if engine.frame == player.last_frame && engine.pieces() < player.totals.pieces => engine.close_frame(),
            None => break,
        }
    }
    if engine.played.script.len() > MAX_STEPS { Err(Error::RoundTooLong) } else { Ok(engine.played) }
}

impl<'a> Engine<'a> {
    fn new(player: &'a Player, unix_s: Option<i64>, reading: Reading) -> Self {
        let options = &player.options;
        let mut engine = Self {
            options,
            reading,
            player,
            played: Played::default(),
            frame: 0,
            subframe: 0.0,
            keys: Keys::default(),
            charges: Default::default(),
            direction: Action::Left,
            bags: Bags::new(options),
            falling: None,
            held: None,
            has_held: false,
            safe_steps: 0,
            streaks: Streaks::default(),
            garbage: Garbage::new(options, unix_s, reading),
            gravity: options.g,
            multiplier: options.garbagemultiplier,
            garbage_cap: options.garbagecap,
            level: options.startinglevel.max(1).into(),
            level_lines: 0.0,
            drop_points: 0,
        };
        if options.levels {
            engine.enter_level();
        }
        let first = engine.deal();
        engine.spawn(first, false);
        engine
    }

    fn pieces(&self) -> u32 {
        self.played.locks.len() as u32
    }

    /// Whether a further lock would have come after the end.
    fn is_played_out(&self) -> bool {
        self.frame + END_SLACK_FRAMES >= self.player.last_frame && self.pieces() == self.player.totals.pieces
    }

    fn tick(&self) -> u32 {
        ms_of(f64::from(self.frame) + self.subframe) as u32
    }

    fn note(&mut self, input: Input) {
        self.played.script.push((self.tick(), input));
    }

    fn cue(&mut self, cue: Cue) {
        self.note(Input::Cue(cue));
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Key { action, is_down, subframe, is_hoisted } => {
                if subframe > self.subframe {
                    let frames = subframe - self.subframe;
                    self.subframe = subframe;
                    self.step(frames);
                }
                match action {
                    Some(action) if is_down => self.press(action, is_hoisted),
                    Some(action) => self.release(action),
                    None => {}
                }
            }
            Event::Attack { id, rows, last_seen_id } => {
                let rows = self.garbage.receive(id, rows, last_seen_id, self.played.script.len());
                if rows > 0 {
                    let travel_ms = ms_of(self.options.garbagespeed) as u16;
                    self.cue(Cue::Attack { rows: rows.min(u8::MAX.into()) as u8, travel_ms });
                }
            }
            Event::Confirm { id } => {
                if let Some((index, ready_frame)) = self.garbage.confirm(id, self.frame)
                    && let (arrival, Input::Cue(Cue::Attack { travel_ms, .. })) = &mut self.played.script[index]
                {
                    *travel_ms = (ms_of(ready_frame) - f64::from(*arrival)) as u16;
                }
            }
        }
    }

    fn close_frame(&mut self) {
        let frames = 1.0 - self.subframe;
        (self.frame, self.subframe) = (self.frame + 1, 0.0);
        self.step(frames);
        let (options, frame) = (self.options, f64::from(self.frame));
        let growth =
            |a_second: f64, margin: f64| if frame > margin { a_second / f64::from(FRAMES_A_SECOND) } else { 0.0 };
        self.gravity += growth(options.gincrease, options.gmargin);
        self.multiplier += growth(options.garbageincrease, options.garbagemargin);
        self.garbage_cap += growth(options.garbagecapincrease, options.garbagecapmargin);
    }

    fn step(&mut self, frames: f64) {
        self.repeat(frames);
        self.fall(frames);
    }

    fn press(&mut self, action: Action, is_hoisted: bool) {
        // Two keys may have the same action.
        if !self.keys.press(action) {
            self.note(Input::Release(action));
        }
        self.note(Input::Press(action));
        let handling = &self.options.handling;
        match action {
            Action::Left | Action::Right => {
                let das = if is_hoisted { handling.das - handling.dcd } else { 0.0 };
                (self.charges[action as usize], self.direction) = (Charge { das, arr: handling.arr }, action);
                self.shift(1, Cue::Shift);
            }
            Action::HardDrop if self.options.allow_harddrop && self.safe_steps == 0 => self.hard_drop(),
            Action::Hold => self.hold(),
            Action::HalfTurn if !self.options.allow180 => {}
            _ => action.turn().into_iter().for_each(|turn| self.turn(turn)),
        }
    }

    fn release(&mut self, action: Action) {
        self.keys.release(action, &Default::default());
        self.note(Input::Release(action));
        let other = match action {
            Action::Left => Action::Right,
            Action::Right => Action::Left,
            _ => return,
        };
        if self.keys.is_down(other) {
            self.direction = other;
        }
        if self.options.handling.cancel {
            self.charges[other as usize] = Charge { das: 0.0, arr: self.options.handling.arr };
        }
    }

    /// Only the newest direction charges.
    fn repeat(&mut self, frames: f64) {
        if !self.keys.is_down(self.direction) {
            return;
        }
        let (handling, charge) = (&self.options.handling, &mut self.charges[self.direction as usize]);
        let beyond_das = (frames - (handling.das - charge.das).max(0.0)).max(0.0);
        charge.das = (charge.das + frames).min(handling.das);
        if charge.das < handling.das {
            return;
        }
        charge.arr += beyond_das;
        if charge.arr >= handling.arr {
            let cells = if handling.arr == 0.0 { WIDTH as f64 } else { (charge.arr / handling.arr).floor() };
            charge.arr -= handling.arr * cells;
            self.shift((cells as usize).min(WIDTH), Cue::Repeat);
        }
    }

    /// At a turn or a spawn, if the last shift met an obstacle.
    fn cut_das(&mut self, was_blocked: bool) {
        let handling = &self.options.handling;
        if was_blocked && handling.dcd != 0.0 {
            let cut = |charge: Charge| Charge { das: charge.das.min(handling.das - handling.dcd), arr: handling.arr };
            self.charges = self.charges.map(cut);
        }
    }
}
