use Key::*;

use super::*;
use crate::{
    audio::Sound,
    profile::settings::{Control, Layout},
    rules::{
        pit::{self, Action, Set},
        replay::AnyPlayback,
        well::Finish,
    },
};

impl Tester {
    pub fn pit(&self) -> &pit::Game {
        let game = self.app.screens.iter().rev().find_map(|screen| match screen {
            Screen::Pit(playing) => Some(playing.session.game()),
            Screen::Lessons(lessons) => Some(lessons.session.game()),
            Screen::PitViewer(viewer) => Some(viewer.game()),
            _ => None,
        });
        game.expect("a pit is open")
    }

    /// The near left corner of the piece.
    fn column(&self) -> [i8; 2] {
        let [x, y, _] = self.pit().active().unwrap().corner;
        [x, y]
    }

    pub fn lessons(&self) -> &Lessons {
        let Screen::Lessons(lessons) = self.app.top() else { panic!("{}", self.title()) };
        lessons
    }

    /// Plays the lesson's own solution with the default keys.
    pub fn solve_lesson(&mut self) -> &mut Self {
        for &action in self.lessons().lesson().solution.iter().chain(&[Action::HardDrop]) {
            let button = self.app.shared.settings.bindings.buttons(Layout::Pit, Control::Pit(action))[0];
            let Button::Key(key) = button else { panic!("{action:?} has no key") };
            self.down(key).wait(if action == Action::SoftDrop { 1000 } else { 10 }).up(key);
        }
        self
    }
}

/// In a 7x7x12 pit, with nothing but single cubes to place.
fn with_cubes() -> Tester {
    let mut setup = pit::Setup::new("7x7x12".parse().unwrap(), Set::Flat);
    setup.queue = vec!["I1".parse().unwrap(); 9];
    let mut tester = Tester::new();
    tester.app.show_pit(pit::Game::new(setup));
    tester
}

fn point_at(tester: &mut Tester, x: u8, y: u8) -> &mut Tester {
    tester.send(Event::Hover(Some(Target::Column(x, y))))
}

#[test]
fn x_and_y_repeat_independently() {
    let mut tester = with_cubes();
    let crate::rules::well::Handling { das_ms, arr_ms, .. } = tester.pit().handling();
    tester.down(ArrowRight).wait((das_ms - 10).into()).down(ArrowUp).wait((10 + 2 * arr_ms).into());
    assert_eq!(tester.column(), [4, 1]);
    assert_eq!(tester.up(ArrowRight).wait(1000).column(), [4, 6]);
}

#[test]
fn shifts_and_tips_follow_the_screen_as_soon_as_the_camera_sets_off() {
    let mut tester = with_cubes();
    tester.tap(&[ArrowRight, ArrowRight, ArrowUp, ArrowUp]);
    for right_leads_to in [[2, 3], [1, 3], [1, 2], [2, 2]] {
        assert_eq!(tester.tap(&[KeyB, ArrowRight]).column(), right_leads_to);
    }
    assert!(tester.tap(&[KeyB]).down(KeyD).pit().is_down(Action::TipFar));
}

#[test]
fn a_key_that_is_held_while_the_camera_walks_round_does_not_stick() {
    let mut tester = with_cubes();
    assert_eq!(tester.down(ArrowRight).tap(&[KeyB]).up(ArrowRight).wait(1000).column(), [1, 0]);
}

#[test]
fn the_camera_tilts_while_a_key_or_the_right_stick_is_held_and_then_comes_to_rest() {
    let mut tester = Tester::playing(Mode::PIT_PRACTICE);
    let tilt = |tester: &Tester| tester.app.shared.pit_camera.angle.tilt;
    let on_the_way = tilt(tester.down(KeyL).wait(50))[0];
    assert!(0.2 < on_the_way && on_the_way < 0.8, "{on_the_way}");
    assert_eq!(tilt(tester.pad(0, PadButton::LookUp, true).wait(600)), [1.0, 1.0]);
    assert_eq!(tilt(tester.up(KeyL).pad(0, PadButton::LookUp, false).wait(600)), [0.0, 0.0]);
    assert_eq!(tester.app.deadline_ms(), None);
}

