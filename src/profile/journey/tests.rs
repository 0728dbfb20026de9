use std::collections::HashSet;

use super::*;
use crate::{
    profile::records::{GameRecord, line},
    rules::well::{Finish, Stats},
};

/// 2027-01-01, a Friday.
const DAY: i32 = 20_819;

pub fn quest(id: &str) -> Quest {
    Quest::Step(steps().iter().position(|step| step.id == id).unwrap())
}

/// The record of a step's own replay.
pub fn gold(index: usize) -> GameRecord {
    GameRecord::of(Quest::Step(index).mode(), &steps()[index].replay().unwrap())
}

fn ended(quest: Quest, finish: Finish, stats: Stats) -> GameRecord {
    GameRecord { mode: quest.mode(), finish, stats, ..gold(0) }
}

#[test]
fn every_step_has_a_replay_that_verifies_and_earns_its_gold() {
    for (index, step) in steps().iter().enumerate() {
        let replay = step.replay().unwrap_or_else(|| panic!("{} has no replay; see docs/journey.md", step.id));
        assert!(replay.verify().is_ok(), "{}", step.id);
        let quest = Mode::of(&replay.origin).and_then(Quest::of);
        assert_eq!(quest, Some(Quest::Step(index)), "{}", step.id);
        assert_eq!(quest.unwrap().medal_for(&replay, &replay.summary()), Some(Medal::Gold), "{}", step.id);
        let example = step.example();
        assert!(example.well_picture().is_some() != example.pit_picture().is_some(), "{}", step.id);
    }
}

#[test]
fn the_journey_goes_through_the_worlds_in_order_and_has_many_kinds_of_step() {
    let count = |pick: &dyn Fn(&Step) -> bool| steps().iter().filter(|step| pick(step)).count();
    assert!(steps().len() >= 30 && steps().is_sorted_by_key(|step| step.world));
    assert!((0..WORLDS.len()).all(|world| (5..=9).contains(&count(&|step| step.world == world))));
    assert!(count(&|step| step.game.is_pit()) >= 6);
    assert!(HashSet::<_>::from_iter(steps().iter().map(|step| step.game.kind_of_goal())).len() >= 8);
    assert_eq!(HashSet::<_>::from_iter(steps().iter().map(|step| &step.id)).len(), steps().len());
}

#[test]
fn the_stored_medals_of_every_released_step_and_of_a_day_still_count() {
    let sample = include_str!("../../../tests/samples/journey-v3.jsonl");
    let records: Vec<_> = sample.lines().map(|text| line::read(text).ok().unwrap()).collect();
    let (progress, quests) = (Progress::of(&records), records.iter().map(|record| Quest::of(record.mode).unwrap()));
    let medals: Vec<_> = quests.clone().map(|quest| progress.standing(quest).medal).collect();
    assert_eq!(medals, [Some(Medal::Gold); 36]);
    assert_eq!(quests.clone().next_back(), Some(Quest::Daily(DAY)));
}

#[test]
fn a_replay_with_other_rules_or_with_help_earns_nothing() {
    let (quest, medal) =
        (quest("rush-hour"), |quest: Quest, replay: &Replay| quest.medal_for(replay, &replay.summary()));
    let replay = quest.step().replay().unwrap();
    let mut easier = replay.clone();
    let AnySetup::Well(setup) = &mut easier.setup else { panic!() };
    setup.objective.as_mut().unwrap().target = Some((crate::rules::Count::Lines, 1));
    let mut helped = replay.clone();
    helped.origin.practice = true;
    assert_eq!([&replay, &easier, &helped].map(|it| medal(quest, it)), [Some(Medal::Gold), None, None]);
}

#[test]
fn a_mark_that_is_met_exactly_earns_its_medal_and_a_race_must_be_finished() {
    use Medal::*;
    let earned = |text: &str, finish, amount: u32| {
        let stats = Stats { time_ms: amount, pieces: amount, score: amount.into(), ..Stats::default() };
        Medals::read(text).unwrap().earned(finish, &stats)
    };
    let raced = [45_000, 45_001, 70_000, 70_001].map(|ms| earned("time finish 70 45", Finish::Won, ms));
    assert_eq!(raced, [Some(Gold), Some(Silver), Some(Silver), Some(Bronze)]);
    assert_eq!([Finish::Lost, Finish::Left].map(|finish| earned("pieces finish 12 6", finish, 1)), [None; 2]);
    assert_eq!(earned("pieces 20 12 6", Finish::Won, 21), None);
    let scored = [99, 100, 299, 300].map(|points| earned("points 100 200 300", Finish::Lost, points));
    assert_eq!(scored, [None, Some(Bronze), Some(Silver), Some(Gold)]);
    assert_eq!(earned("endurance 60 90 120", Finish::Lost, 90_000), Some(Silver));
    for wrong in ["", "time 10 20 30", "points finish 2 3", "points 1 2 2", "speed 1 2 3", "time finish 9999999 1"] {
        assert!(Medals::read(wrong).unwrap_err().starts_with("medals cannot be"), "{wrong}");
    }
}

