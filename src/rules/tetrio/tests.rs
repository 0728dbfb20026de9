//! The match among the samples was played by two scripted players with random slips, and its totals and boards are
//! those of Triangle.js's engine. Its rules are the league's, but with early margins, double attack and a quick surge.

use serde_json::{Value, json};

use super::{
    bag::Bags,
    engine::{self, Played, Reading},
    file::File,
    garbage::Garbage,
    options::Options,
    worth::{Clear, Streaks},
    *,
};
use crate::rules::{
    Random,
    replay::Simulation,
    well::{Arena, Cue, Ending, Event, Game, Goal, Input, Piece, Rotation, Setup, Spin},
};

const MATCH: &str = include_str!("../../../tests/samples/tetrio-v19.ttrm");
const SOLO: &str = include_str!("../../../tests/samples/tetrio-v15.ttr");
/// It deals J, Z, S, I, T, O and L.
const SEED: i64 = 1_532_151_903;

fn only_round(text: &str) -> Result<Replay, Error> {
    read(text)?.rounds.remove(0)
}

fn played_out(replay: &Replay) -> Arena {
    replay.play_on(Arena::start(&replay.setup).unwrap(), |_, _| {})
}

/// `pointer` is into the first player's game, unless it starts with a slash.
fn edited(pointer: &str, value: Value) -> String {
    let mut file: Value = serde_json::from_str(MATCH).unwrap();
    let pointer =
        if pointer.starts_with('/') { pointer.into() } else { format!("/replay/rounds/0/0/replay/{pointer}") };
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match file.pointer_mut(parent).unwrap() {
        Value::Array(list) => list[key.parse::<usize>().unwrap()] = value,
        table => table[key] = value,
    }
    file.to_string()
}

fn end_event() -> String {
    let file: Value = serde_json::from_str(MATCH).unwrap();
    format!("events/{}", file["replay"]["rounds"][0][0]["replay"]["events"].as_array().unwrap().len() - 1)
}

fn options(mut given: Value) -> Options {
    given["version"] = 19.into();
    given.as_object_mut().unwrap().entry("seed").or_insert(SEED.into());
    Options::read(given.as_object().unwrap().clone()).unwrap()
}

/// Runs 100 frames of keys written as `12.5+hardDrop 14-hardDrop`. A `!` in place of `+` is a hoisted press.
fn keys(mut options: Value, keys: &str) -> Played {
    let event = |word: &str| {
        let (time, key) = word.split_once(['+', '-', '!']).unwrap();
        let tenths = (10.0 * time.parse::<f64>().unwrap()).round() as u32;
        let data = json!({ "key": key, "subframe": f64::from(tenths % 10) / 10.0, "hoisted": word.contains('!') });
        json!({ "frame": tenths / 10, "type": if word.contains('-') { "keyup" } else { "keydown" }, "data": data })
    };
    let events: Vec<_> = keys.split_whitespace().map(event).chain([json!({ "frame": 100, "type": "end" })]).collect();
    (options["version"], options["seed"]) = (19.into(), SEED.into());
    let results = json!({ "stats": { "piecesplaced": 99, "lines": 0 } });
    let text = json!({ "replay": { "events": events, "options": options, "results": results } }).to_string();
    engine::play(&File::parse(&text).unwrap().round(0).unwrap()[0], None, Reading::Plain).unwrap()
}

fn lock_ticks(played: &Played) -> Vec<u32> {
    played.script.iter().filter(|(_, input)| matches!(input, Input::Cue(Cue::Lock(_)))).map(|(tick, _)| *tick).collect()
}

#[test]
fn seeds_deal_tetrios_pieces() {
    let dealt = |given| Bags::new(&options(given)).first(14).iter().map(|piece| piece.letter()).collect::<String>();
    assert_eq!(dealt(json!({})), "JZSITOLSTOZJIL");
    assert_eq!(dealt(json!({ "seed": 539_233_634, "no_szo": true })), "ITJSLZOZJISTLO");
}

