//! The player's own drills, from the keys down to a real folder.

use std::{fs, path::PathBuf, sync::mpsc};

use Key::*;
use tempfile::TempDir;

use super::*;
use crate::{
    desktop::store::{Folders, Store, read_settings},
    search::trainer::Import,
};

const DRILL: &str = include_str!("../../../tests/samples/drill-v1.drill");
/// The name that the game gives the file of that drill.
const ITS_FILE: &str = "two-ways-in-0a124798.drill";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("")).unwrap();
        files.iter().for_each(|(name, text)| folder.put(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("drills").join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// What each file holds, in order of that.
    fn texts(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("")).unwrap();
        let mut texts: Vec<_> = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        texts.sort();
        texts
    }

    fn start_game(&self) -> Running {
        let folders = Folders::locate(Some(self.0.path()));
        let (sender, reports) = mpsc::channel();
        let reading = read_settings(&folders);
        let (store, loaded) = Store::open(folders, reading, move |report| _ = sender.send(Event::from(report)));
        let mut tester = Tester::new();
        tester.app.shared.training = loaded.training;
        Running { tester, store, reports }
    }
}

struct Running {
    tester: Tester,
    store: Store,
    reports: mpsc::Receiver<Event>,
}

impl Running {
    /// Lets the store catch up, and returns all that the player is told.
    fn settle(&mut self) -> String {
        for effect in self.tester.app.take_effects() {
            if let Effect::Train(change) = effect {
                self.store.train(change);
            }
        }
        self.store.flush();
        self.reports.try_iter().for_each(|event| _ = self.tester.send(event));
        let mut told = String::new();
        while let Some(notice) = self.tester.notice() {
            told += notice;
            self.tester.app.advance(self.tester.app.shared.now_ms + 60_000);
        }
        told
    }

    /// Leaves the trainer's list open, with that drill selected.
    fn open(&mut self, text: &str) -> String {
        self.tester.send(Event::Import(Import::read(text).unwrap()));
        self.settle()
    }

    fn edit_first(&mut self) -> &mut Tester {
        self.tester.pick("TRAINER").tap(&[ArrowDown, ArrowDown, ArrowRight, Enter])
    }

    /// Under the name that the editor offers.
    fn save(&mut self) -> String {
        self.tester.go_to("BACK").tap(&[ArrowUp, Enter, Enter, Enter]);
        self.settle()
    }

    fn listed(&self) -> Vec<String> {
        let page = TrainerPage::new(&self.tester.app.shared);
        let own = page.menu.rows.iter().filter_map(|row| match row {
            screens::trainer::Row::Drill(drill, Some(_)) => Some(drill.name.to_string()),
            _ => None,
        });
        own.collect()
    }
}

fn with_notes() -> String {
    format!(
        "# From Zoë\n{}# The end\n",
        DRILL.replace("hold", "# Mind the I\nhold").replace("XXXXXXX", "# Bump\nXXXXXXX")
    )
}

#[test]
fn a_new_drill_replaces_no_file_that_is_not_listed() {
    let broken = DRILL.replace("hold: I", "hold: Q");
    let folder = Folder::with(&[(ITS_FILE, &broken)]);
    let told = folder.start_game().open(DRILL);
    assert_eq!(folder.texts(), [DRILL, &broken]);
    assert!(told.contains(&ITS_FILE.replace(".drill", "-2.drill")), "{told}");
}

#[test]
fn two_running_games_keep_each_others_drills() {
    let (folder, other) = (Folder::with(&[]), DRILL.replace("*p4", "*p5"));
    let [mut first, mut second, mut third] = [(); 3].map(|()| folder.start_game());
    first.open(DRILL);
    second.open(&other);
    third.open(DRILL);
    assert_eq!(folder.texts(), [DRILL, &other.replace("ways in", "ways in 2")]);
    assert_eq!([second.listed(), third.listed()], [["Two ways in 2"], ["Two ways in"]]);
}

#[test]
fn a_second_save_as_drill_makes_a_second_drill() {
    let folder = Folder::with(&[]);
    let mut game = folder.start_game();
    game.tester.open(&["TRAINER", "EDITOR"]);
    game.save();
    let first = folder.texts().remove(0);
    game.tester.pick("MIRROR");
    assert!(game.save().contains("MY DRILL 2 is saved as drills/my-drill-2-"));
    assert!(game.save().contains("MY DRILL 2 is among your drills already"));
    assert_eq!((&folder.texts()[0], folder.texts().len()), (&first, 2));
    assert_eq!(folder.start_game().listed(), ["MY DRILL", "MY DRILL 2"]);
}

#[test]
fn every_deleted_drill_is_kept() {
    let (folder, texts) = (Folder::with(&[]), [DRILL.into(), DRILL.replace("*p4", "*p5")]);
    let mut game = folder.start_game();
    for text in &texts {
        game.open(text);
        game.tester.tap(&[ArrowRight, ArrowRight, ArrowRight, Enter]);
        assert!(game.settle().contains(".deleted"));
    }
    assert_eq!(folder.texts(), texts);
    assert!(game.listed().is_empty() && folder.start_game().listed().is_empty());
}

