//! Draws a [`Picture`] into any texture view. It does not know what Tetris is.
//!
//! `passes.rs` is the frame from start to finish, and the place to begin reading.

mod adapters;
mod background;
mod context;
mod flat;
mod gpu;
mod model_store;
mod offscreen;
mod passes;
#[allow(missing_docs, reason = "only `unstable` exports from it")]
pub mod picture;
mod quirks;
mod recorder;
mod resources;
mod shader;
mod sizes;
mod targets;
#[cfg(test)]
mod tests;
mod tier;
mod timeline;
mod timer;
mod uniforms;
mod upload;
mod warm_up;

pub use adapters::{AdapterChoice, Backend, NotFound, driver_name, kind_name, list_adapters};
use context::Context;
use flat::FlatPasses;
pub use gpu::{Gpu, GpuError};
use model_store::ModelStore;
pub use offscreen::Offscreen;
use passes::Passes;
use recorder::Recorder;
pub use shader::{ShaderEdits, ShaderError};
pub use sizes::MIN_SCALE;
use sizes::Sizes;
pub use tier::Quality;
use tier::Tier;
pub use timer::{DrawCounter, Drawn, FrameTimer, GpuTimer, GpuTimes};
use uniforms::{FrameFacts, Uniforms};
pub use upload::max_cubes;
use upload::{BELT_CHUNK_BYTES, Upload};
use wgpu::util::StagingBelt;

use crate::render::picture::{Art, Picture};

/// What a renderer is built for. Changing any of it takes a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub format: wgpu::TextureFormat,
    /// An adapter that cannot run it gets the one that [`Gpu::tier_for`] names.
    pub quality: Quality,
    /// Off for the benchmark's wall, city and canyon: flat colours under one light, and nothing but cubes and models.
    pub surface_detail: bool,
}

/// How bright the target can go, in its own values. Only a float target in an HDR window goes above 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HdrRange {
    /// The white of text.
    pub white: f32,
    pub peak: f32,
}

impl Default for HdrRange {
    fn default() -> Self {
        Self { white: 1.0, peak: 1.0 }
    }
}

/// What only the benchmark changes about a frame.
#[derive(Clone, Copy, Default)]
pub struct Measuring<'a> {
    pub timer: Option<&'a GpuTimer>,
    pub counter: Option<&'a DrawCounter>,
    /// Without surface detail, draws the cubes that the frame before uploaded.
    pub keep_cubes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameCounts {
    /// Those of the scenery's models too, hidden or not.
    pub cubes: u32,
    pub passes: u32,
    pub draws: u32,
    /// The scenery is not all there yet, or has not converged, so draw again even if the picture stays the same.
    pub is_unfinished: bool,
    /// The scenery had converged and was not drawn, so the frame's time says nothing of what one costs.
    pub is_repeat: bool,
}

pub struct Renderer {
    style: Style,
    sizes: Sizes,
    scale: f32,
    range: HdrRange,
    context: Context,
    belt: StagingBelt,
    uniforms: Uniforms,
    models: ModelStore,
    frame: Frame,
    is_prepared_for_play: bool,
}

enum Frame {
    Lit(Box<Passes>),
    Flat(Box<FlatPasses>),
}

impl Renderer {
    pub fn new(gpu: &Gpu, art: &Art, style: Style, size: [u32; 2]) -> Self {
        Self::scaled(gpu, art, style, size, 1.0)
    }

    /// The same as [`Self::set_scale`] on a new one, without first making the targets at full size.
    pub fn scaled(gpu: &Gpu, art: &Art, style: Style, size: [u32; 2], scale: f32) -> Self {
        if let (_, Some(shortfall)) = gpu.tier_for(style.quality) {
            log::warn!("{shortfall}");
        }
        Self::within(Context::new(gpu, Tier::of(gpu, style), ShaderEdits::new()), art, style, size, scale)
    }

    /// One like this with edited shaders, unless there is a fault in them.
    pub fn with_shaders(&self, art: &Art, edits: ShaderEdits) -> Result<Self, ShaderError> {
        let context = Context::new(&self.context.gpu, self.context.tier, edits);
        let renderer = Self::within(context, art, self.style, self.sizes.output, self.scale);
        renderer.context.check_pipelines()?;
        Ok(renderer)
    }