#[test]
fn the_camera_key_changes_only_the_view_of_the_game_in_play() {
    let (mut in_pit, mut in_well) = (Tester::playing(Mode::PIT), Tester::playing(Mode::MARATHON));
    let usual = Settings::default().video;
    let [pit, well] = [&mut in_pit, &mut in_well].map(|tester| &tester.tap(&[KeyV]).wait(600).app.shared);
    assert!(pit.pit_camera.angle.three_quarter == 1.0 && pit.settings.video.camera == usual.camera);
    assert!(!well.settings.video.pit_from_side && well.settings.video.camera != usual.camera);
}

#[test]
fn the_mouse_points_and_drops_and_the_record_says_so() {
    let mut tester = with_cubes();
    assert_eq!(point_at(&mut tester, 3, 3).column(), [0, 0], "the pit only opened under the pointer");
    assert_eq!(point_at(&mut tester, 5, 2).column(), [5, 2]);
    assert!(tester.send(Event::Click(Target::Column(5, 2))).pit().stack().is_filled([5, 2, 0]));
    assert_eq!(tester.column(), [5, 2], "the next piece comes to the pointer");
    assert_eq!(tester.tap(&[ArrowLeft, Space]).column(), [0, 0], "until a key takes it away");
    let (replay, record) = tester.tap(&[Escape, Enter]).saved().remove(0);
    assert!(record.details.assisted && replay.verify().is_ok());
}

#[test]
fn a_click_that_only_brings_the_window_forward_drops_nothing() {
    let mut tester = with_cubes();
    assert_eq!(tester.send(Event::Click(Target::Column(4, 4))).pit().stats().pieces, 0);
}

#[test]
fn the_wheel_and_the_one_key_step_through_every_orientation() {
    for step in [Event::Scroll(1), Event::key(KeyF, true)] {
        let (mut tester, mut setup) = (Tester::new(), Mode::PIT.pit_setup(0).unwrap());
        setup.queue = vec!["L4".parse().unwrap()];
        tester.app.show_pit(pit::Game::new(setup));
        let mut seen = std::collections::HashSet::new();
        for _ in 0..24 {
            let tester =
                if let Event::Scroll(rows) = step { tester.send(Event::Scroll(rows)) } else { tester.tap(&[KeyF]) };
            seen.insert(tester.pit().active().unwrap().orientation());
        }
        assert_eq!((seen.len(), tester.pit().stats().assisted), (24, true));
    }
}

#[test]
fn a_pad_alone_plays_pauses_and_leaves() {
    use PadButton::*;
    let mut tester = Tester::playing(Mode::PIT);
    assert_eq!(tester.tap_pad(&[Right, Up]).column(), [1, 1]);
    assert_eq!(tester.tap_pad(&[North, RightBumper, RightTrigger]).pit().stats().keys, 5);
    assert_eq!(tester.tap_pad(&[Start]).title(), "Paused");
    assert_eq!(tester.tap_pad(&[Up, South]).selected(), "CONTINUE");
    // On round the main page to RECORDS, where the game is ended.
    tester.tap_pad(&[Up, Up, Up, Up, South]);
    while !matches!(tester.app.top(), Screen::Records(page) if page.table == records::Table::Suspended) {
        tester.tap_pad(&[Left]);
    }
    assert_eq!(tester.tap_pad(&[Down, West]).saved().len(), 1);
}

#[test]
fn a_rebound_key_works_in_the_pit_and_leaves_the_flat_game_alone() {
    let mut tester = Tester::new();
    tester.open(&["SETTINGS", "CONTROLS"]).tap(&[ArrowLeft]).pick("HARD DROP").tap(&[KeyZ]);
    let bindings = &tester.app.shared.settings.bindings;
    assert_eq!(
        bindings.control(Layout::Solo, Button::Key(KeyZ)),
        Some(Control::Play(crate::rules::well::Action::CounterClockwise))
    );
    tester.app.start(Mode::PIT, None);
    assert_eq!(tester.wait(1500).tap(&[KeyZ]).pit().stats().pieces, 1);
}

