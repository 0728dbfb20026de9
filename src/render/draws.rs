//! The draws of each kind of thing in a picture, which several passes share.

use std::ops::Range;

use glam::Vec3;

use super::{recipes::Pipeline, recorder::Pass, still::Part};
use crate::picture::{Picture, Scenery};

pub const TRIANGLE: u32 = 3;
const QUAD: u32 = 4;
const CUBE_OUTLINE: u32 = 6;
/// A patch or a particle, as two separate triangles.
const LISTED_QUAD: u32 = 6;

/// Which of a model's patches it draws.
#[derive(Clone, Copy, PartialEq)]
pub enum Patches {
    All,
    /// Those that the GPU has chosen, where it has.
    Chosen,
    /// Likewise, and nothing of any other model.
    OnlyChosen,
    /// The three sides that face this way.
    Facing(Vec3),
    Part(Part),
}

impl Pass<'_> {
    pub fn cubes(&mut self, pipeline: Pipeline, range: &Range<u32>) {
        self.instances(pipeline, &self.renderer.uploads.cubes, range.clone(), 0..CUBE_OUTLINE);
    }

    /// What the compute rasteriser drew, and the cubes that it left to `for_large`.
    pub fn specks(&mut self, for_large: Pipeline) {
        if let Some((_, specks)) = self.renderer.uploads.specks() {
            self.indirect(for_large, specks.large_cubes.slice(..), None, &specks.large_draw);
            self.bind(1, &specks.showing);
            self.shape(Pipeline::ShowSpecks, TRIANGLE);
        }
    }

    pub fn opaque_sheets(&mut self, pipeline: Pipeline, picture: &Picture) {
        self.instances(pipeline, &self.renderer.uploads.sheets, 0..picture.backdrop.len() as u32, 0..QUAD);
    }

    pub fn blended_sheets(&mut self, picture: &Picture) {
        let range = picture.backdrop.len() as u32..(picture.backdrop.len() + picture.sheets.len()) as u32;
        self.instances(Pipeline::Sheets, &self.renderer.uploads.sheets, range, 0..QUAD);
    }

    pub fn overlay(&mut self, picture: &Picture) {
        self.bind(1, &self.renderer.bindings.atlas);
        self.instances(Pipeline::Overlay, &self.renderer.uploads.quads, 0..picture.quads.len() as u32, 0..QUAD);
    }

    pub fn models(&mut self, pipeline: Pipeline, scenery: &Scenery, patches: Patches) {
        let placements = &self.renderer.uploads.placements;
        for (batch, model, choice) in self.renderer.models.batches() {
            let draw = |pass: &mut Self, patches: &Range<u32>| {
                let vertices = patches.start * LISTED_QUAD..patches.end * LISTED_QUAD;
                pass.instances(pipeline, placements, batch.placements.clone(), vertices);
            };
            if patches == Patches::OnlyChosen && choice.is_none() {
                continue;
            }
            self.bind(1, &model.binding);
            match (patches, choice) {
                (Patches::Chosen | Patches::OnlyChosen, Some(choice)) => {
                    self.indirect(
                        pipeline,
                        placements.slice(batch.placements.clone()),
                        Some(&choice.indices),
                        &choice.tally,
                    );
                }
                (Patches::Facing(way), _) if batch.placements.len() == 1 && model.is_large => {
                    let way = batch.first(scenery).world_from_model.matrix3.transpose() * way;
                    (0..3).for_each(|axis| draw(self, &model.sides[2 * axis + usize::from(way[axis] > 0.0)]));
                }
                (Patches::Part(part), _) => draw(self, &part.of(model.sides[5].end)),
                _ => draw(self, &(0..model.sides[5].end)),
            }
        }
    }

    /// Depth first, so that the long fragment shader runs once for each pixel, whatever the order of the models.
    pub fn shaded_models(&mut self, scenery: &Scenery, patches: Patches) {
        self.models(Pipeline::ModelPrepass, scenery, patches);
        self.models(Pipeline::Models, scenery, patches);
    }

    pub fn sea(&mut self, scenery: &Scenery) {
        if scenery.look.water.sea > 0.0 {
            self.shape(Pipeline::Sea, QUAD);
        }
    }

    pub fn particles(&mut self, scenery: &Scenery) {
        for (index, emitter) in (0..).zip(&scenery.emitters) {
            let vertices = 0..emitter.count.saturating_mul(LISTED_QUAD);
            self.instances(Pipeline::Particles, &self.renderer.uploads.emitters, index..index + 1, vertices);
        }
    }
}
