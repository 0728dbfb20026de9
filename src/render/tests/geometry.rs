//! Every way of drawing cubes, against plain ray casting.

use glam::Quat;

use super::*;
use crate::rules::Random;

const EYE: Vec3 = Vec3::new(0.0, 1.3, 8.0);
const TO_LIGHT: Vec3 = Vec3::new(0.4, 0.7, 0.6);

#[derive(Clone, Copy)]
struct Solid {
    centre: Vec3,
    rotation: Quat,
    edge: f32,
    colour: Colour,
}

impl From<&Cube> for Solid {
    fn from(cube: &Cube) -> Self {
        let edge = f32::from(cube.edge_thousandths) / 1000.0;
        Self { centre: cube.centre, rotation: cube.rotation.unpacked(), edge, colour: cube.colour }
    }
}

struct Hit {
    /// Across and down the face, from -1 to 1.
    on_face: Vec2,
    /// The cosine of the light on it.
    facing: f32,
    /// Over the cube's middle, from -1 to 1, times how upright the cube is.
    height: f32,
}

/// Compares the pixels with what `brightness` makes of each ray's first hit. It gives `None` where it cannot say.
fn assert_as_if_traced(
    drawn: &[[u8; 3]],
    solids: &[Solid],
    most_wrong: usize,
    brightness: impl Fn(Hit) -> Option<f32>,
) {
    let world_from_clip = camera(EYE, Vec3::ZERO).clip_from_world.inverse();
    let (mut compared, mut wrong) = (0, 0);
    for (index, pixel) in (0..).zip(drawn) {
        let [x, y] = [index % SIZE[0], index / SIZE[0]].map(|at| (2 * at + 1) as f32);
        let ray =
            world_from_clip.project_point3(Vec3::new(x / SIZE[0] as f32 - 1.0, 1.0 - y / SIZE[1] as f32, 0.5)) - EYE;
        let hits = solids.iter().filter_map(|solid| {
            let [from, along] = [EYE - solid.centre, ray].map(|way| solid.rotation.inverse() * way * 2.0 / solid.edge);
            let [entries, exits] = [-1.0, 1.0].map(|side| (side * along.signum() - from) / along);
            let (range, axis) = (entries.max_element(), entries.max_position());
            let (point, normal) = (from + along * range, solid.rotation * (-along.signum() * Vec3::AXES[axis]));
            let on_face = [[point.z, -point.y], [point.x, point.z], [point.x, -point.y]][axis].into();
            let height = point.y * (solid.rotation * Vec3::Y).y;
            (range < exits.min_element()).then(|| {
                (range, solid.colour, Hit { on_face, facing: normal.dot(TO_LIGHT.normalize()).max(0.0), height })
            })
        });
        let light = match hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, colour, hit)) => {
                brightness(hit).map(|brightness| colour.light(brightness)).inspect(|_| compared += 1)
            }
            None => Some(Vec3::ZERO),
        };
        let expected = light.map(|light| light.to_array().map(|c| (269.025 * c.powf(1.0 / 2.4) - 14.025) as u8));
        wrong += expected.map_or(0, |expected| differing(&[expected], &[*pixel], 4));
    }
    assert!(wrong <= most_wrong && compared > 3000, "{wrong} pixels differ, of {compared} on cubes");
}

/// Turned, overlapping on screen, and level with the eye.
fn cubes() -> Vec<Cube> {
    vec![
        Cube::new(Vec3::new(0.0, EYE.y, 0.0), 1.4, Colour::WHITE, 0),
        Cube::new(Vec3::new(2.4, EYE.y, 0.5), 1.4, Colour::hex(0xff0000), 0),
        Cube::new(Vec3::new(0.4, -1.0, 1.0), 1.6, Colour::hex(0x00ff00), 0),
        Cube::new(Vec3::new(-1.6, -0.4, -1.5), 2.4, Colour::hex(0x0000ff), 0)
            .turned(Quat::from_scaled_axis(Vec3::new(0.5, 0.9, 0.3))),
    ]
}

/// With the only light as fill, so that there is neither glint nor shadow.
fn empty_picture() -> Picture {
    let fill = Light { direction: TO_LIGHT, colour: Vec3::splat(0.6) };
    let lighting = Lighting {
        key: Light { colour: Vec3::ZERO, ..fill },
        fill,
        above: Vec3::splat(0.15),
        below: Vec3::splat(0.15),
    };
    let mut picture =
        Picture { camera: camera(EYE, Vec3::ZERO), background: Colour::BLACK, lighting, ..Picture::default() };
    picture.scenery.look = Look { lighting, bloom: 0.0, spill: 0.0, ..Look::default() };
    picture
}

