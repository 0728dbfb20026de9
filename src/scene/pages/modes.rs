//! MODES: each with its goal and a line saying what it is.

use crate::{
    app::{Item, Layer, Target},
    bot,
    game::{Coach, Mode},
    scene::{
        canvas::{Canvas, Line, Pen, text},
        labels,
        menu::SMALL_ROW,
        palette::MUTED,
    },
    settings::Setting,
};

const VALUE_WIDTH: i32 = 104;

pub fn draw(canvas: &mut Canvas, layer: Layer) {
    let app = canvas.app;
    let mut page = canvas.page(super::page_rect(canvas, 384, 316), "MODES");
    let help = match (app.selected(), app.settings.play.coach) {
        (Some(Item::Setting(Setting::Coach)), Coach::Off) => "A COACH POINTS OUT WASTED KEY PRESSES.",
        (Some(Item::Setting(Setting::Coach)), Coach::Show) => "SHOWS THE SHORTEST KEYS. NO RECORDS.",
        (Some(Item::Setting(Setting::Coach)), Coach::Retry) => "ALSO GIVES THE PIECE BACK. NO RECORDS.",
        (Some(Item::Setting(_)), _) => "HIGHER IS FASTER, AND SCORES MORE.",
        _ => "LEFT AND RIGHT CHANGE THE GOAL.",
    };
    canvas.footnote(&mut page, 1, help);
    for (index, item) in app.items(layer.screen).into_iter().enumerate() {
        if item == Item::Setting(Setting::MarathonLevel) {
            canvas.rule(page.take_top(7));
        }
        let (mut row, _) = canvas.row(layer, index, page.take_top(SMALL_ROW), labels::item(item), Pen::SMALL);
        let value = row.take_right(VALUE_WIDTH);
        match item {
            Item::Mode(mode_index) => {
                let mode = app.settings.play.mode(mode_index);
                match mode {
                    Mode::Classic | Mode::Ultra => canvas.text(value, &labels::mode_goal(mode), Pen::SMALL.centred()),
                    Mode::Versus { .. } if app.launch.opponent.is_some() => {
                        canvas.text(value, "YOUR BOT", Pen::SMALL.centred())
                    }
                    _ => canvas.choice(layer, index, value, &labels::mode_goal(mode)),
                }
                let mut line = page.take_top(14);
                canvas.hotspot(line, Target::Row(index));
                line.take_left(12);
                canvas.text(line.take_top(9), &about(mode), Pen::SMALL.coloured(MUTED));
            }
            Item::Setting(setting) => canvas.choice(layer, index, value, &super::options::value_of(canvas, setting)),
            _ => {}
        }
    }
}

fn about(mode: Mode) -> Line {
    match mode {
        Mode::Marathon { .. } => text!("MODERN RULES, FASTER EVERY 10 LINES."),
        Mode::Classic => text!("NO HOLD, NO KICKS, FASTER EVERY LINE."),
        Mode::Sprint { .. } => text!("CLEAR THE LINES AS FAST AS YOU CAN."),
        Mode::Ultra => text!("SCORE ALL YOU CAN BEFORE TIME IS UP."),
        Mode::Dig { .. } => text!("DIG THROUGH GARBAGE AGAINST THE CLOCK."),
        Mode::Zen { .. } => text!("NO GAME OVER. UNDO, AND ASK FOR HINTS."),
        Mode::Versus { rank: 0 } => text!("BURY A FRIEND, WITH KEYS OR PADS."),
        Mode::Versus { rank } => {
            text!("BURY A BOT OF {:.1} PIECES A SECOND.", bot::LADDER[usize::from(rank) - 1].pieces_per_second)
        }
    }
}
