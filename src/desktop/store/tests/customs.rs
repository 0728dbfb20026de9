//! The folder of custom games.

use super::*;
use crate::profile::custom::Key;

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
    shelf.save().into_iter().for_each(|change| store.shelve(change));
    store.flush();
    assert!(desk.take_told()[0].starts_with("The custom games cannot be saved"));
    assert_eq!((store.check_saved().is_err(), store.unsaved_customs().len()), (true, 1));
}
