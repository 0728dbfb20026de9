//! wgpu's passes, with the labels, timestamps, uniforms and counting that all of ours share.

use std::ops::Range;

use wgpu::{LoadOp, StoreOp};

use super::{
    FrameCounts, GpuTimer, Renderer,
    recipes::Pipeline,
    targets::Stack,
    uniforms::{Uniforms, Viewer},
    upload::InstanceBuffer,
};

pub struct Recorder<'a> {
    pub renderer: &'a Renderer,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub timer: Option<&'a GpuTimer>,
    pub counts: FrameCounts,
    /// While the still image is drawn, the scenery has no time and no mood.
    pub is_timeless: bool,
}

/// What a render pass draws into.
#[derive(Default)]
pub struct Attachments<'a> {
    colour: Option<wgpu::RenderPassColorAttachment<'a>>,
    depth: Option<(&'a wgpu::TextureView, StoreOp)>,
    keeps: bool,
}

impl<'a> Attachments<'a> {
    pub fn colour(view: &'a wgpu::TextureView, load: LoadOp<wgpu::Color>) -> Self {
        let ops = wgpu::Operations { load, store: StoreOp::Store };
        let colour = Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
        Self { colour, ..Self::default() }
    }

    pub fn depth_only(view: &'a wgpu::TextureView) -> Self {
        Self::default().with_depth(view, StoreOp::Store)
    }

    pub fn stack(stack: &'a Stack, clear: wgpu::Color) -> Self {
        let mut attachments = Self::colour(&stack.colour.view, LoadOp::Clear(clear));
        if let Some((colour, multisampled)) = attachments.colour.as_mut().zip(stack.multisampled.as_ref()) {
            (colour.resolve_target, colour.view, colour.ops.store) =
                (Some(colour.view), multisampled, StoreOp::Discard);
        }
        attachments.with_depth(&stack.depth, if stack.kept_depth.is_some() { StoreOp::Store } else { StoreOp::Discard })
    }

    /// Goes on with what an earlier pass left, in place of clearing it.
    pub fn keeping(mut self, keeps: bool) -> Self {
        self.colour.iter_mut().filter(|_| keeps).for_each(|colour| colour.ops.load = LoadOp::Load);
        Self { keeps, ..self }
    }

    pub fn with_depth(self, view: &'a wgpu::TextureView, store: StoreOp) -> Self {
        Self { depth: Some((view, store)), ..self }
    }
}

impl Recorder<'_> {
    pub fn render(&mut self, name: &'static str, viewer: Viewer, attachments: Attachments) -> Pass<'_> {
        let (colour, load) = ([attachments.colour], if attachments.keeps { LoadOp::Load } else { LoadOp::Clear(1.0) });
        let pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: if colour[0].is_some() { &colour } else { &[] },
            depth_stencil_attachment: attachments.depth.map(|(view, store)| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations { load, store }),
                stencil_ops: None,
            }),
            timestamp_writes: self.timer.map(|timer| {
                let (query_set, beginning_of_pass_write_index, end_of_pass_write_index) = timer.next_pass(name);
                wgpu::RenderPassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index }
            }),
            ..Default::default()
        });
        self.counts.passes += 1;
        let mut pass =
            Pass { pass, renderer: self.renderer, draws: &mut self.counts.draws, is_timeless: self.is_timeless };
        pass.look_as(viewer);
        pass
    }

    pub fn compute(&mut self, name: &'static str, viewer: Viewer) -> wgpu::ComputePass<'_> {
        let mut pass = self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(name),
            timestamp_writes: self.timer.map(|timer| {
                let (query_set, beginning_of_pass_write_index, end_of_pass_write_index) = timer.next_pass(name);
                wgpu::ComputePassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index }
            }),
        });
        self.counts.passes += 1;
        pass.set_bind_group(0, &self.renderer.bindings.frame, &Uniforms::offsets(viewer, false));
        pass
    }
}

/// A render pass that counts its draws and skips the empty ones.
pub struct Pass<'a> {
    pass: wgpu::RenderPass<'a>,
    pub renderer: &'a Renderer,
    draws: &'a mut u32,
    is_timeless: bool,
}

impl Pass<'_> {
    pub fn look_as(&mut self, viewer: Viewer) {
        self.pass.set_bind_group(0, &self.renderer.bindings.frame, &Uniforms::offsets(viewer, self.is_timeless));
    }

    /// Squeezes what follows into a part of the depth buffer's range. For passes of the final target's size.
    pub fn keep_within(&mut self, depths: Range<f32>) {
        let [width, height] = self.renderer.targets.size.map(|side| side as f32);
        self.pass.set_viewport(0.0, 0.0, width, height, depths.start, depths.end);
    }

    pub fn keep_to_rows(&mut self, width: u32, rows: Range<u32>) {
        self.pass.set_scissor_rect(0, rows.start, width, rows.len() as u32);
    }

    pub fn bind(&mut self, group: u32, binding: &wgpu::BindGroup) {
        self.pass.set_bind_group(group, binding, &[]);
    }

    pub fn instances<T>(
        &mut self,
        pipeline: Pipeline,
        buffer: &InstanceBuffer<T>,
        range: Range<u32>,
        vertices: Range<u32>,
    ) {
        if !range.is_empty() && !vertices.is_empty() {
            self.begin_draw(pipeline);
            // Slicing the buffer, since downlevel GL cannot start a draw at a later instance.
            self.pass.set_vertex_buffer(0, buffer.slice(range.clone()));
            self.pass.draw(vertices, 0..range.len() as u32);
        }
    }

    /// With the counts, and perhaps the indices, that a compute pass wrote.
    pub fn indirect(
        &mut self,
        pipeline: Pipeline,
        instances: wgpu::BufferSlice,
        indices: Option<&wgpu::Buffer>,
        arguments: &wgpu::Buffer,
    ) {
        self.begin_draw(pipeline);
        self.pass.set_vertex_buffer(0, instances);
        let Some(indices) = indices else { return self.pass.draw_indirect(arguments, 0) };
        self.pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        self.pass.draw_indexed_indirect(arguments, 0);
    }

    /// For a shape that needs no instance.
    pub fn shape(&mut self, pipeline: Pipeline, vertices: u32) {
        self.begin_draw(pipeline);
        self.pass.draw(0..vertices, 0..1);
    }

    fn begin_draw(&mut self, pipeline: Pipeline) {
        self.pass.set_pipeline(self.renderer.pipelines.render(pipeline));
        *self.draws += 1;
    }
}
