use super::*;

fn league(rows: &[&str], queue: &str) -> Table {
    Table::dealing(Setup { rules: &LEAGUE, ..setup(Mode::versus(0), rows) }, queue)
}

fn parts(clear: Clear, clock_ms: u32) -> Vec<u8> {
    LEAGUE.attack.of(clear, clock_ms).attacks().collect()
}

fn clear(lines: u8, spin: Spin, combo: u16) -> Clear {
    Clear { lines, spin, combo, ..Clear::default() }
}

fn attack(rows: u8, gap: u8) -> Input {
    Input::Garbage { rows, gap: Some(gap) }
}

#[test]
fn a_combo_multiplies_the_clear_and_gives_singles_a_floor() {
    assert_eq!(parts(Clear { back_to_back: 9, ..clear(2, Spin::Full, 2) }, 0), [7]);
    assert_eq!(parts(Clear { back_to_back: 1, ..clear(1, Spin::Mini, 0) }, 0), [1]);
    let singles = [1, 2, 5, 6, 15, 16, 42, 43].map(|combo| LEAGUE.attack.of(clear(1, Spin::None, combo), 0).rows());
    assert_eq!(singles, [0, 1, 1, 2, 2, 3, 3, 4]);
}

#[test]
fn a_chain_of_five_or_more_ends_in_a_surge_of_three_parts() {
    let ending = |ended_chain| parts(Clear { ended_chain, ..clear(2, Spin::None, 1) }, 0);
    assert_eq!([4, 5, 6, 8].map(ending), [vec![1], vec![1, 1, 2, 1], vec![2, 2, 1, 1], vec![2, 2, 3, 1]]);
}

#[test]
fn a_perfect_clear_is_difficult_and_adds_a_part_of_its_own() {
    let mut chain = Chain { clears_in_a_row: 0, difficult_clears: 1 };
    assert_eq!(parts(chain.advance(&LEAGUE, 1, Spin::None, true), 0), [1, 5]);
    assert_eq!(chain.difficult_clears, 2);
}

#[test]
fn only_spins_and_four_lines_gain_a_row_from_garbage() {
    let dug = |lines, spin| LEAGUE.attack.of(Clear { dug: true, ..clear(lines, spin, 0) }, 0).rows();
    assert_eq!([dug(4, Spin::None), dug(1, Spin::Mini), dug(3, Spin::None)], [5, 1, 2]);
}

#[test]
fn gravity_grows_after_two_minutes_and_attacks_after_three() {
    let row_us = [120_999, 121_000, 180_000, u32::MAX].map(|clock_ms| LEAGUE.row_us(1, 0, clock_ms));
    assert_eq!(row_us, [833_333, 709_219, 72_463, 833]);
    assert_eq!([211_999, 212_000].map(|clock_ms| parts(clear(4, Spin::None, 0), clock_ms)), [[4], [5]]);
    let huge = LEAGUE.attack.of(clear(3, Spin::Full, 8), 3_600_000);
    assert_eq!((huge.rows(), huge.attacks().next()), (510, Some(255)));
}

#[test]
fn any_piece_that_is_stuck_after_a_turn_is_a_mini() {
    let (rows, moves) = (["XXXX..XXXX", "XXX..XXXXX"], "cw left sonic cw hard");
    assert_eq!(league(&rows, "S").play(moves).last_lock().clear.spin, Spin::Mini);
    let under_guideline = guideline(&rows, "S").play(moves).last_lock().clear;
    assert_eq!((under_guideline.lines, under_guideline.spin), (2, Spin::None));
    assert_eq!(league(&[], "S").play(moves).last_lock().clear.spin, Spin::None);
}

#[test]
fn garbage_travels_for_333_ms() {
    let received = |wait| league(&[], "OO").send(attack(3, 0)).play(wait).play("hard").last_lock().received;
    assert_eq!(["wait:332", "wait:333"].map(received), [0, 3]);
}

#[test]
fn eight_rows_rise_at_once_and_the_rest_keep_their_gap() {
    let mut table = league(&[], "III");
    table.send(attack(6, 0)).send(Input::Garbage { rows: 5, gap: None }).play("wait:333 hard");
    assert_eq!((table.last_lock().received, table.game().ready_garbage()), (8, 3));
    let rows = *table.play("hard").game().board().bits();
    assert!(rows[..5].iter().all(|&row| row == rows[0]) && rows[5..11] == [0b11_1111_1110; 6]);
}

