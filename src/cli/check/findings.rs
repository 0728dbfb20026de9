//! What a run has found, as its JSON has it, and the judging of one picture.

use std::error::Error;

use serde::Serialize;

use super::{child::Times, compare::Difference};
use crate::{cli::machine::Adapter, render::picture::Bitmap};

/// The side of the blur, in a reference's pixels.
const BLUR: usize = 3;

#[derive(Default, Serialize)]
pub struct Findings {
    pub cases: Vec<Case>,
    pub skipped: Vec<Skipped>,
}

/// One scene at one tier on one adapter.
#[derive(Serialize)]
pub struct Case {
    pub backend: &'static str,
    /// `None` if the backend failed before it named any.
    #[serde(flatten)]
    pub adapter: Option<Adapter>,
    pub quality: &'static str,
    pub scene: &'static str,
    pub passed: bool,
    pub limit: f64,
    #[serde(flatten)]
    pub outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Compared(Box<Comparison>),
    NotDrawn { error: String },
}

#[derive(Serialize)]
pub struct Comparison {
    /// The share of the pixels that differ.
    pub difference: f64,
    pub worst_delta_e: f32,
    #[serde(flatten)]
    pub times: Times,
    #[serde(skip)]
    pub pictures: Pictures,
}

/// Each is a PNG.
pub struct Pictures {
    pub reference: Vec<u8>,
    pub result: Vec<u8>,
    pub difference: Vec<u8>,
    /// The result before it was shrunk.
    pub full_size: Vec<u8>,
}

/// A backend without an adapter, or a tier that an adapter cannot run. It neither passes nor fails.
#[derive(Serialize)]
pub struct Skipped {
    pub backend: &'static str,
    #[serde(flatten)]
    pub adapter: Option<Adapter>,
    pub quality: Option<&'static str>,
    pub reason: String,
}

impl Findings {
    pub fn failures(&self) -> usize {
        self.cases.iter().filter(|case| !case.passed).count()
    }

    /// A run that drew nothing has not passed.
    pub fn has_passed(&self) -> bool {
        !self.cases.is_empty() && self.failures() == 0
    }
}

impl Case {
    /// What was measured, or why nothing was.
    pub fn summary(&self) -> String {
        match &self.outcome {
            Outcome::NotDrawn { error } => format!("not drawn: {error}"),
            Outcome::Compared(comparison) => {
                format!("{:.2}% differs, and {:.2}% may", 100.0 * comparison.difference, 100.0 * self.limit)
            }
        }
    }
}

impl Comparison {
    /// `result` is `full_size` shrunk to the reference's size.
    pub fn of(result: &Bitmap, full_size: Vec<u8>, reference: &[u8], times: Times) -> Result<Self, Box<dyn Error>> {
        let difference = Difference::between(result, &Bitmap::from_png(reference)?, BLUR)
            .ok_or("the reference has the wrong size")?;
        let pictures = Pictures {
            reference: reference.into(),
            result: result.to_png()?,
            difference: difference.map().to_png()?,
            full_size,
        };
        Ok(Self { difference: difference.share(), worst_delta_e: difference.worst(), times, pictures })
    }
}
