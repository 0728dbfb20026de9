//! The frame's list: every pass, and the order in which they are recorded. `docs/rendering.md` explains each.
//!
//! A pass is a file in `passes/` beside a file of the same name in `shaders/`. It owns its pipelines, its buffers and
//! bind group 1. The list sets what passes share: the view, the shadow map in group 2, and the G-buffer in group 3.
//! `setup.rs` makes the passes, and hands each its images and its part of the picture.

mod accumulate;
mod background_cache;
mod bloom;
pub(super) mod compute_raster;
pub(super) mod cubes;
pub(super) mod culling;
mod lighting;
mod loose_cubes;
mod models;
mod overlay;
mod particles;
mod sea;
mod setup;
mod shafts;
mod sheets;
mod sky;
mod tonemap;
mod trace;
mod voxelise;

use accumulate::Accumulate;
use background_cache::{BackgroundCache, Work};
use bloom::Bloom;
use compute_raster::ComputeRaster;
use cubes::Cubes;
use culling::Culling;
use lighting::Lighting;
use loose_cubes::LooseCubes;
use models::Models;
use overlay::Overlay;
use particles::Particles;
use sea::Sea;
use shafts::Shafts;
use sheets::Sheets;
use sky::Sky;
use tonemap::Tonemap;
use trace::Trace;
use voxelise::Voxelise;
use wgpu::{Color, LoadOp, TextureView};

use super::{
    model_store::{ModelStore, Patches},
    recorder::{Attachments, PLAY_DEPTHS, Pass, Recorder, SCENERY_DEPTHS, clear_colour},
    targets::{FinalTarget, GBuffer, Image, ShadowMap},
    tier::Tier,
    timeline::Timeline,
    uniforms::ViewId,
};
use crate::render::picture::{Picture, Scenery};

pub struct Passes {
    tier: Tier,
    /// How many pipelines a picture without scenery needs. They were ordered first.
    pub first_pipelines: usize,
    pub timeline: Timeline,
    scene: GBuffer,
    mirror: GBuffer,
    /// What the reflection itself reflects.
    no_reflection: Image,
    final_target: FinalTarget,
    play_shadow: ShadowMap,
    scenery_shadow: ShadowMap,

    cubes: Cubes,
    sheets: Sheets,
    overlay: Overlay,
    models: Models,
    sea: Sea,
    lighting: Lighting,
    mirror_lighting: Lighting,
    sky: Sky,
    loose_cubes: LooseCubes,
    particles: Particles,
    bloom: Bloom,
    tonemap: Tonemap,
    culling: Option<Culling>,
    compute_raster: Option<ComputeRaster>,
    tracing: Option<Tracing>,
    /// A tier has one of these two.
    accumulate: Option<Accumulate>,
    pub cache: Option<BackgroundCache>,
}

struct Tracing {
    voxelise: Voxelise,
    trace: Trace,
    shafts: Shafts,
}

impl Passes {
    pub fn record(&self, recorder: &mut Recorder, store: &ModelStore, picture: &Picture, target: &TextureView) {
        let scenery = &picture.scenery;
        if let Some(cache) = &self.cache {
            self.refresh_cache(recorder, store, scenery, cache);
        }
        if let Some(accumulate) = &self.accumulate {
            let play_shadow = Attachments::depth_only(&self.play_shadow.view);
            if picture.cubes.is_empty() {
                recorder.clear(play_shadow);
            } else {
                self.cubes.draw_depth(&mut recorder.render("shadows", ViewId::PlayKeyLight, play_shadow));
            }
            if scenery.camera.is_some() {
                self.scenery(recorder, store, scenery, accumulate);
            }
        }
        self.final_pass(recorder, picture, target);
    }

