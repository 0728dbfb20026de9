//! All that the bot is told: what a player can see of a game, or work out by counting the bag.

use arrayvec::ArrayVec;

use super::{
    field::Field,
    moves::{Move, Moves, Turning},
    route::{self, Gravity},
};
use crate::rules::well::{Board, Chain, Game, Piece, Placement, RuleSet, Spin};

/// Our game shows five. Other front ends may show more.
pub const MAX_PREVIEWS: usize = 12;
/// Faster than this, which is from level 13, a piece cannot be steered in mid-air at a human pace.
const HEAVY_ROW_US: u32 = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub rules: &'static RuleSet,
    pub turning: Turning,
    pub board: Board,
    pub active: Placement,
    pub held: Option<Piece>,
    /// In this game, whatever `rules` say.
    pub has_hold: bool,
    pub can_hold: bool,
    pub previews: ArrayVec<Piece, MAX_PREVIEWS>,
    /// What may follow the last preview.
    pub bag: Bag,
    pub chain: Chain,
    pub waiting_rows: u8,
    /// Those of them that will not be ready when this piece locks.
    pub travelling_rows: u8,
    /// Of the round so far.
    pub clock_ms: u32,
    pub pieces: u32,
    pub rows_sent: u32,
    /// The height of the opponent's stack with its waiting garbage, if the bot is shown that.
    pub rival_rows: Option<u8>,
    pub gravity: Gravity,
}

impl Situation {
    /// With this many previews, or as many as the rules show. `None` when no piece is in play.
    pub fn of(game: &Game, previews: usize) -> Option<Self> {
        let active = game.active()?;
        let previews = previews.min(game.rules().fixed_previews.unwrap_or(previews));
        let previews: ArrayVec<_, _> = game.previews().iter().copied().take(previews).collect();
        let dealt = game.stats().pieces as usize + 1 + usize::from(game.held().is_some()) + previews.len();
        // After a hold the piece in play may be an old one, which says nothing about this bag.
        let newest_first = previews.iter().rev().copied().chain(game.can_hold().then_some(active.piece));
        Some(Self {
            rules: game.base_rules(),
            has_hold: game.rules().has_hold,
            turning: Turning::of(game),
            board: *game.board(),
            active,
            held: game.held(),
            can_hold: game.can_hold(),
            bag: newest_first.take(dealt % Piece::ALL.len()).fold(Bag::FULL, Bag::without),
            previews,
            chain: game.chain(),
            waiting_rows: waiting_rows(game),
            travelling_rows: travelling_rows(game, 0),
            clock_ms: game.stats().time_ms,
            pieces: game.stats().pieces,
            rows_sent: game.rows_sent(),
            rival_rows: None,
            gravity: gravity(game),
        })
    }

    /// Whether only time has passed since, in a game whose stack has not changed.
    pub fn is_as_in(&self, game: &Game) -> bool {
        (Some(self.active), self.can_hold, self.waiting_rows) == (game.active(), game.can_hold(), waiting_rows(game))
    }

    /// The piece that the hold key would bring into play.
    pub fn alternative(&self) -> Option<Piece> {
        if self.can_hold { self.held.or(self.previews.first().copied()) } else { None }
    }

    /// Visits every move that can be made, with or without holding.
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        let field = Field::from(&self.board);
        let swapped =
            self.alternative().and_then(|piece| self.rules.enter_after(self.chain, piece, |at| field.fits(at)));
        for placement in [Some(self.active), swapped.filter(|&swapped| swapped != self.active)].into_iter().flatten() {
            let start = Move { placement, spin: Spin::None };
            Moves::from_placement(&field, placement).turning(self.turning).for_each(|found| {
                if self.gravity == Gravity::Light
                    || route::find(&self.board, start, found, self.turning, self.gravity).is_some()
                {
                    visit(found);
                }
            });
        }
    }
}

pub fn waiting_rows(game: &Game) -> u8 {
    game.waiting_garbage().min(u8::MAX.into()) as u8
}

/// The waiting rows that will still be on their way after `ms`.
pub fn travelling_rows(game: &Game, ms: u32) -> u8 {
    let then_ms = game.stats().time_ms.saturating_add(ms);
    let travelling = game.incoming().iter().filter(|attack| attack.ready_at_ms > then_ms);
    travelling.map(|attack| attack.rows).fold(0, u8::saturating_add)
}

/// The height of the stack, with all waiting garbage under it.
pub fn rows_filled(game: &Game) -> u8 {
    waiting_rows(game).saturating_add(game.board().height() as u8)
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
