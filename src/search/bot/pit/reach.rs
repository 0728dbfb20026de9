//! Every place where a piece can come to rest, slides and turns under overhangs included.
//!
//! A stance is an attitude over a column. One mask holds all of a stance's heights, so they move together.

use std::{array::from_fn, collections::VecDeque, iter::successors};

use super::{Move, Step};
use crate::rules::pit::{Attitude, Piece, Pose, Shift, Size, Stack, Turn, columns};

/// Bit z is for the piece with its lowest cube in layer z.
type Heights = u32;

const MAX_COLUMNS: usize = 64;

struct Stance {
    /// On the floor.
    pose: Pose,
    /// The column of each cube, and its layer.
    cubes: Vec<(u8, u8)>,
    /// The highest layer that its lowest cube can be in.
    top: i8,
    /// Where each shift and turn leads, and how many layers up it takes the lowest cube.
    exits: Vec<(u16, i8)>,
    /// The first stance that covers the same cells.
    twin: u16,
}

/// How one piece can move in an empty pit of one size.
pub struct Graph {
    /// The first is the one at spawn.
    stances: Vec<Stance>,
}

/// A stack on its side: for each column, the layers that are filled.
pub struct Columns([Heights; MAX_COLUMNS]);

impl Columns {
    pub fn of(stack: &Stack) -> Self {
        let mut filled = [0; MAX_COLUMNS];
        for (z, &layer) in stack.layers().iter().enumerate() {
            columns(layer).for_each(|[x, y]| filled[(8 * y + x) as usize] |= 1 << z);
        }
        Self(filled)
    }
}

impl Graph {
    pub fn new(piece: Piece, size: Size) -> Self {
        // Half way up the highest pit, neither the floor nor the top pushes a turn.
        const MIDDLE: i8 = Size::MAX_HEIGHT as i8 / 2 - 2;
        let shaft =
            Stack::new(Size::new(size.width() as u8, size.depth() as u8, Size::MAX_HEIGHT as u8).expect("it exists"));
        let mut poses = vec![at(Pose::spawn(piece, size), 0)];
        let mut numbers = [[None; MAX_COLUMNS]; Attitude::COUNT];
        numbers[0][0] = Some(0);
        let mut stances: Vec<Stance> = Vec::new();
        while let Some(&pose) = poses.get(stances.len()) {
            let exits = sideways(&shaft, at(pose, MIDDLE)).map(|(_, to)| {
                let number = *numbers[to.attitude.index()][column(to)].get_or_insert_with(|| {
                    poses.push(at(to, 0));
                    poses.len() as u16 - 1
                });
                (number, to.corner[2] - MIDDLE)
            });
            let exits = exits.collect();
            let is_twin =
                |other: &Stance| (other.pose.orientation(), other.pose.corner) == (pose.orientation(), pose.corner);
            stances.push(Stance {
                pose,
                cubes: pose.cells().map(|[x, y, z]| ((8 * y + x) as u8, z as u8)).collect(),
                top: size.height() - pose.shape().extent[2],
                exits,
                twin: stances.iter().position(is_twin).unwrap_or(stances.len()) as u16,
            });
        }
        Self { stances }
    }
}

/// Room to work in, kept between searches.
#[derive(Default)]
pub struct Flood {
    fits: Vec<Heights>,
    reached: Vec<Heights>,
    queue: VecDeque<u16>,
}

