//! The plainest way in which one placement is worse than another, seen from the two boards alone.

use super::{
    Aim,
    shape::{Concern, Shape},
};
use crate::{
    rules::well::Spin,
    search::bot::{field::Field, moves::Move, situation::Situation},
};

/// Less than this much more of [`Shape::roughness`] is not worth a word.
const ROUGHER: f32 = 4.0;
/// A piece makes a tower if it adds this many rows and leaves the stack this high. Strong players build lower ones.
const TOWER_ROWS: u32 = 3;
const HIGH_ROWS: u32 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    MissedSpin,
    MissedTetris,
    Holes(u32),
    BrokenBackToBack,
    MissedClear,
    /// One in the garbage. The player's own were charged to the pieces that made them.
    BuriedHole,
    Shaft,
    Height,
    Roughness,
    /// It shows only in what the next pieces can do. Never that of a costly placement.
    Queue,
}

impl Flaw {
    pub(super) fn of(situation: &Situation, aim: Aim, played: Move, best: Move) -> Self {
        let (before, concern) = (Field::from(&situation.board), Concern::of(&situation.board, aim.lines_left()));
        let [(own_lines, own), (best_lines, bots)] = [played, best].map(|Move { placement, .. }| {
            let (mut field, mut concern) = (before, concern);
            (concern.place(&mut field, placement), Shape::of(&field, concern))
        });
        let before = Shape::of(&before, concern);
        let is_hard = |lines, made: Move| lines == 4 || lines > 0 && made.spin != Spin::None;
        let (is_attack, own_is_hard, best_is_hard) =
            (aim == Aim::Attack, is_hard(own_lines, played), is_hard(best_lines, best));
        let breaks_chain =
            situation.chain.is_primed() && own_lines > 0 && !own_is_hard && (best_lines == 0 || best_is_hard);
        match () {
            _ if is_attack && best_is_hard && !own_is_hard && best_lines < 4 => Self::MissedSpin,
            _ if own.holes > before.holes.max(bots.holes) => Self::Holes(own.holes - before.holes),
            _ if best_lines == 4 && !own_is_hard => Self::MissedTetris,
            _ if is_attack && breaks_chain => Self::BrokenBackToBack,
            _ if own.height >= (before.height.max(bots.height) + TOWER_ROWS).max(HIGH_ROWS) => Self::Height,
            _ if own.cover > before.cover.max(bots.cover) => Self::BuriedHole,
            _ if best_lines > own_lines => Self::MissedClear,
            _ if own.shaft_rows > before.shaft_rows.max(bots.shaft_rows) => Self::Shaft,
            _ if own.roughness >= bots.roughness + ROUGHER => Self::Roughness,
            _ => Self::Queue,
        }
    }
}
