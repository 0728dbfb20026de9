//! The shapes that can be put into a grid. Each replaces what was there, so one of [`Paint::AIR`] carves.

use std::f32::consts::TAU;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{Grid, Paint, noise, noise::floor};

/// `count` level directions, evenly spaced.
pub fn around(count: u32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| Vec2::from_angle(TAU * index as f32 / count as f32)).map(|way| vec3(way.x, 0.0, way.y))
}

fn columns([from, to]: [IVec3; 2]) -> impl Iterator<Item = IVec3> {
    let depths = if from.y < to.y { from.z..to.z } else { 0..0 };
    depths.flat_map(move |z| (from.x..to.x).map(move |x| IVec3::new(x, from.y, z)))
}

impl Grid {
    /// Asks `paint` about the middle of every cube in a box.
    pub fn fill(&mut self, corner: Vec3, opposite: Vec3, mut paint: impl FnMut(Vec3) -> Option<Paint>) {
        let (span, mut last) = (self.span(corner, opposite), (Paint::AIR, 0));
        for foot in columns(span) {
            for (index, y) in (self.index(foot)..).zip(foot.y..span[1].y) {
                if let Some(paint) = paint(self.middle_of(foot.with_y(y))) {
                    if paint != last.0 {
                        last = (paint, self.ink(paint));
                    }
                    self.cells[index] = last.1;
                }
            }
        }
    }

    /// Fills each column of a box from the lower to the higher of the heights that `heights` gives for it.
    pub fn columns(&mut self, corner: Vec3, opposite: Vec3, paint: Paint, heights: impl Fn(Vec2) -> Option<[f32; 2]>) {
        let (span, ink) = (self.span(corner, opposite), self.ink(paint));
        for foot in columns(span) {
            let Some(heights) = heights(self.middle_of(foot).xz()) else { continue };
            let [from, to] = floor(Vec2::from(heights).extend(0.0) / self.cube + 0.5).truncate().to_array();
            let (from, to) = (from.max(span[0].y), to.min(span[1].y));
            if from < to {
                let index = self.index(foot.with_y(from));
                self.cells[index..][..(to - from) as usize].fill(ink);
            }
        }
    }

    /// The same all over the grid.
    pub fn stratum(&mut self, paint: Paint, heights: impl Fn(Vec2) -> Option<[f32; 2]>) {
        let [low, high] = self.bounds();
        self.columns(low, high, paint, heights);
    }

    /// Ground from the bottom of the grid up.
    pub fn terrain(&mut self, paint: Paint, height: impl Fn(Vec2) -> f32) {
        self.stratum(paint, |at| Some([-1e4, height(at)]));
    }

    pub fn block(&mut self, corner: Vec3, opposite: Vec3, paint: Paint) {
        self.columns(corner, opposite, paint, |_| Some([-1e4, 1e4]));
    }

    /// A block that stands with the middle of its underside on `foot`.
    pub fn stand(&mut self, foot: Vec3, size: Vec3, paint: Paint) {
        let corner = foot - size.with_y(0.0) / 2.0;
        self.block(corner, corner + size, paint);
    }

    /// Square blocks, each standing on the last. Each has its width, its height and its paint.
    pub fn pile(&mut self, mut foot: Vec3, courses: impl IntoIterator<Item = (f32, f32, Paint)>) {
        for (width, height, paint) in courses {
            self.stand(foot, vec3(width, height, width), paint);
            foot.y += height;
        }
    }

    pub fn dot(&mut self, at: Vec3, paint: Paint) {
        let cell = floor(at / self.cube);
        if (cell - self.low).as_uvec3().cmplt(self.size.as_uvec3()).all() {
            let index = self.index(cell);
            self.cells[index] = self.ink(paint);
        }
    }

    /// An ellipsoid.
    pub fn egg(&mut self, middle: Vec3, radii: Vec3, paint: Paint) {
        self.dot(middle, paint);
        self.columns(middle - radii, middle + radii, paint, |at| {
            let left = 1.0 - ((at - middle.xz()) / radii.xz()).length_squared();
            (left > 0.0).then(|| [-1.0, 1.0].map(|side| middle.y + side * radii.y * left.sqrt()))
        });
    }

    pub fn ball(&mut self, middle: Vec3, radius: f32, paint: Paint) {
        self.egg(middle, Vec3::splat(radius), paint);
    }

