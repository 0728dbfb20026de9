//! The pages of online play and of challenges.

use super::*;
use crate::{
    app::tests::online::{Friends, GUEST, HOST},
    online::{Cause, Report, tests::codes::invitation},
};

#[test]
fn every_step_of_a_meeting_is_tidy() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    let (number, _) = tester.open(&["ONLINE", "HOST"]).connection().unwrap();
    assert_tidy(&mut scene, &tester.app, "calling");
    for report in [Report::Inviting(invitation().into()), Report::Closed(Cause::NoAnswer)] {
        assert_tidy(&mut scene, &tester.send(Event::Link(number, report)).app, "hosting");
    }
    for code in [invitation().to_string(), "t3d2-newer".into()] {
        assert_tidy(&mut scene, &Tester::new().send(Event::Pasted(code)).app, "joining");
    }
    assert_tidy(&mut scene, &Friends::meet("WWWWWWWWWWWW").sides[GUEST].app, "the lobby");
    let mut friends = Friends::playing("WWWWWWWWWWWW");
    assert_tidy(&mut scene, &friends.cut_off_for(2000).wait(1900).sides[GUEST].app, "a silence");
    assert_tidy(&mut scene, &friends.wait(1000).throw_match(GUEST).sides[GUEST].app, "the result");
    friends.sides[HOST].pick("REMATCH");
    assert_tidy(&mut scene, &friends.wait(500).sides[GUEST].app, "an offer of a rematch");
}

#[test]
fn a_challenge_is_tidy_from_its_code_to_its_result() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    assert_tidy(&mut scene, &tester.send(Event::Pasted("BEAT-12345".into())).app, "a bad code");
    tester.send(Event::Pasted(include_str!("../../../tests/samples/challenge-v1.txt").into()));
    assert_tidy(&mut scene, &tester.app, "a code");
    assert_tidy(&mut scene, &tester.tap(&[Key::Enter]).wait(1600).app, "its game");
    assert!(words(&tester.app, SIZES[5]).contains("1:28.7BEAT"));
    assert_tidy(&mut scene, &tester.top_out().wait(2000).app, "its result");
    assert!(words(&tester.app, SIZES[5]).contains("TOBEAT:1:28.752"));
}
