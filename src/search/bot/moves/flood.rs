//! Finding where a piece can go, without ever following one piece.
//!
//! For each rotation there is a map of the positions that fit and one of those reached, and the second floods the
//! first, every position at once. A position is the corner of the piece's [`Outline`].

use super::{
    Landings, Moves, Report, Turning,
    map::{BAND_ROWS, Map, columns},
};
use crate::{
    rules::well::{HEIGHT, Kicks, Piece, Placement, Rotation, Spin, Turn, WIDTH},
    search::bot::field::{Field, Outline, distinct_rotations},
};

/// Runs `$body` for each rotation. Unlike a loop it makes the rotation a constant, and so every shift too.
macro_rules! for_each_rotation {
    ($rotation:ident => $body:expr) => {{
        for_each_rotation!(@one North, $rotation => $body);
        for_each_rotation!(@one East, $rotation => $body);
        for_each_rotation!(@one South, $rotation => $body);
        for_each_rotation!(@one West, $rotation => $body);
    }};
    (@one $name:ident, $rotation:ident => $body:expr) => {{
        let $rotation = Rotation::$name;
        $body;
    }};
}

/// Nearly all of it is inlined into [`Self::run`], so that a caller who names one piece gets code made for that piece.
#[derive(Clone, Copy)]
pub struct Flood<const BANDS: usize> {
    piece: Piece,
    turning: Turning,
    empty: Map<BANDS>,
    fits: [Map<BANDS>; 4],
    reached: [Map<BANDS>; 4],
}

impl<const BANDS: usize> Flood<BANDS> {
    const WHOLE_FIELD: bool = BANDS * BAND_ROWS >= HEIGHT;

    /// Floods from `start`, or else from every position that is open to the sky.
    #[inline(always)]
    pub fn run(moves: &Moves, piece: Piece, start: Option<Placement>, spins: bool, report: Report) {
        let mut flood = Self::new(moves.field, piece, moves.turning);
        match start {
            Some(start) => {
                let rotation = if distinct_rotations(piece) == 1 { Rotation::North } else { start.rotation };
                flood.reached[rotation as usize] = Self::square(start) & flood.fits[rotation as usize];
            }
            None => for_each_rotation!(rotation => {
                let fits = flood.fits[rotation as usize];
                flood.reached[rotation as usize] = fits - fits.inverse().shadow();
            }),
        }
        flood.fill();
        for_each_rotation!(rotation => if (rotation as usize) < distinct_rotations(piece) {
            let landings = flood.landings(rotation);
            let stuck = if spins && moves.turning.has_all_spins() { flood.stuck(landings, rotation, start) } else { Map::EMPTY };
            if spins && piece == Piece::T {
                let [plain, mini, full] = flood.sort_by_spin(landings, rotation, start);
                let by_spin = [plain - stuck, mini | plain & stuck, full];
                for (map, spin) in by_spin.into_iter().zip([Spin::None, Spin::Mini, Spin::Full]) {
                    report(Landings { rotation, spin, bands: &map.0 });
                }
            } else {
                report(Landings { rotation, spin: Spin::None, bands: &(landings - stuck).0 });
                if stuck.any() {
                    report(Landings { rotation, spin: Spin::Mini, bands: &stuck.0 });
                }
            }
        });
    }

    #[inline(always)]
    fn new(field: &Field, piece: Piece, turning: Turning) -> Self {
        let empty = Map::of(field).inverse() & Map::lowest_rows(HEIGHT);
        let mut fits = [Map::EMPTY; 4];
        for_each_rotation!(rotation => if piece != Piece::O || rotation == Rotation::North {
            let [a, b, c, d] = Outline::of(piece, rotation).cells;
            let free = |(x, y): (i8, i8)| empty.moved_under(Self::sky(1), -x, -y);
            fits[rotation as usize] = free(a) & free(b) & free(c) & free(d);
        });
        Self { piece, turning, empty, fits, reached: [Map::EMPTY; 4] }
    }

