//! A review's judge: where the bot would have put a piece, how much worse the player's place was, and why.

mod bar;
mod explanation;
mod flaw;
mod outcome;
mod shape;
mod stacker;

use bar::Bar;
pub use bar::{Fate, NewHoles};
pub use explanation::Explanation;
pub use flaw::Flaw;
pub use outcome::{Line, Outcome, Reason, Step, Sums};

use super::{
    moves::Move,
    search::{Budget, Effort, Search},
    situation::Situation,
    way::Way,
};
use crate::rules::well::Placement;

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Spins and Tetrises, for points or against a rival.
    Attack,
    /// A stack that is easy to go on with, until any goal is reached.
    CleanStack { lines_left: Option<u32> },
}

impl Aim {
    pub fn lines_left(self) -> Option<u32> {
        if let Self::CleanStack { lines_left } = self { lines_left } else { None }
    }
}

/// A placement to be judged.
pub struct Case {
    pub situation: Situation,
    pub aim: Aim,
    pub played: Move,
    /// Whether it lost a game that is played for a clean stack.
    pub tops_out: bool,
    pub holes: Option<NewHoles>,
    /// The player's next few moves, for as long as they leave any of those holes.
    pub sequel: Vec<Move>,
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

    /// `choices` are the moves that the player could have made. `None` if the bot finds none better. Only a placement
    /// that deserves a mark is explained.
    pub fn judge(&mut self, case: &Case, choices: &[Move]) -> Option<(Verdict, Option<Explanation>)> {
        let &Case { ref situation, aim, played, holes, .. } = case;
        let best = self.weigh(situation, aim, choices, self.nodes)?.0.first()?;
        if best.placement.sorted_cells() == played.placement.sorted_cells() {
            return None;
        }
        // The search gave most of its attention to its favourites, so the two are looked at again on equal terms.
        let (bots, best_score) = self.weigh(situation, aim, &[best], self.nodes / 4)?;
        let (own, own_score) = self.weigh(situation, aim, &[played], self.nodes / 4)?;
        let loss = ((best_score - own_score) * 100.0).round() / 100.0;
        if loss <= 0.0 {
            return None;
        }
        let mut flaw = Flaw::of(situation, aim, played, best);
        let bar = Bar::of(aim, flaw, holes);
        let [bots, own] = [bots, own].map(|way| Vec::from_iter(way.moves()));
        let mut explanation = if loss >= bar.loss { Explanation::find(case, flaw, &bots, &own) } else { None };
        // This takes three more searches, so it comes last.
        if let (Some(_), Some(least)) = (&explanation, bar.attack_loss)
            && self.attack_loss(case, choices, best).is_some_and(|loss| loss < least)
        {
            explanation = None;
        }
        if let Some(explanation) = explanation.as_ref().filter(|_| flaw == Flaw::Queue || case.tops_out) {
            flaw = explanation.flaw(&bots);
        }
        Some((Verdict { best: best.placement, loss: case.real_cost(loss), flaw: Some(flaw) }, explanation))
    }

    /// What the placement loses if the game is played for attack, beside the best for that or else `best`.
    fn attack_loss(&mut self, case: &Case, choices: &[Move], best: Move) -> Option<f32> {
        let mut score = |moves: &[Move]| Some(self.weigh(&case.situation, Aim::Attack, moves, self.nodes / 4)?.1);
        Some(score(choices)?.max(score(&[best])?) - score(&[case.played])?)
    }

    fn weigh(&mut self, situation: &Situation, aim: Aim, moves: &[Move], nodes: u32) -> Option<(Way, f32)> {
        match aim {
            Aim::Attack => self.search.weigh(situation, Some(moves), Effort::flawless(Budget::Nodes(nodes)), || false),
            Aim::CleanStack { lines_left } => stacker::weigh(situation, lines_left, moves, nodes),
        }
    }
}

impl Case {
    /// In a race for lines, each row with a hole is one more to build, and no worse than that. Nothing costs more than
    /// the lines that were left.
    fn real_cost(&self, foreseen: f32) -> f32 {
        let Some(lines_left) = self.aim.lines_left() else { return foreseen };
        let cost = match self.holes.filter(|_| !self.tops_out) {
            Some(NewHoles { rows: rows @ 1.., fate: Fate::Stayed, .. }) => rows as f32,
            Some(NewHoles { rows, .. }) => foreseen.min(rows.max(1) as f32),
            None => foreseen,
        };
        cost.min(lines_left.max(1) as f32)
    }
}
