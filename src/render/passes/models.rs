//! The scenery's voxel models, into the G-buffer. `model_store.rs` keeps them on the GPU.

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    model_store::{ModelStore, Patches},
    recorder::Pass,
    shader::shader,
    targets::Target,
};

/// A prepass places every vertex twice so that each pixel is shaded once. That pays from this many pixels to a patch.
const PREPASS_PIXELS: u64 = 8;

pub struct Models {
    depth: RenderPipeline,
    /// `None` in the tier that draws them once.
    prepass: Option<RenderPipeline>,
    surfaces: RenderPipeline,
}

impl Models {
    pub fn new(cx: &Context, store: &ModelStore) -> Self {
        let surfaces = store.descriptor(shader!("models"), "vs_model", "fs_model", cx.tier.gbuffer_target());
        let depth = surfaces.depth_only("vs_model_depth");
        let prepass = RenderDescriptor { target: Target::DEPTH_ONLY, ..depth };
        Self {
            depth: cx.render_pipeline("models' depth", depth),
            prepass: cx.tier.accumulates.then(|| cx.render_pipeline("models' prepass", prepass)),
            // A surface passes where a prepass has left its own depth.
            surfaces: cx
                .render_pipeline("models", RenderDescriptor { compare: wgpu::CompareFunction::LessEqual, ..surfaces }),
        }
    }

    pub fn wants_prepass(store: &ModelStore, [width, height]: [u32; 2]) -> bool {
        u64::from(width) * u64::from(height) > PREPASS_PIXELS * store.patch_count()
    }

    pub fn draw(&self, pass: &mut Pass, store: &ModelStore, patches: Patches) {
        store.draw(pass, &self.surfaces, patches);
    }

    pub fn draw_prepass(&self, pass: &mut Pass, store: &ModelStore, phase: usize) {
        if let Some(prepass) = &self.prepass {
            store.draw(pass, prepass, Patches::Phase(phase));
        }
    }

    /// Into a shadow map.
    pub fn draw_depth(&self, pass: &mut Pass, store: &ModelStore, patches: Patches) {
        store.draw(pass, &self.depth, patches);
    }
}

#[cfg(test)]
#[test]
fn a_material_is_laid_out_as_the_shader_expects() {
    use crate::render::{picture::Material, tests::assert_layout};
    assert_layout!(Material as "Material" in "models": emission gloss metal mirror grain seams twinkle flow);
}
