//! Chooses a placement: the cheapest few are each tried against every piece that could come next.

use super::{
    inputs::Inputs,
    network::{NO_SUMS, Networks, Sums},
    reach::{Columns, Flood, Graph},
    roughness,
};
use crate::rules::pit::{Piece, Pose, Set, Size, Stack};

/// In a 3 by 3 pit, the placements that get a second look.
const RIVALS: Cut = Cut { most: 5, margin: 0.25 };
/// What the quick network passes to the careful one: of the falling piece's placements, and of a next piece's.
const FIRST_SIFTING: Cut = Cut { most: 16, margin: 1.5 };
pub const SECOND_SIFTING: Cut = Cut { most: 5, margin: 0.5 };
/// A wide pit has far more placements, so there the second look waits until only this many layers are free.
const DANGER: usize = 4;
const WIDE_RIVALS: Cut = Cut { most: 4, margin: f32::INFINITY };
const CHEAPEST: Cut = Cut { most: 1, margin: 0.0 };

/// The cheapest placements, down to so many or so much dearer.
#[derive(Clone, Copy)]
pub struct Cut {
    most: usize,
    margin: f32,
}

/// A placement and its cost.
pub type Priced = (Pose, f32);

impl Cut {
    pub fn apply(self, priced: &mut Vec<Priced>) {
        let least = priced.iter().map(|&(_, cost)| cost).fold(f32::INFINITY, f32::min);
        priced.retain(|&(_, cost)| cost <= least + self.margin);
        priced.sort_by(|a, b| a.1.total_cmp(&b.1));
        priced.truncate(self.most);
    }
}

/// The same stack and pose always give the same placement. It does not know the next piece.
pub struct Search {
    size: Size,
    set: Set,
    /// Only for 3 by 3.
    networks: Option<&'static Networks>,
    placer: Placer,
}

impl Search {
    pub fn new(size: Size, set: Set) -> Self {
        Self { size, set, networks: (size.area() == 9).then(|| Networks::shipped(set)), placer: Placer::new(size) }
    }

    /// Where the piece should come to rest. `None` if it does not fit where it is.
    pub fn choose(&mut self, stack: &Stack, from: Pose) -> Option<Pose> {
        let mut rivals = self.best(stack, &Columns::of(stack), from, FIRST_SIFTING);
        self.networks.map_or(WIDE_RIVALS, |_| RIVALS).apply(&mut rivals);
        let is_in_danger = after(stack, rivals.first()?.0).height() + DANGER >= stack.layers().len();
        if rivals.len() > 1 && (self.networks.is_some() || is_in_danger) {
            rivals.iter_mut().for_each(|(pose, cost)| *cost = self.outlook(&after(stack, *pose)));
            CHEAPEST.apply(&mut rivals);
        }
        Some(rivals[0].0)
    }

    /// The cost after one more piece, summed over all that could come.
    fn outlook(&mut self, stack: &Stack) -> f32 {
        let (filled, size, set) = (Columns::of(stack), self.size, self.set);
        let loss = self.networks.map_or(roughness::LOSS_COST, |_| loss_cost(size, set));
        let least = |piece| {
            let priced = self.best(stack, &filled, Pose::spawn(piece, size), SECOND_SIFTING);
            priced.into_iter().map(|(_, cost)| cost).reduce(f32::min).unwrap_or(loss)
        };
        set.pieces(size).map(least).sum()
    }

    fn best(&mut self, stack: &Stack, filled: &Columns, from: Pose, sifting: Cut) -> Vec<Priced> {
        let Some(networks) = self.networks else {
            return self.placer.priced(stack, filled, from, |stack, _| roughness::cost(stack));
        };
        let mut priced = self.placer.guessed(networks, stack, filled, from);
        self.placer.sift(networks, stack, &mut priced, sifting);
        priced
    }
}

/// In a 3 by 3 pit. The small pieces lose so seldom that nothing else matters much.
pub fn loss_cost(size: Size, set: Set) -> f32 {
    f32::from(size.height()) + if set == Set::Extended { 0.0 } else { 10.0 }
}

/// Finds and prices the placements in a pit of one size.
pub struct Placer {
    size: Size,
    /// By the piece's index, each made when it is first needed.
    graphs: Vec<Option<Graph>>,
    flood: Flood,
    sums: Sums,
}

impl Placer {
    pub fn new(size: Size) -> Self {
        Self { size, graphs: Piece::all().map(|_| None).collect(), flood: Flood::default(), sums: NO_SUMS }
    }

    /// Every placement, at the quick network's price.
    pub fn guessed(&mut self, networks: &Networks, stack: &Stack, filled: &Columns, from: Pose) -> Vec<Priced> {
        self.priced(stack, filled, from, |stack, sums| networks.quick.cost(&Inputs::of(stack), sums))
    }

    /// Keeps the cheapest, and gives them the careful network's price.
    pub fn sift(&mut self, networks: &Networks, stack: &Stack, priced: &mut Vec<Priced>, cut: Cut) {
        cut.apply(priced);
        for (pose, cost) in priced {
            *cost = networks.careful.cost(&Inputs::of(&after(stack, *pose)), &mut self.sums);
        }
    }

    fn priced(
        &mut self,
        stack: &Stack,
        filled: &Columns,
        from: Pose,
        cost: impl Fn(&Stack, &mut Sums) -> f32,
    ) -> Vec<Priced> {
        let graph = self.graphs[from.piece.index()].get_or_insert_with(|| Graph::new(from.piece, self.size));
        let mut priced = Vec::with_capacity(128);
        let landings = self.flood.landings(graph, filled, from);
        landings.for_each(|pose| priced.push((pose, cost(&after(stack, pose), &mut self.sums))));
        priced
    }
}

pub fn after(stack: &Stack, pose: Pose) -> Stack {
    let mut stack = *stack;
    stack.lock(pose);
    stack
}
