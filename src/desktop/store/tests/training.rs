//! The trainer's files. What the player does to drills is tested from the keys down, in `app`.

use super::*;
use crate::{
    desktop::opening,
    search::trainer::{DrillChange, DrillKey, Import, MAX_DRILL_BYTES, Mark, Sketch},
    ui::Event,
};

const TALLIES: &str = include_str!("../../../../tests/samples/trainer-v1.jsonl");
const DRILL: &str = include_str!("../../../../tests/samples/drill-v1.drill");

fn folders() -> (TempDir, Folders) {
    let folder = TempDir::new().unwrap();
    let folders = Folders::locate(Some(folder.path()));
    fs::create_dir(folders.drills()).unwrap();
    (folder, folders)
}

fn open(folders: &Folders) -> (Store, Training, Vec<String>) {
    let (store, loaded) = Store::open(folders.clone(), read_settings(folders), |_| ());
    (store, loaded.training, loaded.notices)
}

fn won(drill: &str) -> Change {
    Change::Mark(Mark { drill: drill.into(), day: Some("2026-12-26".into()), is_won: true })
}

#[test]
fn the_samples_of_version_1_are_read_whole() {
    let (_folder, folders) = folders();
    fs::write(tallies::FILE.path(&folders), TALLIES).unwrap();
    fs::write(folders.drills().join("From a friend.DRILL"), DRILL).unwrap();
    let (_, Training { tallies, drills, .. }, notices) = open(&folders);
    let tally = tallies.of("opener/pco");
    assert_eq!((tally.lately().percent(), tally.ever().tried, tally.days.len(), notices), (Some(62), 8, 2, vec![]));
    let own = &drills.all()[0];
    assert_eq!((&own.key, own.file.text()), (&DrillKey::File("From a friend.DRILL".into()), DRILL));
}

#[test]
fn two_games_add_to_the_same_tallies_and_keep_the_lines_that_they_cannot_read() {
    let (_folder, folders) = folders();
    let strange = "{\"version\":2,\"drill\":\"opener/pco\",\"latest\":\"1\"}\n{\"version\":1,\"dri\n";
    fs::write(tallies::FILE.path(&folders), format!("\u{feff}{TALLIES}\n{strange}").replace('\n', "\r\n")).unwrap();
    for (store, _, notices) in [open(&folders), open(&folders)] {
        assert!(notices[0].contains("2 of its lines"), "{notices:?}");
        store.train(won("opener/pco"));
    }
    assert_eq!(open(&folders).1.tallies.of("opener/pco").days["2026-12-26"].won, 6);
    assert!(fs::read_to_string(tallies::FILE.path(&folders)).unwrap().ends_with(strange));
}

#[test]
fn a_drill_stays_in_its_folder_whatever_its_name_and_deleting_only_renames_it() {
    let (_folder, folders) = folders();
    let drill = DrillFile::new("../../CON: é".into(), "Zoë's".into(), Sketch::example());
    open(&folders).0.train(Change::Drill(DrillChange::Add { ticket: 1, drill: drill.clone().into() }));
    let (store, training, _) = open(&folders);
    let [own] = training.drills.all() else { panic!() };
    assert_eq!(own.file, drill);
    store.train(Change::Drill(DrillChange::Delete { key: own.key.clone(), name: String::new() }));
    store.flush();
    assert_eq!(open(&folders).1.drills.all(), []);
    assert_eq!(fs::read_to_string(&disk::list(&folders.drills())[0].1).unwrap(), drill.text());
}

#[test]
fn a_change_that_fails_is_kept_for_later() {
    let (_folder, folders) = folders();
    fs::create_dir(tallies::FILE.path(&folders)).unwrap();
    let store = open(&folders).0;
    store.train(won("four-wide"));
    store.flush();
    assert!(store.check_saved().is_err());
    fs::remove_dir(tallies::FILE.path(&folders)).unwrap();
    for _ in 0..2 {
        store.flush();
    }
    assert_eq!((store.check_saved().is_ok(), open(&folders).1.tallies.of("four-wide").ever().won), (true, 1));
}

#[test]
fn a_drill_is_utf_8_or_marked_utf_16_and_anything_else_is_named() {
    let (_folder, folders) = folders();
    let (path, text) = (folders.drills().join("a.drill"), DRILL.replace("Two ways in", "Zoë"));
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let read = |bytes: Vec<u8>| {
        fs::write(&path, bytes).unwrap();
        opening::read(&path)
            .map(|event| if let Event::Import(Import::Drill(drill)) = event { drill.name } else { panic!() })
    };
    assert_eq!(read(utf_16(&format!("\u{feff}{text}"))).unwrap(), "Zoë");
    assert_eq!(read(text.replace('ë', "\u{fffd}").into()).unwrap(), "Zo\u{fffd}", "as earlier releases saved it");
    for (bytes, line) in [(text.chars().map(|latin| latin as u8).collect(), 2), (utf_16(DRILL), 1)] {
        let cause = format!("a.drill cannot be opened: line {line} is not UTF-8 text; save the file as UTF-8.");
        assert_eq!(read(bytes), Err(cause));
    }
}

#[test]
fn a_bad_byte_in_the_tallies_costs_its_line_and_the_original_is_kept() {
    let (folder, folders) = folders();
    let original = [b"{\"version\":1,\"drill\":\"own/zo\xEB\",\"latest\":\"1\"}\n", TALLIES.as_bytes()].concat();
    fs::write(tallies::FILE.path(&folders), &original).unwrap();
    for _ in 0..2 {
        open(&folders).0.train(won("opener/pco"));
    }
    assert_eq!(fs::read(folder.path().join("trainer-original.jsonl")).unwrap(), original);
    assert!(!folder.path().join("trainer-original-2.jsonl").exists());
    assert_eq!(open(&folders).1.tallies.of("opener/pco").ever().tried, 10);
}

#[test]
fn a_bad_byte_does_not_cost_a_line_that_spells_out_a_replacement_character() {
    let (_folder, folders) = folders();
    let sound = TALLIES.replace("opener/pco", "own/zo\u{fffd}");
    fs::write(tallies::FILE.path(&folders), [sound.as_bytes(), b"\nzo\xEB\n"].concat()).unwrap();
    let (_, training, notices) = open(&folders);
    assert_eq!(training.tallies.of("own/zo\u{fffd}").ever().tried, 8);
    assert!(notices[0].contains(&format!("line {} is not", sound.split('\n').count() + 1)), "{notices:?}");
}

#[test]
fn a_bad_drill_is_named_with_its_cause_and_the_others_are_listed() {
    let (_folder, folders) = folders();
    let files = [("a.drill", DRILL.replace("XXXXX.....", "XXXX")), ("b.drill", "#".repeat(MAX_DRILL_BYTES + 1))];
    for (name, text) in files.into_iter().chain([("c.drill", DRILL.into())]) {
        fs::write(folders.drills().join(name), text).unwrap();
    }
    let (_, training, notices) = open(&folders);
    assert!(notices[0].starts_with("a.drill cannot be opened: line 8: \"XXXX\" is no row"), "{notices:?}");
    assert_eq!((&*notices[1], training.drills.all().len()), ("b.drill cannot be opened: it is larger than 1 MiB.", 1));
}
