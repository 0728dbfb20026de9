//! What a step's replay shows of how it is done: where each piece goes, and the moment for its picture.

use std::cmp::Reverse;

use crate::rules::{
    pit::{self, Pose, Stack},
    replay::{Replay, Simulation},
    well::{Arena, Board, Cell, Event, Game, Lock, Placement, Spin, WIDTH},
};

/// The rows that a picture shows under its piece, and at most in all.
const ROWS_BELOW: i8 = 2;
const PICTURE_ROWS: usize = 9;
/// How far over its gap a piece is shown, if it can fall there.
const HOVER_ROWS: i8 = 5;

/// Each lock, with the stack that it was made on. One of the two lists is empty.
#[derive(Default)]
pub struct Example {
    in_well: Vec<(Board, Lock)>,
    in_pit: Vec<(Stack, pit::Lock)>,
}

impl Example {
    pub(super) fn of(replay: &Replay) -> Self {
        let own_lock = |(seat, event)| if let (0, Event::Locked(lock)) = (seat, event) { Some(lock) } else { None };
        Self {
            in_well: locks(replay, |arena: &Arena| *arena.games()[0].board(), own_lock),
            in_pit: locks(replay, |game: &pit::Game| *game.stack(), |(_, event)| event.lock()),
        }
    }

    /// Where the next piece goes, for as long as the stack is the example's. It may be for the piece that hold brings.
    pub fn placement(&self, game: &Game) -> Option<Placement> {
        let (board, lock) = self.in_well.get(game.stats().pieces as usize)?;
        let swapped = game.held().or(game.previews().first().copied()).filter(|_| game.can_hold());
        let is_at_hand = [Some(game.active()?.piece), swapped].contains(&Some(lock.placement.piece));
        (is_at_hand && board.bits() == game.board().bits()).then_some(lock.placement)
    }

    pub fn pose(&self, game: &pit::Game) -> Option<Pose> {
        let (stack, lock) = self.in_pit.get(game.stats().pieces as usize)?;
        (game.active().is_some() && stack == game.stack()).then_some(lock.pose)
    }

    /// The first of its largest clears: the rows round it in grey, and the piece over its gap or spun into it.
    pub fn well_picture(&self) -> Option<Board> {
        let worth = |lock: &Lock| (lock.clear.spin == Spin::Full, lock.clear.lines);
        let clears = self.in_well.iter().filter(|(_, lock)| lock.clear.lines > 0);
        let (board, Lock { placement, .. }) = clears.min_by_key(|(_, lock)| Reverse(worth(lock)))?;
        let first_row = (placement.lowest_row() - ROWS_BELOW).max(0);
        let top = |shown: Placement| shown.sorted_cells()[3].1 - first_row;
        let lifts = (1..=HOVER_ROWS).map(|rows| placement.moved(0, rows));
        let shown = lifts.take_while(|&lifted| board.fits(lifted) && top(lifted) < PICTURE_ROWS as i8).last();

        let mut picture = Board::default();
        for (y, row) in board.rows()[first_row as usize..].iter().take(PICTURE_ROWS).enumerate() {
            (0..WIDTH).filter(|&x| row[x] != Cell::Empty).for_each(|x| picture.set(x, y, Cell::Garbage));
        }
        picture.place(shown.unwrap_or(*placement).moved(0, -first_row));
        Some(picture)
    }

    /// The first of its largest clears, with the piece over the stack.
    pub fn pit_picture(&self) -> Option<(&Stack, Pose)> {
        let (stack, lock) = self.in_pit.iter().min_by_key(|(_, lock)| Reverse(lock.lines()))?;
        let rise = stack.height() as i8 + 1 - lock.pose.cells().map(|[.., z]| z).min()?;
        Some((stack, lock.pose.moved([0, 0, rise])))
    }
}

/// None for a replay of the other kind.
fn locks<S: Simulation, B: Copy, L>(
    replay: &Replay,
    stack_of: impl Fn(&S) -> B,
    lock_of: impl Fn((usize, S::Event)) -> Option<L>,
) -> Vec<(B, L)> {
    let Some(game) = S::start(&replay.setup) else { return Vec::new() };
    let (mut locks, mut before) = (Vec::new(), stack_of(&game));
    replay.step_through(game, |game| {
        locks.extend(game.take_events().filter_map(&lock_of).map(|lock| (before, lock)));
        before = stack_of(game);
    });
    locks
}
