use std::collections::HashSet;

use super::*;

const SAMPLES: [&[u8]; 3] = [
    include_bytes!("../../../../tests/samples/sprint-v1.t3r"),
    include_bytes!("../../../../tests/samples/zen-v1.t3r"),
    include_bytes!("../../../../tests/samples/versus-v1.t3r"),
];

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/{name}.t3r", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn cause(bytes: &[u8]) -> Cause {
    Replay::decode(bytes).unwrap_err().0
}

/// If this fails, players' replays no longer play. Keep the old behaviour for old versions; do not renew the samples.
#[test]
fn version_1_samples_play_to_their_hashes_also_once_they_are_saved_again() {
    for (sample, hash) in SAMPLES.into_iter().zip([0xF7C3_871C_BA00_FF04, 0x35EE_AF06_61AE_922F, 0x9F66_C9FB_6B6C_9AEA])
    {
        let replay = Replay::decode(sample).unwrap();
        assert_eq!(Outcome::of(&replay.play_to_end()).hash, hash);
        assert_eq!((replay.version, replay.encode()[4]), (1, 2));
        assert_survives_saving(&replay);
    }
}

/// The hashes are those that the first release gave.
#[test]
fn version_1_samples_of_every_mode_play_to_their_hashes() {
    for (name, hash) in [
        ("classic", 6_262_657_662_253_489_686),
        ("dig", 15_180_323_954_194_180_961),
        ("marathon", 8_221_626_775_669_794_976),
        ("ultra", 235_091_114_507_252_831),
        ("hover", 3_837_839_849_817_630_298),
        ("slide", 17_051_822_549_016_612_004),
        ("program", 5_000_127_220_445_055_551),
        ("empty", 16_744_298_559_463_273_009),
    ] {
        let bytes = sample(&format!("{name}-v1"));
        let replay = Replay::decode(&bytes).unwrap();
        assert_eq!(Outcome::of(&replay.play_to_end()).hash, hash, "{name}");
        assert_survives_saving(&replay);
    }
}

#[test]
fn the_zen_sample_has_every_kind_of_input() {
    let kind = |stamped: &Stamped| match stamped.input.well().unwrap() {
        input @ (Input::Press(action) | Input::Release(action)) => (std::mem::discriminant(&input), Some(action)),
        input => (std::mem::discriminant(&input), None),
    };
    assert_eq!(Replay::decode(SAMPLES[1]).unwrap().inputs.iter().map(kind).collect::<HashSet<_>>().len(), 22);
}

#[test]
fn a_sloppy_sprint_is_under_four_kilobytes() {
    for seed in 0..5 {
        let replay = scripted_play(SPRINT, seed, 5);
        assert_eq!(replay.outcome.ending, Some(Ending::Finished));
        let (inputs, bytes) = (replay.inputs.len(), replay.encode().len());
        assert!(inputs > 1200 && bytes < 4000, "seed {seed}: {inputs} inputs in {bytes} bytes");
    }
}

#[test]
fn each_kind_of_bad_file_has_its_own_cause() {
    assert_eq!(cause(b""), Cause::Empty);
    assert_eq!(cause(b"T3"), Cause::CutShort);
    assert_eq!(cause(b"\x89PNG\r\n"), Cause::NotAReplay);
    assert_eq!(cause(b"T3DR\x03"), Cause::Newer("format 3".into()));
    assert!(Replay::decode(b"T3DR\x03").unwrap_err().is_from_newer_version());
    let mut huge = vec![0; MAX_FILE_BYTES + 1];
    huge[..5].copy_from_slice(b"T3DR\x01");
    assert_eq!(cause(&huge), Cause::TooLarge);
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    for index in 0..SAMPLES[0].len() {
        assert!(Replay::decode(&SAMPLES[0][..index]).is_err(), "cut at {index}");
        let mut changed = SAMPLES[0].to_vec();
        changed[index] ^= 1 << (index % 8);
        assert!(Replay::decode(&changed).is_err(), "changed at {index}");
    }
}

#[test]
fn values_that_the_game_never_writes_are_named() {
    let refusal = |edit: fn(&mut Replay)| {
        let mut replay = Replay::decode(SAMPLES[0]).unwrap();
        edit(&mut replay);
        cause(&replay.encode())
    };
    assert_eq!(refusal(|it| it.origin.mode = "../x".try_into().unwrap()), Cause::Impossible("mode"));
    assert_eq!(refusal(|it| it.well_mut().seats[0].handling.das_ms = 1001), Cause::Impossible("level or handling"));
    assert_eq!(refusal(|it| it.well_mut().seats.clear()), Cause::Impossible("number of seats"));
    assert_eq!(refusal(|it| it.origin.started_unix_s = i64::MAX), Cause::Impossible("date"));
    assert_eq!(
        refusal(|it| it.origin.taken_over = Some(Branch { tick: 0, inputs: 9999 })),
        Cause::Impossible("take-over")
    );
    assert_eq!(refusal(|it| it.outcome.last_tick = limits::MAX_TICKS + 1), Cause::Impossible("length"));
    assert_eq!(refusal(|it| it.inputs.last_mut().unwrap().tick += 1), Cause::Impossible("time of an input"));
    assert_eq!(refusal(|it| it.inputs[0].input = Input::SetGravity(21).into()), Cause::Impossible("input"));
}

