//! Scenes in which every pipeline of the renderer decides the colour of a large patch of its own.
//!
//! A game's screen would hide the loss of most of them: a shadow or a swarm is a few of its pixels.

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, camera::rh};

use crate::{
    render::{Quality, picture::*},
    ui::kit::font::Font,
    world::{camera::perspective, palette::tile},
};

pub const SIZE: [u32; 2] = [240, 180];
const FIELD_OF_VIEW: f32 = 0.7;
/// From here the ground shows from x = -19 to 19, and from z = -23 to 14.
const OVERHEAD: Vec3 = Vec3::new(0.0, 34.0, 22.0);
/// The cubes along a side of the lattice. They have enough patches for culling to take several phases.
const LATTICE_SIDE: i16 = 20;
const LETTER_PX: i16 = 24;

const PALE: Colour = Colour::hex(0xc8c8c8);
const CYAN: Colour = Colour::hex(0x00e0f8);
const YELLOW: Colour = Colour::hex(0xffdc00);
const PURPLE: Colour = Colour::hex(0xb030fc);
const GREEN: Colour = Colour::hex(0x24e024);
const RED: Colour = Colour::hex(0xfc1828);
const BLUE: Colour = Colour::hex(0x2058ff);
const ORANGE: Colour = Colour::hex(0xff8400);

/// A pale floor under a low sun.
pub fn shadows(font: &Font, quality: Quality) -> Picture {
    let mut picture = seen_from(OVERHEAD, Vec3::ZERO);
    picture.lighting.key = Light { direction: Vec3::new(-1.0, 0.6, 0.05), colour: Vec3::splat(1.4) };
    picture.lighting.above = Vec3::splat(0.15);
    let scenery = &mut picture.scenery;
    (scenery.look.lighting, scenery.look.shadow_radius) = (picture.lighting, 45.0);

    // It lies under the floor, so culling has much to drop and must keep the floor. Only these tiers cull.
    let side = if quality >= Quality::High { LATTICE_SIDE } else { 0 };
    let lattice = grid([side; 3]).map(|[x, y, z]| [2 * x - side, -2 * y - 6, 2 * z - side]);
    let lattice = lattice.map(|position| Voxel { position, colour: RED, material: 0 });
    scenery.still.push(model(block([-40, -1, -40], [80, 1, 80], PALE).chain(lattice), Material::MATTE));
    scenery.still.push(model(block([-19, 0, -17], [7, 7, 8], ORANGE), Material::MATTE));
    scenery.cubes.push(Cube::new(Vec3::new(3.0, 3.0, -3.0), 6.0, GREEN, 0));

    let awning = Sheet::new(Vec3::new(-2.0, 6.0, -9.0), Vec3::X * 10.0, Vec3::NEG_Z * 9.0, PURPLE);
    let mat = Sheet::new(Vec3::new(-8.5, 0.1, 11.0), Vec3::X * 10.0, Vec3::NEG_Z * 8.0, YELLOW);
    let mat = Sheet { line: Colour::BLACK.faded(0.3), cells: Vec2::splat(3.0), shadowed: 220, ..mat };
    picture.backdrop.extend([awning, mat]);
    picture.cubes.push(Cube::new(Vec3::new(-14.0, 3.0, -3.0), 6.0, CYAN, tile::BLOCK));
    picture.cubes.push(Cube::new(Vec3::new(-11.7, 3.0, 7.0), 6.0, RED, tile::BLOCK));
    picture.translucent_cubes.push(Cube::new(Vec3::new(5.0, 2.5, 8.0), 5.0, BLUE.faded(0.6), tile::PLAIN));
    picture.sheets.push(Sheet::new(Vec3::new(9.5, 0.1, 13.0), Vec3::X * 7.0, Vec3::NEG_Z * 10.0, ORANGE.faded(0.6)));
    picture.quads.extend((0..).zip("TETRIS".chars()).map(|(column, letter)| Quad {
        pixels: [(3 + column) * LETTER_PX, 2, LETTER_PX, LETTER_PX],
        texels: font.texels(letter),
        colour: Colour::BLACK,
    }));
    picture
}

