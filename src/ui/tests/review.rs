use Key::*;

use super::*;
use crate::{
    profile::challenge::Challenge,
    rules::{
        diagram,
        replay::{AnyPlayback, ToBeat},
        well::Piece,
    },
    search::{habits::Kind, trainer::Miss},
};

fn page(tester: &Tester) -> &ReviewPage {
    if let Screen::Review(page) = tester.app.top() { page } else { panic!("{}", tester.title()) }
}

/// On the result of a game whose third and fifth pieces took two keys too many.
fn ended(mode: Mode) -> Tester {
    let mut tester = Tester::playing(mode);
    tester.tap(&[Space, Space, ArrowLeft, ArrowRight, Space, Space, ArrowLeft, ArrowRight, Space]).top_out().wait(2000);
    tester
}

fn effects(tester: &mut Tester) -> Vec<Effect> {
    tester.app.take_effects().filter(|effect| !matches!(effect, Effect::Sound(_))).collect()
}

fn code_from(tester: &mut Tester) -> String {
    effects(tester);
    let [Effect::Copy(code)] = &effects(tester.tap(&[KeyC]))[..] else { panic!("no code: {:?}", tester.notice()) };
    code.clone()
}

#[test]
fn one_key_goes_through_the_marks_and_another_plays_on_from_there() {
    let mut tester = ended(Mode::sprint(40));
    tester.pick("REVIEW").wait(10).tap(&[KeyF, KeyF, Home]);
    assert_eq!([(); 2].map(|()| page(tester.tap(&[Space])).index()), [2, 4]);
    assert!(page(tester.tap(&[Space])).is_on_summary);
    assert_eq!(page(tester.tap(&[Escape, Backspace])).index(), 2);
    assert_eq!(tester.app.deadline_ms(), None);
    let note = page(&tester).note().unwrap().clone();
    for key in [KeyR, KeyR] {
        let game = tester.tap(&[key]).wait(1000).game();
        assert_eq!((*game.board(), game.active().unwrap().piece, game.stats().pieces), (note.board, note.queue[0], 2));
        tester.tap(&[Space]);
    }
    assert!(tester.top_out().saved().last().unwrap().1.practice);
}

#[test]
fn leaving_a_retry_comes_back_to_the_review_at_the_same_piece() {
    let mut tester = ended(Mode::sprint(40));
    tester
        .pick("REVIEW")
        .wait(10)
        .tap(&[Home, ArrowRight, ArrowRight, KeyR])
        .wait(1000)
        .tap(&[Space, Escape])
        .pick("YES");
    assert_eq!(page(&tester).index(), 2);
    tester.tap(&[KeyR]).top_out().wait(2000).tap(&[Escape]);
    assert_eq!(page(&tester).index(), 2);
    assert_eq!(tester.tap(&[Escape]).title(), "Result");
}

/// On the first costly piece of a game that was thrown away.
fn at_a_costly_piece() -> Tester {
    let mut tester = ended(Mode::sprint(40));
    tester.pick("REVIEW").wait(10).tap(&[KeyF, Home, Space]);
    tester
}

fn wells(tester: &Tester) -> [Board; 2] {
    [0, 1].map(|side| *page(tester).view(side).game().board())
}

#[test]
fn key_pad_and_mouse_step_both_wells_along_their_lines() {
    let mut tester = at_a_costly_piece();
    let explanation = page(&tester).note().unwrap().explanation.clone().unwrap();
    let lines = [&explanation.own, &explanation.bots];
    assert_eq!(wells(tester.tap(&[ArrowDown; 20])), lines.map(|line| line.end));
    let last = explanation.bots.steps.len() - 1;
    assert_eq!(wells(tester.tap_pad(&[PadButton::Up])), lines.map(|line| line.steps[last].board));
    assert_eq!(wells(tester.send(Event::Click(Target::Step(0)))), lines.map(|line| line.steps[0].board));
    assert_eq!(page(tester.tap(&[ArrowDown, ArrowRight, ArrowLeft])).step(), 0);
}

#[test]
fn a_copied_fumen_has_the_position_on_screen_and_the_rest_of_the_line() {
    let mut tester = at_a_costly_piece();
    let note = page(&tester).note().unwrap().clone();
    let line = note.explanation.unwrap().bots;
    let pages = diagram::read(&code_from(&mut tester)).unwrap();
    let start = diagram::position(&pages, 0);
    assert_eq!((start.board, start.hold, &start.queue[..]), (note.board, note.held, &note.queue[..]));
    assert_eq!((pages.len(), pages[pages.len() - 1].next().board), (1 + line.steps.len(), line.end));
    let pages = diagram::read(&code_from(tester.tap(&[ArrowDown]))).unwrap();
    assert_eq!((pages.len(), pages[0].board), (line.steps.len(), wells(&tester)[1]));
}

