//! A game as the protocol describes it, which both ends keep in step through `play` and `new_piece`.

use std::collections::VecDeque;

use super::{
    error::BadRequest,
    message::{Randomizer, Start},
};
use crate::{
    rules::well::{Board, Chain, GUIDELINE, Piece},
    search::bot::{
        Move, Turning,
        route::Gravity,
        situation::{Bag, MAX_PREVIEWS, Situation},
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    held: Option<Piece>,
    /// From the piece in play on.
    queue: VecDeque<Piece>,
    chain: Chain,
    /// `None` unless the pieces come from a seven-bag.
    bag: Option<Bag>,
}

impl Position {
    pub fn of(situation: &Situation) -> Self {
        let queue = [situation.active.piece].into_iter().chain(situation.previews.iter().copied()).collect();
        Self { board: situation.board, held: situation.held, queue, chain: situation.chain, bag: Some(situation.bag) }
    }

    pub fn from_start(start: &Start) -> Result<Self, BadRequest> {
        Ok(Self {
            board: start.to_board()?,
            held: start.hold,
            queue: start.queue.clone().into(),
            chain: Chain {
                clears_in_a_row: start.combo.min(u16::MAX.into()) as u16,
                difficult_clears: start.back_to_back.into(),
            },
            bag: start.bag(),
        })
    }

    pub fn to_start(&self) -> Start {
        Start {
            hold: self.held,
            queue: self.queue.clone().into(),
            combo: self.chain.clears_in_a_row.into(),
            back_to_back: self.chain.is_primed(),
            board: Start::rows(&self.board),
            randomizer: self.bag.map(|bag| Randomizer::SevenBag { bag_state: bag.pieces().collect() }),
        }
    }

    /// With the first piece just appeared. `None` if there is no piece, or no room for it.
    pub fn to_situation(&self) -> Option<Situation> {
        Some(Situation {
            rules: &GUIDELINE,
            turning: Turning::PLAIN,
            board: self.board,
            active: GUIDELINE.enter(&self.board, *self.queue.front()?)?,
            held: self.held,
            has_hold: true,
            can_hold: true,
            previews: self.queue.iter().copied().skip(1).take(MAX_PREVIEWS).collect(),
            bag: if self.queue.len() <= 1 + MAX_PREVIEWS { self.bag.unwrap_or(Bag::FULL) } else { Bag::FULL },
            chain: self.chain,
            waiting_rows: 0,
            travelling_rows: 0,
            clock_ms: 0,
            pieces: 0,
            rows_sent: 0,
            rival_rows: None,
            gravity: Gravity::Light,
        })
    }

    pub fn add_piece(&mut self, piece: Piece) {
        self.queue.push_back(piece);
        self.bag = self.bag.map(|bag| bag.without(piece));
    }

    /// Makes a move that fits the board, holding if it is for the other piece. Returns false if it is for neither.
    pub fn play(&mut self, Move { placement, spin }: Move) -> bool {
        let Some(&current) = self.queue.front() else { return false };
        if placement.piece != current {
            if self.held.or(self.queue.get(1).copied()) != Some(placement.piece) {
                return false;
            }
            if self.held.replace(current).is_none() {
                self.queue.pop_front();
            }
        }
        self.queue.pop_front();
        self.board.place(placement);
        let lines = self.board.clear_rows(|_, _| {});
        self.chain.advance(&GUIDELINE, lines, spin, false);
        true
    }

    /// The new pieces that turn this position into `later`, if nothing else has changed.
    pub fn pieces_until(&self, later: &Self) -> Option<Vec<Piece>> {
        let pieces: Vec<_> = later.queue.iter().copied().skip(self.queue.len()).collect();
        let mut extended = self.clone();
        pieces.iter().for_each(|&piece| extended.add_piece(piece));
        (extended == *later).then_some(pieces)
    }
}