#[test]
fn a_medal_or_three_failures_open_the_next_step_and_practice_does_neither() {
    let failure = || ended(Quest::Step(1), Finish::Lost, Stats::default());
    let frontier = |records: &[GameRecord]| Progress::of(records).frontier();
    assert_eq!([frontier(&[]), frontier(&[gold(0)]), frontier(&[GameRecord { practice: true, ..gold(0) }])], [0, 1, 0]);
    assert_eq!([2, 3].map(|count| frontier(&[vec![gold(0)], vec![failure(); count]].concat())), [1, 2]);
    // As after a version that put new steps before it.
    assert_eq!(frontier(&[gold(9)]), 10);
    assert_eq!(frontier(&[gold(steps().len() - 1)]), steps().len() - 1);
}

#[test]
fn a_worse_game_takes_no_medal_away() {
    let slow = ended(Quest::Step(0), Finish::Won, Stats { pieces: 90, ..Stats::default() });
    let standing = Progress::of(&[gold(0), slow]).standing(Quest::Step(0));
    assert_eq!((standing.medal, standing.best, standing.games), (Some(Medal::Gold), Some(6), 2));
}

#[test]
fn a_day_has_one_game_for_everyone_and_the_week_has_seven_kinds() {
    let (today, week) = (Quest::Daily(DAY), (DAY..DAY + 7).map(Quest::Daily));
    assert_eq!((today.step().id.as_str(), today.setup().seed()), ("friday", 1_027_883_379));
    assert!(today.origin().keeps_seed && today.origin().name.starts_with("2027-01-01 "));
    assert_ne!(today.setup().seed(), Quest::Daily(DAY + 7).setup().seed());
    assert_eq!(HashSet::<_>::from_iter(week.clone().map(|quest| &quest.step().id)).len(), 7);
    assert!(week.into_iter().all(|day| Quest::of(day.mode()) == Some(day) && Custom::is_name(&day.origin().name)));
    for day in [0, i32::MAX] {
        assert_eq!(Quest::of(Quest::Daily(day).mode()), Some(Quest::Daily(day)));
        assert!(Custom::is_name(&Quest::Daily(day).origin().name));
    }
}

#[test]
fn a_streak_counts_the_days_that_had_a_medal_on_the_day() {
    let won = |day: i32, played: i32| {
        let stats = Stats { score: 999_999, time_ms: 150_000, ..Stats::default() };
        let date = Date { day: Date::numbered(played), ..Date::local(0) };
        GameRecord { date, ..ended(Quest::Daily(day), Finish::Won, stats) }
    };
    let progress =
        Progress::of(&[won(DAY - 4, DAY - 4), won(DAY - 3, DAY), won(DAY - 2, DAY - 2), won(DAY - 1, DAY - 1)]);
    assert_eq!([DAY - 1, DAY, DAY + 1].map(|today| progress.streak(today)), [2, 2, 0]);
    assert!(progress.standing(Quest::Daily(DAY - 3)).medal.is_some());
}

#[test]
fn a_step_with_a_fault_is_refused_by_name_and_a_sound_one_opens_as_a_custom_game() {
    let text = include_str!("../../../assets/journey/110-first-lines.game");
    assert_eq!(crate::profile::custom::CustomGame::read(text, ""), Ok(steps()[0].game.clone()));
    for (from, to, cause) in [
        ("stage: city", "stage: moon", "stage cannot be \"moon\"; use city, reef"),
        ("step: first-lines", "step: First", "step must name it"),
        ("tip:", "hint:", "\"hint\" is no key of a step"),
        ("keys: left", "keys: lift", "keys has \"lift\""),
        ("gravity: 1.2", "gravity: -1", "line 11: gravity cannot be"),
    ] {
        let refusal = Step::read(&text.replace(from, to)).err().unwrap();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn an_example_has_the_pieces_that_gravity_locked_after_its_last_key() {
    let mut recorder = Mode::MARATHON.unsaved_game(Mode::MARATHON.setup(1));
    let (mut games, mut placements) = (Vec::new(), Vec::new());
    for pieces in 0..3 {
        let game = recorder.arena().games()[0].clone();
        placements.push(game.ghost());
        games.push(game);
        while recorder.arena().games()[0].stats().pieces == pieces {
            recorder.advance_to(recorder.arena().tick() + 1);
        }
    }
    let example = Example::of(recorder.replay());
    assert_eq!(Vec::from_iter(games.iter().map(|game| example.placement(game))), placements);
}
