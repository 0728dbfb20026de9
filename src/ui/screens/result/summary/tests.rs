use super::*;
use crate::{
    profile::{
        journey::steps,
        modes::{Contest, Series},
    },
    rules::{
        Objective,
        replay::{AnySetup, Recorder, ToBeat},
        well::Stats,
    },
    ui::{Launch, Session, screens::ResultPage},
};

fn blank() -> Replay {
    Replay::decode(include_bytes!("../../../../../tests/samples/empty-v1.t3r")).unwrap()
}

/// A game of 12 lines whose score, and whose time in milliseconds, is `figure`.
fn game(mode: Mode, finish: Finish, figure: u32) -> GameRecord {
    let stats = Stats { score: figure.into(), time_ms: figure, lines: 12, ..Stats::default() };
    GameRecord { finish, stats, practice: false, ..GameRecord::of(mode, &blank()) }
}

fn summary(earlier: &[GameRecord], record: &GameRecord, challenge: Option<Challenge>) -> Summary {
    let mut records = Records::default();
    for (id, game) in (1..).zip(earlier) {
        records.add(GameRecord { id, ..game.clone() });
    }
    records.add(record.clone());
    let mut replay = blank();
    replay.setup = match record.mode.pit_setup(0) {
        Some(setup) => AnySetup::Pit(setup.into()),
        None => AnySetup::Well(record.mode.setup(0).into()),
    };
    replay.outcome.ending = Some(if record.finish == Finish::Lost { Ending::BlockOut } else { Ending::Finished });
    Summary::of(record, &replay, None, challenge, &records)
}

fn told(Summary { standing, next, .. }: Summary) -> String {
    format!("{standing} > {}", next.words)
}

#[test]
fn a_game_for_points_is_set_against_the_records() {
    let scored = |score| game(Mode::MARATHON, Finish::Lost, score);
    let ten: Vec<_> = (1..=10).map(|thousands| scored(thousands * 1000)).collect();
    for (earlier, score, expected) in [
        (&[][..], 2252, "YOUR FIRST GAME, AND A FIRST RECORD! > REACH 2500"),
        (&[game(Mode::CLASSIC, Finish::Lost, 9)], 2500, "YOUR FIRST RECORD FOR THIS GOAL! > REACH 3000"),
        (&ten, 10_001, "THAT BEATS YOUR OLD BEST BY 1 POINT! > REACH 12000"),
        (&ten, 10_000, "THAT IS LEVEL WITH YOUR BEST. > YOUR BEST: 10000"),
        (&ten, 9500, "SO CLOSE! ONLY 500 POINTS OFF YOUR BEST. > YOUR BEST: 10000"),
        (&ten, 7500, "THAT IS YOUR 4TH BEST GAME. > YOUR 3RD BEST: 8000"),
        (&ten, 500, "YOUR BEST IS STILL 10000. > YOUR 10TH BEST: 1000"),
    ] {
        assert_eq!(told(summary(earlier, &scored(score), None)), expected);
    }
    let poor = summary(&ten, &scored(500), None);
    assert_eq!([poor.cause, &poor.story], ["THE STACK REACHED THE TOP.", "YOU CLEARED 12 LINES IN 1 SECOND."]);
    assert_eq!(poor.next.reached, Some(0.5));
}

#[test]
fn a_race_is_set_against_the_clock_or_if_it_was_lost_against_the_finish() {
    let raced = |finish, ms| game(Mode::sprint(40), finish, ms);
    let (best, mut short) = ([raced(Finish::Won, 88_752)], [raced(Finish::Lost, 9000)]);
    short[0].stats.lines = 11;
    for (earlier, finish, ms, expected) in [
        (&best[..], Finish::Won, 85_000, "THAT BEATS YOUR OLD BEST BY 3.7 SECONDS! > GET UNDER 1:20"),
        (&best, Finish::Won, 88_760, "SO CLOSE! ONLY 0.008 SECONDS OFF YOUR BEST. > YOUR BEST: 1:28.752"),
        (&best, Finish::Won, 200_000, "THAT IS YOUR 2ND BEST GAME. > YOUR BEST: 1:28.752"),
        (&best, Finish::Lost, 5000, "ONLY A FINISH COUNTS. YOUR BEST IS 1:28.752. > CLEAR 40 LINES"),
        (&short, Finish::Lost, 5000, "YOUR NEAREST TO THE FINISH YET! > CLEAR 40 LINES"),
        (&[], Finish::Lost, 5000, "REACH THE FINISH TO SET A RECORD. > CLEAR 40 LINES"),
    ] {
        assert_eq!(told(summary(earlier, &raced(finish, ms), None)), expected);
    }
    assert_eq!(summary(&[], &raced(Finish::Lost, 5000), None).next.reached, Some(0.3));
    assert_eq!(summary(&[], &raced(Finish::Won, 5000), None).cause, "");
    let lasted = game(Mode::find("survival", &[]).unwrap(), Finish::Lost, 61_000);
    assert!(told(summary(&[], &lasted, None)).ends_with("> LAST FOR 1:05"));
}

#[test]
fn a_game_without_a_clear_says_how_to_get_one() {
    for (mode, row) in [(Mode::MARATHON, "LINE"), (Mode::PIT, "LAYER")] {
        let mut record = game(mode, Finish::Lost, 200);
        record.stats.lines = 0;
        let Summary { story, next, .. } = summary(&[], &record, None);
        assert_eq!(story.as_str(), format!("A {row} CLEARS ONCE IT HAS NO GAP."));
        assert_eq!(next.words.as_str(), format!("CLEAR A {row}"));
    }
}

