//! A drill of several stages, such as an opener's bags. Each begins on the board and with the pieces that the last left.

use std::sync::Arc;

use super::{
    Aim, Position,
    pieces::{board_of, cells, cleared, mirrored},
};
use crate::rules::well::{Board, Cell, Piece};

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// Any one of the branches that stand on the board. Where none does, the course has ended.
    Shapes(Vec<Branch>),
    /// Pieces may go anywhere. The search does not look beyond such a stage.
    Free(Aim),
}

/// A shape to build on a certain stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub stack: Board,
    pub shape: Board,
    pub aim: Aim,
}

impl Branch {
    /// Grey is the stack. A T that completes rows must spin in.
    pub fn of(picture: &Board) -> Self {
        let part = |is_grey| board_of(cells(picture).filter(|&(.., cell)| (cell == Cell::Garbage) == is_grey));
        let rows = picture.rows().iter();
        let aim = match rows.filter(|row| row.contains(&Cell::Block(Piece::T)) && !row.contains(&Cell::Empty)).count() {
            lines @ 1..=3 => Aim::BuildAndSpin(lines as u8),
            _ => Aim::Build,
        };
        Self { stack: part(true), shape: part(false), aim }
    }

    pub fn mirrored(&self) -> Self {
        Self { stack: mirrored(&self.stack), shape: mirrored(&self.shape), aim: self.aim }
    }

    /// The board once it is built.
    pub fn outcome(&self) -> Board {
        cleared(board_of(cells(&self.stack).chain(cells(&self.shape))))
    }
}

impl Position {
    /// The start of a course, whose first stage must stand on the board.
    pub(super) fn on_course(self, stages: Arc<[Stage]>) -> Self {
        Self { stages, ..self }.entering(0).expect("a course has a first stage")
    }

    /// With the aim and shapes of a stage, or `None` if the course does not get there from this board.
    pub(super) fn entering(self, stage: usize) -> Option<Self> {
        let (aim, shapes) = match self.stages.get(stage)? {
            &Stage::Free(aim) => (aim, Vec::new()),
            Stage::Shapes(branches) => {
                let open = branches.iter().filter(|branch| branch.stack.bits() == self.board.bits());
                let aim =
                    open.clone().map(|it| it.aim).reduce(|one, other| if one == other { one } else { Aim::Build });
                (aim?, open.map(|branch| branch.shape).collect())
            }
        };
        Some(Self { aim, shapes, stage, ..self })
    }
}
