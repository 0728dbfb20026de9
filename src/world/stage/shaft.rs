//! The pit's shaft as a part of its stage: a crown of ground round the mouth, lined walls between four posts, a terrace
//! at the height of the floor, and the landscape far below.
//!
//! Each stage has a [`Plan`] for one, which is sculpted once and cut into pieces that fit together round any pit.

mod sculpt;
#[cfg(test)]
mod tests;

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Affine3A, FloatExt};
pub use sculpt::*;

use super::{Leg, StageContext, custom, generator, kit::*, set::Pose};
use crate::{
    render::picture::{Colour, Emitter, Model, Scenery},
    world::{
        Place, Viewport,
        pit::site::{OUTWARDS, Site},
    },
};

/// The edges of the cubes round the mouth, which is close to the eye, and of the rest.
const FINE: f32 = 1.0 / 16.0;
const COARSE: f32 = 1.0 / 8.0;
/// The crown is sculpted within this of the middle of the mouth.
const CROWN_REACH: Vec3 = vec3(6.5, 3.0, 6.5);
/// The middle of each side of the crown is as long as the narrowest pit. A flank a cell long adds to each end.
const MIDDLE: f32 = 3.0;
/// The height of a length of wall or of post. What is left over goes down through the terrace.
pub const STOREY: f32 = 6.0;
const WALL_THICKNESS: f32 = 0.375;
/// The columns of a wall that differ from each other.
const STRIPS: usize = 3;
/// How far under the mouth the posts end, inside the crown.
const POST_DROP: f32 = 0.5;
/// The radius of the shadow map from above, where little of the landscape shows, and from the side.
const SHADOW_RADII: [f32; 2] = [24.0, 60.0];
/// From above, how far from the eye the haze begins.
const DEEP_HAZE_START: f32 = 22.0;
/// From the side, how much darker the landscape is behind the shaft, so that this stands out.
const SHADE: f32 = 0.55;

/// How a stage builds its shaft. All but `below` are sculpted round the origin, for a mouth of five cells by five.
pub struct Plan {
    /// Where the middle of the pit's floor is in the stage.
    pub floor: Vec3,
    /// The density of the haze from above, where it is all that tells the landscape from the crown.
    pub haze: f32,
    /// The mouth is at the height of 0. Within [`LEDGE`] of it the crown is solid and level, for cubes to land on.
    pub crown: fn(&mut Grid),
    pub lining: fn(Panel) -> Paint,
    /// The one at the far right, from 0 down to a [`STOREY`] below. The pit's corner is at the origin.
    pub post: fn(&mut Grid),
    /// Its top is at the height of 0.
    pub terrace: fn(&mut Grid),
    /// Painted over the crown, the posts and the terrace.
    pub coat: fn(Spot) -> Paint,
    /// What the terrace stands on and the ground round it, in the stage's own space.
    pub below: fn() -> Vec<Figure>,
    /// What drifts through the air round the mouth.
    pub drift: fn() -> Emitter,
}

pub struct Shaft {
    plan: &'static Plan,
    /// For each of [`OUTWARDS`]: the corner at that side's right, and its left flank, middle and right flank.
    corners: [Figure; 4],
    sides: [[Figure; 3]; 4],
    strips: [Figure; STRIPS],
    post: Figure,
    terrace: Figure,
    below: Vec<Figure>,
    drift: Emitter,
    /// Those of all its figures.
    pub models: Vec<Arc<Model>>,
}

impl Shaft {
    /// `None` is the plain one for a player's model.
    pub fn of(place: Option<Place>) -> Self {
        let plan = place.map_or(&custom::shaft::PLAN, |place| &generator(place).shaft);
        let sculpted = |low, high, sculpt: fn(&mut Grid)| {
            let mut grid = Grid::new(low, high, COARSE);
            sculpt(&mut grid);
            grid.coated(plan.coat)
        };
        let spans = [[-HALF, -MIDDLE / 2.0], [-MIDDLE / 2.0, MIDDLE / 2.0], [MIDDLE / 2.0, HALF]];
        let crown = plan.whole_crown();
        let piece = |side, span| piece_of(&crown, side, span).coated(plan.coat);
        let mut shaft = Self {
            plan,
            corners: std::array::from_fn(|side| piece(side, [HALF, CROWN_REACH.x])),
            sides: std::array::from_fn(|side| spans.map(|span| piece(side, span))),
            strips: std::array::from_fn(|column| plan.strip_of_wall(column)),
            post: sculpted(vec3(0.0, -STOREY, -2.5), vec3(2.5, 0.0, 0.0), plan.post),
            terrace: sculpted(vec3(-10.0, -5.0, -10.0), vec3(10.0, 5.0, 10.0), plan.terrace),
            below: (plan.below)(),
            drift: (plan.drift)(),
            models: Vec::new(),
        };
        let Self { corners, sides, strips, post, terrace, below, .. } = &shaft;
        let figures = corners.iter().chain(sides.as_flattened()).chain(strips).chain([post, terrace]).chain(below);
        shaft.models = figures.map(|figure| Arc::clone(&figure.model)).collect();
        shaft
    }

