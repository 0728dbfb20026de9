//! The passes of one frame, in order. `docs/rendering.md` explains each.

use super::{FrameCounts, GpuTimer, Renderer, pipelines::Pipelines, recipes::Pipeline, upload, views::ViewSlot};
use crate::picture::{Colour, Picture};

const CUBE_VERTICES: u32 = 6;
const QUAD_VERTICES: u32 = 4;

/// Whether `record` will draw with a pipeline that the renderer's style has.
pub fn needs(picture: &Picture, pipeline: Pipeline) -> bool {
    match pipeline {
        Pipeline::TranslucentCubes => !picture.translucent_cubes.is_empty(),
        Pipeline::Backdrop => !picture.backdrop.is_empty(),
        Pipeline::Sheets => !picture.sheets.is_empty(),
        Pipeline::Overlay => !picture.quads.is_empty(),
        _ => true,
    }
}

/// Passes that the renderer's quality lacks record nothing.
pub fn record(
    renderer: &Renderer,
    encoder: &mut wgpu::CommandEncoder,
    picture: &Picture,
    target: &wgpu::TextureView,
    timer: Option<&GpuTimer>,
) -> FrameCounts {
    let counts = FrameCounts { cubes: renderer.uploads.cube_ranges.translucent.end, ..FrameCounts::default() };
    let has_overlay = !picture.quads.is_empty() || renderer.targets.polish.is_some();
    let mut frame = Frame { renderer, encoder, timer, counts };
    frame.shadow_pass();
    frame.mirror_pass();
    frame.scene_pass(picture, target, !has_overlay);
    frame.bloom_passes();
    if has_overlay {
        frame.overlay_pass(picture, target);
    }
    frame.counts
}

/// One frame's commands as they are recorded.
struct Frame<'a> {
    renderer: &'a Renderer,
    encoder: &'a mut wgpu::CommandEncoder,
    timer: Option<&'a GpuTimer>,
    counts: FrameCounts,
}

#[derive(Default)]
struct PassPlan<'a> {
    label: &'a str,
    view: ViewSlot,
    colour: Option<wgpu::RenderPassColorAttachment<'a>>,
    depth: Option<(&'a wgpu::TextureView, wgpu::StoreOp)>,
    is_last: bool,
}

/// A render pass that counts its draws and skips the empty ones.
struct Pass<'a> {
    pass: wgpu::RenderPass<'a>,
    pipelines: &'a Pipelines,
    draws: &'a mut u32,
}

