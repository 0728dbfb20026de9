//! The passes of one frame, in order. `docs/rendering.md` explains each.

mod low;

use std::ops::Range;

use wgpu::{Color, LoadOp, StoreOp, TextureView};

use super::{
    draws::{Patches, TRIANGLE},
    recipes::Pipeline,
    recorder::{Attachments, Pass, Recorder},
    targets::{FloatTargets, Readable, Targets},
    uniforms::Viewer,
};
use crate::picture::{Colour, Picture, Scenery};

/// Each layer has true depth within its own half of the depth buffer, so no scenery can come before a cell.
const PLAY_DEPTHS: Range<f32> = 0.0..0.5;
const SCENERY_DEPTHS: Range<f32> = 0.5..1.0;

impl Recorder<'_> {
    pub fn frame(&mut self, picture: &Picture, target: &TextureView) {
        match &self.renderer.targets {
            Targets { float: Some(float), still: Some(still), depth: Some(depth), .. } => {
                self.draw_still(&picture.scenery, float, still);
                self.frame_over_still(picture, (target, depth), float, still);
            }
            Targets { float: Some(float), .. } => self.float_frame(picture, target, float),
            Targets { depth: Some(depth), .. } => self.plain_frame(picture, target, depth),
            Targets { .. } => unreachable!("every route has a depth buffer or a float scene"),
        }
    }

    /// `medium` and above.
    fn float_frame(&mut self, picture: &Picture, target: &TextureView, float: &FloatTargets) {
        let (scenery, renderer) = (&picture.scenery, self.renderer);
        let (cubes, has_scenery) = (&renderer.uploads.cube_ranges, scenery.camera.is_some());
        let play_shadow = Attachments::depth_only(&renderer.bindings.play_shadow.view);
        self.render("shadows", Viewer::PlayKeyLight, play_shadow).cubes(Pipeline::CubeDepth, &cubes.world);
        if has_scenery {
            self.scenery_shadow(picture);
            self.mirror(picture, float);
            self.cull(scenery);
            self.rasterise_specks(Viewer::Scenery);
        }

        let background = Color { a: 0.0, ..clear_colour(picture.background, true) };
        let mut pass = self.render("scene", Viewer::Play, Attachments::stack(&float.scene, background));
        pass.opaque_play(picture);
        if has_scenery {
            pass.enter_scenery(&float.mirror.colour.binding);
            pass.shaded_models(scenery, Patches::Chosen);
            pass.cubes(Pipeline::LooseCubes, &cubes.scenery);
            pass.sea(scenery);
            pass.specks(Pipeline::LooseCubes);
            pass.shape(Pipeline::Sky, TRIANGLE);
            pass.particles(scenery);
        }
        pass.blended_play(picture);
        drop(pass);

        self.bloom(float);
        // Text comes last and at full size, so that neither multisampling nor bloom softens it.
        self.develop(float, target).overlay(picture);
    }

    /// The benchmark's wall and city: the same geometry and culling, with flat shading.
    fn plain_frame(&mut self, picture: &Picture, target: &TextureView, depth: &TextureView) {
        self.cull(&picture.scenery);
        self.rasterise_specks(Viewer::Play);
        let load = LoadOp::Clear(clear_colour(picture.background, !self.renderer.tier.encodes_srgb()));
        let mut pass =
            self.render("scene", Viewer::Play, Attachments::colour(target, load).with_depth(depth, StoreOp::Discard));
        pass.enter_play(Viewer::Play);
        match pass.renderer.uploads.specks() {
            Some(_) => pass.specks(Pipeline::Cubes),
            None => pass.cubes(Pipeline::Cubes, &pass.renderer.uploads.cube_ranges.opaque),
        }
        pass.look_as(Viewer::Scenery);
        pass.keep_within(SCENERY_DEPTHS);
        pass.models(Pipeline::Models, &picture.scenery, Patches::Chosen);
    }

    fn scenery_shadow(&mut self, picture: &Picture) {
        let (scenery, renderer) = (&picture.scenery, self.renderer);
        let map = Attachments::depth_only(&renderer.bindings.scenery_shadow.view);
        let mut pass = self.render("shadows", Viewer::SceneryKeyLight, map);
        pass.models(Pipeline::ModelDepth, scenery, Patches::Facing(scenery.look.lighting.key.direction));
        pass.cubes(Pipeline::CubeDepth, &renderer.uploads.cube_ranges.world);
        pass.cubes(Pipeline::CubeDepth, &renderer.uploads.cube_ranges.scenery);
        pass.opaque_sheets(Pipeline::SheetDepth, picture);
    }

    /// The world as it is seen from under the water, with the pipelines of the scene.
    fn mirror(&mut self, picture: &Picture, float: &FloatTargets) {
        let (scenery, cubes) = (&picture.scenery, &self.renderer.uploads.cube_ranges);
        if scenery.look.water.mirror <= 0.0 {
            return;
        }
        let mut pass = self.render("mirror", Viewer::MirroredPlay, Attachments::stack(&float.mirror, Color::BLACK));
        pass.enter_play(Viewer::MirroredPlay);
        pass.cubes(Pipeline::Cubes, &cubes.world);
        pass.opaque_sheets(Pipeline::OpaqueSheets, picture);
        pass.enter_mirror();
        pass.shaded_models(scenery, Patches::All);
        pass.cubes(Pipeline::LooseCubes, &cubes.scenery);
        pass.shape(Pipeline::Sky, TRIANGLE);
    }

    /// Draws the depth of what the last frame chose, with this frame's camera, and chooses what that leaves in view.
    /// The occluders are real surfaces where they really are, so the choice is safe however the camera has moved.
    fn cull(&mut self, scenery: &Scenery) {
        let renderer = self.renderer;
        let culled = renderer.models.batches().filter_map(|(_, model, choice)| Some((model, choice?)));
        let (Some(pyramid), Some(_)) = (&renderer.targets.pyramid, culled.clone().next()) else { return };
        let mut pass = self.render("occluders", Viewer::Scenery, Attachments::depth_only(&pyramid.occluders));
        pass.models(Pipeline::ModelDepth, scenery, Patches::OnlyChosen);
        drop(pass);

        self.encoder.clear_buffer(&pyramid.cells, 0, None);
        culled.clone().for_each(|(_, choice)| choice.empty_shelves(self.encoder));
        let mut pass = self.compute("culling", Viewer::Scenery);
        pass.set_pipeline(renderer.pipelines.compute(Pipeline::Reduce));
        pass.set_bind_group(1, &pyramid.reduction, &[]);
        pass.dispatch_workgroups(pyramid.workgroups[0], pyramid.workgroups[1], 1);
        pass.set_bind_group(3, &pyramid.binding, &[]);
        for step in [Pipeline::Choose, Pipeline::List] {
            pass.set_pipeline(renderer.pipelines.compute(step));
            for (model, choice) in culled.clone() {
                pass.set_bind_group(1, &model.binding, &[]);
                pass.set_bind_group(2, &choice.binding, &[]);
                pass.dispatch_workgroups(choice.workgroups, 1, 1);
            }
        }
    }

    fn rasterise_specks(&mut self, viewer: Viewer) {
        let renderer = self.renderer;
        let Some((job, specks)) = renderer.uploads.specks() else { return };
        specks.clear_depths(self.encoder);
        let mut pass = self.compute("specks", viewer);
        pass.set_bind_group(1, &specks.rasterising, &[]);
        for step in [Pipeline::FindNearest, Pipeline::PaintNearest] {
            pass.set_pipeline(renderer.pipelines.compute(step));
            pass.dispatch_workgroups(job.workgroups(), 1, 1);
        }
    }

    fn bloom(&mut self, float: &FloatTargets) {
        let mut step = |pipeline, from: &Readable, to: &Readable, load| {
            let mut pass = self.render("bloom", Viewer::Scenery, Attachments::colour(&to.view, load));
            pass.bind(1, &from.binding);
            pass.shape(pipeline, TRIANGLE);
        };
        step(Pipeline::KeepBright, &float.scene.colour, &float.bloom[0], LoadOp::Clear(Color::BLACK));
        for [larger, smaller] in float.bloom.array_windows() {
            step(Pipeline::Halve, larger, smaller, LoadOp::Clear(Color::BLACK));
        }
        for [larger, smaller] in float.bloom.array_windows().rev() {
            step(Pipeline::Enlarge, smaller, larger, LoadOp::Load);
        }
    }

    /// Adds the bloom to the float scene, and maps its tones.
    fn develop(&mut self, float: &FloatTargets, target: &TextureView) -> Pass<'_> {
        let mut pass =
            self.render("tone and text", Viewer::Play, Attachments::colour(target, LoadOp::Clear(Color::BLACK)));
        pass.bind(1, &float.scene.colour.binding);
        pass.bind(3, &float.bloom[0].binding);
        pass.shape(Pipeline::Develop, TRIANGLE);
        pass
    }
}

