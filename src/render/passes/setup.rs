//! Making a tier's passes, joining each to the images that it reads, and uploading each one's part of a picture.

use super::{
    Accumulate, BackgroundCache, Bloom, ComputeRaster, Cubes, Culling, Lighting, LooseCubes, Models, Overlay,
    Particles, Passes, Sea, Shafts, Sheets, Sky, Tonemap, Trace, Tracing, Voxelise,
    compute_raster::{Crowd, CubeList},
    lighting::TracedInputs,
};
use crate::render::{
    context::Context,
    model_store::ModelStore,
    picture::{Art, Picture},
    sizes::Sizes,
    targets::{FinalTarget, GBuffer, Image, ShadowMap},
    timeline::Timeline,
    upload::Upload,
};

impl Passes {
    pub fn new(cx: &Context, store: &ModelStore, art: &Art, sizes: Sizes) -> Self {
        let tier = cx.tier;
        let cubes = Cubes::new(cx, &art.blocks);
        let sheets = Sheets::new(cx);
        let overlay = Overlay::new(cx, &art.atlas);
        let first_pipelines = cx.pipelines_ordered();
        let scene = GBuffer::new(cx, "scene", sizes.scenery);
        let mirror_lighting = Lighting::new(cx, false);
        let tracing = tier.traces.then(|| {
            let voxelise = Voxelise::new(cx, store);
            let trace = Trace::new(cx, &voxelise.volume, sizes.traced());
            let shafts = Shafts::new(cx, &voxelise.volume, sizes.traced());
            Tracing { voxelise, trace, shafts }
        });
        let mut passes = Self {
            tier,
            first_pipelines,
            timeline: Timeline::with_room(),
            mirror: GBuffer::new(cx, "mirror", sizes.mirror),
            no_reflection: Image::new(cx, "no reflection", [1, 1], tier.scene_format),
            final_target: FinalTarget::new(cx, sizes.output),
            play_shadow: ShadowMap::new(cx, tier.shadow_sides[0]),
            scenery_shadow: ShadowMap::new(cx, tier.shadow_sides[1]),
            cubes,
            sheets,
            overlay,
            models: Models::new(cx, store),
            sea: Sea::new(cx),
            lighting: if tier.traces { Lighting::new(cx, true) } else { mirror_lighting.share() },
            mirror_lighting,
            sky: Sky::new(cx),
            loose_cubes: LooseCubes::new(cx),
            particles: Particles::new(cx),
            bloom: Bloom::new(cx, sizes.accumulated),
            tonemap: Tonemap::new(cx),
            culling: tier.uses_compute.then(|| Culling::new(cx, store, &scene.depth)),
            compute_raster: tier.uses_compute.then(|| ComputeRaster::into_gbuffer(cx)),
            tracing,
            accumulate: tier.accumulates.then(|| Accumulate::new(cx, &scene.lit.view, sizes.accumulated)),
            cache: tier.caches_background.then(|| BackgroundCache::new(cx, sizes.output)),
            scene,
        };
        passes.connect();
        passes
    }

    /// Keeps what stays the same size, as the history does through most changes of the render scale.
    pub fn resize(&mut self, cx: &Context, old: Sizes, sizes: Sizes) {
        self.scene = GBuffer::new(cx, "scene", sizes.scenery);
        self.mirror = GBuffer::new(cx, "mirror", sizes.mirror);
        self.timeline.wake();
        if let Some(culling) = &mut self.culling {
            culling.set_depth(cx, &self.scene.depth);
        }
        if let Some(Tracing { voxelise, trace, shafts }) = &mut self.tracing {
            trace.resize(cx, &voxelise.volume, sizes.traced());
            shafts.resize(cx, sizes.traced());
        }
        if let Some(accumulate) = &mut self.accumulate {
            accumulate.resize(cx, &self.scene.lit.view, sizes.accumulated);
        }
        if let Some(cache) = &mut self.cache {
            cache.resize(cx, sizes.output);
        }
        if sizes.accumulated != old.accumulated {
            self.bloom.resize(cx, sizes.accumulated);
            self.timeline.restart();
        }
        if sizes.output != old.output {
            self.final_target = FinalTarget::new(cx, sizes.output);
        }
        self.connect();
    }

    fn connect(&mut self) {
        let traced = self.tracing.as_ref().zip(self.accumulate.as_ref()).map(|(tracing, accumulate)| TracedInputs {
            volume: &tracing.voxelise.volume,
            light: &tracing.trace.output,
            history: &accumulate.history.view,
        });
        self.lighting.set_inputs(traced, &self.mirror.lit.view);
        self.mirror_lighting.set_inputs(None, &self.no_reflection.view);
        let finished = self.accumulate.as_ref().map_or(&self.scene.lit, |accumulate| &accumulate.output);
        self.tonemap.set_inputs(&finished.view, self.bloom.output());
    }

    pub fn prepare(&mut self, upload: &mut Upload, store: &mut ModelStore, picture: &Picture, sizes: Sizes) {
        let scenery = &picture.scenery;
        self.cubes.prepare(upload, picture);
        self.sheets.prepare(upload, picture);
        self.overlay.prepare(upload, picture);
        self.loose_cubes.prepare(upload, scenery);
        self.particles.prepare(upload, scenery);
        if let Some(culling) = self.culling.as_mut().filter(|_| !self.timeline.has_converged()) {
            culling.prepare(upload, store, scenery.camera);
        }
        if let Some(compute_raster) = &mut self.compute_raster {
            let swarm = scenery.camera.and(scenery.swarm.as_ref()).map(|swarm| Crowd {
                cubes: CubeList::Shared(&swarm.cubes),
                world_from_list: swarm.world_from_swarm.into(),
                to_light: scenery.look.lighting.key.direction,
            });
            compute_raster.prepare(upload, swarm, sizes.scenery);
        }
        if let Some(tracing) = &mut self.tracing {
            tracing.voxelise.prepare(upload, store, &self.cubes);
        }
    }
}
