//! TRAINER: the drills in their groups, and a card with the selected one's picture, explanation and success rate.

use super::{LONG_TEXT_KEYS, More, Row, TrainerPage, Use};
use crate::{
    profile::date::Date,
    search::trainer::{Drill, Side, Tally},
    ui::kit::prelude::*,
    world::preview,
};

const LIST_WIDTH: i32 = letters(31);
const MAX_CARD_WIDTH: i32 = letters(36);
/// What the card keeps of a window in portrait.
const MIN_CARD_HEIGHT: i32 = 21 * LINE;
/// The least and the most height of the selected drill's picture.
const PICTURE_HEIGHT: [i32; 2] = [48, 104];
const CHOICE_LETTERS: i32 = 14;
const DAYS_SHOWN: usize = 30;

const EDITOR: &str = "PAINT A BOARD AND GIVE IT PIECES. THE SOLVER SHOWS THE ODDS OF A PERFECT CLEAR AS YOU GO. THEN \
                      PLAY IT, COPY IT AS A FUMEN OR SAVE IT AS A DRILL.";
const PASTE: &str = "COPY A FUMEN CODE OR LINK, THEN CHOOSE THIS TO STEP THROUGH ITS PAGES, PLAY FROM ONE OR BUILD IT. \
                     A FRIEND'S DRILL CAN BE PASTED TOO, OR DROPPED ON THE WINDOW.";

impl TrainerPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let mut room = canvas.block().at_most(LIST_WIDTH + GAP + MAX_CARD_WIDTH, i32::MAX);
        let edge = canvas.edge(Edge::Left, Edge::Top);
        let list = Panel::PAGE.wide_at(edge, LIST_WIDTH);
        list.as_strip_of(room.h - MIN_CARD_HEIGHT.max(room.h / 2)).dock(canvas, &mut room, edge, |page| {
            page.heading("TRAINER", Pen::LARGE);
            let group = |index: usize| if let Row::Drill(drill, _) = &self.menu.rows[index] { drill.group } else { "" };
            page.grouped_menu(&self.menu.list, group, |canvas, row| self.drill_row(canvas, row));
        });
        if self.picture.height() > 0 {
            let picture = room.take_top((room.h - MIN_CARD_HEIGHT).clamp(PICTURE_HEIGHT[0], PICTURE_HEIGHT[1]));
            room.take_top(GAP);
            canvas.preview_panel(picture, Panel::CARD.border);
            preview::board(canvas, picture.inset(Panel::CARD.margin, Panel::CARD.margin), &self.picture);
        }
        Panel::CARD.stack(canvas, &mut room, |card| self.card(card));
    }

    /// The success rate and, for a drill of the player's own, the name.
    fn drill_row(&self, canvas: &mut Canvas, MenuRow { index, mut room, colour, .. }: MenuRow) {
        let Row::Drill(drill, file) = &self.menu.rows[index] else { return };
        let rate = room.take_right(Pen::SMALL.width("100%") + GAP);
        if let Some(percent) = drill.final_id().and_then(|id| canvas.shared.training.tallies.of(id).lately().percent())
        {
            canvas.text(rate, &text!("{percent}%"), Pen::MUTED.right());
        }
        if file.is_some() {
            canvas.text(room, cut(&drill.name, room.w), Pen::SMALL.coloured(colour));
        }
    }

    fn card(&self, card: &mut Column) {
        let (list, row) = (&self.menu.list, self.menu.selected());
        let (name, about, own) = match row {
            Row::Editor => (list.labels[list.cursor], EDITOR, None),
            Row::Paste => (list.labels[list.cursor], PASTE, None),
            Row::Back => (list.labels[list.cursor], "TO THE MAIN PAGE.", None),
            Row::Drill(drill, file) => (&*drill.name, &*drill.about, Some((drill, file))),
        };
        let choice = own.and_then(|(drill, file)| match (drill.side, file.as_ref().map(|_| self.chosen_use)) {
            (Some(Side::Plain), _) => Some("AS SHOWN"),
            (Some(Side::Mirrored), _) => Some("MIRRORED"),
            (Some(Side::Either), _) => Some("EITHER SIDE"),
            (_, Some(Use::Play)) => Some("PLAY"),
            (_, Some(Use::Edit)) => Some("EDIT"),
            (_, Some(Use::Copy)) => Some("COPY AS TEXT"),
            (_, Some(Use::Delete)) => Some("DELETE"),
            (None, None) => None,
        });
        card.heading(cut(name, card.width), Pen::ACCENT);
        card.long_text(about, Pen::SMALL, Some((LONG_TEXT_KEYS.hint(card, More), self.about_part)));
        if let Some(choice) = choice {
            card.choice(choice, CHOICE_LETTERS, true, |step| Target::Arrow(list.cursor, step));
        }
        if let Some((drill, _)) = own {
            rates(card, drill);
        }
    }
}

fn rates(card: &mut Column, drill: &Drill) {
    let (Some(first_id), Some(id)) = (&drill.id, drill.final_id()) else { return };
    let [first_bag, tally] = [first_id, id].map(|id| card.shared.training.tallies.of(id));
    card.rule();
    if first_bag.days.is_empty() {
        return card.line("NOT TRIED YET", Pen::MUTED.centred());
    }
    // They are the same for a drill of one bag.
    let first_bag = (first_bag != tally).then(|| ("FIRST BAG", first_bag.lately()));
    for (name, rate) in first_bag.into_iter().chain([("LATELY", tally.lately()), ("EVER", tally.ever())]) {
        card.figure(name, &text!("{}/{} {:>3}%", rate.won, rate.tried, rate.percent().unwrap_or(0)));
    }
    if tally.days.len() > 1 {
        card.chart_if_room(|canvas, room| days(canvas, room, tally));
    }
}

/// A column for each of the latest days on which it was tried.
fn days(canvas: &mut Canvas, rect: Rect, tally: &Tally) {
    let latest = tally.days.iter().rev().take(DAYS_SHOWN);
    let days = latest.filter_map(|(day, rate)| Some((Date::number_of(day)?, rate.percent()?)));
    let Some(((last, _), (first, _))) = days.clone().next().zip(days.clone().next_back()) else { return };
    let (x, y) = (Axis::days(first.min(last - 6), last), Axis::up_to(100.0, Unit::Number));
    let plot = canvas.chart(rect, Chart { title: "SUCCESS BY DAY, %", legend: &[], x, y });
    for (day, percent) in days {
        plot.column(canvas, [day as f32 - 0.35, day as f32 + 0.35], percent as f32, ACCENT);
    }
}
