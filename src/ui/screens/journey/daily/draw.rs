//! A month of daily games beside the selected day's, before that day's world.

use super::{DAYS_A_WEEK, DailyPage, today};
use crate::{
    profile::{date::Date, journey::Quest},
    ui::{
        kit::prelude::*,
        screens::journey::{medals, place_of},
    },
};

const MONTHS: [&str; 12] = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"];
const WEEKDAYS: [&str; DAYS_A_WEEK as usize] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];
/// A month touches at most this many.
const WEEKS: i32 = 6;
const CELL: [i32; 2] = [letters(2) + 10, 22];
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
        let month = text!("{} {}", MONTHS[date.month() as usize - 1], date.year());
        column.want(DAYS_A_WEEK * width);
        column.choice(&month, 10, false, |direction| Target::Choice(0, direction));
        column.strip(LINE + WEEKS * height, |canvas, strip| {
            let mut grid = strip.at_most(DAYS_A_WEEK * width, strip.h);
            let mut names = grid.take_top(LINE);
            WEEKDAYS.into_iter().for_each(|name| canvas.text(names.take_left(width), name, Pen::MUTED.centred()));
            let first = self.first_of_month();
            let blanks = i32::from(date.first_of_month().weekday().to_monday_zero_offset());
            for offset in 0..i32::from(date.days_in_month()) {
                let (x, y) = ((blanks + offset) % DAYS_A_WEEK, (blanks + offset) / DAYS_A_WEEK);
                self.cell(
                    canvas,
                    Rect::new(grid.x + x * width, grid.y + y * height, width, height),
                    first + offset,
                    offset,
                    today,
                );
            }
        });
        column.figure("DAYS IN A ROW", &text!("{}", self.progress.streak(today)));
    }

    /// A medal colours the day, and has a dot for each of its ranks, so that colour alone need not tell.
    fn cell(&self, canvas: &mut Canvas, cell: Rect, day: i32, offset: i32, today: i32) {
        let (standing, is_past) = (self.progress.standing(Quest::Daily(day)), day <= today);
        let (mut inside, mut pen) = (cell.inset(2, 2), if is_past { Pen::SMALL } else { Pen::SMALL.coloured(FAINT) });
        if standing.games > 0 {
            canvas.fill(inside, standing.medal.map_or(FAINT, medals::colour));
        }
        if let Some(medal) = standing.medal {
            pen = pen.coloured(Colour::BLACK);
            let count = medal as i32 + 1;
            let mut dots = inside.take_bottom(5).centred(4 * count, 2);
            (0..count).for_each(|_| canvas.fill(dots.take_left(4).centred(2, 2), Colour::BLACK));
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
