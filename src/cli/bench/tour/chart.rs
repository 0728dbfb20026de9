//! The report's two charts, as inline SVG. Their colours are the style sheet's.

use std::fmt::{self, Display};

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 150.0;
/// Room for the scale's labels.
const MARGIN: f64 = 62.0;
const MAX_POINTS: usize = 360;

/// Milliseconds to three figures, or whole.
pub fn ms(value: f64) -> String {
    let decimals = if value < 10.0 { 2 } else { usize::from(value < 100.0) };
    format!("{value:.decimals$}")
}

/// The least round number that is at least `value`.
pub fn round_up(value: f64) -> f64 {
    let power = 10_f64.powf(value.max(0.01).log10().floor());
    [1.0, 2.0, 3.0, 4.0, 6.0, 8.0]
        .map(|step| step * power)
        .into_iter()
        .find(|&top| top >= value)
        .unwrap_or(10.0 * power)
}

/// A line of frame times for each backend, over a scale that starts at zero.
pub fn frame_times(lines: &[&[f64]]) -> impl Display {
    let top = round_up(lines.iter().copied().flatten().copied().fold(0.0, f64::max));
    let y = move |ms: f64| 10.0 + (HEIGHT - 20.0) * (1.0 - ms / top);
    fmt::from_fn(move |out| {
        write!(out, r#"<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="Frame time over the flight">"#)?;
        for level in [0.0, top / 2.0, top] {
            let (y, label) = (y(level), (level * 1000.0).round() / 1000.0);
            write!(
                out,
                r#"<path class="rule" d="M{MARGIN} {y}H{WIDTH}"/><text x="{}" y="{y}">{label} ms</text>"#,
                MARGIN - 8.0
            )?;
        }
        for (index, line) in lines.iter().enumerate() {
            // Where frames share a point, the slowest stands for them, so that no hitch is smoothed away.
            let groups = line.chunks(line.len().div_ceil(MAX_POINTS));
            let mut points: Vec<_> = groups.map(|group| group.iter().copied().fold(0.0, f64::max)).collect();
            points.resize(points.len().max(2), points[0]);
            write!(out, r#"<polyline class="backend{index}" points=""#)?;
            for (at, &ms) in points.iter().enumerate() {
                write!(out, "{:.1},{:.1} ", MARGIN + (WIDTH - MARGIN) * at as f64 / (points.len() - 1) as f64, y(ms))?;
            }
            write!(out, r#""/>"#)?;
        }
        write!(out, "</svg>")
    })
}

/// Spread round the colour wheel, so that neighbours differ however many there are.
pub fn pass_colour(index: usize) -> String {
    format!("hsl({} 70% {}%)", (190 + index * 137) % 360, 56 + index % 2 * 10)
}

/// One bar, in which `full_ms` would be the whole width. A pass's place in `names` gives its colour.
pub fn passes(passes: &[(&str, f64)], names: &[&str], full_ms: f64) -> impl Display {
    fmt::from_fn(move |out| {
        write!(
            out,
            r#"<svg class="bar" viewBox="0 0 100 1" preserveAspectRatio="none" role="img" aria-label="GPU time by pass">"#
        )?;
        let mut x = 0.0;
        for &(name, time) in passes {
            let (width, colour) =
                (100.0 * time / full_ms, pass_colour(names.iter().position(|&other| other == name).unwrap_or(0)));
            write!(
                out,
                r#"<rect x="{x:.2}" width="{width:.2}" height="1" fill="{colour}"><title>{name}: {} ms</title></rect>"#,
                ms(time)
            )?;
            x += width;
        }
        write!(out, "</svg>")
    })
}
