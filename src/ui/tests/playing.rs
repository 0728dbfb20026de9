use Key::*;

use super::*;
use crate::{
    audio::{Music, Sound},
    rules::well::{Finish, Rotation, Speed},
};

const SPRINT: Mode = Mode::sprint(40);
const ZEN: Mode = Mode::zen(0);

#[test]
fn no_or_escape_carries_on_exactly_where_the_game_was() {
    for answer in [&[ArrowDown, Enter][..], &[Escape]] {
        let mut tester = Tester::playing(Mode::MARATHON);
        let before = tester.tap(&[Space, ArrowLeft]).wait(700).game().clone();
        assert_eq!(tester.tap(&[Escape]).wait(5000).title(), "Return to main?");
        assert_eq!(tester.tap(answer).title(), "Marathon");
        assert!(*tester.game() == before);
    }
}

#[test]
fn after_yes_the_game_is_saved_as_left_and_the_next_is_fresh() {
    let mut tester = Tester::playing(Mode::MARATHON);
    let saved = tester.tap(&[Space, Escape, Enter]).saved();
    assert_eq!((saved.len(), saved[0].1.finish, saved[0].0.verify().is_ok()), (1, Finish::Left, true));
    assert_eq!(tester.selected(), "START GAME");
    assert_eq!((tester.tap(&[Enter]).game().stats().score, tester.game().board().height()), (0, 0));
}

#[test]
fn resuming_counts_down_for_a_second() {
    for keys in [[KeyP, KeyP], [KeyP, Enter]] {
        let mut tester = Tester::playing(Mode::MARATHON);
        tester.wait(300).tap(&keys);
        assert_eq!(tester.wait(1000).game().stats().time_ms, 300);
        assert_eq!(tester.wait(5).game().stats().time_ms, 305);
    }
}

#[test]
fn lost_release_nothing_moves_after_switching_windows_with_a_key_down() {
    let mut tester = Tester::playing(Mode::MARATHON);
    let x = tester.down(ArrowLeft).wait(50).x();
    assert_eq!(tester.send(Event::Focus(false)).wait(500).send(Event::Focus(true)).title(), "Paused");
    assert_eq!(tester.tap(&[KeyP]).wait(2000).x(), x);
    assert_eq!(tester.tap(&[ArrowLeft]).x(), x - 1);
}

#[test]
fn pad_unplugged_pauses_and_works_again_when_plugged_back_in() {
    let mut tester = Tester::playing(Mode::MARATHON);
    let x = tester.send(Event::PadConnected(0)).pad(0, PadButton::Left, true).wait(50).x();
    assert_eq!(tester.send(Event::PadDisconnected(0)).title(), "Paused");
    assert_eq!(tester.send(Event::PadConnected(0)).tap_pad(&[PadButton::Start]).wait(2000).x(), x);
    assert_eq!(tester.tap_pad(&[PadButton::Left]).x(), x - 1);
}

#[test]
fn a_second_key_for_the_same_action_is_a_new_press() {
    let mut tester = Tester::playing(Mode::MARATHON);
    assert_eq!(tester.down(ArrowUp).down(KeyX).game().active().unwrap().rotation, Rotation::South);
}

#[test]
fn a_direction_held_through_a_retry_is_charged_at_go() {
    let mut tester = Tester::playing(SPRINT);
    tester.down(ArrowLeft).tap(&[KeyR]).wait(500 + 140);
    assert_eq!(tester.game().active().unwrap().cells().iter().map(|cell| cell.0).min(), Some(0));
}

#[test]
fn retry_is_at_once_in_sprint_and_must_be_held_in_marathon() {
    assert_eq!(Tester::playing(SPRINT).tap(&[Space, KeyR]).game().stats().pieces, 0);
    let mut tester = Tester::playing(Mode::MARATHON);
    assert_eq!(tester.tap(&[Space]).down(KeyR).wait(300).up(KeyR).wait(1000).game().stats().pieces, 1);
    let game = tester.down(KeyR).wait(1000).game();
    assert_eq!((game.stats().pieces, game.countdown_ms()), (0, 0));
}

#[test]
fn retry_takes_a_new_seed_unless_one_was_given() {
    let seed_changes = |given| {
        let mut tester = Tester::new();
        tester.app.shared.launch.seed = given;
        tester.app.start(SPRINT, None);
        let seed = |tester: &Tester| tester.view().arena.setup().start.seed;
        seed(&tester) != seed(tester.tap(&[KeyR]))
    };
    assert!(seed_changes(None) && !seed_changes(Some(5)));
}

