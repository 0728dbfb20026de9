use Key::*;

use super::*;

const HANDLING: [&str; 2] = ["SETTINGS", "HANDLING"];
const CONTROLS: [&str; 2] = ["SETTINGS", "CONTROLS"];

fn options(tester: &Tester) -> &OptionsPage {
    if let Screen::Options(page) = tester.app.top() { page } else { panic!("{}", tester.title()) }
}

fn controls(tester: &Tester) -> &ControlsPage {
    if let Screen::Controls(page) = tester.app.top() { page } else { panic!("{}", tester.title()) }
}

#[test]
fn a_time_is_typed_in_milliseconds_or_in_frames() {
    let mut tester = Tester::new();
    tester.open(&HANDLING).go_to("DAS").tap(&[Digit9, Digit9, Backspace, Numpad5, Enter]);
    assert_eq!(tester.app.shared.settings.handling.das_ms, 95);
    assert!(tester.app.take_effects().any(|effect| effect == Effect::SaveSettings));
    tester.pick("UNIT").go_to("DAS").tap(&[Digit7, Period, Digit5, ArrowDown]);
    assert_eq!((tester.app.shared.settings.handling.das_ms, tester.selected()), (125, "ARR"));
}

#[test]
fn a_number_out_of_range_or_cancelled_changes_nothing() {
    let mut tester = Tester::new();
    tester.open(&HANDLING).go_to("DAS").tap(&[Digit9, Digit9, Digit9, Digit9, Enter]);
    assert!(options(&tester).feedback.unwrap().contains("0 TO 1000"));
    tester.tap(&[Digit5, Escape]);
    assert_eq!((tester.app.shared.settings.handling.das_ms, tester.selected()), (167, "DAS"));
}

#[test]
fn a_slider_goes_where_it_is_clicked_even_from_beyond_its_end() {
    let mut tester = Tester::new();
    tester.open(&HANDLING).app.shared.settings.handling.das_ms = 900;
    assert_eq!(tester.send(Event::Click(Target::Slider(1, 0.3))).app.shared.settings.handling.das_ms, 100);
    assert_eq!(tester.send(Event::Click(Target::Slider(1, 1.0))).app.shared.settings.handling.das_ms, 333);
    assert_eq!(tester.pick("RESET THIS PAGE").app.shared.settings.handling.das_ms, 167);
}

#[test]
fn the_small_well_takes_the_keys_with_the_new_handling() {
    let mut tester = Tester::new();
    tester.open(&HANDLING).tap(&[ArrowLeft, Tab]).down(ArrowLeft).wait(101);
    let piece = options(&tester).small_well.view().game().active().unwrap();
    assert_eq!(piece.cells().iter().map(|cell| cell.0).min(), Some(0));
    assert_eq!(tester.up(ArrowLeft).tap(&[Escape, ArrowDown]).selected(), "DAS");
}

#[test]
fn handling_changed_in_a_pause_applies_to_the_game_and_its_replay() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.tap(&[Space, KeyP]).open(&HANDLING).tap(&[ArrowLeft, Escape, Escape, KeyP]).wait(1000);
    assert_eq!(tester.down(ArrowRight).wait(101).tap(&[Space]).game().board().bits()[0] >> 9, 1);
    assert!(tester.app.unfinished_game().unwrap().verify().is_ok());
}

#[test]
fn a_new_key_works_and_a_clash_is_shown_and_resolved() {
    let mut tester = Tester::new();
    tester.open(&CONTROLS).pick("HARD DROP").tap(&[KeyZ]);
    assert_eq!(controls(&tester).feedback.as_deref(), Some("CLASH: Z WAS TURN LEFT, WHICH IS NOW SPACE."));
    tester.tap(&[Escape, Escape, Enter]).wait(1500);
    assert_eq!(tester.tap(&[Space, KeyZ]).game().stats().pieces, 1);
}

#[test]
fn no_binding_locks_the_player_out_of_the_menus() {
    let mut tester = Tester::new();
    tester.open(&CONTROLS);
    for key in [Enter, ArrowDown, ArrowUp, Escape, F11] {
        tester.pick("MUTE").tap(&[key]);
    }
    assert!(!tester.app.shared.settings.video.fullscreen);
    assert_eq!(tester.pick("RESET THIS PAGE").app.shared.settings.bindings, Settings::default().bindings);
}

#[test]
fn waiting_for_a_button_gives_up_by_itself() {
    let mut tester = Tester::new();
    assert!(controls(tester.open(&CONTROLS).pick("RETRY").wait(4990)).capture.is_some());
    assert_eq!(tester.wait(10).tap_pad(&[PadButton::East]).selected(), "CONTROLS");
}

#[test]
fn layout_hints_name_the_real_key_while_its_position_decides() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.send(Event::KeyLabel(KeyZ, 'Я')).send(Event::KeyLabel(Space, ' '));
    let label = |key, can_draw| tester.app.shared.buttons.label(Button::Key(key), |_| can_draw).to_string();
    assert_eq!([label(KeyZ, true), label(KeyZ, false), label(Space, true)], ["Я", "Z", "SPACE"]);
    assert_eq!(tester.tap(&[KeyZ]).game().active().unwrap().rotation, crate::rules::well::Rotation::West);
}
