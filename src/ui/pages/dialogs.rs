//! The pages that are only a menu: SETTINGS, and the question that Esc asks.

use crate::ui::{
    kit::{
        canvas::{Canvas, Pen},
        menu::{LARGE_ROW, PAGE_FRAME},
    },
    screens::{Confirm, SettingsPage},
};

pub fn settings(canvas: &mut Canvas, SettingsPage { menu }: &SettingsPage) {
    let page =
        canvas.page(super::page_rect(canvas, 272, PAGE_FRAME + 2 + menu.rows.len() as i32 * LARGE_ROW), "SETTINGS");
    canvas.large_menu(&menu.list, page.inset(6, 0));
}

pub fn confirm(canvas: &mut Canvas, Confirm { leaving, menu }: &Confirm, leads_to_review: bool) {
    canvas.veil(0.85);
    let mut inside = canvas.panel(super::page_rect(canvas, 304, 126), 2).inset(0, 10);
    for line in [*leaving, if leads_to_review { "BACK TO REVIEW?" } else { "RETURN TO MAIN?" }] {
        canvas.text(inside.take_top(20), line, Pen::LARGE.centred());
    }
    canvas.large_menu(&menu.list, inside.take_bottom(2 * LARGE_ROW).centred(96, 2 * LARGE_ROW));
}
