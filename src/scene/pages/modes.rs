//! MODES: each with its goal.

use crate::{
    app::screens::{ModesPage, modes::Row},
    scene::{
        canvas::{Canvas, Pen},
        labels,
        menu::SMALL_ROW,
    },
};

pub fn draw(canvas: &mut Canvas, ModesPage { menu }: &ModesPage) {
    let page = canvas.page(super::page_rect(canvas, 320, 200), "MODES");
    for (index, strip) in canvas.scroll(page, SMALL_ROW, menu.rows.len(), menu.list.anchor) {
        let value = canvas.row(&menu.list, index, strip, Pen::SMALL).0.take_right(104);
        match menu.rows[index] {
            Row::Mode(mode, _) => {
                canvas.row_choice(&menu.list, index, value, &labels::mode_goal(canvas.shared.settings.play.mode(mode)));
            }
            Row::Setting(setting) => {
                canvas.row_choice(&menu.list, index, value, &super::options::value_of(canvas, setting))
            }
            Row::Back => {}
        }
    }
}
