//! What a stage needs to know of a game in order to answer it, whether that is in a well or in the pit.

use arrayvec::ArrayVec;

use crate::{
    render::picture::Colour,
    rules::{
        pit,
        well::{Clear, Ending, Spin},
    },
    world::{Appearance, GameView, PitView, palette},
};

/// No answer of a stage lasts longer, and a seek replays more than this.
pub const LONGEST_MS: u32 = 4000;
/// More than can still show at ten a second.
const MAX_CLEARS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Clear,
    /// Or, in the pit, two layers or more.
    FourLines,
    Spin,
    AllClear,
}

impl Moment {
    pub fn of(clear: Clear) -> Self {
        match clear {
            Clear { perfect: true, .. } => Self::AllClear,
            Clear { spin: Spin::Mini | Spin::Full, .. } => Self::Spin,
            Clear { lines: 4.., .. } => Self::FourLines,
            _ => Self::Clear,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Feat {
    pub moment: Moment,
    pub lines: u8,
    pub combo: u16,
}

/// Each event comes with its age.
pub struct StageEvents {
    pub now: u32,
    pub danger: f32,
    pub ending: Option<(u32, Ending)>,
    pub last_lock: Option<(u32, Colour)>,
    clears: ArrayVec<(u32, Feat), MAX_CLEARS>,
}

impl StageEvents {
    /// Newest first.
    pub fn clears(&self) -> impl Iterator<Item = (u32, Feat)> + Clone {
        self.clears.iter().copied()
    }

    pub fn of_well(view: GameView, appearance: Appearance) -> Self {
        let feat = |clear: Clear| Feat { moment: Moment::of(clear), lines: clear.lines, combo: clear.combo };

        let colour = |piece| palette::piece_colour(piece, appearance);
        Self {
            now: view.recent.now,
            danger: view.danger(),
            ending: view.game().ending().map(|ending| (view.ended_ms().unwrap_or(LONGEST_MS), ending)),
            last_lock: view.locks().next().map(|(age_ms, lock)| (age_ms, colour(lock.placement.piece))),
            clears: view.clears().map(|(age_ms, lock)| (age_ms, feat(lock.clear))).take(MAX_CLEARS).collect(),
        }
    }

    /// A layer takes more work than a line, so it is answered as two lines in a run of clears would be.
    pub fn of_pit(view: PitView, appearance: Appearance) -> Self {
        let feat = |lock: pit::Lock| {
            let moment = match lock.lines() {
                _ if lock.perfect => Moment::AllClear,
                1 => Moment::Clear,
                _ => Moment::FourLines,
            };
            Feat { moment, lines: 2 * lock.lines(), combo: 4 * u16::from(lock.lines()) }
        };

        let colour = |lock: pit::Lock| palette::layer_colour(lock.pose.corner[2] as usize, appearance);
        Self {
            now: view.recent.now,
            danger: view.danger(),
            ending: view.pit.ending().map(|ending| (view.ended_ms().unwrap_or(LONGEST_MS), ending)),
            last_lock: view.locks().next().map(|(age_ms, lock)| (age_ms, colour(lock))),
            clears: view.clears().map(|(age_ms, lock)| (age_ms, feat(lock))).take(MAX_CLEARS).collect(),
        }
    }
}
