//! BENCHMARK's four views.

use super::{BenchmarkPage, Row, View};
use crate::{
    profile::{
        benchmark::{Preset, Progress, Run, figure},
        date::Date,
    },
    render::picture::Bitmap,
    ui::kit::prelude::*,
    world::{Place, palette::NIGHT},
};

const WIDTH: i32 = letters(42);
const VALUE_WIDTH: i32 = choice_width(9);
const HELP_LETTERS: i32 = 120;
const RATE_WIDTH: i32 = letters(8);
const NAME_WIDTH: i32 = letters(8);
const DATE_WIDTH: i32 = letters(11);
const PRESET_WIDTH: i32 = letters(9);
const BACKEND_WIDTH: i32 = letters(7);
const METER_HEIGHT: i32 = 6;
/// Marks a score that cannot be compared.
const FLAG: &str = "*";

impl BenchmarkPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        match &self.view {
            View::Choosing => canvas.page("BENCHMARK", |page| self.choices_on(page)),
            View::Flying(progress, picture) => self.flight_on(canvas, *progress, picture.as_ref()),
            &View::Result(index, _) => canvas.page("BENCHMARK", |page| self.result_on(page, index)),
            View::History => canvas.page("HISTORY", |page| self.history_on(page)),
        }
    }

    fn choices_on(&self, page: &mut Column) {
        page.want(WIDTH);
        page.menu_with(&self.menu.list, |canvas, row| {
            let value = match self.menu.rows[row.index] {
                Row::Preset => self.preset.name(),
                Row::Backend => self.backend.name(),
                _ => return,
            };
            canvas.row_choice(&row, { row.room }.take_right(VALUE_WIDTH), &capitals(value));
        });
        let [width, height] = self.preset.size();
        let help = match self.menu.selected() {
            Row::Run => paragraph(
                "A flight through five stages, for a minute and a half or longer. Close other programs first.",
            ),
            Row::Preset => paragraph(format_args!(
                "{} quality at {width}x{height}, whatever the window's size. Scores compare only within one preset.",
                self.preset.quality()
            )),
            Row::Backend => paragraph("The graphics API to measure. The window keeps its own."),
            Row::History => paragraph("Earlier scores, and their reports."),
            _ => Paragraph::new(),
        };
        page.footnote(&help, None, HELP_LETTERS);
    }

    /// It has no stage, so that the window takes next to nothing from the GPU.
    fn flight_on(&self, canvas: &mut Canvas, Progress { stage, done, fps }: Progress, picture: Option<&Bitmap>) {
        canvas.picture.background = NIGHT;
        let mut room = canvas.safe_area();
        Panel::PAGE.wide(WIDTH).dock(canvas, &mut room, Edge::Bottom, |panel| {
            let (count, title) = (Place::ALL.len(), Place::ALL.get(stage).map_or("", |place| place.title()));
            let conditions = capitals(format_args!("{}, {}", self.preset.name(), self.backend.name()));
            panel.pair(&text!("{}/{count} {title}", stage + 1), &conditions, [Colour::WHITE, MUTED]);
            panel.gap();
            match fps {
                Some(fps) => panel.line(&text!("{} FPS", figure(fps)), Pen::LARGE.coloured(ACCENT).centred()),
                None => panel.line("WARMING UP", Pen::LARGE.coloured(MUTED).centred()),
            }
            panel.strip(LINE, |canvas, strip| canvas.meter(strip.centred(strip.w, METER_HEIGHT), done, ACCENT));
            panel.gap();
            panel.hints(&[MENU_KEYS.hint_saying(panel, Nav::Back, "LEAVES")], Pen::MUTED);
        });
        if let Some(picture) = picture {
            mosaic(canvas, room, picture);
        }
    }

    fn result_on(&self, page: &mut Column, index: usize) {
        let run = &self.runs[index];
        page.want(WIDTH);
        page.line(&text!("{}", figure(run.score)), Pen::TITLE);
        page.line(&capitals(run.conditions()), Pen::SMALL.centred());
        let adapter = paragraph(format_args!("{}: {}", run.backend, run.adapter));
        page.line(cut(&adapter, page.width.min(WIDTH)), Pen::MUTED.centred());
        if let Some(verdict) = run.verdict() {
            page.paragraph(&paragraph(verdict), Pen::SMALL.coloured(DANGER).centred());
        }
        page.rule();
        rates_on(page, run);
        page.flexible(GAP, RULE, |canvas, strip| canvas.rule(strip));
        if let Some(best) = self.best_before(index) {
            let (percent, flag) =
                (100.0 * (run.score / best.score - 1.0), if best.caveats.is_empty() { "" } else { FLAG });
            page.figure("BEST BEFORE", &capitals(format_args!("{}{flag} ON {}", figure(best.score), best.backend)));
            let name = if flag.is_empty() { "CHANGE" } else { "CHANGE (* NOT COMPARABLE)" };
            page.figure(name, &text!("{percent:+.1}%"));
            page.flexible(GAP, RULE, |canvas, strip| canvas.rule(strip));
        }
        page.menu(&self.menu.list);
    }

    fn history_on(&self, page: &mut Column) {
        page.want(WIDTH);
        page.menu_with(&self.menu.list, |canvas, MenuRow { index, mut room, colour, .. }| {
            let Row::Earlier(index) = self.menu.rows[index] else { return };
            let (run, pen) = (&self.runs[index], Pen::SMALL.coloured(colour));
            canvas.text(room.take_left(DATE_WIDTH), &text!("{}", Date::local(run.started_unix_s)), pen);
            canvas.text(room.take_left(PRESET_WIDTH), &capitals(Preset::name_of(run.preset)), pen);
            canvas.text(room.take_left(BACKEND_WIDTH), &capitals(&run.backend), pen);
            let flag = room.take_right(Pen::SMALL.width(FLAG));
            canvas.text(flag, if run.caveats.is_empty() { "" } else { FLAG }, pen.coloured(DANGER));
            canvas.text(room, &text!("{}", figure(run.score)), pen.right());
        });
        let help = match *self.menu.selected() {
            Row::Earlier(index) => {
                let run = &self.runs[index];
                let (adapter, version) = (cut(&run.adapter, WIDTH), run.tour_version);
                match run.verdict() {
                    Some(verdict) => paragraph(format_args!("{adapter}, tour {version}. {FLAG} {verdict}.")),
                    None => paragraph(format_args!("{adapter}, tour {version}.")),
                }
            }
            _ if self.runs.is_empty() => paragraph("There has been no run yet."),
            _ => paragraph(format_args!("{FLAG} marks a score that is not comparable.")),
        };
        page.footnote(&help, None, HELP_LETTERS);
    }
}

