//! The menu of a paused game.

use crate::app::{Orbit, menu::Menu};

#[derive(Clone, Copy)]
pub enum Row {
    Resume,
    Retry,
    Help,
    Settings,
    Leave,
}

pub struct Pause {
    pub menu: Menu<Row>,
    pub orbit: Orbit,
}

impl Pause {
    pub(super) fn new() -> Self {
        let menu = Menu::new([
            ("RESUME", Row::Resume),
            ("RETRY", Row::Retry),
            ("HOW TO PLAY", Row::Help),
            ("SETTINGS", Row::Settings),
            ("MAIN MENU", Row::Leave),
        ]);
        Self { menu, orbit: Orbit::default() }
    }
}
