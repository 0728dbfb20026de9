//! Draws a [`Picture`] into any texture view. It does not know what Tetris is.

mod adapters;
mod bindings;
mod gpu;
mod offscreen;
mod passes;
mod pipelines;
mod recipes;
mod targets;
#[cfg(test)]
mod tests;
mod timer;
mod upload;
mod views;

pub use adapters::{Backend, Wanted, driver_name, kind_name, list_adapters};
use bindings::Bindings;
pub use gpu::Gpu;
pub use offscreen::Offscreen;
use pipelines::Pipelines;
use targets::Targets;
pub use timer::GpuTimer;
use upload::Uploads;
pub use upload::max_cubes;

use crate::{
    picture::{Art, Picture},
    settings::Quality,
};

/// What a renderer is built for. Changing any of it takes a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub format: wgpu::TextureFormat,
    pub quality: Quality,
    /// Off for the benchmark's wall: no block image, bevel or glint.
    pub surface_detail: bool,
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
    pub cubes: u32,
    pub passes: u32,
    pub draws: u32,
}

pub struct Renderer {
    style: Style,
    samples: u32,
    bindings: Bindings,
    pipelines: Pipelines,
    uploads: Uploads,
    targets: Targets,
}

impl Renderer {
    pub fn new(gpu: &Gpu, art: &Art, style: Style, size: [u32; 2]) -> Self {
        let mut samples = if style.quality >= Quality::Medium { 4 } else { 1 };
        if samples > 1 && !gpu.can_multisample(style.format) {
            log::warn!("{gpu} has no multisampling, so edges will not be smoothed");
            samples = 1;
        }
        let bindings = Bindings::new(gpu, art, style.quality);
        Self {
            pipelines: Pipelines::new(gpu, &bindings, style, samples),
            uploads: Uploads::new(&gpu.device),
            targets: Targets::new(&gpu.device, &bindings, style, samples, size),
            style,
            samples,
            bindings,
        }
    }

    pub fn style(&self) -> Style {
        self.style
    }

    /// Builds the pipelines that no picture has needed yet, so that no later frame waits for one.
    pub fn prepare_the_rest(&self) {
        self.pipelines.prepare(|_| true);
    }

    /// Uploads the picture, draws it into `target` and submits the work.
    pub fn draw(&mut self, gpu: &Gpu, picture: &Picture, target: &wgpu::TextureView, how: Measuring) -> FrameCounts {
        let size = [target.texture().width(), target.texture().height()];
        if size != self.targets.size {
            self.targets = Targets::new(&gpu.device, &self.bindings, self.style, self.samples, size);
        }
        self.pipelines.prepare(|pipeline| passes::needs(picture, pipeline));
        let mut encoder = self.upload(gpu, picture, how.keep_cubes);
        let counts = passes::record(self, &mut encoder, picture, target, how.timer);
        if let Some(timer) = how.timer {
            timer.resolve(&mut encoder);
        }
        gpu.queue.submit([encoder.finish()]);
        counts
    }

    /// Begins a frame's commands with the copies of its views and instances.
    pub fn upload(&mut self, gpu: &Gpu, picture: &Picture, keep_cubes: bool) -> wgpu::CommandEncoder {
        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
        let views = views::for_frame(picture, self.targets.size);
        self.uploads.write(&gpu.device, &mut encoder, &self.bindings.view_buffer, &views, picture, keep_cubes);
        encoder
    }
}
