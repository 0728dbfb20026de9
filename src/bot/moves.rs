//! The move generator: every place where a piece can come to rest under plain SRS, tucks and spins included.
//!
//! It never follows one piece. For each rotation it keeps a map with a bit for every position, and floods the map of
//! the positions that fit from those already reached, a whole well at a time.

#[cfg(test)]
mod tests;

use std::array::from_fn;

use super::field::{Columns, Field, Outline, lowest_rows, row_bit, top_row};
use crate::game::{HEIGHT, Kicks, Piece, Placement, Rotation, Rules, Spin, Turn, WIDTH};

/// Up to this height a new piece can turn and cross the well freely, so it reaches all that is open to the sky.
const LOW_STACK_ROWS: u32 = 16;
/// The furthest that a kick moves the corner of a piece's cells sideways.
const MARGIN: usize = 4;
const QUARTER_TURNS: [Turn; 2] = [Turn::Clockwise, Turn::CounterClockwise];

/// Where a piece locks, and the spin that it scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub placement: Placement,
    pub spin: Spin,
}

/// Positions are the corners of [`Outline`]s, and the maps are indexed by rotation.
pub struct Moves<'a> {
    field: &'a Field,
    piece: Piece,
    fits: [Columns; 4],
    reached: [Columns; 4],
    /// Where the piece began, unless the stack is low enough for that not to matter.
    start: Option<Placement>,
}

impl<'a> Moves<'a> {
    /// The moves of a piece that is about to appear. There are none if it is blocked out.
    #[inline]
    pub fn from_spawn(field: &'a Field, piece: Piece) -> Self {
        let mut moves = Self::unreached(field, piece);
        if field.height() <= LOW_STACK_ROWS {
            if moves.reach_from_sky() {
                moves.flood();
            }
        } else {
            let spawn = Rules::Guideline.spawn(piece);
            if moves.fits_at(spawn) {
                let stepped = spawn.moved(0, -1);
                moves.reach_from(if moves.fits_at(stepped) { stepped } else { spawn });
            }
        }
        moves
    }

    /// The moves left to a piece that is in play.
    pub fn from_placement(field: &'a Field, placement: Placement) -> Self {
        let mut moves = Self::unreached(field, placement.piece);
        moves.reach_from(placement);
        moves
    }

    #[inline]
    fn unreached(field: &'a Field, piece: Piece) -> Self {
        let mut walled = [u64::MAX; WIDTH + 3];
        walled[..WIDTH].copy_from_slice(&field.0);
        let mut fits = [[0; WIDTH]; 4];
        for &rotation in distinct_rotations(piece) {
            let outline = Outline::of(piece, rotation);
            let mut blocked = [!lowest_rows(HEIGHT as u32 + 1 - outline.height); WIDTH];
            for (dx, dy) in outline.cells {
                let columns = &walled[usize::from(dx & 3)..];
                blocked = from_fn(|x| blocked[x] | columns[x] << dy);
            }
            fits[rotation as usize] = blocked.map(|blocked| !blocked);
        }
        if distinct_rotations(piece).len() == 2 {
            (fits[2], fits[3]) = (fits[0], fits[1]);
        }
        Self { field, piece, fits, reached: [[0; WIDTH]; 4], start: None }
    }

    /// Reaches all that a straight drop does, and returns whether the piece fits anywhere else.
    #[inline]
    fn reach_from_sky(&mut self) -> bool {
        let mut elsewhere = 0;
        for (reached, &fits) in self.reached.as_flattened_mut().iter_mut().zip(self.fits.as_flattened()) {
            *reached = fall(fits & fits.wrapping_neg(), fits);
            elsewhere |= fits ^ *reached;
        }
        elsewhere != 0
    }

    fn reach_from(&mut self, start: Placement) {
        let (rotation, x, bit) = locate(start);
        self.reached[rotation][x] = bit;
        self.start = Some(start);
        self.flood();
    }

    fn fits_at(&self, placement: Placement) -> bool {
        let (rotation, x, bit) = locate(placement);
        self.fits[rotation][x] & bit != 0
    }

