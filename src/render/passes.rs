//! The frame's list: every pass, and the order in which they are recorded. `docs/rendering.md` explains each.
//!
//! A pass is a file in `passes/` beside a file of the same name in `shaders/`. It owns its pipelines, its buffers and
//! bind group 1. The list sets what passes share: the view, the shadow map in group 2, and an image in group 3.

mod background_cache;
mod bloom;
pub(super) mod compute_raster;
pub(super) mod cubes;
pub(super) mod culling;
mod loose_cubes;
mod models;
mod overlay;
mod particles;
mod sheets;
mod sky;
mod tonemap;

use background_cache::{BackgroundCache, Work};
use bloom::Bloom;
use compute_raster::{ComputeRaster, Crowd, CubeList};
use cubes::Cubes;
use culling::Culling;
use loose_cubes::LooseCubes;
use models::Models;
use overlay::Overlay;
use particles::Particles;
use sheets::Sheets;
use sky::Sky;
use tonemap::Tonemap;
use wgpu::{Color, LoadOp, StoreOp, TextureView};

use super::{
    context::Context,
    model_store::{ModelStore, Patches},
    recorder::{Attachments, PLAY_DEPTHS, Pass, Recorder, SCENERY_DEPTHS, clear_colour},
    targets::{self, DEPTH_FORMAT, Image, SceneTarget, ShadowMap},
    tier::Tier,
    uniforms::ViewId,
    upload::Upload,
};
use crate::render::picture::{Art, Picture, Scenery};

pub struct Passes {
    tier: Tier,
    /// How many pipelines a picture without scenery needs. They were ordered first.
    pub first_pipelines: usize,
    targets: Targets,
    play_shadow: ShadowMap,
    scenery_shadow: ShadowMap,
    /// For group 3 while the reflection itself is drawn.
    no_reflection: Image,

    cubes: Cubes,
    sheets: Sheets,
    overlay: Overlay,
    bloom: Bloom,
    tonemap: Tonemap,
    models: Models,
    loose_cubes: LooseCubes,
    sky: Sky,
    particles: Particles,
    culling: Option<Culling>,
    compute_raster: Option<ComputeRaster>,
    pub cache: Option<BackgroundCache>,
}

struct Targets {
    scene: SceneTarget,
    mirror: SceneTarget,
    /// For the tier that draws straight into the final target.
    final_depth: Option<TextureView>,
}

impl Targets {
    fn new(cx: &Context, size: [u32; 2]) -> Self {
        Self {
            scene: SceneTarget::new(cx, "scene", size),
            mirror: SceneTarget::new(cx, "mirror", size.map(|side| side.div_ceil(cx.tier.mirror_divisor))),
            final_depth: cx.tier.caches_background.then(|| targets::transient(cx, "depth", size, DEPTH_FORMAT)),
        }
    }
}

impl Passes {
    pub fn new(cx: &Context, store: &ModelStore, art: &Art, size: [u32; 2]) -> Self {
        let (tier, targets) = (cx.tier, Targets::new(cx, size));
        let cubes = Cubes::new(cx, &art.blocks);
        let sheets = Sheets::new(cx);
        let overlay = Overlay::new(cx, &art.atlas);
        let straight_pipelines = cx.pipelines_ordered();
        let bloom = Bloom::new(cx, size);
        let tonemap = Tonemap::new(cx, &targets.scene.colour.view, bloom.output());
        Self {
            tier,
            first_pipelines: if tier.caches_background { straight_pipelines } else { cx.pipelines_ordered() },
            play_shadow: ShadowMap::new(cx, tier.shadow_sides[0]),
            scenery_shadow: ShadowMap::new(cx, tier.shadow_sides[1]),
            no_reflection: Image::new(cx, "no reflection", [1, 1], tier.scene_format),
            cubes,
            sheets,
            overlay,
            bloom,
            tonemap,
            models: Models::new(cx, store),
            loose_cubes: LooseCubes::new(cx),
            sky: Sky::new(cx),
            particles: Particles::new(cx),
            culling: tier.uses_compute.then(|| Culling::new(cx, store, size)),
            compute_raster: tier.uses_compute.then(|| ComputeRaster::new(cx, "fs_resolve_lit", tier.scene_target())),
            cache: tier.caches_background.then(|| BackgroundCache::new(cx, &targets.scene, size)),
            targets,
        }
    }

    pub fn resize(&mut self, cx: &Context, size: [u32; 2]) {
        self.targets = Targets::new(cx, size);
        self.bloom.resize(cx, size);
        self.tonemap.set_inputs(&self.targets.scene.colour.view, self.bloom.output());
        if let Some(culling) = &mut self.culling {
            culling.resize(cx, size);
        }
        if let Some(cache) = &mut self.cache {
            cache.resize(cx, &self.targets.scene, size);
        }
    }

