//! BENCHMARK: the moment before the tour, and its score.

use super::{BenchmarkPage, TourResult};
use crate::ui::kit::prelude::*;

const WIDTH: i32 = letters(42);
const MAX_PATH_LINES: usize = 4;
const RATE_WIDTH: i32 = letters(11);

impl BenchmarkPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.page("BENCHMARK", |page| match &self.result {
            Some(result) => {
                score(page, result);
                page.menu(&self.menu.list);
            }
            None => {
                page.line("A FLIGHT THROUGH FIVE STAGES,", Pen::SMALL.centred());
                page.line("FOR ABOUT HALF A MINUTE.", Pen::SMALL.centred());
                page.gap();
                page.hints(&[MENU_KEYS.hint_saying(page, Nav::Back, "LEAVES")], Pen::MUTED);
            }
        });
    }
}

fn score(page: &mut Column, result: &TourResult) {
    page.want(WIDTH);
    page.line(&text!("{:.0}", result.score), Pen::TITLE);
    page.line(&result.conditions, Pen::SMALL.centred());
    page.line(wrap(&result.adapter, page.width.min(WIDTH)).next().unwrap_or_default(), Pen::MUTED.centred());
    page.rule();

    let rates = &result.frames_a_second;
    let best = rates.iter().map(|&(_, rate)| rate).fold(f64::MIN_POSITIVE, f64::max);
    let name_width = Pen::SMALL.widest(rates.iter().map(|(place, _)| place.name())) + GLYPH;
    for &(place, rate) in rates {
        page.flexible(LINE, ROW, |canvas, mut row| {
            canvas.text(row.take_left(name_width), &capitals(place.name()), Pen::SMALL);
            let figure = text!("{rate:.*} FPS", usize::from(rate < 100.0));
            canvas.text(row.take_right(RATE_WIDTH), &figure, Pen::SMALL.right());
            canvas.meter(row.centred(row.w, GLYPH - 2), (rate / best) as f32, Colour::WHITE);
        });
    }
    page.flexible(GAP, RULE, |canvas, strip| canvas.rule(strip));

    page.line("THE REPORT, FOR A BROWSER:", Pen::MUTED);
    let path = wrap(result.report.as_deref().unwrap_or("NOT SAVED"), page.width.min(WIDTH));
    // The end of a very long path says more than its start.
    path.clone().skip(path.count().saturating_sub(MAX_PATH_LINES)).for_each(|line| page.line(line, Pen::SMALL));
    page.rule();
}