    fn flood(&mut self) {
        // For each rotation, whether it has positions from which no turn has been tried.
        let mut fresh = [true; 4];
        let mut complete: [bool; 4] = from_fn(|rotation| spread(&mut self.reached[rotation], &self.fits[rotation]));
        while let Some(from) = Rotation::ALL.into_iter().find(|&from| fresh[from as usize]) {
            fresh[from as usize] = false;
            for turn in QUARTER_TURNS {
                let to = from.turned(turn) as usize;
                if complete[to] {
                    continue;
                }
                let [early, last] = self.turned(from, turn);
                let gained: Columns = from_fn(|x| (early[x] | last[x]) & !self.reached[to][x]);
                if any(&gained) {
                    self.reached[to] = from_fn(|x| self.reached[to][x] | gained[x]);
                    complete[to] = spread(&mut self.reached[to], &self.fits[to]);
                    fresh[to] = true;
                }
            }
        }
    }

    /// Where one turn takes the reached positions: by the first four kicks, and by the fifth.
    #[inline]
    fn turned(&self, from: Rotation, turn: Turn) -> [Columns; 2] {
        let to = from.turned(turn);
        let (before, after) = (Outline::of(self.piece, from), Outline::of(self.piece, to));
        let mut fits = [0; WIDTH + 2 * MARGIN];
        fits[MARGIN..][..WIDTH].copy_from_slice(&self.fits[to as usize]);
        let mut arrived = [[0; WIDTH + 2 * MARGIN]; 2];
        let mut waiting = self.reached[from as usize];
        for (kick, &(dx, dy)) in Kicks::Srs.offsets(self.piece, from, turn).iter().enumerate() {
            let (dx, dy) = (dx + after.left - before.left, dy + after.bottom - before.bottom);
            let first = MARGIN.wrapping_add_signed(dx.into());
            let (fits, arrived) = (&fits[first..][..WIDTH], &mut arrived[kick / 4][first..][..WIDTH]);
            // Rows past the floor wrap round to bits above the field, where nothing fits.
            let up = i32::from(dy) as u32;
            for x in 0..WIDTH {
                let landed = waiting[x].rotate_right(up) & fits[x];
                arrived[x] |= landed;
                waiting[x] ^= landed.rotate_left(up);
            }
        }
        arrived.map(|arrived| from_fn(|x| arrived[x + MARGIN]))
    }

    /// The reached positions with no room below, together with those of the rotation that covers the same cells.
    #[inline]
    fn landings(&self, rotation: Rotation) -> Columns {
        let rotation = rotation as usize;
        let twin = if distinct_rotations(self.piece).len() == 2 { rotation + 2 } else { rotation };
        from_fn(|x| (self.reached[rotation][x] | self.reached[twin][x]) & !(self.fits[rotation][x] >> 1))
    }

    /// The number of placements. Those that cover the same cells count once, whatever their spin.
    #[inline]
    pub fn count(&self) -> usize {
        let landings = distinct_rotations(self.piece).iter().map(|&rotation| self.landings(rotation));
        landings.map(|landings| landings.iter().map(|column| column.count_ones()).sum::<u32>() as usize).sum()
    }

    /// Visits what [`Self::count`] counts.
    #[inline]
    pub fn for_each_placement(&self, mut visit: impl FnMut(Placement)) {
        for &rotation in distinct_rotations(self.piece) {
            self.for_each_in(&self.landings(rotation), rotation, &mut visit);
        }
    }

