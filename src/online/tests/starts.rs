//! Both sides start each round at the same moment, whatever the network does as it begins.

use super::*;

/// How far the host's round is ahead of the guest's, once the host has played for two seconds.
fn head_start_ms(table: &mut Table) -> i64 {
    table.run_until(|table| {
        table.sides[HOST].round().is_some_and(|round| round.own_tick() > 2000) || table.endings() != [None, None]
    });
    assert_eq!(table.endings(), [None, None]);
    let [hosts, guests] = table.sides.each_ref().map(|side| i64::from(side.round().unwrap().own_tick()));
    hosts - guests
}

#[test]
fn no_outage_as_a_round_starts_gives_a_head_start() {
    let cuts = [&[HOST][..], &[GUEST], &[HOST, GUEST]];
    for (step, cut, is_first_round) in (0..20).flat_map(|step| cuts.map(|cut| (step, cut, step % 2 == 0))) {
        let mut table = Table::new(Terms::new(&GUIDELINE, 2, None), step);
        table.wires = [0, 1].map(|seat| Wire::new(150, 0, step + seat));
        table.get_ready();
        if !is_first_round {
            table.run(3000);
            (0..20).for_each(|_| table.drop_piece(GUEST));
            table.run_until(|table| table.sides[HOST].round().is_none());
            table.run(2400);
        }
        table.run(step * 50);
        cut.iter().for_each(|&seat| table.wires[seat].silent_until_ms = table.now_ms + 4000);
        table.run(4000);
        let ahead_ms = head_start_ms(&mut table);
        assert!(ahead_ms.abs() <= 30, "{ahead_ms} ms after cutting {cut:?} at step {step}");
    }
}

#[test]
fn an_outage_from_the_very_first_ping_gives_none_either() {
    for (seat, outage_ms) in [HOST, GUEST].into_iter().flat_map(|seat| [900, 1400, 4000].map(|ms| (seat, ms))) {
        let mut table = Table::new(Terms::new(&GUIDELINE, 1, None), 1);
        table.wires = [0, 1].map(|seat| Wire::new(20, 0, seat));
        table.wires[seat].silent_until_ms = outage_ms;
        table.get_ready();
        assert!(head_start_ms(&mut table).abs() <= 110, "{outage_ms} ms from seat {seat}");
    }
}

#[test]
fn clocks_that_began_at_different_times_start_together_under_heavy_loss() {
    for seed in 0..20 {
        let mut table = Table::new(Terms::new(&GUIDELINE, 1, Some(1)), seed);
        table.wires = [0, 1].map(|seat| Wire::new(150, 10, 2 * seed + seat));
        table.now_ms = 5000;
        table.sides[seed as usize % 2] = match seed % 2 {
            0 => Protocol::host("", Terms::new(&GUIDELINE, 1, Some(1)), seed, 5000),
            _ => Protocol::guest("", 5000),
        };
        table.get_ready();
        assert!(head_start_ms(&mut table).abs() <= 250, "seed {seed}");
    }
}

#[test]
fn what_the_guest_plays_before_the_host_has_its_answer_does_not_count() {
    let mut table = Table::new(Terms::new(&GUIDELINE, 1, Some(1)), 7).with_bots();
    table.bots.swap(HOST, GUEST);
    table.get_ready();
    table.run_until(|table| table.sides[GUEST].round().is_some());
    table.wires[GUEST].silent_until_ms = table.now_ms + 9000;
    table.run(8900);
    assert!(table.well(GUEST).stats().pieces > 5 && table.sides[HOST].round().is_none());
    table.run_until(|table| table.sides[HOST].round().is_some());
    assert_eq!([HOST, GUEST].map(|seat| table.well(seat).stats().pieces), [0, 0]);
    assert_eq!(table.finish().setup.seed(), 7);
}

#[test]
fn a_link_too_slow_to_match_the_clocks_starts_no_round() {
    let mut table = Table::new(Terms::new(&GUIDELINE, 1, None), 1);
    table.wires = [0, 1].map(|seat| Wire::new(1000, 0, seat));
    table.start();
    assert_eq!(table.endings()[HOST], Some(Cause::TooSlow));
}
