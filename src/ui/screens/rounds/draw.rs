//! The score of an imported match, a row for each round, and the selected round's figures.

use super::{KEYS, Review, Round, RoundsPage};
use crate::ui::{kit::prelude::*, labels::MATCH_FIGURES};

const WIDTH: i32 = letters(41);
const NAME_LETTERS: usize = 16;
const FIGURE_WIDTH: i32 = letters(6);
/// The room under the list, which suits the figures and a refusal alike.
const DETAIL_HEIGHT: i32 = 5 * LINE;

impl Round {
    fn name(&self, seat: usize) -> Line {
        match self.record.details.seats.get(seat).filter(|name| !name.is_empty()) {
            Some(name) => capitals(format_args!("{name:.NAME_LETTERS$}")),
            None => text!("PLAYER {}", seat + 1),
        }
    }

    fn winner(&self) -> Option<usize> {
        self.record.details.rounds.last()?.winner
    }
}

impl RoundsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.page("FROM TETR.IO", |page| {
            page.want(WIDTH);
            if let Some(first) = self.rounds.iter().flatten().next() {
                let [left, right] = [0, 1].map(|seat| first.name(seat));
                let score = self.score(first).map_or(text!("VS"), |[left, right]| text!("{left} - {right}"));
                page.line(&text!("{left} {score} {right}"), Pen::ACCENT.centred());
                page.line(&text!("{}", first.record.date), Pen::MUTED.centred());
                page.rule();
            }
            page.menu_with(&self.menu.list, |canvas, row| self.row(canvas, row));
            page.rule();
            page.strip(DETAIL_HEIGHT, |canvas, room| match self.selected() {
                Some(Ok(round)) => figures(canvas, round, room),
                Some(Err(cause)) => canvas.paragraph(room, &paragraph(format_args!("{cause:.180}.")), Pen::SMALL),
                None => canvas.paragraph(room, "RECORDS KEEPS THESE ROUNDS, UNDER FROM TETR.IO.", Pen::MUTED),
            });
            let watch = MENU_KEYS.hint_saying(page, Nav::Choose, "WATCH");
            page.hints(&[watch, KEYS.hint(page, Review), MENU_KEYS.hint(page, Nav::Back)], Pen::MUTED);
        });
    }

    /// The wins of each seat of the `first` round. `None` if a round was refused, since that one may have decided it.
    fn score(&self, first: &Round) -> Option<[u32; 2]> {
        let mut wins = [0; 2];
        for round in &self.rounds {
            let round = round.as_ref().ok()?;
            let is_swapped = round.record.details.seats != first.record.details.seats;
            if let Some(seat) = round.winner() {
                wins[seat ^ usize::from(is_swapped)] += 1;
            }
        }
        Some(wins)
    }

    fn row(&self, canvas: &mut Canvas, MenuRow { index, mut room, colour, .. }: MenuRow) {
        let (Some(round), pen) = (self.rounds.get(index), Pen::SMALL.coloured(colour)) else { return };
        canvas.text(room.take_left(letters(5)), &text!("{}", index + 1), pen);
        let Ok(round) = round else { return canvas.text(room, "CANNOT BE SHOWN", pen.coloured(DANGER)) };
        let outcome = round.winner().map_or(text!("NO WINNER"), |seat| text!("{} WON", round.name(seat)));
        canvas.pair(room, &outcome, &labels::clock(round.record.stats.time_ms, 0), [colour; 2]);
    }
}

fn figures(canvas: &mut Canvas, round: &Round, mut room: Rect) {
    let mut line = |name: &str, values: [Line; MATCH_FIGURES.len()], pen: Pen| {
        let mut strip = room.take_top(ROW);
        values.iter().rev().for_each(|value| canvas.text(strip.take_right(FIGURE_WIDTH), value, pen.right()));
        canvas.text(strip, name, pen);
    };
    line("", MATCH_FIGURES.map(|name| text!("{name}")), Pen::MUTED);
    for (seat, stats) in round.record.details.rounds.iter().take(1).flat_map(|played| played.stats.iter().enumerate()) {
        line(&round.name(seat), labels::match_figures(stats), Pen::SMALL);
    }
}
