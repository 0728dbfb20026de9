//! The tour: a fixed flight through every stage while a recorded game plays, and the one score that it gives.

mod chart;
mod csv;
mod fly;
mod json;
mod page;
mod queue;
mod stage;
#[cfg(test)]
mod tests;

pub use csv::csv;
pub use fly::{Sight, fly};
pub use page::{page, thumbnail};
use stage::Stage;

use super::BenchError;
use crate::{
    cli::{
        flags::{QUALITIES, tier_on},
        machine::Adapter,
    },
    profile::benchmark::{Caveat, Preset, Run, StageRates},
    render::{Gpu, Quality, picture::Bitmap},
};

/// Scores compare only within one version, so this rises whenever the pictures or the method change.
pub const VERSION: u32 = 3;

/// What the command line asks for.
#[derive(Clone, Copy)]
pub struct Wishes {
    pub preset: Option<Preset>,
    pub quality: Option<Quality>,
    pub size: Option<[u32; 2]>,
    pub frames: Option<u32>,
    pub loops: Option<u32>,
    pub is_shown: bool,
}

#[derive(Clone, Copy)]
pub struct Plan {
    /// `None` for a custom run.
    pub preset: Option<Preset>,
    pub quality: Quality,
    pub size: [u32; 2],
    /// Over all five stages. With `None` there are as many as take the flight's own time.
    pub frames: Option<u32>,
    pub loops: Option<u32>,
    pub is_shown: bool,
}

impl Plan {
    /// What the wishes leave open is the preset's. A tier that the adapter lacks makes the run custom too.
    pub fn new(wishes: Wishes, gpu: &Gpu) -> Self {
        let Wishes { frames, loops, is_shown, .. } = wishes;
        let preset = wishes.preset.unwrap_or(Preset::default_for(gpu.is_software()));
        let (_, usual) = QUALITIES.into_iter().find(|&(name, _)| name == preset.quality()).expect("it names a tier");
        let quality = tier_on(gpu, wishes.quality.unwrap_or(usual));
        let is_custom = wishes.quality.is_some() || wishes.size.is_some() || frames.is_some() || quality != usual;
        let size = wishes.size.unwrap_or(preset.size());
        Self { preset: (!is_custom).then_some(preset), quality, size, frames, loops, is_shown }
    }
}

pub struct Tour {
    pub backend: &'static str,
    pub adapter: Adapter,
    pub plan: Plan,
    pub started_unix_s: i64,
    /// The five stages of each loop. There is at least one.
    loops: Vec<Vec<Stage>>,
    /// One of each stage, small enough for the report.
    pictures: Vec<Bitmap>,
    is_blank: bool,
    /// Why there are fewer loops than were planned.
    pub cut_short_by: Option<BenchError>,
}

impl Tour {
    /// Those of the first loop, which is like a run without loops.
    pub fn stages(&self) -> &[Stage] {
        &self.loops[0]
    }

    pub fn score(&self) -> f64 {
        score(self.stages())
    }

    pub fn loop_scores(&self) -> Vec<f64> {
        self.loops.iter().map(|stages| score(stages)).collect()
    }

    /// What went wrong in a stress test. Closing its window ends it, but says nothing against the card.
    pub fn failure(&self) -> Option<String> {
        let error = self.cut_short_by.as_ref().filter(|error| !matches!(error, BenchError::Closed))?;
        Some(format!("loop {} was not finished: {error}", self.loops.len() + 1))
    }

    /// The lowest finished loop's score over the highest's, unless the stress test failed or was stopped after one.
    pub fn stability(&self) -> Option<f64> {
        let has_stability = match self.cut_short_by {
            None => self.plan.loops.is_some(),
            Some(BenchError::Closed) => self.loops.len() >= 2,
            Some(_) => false,
        };
        if !has_stability {
            return None;
        }
        let [lowest, highest] = [f64::min, f64::max].map(|pick| self.loop_scores().into_iter().reduce(pick));
        Some(lowest? / highest?)
    }

    /// How a stress test came out, in a few words.
    pub fn stress_verdict(&self) -> String {
        if self.failure().is_some() {
            return "failed".into();
        }
        let stable = self.stability().map(|share| format!("{:.1}% stable", 100.0 * share));
        let (flown, planned) = (self.loops.len(), self.plan.loops.unwrap_or(1));
        let stopped = self.cut_short_by.is_some().then(|| format!("stopped after {flown} of {planned} loops"));
        Vec::from_iter(stable.into_iter().chain(stopped)).join(", ")
    }

    /// The mean rate, the 1% low and the 0.1% low, each as the geometric mean of the stages'.
    fn rates(&self) -> [Option<f64>; 3] {
        [0, 1, 2].map(|kind| geometric_mean(self.stages().iter().map(|stage| stage.rates()[kind])))
    }

    fn video_memory_mib(&self) -> Option<u64> {
        self.stages().iter().filter_map(|stage| stage.video_memory_mib).max()
    }

    /// Every pass that has a time, in the order in which they first came.
    fn pass_names(tours: &[Self]) -> Vec<&'static str> {
        let mut names = Vec::new();
        for &(name, _) in tours.iter().flat_map(Self::stages).flat_map(|stage| &stage.measured.gpu_pass_ms_p50) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    fn caveats(&self) -> Vec<Caveat> {
        let caveats = [
            (Caveat::Custom, self.plan.preset.is_none()),
            (Caveat::TooShort, self.stages().iter().any(Stage::is_too_short)),
            (Caveat::CpuLimited, !self.adapter.is_software() && self.stages().iter().any(Stage::is_cpu_limited)),
            (Caveat::Software, self.adapter.is_software()),
            (Caveat::Blank, self.is_blank),
            (Caveat::Shown, self.plan.is_shown),
            (Caveat::DebugBuild, cfg!(debug_assertions)),
            (Caveat::Failed, self.failure().is_some()),
        ];
        caveats.into_iter().filter_map(|(caveat, applies)| applies.then_some(caveat)).collect()
    }

    pub fn summary(&self) -> Run {
        let rates = |stage: &Stage| StageRates {
            name: stage.place.name().into(),
            fps_mean: stage.fps_mean,
            fps_low_1: stage.fps_low_1,
        };
        Run {
            started_unix_s: self.started_unix_s,
            tour_version: VERSION,
            preset: self.plan.preset,
            quality: self.plan.quality.name().into(),
            size: self.plan.size,
            backend: self.backend.into(),
            adapter: self.adapter.adapter.clone(),
            driver: self.adapter.driver.clone(),
            score: self.score(),
            caveats: self.caveats(),
            stages: self.stages().iter().map(rates).collect(),
            report: None,
        }
    }
}

/// 100 times the geometric mean of the stages' mean rates, to two decimals.
fn score(stages: &[Stage]) -> f64 {
    (1e4 * geometric_mean(stages.iter().map(|stage| Some(stage.fps_mean))).unwrap_or(0.0)).round() / 100.0
}

/// `None` if any is.
fn geometric_mean(values: impl ExactSizeIterator<Item = Option<f64>>) -> Option<f64> {
    let count = values.len() as f64;
    Some((values.map(|value| value.map(f64::ln)).sum::<Option<f64>>()? / count).exp())
}
