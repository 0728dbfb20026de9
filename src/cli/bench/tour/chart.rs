//! The report's charts, as inline SVG. Their colours are the style sheet's.

use std::fmt::{self, Display, Formatter};

use super::{queue::Frame, stage::Histogram};
use crate::{profile::benchmark::figure, ui::flight::Flight};

const HEIGHT: f64 = 190.0;
/// The room round a plot, for the labels of its axes.
const LEFT: f64 = 58.0;
const RIGHT: f64 = 14.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 40.0;
const MAX_POINTS: usize = 360;

/// The least round number that is at least `value`.
pub fn round_up(value: f64) -> f64 {
    let power = 10_f64.powf(value.max(0.01).log10().floor());
    let tops = [1.0, 1.2, 1.6, 2.0, 2.4, 3.2, 4.0, 6.0, 8.0].map(|step| step * power);
    tops.into_iter().find(|&top| top >= value).unwrap_or(10.0 * power)
}

/// Two axes. The upright one starts at zero.
struct Plot {
    width: f64,
    x: [f64; 2],
    x_step: f64,
    top: f64,
}

impl Plot {
    fn at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let across = (x - self.x[0]) / (self.x[1] - self.x[0]);
        [LEFT + (self.width - LEFT - RIGHT) * across, TOP + (HEIGHT - TOP - BOTTOM) * (1.0 - y / self.top)]
    }

    /// Opens the element, and draws the axes.
    fn begin(&self, out: &mut Formatter, title: &str, x_title: &str) -> fmt::Result {
        let (width, label) = (self.width, |value: f64| (value * 1e4).round() / 1e4);
        write!(out, r#"<svg viewBox="0 0 {width} {HEIGHT}" role="img" aria-label="{title}">"#)?;
        for level in (0..=4).map(|quarter| self.top * f64::from(quarter) / 4.0) {
            let [x, y] = self.at([self.x[1], level]);
            write!(out, r#"<path class="rule" d="M{LEFT} {y:.1}H{x:.1}"/>"#)?;
            write!(out, r#"<text x="{}" y="{y:.1}">{}</text>"#, LEFT - 8.0, label(level))?;
        }
        let steps = ((self.x[1] - self.x[0]) / self.x_step + 1e-6) as u32;
        for value in (0..=steps).map(|step| self.x[0] + f64::from(step) * self.x_step) {
            let [x, y] = self.at([value, 0.0]);
            write!(out, r#"<path class="rule" d="M{x:.1} {y:.1}v5"/>"#)?;
            write!(out, r#"<text class="x" x="{x:.1}" y="{:.1}">{}</text>"#, y + 14.0, label(value))?;
        }
        write!(out, r#"<text class="x" x="{}" y="{}">{x_title}</text>"#, (width + LEFT - RIGHT) / 2.0, HEIGHT - 8.0)
    }

    fn line(&self, out: &mut Formatter, class: &str, points: impl Iterator<Item = [f64; 2]>) -> fmt::Result {
        write!(out, r#"<polyline class="{class}" points=""#)?;
        points.map(|point| self.at(point)).try_for_each(|[x, y]| write!(out, "{x:.1},{y:.1} "))?;
        write!(out, r#""/>"#)
    }
}

/// A line for each backend. Where frames share a point, a faint one shows the slowest, so that no hitch is smoothed away.
pub fn frame_times(backends: &[&[Frame]]) -> impl Display {
    let slowest = |frames: &[Frame]| frames.iter().map(|frame| frame.sample.frame_ms).fold(0.0, f64::max);
    let mean = |frames: &[Frame]| frames.iter().map(|frame| frame.sample.frame_ms).sum::<f64>() / frames.len() as f64;
    let length_s = f64::from(Flight::LENGTH_MS) / 1000.0;
    let top = round_up(backends.iter().map(|frames| slowest(frames)).fold(0.0, f64::max));
    let plot = Plot { width: 740.0, x: [0.0, length_s], x_step: 1.0, top };
    fmt::from_fn(move |out| {
        plot.begin(out, "Frame time over the flight", "Seconds into the flight")?;
        for (index, frames) in backends.iter().enumerate() {
            let groups = frames.chunks(frames.len().div_ceil(MAX_POINTS));
            for (kind, time) in [("slowest ", &slowest as &dyn Fn(&[Frame]) -> f64), ("", &mean)] {
                let points = groups.clone().map(|group| [group[0].share * length_s, time(group)]);
                let end = groups.clone().next_back().map(|group| [length_s, time(group)]);
                plot.line(out, &format!("{kind}backend{index}"), points.chain(end))?;
            }
        }
        write!(out, "</svg>")
    })
}

/// The backends' bars stand side by side in each bin, which they all have alike.
pub fn histograms(backends: &[Histogram]) -> impl Display {
    let percents = |counts: &[usize]| {
        let frames = counts.iter().sum::<usize>() as f64;
        Vec::from_iter(counts.iter().map(|&count| 100.0 * count as f64 / frames))
    };
    let (bin_ms, bins) = (backends[0].bin_ms, backends[0].counts.len() as f64);
    let top = round_up(backends.iter().flat_map(|one| percents(&one.counts)).fold(0.0, f64::max));
    let plot = Plot { width: 400.0, x: [0.0, bin_ms * bins], x_step: bin_ms * bins / 4.0, top };
    fmt::from_fn(move |out| {
        plot.begin(out, "Histogram of frame times", "Frame time in ms")?;
        let bar_ms = 0.85 * bin_ms / backends.len() as f64;
        for (index, histogram) in backends.iter().enumerate() {
            write!(out, r#"<path class="bars backend{index}" d=""#)?;
            for (bin, percent) in percents(&histogram.counts).into_iter().enumerate().filter(|bar| bar.1 > 0.0) {
                let from_ms = bin as f64 * bin_ms + index as f64 * bar_ms;
                let ([left, top], [right, foot]) = (plot.at([from_ms, percent]), plot.at([from_ms + bar_ms, 0.0]));
                // A lone slow frame must still show.
                write!(out, "M{left:.1} {:.1}H{right:.1}V{foot:.1}H{left:.1}z", top.min(foot - 1.0))?;
            }
            write!(out, r#""/>"#)?;
        }
        write!(out, "</svg>")
    })
}

/// Each backend's score in each of two or more loops.
pub fn loops(backends: &[Vec<f64>]) -> impl Display {
    // A stress test that failed may have only one loop.
    let count = backends[0].len().max(2) as f64;
    let top = round_up(backends.iter().flatten().copied().fold(0.0, f64::max));
    let plot = Plot { width: 1160.0, x: [1.0, count], x_step: (count / 25.0).ceil(), top };
    fmt::from_fn(move |out| {
        plot.begin(out, "Score in each loop", "Loop")?;
        for (index, scores) in backends.iter().enumerate() {
            let points = (1..).zip(scores).map(|(lap, &score)| [f64::from(lap), score]);
            plot.line(out, &format!("backend{index}"), points)?;
        }
        write!(out, "</svg>")
    })
}

/// Spread round the colour wheel by its place in `names`, so that neighbours differ however many there are.
pub fn pass_colour(name: &str, names: &[&str]) -> String {
    let index = names.iter().position(|&other| other == name).unwrap_or(0);
    format!("hsl({} 70% {}%)", (190 + index * 137) % 360, 56 + index % 2 * 10)
}

/// One bar, in which `full_ms` would be the whole width.
pub fn passes(passes: &[(&str, f64)], names: &[&str], full_ms: f64) -> impl Display {
    fmt::from_fn(move |out| {
        write!(
            out,
            r#"<svg class="bar" viewBox="0 0 100 1" preserveAspectRatio="none" role="img" aria-label="GPU time by pass">"#
        )?;
        let mut x = 0.0;
        for &(name, time) in passes {
            let (width, colour) = (100.0 * time / full_ms, pass_colour(name, names));
            write!(
                out,
                r#"<rect x="{x:.2}" width="{width:.2}" height="1" fill="{colour}"><title>{name}: {} ms</title></rect>"#,
                figure(time)
            )?;
            x += width;
        }
        write!(out, "</svg>")
    })
}

/// A mean rate with its lows over it, in a bar whose whole width is `full_fps`.
pub fn rates(rates: [Option<f64>; 3], full_fps: f64) -> impl Display {
    fmt::from_fn(move |out| {
        write!(out, r#"<svg class="rates" viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">"#)?;
        for rate in rates.into_iter().flatten() {
            write!(out, r#"<path d="M0 0h{:.2}v1H0z"/>"#, 100.0 * rate / full_fps)?;
        }
        write!(out, "</svg>")
    })
}
