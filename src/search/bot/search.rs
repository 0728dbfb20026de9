//! Choosing a move: a beam search through the previews and hold.
//!
//! It goes one piece deeper at a time. Each depth gets an equal share of what is left of the budget, and spends it
//! on the best positions of the depth before.

mod state;
mod style;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
pub mod training;

use std::{
    cmp::Ordering,
    collections::{BinaryHeap, HashSet},
    time::Duration,
};

use arrayvec::ArrayVec;
use state::{State, Terms};
use style::DEFEAT;

use super::{
    features::{self, Inputs},
    moves::{Move, Moves},
    network::Layer,
    situation::{Bag, MAX_PREVIEWS, Situation},
    way::Way,
};
use crate::{
    rules::{
        Random,
        well::{Piece, VISIBLE_ROWS},
    },
    search::Progress,
};

/// What a line of attack is worth if it comes one piece later.
const DISCOUNT: f32 = 0.97;
/// The chance that a plan survives one more piece. Garbage upsets plans, so the positions on the way count too.
const PLAN_SURVIVAL: f32 = 0.9;
/// Bounds the memory of a long think at about 80 MB.
const MAX_CANDIDATES: usize = 2_000_000;

#[derive(Clone, Copy, Debug)]
pub enum Budget {
    /// Positions to judge. The same situation and seed then always give the same move.
    Nodes(u32),
    /// A deadline, and the clock that it is on.
    Until(Duration, fn() -> Duration),
}

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub budget: Budget,
    /// Each first move is misjudged by up to this many lines of attack.
    pub error: f32,
    pub seed: u64,
}

impl Effort {
    pub fn flawless(budget: Budget) -> Self {
        Self { budget, error: 0.0, seed: 0 }
    }
}

/// All that is needed to choose a move on another thread.
pub struct Question {
    pub situation: Situation,
    pub effort: Effort,
}

impl Question {
    pub fn answer(&self, search: &mut Search, progress: &Progress) -> Option<Move> {
        search.choose(&self.situation, self.effort, || progress.is_cancelled())
    }
}

/// A position whose moves are being tried.
#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// The part of the score that later moves cannot change.
    banked: f32,
    way: Way,
}

impl Node {
    /// The way here and one move on, as it would be on a board under which no garbage had risen.
    fn way_to(&self, mut played: Move) -> Way {
        played.placement.y = played.placement.y.saturating_sub_unsigned(self.state.raised_rows);
        self.way.then(played)
    }
}

/// A move that has been judged. Its position is worked out again if it is pursued, as few are.
#[derive(Clone, Copy)]
struct Candidate {
    score: f32,
    banked: f32,
    parent: u32,
    played: Move,
    lost: bool,
}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> Ordering {
        self.score.total_cmp(&other.score)
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

/// The positions pursued at one depth, and their moves.
#[derive(Default)]
struct Beam {
    nodes: Vec<Node>,
    candidates: Vec<Candidate>,
}

/// What is the same for every position at one depth.
struct Ply<'a> {
    dealt: Piece,
    terms: &'a Terms<'a>,
    /// The network's hidden units, with the pieces still to come already added.
    outlook: Layer,
    /// How much this depth counts.
    weight: f32,
    plan_survival: f32,
}

impl Ply<'_> {
    fn judge(&self, node: &Node, parent: usize, played: Move) -> Candidate {
        let mut state = node.state;
        let reward = state.advance(self.terms, self.dealt, played);
        let rim = VISIBLE_ROWS as i8 - node.state.unseen_rows as i8;
        // The first test spares the second, since a piece's cells begin at most two rows up its box.
        let is_above_well = played.placement.y >= rim - 2 && played.placement.lowest_row() >= rim;
        let lost = state.blocks_spawn(self.terms.rules) || is_above_well && self.terms.rules.has_lock_out;
        let value = DISCOUNT * if lost { DEFEAT } else { state.value(self.terms, &self.outlook) };
        let score = node.banked + self.weight * (reward + value);
        let banked = score - self.weight * self.plan_survival * value;
        Candidate { score, banked, parent: parent as u32, played, lost }
    }
}

/// Keeps its buffers from one move to the next, and nothing else.
#[derive(Default)]
pub struct Search {
    beam: Beam,
    previous: Beam,
    seen: HashSet<u64>,
    /// The spare piece is then always the one in play, and the only one that can be placed.
    lacks_hold: bool,
}

impl Search {
    /// The best move, or `None` if there is none. Gives a hasty answer once `abandoned` returns true.
    pub fn choose(&mut self, situation: &Situation, effort: Effort, abandoned: impl Fn() -> bool) -> Option<Move> {
        self.weigh(situation, None, effort, abandoned)?.0.first()
    }