#[test]
fn each_size_and_set_has_its_own_records_whatever_the_level() {
    let (mut tester, small) = (Tester::new(), Mode::PIT.in_pit("3x4x6".parse().unwrap(), Set::Extended));
    for mode in [Mode::PIT, small, small.with_pit_level(7)] {
        tester.app.start(mode, None);
        let (replay, record) = tester.wait(1500).top_out().saved().remove(0);
        assert!(replay.verify().is_ok() && !record.details.assisted);
        assert_eq!((tester.title(), record.finish, record.mode), ("Result", Finish::Lost, mode));
    }
    let games = |mode| tester.app.shared.records.best(mode).len();
    assert_eq!([Mode::PIT, small, small.in_pit("3x4x6".parse().unwrap(), Set::Flat)].map(games), [1, 2, 0]);
}

#[test]
fn a_pause_stops_gravity_and_the_music() {
    let mut tester = Tester::playing(Mode::PIT.with_pit_level(10));
    let before = tester.tap(&[KeyP]).pit().active();
    assert_eq!((tester.wait(5000).pit().active(), tester.app.mix().music), (before, Music::Paused));
    assert_eq!(tester.tap(&[KeyP]).wait(990).pit().active(), before);
    assert_ne!(tester.wait(200).pit().active(), before);
}

#[test]
fn a_suspended_game_continues_where_it_was() {
    let mut first = Tester::playing(Mode::PIT.with_pit_set(Set::Basic));
    let (stack, active) = (*first.tap(&[Space, KeyW, ArrowUp]).pit().stack(), first.pit().active());
    let replay = Replay::decode(&first.app.unfinished_game().unwrap().encode()).unwrap();
    let games = vec![(Mode::of(&replay.origin).unwrap(), replay)];
    let mut tester = Tester { app: App::new(Settings::default(), Records::default(), games, Launch::default()) };
    assert_eq!((*tester.pick("CONTINUE").pit().stack(), tester.pit().active()), (stack, active));
    assert!(tester.wait(1000).top_out().saved()[0].0.verify().is_ok());
}

#[test]
fn the_viewer_steps_seeks_and_lets_a_game_be_taken_over_as_practice() {
    let (replay, record) = Tester::playing(Mode::PIT).top_out().saved().remove(0);
    let mut tester = Tester::new();
    let pieces = |tester: &Tester| tester.pit().stats().pieces;
    assert_eq!(pieces(tester.send(Event::Watch(AnyPlayback::new(replay))).tap(&[End])), record.stats.pieces);
    assert_eq!(pieces(tester.tap(&[Home, ArrowRight, ArrowRight, ArrowRight, ArrowLeft])), 2);
    assert_eq!((tester.tap(&[KeyT]).title(), pieces(&tester)), ("Pit", 2));
    let (replay, record) = tester.wait(1000).tap(&[ArrowRight]).top_out().saved().remove(0);
    assert!(record.practice && replay.verify().is_ok());
}

#[test]
fn practice_has_no_gravity_and_takes_pieces_back() {
    let mut tester = Tester::playing(Mode::PIT_PRACTICE);
    let first = tester.pit().active();
    assert_eq!(tester.wait(6000).pit().active(), first);
    assert_eq!(tester.tap(&[Space, Space, KeyU, KeyU]).pit().stack().height(), 0);
    assert_eq!(tester.tap(&[KeyY]).pit().stats().pieces, 1);
    assert_eq!(Tester::playing(Mode::PIT).tap(&[Space, KeyU]).pit().stats().pieces, 1);
}

#[test]
fn moves_turns_and_drops_have_their_sounds() {
    let mut tester = Tester::playing(Mode::PIT);
    tester.app.take_effects();
    let effects: Vec<_> = tester.tap(&[ArrowUp, KeyE, Space]).app.take_effects().collect();
    assert_eq!(effects, [Sound::Move, Sound::Turn, Sound::HardDrop].map(Effect::Sound));
}

#[test]
fn the_main_page_leads_through_the_lessons_once_and_then_to_the_choice_of_pit() {
    let mut tester = Tester::new();
    tester.pick("THE PIT");
    for index in 0..lessons::LESSONS.len() {
        assert_eq!(tester.lessons().index, index);
        assert!(tester.solve_lesson().pit().stats().lines > 0, "lesson {index}");
        tester.wait(2000);
    }
    assert_eq!((tester.pick("PLAY THE PIT").title(), tester.saved().len()), ("Pit", 0));
    assert_eq!(tester.tap(&[Escape, Enter]).pick("THE PIT").selected(), "PIT");
    assert_eq!(tester.pick("PIT LESSONS").lessons().index, 0);
}

