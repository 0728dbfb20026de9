//! The benchmark's tour as data: its presets, its progress, and a run as BENCHMARK's history keeps it.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    Light,
    Standard,
    Extreme,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Light, Self::Standard, Self::Extreme];

    pub fn default_for(is_software: bool) -> Self {
        if is_software { Self::Light } else { Self::Standard }
    }

    pub fn name(self) -> &'static str {
        ["light", "standard", "extreme"][self as usize]
    }

    /// `None` is a custom run.
    pub fn name_of(preset: Option<Self>) -> &'static str {
        preset.map_or("custom", Self::name)
    }

    /// The name of its tier.
    pub fn quality(self) -> &'static str {
        ["medium", "high", "ultra"][self as usize]
    }

    pub fn size(self) -> [u32; 2] {
        [[1920, 1080], [2560, 1440], [3840, 2160]][self as usize]
    }
}

/// A reason why a score cannot be compared with others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Caveat {
    Custom,
    TooShort,
    CpuLimited,
    Software,
    Blank,
    Shown,
    DebugBuild,
    Failed,
}

impl Caveat {
    pub fn label(self) -> &'static str {
        match self {
            Self::Custom => "custom",
            Self::TooShort => "too short",
            Self::CpuLimited => "limited by the CPU",
            Self::Software => "software adapter",
            Self::Blank => "no picture",
            Self::Shown => "shown in a window",
            Self::DebugBuild => "debug build",
            Self::Failed => "stress test failed",
        }
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Custom => "This is a custom run: its tier, size or number of frames is not a preset's.",
            Self::TooShort => "The run was too short for clocks to settle and for its lows to be known.",
            Self::CpuLimited => "The run was limited by the CPU, so the GPU can do more. A heavier preset shows it.",
            Self::Software => "A software adapter drew it, so the figures measure the CPU and not a GPU.",
            Self::Blank => "The adapter drew no picture, so its times mean nothing.",
            Self::Shown => "The run was shown in a window, which costs time.",
            Self::DebugBuild => "This is a debug build, which takes the CPU longer than a release build.",
            Self::Failed => "The stress test failed before its last loop, so the card may not be stable.",
        }
    }
}

/// What came of a tour, in brief. A line of `benchmarks.jsonl` is this and a version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub started_unix_s: i64,
    pub tour_version: u32,
    pub preset: Option<Preset>,
    pub quality: String,
    pub size: [u32; 2],
    pub backend: String,
    pub adapter: String,
    pub driver: String,
    pub score: f64,
    pub caveats: Vec<Caveat>,
    pub stages: Vec<StageRates>,
    /// The name of its file in `benchmarks/`, if it was saved.
    pub report: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageRates {
    pub name: String,
    pub fps_mean: f64,
    pub fps_low_1: Option<f64>,
}

impl Run {
    /// What its score must be quoted with.
    pub fn conditions(&self) -> impl Display {
        let ([width, height], preset) = (self.size, Preset::name_of(self.preset));
        fmt::from_fn(move |out| write!(out, "{preset}: {}, {width}x{height}, tour {}", self.quality, self.tour_version))
    }

    /// `None` if its score can be compared.
    pub fn verdict(&self) -> Option<impl Display> {
        let (first, others) = self.caveats.split_first()?;
        Some(fmt::from_fn(move |out| {
            write!(out, "not comparable: {}", first.label())?;
            others.iter().try_for_each(|caveat| write!(out, ", {}", caveat.label()))
        }))
    }

    /// Whether the two drew the same pictures in the same way.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.tour_version, self.preset, &self.quality, self.size)
            == (other.tour_version, other.preset, &other.quality, other.size)
    }
}

/// A score or a rate: whole, or to three figures.
pub fn figure(value: f64) -> impl Display {
    let decimals = if value < 10.0 { 2 } else { usize::from(value < 100.0) };
    fmt::from_fn(move |out| write!(out, "{value:.decimals$}"))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// From 0.
    pub stage: usize,
    /// Of the whole run, from 0 to 1.
    pub done: f32,
    /// Over the latest timed frames. `None` while the stage is built and warmed up.
    pub fps: Option<f64>,
}

/// A line from `bench --progress` to the window that started it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TourMessage {
    Progress(Progress),
    /// Of the stage that is about to be timed: very small, and in RGB.
    Picture {
        size: [u32; 2],
        bytes: Vec<u8>,
    },
    /// With the report.
    Done {
        run: Box<Run>,
        page: String,
    },
}