#[test]
fn a_match_ends_on_the_totals_and_boards_of_its_file() {
    let (replay, file) = (only_round(MATCH).unwrap(), serde_json::from_str::<Value>(MATCH).unwrap());
    let arena = played_out(&replay);
    for (seat, game) in arena.games().iter().enumerate() {
        let (player, stats) = (&file["replay"]["rounds"][0][seat], game.stats());
        let (totals, end) =
            (&player["replay"]["results"]["stats"], player["replay"]["events"].as_array().unwrap().last());
        let recorded = ["/piecesplaced", "/lines", "/garbage/attack", "/garbage/sent", "/garbage/cleared"];
        let own = [stats.pieces, stats.lines, stats.attack, game.rows_sent(), stats.garbage_cleared];
        assert_eq!(recorded.map(|pointer| totals.pointer(pointer).unwrap().as_u64().unwrap()), own.map(u64::from));
        let letter = |cell: &Value| cell.as_str().map_or(".".into(), |name| name.replace("gb", "x").to_uppercase());
        let rows = end.unwrap()["data"]["game"]["board"].as_array().unwrap().iter();
        let rows = rows.map(|row| row.as_array().unwrap().iter().map(letter).collect::<String>());
        assert_eq!(rows.skip_while(|row| row == "..........").collect::<Vec<_>>(), game.board().to_text());
        assert_eq!(arena.setup().seats[seat].name.as_str(), player["username"]);
        assert_eq!(arena.winner() == Some(seat), player["replay"]["results"]["gameoverreason"] == "winner");
    }
    assert_eq!((replay.origin.mode.as_str(), replay.origin.started_unix_s), ("tetrioleague", 1_767_323_045));
}

#[test]
fn an_import_is_stored_as_the_same_bytes_and_plays_to_its_hash() {
    let stored = include_bytes!("../../../tests/samples/imported-v2.t3r");
    assert!(Replay::decode(stored).unwrap().verify().is_ok());
    assert!(only_round(MATCH).unwrap().encode() == stored);
}

#[test]
fn garbage_is_seen_waiting_before_it_rises() {
    let replay = only_round(MATCH).unwrap();
    let (mut arena, mut risen) = (Arena::start(&replay.setup).unwrap(), 0);
    for stamped in &replay.inputs {
        arena.advance_to(stamped.tick);
        let ready = arena.games()[usize::from(stamped.seat)].ready_garbage();
        arena.apply(stamped.seat.into(), stamped.input.well().unwrap());
        for (_, event) in arena.take_events() {
            let Event::Locked(lock) = event else { continue };
            assert!(lock.received <= ready, "at {}", stamped.tick);
            risen += lock.received;
        }
    }
    assert!(risen > 8);
}

#[test]
fn an_old_solo_game_has_its_name_time_and_score() {
    let arena = played_out(&only_round(SOLO).unwrap());
    let (game, setup) = (&arena.games()[0], arena.setup());
    assert_eq!(
        (setup.seats[0].name.as_str(), setup.goal, game.ending()),
        ("cleo", Goal::Lines(1), Some(Ending::Finished))
    );
    assert_eq!(game.board().to_text(), [".SS.......", "SS........", "J...T....."]);
    assert_eq!((game.stats().time_ms, game.stats().score), (1350, 256));
}

#[test]
fn a_file_without_a_final_board_is_checked_by_its_totals() {
    let boardless = edited(&format!("{}/data", end_event()), json!({}));
    assert_eq!(only_round(&boardless).unwrap(), only_round(MATCH).unwrap());
    let error = only_round(&boardless.replacen("\"attack\":", "\"attack\":1", 1)).unwrap_err();
    assert!(error.to_string().contains("rows of attack instead of"), "{error}");
}

