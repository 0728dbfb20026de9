//! What the stages' plans for a shaft share.

use crate::world::{pit::site::USUAL_WIDTH, stage::kit::*};

/// From the middle of the mouth to a wall.
pub const HALF: f32 = USUAL_WIDTH / 2.0;
/// The width and the height of the kerb round the mouth.
pub const KERB: Vec2 = vec2(0.375, 0.25);
/// The width of the level ground round the mouth, the kerb included, and the height of that ground.
pub const LEDGE: Vec2 = vec2(1.125, 0.125);

/// A cube in the lining of the shaft, which has a panel for each cell.
#[derive(Clone, Copy)]
pub struct Panel {
    pub at: Vec3,
    /// From the middle of its panel, up to half a cell each way.
    pub within: Vec2,
    /// From 0 to 1, and the same all over one panel.
    pub luck: f32,
}

/// A place on a square about the origin.
#[derive(Clone, Copy)]
pub struct Round {
    /// How far it is outside the mouth.
    pub out: f32,
    /// How far it is from the middle of its side.
    pub along: f32,
}

impl Round {
    pub fn of(at: Vec2) -> Self {
        Self { out: at.abs().max_element() - HALF, along: at.abs().min_element() }
    }
}

/// How far a place is from the mouth, with the corners rounded.
pub fn from_mouth(at: Vec2) -> f32 {
    (at.abs() - HALF).max(Vec2::ZERO).length()
}

/// A square ring between two distances from the mouth, and between two heights.
pub fn ring(
    grid: &mut Grid,
    [from, to]: [f32; 2],
    [low, high]: [f32; 2],
    paint: impl Fn(Round, Vec3) -> Option<Paint>,
) {
    let reach = HALF + to;
    grid.fill(vec3(-reach, low, -reach), vec3(reach, high, reach), |at| {
        let round = Round::of(at.xz());
        if round.out >= from { paint(round, at) } else { None }
    });
}

/// A disc that lies flat with its underside at `foot`. `paint` is given the share of a turn and the radius.
pub fn disc(grid: &mut Grid, foot: Vec3, radius: f32, height: f32, paint: impl Fn(f32, f32) -> Option<Paint>) {
    let reach = vec3(radius, 0.0, radius);
    grid.fill(foot - reach, foot + reach.with_y(height), |at| {
        let offset = (at - foot).xz();
        let turn = offset.to_angle() / std::f32::consts::TAU + 0.5;
        if offset.length() < radius { paint(turn, offset.length()) } else { None }
    });
}

/// Pixel art that lies flat, to be read from above, from its far left corner. A pixel is `size`.
pub fn inlay(grid: &mut Grid, corner: Vec3, size: Vec3, rows: &[&str], paints: &[(char, Paint)]) {
    for (index, row) in rows.iter().enumerate() {
        grid.sprite(corner + Vec3::Z * size.z * index as f32, size, &[row], paints);
    }
}

/// `at`, and its images in the other three corners.
pub fn in_each_corner(at: Vec3) -> [Vec3; 4] {
    [vec3(1.0, 1.0, 1.0), vec3(-1.0, 1.0, 1.0), vec3(1.0, 1.0, -1.0), vec3(-1.0, 1.0, -1.0)].map(|sign| at * sign)
}
