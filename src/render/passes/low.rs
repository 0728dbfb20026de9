//! The passes of the lowest tier: those that draw its still image, and the one that every frame draws over that.

use wgpu::{Color, LoadOp, StoreOp, TextureView};

use super::clear_colour;
use crate::{
    picture::{Mood, Picture, Scenery},
    render::{
        draws::{Patches, TRIANGLE},
        recipes::Pipeline,
        recorder::{Attachments, Pass, Recorder},
        still::{Part, Work},
        targets::{FloatTargets, Readable},
        uniforms::Viewer,
    },
};

impl Recorder<'_> {
    /// What the other tiers do in every frame, for the models that stand still.
    pub(super) fn draw_still(&mut self, scenery: &Scenery, float: &FloatTargets, still: &Readable) {
        let renderer = self.renderer;
        self.is_timeless = true;
        for (work, part) in renderer.still.due() {
            match work {
                Work::Shadows => {
                    let map = Attachments::depth_only(&renderer.bindings.scenery_shadow.view).keeping(part.index > 0);
                    self.render("shadows", Viewer::SceneryKeyLight, map).models(
                        Pipeline::ModelDepth,
                        scenery,
                        Patches::Part(part),
                    );
                }
                Work::Depth { is_mirror } => {
                    self.still_pass(float, is_mirror, part.index > 0).models(
                        Pipeline::ModelPrepass,
                        scenery,
                        Patches::Part(part),
                    );
                }
                Work::Models { is_mirror } => {
                    self.still_pass(float, is_mirror, true).models(Pipeline::Models, scenery, Patches::Part(part));
                }
                Work::Sky { is_mirror } => self.still_sky(scenery, float, is_mirror, part),
                Work::Bloom => self.bloom(float),
                Work::Develop => _ = self.develop(float, &still.view),
            }
        }
        self.is_timeless = false;
    }

    fn still_pass(&mut self, float: &FloatTargets, is_mirror: bool, keeps: bool) -> Pass<'_> {
        let (name, stack) = if is_mirror { ("mirror", &float.mirror) } else { ("still", &float.scene) };
        let mut pass = self.render(name, Viewer::Scenery, Attachments::stack(stack, Color::TRANSPARENT).keeping(keeps));
        if is_mirror {
            pass.enter_mirror()
        } else {
            pass.enter_scenery(&float.mirror.colour.binding)
        }
        pass
    }

    fn still_sky(&mut self, scenery: &Scenery, float: &FloatTargets, is_mirror: bool, part: Part) {
        let texture = if is_mirror { &float.mirror } else { &float.scene }.colour.view.texture();
        let mut pass = self.still_pass(float, is_mirror, true);
        pass.keep_to_rows(texture.width(), part.of(texture.height()));
        if !is_mirror {
            pass.sea(scenery);
        }
        pass.shape(Pipeline::Sky, TRIANGLE);
    }

    pub(super) fn frame_over_still(
        &mut self,
        picture: &Picture,
        (target, depth): (&TextureView, &TextureView),
        float: &FloatTargets,
        still: &Readable,
    ) {
        let (renderer, mood) = (self.renderer, self.renderer.still.mood(picture));
        let still_depth = float.scene.kept_depth.as_ref().filter(|_| renderer.still.is_shown());
        let copies = still_depth.is_some()
            && mood == Mood { veil_colour: mood.veil_colour, ..Mood::default() }
            && target.texture().usage().contains(wgpu::TextureUsages::COPY_DST);
        let load = if copies {
            let (from, to) = (still.view.texture(), target.texture());
            self.encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), to.size());
            LoadOp::Load
        } else {
            LoadOp::Clear(clear_colour(picture.background, !renderer.tier.encodes_srgb()))
        };

        let mut pass =
            self.render("scene", Viewer::Play, Attachments::colour(target, load).with_depth(depth, StoreOp::Discard));
        pass.opaque_play(picture);
        if let Some(still_depth) = still_depth {
            pass.enter_scenery(still_depth);
            pass.cubes(Pipeline::LooseCubes, &renderer.uploads.cube_ranges.scenery);
            if !copies {
                pass.bind(1, &still.binding);
                pass.shape(if mood.waves.is_empty() { Pipeline::Still } else { Pipeline::StillWithWaves }, TRIANGLE);
            }
            pass.particles(&picture.scenery);
        }
        pass.blended_play(picture);
        pass.overlay(picture);
    }
}