#[test]
fn a_lesson_that_is_failed_comes_again_with_its_answer_marked() {
    let mut tester = Tester::new();
    assert!(tester.pick("THE PIT").lessons().target.is_none());
    let lessons = tester.tap(&[Space]).wait(2000).lessons();
    assert_eq!((lessons.index, lessons.target.map(|pose| pose.corner)), (0, Some([2, 2, 0])));
    assert_eq!(tester.solve_lesson().wait(2000).lessons().index, 1);
}

#[test]
fn skipping_the_lessons_starts_the_game_that_was_asked_for() {
    let mut tester = Tester::new();
    tester.pick("MODES").go_to("PIT PRACTICE").tap(&[ArrowRight, Enter, Escape]).pick("SKIP ALL");
    let setup = tester.pit().setup();
    assert_eq!((tester.title(), setup.set, setup.size().to_string()), ("Pit practice", Set::Basic, "3x3x10".into()));
    assert!(tester.app.shared.settings.play.pit_taught);
}

#[test]
fn the_hint_follows_each_piece_until_it_is_switched_off_and_only_in_practice() {
    let hint = |tester: &mut Tester| {
        tester.wait(1);
        let Screen::Pit(playing) = tester.app.top() else { panic!("{}", tester.title()) };
        playing.hint.pose
    };
    let mut tester = Tester::playing(Mode::PIT_PRACTICE);
    assert_eq!(hint(&mut tester), None);
    for key in [KeyH, Space, Space, KeyU] {
        let (pose, pit) = (hint(tester.tap(&[key])).unwrap(), tester.pit());
        assert_eq!(pose.piece, pit.active().unwrap().piece);
        assert!(pit.stack().fits(pose) && pit.stack().lowered(pose).is_none());
    }
    assert_eq!(hint(tester.tap_pad(&[PadButton::Start]).pick("HINTS")), None);
    tester.tap(&[KeyH]).app.start(Mode::PIT, None);
    assert_eq!(hint(tester.wait(1500)), None);
}

#[test]
fn the_pit_takes_its_turn_behind_the_main_page() {
    let mut tester = Tester::new();
    tester.wait(20_100).tap(&[ArrowDown]).wait(26_000);
    let Screen::Main(page) = tester.app.top() else { panic!("{}", tester.title()) };
    let Some(main_page::Demonstration::Pit(session)) = &page.demonstration else { panic!("not the pit") };
    assert!(session.game().stats().pieces >= 3 && tester.saved().is_empty());
}

#[test]
fn records_lists_every_pit_that_has_been_played() {
    let (mut tester, small) = (Tester::new(), Mode::PIT.in_pit("3x4x6".parse().unwrap(), Set::Extended));
    for mode in [small, Mode::PIT] {
        tester.app.start(mode, None);
        tester.wait(1500).top_out().wait(2000).pick("MAIN MENU");
    }
    tester.pick("RECORDS");
    let names = [(); 2].map(|()| {
        let Screen::Records(page) = tester.app.top() else { unreachable!() };
        let records::Table::Best(mode) = page.table else { panic!("{:?}", page.table) };
        tester.tap(&[ArrowRight]);
        mode.pit_name().unwrap().to_string()
    });
    assert_eq!(names, ["5X5X12 FLAT", "3X4X6 EXTENDED"]);
}

#[test]
fn modes_can_picture_every_size() {
    let mut tester = Tester::new();
    tester.pick("MODES").go_to("PIT").tap(&[Tab]);
    let mut sizes = std::collections::HashSet::new();
    for _ in 0..5 {
        for _ in 0..5 {
            let Screen::Modes(page) = tester.tap(&[ArrowRight]).app.top() else { unreachable!() };
            sizes.insert(page.shown.pit_setup(0).unwrap().size());
        }
        tester.tap(&[Tab, ArrowRight, Tab, Tab, Tab, Tab]);
    }
    assert_eq!(sizes.len(), 25);
}
