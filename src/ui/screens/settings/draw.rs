//! SETTINGS: a menu and nothing else.

use super::SettingsPage;
use crate::ui::kit::{Canvas, Pen};

impl SettingsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.page("SETTINGS", |page| page.menu(&self.menu.list, Pen::LARGE));
    }
}