#[test]
fn what_cannot_be_played_is_refused_with_its_reason() {
    let cell = format!("{}/data/game/board/0/0", end_event());
    let deep = format!("{}{}", "[".repeat(MAX_DEPTH), "]".repeat(MAX_DEPTH));
    let old_match = format!(r#"{{"data":[{{"replays":[{}]}}]}}"#, serde_json::from_str::<Value>(SOLO).unwrap()["data"]);
    for (text, reason) in [
        (edited("results/stats/piecesplaced", 999.into()), "pieces instead of 999"),
        (edited("results/stats/lines", 999.into()), "lines instead of 999"),
        (edited("results/stats/holds", 999.into()), "holds instead of 999"),
        (
            edited(&cell, "t".into()),
            "\"ada\" does not agree with the file when it is played here (another final board)",
        ),
        (edited("options/seed", 5.into()), "does not agree"),
        (edited("options/version", 20.into()), "version 20"),
        (edited("options/version", 18.into()), "version 18"),
        (old_match, "version 15"),
        (edited("/gamemode", "zenith\n".into()), "mode \"zenith\\u000a\""),
        (edited("options/boardwidth", 4.into()), "another size of board"),
        (edited("options/garbageentry", "continuous".into()), "(garbageentry)"),
        (edited("options/kickset", "ARS".into()), "the kicks \"ARS\""),
        (edited("options/g", "fast".into()), "damaged (options: invalid type"),
        (edited("results", Value::Null), "no totals"),
        (edited("/replay/rounds/0", json!([])), "0 players"),
        (edited("/replay/rounds", json!([])), "no rounds"),
        (edited("/replay/rounds", vec![0; MAX_ROUNDS + 1].into()), "more than 1000 rounds"),
        (edited(&format!("{}/frame", end_event()), u64::MAX.into()), "longer than 2 hours"),
        (edited("/extra", deep.parse().unwrap()), "nested more than 32 deep"),
        (" ".repeat(MAX_BYTES + 1), "over 32 MiB"),
        (MATCH[..MATCH.len() / 2].into(), "cut short"),
        (r#"{"handling":{}}"#.into(), "not a TETR.IO replay"),
        (String::new(), "not a TETR.IO replay"),
    ] {
        let message = only_round(&text).err().unwrap_or_else(|| panic!("{reason}")).to_string();
        assert!(message.contains(reason) && message.contains("; ") && !message.contains('\n'), "{reason}: {message}");
    }
}

#[test]
fn a_bad_round_costs_only_itself() {
    let round = serde_json::from_str::<Value>(MATCH).unwrap()["replay"]["rounds"][0].take();
    let rounds = read(&edited("/replay/rounds", json!([round, "nonsense", round]))).unwrap().rounds;
    let serials: Vec<_> = rounds.iter().map(|round| round.as_ref().ok().map(|it| it.origin.serial)).collect();
    assert_eq!(serials, [Some(0), None, Some(2)]);
}

#[test]
fn a_name_stays_text() {
    let replay =
        only_round(&edited("/replay/rounds/0/0/username", format!("\u{1B}[2J\u{202E}{}", "é".repeat(99)).into()));
    assert_eq!(replay.unwrap().setup.well().unwrap().seats[0].name.as_str(), format!("[2J{}", "é".repeat(14)));
}

#[test]
fn wild_options_give_a_sound_replay_or_a_refusal() {
    let names = "seed g gincrease locktime lockresets garbagemultiplier garbagespeed garbagecap garbageincrease \
        b2bcharge_base allclear_b2b messiness_inner nextcount handling/das handling/arr handling/dcd handling/sdf";
    for name in names.split_whitespace() {
        for value in [json!(0), json!(-1), json!(65_535), json!(1e-300), json!(1e308), json!(i64::MIN)] {
            if let Ok(replay) = only_round(&edited(&format!("options/{name}"), value)) {
                assert!(Replay::decode(&replay.encode()).unwrap().verify().is_ok(), "{name}");
            }
        }
    }
}

#[test]
fn a_direction_repeats_after_das_or_at_once_if_hoisted() {
    let x = |pressed| keys(json!({ "handling": { "das": 6.5, "arr": 0 } }), pressed).locks[0].0.x;
    assert_eq!(x("0+moveLeft 6.4+hardDrop"), 2);
    assert_eq!(x("0+moveLeft 6.5+hardDrop"), 0);
    assert_eq!(x("0!moveLeft 0.1+hardDrop"), 0);
}

#[test]
fn a_soft_drop_falls_its_least_in_every_step_however_short() {
    let handling = json!({ "handling": { "sdf": 20 } });
    let falls = |pressed| {
        let script = keys(handling.clone(), pressed).script;
        script
            .iter()
            .filter(|(tick, input)| (1..=17).contains(tick) && matches!(input, Input::Cue(Cue::Fall(_))))
            .count()
    };
    assert_eq!([falls("0+softDrop"), falls("0+softDrop 0.1+retry 0.2-retry")], [1, 3]);
}

#[test]
fn a_piece_locks_after_its_delay_and_a_hard_drop_just_then_is_ignored() {
    let pressed = "0+softDrop 1-softDrop 33+hardDrop";
    let ticks = |safelock| lock_ticks(&keys(json!({ "handling": { "sdf": 41, "safelock": safelock } }), pressed));
    assert_eq!([ticks(true), ticks(false)], [vec![517], vec![517, 550]]);
}

#[test]
fn keys_that_are_down_act_on_a_new_piece_if_the_handling_says_so() {
    let second = |initial: &str| {
        let handling = json!({ "handling": { "irs": initial, "ihs": initial } });
        let (placement, _) = keys(handling, "0+hold 1+rotateCW 2+hardDrop 3+hardDrop").locks[1];
        (placement.piece, placement.rotation)
    };
    assert_eq!([second("hold"), second("tap")], [(Piece::J, Rotation::East), (Piece::S, Rotation::North)]);
}

#[test]
fn a_chain_surges_in_thirds_when_it_ends_and_the_margin_multiplies_it() {
    let options = options(json!({ "b2bcharging": true, "b2bcharge_base": 3 }));
    let attack = |quads, multiplier| {
        let (mut streaks, mut garbage) = (Streaks::default(), Garbage::new(&options, None, Reading::Plain));
        let clear = |lines| Clear { lines, spin: Spin::None, is_perfect: false, has_dug: false };
        [4, 0].repeat(quads).into_iter().chain([2]).for_each(|lines| streaks.advance(&options, clear(lines)));
        streaks.attack(&options, Reading::Plain, clear(2), multiplier, &mut garbage)
    };
    assert_eq!([attack(4, 1.0), attack(5, 1.0), attack(6, 2.3)], [[0, 0, 0, 1, 0], [1, 1, 2, 1, 0], [4, 4, 3, 2, 0]]);
}

#[test]
fn attacks_that_cross_cancel_and_the_opener_cancels_double() {
    let options = options(json!({ "openerphase": 14 }));
    let mut garbage = Garbage::new(&options, None, Reading::Plain);
    assert_eq!(garbage.fight(&[2, 3], 0), (0, 5));
    assert_eq!(garbage.receive(1, 12, 1, 0), 9, "the sender had seen only the first part");
    assert_eq!([garbage.fight(&[2], 13), garbage.fight(&[2], 14)], [(4, 0), (2, 0)]);
    assert!(garbage.rise(99.0, 8.0).is_empty(), "it has not been confirmed");
    garbage.confirm(1, 100);
    assert_eq!([119.0, 120.0].map(|frame| garbage.rise(frame, 8.0).len()), [0, 3]);
}

#[test]
fn a_level_brings_its_gravity_and_stays_when_the_game_is_taken_over() {
    let mut game = Game::new(&Setup { is_scripted: true, ..Setup::new(Goal::Endless) }, 0);
    let script = keys(json!({ "levels": true, "startinglevel": 9, "levelgbase": 0.65 }), "").script;
    let (_, Input::Cue(level)) = script[0] else { panic!("{script:?}") };
    game.follow(level);
    game.leave_script();
    assert_eq!((game.level(), game.row_us()), (9, 15_498));
}

#[test]
fn cues_do_nothing_in_an_ordinary_game_and_no_harm_in_a_scripted_one() {
    let replay = only_round(MATCH).unwrap();
    let mut ordinary = Arena::new(Setup { is_scripted: false, ..replay.setup.well().unwrap().clone() });
    let before = ordinary.clone();
    let cues =
        || replay.inputs.iter().filter_map(|stamped| stamped.input.well().filter(|it| matches!(it, Input::Cue(_))));
    cues().for_each(|cue| ordinary.apply(0, cue));
    assert!(ordinary == before);

    let (mut scripted, mut random) = (Arena::start(&replay.setup).unwrap(), Random::new(1));
    for cue in cues().filter(|cue| !matches!(cue, Input::Cue(Cue::End(_)))) {
        let [x, y, byte] = [(); 3].map(|()| random.next_u64() as i8);
        let wild =
            [Cue::Turn(x, y, byte as u8, Spin::Full), Cue::Shift(x % 12, y % 44), Cue::Gap(byte as u8), Cue::Fall(y)];
        for input in [Input::Cue(wild[random.below(wild.len())]), cue] {
            scripted.apply(0, input);
            let game = &scripted.games()[0];
            assert!(game.active().is_none_or(|placement| game.board().fits(placement)));
        }
    }
    scripted.apply(0, Input::Resume(0));
    assert_eq!(scripted.games()[0].ending(), Some(Ending::BlockOut), "it had no piece left to play on with");
}

#[test]
fn a_blitz_must_have_the_score_of_its_file() {
    let blitz = |score: u32| {
        only_round(
            &SOLO.replace("\"custom\"", "\"blitz\"").replace("\"holds\":1", &format!("\"holds\":1,\"score\":{score}")),
        )
    };
    assert_eq!(blitz(256).unwrap().outcome.score, 256);
    assert!(blitz(257).unwrap_err().to_string().contains("256 points instead of 257"));
}

#[test]
fn a_stored_script_is_no_record_and_has_no_garbage_that_rises_by_the_clock() {
    let mut replay = only_round(SOLO).unwrap();
    let crate::rules::replay::AnySetup::Well(setup) = &mut replay.setup else { panic!() };
    (setup.start.queue, setup.goal) = (Vec::new(), Goal::Survive);
    assert!(replay.setup.is_helped());
    assert!(Replay::decode(&replay.encode()).unwrap_err().to_string().contains("script"));
}

#[test]
fn a_round_has_the_attack_of_its_file_or_is_refused() {
    let attack = |text: &str| only_round(text).map(|replay| played_out(&replay).games()[0].stats().attack);
    let own = attack(MATCH).unwrap();
    let recorded_as = |rows: u32| attack(&edited("results/stats/garbage/attack", rows.into()));
    for rows in [own - 6, own + 1] {
        assert_eq!(recorded_as(rows).unwrap(), rows);
    }
    assert!(recorded_as(own + 7).unwrap_err().to_string().contains(&format!("{own} rows of attack instead of")));
}

#[test]
fn a_player_whose_only_attack_was_missed_gets_it_at_the_last_lock() {
    let played = keys(json!({}), "10+hardDrop 11-hardDrop 20+hardDrop 21-hardDrop");
    let mended = convert::with_attack(played, Some(2)).unwrap();
    let attack_of =
        |(_, input): &(u32, Input)| if let Input::Cue(Cue::Lock(lock)) = input { Some(lock.attack) } else { None };
    assert_eq!(Vec::from_iter(mended.script.iter().filter_map(attack_of)), [0, 2]);
}
