use Key::*;

use super::*;
use crate::{
    profile::challenge::Challenge,
    rules::{
        replay::{AnyPlayback, ToBeat},
        well::Piece,
    },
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
fn one_key_goes_round_the_marks_and_another_plays_on_from_there() {
    let mut tester = ended(Mode::sprint(40));
    tester.pick("REVIEW").wait(10).tap(&[ArrowUp, Home]);
    assert_eq!([(); 3].map(|()| page(tester.tap(&[Space])).index()), [2, 4, 2]);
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
