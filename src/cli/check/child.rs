//! The part of `check` that loads a driver. It runs in a process of its own, and answers in lines of JSON.

use std::{path::Path, time::Instant};

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::{Mat4, Vec3};
use serde::{Deserialize, Serialize};

use super::scenes::{SCENES, Scene};
use crate::{
    cli::{
        flags::Common,
        machine::Adapter,
        output::{self, Failure},
    },
    render::{
        AdapterChoice, Gpu, GpuError, Measuring, Offscreen, Quality, Renderer, Style,
        picture::{Bitmap, Picture},
    },
    ui::kit::font::Font,
};

/// The frames that follow a finished picture, with the world in motion. They are timed, and the last is compared.
const MOVING_FRAMES: usize = 3;
const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// The common flags give the rest.
#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Answered by [`Answer::Adapters`].
    List,
    /// Answered by an [`Answer::Drawn`] for each scene, or by [`Answer::CannotRun`].
    Draw(Adapter),
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Adapters(Vec<Adapter>),
    Drawn(Drawn),
    /// What the adapter lacks for the tier.
    CannotRun(String),
    Failed(String),
}

#[derive(Serialize, Deserialize)]
pub struct Drawn {
    pub png_base64: String,
    pub times: Times,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Times {
    /// Until the picture is finished, with the shaders and the models that it is the first to need.
    pub picture_ms: f64,
    /// The median of the frames after that, each of which is waited for.
    pub frame_ms: f64,
}

pub fn run(job: &str, common: &Common) -> Result<(), Failure> {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map_or(String::new(), |at| {
            format!(" in line {} of {}", at.line(), Path::new(at.file()).file_name().unwrap_or_default().display())
        });
        let _ =
            send(&Answer::Failed(format!("it panicked{place}: {}", panic.payload_as_str().unwrap_or("no message"))));
    }));
    let choice = common.adapter_choice()?;
    let done = match serde_json::from_str(job)? {
        Job::List => send(&Answer::Adapters(list(&choice))),
        Job::Draw(adapter) => draw_scenes(choice, &adapter, common.quality.unwrap_or(Quality::Low)),
    };
    match done {
        Err(Failure::Failed(cause)) => send(&Answer::Failed(cause)),
        other => other,
    }
}

/// A driver may have left a line of its own unfinished.
fn send(answer: &Answer) -> Result<(), Failure> {
    output::print(format_args!("\n{}", serde_json::to_string(answer)?))
}

/// Those that a player could get. A software adapter is among them only if it was named, or if there is no other.
fn list(choice: &AdapterChoice) -> Vec<Adapter> {
    let mut adapters = Vec::new();
    let describe = wgpu::InstanceDescriptor::new_without_display_handle_from_env;
    for candidate in choice.candidates(&describe).into_iter().flatten() {
        let adapter = Adapter::of(&candidate.adapter.get_info());
        if !adapters.contains(&adapter) {
            adapters.push(adapter);
        }
    }
    if choice.adapter.is_none() && !adapters.iter().all(Adapter::is_software) {
        adapters.retain(|adapter| !adapter.is_software());
    }
    adapters
}

fn draw_scenes(choice: AdapterChoice, adapter: &Adapter, quality: Quality) -> Result<(), Failure> {
    let choice = AdapterChoice { adapter: Some(adapter.adapter.clone()), ..choice };
    let describe = wgpu::InstanceDescriptor::new_without_display_handle_from_env;
    let found = choice.candidates(&describe)?.find(|found| Adapter::of(&found.adapter.get_info()) == *adapter);
    if let Some(defect) = found.and_then(|found| found.defect()) {
        return send(&Answer::CannotRun(defect.into()));
    }
    // One adapter's name may be a part of another's.
    let is_wanted = |gpu: &Gpu| if Adapter::of(&gpu.info) == *adapter { Ok(()) } else { Err("it is another adapter") };
    let (mut gpu, ()) = Gpu::open(&choice, &describe, is_wanted)?;
    gpu.cull_finely();
    if let (_, Some(shortfall)) = gpu.tier_for(quality) {
        return send(&Answer::CannotRun(shortfall.to_string()));
    }
    let font = Font::rasterise();
    let style = Style { format: Offscreen::FORMAT, quality, surface_detail: true };
    let mut renderer = Renderer::new(&gpu, &font.art(), style, SCENES[0].size);
    for scene in &SCENES {
        let (bitmap, times) = draw(&gpu, &mut renderer, scene, (scene.picture)(&font, quality)).map_err(cause)?;
        send(&Answer::Drawn(Drawn { png_base64: STANDARD.encode(bitmap.to_png()?), times }))?;
    }
    Ok(())
}

/// Without its cure, which is another size: the scenes have only one.
fn cause(error: GpuError) -> String {
    match error {
        GpuError::Fault(cause) => cause,
        GpuError::OutOfMemory => "it ran out of video memory".into(),
        other => other.to_string(),
    }
}

fn draw(gpu: &Gpu, renderer: &mut Renderer, scene: &Scene, mut picture: Picture) -> Result<(Bitmap, Times), GpuError> {
    let ms_since = |start: Instant| start.elapsed().as_micros() as f64 / 1000.0;
    let target = Offscreen::new(gpu, scene.size)?;
    renderer.set_scale(scene.render_scale);
    let start = Instant::now();
    renderer.draw_converged(&picture, &target.view)?;
    let picture_ms = ms_since(start);

    let mut frames_ms = [0.0; MOVING_FRAMES];
    for frame_ms in &mut frames_ms {
        picture.scenery.seconds += FRAME_SECONDS;
        for camera in picture.scenery.camera.iter_mut().chain([&mut picture.camera]) {
            camera.clip_from_world *= Mat4::from_translation(Vec3::NEG_X * scene.pan);
            camera.eye.x += scene.pan;
        }
        let start = Instant::now();
        renderer.draw(&picture, &target.view, Measuring::default());
        gpu.wait(None)?;
        *frame_ms = ms_since(start);
    }
    frames_ms.sort_by(f64::total_cmp);
    Ok((target.read(gpu)?, Times { picture_ms, frame_ms: frames_ms[MOVING_FRAMES / 2] }))
}
