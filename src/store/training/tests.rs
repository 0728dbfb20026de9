use tempfile::TempDir;

use super::*;
use crate::{
    store::{Store, read_settings},
    trainer::Sketch,
};

const TALLIES: &str = include_str!("../../../tests/samples/trainer-v1.jsonl");
const DRILL: &str = include_str!("../../../tests/samples/drill-v1.drill");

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
    fs::write(folders.tallies(), TALLIES).unwrap();
    fs::write(folders.drills().join("From a friend.DRILL"), DRILL).unwrap();
    let (_, Training { tallies, files, .. }, notices) = open(&folders);
    let tally = tallies.of("opener/pco");
    assert_eq!((tally.lately().percent(), tally.ever().tried, tally.days.len(), notices), (Some(62), 8, 2, vec![]));
    assert_eq!((&*files[0].file_name, files[0].to_string()), ("From a friend.DRILL", DRILL.into()));
}

#[test]
fn two_games_add_to_the_same_tallies_and_keep_the_lines_that_they_cannot_read() {
    let (_folder, folders) = folders();
    let strange = "{\"version\":2,\"drill\":\"opener/pco\",\"latest\":\"1\"}\n{\"version\":1,\"dri\n";
    fs::write(folders.tallies(), format!("\u{feff}{TALLIES}\n{strange}").replace('\n', "\r\n")).unwrap();
    for (store, _, notices) in [open(&folders), open(&folders)] {
        assert!(notices[0].contains("2 of its lines"), "{notices:?}");
        store.train(won("opener/pco"));
    }
    assert_eq!(open(&folders).1.tallies.of("opener/pco").days["2026-12-26"].won, 6);
    assert!(fs::read_to_string(folders.tallies()).unwrap().ends_with(strange));
}

#[test]
fn a_drill_stays_in_its_folder_whatever_its_name_and_deleting_only_renames_it() {
    let (_folder, folders) = folders();
    let drill = DrillFile::new("../../CON: é".into(), "Zoë's".into(), Sketch::example());
    open(&folders).0.train(Change::Save(drill.clone().into()));
    let (store, training, _) = open(&folders);
    assert_eq!(training.files, std::slice::from_ref(&drill));
    store.train(Change::Delete(drill.file_name.clone()));
    store.flush();
    assert_eq!(open(&folders).1.files, []);
    assert_eq!(fs::read_to_string(&disk::list(&folders.drills())[0].1).unwrap(), drill.to_string());
}

#[test]
fn a_change_that_fails_is_kept_for_later() {
    let (_folder, folders) = folders();
    fs::create_dir(folders.tallies()).unwrap();
    let mut changes = vec![won("four-wide")];
    assert!(save(&folders, &mut changes).is_err());
    fs::remove_dir(folders.tallies()).unwrap();
    save(&folders, &mut changes).unwrap();
    assert_eq!((changes, open(&folders).1.tallies.of("four-wide").ever().won), (vec![], 1));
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
    assert_eq!((&*notices[1], training.files.len()), ("b.drill cannot be opened: it is larger than 1 MiB.", 1));
}
