use Key::*;

use super::*;

#[test]
fn the_main_page_wraps_ignores_escape_and_reopens_on_its_first_row() {
    let mut tester = Tester::new();
    assert_eq!(tester.tap(&[ArrowUp]).selected(), "QUIT");
    assert_eq!(tester.tap(&[Escape]).selected(), "QUIT");
    assert_eq!(tester.tap(&[ArrowDown]).selected(), "START GAME");
    tester.pick("MODES").tap(&[Escape]);
    assert_eq!((tester.title(), tester.selected()), ("Main", "START GAME"));
    assert!(tester.pick("QUIT").app.take_effects().any(|effect| effect == Effect::Quit));
}

#[test]
fn start_game_is_marathon_at_first_and_then_the_last_mode_with_its_goal() {
    let mut tester = Tester::new();
    assert_eq!(tester.tap(&[Enter]).mode(), Mode::MARATHON);
    tester.tap(&[Escape, Enter]).pick("MODES").go_to("SPRINT").tap(&[ArrowRight, Enter, Escape, Enter]);
    assert_eq!(tester.tap(&[Enter]).mode(), Mode::sprint(100));
}

#[test]
fn escape_leaves_the_help_page_without_a_question() {
    assert_eq!(Tester::new().pick("HOW TO PLAY").tap(&[Escape]).title(), "Main");
}

#[test]
fn leaving_a_game_asks_with_yes_selected_each_time() {
    let mut tester = Tester::playing(Mode::MARATHON);
    assert_eq!(tester.tap(&[Escape]).pick("NO").title(), "Marathon");
    assert_eq!(tester.tap(&[Escape]).selected(), "YES");
}

#[test]
fn a_hard_drop_just_after_escape_does_not_end_the_game() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.tap(&[Escape]);
    for _ in 0..3 {
        assert_eq!(tester.wait(300).tap(&[Space]).title(), "Return to main?");
    }
    assert_eq!(tester.wait(600).tap(&[Space]).title(), "Main");
}

#[test]
fn home_and_end_give_way_to_a_control_that_does_not_move_the_piece() {
    use crate::{
        profile::settings::{Control, Layout},
        rules::well::Action,
    };
    let mut tester = Tester::new();
    for (control, key) in [(Control::Mute, Home), (Control::Play(Action::Hold), End)] {
        tester.app.shared.settings.bindings.bind(Layout::Solo, control, Button::Key(key));
    }
    assert_eq!(tester.tap(&[End, Home]).selected(), "QUIT");
    assert!(tester.app.shared.settings.sound.mute);
    assert!(!tester.pick("HOW TO PLAY").tap(&[Home]).app.shared.settings.sound.mute);

    let mut tester = Tester::playing(Mode::MARATHON);
    for (control, key) in [(Control::Pause, Home), (Control::Retry, End)] {
        tester.app.shared.settings.bindings.bind(Layout::Solo, control, Button::Key(key));
    }
    assert_eq!([(); 2].map(|()| tester.tap(&[Home]).title()), ["Paused", "Marathon"]);
    assert_eq!(tester.top_out().wait(2000).tap(&[End]).title(), "Marathon");
}

#[test]
fn play_that_runs_on_into_a_pause_nobody_asked_for_chooses_nothing() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.tap(&[Space]).send(Event::Focus(false)).send(Event::Focus(true));
    for _ in 0..4 {
        assert_eq!(tester.wait(400).tap(&[ArrowDown, Space, ArrowUp]).title(), "Paused");
    }
    assert_eq!(tester.wait(600).tap(&[Space]).title(), "Marathon");
    assert_eq!((tester.game().stats().pieces, tester.tap(&[KeyP, Space]).title()), (1, "Marathon"));
}

#[test]
fn controls_remembers_its_cursor_after_its_layout_was_turned() {
    let mut tester = Tester::new();
    tester.open(&["SETTINGS", "CONTROLS"]).tap(&[ArrowRight, ArrowLeft]).go_to("HOLD");
    assert_eq!(tester.tap(&[Escape]).pick("CONTROLS").selected(), "HOLD");
}

