//! The menu of a paused game.

use crate::{
    profile::modes::Mode,
    ui::{Orbit, menu::Menu},
};

#[derive(Clone, Copy)]
pub enum Row {
    Resume,
    /// A pad has no button to spare for them in the pit.
    Hints,
    Retry,
    Help,
    Settings,
    Leave,
}

pub struct Pause {
    pub menu: Menu<Row>,
    pub orbit: Orbit,
    /// What its last row does to the game. Empty while there is nothing to lose.
    pub note: &'static str,
}

impl Pause {
    pub(super) fn new(mode: Mode, is_taken_over: bool, is_kept: bool, is_unasked: bool) -> Self {
        let has_hints = mode.pit_setup(0).is_some_and(|setup| setup.practice);
        let rows = [
            ("RESUME", Row::Resume),
            ("HINTS", Row::Hints),
            ("RETRY", Row::Retry),
            ("HOW TO PLAY", Row::Help),
            ("SETTINGS", Row::Settings),
            (super::way_out(is_taken_over), Row::Leave),
        ];
        let menu = Menu::new(rows.into_iter().filter(|(_, row)| has_hints || !matches!(row, Row::Hints)));
        let note = match (is_taken_over, is_kept) {
            (true, _) => "LEAVE ENDS THE GAME",
            (_, true) => "MAIN MENU KEEPS THE GAME FOR LATER",
            _ => "",
        };
        Self { menu: menu.unasked(is_unasked), orbit: Orbit::default(), note }
    }
}
