//! The piece in the player's hands: shifts, turns, the assists and gravity.

use super::Game;
use crate::rules::{
    pit::{
        Action, Event, Pose, Shift, Turn,
        assist::{self, Column},
        scoring::STEP_MS,
    },
    well::SoftDrop,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Falling {
    pub pose: Pose,
    pub gravity_steps: u32,
    fall_ms: u32,
    /// Where the assists keep it, so that it does not wander as it changes shape.
    aim: Option<Column>,
    /// Whether its orientation was reached by stepping, so that the next step goes on from there.
    is_stepping: bool,
}

impl Falling {
    pub fn new(pose: Pose) -> Self {
        Self { pose, gravity_steps: 0, fall_ms: 0, aim: None, is_stepping: false }
    }
}

impl Game {
    pub(super) fn shift(&mut self, shift: Shift, most_cells: u8) {
        let mut cells = 0;
        while let Some(falling) = self.falling.as_mut().filter(|_| cells < most_cells)
            && let Some(to) = self.position.stack.shifted(falling.pose, shift)
        {
            (falling.pose, falling.aim) = (to, None);
            self.settle();
            cells += 1;
        }
        if cells > 0 {
            self.events.push(Event::Shifted);
        }
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        let Some(falling) = &mut self.falling else { return };
        let to = self.position.stack.turned(falling.pose, turn);
        if to.is_some() {
            (falling.aim, falling.is_stepping) = (None, false);
        }
        self.finish_turn(to);
    }

    pub(super) fn reorient(&mut self, forward: bool) {
        let Some(falling) = &mut self.falling else { return };
        let (from, count) = (falling.pose, falling.pose.piece.shapes().len());
        let first = if forward && !falling.is_stepping { count - 1 } else { from.orientation() };
        let order = (1..=count).map(|steps| (if forward { first + steps } else { first + count - steps }) % count);
        let aim = *falling.aim.get_or_insert(assist::grip(from));
        let to = assist::reorient(&self.position.stack, from, aim, order.filter(|&other| other != from.orientation()));
        falling.is_stepping |= to.is_some();
        self.position.stats.assisted |= to.is_some();
        self.finish_turn(to);
    }

    fn finish_turn(&mut self, to: Option<Pose>) {
        let Some((falling, to)) = self.falling.as_mut().zip(to) else { return self.events.push(Event::Blocked) };
        self.events.push(Event::Turned { from: std::mem::replace(&mut falling.pose, to), to });
        self.repeat_suspended_ms = self.handling.dcd_ms;
    }

    pub(super) fn point(&mut self, aim: Column) {
        let Some(falling) = &mut self.falling else { return };
        let to = assist::point(&self.position.stack, falling.pose, aim);
        falling.aim = Some(aim);
        if std::mem::replace(&mut falling.pose, to) != to {
            self.position.stats.assisted = true;
            self.events.push(Event::Shifted);
            self.settle();
        }
    }

    /// Lowers the piece by up to `layers`, which neither locks it nor counts as gravity. Returns how far it went.
    pub fn lower(&mut self, layers: u32) -> u8 {
        let mut fallen = 0;
        while let Some(falling) = self.falling.as_mut().filter(|_| u32::from(fallen) < layers)
            && let Some(to) = self.position.stack.lowered(falling.pose)
        {
            (falling.pose, falling.fall_ms) = (to, 0);
            fallen += 1;
        }
        fallen
    }

    /// Keeps the piece down while an instant soft drop is held.
    pub(super) fn settle(&mut self) {
        if self.handling.soft_drop == SoftDrop::Instant && self.keys.is_down(Action::SoftDrop) {
            self.lower(u32::MAX);
        }
    }

    /// For a new piece, and at the end of a countdown.
    pub(super) fn apply_held_keys(&mut self) {
        let held = Turn::ALL.into_iter().find(|&turn| self.keys.is_down(turn.into()));
        if let Some(turn) = held.filter(|_| self.handling.initial_actions) {
            self.turn(turn);
        }
        self.settle();
    }

    fn step_ms(&self) -> u32 {
        STEP_MS[usize::from(self.level())]
    }

    /// One tick of gravity. A soft drop hurries only a piece that can fall, which leaves time to slide it under a ledge.
    pub(super) fn fall(&mut self) {
        self.settle();
        let step_ms = self.step_ms();
        let Some(falling) = &mut self.falling else { return };
        if let SoftDrop::Times(factor) = self.handling.soft_drop
            && self.keys.is_down(Action::SoftDrop)
            && self.position.stack.fits(falling.pose.lowered())
        {
            let slowest = step_ms * u32::from(self.handling.soft_drop_min_rows) / 1000;
            falling.fall_ms += u32::from(factor).max(slowest).max(1);
            let layers = falling.fall_ms / step_ms;
            self.lower(layers);
            return;
        }
        falling.fall_ms += u32::from(!self.setup.practice);
        if falling.fall_ms < step_ms {
            return;
        }
        falling.gravity_steps += 1;
        if self.lower(1) == 0 {
            self.drop_guarded_ms = self.handling.drop_guard_ms;
            self.lock(false);
        }
    }

    /// Time until gravity next lowers or locks the piece, and the whole length of a step. `None` without either.
    pub fn step_due(&self) -> Option<(u32, u32)> {
        let falling = self.falling.as_ref().filter(|_| !self.setup.practice)?;
        Some((self.step_ms().saturating_sub(falling.fall_ms), self.step_ms()))
    }

    /// Ticks for which the piece is sure to stay as it is if no key changes. `None` is for ever.
    pub fn quiet_ms(&self) -> Option<u32> {
        let is_busy = self.falling.is_some() && (self.countdown_ms > 0 || self.keys.any_down());
        let until_end_ms =
            self.setup.objective.filter(|_| !self.is_over()).and_then(|it| it.time_left_ms(self.stats().time_ms));
        if is_busy { Some(0) } else { self.step_due().map(|(due_ms, _)| due_ms).into_iter().chain(until_end_ms).min() }
    }
}
