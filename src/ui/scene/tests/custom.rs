//! CUSTOM, and the screens that its games pass through.

use super::*;

#[test]
fn custom_is_tidy_with_the_longest_words_and_with_a_question() {
    let (mut scene, name, about) = (Scene::new(), "W".repeat(24), "WORDY ".repeat(20));
    let lines = format!("name: {name};about: {about};goal: perfect clears 99;time limit: 3599;piece limit: 999");
    for place in ["attack every: 119.9;gravity: 1199.9;seed: 4294967295", "place: pit;junk layers: 3"] {
        let mut tester = Tester::with_custom(&format!("{lines};{place}"));
        for row in ["GOAL", "SEED", "NAME", "BACK"] {
            assert_tidy(&mut scene, &tester.go_to(row).app, row);
        }
        assert_tidy(&mut scene, &tester.pick("DISCARD").app, "the question");
        assert_tidy(&mut scene, &tester.pick("NO").pick("SEED").app, "typing");
    }
}

#[test]
fn a_custom_game_shows_its_goal_and_is_tidy_to_its_end() {
    let mut scene = Scene::new();
    for (lines, shown) in [
        ("goal: spins 12;piece limit: 999;time limit: 60;previews: 0;hold: off", "0/12"),
        ("goal: score 999999;previews: 3;attack every: 1", "999999"),
        ("opponent: 1;previews: 0", "YOU"),
        ("place: pit;goal: lines 7;piece limit: 5;time limit: 60", "0/7"),
    ] {
        let mut tester = Tester::with_custom(&format!("name: {};{lines}", "W".repeat(24)));
        assert_tidy(&mut scene, &tester.pick("PLAY").wait(2600).app, lines);
        assert!(words(&tester.app, SIZES[0]).contains(shown), "{lines}");
        assert_tidy(&mut scene, &tester.top_out().wait(4000).app, lines);
    }
}

#[test]
fn custom_and_its_games_are_drawn_and_played_without_allocating() {
    let mut scene = Scene::new();
    for lines in ["goal: lines;time limit: 60;gravity: 1.5;attack every: 0.5", "place: pit;goal: score;time limit: 60"]
    {
        let mut tester = Tester::with_custom(lines);
        for is_playing in [false, true] {
            if is_playing {
                tester.pick("PLAY").wait(2500);
            }
            scene.build(&tester.app, None, SIZES[0]);
            let before = crate::allocations::so_far();
            scene.build(&tester.wait(600).app, None, SIZES[0]);
            assert_eq!(crate::allocations::so_far(), before, "{lines}");
        }
    }
}

#[test]
fn the_result_and_the_best_ten_go_by_the_name_of_the_game() {
    let (mut tester, name) = (Tester::with_custom(&format!("name: {};piece limit: 1", "w".repeat(24))), "W".repeat(24));
    assert!(words(&tester.pick("PLAY").top_out().wait(4000).app, SIZES[5]).contains(&name));
    tester.open(&["MAIN MENU", "RECORDS"]).tap(&[Key::ArrowLeft]);
    assert!(words(&tester.app, SIZES[0]).contains(&name));
    assert_tidy(&mut Scene::new(), &tester.app, "its best ten");
}

#[test]
fn a_pause_hides_a_pit_that_is_played_against_the_clock() {
    for (lines, is_timed) in [("goal: lines 3", true), ("time limit: 60", true), ("goal: none", false)] {
        let mut tester = Tester::with_custom(&format!("place: pit;junk layers: 2;{lines}"));
        let has_stack = |tester: &Tester| picture(&tester.app, SIZES[0]).cubes.len() > 20;
        assert!(has_stack(tester.pick("PLAY").wait(2600)), "{lines}");
        assert_eq!(has_stack(tester.tap(&[Key::KeyP])), !is_timed, "{lines}");
        assert_eq!(has_stack(tester.tap(&[Key::KeyP]).wait(100)), !is_timed, "{lines}");
        assert!(has_stack(tester.wait(2000)), "{lines}");
    }
}
