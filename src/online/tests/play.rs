//! Two honest games.

use super::*;
use crate::{
    allocations,
    online::{
        protocol::Tally,
        round::{Outbox, Round},
    },
    rules::well::{Arena, Driver, Finish, Goal, Handling, LEAGUE, Seat, Setup, Speed},
};

#[test]
fn both_sides_record_the_same_match_under_delay_and_loss() {
    for (seed, rules, wins) in [(1, &GUIDELINE, 1), (2, &LEAGUE, 2)] {
        let mut table = Table::playing(rules, wins, seed).with_bots();
        let arena = table.finish().play_to_end();
        assert_eq!((arena.winner(), arena.wins()[HOST], arena.setup().rules), (Some(HOST), wins, rules));
        assert!(arena.totals(HOST).attack > 5 && arena.totals(GUEST).pieces > 5);
        let won = Tally { games: 1, wins: 1, ..Tally::default() };
        assert_eq!(table.sides.each_ref().map(Protocol::tally), [won, Tally { wins: 0, losses: 1, ..won }]);
        assert_eq!(table.sides.each_ref().map(Protocol::peer_name), ["GUEST", "ADA"]);
    }
}

#[test]
fn mashed_keys_make_the_same_replay_whatever_the_network_does() {
    for seed in 0..24 {
        let (mut random, mut table) = (Random::new(seed), Table::new(Terms::new(&LEAGUE, 2, None), seed));
        table.wires = [0, 1].map(|seat| Wire::new(random.below(400) as u64, random.below(20), seed + seat));
        table.frame_ms = 1 + random.below(60) as u64;
        table.start();
        while table.replays.iter().any(Vec::is_empty) {
            table.sides[random.below(2)].steer(Action::ALL[random.below(8)], random.below(3) > 0);
            if random.below(400) == 0 && table.wires.iter().all(|wire| wire.silent_until_ms + 3000 < table.now_ms) {
                table.wires[random.below(2)].silent_until_ms = table.now_ms + random.below(5000) as u64;
            }
            table.step();
            assert_eq!(table.endings(), [None, None], "seed {seed}");
        }
        assert!(table.finish().play_to_end().is_over());
    }
}

#[test]
fn ones_own_well_is_on_every_tick_what_it_would_be_offline() {
    let mut table = Table::new(Terms::new(&GUIDELINE, 1, None), 3);
    table.frame_ms = 1;
    table.run(1000);
    let handling = Handling { das_ms: 90, arr_ms: 7, ..Handling::default() };
    table.sides.iter_mut().for_each(|side| side.get_ready(handling, Mode::VERSUS.origin(0)));
    table.run_until(|table| table.sides[GUEST].round().is_some_and(|round| round.own_tick() == 1));
    let (mut offline, mut random) = (Game::new(table.sides[GUEST].arena().unwrap().setup(), GUEST), Random::new(3));
    offline.tick();
    for ms in 0..7000 {
        if ms == 3000 {
            table.wires.iter_mut().for_each(|wire| wire.silent_until_ms = table.now_ms + 2000);
        }
        if random.below(60) == 0 {
            let action = Action::ALL[random.below(8)];
            let down = !offline.is_down(action);
            table.sides[GUEST].steer(action, down);
            if down { offline.press(action) } else { offline.release(action) }
        }
        table.step();
        offline.tick();
        offline.take_events();
        assert!(*table.well(GUEST) == offline, "after {ms} ms");
    }
    assert!(offline.stats().keys > 30);
}

#[test]
fn the_other_well_neither_stops_nor_jumps_when_packets_are_lost() {
    let mut table = Table::playing(&GUIDELINE, 1, 4);
    table.frame_ms = 16;
    table.run(2000);
    let pictured = |table: &Table| table.sides[HOST].round().unwrap().pictured_tick();
    let mut steps = Vec::new();
    for _ in 0..60_000 / 16 {
        let before = pictured(&table);
        table.step();
        steps.push(pictured(&table) - before);
    }
    let [least, most] = [steps.iter().min(), steps.iter().max()].map(|ticks| *ticks.unwrap());
    assert!(least >= 1 && most <= 48, "{least} to {most} ticks a frame");
    assert!(table.sides[HOST].round().unwrap().own_tick() - pictured(&table) < 1000);
    assert!((150..250).contains(&table.sides[HOST].ping_ms().unwrap()));
}

