//! An honest host, and a guest whose messages are tampered with.

use super::*;
use crate::rules::well::{Handling, SeatName};

/// Returns why the host ends a match between bots.
fn hosts_ending(tamper: impl FnMut(Message) -> Vec<Message> + 'static) -> Cause {
    let mut table = Table::new(Terms::new(&GUIDELINE, 1, None), 1).with_bots();
    (table.tamper, table.frame_ms) = (Box::new(tamper), 25);
    table.start();
    table.run_until(|table| table.sides[HOST].ending().is_some() || table.sides[HOST].tally().games > 0);
    table.replays[HOST].iter().for_each(|replay| replay.verify().unwrap());
    table.sides[HOST].ending().expect("the cheat was noticed").clone()
}

fn swapping(swap: impl Fn(Message) -> Option<Message> + 'static) -> Cause {
    hosts_ending(move |message| vec![swap(message).unwrap_or(message)])
}

fn leaving_out(is_it: impl Fn(Message) -> bool + 'static) -> Cause {
    hosts_ending(move |message| if is_it(message) { vec![] } else { vec![message] })
}

#[test]
fn a_well_that_is_not_what_its_log_makes_it_is_noticed() {
    assert_eq!(
        leaving_out(|message| matches!(message, Message::Act { act: Act::Press(Action::HardDrop), .. })),
        Cause::Differs
    );
    let other_hash =
        |message| if let Message::Verdict { hash } = message { Some(Message::Verdict { hash: !hash }) } else { None };
    assert_eq!(swapping(other_hash), Cause::Differs);
}

#[test]
fn impossible_moves_and_times_are_refused() {
    let twice = |message| vec![message; if matches!(message, Message::Act { .. }) { 2 } else { 1 }];
    assert_eq!(hosts_ending(twice), Cause::Impossible("an impossible move"));
    for tick in [0, 60_000, u32::MAX] {
        let moved =
            move |message| if let Message::Act { act, .. } = message { Some(Message::Act { tick, act }) } else { None };
        assert_eq!(swapping(moved), Cause::Impossible("an impossible time"));
    }
    let handling = Handling { das_ms: u16::MAX, ..bot::HANDLING };
    let ready = move |message| matches!(message, Message::Ready(_)).then_some(Message::Ready(handling));
    let mut table = Table::new(Terms::new(&GUIDELINE, 1, None), 1);
    table.tamper = Box::new(move |message| vec![ready(message).unwrap_or(message)]);
    table.start();
    table.run(1000);
    assert_eq!(table.endings(), [Some(Cause::Impossible("an impossible handling")), Some(Cause::Differs)]);
}

#[test]
fn a_clock_that_is_over_a_second_ahead_is_refused() {
    for (ahead_ms, ending) in [(900, None), (1100, Some(Cause::Impossible("an impossible time")))] {
        let mut table = Table::playing(&GUIDELINE, 1, 1);
        table.run(3000);
        let tick = table.sides[HOST].round().unwrap().own_tick() + ahead_ms;
        table.sides[HOST].hear(Message::Act { tick, act: Act::Press(Action::Left) });
        assert_eq!(table.endings()[HOST], ending);
    }
}

#[test]
fn a_host_can_start_a_round_afresh_neither_once_it_has_played_nor_for_ever() {
    let mut guest = side_after(3, GUEST);
    guest.hear(Message::Propose { at_ms: 5000 });
    assert_eq!(guest.ending(), Some(&Cause::Impossible("a message out of turn")));
    let mut guest = side_after(2, GUEST);
    (0..8).for_each(|_| guest.hear(Message::Propose { at_ms: 2000 }));
    assert_eq!(guest.ending(), Some(&Cause::TooSlow));
}