impl Flood {
    /// Each set of cells once. There is none if the piece does not fit where it starts.
    pub fn landings(&mut self, graph: &Graph, filled: &Columns, from: Pose) -> impl Iterator<Item = Pose> {
        let Self { fits, reached, queue } = self;
        fits.clear();
        for stance in &graph.stances {
            let blocked = || stance.cubes.iter().fold(0, |all, &(column, z)| all | filled.0[usize::from(column)] >> z);
            fits.push(fits.get(usize::from(stance.twin)).copied().unwrap_or_else(|| !blocked() & up_to(stance.top)));
        }
        reached.clear();
        reached.resize(fits.len(), 0);
        if let Some(first) = graph.stances.iter().position(|stance| stance.pose == at(from, 0)) {
            reached[first] = fall(1 << from.corner[2] & fits[first], fits[first]);
            queue.push_back(first as u16);
        }
        while let Some(number) = queue.pop_front() {
            let heights = reached[usize::from(number)];
            for &(to, rise) in &graph.stances[usize::from(number)].exits {
                let index = usize::from(to);
                let open = fits[index] & !reached[index];
                if open != 0 {
                    let new = pushed(heights, rise, graph.stances[index].top) & open;
                    if new != 0 {
                        reached[index] |= fall(new, open);
                        queue.push_back(to);
                    }
                }
            }
        }
        for (number, stance) in graph.stances.iter().enumerate() {
            let resting = std::mem::take(&mut reached[number]) & !(fits[number] << 1);
            reached[usize::from(stance.twin)] |= resting;
        }
        graph.stances.iter().zip(&*reached).flat_map(|(stance, &resting)| {
            let rest =
                successors(Some(resting), |rest| Some(rest & rest.wrapping_sub(1))).take_while(|&rest| rest != 0);
            rest.map(|rest| at(stance.pose, rest.trailing_zeros() as i8))
        })
    }
}

/// The fewest moves from one pose to the cells of another, the last being a hard drop. Empty if there is no way.
pub fn route(stack: &Stack, from: Pose, to: Pose) -> Vec<Step> {
    let mut seen: [[Heights; MAX_COLUMNS]; Attitude::COUNT] = from_fn(|_| [0; MAX_COLUMNS]);
    let mut steps = vec![(from, Move::HardDrop, 0)];
    let mut next = 0;
    while let Some(&(pose, ..)) = steps.get(next) {
        let landed = stack.dropped(pose);
        if (landed.orientation(), landed.corner) == (to.orientation(), to.corner) {
            let back = successors(Some(next), |&step| Some(steps[step].2)).take_while(|&step| step != 0);
            let mut moves: Vec<_> =
                [(Move::HardDrop, landed)].into_iter().chain(back.map(|step| (steps[step].1, steps[step].0))).collect();
            moves.reverse();
            return moves;
        }
        let downward = [(Move::Sonic, Some(landed)), (Move::Down, stack.lowered(pose))];
        for (step, pose) in sideways(stack, pose).chain(downward.into_iter().filter_map(|(step, to)| Some((step, to?))))
        {
            let heights = &mut seen[pose.attitude.index()][column(pose)];
            if *heights & 1 << pose.corner[2] == 0 {
                *heights |= 1 << pose.corner[2];
                steps.push((pose, step, next));
            }
        }
        next += 1;
    }
    Vec::new()
}

fn sideways(stack: &Stack, pose: Pose) -> impl Iterator<Item = (Move, Pose)> {
    let turns = Turn::ALL.into_iter().filter_map(move |turn| Some((Move::Turn(turn), stack.turned(pose, turn)?)));
    turns.chain(Shift::ALL.into_iter().filter_map(move |shift| Some((Move::Shift(shift), stack.shifted(pose, shift)?))))
}

fn at(pose: Pose, z: i8) -> Pose {
    pose.moved([0, 0, z - pose.corner[2]])
}

fn column(pose: Pose) -> usize {
    (8 * pose.corner[1] + pose.corner[0]) as usize
}

fn up_to(top: i8) -> Heights {
    (2 << top) - 1
}

/// After a turn, with what went through the floor or the top pushed back.
fn pushed(heights: Heights, rise: i8, top: i8) -> Heights {
    const BASEMENT: i8 = 8;
    let moved = u64::from(heights) << (BASEMENT + rise);
    let (is_under, above_floor) = (moved as u8 != 0, (moved >> BASEMENT) as Heights);
    above_floor & up_to(top) | Heights::from(is_under) | Heights::from(above_floor >> top != 0) << top
}

/// With every height that can be fallen to. Reversed, a fall is the carry of an addition.
fn fall(heights: Heights, open: Heights) -> Heights {
    let (heights, open) = (heights.reverse_bits(), open.reverse_bits());
    ((open.wrapping_add(heights) ^ open) & open | heights).reverse_bits()
}
