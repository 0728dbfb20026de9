use super::*;

fn classic(rows: &[&str], queue: &str) -> Table {
    Table::dealing(setup(Mode::CLASSIC, rows), queue)
}

#[test]
fn pieces_appear_upside_down_inside_the_well() {
    assert_eq!(classic(&[], "L").play("hard").board(), ["...LLL....", "...L......"]);
    for queue in ["I", "O", "T", "S", "Z", "J", "L"] {
        assert_eq!(classic(&[], queue).cells()[3].1, 19, "{queue}");
    }
}

#[test]
fn there_are_no_kicks_half_turns_or_hold() {
    let mut table = classic(&[], "TO");
    let against_the_wall = table.play("ccw left*5").cells();
    assert_eq!(table.play("cw ccw flip hold").cells(), against_the_wall);
}

#[test]
fn every_line_takes_three_milliseconds_off_the_fall() {
    assert_eq!([0, 1, 116, 117, u32::MAX].map(|lines| CLASSIC.row_us(1, lines, 0) / 1000), [400, 397, 52, 50, 50]);
    let mut table = classic(&["XXX....XXX"], "II");
    assert_eq!(table.play("hard wait:396").row(), 19);
    assert_eq!(table.play("wait:1").row(), 18);
}

#[test]
fn a_piece_locks_on_the_step_that_cannot_fall_whatever_is_pressed() {
    let mut table = classic(&[], "TO");
    assert_eq!(table.play("sonic wait:200 left soft wait:199").pieces(), 0);
    assert_eq!(table.play("wait:1").pieces(), 1);
}

#[test]
fn only_lines_and_hard_drops_score() {
    let mut table = classic(&["XXXXXXXXX."; 8], "II");
    table.play("cw right*4 sonic hard cw right*4 hard");
    assert_eq!(table.game().stats().score, 800 + 800 + 2 * 17);
}

#[test]
fn pieces_are_drawn_evenly_and_may_repeat() {
    let mut queue = queue::Queue::new(&Start { seed: 5, ..Start::default() }, CLASSIC.randomiser);
    let dealt: Vec<_> = std::iter::from_fn(|| queue.take()).take(7000).collect();
    for piece in Piece::ALL {
        assert!((900..1100).contains(&dealt.iter().filter(|&&other| other == piece).count()), "{piece:?}");
    }
    assert!(dealt.windows(3).any(|run| run[0] == run[1] && run[1] == run[2]));
}