#[test]
fn practice_says_that_it_sets_no_record() {
    let best = [game(Mode::MARATHON, Finish::Lost, 100)];
    let practice = GameRecord { practice: true, ..game(Mode::MARATHON, Finish::Lost, 900) };
    assert_eq!(told(summary(&best, &practice, None)), "THIS WAS PRACTICE: IT SETS NO RECORD. > YOUR BEST: 100");
    assert!(told(summary(&[], &practice, None)).ends_with("> A GAME WITHOUT HELP"));
}

#[test]
fn a_challenge_is_the_aim_until_it_is_beaten() {
    let challenge = Challenge { mode: Mode::ULTRA, seed: 0, to_beat: ToBeat { figure: Some(3000), time_ms: 0 } };
    for (finish, score, expected) in [
        (Finish::Won, 2000, "THAT IS 1000 POINTS OFF THE CHALLENGE. > THE CHALLENGE: 3000"),
        (Finish::Won, 3000, "THAT IS LEVEL WITH THE CHALLENGE. > THE CHALLENGE: 3000"),
        (Finish::Won, 3100, "YOU BEAT THE CHALLENGE BY 100 POINTS! > REACH 4000"),
        (Finish::Left, 3100, "THE CHALLENGE STILL STANDS. > THE CHALLENGE: 3000"),
    ] {
        assert_eq!(told(summary(&[], &game(Mode::ULTRA, finish, score), Some(challenge))), expected);
    }
}

#[test]
fn a_match_names_the_winner_and_whom_to_beat_next() {
    let name = |rank| crate::search::bot::Rank::numbered(rank).name;
    let said = |rank, finish, wins| {
        let mut record = GameRecord { wins, ..game(Mode::versus(rank), finish, 0) };
        record.stats.attack = 7;
        let summary = summary(&[], &record, None);
        let story = summary.story;
        format!("{story} {}", told(summary))
    };
    let [first, second, last] = [1, 2, 8].map(name);
    assert_eq!(
        said(1, Finish::Won, [2, 1]),
        format!(
            "YOU BEAT {first} BY 2 ROUNDS TO 1. YOUR FIRST WIN OVER {first} ON THESE TERMS! > THE NEXT BOT: 2 {second}"
        )
    );
    assert_eq!(
        said(1, Finish::Lost, [1, 2]),
        format!("{first} BEAT YOU BY 2 ROUNDS TO 1. YOU ATTACKED WITH 7 ROWS. > BEAT {first}")
    );
    assert!(said(1, Finish::Lost, [0, 2]).ends_with(&format!("> TAKE A ROUND FROM {first}")));
    assert!(said(8, Finish::Won, [2, 1]).ends_with("> WIN EVERY ROUND"));
    let mut recorder = Mode::versus(8).unsaved_game(Mode::versus(8).setup(1));
    recorder.apply(1, Input::Forfeit);
    let record = GameRecord::of(Mode::versus(8), recorder.replay());
    let Summary { story, next, .. } = Summary::of(&record, recorder.replay(), None, None, &Records::default());
    assert_eq!(format!("{story} > {}", next.words), format!("{last} GAVE UP. > WIN THE REMATCH"));
    assert_eq!(
        said(0, Finish::Lost, [0, 2]),
        "PLAYER 2 BEAT PLAYER 1 BY 2 ROUNDS TO 0. PLAYER 1 ATTACKED WITH 7 ROWS. > WIN THE REMATCH"
    );
}

#[test]
fn a_custom_game_is_told_in_the_terms_of_its_own_goal() {
    let said = |contest, count, amount, ending| {
        let finish = if ending == Ending::Finished { Finish::Won } else { Finish::Lost };
        let (mut record, mut replay) = (game(Mode::custom(Series::Custom, contest, false, 7), finish, 30_000), blank());
        let objective = Some(Objective { target: Some((count, amount)), ..Objective::default() });
        replay.setup = AnySetup::Well(Setup { objective, ..Setup::new(Goal::Endless) }.into());
        (replay.outcome.ending, record.stats.spins) = (Some(ending), 1);
        let Summary { cause, story, next, .. } = Summary::of(&record, &replay, None, None, &Records::default());
        format!("{cause} {story} > {} {:?}", next.words, next.reached)
    };
    assert_eq!(
        said(Contest::Race, Count::Spins, 4, Ending::OutOfPieces),
        "THE GOAL WAS NOT REACHED. YOU MADE 1 SPIN IN 30 SECONDS. > MAKE 4 SPINS Some(0.25)"
    );
    assert!(said(Contest::Endurance, Count::Seconds, 60, Ending::TopOut).ends_with("> LAST FOR 1:00 Some(0.5)"));
    assert!(said(Contest::Endurance, Count::Seconds, 30, Ending::Finished).ends_with("> A HARDER GAME None"));
    let lasted = game(Mode::custom(Series::Custom, Contest::Endurance, false, 7), Finish::Won, 30_000);
    assert!(told(summary(std::slice::from_ref(&lasted), &lasted, None)).ends_with("> A HARDER GAME"));
}

#[test]
fn a_challenge_comes_before_a_medal() {
    let mut replay = steps()[0].replay().unwrap();
    replay.origin.to_beat = Some(ToBeat { figure: Some(1), time_ms: 0 });
    let record = GameRecord::of(steps()[0].mode(), &replay);
    let session = Session::new(Recorder::resume(replay).unwrap(), Launch::default());
    let page: ResultPage = ResultPage::new(session, record, None, &Records::default());
    assert!(page.award.is_some_and(|award| award.is_new()));
    let told = told(page.summary);
    assert!(told.ends_with(" OFF THE CHALLENGE. > THE CHALLENGE: 0:00.001"), "{told}");
}
