use super::*;

fn clear(lines: u8, spin: Spin) -> Clear {
    Clear { lines, spin, ..Clear::default() }
}

#[test]
fn each_clear_has_its_points_and_its_attack() {
    for (lines, spin, points, attack) in [
        (0, Spin::None, 0, 0),
        (1, Spin::None, 100, 0),
        (2, Spin::None, 300, 1),
        (3, Spin::None, 500, 2),
        (4, Spin::None, 800, 4),
        (0, Spin::Mini, 100, 0),
        (1, Spin::Mini, 200, 0),
        (2, Spin::Mini, 400, 1),
        (0, Spin::Full, 400, 0),
        (1, Spin::Full, 800, 2),
        (2, Spin::Full, 1200, 4),
        (3, Spin::Full, 1600, 6),
    ] {
        let clear = clear(lines, spin);
        assert_eq!(
            (GUIDELINE.points.of(clear, 3), GUIDELINE.attack.of(clear, 0).rows()),
            (3 * points, attack),
            "{clear:?}"
        );
    }
}

#[test]
fn back_to_back_raises_the_clear_but_not_its_combo() {
    let clear = Clear { back_to_back: 1, combo: 2, ..clear(2, Spin::Full) };
    assert_eq!((GUIDELINE.points.of(clear, 1), GUIDELINE.attack.of(clear, 0).rows()), (1800 + 100, 4 + 1 + 1));
}

#[test]
fn a_long_combo_sends_at_most_five_more() {
    let attacks = [0, 1, 2, 4, 6, 8, 10, 11, 500]
        .map(|combo| GUIDELINE.attack.of(Clear { combo, ..clear(1, Spin::None) }, 0).rows());
    assert_eq!(attacks, [0, 0, 1, 2, 3, 4, 4, 5, 5]);
}

#[test]
fn only_an_easy_clear_ends_back_to_back_and_any_miss_ends_a_combo() {
    let mut chain = Chain::default();
    let locks = [(4, Spin::None), (0, Spin::Full), (1, Spin::Mini), (4, Spin::None), (3, Spin::None), (4, Spin::None)];
    let results =
        locks.map(|(lines, spin)| chain.advance(&GUIDELINE, lines, spin, false)).map(|it| (it.back_to_back, it.combo));
    assert_eq!(results, [(0, 0), (0, 0), (1, 0), (2, 1), (0, 2), (0, 3)]);
}

#[test]
fn a_perfect_clear_adds_its_bonus_and_sends_ten() {
    let mut table = guideline(&["XXXXXXXXX."; 8], "II");
    let lock = table.play("cw right*4 hard cw right*4 hard").last_lock().clone();
    assert_eq!((lock.clear.perfect, lock.sent.rows()), (true, 10));
    assert_eq!(table.game().stats().score, 800 + (1200 + 50 + 3200) + 2 * 2 * 17);
}

#[test]
fn drops_score_by_the_row_at_any_level() {
    let mut table = Table::dealing(setup(Mode::marathon(9, true), &[]), "T");
    assert_eq!(table.play("soft*4 hard").game().stats().score, 4 + 2 * 15);
}

#[test]
fn the_clear_that_raises_the_level_scores_at_the_old_one() {
    let mut table = guideline(&["XXXXXXXXX."; 13], "III");
    table.play(&"cw right*4 hard ".repeat(3));
    assert_eq!(table.game().level(), 2);
    assert!(table.events.contains(&Event::LevelUp));
    assert_eq!(table.game().stats().score, 800 + 1250 + 1300 + 3 * 2 * 17);
}
