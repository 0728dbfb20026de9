use std::collections::BTreeMap;

use super::*;

const PRESSES: [&str; 6] = ["left", "right", "+left wait:101 -left", "+right wait:101 -right", "cw", "ccw"];

fn table(mode: Mode, piece: Piece) -> Table {
    let handling = Handling { das_ms: 100, arr_ms: 0, ..Handling::default() };
    Table::dealing(setup(mode, &[]).handled(handling), &piece.letter().to_string())
}

fn faults(table: &Table) -> u32 {
    table.last_lock().fault.as_ref().map_or(0, |fault| fault.extra_presses)
}

/// Tries every sequence of up to four real key presses, shortest first, so that it owes nothing to the coach's search.
fn shortest_inputs(mode: Mode, piece: Piece) -> Vec<String> {
    let mut found = BTreeMap::new();
    for length in 0..=4 {
        for code in 0..6_usize.pow(length) {
            let moves: Vec<_> = (0..length).map(|place| PRESSES[code / 6_usize.pow(place) % 6]).collect();
            let moves = moves.join(" ");
            found.entry(table(mode, piece).play(&moves).game().ghost().unwrap().sorted_cells()).or_insert(moves);
        }
    }
    found.into_values().collect()
}

#[test]
fn the_shortest_input_is_never_faulted_and_a_needless_left_right_costs_two() {
    for mode in [ENDLESS, Mode::CLASSIC] {
        for (piece, placements) in Piece::ALL.into_iter().zip([17, 9, 34, 17, 17, 34, 34]) {
            let inputs = shortest_inputs(mode, piece);
            assert_eq!(inputs.len(), placements, "{piece:?}");
            for moves in inputs {
                assert_eq!(faults(table(mode, piece).play(&moves).play("hard")), 0, "{piece:?} {moves}");
                assert_eq!(
                    faults(table(mode, piece).play("left right").play(&moves).play("hard")),
                    2,
                    "{piece:?} {moves}"
                );
            }
        }
    }
}

#[test]
fn a_fault_names_the_shortest_keys() {
    let mut table = guideline(&[], "O");
    let fault = table.play("left*4 hard").last_lock().fault.clone().unwrap();
    assert_eq!((fault.extra_presses, fault.shortest.as_slice()), (3, [Step::Slide(-1)].as_slice()));
    assert_eq!(table.game().stats().faults, 3);
}

#[test]
fn half_turns_drops_and_presses_before_a_hold_are_free() {
    for moves in ["flip hard", "cw cw hard", "soft*5 hard", "left right hold hard"] {
        assert_eq!(faults(guideline(&[], "TT").play(moves)), 0, "{moves}");
    }
}

#[test]
fn tucks_and_spins_are_never_faulted() {
    let roof = ["XX........", "..........", ".........."];
    assert_eq!(faults(guideline(&roof, "O").play("left right sonic left*4 hard")), 0);
    assert_eq!(faults(guideline(&[".XXXXXXXXX"], "T").play("left right left*3 sonic cw hard")), 0);
}

fn coached(coach: Coach) -> Table {
    Table::dealing(Setup { coach, ..setup(Mode::sprint(40), &[]) }, "OTI")
}

#[test]
fn the_retrying_coach_gives_a_faulted_piece_back() {
    let mut table = coached(Coach::Retry);
    table.play("wait:50 left right hard");
    assert_eq!((table.pieces(), table.cells()), (0, coached(Coach::Off).cells()));
    assert_eq!((table.game().stats().faults, table.game().stats().time_ms), (2, 50));
    assert_eq!(table.play("hard").board(), ["....OO....", "....OO...."]);
    assert_eq!(coached(Coach::Show).play("left right hard").pieces(), 1);
}

#[test]
fn giving_a_piece_back_in_dig_takes_back_the_rows_that_it_brought_up() {
    let setup = Setup { coach: Coach::Retry, ..setup(Mode::dig(18), &[]) };
    let (mut clean, mut corrected) = (Table::dealing(setup.clone(), "II"), Table::dealing(setup, "II"));
    let gap = clean.board()[0].find('.').unwrap();
    let target = Placement { piece: Piece::I, rotation: Rotation::East, x: gap as i8 - 2, y: 9 };
    let path = crate::rules::well::finesse::shortest_path(&GUIDELINE, Kicks::Srs, clean.game().board(), target);
    let press = |step| match step {
        Step::Tap(dx) => PRESSES[usize::from(dx > 0)],
        Step::Slide(dx) => ["+left wait:400 -left", "+right wait:400 -right"][usize::from(dx > 0)],
        Step::Turn(turn) => PRESSES[4 + usize::from(turn != Turn::Clockwise)],
    };
    let moves = path.unwrap().into_iter().map(press).collect::<Vec<_>>().join(" ") + " hard";
    assert_eq!(corrected.play("left right").play(&moves).pieces(), 0);
    assert_eq!(corrected.play(&moves).board(), clean.play(&moves).board());
    assert_eq!(clean.game().stats().garbage_cleared, 1);
}
