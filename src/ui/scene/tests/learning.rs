//! The pages of the trainer and of a review.

use super::*;
use crate::{
    rules::{diagram, replay::AnyPlayback},
    search::trainer::Drill,
};

#[test]
fn every_drill_is_tidy_before_and_after_a_miss_and_with_its_solution() {
    let mut scene = Scene::new();
    for drill in Drill::built_in() {
        let mut tester = Tester::new();
        assert_tidy(&mut scene, &tester.open(&["TRAINER", &drill.name]).app, &drill.name);
        assert_tidy(&mut scene, &tester.tap(&[Key::KeyX; 4]).tap(&[Key::Space; 4]).app, &drill.name);
        assert_tidy(&mut scene, &tester.tap(&[Key::KeyH]).app, &drill.name);
        assert_tidy(&mut scene, &tester.tap(&[Key::Escape]).app, &drill.name);
    }
}

#[test]
fn an_opener_is_tidy_in_its_later_bags_at_its_end_and_beyond() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    tester.open(&["TRAINER", "MOUNTAINOUS STACKING 2"]);
    for stage in [1, 2] {
        assert_tidy(&mut scene, &tester.solve_to(stage).app, "a later bag");
        assert!(words(&tester.app, SIZES[0]).contains(&format!("BAG{}OF3", stage + 1)));
    }
    assert_tidy(&mut scene, &tester.solve().app, "the end");
    assert!(words(&tester.app, SIZES[0]).contains("PLAYON"));
    assert_tidy(&mut scene, &tester.wait(400).tap(&[Key::KeyC]).app, "playing on");
    assert_tidy(&mut scene, &tester.tap(&[Key::Escape]).app, "its card");
}

#[test]
fn a_streak_shows_the_players_own_previews_until_the_solution_is_asked_for() {
    let mut tester = Tester::new();
    tester.app.shared.settings.video.previews = 4;
    tester.open(&["TRAINER", "CLEARS IN A ROW"]).solve_to(1);
    assert!(words(&tester.app, SIZES[0]).contains("SOFAR:1"));
    assert_eq!(tester.drilling().previews(&tester.app.shared), 4);
    tester.tap(&[Key::KeyH]);
    assert_eq!(tester.drilling().previews(&tester.app.shared), 10);
}

#[test]
fn a_diagram_with_all_that_a_page_can_have_is_tidy() {
    let comment = format!("#Q=[S](T){};{}", "IOLJ".repeat(9), "A long story. ".repeat(60)).into();
    let garbage = [crate::rules::well::Cell::Garbage; crate::rules::well::WIDTH];
    let page = diagram::Page { comment, garbage, rise: true, mirror: true, ..Default::default() };
    let mut tester = Tester::new();
    tester.send(Event::Pasted(diagram::write(&[page.clone(), page])));
    assert_eq!(tester.title(), "Diagram");
    assert_tidy(&mut Scene::new(), &tester.app, "the diagram");
    assert_tidy(&mut Scene::new(), &tester.open(&["EDIT", "SAVE AS DRILL"]).app, "saving");
}

#[test]
fn the_pointer_finds_each_cell_of_the_editor_and_keeps_to_the_well_while_it_drags() {
    let (mut scene, app) = (Scene::new(), app_at(Shot::Page(&["TRAINER", "EDITOR"]), Mode::ZEN, |_| ()));
    for size in SIZES {
        scene.build(&app, None, size);
        for [x, y] in [[0, 0], [9, 22], [4, 11]] {
            let at = to_pixel(&scene.picture, size, Vec3::new(x as f32 - 4.5, y as f32 + 1.0, 0.5));
            assert_eq!(scene.target_at(at.into()), Some(Target::Cell([x, y])), "{size:?}");
        }
        assert_eq!(scene.dragged(Target::Cell([4, 4]), [-9.0, 9999.0]), Some(Target::Cell([0, 0])));
    }
}

#[test]
fn a_review_is_tidy_at_its_marks_and_on_its_summary() {
    use Key::*;
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    let replay = Replay::decode(include_bytes!("../../../../tests/samples/versus-v1.t3r")).unwrap();
    tester.send(Event::Watch(AnyPlayback::new(replay))).tap(&[KeyR]).wait(10);
    for key in [Space, KeyF, Space, ArrowDown, KeyS, ArrowDown, Escape, Tab, End] {
        assert_tidy(&mut scene, &tester.tap(&[key]).wait(10).app, &format!("the review after {key:?}"));
    }
    tester.tap(&[Tab]).wait(10).tap(&[End]);
    tester.send(Event::Notice("Copied. A friend can paste it into the game.".into()));
    for button in [PadButton::West, PadButton::RightTrigger, PadButton::Down] {
        assert_tidy(&mut scene, &tester.tap_pad(&[button]).app, &format!("the review after {button:?}"));
    }
    assert_eq!(tester.title(), "Review");
}

