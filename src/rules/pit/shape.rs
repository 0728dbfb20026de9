//! The 24 ways in which a solid can be turned, and what each makes of a piece.

use std::{array, cmp::Reverse, sync::LazyLock};

use super::stack::{Layer, bit};

/// x, y and z.
pub type Cell = [i8; 3];

/// A quarter turn about one of the pit's axes, named as it looks from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Clockwise,
    CounterClockwise,
    /// The top rolls to the left.
    TipLeft,
    TipRight,
    TipNear,
    TipFar,
}

impl Turn {
    pub const ALL: [Self; 6] =
        [Self::Clockwise, Self::CounterClockwise, Self::TipLeft, Self::TipRight, Self::TipNear, Self::TipFar];

    fn apply(self, [a, b, c]: [i8; 3]) -> [i8; 3] {
        match self {
            Self::Clockwise => [b, -a, c],
            Self::CounterClockwise => [-b, a, c],
            Self::TipLeft => [-c, b, a],
            Self::TipRight => [c, b, -a],
            Self::TipNear => [a, -c, b],
            Self::TipFar => [a, c, -b],
        }
    }
}

/// All the turns since spawn, as one rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attitude(u8);

struct Rotation {
    axes: [[i8; 3]; 3],
    turned: [Attitude; 6],
}

static ROTATIONS: LazyLock<[Rotation; Attitude::COUNT]> = LazyLock::new(|| {
    let mut found = vec![[[1, 0, 0], [0, 1, 0], [0, 0, 1]]];
    array::from_fn(|index| {
        let axes = found[index];
        let turned = Turn::ALL.map(|turn| {
            let turned = axes.map(|axis| turn.apply(axis));
            Attitude(found.iter().position(|&known| known == turned).unwrap_or_else(|| {
                found.push(turned);
                found.len() - 1
            }) as u8)
        });
        Rotation { axes, turned }
    })
});

impl Attitude {
    pub const COUNT: usize = 24;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn turned(self, turn: Turn) -> Self {
        ROTATIONS[self.index()].turned[turn as usize]
    }

    /// Where the piece's own x, y and z now point.
    pub fn axes(self) -> [[i8; 3]; 3] {
        ROTATIONS[self.index()].axes
    }

    /// Turns a cube about the grid's corner at the origin. Doubled, its centre is a whole number.
    fn apply(self, cube: Cell) -> Cell {
        let axes = self.axes();
        array::from_fn(|to| (0..3).map(|from| axes[from][to] * (2 * cube[from] + 1)).sum::<i8>().div_euclid(2))
    }
}

/// One distinct orientation of a piece, counted from the lowest corner of its bounding box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Sorted by z, then y, then x.
    pub cubes: Vec<Cell>,
    pub extent: [i8; 3],
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

impl Shape {
    /// With the corner that it was counted from.
    fn of(mut cubes: Vec<Cell>) -> (Self, Cell) {
        let corner: Cell = array::from_fn(|axis| cubes.iter().map(|cube| cube[axis]).fold(i8::MAX, i8::min));
        cubes.iter_mut().for_each(|cube| *cube = array::from_fn(|axis| cube[axis] - corner[axis]));
        cubes.sort_by_key(|&[x, y, z]| [z, y, x]);
        let extent = array::from_fn(|axis| cubes.iter().map(|cube| cube[axis] + 1).fold(0, i8::max));
        let layer = |z| cubes.iter().filter(|cube| cube[2] == z).map(|cube| bit(cube[0], cube[1])).sum();
        let layers = (0..extent[2]).map(layer).collect();
        (Self { cubes, extent, layers }, corner)
    }
}

/// A piece in every attitude.
pub(super) struct Solid {
    shapes: Vec<Shape>,
    /// For each attitude: which shape it makes, and where that shape's corner lies from the pivot.
    stances: [(usize, Cell); Attitude::COUNT],
}

impl Solid {
    /// `cubes` are as at spawn, where the pivot is the corner (1, 1, 1).
    pub fn new(cubes: &[Cell]) -> Self {
        let stance =
            |attitude: Attitude| Shape::of(cubes.iter().map(|cube| attitude.apply(cube.map(|at| at - 1))).collect());
        // Spins follow each other, so that stepping through the shapes mostly looks like one steady turn.
        let spins =
            |first| std::iter::successors(Some(first), |last: &Attitude| Some(last.turned(Turn::Clockwise))).take(4);
        let mut shapes = Vec::new();
        for (shape, _) in Attitude::all().flat_map(spins).map(stance) {
            if !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        shapes.sort_by_key(|shape| (shape.extent[2], Reverse(shape.layers[0].count_ones())));
        let stances = array::from_fn(|index| {
            let (shape, corner) = stance(Attitude(index as u8));
            (shapes.iter().take_while(|&known| *known != shape).count(), corner)
        });
        Self { shapes, stances }
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    pub fn stance(&self, attitude: Attitude) -> (usize, Cell) {
        self.stances[attitude.index()]
    }
}
