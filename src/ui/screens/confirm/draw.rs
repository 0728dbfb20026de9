//! The question, on a veil over the screen that asked it.

use super::Confirm;
use crate::ui::{
    Screen,
    kit::{Canvas, Panel, Pen},
    screens,
};

impl Confirm {
    pub fn draw(&self, canvas: &mut Canvas) {
        let below = canvas.below;
        canvas.is_on_top = false;
        screens::draw(canvas, below);
        canvas.veil(0.85);
        let leads_to_review = below.iter().any(|screen| matches!(screen, Screen::Review(_)));
        let room = canvas.safe_area();
        Panel::PAGE.show(canvas, room, |page| {
            page.line(self.leaving, Pen::LARGE.centred());
            page.heading(if leads_to_review { "BACK TO REVIEW?" } else { "RETURN TO MAIN?" }, Pen::LARGE);
            page.centred(|column| column.menu(&self.menu.list));
        });
    }
}
