//! The question, on a veil over the screen that asked it.

use crate::ui::{
    Screen,
    kit::{
        canvas::{Canvas, Pen},
        menu::LARGE_ROW,
    },
    screens::Confirm,
};

impl Confirm {
    pub fn draw(&self, canvas: &mut Canvas) {
        let Confirm { leaving, menu } = self;
        let below = canvas.below;
        let leads_to_review = below.iter().any(|screen| matches!(screen, Screen::Review(_)));
        canvas.is_on_top = false;
        crate::ui::screens::draw(canvas, below);
        canvas.notice_room = canvas.area.inset(3, 3);
        canvas.veil(0.85);
        let mut inside = canvas.panel(crate::ui::kit::canvas::page_rect(canvas, 304, 126), 2).inset(0, 10);
        for line in [*leaving, if leads_to_review { "BACK TO REVIEW?" } else { "RETURN TO MAIN?" }] {
            canvas.text(inside.take_top(20), line, Pen::LARGE.centred());
        }
        canvas.large_menu(&menu.list, inside.take_bottom(2 * LARGE_ROW).centred(96, 2 * LARGE_ROW));
    }
}