    /// The band above the map: where something `width` wide fits, which is nowhere if the map reaches the ceiling.
    #[inline(always)]
    fn sky(width: i8) -> u64 {
        if Self::WHOLE_FIELD { 0 } else { columns(WIDTH as u32 + 1 - width as u32) }
    }

    fn square(placement: Placement) -> Map<BANDS> {
        let outline = Outline::of(placement.piece, placement.rotation);
        Map::square((placement.x + outline.left) as usize, (placement.y + outline.bottom) as usize)
    }

    #[inline(always)]
    fn fill(&mut self) {
        for_each_rotation!(rotation => self.spread(rotation));
        // For each rotation, whether it has positions from which no turn has been tried.
        let mut fresh = [distinct_rotations(self.piece) > 1; 4];
        while fresh != [false; 4] {
            for_each_rotation!(from => if std::mem::take(&mut fresh[from as usize]) {
                self.try_turn(from, Turn::Clockwise, &mut fresh);
                self.try_turn(from, Turn::CounterClockwise, &mut fresh);
            });
            if fresh == [false; 4] && distinct_rotations(self.piece) > 1 && self.turning.half_turns {
                (self.reached, fresh) = self.half_turned();
            }
        }
    }

    /// What is reached after a half turn from everywhere, and which rotations gained by it.
    #[inline(never)]
    fn half_turned(mut self) -> ([Map<BANDS>; 4], [bool; 4]) {
        let mut fresh = [false; 4];
        for from in Rotation::ALL {
            self.try_turn(from, Turn::Half, &mut fresh);
        }
        (self.reached, fresh)
    }

    /// Adds all that shifts and drops reach.
    #[inline(always)]
    fn spread(&mut self, rotation: Rotation) {
        let (reached, fits) = (&mut self.reached[rotation as usize], self.fits[rotation as usize]);
        while (fits - *reached).any() {
            let gained = (Self::stepped(*reached) & fits) - *reached;
            if !gained.any() {
                break;
            }
            *reached = *reached | gained;
        }
    }

    /// One shift or one row on from each position.
    #[inline(always)]
    fn stepped(from: Map<BANDS>) -> Map<BANDS> {
        from.moved(-1, 0) | from.moved(1, 0) | from.moved(0, -1)
    }

    #[inline(always)]
    fn try_turn(&mut self, from: Rotation, turn: Turn, fresh: &mut [bool; 4]) {
        let to = from.turned(turn);
        let unreached = self.fits[to as usize] - self.reached[to as usize];
        if unreached.any() {
            let (early, fifth) = self.turned(from, turn);
            let gained = (early | fifth) & unreached;
            if gained.any() {
                self.reached[to as usize] = self.reached[to as usize] | gained;
                self.spread(to);
                fresh[to as usize] = true;
            }
        }
    }

    /// Where one turn takes the reached positions: by any other kick, and by a quarter turn's fifth.
    #[inline(always)]
    fn turned(&self, from: Rotation, turn: Turn) -> (Map<BANDS>, Map<BANDS>) {
        if turn == Turn::Half || self.piece == Piece::I && self.turning.kicks == Kicks::SrsPlus {
            return (self.turned_slowly(from, turn), Map::EMPTY);
        }
        let &[a, b, c, d, e] = Kicks::Srs.offsets(self.piece, from, turn) else { return (Map::EMPTY, Map::EMPTY) };
        let (to, mut waiting) = (from.turned(turn), self.reached[from as usize]);
        let early = self.kick(&mut waiting, from, to, a)
            | self.kick(&mut waiting, from, to, b)
            | self.kick(&mut waiting, from, to, c)
            | self.kick(&mut waiting, from, to, d);
        (early, self.kick(&mut waiting, from, to, e))
    }

