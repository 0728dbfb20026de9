//! The games that came from TETR.IO.

use super::*;
use crate::{desktop::opening, ui::Event};

fn games() -> Vec<(Replay, GameRecord)> {
    let Ok(Event::Rounds(rounds)) = opening::read(Path::new("tests/samples/tetrio-v19.ttrm")) else { panic!() };
    rounds.into_iter().flatten().map(|round| (round.replay, round.record)).collect()
}

#[test]
fn imported_rounds_are_kept_once_and_apart_and_never_become_records() {
    let (desk, games) = (Desk::new(), games());
    let (store, _) = desk.open();
    (0..2).for_each(|_| store.keep_imported(&games).unwrap());
    drop(store);
    let lines = String::from_utf8(desk.bytes("imported.jsonl")).unwrap().lines().count();
    assert_eq!([lines, desk.files("imported", ".t3r").len()], [games.len(); 2]);

    let (store, Loaded { records, imported, notices, .. }) = desk.open();
    assert_eq!((records.totals().games, imported.latest().len(), notices.len()), (0, games.len(), 0));
    for (replay, record) in &games {
        assert!(imported.contains(record.id) && store.load_replay(record).unwrap() == *replay);
    }
}

#[test]
fn a_file_that_is_not_what_its_ending_says_is_refused_by_name_and_a_renamed_one_opens() {
    let desk = Desk::new();
    let opened = |name: &str, text: &str| {
        desk.put(name, text);
        opening::read(&desk.folder.path().join(name))
    };
    let game = include_str!("../../../../tests/samples/tetrio-v15.ttr");
    assert!(matches!(opened("a.JSON", &format!("\u{feff}{game}\r\n")), Ok(Event::Rounds(_))));
    for (name, text) in [("b.ttc", game), ("c.ttrm", &game[..game.len() / 2]), ("d.ttr", "")] {
        assert!(opened(name, text).unwrap_err().starts_with(&format!("{name} cannot be opened: ")), "{name}");
    }
}
