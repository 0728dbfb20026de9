//! A player's MagicaVoxel model as a stage: it stands in a still lake, in the last light of the day.
//!
//! The well would hide the middle of one model, so there are two, one on each side and each turned another way.

mod portal;
pub mod shaft;

use std::sync::Arc;

use glam::IVec3;

use super::prelude::*;
use crate::{
    render::picture::{self, Material, Voxel},
    world::voxels::Model,
};

const LAKE: f32 = -16.0;
/// The two places, beyond the panels at 16:9: the foot, the yaw that faces the eye, and the width that there is.
const PLACES: [(Vec3, f32, f32); 2] = [(vec3(-63.5, LAKE, -82.0), 0.49, 19.5), (vec3(68.0, LAKE, -89.0), -0.46, 30.0)];
const MAX_HEIGHT: f32 = 50.0;
/// How far each model is turned from the eye, towards the well.
const TURN: f32 = 0.4;
const FRAMES_A_SECOND: f32 = 6.0;
/// The frames of an animation that are shown. More would take long to prepare.
const MAX_FRAMES: usize = 120;

pub fn build(model: &Model) -> Set {
    let mut set = Set::new(look(), terrace(), &portal::DESIGN);
    set.add(mountains());
    let frames: Vec<_> = model.frames.iter().take(MAX_FRAMES).map(|cubes| figure(model, cubes)).collect();
    let size = IVec3::from(model.size).as_vec3();
    for (foot, yaw, width) in PLACES {
        let scale = (width / size.xz().dot(Vec2::from_angle(TURN))).min(MAX_HEIGHT / size.y);
        // A low model is raised on a plinth, so that it is not lost behind the deck.
        let lift = (0.3 * (MAX_HEIGHT - scale * size.y)).min(10.0) + 1.5;
        let base = Pose::at(foot).yawed(yaw + TURN * yaw.signum());
        let pose = base.joint(Vec3::Y * (lift + 1.0)).sized(scale).joint(-size.with_y(0.0) / 2.0);
        set.put(&plinth((size * scale).with_y(lift + 1.0)), base);
        if let [only] = &frames[..] {
            set.put(only, pose);
            continue;
        }
        for (index, frame) in frames.iter().enumerate() {
            let count = frames.len();
            set.animate(frame, move |seconds| {
                pose.sized(f32::from((seconds * FRAMES_A_SECOND) as usize % count == index))
            });
        }
    }
    set.finale = bursts::fireworks([0xffc030, 0xff6a9a, 0x60c0ff, 0xffc030]).into();
    set.weather = vec![Emitter {
        centre: vec3(0.0, 0.0, -50.0),
        half_size: vec3(90.0, 14.0, 40.0),
        life: 7.0,
        velocity: Vec3::Y * 0.6,
        sway: 1.6,
        size: [0.18; 2],
        colours: [Colour::hex(0xffd880); 2],
        glow: 2.5,
        count: 140,
        ..Emitter::default()
    }];
    set
}

/// A model that is too intricate to draw is halved until it is not.
fn figure(model: &Model, cubes: &[([i32; 3], u8)]) -> Figure {
    let materials = model.palette.map(|own| Material {
        gloss: own.gloss,
        mirror: 0.5 * own.gloss,
        grain: 0.05,
        ..Material::glowing(4.0 * own.emission)
    });
    let prepared = (0..).find_map(|halvings| {
        let voxels = cubes.iter().map(|&(cell, material)| {
            let [red, green, blue] = model.palette[usize::from(material)].colour;
            Voxel {
                position: cell.map(|part| (part >> halvings) as i16),
                colour: Colour([red, green, blue, 255]),
                material,
            }
        });
        let model = picture::Model::prepare(voxels, &materials).ok()?;
        Some(Figure { model: Arc::new(model), cube: (1 << halvings) as f32 })
    });
    prepared.expect("one cube is never too many")
}

fn look() -> Look {
    Look {
        lighting: Lighting {
            key: Light { direction: vec3(-0.45, 0.6, 0.7), colour: light(0xffe0b8, 1.35) },
            fill: Light { direction: vec3(0.8, 0.2, 0.3), colour: light(0x80a0ff, 0.4) },
            above: light(0x8898d8, 0.4),
            below: light(0x405080, 0.2),
        },
        shadow_centre: vec3(0.0, 0.0, -60.0),
        shadow_radius: 110.0,
        haze: Haze { start: 160.0, density: 0.0012, ..Haze::default() },
        sky: Sky {
            zenith: light(0x0c1440, 1.0),
            horizon: light(0x4858b0, 0.8),
            nadir: light(0x0c1030, 1.0),
            horizon_width: 0.1,
            sun: Sun {
                direction: vec3(-0.55, 0.03, -1.0),
                glow: light(0xff8040, 0.6),
                glow_radius: 0.14,
                ..Sun::default()
            },
            stars: 0.3,
            clouds: Clouds {
                cover: 0.3,
                lit: light(0xe88870, 0.5),
                shaded: light(0x2c2c68, 1.0),
                drift: 0.01,
                nebula: 0.0,
            },
            ..Sky::default()
        },
        water: Water { height: LAKE, mirror: 1.0, ripple: 0.15, sea: 0.7, sea_colour: light(0x081030, 1.0) },
        ..Look::default()
    }
}

const SLATE: Paint = Paint::matte(0x4c5274);

fn terrace() -> Figure {
    let mut grid = Grid::new(vec3(-19.0, LAKE, -5.0), vec3(19.0, 2.0, 4.0), 0.25);
    grid.fill(vec3(-18.0, -1.0, -4.0), vec3(18.0, 0.0, 3.0), |at| {
        Some(SLATE.shaded(0.8 + 0.3 * hash(at.with_y(0.0) / 2.0)))
    });
    for x in [-17.0, 17.0] {
        grid.stand(vec3(x, LAKE, -0.5), vec3(2.0, -LAKE - 1.0, 5.0), SLATE);
        grid.stand(vec3(x, 0.0, -3.25), Vec3::ONE, SLATE);
        grid.stand(vec3(x, 1.0, -3.25), Vec3::splat(0.5), Paint::neon(0xffc070));
    }
    grid.finish()
}

fn plinth(size: Vec3) -> Figure {
    let mut grid = Grid::centred(size + 2.0, 0.5);
    grid.stand(Vec3::ZERO, size * vec3(0.5, 1.0, 0.5), SLATE);
    grid.stand(Vec3::ZERO, (size * 0.5 + 2.0).with_y(0.5), Paint::lit(0xffc070));
    for (below, inset, paint) in [(0.5, -1.0, SLATE), (1.0, 0.0, Paint::lit(0xffc070)), (1.5, 1.0, SLATE)] {
        grid.stand(Vec3::Y * (size.y - below), (size - inset).with_y(0.5), paint);
    }
    grid.finish()
}

fn mountains() -> Figure {
    let mut grid = Grid::new(vec3(-700.0, LAKE, -620.0), vec3(700.0, 110.0, -380.0), 4.0);
    grid.terrain(Paint::matte(0x141c3c), |at| {
        LAKE + smooth(-380.0, -520.0, at.y) * (85.0 - 150.0 * hills(at * 0.006).abs())
    });
    grid.finish()
}
