use super::*;
use crate::{
    profile::modes::Mode,
    rules::well::{Action, Board, Game, LEAGUE, MAX_PREVIEWS, Piece::*, Setup, Stats, WIDTH},
    search::bot::route,
};

const VERSUS: Mode = Mode::versus(0);

fn with_nodes(nodes: u32) -> Effort {
    Effort::flawless(Budget::Nodes(nodes))
}

fn scripted(rows: &[&str], pieces: &[Piece]) -> Game {
    Game::new(&VERSUS.setup(0).on(Board::from_text(rows).unwrap()).dealing(pieces), 0)
}

/// Stops early if the game ends.
fn play(game: &mut Game, pieces: u32, effort: Effort) {
    let mut search = Search::default();
    for _ in 0..pieces {
        let Some(situation) = Situation::of(game, MAX_PREVIEWS) else { return };
        route::play(game, search.choose(&situation, effort, || false).unwrap());
        game.take_events();
    }
}

fn alone(seed: u64, pieces: u32, effort: Effort) -> Stats {
    let mut game = Game::new(&VERSUS.setup(seed), 0);
    play(&mut game, pieces, effort);
    assert_eq!(game.ending(), None, "seed {seed}");
    game.stats().clone()
}

#[test]
fn it_builds_tetrises_spins_and_back_to_backs() {
    let stats = alone(1, 400, with_nodes(2000));
    assert!(stats.clears[3] >= 3 && stats.spins >= 15 && stats.back_to_backs >= 15, "{stats:?}");
    assert!(stats.attack * 100 >= stats.pieces * 50, "{stats:?}");
}

#[test]
fn the_same_budget_and_seed_give_the_same_game_and_another_seed_another() {
    let effort = |seed| Effort { error: 1.0, seed, ..with_nodes(500) };
    assert_eq!(alone(2, 60, effort(5)), alone(2, 60, effort(5)));
    assert_ne!(alone(2, 60, effort(5)), alone(2, 60, effort(6)));
}

#[test]
fn it_digs_out_from_under_sixteen_rows_of_garbage() {
    let (mut board, mut random) = (Board::default(), Random::new(3));
    for _ in 0..16 {
        board.raise(random.below(WIDTH));
    }
    let mut game = Game::new(&VERSUS.setup(3).on(board), 0);
    play(&mut game, 70, with_nodes(2000));
    assert!(game.ending().is_none() && game.stats().garbage_cleared >= 12, "{:?}", game.stats());
}

