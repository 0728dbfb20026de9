//! A chart's axis: its range, and round values to label it with.

use crate::{
    profile::date::Date,
    ui::{
        kit::{Line, Pen, text},
        labels,
    },
};

/// Labels that are this many days apart name the year and not the day.
const SEASON: f32 = 91.0;
const LABEL_GAP: i32 = 6;

#[derive(Clone, Copy)]
pub enum Unit<'a> {
    Number,
    /// Seconds, shown with minutes.
    Clock,
    /// A [`Date::number`].
    Day,
    /// Places side by side, from 0, each with a name.
    Slot(&'a dyn Fn(usize) -> Line),
}

#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub(super) from: f32,
    pub(super) to: f32,
    unit: Unit<'a>,
}

impl<'a> Axis<'a> {
    pub fn between(from: f32, to: f32, unit: Unit<'a>) -> Self {
        Self { from, to: if to > from { to } else { from + (from / 100.0).max(1.0) }, unit }
    }

    pub fn up_to(most: f32, unit: Unit<'a>) -> Self {
        Self::between(0.0, most, unit)
    }

    pub fn time(from_s: f32, to_s: f32) -> Self {
        Self::between(from_s, to_s, Unit::Clock)
    }

    pub fn days(first: i32, last: i32) -> Self {
        Self::between(first as f32 - 0.5, last as f32 + 0.5, Unit::Day)
    }

    /// Slot `n` reaches from `n - 0.5` to `n + 0.5`.
    pub fn slots(count: usize, name: &'a dyn Fn(usize) -> Line) -> Self {
        Self::between(-0.5, count as f32 - 0.5, Unit::Slot(name))
    }

    /// Round distances between labels, the shortest first. They never run out.
    fn steps(self) -> impl Iterator<Item = f32> {
        let (small, base): (&[f32], f32) = match self.unit {
            Unit::Number => (&[0.1, 0.2, 0.5], 1.0),
            Unit::Clock => (&[1.0, 2.0, 5.0, 10.0, 15.0, 30.0], 60.0),
            Unit::Day => (&[1.0, 2.0, 7.0, 14.0, 28.0, SEASON, 2.0 * SEASON], 365.0),
            Unit::Slot(_) => (&[], 1.0),
        };
        let large = (0..).flat_map(move |power| [1.0, 2.0, 5.0].map(|times| times * base * 10_f32.powi(power)));
        small.iter().copied().chain(large)
    }

    /// Out to round values at both ends, with the step that cuts it into at most this many parts.
    pub(super) fn widened(self, parts: i32) -> (Self, f32) {
        let ends = |step: f32| [(self.from / step).floor(), (self.to / step).ceil()];
        let parts = parts.clamp(1 + i32::from(self.from < 0.0), 6) as f32;
        let step = self.steps().find(|&step| ends(step)[1] - ends(step)[0] <= parts).unwrap_or(1.0);
        let [from, to] = ends(step).map(|steps| steps * step);
        (Self { from, to, ..self }, step)
    }

    /// The shortest step at which labels fit side by side in `width`.
    pub(super) fn step_for(self, width: i32) -> f32 {
        let length = self.to - self.from;
        let fits = |step: f32| {
            let room = (step / length * width as f32) as i32 - LABEL_GAP;
            step >= length || room > 0 && self.widest_label(step) <= room
        };
        self.steps().find(|&step| fits(step)).unwrap_or(length)
    }

    pub(super) fn widest_label(self, step: f32) -> i32 {
        self.labels(step).map(|(_, label)| Pen::SMALL.width(&label)).max().unwrap_or(0)
    }

    pub(super) fn labels(self, step: f32) -> impl Iterator<Item = (f32, Line)> {
        // Days are counted back from the latest, so that it always has its date.
        let origin = if matches!(self.unit, Unit::Day) { self.to.floor() } else { 0.0 };
        let [first, last] = [self.from, self.to].map(|end| (end - origin) / step);
        let counts = (first - 0.01).ceil() as i32..=(last + 0.01).floor() as i32;
        counts.map(move |count| origin + count as f32 * step).map(move |value| (value, self.label(value, step)))
    }

    fn label(self, value: f32, step: f32) -> Line {
        match self.unit {
            Unit::Number if value == 0.0 => text!("0"),
            Unit::Number if step >= 1e6 => text!("{:.0}M", value / 1e6),
            Unit::Number if step >= 1e3 => text!("{:.0}K", value / 1e3),
            Unit::Number => text!("{value:.*}", usize::from(step < 1.0)),
            Unit::Clock => labels::clock((value as u32).saturating_mul(1000), 0),
            Unit::Day => match Date::numbered(value as i32) {
                day if step >= SEASON => text!("{} {}", labels::month(day), day.year()),
                day => text!("{} {}", day.day(), labels::month(day)),
            },
            Unit::Slot(name) => name(value as usize),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(axis: Axis, step: f32) -> String {
        axis.labels(step).map(|(_, label)| label.to_string()).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn an_upright_axis_ends_on_round_values_in_its_unit() {
        for (axis, parts, expected) in [
            (Axis::up_to(2.3, Unit::Number), 5, "0, 0.5, 1.0, 1.5, 2.0, 2.5"),
            (Axis::between(41_000.0, 93_500.0, Unit::Number), 3, "40K, 60K, 80K, 100K"),
            (Axis::time(52.4, 88.7), 3, "0:45, 1:00, 1:15, 1:30"),
            (Axis::time(61.5, 61.5), 2, "1:01, 1:02, 1:03"),
            (Axis::up_to(0.0, Unit::Number), 0, "0, 1"),
        ] {
            let (axis, step) = axis.widened(parts);
            assert_eq!(words(axis, step), expected);
        }
    }

    #[test]
    fn dates_end_on_the_latest_day_and_thin_out_to_fit() {
        // 1 January 2026.
        let last = 20_454;
        for (days, expected) in [
            (0, "1 JAN"),
            (2, "30 DEC, 31 DEC, 1 JAN"),
            (20, "18 DEC, 25 DEC, 1 JAN"),
            (400, "JAN 2025, JUL 2025, JAN 2026"),
        ] {
            let axis = Axis::days(last - days, last);
            assert_eq!(words(axis, axis.step_for(200)), expected);
        }
    }
}