/// Multisampling changes the pixels of the outlines.
fn most_wrong(quality: Quality) -> usize {
    if quality == Quality::Low { 30 } else { 1100 }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn plain_cubes_look_as_if_ray_traced() {
    let drawn = Bench::new(Quality::Low, false).pixels(&Picture { cubes: cubes(), ..empty_picture() });
    assert_as_if_traced(&drawn, &Vec::from_iter(cubes().iter().map(Solid::from)), 30, |hit| {
        Some(0.25 + 0.75 * hit.facing)
    });
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn the_cubes_of_play_have_the_right_texel_and_light_on_each_face() {
    // Mid grey, but for a darker top left quarter.
    let texel = |index: u32| if index % 160 < 5 && index / 160 < 5 { [51, 0, 0, 255] } else { [128, 0, 0, 255] };
    let art =
        Art { blocks: Bitmap { size: [160, 10], bytes: (0..1600).flat_map(texel).collect() }, ..Scene::new().art() };
    for quality in [Quality::Low, Quality::High] {
        let mut bench = Bench::with(&art, Style { format: Offscreen::FORMAT, quality, surface_detail: true }, SIZE);
        let drawn = bench.pixels(&Picture { cubes: cubes(), ..empty_picture() });
        assert_as_if_traced(&drawn, &Vec::from_iter(cubes().iter().map(Solid::from)), most_wrong(quality) / 2, |hit| {
            let is_flat = hit.on_face.abs().max_element() < 0.74 && hit.on_face.abs().min_element() > 0.06;
            let towards_foot = 0.98 + 0.1 * hit.height;
            is_flat.then_some(
                (0.15 + 0.6 * hit.facing) * towards_foot * if hit.on_face.max_element() < 0.0 { 0.4 } else { 1.0 },
            )
        });
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn loose_cubes_look_as_if_ray_traced() {
    let mut picture = empty_picture();
    (picture.scenery.camera, picture.scenery.cubes) = (Some(picture.camera), cubes());
    for quality in [Quality::Low, Quality::High] {
        let (drawn, solids) =
            (Bench::new(quality, true).pixels(&picture), Vec::from_iter(cubes().iter().map(Solid::from)));
        assert_as_if_traced(&drawn, &solids, most_wrong(quality), |hit| Some(0.15 + 0.6 * hit.facing));
    }
}

/// A turned and scaled heap of many colours across the corner of eight chunks, and the same as separate solids.
fn heap(material: Material) -> (Picture, Vec<Solid>) {
    let mut random = Random::new(3);
    let voxels: Vec<_> = block([-3; 3], [6; 3], Colour::BLACK, 0)
        .map(|voxel| {
            (random.below(5) > 0, Voxel { colour: Colour([0; 4].map(|_| 96 + 53 * random.below(4) as u8)), ..voxel })
        })
        .filter_map(|(is_kept, voxel)| is_kept.then_some(voxel))
        .collect();
    let (edge, rotation) = (0.55, Quat::from_scaled_axis(Vec3::new(0.3, 0.6, 0.1)));
    let world_from_model = Affine3A::from_scale_rotation_translation(Vec3::splat(edge), rotation, Vec3::X * 0.3);
    let centre =
        |voxel: &Voxel| world_from_model.transform_point3(Vec3::from_array(voxel.position.map(f32::from)) + 0.5);
    let solids =
        voxels.iter().map(|voxel| Solid { centre: centre(voxel), rotation, edge, colour: voxel.colour }).collect();
    let mut picture = empty_picture();
    picture.scenery.camera = Some(picture.camera);
    picture.scenery.still.push(Placed { world_from_model, ..placed(voxels, &[material]) });
    (picture, solids)
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_plain_model_looks_like_its_cubes_ray_traced() {
    let (picture, solids) = heap(Material::MATTE);
    for format in [Offscreen::FORMAT, Offscreen::FORMAT.remove_srgb_suffix()] {
        let style = Style { format, quality: Quality::Low, surface_detail: false };
        let drawn = Bench::with(&Scene::new().art(), style, SIZE).pixels(&picture);
        assert_as_if_traced(&drawn, &solids, 60, |hit| Some(0.25 + 0.75 * hit.facing));
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_detailed_model_has_each_cubes_colour_where_that_cube_is() {
    let (mut picture, solids) = heap(Material { grain: 0.0, seams: 0.0, ..Material::glowing(0.6) });
    picture.scenery.look.lighting = bytemuck::Zeroable::zeroed();
    for quality in [Quality::Low, Quality::High] {
        let mut bench = Bench::new(quality, true);
        // Faces are filtered where they meet.
        let brightness = |hit: Hit| (hit.on_face.abs().max_element() < 0.7).then_some(0.6);
        assert_as_if_traced(&bench.pixels(&picture), &solids, most_wrong(Quality::High) + 300, brightness);
        // The higher tier gets it as a moving one.
        std::mem::swap(&mut picture.scenery.still, &mut picture.scenery.moving);
    }
}

/// A cloud of turned cubes from under a pixel to far too large for the compute rasteriser, none touching another.
fn crowd() -> Vec<Cube> {
    let mut random = Random::new(7);
    let mut chance = move || random.below(1000) as f32 / 1000.0;
    let cube = |Voxel { position, .. }| {
        let centre = Vec3::from_array(position.map(f32::from)) + Vec3::new(chance(), chance(), chance()) * 0.3;
        let colour = Colour([0; 4].map(|_| 60 + (chance() * 190.0) as u8));
        Cube::new(centre, 0.08 + 0.3 * chance(), colour, 0).turned(Quat::from_scaled_axis(centre))
    };
    block([-15, -15, -90], [30, 22, 100], Colour::BLACK, 0).step_by(2).map(cube).collect()
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn the_compute_rasteriser_covers_the_pixels_that_the_hardware_does() {
    let (mut bench, cubes) = (Bench::new(Quality::Low, false), crowd());
    let is_computed = |bench: &Bench| matches!(&bench.renderer.frame, Frame::Flat(flat) if flat.compute_raster.as_ref().unwrap().is_active());
    let computed = bench.pixels(&Picture { cubes: cubes.clone(), ..empty_picture() });
    assert!(is_computed(&bench));
    let drawn = bench.pixels(&Picture { interface_cubes: cubes, ..empty_picture() });
    assert!(!is_computed(&bench));
    let wrong = differing(&computed, &drawn, 4);
    assert!(wrong < 100 && differing(&drawn, &vec![[0; 3]; drawn.len()], 0) > 20_000, "{wrong} pixels differ");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_swarm_is_where_its_cubes_would_be_as_loose_ones_and_behind_what_is_nearer() {
    let (mut bench, mut picture, shift) =
        (Bench::new(Quality::High, true), empty_picture(), Vec3::new(3.0, 1.0, -30.0));
    picture.scenery.camera = Some(picture.camera);
    picture.scenery.look.lighting = bytemuck::Zeroable::zeroed();
    picture.scenery.still.push(placed(block([-9, -9, -20], [9, 18, 1], Colour::BLACK, 0), &[]));
    let cubes: Arc<[Cube]> = crowd().into_iter().map(|cube| Cube { glow: 34, colour: Colour::WHITE, ..cube }).collect();
    picture.scenery.cubes = cubes.iter().map(|&cube| Cube { centre: cube.centre + shift, ..cube }).collect();
    let loose = bench.pixels(&picture);
    picture.scenery.cubes.clear();
    picture.scenery.swarm = Some(Swarm { cubes, world_from_swarm: Affine3A::from_translation(shift) });
    let swarm = bench.pixels(&picture);
    // The two are smoothed by different filters. So a pixel that the loose ones cover wholly or not at all must be so for
    // the most part in the swarm.
    let full = loose.iter().max().unwrap()[0];
    let is_covered = |pixel: &[u8; 3]| Colour([pixel[0]; 4]).light(2.0).x > Colour([full; 4]).light(1.0).x;
    let pairs = Vec::from_iter(loose.iter().zip(&swarm).filter(|(pixel, _)| pixel[0] == 0 || pixel[0] + 3 > full));
    let wrong = pairs.iter().filter(|(loose, swarm)| is_covered(loose) != is_covered(swarm)).count();
    assert!(wrong < 300 && pairs.iter().filter(|(_, swarm)| is_covered(swarm)).count() > 2000, "{wrong} pixels differ");
}
