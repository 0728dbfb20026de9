//! The question, on a veil over the screen that asked it.

use super::{Confirm, Question};
use crate::ui::{Screen, kit::prelude::*, screens};

impl Confirm {
    pub fn draw(&self, canvas: &mut Canvas) {
        let below = canvas.below;
        canvas.is_on_top = false;
        screens::draw(canvas, below);
        let answers = |page: &mut Column| page.centred(|column| column.menu(&self.menu.list));
        match &self.question {
            Question::Leave(leaving) => {
                canvas.veil(veils::LEAVING);
                let leads_to_review = below.iter().any(|screen| matches!(screen, Screen::Review(_)));
                let room = canvas.safe_area();
                Panel::PAGE.show(canvas, room, |page| {
                    page.line(leaving, Pen::LARGE.centred());
                    page.heading(if leads_to_review { "BACK TO REVIEW?" } else { "RETURN TO MAIN?" }, Pen::LARGE);
                    answers(page);
                });
            }
            Question::Lose { name, words } => canvas.dialog(|page| {
                page.heading(&capitals(name), Pen::ACCENT);
                page.paragraph(words, Pen::SMALL.centred());
                page.gap();
                answers(page);
            }),
        }
    }
}