    /// Visits each placement once for every spin that it can score.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Move)) {
        for &rotation in distinct_rotations(self.piece) {
            let landings = self.landings(rotation);
            let by_spin = (self.piece == Piece::T).then(|| self.sort_by_spin(&landings, rotation)).flatten();
            let maps = by_spin.as_ref().map_or(std::slice::from_ref(&landings), |maps| maps);
            for (map, spin) in maps.iter().zip([Spin::None, Spin::Mini, Spin::Full]) {
                self.for_each_in(map, rotation, |placement| visit(Move { placement, spin }));
            }
        }
    }

    #[inline]
    fn for_each_in(&self, map: &Columns, rotation: Rotation, mut visit: impl FnMut(Placement)) {
        let outline = Outline::of(self.piece, rotation);
        for (mut column, x) in map.iter().copied().zip(0..) {
            while column != 0 {
                let (x, y) = (x - outline.left, top_row(column) as i8 - outline.bottom);
                visit(Placement { piece: self.piece, rotation, x, y });
                column &= column - 1;
            }
        }
    }

    /// A T's landings without a spin, with a mini and with a full one, or `None` if none has three corners filled.
    fn sort_by_spin(&self, landings: &Columns, rotation: Rotation) -> Option<[Columns; 3]> {
        let outline = Outline::of(Piece::T, rotation);
        let corner = |x: usize, (dx, dy): (i8, i8)| {
            let column = self.field.0.get(x.wrapping_add_signed((dx - outline.left).into())).unwrap_or(&u64::MAX);
            if dy < outline.bottom { column >> 1 | row_bit(0) } else { column << (dy - outline.bottom) | 3 }
        };
        let (mut cornered, mut facing) = ([0; WIDTH], [0; WIDTH]);
        for x in 0..WIDTH {
            // In the order of `Spin::after_turn`.
            let corners @ [a, b, c, d] = [(0, 2), (2, 2), (2, 0), (0, 0)].map(|offset| corner(x, offset));
            cornered[x] = landings[x] & (a & b & (c | d) | c & d & (a | b));
            facing[x] = corners[rotation as usize] & corners[(rotation as usize + 1) % 4];
        }
        if !any(&cornered) {
            return None;
        }
        let [early, last] = self.turned(rotation.turned(Turn::CounterClockwise), Turn::Clockwise);
        let [other_early, other_last] = self.turned(rotation.turned(Turn::Clockwise), Turn::CounterClockwise);
        let reached = &self.reached[rotation as usize];
        let mut unturned: Columns = from_fn(|x| reached[x] << 1 | beside(reached, x));
        if let Some((_, x, bit)) = self.start.filter(|start| start.rotation == rotation).map(locate) {
            unturned[x] |= bit;
        }
        Some([
            from_fn(|x| landings[x] & (!cornered[x] | unturned[x])),
            from_fn(|x| cornered[x] & (early[x] | other_early[x]) & !facing[x]),
            from_fn(|x| cornered[x] & ((early[x] | other_early[x]) & facing[x] | last[x] | other_last[x])),
        ])
    }
}

/// The rotations that differ in shape.
#[inline]
fn distinct_rotations(piece: Piece) -> &'static [Rotation] {
    match piece {
        Piece::O => &Rotation::ALL[..1],
        Piece::I | Piece::S | Piece::Z => &Rotation::ALL[..2],
        Piece::T | Piece::J | Piece::L => &Rotation::ALL,
    }
}

/// The map, column and bit of a placement.
fn locate(placement: Placement) -> (usize, usize, u64) {
    let rotation = if placement.piece == Piece::O { Rotation::North } else { placement.rotation };
    let outline = Outline::of(placement.piece, rotation);
    (rotation as usize, (placement.x + outline.left) as usize, row_bit((placement.y + outline.bottom) as u32))
}

/// The positions of `from` and all below them until something is in the way. The carry does the falling.
#[inline]
fn fall(from: u64, fits: u64) -> u64 {
    (fits.wrapping_add(from) ^ fits) & fits | from
}

#[inline]
fn beside(map: &Columns, x: usize) -> u64 {
    map.get(x.wrapping_sub(1)).unwrap_or(&0) | map.get(x + 1).unwrap_or(&0)
}

#[inline]
fn any(map: &Columns) -> bool {
    map.iter().fold(0, |any, column| any | column) != 0
}

/// Adds all that shifts and drops reach, and returns whether that is everywhere the piece fits.
#[inline]
fn spread(reached: &mut Columns, fits: &Columns) -> bool {
    loop {
        if !any(&from_fn(|x| fits[x] ^ reached[x])) {
            return true;
        }
        let next: Columns = from_fn(|x| fall(reached[x] | beside(reached, x) & fits[x], fits[x]));
        if !any(&from_fn(|x| next[x] ^ reached[x])) {
            return false;
        }
        *reached = next;
    }
}
