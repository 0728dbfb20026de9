//! Rule sets, as data. The play loop reads their fields, and never asks which one it has.
//!
//! Whatever changes what an input does is a new revision. Replays name theirs, so no revision is ever edited or removed.

use serde::{Deserialize, Serialize};

use super::{
    Board, Chain, HEIGHT, Kicks, MAX_PREVIEWS, Piece, Placement, Rotation, Spin, Turn, VISIBLE_ROWS,
    attack::{Attack, Combo, Growth, Perfect},
    garbage::Delivery,
    rotation::IN_PLACE,
    scoring::Points,
};

/// The highest level that a game can start on. Gravity stops growing one level before it.
pub const MAX_LEVEL: u8 = 20;
/// Twenty rows in 1/60 s.
pub(super) const TWENTY_G_ROW_US: u32 = 833;
/// What a soft drop multiplies where nothing else moves the piece.
const WEIGHTLESS_ROW_US: u32 = 1_000_000;
pub(super) const GUIDELINE_LOCK_MS: u16 = 500;
pub(super) const GUIDELINE_RESETS: u8 = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSet {
    pub name: &'static str,
    pub revision: u8,
    pub spawn: Spawn,
    /// Whether, after a lock that cleared a line, a new piece whose place is taken is lifted until it fits.
    pub lifts_after_clear: bool,
    pub randomiser: Randomiser,
    /// `None` leaves their number to the player.
    pub fixed_previews: Option<usize>,
    pub has_hold: bool,
    /// Whether the player may be shown where the piece will land.
    pub has_ghost: bool,
    /// Whether turns use the player's kick table. Otherwise they fit where they are or fail, and there is no half turn.
    pub has_kicks: bool,
    pub gravity: Gravity,
    pub locking: Locking,
    /// Whether a piece that locks wholly above the well ends the game.
    pub has_lock_out: bool,
    /// From a lock to the next piece, and what a clear adds to that.
    pub entry_delay_ms: u16,
    pub clear_delay_ms: u16,
    pub spin_test: SpinTest,
    /// Whether a perfect clear keeps a back-to-back chain going, as four lines and spins do.
    pub perfect_is_difficult: bool,
    pub points: Points,
    pub attack: Attack,
    pub delivery: Delivery,
    /// A kick upwards counts as touchdown and needs a reset, or an I could hover for ever.
    pub lifts_need_resets: bool,
    /// At 20 G, and under an instant soft drop, a piece comes to rest after every move and each cell of a slide.
    pub falls_between_moves: bool,
    /// With initial actions on, held keys act at the end of every countdown, and not only the first.
    pub acts_on_resuming: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spawn {
    /// Flat side down with `gap` rows between it and the well, and then one row lower if there is room.
    AboveRim { gap: u8 },
    /// Flat side up, in the well's top rows.
    InsideRim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Randomiser {
    Bag,
    Uniform,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gravity {
    /// Only a drop moves or locks a piece.
    None,
    /// Microseconds a row, from level 1 on.
    Levels(&'static [u32]),
    Lines {
        first_ms: u32,
        less_ms_a_line: u32,
        least_ms: u32,
    },
    /// In thousandths of a row a second, up to 20 G.
    Clock {
        first: u32,
        growth: Growth,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locking {
    /// After resting this long. Each move starts the time again, and spends a reset.
    Delay { ms: u16, resets: u8 },
    /// On the step of gravity that finds the piece unable to fall.
    OnStep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpinTest {
    None,
    /// A T with three of its corners blocked.
    ThreeCorners,
    /// That, or else as a mini any piece that cannot move in any direction.
    CornersOrStuck,
}

impl SpinTest {
    /// Judges a piece that a turn has just brought to `to`, by the kick with this index.
    pub fn judge(self, board: &Board, to: Placement, turn: Turn, kick: usize) -> Spin {
        match (self, Spin::after_turn(board, to, kick == 4 && turn != Turn::Half)) {
            (Self::None, _) => Spin::None,
            (Self::CornersOrStuck, Spin::None) if board.holds_fast(to) => Spin::Mini,
            (_, by_corners) => by_corners,
        }
    }
}

const GUIDELINE_1: RuleSet = RuleSet {
    name: "guideline",
    revision: 1,
    spawn: Spawn::AboveRim { gap: 0 },
    lifts_after_clear: false,
    randomiser: Randomiser::Bag,
    fixed_previews: None,
    has_hold: true,
    has_ghost: true,
    has_kicks: true,
    // `(0.8 - 0.007 * (level - 1)) ^ (level - 1)` seconds, up to 20 G.
    gravity: Gravity::Levels(&[
        1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152, 42_976, 28_218,
        18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 833,
    ]),
    locking: Locking::Delay { ms: GUIDELINE_LOCK_MS, resets: GUIDELINE_RESETS },
    has_lock_out: true,
    entry_delay_ms: 0,
    clear_delay_ms: 0,
    spin_test: SpinTest::ThreeCorners,
    perfect_is_difficult: false,
    points: Points {
        plain: [0, 100, 300, 500, 800],
        mini_spin: [100, 200, 400, 400, 400],
        full_spin: [400, 800, 1200, 1600, 1600],
        back_to_back_percent: 150,
        combo: 50,
        perfect: [0, 800, 1200, 1800, 2000],
        perfect_back_to_back_tetris: 3200,
        soft_drop: 1,
        hard_drop: 2,
    },
    attack: Attack {
        plain: [0, 0, 1, 2, 4],
        full_spin: [0, 2, 4, 6, 8],
        back_to_back: 1,
        combo: Combo::Adds(&[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
        perfect: Perfect::Alone(10),
        digging: 0,
        surge_from: None,
        late: None,
    },
    delivery: Delivery { travel_ms: 0, cap: u32::MAX, opener_pieces: 0, draws_gap_on_arrival: false },
    lifts_need_resets: false,
    falls_between_moves: false,
    acts_on_resuming: false,
};

const CLASSIC_1: RuleSet = RuleSet {
    name: "classic",
    spawn: Spawn::InsideRim,
    randomiser: Randomiser::Uniform,
    fixed_previews: Some(2),
    has_hold: false,
    has_kicks: false,
    gravity: Gravity::Lines { first_ms: 400, less_ms_a_line: 3, least_ms: 50 },
    locking: Locking::OnStep,
    has_lock_out: false,
    spin_test: SpinTest::None,
    points: Points {
        back_to_back_percent: 100,
        combo: 0,
        perfect: [0; 5],
        perfect_back_to_back_tetris: 0,
        soft_drop: 0,
        ..GUIDELINE_1.points
    },
    ..GUIDELINE_1
};

pub const GUIDELINE: RuleSet =
    RuleSet { revision: 2, lifts_need_resets: true, falls_between_moves: true, acts_on_resuming: true, ..GUIDELINE_1 };
pub const CLASSIC: RuleSet = RuleSet { revision: 2, falls_between_moves: true, acts_on_resuming: true, ..CLASSIC_1 };

const LEAGUE_1: RuleSet = RuleSet {
    name: "league",
    revision: 1,
    gravity: Gravity::Clock { first: 1200, growth: Growth { after_ms: 120_000, thousandths_a_second: 210 } },
    spin_test: SpinTest::CornersOrStuck,
    perfect_is_difficult: true,
    attack: Attack {
        plain: [0, 0, 1, 2, 4],
        full_spin: [0, 2, 4, 6, 4],
        back_to_back: 1,
        combo: Combo::Multiplies { else_rows_at: [2, 6, 16, 43] },
        perfect: Perfect::Extra(5),
        digging: 1,
        surge_from: Some(5),
        late: Some(Growth { after_ms: 180_000, thousandths_a_second: 8 }),
    },
    delivery: Delivery { travel_ms: 333, cap: 8, opener_pieces: 14, draws_gap_on_arrival: true },
    ..GUIDELINE
};

/// After TETR.IO's ranked play.
pub const LEAGUE: RuleSet = RuleSet {
    revision: 2,
    spawn: Spawn::AboveRim { gap: 1 },
    lifts_after_clear: true,
    has_lock_out: false,
    ..LEAGUE_1
};

/// What a match may be played under. The first is the default.
pub const VERSUS_RULES: [&RuleSet; 2] = [&GUIDELINE, &LEAGUE];

impl RuleSet {
    pub fn find(name: &str, revision: u8) -> Option<&'static Self> {
        const KNOWN: [&RuleSet; 6] = [&GUIDELINE_1, &CLASSIC_1, &LEAGUE_1, &GUIDELINE, &CLASSIC, &LEAGUE];
        KNOWN.into_iter().find(|rules| (rules.name, rules.revision) == (name, revision))
    }

    /// The lower of the two rows in which pieces appear.
    #[inline]
    pub fn spawn_row(&self) -> usize {
        match self.spawn {
            Spawn::AboveRim { gap } => VISIBLE_ROWS + usize::from(gap),
            Spawn::InsideRim => VISIBLE_ROWS - 2,
        }
    }

    /// The rows between the rim and those in which pieces appear, if they are above it.
    pub fn headroom(&self) -> usize {
        self.spawn_row().saturating_sub(VISIBLE_ROWS)
    }

    /// Whether a new piece would be lifted, after the locks that left this chain.
    #[inline]
    pub fn lifts_after(&self, chain: Chain) -> bool {
        self.lifts_after_clear && chain.clears_in_a_row > 0
    }

    /// Where a piece first appears, before any step down.
    pub fn spawn(&self, piece: Piece) -> Placement {
        let flat = Placement { piece, rotation: Rotation::North, x: if piece == Piece::O { 4 } else { 3 }, y: 0 };
        let row = self.spawn_row() as i8;
        match self.spawn {
            Spawn::AboveRim { .. } => flat.moved(0, row - flat.lowest_row()),
            Spawn::InsideRim => {
                let rotation = if matches!(piece, Piece::I | Piece::O) { Rotation::North } else { Rotation::South };
                let turned = Placement { rotation, ..flat };
                turned.moved(0, row + 1 - turned.sorted_cells()[3].1)
            }
        }
    }

    /// Where the player takes control of a new piece, or `None` if it is blocked out. `fits` tests the stack.
    pub fn enter_after(&self, chain: Chain, piece: Piece, fits: impl Fn(Placement) -> bool) -> Option<Placement> {
        let spawn = self.spawn(piece);
        let most_lift = if self.lifts_after(chain) { HEIGHT as i8 - 1 - spawn.sorted_cells()[3].1 } else { 0 };
        let spawn = (0..=most_lift).map(|lift| spawn.moved(0, lift)).find(|&lifted| fits(lifted))?;
        let stepped = spawn.moved(0, -1);
        Some(if self.spawn != Spawn::InsideRim && fits(stepped) { stepped } else { spawn })
    }

    /// The same with any lift that the rules have. For a piece that is in play, this is where it came in.
    pub fn enter(&self, board: &Board, piece: Piece) -> Option<Placement> {
        self.enter_after(Chain { clears_in_a_row: 1, difficult_clears: 0 }, piece, |placement| board.fits(placement))
    }

    /// Every place where a turn fits, in the order of trying, each with the index of its kick.
    pub fn turns(
        &self,
        kicks: Kicks,
        board: &Board,
        from: Placement,
        turn: Turn,
    ) -> impl Iterator<Item = (Placement, usize)> {
        let offsets = match turn {
            _ if self.has_kicks => kicks.offsets(from.piece, from.rotation, turn),
            Turn::Half => &[],
            _ => IN_PLACE,
        };
        let turned = Placement { rotation: from.rotation.turned(turn), ..from };
        offsets.iter().map(move |&(dx, dy)| turned.moved(dx, dy)).zip(0..).filter(|&(to, _)| board.fits(to))
    }

    pub fn row_us(&self, level: u32, lines: u32, clock_ms: u32) -> u32 {
        match self.gravity {
            Gravity::None => WEIGHTLESS_ROW_US,
            Gravity::Levels(curve) => curve[(level as usize).clamp(1, curve.len()) - 1],
            Gravity::Lines { first_ms, less_ms_a_line, least_ms } => {
                1000 * first_ms.saturating_sub(lines.saturating_mul(less_ms_a_line)).max(least_ms)
            }
            Gravity::Clock { first, growth } => {
                ((1_000_000_000 / (u64::from(first) + growth.thousandths(clock_ms))) as u32).max(TWENTY_G_ROW_US)
            }
        }
    }

    /// How many previews are shown to a player who asked for `wanted`.
    pub fn previews(&self, wanted: usize) -> usize {
        self.fixed_previews.unwrap_or(wanted.clamp(1, MAX_PREVIEWS))
    }
}

/// A file holds a rule set as its name and revision.
pub mod by_name {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::RuleSet;

    pub fn serialize<S: Serializer>(rules: &&RuleSet, to: S) -> Result<S::Ok, S::Error> {
        (rules.name, rules.revision).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<&'static RuleSet, D::Error> {
        let (name, revision) = <(String, u8)>::deserialize(from)?;
        RuleSet::find(&name, revision).ok_or_else(|| Error::custom(format!("unknown rules {name} {revision}")))
    }
}
