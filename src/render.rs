//! Draws a [`Picture`] into any texture view. It does not know what Tetris is.
//!
//! `passes.rs` is the frame from start to finish, and the place to begin reading.

mod adapters;
mod bindings;
mod culling;
mod draws;
mod gpu;
mod layouts;
mod models;
mod offscreen;
mod passes;
mod pipelines;
mod recipes;
mod recorder;
mod rehearsal;
mod resources;
mod shaders;
mod specks;
mod still;
mod targets;
#[cfg(test)]
mod tests;
mod tier;
mod timer;
mod uniforms;
mod upload;

pub use adapters::{AdapterChoice, Backend, driver_name, kind_name, list_adapters};
use bindings::Bindings;
pub use gpu::{Gpu, GpuError};
use layouts::Layouts;
use models::Models;
pub use offscreen::Offscreen;
use pipelines::Pipelines;
use recorder::Recorder;
use still::Still;
use targets::Targets;
use tier::{Route, Tier};
pub use timer::{GpuTimer, GpuTimes};
pub use upload::max_cubes;
use upload::{FrameData, Uploads};

use crate::{
    picture::{Art, Picture},
    settings::Quality,
};

/// What a renderer is built for. Changing any of it takes a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub format: wgpu::TextureFormat,
    /// An adapter that cannot run it gets the one that [`Gpu::tier_for`] names.
    pub quality: Quality,
    /// Off for the benchmark's wall and city: flat colours under one light, and nothing but cubes and models.
    pub surface_detail: bool,
}

/// How bright the target can go, in its own values. Only a float target in an HDR window goes above 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The white of text.
    pub white: f32,
    pub peak: f32,
}

impl Default for Range {
    fn default() -> Self {
        Self { white: 1.0, peak: 1.0 }
    }
}

/// What only the benchmark changes about a frame.
#[derive(Clone, Copy, Default)]
pub struct Measuring<'a> {
    pub timer: Option<&'a GpuTimer>,
    /// Draws the cubes that the frame before uploaded.
    pub keep_cubes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameCounts {
    /// Those of the scenery's models too, hidden or not.
    pub cubes: u32,
    pub passes: u32,
    pub draws: u32,
    /// The scenery is not all there yet, so draw again even if the picture stays the same.
    pub is_unfinished: bool,
}

pub struct Renderer {
    style: Style,
    tier: Tier,
    range: Range,
    layouts: Layouts,
    bindings: Bindings,
    pipelines: Pipelines,
    uploads: Uploads,
    models: Models,
    targets: Targets,
    still: Still,
}

impl Renderer {
    pub fn new(gpu: &Gpu, art: &Art, style: Style, size: [u32; 2]) -> Self {
        if let (_, Some(shortfall)) = gpu.tier_for(style.quality) {
            log::warn!("{shortfall}");
        }
        let tier = Tier::of(gpu, style);
        let layouts = Layouts::new(&gpu.device, tier);
        Self {
            style,
            tier,
            range: Range::default(),
            bindings: Bindings::new(gpu, &layouts, art, tier),
            pipelines: Pipelines::new(gpu, &layouts, tier),
            uploads: Uploads::new(&gpu.device),
            models: Models::new(gpu, &layouts, tier),
            targets: Targets::new(&gpu.device, &layouts, tier, size),
            still: Still::default(),
            layouts,
        }
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn set_range(&mut self, range: Range) {
        self.range = range;
    }

    /// Builds the pipelines that no picture has needed yet, so that no later frame waits for one.
    pub fn prepare_the_rest(&self) {
        self.pipelines.prepare(|_| true);
    }

    /// For a window, between its frames. From then on no frame takes long for the sake of the scenery, even if that
    /// makes the scenery late. Only the first call takes time.
    pub fn prepare_for_play(&mut self, gpu: &Gpu) {
        self.prepare_the_rest();
        if gpu.is_software() && self.tier.route == Route::Still && !self.still.is_spread {
            self.rehearse(gpu);
        }
    }

    /// Uploads the picture, draws it into `target` and submits the work.
    pub fn draw(&mut self, gpu: &Gpu, picture: &Picture, target: &wgpu::TextureView, how: Measuring) -> FrameCounts {
        let size = [target.texture().width(), target.texture().height()];
        if size != self.targets.size {
            self.targets = Targets::new(&gpu.device, &self.layouts, self.tier, size);
        }
        self.pipelines.prepare(|pipeline| pipeline.is_needed_for(picture, self.tier));
        if self.tier.route == Route::Still {
            self.still.advance(&picture.scenery, size, self.range);
        }
        let mut encoder = self.upload(gpu, picture, how.keep_cubes);

        how.timer.inspect(|timer| timer.begin_frame());
        let cubes = u64::from(self.uploads.cube_ranges.translucent.end) + picture.scenery.cube_count();
        let counts = FrameCounts {
            cubes: cubes.try_into().unwrap_or(u32::MAX),
            is_unfinished: self.still.is_unfinished(),
            ..Default::default()
        };
        let mut recorder =
            Recorder { renderer: self, encoder: &mut encoder, timer: how.timer, counts, is_timeless: false };
        recorder.frame(picture, target);
        let counts = recorder.counts;
        gpu.queue.submit([encoder.finish()]);
        counts
    }

    /// Begins a frame's commands with the copies of its uniforms and instances.
    pub fn upload(&mut self, gpu: &Gpu, picture: &Picture, keep_cubes: bool) -> wgpu::CommandEncoder {
        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
        self.models.gather(&picture.scenery);
        let Self { models, layouts, tier, range, .. } = self;
        let (uniform_buffer, size) = (&self.bindings.uniforms, self.targets.size);
        let frame = FrameData {
            picture,
            mood: self.still.mood(picture),
            models,
            layouts,
            uniform_buffer,
            tier: *tier,
            size,
            range: *range,
            keep_cubes,
        };
        self.uploads.write(&gpu.device, &mut encoder, frame);
        encoder
    }
}
