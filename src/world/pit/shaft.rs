//! The shaft: its floor, the walls that face the eye, the rim, and the marks that the piece leaves on the walls.

use glam::{Vec2, Vec3};

use super::{Effects, Eye, eye::point};
use crate::{
    render::picture::{Colour, Cube, Sheet},
    world::{
        PitView, Viewport,
        palette::{DANGER, NIGHT, STEEL, layer_colour, tile},
    },
};

/// One side of the shaft.
#[derive(Clone, Copy)]
pub struct Wall {
    foot: Vec3,
    along: Vec3,
    length: f32,
    inwards: Vec3,
    /// How far the eye is on its inner side. Below 0 it would hide the pit, and is cut away.
    clearance: f32,
}

impl Wall {
    fn all(eye: &Eye) -> [Self; 4] {
        let Vec3 { x, y, .. } = eye.extent;
        let corners = [Vec3::ZERO, Vec3::X * x, Vec3::new(x, y, 0.0), Vec3::Y * y];
        std::array::from_fn(|side| {
            let (foot, (along, length)) =
                (corners[side], (corners[(side + 1) % 4] - corners[side]).normalize_and_length());
            let inwards = Vec3::Z.cross(along);
            Self { foot, along, length, inwards, clearance: (eye.at - foot).dot(inwards) }
        })
    }

    pub fn standing(eye: &Eye) -> impl Iterator<Item = Self> {
        Self::all(eye).into_iter().filter(|wall| wall.clearance > 0.0)
    }

    /// The whole of its width between two heights, but no more than it has.
    pub fn band(self, eye: &Eye, heights: [f32; 2], [bottom, top]: [Colour; 2]) -> Sheet {
        let [low, high] = heights.map(|z| z.clamp(0.0, eye.extent.z));
        let band = Sheet::new(self.foot + Vec3::Z * low, self.along * self.length, Vec3::Z * (high - low), bottom);
        eye.behind_all(Sheet { top, ..band })
    }

    fn edge(self, z: f32) -> [Vec3; 2] {
        [0.0, self.length].map(|at| self.foot + self.along * at + Vec3::Z * z)
    }
}

pub fn draw(viewport: &mut Viewport, eye: &Eye, view: PitView, effects: &Effects, theme: Colour) {
    let (danger, appearance) = (view.danger(), viewport.appearance);
    let (sheets, line) = (&mut viewport.picture.sheets, theme.mixed(Colour::WHITE, 0.5));
    for wall in Wall::standing(eye) {
        // Neighbours differ a little, so that the corners show.
        let lit = 0.8 + 0.2 * wall.inwards.dot(eye.turn * Vec3::new(0.5, 0.85, 0.0));
        let [bottom, top] =
            [(0.05, 1.0), (0.13, 0.955)].map(|(tint, opacity)| NIGHT.mixed(theme, tint).dimmed(lit).faded(opacity));
        let whole = wall.band(eye, [0.0, eye.extent.z], [bottom, top.mixed(DANGER, 0.3 * danger)]);
        sheets.push(Sheet { line: line.faded(0.07), cells: Vec2::new(wall.length, eye.extent.z), ..whole });
        // The walls are the key to the colours, as far as the stack has risen and a little beyond.
        let stacked = view.pit.stack().height() as f32;
        for z in 0..eye.extent.z as usize {
            let (colour, low) = (layer_colour(z, appearance), z as f32);
            let strength = lit * (0.025 + 0.13 * (1.0 - (low - stacked) / 3.0).clamp(0.0, 1.0));
            sheets.push(wall.band(eye, [low, low + 1.0], [0.15, 1.0].map(|share| colour.faded(share * strength))));
        }
        sheets.push(eye.behind_all(eye.stroke([wall.foot, wall.foot.with_z(eye.extent.z)], 0.6, line.faded(0.2))));
    }
    let floor = Sheet::new(Vec3::ZERO, Vec3::X * eye.extent.x, Vec3::Y * eye.extent.y, NIGHT.mixed(STEEL, 0.3));
    sheets.push(eye.behind_all(Sheet { line: line.faded(0.2), cells: eye.extent.truncate(), ..floor }));
    mark_height(sheets, eye, view);
    rim(viewport, eye, effects, theme, danger);
}

