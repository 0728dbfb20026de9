use super::*;
use crate::{
    profile::records::{GameRecord, Records, line},
    rules::{
        Count, Random,
        replay::{AnySetup, Origin, Recorder, Replay, scripted},
        well::{Action, Action::*, Cell, Coach, Ending, Event, Finish, Game, Input, Setup},
    },
    search::bot,
};

const SAMPLE: &str = include_str!("../../../tests/samples/custom-v1.game");
const REPLAY: &[u8] = include_bytes!("../../../tests/samples/custom-v2.t3r");
const RECORD: &str = include_str!("../../../tests/samples/records-custom-v3.jsonl");
/// Stands an I in the last column.
const TETRIS: [Action; 6] = [Clockwise, Right, Right, Right, Right, HardDrop];

/// Semicolons part the lines.
fn read(lines: &str) -> Result<CustomGame, String> {
    CustomGame::read(&format!("tetris3d game 1\n{}", lines.replace(';', "\n")), "TEST")
}

fn begin(game: &CustomGame) -> Recorder {
    let origin = Origin { custom: Some(game.origin()), ..game.mode().origin(1_800_000_000) };
    Recorder::new(game.setup().unwrap().well().unwrap().clone(), origin)
}

fn playing(lines: &str) -> Recorder {
    begin(&read(lines).unwrap())
}

fn wait(recorder: &mut Recorder, ms: u32) -> &Game {
    recorder.advance_to(recorder.arena().tick() + ms);
    &recorder.arena().games()[0]
}

fn tap<'a>(recorder: &'a mut Recorder, actions: &[Action]) -> &'a Game {
    for &action in actions {
        recorder.apply(0, Input::Press(action));
        recorder.apply(0, Input::Release(action));
    }
    wait(recorder, 0)
}

fn pit(lines: &str) -> pit::Game {
    pit::Game::new(read(&format!("place: pit;{lines}")).unwrap().setup().unwrap().pit().unwrap().clone())
}

fn solved_sample(dawdle_ms: u32) -> (Replay, GameRecord) {
    let game = CustomGame::read(SAMPLE, "").unwrap();
    let mut recorder = begin(&game);
    tap(&mut recorder, &TETRIS);
    wait(&mut recorder, dawdle_ms);
    tap(&mut recorder, &[Hold]);
    tap(&mut recorder, &TETRIS);
    (recorder.replay().clone(), GameRecord::of(game.mode(), recorder.replay()))
}

#[test]
fn the_samples_of_the_file_its_replay_and_its_record_belong_together() {
    let (game, replay) = (CustomGame::read(SAMPLE, "").unwrap(), Replay::decode(REPLAY).unwrap());
    let record = line::read(RECORD).ok().unwrap();
    replay.verify().unwrap();
    assert_eq!(
        (game.text().as_str(), game.summary().as_str()),
        (SAMPLE, "Clear 8 lines in 30 seconds with 3 pieces, under attack.")
    );
    assert_eq!((Mode::of(&replay.origin), record.mode), (Some(game.mode()), game.mode()));
    assert_eq!((record.finish, record.practice, record.details.name.as_str()), (Finish::Won, false, "Two tetrises"));
    assert_eq!(replay.setup, game.setup().unwrap());
}

#[test]
fn an_ordinary_replay_says_nothing_of_custom_games() {
    let bytes = scripted::scripted_play(Mode::MARATHON, 1, 1).encode();
    let text = String::from_utf8_lossy(&bytes);
    assert!(["tweaks", "barrage", "objective", "custom"].iter().all(|key| !text.contains(key)));
}