#[test]
fn the_summary_leads_to_a_moment_and_to_a_drill_that_comes_back() {
    let mut tester = Tester::playing(Mode::sprint(40));
    tester.tap(&[ArrowLeft, ArrowRight, Space]);
    // Upright pieces make the game so short that it has two marks, which leaves room for the habit of wasted keys.
    for _ in 0..5 {
        let is_square = tester.game().active().unwrap().piece == Piece::O;
        tester.tap(&[ArrowUp, Space][usize::from(is_square)..]);
    }
    tester.top_out().wait(2000).pick("REVIEW").wait(10).tap(&[KeyS]);
    let moments = page(&tester).summary.habits[0].moments.clone();
    let there = page(tester.tap(&[ArrowLeft, Enter]));
    assert_eq!((there.index(), there.is_on_summary), (moments[moments.len() - 1], false));
    assert_eq!(page(tester.tap(&[KeyS]).send(Event::Click(Target::Moment(0, 0)))).index(), moments[0]);

    let keys = page(&tester).summary.habits.iter().position(|habit| habit.kind == Kind::WastedKeys).unwrap();
    tester.tap(&[KeyS]).send(Event::Hover(Some(Target::Row(keys)))).tap(&[KeyD]).wait(10);
    let Screen::Drilling(drill) = tester.tap(&[ArrowLeft, ArrowRight, Space]).app.top() else { panic!("no drill") };
    assert_eq!(drill.advice.as_ref().unwrap().0, Some(Miss::WastedKeys));
    assert!(page(tester.wait(10).tap(&[Space]).wait(10)).is_on_summary);
}

#[test]
fn the_viewer_opens_the_review_on_the_piece_in_play() {
    let replay = Replay::decode(include_bytes!("../../../tests/samples/sprint-v1.t3r")).unwrap();
    let mut tester = Tester::new();
    tester.send(Event::Watch(AnyPlayback::new(replay))).tap(&[ArrowRight; 5]).tap(&[KeyR]).wait(10);
    assert_eq!(page(&tester).index(), 5);
    assert_eq!(tester.tap(&[Escape]).title(), "Replay");
}

#[test]
fn a_friend_gets_the_same_pieces_and_figure_on_every_try() {
    for mode in [Mode::marathon(7, true), Mode::CLASSIC, Mode::PIT] {
        let mut tester = Tester::new();
        tester.app.start(mode, None);
        while tester.title() != "Result" {
            tester.wait(200).tap(&[Space]);
        }
        let (own, record) = tester.wait(2000).saved().pop().unwrap();
        let mut friend = Tester { app: headless::app(Settings::default(), Records::default(), 99) };
        friend.send(Event::Pasted(format!("{}\r\n", code_from(&mut tester).to_lowercase())));
        assert_eq!(friend.title(), "Challenge");
        for key in [Enter, KeyR] {
            friend.tap(&[key]);
            while friend.title() != "Result" {
                friend.wait(200).tap(&[Space]);
            }
            let (replay, _) = friend.wait(2000).saved().pop().unwrap();
            let to_beat = ToBeat { figure: Some(record.stats.score), time_ms: 0 };
            let stored = Replay::decode(&replay.encode()).unwrap();
            assert_eq!(Challenge::taken_up_in(&stored), Some(Challenge { mode, seed: own.setup.seed(), to_beat }));
        }
    }
}

#[test]
fn a_code_can_be_typed_and_a_slip_is_named_only_on_enter() {
    let (code, mut tester) = (code_from(&mut ended(Mode::MARATHON)), Tester::new());
    let dealt = |tester: &Tester| -> Vec<Piece> { tester.game().previews().to_vec() };
    let reading =
        |tester: &Tester| if let Screen::Challenge(page) = tester.app.top() { page.reading } else { panic!() };
    tester.app.shared.launch.seed = Some(5);
    tester.open(&["ONLINE", "CHALLENGE"]);
    format!("{code}7").chars().for_each(|letter| _ = tester.send(Event::Typed(letter)));
    assert!(reading(&tester).is_none() && reading(tester.tap(&[Enter])).unwrap().is_err());
    tester.send(Event::Typed(Event::BACKSPACE)).tap(&[Enter]).wait(1500);
    assert_eq!(dealt(&tester), dealt(&Tester::playing(Mode::MARATHON)));
}

#[test]
fn a_clip_leads_up_to_the_moment_on_screen_and_one_is_drawn_at_a_time() {
    let replay = Replay::decode(include_bytes!("../../../tests/samples/sprint-v1.t3r")).unwrap();
    let (mut tester, boxed) = (Tester::new(), || Box::new(replay.clone()));
    tester.send(Event::Watch(AnyPlayback::new(replay.clone()))).tap(&[PageDown; 3]);
    assert_eq!(effects(tester.tap(&[KeyG, KeyG])), [Effect::SaveClip(boxed(), 16_200..=31_200)]);
    tester.send(Event::Clip(None)).tap(&[Home, KeyG, KeyF]);
    assert_eq!(effects(&mut tester), [Effect::SaveClip(boxed(), 0..=15_000), Effect::ShowReplay(boxed())]);
}
