use Key::*;

use super::*;
use crate::{
    rules::{replay::AnyPlayback, tetrio, well::Driver},
    search::review::{self, Stroke::Slide},
    ui::scene::{Scene, tests::assert_tidy},
};

const MATCH: &str = include_str!("../../../tests/samples/tetrio-v19.ttrm");
const SOLO: &str = include_str!("../../../tests/samples/tetrio-v15.ttr");

fn watching(file: &str) -> Tester {
    let mut tester = Tester::new();
    tester.send(Event::Watch(AnyPlayback::new(tetrio::read(file).unwrap().rounds.remove(0).unwrap())));
    tester
}

fn watched(tester: &Tester) -> &Game {
    if let Screen::Viewer(viewer) = tester.app.top() { viewer.view().game() } else { panic!("{}", tester.title()) }
}

#[test]
fn either_seat_of_an_imported_match_is_taken_over_against_a_bot() {
    let mut tester = watching(MATCH);
    tester.app.shared.settings.handling.das_ms = 17;
    let before = watched(tester.tap(&[Tab]).tap(&[ArrowRight; 30])).clone();
    let now = tester.tap(&[KeyT]).game();
    assert_eq!((now.board(), now.active(), now.previews()), (before.board(), before.active(), before.previews()));
    assert_eq!((now.handling().das_ms, tester.view().seat), (17, 1));
    assert_eq!(tester.view().arena.setup().seats[0].driver, Driver::Bot(8));

    let x = tester.wait(2000).x();
    assert_eq!(tester.tap(&[ArrowLeft]).x(), x - 1);
    let (replay, record) = tester.top_out().saved().remove(0);
    assert!(record.practice && record.mode.is_imported() && !record.mode.sets_records());
    assert!(replay.verify().is_ok());
}

#[test]
fn an_imported_solo_game_goes_on_past_its_last_piece_when_it_is_taken_over() {
    let mut tester = watching(SOLO);
    tester.tap(&[ArrowRight, KeyT]).wait(2000).tap(&[Space; 8]);
    assert_eq!((tester.game().stats().pieces, tester.game().ending()), (9, None));
    assert!(Mode::all().all(|mode| !mode.is_imported()) && tester.mode().entry.label == "TETR.IO");
}

#[test]
fn a_goal_that_was_reached_before_the_take_over_stays_reached() {
    let mut tester = watching(SOLO);
    assert_eq!(watched(tester.tap(&[ArrowRight; 4])).ending(), None);
    assert_eq!(tester.tap(&[KeyT]).title(), "Result");
}

#[test]
fn imported_games_are_tidy_whatever_the_names() {
    let mut scene = Scene::new();
    for file in [&MATCH.replace("ada", &"W".repeat(40)).replace("brook", "小川"), SOLO] {
        let mut tester = watching(file);
        assert_tidy(&mut scene, &tester.tap(&[ArrowRight; 2]).app, "the viewer");
        assert_tidy(&mut scene, &tester.tap(&[KeyT]).wait(2000).app, "the take-over");
        assert_tidy(&mut scene, &tester.top_out().wait(2000).app, "its result");
    }
}

#[test]
fn the_review_of_an_imported_game_has_its_keys() {
    let notes = review::notes(&tetrio::read(SOLO).unwrap().rounds.remove(0).unwrap(), 0).unwrap();
    let keys: Vec<_> = notes.iter().map(|note| note.keys.as_slice()).collect();
    assert_eq!(keys, [&[Slide(-1)][..], &[], &[Slide(1)], &[]]);
}
