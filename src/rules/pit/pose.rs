//! A piece at a place in the pit, and the moves that take it to another.

use std::array;

use super::{Attitude, Cell, Piece, Shape, Size, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shift {
    Left,
    Right,
    Near,
    Far,
}

impl Shift {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Near, Self::Far];

    pub fn step(self) -> [i8; 3] {
        [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0]][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pub piece: Piece,
    pub attitude: Attitude,
    /// The lowest corner of its bounding box.
    pub corner: Cell,
}

impl Pose {
    /// In the near left corner, touching the top.
    pub fn spawn(piece: Piece, size: Size) -> Self {
        let pose = Self { piece, attitude: Attitude::default(), corner: [0; 3] };
        pose.moved([0, 0, size.height() - pose.shape().extent[2]])
    }

    /// Its place among [`Piece::shapes`].
    pub fn orientation(self) -> usize {
        self.piece.solid().stance(self.attitude).0
    }

    pub fn shape(self) -> &'static Shape {
        &self.piece.shapes()[self.orientation()]
    }

    /// The grid's corner that it turns about.
    pub fn pivot(self) -> Cell {
        let (_, from_pivot) = self.piece.solid().stance(self.attitude);
        array::from_fn(|axis| self.corner[axis] - from_pivot[axis])
    }

    /// Sorted by z, then y, then x.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.shape().cubes.iter().map(move |&cube| self.moved(cube).corner)
    }

    pub fn moved(self, by: [i8; 3]) -> Self {
        Self { corner: array::from_fn(|axis| self.corner[axis] + by[axis]), ..self }
    }

    pub fn lowered(self) -> Self {
        self.moved([0, 0, -1])
    }

    /// Turned about its pivot, then pushed back in by the walls, the floor and the top. The stack is not asked.
    pub fn turned(self, turn: Turn, size: Size) -> Self {
        let (solid, pivot, attitude) = (self.piece.solid(), self.pivot(), self.attitude.turned(turn));
        let (orientation, from_pivot) = solid.stance(attitude);
        let (extent, room) = (solid.shapes()[orientation].extent, size.extent());
        let corner = array::from_fn(|axis| (pivot[axis] + from_pivot[axis]).min(room[axis] - extent[axis]).max(0));
        Self { attitude, corner, ..self }
    }
}
