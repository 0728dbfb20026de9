use super::*;

#[test]
fn pieces_appear_flat_with_their_lowest_cells_on_the_top_visible_row() {
    assert_eq!(guideline(&[], "I").cells(), [(3, 19), (4, 19), (5, 19), (6, 19)]);
    assert_eq!(guideline(&[], "O").cells(), [(4, 19), (5, 19), (4, 20), (5, 20)]);
    assert_eq!(guideline(&[], "J").cells(), [(3, 19), (4, 19), (5, 19), (3, 20)]);
    assert_eq!(guideline(&["....X....."; 20], "T").row(), 20);
}

#[test]
fn turns_that_add_up_to_a_circle_change_nothing() {
    for queue in ["I", "O", "T", "S", "Z", "J", "L"] {
        for moves in ["cw*4", "ccw*4", "flip*2", "cw ccw", "cw cw flip"] {
            assert_eq!(guideline(&[], queue).play(moves).cells(), guideline(&[], queue).cells(), "{queue} {moves}");
        }
    }
}

#[test]
fn a_piece_kicks_off_the_wall_and_the_floor() {
    assert_eq!(guideline(&[], "T").play("cw left*5 ccw hard").board(), [".T........", "TTT......."]);
    assert_eq!(guideline(&[], "T").play("sonic cw").cells(), [(3, 0), (3, 1), (4, 1), (3, 2)]);
    assert_eq!(guideline(&[], "I").play("sonic cw").cells(), [(6, 0), (6, 1), (6, 2), (6, 3)]);
}

#[test]
fn a_turn_with_no_room_does_nothing() {
    let mut table = guideline(&["XXXXXXXXX."; 8], "I");
    let before = table.play("cw right*4 sonic").cells();
    table.events.clear();
    assert_eq!(table.play("cw ccw").cells(), before);
    assert_eq!(table.events, []);
}

#[test]
fn srs_plus_kicks_the_i_alike_to_either_side_and_srs_does_not() {
    let is_symmetric = |kicks: Kicks| {
        (0..4).all(|from| {
            let mirrored = kicks.offsets(Piece::I, Rotation::ALL[(4 - from) % 4], Turn::CounterClockwise);
            let offsets = kicks.offsets(Piece::I, Rotation::ALL[from], Turn::Clockwise);
            offsets.iter().map(|&(dx, dy)| (-dx, dy)).eq(mirrored.iter().copied())
        })
    };
    assert!(is_symmetric(Kicks::SrsPlus));
    assert!(!is_symmetric(Kicks::Srs));
}

#[test]
fn the_kick_table_follows_the_handling() {
    let column_after_turning = |kicks| {
        let handling = Handling { kicks, ..Handling::default() };
        Table::dealing(setup(ENDLESS, &[".....X...."; 3]).handled(handling), "I").play("sonic cw").column()
    };
    assert_eq!(column_after_turning(Kicks::Srs), 3);
    assert_eq!(column_after_turning(Kicks::SrsPlus), 6);
}

#[test]
fn a_half_turn_kicks_up_from_the_floor_and_out_from_the_wall() {
    assert_eq!(guideline(&[], "T").play("sonic flip").cells(), [(4, 0), (3, 1), (4, 1), (5, 1)]);
    assert_eq!(guideline(&[], "T").play("cw left*5 flip").cells(), [(1, 18), (0, 19), (1, 19), (1, 20)]);
}

#[test]
fn the_i_tries_only_two_offsets_in_a_half_turn() {
    assert_eq!(Kicks::Srs.offsets(Piece::I, Rotation::East, Turn::Half), [(0, 0), (1, 0)]);
}

const DOUBLE_SLOT: [&str; 3] = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"];

#[test]
fn a_t_turned_into_a_slot_is_a_full_spin() {
    let mut table = guideline(&DOUBLE_SLOT, "T");
    let clear = table.play("cw sonic cw hard").last_lock().clear;
    assert_eq!((clear.spin, clear.lines), (Spin::Full, 2));
    assert_eq!(table.board(), ["XXXX......"]);
}

#[test]
fn a_blocked_shift_keeps_the_spin_and_a_fall_loses_it() {
    assert_eq!(guideline(&DOUBLE_SLOT, "T").play("cw sonic cw left hard").last_lock().clear.spin, Spin::Full);
    assert_eq!(guideline(&DOUBLE_SLOT, "T").play("cw hard").last_lock().clear.spin, Spin::None);
}

#[test]
fn a_spin_with_one_front_corner_is_a_mini() {
    let clear = guideline(&[".XXXXXXXXX"], "T").play("left*3 sonic cw hard").last_lock().clear;
    assert_eq!((clear.spin, clear.lines), (Spin::Mini, 1));
}

#[test]
fn the_fifth_kick_makes_a_triple_and_promotes_a_mini() {
    let triple = ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"];
    let clear = guideline(&triple, "T").play("sonic left*2 cw hard").last_lock().clear;
    assert_eq!((clear.spin, clear.lines), (Spin::Full, 3));

    let one_front_corner = ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X..XXXXXXX"];
    assert_eq!(guideline(&one_front_corner, "T").play("sonic left*2 cw hard").last_lock().clear.spin, Spin::Full);
}

#[test]
fn only_the_t_spins() {
    let board = Board::from_text(&["X.X.......", "..........", "X.X......."]).unwrap();
    for piece in Piece::ALL {
        let spin = Spin::after_turn(&board, Placement { piece, rotation: Rotation::North, x: 0, y: 0 }, false);
        assert_eq!(spin == Spin::Full, piece == Piece::T);
    }
}
