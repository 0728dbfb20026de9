//! The move generator: every place where a piece can come to rest, tucks and spins included.

mod flood;
mod map;
#[cfg(test)]
mod tests;

use flood::Flood;
use map::BAND_ROWS;

use super::field::{Field, Outline};
use crate::rules::well::{
    Chain, GUIDELINE, Game, HEIGHT, Handling, Kicks, Piece, Placement, Rotation, RuleSet, Spin, SpinTest, WIDTH,
};

/// Up to this height a new piece can turn and cross the well freely, so it reaches all that is open to the sky.
pub const LOW_STACK_ROWS: u32 = 16;
/// A piece further above the stack than this turns in the open, and is never kicked down into it.
const HEADROOM_ROWS: usize = 2;

/// Where a piece locks, and the spin that it scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub placement: Placement,
    pub spin: Spin,
}

/// How pieces turn, and what a turn can earn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turning {
    pub kicks: Kicks,
    pub half_turns: bool,
    pub spin_test: SpinTest,
}

impl Default for Turning {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Turning {
    /// Plain SRS and T-spins, as perft and the Tetris Bot Protocol have them.
    pub const PLAIN: Self = Self::for_bot(Kicks::Srs, SpinTest::ThreeCorners);

    /// A bot's in this game.
    pub fn of(game: &Game) -> Self {
        Self::for_bot(game.handling().kicks, game.rules().spin_test)
    }

    /// Half turns are worth a bot's search only where every piece can spin.
    pub const fn for_bot(kicks: Kicks, spin_test: SpinTest) -> Self {
        Self { kicks, half_turns: matches!(spin_test, SpinTest::CornersOrStuck), spin_test }
    }

    /// A player's under the guideline's rules.
    pub fn for_player(handling: &Handling, has_half_turn_key: bool) -> Self {
        Self { kicks: handling.kicks, half_turns: has_half_turn_key, ..Self::PLAIN }
    }

    /// Whether every piece can spin.
    #[inline(always)]
    pub fn has_all_spins(self) -> bool {
        self.spin_test == SpinTest::CornersOrStuck
    }
}

/// The moves of one piece, which are worked out when they are counted or visited.
pub struct Moves<'a> {
    field: &'a Field,
    piece: Piece,
    origin: Origin,
    turning: Turning,
}

#[derive(Clone, Copy)]
enum Origin {
    Sky { stack_rows: u32 },
    At(Placement),
    BlockedOut,
}

/// The moves that share a rotation and a spin, as the bands of a map.
struct Landings<'a> {
    rotation: Rotation,
    spin: Spin,
    bands: &'a [u64],
}

type Report<'a> = &'a mut dyn FnMut(Landings);

impl<'a> Moves<'a> {
    /// The moves of a piece that is about to appear under the guideline's rules.
    #[inline]
    pub fn from_spawn(field: &'a Field, piece: Piece) -> Self {
        Self::entering(&GUIDELINE, Chain::default(), field, piece)
    }

    /// The moves of a piece that is about to appear after the locks that left `chain`. None if it is blocked out.
    #[inline]
    pub fn entering(rules: &RuleSet, chain: Chain, field: &'a Field, piece: Piece) -> Self {
        let stack_rows = field.height();
        let origin = if stack_rows <= LOW_STACK_ROWS {
            Origin::Sky { stack_rows }
        } else {
            rules.enter_after(chain, piece, |placement| field.fits(placement)).map_or(Origin::BlockedOut, Origin::At)
        };
        Self { field, piece, origin, turning: Turning::PLAIN }
    }

    /// The moves left to a piece that is in play. There are none if it overlaps the stack.
    pub fn from_placement(field: &'a Field, placement: Placement) -> Self {
        Self { field, piece: placement.piece, origin: Origin::At(placement), turning: Turning::PLAIN }
    }

    #[inline]
    pub fn turning(self, turning: Turning) -> Self {
        Self { turning, ..self }
    }

    /// The number of placements. Those that cover the same cells count once, whatever their spin.
    #[inline]
    pub fn count(&self) -> usize {
        let mut count = 0;
        self.flood(false, &mut |landings| count += landings.bands.iter().map(|band| band.count_ones()).sum::<u32>());
        count as usize
    }

    /// Visits what [`Self::count`] counts.
    #[inline]
    pub fn for_each_placement(&self, mut visit: impl FnMut(Placement)) {
        self.flood(false, &mut |landings| landings.for_each(self.piece, |found| visit(found.placement)));
    }

    /// Visits each placement once for every spin that it can score.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Move)) {
        self.flood(true, &mut |landings| landings.for_each(self.piece, &mut visit));
    }

    /// Nearly every stack is low, so those get the smallest map and code made for each piece.
    fn flood(&self, spins: bool, report: Report) {
        match self.origin {
            Origin::Sky { stack_rows } if stack_rows as usize + HEADROOM_ROWS <= 2 * BAND_ROWS => {
                FLOODS_OF_TWO_BANDS[self.piece as usize](self, spins, report);
            }
            Origin::Sky { .. } => flood_bands::<3>(self, None, spins, report),
            Origin::At(start) => flood_bands::<{ HEIGHT.div_ceil(BAND_ROWS) }>(self, Some(start), spins, report),
            Origin::BlockedOut => {}
        }
    }
}

/// In the order of [`Piece::ALL`].
const FLOODS_OF_TWO_BANDS: [fn(&Moves, bool, Report); 7] = [
    |moves, spins, report| Flood::<2>::run(moves, Piece::I, None, spins, report),
    |moves, spins, report| Flood::<2>::run(moves, Piece::O, None, spins, report),
    |moves, spins, report| Flood::<2>::run(moves, Piece::T, None, spins, report),
    |moves, spins, report| Flood::<2>::run(moves, Piece::S, None, spins, report),
    |moves, spins, report| Flood::<2>::run(moves, Piece::Z, None, spins, report),
    |moves, spins, report| Flood::<2>::run(moves, Piece::J, None, spins, report),
    |moves, spins, report| Flood::<2>::run(moves, Piece::L, None, spins, report),
];

#[inline(never)]
fn flood_bands<const BANDS: usize>(moves: &Moves, start: Option<Placement>, spins: bool, report: Report) {
    Flood::<BANDS>::run(moves, moves.piece, start, spins, report);
}

impl Landings<'_> {
    #[inline]
    fn for_each(&self, piece: Piece, mut visit: impl FnMut(Move)) {
        let (rotation, outline) = (self.rotation, Outline::of(piece, self.rotation));
        for (band, mut squares) in self.bands.iter().copied().enumerate() {
            while squares != 0 {
                let square = band * BAND_ROWS * WIDTH + squares.trailing_zeros() as usize;
                let (x, y) = ((square % WIDTH) as i8 - outline.left, (square / WIDTH) as i8 - outline.bottom);
                visit(Move { placement: Placement { piece, rotation, x, y }, spin: self.spin });
                squares &= squares - 1;
            }
        }
    }
}
