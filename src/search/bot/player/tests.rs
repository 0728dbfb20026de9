use super::*;
use crate::{
    profile::modes::Mode,
    rules::well::{Arena, Event, Setup},
    search::bot::LADDER,
};

const VERSUS: Mode = Mode::versus(0);
const ENDLESS: Mode = Mode::marathon(1, true);

fn arena(mode: Mode, seed: u64) -> Arena {
    Arena::new(Setup { countdown_ms: 1500, ..mode.setup(seed).handled(HANDLING) })
}

/// Runs until play is over or `done`, as the game does but with made-up time, and returns the stamped inputs.
fn run(arena: &mut Arena, players: &mut [Player], done: impl Fn(&Arena) -> bool) -> Vec<(u32, Input)> {
    let mut inputs = Vec::new();
    while !arena.is_over() && !done(arena) {
        for (side, player) in players.iter_mut().enumerate() {
            while let Some(input) = player.next_input(&arena.games()[side], arena.tick()) {
                arena.apply(side, input);
                inputs.push((arena.tick(), input));
            }
        }
        arena.take_events();
        arena.advance_to(arena.tick() + 1);
    }
    inputs
}

fn pieces(count: u32) -> impl Fn(&Arena) -> bool {
    move |arena| arena.games()[0].stats().pieces >= count
}

#[test]
fn a_synchronous_player_repeats_itself_to_the_tick() {
    let inputs = || run(&mut arena(ENDLESS, 1), &mut [Player::synchronous(3, 9)], pieces(30));
    assert_eq!(inputs(), inputs());
}

#[test]
fn keys_come_one_at_a_time_after_the_countdown_and_each_is_released() {
    let inputs = run(&mut arena(ENDLESS, 2), &mut [Player::synchronous(5, 1)], pieces(40));
    assert!(inputs[0].0 > 1500);
    for pair in inputs.chunks_exact(2) {
        assert!(matches!(pair, [(_, Input::Press(down)), (_, Input::Release(up))] if down == up), "{pair:?}");
    }
    let presses: Vec<_> = inputs.iter().step_by(2).map(|&(tick, _)| tick).collect();
    assert!(presses.windows(2).all(|pair| pair[1] - pair[0] >= 28));
}

#[test]
fn each_rank_keeps_its_stated_pace() {
    for (rank, number) in LADDER.iter().zip(1..) {
        let mut arena = arena(Mode::zen(1), 3);
        run(&mut arena, &mut [Player::synchronous(number, 1)], pieces(25));
        let pace = 25_000.0 / arena.games()[0].stats().time_ms as f32;
        assert!((pace / rank.pieces_per_second - 1.0).abs() < 0.1, "{} plays {pace} pieces a second", rank.name);
        assert!(rank.name.len() <= 8 && rank.name.bytes().all(|letter| letter.is_ascii_uppercase()));
    }
}

#[test]
fn every_piece_locks_where_it_was_meant_to_at_any_gravity() {
    for start_level in [1, 9, 13, 20] {
        let mut arena = arena(Mode::marathon(start_level, true), 4);
        let (mut player, mut spins) = (Player::synchronous(5, 1), 0);
        while arena.games()[0].stats().pieces < 70 {
            let intent = player.turn.as_ref().map(|turn| turn.intent);
            while let Some(input) = player.next_input(&arena.games()[0], arena.tick()) {
                arena.apply(0, input);
            }
            arena.advance_to(arena.tick() + 1);
            for (_, event) in arena.take_events() {
                let Event::Locked(lock) = event else { continue };
                let Some(Intent::Place(goal)) = intent else { panic!("no plan at level {start_level}") };
                assert_eq!(
                    (lock.placement.sorted_cells(), lock.clear.spin),
                    (goal.placement.sorted_cells(), goal.spin)
                );
                spins += u32::from(goal.spin != crate::rules::well::Spin::None);
            }
            assert!(!arena.is_over(), "level {start_level}");
        }
        assert!(spins > 0 || start_level > 9);
    }
}

#[test]
fn it_takes_over_in_mid_piece_from_someone_with_other_handling_and_keys_down() {
    let handling =
        Handling { das_ms: 0, arr_ms: 0, soft_drop: SoftDrop::Instant, initial_actions: true, ..Handling::default() };
    let mut arena = Arena::new(ENDLESS.setup(5).handled(handling));
    for action in [Action::Hold, Action::Clockwise, Action::Left, Action::SoftDrop] {
        arena.apply(0, Input::Press(action));
    }
    arena.advance_to(100);
    run(&mut arena, &mut [Player::synchronous(5, 1)], pieces(60));
    assert!(!arena.is_over() && arena.games()[0].stats().lines >= 15);
}

