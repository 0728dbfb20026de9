//! The pieces to come, in order and as a heap, each in one number.

use crate::rules::well::Piece;

const PIECE_BITS: u32 = 4;

/// Up to 32 pieces, numbered from 1, the first in the lowest bits. Sorted queues that end alike are neighbours.
///
/// A held piece comes first. Hold then amounts to a choice between the first two, whichever of them is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Queue(u128);

impl Queue {
    pub fn of(pieces: &[Piece]) -> Self {
        pieces.iter().enumerate().fold(Self::default(), |queue, (index, &piece)| queue.with(index, piece))
    }

    /// With a piece at a place that had none.
    pub fn with(self, index: usize, piece: Piece) -> Self {
        Self(self.0 | (piece as u128 + 1) << (PIECE_BITS * index as u32))
    }

    pub fn reversed(self) -> Self {
        self.pieces().fold(Self::default(), |queue, piece| Self(queue.0 << PIECE_BITS).with(0, piece))
    }

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        std::iter::successors(Some(self), |queue| Some(queue.rest())).map_while(Self::first)
    }

    #[inline]
    fn first(self) -> Option<Piece> {
        Piece::ALL.get((self.0 as usize % (1 << PIECE_BITS)).wrapping_sub(1)).copied()
    }

    #[inline]
    fn rest(self) -> Self {
        Self(self.0 >> PIECE_BITS)
    }

    /// Each piece that can be played now, with the queue that it leaves.
    #[inline]
    pub fn choices(self, hold: bool) -> [Option<(Piece, Self)>; 2] {
        let (first, second) = (self.first(), self.rest().first());
        let first_held = Self(self.rest().rest().0 << PIECE_BITS | (self.0 % (1 << PIECE_BITS)));
        [first.zip(Some(self.rest())), second.filter(|_| hold && second != first).zip(Some(first_held))]
    }

    /// The length of the shortest beginning after which two queues are the same.
    pub fn differing_length(self, other: Self) -> usize {
        (u128::BITS - (self.0 ^ other.0).leading_zeros()).div_ceil(PIECE_BITS) as usize
    }

    pub fn stock(self) -> Stock {
        Stock(self.pieces().map(Stock::one).sum())
    }
}

/// How many there are of each piece, a byte each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stock(pub u64);

impl Stock {
    #[inline]
    fn one(piece: Piece) -> u64 {
        1 << (8 * piece as u32)
    }

    #[inline]
    pub fn count(self, piece: Piece) -> u8 {
        (self.0 >> (8 * piece as u32)) as u8
    }

    #[inline]
    pub fn without(self, piece: Piece) -> Self {
        Self(self.0 - Self::one(piece))
    }
}
