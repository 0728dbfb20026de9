//! An earlier run's JSON, to compare this one with.

use std::path::Path;

use serde::Deserialize;

use super::{
    report::Report,
    tour::{self, Plan},
};
use crate::{cli::output, desktop::store, profile::benchmark::Preset};

const MAX_BYTES: usize = 4 << 20;

#[derive(Deserialize)]
pub struct Baseline {
    adapter: String,
    cases: Vec<Earlier>,
    #[serde(default)]
    tours: Vec<EarlierTour>,
}

#[derive(Clone, Deserialize)]
pub struct EarlierTour {
    backend: String,
    tour_version: u32,
    /// Older versions have neither of these two.
    #[serde(default)]
    preset: String,
    #[serde(default)]
    pub comparable: bool,
    quality: String,
    size: [u32; 2],
    pub score: f64,
}

/// Why a tour cannot be compared with the baseline.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unlike {
    #[error("the baseline has no tour; make one with `tetris3d bench --scene tour --json > FILE`")]
    NoTour,
    #[error("the baseline has tour_version {0} and this is {now}, so their scores do not compare; make a new one", now = tour::VERSION)]
    Version(u32),
    #[error("the baseline's preset is {0:?} and this run's is {1:?}, so their scores do not compare; run both alike")]
    Preset(String, String),
}

#[derive(Deserialize)]
struct Earlier {
    name: String,
    backend: String,
    frame_ms_p50: f64,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, output::Failure> {
        let cure = "make one with `tetris3d bench --json > FILE`";
        let (text, _) =
            store::read_text(path, MAX_BYTES).map_err(|error| format!("cannot read {path:?}: {error}; {cure}"))?;
        Ok(serde_json::from_str(&text)
            .map_err(|error| format!("{path:?} is not a benchmark's output ({error}); {cure}"))?)
    }

    /// It is asked before the tour is flown, which takes minutes.
    pub fn check_tour(&self, plan: &Plan, backend: &str) -> Result<(), Unlike> {
        let describe =
            |preset: &str, quality: &str, [width, height]: [u32; 2]| format!("{preset}: {quality}, {width}x{height}");
        let planned = describe(Preset::name_of(plan.preset), plan.quality.name(), plan.size);
        let earlier = self.tour_for(backend).ok_or(Unlike::NoTour)?;
        if earlier.tour_version != tour::VERSION {
            return Err(Unlike::Version(earlier.tour_version));
        }
        let theirs = describe(&earlier.preset, &earlier.quality, earlier.size);
        if theirs == planned { Ok(()) } else { Err(Unlike::Preset(theirs, planned)) }
    }

    /// That of the same backend or, failing that, the first.
    fn tour_for(&self, backend: &str) -> Option<&EarlierTour> {
        self.tours.iter().min_by_key(|earlier| earlier.backend != backend)
    }

    /// A case is compared with the same one on the same backend or, failing that, on another.
    pub fn compare(&self, report: &mut Report) {
        report.earlier_tours = report.tours.iter().filter_map(|tour| self.tour_for(tour.backend).cloned()).collect();
        for row in &mut report.rows {
            let same_case = self.cases.iter().filter(|earlier| earlier.name == row.name);
            row.baseline_frame_ms_p50 =
                same_case.max_by_key(|earlier| earlier.backend == row.backend).map(|earlier| earlier.frame_ms_p50);
        }
        if report.rows.iter().all(|row| row.baseline_frame_ms_p50.is_none()) {
            output::warn("the baseline has none of these cases; run both with the same scene, cubes, quality and size");
        } else if report.platforms.iter().all(|platform| platform.adapter.adapter != self.adapter) {
            output::tell(format_args!("note: the baseline was measured on another adapter, {:?}", self.adapter));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Quality;

    #[test]
    fn a_tour_of_another_version_or_preset_is_refused() {
        let check = |version: u32, preset: &str, planned, size| {
            let tour = format!(
                r#"{{"backend":"gl","tour_version":{version},{preset}"quality":"high","size":[2560,1440],"score":1}}"#
            );
            // It is not this backend's, so it decides nothing.
            let other = tour.replace("gl", "vulkan").replace("high", "low");
            let baseline: Baseline =
                serde_json::from_str(&format!(r#"{{"adapter":"","cases":[],"tours":[{other},{tour}]}}"#)).unwrap();
            baseline.check_tour(
                &Plan { preset: planned, quality: Quality::High, size, frames: None, loops: None, is_shown: false },
                "gl",
            )
        };
        let (standard, custom, size) = (r#""preset":"standard","#, r#""preset":"custom","#, [2560, 1440]);
        assert_eq!(check(tour::VERSION, standard, Some(Preset::Standard), size), Ok(()));
        assert_eq!(check(tour::VERSION, custom, None, size), Ok(()));
        assert_eq!(check(2, "", Some(Preset::Standard), size), Err(Unlike::Version(2)));
        assert!(matches!(check(tour::VERSION, standard, None, size), Err(Unlike::Preset(..))));
        assert!(matches!(check(tour::VERSION, custom, None, [64, 36]), Err(Unlike::Preset(..))));
    }
}
