//! The folder of custom games.

use super::*;
use crate::profile::custom::{Change, Key, Shelf};

const GAME: &str = include_str!("../../../../tests/samples/custom-v1.game");

#[test]
fn a_replaced_game_is_set_aside_with_its_notes_and_a_bad_file_is_left_alone() {
    let desk = Desk::new();
    let utf_16: Vec<_> = format!("\u{feff}{GAME}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.put("games/mine.GAME", &utf_16);
    desk.put("games/bad.game", "tetris3d game 1\nlevel: 21");
    let (store, Loaded { customs: mut shelf, notices, .. }) = desk.open();
    assert_eq!(notices, ["bad.game cannot be opened: line 2: level cannot be \"21\"; use 1 to 20, or steady."]);
    shelf.game_mut().set(Key::Amount, Some(4));
    shelf.save().into_iter().for_each(|change| store.shelve(change));
    drop(store);
    assert_eq!((desk.bytes("games/mine.deleted"), desk.files("games", ".game").len()), (utf_16, 2));

    let (store, Loaded { customs: mut shelf, .. }) = desk.open();
    assert_eq!((shelf.game().get(Key::Amount), shelf.place()), (Some(4), (0, 2)));
    store.shelve(shelf.delete().unwrap());
    drop(store);
    assert_eq!([".deleted", ".game"].map(|ending| desk.files("games", ending).len()), [2, 1]);
}

#[test]
fn a_game_that_cannot_be_saved_is_reported_and_kept() {
    let desk = Desk::new();
    desk.put("games", "");
    let (store, Loaded { customs: mut shelf, .. }) = desk.open();
    shelf.game_mut().set(Key::Level, Some(2));
    [shelf.update_drafts(), shelf.save(), shelf.update_drafts()].concat().into_iter().for_each(|it| store.shelve(it));
    store.flush();
    assert!(desk.take_told()[0].starts_with("The custom games cannot be saved"));
    assert_eq!((store.check_saved().is_err(), store.unsaved_customs().len()), (true, 1));

    // As if its draft had been written before the folder went.
    shelf.game_mut().set(Key::Level, Some(3));
    shelf.update_drafts();
    [shelf.save(), shelf.update_drafts()].concat().into_iter().for_each(|it| store.shelve(it));
    assert_eq!(store.unsaved_customs().last(), Some(shelf.game()));
}

#[test]
fn a_draft_leaves_a_saved_game_of_its_name_alone() {
    let desk = Desk::new();
    desk.put("games/mine.game", GAME);
    desk.put("games/a-friends.draft", GAME.replace("amount: 8", "amount: 4"));
    let (store, Loaded { customs: mut shelf, .. }) = desk.open();
    shelf.delete().into_iter().chain(shelf.update_drafts()).for_each(|change| store.shelve(change));
    drop(store);
    assert_eq!((desk.bytes("games/mine.game"), desk.files("games", ".draft").len()), (GAME.into(), 0));
}

#[test]
fn a_new_game_that_is_changed_back_is_no_draft() {
    let mut shelf = Shelf::default();
    let usual = shelf.game().get(Key::Level);
    [Some(2), usual].into_iter().for_each(|level| shelf.game_mut().set(Key::Level, level));
    assert_eq!(shelf.update_drafts(), []);
}

#[test]
fn a_draft_of_version_1_opens_though_it_cannot_be_played() {
    let desk = Desk::new();
    desk.put("games/mine.draft", include_str!("../../../../tests/samples/custom-v1.draft"));
    let (_store, Loaded { customs: shelf, notices, .. }) = desk.open();
    assert_eq!((&*shelf.game().name, shelf.game().kind_of_goal(), notices), ("No garbage yet", "garbage", vec![]));
    assert!(shelf.game().setup().is_err());
}

#[test]
fn unsaved_work_is_there_at_the_next_start_until_it_is_saved_or_discarded() {
    let desk = Desk::new();
    desk.put("games/mine.game", GAME);
    let visit = |work: &dyn Fn(&mut Shelf) -> Vec<Change>| {
        let (store, Loaded { customs: mut shelf, notices, .. }) = desk.open();
        work(&mut shelf).into_iter().chain(shelf.update_drafts()).for_each(|change| store.shelve(change));
        drop(store);
        assert!(notices.is_empty(), "{notices:?}");
        desk.files("games", ".draft").len()
    };
    let set = |shelf: &mut Shelf, key, text| {
        shelf.game_mut().set_from_text(key, text).unwrap();
        shelf.update_drafts()
    };
    assert_eq!(visit(&|shelf| [set(shelf, Key::Amount, "3"), set(shelf, Key::Amount, "4")].concat()), 1);
    let drafts = visit(&|shelf| {
        assert_eq!((shelf.game().get(Key::Amount), shelf.place()), (Some(4), (1, 3)));
        assert!(shelf.saved().is_none() && shelf.saving_replaces());
        let saving = shelf.save();
        shelf.turn(1);
        [saving, set(shelf, Key::Goal, "garbage")].concat()
    });
    assert_eq!(drafts, 1);
    let drafts = visit(&|shelf| {
        assert_eq!((shelf.game().kind_of_goal(), shelf.place()), ("garbage", (1, 3)));
        assert!(shelf.game().setup().is_err() && shelf.saved().is_none());
        shelf.delete().into_iter().collect()
    });
    assert_eq!(drafts, 0);
}
