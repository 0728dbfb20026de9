//! What comes from TETR.IO: its rounds, their place in RECORDS, and its settings.

use super::*;
use crate::{
    desktop::opening,
    profile::records::GameRecord,
    rules::{replay::AnyPlayback, well::Kicks},
    ui::{Effect, Event, Screen, screens::rounds::Round},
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

/// The sample's round, which its first seat wins, after `change` to its record.
fn round(change: impl FnOnce(&mut GameRecord)) -> Result<Round, String> {
    let Ok(Event::Rounds(mut rounds)) = opening::from_tetrio(MATCH) else { panic!() };
    let mut round = rounds.remove(0)?;
    round.record.details.rounds[0].winner = Some(0);
    change(&mut round.record);
    Ok(round)
}

#[test]
fn a_round_that_an_unnamed_opponent_won_is_listed_as_lost() {
    let mut tester = Tester::new();
    let lost = round(|record| {
        record.details.seats[1].clear();
        record.details.rounds[0].winner = Some(1);
    });
    tester.send(Event::Rounds(vec![lost])).tap(&[Key::Escape]).pick("RECORDS").tap(&[Key::ArrowLeft]);
    let list = words(&tester.app, SIZES[0]);
    assert!(list.contains("LOST") && !list.contains("WON"), "{list}");
}

#[test]
fn a_match_has_a_score_only_if_every_round_is_known() {
    let heading = |rounds| words(&Tester::new().send(Event::Rounds(rounds)).app, SIZES[0]);
    let swapped = || round(|record| record.details.seats.reverse());
    assert!(heading(vec![round(|_| ()), swapped(), swapped()]).contains("ADA1-2BROOK"));
    assert!(heading(vec![round(|_| ()), Err("odd".into()), Err("odd".into())]).contains("ADAVSBROOK"));
    let unnamed = || round(|record| record.details.seats.iter_mut().for_each(|name| name.clear()));
    assert!(heading(vec![unnamed(), unnamed()]).contains("PLAYER12-0PLAYER2"));
}

#[test]
fn no_challenge_is_offered_for_a_game_that_no_code_can_hold() {
    let offers = |tester: &Tester| words(&tester.app, SIZES[5]).contains("CHALLENGE");
    let watching = |bytes: &[u8]| {
        let mut tester = Tester::new();
        tester.send(Event::Watch(AnyPlayback::new(Replay::decode(bytes).unwrap())));
        tester
    };
    assert!(offers(&watching(include_bytes!("../../../../tests/samples/sprint-v1.t3r"))));
    assert!(!offers(&watching(include_bytes!("../../../../tests/samples/custom-v2.t3r"))));
    assert!(!offers(&watching(include_bytes!("../../../../tests/samples/remote-v2.t3r"))));
    assert!(!offers(&opened(MATCH)));
    assert!(offers(Tester::playing(Mode::MARATHON).top_out().wait(4000)));
    assert!(!offers(Tester::with_custom("piece limit: 1").pick("PLAY").top_out().wait(4000)));
}
