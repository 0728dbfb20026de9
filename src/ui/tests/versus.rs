use Key::*;

use super::*;
use crate::{
    profile::modes::{BOT_SPEED, FIRST_TO},
    rules::well::{Goal, LEAGUE},
};

#[test]
fn modes_sets_the_rules_and_the_length_for_a_bot_and_for_two_people() {
    let mut tester = Tester::new();
    tester.pick("MODES").go_to("VERSUS").tap(&[Tab, ArrowRight, Tab, ArrowRight, Enter]);
    for people in [1, 2] {
        let setup = tester.view().arena.setup();
        assert_eq!((setup.rules, setup.goal, setup.people().count()), (&LEAGUE, Goal::Rounds(3), people));
        tester.tap(&[Escape, Enter]).pick("MODES").pick("2 PLAYERS");
    }
}

#[test]
fn a_bots_speed_is_set_apart_from_its_skill() {
    let pieces = [0, 9].map(|speed| {
        let mut tester = Tester::playing(Mode::versus(1).with(&BOT_SPEED, speed));
        tester.wait(5000).view().arena.games()[1].stats().pieces
    });
    assert!(pieces[0] <= 2 && (14..=15).contains(&pieces[1]), "{pieces:?}");
}

#[test]
fn the_second_person_shares_the_firsts_handling_until_given_their_own() {
    let mut tester = Tester::new();
    tester.app.shared.settings.handling.das_ms = 100;
    let delays = |tester: &mut Tester| {
        tester.app.start(Mode::versus(0), None);
        [0, 1].map(|seat| tester.view().arena.games()[seat].handling().das_ms)
    };
    assert_eq!(delays(&mut tester), [100, 100]);
    tester.tap(&[Escape, Enter]).open(&["SETTINGS", "P2 HANDLING"]).go_to("DAS").tap(&[Digit9, Digit0, Enter]);
    assert_eq!(delays(&mut tester), [100, 90]);
}

#[test]
fn the_result_has_every_round_and_the_replay_is_watched_from_either_seat() {
    let mut tester = Tester::playing(Mode::league(1).with(&FIRST_TO, 3));
    let Screen::Result(result) = tester.top_out().wait(2000).tap(&[Tab, ArrowLeft]).app.top() else { panic!() };
    assert_eq!((result.record.details.rounds.len(), result.pressure.len(), result.round), (3, 3, 1));
    assert!(result.pressure.iter().all(|round| round.last().unwrap().stack[0] >= 20));

    let seat = |tester: &Tester| if let Screen::Viewer(it) = tester.app.top() { it.view().seat } else { panic!() };
    assert_eq!([seat(tester.pick("WATCH REPLAY")), seat(tester.tap(&[Tab])), seat(tester.tap(&[Tab]))], [0, 1, 0]);
}

#[test]
fn each_set_of_terms_has_a_ladder_of_its_own() {
    let mut tester = Tester::playing(Mode::league(2));
    tester.top_out().wait(2000).pick("MAIN MENU");
    let losses = [Mode::league(2), Mode::versus(2)].map(|mode| tester.app.shared.records.tally(mode).losses);
    let Screen::Records(page) = tester.pick("RECORDS").app.top() else { panic!() };
    assert_eq!((losses, page.table), ([1, 0], records::Table::Ladder(Mode::league(1))));
}
