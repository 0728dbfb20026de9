//! The openers: a shape for the first bag, and the bags that lead from it to an attack.

mod table;

pub use table::OPENERS;

use super::{
    Aim, Played, Position, Side,
    course::{Branch, Stage},
    pieces::{drawn, mirrored},
};
use crate::rules::well::{Board, Cell, Piece, Placement, Spin};

/// The fewest pieces that a first shape has. Fewer agree with one by chance.
const MIN_FOLLOWED: usize = 6;

pub struct Opener {
    /// What its tally is kept under.
    pub id: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    /// Ways to fill the same cells with the same pieces, each from the top down.
    pub shapes: &'static [&'static [&'static str]],
    /// Where the spare T spins in, and the lines that it clears.
    pub t_spin: Option<([(usize, usize); 4], u8)>,
    /// The second bag's branches, the best first, as [`Branch::of`] reads them.
    pub branches: &'static [&'static [&'static str]],
    /// What the bag after the last shape must do, with its pieces anywhere.
    pub finish: Option<Aim>,
}

impl Opener {
    pub(super) fn bags(&self) -> usize {
        1 + usize::from(!self.branches.is_empty()) + self.finish.iter().len()
    }

    /// All of its bags.
    pub(super) fn course(&self, side: Side, pieces: &[Piece]) -> Position {
        let start = self.position(side, pieces.into(), true);
        let first = start.shapes.iter().map(|&shape| Branch { stack: start.board, shape, aim: start.aim }).collect();
        let second = self.branches.iter().map(|rows| Branch::of(&drawn(rows)));
        let second = Vec::from_iter(second.flat_map(|branch| [branch.mirrored(), branch]));
        let shapes = [first, second].into_iter().filter(|branches| !branches.is_empty()).map(Stage::Shapes);
        start.on_course(shapes.chain(self.finish.map(Stage::Free)).collect())
    }

    fn followed_for(&self, placements: &[Placement]) -> usize {
        let placements = &placements[..placements.len().min(self.bags() * Piece::ALL.len() + 1)];
        // One piece more than is played, so that they never run out.
        let pieces = Vec::from_iter(placements.iter().map(|it| it.piece).chain([Piece::O]));
        let (mut position, mut followed) = (self.course(Side::Either, &pieces), 0);
        for (count, &placement) in (1..).zip(placements) {
            // A T that fills an opener's slot cannot have got there without a spin.
            let spin = if placement.piece == Piece::T { Spin::Full } else { Spin::None };
            match position.play(Played { placement, spin, is_fault: false }) {
                Ok(Some(next)) => {
                    followed = if position.shapes.is_empty() { followed } else { count };
                    position = next;
                }
                Ok(None) => return count,
                Err(_) => break,
            }
        }
        followed
    }

    /// The first shape alone, or with the spin that ends it.
    pub(super) fn position(&self, side: Side, pieces: Vec<Piece>, with_spin: bool) -> Position {
        let t_spin = if with_spin { self.t_spin } else { None };
        let plain = self.shapes.iter().map(|rows| {
            let mut shape = drawn(rows);
            t_spin.iter().flat_map(|(cells, _)| cells).for_each(|&(x, y)| shape.set(x, y, Cell::Block(Piece::T)));
            shape
        });
        let images = plain.clone().map(|shape| mirrored(&shape)).filter(|_| side != Side::Plain);
        let shapes = plain.filter(|_| side != Side::Mirrored).chain(images).collect();
        let aim = t_spin.map_or(Aim::Build, |(_, lines)| Aim::BuildAndSpin(lines));
        Position { shapes, ..Position::new(Board::default(), None, pieces, aim) }
    }
}

/// Placements that keep to an opener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Followed {
    pub name: &'static str,
    /// How many of them, from the first.
    pub placements: usize,
}

/// The opener that placements from an empty board keep to for longest, on either side. Each is on the board as those
/// before have left it. A bag that has no shape counts only if it ends in the opener's attack.
pub fn opener_followed(placements: &[Placement]) -> Option<Followed> {
    let all = OPENERS.iter().map(|opener| Followed { name: opener.name, placements: opener.followed_for(placements) });
    all.rev().max_by_key(|followed| followed.placements).filter(|followed| followed.placements >= MIN_FOLLOWED)
}
