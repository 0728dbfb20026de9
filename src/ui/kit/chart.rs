//! Charts with a title, a key and two labelled axes. [`Canvas::chart`] draws those, and its [`Plot`] takes the data.

mod axis;

pub use axis::{Axis, Unit};

use super::{Canvas, Column, GAP, GLYPH, LINE, Pen, Rect};
use crate::{render::picture::Colour, world::palette::FAINT};

/// A chart in less room than this has no space for its key and two labels on its upright axis.
pub const MIN_CHART_HEIGHT: i32 = 57;
const ROOMY_CHART_HEIGHT: i32 = 96;
/// From one label of the upright axis to the next, at least.
const LABEL_PITCH: i32 = 14;
const SWATCH: i32 = 7;

pub struct Chart<'a> {
    /// What is measured, and in which unit.
    pub title: &'a str,
    pub legend: &'a [(&'a str, Colour)],
    pub x: Axis<'a>,
    pub y: Axis<'a>,
}

/// The room between a chart's axes. Points are given in the units of those.
pub struct Plot {
    rect: Rect,
    low: [f32; 2],
    high: [f32; 2],
}

impl Column<'_, '_> {
    /// Room for a chart, unless the column is too low for one.
    pub fn chart_if_room(&mut self, draw: impl FnOnce(&mut Canvas, Rect)) {
        self.space_if_room(GAP);
        self.optional(MIN_CHART_HEIGHT, ROOMY_CHART_HEIGHT, draw);
    }
}

impl Canvas<'_> {
    pub fn chart(&mut self, mut rect: Rect, Chart { title, legend, x, y }: Chart) -> Plot {
        self.chart_heading(&mut rect, title, legend);
        // The top label stands half above its line.
        rect.take_top(GLYPH / 2 + 1);
        let under = rect.take_bottom(LINE).take_bottom(GLYPH);
        let (y, y_step) = y.widened(rect.h / LABEL_PITCH);
        let beside = rect.take_left(y.widest_label(y_step) + 3);
        let plot = Plot { rect, low: [x.from, y.from], high: [x.to, y.to] };

        for (value, label) in y.labels(y_step) {
            let [_, top] = plot.at([x.from, value]);
            self.fill(Rect { y: top, h: 1, ..rect }, if value == y.from { FAINT } else { FAINT.dimmed(0.5) });
            let strip = Rect::new(beside.x, top - GLYPH / 2, beside.w - 3, GLYPH);
            self.text(strip, &label, Pen::MUTED.right());
        }
        self.fill(Rect { w: 1, ..rect }, FAINT);
        let mut free_from = under.x;
        for (value, label) in x.labels(x.step_for(rect.w)) {
            let ([middle, _], w) = (plot.at([value, y.from]), Pen::SMALL.width(&label));
            let left = (middle - w / 2).min(under.right() - w);
            self.fill(Rect::new(middle, rect.bottom(), 1, 2), FAINT);
            if left >= free_from {
                self.text(Rect { x: left, w, ..under }, &label, Pen::MUTED);
                free_from = left + w + 3;
            }
        }
        plot
    }

    /// The key shares the title's line if it can.
    fn chart_heading(&mut self, rect: &mut Rect, title: &str, legend: &[(&str, Colour)]) {
        let width_of = |name| SWATCH + Pen::SMALL.width(name) + 6;
        let mut line = rect.take_top(LINE);
        self.text(line, title, Pen::SMALL);
        if Pen::SMALL.width(title) + legend.iter().map(|(name, _)| width_of(name)).sum::<i32>() > line.w {
            line = rect.take_top(LINE);
        }
        for &(name, colour) in legend.iter().rev() {
            let mut entry = line.take_right(width_of(name));
            self.text(entry.take_right(Pen::SMALL.width(name)), name, Pen::SMALL.coloured(colour));
            self.fill(entry.take_right(SWATCH).take_left(5).centred(5, 5), colour);
        }
    }
}

impl Plot {
    /// A point beyond an axis is drawn at its end.
    fn at(&self, point: [f32; 2]) -> [i32; 2] {
        let share = |axis: usize| ((point[axis] - self.low[axis]) / (self.high[axis] - self.low[axis])).clamp(0.0, 1.0);
        let along = |axis, length: i32| (share(axis) * (length - 1) as f32).round() as i32;
        [self.rect.x + along(0, self.rect.w), self.rect.bottom() - 1 - along(1, self.rect.h)]
    }

    /// Joins points that go from left to right.
    pub fn line(&self, canvas: &mut Canvas, points: impl IntoIterator<Item = [f32; 2]>, colour: Colour) {
        let mut previous = None;
        for [x, y] in points.into_iter().map(|point| self.at(point)) {
            let [from_x, from_y] = previous.replace([x, y]).unwrap_or([x, y]);
            let span = (x - from_x).max(1);
            for step in 0..span {
                let [start, end] = [step, step + 1].map(|step| from_y + (y - from_y) * step / span);
                canvas.fill(Rect::new(from_x + step, start.min(end), 1, (end - start).abs().max(1)), colour);
            }
        }
    }

    pub fn dot(&self, canvas: &mut Canvas, point: [f32; 2], colour: Colour) {
        let [x, y] = self.at(point);
        canvas.fill(Rect::new(x - 1, y - 1, 3, 3), colour);
    }

    /// Stands on the level axis between two of its values.
    pub fn column(&self, canvas: &mut Canvas, [from, to]: [f32; 2], height: f32, colour: Colour) {
        let ([left, top], [right, _]) = (self.at([from, height]), self.at([to, height]));
        canvas.fill(Rect::new(left, top, (right - left).max(1), self.rect.bottom() - 1 - top), colour);
    }
}
