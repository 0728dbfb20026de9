//! A tour's keys in `--json`.

use serde_json::{Value, json};

use super::{Stage, Tour, VERSION};
use crate::{cli::bench::figures::rounded, profile::benchmark::Preset};

impl Tour {
    pub fn to_json(&self) -> Value {
        let (caveats, [fps_mean, fps_low_1, fps_low_0_1]) =
            (self.caveats(), self.rates().map(|rate| rate.map(rounded)));
        let mut json = json!({
            "scene": "tour",
            "backend": self.backend,
            "score": self.score(),
            "tour_version": VERSION,
            "preset": Preset::name_of(self.plan.preset),
            "comparable": caveats.is_empty(),
            "warnings": Vec::from_iter(caveats.iter().map(|caveat| caveat.sentence())),
            "quality": self.plan.quality.name(),
            "size": self.plan.size,
            "started_unix_s": self.started_unix_s,
            "frames": self.stages().iter().map(|stage| stage.frames.len()).sum::<usize>(),
            "fps_mean": fps_mean,
            "fps_low_1": fps_low_1,
            "fps_low_0_1": fps_low_0_1,
            "video_memory_mib": self.video_memory_mib(),
            "stages": Vec::from_iter(self.stages().iter().map(stage_json)),
        });
        if self.plan.loops.is_some() {
            json["loops"] = self.loop_scores().into();
            json["stability"] = self.stability().into();
            json["failure"] = self.failure().into();
        }
        json
    }
}

fn stage_json(stage: &Stage) -> Value {
    let mut json = json!(stage.measured);
    for (key, value) in [
        ("name", json!(stage.place.name())),
        ("fps_mean", json!(stage.fps_mean)),
        ("fps_low_1", json!(stage.fps_low_1)),
        ("fps_low_0_1", json!(stage.fps_low_0_1)),
        ("histogram", json!(stage.histogram(stage.usual_range_ms()))),
        ("gpu_frames", json!(stage.gpu_frames())),
        ("video_memory_mib", json!(stage.video_memory_mib)),
    ] {
        json[key] = value;
    }
    json
}