impl Frame<'_> {
    /// The cubes' depth as the key light sees it.
    fn shadow_pass(&mut self) {
        let Renderer { style, bindings, uploads, .. } = self.renderer;
        if !style.has(Pipeline::Shadow) {
            return;
        }
        let depth = Some((&bindings.shadow_map, wgpu::StoreOp::Store));
        let mut pass = self.begin(PassPlan { label: "shadow", view: ViewSlot::Light, depth, ..PassPlan::default() });
        pass.instances(Pipeline::Shadow, &uploads.cubes, CUBE_VERTICES, uploads.cube_ranges.world.clone());
    }

    /// The cubes as seen from under the floor.
    fn mirror_pass(&mut self) {
        let Renderer { bindings, uploads, targets, .. } = self.renderer;
        let Some(polish) = &targets.polish else { return };
        let colour = Some(cleared(&polish.mirror.view, Colour::BLACK));
        let depth = Some((&polish.mirror_depth, wgpu::StoreOp::Discard));
        let mut pass = self.begin(PassPlan { label: "mirror", view: ViewSlot::Mirror, colour, depth, is_last: false });
        pass.bind(&bindings.blocks, Some(&bindings.shadow));
        pass.instances(Pipeline::MirroredCubes, &uploads.cubes, CUBE_VERTICES, uploads.cube_ranges.world.clone());
    }

    fn scene_pass(&mut self, picture: &Picture, target: &wgpu::TextureView, is_last: bool) {
        let Renderer { bindings, uploads, targets, .. } = self.renderer;
        let finished = targets.polish.as_ref().map_or(target, |polish| &polish.scene.view);
        let mut colour = cleared(targets.multisampled.as_ref().unwrap_or(finished), picture.background);
        if targets.multisampled.is_some() {
            (colour.resolve_target, colour.ops.store) = (Some(finished), wgpu::StoreOp::Discard);
        }
        let depth = Some((&targets.depth, wgpu::StoreOp::Discard));
        let plan = PassPlan { label: "scene", view: ViewSlot::Eye, colour: Some(colour), depth, is_last };
        let mut pass = self.begin(plan);

        let ranges = &uploads.cube_ranges;
        pass.bind(&bindings.blocks, Some(&bindings.shadow));
        pass.instances(Pipeline::Cubes, &uploads.cubes, CUBE_VERTICES, ranges.opaque.clone());
        // After the cubes, so that the depth test spares the pixels they cover.
        pass.bind(targets.polish.as_ref().map_or(&bindings.blocks, |polish| &polish.mirror.binding), None);
        let (backdrop, sheets) = (picture.backdrop.len() as u32, picture.sheets.len() as u32);
        pass.instances(Pipeline::Backdrop, &uploads.sheets, QUAD_VERTICES, 0..backdrop);
        pass.instances(Pipeline::Sheets, &uploads.sheets, QUAD_VERTICES, backdrop..backdrop + sheets);
        pass.bind(&bindings.blocks, None);
        pass.instances(Pipeline::TranslucentCubes, &uploads.cubes, CUBE_VERTICES, ranges.translucent.clone());
    }

    fn bloom_passes(&mut self) {
        let Some(polish) = &self.renderer.targets.polish else { return };
        let [ping, pong] = &polish.bloom;
        for (label, pipeline, from, to) in [
            ("bloom: keep bright", Pipeline::KeepBright, &polish.scene, ping),
            ("bloom: blur across", Pipeline::BlurAcross, ping, pong),
            ("bloom: blur down", Pipeline::BlurDown, pong, ping),
        ] {
            let colour = Some(cleared(&to.view, Colour::BLACK));
            let mut pass = self.begin(PassPlan { label, colour, ..PassPlan::default() });
            pass.bind(&from.binding, None);
            pass.cover(pipeline);
        }
    }

    /// Text and panels come last and at full size, so that neither multisampling nor bloom softens them.
    fn overlay_pass(&mut self, picture: &Picture, target: &wgpu::TextureView) {
        let Renderer { bindings, uploads, targets, .. } = self.renderer;
        let mut colour = cleared(target, Colour::BLACK);
        if targets.polish.is_none() {
            colour.ops.load = wgpu::LoadOp::Load;
        }
        let plan = PassPlan { label: "overlay", colour: Some(colour), is_last: true, ..PassPlan::default() };
        let mut pass = self.begin(plan);
        if let Some(polish) = &targets.polish {
            pass.bind(&polish.scene.binding, Some(&polish.bloom[0].binding));
            pass.cover(Pipeline::Combine);
        }
        pass.bind(&bindings.atlas, None);
        pass.instances(Pipeline::Overlay, &uploads.quads, QUAD_VERTICES, 0..picture.quads.len() as u32);
    }

    fn begin(&mut self, plan: PassPlan) -> Pass<'_> {
        let colour = [plan.colour];
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(plan.label),
            color_attachments: if colour[0].is_some() { &colour } else { &[] },
            depth_stencil_attachment: plan.depth.map(|(view, store)| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            timestamp_writes: self.timer.and_then(|timer| timer.writes(self.counts.passes == 0, plan.is_last)),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.renderer.bindings.view, &[plan.view.offset()]);
        self.counts.passes += 1;
        Pass { pass, pipelines: &self.renderer.pipelines, draws: &mut self.counts.draws }
    }
}

impl Pass<'_> {
    fn bind(&mut self, image: &wgpu::BindGroup, second: Option<&wgpu::BindGroup>) {
        self.pass.set_bind_group(1, image, &[]);
        if let Some(second) = second {
            self.pass.set_bind_group(2, second, &[]);
        }
    }

    fn instances<T>(
        &mut self,
        pipeline: Pipeline,
        buffer: &upload::InstanceBuffer<T>,
        vertices: u32,
        range: std::ops::Range<u32>,
    ) {
        if !range.is_empty() {
            self.pass.set_pipeline(self.pipelines.get(pipeline));
            // Slicing the buffer, since downlevel GL cannot start a draw at a later instance.
            self.pass.set_vertex_buffer(0, buffer.slice(range.clone()));
            self.pass.draw(0..vertices, 0..range.len() as u32);
            *self.draws += 1;
        }
    }

    fn cover(&mut self, pipeline: Pipeline) {
        self.pass.set_pipeline(self.pipelines.get(pipeline));
        self.pass.draw(0..3, 0..1);
        *self.draws += 1;
    }
}

fn cleared(view: &wgpu::TextureView, colour: Colour) -> wgpu::RenderPassColorAttachment<'_> {
    let is_srgb = view.texture().format().has_srgb_suffix();
    let [r, g, b, a] = colour.0.map(|channel| f64::from(channel) / 255.0);
    // The curve of `linear_from_srgb` in common.wgsl, so that sheets fade into the background without a step.
    let [r, g, b] = [r, g, b].map(|c| if is_srgb { c * (c * (c * 0.3053 + 0.6822) + 0.0125) } else { c });
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}
