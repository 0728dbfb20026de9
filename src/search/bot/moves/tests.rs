use std::collections::HashSet;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{
    profile::modes::Mode,
    rules::{
        Random,
        well::{Action, Board, Cell, Event, Game, Handling, LEAGUE, Setup},
    },
    search::bot::route::{self, Gravity, Step},
};

type Outcome = ([(i8, i8); 4], Spin);

fn outcome(found: Move) -> Outcome {
    (found.placement.sorted_cells(), found.spin)
}

fn generate(moves: &Moves) -> Vec<Move> {
    let mut found = Vec::new();
    moves.for_each(|one| found.push(one));
    found
}

/// Follows one piece at a time through the real rules.
fn every_outcome(board: &Board, start: Option<Placement>, turning: Turning) -> HashSet<Outcome> {
    let mut pending: Vec<_> = start.map(|placement| Move { placement, spin: Spin::None }).into_iter().collect();
    let mut seen: HashSet<_> = pending.iter().copied().collect();
    while let Some(from) = pending.pop() {
        let actions = [
            Action::Left,
            Action::Right,
            Action::SoftDrop,
            Action::Clockwise,
            Action::CounterClockwise,
            Action::HalfTurn,
        ];
        pending.extend(
            actions
                .into_iter()
                .filter_map(|action| Step::Tap(action).take(board, from.placement, turning))
                .filter(|&to| seen.insert(to)),
        );
    }
    // The generator does not turn a piece that is stuck from the start just to make a spin of it.
    let is_pointless = |&(cells, spin): &Outcome| {
        start.is_some_and(|start| {
            (cells, spin) == (start.sorted_cells(), Spin::Mini) && Spin::after_turn(board, start, false) == Spin::None
        })
    };
    seen.into_iter()
        .filter(|at| !board.fits(at.placement.moved(0, -1)))
        .map(outcome)
        .filter(|found| !is_pointless(found))
        .collect()
}

/// Scattered cells, from a few rows up to the ceiling, with more or less room to move among them.
fn boards() -> impl Strategy<Value = Board> {
    (any::<u64>(), prop_oneof![0..14_usize, 14..24_usize, Just(HEIGHT)], 10..60_usize).prop_map(
        |(seed, rows, percent)| {
            let (mut random, mut board) = (Random::new(seed), Board::default());
            for cell in (0..rows * WIDTH).filter(|_| random.below(100) < percent) {
                let (x, y) = (cell % WIDTH, cell / WIDTH);
                // Usually leave room to spawn, or the high boards would test little.
                if !((3..7).contains(&x) && (20..22).contains(&y)) || seed % 8 == 0 {
                    board.set(x, y, Cell::Garbage);
                }
            }
            board
        },
    )
}

fn pieces() -> impl Strategy<Value = Piece> {
    prop_oneof![Just(Piece::T), prop::sample::select(&Piece::ALL[..])]
}

