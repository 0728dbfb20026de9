//! BENCHMARK: the moment before the tour, and its score.

use crate::{
    profile::input::{Key, PadButton},
    render::picture::Colour,
    ui::{
        kit::{
            canvas::{Canvas, LINE, Pen, Rect, text, wrap},
            menu::{PAGE_FRAME, SMALL_ROW},
        },
        screens::{BenchmarkPage, benchmark::TourResult},
    },
    world::palette::{ACCENT, FAINT, MUTED},
};

const WIDTH: i32 = 360;
const SCORE_HEIGHT: i32 = 42;
const MAX_PATH_LINES: usize = 4;

impl BenchmarkPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let BenchmarkPage { result, menu } = self;
        let Some(result) = result else { return waiting(canvas) };
        let path = result.report.as_deref().unwrap_or("NOT SAVED");
        let lines = wrap(path, crate::ui::kit::canvas::page_rect(canvas, WIDTH, 0).w - 20);
        // The end of a very long path says more than its start.
        let lines = lines.clone().skip(lines.count().saturating_sub(MAX_PATH_LINES));
        let rows = (result.frames_a_second.len() + menu.rows.len()) as i32;
        let height = PAGE_FRAME + SCORE_HEIGHT + (3 + lines.clone().count() as i32) * LINE + rows * SMALL_ROW + 27;
        let mut page = canvas.page(crate::ui::kit::canvas::page_rect(canvas, WIDTH, height), "BENCHMARK");

        let large = Pen { size: 4, ..Pen::LARGE };
        canvas.text(page.take_top(SCORE_HEIGHT), &text!("{:.0}", result.score), large.centred().coloured(ACCENT));
        let fitting = wrap(&result.adapter, page.w).next().unwrap_or_default();
        canvas.text(page.take_top(LINE), &result.conditions, Pen::SMALL.centred());
        canvas.text(page.take_top(LINE), fitting, Pen::SMALL.centred().coloured(MUTED));
        canvas.rule(page.take_top(9));
        rates(canvas, &mut page, result);
        canvas.rule(page.take_top(9));
        canvas.text(page.take_top(LINE), "THE REPORT, FOR A BROWSER:", Pen::SMALL.coloured(MUTED));
        lines.for_each(|line| canvas.text(page.take_top(LINE), line, Pen::SMALL));
        canvas.rule(page.take_top(9));
        for (index, strip) in canvas.scroll(page, SMALL_ROW, menu.rows.len(), menu.list.anchor) {
            canvas.row(&menu.list, index, strip, Pen::SMALL);
        }
    }
}

fn rates(canvas: &mut Canvas, page: &mut Rect, result: &TourResult) {
    let best = result.frames_a_second.iter().map(|stage| stage.1).fold(f64::MIN_POSITIVE, f64::max);
    for &(place, rate) in &result.frames_a_second {
        let mut strip = page.take_top(SMALL_ROW);
        let mut name = text!("{}", place.name());
        name.make_ascii_uppercase();
        canvas.text(strip.take_left(68), &name, Pen::SMALL);
        canvas.text(strip.take_right(88), &text!("{rate:.*} FPS", usize::from(rate < 100.0)), Pen::SMALL.right());
        let track = strip.centred(strip.w, 6);
        canvas.fill(track, FAINT);
        canvas.fill(Rect { w: (f64::from(track.w) * rate / best) as i32, ..track }, Colour::WHITE);
    }
}

fn waiting(canvas: &mut Canvas) {
    let mut page = canvas.page(crate::ui::kit::canvas::page_rect(canvas, 304, PAGE_FRAME + 3 * SMALL_ROW), "BENCHMARK");
    for line in ["A FLIGHT THROUGH FIVE STAGES,", "FOR ABOUT HALF A MINUTE."] {
        canvas.text(page.take_top(SMALL_ROW), line, Pen::SMALL.centred());
    }
    let hint = text!("{} LEAVES", canvas.fixed_key(Key::Escape, PadButton::East));
    canvas.text(page, &hint, Pen::SMALL.centred().coloured(MUTED));
}
