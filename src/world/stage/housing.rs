//! What a stage builds round a well: walls, back, plinth and crown, and the rails that hold the panels beside it.
//!
//! Each stage gives a [`Design`], sculpted about a well that stands on the origin. The cells are always drawn over the
//! scenery, so whatever would stand before one is cut away.

#[cfg(test)]
mod tests;

use glam::Affine3A;

use super::{kit::*, set::Pose};
use crate::{
    render::picture::{Lamp, Placed},
    world::well::{BACK_Z, DECK_Y, FLOOR_Y, HALF_WIDTH, PITCH, RIM_Y, WALL_X, WIDE_WALL_X},
};

/// Pieces usually spawn and turn below this height. One that is lifted higher is drawn over the crown.
pub const LINTEL_Y: f32 = RIM_Y + 4.0;
/// The thickness of a rail, and the length of one piece of it.
pub const RAIL: Vec2 = vec2(2.0, 0.5);
/// The width of the panel that a cap is sculpted for.
const CAP_WIDTH: f32 = 9.0;
const CUBE: f32 = 0.25;
const FACE_Z: f32 = 0.5;
/// How far the opening widens for each cell that it comes towards the eye. No camera stands further aside.
const SPLAY: f32 = 0.7;
const FOUNDATION_DEPTH: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// For wells that stand side by side, or where room is short.
    Narrow,
    Wide,
}

impl Span {
    /// From the middle to the outside of a wall.
    pub fn wall(self) -> f32 {
        self.pick(WALL_X, WIDE_WALL_X)
    }

    /// From the middle to the furthest that anything may reach.
    pub fn reach(self) -> f32 {
        self.pick(PITCH / 2.0, 12.0)
    }

    pub fn pick<T>(self, narrow: T, wide: T) -> T {
        if self == Self::Wide { wide } else { narrow }
    }
}

pub struct Design {
    /// Everything but the back.
    pub walls: fn(&mut Grid, Span),
    /// The back at a place. It is dark and calm, since the stack is read against it.
    pub back: fn(Vec2) -> Paint,
    /// What the back and the foundation are made of.
    pub stuff: Paint,
    /// A rail at a place along it, from 0 to 2.
    pub rail: fn(f32) -> Paint,
    pub corner: Paint,
    /// What stands on top of a panel, whose upper edge is at the origin.
    pub cap: fn(&mut Grid),
    pub coat: fn(Spot) -> Paint,
    /// The right one of a pair.
    pub lamp: Lamp,
}

pub struct Housing {
    narrow: Figure,
    wide: Figure,
    rail: Figure,
    corner: Figure,
    cap: Figure,
    lamp: Lamp,
}

impl Housing {
    pub fn build(design: &Design) -> Self {
        let part = |reach: Vec3, sculpt: &dyn Fn(&mut Grid)| {
            let mut grid = Grid::centred(reach, CUBE);
            sculpt(&mut grid);
            grid.coated(design.coat)
        };
        let half_rail = (RAIL / 2.0).extend(0.5);
        Self {
            narrow: walls(design, Span::Narrow),
            wide: walls(design, Span::Wide),
            rail: part(half_rail, &|grid| grid.fill(-half_rail, half_rail, |at| Some((design.rail)(at.x + 1.0)))),
            corner: part(Vec3::ONE, &|grid| {
                grid.block(vec3(-0.5, -0.25, -0.75), vec3(0.5, 0.25, 0.75), design.corner);
                grid.block(vec3(-0.25, -0.5, -0.75), vec3(0.25, 0.5, 0.75), design.corner);
            }),
            cap: part(vec3(6.0, 4.0, 2.0), &design.cap),
            lamp: design.lamp,
        }
    }

    pub fn figures(&self) -> [&Figure; 5] {
        [&self.narrow, &self.wide, &self.rail, &self.corner, &self.cap]
    }

    pub fn walls(&self, span: Span, origin: Vec3) -> Placed {
        Pose::at(origin).place(span.pick(&self.narrow, &self.wide), Affine3A::IDENTITY)
    }

    pub fn lamps(&self, origin: Vec3) -> [Lamp; 2] {
        [-1.0, 1.0].map(|side| Lamp { position: origin + self.lamp.position * vec3(side, 1.0, 1.0), ..self.lamp })
    }

