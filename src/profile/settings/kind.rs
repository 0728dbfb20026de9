//! The kinds of value that a setting can have: how each is understood, shown and stepped.
//!
//! Every value but a name travels as a `u32`: a quantity as itself, a choice as its place in the list.

use std::fmt::{self, Write};

use super::{MIN_RENDER_SCALE, Unit, fold, names::List};
use crate::rules::well::Handling;

const MAX_MS: u32 = Handling::MAX_MS as u32;
const MAX_SOFT_DROP: u32 = Handling::MAX_SOFT_DROP as u32;
const MIN_FPS: u32 = 30;
const MAX_FPS: u32 = 1000;
pub const INSTANT: u32 = MAX_SOFT_DROP + 1;
pub const VSYNC: u32 = 0;
pub const UNLIMITED: u32 = MAX_FPS + 1;
const PACING_STOPS: [u32; 11] = [VSYNC, 30, 60, 75, 90, 120, 144, 165, 240, 360, UNLIMITED];
pub const AUTO_SCALE: u32 = 0;
const SCALE_STOPS: [u32; 9] = [AUTO_SCALE, MIN_RENDER_SCALE as u32, 35, 50, 60, 70, 80, 90, 100];
const PERCENT_STEP: u32 = 5;
const FRAME_MS: f64 = 1000.0 / 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Switch,
    Choice(&'static [&'static str]),
    /// Milliseconds.
    Time,
    Percent,
    /// Both ends included.
    Range(u32, u32),
    OneOf(&'static [u8]),
    /// A factor, or [`INSTANT`].
    SoftDrop,
    /// Frames a second, [`VSYNC`] or [`UNLIMITED`].
    Pacing,
    /// Per cent, or [`AUTO_SCALE`].
    RenderScale,
    /// Its [`List`] keeps, shows and steps it.
    Name(List),
}

impl Kind {
    /// The least and the most that a number may be, where there is such a range.
    pub fn range(self) -> Option<(u32, u32)> {
        match self {
            Self::Time => Some((0, MAX_MS)),
            Self::Percent => Some((0, 100)),
            Self::Range(min, max) => Some((min, max)),
            Self::SoftDrop => Some((1, MAX_SOFT_DROP)),
            Self::Pacing => Some((MIN_FPS, MAX_FPS)),
            Self::RenderScale => Some((MIN_RENDER_SCALE.into(), 100)),
            Self::Switch | Self::Choice(_) | Self::OneOf(_) | Self::Name(_) => None,
        }
    }