#[test]
fn each_of_the_solvers_lists_is_tidy() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    tester.open(&["TRAINER", "EDITOR"]);
    for heading in ["FEWEST", "FAILS"] {
        assert_tidy(&mut scene, &tester.pick("LIST").app, heading);
        assert_eq!(words(&tester.app, SIZES[0]).matches(heading).count(), 2 + usize::from(heading == "FEWEST"));
    }
    tester.pick("QUEUE").write("\u{8}\u{8}\u{8}[SZ]").write(&"O".repeat(18)).tap(&[Key::Enter]);
    tester.go_to("LINES").tap(&[Key::ArrowRight; 6]);
    assert_tidy(&mut scene, &tester.app, "long queues that fail");
    assert!(words(&tester.app, SIZES[0]).contains("IZOOOOOO"));
}

#[test]
fn the_drill_of_each_habit_is_tidy() {
    use Key::*;
    let (mut scene, mut tester) = (Scene::new(), Tester::playing(Mode::sprint(40)));
    tester.tap(&[ArrowLeft, ArrowRight, Space]).top_out().wait(2000).pick("REVIEW").wait(10).tap(&[KeyS]);
    for _ in 0..crate::search::habits::MAX_HABITS {
        assert_tidy(&mut scene, &tester.tap(&[KeyD]).wait(10).app, "a habit's drill");
        assert_eq!(tester.title(), "Drill");
        assert_eq!(tester.tap(&[Escape, ArrowDown]).title(), "Review");
    }
}

#[test]
fn the_review_of_a_match_says_how_much_garbage_was_waiting() {
    let mut tester = Tester::new();
    let replay = Replay::decode(include_bytes!("../../../../tests/samples/league-v2.t3r")).unwrap();
    let notes = crate::search::review::notes(&replay, 1).unwrap();
    let index = notes.iter().position(|note| note.context.waiting_rows > 0).unwrap();
    tester.send(Event::Watch(AnyPlayback::new(replay))).tap(&[Key::KeyR]).wait(10).tap(&[Key::Tab]).wait(10);
    tester.tap(&[Key::Home]).tap(&vec![Key::ArrowRight; index]);
    assert!(words(&tester.app, SIZES[0]).contains(&format!("GARBAGE{}CHAIN", notes[index].context.waiting_rows)));
}

#[test]
fn a_notice_in_the_editor_has_room_of_its_own() {
    let mut tester = Tester::new();
    tester.open(&["TRAINER", "EDITOR"]).send(Event::Notice("Copied. A friend can paste it into the game.".into()));
    assert_tidy(&mut Scene::new(), &tester.app, "the editor with a notice");
    let shown = words(&tester.app, SIZES[0]);
    assert!(shown.contains("Copied.") && shown.contains("DRAGINTHEWELL"), "{shown}");
    assert_tidy(&mut Scene::new(), &tester.pick("QUEUE").wait(9000).app, "typing a queue");
}

#[test]
fn the_habit_of_wasted_keys_is_shown_by_its_keys() {
    let mut tester = Tester::playing(Mode::sprint(40));
    tester.tap(&[Key::ArrowLeft, Key::ArrowRight, Key::Space]);
    for _ in 0..5 {
        tester.tap(&[Key::ArrowUp, Key::Space]);
    }
    tester.top_out().wait(2000).pick("REVIEW").wait(10).tap(&[Key::KeyS]);
    let Screen::Review(page) = tester.app.top() else { panic!("{}", tester.title()) };
    let is_of_keys = |habit: &crate::search::habits::Habit| habit.kind == crate::search::habits::Kind::WastedKeys;
    let row = page.summary.habits.iter().position(is_of_keys).unwrap();
    tester.send(Event::Hover(Some(crate::ui::Target::Row(row))));
    assert_tidy(&mut Scene::new(), &tester.app, "the habit of wasted keys");
    let shown = words(&tester.app, SIZES[5]);
    assert!(["PRESSED2KEYS", "FEWESTNOKEYS", "JUSTDROP"].iter().all(|it| shown.contains(it)), "{shown}");
}
