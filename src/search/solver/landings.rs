//! Where a piece can come to rest inside a well, found for all its positions at once.
//!
//! A position is the bottom left corner of the piece's cells, so a set of positions is a word laid out like the well.
//! Positions wholly above the well need no bits: the piece moves freely there, and no kick from there gets further
//! than a fall does.

use std::{
    ops::{BitAnd, BitOr, Not, Shl, Shr},
    sync::{LazyLock, OnceLock},
};

use super::{
    Rules,
    well::{LOW_ROWS, ROW, Well, columns, lowest_rows},
};
use crate::{
    rules::well::{Kicks, Piece, Placement, Rotation, Turn, WIDTH},
    search::bot::{Outline, distinct_rotations},
};

/// A piece at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Landing {
    pub piece: Piece,
    /// Four times the position, plus the rotation.
    pub spot: u16,
}

impl Landing {
    pub const SPOT_BITS: u32 = 9;

    fn parts(self) -> (&'static Shape, u16) {
        (&SHAPES[self.piece as usize][usize::from(self.spot % 4)], self.spot / 4)
    }

    #[inline]
    pub fn cells(self) -> u128 {
        let (shape, position) = self.parts();
        shape.cells << position
    }

    pub fn placement(self) -> Placement {
        let (shape, position) = self.parts();
        let (x, y) = (position % ROW as u16, position / ROW as u16);
        let rotation = Rotation::ALL[usize::from(self.spot % 4)];
        Placement { piece: self.piece, rotation, x: x as i8 - shape.corner.0, y: y as i8 - shape.corner.1 }
    }
}

/// A piece in one rotation.
pub struct Shape {
    /// At position 0.
    pub cells: u128,
    offsets: [u32; 4],
    /// Where the cells begin inside the turning box.
    corner: (i8, i8),
    width: i8,
    height: u32,
    /// The positions between the walls.
    inside: u128,
}

/// The rotation that a turn leads to, and its kicks: for each piece and rotation, and each of [`TURNS`].
type KickTable = [[[(usize, Vec<Kick>); 3]; 4]; 7];

const TURNS: [Turn; 3] = [Turn::Clockwise, Turn::CounterClockwise, Turn::Half];

struct Kick {
    /// What it adds to a position.
    step: i32,
    /// The positions that it keeps between the walls and above the floor.
    allowed: u128,
}

static SHAPES: LazyLock<[[Shape; 4]; 7]> =
    LazyLock::new(|| Piece::ALL.map(|piece| Rotation::ALL.map(|rotation| Shape::new(piece, rotation))));

fn kick_table(kicks: Kicks) -> &'static KickTable {
    static TABLES: [OnceLock<KickTable>; 3] = [const { OnceLock::new() }; 3];
    let turns = |piece, from| TURNS.map(|turn| Kick::all(kicks, piece, from, turn));
    TABLES[kicks as usize].get_or_init(|| Piece::ALL.map(|piece| Rotation::ALL.map(|from| turns(piece, from))))
}

impl Shape {
    /// Those of a piece's rotations that look different.
    #[inline]
    pub fn distinct(piece: Piece) -> &'static [Self] {
        &SHAPES[piece as usize][..distinct_rotations(piece)]
    }

    fn new(piece: Piece, rotation: Rotation) -> Self {
        let &Outline { cells, left, bottom, width, .. } = Outline::of(piece, rotation);
        let height = cells.iter().fold(0, |height, &(_, y)| height.max(y + 1));
        let offsets = cells.map(|(x, y)| y as u32 * ROW + x as u32);
        let (cells, inside) = (offsets.iter().map(|offset| 1 << offset).sum(), between_walls(width, 0));
        Self { cells, offsets, corner: (left, bottom), width, height: height as u32, inside }
    }
}

impl Kick {
    fn all(kicks: Kicks, piece: Piece, rotation: Rotation, turn: Turn) -> (usize, Vec<Self>) {
        let [from, to] = [rotation, rotation.turned(turn)].map(|rotation| &SHAPES[piece as usize][rotation as usize]);
        let all = kicks.offsets(piece, rotation, turn).iter().map(|&(dx, dy)| {
            let (dx, dy) = (dx + to.corner.0 - from.corner.0, dy + to.corner.1 - from.corner.1);
            let allowed = between_walls(to.width, dx) & !lowest_rows((-dy).max(0) as u32);
            Self { step: i32::from(dy) * ROW as i32 + i32::from(dx), allowed }
        });
        (rotation.turned(turn) as usize, all.collect())
    }
}

