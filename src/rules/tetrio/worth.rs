//! What TETR.IO gives for a lock, in points and in rows of attack.

use super::{engine::Reading, garbage::Garbage, options::Options};
use crate::rules::well::Spin;

/// Both are by spin, and then by lines.
const POINTS: [[u16; 5]; 3] = [[0, 100, 300, 500, 800], [100, 200, 400, 800, 1600], [400, 800, 1200, 1600, 2600]];
const ROWS: [[u8; 5]; 3] = [[0, 0, 1, 2, 4], [0, 0, 1, 2, 4], [0, 2, 4, 6, 10]];
const BACK_TO_BACK_POINTS: f64 = 1.5;
const COMBO_POINTS: f64 = 50.0;
const PERFECT_POINTS: f64 = 3500.0;
/// What each step of a combo adds to the multiplier.
const COMBO_STEP: f64 = 0.25;
/// A combo and a chain of levels are worth the logarithm of one plus their length times these.
const COMBO_LOG: f64 = 1.25;
const CHAIN_LOG: f64 = 0.8;
/// From the second clear in a row on.
const CLASSIC_COMBOS: &[u8] = &[0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const MODERN_COMBOS: &[u8] = &[0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4];

#[derive(Clone, Copy)]
pub struct Clear {
    pub lines: u8,
    pub spin: Spin,
    pub is_perfect: bool,
    /// Whether it took a row of garbage.
    pub has_dug: bool,
}

impl Clear {
    fn is_difficult(self) -> bool {
        self.lines >= 4 || self.lines > 0 && self.spin != Spin::None
    }
}

/// What carries over from one lock to the next.
#[derive(Default)]
pub struct Streaks {
    clears: u32,
    /// Difficult clears in a row.
    chain: u32,
    /// The chain that the latest lock ended.
    ended_chain: u32,
}

impl Streaks {
    pub fn has_just_cleared(&self) -> bool {
        self.clears > 0
    }

    pub fn advance(&mut self, options: &Options, clear: Clear) {
        self.ended_chain = 0;
        if clear.lines == 0 {
            self.clears = 0;
            return;
        }
        self.clears += 1;
        let for_perfect = if clear.is_perfect { options.allclear_b2b.into() } else { 0 };
        let for_itself = clear.is_difficult() && (for_perfect == 0 || options.allclear_b2b_dupes);
        match for_perfect + u32::from(for_itself) {
            0 => self.ended_chain = std::mem::take(&mut self.chain),
            links => self.chain = self.chain.saturating_add(links),
        }
    }

    /// For the clear that they were last advanced by, at level 1.
    pub fn points(&self, clear: Clear) -> f64 {
        let base = f64::from(POINTS[clear.spin as usize][usize::from(clear.lines)]);
        let factor = if clear.lines > 0 && self.chain > 1 { BACK_TO_BACK_POINTS } else { 1.0 };
        let perfect = if clear.is_perfect { PERFECT_POINTS } else { 0.0 };
        base * factor + COMBO_POINTS * f64::from(self.clears.saturating_sub(1)) + perfect
    }

    /// The same in rows, as the parts that leave one by one: three of a surge, the clear, and a perfect clear.
    pub fn attack(
        &self,
        options: &Options,
        reading: Reading,
        clear: Clear,
        multiplier: f64,
        garbage: &mut Garbage,
    ) -> [u16; 5] {
        if clear.lines == 0 {
            return [0; 5];
        }
        let digging = options.garbagespecialbonus && clear.has_dug && clear.is_difficult();
        let own = garbage.round(self.rows(options, reading, clear) * multiplier + f64::from(digging));
        let charged = self.ended_chain.saturating_sub(options.b2bcharge_at.into());
        let has_surge = options.b2bcharging && charged > 0;
        let stored = if has_surge { f64::from(charged) + f64::from(options.b2bcharge_base) } else { 0.0 };
        let surge = (stored * multiplier) as u16;
        let third = surge.saturating_add(1) / 3;
        let perfect = if clear.is_perfect { garbage.round(options.allclear_garbage * multiplier) } else { 0 };
        [third, third, surge - 2 * third, own, perfect]
    }

    fn rows(&self, options: &Options, reading: Reading, Clear { lines, spin, .. }: Clear) -> f64 {
        let spin = if (lines, spin, reading) == (4, Spin::Mini, Reading::Triangle) { Spin::Full } else { spin };
        let levels = (f64::from(self.chain.saturating_sub(1)) * CHAIN_LOG).ln_1p();
        let for_chain = match self.chain {
            0 | 1 => 0.0,
            3.. if options.b2bchaining => (1.0 + levels).floor() + (1.0 + levels.fract()) / 3.0,
            _ => 1.0,
        };
        let rows = f64::from(ROWS[spin as usize][usize::from(lines)]) + for_chain;
        let combo = self.clears - 1;
        let by_table = |table: &[u8]| rows + f64::from(table[(combo as usize - 1).min(table.len() - 1)]);
        let multiplied = rows * (1.0 + COMBO_STEP * f64::from(combo));
        match (options.combotable.as_str(), combo) {
            (_, 0) => rows,
            ("multiplier", 1) => multiplied,
            ("multiplier", _) => multiplied.max((f64::from(combo) * COMBO_LOG).ln_1p()),
            ("classic guideline", _) => by_table(CLASSIC_COMBOS),
            ("modern guideline", _) => by_table(MODERN_COMBOS),
            _ => rows,
        }
    }
}