#[test]
fn it_plays_on_through_pauses_meddling_and_a_change_of_game() {
    let mut players = [Player::synchronous(5, 1)];
    for seed in [6, 7] {
        let mut arena = arena(ENDLESS, seed);
        for upset in 1..=30 {
            run(&mut arena, &mut players, |arena| arena.tick() >= upset * 1777);
            arena.apply(0, if upset % 3 == 0 { Input::Resume(1000) } else { Input::Press(Action::Right) });
        }
        let (stats, pace) = (arena.games()[0].stats(), Rank::numbered(5).pieces_per_second);
        assert!(stats.pieces as f32 >= 0.8 * pace * stats.time_ms as f32 / 1000.0, "{stats:?}");
        assert!(!arena.is_over() && arena.games()[0].board().height() <= 12);
    }
}

/// The rounds that each side won in a match, first to two.
fn duel(ranks: [u8; 2], seed: u64) -> [u8; 2] {
    let mut arena = arena(VERSUS, seed);
    run(&mut arena, &mut ranks.map(|rank| Player::synchronous(rank, seed)), |_| false);
    arena.wins()
}

#[test]
fn a_match_of_several_rounds_goes_to_the_much_higher_rank() {
    assert_eq!(duel([1, 4], 1), [0, 2]);
}

#[test]
#[ignore = "plays 140 matches"]
fn slow_each_rank_beats_the_one_below() {
    for rank in 2..=crate::search::bot::RANKS {
        // A round's seed is the match's plus the round's number, so matches are ten apart.
        let matches: Vec<_> = (1..=20).map(|number| duel([rank, rank - 1], 10 * number)).collect();
        let won = matches.iter().filter(|wins| wins[0] > wins[1]).count();
        let rounds = [0, 1].map(|side| matches.iter().map(|wins| u32::from(wins[side])).sum::<u32>());
        eprintln!(
            "rank {rank} won {won} of 20 matches against rank {}, and the rounds {}-{}",
            rank - 1,
            rounds[0],
            rounds[1]
        );
        assert!(won >= 15);
    }
}

/// Mean seconds survived, and attack a minute, under a steady stream of garbage in pairs of rows.
fn endure(rank: u8, rows_a_minute: u32, most_seconds: u32, rounds: u32) -> (u32, f32) {
    let (mut seconds, mut attack) = (0, 0);
    for seed in 1..=rounds.into() {
        let mut game = Game::new(&VERSUS.setup(seed).handled(HANDLING), 0);
        let mut player = Player::synchronous(rank, seed);
        for tick in 1..=most_seconds * 1000 {
            while let Some(input) = player.next_input(&game, tick) {
                match input {
                    Input::Press(action) => game.press(action),
                    Input::Release(action) => game.release(action),
                    _ => panic!("a player only presses keys"),
                }
            }
            if tick * rows_a_minute % 120_000 < rows_a_minute {
                game.receive_garbage(2, None);
            }
            game.tick();
            game.take_events();
        }
        (seconds, attack) = (seconds + game.stats().time_ms / 1000, attack + game.stats().attack);
    }
    let (mean, attack_a_minute) = (seconds / rounds, attack as f32 * 60.0 / seconds as f32);
    eprintln!(
        "rank {rank}, {rows_a_minute} rows a minute: lasts {mean} s of {most_seconds}, sends {attack_a_minute:.1}"
    );
    (mean, attack_a_minute)
}

#[test]
#[ignore = "plays for hours of made-up time"]
fn slow_the_ladder_runs_from_below_a_beginner_to_above_an_expert() {
    let alone: Vec<_> = (1..=crate::search::bot::RANKS).map(|rank| endure(rank, 0, 120, 5).1).collect();
    assert!(alone.is_sorted());
    let (seconds, attack_a_minute) = endure(1, 3, 900, 20);
    assert!(seconds < 300 && attack_a_minute < 3.0);
    let (seconds, attack_a_minute) = endure(crate::search::bot::RANKS, 120, 120, 5);
    assert!(seconds == 120 && attack_a_minute > 150.0);
}