#[test]
fn five_seconds_of_silence_are_noticed_and_change_nothing() {
    let mut table = Table::playing(&GUIDELINE, 1, 5).with_bots();
    table.run(9000);
    assert_eq!(table.sides[HOST].grace_ms(), None);
    table.wires.iter_mut().for_each(|wire| wire.silent_until_ms = table.now_ms + 5000);
    let pieces = table.well(HOST).stats().pieces;
    table.run(4000);
    assert!(table.sides.iter().all(|side| side.grace_ms().is_some_and(|ms| (9500..=10_000).contains(&ms))));
    assert!(table.well(HOST).stats().pieces > pieces + 2);
    table.run(1500);
    assert_eq!(table.sides.each_ref().map(Protocol::grace_ms), [None; 2]);
    assert_eq!(table.finish().play_to_end().winner(), Some(HOST));
}

#[test]
fn an_outage_of_almost_ten_seconds_is_outlasted_in_every_phase_though_its_end_is_noticed_late() {
    for step in 0..24 {
        let mut table = Table::new(Terms::new(&GUIDELINE, 2, None), step);
        table.wires = [0, 1].map(|seat| Wire::new(150, 10, step + seat));
        let cut_ms = step * 450;
        while table.replays.iter().any(Vec::is_empty) {
            if (cut_ms..cut_ms + table.frame_ms).contains(&table.now_ms) {
                table.wires.iter_mut().for_each(|wire| wire.silent_until_ms = table.now_ms + 9999 + 2000);
            }
            table.sides.iter_mut().for_each(|side| side.get_ready(bot::HANDLING, Mode::VERSUS.origin(0)));
            table.drop_piece(GUEST);
            table.step();
            assert_eq!(table.endings(), [None, None], "cut after {cut_ms} ms");
        }
        assert_eq!(table.finish().play_to_end().wins(), [2, 0]);
    }
}

#[test]
fn a_peer_that_is_gone_ends_the_match_after_fourteen_seconds_with_a_replay() {
    let mut table = Table::playing(&GUIDELINE, 1, 6).with_bots();
    table.run(6000);
    table.wires.iter_mut().for_each(|wire| wire.silent_until_ms = u64::MAX);
    table.run(13_500);
    assert_eq!(table.endings(), [None, None]);
    table.run(500);
    assert_eq!(table.endings(), [Some(Cause::Silent), Some(Cause::Silent)]);
    for [replay] in table.replays.map(|replays| <[_; 1]>::try_from(replays).unwrap()) {
        replay.verify().unwrap();
        let arena = replay.play_to_end();
        assert!(arena.finish(HOST) == Finish::Left && arena.totals(HOST).pieces > 2);
    }
}

#[test]
fn leaving_gives_up_the_match_and_both_keep_the_same_replay() {
    for in_break in [false, true] {
        let mut table = Table::playing(&GUIDELINE, 3, 7);
        table.run(3000);
        while in_break && table.sides[HOST].round().is_some() {
            table.drop_piece(GUEST);
            table.step();
        }
        table.run(1000);
        table.sides[HOST].leave();
        assert_eq!(table.finish().play_to_end().winner(), Some(GUEST));
        assert_eq!(table.endings(), [Some(Cause::Quit), Some(Cause::GaveUp)]);
    }
}

#[test]
fn leaving_before_go_keeps_nothing() {
    let mut table = Table::playing(&GUIDELINE, 1, 7);
    table.sides[GUEST].leave();
    table.run(1000);
    assert!(table.endings()[HOST] == Some(Cause::Left) && table.replays.iter().all(Vec::is_empty));
}

