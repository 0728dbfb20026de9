//! A stage once it is built: its models, where they stand or how they move, and its light.
//!
//! Stages are composed for an eye at [`EYE`] that looks down the z axis. The well stands on the origin.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{
    housing::{Design, Housing},
    kit::Figure,
};
use crate::render::picture::{Colour, Cube, Emitter, Lamp, Look, Model, Placed};

pub const EYE: Vec3 = Vec3::new(0.0, 14.0, 34.0);

/// In seconds.
pub const BEAT: f32 = 4.0;
/// Stages are sculpted this far [`outwards`], which is enough for a screen of 32:9.
pub const WIDEST: f32 = 2.1;

/// How far from the middle of the screen something on the ground is seen. 1 is the edge at 16:9.
pub fn outwards(at: Vec2) -> f32 {
    at.x.abs() / (0.65 * (EYE.z - at.y).max(60.0))
}

/// Where a figure is. Figures that travel are sculpted nose first along x.
#[derive(Clone, Copy)]
pub struct Pose {
    pub at: Vec3,
    pub turn: Quat,
    pub size: f32,
}

impl Pose {
    pub fn at(at: Vec3) -> Self {
        Self { at, turn: Quat::IDENTITY, size: 1.0 }
    }

    /// On a path, and heading along it.
    pub fn along(path: impl Fn(f32) -> Vec3, seconds: f32) -> Self {
        let (at, heading) = (path(seconds), (path(seconds + 0.1) - path(seconds)).normalize_or(Vec3::X));
        Self::at(at).turned(Quat::from_rotation_y((-heading.z).atan2(heading.x)) * Quat::from_rotation_z(heading.y))
    }

    /// Going from `from` to `to` again and again, `laps` times so far. It shrinks away at both ends.
    pub fn crossing(from: Vec3, to: Vec3, laps: f32) -> Self {
        let share = laps.rem_euclid(1.0);
        Self::along(|share| from.lerp(to, share), share).sized((30.0 * share.min(1.0 - share)).clamp(0.01, 1.0))
    }

    /// Turned about its own axes.
    pub fn turned(self, turn: Quat) -> Self {
        Self { turn: self.turn * turn, ..self }
    }

    pub fn yawed(self, radians: f32) -> Self {
        self.turned(Quat::from_rotation_y(radians))
    }

    /// Turned as a wheel that faces the eye.
    pub fn spun(self, radians: f32) -> Self {
        self.turned(Quat::from_rotation_z(radians))
    }

    pub fn rolled(self, radians: f32) -> Self {
        self.turned(Quat::from_rotation_x(radians))
    }

    pub fn sized(self, size: f32) -> Self {
        Self { size: self.size * size, ..self }
    }

    /// Moved along its own axes, to where a limb joins on.
    pub fn joint(self, offset: Vec3) -> Self {
        Self { at: self.at + self.turn * offset * self.size, ..self }
    }

    pub fn transform(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.size), self.turn, self.at)
    }

    pub fn place(self, figure: &Figure, world_from_stage: Affine3A) -> Placed {
        Placed::new(&figure.model, world_from_stage * self.sized(figure.cube).transform())
    }
}

/// A figure's pose at any time, in seconds.
pub type Motion = Box<dyn Fn(f32) -> Pose + Send>;

/// Moving figures as they are at a time. One whose size is 0 is left out.
pub fn posed(parts: &[(Figure, Motion)], seconds: f32, world_from_stage: Affine3A) -> impl Iterator<Item = Placed> {
    let poses = parts.iter().map(move |(figure, motion)| (figure, motion(seconds)));
    poses.filter(|(_, pose)| pose.size > 0.0).map(move |(figure, pose)| pose.place(figure, world_from_stage))
}

pub struct Set {
    pub look: Look,
    /// What the well stands on. It turns with the well, where all else turns with the camera.
    pub deck: Figure,
    /// What stands round the well. It too turns with it.
    pub housing: Housing,
    pub still: Vec<(Figure, Pose)>,
    /// The lowest tier leaves them as they are at 0 s.
    pub moving: Vec<(Figure, Motion)>,
    /// Loose cubes that move as one.
    pub swarm: Option<(Arc<[Cube]>, Motion)>,
    /// Light that one figure throws on another. The lowest tier has none.
    pub lamps: Vec<Lamp>,
    /// Bursts among these go off again on every [`BEAT`].
    pub weather: Vec<Emitter>,
    /// Set off by four lines at once.
    pub finale: Vec<Emitter>,
    /// Each of its figures' models, once.
    pub models: Vec<Arc<Model>>,
}

impl Set {
    pub fn new(look: Look, deck: Figure, design: &Design) -> Self {
        let housing = Housing::build(design);
        let models = [&deck].into_iter().chain(housing.figures()).map(|figure| Arc::clone(&figure.model)).collect();
        let (still, moving, swarm, lamps, weather, finale) = Default::default();
        Self { look, deck, housing, still, moving, swarm, lamps, weather, finale, models }
    }

    /// Adds a figure where it was sculpted.
    pub fn add(&mut self, figure: Figure) {
        self.put(&figure, Pose::at(Vec3::ZERO));
    }

    pub fn put(&mut self, figure: &Figure, pose: Pose) {
        let figure = self.enlist(figure);
        self.still.push((figure, pose));
    }

    pub fn animate(&mut self, figure: &Figure, motion: impl Fn(f32) -> Pose + Send + 'static) {
        let figure = self.enlist(figure);
        self.moving.push((figure, Box::new(motion)));
    }

    pub fn lamp(&mut self, position: Vec3, reach: f32, colour: Vec3) {
        self.lamps.push(Lamp { position, reach, colour });
    }

    fn enlist(&mut self, figure: &Figure) -> Figure {
        if !self.models.contains(&figure.model) {
            self.models.push(Arc::clone(&figure.model));
        }
        figure.clone()
    }

    /// A figure that is shown many times counts once.
    pub fn cubes(&self) -> u32 {
        let loose = self.swarm.as_ref().map_or(0, |(cubes, _)| cubes.len() as u32);
        loose + self.models.iter().map(|model| model.cubes()).sum::<u32>()
    }
}

/// The edges of the cubes at each distance. What is near keeps its detail at every tier.
#[derive(Clone, Copy)]
pub struct Grain {
    pub near: f32,
    pub middle: f32,
    pub far: f32,
    pub horizon: f32,
    /// The share of a swarm's cubes that are made.
    pub swarm: f32,
}

/// A colour as linear light.
pub fn light(rgb: u32, intensity: f32) -> Vec3 {
    Colour::hex(rgb).light(intensity)
}
