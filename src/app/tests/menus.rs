use Key::*;

use super::*;

#[test]
fn the_main_page_wraps_ignores_escape_and_reopens_on_its_first_row() {
    let mut tester = Tester::new();
    assert_eq!(tester.tap(&[ArrowUp]).app.selected(), Some(Item::Quit));
    assert_eq!(tester.tap(&[Escape]).app.selected(), Some(Item::Quit));
    assert_eq!(tester.tap(&[ArrowDown]).app.selected(), Some(Item::Start));
    tester.open(&[Screen::Modes]).tap(&[Escape]);
    assert_eq!((tester.app.screen(), tester.app.selected()), (Screen::Main, Some(Item::Start)));
    assert!(tester.pick(Item::Quit).app.take_effects().any(|effect| effect == Effect::Quit));
}

#[test]
fn start_game_is_marathon_at_first_and_then_the_last_mode_with_its_goal() {
    let mut tester = Tester::new();
    assert_eq!(tester.tap(&[Enter]).game().mode(), Mode::MARATHON);
    tester.tap(&[Escape, Enter]).open(&[Screen::Modes]).go_to(Item::Mode(2)).tap(&[ArrowRight, Enter, Escape, Enter]);
    assert_eq!(tester.tap(&[Enter]).game().mode(), Mode::Sprint { lines: 100 });
}

#[test]
fn leaving_the_help_page_asks_with_yes_selected_each_time() {
    let mut tester = Tester::new();
    tester.open(&[Screen::Help]).tap(&[Escape]);
    assert_eq!(tester.app.screen(), Screen::Confirm(Question::QuitReading));
    assert_eq!(tester.pick(Item::No).app.screen(), Screen::Help);
    assert_eq!(tester.tap(&[Escape]).app.selected(), Some(Item::Yes));
    assert_eq!(tester.tap(&[Escape]).app.screen(), Screen::Help);
    assert_eq!(tester.tap(&[Escape, Enter]).app.screen(), Screen::Main);
}

#[test]
fn help_that_was_opened_from_a_pause_goes_back_to_the_pause() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.tap(&[Space, KeyP]).open(&[Screen::Help]).tap(&[Escape]);
    assert_eq!((tester.app.screen(), tester.game().stats().pieces), (Screen::Pause, 1));
}

#[test]
fn a_held_arrow_repeats_until_it_is_released() {
    let mut tester = Tester::new();
    assert_eq!(tester.down(ArrowDown).wait(300).app.top().cursor, 1);
    assert_eq!(tester.wait(130).app.top().cursor, 3);
    assert_eq!(tester.up(ArrowDown).wait(1000).app.top().cursor, 3);
}

#[test]
fn a_pad_alone_starts_plays_pauses_and_leaves() {
    use PadButton::*;
    let mut tester = Tester::new();
    tester.tap_pad(&[South]).wait(1500).tap_pad(&[Left, Up]);
    assert_eq!(tester.game().stats().pieces, 1);
    assert_eq!(tester.tap_pad(&[Start]).app.screen(), Screen::Pause);
    assert_eq!(tester.tap_pad(&[East]).app.screen(), Screen::Game);
    assert_eq!(tester.tap_pad(&[Start, Up, South]).app.screen(), Screen::Main);
}

#[test]
fn a_pad_is_ignored_while_another_window_has_the_focus() {
    let mut tester = Tester::new();
    assert_eq!(tester.send(Event::Focus(false)).tap_pad(&[PadButton::South]).app.screen(), Screen::Main);
}

#[test]
fn the_bot_plays_behind_an_idle_main_page_until_someone_comes() {
    let mut tester = Tester::new();
    assert_eq!(tester.app.deadline_ms(), Some(20_000));
    assert!(tester.wait(19_990).app.side_play.is_none());
    assert!(tester.wait(3000).app.side_play.as_ref().unwrap().stage().arena.games()[0].stats().pieces > 0);
    assert!(tester.saved().is_empty() && tester.tap(&[ArrowDown]).app.side_play.is_none());
}

#[test]
fn the_bot_stays_away_without_focus_or_with_reduced_motion() {
    let (mut unfocused, mut calm) = (Tester::new(), Tester::new());
    unfocused.send(Event::Focus(false));
    calm.app.settings.accessibility.reduced_motion = true;
    for mut tester in [unfocused, calm] {
        assert!(tester.wait(25_000).app.side_play.is_none() && tester.app.deadline_ms().is_none());
    }
}

#[test]
fn notices_show_one_after_another_and_then_go() {
    let mut tester = Tester::new();
    tester.send(Event::Notice("first".into())).send(Event::Notice("second".into()));
    assert_eq!(tester.app.notice(), Some("first"));
    assert_eq!(tester.wait(2000).app.notice(), Some("second"));
    assert_eq!(tester.wait(2000).app.notice(), None);
}
