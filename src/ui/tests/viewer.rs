use Key::*;

use super::*;
use crate::rules::{replay::AnyPlayback, well::Arena};

fn watching() -> (Tester, Replay) {
    let replay = Replay::decode(include_bytes!("../../../tests/samples/sprint-v1.t3r")).unwrap();
    let mut tester = Tester::new();
    tester.send(Event::Watch(AnyPlayback::new(replay.clone())));
    (tester, replay)
}

fn arena(tester: &Tester) -> &Arena {
    viewer(tester).view().arena
}

fn viewer(tester: &Tester) -> &Viewer {
    if let Screen::Viewer(viewer) = tester.app.top() { viewer } else { panic!("{}", tester.title()) }
}

#[test]
fn speeds_run_from_a_quarter_to_eight_times_and_pause_stops() {
    let (mut tester, _) = watching();
    assert_eq!(arena(tester.tap(&[ArrowDown; 5]).wait(1000)).tick(), 250);
    assert_eq!(arena(tester.tap(&[ArrowUp; 9]).wait(1000)).tick(), 8250);
    assert_eq!((arena(tester.tap(&[Space]).wait(1000)).tick(), tester.app.deadline_ms()), (8250, None));
}

#[test]
fn steps_by_piece_in_both_directions() {
    let (mut tester, _) = watching();
    assert_eq!(arena(tester.tap(&[ArrowRight; 5])).games()[0].stats().pieces, 5);
    assert_eq!(arena(tester.tap(&[ArrowLeft; 2])).games()[0].stats().pieces, 3);
}

#[test]
fn replay_drift_seeking_and_other_settings_end_in_the_recorded_hash() {
    let (mut tester, replay) = watching();
    tester.app.shared.settings.handling.das_ms = 17;
    for fraction in [0.9, 0.2, 0.7] {
        tester.send(Event::Click(Target::Seek(fraction))).wait(777);
    }
    tester.tap(&[ArrowUp; 3]).wait(6000);
    assert!(replay.compare(&crate::rules::replay::Outcome::of(arena(&tester))).is_ok());
    assert_eq!(tester.app.deadline_ms(), None);
}

#[test]
fn taking_over_continues_as_practice() {
    let (mut tester, _) = watching();
    let board = *arena(tester.send(Event::Click(Target::Seek(0.5)))).games()[0].board();
    assert_eq!((*tester.tap(&[KeyT]).game().board(), tester.title()), (board, "Sprint"));
    let (replay, record) = tester.top_out().saved().remove(0);
    assert!(record.practice && replay.verify().is_ok());
}

#[test]
fn a_replay_dropped_on_a_game_pauses_it_and_gives_it_back() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.tap(&[Space]).send(Event::Watch(AnyPlayback::new(watching().1))).wait(3000).tap(&[Escape]);
    assert_eq!((tester.title(), tester.game().stats().time_ms), ("Paused", 0));
}

#[test]
fn a_record_asks_for_its_replay() {
    let mut tester = Tester::playing(Mode::CLASSIC);
    let (_, record) = tester.top_out().wait(2000).pick("MAIN MENU").saved().remove(0);
    tester.pick("RECORDS").tap(&[ArrowDown, Enter]);
    assert!(tester.app.take_effects().any(|effect| effect == Effect::LoadReplay(Box::new(record.clone()))));
}

#[test]
fn after_a_step_the_effects_play_out_while_the_game_stands_still() {
    let (mut tester, _) = watching();
    let tick = arena(tester.tap(&[ArrowRight])).tick();
    let lock_age =
        |tester: &Tester| viewer(tester).view().age(|event| matches!(event, crate::rules::well::Event::Locked(_)));
    assert_eq!(
        (lock_age(tester.wait(6000)), arena(&tester).tick(), tester.app.deadline_ms()),
        (Some(crate::world::Recent::MEMORY_MS), tick, None)
    );
    assert_eq!(arena(tester.tap(&[Space]).wait(10)).tick(), tick + 10);
}

#[test]
fn taking_over_suspends_the_game_that_was_waiting_underneath() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.tap(&[Space]).send(Event::Watch(AnyPlayback::new(watching().1))).tap(&[KeyT]);
    assert!(tester.app.take_effects().any(|effect| matches!(effect, Effect::SuspendGame(_))));
    assert_eq!(tester.tap(&[Escape, Enter]).pick("CONTINUE").title(), "Marathon");
}

#[test]
fn what_was_taken_over_is_not_counted_again_and_a_retry_returns_there() {
    let (mut tester, _) = watching();
    let board = *tester.send(Event::Click(Target::Seek(0.5))).tap(&[KeyT]).game().board();
    assert!(tester.tap(&[KeyR]).saved().is_empty() && tester.game().stats().lines > 10);
    assert_eq!(*tester.wait(1000).tap(&[Space, KeyR]).game().board(), board);
    let totals = tester.app.shared.records.totals();
    assert_eq!((totals.games, totals.pieces, totals.lines), (1, 1, 0));
}