#[test]
fn a_series_takes_one_seed_a_game_and_ends_by_itself() {
    let mut table = Table::new(Terms::new(&GUIDELINE, 1, Some(3)), 40);
    for (seed, loser) in [(40, HOST), (41, GUEST), (42, GUEST)] {
        table.start();
        while table.sides[loser].round().is_some() {
            table.drop_piece(loser);
            table.step();
        }
        let arena = table.finish().play_to_end();
        assert_eq!((arena.setup().start.seed, arena.winner()), (seed, Some(1 - loser)));
    }
    assert_eq!(table.endings(), [Some(Cause::Done), Some(Cause::Done)]);
    assert_eq!(table.sides[HOST].tally(), Tally { games: 3, wins: 2, losses: 1, draws: 0 });
}

#[test]
fn wells_that_end_on_one_tick_draw_the_round() {
    for series in [Some(1), None] {
        let mut table = Table::new(Terms::new(&GUIDELINE, 1, series), 8);
        (table.wires, table.frame_ms) = ([0, 1].map(|_| Wire::new(0, 0, 0)), 1);
        table.start();
        table.run(2000);
        // The same keys on the same tick of each side's own clock.
        let ticks = [HOST, GUEST].map(|seat| table.well(seat).stats().time_ms);
        let first = usize::from(ticks[GUEST] > ticks[HOST]);
        (0..20).for_each(|_| table.drop_piece(first));
        table.run(ticks[HOST].abs_diff(ticks[GUEST]).into());
        (0..20).for_each(|_| table.drop_piece(1 - first));
        if series.is_none() {
            table.run(5000);
            (0..20).for_each(|_| table.drop_piece(HOST));
        }
        let winners: Vec<_> = table.finish().play_to_end().rounds().map(|round| round.winner).collect();
        assert_eq!(winners, if series.is_some() { vec![None] } else { vec![None, Some(GUEST)] });
        assert_eq!(table.sides[GUEST].tally().draws, series.unwrap_or(0));
    }
}

#[test]
fn a_round_is_drawn_after_ten_minutes() {
    let seats = [Seat::default(), Seat { driver: Driver::Remote, ..Seat::default() }].into();
    let weightless = Setup { speed: Speed::Chosen(0), seats, ..Setup::new(Goal::Rounds(1)) };
    let (mut round, mut out) = (Round::new(Arena::new(weightless), HOST, 0, 0), Outbox::default());
    let check = crate::online::track::check(&round.arena.games()[GUEST]);
    let verdict = (1..=61).find_map(|step: u32| {
        round.advance((step * 10_000).into(), 0, &mut out).unwrap();
        round.hear_report(step * 10_000, check, &mut out).unwrap();
        round.decide(&mut out)
    });
    assert_eq!(verdict.map(|verdict| (verdict.tick, verdict.is_drawn)), Some((600_000, true)));
}

#[test]
fn a_key_that_is_held_through_the_break_is_held_in_the_next_round() {
    let mut table = Table::playing(&GUIDELINE, 2, 9);
    table.run(2000);
    (0..20).for_each(|_| table.drop_piece(GUEST));
    table.sides[HOST].steer(Action::Left, true);
    table.run(6000);
    assert!(table.well(HOST).is_down(Action::Left) && !table.well(GUEST).is_down(Action::HardDrop));
    (0..20).for_each(|_| table.drop_piece(GUEST));
    assert_eq!(table.finish().play_to_end().wins(), [2, 0]);
}

#[test]
fn steady_play_allocates_nothing() {
    let Table { sides: [mut host, mut guest], now_ms, .. } = {
        let mut table = Table::new(Terms::new(&LEAGUE, 1, None), 1);
        table.wires = [0, 1].map(|_| Wire::new(0, 0, 0));
        table.start();
        table.run(2000);
        table.wires[GUEST].flying.drain(..).for_each(|(_, message)| table.sides[HOST].hear(message));
        table
    };
    let before = allocations::so_far();
    for frame in 1..300 {
        for side in [&mut host, &mut guest] {
            side.advance(now_ms + frame * 16);
            side.steer(Action::ALL[frame as usize % 8], frame % 5 == 0);
            side.take_events();
        }
        host.take_messages().for_each(|message| guest.hear(message));
        guest.take_messages().for_each(|message| host.hear(message));
    }
    assert_eq!((allocations::so_far() - before, host.ending(), host.round().is_some()), (0, None, true));
}
