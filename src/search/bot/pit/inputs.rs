//! A stack in a 3 by 3 pit as the networks see it: its relief and its holes, counted from its surface.

use std::{array::from_fn, sync::LazyLock};

use arrayvec::ArrayVec;

use crate::rules::pit::{Size, Stack};

/// The layers that are seen, under the one where most columns have ended and from it up.
const BELOW: usize = 7;
const ABOVE: usize = 5;
/// An input for each cell, and one for each number of them.
const PLANE: usize = 9 + 9;
/// An input for each number of free layers. More than these are all alike.
const ROOMS: usize = 13;
const FIRST_ROOM: usize = 2 * (BELOW + ABOVE) * PLANE;
pub const INPUTS: usize = FIRST_ROOM + 2 * ROOMS;
/// With so many layers free, it no longer matters in which corner the pieces appear.
const SYMMETRIC_ROOM: usize = 3;

/// Bit `3 * y + x` is a cell.
type Cells = usize;
const FULL: Cells = 0o777;

struct Pattern {
    count: u8,
    /// The sums of its cells' x and y, from the middle.
    lean: [i8; 2],
    /// Mirrored in x, in y and in the diagonal, as the three bits of the index say.
    mirrored: [u16; 8],
}

static PATTERNS: LazyLock<[Pattern; FULL + 1]> = LazyLock::new(|| {
    from_fn(|pattern| {
        let cells = (0..9).filter(|cell| pattern >> cell & 1 == 1).map(|cell| [cell % 3 - 1, cell / 3 - 1]);
        let mirror = |[x, y]: [i8; 2], mirrors: usize| {
            let [x, y] = [if mirrors & 1 == 0 { x } else { -x }, if mirrors & 2 == 0 { y } else { -y }];
            if mirrors & 4 == 0 { 3 * y + x + 4 } else { 3 * x + y + 4 }
        };
        Pattern {
            count: pattern.count_ones() as u8,
            lean: from_fn(|axis| cells.clone().map(|cell| cell[axis]).sum()),
            mirrored: from_fn(|mirrors| cells.clone().map(|cell| 1 << mirror(cell, mirrors)).sum()),
        }
    })
});

pub struct Inputs {
    /// Those that are 1.
    pub set: ArrayVec<u16, { (BELOW + ABOVE) * 20 }>,
    /// The mean height of the columns.
    pub level: f32,
}

impl Inputs {
    pub fn of(stack: &Stack) -> Self {
        let (patterns, height, top) = (&*PATTERNS, stack.height(), stack.layers().len());
        // For each layer, the columns that end in it or above, and the empty cells among them.
        let mut planes = [[0; 2]; Size::MAX_HEIGHT];
        let (mut shadow, mut surface, mut cells, mut x, mut y) = (0, 0, 0, 0, 0);
        for (plane, layer) in planes[..height].iter_mut().zip(stack.layers()).rev() {
            let layer = (layer & 0o7 | layer >> 5 & 0o70 | layer >> 10 & 0o700) as Cells;
            shadow |= layer;
            *plane = [shadow, shadow & !layer];
            let Pattern { count, lean, .. } = patterns[shadow];
            (surface, cells, x, y) = (surface + usize::from(count > 4), cells + count, x + lean[0], y + lean[1]);
        }
        // Mirrored so that every stack leans the same way, there is an eighth as much to learn.
        let mirrors = usize::from(x < 0) | usize::from(y < 0) << 1 | usize::from(x.abs() < y.abs()) << 2;
        let mirrors = if top - height >= SYMMETRIC_ROOM { mirrors } else { 0 };
        let mut set = ArrayVec::new();
        let heights = surface.saturating_sub(BELOW)..height.min(surface + ABOVE);
        for (z, [shadow, holes]) in heights.map(|z| (z, planes[z])) {
            // What differs from level ground: dips under the surface, and peaks over it.
            let relief = if z < surface { FULL & !shadow } else { shadow };
            for (cells, plane) in [relief, holes].into_iter().zip(2 * (z + BELOW - surface)..) {
                let (pattern, first) = (&patterns[cells], (plane * PLANE) as u16);
                let mut rest = pattern.mirrored[mirrors];
                set.extend((rest != 0).then_some(first + 8 + u16::from(pattern.count)));
                while rest != 0 {
                    set.push(first + rest.trailing_zeros() as u16);
                    rest &= rest - 1;
                }
            }
        }
        for (filled, first) in [(height, FIRST_ROOM), (surface, FIRST_ROOM + ROOMS)] {
            set.push((first + (top - filled).min(ROOMS - 1)) as u16);
        }
        Self { set, level: f32::from(cells) / 9.0 }
    }
}
