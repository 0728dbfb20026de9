use Key::*;

use super::*;
use crate::rules::well::Finish;

const SPRINT: Mode = Mode::sprint(40);

fn suspended(mode: Mode, keys: &[Key]) -> Replay {
    Tester::playing(mode).tap(keys).app.unfinished_game().expect("it was played").clone()
}

fn reopened(games: &[&Replay]) -> Tester {
    let games = games.iter().map(|&game| (Mode::of(&game.origin).unwrap(), game.clone())).collect();
    Tester { app: App::new(Settings::default(), Records::default(), games, Launch::default()) }
}

fn stored(tester: &mut Tester) -> Vec<Effect> {
    let touches_a_game =
        |it: &Effect| matches!(it, Effect::SaveGame(_) | Effect::DiscardGame(_) | Effect::SuspendGame(_));
    tester.app.take_effects().filter(touches_a_game).collect()
}

#[test]
fn one_enter_continues_the_newest_game_where_it_was() {
    let mut first = Tester::playing(Mode::MARATHON);
    let board = *first.tap(&[Space, Space]).down(ArrowLeft).game().board();
    let (x, replay) = (first.x(), first.app.unfinished_game().unwrap().clone());
    let mut tester = reopened(&[&replay, &suspended(SPRINT, &[Space])]);
    assert_eq!((*tester.tap(&[Enter]).wait(1500).game().board(), tester.x()), (board, x));
    assert!(tester.tap(&[Escape, Enter]).saved()[0].0.verify().is_ok());
}

#[test]
fn a_game_in_which_no_piece_was_placed_is_neither_saved_nor_suspended_and_costs_no_other() {
    let marathon = suspended(Mode::MARATHON, &[Space]);
    for mode in [SPRINT, Mode::MARATHON, Mode::versus(8)] {
        let mut tester = reopened(&[&marathon]);
        tester.app.start(mode, None);
        assert!(tester.down(KeyR).wait(600).up(KeyR).wait(3000).tap(&[ArrowLeft]).app.unfinished_game().is_none());
        assert_eq!(stored(tester.tap(&[Escape, Enter])), []);
        assert_eq!(tester.app.shared.suspended, [(Mode::MARATHON, marathon.clone())]);
    }
}

#[test]
fn playing_the_same_mode_leaves_the_suspended_game_to_be_continued() {
    let mut tester = reopened(&[&suspended(Mode::MARATHON, &[Space, Space])]);
    assert_eq!(tester.pick("START GAME").wait(1500).tap(&[Space, Escape, Enter]).saved().len(), 1);
    assert_eq!(tester.pick("CONTINUE").game().stats().pieces, 2);
}

#[test]
fn a_zen_game_undone_to_its_start_has_still_been_played() {
    let mut tester = reopened(&[&suspended(Mode::zen(0), &[Space, KeyU])]);
    assert_eq!(tester.tap(&[Enter, Escape, Enter]).saved().len(), 1);
}

#[test]
fn records_lists_the_other_games_to_continue_or_to_end() {
    let games = [&suspended(Mode::MARATHON, &[Space]), &suspended(SPRINT, &[Space, Space])];
    assert_eq!(reopened(&games).pick("RECORDS").tap(&[ArrowDown, ArrowDown, Enter]).title(), "Sprint");
    let mut tester = reopened(&games);
    let (_, record) = tester.pick("RECORDS").tap(&[ArrowDown, Delete]).saved().remove(0);
    assert_eq!((record.mode, record.finish), (Mode::MARATHON, Finish::Left));
    assert_eq!(tester.tap(&[Escape, Enter]).title(), "Sprint");
}

#[test]
fn leaving_an_empty_game_of_the_first_release_discards_that_game() {
    let empty = Replay::decode(include_bytes!("../../../tests/samples/empty-v1.t3r")).unwrap();
    let effects = stored(reopened(&[&empty]).tap(&[Enter, Escape, Enter]));
    assert!(matches!(&effects[..], [Effect::DiscardGame(game)] if game.setup == empty.setup), "{effects:?}");
}

#[test]
fn a_match_against_a_program_says_that_it_needs_it() {
    let mut first = Tester::new();
    first.app.shared.launch.has_program = true;
    first.app.start(Mode::versus(3), None);
    first.answer_for_program(Answer::ProgramReady("BRICK".into())).wait(1500).tap(&[Space]);
    let of_first_release = Replay::decode(include_bytes!("../../../tests/samples/program-v1.t3r")).unwrap();
    for (replay, name) in [(first.app.unfinished_game().unwrap(), "BRICK"), (&of_first_release, "another program")] {
        let mut tester = reopened(&[replay]);
        assert!(
            tester.tap(&[Enter]).notice().unwrap().contains(&format!("needs {name}. Start the game with --opponent"))
        );
        assert!(tester.title() == "Main" && tester.program_ticket().is_none());
        tester.app.shared.launch.has_program = true;
        assert_eq!(tester.tap(&[Enter]).answer_for_program(Answer::ProgramMissing).app.shared.suspended.len(), 1);
    }
}

#[test]
fn the_pause_menus_main_menu_keeps_the_game_for_continue() {
    for mode in [Mode::MARATHON, SPRINT, Mode::versus(1), Mode::PIT] {
        let mut tester = Tester::playing(mode);
        let played = tester.tap(&[Space, KeyP]).app.unfinished_game().unwrap().clone();
        assert_eq!(stored(tester.pick("MAIN MENU")), [Effect::SuspendGame(played.clone().into())]);
        assert_eq!((tester.selected(), tester.app.shared.records.totals().games), ("CONTINUE", 0));
        assert!(tester.tap(&[Enter]).app.unfinished_game().unwrap().inputs.starts_with(&played.inputs));
        assert_eq!(tester.tap(&[KeyP]).pick("MAIN MENU").app.shared.suspended.len(), 1);
    }
}

#[test]
fn escape_in_a_pause_resumes() {
    for mode in [Mode::MARATHON, Mode::PIT] {
        assert_eq!(Tester::playing(mode).tap(&[Space, KeyP, Escape]).title(), mode.entry.title);
    }
}

#[test]
fn leaving_a_game_that_was_taken_over_asks_first() {
    let mut tester = Tester::playing(SPRINT);
    tester.top_out().wait(2000).pick("REVIEW").wait(10).tap(&[Home, KeyR]).wait(1000).tap(&[Space, KeyP]);
    assert_eq!(tester.pick("LEAVE").pick("NO").title(), "Paused");
    assert_eq!(tester.pick("LEAVE").pick("YES").title(), "Review");
}
