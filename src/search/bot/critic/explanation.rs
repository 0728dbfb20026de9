//! Finding the figure that shows why one line is better than another.

use super::{Aim, Case, Flaw, Line, Outcome, Reason, Step, shape};
use crate::{
    rules::well::Spin,
    search::bot::{moves::Move, situation::Situation},
};

/// A difference must still be there after this many pieces, if the lines are so long.
const MIN_PIECES: usize = 3;

/// Why a placement was costly: two lines of the same length, and the figure in which the bot's is better.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub reason: Reason,
    /// It begins with the bot's placement.
    pub bots: Line,
    /// It begins with the player's placement. The bot makes the best of that, unless it would mend a hole that the
    /// player left: then the line is the game's own.
    pub own: Line,
}

impl Reason {
    /// Those that may explain a flaw, the most fitting first.
    fn for_flaw(flaw: Flaw, aim: Aim) -> impl Iterator<Item = Self> {
        let fitting = match flaw {
            Flaw::MissedSpin | Flaw::MissedTetris | Flaw::Queue => Self::Attack,
            Flaw::Holes(_) => Self::Holes,
            Flaw::BrokenBackToBack => Self::Chain,
            Flaw::MissedClear => Self::Lines,
            Flaw::BuriedHole => Self::Cover,
            Flaw::Height => Self::Height,
            Flaw::Shaft | Flaw::Roughness => Self::Bumps,
        };
        let all = [fitting, Self::Attack, Self::Holes, Self::Chain, Self::Height, Self::Bumps, Self::Lines];
        all.into_iter().filter(move |reason| aim == Aim::Attack || !matches!(reason, Self::Attack | Self::Chain))
    }

    /// Whether the bot's outcome is better in this figure by enough to be seen. `start` is before either line.
    fn shows(self, start: &Outcome, bots: &Outcome, own: &Outcome) -> bool {
        match self {
            Self::Holes => own.holes > bots.holes,
            Self::Cover => own.cover > bots.cover.max(start.cover),
            Self::Attack => bots.attack >= own.attack + 2,
            Self::Lines => bots.lines > own.lines,
            Self::Chain => bots.chain > own.chain,
            Self::Height => own.height >= bots.height + 2,
            Self::Bumps => own.bumps >= bots.bumps + 3,
        }
    }
}

fn line_from(situation: &Situation, moves: &[Move]) -> Line {
    Line::of(situation.rules, situation.clock_ms, situation.board, situation.chain, moves)
}

impl Explanation {
    /// `None` if no figure shows the bot's way to be better than the best way on from the player's placement.
    pub(super) fn find(case: &Case, flaw: Flaw, bots: &[Move], own: &[Move]) -> Option<Self> {
        let by = |reason, own: &[Move], fewest: usize| Self::by(reason, &case.situation, bots, own, fewest);
        let fewest = MIN_PIECES.min(bots.len()).min(own.len());
        let as_played = [&[case.played], &case.sequel[..]].concat();
        let by_new_holes = |fewest| {
            case.holes?;
            by(Reason::Holes, own, fewest).or_else(|| by(Reason::Holes, &as_played, fewest))
        };
        let by_any = || {
            // Holes that were there already have been charged to their own pieces.
            let old_holes = Outcome::of(&case.situation.board).holes;
            let mut all = Reason::for_flaw(flaw, case.aim).filter_map(|reason| by(reason, own, fewest));
            all.find(|found| {
                found.reason != Reason::Holes || case.holes.is_some() && found.own.outcome.holes > old_holes
            })
        };
        let by_topping_out = || {
            let [bots, own] = [bots[0], case.played].map(|made| line_from(&case.situation, &[made]));
            (case.tops_out && own.outcome.height > bots.outcome.height).then_some(Self {
                reason: Reason::Height,
                bots,
                own,
            })
        };
        by_topping_out().or_else(|| by_new_holes(fewest)).or_else(by_any).or_else(|| by_new_holes(MIN_PIECES - 1))
    }