/// A ring at the height of the piece's underside, and on each wall the outline that it would throw straight at it.
fn mark_height(sheets: &mut Vec<Sheet>, eye: &Eye, view: PitView) {
    let Some(pose) = view.pit.active() else { return };
    let (low, high) = (f32::from(pose.corner[2]), f32::from(pose.corner[2] + pose.shape().extent[2]));
    for wall in Wall::standing(eye) {
        sheets.push(wall.band(eye, [low, high], [0.05, 0.012].map(|opacity| Colour::WHITE.faded(opacity))));
        let thrown = |cell| {
            let middle = point(cell) + 0.5;
            middle - wall.inwards * (middle - wall.foot).dot(wall.inwards)
        };
        for (index, middle) in pose.cells().map(thrown).enumerate() {
            if !pose.cells().take(index).any(|earlier| thrown(earlier) == middle) {
                let [across, up] = [wall.along, Vec3::Z].map(|side| side * 0.88);
                let patch = Sheet::new(middle - (across + up) / 2.0, across, up, Colour::WHITE.faded(0.07));
                sheets.push(eye.behind_all(patch));
            }
        }
        sheets.push(eye.behind_all(eye.stroke(wall.edge(low), 0.8, Colour::WHITE.faded(0.55))));
    }
}

/// Bricks crown each wall that stands. As one is cut away they shrink, and others grow along its foot.
fn rim(viewport: &mut Viewport, eye: &Eye, effects: &Effects, theme: Colour, danger: f32) {
    let (colour, glow) = effects.on_rim(STEEL.mixed(theme, 0.2).mixed(DANGER, danger), 0.5 * danger);
    let (tube, _) = effects.on_rim(theme.mixed(Colour::WHITE, 0.3).mixed(DANGER, 1.5 * danger), 0.0);
    let walls = Wall::all(eye);
    let standing = |side: usize| walls[side % 4].clearance.clamp(0.0, 1.0);
    let fallen = |side: usize| (-walls[side % 4].clearance).clamp(0.0, 1.0);
    for (side, wall) in walls.into_iter().enumerate() {
        let count = (wall.length / eye.brick).round() as i32;
        for index in -1..count {
            let foot = wall.foot + (wall.along * (index as f32 + 0.5) - wall.inwards * 0.5) * eye.brick;
            // The first is the corner that it shares with the wall before.
            let other = if index < 0 { side + 3 } else { side };
            let courses = [
                (eye.extent.z + eye.brick / 2.0, standing(side).min(standing(other))),
                (-eye.brick / 2.0, fallen(side).max(fallen(other))),
            ];
            for (z, size) in courses.into_iter().filter(|&(_, size)| size > 0.0) {
                let (colour, glow) = if index < 0 { (tube, 1.0) } else { (colour, glow) };
                let brick = Cube::new(foot.with_z(z), eye.brick * size, colour, tile::FRAME);
                viewport.picture.interface_cubes.push(brick.glowing(glow));
            }
        }
        let sheets = &mut viewport.picture.sheets;
        let opacity = 0.3 + 0.7 * standing(side);
        sheets.push(eye.stroke(wall.edge(eye.extent.z), 0.6 + standing(side), tube.faded(opacity)));
        sheets.push(eye.behind_all(eye.stroke(wall.edge(0.0), 0.8, tube.faded(0.5))));
        let is_outline = (wall.clearance > 0.0) != (walls[(side + 3) % 4].clearance > 0.0);
        if is_outline {
            let post = [wall.foot, wall.foot.with_z(eye.extent.z)];
            sheets.push(eye.behind_all(eye.stroke(post, 1.6, tube.faded(fallen(side).max(fallen(side + 3))))));
        }
    }
}