    /// By any table. Code made for each of these rarer turns too would take minutes to compile.
    #[inline(never)]
    fn turned_slowly(self, from: Rotation, turn: Turn) -> Map<BANDS> {
        let mut waiting = self.reached[from as usize];
        let offsets = self.turning.kicks.offsets(self.piece, from, turn).iter();
        offsets.fold(Map::EMPTY, |arrived, &offset| arrived | self.kick(&mut waiting, from, from.turned(turn), offset))
    }

    /// Takes out of `waiting` the positions for which this kick has room, and returns where they arrive.
    #[inline(always)]
    fn kick(&self, waiting: &mut Map<BANDS>, from: Rotation, to: Rotation, (dx, dy): (i8, i8)) -> Map<BANDS> {
        let (before, after, fits) =
            (Outline::of(self.piece, from), Outline::of(self.piece, to), self.fits[to as usize]);
        let (dx, dy) = (dx + after.left - before.left, dy + after.bottom - before.bottom);
        let arrived = waiting.moved(dx, dy) & fits;
        *waiting = *waiting - fits.moved_under(Self::sky(after.width), -dx, -dy);
        arrived
    }

    /// The reached positions with no room below, together with those of the rotation that covers the same cells.
    #[inline(always)]
    fn landings(&self, rotation: Rotation) -> Map<BANDS> {
        let rotation = rotation as usize;
        let twin = if distinct_rotations(self.piece) == 2 { rotation ^ 2 } else { rotation };
        (self.reached[rotation] | self.reached[twin]) - self.fits[rotation].moved(0, 1)
    }

    /// The landings from which the piece cannot move. Only a turn leads to those, unless it is there already.
    #[inline(always)]
    fn stuck(&self, landings: Map<BANDS>, rotation: Rotation, start: Option<Placement>) -> Map<BANDS> {
        let (fits, width) = (self.fits[rotation as usize], Outline::of(self.piece, rotation).width);
        let loose = fits.moved(-1, 0) | fits.moved(1, 0) | fits.moved_under(Self::sky(width), 0, -1);
        let alike = |start: &Placement| start.rotation as usize % distinct_rotations(self.piece) == rotation as usize;
        landings - loose - start.filter(alike).map_or(Map::EMPTY, Self::square)
    }

    /// A T's landings without a spin, with a mini and with a full one. Some can be reached in more than one way.
    #[inline(always)]
    fn sort_by_spin(&self, landings: Map<BANDS>, rotation: Rotation, start: Option<Placement>) -> [Map<BANDS>; 3] {
        let outline = Outline::of(self.piece, rotation);
        let corner =
            |x: i8, y: i8| self.empty.moved_under(Self::sky(1), outline.left - x, outline.bottom - y).inverse();
        // In the order of `Spin::after_turn`.
        let corners @ [a, b, c, d] = [corner(0, 2), corner(2, 2), corner(2, 0), corner(0, 0)];
        let cornered = landings & (a & b & (c | d) | c & d & (a | b));
        if !cornered.any() {
            return [landings, Map::EMPTY, Map::EMPTY];
        }
        let facing = corners[rotation as usize] & corners[(rotation as usize + 1) % 4];
        let (early, fifth) = self.turned(rotation.turned(Turn::CounterClockwise), Turn::Clockwise);
        let (other_early, other_fifth) = self.turned(rotation.turned(Turn::Clockwise), Turn::CounterClockwise);
        let (mut early, fifth) = (early | other_early, fifth | other_fifth);
        if self.turning.half_turns {
            early = early | self.turned_slowly(rotation.turned(Turn::Half), Turn::Half);
        }
        let unmoved = start.filter(|start| start.rotation == rotation).map_or(Map::EMPTY, Self::square);
        let unturned = Self::stepped(self.reached[rotation as usize]) | unmoved;
        [landings - (cornered - unturned), (cornered & early) - facing, cornered & (early & facing | fifth)]
    }
}