#[test]
fn garbage_can_be_neither_shrunk_nor_ignored() {
    let shrunk = |message| match message {
        Message::Act { tick, act: Act::Garbage(rows) } => Some(Message::Act { tick, act: Act::Garbage(rows - 1) }),
        _ => None,
    };
    assert_eq!(swapping(shrunk), Cause::Impossible("garbage that was never sent to it"));

    // This guest's log and checks are true to its well, which it keeps from every attack by playing none of our keys.
    let mut table = Table::playing(&GUIDELINE, 1, 1).with_bots();
    let (mut well, began_ms) = (table.well(GUEST).clone(), table.now_ms);
    let mut track = crate::online::track::Track::default();
    table.wires[GUEST].flying.drain(..).for_each(|(_, message)| table.sides[HOST].hear(message));
    table.tamper = Box::new(|_| vec![]);
    while table.sides[HOST].ending().is_none() {
        table.step();
        track.run_to(&mut well, (table.now_ms - began_ms) as u32 + 100);
        table.sides[HOST].hear(Message::Reached { tick: track.tick, check: crate::online::track::check(&well) });
        for _ in table.wires[HOST].flying.drain(..).filter(|(_, message)| *message == Message::Ping) {
            table.sides[HOST].hear(Message::Pong { clock_ms: table.now_ms as u32 });
        }
    }
    assert_eq!(table.endings()[HOST], Some(Cause::Impossible("a log that leaves out garbage")));
}

#[test]
fn a_peer_cannot_keep_us_waiting() {
    let withheld: [fn(Message) -> bool; 4] = [
        |message| matches!(message, Message::Act { .. } | Message::Reached { .. } | Message::Pong { clock_ms: 1000.. }),
        |message| matches!(message, Message::Pong { clock_ms: 1000.. }),
        |message| matches!(message, Message::Verdict { .. }),
        |message| matches!(message, Message::Answer { .. }),
    ];
    for is_it in withheld {
        assert_eq!(leaving_out(is_it), Cause::Stalled);
    }
    // It answers every ping, but its clock stands still.
    let mut table = Table::playing(&GUIDELINE, 1, 1);
    table.tamper = Box::new(|message| if matches!(message, Message::Reached { .. }) { vec![] } else { vec![message] });
    table.run(20_000);
    assert_eq!(table.endings()[HOST], Some(Cause::Stalled));
}

#[test]
fn a_guest_refuses_terms_that_it_cannot_play() {
    let newer = RuleSet { revision: 200, ..GUIDELINE };
    let too_long = Cause::Impossible("an impossible length of match");
    for (terms, cause) in [
        (Terms::new(&newer, 1, None), Cause::UnknownRules),
        (Terms::new(&crate::rules::well::CLASSIC, 1, None), Cause::UnknownRules),
        (Terms::new(&GUIDELINE, 0, None), too_long.clone()),
        (Terms::new(&GUIDELINE, 1, Some(0)), too_long),
    ] {
        let mut guest = Protocol::guest("", 0);
        guest.hear(Message::Hello { name: SeatName::new(), terms: Some(terms) });
        assert_eq!(guest.ending(), Some(&cause));
    }
}

#[test]
fn a_name_is_a_few_visible_letters() {
    for (wish, name) in [
        ("\u{1B}[2J\nZoë\u{202E}", "[2JZoë"),
        ("  a very long name indeed", "a very long"),
        ("you", "GUEST"),
        ("\t \u{7}", "GUEST"),
    ] {
        let mut host = side_after(0, HOST);
        host.hear(Message::Hello { name: wish.try_into().unwrap(), terms: None });
        assert_eq!(host.peer_name(), name);
    }
}

#[test]
fn any_messages_at_any_time_end_in_a_cause_and_a_sound_replay() {
    let mut random = Random::new(16);
    for case in 0..400 {
        let (mut side, mut now_ms) = (side_after(case % 4, case / 4 % 2), 3000);
        while side.ending().is_none() {
            now_ms += random.below(300) as u64;
            side.advance(now_ms);
            side.get_ready(bot::HANDLING, Mode::VERSUS.origin(0));
            side.hear(any_message(&mut random));
            assert!(now_ms < 60_000, "case {case}");
        }
        side.take_replay().iter().for_each(|replay| Replay::decode(&replay.encode()).unwrap().verify().unwrap());
    }
}
