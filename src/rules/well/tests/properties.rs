use super::*;
use crate::rules::{
    Random,
    replay::scripted::{random_input, random_setup, scripted_play},
};

fn filled(board: &Board) -> u32 {
    board.bits().iter().map(|row| row.count_ones()).sum()
}

#[test]
fn cells_are_conserved() {
    for (seed, mode) in [ENDLESS, Mode::CLASSIC, Mode::ULTRA, Mode::dig(100)].into_iter().enumerate() {
        let replay = scripted_play(mode, seed as u64, 2);
        let mut arena = Arena::new(replay.setup.well().unwrap().clone());
        let mut expected = filled(arena.games()[0].board());
        for stamped in &replay.inputs {
            arena.advance_to(stamped.tick);
            arena.apply(0, stamped.input.well().unwrap());
            for (_, event) in arena.take_events() {
                match event {
                    Event::Locked(lock) => expected = expected + 4 - 10 * u32::from(lock.clear.lines),
                    Event::GarbageRose { rows } => expected += 9 * u32::from(rows),
                    _ => {}
                }
            }
            assert_eq!(filled(arena.games()[0].board()), expected, "{mode:?} at {}", stamped.tick);
        }
        assert!(replay.outcome.lines >= 10, "{mode:?} cleared too little to prove much");
    }
}

#[test]
fn the_falling_piece_never_overlaps_and_the_board_agrees_with_its_bits() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let mut arena = Arena::new(random_setup(&mut random).1);
        for _ in 0..500 {
            arena.advance_to(arena.tick() + random.below(80) as u32);
            arena.apply(random.below(2), random_input(&mut random));
            for game in arena.games() {
                assert_eq!(game.active().is_none(), game.ending().is_some(), "seed {seed}");
                assert!(game.active().is_none_or(|placement| game.board().fits(placement)), "seed {seed}");
                let cells = game.board().rows().iter().flatten().filter(|&&cell| cell != Cell::Empty).count();
                assert_eq!(cells as u32, filled(game.board()), "seed {seed}");
            }
        }
    }
}

#[test]
fn cutting_time_into_different_steps_changes_nothing() {
    for seed in 0..60 {
        let play = |frame_ms: u32| {
            let mut random = Random::new(seed);
            let mut arena = Arena::new(random_setup(&mut random).1);
            let mut tick = 0;
            for _ in 0..300 {
                let previous = tick;
                tick += random.below(300) as u32;
                (previous..tick).filter(|frame| frame % frame_ms == 0).for_each(|frame| arena.advance_to(frame));
                arena.advance_to(tick);
                arena.apply(random.below(2), random_input(&mut random));
            }
            arena
        };
        let whole = play(u32::MAX);
        for frame_ms in [1, 3, 7, 17, 33, 250] {
            assert!(play(frame_ms) == whole, "seed {seed} at {frame_ms} ms a frame");
        }
    }
}

#[test]
fn every_bag_holds_all_seven_in_an_even_shuffle() {
    let mut firsts = [0; 7];
    for seed in 0..70 {
        let mut queue = queue::Queue::new(&Start { seed, ..Start::default() }, GUIDELINE.randomiser);
        for _ in 0..100 {
            let bag = [(); 7].map(|()| queue.take().unwrap());
            assert!(Piece::ALL.iter().all(|piece| bag.contains(piece)), "seed {seed}");
            firsts[bag[0] as usize] += 1;
        }
    }
    assert!(firsts.iter().all(|count| (900..1100).contains(count)), "{firsts:?}");
}

/// Each seed repeats a few keys, with waits, on its own stack. Every row that a piece newly reaches gives it 15 resets,
/// and after each it can fall back or rest for a few seconds, so ten minutes is far more than it can last.
#[test]
fn no_repeating_input_keeps_a_piece_from_locking() {
    const KEYS: [&str; 9] = ["cw", "ccw", "cw", "ccw", "flip", "left", "right", "soft", "hold"];
    const HOVER: &str = "cw wait:100 ccw wait:1900 ccw wait:100 cw wait:1900 ";
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let mut stroke =
            || format!("{} wait:{} ", KEYS[random.below(KEYS.len())], [1, 100, 450, 950, 1900][random.below(5)]);
        let cycle: String = if seed < 50 { HOVER.into() } else { (0..2 + seed % 5).map(|_| stroke()).collect() };
        let mut setup = if seed % 10 == 9 { Mode::CLASSIC } else { ENDLESS }.setup(seed);
        for _ in 0..random.below(4) * random.below(12) {
            setup.start.board.set(random.below(WIDTH), random.below(6), Cell::Garbage);
        }
        setup.start.queue = vec![if seed < 50 { Piece::I } else { Piece::ALL[random.below(7)] }];
        setup.seats[0].handling.kicks = [Kicks::Srs, Kicks::SrsPlus, Kicks::Jstris][random.below(3)];
        let mut table = Table::new(setup);
        let rows = table.row() - table.game().ghost().unwrap().lowest_row();
        table.play(&format!("soft*{}", (rows - random.below(3) as i8).max(0)));
        while table.pieces() == 0 {
            assert!(table.play(&cycle).arena.tick() < 600_000, "seed {seed}: {cycle}");
        }
    }
}