#[test]
fn it_holds_for_a_t_spin_double_that_cancels_fatal_garbage() {
    let mut game = scripted(&["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], &[O, T]);
    game.receive_garbage(20, None);
    play(&mut game, 1, with_nodes(500));
    assert_eq!((game.stats().attack, game.held()), (4, Some(O)));
}

#[test]
fn it_clears_a_line_rather_than_let_fatal_garbage_rise() {
    let mut game = scripted(&[&["XXXXXXXX.."][..], &["X.XXXXXXXX"; 11]].concat(), &[O, S]);
    game.receive_garbage(12, None);
    play(&mut game, 1, with_nodes(500));
    assert_eq!((game.stats().lines, game.ending()), (1, None));
}

fn in_league(top: &[&str], rows: usize, pieces: &[Piece]) -> Game {
    let board = Board::from_text(&[top, &vec!["X.XXXXXXXX"; rows]].concat()).unwrap();
    Game::new(&Setup { rules: &LEAGUE, ..VERSUS.setup(0).on(board).dealing(pieces) }, 0)
}

/// Whether the search takes each move of the piece in play to lose, and whether an I is then blocked out.
fn fears_and_facts(game: &Game) -> Vec<(bool, bool)> {
    let (situation, mut search, mut verdicts) = (Situation::of(game, 0).unwrap(), Search::default(), Vec::new());
    situation.for_each_move(|played| {
        search.weigh(&situation, Some(&[played]), with_nodes(1), || false);
        let mut after = game.clone();
        route::play(&mut after, played);
        verdicts.push((search.beam.candidates[0].lost, after.ending().is_some()));
    });
    verdicts
}

#[test]
fn under_league_it_fears_only_what_ends_the_game() {
    // Every lock is above the well. Beside the tower, only a clear gets the I in.
    let tower = ["...X......", "...X......", "...X......", "XXXX..XXXX"];
    for game in [in_league(&[], 21, &[O, I]), in_league(&tower, 19, &[O, I])] {
        let verdicts = fears_and_facts(&game);
        assert!(verdicts.contains(&(false, false)) && verdicts.contains(&(true, true)), "{verdicts:?}");
        assert!(verdicts.iter().all(|(fear, fact)| fear == fact), "{verdicts:?}");
    }
}

#[test]
fn under_league_it_plays_a_piece_that_hold_brings_in_lifted() {
    let top = ["...X......", "...X......", "...X......", "...X......", "XXXX..XXXX"];
    let mut game = in_league(&top, 19, &[O, S, I]);
    game.act(Action::HardDrop);
    let mut offered = Vec::new();
    Situation::of(&game, 5).unwrap().for_each_move(|found| offered.push(found));
    let goal = offered.into_iter().find(|found| found.placement.piece == I).unwrap();
    let mut expected = *game.board();
    expected.place(goal.placement);
    expected.clear_rows(|_, _| {});
    route::play(&mut game, goal);
    assert_eq!(*game.board(), expected);
}

#[test]
fn after_a_hold_only_the_piece_in_play_is_chosen() {
    let mut game = scripted(&["XXXXXXXXX."; 4], &[I, S, Z]);
    game.act(Action::Hold);
    let chosen = Search::default().choose(&Situation::of(&game, 5).unwrap(), with_nodes(500), || false);
    assert_eq!(chosen.unwrap().placement.piece, S);
}

#[test]
fn a_deadline_that_has_passed_still_gives_a_move() {
    let situation = Situation::of(&scripted(&[], &[T, S, Z]), 5).unwrap();
    assert!(
        Search::default()
            .choose(&situation, Effort::flawless(Budget::Until(Duration::ZERO, || Duration::MAX)), || true)
            .is_some()
    );
}

#[test]
fn the_counted_bag_is_exactly_the_rest_of_the_seven() {
    let mut game = Game::new(&VERSUS.setup(4), 0);
    let mut bag = Situation::of(&game, MAX_PREVIEWS).unwrap().bag;
    assert_eq!(bag.pieces().count(), 1);
    for _ in 0..40 {
        let held_before = game.held().is_some();
        play(&mut game, 1, with_nodes(100));
        let newly_dealt = if held_before == game.held().is_some() { 1 } else { 2 };
        for &piece in &game.previews()[MAX_PREVIEWS - newly_dealt..] {
            assert!(bag.contains(piece));
            bag = bag.without(piece);
        }
        assert_eq!(Situation::of(&game, MAX_PREVIEWS).unwrap().bag, bag);
    }
}

#[test]
#[ignore = "plays 100,000 pieces"]
fn slow_it_survives_ten_thousand_pieces_on_ten_seeds_and_keeps_attacking() {
    for seed in 1..=10 {
        let Stats { attack, clears: [.., tetrises], spins, back_to_backs, .. } = alone(seed, 10_000, with_nodes(5000));
        eprintln!("seed {seed}: {attack} attack, {tetrises} Tetrises, {spins} T-spins, {back_to_backs} back-to-backs");
        assert!(attack >= 5500);
    }
}

#[test]
fn the_search_sees_a_block_out_at_the_height_where_the_rules_have_it() {
    use crate::rules::well::{CLASSIC, GUIDELINE};
    for (rules, safe_rows) in [(&CLASSIC, 18), (&GUIDELINE, 20), (&LEAGUE, 21)] {
        for (rows, is_blocked) in [(safe_rows, false), (safe_rows + 1, true)] {
            let board = Board::from_text(&vec!["XXXXXXXXX."; rows]).unwrap();
            let mut state = State::EMPTY;
            state.field = (&board).into();
            assert_eq!([state.blocks_spawn(rules), !board.fits(rules.spawn(T))], [is_blocked; 2], "{}", rules.name);
        }
    }
}
