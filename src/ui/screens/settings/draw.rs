//! SETTINGS: a menu and nothing else.

use super::SettingsPage;
use crate::ui::kit::{
    canvas::{Canvas, page_rect},
    menu::{LARGE_ROW, PAGE_FRAME},
};

impl SettingsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let SettingsPage { menu } = self;
        let page = canvas.page(page_rect(canvas, 272, PAGE_FRAME + 2 + menu.rows.len() as i32 * LARGE_ROW), "SETTINGS");
        canvas.large_menu(&menu.list, page.inset(6, 0));
    }
}