    pub fn prepare(&mut self, upload: &mut Upload, store: &mut ModelStore, picture: &Picture, size: [u32; 2]) {
        let scenery = &picture.scenery;
        self.cubes.prepare(upload, picture);
        self.sheets.prepare(upload, picture);
        self.overlay.prepare(upload, picture);
        self.loose_cubes.prepare(upload, scenery);
        self.particles.prepare(upload, scenery);
        if let Some(culling) = &mut self.culling {
            culling.prepare(upload, store, scenery.camera);
        }
        if let Some(compute_raster) = &mut self.compute_raster {
            let swarm = scenery.swarm.as_ref().map(|swarm| Crowd {
                cubes: CubeList::Shared(&swarm.cubes),
                world_from_list: swarm.world_from_swarm.into(),
                to_light: scenery.look.lighting.key.direction,
            });
            compute_raster.prepare(upload, swarm, size);
        }
    }

    pub fn record(&self, recorder: &mut Recorder, store: &ModelStore, picture: &Picture, target: &TextureView) {
        if let (Some(cache), Some(depth)) = (&self.cache, &self.targets.final_depth) {
            self.refresh_cache(recorder, store, &picture.scenery, cache);
            self.frame_over_cache(recorder, picture, cache, [target, depth]);
        } else {
            self.full_frame(recorder, store, picture, target);
        }
    }

    /// `medium` and above.
    fn full_frame(&self, recorder: &mut Recorder, store: &ModelStore, picture: &Picture, target: &TextureView) {
        let scenery = &picture.scenery;
        let play_shadow = Attachments::depth_only(&self.play_shadow.view);
        self.cubes.draw_depth(&mut recorder.render("shadows", ViewId::PlayKeyLight, play_shadow));
        if scenery.camera.is_some() {
            self.scenery_shadow(recorder, store, scenery);
            self.mirror(recorder, store, scenery);
            self.culling.iter().for_each(|culling| culling.record(recorder, store));
            self.compute_raster.iter().for_each(|raster| raster.record(recorder, ViewId::Scenery));
        }

        let background = Color { a: 0.0, ..clear_colour(picture.background, false) };
        let mut pass = recorder.render("scene", ViewId::Play, Attachments::scene(&self.targets.scene, background));
        self.opaque_play(&mut pass);
        if scenery.camera.is_some() {
            self.enter_scenery(&mut pass, &self.targets.mirror.colour.binding);
            self.models.draw(&mut pass, store, Patches::Visible);
            self.loose_cubes.draw(&mut pass);
            self.sky.draw_sea(&mut pass, scenery);
            self.compute_raster.iter().for_each(|raster| raster.draw(&mut pass, &self.loose_cubes.pipeline));
            self.sky.draw(&mut pass);
            self.particles.draw(&mut pass, scenery);
        }
        self.blended_play(&mut pass);
        drop(pass);

        self.bloom.record(recorder, &self.targets.scene.colour);
        // Text comes last and at full size, so that neither multisampling nor bloom softens it.
        self.overlay.draw(&mut self.tonemap.record(recorder, target));
    }

    fn scenery_shadow(&self, recorder: &mut Recorder, store: &ModelStore, scenery: &Scenery) {
        let map = Attachments::depth_only(&self.scenery_shadow.view);
        let mut pass = recorder.render("shadows", ViewId::SceneryKeyLight, map);
        self.models.draw_depth(&mut pass, store, Patches::Facing(scenery.look.lighting.key.direction));
        self.cubes.draw_depth(&mut pass);
        self.loose_cubes.draw_depth(&mut pass);
        self.sheets.draw_depth(&mut pass);
    }

    /// A planar reflection: the world as it is seen from under the water, with the pipelines of the scene.
    fn mirror(&self, recorder: &mut Recorder, store: &ModelStore, scenery: &Scenery) {
        if scenery.look.water.mirror <= 0.0 {
            return;
        }
        let mirror = Attachments::scene(&self.targets.mirror, Color::BLACK);
        let mut pass = recorder.render("mirror", ViewId::MirroredPlay, mirror);
        pass.bind(2, &self.play_shadow.binding);
        self.cubes.draw_reflected(&mut pass);
        self.sheets.draw_opaque(&mut pass);
        self.enter_mirror(&mut pass);
        self.models.draw(&mut pass, store, Patches::All);
        self.loose_cubes.draw(&mut pass);
        self.sky.draw(&mut pass);
    }

