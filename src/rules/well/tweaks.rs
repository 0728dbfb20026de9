//! Changes to a rule set, and garbage that needs no opponent. Replays store these types under the names that they have
//! here.

use serde::{Deserialize, Serialize};

use super::{
    MAX_PREVIEWS, RuleSet,
    attack::Growth,
    rules::{GUIDELINE_LOCK_MS, GUIDELINE_RESETS, Gravity, Locking, Randomiser},
};

/// `None` leaves a rule as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tweaks {
    /// In thousandths of a row a second, and then what every second adds to that.
    pub gravity: Option<[u32; 2]>,
    pub lock_delay_ms: Option<u16>,
    pub lock_resets: Option<u8>,
    pub entry_delay_ms: Option<u16>,
    pub clear_delay_ms: Option<u16>,
    pub has_hold: Option<bool>,
    pub previews: Option<u8>,
    pub has_ghost: Option<bool>,
    pub randomiser: Option<Randomiser>,
}

impl Tweaks {
    /// 20 G.
    pub const MAX_GRAVITY: u32 = 1_200_000;
    pub const MAX_GROWTH: u32 = 10_000;
    pub const MAX_DELAY_MS: u16 = 5000;
    pub const MAX_RESETS: u8 = 250;
    /// The slowest that a piece falls if it falls at all: a row in ten seconds.
    const MIN_GRAVITY: u32 = 100;

    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    pub fn is_in_range(&self) -> bool {
        let delays = [self.lock_delay_ms, self.entry_delay_ms, self.clear_delay_ms];
        self.gravity.is_none_or(|[first, growth]| first <= Self::MAX_GRAVITY && growth <= Self::MAX_GROWTH)
            && delays.into_iter().flatten().all(|ms| ms <= Self::MAX_DELAY_MS)
            && self.lock_delay_ms != Some(0)
            && self.lock_resets.is_none_or(|resets| (1..=Self::MAX_RESETS).contains(&resets))
            && self.previews.is_none_or(|previews| usize::from(previews) <= MAX_PREVIEWS)
    }

    pub fn applied_to(&self, rules: &RuleSet) -> RuleSet {
        let gravity = match self.gravity {
            None => rules.gravity,
            Some([0, 0]) => Gravity::None,
            Some([first, thousandths_a_second]) => Gravity::Clock {
                first: first.max(Self::MIN_GRAVITY),
                growth: Growth { after_ms: 0, thousandths_a_second },
            },
        };
        let delay = |ms, resets| Locking::Delay {
            ms: self.lock_delay_ms.unwrap_or(ms),
            resets: self.lock_resets.unwrap_or(resets),
        };
        let locking = match rules.locking {
            Locking::Delay { ms, resets } => delay(ms, resets),
            Locking::OnStep if self.lock_delay_ms.is_none() && self.lock_resets.is_none() => Locking::OnStep,
            Locking::OnStep => delay(GUIDELINE_LOCK_MS, GUIDELINE_RESETS),
        };
        RuleSet {
            gravity,
            locking,
            entry_delay_ms: self.entry_delay_ms.unwrap_or(rules.entry_delay_ms),
            clear_delay_ms: self.clear_delay_ms.unwrap_or(rules.clear_delay_ms),
            has_hold: self.has_hold.unwrap_or(rules.has_hold),
            fixed_previews: self.previews.map(usize::from).or(rules.fixed_previews),
            has_ghost: self.has_ghost.unwrap_or(rules.has_ghost),
            randomiser: self.randomiser.unwrap_or(rules.randomiser),
            ..rules.clone()
        }
    }
}

/// The garbage that a well gets besides an opponent's. All zeros are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Barrage {
    /// Rows to dig through, which are fed in as in Dig.
    pub dig_rows: u16,
    /// From one attack to the next.
    pub interval_ms: u32,
    pub attack_rows: u8,
    /// The chance that the gap moves from one row of an attack to the next, whoever sent it.
    pub messiness_percent: u8,
    /// How much of what the player sends comes back.
    pub backfire_percent: u8,
}

impl Barrage {
    pub const MAX_DIG_ROWS: u16 = 999;
    pub const MAX_INTERVAL_MS: u32 = 120_000;
    pub const MAX_ATTACK_ROWS: u8 = 20;
    pub const MAX_BACKFIRE_PERCENT: u8 = 200;

    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    pub fn is_in_range(&self) -> bool {
        self.dig_rows <= Self::MAX_DIG_ROWS
            && self.interval_ms <= Self::MAX_INTERVAL_MS
            && self.attack_rows <= Self::MAX_ATTACK_ROWS
            && self.messiness_percent <= 100
            && self.backfire_percent <= Self::MAX_BACKFIRE_PERCENT
    }

    pub fn brings_attacks(&self) -> bool {
        self.interval_ms > 0 || self.backfire_percent > 0
    }

    /// From 1 to the whole interval, which it is on the tick of an attack.
    pub(super) fn until_attack_ms(&self, time_ms: u32) -> Option<u32> {
        Some(self.interval_ms - time_ms.checked_rem(self.interval_ms)?)
    }
}
