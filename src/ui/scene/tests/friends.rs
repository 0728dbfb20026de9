//! The pages of online play and of challenges.

use super::*;
use crate::{
    online::{
        Cause, Reach, Report,
        tests::codes::{crowded, invitation, with_relay, without_relay},
    },
    ui::tests::online::{Friends, GUEST, HOST},
};

#[test]
fn every_step_of_a_meeting_is_tidy() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    assert_tidy(&mut scene, &tester.open(&["ONLINE", "HOST"]).app, "asking");
    let (number, _) = tester.pick("YES").connection().unwrap();
    assert_tidy(&mut scene, &tester.app, "calling");
    let reaches = [Reach::Machine, Reach::Network, Reach::AwaitingRelay, Reach::Anywhere];
    let invitations = reaches.map(|reach| Report::Inviting(invitation().into(), reach));
    let renewed = Report::Inviting(with_relay("https://late.example").into(), Reach::Anywhere);
    for report in invitations.into_iter().chain([renewed, Report::Closed(Cause::NoAnswer)]) {
        assert_tidy(&mut scene, &tester.send(Event::Link(number, report)).app, "hosting");
    }
    for code in [invitation().to_string(), crowded().to_string(), "t3d3-newer".into()] {
        assert_tidy(&mut scene, &Tester::new().send(Event::Pasted(code)).app, "joining");
    }
    assert_tidy(&mut scene, &Friends::meet("WWWWWWWWWWWW").sides[GUEST].app, "the lobby");
    let mut friends = Friends::playing("WWWWWWWWWWWW");
    assert_tidy(&mut scene, &friends.sides[GUEST].app, "a match");
    assert!(words(&friends.sides[GUEST].app, SIZES[5]).contains("RELAYED1"));
    assert_tidy(&mut scene, &friends.cut_off_for(2000).wait(1900).sides[GUEST].app, "a silence");
    assert_tidy(&mut scene, &friends.wait(1000).throw_match(GUEST).sides[GUEST].app, "the result");
    friends.sides[HOST].pick("REMATCH");
    assert_tidy(&mut scene, &friends.wait(500).sides[GUEST].app, "an offer of a rematch");
    assert_tidy(&mut scene, &friends.sides[GUEST].tap(&[Key::Tab]).app, "its figures");
}

#[test]
fn join_names_the_addresses_that_it_tries_and_the_end_of_the_relays_name() {
    let said = |code: String| words(&Tester::new().send(Event::Pasted(code)).app, SIZES[5]);
    let plain = said(invitation().to_string());
    assert!(plain.contains("RELAYATRELAY.EXAMPLE.ORG.ITTRIESTHEHOSTAT192.0.2.7,2001:DB8::7,WHICHMAY"), "{plain}");
    let long = said(crowded().to_string());
    assert!(long.contains(".ELSEWHERE.EXAMPLE.") && long.contains("AND6MORE") && !long.contains("TRUSTED"), "{long}");
}

#[test]
fn a_host_is_told_when_a_late_relay_brings_a_new_code() {
    let mut tester = Tester::new();
    let (number, _) = tester.open(&["ONLINE", "HOST", "YES"]).connection().unwrap();
    for (invitation, reach, note) in [
        (without_relay(), Reach::AwaitingRelay, "NORELAYANSWERSYET"),
        (invitation(), Reach::Anywhere, "THISISANEWCODE"),
        (invitation(), Reach::Anywhere, "THISISANEWCODE"),
    ] {
        let code = invitation.to_string();
        tester.send(Event::Link(number, Report::Inviting(invitation.into(), reach))).pick("COPY CODE");
        assert!(words(&tester.app, SIZES[5]).contains(note));
        assert!(tester.app.take_effects().any(|effect| effect == crate::ui::Effect::Copy(code.clone())));
    }
}

#[test]
fn a_challenge_is_tidy_from_its_code_to_its_result() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    assert_tidy(&mut scene, &tester.send(Event::Pasted("BEAT-12345".into())).app, "a bad code");
    tester.send(Event::Pasted(include_str!("../../../../tests/samples/challenge-v1.txt").into()));
    assert_tidy(&mut scene, &tester.app, "a code");
    assert_tidy(&mut scene, &tester.tap(&[Key::Enter]).wait(1600).app, "its game");
    assert!(words(&tester.app, SIZES[5]).contains("1:28.7BEAT"));
    assert_tidy(&mut scene, &tester.top_out().wait(2000).app, "its result");
    assert!(words(&tester.app, SIZES[5]).contains("TOBEAT:1:28.752"));
}
