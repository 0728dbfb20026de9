//! One thread's depth-first search, a queue at a time.

use super::{
    Progress, Puzzle, Rules,
    graph::{Graph, Room, Target},
    landings::{self, Landing},
    memo::{Key, Memo},
    queue::{Queue, Stock},
    tiling::Tiler,
    well::Well,
};
use crate::rules::well::Piece;

/// For the tables of all threads together.
const MEMO_BYTES: usize = 96 << 20;
/// Deeper than the most pieces that a well takes.
const DEPTHS: usize = 32;

/// A well, in the graph if that had room.
#[derive(Clone, Copy)]
enum Place {
    Node(u32),
    Loose(Well),
}

/// The pieces that are left at some point of a search.
#[derive(Clone, Copy)]
struct Supply {
    queue: Queue,
    stock: Stock,
    played: usize,
}

pub struct Search<'a> {
    well: Well,
    pieces: usize,
    rules: Rules,
    graph: &'a Graph,
    progress: &'a Progress,
    room: Room,
    tiler: Tiler,
    queue: Queue,
    /// By pieces played: an even number that changes whenever the rest of the queue does.
    ///
    /// Queues come sorted by their ends, so a verdict is of no more use once its stamp is old, and each well needs room
    /// for only one. The stamp leaves out the pieces that can be played at once, since the well's stock tells those.
    stamps: [u32; DEPTHS],
    /// A stamp, plus 1 if the well was cleared with that queue.
    node_verdicts: Vec<u32>,
    loose_verdicts: Memo,
    /// The landings of every level of the search, each after its rank.
    landings: Vec<(u16, u16)>,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &Puzzle, graph: &'a Graph, threads: usize, progress: &'a Progress) -> Self {
        Self {
            well: puzzle.well,
            pieces: puzzle.pieces(),
            rules: puzzle.rules,
            graph,
            progress,
            room: Room::default(),
            tiler: Tiler::within(MEMO_BYTES / threads / 3),
            queue: Queue::default(),
            stamps: [2; DEPTHS],
            node_verdicts: Vec::new(),
            loose_verdicts: Memo::within(MEMO_BYTES / threads / 3 * 2),
            landings: Vec::new(),
        }
    }

    /// Makes this the queue that the other methods answer for.
    pub fn turn_to(&mut self, queue: Queue) {
        let changed = queue.differing_length(self.queue).saturating_sub(1 + usize::from(self.rules.hold));
        self.stamps[..changed].iter_mut().for_each(|stamp| *stamp += 2);
        self.queue = queue;
    }

    pub fn is_solvable(&mut self) -> bool {
        self.start().is_some_and(|(place, supply)| self.clears(place, supply))
    }

    /// Visits solutions until `is_enough`.
    pub fn solutions(&mut self, mut is_enough: impl FnMut(&[Landing]) -> bool) {
        if let Some((place, supply)) = self.start() {
            self.walk(place, supply, &mut Vec::new(), &mut is_enough);
        }
    }

    pub fn first_solution(&mut self) -> Option<Vec<Landing>> {
        let mut found = None;
        self.solutions(|path| {
            found = Some(path.to_vec());
            true
        });
        found
    }

    /// Visits every first move after which the queue still clears the well.
    pub fn good_first_moves(&mut self, mut visit: impl FnMut(Landing)) {
        let Some((place, supply)) = self.start().filter(|_| self.pieces > 0) else { return };
        self.any_move(place, supply, |search, landing, place, supply| {
            if search.clears(place, supply) {
                visit(landing);
            }
            false
        });
    }

    fn start(&mut self) -> Option<(Place, Supply)> {
        let supply = Supply { queue: self.queue, stock: self.queue.stock(), played: 0 };
        Some((self.enter(self.well, supply.stock)?, supply))
    }

    fn walk(
        &mut self,
        place: Place,
        supply: Supply,
        path: &mut Vec<Landing>,
        is_enough: &mut dyn FnMut(&[Landing]) -> bool,
    ) -> bool {
        if supply.played == self.pieces {
            return is_enough(path);
        }
        self.any_move(place, supply, |search, landing, place, supply| {
            path.push(landing);
            let is_done = search.clears(place, supply) && search.walk(place, supply, path, is_enough);
            path.pop();
            is_done
        })
    }

    #[inline]
    fn clears(&mut self, place: Place, supply: Supply) -> bool {
        if supply.played == self.pieces {
            return true;
        }
        let known = match place {
            Place::Node(node) => self.node_verdicts.get(node as usize).copied(),
            Place::Loose(well) => self.loose_verdicts.get(Key::new(well, supply.stock)),
        };
        match known {
            Some(verdict) if verdict & !1 == self.stamps[supply.played] => verdict & 1 != 0,
            _ => self.find_verdict(place, supply),
        }
    }

    fn find_verdict(&mut self, place: Place, supply: Supply) -> bool {
        if self.progress.is_cancelled() {
            return false;
        }
        let clears = self.any_move(place, supply, |search, _, place, supply| search.clears(place, supply));
        let verdict = self.stamps[supply.played] | u32::from(clears);
        match place {
            Place::Node(node) => {
                self.node_verdicts.resize(self.node_verdicts.len().max(node as usize + 1), 0);
                self.node_verdicts[node as usize] = verdict;
            }
            Place::Loose(well) => self.loose_verdicts.insert(Key::new(well, supply.stock), verdict),
        }
        clears
    }

    /// Whether `test` holds after some move that is no dead end. The likeliest are tried first.
    #[inline]
    fn any_move(
        &mut self,
        place: Place,
        supply: Supply,
        mut test: impl FnMut(&mut Self, Landing, Place, Supply) -> bool,
    ) -> bool {
        supply.queue.choices(self.rules.hold).into_iter().flatten().any(|(piece, queue)| {
            let left = Supply { queue, stock: supply.stock.without(piece), played: supply.played + 1 };
            self.any_landing(place, piece, left.stock, |search, landing, place| test(search, landing, place, left))
        })
    }

    #[inline]
    fn any_landing(
        &mut self,
        place: Place,
        piece: Piece,
        stock: Stock,
        mut test: impl FnMut(&mut Self, Landing, Place) -> bool,
    ) -> bool {
        let graph = self.graph;
        let well = match place {
            Place::Node(node) => {
                if let Some(mut edges) = graph.edges(node, piece).or_else(|| {
                    self.expand(node, piece);
                    graph.edges(node, piece)
                }) {
                    return edges.any(|edge| {
                        let (spot, target) = edge.get();
                        let landing = Landing { piece, spot };
                        let next = match target {
                            Target::DeadEnd => None,
                            Target::Node(next) => Some(Place::Node(next)),
                            Target::Untried => {
                                let next = self.enter(graph.well(node).filled(landing.cells()), stock);
                                match next {
                                    None => edge.set(spot, None),
                                    Some(Place::Node(next)) => edge.set(spot, Some(next)),
                                    Some(Place::Loose(_)) => {}
                                }
                                next
                            }
                        };
                        next.is_some_and(|next| test(self, landing, next))
                    });
                }
                graph.well(node)
            }
            Place::Loose(well) => well,
        };
        let first = self.push_landings(well, piece);
        let holds = (first..self.landings.len()).any(|index| {
            let landing = Landing { piece, spot: self.landings[index].1 };
            self.enter(well.filled(landing.cells()), stock).is_some_and(|next| test(self, landing, next))
        });
        self.landings.truncate(first);
        holds
    }

    #[inline(never)]
    fn expand(&mut self, node: u32, piece: Piece) {
        let first = self.push_landings(self.graph.well(node), piece);
        self.graph.add_edges(node, piece, self.landings.drain(first..).map(|(_, spot)| spot), &mut self.room);
    }

    /// Adds a piece's landings to the stack, the likeliest first, and returns where they begin.
    fn push_landings(&mut self, well: Well, piece: Piece) -> usize {
        let first = self.landings.len();
        landings::for_each(well, piece, self.rules, |landing| {
            let next = well.filled(landing.cells());
            if next.walls_allow_clear() {
                self.landings.push((rank(next, landing), landing.spot));
            }
        });
        self.landings[first..].sort_unstable();
        first
    }

    /// `None` for a dead end.
    #[inline(never)]
    fn enter(&mut self, well: Well, stock: Stock) -> Option<Place> {
        let key = Key::new(well, stock);
        if let Some(node) = self.graph.find(key) {
            return Some(Place::Node(node));
        }
        if !self.tiler.may_fill(well, stock) {
            return None;
        }
        Some(self.graph.add(key, well, &mut self.room).map_or(Place::Loose(well), Place::Node))
    }
}

/// Lower for the landings that more often lead to a clear.
fn rank(next: Well, landing: Landing) -> u16 {
    (4 * next.roofed_cells() + 8 * next.height() + Well(landing.cells()).height()) as u16
}
