//! The benchmark's wall of cubes, as a function of the frame number.

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::{UVec2, Vec3, camera::rh};

use super::camera::perspective;
use crate::render::picture::{Camera, Colour, Cube, Picture};

const EDGE: f32 = 0.9;
const FIELD_OF_VIEW: f32 = FRAC_PI_4;
const BATCH: usize = 64;

#[derive(Clone, Copy)]
pub struct Wall {
    cubes: u32,
    columns: u32,
    rows: u32,
}

impl Wall {
    /// The linear colours (0, .8, .8), (.8, .8, 0), (.5, 0, .8), (0, .8, 0), (.8, 0, 0), (0, 0, .8) and (.8, .35, 0).
    pub const COLOURS: [Colour; 7] = [
        Colour::hex(0x00e7e7),
        Colour::hex(0xe7e700),
        Colour::hex(0xbc00e7),
        Colour::hex(0x00e700),
        Colour::hex(0xe70000),
        Colour::hex(0x0000e7),
        Colour::hex(0xe7a000),
    ];

    pub fn new(cubes: u32) -> Self {
        let columns = ((f64::from(cubes) * 16.0 / 9.0).sqrt().ceil() as u32).max(1);
        Self { cubes, columns, rows: cubes.div_ceil(columns) }
    }

    /// Computes every cube afresh, as the game does with its grid.
    pub fn build(self, frame: u32, size: [u32; 2], picture: &mut Picture) {
        picture.clear();
        (picture.camera, picture.background) = (self.camera(frame, size), Colour::BLACK);
        picture.cubes.reserve_exact(self.cubes as usize);
        let colours = Self::COLOURS;
        let template = Cube::new(Vec3::ZERO, EDGE, Colour::BLACK, 0);
        let (left, bottom) = (-((self.columns - 1) as f32) / 2.0, -(self.rows.saturating_sub(1) as f32) / 2.0);
        let phase = 0.1 * frame as f32;
        let mut colour_index = frame as usize % colours.len();
        for row in 0..self.rows {
            let length = self.columns.min(self.cubes - row * self.columns);
            for first in (0..length).step_by(BATCH) {
                // The sines get a loop of their own, which the compiler turns into vector instructions.
                let diagonal = (first + row) as f32;
                let depths: [f32; BATCH] =
                    std::array::from_fn(|at| 0.5 * sine(0.3 * (diagonal + at as u8 as f32) + phase));
                picture.cubes.extend((first..length).zip(depths).map(|(column, depth)| {
                    let colour = colours[colour_index];
                    colour_index = if colour_index + 1 == colours.len() { 0 } else { colour_index + 1 };
                    Cube { centre: Vec3::new(left + column as f32, bottom + row as f32, depth), colour, ..template }
                }));
            }
        }
    }

    pub fn camera(self, frame: u32, size: [u32; 2]) -> Camera {
        let (yaw, pitch) = (0.25 * (0.05 * frame as f32).sin(), 0.2_f32);
        let distance = 1.6 * self.rows as f32 + 2.0;
        let eye = distance * Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
        let (view, size_px) = (rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y), UVec2::from(size).as_vec2());
        perspective(eye, view, FIELD_OF_VIEW, [0.1 * distance, 3.0 * distance], size_px)
    }
}

/// Without a branch or a call, and within a ten-thousandth for the wall's angles.
fn sine(radians: f32) -> f32 {
    // Adding this pushes the fraction out of a float, which rounds it.
    const ROUNDING: f32 = 12_582_912.0;
    let turns = radians * (1.0 / TAU);
    let turns = turns - ((turns + ROUNDING) - ROUNDING);
    let x = ((0.25 - (turns.abs() - 0.25).abs()) * TAU).copysign(turns);
    let square = x * x;
    x * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0 + square * (1.0 / 362_880.0)))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cube_is_where_the_formula_puts_it() {
        let (mut picture, frame) = (Picture::default(), 33);
        Wall::new(100_001).build(frame, [1280, 720], &mut picture);
        assert_eq!(picture.cubes.len(), 100_001);
        for (index, cube) in (0_u32..).zip(&picture.cubes) {
            let (column, row) = ((index % 422) as f32, (index / 422) as f32);
            let centre =
                Vec3::new(column - 210.5, row - 118.0, 0.5 * (0.3 * (column + row) + 0.1 * frame as f32).sin());
            assert!(cube.centre.abs_diff_eq(centre, 1e-4), "cube {index}");
            assert_eq!(cube.colour, Wall::COLOURS[(index + frame) as usize % 7]);
        }
    }
}