    /// An ellipsoid with lumps: a boulder, or the crown of a tree.
    pub fn lump(&mut self, middle: Vec3, radii: Vec3, paint: Paint) {
        const ROUGHNESS: f32 = 0.3;
        let (reach, fineness) = (radii * (1.0 + ROUGHNESS), 2.0 / radii.max_element());
        self.fill(middle - reach, middle + reach, |at| {
            let depth = 1.0 - ((at - middle) / radii).length();
            (depth > ROUGHNESS || depth > -ROUGHNESS && depth > ROUGHNESS * noise(at * fineness)).then_some(paint)
        });
    }

    /// Something turned on an upright lathe. `radius` is asked for each height, from 0 at the foot to 1 at the top.
    pub fn turned(&mut self, foot: Vec3, height: f32, paint: Paint, radius: impl Fn(f32) -> f32) {
        let layers = (height.abs() / self.cube).round().max(1.0);
        for share in (0..layers as u32).map(|layer| (layer as f32 + 0.5) / layers) {
            let (middle, radius) = (foot + Vec3::Y * height * share, radius(share));
            let reach = vec3(radius, self.cube / 2.0, radius);
            self.dot(middle, paint);
            self.fill(middle - reach, middle + reach, |at| (at.xz().distance(foot.xz()) < radius).then_some(paint));
        }
    }

    pub fn cylinder(&mut self, foot: Vec3, radius: f32, height: f32, paint: Paint) {
        let reach = vec3(radius, 0.0, radius);
        let inside = |at: Vec2| (at.distance(foot.xz()) < radius).then_some([-1e4, 1e4]);
        self.columns(foot - reach, foot + reach.with_y(height), paint, inside);
    }

    pub fn cone(&mut self, foot: Vec3, radius: f32, height: f32, paint: Paint) {
        self.turned(foot, height, paint, |up| radius * (1.0 - up));
    }

    /// A ball dragged along a path. `path` gives its middle and radius from 0 to 1; at radius 0 it is one cube.
    pub fn sweep(&mut self, paint: Paint, path: impl Fn(f32) -> (Vec3, f32)) {
        let length: f32 = (0..8).map(|part| path(part as f32 / 8.0).0.distance(path((part + 1) as f32 / 8.0).0)).sum();
        let mut along = 0.0_f32;
        while along < 1.0 {
            let (middle, radius) = path(along);
            self.ball(middle, radius, paint);
            along += (0.7 * self.cube).max(0.25 * radius) / length.max(self.cube);
        }
        self.ball(path(1.0).0, path(1.0).1, paint);
    }

    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, paint: Paint) {
        self.sweep(paint, |along| (from.lerp(to, along), radius));
    }

    /// A line that hangs `sag` lower in the middle.
    pub fn cable(&mut self, from: Vec3, to: Vec3, sag: f32, paint: Paint) {
        self.sweep(paint, |along| (from.lerp(to, along) - Vec3::Y * sag * 4.0 * along * (1.0 - along), 0.0));
    }

    /// A ring or disc that faces the eye, between two radii. `paint` is given the share of a turn and the radius.
    pub fn wheel(&mut self, middle: Vec3, radii: [f32; 2], depth: f32, paint: impl Fn(f32, f32) -> Option<Paint>) {
        let reach = vec3(radii[1], radii[1], depth / 2.0);
        self.fill(middle - reach, middle + reach, |at| {
            let offset = (at - middle).xy();
            let radius = offset.length();
            (radii[0]..radii[1]).contains(&radius).then(|| paint(offset.to_angle() / TAU + 0.5, radius))?
        });
    }

    /// Pixel art that faces the eye, from its lower left corner. A pixel is `size`, and its letter picks its paint.
    pub fn sprite(&mut self, corner: Vec3, size: Vec3, rows: &[&str], paints: &[(char, Paint)]) {
        for (y, row) in rows.iter().rev().enumerate() {
            for (x, letter) in row.chars().enumerate() {
                if let Some(&(_, paint)) = paints.iter().find(|(other, _)| *other == letter) {
                    let at = corner + (vec2(x as f32, y as f32) * size.xy()).extend(0.0);
                    self.block(at, at + size, paint);
                }
            }
        }
    }
}