    pub fn world_from_stage(&self, site: Site) -> Affine3A {
        Affine3A::from_rotation_y(site.stage_yaw()) * Affine3A::from_translation(-self.plan.floor)
    }

    /// Neighbours that share a figure are one draw, so each kind is placed all together.
    ///
    /// So that nothing jumps half way through a walk, the crown and the walls turn with the pit, and the terrace with
    /// the stage.
    fn place(&self, scenery: &mut Scenery, site: Site) {
        let (scale, height) = (site.scale(), site.extent.y);
        scenery.still.extend(self.below.iter().map(|it| Pose::at(Vec3::ZERO).place(it, self.world_from_stage(site))));
        let mut put = |figure: &Figure, pose: Pose| scenery.still.push(pose.place(figure, Affine3A::IDENTITY));
        put(&self.terrace, Pose::at(Vec3::ZERO).yawed(site.off_square).sized(scale.max(site.width() / (2.0 * HALF))));

        let standing = || (0..4).filter(|&side| site.is_standing(side));
        let sculpted_as = |side: usize| (side + site.quarters) % 4;
        let on_crown = |at: Vec3| Pose::at(at).sized(scale).yawed(-FRAC_PI_2 * site.quarters as f32);
        for (kind, strip) in self.strips.iter().enumerate() {
            for side in standing() {
                let (way, length) = site.along(side);
                for column in (0..length as usize).filter(|column| (column + sculpted_as(side)) % STRIPS == kind) {
                    let top = site.lip(side) + way * (column as f32 - length / 2.0);
                    storeys(top, 1.0).for_each(|pose| put(strip, pose.yawed(FRAC_PI_2 * side as f32)));
                }
            }
        }

        for side in site.corners() {
            let top = site.corner(side) - Vec3::Y * POST_DROP * scale;
            storeys(top, scale).for_each(|pose| put(&self.post, pose.yawed(FRAC_PI_2 * side as f32)));
        }
        for side in site.corners() {
            let own = sculpted_as(side);
            let sculpted_at = (OUTWARDS[own] + OUTWARDS[(own + 3) % 4]) * HALF;
            put(&self.corners[own], on_crown(site.corner(side)).joint(-sculpted_at));
        }
        for side in standing() {
            let own = sculpted_as(side);
            let (way, length) = (OUTWARDS[(own + 3) % 4], site.along(side).1);
            let flanks = (length / scale - MIDDLE).round() as i32;
            let (before, after) = (flanks / 2, flanks - flanks / 2);
            let offset = way * (before - after) as f32 / 2.0 - OUTWARDS[own] * HALF;
            let pose = on_crown(site.lip(side)).joint(offset);
            let [left, middle, right] = &self.sides[own];
            (0..before).for_each(|flank| put(left, pose.joint(-way * flank as f32)));
            put(middle, pose);
            (0..after).for_each(|flank| put(right, pose.joint(way * flank as f32)));
        }

        let look = &mut scenery.look;
        look.shadow_centre = Vec3::Y * height / 2.0;
        look.shadow_radius = SHADOW_RADII[0].lerp(SHADOW_RADII[1], site.aside);
        // From the side the eye is further from the landmarks than the stage was composed for.
        look.haze.start = DEEP_HAZE_START.lerp(look.haze.start + self.plan.floor.length() / 2.0, site.aside);
        look.haze.density = self.plan.haze.lerp(look.haze.density, site.aside);
    }
}