    fn within(context: Context, art: &Art, style: Style, size: [u32; 2], scale: f32) -> Self {
        let models = ModelStore::new(&context);
        let sizes = Sizes::new(context.tier, size, scale);
        let frame = if style.surface_detail {
            Frame::Lit(Box::new(Passes::new(&context, &models, art, sizes)))
        } else {
            Frame::Flat(Box::new(FlatPasses::new(&context, &models, size)))
        };
        Self {
            style,
            sizes,
            scale,
            range: HdrRange::default(),
            belt: StagingBelt::new(context.device().clone(), BELT_CHUNK_BYTES),
            uniforms: Uniforms::new(&context),
            context,
            models,
            frame,
            is_prepared_for_play: false,
        }
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn set_range(&mut self, range: HdrRange) {
        self.range = range;
    }

    /// The share of the target's width and height that the scenery is drawn at, from [`MIN_SCALE`] to 1, in steps of a
    /// twentieth. A new step makes the scenery's targets again, but no pipeline. The lowest tier has no scale.
    pub fn set_scale(&mut self, scale: f32) {
        self.scale = scale;
    }

    #[cfg(test)]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Builds the pipelines that no picture has needed yet, so that no later frame waits for one.
    pub fn build_pipelines(&self) {
        self.context.build_pipelines(usize::MAX);
    }

    /// For a window, between its frames. From then on no frame takes long for the sake of the scenery, even if that
    /// makes the scenery late. Only the first call takes time.
    pub fn prepare_for_play(&mut self) {
        if std::mem::replace(&mut self.is_prepared_for_play, true) {
            return;
        }
        self.build_pipelines();
        let quirks = self.context.gpu.quirks;
        // The higher tiers are too slow in software for a hitch to matter.
        if quirks.compiles_on_draw && self.context.tier.caches_background {
            self.warm_up();
        }
        if let Frame::Lit(passes) = &mut self.frame
            && let Some(cache) = &mut passes.cache
        {
            cache.is_spread = quirks.spreads_background_cache;
        }
    }

    /// Draws a picture until it is finished, with no trace of those before it. So it is the same every time.
    pub fn draw_converged(&mut self, picture: &Picture, target: &wgpu::TextureView) -> Result<(), GpuError> {
        if let Frame::Lit(passes) = &mut self.frame {
            passes.timeline.restart();
        }
        // A picture with a NaN in it never equals itself, and would never be finished.
        for _ in 0..timeline::CONVERGING_FRAMES {
            if !self.draw(picture, target, Measuring::default()).is_unfinished {
                break;
            }
            self.context.gpu.wait(None)?;
        }
        self.context.gpu.wait(None)
    }

    /// Uploads the picture, draws it into `target` and submits the work.
    pub fn draw(&mut self, picture: &Picture, target: &wgpu::TextureView, how: Measuring) -> FrameCounts {
        self.resize([target.texture().width(), target.texture().height()]);
        let cubes = picture.cubes.len() + picture.interface_cubes.len() + picture.translucent_cubes.len();
        let cubes = (cubes as u64 + picture.scenery.cube_count()).try_into().unwrap_or(u32::MAX);
        let mut counts = FrameCounts { cubes, ..FrameCounts::default() };
        if let Frame::Lit(passes) = &mut self.frame {
            // A window's first frame has no scenery, and need not wait for its pipelines.
            let has_scenery = picture.scenery.camera.is_some();
            self.context.build_pipelines(if has_scenery { usize::MAX } else { passes.first_pipelines });
            if let Some(cache) = &mut passes.cache {
                cache.advance(&picture.scenery, self.range);
                counts.is_unfinished = cache.is_unfinished();
            } else {
                passes.timeline.advance(picture);
                counts.is_unfinished = passes.timeline.is_unfinished();
                counts.is_repeat = passes.timeline.has_converged();
            }
        }
        let mut encoder = self.upload(picture, how.keep_cubes);

        let Measuring { timer, counter, .. } = how;
        timer.inspect(|timer| timer.begin_frame());
        counter.inspect(|counter| counter.begin_frame());
        let mut recorder =
            Recorder { encoder: &mut encoder, uniforms: &self.uniforms, timer, counter, counts, is_caching: false };
        match &self.frame {
            Frame::Lit(passes) => passes.record(&mut recorder, &self.models, picture, target),
            Frame::Flat(passes) => passes.record(&mut recorder, &self.models, picture, target),
        }
        let counts = recorder.counts;
        self.context.gpu.queue.submit([encoder.finish()]);
        counts
    }

    /// Begins a frame's commands with the copies of its uniforms and instances.
    pub fn upload(&mut self, picture: &Picture, keep_cubes: bool) -> wgpu::CommandEncoder {
        let device = self.context.device();
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
        let upload = &mut Upload { device, belt: &mut self.belt, encoder: &mut encoder };
        self.models.prepare(upload, &picture.scenery);
        let mut mood = picture.scenery.mood.clone();
        let mut facts = FrameFacts { sizes: self.sizes, range: self.range, moment: Default::default() };
        match &mut self.frame {
            Frame::Lit(passes) => {
                passes.prepare(upload, &mut self.models, picture, self.sizes);
                facts.moment = passes.timeline.moment;
                mood = passes.cache.as_ref().map_or(mood, |cache| cache.mood(picture));
            }
            Frame::Flat(passes) => {
                if !keep_cubes {
                    passes.upload_cubes(upload, picture);
                }
                passes.prepare(upload, &mut self.models, picture, self.sizes.output);
            }
        }
        self.uniforms.prepare(upload, picture, &mood, facts);
        self.belt.finish_and_recall_on_submit(&encoder);
        encoder
    }

    fn resize(&mut self, output: [u32; 2]) {
        if output != self.sizes.output {
            // The old targets go first, so that there is never memory for two sets. A fault stays with the device.
            self.set_sizes(Sizes::new(self.context.tier, [1; 2], 1.0));
            let _ = self.context.gpu.wait(None);
        }
        self.set_sizes(Sizes::new(self.context.tier, output, self.scale));
    }

    fn set_sizes(&mut self, sizes: Sizes) {
        let old = std::mem::replace(&mut self.sizes, sizes);
        match &mut self.frame {
            _ if sizes == old => {}
            Frame::Lit(passes) => passes.resize(&self.context, old, sizes),
            Frame::Flat(passes) => passes.resize(&self.context, sizes.output),
        }
    }
}
