use super::*;
use crate::rules::{
    Random,
    replay::{Origin, Recorder},
    well::{Cell, Coach, Setup},
};

const SPRINT: Mode = Mode::sprint(40);

fn game(id: u64, mode: Mode, finish: Finish, score: u64, time_ms: u32) -> GameRecord {
    let stats = Stats { score, time_ms, lines: 2, ..Stats::default() };
    let (date, replay) = (Date::local(id as i64), ReplayName::new());
    GameRecord {
        id,
        date,
        mode,
        finish,
        practice: false,
        length_ms: time_ms,
        wins: [0; 2],
        stats,
        replay,
        details: Details::default(),
    }
}

fn ids<'a>(games: impl IntoIterator<Item = &'a GameRecord>) -> Vec<u64> {
    games.into_iter().map(|game| game.id).collect()
}

#[test]
fn the_best_ten_are_those_that_sorting_every_game_finds() {
    let (mut records, mut random, mut times) = (Records::default(), Random::new(1), Vec::new());
    for id in 0..500 {
        let time_ms = 60_000 + random.below(100) as u32;
        times.push((time_ms, id));
        times.sort_unstable();
        let best: Vec<_> = times.iter().take(10).map(|&(_, id)| id).collect();
        assert_eq!(records.add(game(id, SPRINT, Finish::Won, 0, time_ms)), best.iter().position(|&other| other == id));
        assert_eq!(ids(records.best(SPRINT)), best);
    }
    assert!(records.best(Mode::sprint(20)).is_empty());
    assert_eq!(records.worth_keeping().count(), 210);
}

#[test]
fn each_mode_says_which_endings_set_a_record_and_all_count_in_the_totals() {
    let mut records = Records::default();
    let mut id = 0;
    for (mode, expected) in [
        (Mode::MARATHON, [true, true, true]),
        (Mode::CLASSIC, [true, true, true]),
        (SPRINT, [true, false, false]),
        (Mode::dig(10), [true, false, false]),
        (Mode::ULTRA, [true, true, false]),
        (Mode::zen(1), [false; 3]),
        (Mode::versus(3), [true, false, false]),
        (Mode::versus(0), [false; 3]),
    ] {
        let placed = [Finish::Won, Finish::Lost, Finish::Left].map(|finish| {
            id += 2;
            assert_eq!(records.add(GameRecord { practice: true, ..game(id + 1, mode, finish, 5, 10) }), None);
            records.add(game(id, mode, finish, 5, 10)).is_some()
        });
        assert_eq!(placed, expected, "{mode:?}");
    }
    let Totals { games, score, time_ms, lines, .. } = *records.totals();
    assert_eq!([games, score, time_ms, lines], [48, 240, 480, 96]);
    assert_eq!(
        [2, 3, 4].map(|rank| records.tally(Mode::versus(rank))).map(|tally| (tally.wins, tally.losses)),
        [(0, 0), (1, 1), (0, 0)]
    );
}

#[test]
fn marathons_compete_by_score_whatever_level_they_start_on() {
    let mut records = Records::default();
    for (id, start_level, endless, score) in [(3, 1, false, 10), (1, 9, false, 30), (2, 5, false, 20), (4, 1, true, 99)]
    {
        records.add(game(id, Mode::marathon(start_level, endless), Finish::Lost, score, 0));
    }
    assert_eq!(ids(records.best(Mode::marathon(2, false))), [1, 2, 3]);
    assert_eq!(ids(records.games(Mode::MARATHON)), [1, 2, 3]);
    assert_eq!(ids(records.latest()), [4, 3, 2, 1]);
}

#[test]
fn a_clean_win_beats_a_quicker_one_with_a_round_lost() {
    let (mut records, mode) = (Records::default(), Mode::versus(8));
    records.add(GameRecord { wins: [2, 1], ..game(1, mode, Finish::Won, 0, 10) });
    assert_eq!(records.add(GameRecord { wins: [2, 0], ..game(2, mode, Finish::Won, 0, 99) }), Some(0));
}

#[test]
fn a_game_added_twice_counts_once() {
    let mut records = Records::default();
    assert_eq!([(); 2].map(|()| records.add(game(1, SPRINT, Finish::Won, 0, 10))), [Some(0), None]);
    assert_eq!(records.totals().games, 1);
}

#[test]
fn a_coach_a_diagram_or_taking_over_makes_a_game_practice() {
    let is_practice = |setup, practice| {
        let mut recorder = Recorder::new(setup, Origin { practice, ..SPRINT.origin(0) });
        GameRecord::new(SPRINT, &recorder.replay().clone(), recorder.arena()).practice
    };
    let (plain, mut arranged) = (SPRINT.setup(1), SPRINT.setup(1));
    arranged.start.board.set(0, 0, Cell::Garbage);
    assert!(!is_practice(plain.clone(), false) && is_practice(plain.clone(), true));
    assert!(is_practice(Setup { coach: Coach::Show, ..plain }, false) && is_practice(arranged, false));
}

#[test]
fn any_date_is_shown_as_year_month_and_day() {
    // Noon on the 15th is in the same month in every time zone.
    assert!(Date::local(1_768_478_400).to_string().starts_with("2026-01-1"));
    assert_eq!([i64::MIN, i64::MAX].map(|unix_s| Date::local(unix_s).to_string().len()), [10, 10]);
}

#[test]
fn a_game_that_was_continued_is_as_new_as_its_end() {
    let (mut records, mut continued) = (Records::default(), game(1, SPRINT, Finish::Left, 0, 0));
    continued.details.ended_unix_s = 9;
    [continued, game(5, SPRINT, Finish::Left, 0, 0)].into_iter().for_each(|game| _ = records.add(game));
    assert_eq!(ids(records.latest()), [1, 5]);
}
