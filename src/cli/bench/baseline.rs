//! An earlier run's JSON, to compare this one with.

use std::path::Path;

use serde::Deserialize;

use super::report::Report;
use crate::{cli::output, desktop::store};

const MAX_BYTES: usize = 4 << 20;

#[derive(Deserialize)]
pub struct Baseline {
    adapter: String,
    cases: Vec<Earlier>,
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

    /// A case is compared with the same one on the same backend or, failing that, on another.
    pub fn compare(&self, report: &mut Report) {
        for row in &mut report.rows {
            let same_case = self.cases.iter().filter(|earlier| earlier.name == row.name);
            row.baseline_frame_ms_p50 =
                same_case.max_by_key(|earlier| earlier.backend == row.backend).map(|earlier| earlier.frame_ms_p50);
        }
        if report.rows.iter().all(|row| row.baseline_frame_ms_p50.is_none()) {
            output::tell(
                "warning: the baseline has none of these cases; run both with the same scene, cubes, quality and size",
            );
        } else if report.adapters.iter().all(|adapter| adapter.adapter != self.adapter) {
            output::tell(format_args!("note: the baseline was measured on another adapter, {:?}", self.adapter));
        }
    }
}