/// Lengths of wall or post, one under another from `top` to the floor.
fn storeys(top: Vec3, scale: f32) -> impl Iterator<Item = Pose> {
    let count = (top.y / (STOREY * scale)).ceil() as u32;
    (0..count).map(move |storey| Pose::at(top).sized(scale).joint(Vec3::NEG_Y * STOREY * storey as f32))
}

/// What lies outside one wall, between two distances along it.
fn piece_of(crown: &Grid, side: usize, [from, to]: [f32; 2]) -> Grid {
    let (out, along) = (OUTWARDS[side], OUTWARDS[(side + 3) % 4]);
    let [inner, outer] = [out * HALF + along * from, out * CROWN_REACH.x + along * to];
    crown.part(inner.with_y(-CROWN_REACH.y), outer.with_y(CROWN_REACH.y))
}

impl Plan {
    fn whole_crown(&self) -> Grid {
        let mut grid = Grid::centred(CROWN_REACH, FINE);
        (self.crown)(&mut grid);
        // Under the mouth it steps back, so that its faces do not lie in those of the walls and the posts.
        for (index, out) in OUTWARDS.into_iter().enumerate() {
            let along = OUTWARDS[(index + 3) % 4] * CROWN_REACH.x;
            grid.block(out * HALF - along, (out * (HALF + 2.0 * FINE) + along).with_y(-CROWN_REACH.y), Paint::AIR);
        }
        grid
    }

    /// A column of the far wall, whose face is at the depth of 0. A groove runs round each cell.
    fn strip_of_wall(&self, column: usize) -> Figure {
        let (low, high) = (vec3(0.0, -STOREY, -WALL_THICKNESS), Vec3::X);
        let mut grid = Grid::new(low, high, FINE);
        grid.fill(low, high, |at| {
            let within = vec2(at.x, at.y.rem_euclid(1.0)) - 0.5;
            let is_groove = within.abs().max_element() > 0.5 - FINE && at.z > -FINE;
            let at = at.with_z(0.0) + Vec3::X * column as f32;
            (!is_groove).then(|| (self.lining)(Panel { at, within, luck: hash(at) }))
        });
        grid.finish()
    }
}

/// Fills the picture's scenery with a stage and its shaft, once the lens has a site. Returns the colour that suits it.
///
/// A cached image is hidden while it is from another camera, whether that is meant or not, since its mouth would be in
/// the wrong place. It then fades in as a new stage does, which is too slow for quick taps of a key to make it flash.
pub fn draw(viewport: &mut Viewport, context: StageContext, is_eye_elsewhere: bool) -> Colour {
    if is_eye_elsewhere || is_cached(viewport) && viewport.stages.is_lagging {
        viewport.stages.shown_since_ms = Some(viewport.now_ms);
    }
    let theme = super::draw(viewport, context);
    // A cached image would have to be drawn again for a crown that had turned.
    let site = viewport.lens.site.map(|site| if is_cached(viewport) { Site { quarters: 0, ..site } } else { site });
    let (stages, scenery) = (&*viewport.stages, &mut viewport.picture.scenery);
    if let Some((shaft, site)) = stages.library.shaft(stages.place).zip(site).filter(|_| scenery.camera.is_some()) {
        shaft.place(scenery, site);
        // Its own too, since a wall that is cut away may come back.
        let next =
            Leg::of(context, &stages.library.choice, viewport.setting).next.and_then(|next| stages.library.shaft(next));
        next.into_iter().chain([shaft]).for_each(|shaft| scenery.upcoming.extend_from_slice(&shaft.models));
        if !viewport.appearance.reduced_motion {
            let (centre, count) = (shaft.drift.centre, stages.particles(shaft.drift.count));
            let centre = centre + Vec3::Y * site.extent.y;
            scenery.emitters.push(Emitter { centre, count, seconds: scenery.seconds, ..shaft.drift });
        }
        let half = site.extent.with_y(0.0) / 2.0;
        let beyond_terrace = viewport.lens.camera.eye.truncate().length() + 2.0 * site.width();
        super::shade_beyond(viewport, [-half, half.with_y(site.extent.y)], SHADE * site.aside, beyond_terrace);
    }
    theme
}

/// Whether the scenery is one image, which takes too long to draw again for it to follow a moving camera.
pub fn is_cached(viewport: &Viewport) -> bool {
    let library = &viewport.stages.library;
    library.is_low_tier() && !library.waits
}
