//! The scenery's voxel models, lit in full. `model_store.rs` keeps them on the GPU.

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    model_store::{ModelStore, Patches},
    recorder::Pass,
    shader::shader,
};

pub struct Models {
    depth: RenderPipeline,
    prepass: RenderPipeline,
    shaded: RenderPipeline,
}

impl Models {
    pub fn new(cx: &Context, store: &ModelStore) -> Self {
        let model = RenderDescriptor {
            groups: [Some(store.layout()), Some(&cx.shadow_layout), Some(&cx.image_layout)],
            ..store.descriptor(shader!("models"), "vs_model", "fs_model", cx.tier.scene_target())
        };
        let prepass = RenderDescriptor { fragment: "fs_prepass", write_mask: wgpu::ColorWrites::empty(), ..model };
        Self {
            depth: cx.render_pipeline("models' depth", model.depth_only("vs_model_depth")),
            prepass: cx.render_pipeline("models' prepass", prepass),
            shaded: cx.render_pipeline("models", RenderDescriptor { writes_depth: false, ..model }),
        }
    }

    /// Depth first, so that the long fragment shader runs once for each pixel, whatever the order of the models.
    pub fn draw(&self, pass: &mut Pass, store: &ModelStore, patches: Patches) {
        self.draw_prepass(pass, store, patches);
        self.draw_shaded(pass, store, patches);
    }

    pub fn draw_prepass(&self, pass: &mut Pass, store: &ModelStore, patches: Patches) {
        store.draw(pass, &self.prepass, patches);
    }

    pub fn draw_shaded(&self, pass: &mut Pass, store: &ModelStore, patches: Patches) {
        store.draw(pass, &self.shaded, patches);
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