#[test]
fn keys_that_are_mashed_or_held_from_play_do_not_dismiss_the_result() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.down(ArrowDown).top_out();
    for _ in 0..30 {
        tester.wait(100).tap(&[Space, ArrowUp, Enter, KeyR]).tap_pad(&[PadButton::South, PadButton::East]);
    }
    assert_eq!((tester.title(), tester.selected()), ("Result", "PLAY AGAIN"));
    assert_eq!(tester.wait(500).tap(&[Space]).title(), "Result");
    assert_eq!(tester.tap(&[Enter]).title(), "Marathon");
    assert_eq!(tester.top_out().wait(2000).tap(&[Space]).title(), "Marathon");
}

#[test]
fn a_finished_game_is_saved_once_and_can_be_a_new_best() {
    let mut tester = Tester::playing(Mode::CLASSIC);
    assert!(matches!(tester.top_out().app.top(), Screen::Result(result) if result.place == Some(0)));
    assert!(tester.app.unfinished_game().is_none());
    assert_eq!(tester.wait(2000).pick("MAIN MENU").saved().len(), 1);
    assert_eq!(tester.app.shared.records.best(Mode::CLASSIC).len(), 1);
}

#[test]
fn a_coached_game_sets_no_record() {
    let mut tester = Tester::new();
    tester.app.start(SPRINT.valued(40, 2), None);
    tester.wait(1500).tap(&[ArrowLeft, ArrowRight, Space]);
    let fault = tester.view().fault().cloned();
    assert_eq!((fault.unwrap().1.extra_presses, tester.game().board().height()), (2, 0));
    assert!(tester.tap(&[Escape, Enter]).saved()[0].1.practice);
}

#[test]
fn zen_undoes_redoes_and_changes_its_gravity() {
    let mut tester = Tester::playing(ZEN);
    let board = *tester.tap(&[Space]).game().board();
    assert_eq!(tester.tap(&[KeyU]).game().board().height(), 0);
    assert_eq!(*tester.tap(&[KeyI]).game().board(), board);
    assert_eq!(tester.app.deadline_ms(), None);
    assert_eq!(tester.tap(&[Equal, Equal, Minus]).game().speed(), Speed::Chosen(1));
}

#[test]
fn a_copied_diagram_pastes_back_and_a_damaged_one_gets_a_notice() {
    let mut tester = Tester::playing(ZEN);
    let board = *tester.tap(&[Space, Space]).game().board();
    let copied = tester.send(Event::Copy).app.take_effects().next_back();
    let Some(Effect::Copy(text)) = copied else { panic!("{copied:?}") };
    assert_eq!(tester.game().held(), None);
    assert_eq!(*tester.tap(&[Space]).send(Event::Pasted(text)).game().board(), board);
    assert_eq!(*tester.tap(&[KeyR]).send(Event::Pasted("a shopping list".into())).game().board(), board);
    assert!(tester.notice().is_some());
}

#[test]
fn the_hint_shows_a_place_for_the_piece_until_it_locks() {
    let mut tester = Tester::playing(ZEN);
    tester.tap(&[KeyH]);
    let hint = tester.app.playing().unwrap().hint.placement.unwrap();
    assert_eq!(tester.game().board().dropped(hint), hint);
    assert_eq!(tester.tap(&[Space]).app.playing().unwrap().hint.placement, None);
}

#[test]
fn two_people_share_the_keyboard_or_have_a_pad_each() {
    let mut tester = Tester::playing(Mode::versus(0));
    let pieces = |tester: &mut Tester| [0, 1].map(|player| tester.view().arena.games()[player].stats().pieces);
    assert_eq!(pieces(tester.tap(&[KeyW, Space])), [1, 0]);
    assert_eq!(pieces(tester.tap(&[ArrowUp])), [1, 1]);
    assert_eq!(pieces(tester.send(Event::PadConnected(0)).tap_pad(&[PadButton::Up])), [1, 2]);
    assert_eq!(pieces(tester.send(Event::PadConnected(1)).tap_pad(&[PadButton::Up])), [2, 2]);
    assert_eq!(pieces(tester.pad(1, PadButton::Up, true)), [2, 3]);
}