#[test]
fn the_first_fourteen_locks_cancel_double_until_more_has_been_sent_than_waits() {
    let left_of = |waiting, sent_before, lock_number| {
        let mut garbage = garbage::Garbage::new(&LEAGUE.delivery, Barrage::default(), 0);
        garbage.cancel(Parts([sent_before, 0, 0, 0, 0]), 1);
        garbage.receive(waiting, None, 0);
        (garbage.cancel(Parts([0, 0, 0, 4, 0]), lock_number).rows(), garbage.waiting_rows())
    };
    assert_eq!(
        [left_of(9, 0, 14), left_of(9, 0, 15), left_of(9, 10, 2), left_of(3, 0, 2)],
        [(0, 1), (0, 5), (0, 5), (1, 0)]
    );
}

#[test]
fn each_part_arrives_as_an_attack_of_its_own() {
    let mut table = league(&["XXXXXXXXX."; 4], "II");
    table.play("cw right*4 hard");
    assert!(table.arena.games()[1].incoming().iter().map(|attack| attack.rows).eq([5, 5]));
}

#[test]
fn the_figures_are_in_hundredths_and_zero_at_the_start() {
    let figures = |stats: Stats| [stats.apm(), stats.app(), stats.vs()];
    let stats = Stats { time_ms: 7000, attack: 5, pieces: 9, garbage_cleared: 2, ..Stats::default() };
    assert_eq!([figures(stats), figures(Stats::default())], [[4285, 55, 10_000], [0; 3]]);
}

/// Rows that cannot be cleared, with these on top.
fn on_rows<'a>(rows: usize, top: &[&'a str]) -> Vec<&'a str> {
    [top, &vec!["X.XXXXXXXX"; rows]].concat()
}

#[test]
fn a_piece_appears_on_row_21_and_steps_down_if_it_can() {
    assert_eq!([0, 20, 21].map(|rows| league(&on_rows(rows, &[]), "T").row()), [20, 20, 21]);
    assert_eq!(league(&on_rows(22, &[]), "T").game().ending(), Some(Ending::BlockOut));
}

#[test]
fn a_lock_above_the_well_ends_nothing_and_garbage_still_rises() {
    let mut table = league(&on_rows(20, &[]), "OT");
    table.send(attack(1, 0)).play("wait:333 right*4 hard");
    assert_eq!((table.game().ending(), table.last_lock().received, table.row()), (None, 1, 21));
}

#[test]
fn only_after_a_clear_is_a_blocked_piece_lifted_and_so_is_one_from_hold() {
    // The I has no room, but the O has, and it clears one row in the slot beside the tower.
    let rows = on_rows(19, &["...X......", "...X......", "...X......", "...X......", "XXXX..XXXX"]);
    let mut table = league(&rows, "OITL");
    assert_eq!((table.play("hard").last_lock().clear.lines, table.row()), (1, 23));
    assert_eq!(table.play("hold").row(), 23);
    table.play("left right right*4 hard");
    assert_eq!(table.last_lock().fault.as_ref().map(|fault| fault.extra_presses), Some(5));
    assert_eq!(table.game().ending(), Some(Ending::BlockOut));
}

#[test]
fn a_piece_is_lifted_no_further_than_the_field_goes() {
    let rows = on_rows(19, &[&["...X......"; 20][..], &["XXXX..XXXX"]].concat());
    assert_eq!(league(&rows, "OI").play("hard").row(), 39);
    assert_eq!(league(&rows, "OJ").play("hard").game().ending(), Some(Ending::BlockOut));
}

#[test]
fn revision_1_keeps_the_guidelines_ceiling() {
    let old = |rows: &[&str], queue| {
        Table::dealing(Setup { rules: RuleSet::find("league", 1).unwrap(), ..setup(Mode::versus(0), rows) }, queue)
    };
    assert_eq!(old(&[], "T").row(), 19);
    assert_eq!(old(&on_rows(20, &[]), "OT").play("right*4 hard").game().ending(), Some(Ending::LockOut));
    let tower = on_rows(19, &["...X......", "...X......", "XXXX..XXXX"]);
    assert_eq!(old(&tower, "OI").play("hard").game().ending(), Some(Ending::BlockOut));
}