#[test]
fn the_table_is_in_the_order_of_its_keys_and_the_manual_names_each() {
    assert!(FIELDS.iter().enumerate().all(|(index, field)| field.id as usize == index));
    for key in FIELDS.iter().map(|field| field.key).chain(file::TEXT_KEYS) {
        assert!(include_str!("../../../docs/custom.md").contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
fn text_as_people_make_it_reads_like_clean_text() {
    let clean = CustomGame::read(SAMPLE, "").unwrap();
    let each_line = |before: &str| SAMPLE.lines().map(|line| format!("{before}{line} \r\n")).collect::<String>();
    let loose =
        SAMPLE.replace("goal: lines\namount: 8", "GOAL : Lines 8").replace("time limit: 30 s", "Time_Limit:0:30");
    for text in [
        format!("\u{feff}{}", each_line("")),
        format!("try this: it is hard\n```text\n{}```\ngood luck", each_line("    ")),
        format!("```{}```", SAMPLE.trim()),
        each_line("> "),
        loose.replace("0.5", "0,50").replace("IOI", "i, o, i").replace('X', "#"),
    ] {
        assert!(CustomGame::is_one(&text));
        assert_eq!(CustomGame::read(&text, "").as_ref(), Ok(&clean), "{text}");
    }
    assert_eq!(read("place: pit;width: 3;depth: 3;##./###/###").unwrap().layers, ["XX./XXX/XXX"]);
    assert_eq!(read("hold: t"), read("held: T"));
    assert_eq!(read("goal: score 10,000").unwrap().get(Key::Amount), Some(10_000));
}

#[test]
fn what_is_wrong_is_refused_by_name() {
    for (lines, message) in [
        ("lock delay: 0", "line 2: lock delay cannot be \"0\"; use 1 ms to 5000 ms, or usual"),
        (";previews: 99999999999", "line 3: previews cannot be \"99999999999\"; use 0 to 5, or usual"),
        ("gravity: 1.25", "line 2: gravity cannot be \"1.25\"; use 0 to 1200 in steps of 0.1, or usual"),
        ("gravity: -1", "line 2: gravity cannot be"),
        ("goal: spins;place: pit", "line 2: goal cannot be \"spins\"; use none, layers,"),
        ("width: 4", "line 2: width has no use here, as it needs place: pit"),
        ("hold: on;Hold: off", "line 3: hold is given twice"),
        ("gravty: 1", "line 2: \"gravty\" is no key"),
        ("queue: TIQ", "line 2: \"Q\" is no piece"),
        ("XXXX", "line 2: \"XXXX\" is no row"),
        ("held: T;hold: off", "a piece is held, but there is no hold"),
        ("goal: garbage 5;garbage rows: 4", "there is less garbage than the goal asks for"),
        ("time limit: 1:00:00", "line 2: time limit cannot be"),
        (&format!("time limit: {}", "0:".repeat(200_000)), "line 2: time limit cannot be"),
        ("goal: lines -5", "line 2: amount cannot be \"-5\""),
        ("opponent: 2;gravity: 0", "without gravity nobody who waits"),
        ("opponent: 2;rules: classic", "the bots cannot play classic"),
        ("place: pit;height: 6;junk layers: 5", "a pit 6 high starts with at most 4 layers"),
        (&"XXXXXXXXX.;".repeat(21), "the stack covers the place where pieces appear"),
    ] {
        let refusal = read(lines).unwrap_err();
        assert!(refusal.starts_with(message), "{refusal}");
    }
    assert!(CustomGame::default().read_field("name", "a ``` b").unwrap_err().contains("backticks"));
    assert!(CustomGame::read("tetris3d game 2", "").unwrap_err().contains("get a newer"));
}

#[test]
fn any_game_that_can_be_set_reads_back_alike_and_its_replay_verifies() {
    let (mut random, mut played) = (Random::new(7), 0);
    for _ in 0..150 {
        let mut game = CustomGame::named("ANY");
        for field in FIELDS.iter().flat_map(|field| (random.below(3) == 0).then_some(field)).collect::<Vec<_>>() {
            let range = game.range(field.id);
            let steps = [1, 2, random.below(40), 101][random.below(4)];
            game.set(field.id, (0..steps).fold(None, |value, _| range.stepped(value, 1)));
        }
        // The store finds a draft's file by this, whether or not it can be played.
        assert_eq!(CustomGame::read_draft(&game.text(), "").as_ref(), Ok(&game));
        let Ok(setup) = game.setup() else { continue };
        assert_eq!(CustomGame::read(&game.text(), "").unwrap().setup().as_ref(), Ok(&setup), "{}", game.text());
        if matches!(setup, AnySetup::Well(_)) {
            let mut recorder = begin(&game);
            scripted::mash(&mut recorder, &mut random, 60);
            Replay::decode(&recorder.replay().encode()).unwrap().verify().unwrap();
            played += 1;
        }
    }
    assert!(played > 50, "{played}");
}

#[test]
fn a_replay_with_a_rule_out_of_range_is_refused() {
    let spoilers: [fn(&mut Setup); 5] = [
        |setup| setup.tweaks.lock_delay_ms = Some(0),
        |setup| setup.tweaks.entry_delay_ms = Some(u16::MAX),
        |setup| setup.tweaks.previews = Some(6),
        |setup| setup.barrage.messiness_percent = 101,
        |setup| setup.objective = Some(Objective { target: Some((Count::Lines, 0)), ..Objective::default() }),
    ];
    for spoil in spoilers {
        let mut replay = solved_sample(500).0;
        spoil(replay.well_mut());
        assert!(Replay::decode(&replay.encode()).unwrap_err().to_string().contains("impossible"));
    }
}

#[test]
fn a_best_ten_belongs_to_the_rules_and_not_to_the_name() {
    let game = CustomGame::read(SAMPLE, "").unwrap();
    let mut records = Records::default();
    assert_eq!([900, 500, 700].map(|ms| records.add(solved_sample(ms).1)), [Some(0), Some(0), Some(1)]);
    let mut other = CustomGame { name: "OTHER".into(), ..game };
    other.set(Key::Width, Some(3));
    assert_eq!(records.best(other.mode()).len(), 3);
    other.set(Key::Ghost, Some(0));
    assert_eq!(records.best(other.mode()).len(), 0);
}

#[test]
fn each_goal_ends_the_game_when_it_is_reached() {
    let four = "XXXXXXXXX.;".repeat(4);
    for (goal, short) in [
        ("lines 4", "lines 5"),
        ("garbage 4", "garbage 5"),
        ("perfect clears 1", "perfect clears 2"),
        ("score 2000", "score 4000"),
        ("pieces 1", "pieces 2"),
    ] {
        let ending = |goal| tap(&mut playing(&format!("goal: {goal};backfire: 10;queue: I;{four}")), &TETRIS).ending();
        assert_eq!([ending(goal), ending(short)], [Some(Ending::Finished), None], "{goal}");
    }
    let mut combo = playing(&format!("goal: combo 1;queue: II;{four}{four}"));
    assert_eq!([(); 2].map(|()| tap(&mut combo, &TETRIS).ending()), [None, Some(Ending::Finished)]);
    let mut spin = playing("goal: spins 1;queue: T;XXXX......;XXX...XXXX;XXXX.XXXXX");
    tap(&mut spin, &[Clockwise]);
    tap(&mut spin, &[SoftDrop; 20]);
    assert_eq!(tap(&mut spin, &[Clockwise, HardDrop]).ending(), Some(Ending::Finished));
    let mut survival = playing("goal: survival 2");
    assert_eq!([1999, 1].map(|ms| wait(&mut survival, ms).ending()), [None, Some(Ending::Finished)]);
}

#[test]
fn a_limit_loses_a_game_with_a_goal_and_finishes_one_without() {
    for (goal, by_time, by_pieces) in
        [("lines", Ending::OutOfTime, Ending::OutOfPieces), ("none", Ending::Finished, Ending::Finished)]
    {
        let mut timed = playing(&format!("goal: {goal};time limit: 3;gravity: 0"));
        assert_eq!(wait(&mut timed, 1000).quiet_ms(), Some(2000));
        assert_eq!([1999, 1].map(|ms| wait(&mut timed, ms).ending()), [None, Some(by_time)]);
        for limit in ["piece limit: 2", "queue: T;held: O;after queue: end"] {
            let mut counted = playing(&format!("goal: {goal};{limit}"));
            assert_eq!([(); 2].map(|()| tap(&mut counted, &[HardDrop]).ending()), [None, Some(by_pieces)], "{limit}");
        }
        let mut timed = pit(&format!("goal: {goal};time limit: 3"));
        timed.advance_to(9000);
        assert_eq!((timed.ending(), timed.stats().time_ms), (Some(by_time), 3000));
        let mut puzzle = pit(&format!("goal: {goal};queue: I1;after queue: end"));
        puzzle.act(pit::Action::HardDrop);
        assert_eq!(puzzle.ending(), Some(by_pieces));
    }
}

#[test]
fn the_pit_starts_on_its_stack_and_is_won_by_its_layers() {
    assert_eq!(pit("width: 3;depth: 3;junk layers: 2;XXX/XXX/XX.").stack().height(), 3);
    let mut game = pit("width: 3;depth: 3;goal: lines 1;queue: I1;XXX/XXX/XX.");
    [pit::Action::Right, pit::Action::Right, pit::Action::Near, pit::Action::Near, pit::Action::HardDrop]
        .into_iter()
        .for_each(|action| game.act(action));
    assert_eq!(game.ending(), Some(Ending::Finished));
}

#[test]
fn gravity_and_the_delays_are_those_that_were_set() {
    assert_eq!(wait(&mut playing("gravity: 0"), 60_000).active(), wait(&mut playing(""), 0).active());
    assert_eq!(wait(&mut playing("gravity: 1;gravity growth: 0.5"), 2000).row_us(), 500_000);
    let mut heavy = playing("gravity: 1200;lock delay: 100;entry delay: 50;hold: off");
    assert!(!wait(&mut heavy, 0).can_hold());
    assert_eq!([99, 1].map(|ms| wait(&mut heavy, ms).stats().pieces), [0, 1]);
    assert_eq!([49, 1].map(|ms| wait(&mut heavy, ms).active().is_some()), [false, true]);
}

#[test]
fn attacks_come_by_the_clock_as_messy_as_was_asked_and_backfire() {
    let gaps = |messiness| {
        let mut recorder = playing(&format!("gravity: 0;attack every: 1.5;attack size: 3;messiness: {messiness}"));
        assert_eq!([1499, 1].map(|ms| wait(&mut recorder, ms).waiting_garbage()), [0, 3]);
        let rows = tap(&mut recorder, &[HardDrop]).board().bits();
        [rows[0] == rows[1], rows[1] == rows[2]]
    };
    assert_eq!([gaps(0), gaps(100)], [[true; 2], [false; 2]]);
    let mut recorder = playing(&format!("backfire: 50;queue: I;{}", "XXXXXXXXX.;".repeat(5)));
    assert_eq!(tap(&mut recorder, &TETRIS).waiting_garbage(), 2);
    assert_eq!(wait(&mut playing("garbage rows: 14"), 0).board().height(), 10);
}

#[test]
fn the_bot_clears_lines_under_harsh_rules() {
    for rules in [
        "hold: off;previews: 0",
        "previews: 0;randomiser: uniform",
        "gravity: 1200;entry delay: 200;clear delay: 300",
        "gravity: 0",
    ] {
        let setup = read(&format!("goal: lines 4;{rules}")).unwrap().setup().unwrap();
        let mut recorder = Recorder::new(setup.well().unwrap().clone().handled(bot::HANDLING), Origin::default());
        let mut player = bot::Player::synchronous(3, 1);
        for tick in 0..60_000 {
            while let Some(input) =
                player.next_input(&recorder.arena().games()[0], tick).filter(|_| !recorder.arena().is_over())
            {
                recorder.apply(0, input);
            }
            recorder.advance_to(tick + 1);
        }
        assert_eq!(wait(&mut recorder, 0).ending(), Some(Ending::Finished), "{rules}");
    }
}

#[test]
fn a_custom_game_sets_records_from_its_own_start_but_not_with_a_coach_or_a_script() {
    let (replay, record) = solved_sample(500);
    let is_practice = |help: fn(&mut Setup)| {
        let mut replay = replay.clone();
        help(replay.well_mut());
        GameRecord::of(record.mode, &replay).practice
    };
    assert!(replay.setup.well().unwrap().start.is_arranged() && !record.practice);
    assert!(is_practice(|setup| setup.coach = Coach::Show));
    assert!(is_practice(|setup| setup.is_scripted = true));
}

#[test]
fn no_garbage_is_said_to_rise_after_the_last_piece() {
    let mut recorder = playing("gravity: 0;attack every: 1;attack size: 2;piece limit: 2");
    let outcomes = [(); 2].map(|()| {
        assert_eq!(wait(&mut recorder, 1000).ready_garbage(), 2);
        let grey_rows =
            tap(&mut recorder, &[HardDrop]).board().rows().iter().filter(|row| row.contains(&Cell::Garbage));
        let grey_rows = grey_rows.count();
        let lock =
            recorder.take_events().find_map(|(_, it)| if let Event::Locked(lock) = it { Some(lock) } else { None });
        (lock.unwrap().received, grey_rows)
    });
    assert_eq!(outcomes, [(2, 2), (0, 2)]);
}

/// The ending is part of a replay's hash.
#[test]
fn the_last_piece_ends_the_game_before_it_can_lock_out() {
    for (lines, ending) in [
        ("piece limit: 2", Ending::LockOut),
        ("piece limit: 1", Ending::Finished),
        ("goal: pieces 1", Ending::Finished),
        ("goal: lines;piece limit: 1", Ending::OutOfPieces),
    ] {
        let mut recorder = playing(&format!("{lines};{}", "XXXXXXXXX.;".repeat(20)));
        assert_eq!(tap(&mut recorder, &[HardDrop]).ending(), Some(ending), "{lines}");
    }
}