/// A row of things that stand in a calm sea, against the sun.
pub fn water(_: &Font, _: Quality) -> Picture {
    let mut picture = seen_from(Vec3::new(0.0, 5.0, 34.0), Vec3::Y * 3.0);
    let scenery = &mut picture.scenery;
    let look = &mut scenery.look;
    look.sky = Sky {
        zenith: Vec3::new(0.02, 0.05, 0.2),
        horizon: Vec3::new(0.15, 0.12, 0.2),
        horizon_width: 0.15,
        sun: Sun {
            direction: Vec3::new(0.0, 0.2, -1.0),
            radius: 0.03,
            colour: Vec3::new(3.0, 2.4, 1.5),
            glow: Vec3::new(0.3, 0.18, 0.06),
            glow_radius: 0.1,
        },
        clouds: Clouds { cover: 0.3, lit: Vec3::splat(0.3), shaded: Vec3::splat(0.08), ..Clouds::default() },
        ..Sky::default()
    };
    look.haze = Haze { start: 45.0, density: 0.003, ..Haze::default() };
    look.water = Water { height: 0.0, mirror: 1.0, ripple: 0.05, sea: 0.9, sea_colour: Vec3::new(0.0, 0.1, 0.1) };
    look.shadow_radius = 45.0;
    // With any mood, the lowest tier draws its background where it would otherwise copy it.
    scenery.mood.tint = Vec3::splat(0.9);

    scenery.still.push(model(block([-15, 0, -3], [6, 7, 3], ORANGE), Material::MATTE));
    let specks = grid([16, 18, 2]).map(|at| Cube::new(Vec3::new(9.0, 0.5, 0.0) + point(at) * 0.42, 0.28, YELLOW, 0));
    let boulders = grid([4, 3, 1]).map(|at| Cube::new(Vec3::new(-14.0, 9.5, 0.0) + point(at) * 2.2, 2.0, GREEN, 0));
    scenery.swarm = Some(Swarm { cubes: specks.chain(boulders).collect(), world_from_swarm: Affine3A::IDENTITY });
    scenery.emitters.push(Emitter {
        centre: Vec3::new(11.5, 12.0, 0.0),
        half_size: Vec3::new(3.5, 2.5, 1.0),
        life: 2.0,
        size: [1.5; 2],
        colours: [RED; 2],
        count: 150,
        sprite: Sprite::PUFF,
        ..Emitter::default()
    });
    picture
        .cubes
        .push(Cube::new(Vec3::new(-4.0, 3.0, -2.0), 6.0, CYAN, tile::BLOCK).turned(Quat::from_rotation_y(0.3)));
    picture.backdrop.push(Sheet::new(Vec3::X, Vec3::X * 6.5, Vec3::Y * 6.5, PURPLE));
    picture
}

/// A floor in the dark, with a lamp between two walls, and bright things beyond its far edge.
pub fn lamps(_: &Font, _: Quality) -> Picture {
    let mut picture = seen_from(OVERHEAD, Vec3::ZERO);
    let scenery = &mut picture.scenery;
    scenery.look.lighting = Lighting { above: Vec3::splat(0.01), ..Lighting::zeroed() };
    scenery.look.lighting.key.direction = Vec3::Y;
    scenery.look.bloom = 1.5;

    scenery.still.push(model(block([-24, -1, -10], [48, 1, 26], PALE), Material::MATTE));
    scenery.still.push(model(block([-20, -1, -16], [16, 1, 6], PALE), Material { mirror: 0.5, ..Material::MATTE }));
    scenery.still.push(model(block([-15, 1, -19], [6, 3, 2], PURPLE), Material::glowing(5.0)));
    scenery.still.push(model(block([-4, 0, -7], [1, 6, 8], BLUE), Material::MATTE));
    scenery.moving.push(model(block([-12, 0, -7], [1, 6, 8], RED), Material::MATTE));
    scenery.lamps.push(Lamp { position: Vec3::new(-7.5, 4.0, -3.0), reach: 20.0, colour: Vec3::new(2.5, 1.8, 0.9) });
    let wave = Wave { centre: Vec3::new(-10.0, 0.0, 13.0), radius: 6.0, colour: Vec3::new(0.0, 0.5, 1.0), width: 4.0 };
    scenery.mood.waves.push(wave);
    picture.cubes.push(Cube::new(Vec3::new(10.0, 3.0, 6.0), 4.0, GREEN, tile::BLOCK).glowing(1.0));
    picture.cubes.push(Cube::new(Vec3::new(15.0, 0.0, -18.0), 6.0, YELLOW, tile::BLOCK).glowing(1.0));
    picture
}

fn seen_from(eye: Vec3, target: Vec3) -> Picture {
    let view = rh::view::look_at_mat4(eye, target, Vec3::Y);
    let camera = perspective(eye, view, FIELD_OF_VIEW, [1.0, 4000.0], UVec2::from(SIZE).as_vec2());
    let scenery = Scenery { camera: Some(camera), ..Scenery::default() };
    Picture { camera, scenery, background: Colour::BLACK, ..Picture::default() }
}

fn grid([width, height, depth]: [i16; 3]) -> impl Iterator<Item = [i16; 3]> {
    (0..width).flat_map(move |x| (0..height).flat_map(move |y| (0..depth).map(move |z| [x, y, z])))
}

fn point(cell: [i16; 3]) -> Vec3 {
    cell.map(f32::from).into()
}

fn block(low: [i16; 3], size: [i16; 3], colour: Colour) -> impl Iterator<Item = Voxel> {
    grid(size).map(move |at| Voxel { position: [0, 1, 2].map(|axis| low[axis] + at[axis]), colour, material: 0 })
}

fn model(voxels: impl Iterator<Item = Voxel>, material: Material) -> Placed {
    let model = Model::prepare(voxels, &[material]).expect("an exhibit is far within a model's limits");
    Placed::new(&Arc::new(model), Affine3A::IDENTITY)
}
