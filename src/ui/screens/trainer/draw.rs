//! TRAINER: the drills in their groups, and a card with the selected one's picture, explanation and success rate.

use super::columns::{GAP, cut, long_text};
use crate::{
    profile::date::Date,
    render::picture::Colour,
    search::trainer::{Side, Tally},
    ui::{
        kit::{
            canvas::{BORDER, Canvas, LINE, Pen, Rect, height_of, page_rect, text},
            chart::{self, Axis, Chart, Unit},
            menu::SMALL_ROW,
        },
        screens::trainer::{Row, TrainerPage, Use},
    },
    world::{
        palette::{ACCENT, MUTED},
        preview,
    },
};

const LIST_WIDTH: i32 = 248;
const RATE_WIDTH: i32 = 36;
const DAYS_HEIGHT: i32 = chart::LEAST_HEIGHT + 12;
const DAYS_SHOWN: usize = 30;

const EDITOR: &str = "PAINT A BOARD AND GIVE IT PIECES. THE SOLVER SHOWS THE ODDS OF A PERFECT CLEAR AS YOU GO. THEN \
                      PLAY IT, COPY IT AS A FUMEN OR SAVE IT AS A DRILL.";
const PASTE: &str = "COPY A FUMEN CODE OR LINK, THEN CHOOSE THIS TO STEP THROUGH ITS PAGES, PLAY FROM ONE OR BUILD IT. \
                     A FRIEND'S DRILL CAN BE PASTED TOO, OR DROPPED ON THE WINDOW.";

impl TrainerPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let is_portrait = canvas.is_portrait();
        let mut block = if is_portrait { page_rect(canvas, 352, 620) } else { page_rect(canvas, 540, 340) };
        let (list_rect, mut card_rect) = match is_portrait {
            true => (block.take_top(block.h - (block.h / 2).max(232)), block),
            false => (block.take_left(LIST_WIDTH), block),
        };
        _ = if is_portrait { card_rect.take_top(GAP) } else { card_rect.take_left(GAP) };
        list(canvas, self, list_rect);
        if self.picture.height() > 0 {
            let picture = card_rect.take_top((card_rect.h - 226).clamp(48, 104));
            card_rect.take_top(GAP);
            canvas.preview_panel(picture, BORDER);
            preview::board(canvas, picture.inset(BORDER + 3, BORDER + 3), &self.picture);
        }
        card(canvas, self, card_rect);
    }
}

/// The lines of the list: a row of the menu, or else the heading of the group that begins there.
fn lines(page: &TrainerPage) -> impl Iterator<Item = Result<usize, &'static str>> {
    let group = |index: usize| if let Row::Drill(row) = &page.menu.rows[index] { row.0.group } else { "" };
    (0..page.menu.rows.len()).flat_map(move |index| {
        (index > 0 && group(index) != group(index - 1)).then(|| Err(group(index))).into_iter().chain([Ok(index)])
    })
}

fn list(canvas: &mut Canvas, page: &TrainerPage, rect: Rect) {
    let (inside, tallies) = (canvas.page(rect, "TRAINER"), &canvas.shared.training.tallies);
    let anchor = lines(page).position(|line| line == Ok(page.menu.list.anchor)).unwrap_or(0);
    for (number, strip) in canvas.scroll(inside, SMALL_ROW, lines(page).count(), anchor) {
        match lines(page).nth(number) {
            Some(Ok(index)) => {
                let (mut room, colour) = canvas.row(&page.menu.list, index, strip, Pen::SMALL);
                let Row::Drill(row) = &page.menu.rows[index] else { continue };
                let rate = room.take_right(RATE_WIDTH);
                if let Some(percent) = row.0.id.as_ref().and_then(|id| tallies.of(id).lately().percent()) {
                    canvas.text(rate, &text!("{percent}%"), Pen::SMALL.right().coloured(MUTED));
                }
                if row.1.is_some() {
                    canvas.text(room, cut(&row.0.name, room.w), Pen::SMALL.coloured(colour));
                }
            }
            Some(Err("")) | None => canvas.rule(strip),
            Some(Err(group)) => canvas.text(strip, group, Pen::SMALL.coloured(MUTED.dimmed(0.8))),
        }
    }
}

fn card(canvas: &mut Canvas, page: &TrainerPage, mut room: Rect) {
    let (list, row) = (&page.menu.list, page.menu.selected());
    let (name, about, own) = match row {
        Row::Editor => (list.labels[list.cursor], EDITOR, None),
        Row::Paste => (list.labels[list.cursor], PASTE, None),
        Row::Back => (list.labels[list.cursor], "TO THE MAIN PAGE.", None),
        Row::Drill(row) => (&*row.0.name, &*row.0.about, Some(&**row)),
    };
    let choice = own.and_then(|(drill, file)| match (drill.side, file.as_ref().map(|_| page.chosen_use)) {
        (Some(Side::Plain), _) => Some("AS SHOWN"),
        (Some(Side::Mirrored), _) => Some("MIRRORED"),
        (Some(Side::Either), _) => Some("EITHER SIDE"),
        (_, Some(Use::Play)) => Some("PLAY"),
        (_, Some(Use::Edit)) => Some("EDIT"),
        (_, Some(Use::Copy)) => Some("COPY AS TEXT"),
        (_, Some(Use::Delete)) => Some("DELETE"),
        (None, None) => None,
    });
    let tally = own.and_then(|(drill, _)| drill.id.as_ref()).map(|id| canvas.shared.training.tallies.of(id));
    let (frame, width) = (2 * (BORDER + 5), room.w - 2 * (BORDER + 5));
    let figures = tally.map_or(0, |tally| 7 + LINE * (1 + i32::from(!tally.days.is_empty())));
    let needed = frame + LINE + 7 + height_of(about, width) + choice.map_or(0, |_| SMALL_ROW + 2) + figures;
    let has_days = tally.is_some_and(|tally| tally.days.len() > 1) && needed + DAYS_HEIGHT + GAP <= room.h;
    let height = needed + if has_days { DAYS_HEIGHT + GAP } else { 0 };
    let mut inside = canvas.panel(room.take_top(height.min(room.h)), 5);
    canvas.text(inside.take_top(LINE), cut(name, width), Pen::SMALL.centred().coloured(ACCENT));
    canvas.rule(inside.take_top(7));
    if let Some(tally) = tally {
        if has_days {
            days(canvas, inside.take_bottom(DAYS_HEIGHT), tally);
            inside.take_bottom(GAP);
        }
        rates(canvas, inside.take_bottom(figures), tally);
    }
    if let Some(choice) = choice {
        canvas.row_choice(list, list.cursor, inside.take_bottom(SMALL_ROW).centred(136, SMALL_ROW), choice);
    }
    long_text(canvas, inside, about, Pen::SMALL, Some(page.about_part));
}

fn rates(canvas: &mut Canvas, mut rect: Rect, tally: &Tally) {
    canvas.rule(rect.take_top(7));
    let (lately, ever) = (tally.lately(), tally.ever());
    if tally.days.is_empty() {
        return canvas.text(rect, "NOT TRIED YET", Pen::SMALL.centred().coloured(MUTED));
    }
    for (name, rate) in [("LATELY", lately), ("EVER", ever)] {
        let value = text!("{}/{} {:>3}%", rate.won, rate.tried, rate.percent().unwrap_or(0));
        canvas.pair(rect.take_top(LINE), name, &value, [MUTED, Colour::WHITE]);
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