#[test]
fn each_board_in_the_editor_keeps_its_own_unsaved_changes() {
    let folder = Folder::with(&[("a.drill", DRILL)]);
    let mut game = folder.start_game();
    game.tester.open(&["TRAINER", "EDITOR", "CLEAR"]).tap(&[Escape, Escape]);
    let mirrored = game.edit_first().pick("MIRROR").editor().sketch.clone();
    game.tester.tap(&[Escape, Escape]).send(Event::Pasted(trainer::QUIZ.into()));
    let page = game.tester.pick("EDIT").pick("MIRROR").editor().sketch.clone();
    assert_eq!(game.tester.tap(&[Escape]).pick("EDIT").editor().sketch, page);
    assert_eq!(game.tester.tap(&[Escape, Escape]).open(&["TRAINER", "EDITOR"]).editor().sketch.board.height(), 0);
    game.tester.tap(&[Escape, Escape]);
    assert_eq!(game.edit_first().editor().sketch, mirrored);
    assert_eq!(game.tester.tap(&[KeyU]).editor().sketch, mirrored.mirrored());
}

#[test]
fn a_pasted_drill_keeps_its_notes() {
    let folder = Folder::with(&[]);
    folder.start_game().open(&with_notes());
    assert_eq!(folder.texts(), [with_notes()]);
}

#[test]
fn saving_keeps_the_notes_and_what_was_edited_in_the_file_meanwhile() {
    let folder = Folder::with(&[("a.drill", &with_notes())]);
    let mut game = folder.start_game();
    game.edit_first().send(Event::Click(Target::Cell([9, 0])));
    let edited = with_notes().replace("*p4", "*p5").replace("Bump", "Step").replace('\n', "\r\n");
    folder.put("a.drill", &edited);
    game.save();
    let expected = edited.replace("XXXXXX....\r\n# The end", "XXXXXX...X\r\n# The end");
    assert_eq!(folder.texts(), [&*expected]);
    game.tester.pick("HOLD");
    game.save();
    assert_eq!(folder.texts(), [expected.replace("hold: I", "hold: O")]);
}

#[test]
fn a_file_that_cannot_take_the_changes_stays_as_it_is_beside_a_new_drill() {
    let clashing = DRILL.replace("hold: I", "hold: T").into_bytes();
    let code_page = [b"# Zo\xEB\n", DRILL.as_bytes()].concat();
    for (bytes, count) in [(clashing, 2), (code_page, 1), (DRILL.replace("drill 1", "drill 3").into(), 1)] {
        let folder = Folder::with(&[("a.drill", DRILL)]);
        let mut game = folder.start_game();
        game.edit_first().pick("HOLD");
        folder.put("a.drill", &bytes);
        assert!(game.save().contains("a.drill is left as it is"));
        game.tester.pick("HOLD").pick("HOLD");
        game.save();
        assert_eq!(fs::read(folder.path("a.drill")).unwrap(), bytes);
        fs::remove_file(folder.path("a.drill")).unwrap();
        assert!(matches!(&folder.texts()[..], [text] if text.contains("hold: S")), "{:?}", folder.texts());
        assert_eq!(game.listed().len(), count);
    }
}

#[test]
fn a_drill_is_called_saved_only_once_it_is() {
    let folder = Folder::with(&[]);
    fs::remove_dir(folder.path("")).unwrap();
    fs::write(folder.0.path().join("drills"), "A file in place of the folder.").unwrap();
    let mut game = folder.start_game();
    game.tester.open(&["TRAINER", "EDITOR"]);
    assert_eq!(game.save(), "The drill MY DRILL cannot be saved: a file is in place of its folder.");
    assert!(game.store.check_saved().unwrap_err().to_string().contains("MY DRILL"));
    game.tester.tap(&[Escape, Escape]);
    game.edit_first().pick("HOLD");
    assert_eq!(game.save(), "");

    fs::remove_file(folder.0.path().join("drills")).unwrap();
    assert!(game.settle().starts_with("MY DRILL is saved as drills/") && game.store.check_saved().is_ok());
    assert!(matches!(&folder.texts()[..], [text] if text.contains("hold: O")), "{:?}", folder.texts());
    assert_eq!(game.listed(), ["MY DRILL"]);
}

#[test]
fn opening_a_drill_again_adds_no_copy() {
    let (folder, namesake) = (Folder::with(&[("a.drill", DRILL)]), DRILL.replace("*p4", "*p5"));
    for _ in 0..2 {
        let mut game = folder.start_game();
        for text in [&namesake, DRILL, &namesake] {
            game.open(text);
        }
        assert_eq!((game.listed(), folder.texts().len()), (vec!["Two ways in".into(), "Two ways in 2".into()], 2));
    }
}

#[test]
fn opening_a_listed_file_after_editing_it_brings_the_list_up_to_date() {
    let folder = Folder::with(&[("a.drill", DRILL)]);
    let mut game = folder.start_game();
    folder.put("a.drill", DRILL.replace("*p4", "*p5"));
    game.open(&folder.text("a.drill"));
    assert_eq!((game.listed(), folder.texts().len()), (vec!["Two ways in".into()], 1));
    assert_eq!(game.tester.tap(&[ArrowRight, Enter]).editor().sketch.queue, "*p5");
}
