use super::*;

fn quick() -> Handling {
    Handling { das_ms: 100, arr_ms: 0, ..Handling::default() }
}

#[test]
fn a_held_direction_shifts_at_once_then_after_das_then_every_arr() {
    let mut table = handled(Handling::default(), "O");
    let columns = ["+left", "wait:166", "wait:1", "wait:32", "wait:1"].map(|moves| table.play(moves).column());
    assert_eq!(columns, [3, 3, 2, 2, 1]);
}

#[test]
fn arr_zero_slides_to_the_wall() {
    let mut table = handled(quick(), "O");
    assert_eq!(table.play("+right wait:99").column(), 5);
    assert_eq!(table.play("wait:1").column(), 8);
}

#[test]
fn the_newest_direction_wins_and_the_older_keeps_its_charge() {
    let mut table = handled(quick(), "O");
    assert_eq!(table.play("+left wait:150 +right wait:50").column(), 1);
    assert_eq!(table.play("-right wait:1").column(), 0);
}

#[test]
fn das_cancel_makes_the_older_direction_charge_again() {
    let mut table = handled(Handling { das_cancel: true, ..quick() }, "O");
    assert_eq!(table.play("+left wait:150 +right wait:50 -right wait:99").column(), 1);
    assert_eq!(table.play("wait:1").column(), 0);
}

#[test]
fn charge_carries_to_the_next_piece_once_dcd_has_passed() {
    assert_eq!(handled(quick(), "OO").play("+left wait:150 hard wait:1").column(), 0);
    let mut table = handled(Handling { dcd_ms: 50, ..quick() }, "OO");
    assert_eq!(table.play("+left wait:150 hard wait:49").column(), 4);
    assert_eq!(table.play("wait:1").column(), 0);
}

#[test]
fn a_turn_suspends_repeating_for_dcd() {
    let mut table = handled(Handling { dcd_ms: 50, ..quick() }, "T");
    assert_eq!(table.play("+left wait:150 cw wait:49").column(), 1);
    assert_eq!(table.play("wait:1").column(), 0);
}

#[test]
fn soft_drop_moves_a_row_at_once_and_then_multiplies_gravity() {
    let mut table = handled(Handling::default(), "T");
    assert_eq!(
        ["wait:990 +soft", "wait:49", "wait:1", "-soft wait:999"].map(|it| table.play(it).row()),
        [18, 18, 17, 17]
    );
}

#[test]
fn instant_soft_drop_reaches_the_floor_without_locking() {
    let mut table = handled(Handling { soft_drop: SoftDrop::Instant, ..quick() }, "T");
    assert_eq!((table.play("+soft").row(), table.pieces()), (0, 0));
}

#[test]
fn a_hard_drop_just_after_a_lock_by_itself_is_ignored() {
    assert_eq!(handled(quick(), "TOI").play("sonic wait:619 hard").pieces(), 1);
    assert_eq!(handled(quick(), "TOI").play("sonic wait:620 hard").pieces(), 2);
    assert_eq!(handled(quick(), "TOI").play("hard hard").pieces(), 2);
}

#[test]
fn held_turn_hold_and_hard_drop_keys_act_once() {
    let mut table = handled(quick(), "TOLI");
    table.play("+hold +cw +hard +hard wait:500");
    assert_eq!((table.pieces(), table.cells()), (1, guideline(&[], "L").cells()));
}

#[test]
fn initial_actions_apply_held_keys_to_a_new_piece() {
    let handling = Handling { initial_actions: true, ..quick() };
    assert_eq!(handled(handling, "OT").play("+cw hard").cells(), guideline(&[], "T").play("cw").cells());
    let mut table = handled(handling, "TOI");
    assert_eq!(table.play("+hold +ccw hard").cells(), guideline(&[], "T").play("ccw").cells());
    assert_eq!(table.game().held(), Some(Piece::I));
}

fn counting_down(handling: Handling) -> Table {
    Table::dealing(Setup { countdown_ms: 1500, ..setup(ENDLESS, &[]).handled(handling) }, "TO")
}

#[test]
fn a_press_at_go_is_one_cell() {
    let mut table = counting_down(quick());
    assert_eq!(table.play("wait:1500 +left wait:40 -left wait:200").column(), 2);
    assert_eq!(table.game().stats().time_ms, 240);
}

#[test]
fn a_direction_held_through_the_countdown_is_fully_charged() {
    let mut table = counting_down(Handling { dcd_ms: 200, ..quick() });
    assert_eq!(table.play("+left hard cw wait:1500").cells(), guideline(&[], "T").cells());
    assert_eq!(table.play("wait:1").column(), 0);
}

#[test]
fn a_turn_held_through_the_countdown_is_an_initial_action() {
    let mut table = counting_down(Handling { initial_actions: true, ..quick() });
    assert_eq!(table.play("+cw wait:1500").cells(), guideline(&[], "T").play("cw").cells());
}

#[test]
fn resuming_stops_the_piece_and_the_clock_for_a_second() {
    let mut table = guideline(&[], "T");
    table.play("wait:900").send(Input::Resume(1000)).play("wait:1099");
    assert_eq!((table.row(), table.game().stats().time_ms), (19, 999));
}
