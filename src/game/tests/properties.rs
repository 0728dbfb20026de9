use super::*;
use crate::replay::scripted::{random_input, random_setup, scripted_play};

fn filled(board: &Board) -> u32 {
    board.bits().iter().map(|row| row.count_ones()).sum()
}

#[test]
fn cells_are_conserved() {
    for (seed, mode) in [ENDLESS, Mode::Classic, Mode::Ultra, Mode::Dig { rows: 100 }].into_iter().enumerate() {
        let replay = scripted_play(Setup::new(mode, seed as u64), 2);
        let mut arena = Arena::new(replay.setup.clone());
        let mut expected = filled(arena.games()[0].board());
        for stamped in &replay.inputs {
            arena.advance_to(stamped.tick);
            arena.apply(0, stamped.input);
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
        let mut arena = Arena::new(random_setup(&mut random));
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
            let mut arena = Arena::new(random_setup(&mut random));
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
        let mut queue = queue::Queue::seeded(Rules::Guideline, seed);
        for _ in 0..100 {
            let bag = [(); 7].map(|()| queue.take().unwrap());
            assert!(Piece::ALL.iter().all(|piece| bag.contains(piece)), "seed {seed}");
            firsts[bag[0] as usize] += 1;
        }
    }
    assert!(firsts.iter().all(|count| (900..1100).contains(count)), "{firsts:?}");
}