/// The positions that are inside the walls after moving by `dx`.
fn between_walls(width: i8, dx: i8) -> u128 {
    columns((0..WIDTH as i8).filter(|x| (0..=WIDTH as i8 - width).contains(&(x + dx))).map(|x| 1 << x).sum())
}

/// A set of cells or positions. Most wells fit in 64 bits, which is over twice as quick as 128.
pub trait Word:
    Copy
    + Eq
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const EMPTY: Self;

    fn low_part(bits: u128) -> Self;

    #[inline]
    fn moved(self, step: i32) -> Self {
        if step < 0 { self >> step.unsigned_abs() } else { self << step.unsigned_abs() }
    }
}

impl Word for u64 {
    const EMPTY: Self = 0;

    fn low_part(bits: u128) -> Self {
        bits as Self
    }
}

impl Word for u128 {
    const EMPTY: Self = 0;

    fn low_part(bits: u128) -> Self {
        bits
    }
}

/// Visits every landing that lies wholly inside the well. Those that cover the same cells count once.
#[inline]
pub fn for_each(well: Well, piece: Piece, rules: Rules, mut visit: impl FnMut(Landing)) {
    let found = if well.height() <= LOW_ROWS {
        find::<u64>(well, piece, rules).map(u128::from)
    } else {
        find::<u128>(well, piece, rules)
    };
    for (mut positions, rotation) in found.into_iter().zip(0..) {
        while positions != 0 {
            visit(Landing { piece, spot: 4 * positions.trailing_zeros() as u16 + rotation });
            positions &= positions - 1;
        }
    }
}

/// The positions of the landings, by rotation.
fn find<W: Word>(well: Well, piece: Piece, rules: Rules) -> [W; 4] {
    let (shapes, distinct, height) = (&SHAPES[piece as usize], distinct_rotations(piece), well.height());
    let field = W::low_part(lowest_rows(height));
    let filled = field & !W::low_part(well.0);
    let [mut collides, mut fits, mut rests, mut reached] = [[W::EMPTY; 4]; 4];
    for (state, shape) in shapes[..distinct].iter().enumerate() {
        collides[state] = shape.offsets.iter().fold(W::EMPTY, |collides, &offset| collides | filled >> offset);
        fits[state] = field & W::low_part(shape.inside) & !collides[state];
        rests[state] = fits[state] & !(fits[state] << ROW) & field >> (ROW * (shape.height - 1));
        let under_an_obstacle = [1, 2, 4].iter().fold(collides[state], |under, rows| under | under >> (ROW * rows));
        reached[state] = fits[state] & !(under_an_obstacle | under_an_obstacle >> (4 * ROW));
    }
    // Opposite states that look the same have the same positions, but they kick differently.
    let landed = |reached: [W; 4]| {
        let mut landed = [W::EMPTY; 4];
        (0..4).for_each(|state| landed[state & (distinct - 1)] = landed[state & (distinct - 1)] | reached[state]);
        std::array::from_fn(|state| landed[state] & rests[state])
    };
    if rules.hard_drop || landed(reached) == rests {
        return landed(reached);
    }
    for state in distinct..4 {
        (collides[state], fits[state]) = (collides[state - distinct], fits[state - distinct]);
        reached[state] = reached[state - distinct];
    }

    let turns = &kick_table(rules.turning.kicks)[piece as usize];
    let mut turned = [W::EMPTY; 4];
    while turned != reached {
        for state in 0..4 {
            if turned[state] == reached[state] {
                continue;
            }
            reached[state] = spread(reached[state], fits[state]);
            let new = reached[state] & !std::mem::replace(&mut turned[state], reached[state]);
            for (to, kicks) in &turns[state][..2 + usize::from(rules.turning.half_turns)] {
                reached[*to] = reached[*to] | kicked(new, kicks, collides[*to]) & field;
            }
        }
    }
    landed(reached)
}

/// Adds all that shifts and soft drop reach.
#[inline]
fn spread<W: Word>(mut reached: W, fits: W) -> W {
    let not_first_column = W::low_part(!columns(1));
    loop {
        let next =
            reached | fits & (reached >> ROW | (reached & not_first_column) >> 1 | reached << 1 & not_first_column);
        if next == reached {
            return reached;
        }
        reached = next;
    }
}

/// Where a turn takes these positions: each by its first kick that fits.
#[inline]
fn kicked<W: Word>(mut from: W, kicks: &[Kick], collides: W) -> W {
    let mut to = W::EMPTY;
    for kick in kicks {
        let taken = from & W::low_part(kick.allowed) & !collides.moved(-kick.step);
        (from, to) = (from & !taken, to | taken.moved(kick.step));
    }
    to
}
