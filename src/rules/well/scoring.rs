//! What a lock achieved, what that is worth in points, and the running totals.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Board, Piece, Placement, RuleSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    /// Judges a piece whose last successful action was a turn. `fifth_kick` means a quarter turn's last offset.
    pub fn after_turn(board: &Board, placement: Placement, fifth_kick: bool) -> Self {
        if placement.piece != Piece::T {
            return Self::None;
        }
        // Clockwise from the top left, so that the pair beside the T's point starts at its rotation.
        let corners = [(0, 2), (2, 2), (2, 0), (0, 0)].map(|(x, y)| board.is_blocked(placement.x + x, placement.y + y));
        let front = placement.rotation as usize;
        if corners.iter().filter(|&&filled| filled).count() < 3 {
            Self::None
        } else if fifth_kick || corners[front] && corners[(front + 1) % 4] {
            Self::Full
        } else {
            Self::Mini
        }
    }
}

/// What carries over from one lock to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// Locks in a row that cleared lines.
    pub clears_in_a_row: u16,
    /// Clears in a row that had four lines or a spin, or were perfect where the rules count that.
    pub difficult_clears: u16,
}

impl Chain {
    /// Leaves [`Clear::dug`] to the caller.
    #[inline]
    pub fn advance(&mut self, rules: &RuleSet, lines: u8, spin: Spin, perfect: bool) -> Clear {
        if lines == 0 {
            self.clears_in_a_row = 0;
            return Clear { spin, ..Clear::default() };
        }
        let difficult = lines >= 4 || spin != Spin::None || perfect && rules.perfect_is_difficult;
        let (back_to_back, ended_chain) =
            if difficult { (self.difficult_clears, 0) } else { (0, self.difficult_clears) };
        let clear = Clear { lines, spin, combo: self.clears_in_a_row, back_to_back, ended_chain, perfect, dug: false };
        self.clears_in_a_row = self.clears_in_a_row.saturating_add(1);
        self.difficult_clears = back_to_back.saturating_add(difficult.into());
        clear
    }

    /// Whether another difficult clear would be back-to-back.
    pub fn is_primed(self) -> bool {
        self.difficult_clears > 0
    }
}

/// What one lock achieved, which may be nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clear {
    /// Above four only if the starting board had full rows.
    pub lines: u8,
    pub spin: Spin,
    /// 0 on the first clear in a row.
    pub combo: u16,
    /// For a difficult clear, how many others came just before it.
    pub back_to_back: u16,
    /// For any other clear, how many difficult ones came just before it.
    pub ended_chain: u16,
    pub perfect: bool,
    /// Whether one of its rows held a garbage cell.
    pub dug: bool,
}

/// The tables are by lines cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Points {
    pub plain: [u64; 5],
    pub mini_spin: [u64; 5],
    pub full_spin: [u64; 5],
    pub back_to_back_percent: u64,
    /// For each step of one.
    pub combo: u64,
    pub perfect: [u64; 5],
    pub perfect_back_to_back_tetris: u64,
    /// For each row, at any level.
    pub soft_drop: u64,
    pub hard_drop: u64,
}

impl Points {
    pub fn of(&self, clear: Clear, level: u32) -> u64 {
        let (lines, is_back_to_back) = (usize::from(clear.lines.min(4)), clear.back_to_back > 0);
        let base = [&self.plain, &self.mini_spin, &self.full_spin][clear.spin as usize][lines];
        let base = if is_back_to_back { base * self.back_to_back_percent / 100 } else { base };
        let perfect =
            if lines == 4 && is_back_to_back { self.perfect_back_to_back_tetris } else { self.perfect[lines] };
        (base + self.combo * u64::from(clear.combo) + u64::from(clear.perfect) * perfect) * u64::from(level)
    }
}

/// The running totals of one game. Records store them under these names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// Time in play, without countdowns.
    pub time_ms: u32,
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub keys: u32,
    /// Presses above the fewest that would have done.
    pub faults: u32,
    /// Clears of one to four lines without a spin.
    pub clears: [u32; 4],
    /// Full and mini spins that cleared lines.
    pub spins: u32,
    pub back_to_backs: u32,
    pub perfect_clears: u32,
    pub best_combo: u32,
    pub attack: u32,
    pub garbage_cleared: u32,
    /// The time at which each of the first ten tens of lines was reached.
    pub splits_ms: ArrayVec<u32, 10>,
}

impl Stats {
    pub fn count(&mut self, clear: Clear, attack: u32) {
        self.pieces += 1;
        self.lines += u32::from(clear.lines);
        match (clear.lines, clear.spin) {
            (0, _) => return,
            (lines, Spin::None) => self.clears[usize::from(lines.min(4)) - 1] += 1,
            _ => self.spins += 1,
        }
        self.back_to_backs += u32::from(clear.back_to_back > 0);
        self.perfect_clears += u32::from(clear.perfect);
        self.best_combo = self.best_combo.max(clear.combo.into());
        self.attack = self.attack.saturating_add(attack);
        while !self.splits_ms.is_full() && self.splits_ms.len() < self.lines as usize / 10 {
            self.splits_ms.push(self.time_ms);
        }
    }

    /// Attack a minute, in hundredths like the next two.
    pub fn apm(&self) -> u64 {
        rate(self.attack.into(), 60_000, self.time_ms)
    }

    /// Attack a piece.
    pub fn app(&self) -> u64 {
        rate(self.attack.into(), 1, self.pieces)
    }

    /// Rows of attack and of garbage cleared, in 100 seconds.
    pub fn vs(&self) -> u64 {
        rate(u64::from(self.attack) + u64::from(self.garbage_cleared), 100_000, self.time_ms)
    }

    /// These and those of a later round. The splits stay the first round's.
    pub fn plus(&self, later: &Self) -> Self {
        Self {
            time_ms: self.time_ms.saturating_add(later.time_ms),
            score: self.score.saturating_add(later.score),
            lines: self.lines + later.lines,
            pieces: self.pieces + later.pieces,
            keys: self.keys + later.keys,
            faults: self.faults + later.faults,
            clears: std::array::from_fn(|size| self.clears[size] + later.clears[size]),
            spins: self.spins + later.spins,
            back_to_backs: self.back_to_backs + later.back_to_backs,
            perfect_clears: self.perfect_clears + later.perfect_clears,
            best_combo: self.best_combo.max(later.best_combo),
            attack: self.attack.saturating_add(later.attack),
            garbage_cleared: self.garbage_cleared + later.garbage_cleared,
            splits_ms: if self.time_ms == 0 { later } else { self }.splits_ms.clone(),
        }
    }
}

/// How much of `amount` falls to `unit` out of `total`, in hundredths.
fn rate(amount: u64, unit: u64, total: u32) -> u64 {
    (100 * amount * unit).checked_div(total.into()).unwrap_or(0)
}