    /// The longest start of the two ways, of at least `fewest` moves, at whose end `reason` shows.
    fn by(reason: Reason, situation: &Situation, bots: &[Move], own: &[Move], fewest: usize) -> Option<Self> {
        let line = |moves: &[Move], pieces| line_from(situation, &moves[..pieces]);
        let longest = line(bots, bots.len()).steps.len().min(line(own, own.len()).steps.len());
        let start = Outcome::of(&situation.board);
        (fewest..=longest)
            .rev()
            .map(|pieces| Self { reason, bots: line(bots, pieces), own: line(own, pieces) })
            .filter(|found| reason != Reason::Cover || !shape::is_highest_hole_written_off(&found.own.end))
            .find(|found| reason.shows(&start, &found.bots.outcome, &found.own.outcome))
    }

    /// The name for a flaw that the first placements do not show. `way` is the bot's.
    pub(super) fn flaw(&self, way: &[Move]) -> Flaw {
        let is_spin_clear = |(&Step { mut board, placement }, made): (&Step, &Move)| {
            board.place(placement);
            made.spin != Spin::None && board.clear_rows(|_, _| {}) > 0
        };
        match self.reason {
            Reason::Attack if self.bots.steps.iter().zip(way).any(is_spin_clear) => Flaw::MissedSpin,
            Reason::Attack | Reason::Lines => Flaw::MissedClear,
            Reason::Holes => Flaw::Holes(self.own.outcome.holes - self.bots.outcome.holes),
            Reason::Cover => Flaw::BuriedHole,
            Reason::Chain => Flaw::BrokenBackToBack,
            Reason::Height => Flaw::Height,
            Reason::Bumps => Flaw::Roughness,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        profile::modes::Mode,
        rules::well::{Arena, Board, Piece, Placement, Rotation},
    };

    fn situation(rows: &[&str]) -> Situation {
        let arena = Arena::new(Mode::zen(0).setup(1).on(Board::from_text(rows).unwrap()));
        Situation::of(&arena.games()[0], 5).unwrap()
    }

    /// O pieces, dropped in turn with their left sides in these columns.
    fn squares(situation: &Situation, columns: &[i8]) -> Vec<Move> {
        let (mut board, high) =
            (situation.board, Placement { piece: Piece::O, rotation: Rotation::North, x: 0, y: 15 });
        let drop = |&x: &i8| {
            let placement = board.dropped(high.moved(x - high.sorted_cells()[0].0, 0));
            board.place(placement);
            board.clear_rows(|_, _| {});
            Move { placement, spin: Spin::None }
        };
        columns.iter().map(drop).collect()
    }

    #[test]
    fn a_hole_that_only_the_later_pieces_make_is_no_reason() {
        let situation = situation(&[".........J"]);
        let (bots, own) = (squares(&situation, &[0, 2, 4]), squares(&situation, &[2, 0, 8]));
        let case =
            Case { situation, aim: Aim::Attack, played: own[0], tops_out: false, holes: None, sequel: Vec::new() };
        assert_eq!(Explanation::find(&case, Flaw::Queue, &bots, &own), None);
    }

    #[test]
    fn cover_is_a_reason_only_on_a_hole_in_the_garbage() {
        for (rows, is_reason) in [(["JJ........", ".XXXXXXXXX"], true), (["JJ........", ".JJJJJJJJJ"], false)] {
            let situation = situation(&rows);
            let found =
                Explanation::by(Reason::Cover, &situation, &squares(&situation, &[4]), &squares(&situation, &[0]), 1);
            assert_eq!(found.is_some(), is_reason);
        }
    }

    #[test]
    fn a_missed_spin_clears_and_is_within_the_shown_line() {
        let situation = situation(&["..XXXXXXXX"]);
        let flaw = |spun: usize, shown: usize| {
            let mut way = squares(&situation, &[4, 0]);
            way[spun].spin = Spin::Full;
            let line = line_from(&situation, &way[..shown]);
            Explanation { reason: Reason::Attack, bots: line.clone(), own: line }.flaw(&way)
        };
        assert_eq!([flaw(1, 2), flaw(0, 2), flaw(1, 1)], [Flaw::MissedSpin, Flaw::MissedClear, Flaw::MissedClear]);
    }
}