    /// From `medium` up. It leaves the float image and its bloom for the final pass.
    fn scenery(&self, recorder: &mut Recorder, store: &ModelStore, scenery: &Scenery, accumulate: &Accumulate) {
        if self.timeline.has_changed() {
            self.scenery_shadow(recorder, store, scenery);
            if let Some(tracing) = &self.tracing {
                tracing.voxelise.record(recorder, store, self.timeline.has_new_stills);
            }
        }
        if self.timeline.has_converged() {
            accumulate.repeat(recorder);
        } else {
            self.mirror(recorder, store, scenery);
            self.surfaces(recorder, store, scenery);
            self.light(recorder);
            accumulate.record(recorder, &self.scene);
        }
        // They are too fast and too fine for a history.
        if scenery.emitters.iter().any(|emitter| emitter.count > 0) {
            let over_mean = Attachments::colour(&accumulate.output.view, LoadOp::Load);
            let mut pass = recorder.render("particles", ViewId::AccumulatedScenery, over_mean);
            pass.bind(3, &self.scene.binding);
            self.particles.draw(&mut pass, scenery);
        }
        self.bloom.record(recorder, &accumulate.output, &self.cubes);
    }

    fn scenery_shadow(&self, recorder: &mut Recorder, store: &ModelStore, scenery: &Scenery) {
        let map = Attachments::depth_only(&self.scenery_shadow.view);
        let mut pass = recorder.render("shadows", ViewId::SceneryKeyLight, map);
        self.models.draw_depth(&mut pass, store, Patches::Facing(scenery.look.lighting.key.direction));
        self.cubes.draw_depth(&mut pass);
        self.loose_cubes.draw_depth(&mut pass);
        self.sheets.draw_depth(&mut pass);
    }

    /// A planar reflection: the world as it is seen from under the water, drawn as the scene is.
    fn mirror(&self, recorder: &mut Recorder, store: &ModelStore, scenery: &Scenery) {
        if scenery.look.water.mirror <= 0.0 {
            return;
        }
        let mut pass = recorder.render("mirror", ViewId::MirroredScenery, Attachments::gbuffer(&self.mirror));
        self.models.draw(&mut pass, store, Patches::All);
        drop(pass);
        let mut pass = self.lighting_pass(recorder, true, false);
        self.mirror_lighting.draw(&mut pass);
        self.sky.draw(&mut pass);
        pass.set_view(ViewId::MirroredPlay);
        pass.bind(2, &self.play_shadow.binding);
        self.cubes.draw_reflected(&mut pass);
        self.sheets.draw_reflected(&mut pass);
    }

    /// Fills the G-buffer.
    fn surfaces(&self, recorder: &mut Recorder, store: &ModelStore, scenery: &Scenery) {
        self.compute_raster.iter().for_each(|raster| raster.record(recorder, ViewId::Scenery));
        // The phases of culling draw depth alone, so that a tiled GPU stores the wide G-buffer only once. No phase needs
        // the depth of the last.
        let phases = self.culling.as_ref().map_or(1, |culling| culling.phases);
        let prepasses = phases - usize::from(!Models::wants_prepass(store, self.scene.lit.size()));
        for phase in 0..phases {
            self.culling.iter().for_each(|culling| culling.record(recorder, store, phase));
            if phase < prepasses {
                let depth = Attachments::depth_only(&self.scene.depth).continuing(phase > 0);
                self.models.draw_prepass(&mut recorder.render("prepass", ViewId::Scenery, depth), store, phase);
            }
        }
        let attachments = Attachments::gbuffer(&self.scene);
        let attachments = if prepasses > 0 { attachments.keeping_depth() } else { attachments };
        let mut pass = recorder.render("surfaces", ViewId::Scenery, attachments);
        self.models.draw(&mut pass, store, Patches::Visible);
        self.sea.draw(&mut pass, scenery);
        self.compute_raster.iter().for_each(|raster| raster.draw(&mut pass));
    }

    fn light(&self, recorder: &mut Recorder) {
        if let Some(tracing) = &self.tracing {
            tracing.trace.record(recorder, &self.scene);
            tracing.shafts.record(recorder, &self.scenery_shadow, &self.scene);
        }
        let mut pass = self.lighting_pass(recorder, false, false);
        self.lighting.draw(&mut pass);
        self.sky.draw(&mut pass);
        self.tracing.iter().for_each(|tracing| tracing.shafts.draw(&mut pass));
    }