    /// Adds a cabinet's parts, each kind together so that it is one draw.
    pub fn mount(&self, cabinet: &Cabinet, still: &mut Vec<Placed>) {
        let &Cabinet { world_from_cabinet, size, shelf, arm, gauge } = cabinet;
        let edge = gauge * RAIL.y / 2.0;
        let (low, high) = (Vec2::splat(-edge), size + edge);
        // A rail's face is level with the panels.
        let mut put = |figure, at: Vec2, turn: f32, size: f32| {
            let pose = Pose::at(at.extend(-0.5 * gauge)).spun(turn).sized(size);
            still.push(pose.place(figure, world_from_cabinet));
        };
        let across = |y: f32| [vec2(low.x, y), vec2(high.x, y)];
        let upright = |x: f32| [vec2(x, low.y), vec2(x, high.y)];
        let root = if arm < 0.0 { low.x } else { high.x };
        let arms = [0.2, 0.8].map(|share| [root, root + arm].map(|x| vec2(x, share * size.y)));
        let rails = [across(low.y), across(high.y), upright(low.x), upright(high.x)].into_iter();
        for [from, to] in rails.chain(shelf.map(across)).chain(arms.into_iter().filter(|_| arm != 0.0)) {
            let pieces = (from.distance(to) / (gauge * RAIL.x)).round().max(1.0);
            for piece in 0..pieces as u32 {
                let middle = from.lerp(to, (piece as f32 + 0.5) / pieces);
                put(&self.rail, middle, (to - from).to_angle(), from.distance(to) / pieces / RAIL.x);
            }
        }
        for corner in [low, high, vec2(low.x, high.y), vec2(high.x, low.y)] {
            put(&self.corner, corner, 0.0, gauge);
        }
        put(&self.cap, vec2(size.x / 2.0, high.y), 0.0, size.x / CAP_WIDTH);
    }
}

/// A frame of rails round some panels. Its own space has the origin at their lower left corner, and z towards the eye.
pub struct Cabinet {
    pub world_from_cabinet: Affine3A,
    pub size: Vec2,
    /// The height of a rail between two panels.
    pub shelf: Option<f32>,
    /// How far the arms that carry it reach to the right, or below 0 to the left.
    pub arm: f32,
    /// The scale of its rails.
    pub gauge: f32,
}

fn walls(design: &Design, span: Span) -> Figure {
    let (low, high) = (vec3(-span.reach(), DECK_Y - FOUNDATION_DEPTH, -4.0), vec3(span.reach(), 29.0, 3.0));
    let mut grid = Grid::new(low, high, CUBE);
    (design.walls)(&mut grid, span);
    grid.fill(low.with_y(FLOOR_Y), high.with_y(LINTEL_Y), |at| {
        let splay = if at.z > FACE_Z { CUBE + SPLAY * (at.z - FACE_Z) } else { 0.0 };
        (at.x.abs() < HALF_WIDTH + splay).then(|| match at.z {
            _ if at.y > RIM_Y => Paint::AIR,
            BACK_Z.. => Paint::AIR,
            z if z > BACK_Z - CUBE => (design.back)(at.xy()),
            z if z > BACK_Z - 1.0 => design.stuff,
            _ => Paint::AIR,
        })
    });
    // A narrow well may stand off the deck: in the menus' demonstration, or beside a result.
    if span == Span::Narrow {
        grid.columns(low, high.with_y(DECK_Y), design.stuff, |at| {
            let outwards = (at.x.abs() / WALL_X).max((at.y + 0.5).abs() / 2.0);
            Some([DECK_Y - (FOUNDATION_DEPTH * (1.0 - outwards)).ceil(), DECK_Y])
        });
    }
    grid.coated(design.coat)
}

/// Courses of bricks of this size. Gives a number from 0 to 1 for each brick, or `None` in the joints.
pub fn brick(at: Vec2, size: Vec2) -> Option<f32> {
    let course = (at.y / size.y).floor();
    let along = at.x + 0.5 * size.x * course;
    let is_joint = at.y.rem_euclid(size.y) < CUBE || along.rem_euclid(size.x) < CUBE;
    (!is_joint).then(|| hash(vec3(along / size.x, course, 3.0)))
}