#[test]
fn an_edited_result_or_seed_fails_to_verify() {
    let mut replay = Replay::decode(SAMPLES[0]).unwrap();
    replay.outcome.time_ms -= 1;
    assert!(replay.verify().unwrap_err().to_string().contains("time_ms"));
    replay.outcome.time_ms += 1;
    replay.well_mut().start.seed += 1;
    assert!(replay.verify().is_err());
}

/// The checksum is repaired, so that the damage reaches the reader and then the rules.
#[test]
fn a_mutated_file_is_refused_or_else_plays_and_saves() {
    let mut random = Random::new(1);
    let mut originals: Vec<_> = (0..14).map(|seed| mashed(seed, 200).replay().encode()).collect();
    originals.extend(["slide", "program"].map(|name| sample(&format!("{name}-v1"))));
    let mut accepted = 0;
    for round in 0..4000 {
        let mut bytes = originals[round % originals.len()].clone();
        bytes.truncate(bytes.len() - 4);
        for _ in 0..=random.below(3) {
            let (index, byte) = (5 + random.below(bytes.len() - 5), random.next_u64() as u8);
            match random.below(6) {
                0 => bytes.insert(index, byte),
                1 => _ = bytes.remove(index),
                2 => bytes[index] = byte,
                _ => bytes[index] ^= 1 << (byte % 7),
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        // The few that now claim to last hours would only make the test slow.
        let Some(replay) = Replay::decode(&bytes).ok().filter(|it| it.outcome.last_tick < 100_000) else { continue };
        accepted += 1;
        assert_survives_saving(Recorder::<Arena>::resume(replay).unwrap().replay());
    }
    assert!((200..3800).contains(&accepted), "{accepted} accepted");
}

/// A match with all that version 2 added: named seats, a remote one, a given queue and hold, and garbage from outside.
#[test]
fn version_2_samples_play_to_their_hashes_and_are_written_back_byte_for_byte() {
    for (name, hash) in [("remote-v2", 6_375_055_007_408_624_221), ("taken-over-v2", 13_070_194_535_496_124_621)] {
        let replay = Replay::decode(&sample(name)).unwrap();
        assert_eq!(Outcome::of(&replay.play_to_end()).hash, hash, "{name}");
        assert!(replay.verify().is_ok() && replay.encode() == sample(name));
    }
}

#[test]
fn samples_of_the_pit_and_of_league_rules_play_to_their_hashes() {
    for (name, hash) in [("pit-v2", 12_695_025_767_272_740_573), ("league-v2", 5_719_417_521_377_430_383)] {
        let replay = Replay::decode(&sample(name)).unwrap();
        assert_eq!(replay.summary().outcome.hash, hash, "{name}");
        assert!(replay.verify().is_ok() && replay.encode() == sample(name));
    }
}

/// It has a lock above the well, a clear there, and a piece that is lifted.
#[test]
fn a_sample_of_leagues_revision_2_plays_to_its_hash_and_not_under_revision_1() {
    let mut replay = Replay::decode(&sample("league-2-v2")).unwrap();
    assert_eq!(replay.summary().outcome.hash, 14_054_482_818_869_984_081);
    assert!(replay.verify().is_ok() && replay.encode() == sample("league-2-v2"));
    replay.well_mut().rules = crate::rules::well::RuleSet::find("league", 1).unwrap();
    assert!(replay.verify().is_err());
}

#[test]
fn a_name_that_this_version_lacks_asks_for_an_update() {
    for (ours, theirs, named) in
        [("well", "cube", "unknown variant `cube`"), ("guideline", "freestyle", "unknown rules freestyle 2")]
    {
        let mut bytes = recorder(SPRINT).replay().encode();
        let at = bytes.windows(ours.len()).position(|window| window == ours.as_bytes()).unwrap();
        bytes[at..][..ours.len()].copy_from_slice(theirs.as_bytes());
        bytes.truncate(bytes.len() - 4);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        assert_eq!(cause(&bytes), Cause::Newer(named.into()));
    }
}
