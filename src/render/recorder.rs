//! wgpu's passes, with the labels, timestamps, uniforms and counting that all of ours share.

use std::ops::Range;

use wgpu::{LoadOp, StoreOp};

use super::{
    DrawCounter, FrameCounts, GpuTimer,
    context::RenderPipeline,
    targets::{FinalTarget, GBuffer},
    uniforms::{Uniforms, ViewId},
    upload::InstanceBuffer,
};
use crate::render::picture::Colour;

/// The vertices of the shapes that `lib/common.wgsl` and `lib/cube_outline.wgsl` make up.
pub const FULLSCREEN_TRIANGLE: Range<u32> = 0..3;
pub const QUAD: Range<u32> = 0..4;
pub const CUBE_OUTLINE: Range<u32> = 0..6;
/// The vertices of a quad in a triangle list.
pub const LISTED_QUAD: u32 = 6;

/// Each layer has true depth within its own half of the depth buffer, so no scenery can come before a cell.
pub const PLAY_DEPTHS: Range<f32> = 0.0..0.5;
pub const SCENERY_DEPTHS: Range<f32> = 0.5..1.0;

/// As linear light, unless the target holds what the shaders have encoded themselves.
pub fn clear_colour(colour: Colour, is_encoded: bool) -> wgpu::Color {
    let [r, g, b] = if is_encoded {
        [0, 1, 2].map(|channel| f64::from(colour.0[channel]) / 255.0)
    } else {
        colour.light(1.0).to_array().map(f64::from)
    };
    wgpu::Color { r, g, b, a: 1.0 }
}

/// What a render pass draws into.
#[derive(Default)]
pub struct Attachments<'a> {
    colours: [Option<wgpu::RenderPassColorAttachment<'a>>; 2],
    depth: Option<wgpu::RenderPassDepthStencilAttachment<'a>>,
}

impl<'a> Attachments<'a> {
    pub fn colour(view: &'a wgpu::TextureView, load: LoadOp<wgpu::Color>) -> Self {
        Self { colours: [Some(colour_attachment(view, load)), None], depth: None }
    }

    pub fn depth_only(view: &'a wgpu::TextureView) -> Self {
        Self::default().with_depth(view, StoreOp::Store)
    }

    /// For filling it.
    pub fn gbuffer(gbuffer: &'a GBuffer) -> Self {
        let cleared = |view| colour_attachment(view, LoadOp::Clear(wgpu::Color::TRANSPARENT));
        Self { colours: [Some(&gbuffer.surfaces), gbuffer.motion.as_ref()].map(|view| view.map(cleared)), depth: None }
            .with_depth(&gbuffer.depth, StoreOp::Store)
    }

    /// For lighting it.
    pub fn lit(gbuffer: &'a GBuffer) -> Self {
        let colour = Self::colour(&gbuffer.lit.view, LoadOp::Clear(wgpu::Color::BLACK));
        colour.with_depth(&gbuffer.depth, StoreOp::Store).keeping_depth()
    }

    /// For the pass that ends in `target`.
    pub fn last(beside: &'a FinalTarget, target: &'a wgpu::TextureView, load: LoadOp<wgpu::Color>) -> Self {
        let mut colour = colour_attachment(target, load);
        if let Some(multisampled) = &beside.multisampled {
            colour.resolve_target = Some(target);
            colour.view = multisampled;
            colour.ops.store = StoreOp::Discard;
        }
        Self { colours: [Some(colour), None], depth: None }.with_depth(&beside.depth, StoreOp::Discard)
    }

    pub fn with_depth(self, view: &'a wgpu::TextureView, store: StoreOp) -> Self {
        let depth_ops = Some(wgpu::Operations { load: LoadOp::Clear(1.0), store });
        Self { depth: Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }), ..self }
    }

    /// Goes on with the depth that an earlier pass left, instead of clearing it.
    pub fn keeping_depth(mut self) -> Self {
        self.depth.iter_mut().flat_map(|depth| &mut depth.depth_ops).for_each(|ops| ops.load = LoadOp::Load);
        self
    }

    /// If `continues`, goes on with all that an earlier pass left.
    pub fn continuing(mut self, continues: bool) -> Self {
        if !continues {
            return self;
        }
        self.colours.iter_mut().flatten().for_each(|colour| colour.ops.load = LoadOp::Load);
        self.keeping_depth()
    }

    fn size(&self) -> [u32; 2] {
        let view = self.colours[0].as_ref().map(|colour| colour.view).or(self.depth.as_ref().map(|depth| depth.view));
        view.map_or([0; 2], |view| [view.texture().width(), view.texture().height()])
    }
}

fn colour_attachment(view: &wgpu::TextureView, load: LoadOp<wgpu::Color>) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

/// The commands of one frame.
pub struct Recorder<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub uniforms: &'a Uniforms,
    pub timer: Option<&'a GpuTimer>,
    pub counter: Option<&'a DrawCounter>,
    pub counts: FrameCounts,
    /// While the background cache is drawn, the scenery has no time and no mood.
    pub is_caching: bool,
}

