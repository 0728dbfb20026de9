//! The question, and under it each change from its old value to its new.

use super::{ConfigPage, Row};
use crate::{
    profile::{
        input::Button,
        settings::{Control, Layout, Settings},
    },
    ui::kit::prelude::*,
};

const WIDTH: i32 = letters(42);
const VALUE_LETTERS: usize = 12;
const VALUE_WIDTH: i32 = letters(VALUE_LETTERS as i32);

impl ConfigPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.page("FROM TETR.IO", |page| {
            page.want(WIDTH);
            let group = |index: usize| match self.menu.rows[index] {
                Row::Apply | Row::Cancel => "",
                Row::Value(_) => "HANDLING THAT WOULD CHANGE",
                Row::Keys(_) => "KEYS THAT WOULD CHANGE",
            };
            page.grouped_menu(&self.menu.list, group, |canvas, row| self.change(canvas, row));
            if self.after == page.shared.settings {
                page.footnote("YOUR HANDLING AND KEYS ARE ALREADY THESE.", None, 0);
            }
            if !self.left_out.is_empty() {
                page.footnote(&paragraph(&self.left_out), None, 0);
            }
        });
    }

    fn change(&self, canvas: &mut Canvas, MenuRow { index, mut room, .. }: MenuRow) {
        let [old, new] = match &self.menu.rows[index] {
            Row::Apply | Row::Cancel => return,
            Row::Value(values) => values.each_ref().map(capitals),
            &Row::Keys(control) => {
                [&canvas.shared.settings, &self.after].map(|settings| keys(canvas, settings, control))
            }
        };
        let colour = if new.as_str() == labels::UNBOUND { DANGER } else { Colour::WHITE };
        canvas.text(room.take_right(VALUE_WIDTH), &new, Pen::SMALL.coloured(colour));
        canvas.text(room.take_right(letters(2)), ">", Pen::MUTED.centred());
        canvas.text(room.take_right(VALUE_WIDTH), &old, Pen::MUTED.right());
    }
}

/// As many as fit, and a plus for the rest.
fn keys(canvas: &Canvas, settings: &Settings, control: Control) -> Line {
    let buttons = settings.bindings.buttons(Layout::Solo, control).iter().filter(|it| matches!(it, Button::Key(_)));
    let mut labels = buttons.map(|&button| canvas.button_label(button));
    let first = labels.next().unwrap_or(text!("{}", labels::UNBOUND));
    let add =
        |line: Line, label| Some(text!("{line} {label}")).filter(|it| it.chars().count() < VALUE_LETTERS).ok_or(line);
    labels.try_fold(first, add).unwrap_or_else(|line| text!("{line}+"))
}
