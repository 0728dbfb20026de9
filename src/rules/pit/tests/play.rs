use super::{Action::*, *};
use crate::rules::{
    Random,
    well::{Ending, Handling, SoftDrop as Soft},
};

#[test]
fn layers_above_a_clear_move_down_whole() {
    let mut game = game("3x3x6", &["..X/.../...", "XXX/XXX/.XX", "X../.../X.."], "I1");
    assert_eq!(game.tap(&[HardDrop]).last_lock().cleared, 0b10);
    assert_eq!(game.stack().to_text(), ["..X/.../...", "X../.../X.."]);
}

#[test]
fn points_reward_an_early_drop_a_clear_and_an_empty_pit() {
    let layer = "XXXXX/XXXXX/XXXXX/X.XXX/...XX";
    let points =
        |layers: &[&str], wait_ms| game("5x5x12", layers, "T4").wait(wait_ms).tap(&[HardDrop]).last_lock().points;
    assert_eq!([points(&[], 0), points(&[], 5 * 5510), points(&[], 12 * 5510)], [26, 15, 2]);
    assert_eq!([points(&["....X/...../...../...../.....", layer], 0), points(&[layer], 0)], [89, 321]);
}

#[test]
fn gravity_steps_on_time_and_only_a_move_down_restarts_it() {
    let mut game = Game::new(Setup { level: 5, ..setup("5x5x12", &[], "T4 I1") });
    assert_eq!(game.wait(300).tap(&[Right, Clockwise]).wait(291).corner()[2], 11);
    assert_eq!(game.wait(1).corner()[2], 10);
    assert_eq!(game.wait(500).tap(&[SoftDrop]).wait(591).corner()[2], 9);
    assert_eq!(game.quiet_ms(), Some(1));
}

#[test]
fn a_held_soft_drop_leaves_a_whole_step_to_slide_before_the_lock() {
    for soft_drop in [Soft::Times(20), Soft::Instant] {
        let handling = Handling { soft_drop, ..Handling::default() };
        let mut game = Game::new(Setup { level: 5, handling, ..setup("3x3x6", &[], "I1 I1") });
        game.apply(Input::Press(SoftDrop));
        assert_eq!(game.wait(120).corner()[2], 0);
        assert_eq!([game.wait(470).stats().pieces, game.wait(130).stats().pieces], [0, 1]);
    }
}

#[test]
fn x_and_y_repeat_independently() {
    let mut game = game("7x7x12", &[], "I1");
    game.apply(Input::Press(Right));
    game.wait(100).apply(Input::Press(Far));
    assert_eq!(game.wait(100).corner(), [3, 1, 11]);
    game.apply(Input::Release(Right));
    assert_eq!(game.wait(100).corner(), [3, 3, 11]);
}

#[test]
fn a_drop_just_after_gravity_locked_is_ignored_and_a_countdown_stops_play() {
    let mut game = Game::new(Setup { level: 10, countdown_ms: 100, ..setup("3x3x6", &[], "I1 I1 I1") });
    assert_eq!(game.tap(&[HardDrop]).wait(100 + 6 * 64).stats().pieces, 1);
    assert_eq!(game.wait(119).tap(&[HardDrop]).stats().pieces, 1);
    assert_eq!(game.wait(1).tap(&[HardDrop]).stats().pieces, 2);
}

#[test]
fn the_level_rises_with_the_cubes_locked() {
    let mut game = game("3x3x6", &[], &"I3 ".repeat(31));
    for piece in 0..30 {
        assert_eq!(game.level(), 0);
        game.tap(&[Right; 2][..piece % 3]).tap(&[HardDrop]);
    }
    assert_eq!((game.level(), game.stats().perfect_clears), (1, 10));
}

#[test]
fn a_blocked_spawn_ends_a_game_but_only_empties_a_practice_pit_which_undo_brings_back() {
    let setup = setup("3x3x6", &[".../.../X.."; 5], "I1 I2");
    assert_eq!(Game::new(setup.clone()).tap(&[HardDrop]).ending(), Some(Ending::BlockOut));
    let mut game = Game::new(Setup { practice: true, ..setup.clone() });
    assert_eq!(game.wait(60_000).corner(), [0, 0, 5]);
    assert_eq!((game.tap(&[HardDrop]).stack().height(), game.is_over()), (0, false));
    game.apply(Input::Undo);
    assert_eq!((*game.stack(), game.cells().len(), game.stats().score), (setup.stack, 1, 0));
    game.apply(Input::Redo);
    assert_eq!((game.stack().height(), game.cells().len()), (0, 2));
}

#[test]
fn a_seed_always_deals_the_same_pieces_and_all_of_its_set() {
    let (size, set) = PRESETS[1];
    let mut game = Game::new(Setup { seed: 1, practice: true, ..Setup::new(size, set) });
    let mut dealt: Vec<_> = (0..60).map(|_| game.tap(&[HardDrop]).active().unwrap().piece).collect();
    assert_eq!(dealt[..4].iter().map(|piece| piece.name()).collect::<Vec<_>>(), ["4b", "4c", "T4", "T4"]);
    dealt.sort();
    dealt.dedup();
    assert_eq!(dealt, set.pieces(size).collect::<Vec<_>>());
}

#[test]
fn a_setup_is_stored_whole_and_a_forged_one_is_refused() {
    let setup = setup("3x4x6", &["X../.../.../.X."], "T4 I1");
    let json = serde_json::to_string(&setup).unwrap();
    assert_eq!(serde_json::from_str::<Setup>(&json).unwrap(), setup);
    assert!(serde_json::from_str::<Setup>(&json.replace("3x4x6", "3x5x6")).is_err());
    assert_eq!(setup.check(), Ok(()));
    for (from, to) in [("T4", "4a"), ("\"level\":0", "\"level\":11"), ("\"revision\":1", "\"revision\":2")] {
        assert!(serde_json::from_str::<Setup>(&json.replace(from, to)).unwrap().check().is_err(), "{to}");
    }
}

#[test]
fn under_any_inputs_the_piece_fits_and_no_cube_is_lost() {
    let mut random = Random::new(7);
    for seed in 0..24 {
        let size = Size::new(3 + random.below(3) as u8, 3 + random.below(5) as u8, 6 + random.below(13) as u8).unwrap();
        let (set, level) = (Set::ALL[seed % 3], random.below(11) as u8);
        let mut game = Game::new(Setup { seed: seed as u64, level, practice: seed % 4 == 0, ..Setup::new(size, set) });
        for _ in 0..200 {
            let action = Action::ALL[random.below(Action::ALL.len())];
            let point = Input::Point { x: random.below(9) as u8, y: random.below(256) as u8 };
            let inputs = [Input::Press(action), Input::Release(action), Input::Release(HardDrop), point, Input::Undo];
            game.apply(inputs[random.below(inputs.len())]);
            if game.wait(random.below(60) as u32).take_events().any(|event| event == Event::Swept) {
                break;
            }
            let held: u32 = game.stack().layers().iter().map(|layer| layer.count_ones()).sum();
            assert_eq!(held + game.stats().lines * size.area(), game.stats().cubes);
            assert!(game.active().map_or(game.is_over(), |pose| game.stack().fits(pose)));
        }
    }
}
