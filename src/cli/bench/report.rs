//! A benchmark's results with all that is needed to publish them, as a table or as JSON.

use std::fmt::Write;

use serde::Serialize;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::{
    Case, Subject,
    baseline::EarlierTour,
    figures::Measured,
    tour::{self, Tour},
};
use crate::{
    cli::machine::{Adapter, Machine},
    profile::benchmark::figure,
    render::{Gpu, picture::Cube},
};

/// A cube is held three times: in the picture, in the staging buffer, and by an adapter that may share this memory.
pub fn cubes_that_fit_in_memory() -> u64 {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    system.ok().map(|system| system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX)
        / (3 * size_of::<Cube>() as u64)
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub backend: &'static str,
    scene: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    quality: Option<&'static str>,
    size: [u32; 2],
    #[serde(flatten)]
    pub measured: Measured,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline_frame_ms_p50: Option<f64>,
}

/// A backend, and the adapter that it ran on.
#[derive(Serialize)]
pub struct Platform {
    backend: &'static str,
    #[serde(flatten)]
    pub adapter: Adapter,
}

pub struct Report {
    machine: Machine,
    pub platforms: Vec<Platform>,
    pub rows: Vec<Row>,
    pub tours: Vec<Tour>,
    /// What `--baseline` has for each of those.
    pub earlier_tours: Vec<EarlierTour>,
}

impl Report {
    pub fn new(machine: Machine) -> Self {
        Self { machine, platforms: Vec::new(), rows: Vec::new(), tours: Vec::new(), earlier_tours: Vec::new() }
    }

    pub fn add_backend(&mut self, gpu: &Gpu) {
        self.platforms.push(Platform { backend: gpu.backend.name(), adapter: Adapter::of(&gpu.info) });
    }

    /// Each stage is a case as well, so that a baseline can be compared with it.
    pub fn add_tour(&mut self, tour: Tour) {
        let (quality, size) = (tour.plan.quality.name(), tour.plan.size);
        self.rows.extend(tour.stages().iter().map(|stage| Row {
            name: format!("tour {} {quality} {}x{}", stage.place.name(), size[0], size[1]),
            backend: tour.backend,
            scene: "tour",
            quality: Some(quality),
            size,
            measured: stage.measured.clone(),
            baseline_frame_ms_p50: None,
        }));
        self.tours.push(tour);
    }

    pub fn to_page(&self) -> String {
        tour::page(&self.machine, &self.tours)
    }

    pub fn add_case(&mut self, gpu: &Gpu, case: Case, measured: Measured) {
        let (scene, quality) = match case.subject {
            Subject::Game(quality) => ("game", Some(quality.name())),
            Subject::Wall(_) | Subject::StaticWall(_) => ("wall", None),
            Subject::Landscape(landscape) => (landscape.terrain.name(), None),
        };
        let (name, backend) = (case.to_string(), gpu.backend.name());
        self.rows.push(Row { name, backend, scene, quality, size: case.size, measured, baseline_frame_ms_p50: None });
    }

    /// The first adapter's keys, and a lone case's or the first tour's, are repeated at the top level, where other programs have them.
    pub fn to_json(&self) -> String {
        let mut json = serde_json::json!({ "peer": "tetris3d", "adapters": self.platforms, "cases": self.rows });
        let lone_case = if let [only] = &self.rows[..] { Some(only) } else { None };
        let mut tours: Vec<_> = self.tours.iter().map(Tour::to_json).collect();
        for (tour, earlier) in tours.iter_mut().zip(&self.earlier_tours) {
            (tour["baseline_score"], tour["baseline_comparable"]) = (earlier.score.into(), earlier.comparable.into());
        }
        let first_tour = tours.first().cloned().unwrap_or_default();
        if !tours.is_empty() {
            json["tours"] = tours.into();
        }
        let parts = [
            serde_json::json!(self.machine),
            serde_json::json!(self.platforms.first()),
            serde_json::json!(lone_case),
            first_tour,
        ];
        for (key, value) in parts.iter().filter_map(serde_json::Value::as_object).flatten() {
            json[key] = value.clone();
        }
        json.to_string()
    }

