//! A review's judge: where the bot would have put a piece, how much worse the player's place was, and why.

mod outcome;
mod shape;
mod stacker;

pub use outcome::{Explanation, Line, Outcome, Reason, Step};
use shape::Shape;

use super::{
    field::Field,
    moves::Move,
    search::{Budget, Effort, Search},
    situation::Situation,
};
use crate::rules::well::{Placement, Spin};

/// Less than this much more of [`Shape::roughness`] is not worth a word.
const ROUGHER: f32 = 4.0;

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Spins and Tetrises, for points or against a rival.
    Attack,
    /// A stack that is easy to go on with, until any goal is reached.
    CleanStack { lines_left: Option<u32> },
}

/// The plainest way in which a placement is worse than the bot's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    MissedSpin,
    MissedTetris,
    Holes(u32),
    BrokenBackToBack,
    MissedClear,
    BuriedHole,
    Shaft,
    Height,
    Roughness,
    /// It shows only in what the next pieces can do. Never that of a costly placement.
    Queue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub best: Placement,
    /// In lines: of attack, or else to clear. 0 exactly when `best` is the player's own placement.
    pub loss: f32,
    pub flaw: Option<Flaw>,
}

impl Verdict {
    pub fn approving(played: Move) -> Self {
        Self { best: played.placement, loss: 0.0, flaw: None }
    }
}

pub struct Critic {
    search: Search,
    nodes: u32,
}

impl Critic {
    /// It judges `nodes` positions to find a move, and a quarter of that for each of the two that it compares.
    pub fn new(nodes: u32) -> Self {
        Self { search: Search::default(), nodes }
    }

    /// `choices` are the moves that the player could have made.
    pub fn judge(&mut self, situation: &Situation, aim: Aim, played: Move, choices: &[Move]) -> Verdict {
        let mut weigh = |moves: &[Move], nodes| match aim {
            Aim::Attack => self.search.weigh(situation, Some(moves), Effort::flawless(Budget::Nodes(nodes)), || false),
            Aim::CleanStack { lines_left } => stacker::weigh(situation, lines_left, moves, nodes),
        };
        let mut better = || {
            let (best, _) = weigh(choices, self.nodes)?;
            if best.placement.sorted_cells() == played.placement.sorted_cells() {
                return None;
            }
            // The search gave most of its attention to its favourites, so the two are looked at again on equal terms.
            let loss = weigh(&[best], self.nodes / 4)?.1 - weigh(&[played], self.nodes / 4)?.1;
            let loss = (loss * 100.0).round() / 100.0;
            (loss > 0.0).then(|| Verdict { best: best.placement, loss, flaw: Some(flaw(situation, aim, played, best)) })
        };
        better().unwrap_or(Verdict::approving(played))
    }

    /// `None` if there is no reason that can be shown.
    pub fn explain(situation: &Situation, played: Move, verdict: Verdict) -> Option<Explanation> {
        let reason = match verdict.flaw? {
            Flaw::MissedSpin | Flaw::MissedTetris => Reason::Attack,
            Flaw::Holes(_) => Reason::Holes,
            Flaw::BrokenBackToBack => Reason::Chain,
            Flaw::MissedClear => Reason::Lines,
            Flaw::BuriedHole => Reason::Cover,
            Flaw::Height => Reason::Height,
            Flaw::Shaft | Flaw::Roughness => Reason::Bumps,
            Flaw::Queue => return None,
        };
        let best = Move { placement: verdict.best, spin: Spin::None };
        Some(Explanation { reason, bots: Line::of(situation, &[best]), own: Line::of(situation, &[played]) })
    }
}

fn flaw(situation: &Situation, aim: Aim, played: Move, best: Move) -> Flaw {
    let lines_left = if let Aim::CleanStack { lines_left } = aim { lines_left } else { None };
    let before = Field::from(&situation.board);
    let [(own_lines, own), (best_lines, bots)] = [played, best].map(|Move { placement, .. }| {
        let mut field = before;
        let lines = field.place(placement);
        (lines, Shape::of(&field, lines_left.map(|left| left.saturating_sub(lines.into()))))
    });
    let before = Shape::of(&before, lines_left);
    let is_hard = |lines, made: Move| lines == 4 || lines > 0 && made.spin != Spin::None;
    let (is_attack, own_is_hard, best_is_hard) =
        (aim == Aim::Attack, is_hard(own_lines, played), is_hard(best_lines, best));
    let breaks_chain =
        situation.chain.is_primed() && own_lines > 0 && !own_is_hard && (best_lines == 0 || best_is_hard);
    match () {
        _ if is_attack && best_is_hard && !own_is_hard && best_lines < 4 => Flaw::MissedSpin,
        _ if own.holes > before.holes.max(bots.holes) => Flaw::Holes(own.holes - before.holes),
        _ if best_lines == 4 && !own_is_hard => Flaw::MissedTetris,
        _ if is_attack && breaks_chain => Flaw::BrokenBackToBack,
        _ if own.cover > before.cover.max(bots.cover) => Flaw::BuriedHole,
        _ if best_lines > own_lines => Flaw::MissedClear,
        _ if own.shaft_rows > before.shaft_rows.max(bots.shaft_rows) => Flaw::Shaft,
        _ if own.rows_too_high > before.rows_too_high.max(bots.rows_too_high) => Flaw::Height,
        _ if own.roughness >= bots.roughness + ROUGHER => Flaw::Roughness,
        _ => Flaw::Queue,
    }
}