impl Recorder<'_> {
    /// Passes of one name are timed together.
    pub fn render(&mut self, name: &'static str, view: ViewId, attachments: Attachments) -> Pass<'_> {
        let size = attachments.size();
        let pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &attachments.colours[..attachments.colours.iter().flatten().count()],
            depth_stencil_attachment: attachments.depth,
            timestamp_writes: self.timer.map(|timer| {
                let (query_set, beginning_of_pass_write_index, end_of_pass_write_index) = timer.next_pass(name);
                wgpu::RenderPassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index }
            }),
            ..Default::default()
        });
        self.counts.passes += 1;
        let pass = pass.forget_lifetime();
        let tally = Tally { draws: &mut self.counts.draws, counter: self.counter, encoder: self.encoder };
        let mut pass = Pass { pass, size, uniforms: self.uniforms, is_caching: self.is_caching, tally };
        pass.set_view(view);
        pass
    }

    /// A pass that draws nothing. It is not timed, since Metal would give it no timestamps.
    pub fn clear(&mut self, attachments: Attachments) {
        let timer = self.timer.take();
        self.render("clear", ViewId::Play, attachments);
        self.timer = timer;
    }

    /// All of one texture into another of its size.
    pub fn copy(&mut self, from: &wgpu::TextureView, to: &wgpu::TextureView) {
        let [from, to] = [from, to].map(wgpu::TextureView::texture);
        self.encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), to.size());
    }

    pub fn compute(&mut self, name: &'static str, view: ViewId) -> wgpu::ComputePass<'_> {
        let mut pass = self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(name),
            timestamp_writes: self.timer.map(|timer| {
                let (query_set, beginning_of_pass_write_index, end_of_pass_write_index) = timer.next_pass(name);
                wgpu::ComputePassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index }
            }),
        });
        self.counts.passes += 1;
        pass.set_bind_group(0, &self.uniforms.binding, &Uniforms::offsets(view, self.is_caching));
        pass
    }
}

/// A render pass that counts its draws and skips the empty ones.
pub struct Pass<'a> {
    pass: wgpu::RenderPass<'static>,
    /// Of its attachments.
    pub size: [u32; 2],
    uniforms: &'a Uniforms,
    is_caching: bool,
    /// After `pass`, since it needs the encoder when it is dropped.
    tally: Tally<'a>,
}

struct Tally<'a> {
    draws: &'a mut u32,
    counter: Option<&'a DrawCounter>,
    encoder: &'a mut wgpu::CommandEncoder,
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        if let Some(counter) = self.counter {
            counter.copy_arguments(self.encoder);
        }
    }
}

impl Pass<'_> {
    pub fn set_view(&mut self, view: ViewId) {
        self.pass.set_bind_group(0, &self.uniforms.binding, &Uniforms::offsets(view, self.is_caching));
    }

    /// Squeezes what follows into a part of the depth buffer's range.
    pub fn set_depth_range(&mut self, depths: Range<f32>) {
        let [width, height] = self.size.map(|side| side as f32);
        self.pass.set_viewport(0.0, 0.0, width, height, depths.start, depths.end);
    }

    pub fn set_scissor_rows(&mut self, rows: Range<u32>) {
        self.pass.set_scissor_rect(0, rows.start, self.size[0], rows.len() as u32);
    }

    pub fn bind(&mut self, group: u32, binding: &wgpu::BindGroup) {
        self.pass.set_bind_group(group, binding, &[]);
    }

    /// For a shape that needs no instance.
    pub fn draw(&mut self, pipeline: &RenderPipeline, vertices: Range<u32>) {
        self.draw_direct(pipeline, vertices, 1);
    }

    pub fn draw_instances<T>(
        &mut self,
        pipeline: &RenderPipeline,
        vertices: Range<u32>,
        buffer: &InstanceBuffer<T>,
        instances: Range<u32>,
    ) {
        if !instances.is_empty() && !vertices.is_empty() {
            // Slicing the buffer, since downlevel GL cannot start a draw at a later instance.
            self.pass.set_vertex_buffer(0, buffer.slice(instances.clone()));
            self.draw_direct(pipeline, vertices, instances.len() as u32);
        }
    }

    /// With the counts, and perhaps the indices, that a compute pass wrote.
    pub fn draw_indirect(
        &mut self,
        pipeline: &RenderPipeline,
        instances: wgpu::BufferSlice,
        indices: Option<&wgpu::Buffer>,
        arguments: wgpu::BufferSlice,
    ) {
        self.begin_draw(pipeline);
        self.pass.set_vertex_buffer(0, instances);
        let (arguments, offset) = (arguments.buffer(), arguments.offset());
        self.tally.counter.inspect(|counter| counter.add_indirect(pipeline.1, arguments, offset));
        let Some(indices) = indices else { return self.pass.draw_indirect(arguments, offset) };
        self.pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        self.pass.draw_indexed_indirect(arguments, offset);
    }

    fn draw_direct(&mut self, pipeline: &RenderPipeline, vertices: Range<u32>, instances: u32) {
        self.begin_draw(pipeline);
        self.tally.counter.inspect(|counter| counter.add(pipeline.1, [vertices.len() as u32, instances]));
        self.pass.draw(vertices, 0..instances);
    }

    fn begin_draw(&mut self, (pipeline, _): &RenderPipeline) {
        self.pass.set_pipeline(pipeline);
        *self.tally.draws += 1;
    }
}
