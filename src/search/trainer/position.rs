//! A board, the pieces to come and what is still to be done with them; and what one placement makes of that.

use std::sync::Arc;

use super::{
    course::Stage,
    pieces::{board_of, cells},
};
use crate::{
    rules::{
        diagram::{Page, Quiz},
        well::{Board, Cell, Piece, Placement, Spin, Start},
    },
    search::{bot::Turning, habits::Par},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Aim {
    /// Nothing but to play the pieces.
    #[default]
    Free,
    /// Within this many lines.
    PerfectClear(u8),
    /// To fill one of the position's shapes.
    Build,
    /// The same, where the T must be a spin that clears this many lines.
    BuildAndSpin(u8),
    /// The same, with no more keys than it takes.
    Finesse,
    /// A full spin that clears this many lines.
    TSpin(u8),
    /// This many pieces in a row must each clear a line.
    Combo(u8),
    Lines(u8),
    /// To do better than at a moment of a reviewed game.
    Par(Par),
}

/// Why an attempt has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    OffShape,
    NoSpin,
    TooHigh,
    NoClear,
    WastedKeys,
    OverPar,
    NewHole,
    OutOfPieces,
    ToppedOut,
    /// Nothing is wrong yet, but no way of playing the rest gets there.
    Impossible,
}

/// A piece that has locked.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub placement: Placement,
    pub spin: Spin,
    pub is_fault: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    pub board: Board,
    /// The held piece, if there is one, and then the queue. Either way, the first two are those that can be played.
    pub pieces: Vec<Piece>,
    pub is_holding: bool,
    pub aim: Aim,
    /// If there are any, every piece must go where one of these has its letter. They hold what is not built yet.
    pub shapes: Vec<Board>,
    /// How the search may turn pieces.
    pub turning: Turning,
    /// The course, if one aim leads to another, and how many of its stages are done.
    pub stages: Arc<[Stage]>,
    pub stage: usize,
}

impl Position {
    /// The most pieces that a drill shows beyond the one in play: all that a four-line clear can use.
    pub const IN_SIGHT: usize = 10;

    pub fn new(board: Board, hold: Option<Piece>, queue: Vec<Piece>, aim: Aim) -> Self {
        let pieces = hold.into_iter().chain(queue).collect();
        Self { board, pieces, is_holding: hold.is_some(), aim, ..Self::default() }
    }

    /// With no more than `count` pieces, the held one included.
    pub(super) fn cut_to(mut self, count: usize) -> Self {
        self.pieces.truncate(count);
        self
    }

    /// The position after a placement, or `None` if that has reached the last aim.
    pub fn play(&self, played: Played) -> Result<Option<Self>, Miss> {
        let Played { placement, .. } = played;
        let letter = Cell::Block(placement.piece);
        let has_room =
            |shape: &&Board| placement.cells().into_iter().all(|(x, y)| shape.rows()[y as usize][x as usize] == letter);
        if !self.shapes.is_empty() && !self.shapes.iter().any(|shape| has_room(&shape)) {
            return Err(Miss::OffShape);
        }
        let (mut board, mut cleared) = (self.board, Vec::new());
        board.place(placement);
        let lines = board.clear_rows(|y, _| cleared.push(y));
        let shapes: Vec<_> = self.shapes.iter().filter(has_room).map(|it| rest_of(it, placement, &cleared)).collect();
        let next = match self.aim_left(played, lines, &board, &shapes)? {
            Some(aim) => Some(Self { aim, shapes, ..self.after(placement.piece, board) }),
            None => self.after(placement.piece, board).entering(self.stage + 1),
        };
        match next {
            Some(next) if next.pieces.is_empty() && next.aim == Aim::Free => Ok(None),
            Some(next) if next.pieces.is_empty() => Err(Miss::OutOfPieces),
            next => Ok(next),
        }
    }

    /// With no aim, once a piece has been played and has left this board.
    pub(super) fn after(&self, played: Piece, board: Board) -> Self {
        let mut pieces = self.pieces.clone();
        let index = pieces.iter().position(|&piece| piece == played);
        if let Some(index) = index {
            pieces.remove(index);
        }
        let (is_holding, stages) = (self.is_holding || index != Some(0), self.stages.clone());
        Self { board, pieces, is_holding, aim: Aim::Free, shapes: Vec::new(), stages, ..*self }
    }

    /// What remains of the aim once a piece has cleared `lines` and left `board` and `shapes`, or `None` if it is met.
    fn aim_left(&self, played: Played, lines: u8, board: &Board, shapes: &[Board]) -> Result<Option<Aim>, Miss> {
        let Played { placement, spin, is_fault } = played;
        let is_spin_of = |wanted| spin == Spin::Full && lines >= wanted;
        match self.aim {
            Aim::Finesse if is_fault => Err(Miss::WastedKeys),
            Aim::BuildAndSpin(wanted) if placement.piece == Piece::T && !is_spin_of(wanted) => Err(Miss::NoSpin),
            _ if shapes.iter().any(|shape| shape.height() == 0) => Ok(None),
            Aim::PerfectClear(_) if board.height() == 0 => Ok(None),
            Aim::PerfectClear(left) if board.height() + usize::from(lines) > left.into() => Err(Miss::TooHigh),
            Aim::PerfectClear(left) => Ok(Some(Aim::PerfectClear(left.saturating_sub(lines)))),
            Aim::TSpin(wanted) if is_spin_of(wanted) => Ok(None),
            Aim::Combo(_) if lines == 0 => Err(Miss::NoClear),
            Aim::Combo(left) => Ok((left > 1).then(|| Aim::Combo(left - 1))),
            Aim::Lines(left) => Ok((left > lines).then(|| Aim::Lines(left - lines))),
            Aim::Par(par) => Ok(par.after(board, lines, spin)?.map(Aim::Par)),
            unchanged => Ok(Some(unchanged)),
        }
    }

    /// The held piece and the queue. A piece that is left alone in hold comes out.
    pub fn hand(&self) -> (Option<Piece>, &[Piece]) {
        let held = usize::from(self.is_holding && self.pieces.len() > 1);
        (self.pieces[..held].first().copied(), &self.pieces[held..])
    }

    pub fn start(&self) -> Start {
        let (hold, queue) = self.hand();
        Start { board: self.board, hold, queue: queue.into(), queue_is_all: true, seed: 0 }
    }

    /// As a fumen's page, with the pieces as its quiz.
    pub fn page(&self) -> Page {
        let (hold, queue) = self.hand();
        Page { comment: Quiz { hold, queue: queue.into() }.to_string().into(), ..Page::of(self.board) }
    }
}

/// What is left to build once a piece is in, and the `cleared` rows are gone from under it.
fn rest_of(shape: &Board, placement: Placement, cleared: &[usize]) -> Board {
    let left = cells(shape).filter(|&(x, y, _)| !placement.cells().contains(&(x as i8, y as i8)));
    board_of(left.map(|(x, y, cell)| (x, y - cleared.iter().filter(|&&row| row < y).count(), cell)))
}