    /// The word that stands for `value`, unless it is written as a number or a boolean.
    pub fn word(self, value: u32) -> Option<&'static str> {
        match (self, value) {
            (Self::Choice(words), _) => words.get(value as usize).copied(),
            (Self::SoftDrop, INSTANT) => Some("instant"),
            (Self::Pacing, VSYNC) => Some("vsync"),
            (Self::Pacing, UNLIMITED) => Some("unlimited"),
            (Self::RenderScale, AUTO_SCALE) => Some("auto"),
            _ => None,
        }
    }

    /// Understands a value as people type it. A time without a unit is in `unit`.
    pub fn parse(self, text: &str, unit: Unit) -> Option<u32> {
        let word = fold(text).replace("plus", "+");
        match (self, word.as_str()) {
            (Self::Switch, "true" | "on" | "yes" | "1") => Some(1),
            (Self::Switch, "false" | "off" | "no" | "0") => Some(0),
            (Self::Choice(words), _) => {
                let word = if word == "false" { "off" } else { &word };
                words.iter().position(|&other| other == word).map(|index| index as u32)
            }
            (Self::SoftDrop, "instant" | "inf" | "infinite" | "infinity" | "∞") => Some(INSTANT),
            (Self::Pacing, "vsync") => Some(VSYNC),
            (Self::Pacing, "unlimited") => Some(UNLIMITED),
            (Self::RenderScale, "auto") => Some(AUTO_SCALE),
            _ => self.parse_quantity(text, unit),
        }
    }

    fn parse_quantity(self, text: &str, unit: Unit) -> Option<u32> {
        let (number, suffix) = split_quantity(text)?;
        let number = match (self, suffix.as_str()) {
            (Self::Time, "") if unit == Unit::Frames => (number * FRAME_MS).round(),
            (Self::Time, "f" | "frame" | "frames") => (number * FRAME_MS).round(),
            (Self::Time, "ms" | "msec" | "milliseconds") => number.round(),
            (Self::Time, "s") => (number * 1000.0).round(),
            // A bare 7.5 is not rounded: as a time it was probably meant in frames, and as a volume who can tell?
            (_, "")
            | (Self::Percent | Self::RenderScale, "%")
            | (Self::SoftDrop, "x" | "×")
            | (Self::Pacing, "fps" | "hz") => number,
            _ => return None,
        };
        let value = (number.fract() == 0.0).then_some(number as u32)?;
        match self {
            Self::OneOf(values) => values.iter().map(|&other| u32::from(other)).find(|&other| other == value),
            _ if self.range().is_none_or(|(min, max)| !(min..=max).contains(&value)) => None,
            // The renderer has no sizes in between.
            Self::RenderScale => Some((value + PERCENT_STEP / 2) / PERCENT_STEP * PERCENT_STEP),
            _ => Some(value),
        }
    }

    /// What may be written in the file.
    pub fn allowed(self) -> String {
        let (min, max) = self.range().unwrap_or_default();
        match self {
            Self::Switch => "true or false".into(),
            Self::Name(list) => list.allowed().into(),
            Self::Choice(words) => either(words.iter().map(|word| format!("\"{word}\""))),
            Self::OneOf(values) => either(values.iter().map(u8::to_string)),
            Self::Time => format!("{min} to {max} whole milliseconds, or frames such as \"7.5f\""),
            Self::Percent | Self::Range(..) => format!("a whole number from {min} to {max}"),
            Self::SoftDrop => format!("a whole number from {min} to {max}, or \"instant\""),
            Self::Pacing => format!("\"vsync\", \"unlimited\" or {min} to {max} frames a second"),
            Self::RenderScale => format!("\"auto\" or {min} to {max} per cent"),
        }
    }

    pub fn show(self, value: u32, unit: Unit, out: &mut impl Write) -> fmt::Result {
        if let Some(word) = self.word(value) {
            return word.chars().try_for_each(|letter| out.write_char(letter.to_ascii_uppercase()));
        }
        match self {
            Self::Switch => out.write_str(if value == 0 { "OFF" } else { "ON" }),
            Self::Time if unit == Unit::Frames => {
                write!(out, "{} F", (f64::from(value) / FRAME_MS * 10.0).round() / 10.0)
            }
            Self::Time => write!(out, "{value} MS"),
            Self::Percent | Self::RenderScale => write!(out, "{value}%"),
            Self::SoftDrop => write!(out, "{value}X"),
            Self::Pacing => write!(out, "{value} FPS"),
            Self::Choice(_) | Self::Range(..) | Self::OneOf(_) | Self::Name(_) => write!(out, "{value}"),
        }
    }

    /// The next value up or down. Choices wrap and numbers stop at their ends.
    pub fn step(self, value: u32, up: bool, unit: Unit) -> u32 {
        match self {
            Self::Name(_) => value,
            Self::Switch => 1 - value,
            Self::Choice(words) => wrap(value, up, 0..words.len() as u32),
            Self::OneOf(values) => wrap(value, up, values.iter().map(|&value| value.into())),
            Self::Pacing => wrap(value, up, PACING_STOPS.into_iter()),
            Self::RenderScale => wrap(value, up, SCALE_STOPS.into_iter()),
            Self::Time if unit == Unit::Frames => {
                let half_frames = (0..).map(|halves| (f64::from(halves) * FRAME_MS / 2.0).round() as u32);
                next(value, up, half_frames.take_while(|&ms| ms <= MAX_MS)).unwrap_or(value)
            }
            Self::Time => next(value, up, 0..=MAX_MS).unwrap_or(value),
            Self::Percent => next(value, up, (0..=100).step_by(PERCENT_STEP as usize)).unwrap_or(value),
            Self::Range(min, max) => next(value, up, min..=max).unwrap_or(value),
            Self::SoftDrop => next(value, up, 1..=INSTANT).unwrap_or(value),
        }
    }
}

/// The nearest of the rising `stops` that lies beyond `value`.
fn next(value: u32, up: bool, mut stops: impl Iterator<Item = u32>) -> Option<u32> {
    if up { stops.find(|&stop| stop > value) } else { stops.take_while(|&stop| stop < value).last() }
}

pub fn wrap(value: u32, up: bool, stops: impl Iterator<Item = u32> + Clone) -> u32 {
    next(value, up, stops.clone()).or_else(|| if up { stops.min() } else { stops.max() }).unwrap_or(value)
}

/// Splits "7.5 F" into 7.5 and "f".
fn split_quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim().trim_start_matches('+');
    let end = text.find(|letter: char| !letter.is_ascii_digit() && !matches!(letter, '.' | ',')).unwrap_or(text.len());
    let (digits, suffix) = text.split_at(end);
    // A decimal comma is understood, but "1,000" could be one or a thousand.
    if digits.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3) {
        return None;
    }
    Some((digits.replace(',', ".").parse().ok()?, suffix.trim().to_lowercase()))
}

/// "a, b or c".
fn either(options: impl Iterator<Item = String>) -> String {
    let mut options: Vec<_> = options.collect();
    let last = options.pop().unwrap_or_default();
    format!("{} or {last}", options.join(", "))
}
