//! A month of daily games beside the selected day's, before that day's world.

use super::{DAYS_A_WEEK, DailyPage, today};
use crate::{
    profile::{date::Date, journey::Quest},
    ui::{
        kit::prelude::*,
        screens::journey::{medals, place_of},
    },
};

const WEEKDAYS: [&str; DAYS_A_WEEK as usize] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];
/// A month touches at most this many.
const WEEKS: i32 = 6;
const CELL: [i32; 2] = [letters(2) + 10, 22];
const MONTH_LETTERS: i32 = 10;
/// The side of a medal's dot, and the room for each.
const DOT: i32 = 2;
const DOT_ROOM: [i32; 2] = [4, 5];
const CARD_WIDTH: i32 = letters(24);
/// The room that is kept for a day's goal, and for its line.
const SUMMARY_LETTERS: i32 = 70;
const ABOUT_LETTERS: i32 = 90;

impl DailyPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.setting = Some(place_of(Quest::Daily(self.day)));
        let today = today(canvas.shared);
        canvas.page("DAILY GAME", |page| {
            page.ruled_side_by_side(|left| self.calendar(left, today), |right| self.card(right, today));
            page.rule();
            let hints = [MENU_KEYS.hint_saying(page, Nav::Choose, "PLAY"), MENU_KEYS.hint(page, Nav::Back)];
            page.centred(|column| column.hints(&hints, Pen::MUTED));
        });
    }

    fn calendar(&self, column: &mut Column, today: i32) {
        let (date, [width, height]) = (Date::numbered(self.day), CELL);
        let month = text!("{} {}", labels::month(date), date.year());
        column.want(DAYS_A_WEEK * width);
        column.choice(&month, MONTH_LETTERS, false, |direction| Target::Choice(0, direction));
        column.strip(LINE + WEEKS * height, |canvas, strip| {
            let mut grid = strip.at_most(DAYS_A_WEEK * width, strip.h);
            let mut names = grid.take_top(LINE);
            WEEKDAYS.into_iter().for_each(|name| canvas.text(names.take_left(width), name, Pen::MUTED.centred()));
            let blanks = date.first_of_month().weekday().to_monday_zero_offset() as usize;
            let (first, cells) = (self.first_of_month(), grid.grid(DAYS_A_WEEK, CELL).skip(blanks));
            for (offset, cell) in (0..i32::from(date.days_in_month())).zip(cells) {
                self.cell(canvas, cell, first + offset, offset, today);
            }
        });
        column.figure("DAYS IN A ROW", &text!("{}", self.progress.streak(today)));
    }

    /// A medal colours the day, and has a dot for each of its ranks, so that colour alone need not tell.
    fn cell(&self, canvas: &mut Canvas, cell: Rect, day: i32, offset: i32, today: i32) {
        let (standing, is_past) = (self.progress.standing(Quest::Daily(day)), day <= today);
        let (mut inside, mut pen) =
            (cell.inset(MARGIN, MARGIN), if is_past { Pen::SMALL } else { Pen::SMALL.coloured(FAINT) });
        if standing.games > 0 {
            canvas.fill(inside, standing.medal.map_or(FAINT, medals::colour));
        }
        if let Some(medal) = standing.medal {
            pen = pen.coloured(Colour::BLACK);
            let places = inside.take_bottom(DOT_ROOM[1]).columns(medal as i32 + 1, DOT_ROOM[0], 0);
            places.for_each(|place| canvas.fill(place.centred(DOT, DOT), Colour::BLACK));
        }
        canvas.text(inside, &text!("{}", offset + 1), pen.centred());
        if day == self.day {
            canvas.frame(cell, 1, Colour::WHITE);
        }
        if is_past {
            canvas.hotspot(cell, Target::Row(offset as usize));
        }
    }

    fn card(&self, card: &mut Column, today: i32) {
        let (quest, is_today) = (Quest::Daily(self.day), self.day == today);
        card.want(CARD_WIDTH);
        card.line(&if is_today { text!("TODAY") } else { text!("{}", Date::numbered(self.day)) }, Pen::MUTED.centred());
        card.heading(&capitals(&quest.step().game.name), Pen::ACCENT);
        card.note(&paragraph(&self.summary), SUMMARY_LETTERS, Pen::SMALL);
        card.note(&paragraph(&quest.step().game.about), ABOUT_LETTERS, Pen::MUTED);
        card.rule();
        medals::table(card, quest.step().medals, self.progress.standing(quest));
    }
}