#[test]
fn a_list_opens_on_the_row_where_it_was_left_unless_that_leaves_or_resets() {
    for (path, row) in [
        (&["SETTINGS"][..], "SOUND"),
        (&["SETTINGS", "HANDLING"], "KICKS"),
        (&["SETTINGS", "CONTROLS"], "HOLD"),
        (&["MODES"], "DIG"),
        (&["TRAINER"], "DT CANNON"),
        (&["ONLINE"], "CHALLENGE"),
    ] {
        let (mut tester, page) = (Tester::new(), path[path.len() - 1]);
        assert_eq!(tester.open(path).go_to(row).tap(&[Escape]).pick(page).selected(), row);
        assert_eq!(tester.pick("BACK").pick(page).selected(), row);
    }
    let mut tester = Tester::new();
    tester.open(&["SETTINGS", "SOUND", "RESET THIS PAGE"]).tap(&[Escape, Enter]);
    assert_eq!(tester.list().cursor, 0);
}

#[test]
fn space_chooses_and_home_and_end_go_to_the_ends() {
    let mut tester = Tester::new();
    assert_eq!(tester.go_to("SETTINGS").tap(&[Space, End]).selected(), "BACK");
    assert_eq!(tester.tap(&[Home]).selected(), "HANDLING");
}

#[test]
fn space_is_a_letter_while_a_name_or_a_code_is_typed() {
    let mut tester = Tester::new();
    tester.open(&["ONLINE", crate::profile::settings::Setting::Nickname.label()]);
    tester.send(Event::Typed('A')).send(Event::Typed(' ')).tap(&[Space]).send(Event::Typed('B')).tap(&[Enter]);
    assert_eq!(tester.app.shared.settings.online.name.as_str(), "A B");
    assert_eq!(tester.pick("JOIN").go_to("BACK").tap(&[Space]).title(), "Join");
}

#[test]
fn the_right_mouse_button_goes_back_one_step_and_pauses_a_game() {
    let mut tester = Tester::new();
    tester.open(&["SETTINGS", "CONTROLS", "HOLD"]);
    assert_eq!([(); 2].map(|()| tester.send(Event::RightClick).selected()), ["HOLD", "CONTROLS"]);
    let mut tester = Tester::playing(Mode::MARATHON);
    assert_eq!([(); 2].map(|()| tester.send(Event::RightClick).title()), ["Paused", "Marathon"]);
}

#[test]
fn records_skips_the_tables_that_have_no_games() {
    use records::Table;
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.top_out().wait(2000).pick("MAIN MENU").app.shared.settings.play.remember(Mode::ULTRA);
    let table = |tester: &Tester| if let Screen::Records(page) = tester.app.top() { page.table } else { panic!() };
    assert_eq!(table(tester.pick("RECORDS")), Table::Recent);
    let tables = [(); 2].map(|()| table(tester.tap(&[ArrowRight])));
    assert_eq!(tables, [Table::Best(Mode::MARATHON), Table::Ladder(Mode::versus(1))]);
}

#[test]
fn help_that_was_opened_from_a_pause_goes_back_to_the_pause() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.tap(&[Space, KeyP]).pick("HOW TO PLAY").tap(&[Escape]);
    assert_eq!((tester.title(), tester.game().stats().pieces), ("Paused", 1));
}

#[test]
fn a_held_arrow_repeats_until_it_is_released() {
    let mut tester = Tester::new();
    assert_eq!(tester.down(ArrowDown).wait(300).list().cursor, 1);
    assert_eq!(tester.wait(130).list().cursor, 3);
    assert_eq!(tester.up(ArrowDown).wait(1000).list().cursor, 3);
}

