//! A world in miniature: a floating crag with a road across it, and copies of the stage's landmarks.

use std::f32::consts::TAU;

use crate::world::stage::{kit::*, set::Pose};

/// Half its width, its depth below the ground, and half its length from near to far.
pub const REACH: Vec3 = vec3(25.0, 15.0, 15.0);
const CUBE: f32 = 1.0 / 3.0;
const ROAD_HALF_LENGTH: f32 = 18.5;
const ROAD_HALF_WIDTH: f32 = 1.0;

/// A point on the road, from 0 at the left to 1 at the right. It keeps to the front, so that nothing hides it.
pub fn road(along: f32) -> Vec3 {
    vec3(ROAD_HALF_LENGTH * (2.0 * along - 1.0), 0.0, 6.4 + 2.8 * (TAU * 1.5 * along - TAU / 4.0).sin())
}

/// How far along the road something at `x` is.
pub fn along(x: f32) -> f32 {
    (x / ROAD_HALF_LENGTH + 1.0) / 2.0
}

pub struct Ground {
    pub strata: [u32; 4],
    /// What glows in the rock, and lines the road.
    pub vein: Paint,
    pub road: Paint,
    pub surface: fn(Vec2) -> Paint,
}

pub struct Isle {
    pub ground: Figure,
    /// Each with how far along the road it stands.
    pub sights: Vec<(Figure, Pose, f32)>,
}

impl Isle {
    pub fn new(ground: &Ground) -> Self {
        const ROCK: Paint = Paint::matte(0);
        const TURF: Paint = Paint::soft(0);
        let mut grid = Grid::new(-REACH - 1.0, (REACH + 1.0).with_y(0.0), CUBE);
        // A superellipse, which has more room in its corners than an ellipse.
        let inland = |at: Vec2| {
            0.97 - (at / REACH.xz()).abs().powf(3.0).element_sum().cbrt() + 0.05 * noise((at * 0.22).extend(0.0))
        };
        grid.stratum(ROCK, |at| {
            let spur = (inland(at) > 0.02).then(|| cracks(at / 2.6).1 * 2.6)?;
            let depth = inland(spur).max(0.0).powf(0.7) * (0.7 + 0.4 * hash(spur.extend(0.0)));
            Some([-2.0 - (REACH.y - 2.0) * depth, 0.0])
        });
        grid.stratum(TURF, |at| (inland(at) > 0.0).then_some([-2.0 * CUBE, 0.0]));
        let figure = grid.coated(|Spot { at, paint, luck, .. }| match paint {
            ROCK if noise(at * vec3(0.5, 0.25, 0.5)) > 0.72 => ground.vein,
            ROCK => ramp(&ground.strata.map(Paint::matte), 0.5 + 0.6 * noise(at * vec3(0.05, 0.6, 0.05))),
            _ => match distance_to_road(at) - ROAD_HALF_WIDTH {
                ..0.0 => ground.road.shaded(0.9 + 0.15 * luck),
                ..CUBE => ground.vein,
                _ => (ground.surface)(at.xz()),
            },
        });
        Self { ground: figure, sights: Vec::new() }
    }

    pub fn put(&mut self, figure: Figure, pose: Pose) {
        self.sights.push((figure, pose, along(pose.at.x)));
    }

    /// Stands on `pose` what `sculpt` makes round `foot`, in a box of this size with cubes of this edge.
    pub fn copy(&mut self, pose: Pose, [foot, size]: [Vec3; 2], cube: f32, sculpt: impl FnOnce(&mut Grid)) {
        let low = foot - size.with_y(0.0) / 2.0;
        let mut grid = Grid::new(low, low + size, cube);
        sculpt(&mut grid);
        self.sights.push((grid.finish(), pose.joint(-foot), along(pose.at.x)));
    }
}

fn distance_to_road(at: Vec3) -> f32 {
    let near = (-8..=8).map(|step| road((along(at.x) + step as f32 * 0.006).clamp(0.0, 1.0)));
    near.map(|point| point.xz().distance(at.xz())).fold(f32::MAX, f32::min)
}

/// A place on the ground, and the scale of what stands there.
pub fn plot(x: f32, z: f32, scale: f32) -> Pose {
    Pose::at(vec3(x, 0.0, z)).sized(scale)
}
