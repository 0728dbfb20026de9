//! The piece in the player's hands: shifts, turns, gravity and lock delay.

use super::Game;
use crate::rules::well::{
    Action, Board, Ending, Event, Placement, RuleSet, SoftDrop, Speed, Spin, Turn,
    rules::{Gravity, Locking, TWENTY_G_ROW_US},
};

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
    resets_used: u8,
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
            resets_used: 0,
            rested_ms: 0,
            fall_us: 0,
        }
    }

    fn has_resets(&self, rules: &RuleSet) -> bool {
        !matches!(rules.locking, Locking::Delay { resets, .. } if self.resets_used >= resets)
    }

    /// A successful shift or turn.
    fn steer(&mut self, board: &Board, to: Placement, spin: Spin) {
        if self.touched_down {
            self.rested_ms = 0;
            self.resets_used = self.resets_used.saturating_add(1);
        }
        self.arrive(board, to, spin);
    }

    fn arrive(&mut self, board: &Board, to: Placement, spin: Spin) {
        (self.placement, self.spin) = (to, spin);
        if to.lowest_row() < self.lowest_row {
            (self.lowest_row, self.resets_used, self.touched_down) = (to.lowest_row(), 0, false);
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
        let mut cells = 0;
        while let Some(falling) = self.falling.as_mut().filter(|_| cells < most_cells)
            && self.board.fits(falling.placement.moved(dx, 0))
        {
            falling.steer(&self.board, falling.placement.moved(dx, 0), Spin::None);
            self.settle();
            cells += 1;
        }
        if cells > 0 {
            self.events.push(Event::Shifted);
        }
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        let Some(falling) = &mut self.falling else { return };
        let (from, rules) = (falling.placement, &self.rules);
        let needs_reset = |to: Placement| rules.lifts_need_resets && to.y > from.y;
        let is_allowed = |&(to, _): &_| !needs_reset(to) || falling.has_resets(rules);
        let Some((to, kick)) = rules.turns(self.handling.kicks, &self.board, from, turn).find(is_allowed) else {
            return;
        };
        let spin = rules.spin_test.judge(&self.board, to, turn, kick);
        falling.touched_down |= needs_reset(to);
        falling.steer(&self.board, to, spin);
        self.settle();
        self.repeat_suspended_ms = self.handling.dcd_ms;
        self.events.push(Event::Turned(self.falling.as_ref().map_or(spin, |falling| falling.spin)));
    }

    /// Brings the piece to rest, if it falls too fast ever to be in the air.
    pub(super) fn settle(&mut self) {
        let is_instant = self.handling.soft_drop == SoftDrop::Instant && self.keys.is_down(Action::SoftDrop);
        let is_running = self.countdown_ms == 0 && !self.is_scripted();
        if self.rules.falls_between_moves && is_running && (is_instant || self.row_us() <= TWENTY_G_ROW_US) {
            self.pull_down(u32::MAX);
        }
    }

    /// Garbage that comes by the clock does not wait for a lock. A piece that it meets rides up on the stack.
    pub(super) fn rise_under_piece(&mut self) {
        let rows = self.feed_garbage() as i8;
        let Some(falling) = self.falling.as_mut().filter(|_| rows > 0) else { return };
        let Some(lift) = [0, rows].into_iter().find(|&lift| self.board.fits(falling.placement.moved(0, lift))) else {
            return self.end(Ending::TopOut);
        };
        falling.lowest_row += lift;
        falling.arrive(&self.board, falling.placement.moved(0, lift), if lift > 0 { falling.spin } else { Spin::None });
    }

    /// Falls up to `rows`, which earn a soft drop's points if its key is down.
    fn pull_down(&mut self, rows: u32) {
        if self.keys.is_down(Action::SoftDrop) {
            self.soft_drop(rows);
        } else if let Some(falling) = &mut self.falling {
            falling.descend(&self.board, rows);
        }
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
        self.stats.score += self.rules.points.soft_drop * u64::from(fallen);
        fallen
    }

    /// Without gravity there is no hurry either: only a drop locks.
    fn is_weightless(&self) -> bool {
        (self.speed == Speed::Chosen(0) || matches!(self.rules.gravity, Gravity::None))
            && !self.keys.is_down(Action::SoftDrop)
    }

    /// One tick of gravity and lock delay.
    pub(super) fn fall(&mut self) {
        let row_us = self.row_us();
        let gained_us = match self.handling.soft_drop {
            _ if self.is_weightless() => return,
            _ if !self.keys.is_down(Action::SoftDrop) => TICK_US,
            SoftDrop::Times(factor) => {
                (TICK_US * u32::from(factor)).max(row_us * u32::from(self.handling.soft_drop_min_rows) / 1000)
            }
            SoftDrop::Instant => {
                self.soft_drop(u32::MAX);
                TICK_US
            }
        };
        let Some(falling) = &mut self.falling else { return };
        let was_resting = falling.resting;
        falling.fall_us += gained_us;
        let step_due = falling.fall_us >= row_us;
        let locks = match self.rules.locking {
            _ if !was_resting => false,
            Locking::OnStep => step_due,
            Locking::Delay { ms, resets } => {
                falling.fall_us = 0;
                falling.rested_ms += 1;
                falling.rested_ms >= ms || falling.resets_used >= resets
            }
        };
        if locks {
            self.drop_guarded_ms = self.handling.drop_guard_ms;
            self.lock(None);
        } else if step_due && !was_resting {
            let rows = falling.fall_us / row_us;
            falling.fall_us %= row_us;
            self.pull_down(rows);
        }
    }

    /// How far a resting piece is through its lock delay, from 0 to 255.
    pub fn lock_progress(&self) -> u8 {
        let (Some(falling), Locking::Delay { ms, .. }) = (&self.falling, self.rules.locking) else { return 0 };
        (u32::from(falling.rested_ms) * 255 / u32::from(ms)) as u8
    }

    /// Ticks for which the piece is sure to stay as it is if no key changes. `None` is for ever.
    pub fn quiet_ms(&self) -> Option<u32> {
        let Some(falling) = &self.falling else { return self.is_live().then_some(0) };
        if self.countdown_ms > 0 || self.keys.any_down() {
            return Some(0);
        }
        let until_step_ms =
            if falling.resting { 0 } else { self.row_us().saturating_sub(falling.fall_us).div_ceil(TICK_US) };
        let until_step_ms = Some(until_step_ms).filter(|_| !self.is_weightless());
        let until_faster_ms =
            matches!(self.rules.gravity, Gravity::Clock { .. }).then(|| 1000 - self.stats.time_ms % 1000);
        let until_attack_ms = self.barrage().until_attack_ms(self.stats.time_ms);
        let until_end_ms = self.objective.and_then(|objective| objective.time_left_ms(self.stats.time_ms));
        [until_step_ms, until_faster_ms, until_attack_ms, until_end_ms, self.goal.time_left_ms(&self.stats)]
            .into_iter()
            .flatten()
            .min()
    }
}