#[test]
fn a_pad_alone_starts_plays_pauses_and_leaves() {
    use PadButton::*;
    let mut tester = Tester::new();
    tester.tap_pad(&[South]).wait(1500).tap_pad(&[Left, Up]);
    assert_eq!(tester.game().stats().pieces, 1);
    assert_eq!(tester.tap_pad(&[Start]).title(), "Paused");
    assert_eq!(tester.tap_pad(&[East]).title(), "Marathon");
    assert_eq!(tester.tap_pad(&[Start, Up, South]).title(), "Main");
}

#[test]
fn a_pad_is_ignored_while_another_window_has_the_focus() {
    let mut tester = Tester::new();
    assert_eq!(tester.send(Event::Focus(false)).tap_pad(&[PadButton::South]).title(), "Main");
}

/// The pieces that the bot has placed behind the main page.
fn demonstrated(tester: &Tester) -> Option<u32> {
    let Screen::Main(page) = tester.app.top() else { panic!("{}", tester.title()) };
    page.demonstration.as_ref().map(|game| match game {
        main_page::Demonstration::Well(session) => session.view().game().stats().pieces,
        main_page::Demonstration::Pit(session) => session.game().stats().pieces,
    })
}

#[test]
fn the_bot_plays_behind_an_idle_main_page_until_someone_comes() {
    let mut tester = Tester::new();
    assert_eq!(tester.app.deadline_ms(), Some(20_000));
    assert_eq!(demonstrated(tester.wait(19_990)), None);
    assert!(demonstrated(tester.wait(3000)) > Some(0));
    assert!(tester.saved().is_empty() && demonstrated(tester.tap(&[ArrowDown])).is_none());
}

#[test]
fn the_bot_stays_away_without_focus_or_with_reduced_motion() {
    let (mut unfocused, mut calm) = (Tester::new(), Tester::new());
    unfocused.send(Event::Focus(false));
    calm.app.shared.settings.accessibility.reduced_motion = true;
    for mut tester in [unfocused, calm] {
        assert!(demonstrated(tester.wait(25_000)).is_none() && tester.app.deadline_ms().is_none());
    }
}

#[test]
fn notices_show_one_after_another_and_then_go() {
    let mut tester = Tester::new();
    tester.send(Event::Notice("first".into())).send(Event::Notice("second".into()));
    assert_eq!(tester.notice(), Some("first"));
    assert_eq!(tester.wait(2000).notice(), Some("second"));
    assert_eq!(tester.wait(2000).notice(), None);
}

#[test]
fn every_opponent_on_the_ladder_can_be_challenged_from_there() {
    let mut tester = Tester::new();
    tester.app.shared.settings.play.remember(Mode::versus(1));
    assert_eq!(tester.pick("RECORDS").tap(&[ArrowUp, ArrowUp, ArrowUp, Enter]).mode(), Mode::versus(8));
}

#[test]
fn pointing_at_a_row_does_not_scroll_its_list() {
    let mut tester = Tester::new();
    tester.open(&["SETTINGS", "CONTROLS"]).send(Event::Scroll(9)).send(Event::Hover(Some(Target::Row(12))));
    assert_eq!((tester.list().cursor, tester.list().anchor), (12, 9));
}

#[test]
fn two_players_have_a_row_of_their_own_and_are_not_among_the_bots() {
    let mut tester = Tester::new();
    assert_eq!(tester.open(&["MODES", "2 PLAYERS"]).mode(), Mode::versus(0));
    assert_eq!(tester.tap(&[Escape, Enter]).pick("MODES").selected(), "2 PLAYERS");
    assert_eq!(tester.go_to("VERSUS").tap(&[ArrowLeft, Enter]).mode(), Mode::versus(8));
}

#[test]
fn tab_or_the_mouse_reaches_every_option_of_a_mode() {
    let mut tester = Tester::new();
    tester.pick("MODES").tap(&[ArrowRight, Tab, ArrowRight]).send(Event::Click(Target::Choice(0, 1)));
    assert_eq!(tester.tap(&[Enter]).mode(), Mode::marathon(3, true));
}
