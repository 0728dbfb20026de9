//! A piece as one solid of glass. Only its outer faces are drawn, since those between its cubes would be a thicket.

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec3};

use super::{Eye, eye::point};
use crate::{
    render::picture::{Colour, Sheet},
    rules::pit::{Cell, Shape},
};

const MAX_FACES: usize = 22;
const STEPS: [Cell; 6] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/// One outer square of a piece.
#[derive(Clone, Copy)]
pub struct Face {
    /// Its cube's height in the piece.
    pub level: i8,
    pub middle: Vec3,
    pub normal: Vec3,
    /// The way from its middle to each side, and whether the solid has an edge there or runs on flat.
    pub sides: [(Vec3, bool); 4],
}

impl Face {
    pub fn all(shape: &Shape, placed: Affine3A) -> ArrayVec<Self, MAX_FACES> {
        let sum = |a: Cell, b: Cell| [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
        let has = |cell| shape.cubes.contains(&cell);
        let mut faces = ArrayVec::new();
        for (&cube, side) in shape.cubes.iter().flat_map(|cube| (0..6).map(move |side| (cube, side))) {
            let out = STEPS[side];
            if !has(sum(cube, out)) {
                let sides = [2, 3, 4, 5].map(|other| STEPS[(side / 2 * 2 + other) % 6]).map(|step| {
                    let runs_on = has(sum(cube, step)) && !has(sum(sum(cube, step), out));
                    (placed.transform_vector3(point(step)), !runs_on)
                });
                let middle = placed.transform_point3(point(cube) + 0.5 + point(out) / 2.0);
                faces.push(Self { level: cube[2], middle, normal: placed.transform_vector3(point(out)), sides });
            }
        }
        faces
    }

    /// Those that face the eye, from the furthest to the nearest.
    pub fn seen(shape: &Shape, placed: Affine3A, eye: Vec3) -> ArrayVec<Self, MAX_FACES> {
        let mut faces = Self::all(shape, placed);
        faces.retain(|face| face.normal.dot(eye - face.middle) > 0.0);
        faces.sort_unstable_by(|a, b| b.middle.distance_squared(eye).total_cmp(&a.middle.distance_squared(eye)));
        faces
    }

    pub fn sheet(&self, colour: Colour) -> Sheet {
        let [across, up] = [self.sides[0].0, self.sides[2].0];
        Sheet::new(self.middle - (across + up) / 2.0, across, up, colour)
    }

    /// The ends of one side.
    pub fn ends(&self, out: Vec3) -> [Vec3; 2] {
        let along = out.cross(self.normal.normalize());
        [-1.0, 1.0].map(|end| self.middle + (out + along * end) / 2.0)
    }

    fn edges(&self) -> impl Iterator<Item = Vec3> {
        self.sides.into_iter().filter_map(|(out, is_edge)| is_edge.then_some(out))
    }
}

/// Clear in the middle of each face, so that the stack keeps its colours there, and frosted towards the edges.
#[derive(Clone, Copy)]
pub struct Glass {
    pub opacity: f32,
    /// How light the middle of a face is, beside its frost.
    pub body: f32,
    pub frost: f32,
    pub edge: Colour,
    /// In units of the viewport.
    pub edge_width: f32,
}

impl Glass {
    /// `tint` gives the colour of the cubes at each height in the piece.
    pub fn draw(
        self,
        sheets: &mut Vec<Sheet>,
        eye: &Eye,
        shape: &Shape,
        placed: Affine3A,
        tint: impl Fn(i8) -> Colour,
    ) {
        let to_light = (eye.turn * Vec3::new(-0.3, 0.4, 0.2) + Vec3::Z).normalize();
        let faces = Face::seen(shape, placed, eye.at);
        for face in &faces {
            // What the stack hides of it still shows faintly.
            let faint = |out| eye.before_all(eye.stroke(face.ends(out), 0.6, self.edge.faded(0.4)));
            sheets.extend(face.edges().map(faint));
        }
        for face in &faces {
            let lit = face.normal.dot(to_light).max(0.0);
            let colour = tint(face.level).dimmed(0.42 + 0.62 * lit);
            sheets.push(eye.scaled(face.sheet(colour.dimmed(self.body).faded(self.opacity * (2.0 - lit))), 0.997));
            for out in face.edges() {
                let [from, to] = face.ends(out);
                let frost = Sheet::new(from, to - from, -out * 0.24, colour.faded(self.frost));
                sheets.push(eye.scaled(Sheet { top: colour.faded(0.0), ..frost }, 0.997));
            }
            // A dark line under the light one keeps it clear against the palest layer.
            let dark = |out| eye.stroke(face.ends(out), self.edge_width + 1.2, Colour::BLACK.faded(0.85));
            sheets.extend(face.edges().map(dark));
            sheets.extend(face.sides.map(|(out, is_edge)| {
                let (width, opacity) = if is_edge { (self.edge_width, 1.0) } else { (0.6, 0.3) };
                eye.stroke(face.ends(out), width, self.edge.faded(opacity))
            }));
        }
    }
}
