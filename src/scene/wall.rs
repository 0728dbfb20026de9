//! The benchmark's wall of cubes, as a function of the frame number.

use glam::{Vec3, camera::rh};

use crate::picture::{Camera, Colour, Cube, Picture};

const EDGE: f32 = 0.9;
const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_4;

/// In sRGB, the linear colours (0, .8, .8), (.8, .8, 0), (.5, 0, .8), (0, .8, 0), (.8, 0, 0), (0, 0, .8) and (.8, .35, 0).
const COLOURS: [u32; 7] = [0x00e7e7, 0xe7e700, 0xbc00e7, 0x00e700, 0xe70000, 0x0000e7, 0xe7a000];

#[derive(Clone, Copy)]
pub struct Wall {
    cubes: u32,
    columns: u32,
    rows: u32,
}

impl Wall {
    pub fn new(cubes: u32) -> Self {
        let columns = ((f64::from(cubes) * 16.0 / 9.0).sqrt().ceil() as u32).max(1);
        Self { cubes, columns, rows: cubes.div_ceil(columns) }
    }

    /// Computes every cube afresh, as the game does with its grid.
    pub fn build(self, frame: u32, size: [u32; 2], picture: &mut Picture) {
        picture.clear();
        (picture.camera, picture.background) = (self.camera(frame, size), Colour::BLACK);
        picture.cubes.reserve_exact(self.cubes as usize);
        let colours = COLOURS.map(Colour::hex);
        let template = Cube::new(Vec3::ZERO, EDGE, Colour::BLACK, 0);
        let (left, bottom) = (-((self.columns - 1) as f32) / 2.0, -(self.rows.saturating_sub(1) as f32) / 2.0);
        for row in 0..self.rows {
            let first = row * self.columns;
            picture.cubes.extend((0..self.columns.min(self.cubes - first)).map(|column| {
                let depth = 0.5 * (0.3 * (column + row) as f32 + 0.1 * frame as f32).sin();
                let colour = colours[(first + column + frame % 7) as usize % colours.len()];
                Cube { centre: Vec3::new(left + column as f32, bottom + row as f32, depth), colour, ..template }
            }));
        }
    }

    pub fn camera(self, frame: u32, [width, height]: [u32; 2]) -> Camera {
        let (yaw, pitch) = (0.25 * (0.05 * frame as f32).sin(), 0.2_f32);
        let distance = 1.6 * self.rows as f32 + 2.0;
        let eye = distance * Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
        let aspect = width as f32 / height as f32;
        let projection = rh::proj::directx::perspective(FIELD_OF_VIEW, aspect, 0.1 * distance, 3.0 * distance);
        Camera {
            clip_from_world: projection * rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y),
            eye: eye.extend(1.0),
            focal_px: projection.y_axis.y * height as f32 / 2.0,
        }
    }
}
