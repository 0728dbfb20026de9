use std::collections::HashSet;

use super::*;
use crate::rules::{Random, replay::scripted, well::Finish};

const CODE: &str = include_str!("../../../tests/samples/challenge-v1.txt");

fn recorded(replay: Replay) -> (Replay, GameRecord) {
    let record = GameRecord::of(Mode::of(&replay.origin).unwrap(), &replay);
    (replay, record)
}

fn sprint() -> (Replay, GameRecord) {
    recorded(Replay::decode(include_bytes!("../../../tests/samples/sprint-v1.t3r")).unwrap())
}

#[test]
fn a_code_of_version_1_reads_the_same_however_it_was_passed_on() {
    let expected = Challenge { mode: Mode::sprint(40), seed: 1, to_beat: ToBeat { figure: Some(88_752), time_ms: 0 } };
    let (replay, record) = sprint();
    assert_eq!(Challenge::of(&replay, &record), Ok(expected));
    assert_eq!(expected.to_string(), CODE.trim());
    let misread = CODE.replace('0', "O").replace('1', "l");
    for text in
        [CODE.to_lowercase(), CODE.replace('-', " "), format!("\u{feff} \"{}\"\r\n", CODE.replace('-', "")), misread]
    {
        assert!(Challenge::is_code(&text));
        assert_eq!(text.parse(), Ok(expected), "{text}");
    }
}

#[test]
fn a_code_is_found_in_a_line_of_chat_and_a_cut_one_is_called_damaged() {
    let code = CODE.trim();
    for (before, after) in
        [("Can you beat this? ", " good luck"), ("beat 88 s: `", "`."), ("A friend can paste ", " into the game.")]
    {
        assert_eq!(format!("{before}{code}{after}").parse(), code.parse::<Challenge>());
        assert_eq!(format!("{before}{}{after}", &code[..18]).parse::<Challenge>(), Err(ChallengeError::Damaged));
    }
    for text in ["Beat this: v115@vhAAgH", "beat me at t3d1-abc", "nobody can beat me", "upbeat-2"] {
        assert!(!Challenge::is_code(text), "{text}");
    }
}

#[test]
fn every_mode_and_figure_survives_its_code() {
    let mut random = Random::new(1);
    assert_eq!(Mode::all().map(mark_of).collect::<HashSet<_>>().len(), Mode::all().count());
    for mode in Mode::all().flat_map(Mode::tables).chain([Mode::ZEN]) {
        for figure in [None, Some(0), Some(random.next_u64() >> 1)] {
            let to_beat = ToBeat { figure, time_ms: random.next_u64() as u32 >> random.below(32) };
            let challenge = Challenge { mode, seed: random.next_u64() >> random.below(64), to_beat };
            assert_eq!(challenge.to_string().parse(), Ok(challenge));
        }
    }
}

#[test]
fn a_slip_or_a_cut_is_noticed_and_what_only_a_newer_game_has_is_named() {
    let code = CODE.trim().replace('-', "");
    for place in PREFIX.len()..code.len() {
        assert_eq!(code[..place].parse::<Challenge>(), Err(ChallengeError::Damaged));
        for slip in ALPHABET.chars().filter(|&slip| !code[place..].starts_with(slip)) {
            let text = format!("{}{slip}{}", &code[..place], &code[place + 1..]);
            assert_eq!(text.parse::<Challenge>(), Err(ChallengeError::Damaged), "{text}");
        }
    }
    let sprint = mark_of(Mode::sprint(40));
    assert!(spelt(&[0x11, sprint, 40, 0]).parse::<Challenge>().is_ok());
    for body in [&[0x21, sprint, 40, 0][..], &[0x11, sprint, 41, 0], &[0x11, sprint, 40, 0x90], &[0x1F, sprint]] {
        assert_eq!(spelt(body).parse::<Challenge>(), Err(ChallengeError::Newer), "{body:?}");
    }
    assert_eq!("v115@vhAAgH".parse::<Challenge>(), Err(ChallengeError::NotACode));
}

#[test]
fn only_a_better_figure_in_a_game_that_counts_beats_it() {
    let (replay, record) = sprint();
    let challenge = Challenge::of(&replay, &record).unwrap();
    let against = |challenge: Challenge, time_ms, finish| {
        let mut game = GameRecord { finish, ..record.clone() };
        game.stats.time_ms = time_ms;
        challenge.compare(&game) as i8
    };
    assert_eq!([88_751, 88_752, 88_753].map(|ms| against(challenge, ms, Finish::Won)), [1, 0, -1]);
    assert_eq!(against(challenge, 5000, Finish::Lost), -1);
    let open = Challenge { to_beat: ToBeat::default(), ..challenge };
    assert_eq!([Finish::Won, Finish::Lost].map(|finish| against(open, 999_999, finish)), [1, -1]);
}

#[test]
fn a_game_that_a_seed_cannot_bring_back_gets_no_code() {
    let board = crate::rules::well::Board::from_text(&["XXXX..XXXX"]).unwrap();
    for (mode, setup, error) in [
        (Mode::ZEN, Mode::ZEN.setup(1).on(board), ChallengeError::Arranged),
        (Mode::versus(0), Mode::versus(0).setup(1), ChallengeError::Opponent),
    ] {
        let (replay, record) = recorded(scripted::recording(mode, setup).replay().clone());
        assert_eq!(Challenge::of(&replay, &record), Err(error));
    }
}
