//! The piece in the player's hands: shifts, turns, gravity and lock delay.

use super::Game;
use crate::game::{Action, Board, Event, Mode, Placement, Rules, SoftDrop, Spin, Turn};

const LOCK_DELAY_MS: u16 = 500;
const LOCK_RESETS: u8 = 15;
const TICK_US: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Falling {
    pub placement: Placement,
    pub spin: Spin,
    /// Shifts and turns pressed, for finesse.
    pub presses: u32,
    /// Kept here because every tick asks.
    resting: bool,
    /// Whether it has rested since it reached its lowest row.
    touched_down: bool,
    lowest_row: i8,
    resets_left: u8,
    rested_ms: u16,
    fall_us: u32,
}

impl Falling {
    pub fn new(board: &Board, placement: Placement) -> Self {
        let resting = !board.fits(placement.moved(0, -1));
        Self {
            placement,
            spin: Spin::None,
            presses: 0,
            resting,
            touched_down: resting,
            lowest_row: placement.lowest_row(),
            resets_left: LOCK_RESETS,
            rested_ms: 0,
            fall_us: 0,
        }
    }

    /// A successful shift or turn.
    fn steer(&mut self, board: &Board, to: Placement, spin: Spin) {
        if self.touched_down {
            self.rested_ms = 0;
            self.resets_left = self.resets_left.saturating_sub(1);
        }
        self.arrive(board, to, spin);
    }

    fn arrive(&mut self, board: &Board, to: Placement, spin: Spin) {
        (self.placement, self.spin) = (to, spin);
        if to.lowest_row() < self.lowest_row {
            (self.lowest_row, self.resets_left, self.touched_down) = (to.lowest_row(), LOCK_RESETS, false);
        }
        self.resting = !board.fits(to.moved(0, -1));
        self.touched_down |= self.resting;
    }

    /// Falls up to `rows`, and returns how many there was room for.
    pub fn descend(&mut self, board: &Board, rows: u32) -> u8 {
        let mut fallen = 0;
        while u32::from(fallen) < rows && !self.resting {
            self.arrive(board, self.placement.moved(0, -1), Spin::None);
            fallen += 1;
        }
        fallen
    }
}

impl Game {
    pub(super) fn shift(&mut self, dx: i8, most_cells: u8) {
        let Some(falling) = &mut self.falling else { return };
        let mut cells = 0;
        while cells < most_cells && self.board.fits(falling.placement.moved(dx, 0)) {
            falling.steer(&self.board, falling.placement.moved(dx, 0), Spin::None);
            cells += 1;
        }
        if cells > 0 {
            self.events.push(Event::Shifted);
        }
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        let Some(falling) = &mut self.falling else { return };
        let Some((to, kick)) = self.rules.turn(self.handling.kicks, &self.board, falling.placement, turn) else {
            return;
        };
        let spin = match self.rules {
            Rules::Guideline => Spin::after_turn(&self.board, to, kick == 4 && turn != Turn::Half),
            Rules::Classic => Spin::None,
        };
        falling.steer(&self.board, to, spin);
        self.repeat_suspended_ms = self.handling.dcd_ms;
        self.events.push(Event::Turned(spin));
    }

    pub(super) fn start_soft_drop(&mut self) {
        let rows = if self.handling.soft_drop == SoftDrop::Instant { u32::MAX } else { 1 };
        // A blocked press leaves the timer alone, or tapping would put off a Classic lock for ever.
        if self.soft_drop(rows) > 0
            && let Some(falling) = &mut self.falling
        {
            falling.fall_us = 0;
        }
    }

    /// Falls up to `rows` as a soft drop, and returns how many there was room for.
    pub fn soft_drop(&mut self, rows: u32) -> u8 {
        let fallen = self.falling.as_mut().map_or(0, |falling| falling.descend(&self.board, rows));
        if self.rules == Rules::Guideline {
            self.stats.score += u64::from(fallen);
        }
        fallen
    }

    /// `None` when Zen has no gravity.
    fn row_us(&self) -> Option<u32> {
        match self.mode {
            Mode::Zen { gravity: 0 } if !self.keys.is_down(Action::SoftDrop) => None,
            Mode::Zen { gravity } => Some(self.rules.row_us(gravity.into(), 0)),
            _ => Some(self.rules.row_us(self.level(), self.stats.lines)),
        }
    }

    /// One tick of gravity and lock delay.
    pub(super) fn fall(&mut self) {
        let soft = self.keys.is_down(Action::SoftDrop);
        let speed = match self.handling.soft_drop {
            SoftDrop::Times(factor) if soft => u32::from(factor),
            SoftDrop::Instant if soft => {
                self.soft_drop(u32::MAX);
                1
            }
            _ => 1,
        };
        // Without gravity there is no hurry either: only a drop locks.
        let (Some(row_us), Some(falling)) = (self.row_us(), &mut self.falling) else { return };
        let was_resting = falling.resting;
        falling.fall_us += TICK_US * speed;
        let step_due = falling.fall_us >= row_us;
        let locks = match self.rules {
            Rules::Classic => was_resting && step_due,
            Rules::Guideline if was_resting => {
                falling.fall_us = 0;
                falling.rested_ms += 1;
                falling.rested_ms >= LOCK_DELAY_MS || falling.resets_left == 0
            }
            Rules::Guideline => false,
        };
        if locks {
            self.drop_guarded_ms = self.handling.drop_guard_ms;
            self.lock(None);
        } else if step_due && !was_resting {
            let rows = falling.fall_us / row_us;
            falling.fall_us %= row_us;
            if soft {
                self.soft_drop(rows);
            } else {
                falling.descend(&self.board, rows);
            }
        }
    }

    /// How far a resting piece is through its lock delay, from 0 to 255.
    pub fn lock_progress(&self) -> u8 {
        let rested_ms = self.falling.as_ref().map_or(0, |falling| falling.rested_ms);
        (u32::from(rested_ms) * 255 / u32::from(LOCK_DELAY_MS)) as u8
    }

    /// Ticks for which the piece is sure to stay as it is if no key changes. `None` is for ever.
    pub fn quiet_ms(&self) -> Option<u32> {
        let falling = self.falling.as_ref()?;
        if self.countdown_ms > 0 || self.keys.any_down() {
            return Some(0);
        }
        let row_us = self.row_us()?;
        Some(if falling.resting { 0 } else { row_us.saturating_sub(falling.fall_us).div_ceil(TICK_US) })
    }
}