fn rates_on(page: &mut Column, run: &Run) {
    page.strip(LINE, |canvas, mut row| {
        canvas.text(row.take_right(RATE_WIDTH), "1% LOW", Pen::MUTED.right());
        canvas.text(row.take_right(RATE_WIDTH), "FPS", Pen::MUTED.right());
    });
    let best = run.stages.iter().map(|stage| stage.fps_mean).fold(f64::MIN_POSITIVE, f64::max);
    for stage in run.stages.iter().take(Place::ALL.len()) {
        page.flexible(LINE, ROW, |canvas, mut row| {
            canvas.text(row.take_left(NAME_WIDTH), &capitals(&stage.name), Pen::SMALL);
            let low = stage.fps_low_1.map_or(text!("-"), |rate| text!("{}", figure(rate)));
            canvas.text(row.take_right(RATE_WIDTH), &low, Pen::SMALL.right());
            canvas.text(row.take_right(RATE_WIDTH), &text!("{}", figure(stage.fps_mean)), Pen::SMALL.right());
            canvas.meter(row.centred(row.w, METER_HEIGHT), (stage.fps_mean / best).max(0.0) as f32, Colour::WHITE);
        });
    }
}

/// A square for each pixel of a very small picture.
fn mosaic(canvas: &mut Canvas, room: Rect, picture: &Bitmap) {
    let [columns, rows] = picture.size.map(|side| side.max(1) as i32);
    let side = (room.w / columns).min(room.h / rows);
    let squares = room.centred(side * columns, side * rows).grid(columns, [side, side]).take((columns * rows) as usize);
    for (square, rgb) in squares.zip(picture.bytes.chunks_exact(3)) {
        canvas.fill(square, Colour([rgb[0], rgb[1], rgb[2], u8::MAX]));
    }
}
