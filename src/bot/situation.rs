//! All that the bot is told: what a player can see of a game, or work out by counting the bag.

use arrayvec::ArrayVec;

use super::{
    field::Field,
    moves::{Move, Moves},
    route::{self, Gravity},
};
use crate::game::{Board, Chain, GUIDELINE, Game, Piece, Placement, Spin};

/// Our game shows five. Other front ends may show more.
pub const MOST_PREVIEWS: usize = 12;
/// Faster than this, which is from level 13, a piece cannot be steered in mid-air at a human pace.
const HEAVY_ROW_US: u32 = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub board: Board,
    pub active: Placement,
    pub held: Option<Piece>,
    pub can_hold: bool,
    /// Whether the rules have a hold at all.
    pub has_hold: bool,
    pub previews: ArrayVec<Piece, MOST_PREVIEWS>,
    /// What may follow the last preview.
    pub bag: Bag,
    pub chain: Chain,
    pub waiting_rows: u8,
    pub gravity: Gravity,
}

impl Situation {
    /// `None` when no piece is in play.
    pub fn of(game: &Game, previews: usize) -> Option<Self> {
        let active = game.active()?;
        let previews: ArrayVec<_, _> = game.previews().iter().copied().take(previews).collect();
        let dealt = game.stats().pieces as usize + 1 + usize::from(game.held().is_some()) + previews.len();
        // After a hold the piece in play may be an old one, which says nothing about this bag.
        let newest_first = previews.iter().rev().copied().chain(game.can_hold().then_some(active.piece));
        Some(Self {
            board: *game.board(),
            active,
            held: game.held(),
            can_hold: game.can_hold(),
            has_hold: game.rules().has_hold,
            bag: newest_first.take(dealt % Piece::ALL.len()).fold(Bag::FULL, Bag::without),
            previews,
            chain: game.chain(),
            waiting_rows: game.waiting_garbage().min(u8::MAX.into()) as u8,
            gravity: gravity(game),
        })
    }

    /// The piece that the hold key would bring into play.
    pub fn alternative(&self) -> Option<Piece> {
        self.held.or(self.previews.first().copied()).filter(|_| self.can_hold)
    }

    /// Visits every move that can be made, with or without holding.
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        let field = Field::from(&self.board);
        let swapped = self.alternative().and_then(|piece| GUIDELINE.enter(&self.board, piece));
        for placement in [Some(self.active), swapped.filter(|&swapped| swapped != self.active)].into_iter().flatten() {
            let start = Move { placement, spin: Spin::None };
            Moves::from_placement(&field, placement).for_each(|found| {
                if self.gravity == Gravity::Light || route::find(&self.board, start, found, self.gravity).is_some() {
                    visit(found);
                }
            });
        }
    }
}

pub fn gravity(game: &Game) -> Gravity {
    if game.row_us() < HEAVY_ROW_US { Gravity::Heavy } else { Gravity::Light }
}

/// The pieces that the seven-bag has yet to deal. Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bag(u8);

impl Bag {
    pub const FULL: Self = Self(0x7F);

    /// The bag after dealing a piece, refilled if that was the last.
    pub fn without(self, piece: Piece) -> Self {
        match self.0 & !(1 << piece as u8) {
            0 => Self::FULL,
            left => Self(left),
        }
    }

    pub fn contains(self, piece: Piece) -> bool {
        self.0 >> piece as u8 & 1 != 0
    }

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(move |&piece| self.contains(piece))
    }
}
