use super::*;

#[test]
fn gravity_follows_the_curve_up_to_twenty_rows_a_frame() {
    for level in 1..=18 {
        let seconds = (0.8 - 0.007 * f64::from(level - 1)).powf(f64::from(level - 1));
        assert!((f64::from(GUIDELINE.row_us(level, 0, 0)) - seconds * 1e6).abs() <= 0.5, "level {level}");
    }
    assert_eq!([19, 20, 999].map(|level| GUIDELINE.row_us(level, 0, 0)), [833; 3]);
    let mut table = guideline(&[], "T");
    assert_eq!(table.play("wait:999").row(), 19);
    assert_eq!(table.play("wait:1").row(), 18);
}

#[test]
fn a_resting_piece_locks_after_half_a_second() {
    let mut table = guideline(&[], "TO");
    assert_eq!(table.play("sonic wait:499").pieces(), 0);
    assert_eq!(table.play("wait:1").pieces(), 1);
}

#[test]
fn a_shift_restarts_the_delay_and_a_blocked_one_does_not() {
    assert_eq!(guideline(&[], "TO").play("sonic wait:499 left wait:499").pieces(), 0);
    assert_eq!(guideline(&[], "TO").play("left*3 sonic wait:499 left wait:1").pieces(), 1);
}

#[test]
fn the_fifteenth_reset_is_the_last() {
    let mut table = guideline(&[], "TO");
    assert_eq!(table.play("sonic").play(&"left wait:400 right wait:400 ".repeat(7)).pieces(), 0);
    assert_eq!(table.play("left wait:1").pieces(), 1);
}

#[test]
fn a_lower_row_brings_the_resets_back() {
    let mut table = guideline(&["....XX...."], "OO");
    table.play("sonic").play(&"left wait:10 right wait:10 ".repeat(6)).play("left*2 sonic");
    assert_eq!(table.play(&"left wait:400 right wait:400 ".repeat(7)).pieces(), 0);
}

#[test]
fn a_piece_without_resets_does_not_lock_in_the_air() {
    let mut table = guideline(&["....XX...."; 3], "OO");
    table.play("sonic").play(&"left right ".repeat(7)).play("left*2");
    assert_eq!(table.play("wait:900").pieces(), 0);
}

#[test]
fn turning_cannot_put_off_a_lock_for_ever() {
    for queue in ["I", "O", "T", "S", "L"] {
        assert_eq!(guideline(&[], queue).play("sonic").play(&"cw wait:300 ".repeat(60)).pieces(), 1, "{queue}");
    }
}

#[test]
fn hold_works_once_a_piece_and_brings_it_back_unturned() {
    let mut table = guideline(&[], "TOI");
    assert_eq!(table.play("cw left hold hold").game().held(), Some(Piece::T));
    assert_eq!(table.play("hard hold").cells(), guideline(&[], "T").cells());
    assert_eq!(table.game().held(), Some(Piece::I));
}

#[test]
fn a_blocked_spawn_or_a_lock_wholly_above_the_well_ends_the_game() {
    assert_eq!(guideline(&["....X....."; 19], "OO").play("hard").game().ending(), Some(Ending::BlockOut));
    assert_eq!(guideline(&["XXXXXXXXX."; 20], "OO").play("left*4 hard").game().ending(), Some(Ending::LockOut));
    assert_eq!(guideline(&["XXXXXXXXX."; 19], "OO").play("left*4 hard").game().ending(), None);
}

#[test]
fn rows_above_a_clear_come_down_in_order() {
    let mut table = guideline(&["S.........", "XXXXXXXXX.", ".ZZ.......", "XXXXXXXXX."], "I");
    assert_eq!(table.play("cw right*4 hard").board(), ["S........I", ".ZZ......I"]);
    assert_eq!(table.last_lock().rows.iter().map(|row| row.0).collect::<Vec<_>>(), [0, 2]);
}