#[test]
fn a_lost_match_counts_on_the_ladder_and_its_replay_needs_no_bot() {
    let mut tester = Tester::playing(Mode::versus(2));
    let (replay, record) = tester.wait(4000).top_out().saved().remove(0);
    assert_eq!((record.wins, tester.app.shared.records.tally(Mode::versus(2)).losses), ([0, 2], 1));
    assert_eq!(record.stats.pieces, record.details.rounds.iter().map(|round| round.stats[0].pieces).sum::<u32>());
    assert!(record.details.rounds.len() == 2 && record.details.seats[1].as_str() == "BRICK");
    assert_eq!(tester.app.shared.records.totals().pieces, u64::from(record.stats.pieces));
    assert!(replay.inputs.iter().any(|input| input.seat == 1) && replay.verify().is_ok());
}

#[test]
fn the_countdown_waits_for_a_program_and_without_one_there_is_no_game() {
    let mut tester = Tester::new();
    tester.app.shared.launch.has_program = true;
    tester.app.start(Mode::versus(1), None);
    assert_eq!((tester.wait(3000).view().arena.tick(), tester.app.deadline_ms()), (0, None));
    assert_eq!(tester.answer_for_program(Answer::ProgramMissing).title(), "Main");

    tester.app.start(Mode::versus(1), None);
    tester.tap(&[KeyP]).pick("SETTINGS");
    assert_eq!(tester.answer_for_program(Answer::ProgramMissing).title(), "Main");
}

#[test]
fn play_makes_sounds_and_music_follows_the_screen() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.app.shared.settings.play.played_before = true;
    tester.app.take_effects();
    let sounds: Vec<_> = tester.tap(&[ArrowLeft, KeyZ, KeyC, Space]).app.take_effects().collect();
    assert_eq!(sounds, [Sound::Move, Sound::Turn, Sound::Hold, Sound::HardDrop].map(Effect::Sound));
    assert_eq!(tester.app.mix().music, Music::Playing { level: 1, danger: false });
    assert_eq!(tester.tap(&[Space; 8]).app.mix().music, Music::Playing { level: 1, danger: true });
    assert_eq!(tester.tap(&[KeyP]).app.mix().music, Music::Paused);
    assert_eq!(tester.tap(&[KeyM]).app.mix().effects_percent, 0);
}

#[test]
fn a_won_match_offers_the_next_opponent() {
    let mut tester = Tester::new();
    tester.app.go_to_shot(headless::Shot::Won, Mode::versus(1), None).unwrap();
    assert_eq!(tester.wait(2000).tap(&[Enter]).mode(), Mode::versus(2));
}

#[test]
fn playing_a_match_again_counts_down_in_full() {
    let mut tester = Tester::playing(Mode::versus(1));
    assert_eq!(tester.top_out().wait(2000).pick("PLAY AGAIN").game().countdown_ms(), 1500);
}

#[test]
fn keys_held_across_a_start_or_a_retry_act_at_go() {
    for retries in [false, true] {
        let mut tester = Tester::playing(SPRINT);
        tester.app.shared.settings.handling.initial_actions = true;
        tester.down(ArrowDown).down(KeyX).down(KeyC);
        if retries {
            _ = tester.tap(&[KeyR])
        } else {
            tester.app.start(SPRINT, None)
        }
        let countdown_ms = u64::from(tester.game().countdown_ms());
        let (held, piece) = (tester.wait(countdown_ms + 500).game().held(), tester.game().active().unwrap());
        assert!(held.is_some() && piece.rotation == Rotation::East && piece.lowest_row() < 11, "{piece:?}");
    }
}

#[test]
fn the_mouse_can_pause() {
    assert_eq!(Tester::playing(SPRINT).send(Event::Click(Target::Pause)).title(), "Paused");
}

#[test]
fn keys_held_while_resuming_count_as_held() {
    for (leave, come_back, wait_ms) in [(KeyP, KeyP, 1000), (Escape, Escape, 1)] {
        for initial_actions in [false, true] {
            let mut tester = Tester::playing(Mode::MARATHON);
            tester.app.shared.settings.handling.initial_actions = initial_actions;
            tester.wait(10).tap(&[KeyP, KeyP]).wait(1000).tap(&[leave]).down(KeyX).down(ArrowDown).tap(&[come_back]);
            let piece = tester.wait(wait_ms + 500).game().active().unwrap();
            assert!(piece.lowest_row() < 11 && (piece.rotation == Rotation::East) == initial_actions, "{piece:?}");
        }
    }
}