    /// The best way with its score. `only` stands in for the moves that the situation offers.
    pub fn weigh(
        &mut self,
        situation: &Situation,
        only: Option<&[Move]>,
        effort: Effort,
        abandoned: impl Fn() -> bool,
    ) -> Option<(Way, f32)> {
        let mut queue = ArrayVec::<Piece, { MAX_PREVIEWS + 1 }>::new();
        if situation.held.is_some() || situation.previews.is_empty() {
            queue.push(situation.active.piece);
        }
        queue.extend(situation.previews.iter().copied());
        let (terms, state) = (Terms::of(situation), State::of(situation));
        self.lacks_hold = !situation.has_hold;
        let plan = Plan { terms, queue: &queue, bag: situation.bag, survival: PLAN_SURVIVAL };

        let (root, ply) = (self.begin(state), plan.ply(0));
        let mut random = Random::new(effort.seed ^ state.hash());
        let consider = |played| {
            let error = effort.error * random.below(1024) as f32 / 1024.0;
            self.beam.candidates.push(ply.judge(&Node { banked: error, ..root }, 0, played));
        };
        match only {
            Some(moves) => moves.iter().copied().for_each(consider),
            None => situation.for_each_move(consider),
        }
        self.deepen(&plan, effort.budget, abandoned)
    }

    fn begin(&mut self, state: State) -> Node {
        let root = Node { state, banked: 0.0, way: Way::default() };
        self.beam.nodes.clear();
        self.beam.candidates.clear();
        self.beam.nodes.push(root);
        root
    }

    /// Follows the first moves to the end of the queue, and returns the way that leads furthest and its score.
    fn deepen(&mut self, plan: &Plan, budget: Budget, abandoned: impl Fn() -> bool) -> Option<(Way, f32)> {
        let mut best = self.beam.best();
        let mut judged = self.beam.candidates.len();
        for depth in 1..plan.queue.len() {
            let depths_left = (plan.queue.len() - depth) as u32;
            let share = match budget {
                Budget::Nodes(nodes) => Budget::Nodes(nodes.saturating_sub(judged as u32) / depths_left),
                Budget::Until(end, clock) => {
                    let now = clock();
                    Budget::Until(now + end.saturating_sub(now) / depths_left, clock)
                }
            };
            self.step(plan.queue[depth - 1], &plan.ply(depth), share, &abandoned);
            judged += self.beam.candidates.len();
            best = self.beam.best().or(best);
        }
        best
    }

    /// Pursues the best candidates, which were made with `dealt`, until the budget is spent.
    fn step(&mut self, dealt: Piece, ply: &Ply, budget: Budget, abandoned: impl Fn() -> bool) {
        std::mem::swap(&mut self.beam, &mut self.previous);
        self.beam.nodes.clear();
        self.beam.candidates.clear();
        self.seen.clear();
        let mut ranked = BinaryHeap::from(std::mem::take(&mut self.previous.candidates));
        while let Some(candidate) = ranked.pop() {
            let node = self.previous.follow(ply.terms, dealt, candidate);
            // Another order of the same moves, with a better score, may have been here already.
            if candidate.lost || !self.seen.insert(node.state.hash()) {
                continue;
            }
            self.beam.nodes.push(node);
            self.beam.try_moves(ply, self.lacks_hold);
            let judged = self.beam.candidates.len();
            let spent = match budget {
                Budget::Nodes(nodes) => judged >= nodes as usize,
                Budget::Until(end, clock) => clock() >= end,
            };
            if spent || judged >= MAX_CANDIDATES || abandoned() {
                break;
            }
        }
        self.previous.candidates = ranked.into_vec();
    }
}

/// What one search looks through, and judges with.
struct Plan<'a> {
    terms: Terms<'a>,
    queue: &'a [Piece],
    bag: Bag,
    survival: f32,
}

impl Plan<'_> {
    fn ply(&self, depth: usize) -> Ply<'_> {
        let mut inputs = Inputs::default();
        features::describe_queue(&self.queue[depth + 1..], self.bag, &mut inputs);
        let outlook = self.terms.network.add(&Layer::default(), &inputs);
        let weight = (0..depth).fold(1.0, |weight, _| weight * DISCOUNT * self.survival);
        Ply { dealt: self.queue[depth], terms: &self.terms, outlook, weight, plan_survival: self.survival }
    }
}

impl Beam {
    /// Judges every move of the newest node.
    fn try_moves(&mut self, ply: &Ply, lacks_hold: bool) {
        let parent = self.nodes.len() - 1;
        let node = &self.nodes[parent];
        let first = if lacks_hold { node.state.spare } else { ply.dealt };
        for piece in [first].into_iter().chain(Some(node.state.spare).filter(|&spare| spare != first)) {
            Moves::entering(ply.terms.rules, node.state.chain, &node.state.field, piece)
                .turning(ply.terms.turning)
                .for_each(|played| self.candidates.push(ply.judge(node, parent, played)));
        }
    }

    fn follow(&self, terms: &Terms, dealt: Piece, candidate: Candidate) -> Node {
        let parent = &self.nodes[candidate.parent as usize];
        let mut state = parent.state;
        state.advance(terms, dealt, candidate.played);
        Node { state, banked: candidate.banked, way: parent.way_to(candidate.played) }
    }

    fn best(&self) -> Option<(Way, f32)> {
        let best = self.candidates.iter().max()?;
        Some((self.nodes[best.parent as usize].way_to(best.played), best.score))
    }
}
