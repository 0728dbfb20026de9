//! What differs between revisions, and what rule sets and setups can do that no mode uses yet.

use super::*;

const GAP: [&str; 3] = ["XXXXXXX..X"; 3];

fn at_level(level: u8, revision: u8, handling: Handling, rows: &[&str], queue: &str) -> Table {
    let rules = RuleSet::find("guideline", revision).unwrap();
    Table::dealing(Setup { rules, ..setup(Mode::marathon(level, true), rows).handled(handling) }, queue)
}

#[test]
fn kicks_let_an_i_hover_only_under_revision_1() {
    let hover = "cw wait:100 ccw wait:1900 ccw wait:100 cw wait:1900 ".repeat(20);
    let pieces = |revision| at_level(1, revision, Handling::default(), &[], "I").play("soft*18").play(&hover).pieces();
    assert_eq!([1, 2].map(pieces), [0, 1]);
}

#[test]
fn a_slide_at_20_g_or_under_an_instant_soft_drop_falls_into_the_first_gap() {
    let sliding = Handling { das_ms: 100, arr_ms: 0, soft_drop: SoftDrop::Instant, ..Handling::default() };
    for (level, revision, first, cell) in
        [(20, 2, "", (7, 0)), (1, 2, "+soft", (7, 0)), (18, 2, "", (8, 3)), (20, 1, "", (8, 3))]
    {
        let mut table = at_level(level, revision, sliding, &GAP, "O");
        assert_eq!(table.play(first).play("wait:50 +right wait:100").cells()[0], cell, "{level} {revision}");
    }
}

#[test]
fn at_20_g_a_piece_rests_as_it_spawns_but_a_held_turn_comes_first() {
    let handling = Handling { initial_actions: true, ..Handling::default() };
    let mut table = at_level(19, 2, handling, &["XXXXX.XXXX"; 6], "OI");
    assert_eq!(table.row(), 6);
    assert_eq!(table.play("left*4 +cw hard").cells(), [(5, 0), (5, 1), (5, 2), (5, 3)]);
}

#[test]
fn a_turn_held_through_resuming_acts_from_revision_2_on() {
    let handling = Handling { initial_actions: true, ..Handling::default() };
    let rotation = |revision| {
        let mut table = at_level(1, revision, handling, &[], "T");
        table.play("wait:10").send(Input::Resume(1000)).play("+cw wait:1000").game().active().unwrap().rotation
    };
    assert_eq!([1, 2].map(rotation), [Rotation::North, Rotation::East]);
}

#[test]
fn the_jstris_half_turn_tries_two_offsets() {
    let turned = |kicks| {
        let mut table =
            at_level(1, 2, Handling { kicks, ..Handling::default() }, &["..X.X.....", "X.X.......", "X.XXX....."], "J");
        let from = Placement { piece: Piece::J, rotation: Rotation::East, x: 0, y: 0 };
        GUIDELINE.turns(kicks, table.play("").game().board(), from, Turn::Half).next().map(|(_, kick)| kick)
    };
    assert!(turned(Kicks::Srs) > Some(1) && turned(Kicks::Jstris).is_none());
}

#[test]
fn a_soft_drop_keeps_to_its_least_speed_until_gravity_outruns_it() {
    let handling = Handling { soft_drop: SoftDrop::Times(6), soft_drop_min_rows: 18, ..Handling::default() };
    let fallen = |level| 18 - at_level(level, 2, handling, &[], "T").play("+soft wait:500").row();
    assert_eq!([1, 7].map(fallen), [9, 15]);
}

#[test]
fn delays_hold_back_the_next_piece_while_the_clock_runs() {
    const SLOW: RuleSet = RuleSet { entry_delay_ms: 100, clear_delay_ms: 300, ..GUIDELINE };
    let mut table = Table::dealing(Setup { rules: &SLOW, ..setup(ENDLESS, &["XXX....XXX"]) }, "IOT");
    for delay_ms in [400, 100] {
        assert_eq!(table.play(&format!("hard wait:{} hard", delay_ms - 1)).game().active(), None);
        assert!(table.play("wait:1").game().active().is_some());
    }
    assert_eq!((table.pieces(), table.game().stats().time_ms), (2, 500));
}

#[test]
fn a_game_starts_from_a_given_queue_and_hold_and_goes_on_from_its_seed() {
    let mut setup = ENDLESS.setup(1);
    let seeds_first = Table::new(setup.clone()).game().active().unwrap().piece;
    (setup.start.queue, setup.start.hold) = (vec![Piece::S, Piece::S], Some(Piece::L));
    let mut table = Table::new(setup);
    assert_eq!(table.game().previews()[..2], [Piece::S, seeds_first]);
    assert_eq!((table.play("hold").game().active().unwrap().piece, table.game().held()), (Piece::L, Some(Piece::S)));
}
