use super::*;
use crate::{
    online::{
        Terms,
        message::Act,
        tests::{any_message, side_after},
    },
    rules::{
        Random,
        well::{Action, Handling, LEAGUE, RuleSet},
    },
};

fn bytes_of(messages: &[Message]) -> Vec<u8> {
    let mut bytes = Vec::new();
    messages.iter().for_each(|message| write(message, &mut bytes));
    bytes
}

fn read(bytes: &[u8], chunk: usize) -> (Vec<Message>, Result<(), Cause>) {
    let (mut reader, mut messages) = (Reader::new(), Vec::new());
    let result = bytes.chunks(chunk).try_for_each(|chunk| reader.feed(chunk, 0, |message| messages.push(message)));
    (messages, result)
}

/// If this fails, games of the same version no longer understand each other: raise the version.
#[test]
fn version_2_has_these_bytes() {
    let messages = [
        Message::Hello {
            name: "A".try_into().unwrap(),
            terms: Some(Terms::new(&RuleSet { revision: 2, ..LEAGUE }, 3, Some(2))),
        },
        Message::Ready(Handling::default()),
        Message::Start { seed: 300 },
        Message::Propose { at_ms: 10 },
        Message::Answer { is_agreed: true },
        Message::Act { tick: 5, act: Act::Release(Action::Hold) },
        Message::Act { tick: 5, act: Act::Garbage(4) },
        Message::Reached { tick: 6, check: 7 },
        Message::Verdict { hash: 8 },
        Message::Ping,
        Message::Pong { clock_ms: 11 },
        Message::Leave { tick: 9 },
        Message::Objection,
    ];
    let expected: [&[u8]; 4] = [
        b"\x0f\x00\x01A\x01\x06league\x02\x03\x01\x02",
        &[12, 1, 167, 1, 33, 0, 20, 0, 0, 120, 0, 0, 0],
        &[3, 2, 172, 2, 2, 3, 10, 2, 4, 1, 4, 5, 5, 1, 7, 4, 5, 5, 2, 4],
        &[3, 6, 6, 7, 2, 7, 8, 1, 8, 2, 9, 11, 2, 10, 9, 1, 11],
    ];
    assert_eq!(bytes_of(&messages), expected.concat());
}

#[test]
fn messages_come_out_whole_however_the_stream_is_cut() {
    let mut random = Random::new(1);
    let messages: Vec<_> = (0..300).map(|_| any_message(&mut random)).collect();
    for chunk in [1, 2, 7, 4096] {
        assert_eq!(read(&bytes_of(&messages), chunk), (messages.clone(), Ok(())));
    }
}

#[test]
fn what_is_too_long_or_malformed_is_refused_at_once() {
    let name_too_long = [&[36, 0, 33][..], &[b'a'; 33], &[0]].concat();
    assert_eq!(read(&[65], 1).1, Err(Cause::Impossible("a message that is too long")));
    for bytes in [&[0][..], &[1, 12], &[2, 8, 0], &[1, 2], &[4, 0, 1, 0xFF, 0], &[4, 5, 0, 0, 8], &name_too_long] {
        assert_eq!(read(bytes, 1), (vec![], Err(Cause::Impossible("a malformed message"))), "{bytes:?}");
    }
}

#[test]
fn a_flood_is_refused_but_the_burst_after_a_silence_is_not() {
    let piled_up = (SILENCE_TIMEOUT_MS * MESSAGES_A_MS) as usize;
    let (mut reader, burst) = (Reader::new(), bytes_of(&[Message::Ping]).repeat(piled_up));
    assert_eq!([0, SILENCE_TIMEOUT_MS].map(|now_ms| reader.feed(&burst, now_ms, drop)), [Ok(()), Ok(())]);
    assert_eq!(reader.feed(&burst, 2 * SILENCE_TIMEOUT_MS - 1, drop), Err(Cause::Impossible("too many messages")));
}

/// Damages streams of messages, and gives what the reader makes of them to a game. Returns how many it let through.
fn fuzz(cases: u64) -> usize {
    let mut delivered = 0;
    for case in 0..cases {
        let mut random = Random::new(case);
        let messages: Vec<_> = (0..random.below(12)).map(|_| any_message(&mut random)).collect();
        let mut bytes = bytes_of(&messages);
        for _ in 0..random.below(4) {
            let (at, byte) = (random.below(bytes.len() + 1), random.next_u64() as u8);
            match (random.below(4), bytes.get_mut(at)) {
                (0, Some(old)) => *old = byte,
                (1, Some(old)) => *old ^= 1 << (byte % 8),
                (2, Some(_)) => _ = bytes.remove(at),
                _ => bytes.insert(at, byte),
            }
        }
        let (heard, result) = read(&bytes, 1 + random.below(40));
        assert_eq!((&heard, &result), (&read(&bytes, 1).0, &read(&bytes, bytes.len().max(1)).1), "case {case}");
        assert_eq!(read(&bytes_of(&heard), 64), (heard.clone(), Ok(())), "case {case}");
        delivered += heard.len();
        if case % 64 == 0 {
            let mut side = side_after(random.below(4), random.below(2));
            heard.into_iter().for_each(|message| side.hear(message));
        }
    }
    delivered
}

#[test]
fn damaged_streams_never_panic() {
    assert!(fuzz(10_000) > 10_000);
}

#[test]
#[ignore = "slow"]
fn slow_damaged_streams_never_panic() {
    assert!(fuzz(2_000_000) > 2_000_000);
}
