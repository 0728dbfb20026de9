//! The frame of the benchmark's wall, city and canyon: the game's geometry and culling, with flat shading and nothing else.

use glam::{Mat4, Vec3};
use wgpu::{LoadOp, StoreOp, TextureUsages, TextureView};

use super::{
    context::{Context, RenderDescriptor, RenderPipeline},
    model_store::{ModelStore, Patches},
    passes::{
        compute_raster::{ComputeRaster, Crowd, CubeList},
        cubes::CUBE_INSTANCE,
        culling::Culling,
    },
    recorder::{Attachments, CUBE_OUTLINE, Recorder, clear_colour},
    resources::texture,
    shader::{Shader, shader},
    targets::DEPTH_FORMAT,
    uniforms::ViewId,
    upload::{InstanceBuffer, Upload},
};
use crate::render::picture::{Cube, Picture};

const SHADER: Shader = shader!("flat");
/// As in `lib/flat_light.wgsl`.
const TO_LIGHT: Vec3 = Vec3::new(0.4, 0.7, 0.6);
/// For fewer cubes, the compute rasteriser's pass over the whole image costs more than it saves.
const MIN_CROWD: usize = 32_768;

pub struct FlatPasses {
    cube_pipeline: RenderPipeline,
    model_pipeline: RenderPipeline,
    cubes: InstanceBuffer<Cube>,
    culling: Option<Culling>,
    pub compute_raster: Option<ComputeRaster>,
    depth: TextureView,
    encodes_srgb: bool,
}

impl FlatPasses {
    pub fn new(cx: &Context, store: &ModelStore, size: [u32; 2]) -> Self {
        let target = cx.tier.final_target();
        let cubes = RenderDescriptor {
            instance: Some(CUBE_INSTANCE),
            ..RenderDescriptor::new(SHADER, "vs_flat_cube", "fs_flat_cube", target)
        };
        let models = store.descriptor(SHADER, "vs_flat_model", "fs_flat_model", target);
        let depth = depth_buffer(cx, size);
        Self {
            cube_pipeline: cx.render_pipeline("flat cubes", cubes),
            model_pipeline: cx.render_pipeline("flat models", models),
            cubes: InstanceBuffer::new(cx.device(), "cubes"),
            culling: cx.tier.uses_compute.then(|| Culling::new(cx, store, &depth)),
            compute_raster: cx.tier.uses_compute.then(|| ComputeRaster::new(cx, "fs_resolve_flat", cubes)),
            depth,
            encodes_srgb: cx.tier.encodes_srgb(),
        }
    }

    pub fn resize(&mut self, cx: &Context, size: [u32; 2]) {
        self.depth = depth_buffer(cx, size);
        if let Some(culling) = &mut self.culling {
            culling.set_depth(cx, &self.depth);
        }
    }

    /// Without this, a frame draws the cubes of the one before.
    pub fn upload_cubes(&mut self, upload: &mut Upload, picture: &Picture) {
        upload.instances(&mut self.cubes, &[&picture.cubes, &picture.interface_cubes]);
    }

    pub fn prepare(&mut self, upload: &mut Upload, store: &mut ModelStore, picture: &Picture, size: [u32; 2]) {
        if let Some(culling) = &mut self.culling {
            culling.prepare(upload, store, picture.scenery.camera);
        }
        if let Some(compute_raster) = &mut self.compute_raster {
            let cubes = CubeList::Uploaded(&self.cubes);
            let crowd = Crowd { cubes, world_from_list: Mat4::IDENTITY, to_light: TO_LIGHT };
            compute_raster.prepare(upload, (picture.cubes.len() >= MIN_CROWD).then_some(crowd), size);
        }
    }

    pub fn record(&self, recorder: &mut Recorder, store: &ModelStore, picture: &Picture, target: &TextureView) {
        self.compute_raster.iter().for_each(|raster| raster.record(recorder, ViewId::Play));
        let load = LoadOp::Clear(clear_colour(picture.background, self.encodes_srgb));
        let phases = self.culling.as_ref().map_or(1, |culling| culling.phases);
        for phase in 0..phases {
            self.culling.iter().for_each(|culling| culling.record(recorder, store, phase));
            let is_last = phase + 1 == phases;
            let depth_store = if is_last { StoreOp::Discard } else { StoreOp::Store };
            let attachments = Attachments::colour(target, load).with_depth(&self.depth, depth_store);
            let mut pass = recorder.render("scene", ViewId::Scenery, attachments.continuing(phase > 0));
            store.draw(&mut pass, &self.model_pipeline, Patches::Phase(phase));
            if is_last {
                pass.set_view(ViewId::Play);
                match &self.compute_raster {
                    Some(raster) if raster.is_active() => raster.draw(&mut pass),
                    _ => pass.draw_instances(&self.cube_pipeline, CUBE_OUTLINE, &self.cubes, 0..self.cubes.len),
                }
            }
        }
    }
}

/// Culling reads it.
fn depth_buffer(cx: &Context, size: [u32; 2]) -> TextureView {
    texture(cx.device(), "depth", size, DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING, 1)
}
