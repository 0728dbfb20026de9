//! What a clear is worth in rows of garbage.

use super::{Clear, Spin};

/// The multiplier that changes nothing.
const THOUSAND: u64 = 1000;

/// The tables are by lines cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    pub plain: [u8; 5],
    pub full_spin: [u8; 5],
    pub back_to_back: u8,
    pub combo: Combo,
    pub perfect: Perfect,
    /// Added to a spin or four lines that take a garbage cell with them.
    pub digging: u8,
    /// The shortest chain of difficult clears that is released as a surge when it ends.
    pub surge_from: Option<u16>,
    pub late: Option<Growth>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Combo {
    /// The last step stands for all later ones.
    Adds(&'static [u8]),
    /// Each step adds a quarter. A clear that is worth nothing gains a row at each of these steps instead.
    Multiplies { else_rows_at: [u16; 4] },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Perfect {
    /// In place of all the rest.
    Alone(u8),
    /// As a part of its own.
    Extra(u8),
}

/// A number that grows with every whole second of a long round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    pub after_ms: u32,
    pub thousandths_a_second: u32,
}

impl Growth {
    pub fn thousandths(self, clock_ms: u32) -> u64 {
        u64::from(clock_ms.saturating_sub(self.after_ms) / 1000) * u64::from(self.thousandths_a_second)
    }
}

/// The rows of one lock, in the order in which they leave: three of a surge, the clear, and a perfect clear. Each
/// part cancels and arrives by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts(pub(super) [u32; 5]);

impl Parts {
    pub(super) fn whole(rows: u32) -> Self {
        Self([0, 0, 0, rows, 0])
    }

    pub fn rows(self) -> u32 {
        self.0.into_iter().fold(0, u32::saturating_add)
    }

    /// As the receiver's queue takes them.
    pub fn attacks(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().filter(|&rows| rows > 0).map(|rows| rows.min(u8::MAX.into()) as u8)
    }
}

impl Attack {
    pub fn of(&self, clear: Clear, clock_ms: u32) -> Parts {
        let lines = usize::from(clear.lines.min(4));
        let base = if clear.spin == Spin::Full { self.full_spin } else { self.plain }[lines];
        let base = u64::from(base + u8::from(clear.back_to_back > 0) * self.back_to_back);
        let quarters = match self.combo {
            Combo::Adds(steps) => 4 * (base + u64::from(steps[usize::from(clear.combo).min(steps.len() - 1)])),
            Combo::Multiplies { else_rows_at } if base == 0 => {
                4 * else_rows_at.into_iter().filter(|&step| clear.combo >= step).count() as u64
            }
            Combo::Multiplies { .. } => base * (4 + u64::from(clear.combo)),
        };
        let multiplier = self.multiplier(clock_ms);
        let late = |quarters: u64| (quarters * multiplier / (4 * THOUSAND)).min(i32::MAX as u64) as u32;
        let perfect = match self.perfect {
            _ if !clear.perfect => 0,
            Perfect::Alone(rows) => return Parts([0, 0, 0, 0, late(4 * u64::from(rows))]),
            Perfect::Extra(rows) => late(4 * u64::from(rows)),
        };
        let digs = clear.dug && (lines == 4 || clear.spin != Spin::None);
        let surge = late(4 * u64::from(self.surge(clear.ended_chain)));
        let third = (surge + 1) / 3;
        Parts([third, third, surge - 2 * third, late(quarters) + u32::from(u8::from(digs) * self.digging), perfect])
    }

    /// The rows that a chain of this many difficult clears has stored, before the multiplier.
    pub fn surge(&self, chain: u16) -> u16 {
        if self.surge_from.is_some_and(|shortest| chain >= shortest) { chain - 1 } else { 0 }
    }

    /// In thousandths.
    pub fn multiplier(&self, clock_ms: u32) -> u64 {
        THOUSAND + self.late.map_or(0, |growth| growth.thousandths(clock_ms))
    }
}
