use super::{Action::*, *};

#[test]
fn stepping_shows_every_orientation_once_flattest_first() {
    for name in ["L4", "I3", "4c", "5h", "5a"] {
        let mut game = game("5x5x12", &[], name);
        let count = game.tap(&[Right, Far]).active().unwrap().piece.shapes().len();
        let first = usize::from(game.active().unwrap().orientation() == 0);
        let seen: Vec<_> = (0..count).map(|_| game.tap(&[NextOrientation]).active().unwrap().orientation()).collect();
        assert_eq!(seen, (0..count).map(|step| (first + step) % count).collect::<Vec<_>>(), "{name}");
        assert_eq!(game.tap(&[PreviousOrientation]).active().unwrap().orientation(), seen[count - 2]);
    }
    assert!(Piece::all().all(|piece| piece.shapes().is_sorted_by_key(|shape| shape.extent[2])));
}

#[test]
fn stepping_round_and_round_leaves_the_piece_where_it_was() {
    let mut game = game("5x5x12", &[], "L4");
    let start = game.tap(&[Right, Far, Far]).corner();
    let after_one_round = game.tap(&[NextOrientation; 24]).corner();
    assert_eq!(after_one_round[..2], start[..2]);
    assert_eq!(game.tap(&[NextOrientation; 24]).corner()[..2], start[..2]);
}

#[test]
fn stepping_skips_what_no_moves_could_reach() {
    let mut game = game("3x3x6", &["XXX/XXX/XX."; 5], "S4");
    for _ in 0..10 {
        assert_eq!(game.tap(&[NextOrientation]).active().unwrap().shape().extent[2], 1);
    }
}

#[test]
fn pointing_goes_round_a_tower_but_not_through_a_wall() {
    let pointed = |layer| {
        let mut game = game("3x3x6", &[layer; 6], "I1");
        game.apply(Input::Point { x: 2, y: 0 });
        (game.corner(), game.stats().assisted)
    };
    assert_eq!(pointed(".../.X./.X."), ([2, 0, 5], true));
    assert_eq!(pointed(".X./.X./.X."), ([0, 0, 5], false));
}

#[test]
fn only_the_assists_mark_a_game_as_assisted() {
    let mut game = game("5x5x12", &[], "L4 L4");
    assert!(!game.tap(&Action::ALL[..12]).stats().assisted);
    assert!(game.tap(&[NextOrientation]).stats().assisted);
}