fn turnings() -> impl Strategy<Value = Turning> {
    let kicks = prop::sample::select(&[Kicks::Srs, Kicks::SrsPlus, Kicks::Jstris][..]);
    let spin_tests = prop::sample::select(&[SpinTest::ThreeCorners, SpinTest::CornersOrStuck][..]);
    (kicks, any::<bool>(), spin_tests).prop_map(|(kicks, half_turns, spin_test)| Turning {
        kicks,
        half_turns,
        spin_test,
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_generator_finds_exactly_what_the_rules_allow(board in boards(), piece in pieces(), turning in turnings()) {
        let field = Field::from(&board);
        let moves = Moves::from_spawn(&field, piece).turning(turning);
        let (found, expected) = (generate(&moves), every_outcome(&board, GUIDELINE.enter(&board, piece), turning));
        prop_assert_eq!(found.len(), expected.len());
        prop_assert_eq!(moves.count(), expected.iter().map(|(cells, _)| cells).collect::<HashSet<_>>().len());
        prop_assert_eq!(found.into_iter().map(outcome).collect::<HashSet<_>>(), expected);
    }

    #[test]
    fn the_same_holds_under_leagues_ceiling(board in boards(), piece in pieces(), turning in turnings(), clears_in_a_row in 0..2_u16) {
        let (field, chain) = (Field::from(&board), Chain { clears_in_a_row, difficult_clears: 0 });
        let found = generate(&Moves::entering(&LEAGUE, chain, &field, piece).turning(turning));
        let start = LEAGUE.enter_after(chain, piece, |placement| board.fits(placement));
        prop_assert_eq!(found.into_iter().map(outcome).collect::<HashSet<_>>(), every_outcome(&board, start, turning));
    }

    #[test]
    fn the_same_holds_for_a_piece_already_in_play(
        board in boards(), piece in pieces(), turns in 0..4_usize, x in -1..9_i8, y in -1..24_i8, turning in turnings(),
    ) {
        let placement = Placement { piece, rotation: Rotation::ALL[turns], x, y };
        if board.fits(placement) {
            let found = generate(&Moves::from_placement(&Field::from(&board), placement).turning(turning));
            prop_assert_eq!(found.into_iter().map(outcome).collect::<HashSet<_>>(), every_outcome(&board, Some(placement), turning));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_route_played_through_the_rules_ends_on_its_cells_with_its_spin(board in boards(), piece in pieces(), turning in turnings()) {
        let (field, turning) = (Field::from(&board), Turning::for_bot(turning.kicks, turning.spin_test));
        let rules = if turning.has_all_spins() { &LEAGUE } else { &GUIDELINE };
        let setup = Setup { rules, ..Mode::MARATHON.setup(0).on(board) }.handled(Handling { kicks: turning.kicks, ..Handling::default() });
        for goal in generate(&Moves::entering(rules, Chain::default(), &field, piece).turning(turning)) {
            let mut game = Game::new(&setup.dealing(&[piece]), 0);
            let start = Move { placement: game.active().unwrap(), spin: Spin::None };
            // The rules stop a piece from climbing once its fifteen resets are spent, and no real stack needs that many.
            if route::find(&board, start, goal, turning, Gravity::Light).unwrap().len() > 15 {
                continue;
            }
            route::play(&mut game, goal);
            let Some(Event::Locked(lock)) = game.take_events().find(|event| matches!(event, Event::Locked(_))) else {
                panic!("nothing locked");
            };
            prop_assert_eq!((lock.placement.sorted_cells(), lock.clear.spin), outcome(goal));
            let mut after = field;
            prop_assert_eq!(after.place(goal.placement), lock.clear.lines);
            prop_assert_eq!(after, Field::from(game.board()));
        }
    }
}

fn t_spins(board: &Board) -> Vec<Move> {
    generate(&Moves::from_spawn(&Field::from(board), Piece::T))
        .into_iter()
        .filter(|found| found.spin == Spin::Full)
        .collect()
}

#[test]
fn a_triple_is_found_behind_the_fifth_kick() {
    let board = Board::from_text(&["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"]).unwrap();
    assert!(t_spins(&board).iter().any(|found| Field::from(&board).place(found.placement) == 3));
}

#[test]
fn a_route_steers_first_and_sinks_only_when_it_must() {
    let board = Board::from_text(&["XX........", "X...XXXXXX", "XX.XXXXXXX"]).unwrap();
    let start = Move { placement: GUIDELINE.enter(&board, Piece::T).unwrap(), spin: Spin::None };
    let double = t_spins(&board).into_iter().find(|found| found.placement.rotation == Rotation::South).unwrap();
    let (turn, left) = (Step::Tap(Action::Clockwise), Step::Tap(Action::Left));
    assert_eq!(
        route::find(&board, start, double, Turning::PLAIN, Gravity::Light).unwrap()[..],
        [turn, left, left, Step::Sink, turn]
    );
    let straight_down = Move { placement: board.dropped(start.placement), ..start };
    assert_eq!(route::find(&board, start, straight_down, Turning::PLAIN, Gravity::Light).unwrap()[..], []);
}

#[test]
fn heavy_gravity_cannot_carry_a_piece_over_a_wall() {
    let board = Board::from_text(&[".X........"; 8]).unwrap();
    let start = Move { placement: GUIDELINE.enter(&board, Piece::I).unwrap(), spin: Spin::None };
    let goal =
        Move { placement: Placement { piece: Piece::I, rotation: Rotation::West, x: -1, y: 0 }, spin: Spin::None };
    assert!(route::find(&board, start, goal, Turning::PLAIN, Gravity::Light).is_some());
    assert_eq!(route::find(&board, start, goal, Turning::PLAIN, Gravity::Heavy), None);
}

#[test]
fn garbage_lifts_a_field_as_it_lifts_a_board() {
    let mut board = Board::from_text(&["X.........", "XX..X....X"]).unwrap();
    let mut field = Field::from(&board);
    field.raise(2, 7);
    board.raise(7);
    board.raise(7);
    assert_eq!(field, Field::from(&board));
}
