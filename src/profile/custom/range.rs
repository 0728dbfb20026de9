//! The values that a field may have, and how they are read, written and stepped through.

use std::fmt;

use crate::search::trainer::lines::squeezed;

/// Up to here a step adds one.
const COUNTED: u32 = 20;
/// The first two digits of the larger numbers that steps stop at.
const STOPS: [u32; 12] = [10, 12, 15, 18, 20, 25, 30, 40, 50, 60, 75, 90];

/// A word's place in its list, or a number without its decimal point. `None` is a number's [`Number::unset`].
pub type Value = Option<u32>;

#[derive(Clone, Copy)]
pub enum Range {
    /// The first is the usual one.
    Words(&'static [&'static str]),
    Number(Number),
}

#[derive(Clone, Copy)]
pub struct Number {
    pub least: u32,
    pub most: u32,
    pub decimals: u32,
    pub unit: &'static str,
    pub usual: Value,
    /// The word for having no number, where that is the usual thing.
    pub unset: &'static str,
}

impl Number {
    pub const fn between(least: u32, most: u32) -> Self {
        Self { least, most, decimals: 0, unit: "", usual: None, unset: "" }
    }

    pub const fn usually(self, usual: u32) -> Self {
        Self { usual: Some(usual), ..self }
    }

    pub const fn or(self, unset: &'static str) -> Self {
        Self { unset, ..self }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn decimals(self, decimals: u32) -> Self {
        Self { decimals, ..self }
    }

    /// With or without its unit. A comma is a decimal point, or parts thousands where there are no decimals.
    fn parse(self, text: &str) -> Option<u32> {
        let text = text.to_lowercase().replace(char::is_whitespace, "");
        let text = text.strip_suffix(self.unit).unwrap_or(&text);
        if let Some((minutes, seconds)) =
            text.split_once(':').filter(|(_, rest)| self.unit == "s" && !rest.contains(':'))
        {
            let minutes = minutes.parse::<u32>().ok()?.checked_mul(60 * 10_u32.pow(self.decimals))?;
            return minutes.checked_add(self.parse(seconds)?);
        }
        let is_grouped = self.decimals == 0 && text.split(',').skip(1).all(|group| group.len() == 3);
        let text = text.replace(',', if is_grouped { "" } else { "." });
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        let (fraction, width) = (fraction.trim_end_matches('0'), self.decimals as usize);
        let is_number = fraction.len() <= width && text.contains(|letter: char| letter.is_ascii_digit());
        format!("{whole}{fraction:0<width$}").parse().ok().filter(|_| is_number)
    }
}

impl From<Number> for Range {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl Range {
    pub fn usual(self) -> Value {
        match self {
            Self::Words(_) => Some(0),
            Self::Number(number) => number.usual,
        }
    }

    pub fn contains(self, value: u32) -> bool {
        match self {
            Self::Words(words) => (value as usize) < words.len(),
            Self::Number(number) => (number.least..=number.most).contains(&value),
        }
    }

    /// `None` for what it does not contain.
    pub fn read(self, text: &str) -> Option<Value> {
        let word = squeezed(text);
        match self {
            _ if text.trim().is_empty() => Some(self.usual()),
            Self::Words(words) => {
                words.iter().position(|other| squeezed(other) == word).map(|place| Some(place as u32))
            }
            Self::Number(number) if number.usual.is_none() && word == number.unset => Some(None),
            Self::Number(number) => number.parse(text).filter(|&value| self.contains(value)).map(Some),
        }
    }

    /// As it is read back.
    pub fn show(self, value: Value) -> impl fmt::Display {
        fmt::from_fn(move |out| match (self, value) {
            (Self::Words(words), _) => out.write_str(words[value.unwrap_or(0) as usize]),
            (Self::Number(number), None) => out.write_str(number.unset),
            (Self::Number(Number { decimals, unit, .. }), Some(value)) => {
                let space = if matches!(unit, "" | "%") { "" } else { " " };
                write!(out, "{}{space}{unit}", f64::from(value) / f64::from(10_u32.pow(decimals)))
            }
        })
    }

    /// The next value in a direction. Words go round, and numbers stop at their ends.
    pub fn stepped(self, value: Value, step: i32) -> Value {
        let number = match self {
            Self::Words(words) => return Some((value.unwrap_or(0) as i32 + step).rem_euclid(words.len() as i32) as u32),
            Self::Number(number) => number,
        };
        let round = (0..8).flat_map(|power| STOPS.map(|stop| stop * 10_u32.pow(power)));
        let small = (0..=COUNTED).filter(|small| !matches!(number.unit, "ms" | "%") || small % 10 == 0);
        let stops = small.chain(round.filter(|&stop| stop > COUNTED)).chain([number.least, number.most]);
        let stops = stops.filter(|&stop| self.contains(stop)).map(Some).chain([number.usual]);
        let next =
            if step > 0 { stops.filter(|&stop| stop > value).min() } else { stops.filter(|&stop| stop < value).max() };
        next.unwrap_or(value)
    }
}

/// What may be written, for a message.
impl fmt::Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Words(words) => out.write_str(&words.join(", ")),
            Self::Number(Number { least, most, decimals, usual, unset, .. }) => {
                write!(out, "{} to {}", self.show(Some(least)), self.show(Some(most)))?;
                if decimals > 0 {
                    write!(out, " in steps of {}", self.show(Some(1)))?;
                }
                if usual.is_none() { write!(out, ", or {unset}") } else { Ok(()) }
            }
        }
    }
}
