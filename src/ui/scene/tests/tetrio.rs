//! What comes from TETR.IO: its rounds, their place in RECORDS, and its settings.

use super::*;
use crate::{
    desktop::opening,
    rules::well::Kicks,
    ui::{Effect, Event, Screen},
};

const MATCH: &str = include_str!("../../../../tests/samples/tetrio-v19.ttrm");

fn opened(text: &str) -> Tester {
    let mut tester = Tester::new();
    tester.send(opening::from_tetrio(text).unwrap());
    tester
}

#[test]
fn a_game_goes_to_the_viewer_and_a_match_lists_its_rounds_with_any_refusal() {
    assert_eq!(opened(include_str!("../../../../tests/samples/tetrio-v15.ttr")).title(), "Replay");
    let Ok(Event::Rounds(mut rounds)) = opening::from_tetrio(MATCH) else { panic!() };
    let shown = rounds.iter().flatten().count();
    rounds.insert(0, Err(format!("{}odd", "wordy ".repeat(25))));
    rounds
        .iter_mut()
        .flatten()
        .for_each(|round| round.record.details.seats.fill("W".repeat(32).as_str().try_into().unwrap()));
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    tester.send(Event::Rounds(rounds));
    assert!(
        tester.app.take_effects().any(|effect| matches!(effect, Effect::KeepImported(games) if games.len() == shown))
    );
    assert_tidy(&mut scene, &tester.tap(&[Key::Enter]).app, "a refused round");
    assert!(words(&tester.app, SIZES[0]).contains("WORDYODD"));
    assert_tidy(&mut scene, &tester.tap(&[Key::ArrowDown]).app, "a round");
    assert_eq!(tester.tap(&[Key::Enter]).title(), "Replay");
    assert_eq!(tester.tap(&[Key::Escape, Key::KeyR]).title(), "Review");
}

#[test]
fn records_list_imported_rounds_apart_and_chart_them() {
    let (mut scene, mut tester) = (Scene::new(), opened(MATCH));
    tester.tap(&[Key::Escape]).pick("RECORDS");
    assert!(words(&tester.app, SIZES[0]).contains("NOGAMESYET"));
    assert_tidy(&mut scene, &tester.tap(&[Key::ArrowLeft]).app, "the list");
    let list = words(&tester.app, SIZES[0]);
    assert!(list.contains("FROMTETR.IO") && list.contains("VS"), "{list}");
    assert_tidy(&mut scene, &tester.pick("PROGRESS").app, "the charts");
    let charts = words(&tester.app, SIZES[0]);
    assert!(["APMBYDAY", "APPBYDAY", "VSBYDAY", "OPPONENTS"].iter().all(|title| charts.contains(title)), "{charts}");
}

#[test]
fn settings_change_only_once_their_changes_have_been_shown_and_accepted() {
    let file = include_str!("../../../../tests/samples/tetrio.ttc");
    for (answer, kicks) in [("CANCEL", Kicks::Srs), ("APPLY", Kicks::SrsPlus)] {
        let mut tester = opened(file);
        assert_tidy(&mut Scene::new(), &tester.app, "the changes");
        assert!(
            ["DAS", "MOVELEFT", "PAUSE"].iter().all(|label| tester
                .list()
                .labels
                .iter()
                .any(|it| it.replace(' ', "") == *label))
        );
        assert!(words(&tester.app, SIZES[0]).contains("LEFTOUT:F11,GAMEPAD3"));
        assert_eq!(tester.app.shared.settings.handling.kicks, Kicks::Srs);
        assert_eq!(tester.pick(answer).app.shared.settings.handling.kicks, kicks);
        assert_eq!(tester.app.take_effects().any(|effect| effect == Effect::SaveSettings), answer == "APPLY");
    }
}

#[test]
fn a_round_is_watched_from_the_seat_of_whoever_is_in_the_most_imported_games() {
    let (mut tester, Ok(Event::Rounds(rounds))) = (Tester::new(), opening::from_tetrio(MATCH)) else { panic!() };
    let round = rounds.into_iter().flatten().next().unwrap();
    let mut earlier = round.record.clone();
    (earlier.id, earlier.details.seats[0]) = (0, "someone".try_into().unwrap());
    tester.app.shared.imported.add(earlier);
    let Screen::Viewer(viewer) = tester.send(Event::Rounds(vec![Ok(round)])).app.top() else { panic!() };
    assert_eq!(viewer.view().seat, 1);
}
