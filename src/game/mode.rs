//! What a game is played for: its goal, its speed and how it starts.

use super::{Board, Handling, Rules, Stats};

const MARATHON_LINES: u32 = 150;
const ULTRA_MS: u32 = 120_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Marathon {
        start_level: u8,
        endless: bool,
    },
    Classic,
    Sprint {
        lines: u8,
    },
    Ultra,
    Dig {
        rows: u8,
    },
    /// `gravity` is the level whose speed is used, or 0 for none.
    Zen {
        gravity: u8,
    },
    /// `rank` is the opponent's place on the ladder from 1, or 0 for a person or another program.
    Versus {
        rank: u8,
    },
}

impl Mode {
    pub const MARATHON: Self = Self::Marathon { start_level: 1, endless: false };
    /// Every mode with its usual goal, in menu order.
    pub const DEFAULTS: [Self; 7] = [
        Self::MARATHON,
        Self::Classic,
        Self::Sprint { lines: 40 },
        Self::Ultra,
        Self::Dig { rows: 10 },
        Self::Zen { gravity: 1 },
        Self::Versus { rank: 1 },
    ];
    pub const SPRINT_GOALS: [u8; 3] = [20, 40, 100];
    pub const DIG_GOALS: [u8; 3] = [10, 18, 100];
    pub const RANKS: u8 = 8;

    /// The name on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Marathon { .. } => "marathon",
            Self::Classic => "classic",
            Self::Sprint { .. } => "sprint",
            Self::Ultra => "ultra",
            Self::Dig { .. } => "dig",
            Self::Zen { .. } => "zen",
            Self::Versus { .. } => "versus",
        }
    }

    /// Its place in [`Mode::DEFAULTS`].
    pub fn index(self) -> usize {
        Self::DEFAULTS.iter().position(|other| other.name() == self.name()).expect("every mode has a default")
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::DEFAULTS.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name.trim()))
    }

    pub fn rules(self) -> Rules {
        if self == Self::Classic { Rules::Classic } else { Rules::Guideline }
    }

    pub fn players(self) -> usize {
        if matches!(self, Self::Versus { .. }) { 2 } else { 1 }
    }

    pub fn start_level(self) -> u32 {
        match self {
            Self::Marathon { start_level, .. } => start_level.into(),
            _ => 1,
        }
    }

    pub fn levels_up(self) -> bool {
        matches!(self, Self::Marathon { .. } | Self::Classic)
    }

    /// Whether the clock decides the result, so that a pause must not become thinking time.
    pub fn is_timed(self) -> bool {
        matches!(self, Self::Sprint { .. } | Self::Ultra | Self::Dig { .. })
    }

    pub fn is_zen(self) -> bool {
        matches!(self, Self::Zen { .. })
    }

    pub fn time_limit_ms(self) -> Option<u32> {
        (self == Self::Ultra).then_some(ULTRA_MS)
    }

    /// The lines, or in Dig the rows of garbage, still to clear. `None` where there is no such goal.
    pub fn lines_left(self, stats: &Stats) -> Option<u32> {
        match self {
            Self::Marathon { endless: false, .. } => Some(MARATHON_LINES.saturating_sub(stats.lines)),
            Self::Sprint { lines } => Some(u32::from(lines).saturating_sub(stats.lines)),
            Self::Dig { rows } => Some(u32::from(rows).saturating_sub(stats.garbage_cleared)),
            _ => None,
        }
    }
}

/// What happens after a finesse fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coach {
    #[default]
    Off,
    /// The shortest keys are shown.
    Show,
    /// They are shown, and the piece is given back.
    Retry,
}

/// Everything that decides a game before its first key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    pub seed: u64,
    /// One for each player. The second matters only in Versus.
    pub handling: [Handling; 2],
    pub board: Board,
    pub coach: Coach,
    /// Ticks before GO, in which keys charge but nothing moves.
    pub countdown_ms: u16,
}

impl Setup {
    /// An empty well with default handling, no coach and no countdown.
    pub fn new(mode: Mode, seed: u64) -> Self {
        let handling = [Handling::default(); 2];
        Self { mode, seed, handling, board: Board::default(), coach: Coach::Off, countdown_ms: 0 }
    }

    /// The seat of the player at this machine.
    pub fn home_seat(&self) -> usize {
        0
    }
}