    fn lighting_pass<'a>(&self, recorder: &'a mut Recorder, is_mirror: bool, continues: bool) -> Pass<'a> {
        let (gbuffer, view) = self.gbuffer(is_mirror);
        let attachments = Attachments::lit(gbuffer).continuing(continues);
        let mut pass = recorder.render(if is_mirror { "mirror" } else { "lighting" }, view, attachments);
        pass.bind(2, &self.scenery_shadow.binding);
        pass.bind(3, &gbuffer.binding);
        pass
    }

    fn gbuffer(&self, is_mirror: bool) -> (&GBuffer, ViewId) {
        if is_mirror { (&self.mirror, ViewId::MirroredScenery) } else { (&self.scene, ViewId::Scenery) }
    }

    /// `low`: the steps that are due of what the other tiers do in every frame, for the models that stand still.
    fn refresh_cache(&self, recorder: &mut Recorder, store: &ModelStore, scenery: &Scenery, cache: &BackgroundCache) {
        recorder.is_caching = true;
        for (work, part) in cache.due() {
            match work {
                Work::Shadows => {
                    let map = Attachments::depth_only(&self.scenery_shadow.view).continuing(part.index > 0);
                    let mut pass = recorder.render("shadows", ViewId::SceneryKeyLight, map);
                    self.models.draw_depth(&mut pass, store, Patches::Part(part));
                }
                Work::Surfaces { is_mirror } => {
                    let (gbuffer, view) = self.gbuffer(is_mirror);
                    let attachments = Attachments::gbuffer(gbuffer).continuing(part.index > 0);
                    let mut pass = recorder.render("surfaces", view, attachments);
                    self.models.draw(&mut pass, store, Patches::Part(part));
                    if !is_mirror && part.index + 1 == part.count {
                        self.sea.draw(&mut pass, scenery);
                    }
                }
                Work::Light { is_mirror } => {
                    let mut pass = self.lighting_pass(recorder, is_mirror, part.index > 0);
                    pass.set_scissor_rows(part.of(pass.size[1]));
                    if is_mirror { &self.mirror_lighting } else { &self.lighting }.draw(&mut pass);
                    self.sky.draw(&mut pass);
                }
                Work::Bloom => self.bloom.record(recorder, &self.scene.lit, &self.cubes),
                Work::Tonemap => {
                    let attachments = Attachments::colour(&cache.colour.view, LoadOp::Clear(Color::BLACK));
                    self.tonemap.draw(&mut recorder.render("tone mapping", ViewId::Play, attachments));
                }
            }
        }
        recorder.is_caching = false;
    }

    /// Play and text, at full size and straight into the final target, with the scenery's image behind them.
    fn final_pass(&self, recorder: &mut Recorder, picture: &Picture, target: &TextureView) {
        let cache = self.cache.as_ref().map(|cache| (cache, cache.mood(picture)));
        let is_copied = cache.as_ref().is_some_and(|(cache, mood)| cache.try_copy(recorder, mood, target));
        let background = clear_colour(picture.background, self.tier.encodes_srgb());
        let load = if is_copied { LoadOp::Load } else { LoadOp::Clear(background) };
        let mut pass =
            recorder.render("play and text", ViewId::Play, Attachments::last(&self.final_target, target, load));

        // Before the scenery, so that the depth test spares the pixels that play covers.
        self.enter_play(&mut pass);
        self.cubes.draw_opaque(&mut pass);
        self.sheets.draw_opaque(&mut pass);
        match &cache {
            Some((cache, mood)) if cache.is_shown() => {
                self.enter_scenery(&mut pass);
                self.loose_cubes.draw(&mut pass);
                if !is_copied {
                    cache.draw(&mut pass, mood);
                }
                self.particles.draw(&mut pass, &picture.scenery);
            }
            None if picture.scenery.camera.is_some() => {
                self.enter_scenery(&mut pass);
                self.loose_cubes.draw(&mut pass);
                self.tonemap.draw(&mut pass);
            }
            _ => {}
        }
        self.enter_play(&mut pass);
        self.sheets.draw_blended(&mut pass);
        self.cubes.draw_translucent(&mut pass);
        self.overlay.draw(&mut pass);
    }

    fn enter_play(&self, pass: &mut Pass) {
        pass.set_view(ViewId::Play);
        pass.set_depth_range(PLAY_DEPTHS);
        pass.bind(2, &self.play_shadow.binding);
    }

    fn enter_scenery(&self, pass: &mut Pass) {
        pass.set_view(ViewId::FinalScenery);
        pass.set_depth_range(SCENERY_DEPTHS);
        pass.bind(2, &self.scenery_shadow.binding);
        pass.bind(3, &self.scene.binding);
    }
}
