use super::*;

/// Clears two lines, and leaves an empty well.
const FIVE_SQUARES: &str = "left*4 hard left*2 hard hard right*2 hard right*4 hard ";
const FLOATING: Mode = Mode::zen(0);

fn after_lines(mode: Mode, lines: usize) -> Table {
    let mut table = Table::dealing(setup(mode, &[]), &"O".repeat(500));
    table.play(&format!("wait:10 {FIVE_SQUARES}").repeat(lines / 2));
    table
}

#[test]
fn marathon_and_sprint_finish_on_their_last_line() {
    for (mode, goal) in [(Mode::MARATHON, 150), (Mode::sprint(20), 20), (Mode::sprint(100), 100)] {
        assert!(!after_lines(mode, goal - 2).arena.is_over(), "{mode:?}");
        assert!(after_lines(mode, goal).arena.finish(0) == Finish::Won, "{mode:?}");
    }
}

#[test]
fn endless_modes_go_on_and_only_marathon_and_classic_level_up() {
    for (mode, level) in [(ENDLESS, 17), (Mode::CLASSIC, 17), (Mode::ULTRA, 1), (FLOATING, 1)] {
        let table = after_lines(mode, 160);
        assert_eq!((table.arena.is_over(), table.game().level()), (false, level), "{mode:?}");
    }
}

#[test]
fn sprint_notes_a_split_every_ten_lines_and_stops_its_clock() {
    let mut table = after_lines(Mode::sprint(40), 40);
    let stats = table.play("wait:500").game().stats();
    assert_eq!((stats.splits_ms.as_slice(), stats.time_ms), ([50, 100, 150, 200].as_slice(), 200));
}

#[test]
fn ultra_lasts_two_minutes_after_its_countdown() {
    let mut table = Table::new(Setup { countdown_ms: 1000, ..setup(Mode::ULTRA, &[]) });
    assert!(!table.play("left*5 hard right*5 hard wait:50000 left*5 wait:20000 right*5 wait:50999").arena.is_over());
    assert!(table.play("wait:1").arena.finish(0) == Finish::Won);
}

#[test]
fn dig_shows_ten_scattered_rows_and_feeds_in_the_rest() {
    for goal in [10_u16, 18, 100] {
        let (mut garbage, mut board) =
            (garbage::Garbage::new(&GUIDELINE.delivery, Barrage::default(), 9), Board::default());
        for cleared in 0..u32::from(goal) {
            garbage.feed(&mut board, Goal::Dig(goal).rows_due(&Stats { garbage_cleared: cleared, ..Stats::default() }));
            let rows = &board.bits()[..board.height()];
            assert_eq!(rows.len() as u32, (u32::from(goal) - cleared).min(10));
            assert!(rows.iter().all(|row| row.count_ones() == 9) && rows.windows(2).all(|pair| pair[0] != pair[1]));
            let top = board.height() - 1;
            (0..WIDTH).for_each(|x| board.set(x, top, Cell::Empty));
        }
    }
}

#[test]
fn dig_finishes_when_its_garbage_is_gone() {
    let mut table = Table::dealing(setup(Mode::dig(1), &[]), "II");
    let gap = table.board()[0].find('.').unwrap();
    assert!(table.play(&format!("cw left*5 right*{gap} hard")).arena.finish(0) == Finish::Won);
}

#[test]
fn zen_sweeps_a_full_well_and_goes_on() {
    let mut table = Table::new(setup(FLOATING, &[]));
    assert_eq!(table.play("hard*100").pieces(), 100);
    assert!(table.events.contains(&Event::Swept) && !table.arena.is_over());
}

#[test]
fn without_gravity_a_piece_neither_falls_nor_locks() {
    let mut table = Table::dealing(setup(FLOATING, &[]), "TO");
    assert_eq!(table.play("wait:60000").row(), 19);
    assert_eq!(table.play("sonic wait:60000").pieces(), 0);
    assert_eq!(table.send(Input::SetGravity(1)).play("wait:500").pieces(), 1);
}

#[test]
fn undo_and_redo_walk_through_the_positions() {
    let position = |table: &Table| {
        let game = table.game();
        (table.board(), game.active(), game.held(), game.previews().to_vec(), game.stats().score)
    };
    let mut table = Table::new(setup(FLOATING, &["XXX....XXX"]));
    let positions = ["", "hard", "hold left hard"].map(|moves| position(table.play(moves)));
    for (input, index) in [(Input::Undo, 1), (Input::Undo, 0), (Input::Undo, 0), (Input::Redo, 1), (Input::Redo, 2)] {
        assert_eq!(position(table.send(input)), positions[index]);
    }
    let branch = position(table.send(Input::Undo).play("right hard"));
    assert_eq!(position(table.send(Input::Redo)), branch);
}

#[test]
fn only_zen_has_undo_and_adjustable_gravity() {
    let mut table = Table::new(Setup { coach: Coach::Retry, ..setup(Mode::sprint(40), &[]) });
    table.play("hard").send(Input::Undo).send(Input::SetGravity(0)).play("wait:1000");
    assert_eq!((table.pieces(), table.row()), (1, 18));
}

fn survival() -> Setup {
    Mode::find("survival", &[]).unwrap().setup(1)
}

#[test]
fn survival_s_garbage_rises_ever_faster() {
    let due = |minutes: u32| Goal::Survive.rows_due(&Stats { time_ms: minutes * 60_000, ..Stats::default() });
    assert_eq!([0, 1, 2, 3, 4].map(due), [3, 22, 57, 106, 171]);
}

#[test]
fn survival_s_garbage_lifts_a_resting_piece_without_waiting_for_its_lock() {
    let mut table = Table::dealing(survival(), "OO");
    assert_eq!((table.play("wait:4500 sonic").row(), table.board().len()), (3, 3));
    assert_eq!((table.play("wait:300").row(), table.board().len(), table.pieces()), (4, 4, 0));
    assert!(table.events.contains(&Event::GarbageRose { rows: 1 }));
}

#[test]
fn survival_ends_with_a_full_well_and_the_longest_game_is_the_best() {
    let (mode, mut records) = (Mode::find("survival", &[]).unwrap(), crate::profile::records::Records::default());
    let places = ["hard*30", "wait:600000"].map(|moves| {
        let mut table = Table::new(survival());
        assert_eq!(table.play(moves).arena.finish(0), Finish::Lost);
        let replay = crate::rules::replay::Recorder::showing(table.arena.clone(), mode.origin(0)).replay().clone();
        records.add(crate::profile::records::GameRecord::new(mode, &replay, &table.arena))
    });
    assert_eq!(places, [Some(0), Some(0)]);
}
