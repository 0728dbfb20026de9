//! What a finished review comes to: the habits that cost most, and a drill's position for each of their moments.

mod par;
#[cfg(test)]
mod tests;

pub use par::Par;

use crate::{
    rules::well::{Board, Placement},
    search::{
        bot::{Field, Line, Move, Moves, Reason, Turning},
        review::Note,
        trainer::{Aim, Deal, Outlook, Played, Position},
    },
};

pub const MAX_HABITS: usize = 3;
/// In lines. A placement that tops out has a loss without measure, and must not outweigh a whole game's habits.
pub const MAX_COST: f32 = 20.0;
/// Four cells of a row's ten.
const LINES_A_PIECE: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Costly placements that have one reason.
    Placing(Reason),
    WastedKeys,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Habit {
    pub kind: Kind,
    /// In lines. Wasted keys cost what the pieces would have filled that they could have placed.
    pub cost: f32,
    /// Places among the notes, in order. Never empty.
    pub moments: Vec<usize>,
}

/// The costliest first.
pub fn costliest(notes: &[Note]) -> Vec<Habit> {
    // A piece takes its steering keys and a drop.
    let keys: usize = notes.iter().map(|note| note.keys.len() + 1).sum();
    let lines_a_key = LINES_A_PIECE * notes.len() as f32 / keys as f32;
    let mut habits = Vec::<Habit>::new();
    for (index, note) in notes.iter().enumerate() {
        let reason = note.explanation.as_ref().map(|explanation| explanation.reason);
        let placing = reason.map(|reason| (Kind::Placing(reason), note.loss().min(MAX_COST)));
        let keys = (note.faults > 0).then_some((Kind::WastedKeys, note.faults as f32 * lines_a_key));
        for (kind, cost) in placing.into_iter().chain(keys) {
            match habits.iter_mut().find(|habit| habit.kind == kind) {
                Some(habit) => {
                    habit.cost += cost;
                    habit.moments.push(index);
                }
                None => habits.push(Habit { kind, cost, moments: vec![index] }),
            }
        }
    }
    habits.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    habits.truncate(MAX_HABITS);
    habits
}

impl Kind {
    /// The moment as a drill. `None` if the trainer's rules do not allow what the game's did.
    pub fn deal(self, note: &Note, turning: Turning) -> Option<Deal> {
        match self {
            Self::WastedKeys => same_placement(note, turning),
            Self::Placing(_) => better_outcome(note, turning),
        }
    }
}

fn same_placement(note: &Note, turning: Turning) -> Option<Deal> {
    let placement = reached(&note.board, note.placement, turning)?.placement;
    let mut shape = Board::default();
    shape.place(placement);
    let position = Position::new(note.board, None, vec![placement.piece], Aim::Finesse);
    Some(Deal {
        rest_of_bag: Vec::new(),
        position: Position { shapes: vec![shape], turning, ..position },
        outlook: Outlook::Possible(vec![placement]),
    })
}

/// Any placements will do that meet the par. The bot's are the way that is shown.
fn better_outcome(note: &Note, turning: Turning) -> Option<Deal> {
    let explanation = note.explanation.as_ref()?;
    let [bots, own] = [&explanation.bots, &explanation.own].map(|line| moves_of(line, turning));
    let par = Par::between(explanation.reason, &note.board, note.context.chain, &bots, &own)?;
    let mut position = Position { turning, ..Position::new(note.board, note.held, note.queue.to_vec(), Aim::Par(par)) };
    position.pieces.truncate(bots.len() + 1);
    let (mut now, mut way) = (position.clone(), Vec::new());
    for Move { placement, spin } in bots {
        if !now.pieces.iter().take(2).any(|&piece| piece == placement.piece) {
            break;
        }
        way.push(placement);
        match now.play(Played { placement, spin, is_fault: false }).ok()? {
            Some(next) => now = next,
            None => return Some(Deal::new(position, Outlook::Possible(way))),
        }
    }
    None
}

/// As far as they can be made in the trainer.
fn moves_of(line: &Line, turning: Turning) -> Vec<Move> {
    line.steps.iter().map_while(|step| reached(&step.board, step.placement, turning)).collect()
}

/// The move that fills a placement's cells with the best spin.
fn reached(board: &Board, placement: Placement, turning: Turning) -> Option<Move> {
    let mut moves = Vec::new();
    Moves::from_spawn(&Field::from(board), placement.piece).turning(turning).for_each(|found| moves.push(found));
    let there = moves.into_iter().filter(|found| found.placement.sorted_cells() == placement.sorted_cells());
    there.max_by_key(|found| found.spin)
}