    pub fn to_table(&self) -> String {
        let Machine { version, wgpu, build, system, cpu, cpu_threads } = &self.machine;
        let mut table =
            format!("Tetris 3D {version} ({build} build, wgpu {wgpu})\n{cpu}, {cpu_threads} threads; {system}\n");
        for Platform { backend, adapter: Adapter { adapter, adapter_type, driver } } in &self.platforms {
            let _ = writeln!(table, "{backend}: {adapter}, {adapter_type}, {driver}");
        }
        let has_baseline = self.rows.iter().any(|row| row.baseline_frame_ms_p50.is_some());
        let width = self.rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
        let mut line = |[case, backend, median, spread, p99, cpu, gpu, triangles, rate, change]: [&str; 10]| {
            let _ = write!(
                table,
                "\n{case:width$}  {backend:7} {median:>9} {spread:>7} {p99:>9} {cpu:>8} {gpu:>9} {triangles:>10} {rate:>12}"
            );
            if has_baseline {
                let _ = write!(table, " {change:>10}");
            }
        };
        line([
            "case",
            "backend",
            "median ms",
            "spread",
            "p99 ms",
            "CPU ms",
            "GPU ms",
            "triangles",
            "cubes/s",
            "speed-up",
        ]);
        // The backends of one case stand together.
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_key(|row| self.rows.iter().position(|other| other.name == row.name));
        for Row { name, backend, measured, baseline_frame_ms_p50, .. } in rows {
            let ms = |ms: f64| format!("{ms:.3}");
            line([
                name,
                backend,
                &ms(measured.frame_ms_p50),
                &format!("{:.1}%", 100.0 * (measured.frame_ms_p75 - measured.frame_ms_p25) / measured.frame_ms_p50),
                &ms(measured.frame_ms_p99),
                &ms(measured.cpu_ms_p50),
                &measured.gpu_ms_p50.map_or("-".into(), ms),
                &measured.triangles.to_string(),
                &measured.cubes_per_second.to_string(),
                &baseline_frame_ms_p50.map_or("-".into(), |before| format!("{:.2}x", before / measured.frame_ms_p50)),
            ]);
        }
        table += "\n\nSpread is the range of the middle half of the frames, as a share of the median.";
        for (index, tour) in self.tours.iter().enumerate() {
            let _ = write_tour(&mut table, tour, self.earlier_tours.get(index));
        }
        table
    }
}

fn write_tour(out: &mut String, tour: &Tour, earlier: Option<&EarlierTour>) -> std::fmt::Result {
    let run = tour.summary();
    out.push('\n');
    let mut line = |[stage, frames, mean, low, lowest, draws, memory]: [&str; 7]| {
        write!(out, "\n{stage:8} {frames:>7} {mean:>9} {low:>8} {lowest:>9} {draws:>6} {memory:>10}")
    };
    line([&run.backend, "frames", "mean fps", "1% low", "0.1% low", "draws", "video MiB"])?;
    for stage in tour.stages() {
        let [mean, low, lowest] = stage.rates().map(|rate| rate.map_or("-".into(), |rate| figure(rate).to_string()));
        let (frames, draws) = (stage.frames.len().to_string(), stage.measured.draws.to_string());
        let memory = stage.video_memory_mib.map_or("-".into(), |mib| mib.to_string());
        line([stage.place.name(), &frames, &mean, &low, &lowest, &draws, &memory])?;
    }
    write!(out, "\n\nScore on {}: {} ({})", run.backend, figure(run.score), run.conditions())?;
    if let Some(verdict) = run.verdict() {
        write!(out, ", {verdict}")?;
    }
    run.caveats.iter().try_for_each(|caveat| write!(out, "\n  {}", caveat.sentence()))?;
    if tour.plan.loops.is_some() {
        let scores = Vec::from_iter(tour.loop_scores().into_iter().map(|score| figure(score).to_string()));
        write!(out, "\nLoops: {}\nStress test: {}", scores.join(", "), tour.stress_verdict())?;
    }
    earlier.map_or(Ok(()), |&EarlierTour { score, comparable, .. }| {
        let flag = if comparable { "" } else { ", not comparable" };
        write!(out, "\nBaseline: {}{flag}; this run is {:.2}x", figure(score), run.score / score)
    })
}
