//! CUSTOM, from the keys down.

use super::*;
use crate::{
    profile::custom::{Change, CustomGame, Key as Field},
    rules::{
        diagram,
        well::{Ending, Piece},
    },
};

impl Tester {
    /// On CUSTOM, with the game that these lines make. Semicolons part them.
    pub fn with_custom(lines: &str) -> Self {
        let mut tester = Self::new();
        tester.send(Event::Pasted(format!("tetris3d game 1\n{}", lines.replace(';', "\n"))));
        assert_eq!(tester.title(), "Custom", "{:?}", tester.notice());
        tester
    }

    fn custom(&self) -> &CustomGame {
        self.app.shared.customs.game()
    }

    fn enter_text(&mut self, text: &str) -> &mut Self {
        self.send(Event::Pasted(text.into())).tap(&[Key::Enter])
    }

    /// Each with the name of its game, and whether it saves it.
    fn shelved(&mut self) -> Vec<(String, bool)> {
        let changes = self.app.take_effects().filter_map(|effect| match effect {
            Effect::Shelve(Change::Save(game)) => Some((game.name, true)),
            Effect::Shelve(Change::SetAside(game)) => Some((game.name, false)),
            _ => None,
        });
        changes.collect()
    }

    /// The drafts that the store has been asked to keep.
    fn drafted(&mut self) -> Vec<CustomGame> {
        let drafts = self.app.take_effects().filter_map(|effect| match effect {
            Effect::Shelve(Change::KeepDraft(game)) => Some(*game),
            _ => None,
        });
        drafts.collect()
    }
}

#[test]
fn rows_come_and_go_with_their_use_and_a_typed_value_is_checked() {
    let mut tester = Tester::new();
    tester.open(&["MODES", "CUSTOM"]);
    assert!(!tester.list().labels.contains(&"AMOUNT"));
    tester.go_to("GOAL").tap(&[Key::ArrowRight]).pick("AMOUNT").enter_text("1000");
    assert!(tester.app.top().page().list().is_none());
    tester.send(Event::Typed(Event::BACKSPACE)).tap(&[Key::Enter]);
    assert_eq!((tester.selected(), tester.custom().summary().as_str()), ("AMOUNT", "Clear 100 lines."));
    assert_eq!(tester.tap(&[Key::Delete]).custom().get(Field::Amount), Some(10));
}

#[test]
fn nothing_is_saved_replaced_or_deleted_unasked() {
    let mut tester = Tester::with_custom("name: A");
    let (saved, aside) = (|name: &str| (name.to_owned(), true), |name: &str| (name.to_owned(), false));
    assert_eq!(tester.shelved(), []);
    assert_eq!(tester.pick("SAVE").shelved(), [saved("A")]);
    assert_eq!(tester.open(&["GHOST", "SAVE", "NO"]).shelved(), []);
    assert_eq!(tester.open(&["SAVE", "YES"]).shelved(), [saved("A"), aside("A")]);
    assert_eq!(tester.pick("NAME").enter_text("B").pick("SAVE").shelved(), [saved("AB")]);
    assert_eq!(tester.app.shared.customs.place(), (1, 3));
    tester.send(Event::Pasted("tetris3d game 1\nname: a\nlevel: 3".into()));
    assert_eq!(tester.open(&["SAVE", "YES"]).shelved(), [saved("a"), aside("A")]);
    assert_eq!(tester.open(&["DELETE", "NO"]).shelved(), []);
    assert_eq!(tester.open(&["DELETE", "YES"]).shelved(), [aside("a")]);
    assert_eq!(tester.app.shared.customs.place().1, 2);
}

#[test]
fn a_pasted_fumen_becomes_the_start_by_way_of_the_editor() {
    let mut tester = Tester::with_custom("goal: lines");
    let board = Board::from_text(&["XXXX..XXXX"]).unwrap();
    let page = diagram::Page { comment: "#Q=[T](O)I".into(), ..diagram::Page::of(board) };
    tester.send(Event::Pasted(diagram::write(&[page]))).pick("DONE").pick("PLAY");
    let game = tester.game();
    assert_eq!((game.board(), game.held(), game.active().unwrap().piece), (&board, Some(Piece::T), Piece::O));
}

#[test]
fn a_game_is_continued_recorded_reviewed_and_played_again_under_its_own_rules() {
    for (seed, keeps_seed) in [("random", false), ("5", true)] {
        let mut tester = Tester::with_custom(&format!("piece limit: 3;hold: off;previews: 0;seed: {seed};XXXX..XXXX"));
        tester.app.shared.launch.seed = None;
        let mode = tester.custom().mode();
        tester.pick("PLAY").wait(1600).tap(&[Key::Space]).send(Event::Interrupted).wait(700).pick("MAIN MENU");
        let go = Playing::continue_suspended(&mut tester.app.shared, 0);
        tester.app.go(go);
        let (replay, _) = tester.top_out().saved().remove(0);
        replay.verify().unwrap();
        assert_eq!((replay.outcome.ending, tester.app.shared.records.best(mode).len()), (Some(Ending::Finished), 1));
        assert_eq!(tester.wait(3000).pick("REVIEW").wait(50).title(), "Review");
        tester.tap(&[Key::Escape]).pick("PLAY AGAIN");
        assert_eq!((tester.mode(), tester.game().can_hold(), tester.game().board().height()), (mode, false, 1));
        assert_eq!(tester.view().arena.setup().start.seed == replay.setup.seed(), keeps_seed);
    }
}

#[test]
fn a_game_that_is_dropped_on_the_editor_leaves_the_painted_start_to_its_own_game() {
    let mut tester = Tester::with_custom("name: A;XXXX..XXXX");
    let dropped = CustomGame::read("tetris3d game 1\nX.XXXXXXXX", "B").unwrap();
    tester.open(&["BOARD", "CLEAR"]).send(Event::Custom(dropped.clone().into()));
    assert_eq!((tester.app.screens().len(), tester.custom()), (2, &dropped));
    let first = tester.go_to("GAME").tap(&[Key::ArrowLeft]).custom();
    assert_eq!((first.name.as_str(), first.board.height()), ("A", 0));
}

#[test]
fn a_change_is_stored_as_a_draft_at_once_and_a_painted_start_on_quitting() {
    let mut tester = Tester::with_custom("goal: lines 1;XXXX..XXXX");
    let amounts = |tester: &mut Tester| Vec::from_iter(tester.drafted().iter().map(|game| game.get(Field::Amount)));
    assert_eq!(amounts(tester.go_to("AMOUNT")), []);
    assert_eq!(amounts(tester.down(Key::ArrowRight).wait(500).up(Key::ArrowRight)), [Some(2), Some(5)]);
    tester.open(&["BOARD", "CLEAR"]).app.close();
    assert_eq!(Vec::from_iter(tester.drafted().iter().map(|game| game.board.height())), [0]);
}
