//! What a lock is worth, in points and in garbage.

use arrayvec::ArrayVec;

use super::{Board, Piece, Placement, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// Whether the last clear was four lines or a spin.
    pub difficult: bool,
}

impl Chain {
    pub fn advance(&mut self, lines: u8, spin: Spin, board_is_empty: bool) -> Clear {
        if lines == 0 {
            self.clears_in_a_row = 0;
            return Clear { spin, ..Clear::default() };
        }
        let difficult = lines >= 4 || spin != Spin::None;
        let back_to_back = difficult && self.difficult;
        let clear = Clear { lines, spin, combo: self.clears_in_a_row, back_to_back, perfect: board_is_empty };
        *self = Self { clears_in_a_row: self.clears_in_a_row.saturating_add(1), difficult };
        clear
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
    pub back_to_back: bool,
    pub perfect: bool,
}

impl Clear {
    pub fn points(self, rules: Rules, level: u32) -> u64 {
        let lines = usize::from(self.lines.min(4));
        let base: u64 = match self.spin {
            Spin::None => [0, 100, 300, 500, 800][lines],
            Spin::Mini => [100, 200, 400][lines.min(2)],
            Spin::Full => [400, 800, 1200, 1600][lines.min(3)],
        };
        let bonus = match rules {
            Rules::Classic => 0,
            Rules::Guideline => {
                let perfect = match (self.perfect, lines, self.back_to_back) {
                    (false, ..) => 0,
                    (true, 4, true) => 3200,
                    (true, ..) => [0, 800, 1200, 1800, 2000][lines],
                };
                u64::from(self.back_to_back) * base / 2 + 50 * u64::from(self.combo) + perfect
            }
        };
        (base + bonus) * u64::from(level)
    }

    /// Rows of garbage sent.
    pub fn attack(self) -> u8 {
        const COMBO: [u8; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
        if self.perfect {
            return 10;
        }
        let lines = usize::from(self.lines.min(4));
        let base = if self.spin == Spin::Full { 2 * lines as u8 } else { [0, 0, 1, 2, 4][lines] };
        base + u8::from(self.back_to_back) + COMBO[usize::from(self.combo).min(COMBO.len() - 1)]
    }
}

/// The running totals of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// Full and mini T-spins that cleared lines.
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
    pub fn count(&mut self, clear: Clear) {
        self.pieces += 1;
        self.lines += u32::from(clear.lines);
        match (clear.lines, clear.spin) {
            (0, _) => return,
            (lines, Spin::None) => self.clears[usize::from(lines.min(4)) - 1] += 1,
            _ => self.spins += 1,
        }
        self.back_to_backs += u32::from(clear.back_to_back);
        self.perfect_clears += u32::from(clear.perfect);
        self.best_combo = self.best_combo.max(clear.combo.into());
        self.attack += u32::from(clear.attack());
        while !self.splits_ms.is_full() && self.splits_ms.len() < self.lines as usize / 10 {
            self.splits_ms.push(self.time_ms);
        }
    }
}
