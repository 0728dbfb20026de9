use super::*;

#[test]
fn the_sets_have_the_pieces_and_orientations_that_geometry_gives_them() {
    let count = |set: Set, size: &str| {
        let pieces = set.pieces(size.parse().unwrap());
        (pieces.clone().count(), pieces.map(|piece| piece.shapes().len()).sum::<usize>())
    };
    assert_eq!(Set::ALL.map(|set| count(set, "5x5x10")), [(8, 70), (7, 92), (41, 639)]);
    assert_eq!([count(Set::Extended, "7x3x6").0, count(Set::Extended, "4x7x6").0], [36, 40]);
    let mut shapes: Vec<_> = Piece::all().flat_map(Piece::shapes).map(|shape| &shape.cubes).collect();
    shapes.sort();
    shapes.dedup();
    assert_eq!(shapes.len(), 639, "no piece is another one turned");
}

#[test]
fn a_size_or_set_that_does_not_exist_is_refused_with_those_that_do() {
    assert_eq!(" 7X3 x 18 ".parse(), Size::new(7, 3, 18));
    for text in ["2x5x12", "5x8x12", "5x5x5", "5x5x19", "5x5", "5x5x12x1", "5x5x268", "", "-5x5x12"] {
        assert!(text.parse::<Size>().unwrap_err().to_string().contains("3 to 7 and H from 6 to 18"), "{text}");
    }
    assert_eq!("soma".parse::<Set>().unwrap_err().to_string(), "the sets are flat, basic and extended");
}

#[test]
fn the_top_pushes_a_turned_piece_down_and_the_pivot_with_it() {
    let mut game = game("5x5x12", &[], "I3");
    assert_eq!(game.tap(&[Action::TipNear]).cells(), [[0, 1, 9], [0, 1, 10], [0, 1, 11]]);
    assert_eq!(game.active().unwrap().pivot(), [1, 1, 10]);
}

#[test]
fn in_the_open_every_turn_is_undone_by_its_opposite_and_by_three_more() {
    let size = Size::new(7, 7, 18).unwrap();
    for piece in Set::Basic.pieces(size) {
        let start = Pose::spawn(piece, size).moved([2, 2, -8]);
        for (index, turn) in Turn::ALL.into_iter().enumerate() {
            let once = start.turned(turn, size);
            assert_ne!(once, start);
            assert_eq!(once.turned(Turn::ALL[index ^ 1], size), start);
            assert_eq!((0..3).fold(once, |pose, _| pose.turned(turn, size)), start);
        }
    }
}

#[test]
fn tips_roll_the_top_the_way_that_they_are_named() {
    let tips = [Turn::TipLeft, Turn::TipRight, Turn::TipNear, Turn::TipFar];
    assert_eq!(tips.map(|turn| Attitude::default().turned(turn).axes()[2]), Shift::ALL.map(Shift::step));
    assert_eq!(Attitude::default().turned(Turn::Clockwise).axes()[1], Shift::Right.step());
}

#[test]
fn the_stack_never_pushes_a_turn() {
    let mut game = game("3x3x6", &[".../X../..."; 5], "I3");
    let before = game.cells();
    assert_eq!(game.tap(&[Action::TipNear]).cells(), before);
    assert_eq!(game.take_events().collect::<Vec<_>>(), [Event::Blocked]);
}

#[test]
fn only_holes_that_are_new_and_outlast_the_clear_count_as_covered() {
    let covered = |layers: &[&str]| game("3x3x6", layers, "I3").tap(&[Action::HardDrop]).last_lock().covered;
    assert_eq!(covered(&[".../.../X.."]), 2);
    assert_eq!(covered(&[".../.../X..", ".../.../..."]), 4, "the one under the old cube was a hole already");
    assert_eq!(covered(&[".XX/.XX/.XX", ".XX/.XX/XXX"]), 0);
}

#[test]
fn layers_that_cannot_be_are_refused_by_number() {
    let refusal = |layers: &[&str]| Stack::from_text("3x3x6".parse().unwrap(), layers).unwrap_err().to_string();
    assert!(refusal(&["X../.../...", "XXX/XXX/XXX"]).starts_with("layer 2 is full"));
    for layer in ["X../...", "X../.../.../...", "X.../.../...", "O../.../...", "é./.../..."] {
        assert!(refusal(&[layer]).starts_with("layer 1 does not fit"), "{layer}");
    }
    assert!(refusal(&[".../.../..."; 7]).contains("at most 6"));
}