impl Pass<'_> {
    /// Before the scenery, so that the depth test spares the pixels that play covers.
    fn opaque_play(&mut self, picture: &Picture) {
        self.enter_play(Viewer::Play);
        self.cubes(Pipeline::Cubes, &self.renderer.uploads.cube_ranges.opaque);
        self.opaque_sheets(Pipeline::OpaqueSheets, picture);
    }

    fn blended_play(&mut self, picture: &Picture) {
        self.enter_play(Viewer::Play);
        self.blended_sheets(picture);
        self.cubes(Pipeline::TranslucentCubes, &self.renderer.uploads.cube_ranges.translucent);
    }

    fn enter_play(&mut self, viewer: Viewer) {
        self.look_as(viewer);
        self.bind(1, &self.renderer.bindings.blocks);
        self.bind(2, &self.renderer.bindings.play_shadow.binding);
        if viewer == Viewer::Play {
            self.keep_within(PLAY_DEPTHS);
        }
    }

    fn enter_mirror(&mut self) {
        self.look_as(Viewer::MirroredScenery);
        self.bind(2, &self.renderer.bindings.scenery_shadow.binding);
        // The layout wants a reflection, which nothing in the reflection reads.
        self.bind(3, &self.renderer.bindings.atlas);
    }

    fn enter_scenery(&mut self, behind: &wgpu::BindGroup) {
        self.look_as(Viewer::Scenery);
        self.bind(2, &self.renderer.bindings.scenery_shadow.binding);
        self.bind(3, behind);
        self.keep_within(SCENERY_DEPTHS);
    }
}

fn clear_colour(colour: Colour, is_linear: bool) -> Color {
    let [r, g, b] = match is_linear {
        true => colour.light(1.0).to_array().map(f64::from),
        false => [0, 1, 2].map(|channel| f64::from(colour.0[channel]) / 255.0),
    };
    Color { r, g, b, a: 1.0 }
}
