//! What lies behind every screen: stars, a glow on the horizon, a skyline of blocks and the floor.

use glam::{Vec2, Vec3};

use super::Scatter;
use crate::{
    picture::{Colour, Sheet},
    scene::{canvas::Canvas, palette::NIGHT},
};

const FLOOR_RADIUS: f32 = 46.0;
const FLOOR_CELL: f32 = 2.0;
/// How far behind the origin the skyline stands.
const HORIZON: f32 = 25.0;
const STARS: u32 = 90;

pub fn draw(canvas: &mut Canvas, theme: Colour) {
    canvas.picture.background = NIGHT;
    let horizon_px = canvas.lens.to_pixel(-canvas.lens.heading * HORIZON).y.clamp(0.0, canvas.size_px.y).round();
    if !canvas.lens.is_parallel() {
        floor(canvas, theme);
    }
    // Two gradients, the lower one steeper, for a glow that falls away like a real one.
    let mut bottom_px = horizon_px;
    for (share, bottom, top) in [(0.16, 0.44, 0.2), (0.24, 0.2, 0.0)] {
        let band_px = Vec2::new(canvas.size_px.x, (canvas.size_px.y * share).round());
        bottom_px -= band_px.y;
        let band = canvas.lens.sheet(Vec2::new(0.0, bottom_px), band_px, NIGHT.mixed(theme, bottom));
        canvas.picture.backdrop.push(Sheet { top: NIGHT.mixed(theme, top), ..band });
    }
    stars(canvas, theme, horizon_px);
    skyline(canvas, theme, horizon_px);
}

/// How far the distance has slid sideways as the camera went round.
fn pan_px(canvas: &Canvas) -> f32 {
    canvas.lens.heading.x.atan2(canvas.lens.heading.z) * canvas.size_px.y * 0.5
}

fn stars(canvas: &mut Canvas, theme: Colour, horizon_px: f32) {
    let (pixel, pan_px) = (canvas.scale as f32, pan_px(canvas));
    for star in 0..STARS {
        let mut scatter = Scatter::new([1, star, 0]);
        let x = (scatter.between(0.0, canvas.size_px.x) + pan_px).rem_euclid(canvas.size_px.x);
        let at = (Vec2::new(x, scatter.between(0.0, horizon_px * 0.8)) / pixel).floor() * pixel;
        let sky = NIGHT.mixed(theme, 0.44 - 1.1 * (horizon_px - at.y) / canvas.size_px.y);
        let colour = sky.mixed(Colour::hex(0xc8d4ff), scatter.between(0.15, 0.8));
        canvas.picture.backdrop.push(canvas.lens.sheet(at, Vec2::splat(pixel), colour));
    }
}

/// Towers on a grid of blocks, in two rows, the nearer one darker.
fn skyline(canvas: &mut Canvas, theme: Colour, horizon_px: f32) {
    let block_px = (canvas.size_px.max_element() / 128.0).round().max(2.0);
    let pan_px = pan_px(canvas).round();
    for (row, width, tallest, shade) in [(0, 3.0, 13.0, 0.22), (1, 4.0, 8.0, 0.07)] {
        let tower_px = block_px * width;
        let first = (-pan_px / tower_px).floor() as i32;
        for tower in first..=first + (canvas.size_px.x / tower_px).ceil() as i32 {
            let mut scatter = Scatter::new([2, row, tower as u32]);
            let floors = (scatter.between(0.1, 1.0).powi(2) * tallest).ceil();
            let corner = Vec2::new(tower as f32 * tower_px + pan_px, horizon_px - floors * block_px);
            let body = canvas.lens.sheet(corner, Vec2::new(tower_px, floors * block_px), NIGHT.mixed(theme, shade));
            canvas.picture.backdrop.push(body);
            for _ in 0..floors as u32 / 3 * row {
                let window = Vec2::new(scatter.between(0.0, width).floor(), scatter.between(0.0, floors).floor());
                let (at, side) = (corner + (window + 0.3) * block_px, (block_px * 0.4).round());
                let light = NIGHT.mixed(theme.mixed(Colour::WHITE, 0.4), scatter.between(0.35, 0.75));
                canvas.picture.backdrop.push(canvas.lens.sheet(at.round(), Vec2::splat(side), light));
            }
        }
    }
}

fn floor(canvas: &mut Canvas, theme: Colour) {
    let side = 2.0 * FLOOR_RADIUS;
    let origin = Vec3::new(-FLOOR_RADIUS, 0.0, FLOOR_RADIUS);
    canvas.picture.backdrop.push(Sheet {
        line: theme.mixed(Colour::WHITE, 0.15).faded(0.6),
        cells: Vec2::splat(side / FLOOR_CELL),
        softness: [255; 2],
        shadowed: 200,
        mirroring: 56,
        ..Sheet::new(origin, Vec3::X * side, Vec3::NEG_Z * side, NIGHT.mixed(theme, 0.2))
    });
}