    /// `low`: a copy of the cached background, and one pass straight into the final target.
    fn frame_over_cache(
        &self,
        recorder: &mut Recorder,
        picture: &Picture,
        cache: &BackgroundCache,
        [target, depth]: [&TextureView; 2],
    ) {
        let mood = cache.mood(picture);
        let is_copied = cache.try_copy(recorder, &mood, target.texture());
        let background = clear_colour(picture.background, self.tier.encodes_srgb());
        let attachments = Attachments::colour(target, if is_copied { LoadOp::Load } else { LoadOp::Clear(background) });
        let mut pass = recorder.render("scene", ViewId::Play, attachments.with_depth(depth, StoreOp::Discard));
        self.opaque_play(&mut pass);
        if cache.is_shown() {
            self.enter_scenery(&mut pass, &cache.depth);
            self.loose_cubes.draw(&mut pass);
            if !is_copied {
                cache.draw(&mut pass, &mood);
            }
            self.particles.draw(&mut pass, &picture.scenery);
        }
        self.blended_play(&mut pass);
        self.overlay.draw(&mut pass);
    }

    /// The steps that are due of what the other tiers do in every frame, for the models that stand still.
    fn refresh_cache(&self, recorder: &mut Recorder, store: &ModelStore, scenery: &Scenery, cache: &BackgroundCache) {
        recorder.is_caching = true;
        for (work, part) in cache.due() {
            match work {
                Work::Shadows => {
                    let map = Attachments::depth_only(&self.scenery_shadow.view).continuing(part.index > 0);
                    let mut pass = recorder.render("shadows", ViewId::SceneryKeyLight, map);
                    self.models.draw_depth(&mut pass, store, Patches::Part(part));
                }
                Work::Depth { is_mirror } => {
                    let mut pass = self.cache_pass(recorder, is_mirror, part.index > 0);
                    self.models.draw_prepass(&mut pass, store, Patches::Part(part));
                }
                Work::Models { is_mirror } => {
                    self.models.draw_shaded(
                        &mut self.cache_pass(recorder, is_mirror, true),
                        store,
                        Patches::Part(part),
                    );
                }
                Work::Sky { is_mirror } => {
                    let mut pass = self.cache_pass(recorder, is_mirror, true);
                    pass.set_scissor_rows(part.of(pass.size[1]));
                    if !is_mirror {
                        self.sky.draw_sea(&mut pass, scenery);
                    }
                    self.sky.draw(&mut pass);
                }
                Work::Bloom => self.bloom.record(recorder, &self.targets.scene.colour),
                Work::Tonemap => _ = self.tonemap.record(recorder, &cache.colour.view),
            }
        }
        recorder.is_caching = false;
    }

    fn cache_pass<'a>(&self, recorder: &'a mut Recorder, is_mirror: bool, continues: bool) -> Pass<'a> {
        let Targets { scene, mirror, .. } = &self.targets;
        let (name, target) = if is_mirror { ("mirror", mirror) } else { ("background cache", scene) };
        let attachments = Attachments::scene(target, Color::TRANSPARENT).continuing(continues);
        let mut pass = recorder.render(name, ViewId::Scenery, attachments);
        if is_mirror {
            self.enter_mirror(&mut pass);
        } else {
            self.enter_scenery(&mut pass, &mirror.colour.binding);
        }
        pass
    }

    /// Before the scenery, so that the depth test spares the pixels that play covers.
    fn opaque_play(&self, pass: &mut Pass) {
        self.enter_play(pass);
        self.cubes.draw_opaque(pass);
        self.sheets.draw_opaque(pass);
    }

    fn blended_play(&self, pass: &mut Pass) {
        self.enter_play(pass);
        self.sheets.draw_blended(pass);
        self.cubes.draw_translucent(pass);
    }

    fn enter_play(&self, pass: &mut Pass) {
        pass.set_view(ViewId::Play);
        pass.set_depth_range(PLAY_DEPTHS);
        pass.bind(2, &self.play_shadow.binding);
    }

    fn enter_scenery(&self, pass: &mut Pass, image: &wgpu::BindGroup) {
        pass.set_view(ViewId::Scenery);
        pass.set_depth_range(SCENERY_DEPTHS);
        pass.bind(2, &self.scenery_shadow.binding);
        pass.bind(3, image);
    }

    fn enter_mirror(&self, pass: &mut Pass) {
        pass.set_view(ViewId::MirroredScenery);
        pass.bind(2, &self.scenery_shadow.binding);
        pass.bind(3, &self.no_reflection.binding);
    }
}
