//! A search for games in which attack earns nothing: it keeps the stack clean and even, and digs.

use std::collections::HashSet;

use super::shape::{Concern, Shape};
use crate::{
    rules::well::{Chain, Piece, Placement, Spin},
    search::bot::{
        field::Field,
        moves::{Move, Moves},
        situation::Situation,
        way::Way,
    },
};

/// How much a position counts beside the one before it. A mess that is soon cleared up has still cost time.
const DISCOUNT: f32 = 0.8;
/// These three are in the units of [`Shape::work`].
const FINISHED: f32 = -4.0;
const LOST: f32 = 200.0;
const SOFT_DROP: f32 = 0.15;
/// With a hold, about this many moves are tried from each position.
const MOVES_A_POSITION: usize = 50;

#[derive(Clone, Copy)]
struct Node {
    field: Field,
    /// The piece that can be played instead of the next. While hold is empty that is the piece in play.
    spare: Option<Piece>,
    concern: Concern,
    spawn_row: u8,
    way: Way,
    /// The work in the latest position.
    work: f32,
    /// The weighted mean of the work on the way, supposing that it stays as it now is.
    cost: f32,
}

impl Node {
    /// `weight` is that of this position and all later ones together.
    fn after(mut self, dealt: Piece, placement: Placement, weight: f32) -> Self {
        let is_under_a_block = |&(x, y): &(i8, i8)| self.field.0[x as usize] << 1 << y != 0;
        self.cost += if placement.cells().iter().any(is_under_a_block) { SOFT_DROP } else { 0.0 };
        if placement.piece != dealt {
            self.spare = Some(dealt);
        }
        self.concern.place(&mut self.field, placement);
        self.way = self.way.then(Move { placement, spin: Spin::None });
        let work = match self.concern.lines_left {
            Some(0) => FINISHED,
            _ if self.field.blocks_spawn(self.spawn_row.into(), 0) => LOST,
            _ => Shape::of(&self.field, self.concern).work(),
        };
        Self { work, cost: self.cost + weight * (work - self.work), ..self }
    }

    fn is_final(&self) -> bool {
        self.concern.lines_left == Some(0) || self.field.blocks_spawn(self.spawn_row.into(), 0)
    }
}

/// The best way that begins with one of `firsts`, and its score, after judging about `nodes` positions.
pub fn weigh(situation: &Situation, lines_left: Option<u32>, firsts: &[Move], nodes: u32) -> Option<(Way, f32)> {
    let Situation { active, held, previews, .. } = situation;
    let mut queue: Vec<_> = [active.piece].into_iter().chain(previews.iter().copied()).collect();
    let spare = held.or_else(|| (situation.has_hold && queue.len() > 1).then(|| queue.remove(0)));
    let root = Node {
        field: Field::from(&situation.board),
        spare,
        concern: Concern::of(&situation.board, lines_left),
        spawn_row: situation.rules.spawn_row() as u8,
        way: Way::default(),
        work: 0.0,
        cost: 0.0,
    };
    let begin = |&first: &Move| Node { way: root.way.then(first), ..root.after(queue[0], first.placement, 1.0) };
    let mut beam: Vec<_> = firsts.iter().map(begin).collect();

    let (width, mut weight) = ((nodes as usize / MOVES_A_POSITION / queue.len()).max(1), 1.0);
    for &dealt in &queue[1..] {
        weight *= DISCOUNT;
        for node in best_of(&mut beam, width) {
            if node.is_final() {
                beam.push(node);
                continue;
            }
            for piece in [dealt].into_iter().chain(node.spare.filter(|&spare| spare != dealt)) {
                let moves = Moves::entering(situation.rules, Chain::default(), &node.field, piece);
                moves.for_each_placement(|at| beam.push(node.after(dealt, at, weight)));
            }
        }
    }
    let best = beam.iter().min_by(|a, b| a.cost.total_cmp(&b.cost))?;
    Some((best.way, -best.cost))
}

/// Empties the beam. Several orders of the same moves count as one.
fn best_of(beam: &mut Vec<Node>, width: usize) -> Vec<Node> {
    let mut order: Vec<_> = (0..beam.len()).collect();
    order.sort_by(|&a, &b| beam[a].cost.total_cmp(&beam[b].cost));
    let mut seen = HashSet::new();
    let distinct =
        order.into_iter().map(|index| beam[index]).filter(|node| seen.insert((node.field.hash(), node.spare)));
    let best = distinct.take(width).collect();
    beam.clear();
    best
}
