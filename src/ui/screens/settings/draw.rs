//! SETTINGS: its pages, and what is on the selected one.

use super::{Row, SettingsPage};
use crate::{profile::settings::Page, ui::kit::prelude::*};

const WIDTH: i32 = letters(22);
const ABOUT_LETTERS: i32 = 40;

impl SettingsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let about = match self.menu.selected() {
            Row::Options(Page::Handling) => "HOW FAST PIECES MOVE AND DROP.",
            Row::Options(Page::SecondHandling) => "THE SAME, FOR THE PLAYER ON THE RIGHT.",
            Row::Controls => "THE KEYS, AND A PAD'S BUTTONS.",
            Row::Options(Page::Video) => "QUALITY, CAMERA AND STAGE.",
            Row::Options(Page::Accessibility) => "COLOURS, MOTION AND FLASHES.",
            Row::Options(Page::Sound) => "THE VOLUME OF MUSIC AND EFFECTS.",
            Row::Back => "EVERY CHANGE IS SAVED AT ONCE.",
        };
        canvas.page("SETTINGS", |page| {
            page.want(WIDTH);
            page.menu(&self.menu.list);
            page.footnote(about, None, ABOUT_LETTERS);
        });
    }
}
