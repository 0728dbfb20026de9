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
        let next = self.play_in_stage(played)?.or_else(|| self.after(played.placement).entering(self.stage + 1));
        match next {
            Some(next) if next.pieces.is_empty() && next.aim == Aim::Free => Ok(None),
            Some(next) if next.pieces.is_empty() => Err(Miss::OutOfPieces),
            next => Ok(next),
        }
    }

    /// The board and pieces that a placement leaves, with no aim.
    pub(super) fn after(&self, placement: Placement) -> Self {
        let mut board = self.board;
        board.place(placement);
        board.clear_rows(|_, _| ());
        let mut pieces = self.pieces.clone();
        let index = pieces.iter().position(|&piece| piece == placement.piece);
        if let Some(index) = index {
            pieces.remove(index);
        }
        let (is_holding, stages) = (self.is_holding || index != Some(0), self.stages.clone());
        Self { board, pieces, is_holding, aim: Aim::Free, shapes: Vec::new(), stages, ..*self }
    }

    /// `None` if the placement has reached the present aim.
    fn play_in_stage(&self, Played { placement, spin, is_fault }: Played) -> Result<Option<Self>, Miss> {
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

        let is_spin_of = |wanted| spin == Spin::Full && lines >= wanted;
        let aim = match self.aim {
            Aim::Finesse if is_fault => return Err(Miss::WastedKeys),
            Aim::BuildAndSpin(wanted) if placement.piece == Piece::T && !is_spin_of(wanted) => {
                return Err(Miss::NoSpin);
            }
            _ if shapes.iter().any(|shape| shape.height() == 0) => return Ok(None),
            Aim::PerfectClear(_) if board.height() == 0 => return Ok(None),
            Aim::PerfectClear(left) if board.height() + usize::from(lines) > left.into() => return Err(Miss::TooHigh),
            Aim::PerfectClear(left) => Aim::PerfectClear(left.saturating_sub(lines)),
            Aim::TSpin(wanted) if is_spin_of(wanted) => return Ok(None),
            Aim::Combo(_) if lines == 0 => return Err(Miss::NoClear),
            Aim::Combo(0 | 1) => return Ok(None),
            Aim::Combo(left) => Aim::Combo(left - 1),
            Aim::Lines(left) if lines >= left => return Ok(None),
            Aim::Lines(left) => Aim::Lines(left - lines),
            Aim::Par(par) => match par.after(&board, lines, spin)? {
                Some(left) => Aim::Par(left),
                None => return Ok(None),
            },
            unchanged => unchanged,
        };
        Ok(Some(Self { aim, shapes, ..self.after(placement) }))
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
