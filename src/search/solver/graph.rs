//! The wells that searches have met and the moves between them, shared by all threads.
//!
//! A node is a well with the stock of pieces left for it. Its edges are worked out when a search first asks, and where
//! an edge leads when a search first takes it. Threads that race work out the same, so only the index has locks.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{
        AtomicU32, AtomicU64, AtomicUsize,
        Ordering::{Acquire, Relaxed, Release},
    },
};

use super::{
    landings::Landing,
    memo::{ENTRY_BYTES, Key, Table},
    well::Well,
};
use crate::rules::well::Piece;

const SHARDS: usize = 256;
const NODES_A_CHUNK: usize = 256;
const EDGES_A_CHUNK: usize = 4096;
/// An edge holds a landing, and above it one of these or a node's number.
const UNTRIED: u32 = 0;
const DEAD_END: u32 = 1;
const MAX_NODES: usize = 1 << (u32::BITS - Landing::SPOT_BITS);

pub struct Graph {
    nodes: Chunks<Node, NODES_A_CHUNK>,
    /// Lists of edges, each after its length.
    edges: Chunks<AtomicU32, EDGES_A_CHUNK>,
    index: Vec<Shard>,
}

/// Aligned so that no two locks share a cache line.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<Table>);

#[derive(Default)]
struct Node {
    well: [AtomicU64; 2],
    /// Where each piece's list of edges begins, or 0.
    lists: [AtomicU32; 7],
}

pub struct Edge<'a>(&'a AtomicU32);

#[derive(Clone, Copy)]
pub enum Target {
    Untried,
    DeadEnd,
    Node(u32),
}

/// The unused ends of the chunks that one thread is filling.
#[derive(Default)]
pub struct Room {
    nodes: std::ops::Range<usize>,
    edges: std::ops::Range<usize>,
}

impl Graph {
    /// Each of the threads keeps a word for every node, which is counted here.
    pub fn within(bytes: usize, threads: usize) -> Self {
        let nodes = bytes / 4 * 3 / (size_of::<Node>() + ENTRY_BYTES + threads * size_of::<u32>());
        Self {
            nodes: Chunks::new(nodes.min(MAX_NODES)),
            edges: Chunks::new(bytes / 4 / size_of::<AtomicU32>()),
            index: (0..if threads > 1 { SHARDS } else { 1 }).map(|_| Shard::default()).collect(),
        }
    }

    pub fn without_room() -> Self {
        Self::within(0, 1)
    }

    pub fn is_full(&self) -> bool {
        self.nodes.is_full() || self.edges.is_full()
    }

    fn shard(&self, key: Key) -> std::sync::MutexGuard<'_, Table> {
        // The table itself goes by the lowest and the highest bits.
        let shard = &self.index[(key.mixed() >> 32) as usize & (self.index.len() - 1)];
        shard.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn find(&self, key: Key) -> Option<u32> {
        self.shard(key).get(&key).copied()
    }

    /// The number of the node for `key`, or `None` if there is no room.
    pub fn add(&self, key: Key, well: Well, room: &mut Room) -> Option<u32> {
        let new = self.nodes.take(1, &mut room.nodes)?;
        let [low, high] = &self.nodes.from(new)[0].well;
        low.store(well.0 as u64, Relaxed);
        high.store((well.0 >> 64) as u64, Relaxed);
        Some(*self.shard(key).entry(key).or_insert(new))
    }

    #[inline]
    pub fn well(&self, node: u32) -> Well {
        let [low, high] = self.nodes.from(node)[0].well.each_ref().map(|word| u128::from(word.load(Relaxed)));
        Well(high << 64 | low)
    }

    #[inline]
    pub fn edges(&self, node: u32, piece: Piece) -> Option<impl Iterator<Item = Edge<'_>>> {
        let start = Some(self.nodes.from(node)[0].lists[piece as usize].load(Acquire)).filter(|&start| start != 0)?;
        let list = self.edges.from(start);
        Some(list[1..][..list[0].load(Relaxed) as usize].iter().map(Edge))
    }

    /// Does nothing if there is no room.
    pub fn add_edges(&self, node: u32, piece: Piece, spots: impl ExactSizeIterator<Item = u16>, room: &mut Room) {
        let Some(start) = self.edges.take(1 + spots.len(), &mut room.edges) else { return };
        let words = [spots.len() as u32].into_iter().chain(spots.map(u32::from));
        self.edges.from(start).iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
        self.nodes.from(node)[0].lists[piece as usize].store(start, Release);
    }
}

impl Edge<'_> {
    /// The landing's spot, and where it leads.
    #[inline]
    pub fn get(&self) -> (u16, Target) {
        let word = self.0.load(Acquire);
        let target = match word >> Landing::SPOT_BITS {
            UNTRIED => Target::Untried,
            DEAD_END => Target::DeadEnd,
            node => Target::Node(node),
        };
        ((word % (1 << Landing::SPOT_BITS)) as u16, target)
    }

    /// `None` for a dead end.
    pub fn set(&self, spot: u16, node: Option<u32>) {
        self.0.store(node.unwrap_or(DEAD_END) << Landing::SPOT_BITS | u32::from(spot), Release);
    }
}

/// An array that is allocated as it is needed and never moves. Its first chunk stays unused, which frees the lowest
/// numbers to mean other things.
struct Chunks<T, const LENGTH: usize> {
    chunks: Vec<OnceLock<Box<[T; LENGTH]>>>,
    taken: AtomicUsize,
}

impl<T: Default, const LENGTH: usize> Chunks<T, LENGTH> {
    fn new(max_items: usize) -> Self {
        Self { chunks: (0..max_items / LENGTH).map(|_| OnceLock::new()).collect(), taken: AtomicUsize::new(1) }
    }

    fn is_full(&self) -> bool {
        self.taken.load(Relaxed) >= self.chunks.len()
    }

    /// The first of `count` new items, from `room` or else from a new chunk.
    fn take(&self, count: usize, room: &mut std::ops::Range<usize>) -> Option<u32> {
        if room.len() < count {
            let chunk = (!self.is_full()).then(|| self.taken.fetch_add(1, Relaxed))?;
            self.chunks.get(chunk)?.get_or_init(|| Box::new(std::array::from_fn(|_| T::default())));
            *room = chunk * LENGTH..(chunk + 1) * LENGTH;
        }
        room.start += count;
        Some((room.start - count) as u32)
    }

    /// From an item to the end of its chunk.
    #[inline]
    fn from(&self, item: u32) -> &[T] {
        &self.chunks[item as usize / LENGTH].get().expect("the item was taken")[item as usize % LENGTH..]
    }
}
