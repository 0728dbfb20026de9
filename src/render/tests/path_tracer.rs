//! A plain path tracer of boxes, which shares nothing with the renderer, and how close the traced tiers come to it.

use glam::Quat;

use super::*;
use crate::rules::Random;

const SIDE: [u32; 2] = [128, 96];
const SAMPLES: u32 = 256;
const BOUNCES: u32 = 4;
/// The edge of the models' cubes. They are small, since the darkening of creases is one cube wide and not physical.
const CUBE: f32 = 0.25;
const SKY: f32 = 0.25;
const KEY: Light = Light { direction: Vec3::new(0.5, 0.8, 0.33), colour: Vec3::new(0.55, 0.5, 0.45) };
const LAMP: Lamp = Lamp { position: Vec3::new(3.0, 3.0, -4.0), reach: 12.0, colour: Vec3::new(0.4, 0.7, 1.2) };

struct Box {
    low: Vec3,
    high: Vec3,
    colour: Colour,
    emission: f32,
}

/// A yard with coloured walls, half a roof, a pillar beside the lamp, and a block that glows.
fn yard() -> [Box; 7] {
    [
        ([-8, -1, -8], [8, 0, 8], 0xd0d0d0, 0.0),
        ([-8, 0, -8], [8, 8, -7], 0xd0d0d0, 0.0),
        ([-8, 0, -7], [-7, 8, 8], 0xe03030, 0.0),
        ([7, 0, -7], [8, 5, 8], 0x30d040, 0.0),
        ([-7, 7, -7], [8, 8, -2], 0xd0d0d0, 0.0),
        ([-1, 0, -5], [1, 6, -3], 0xd0d0d0, 0.0),
        ([-5, 0, -4], [-3, 2, -2], 0xffb040, 0.75),
    ]
    .map(|(low, high, rgb, emission): ([i16; 3], [i16; 3], _, _)| {
        let [low, high] = [low, high].map(|corner| Vec3::from_array(corner.map(f32::from)));
        Box { low, high, colour: Colour::hex(rgb), emission }
    })
}

/// The range, the normal and the box.
fn first_hit(boxes: &[Box], origin: Vec3, direction: Vec3) -> Option<(f32, Vec3, &Box)> {
    let hits = boxes.iter().filter_map(|one| {
        let [to_low, to_high] = [one.low, one.high].map(|corner| (corner - origin) / direction);
        let entries = to_low.min(to_high);
        let (range, normal) = (entries.max_element(), -direction.signum() * Vec3::AXES[entries.max_position()]);
        (range > 0.0 && range < to_low.max(to_high).min_element()).then_some((range, normal, one))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

fn radiance(boxes: &[Box], origin: Vec3, direction: Vec3, bounces: u32, chance: &mut dyn FnMut() -> f32) -> Vec3 {
    let Some((range, normal, hit)) = first_hit(boxes, origin, direction) else { return Vec3::splat(SKY) };
    let point = origin + direction * range + normal * 1e-3;
    let direct = |way: Vec3, reach: f32| match first_hit(boxes, point, way) {
        Some((range, ..)) if range < reach => 0.0,
        _ => normal.dot(way).max(0.0),
    };
    let (to_lamp, lamp_range) = (LAMP.position - point).normalize_and_length();
    let mut light = KEY.colour * direct(KEY.direction.normalize(), f32::MAX)
        + LAMP.colour * (1.0 - lamp_range / LAMP.reach).max(0.0).powi(2) * direct(to_lamp, lamp_range);
    if bounces > 0 {
        let (radius, (across, up)) = (chance().sqrt(), normal.any_orthonormal_pair());
        let disc = Vec2::from_angle(std::f32::consts::TAU * chance()) * radius;
        let next = across * disc.x + up * disc.y + normal * (1.0 - radius * radius).sqrt();
        light += radiance(boxes, point, next, bounces - 1, chance);
    }
    hit.colour.light(1.0) * (light + hit.emission)
}

/// In sRGB levels, and `None` where a pixel is not wholly on the boxes.
fn reference(boxes: &[Box], camera: Camera) -> Vec<Option<Vec3>> {
    let (eye, world_from_clip) = (camera.eye.truncate(), camera.clip_from_world.inverse());
    let mut random = Random::new(5);
    let mut chance = move || (random.below(1 << 16) as f32 + 0.5) / 65536.0;
    let pixel = |index: u32| {
        let mut sum = Vec3::ZERO;
        for _ in 0..SAMPLES {
            let at = Vec2::new((index % SIDE[0]) as f32 + chance(), (index / SIDE[0]) as f32 + chance());
            let clip = (at / Vec2::from_array(SIDE.map(|side| side as f32)) - 0.5) * Vec2::new(2.0, -2.0);
            let ray = (world_from_clip.project_point3(clip.extend(0.9)) - eye).normalize();
            first_hit(boxes, eye, ray)?;
            sum += radiance(boxes, eye, ray, BOUNCES, &mut chance);
        }
        Some((sum / SAMPLES as f32).map(|light| (269.025 * light.powf(1.0 / 2.4) - 14.025).clamp(0.0, 255.0)))
    };
    (0..SIDE[0] * SIDE[1]).map(pixel).collect()
}

/// Each box is a model of its own, so that nothing that is baked knows of another. All of it is turned by `turn`.
fn picture_of(boxes: &[Box], eye: Vec3, target: Vec3, turn: Quat) -> Picture {
    let camera = camera(turn * eye, turn * target);
    let mut picture = Picture { camera: Camera { focal_px: camera.focal_px * 0.4, ..camera }, ..Picture::default() };
    let scenery = &mut picture.scenery;
    scenery.camera = Some(picture.camera);
    scenery.still.extend(boxes.iter().map(|one| {
        let [low, size] = [one.low, one.high - one.low].map(|part| (part / CUBE).to_array().map(|cubes| cubes as i16));
        let material = Material { grain: 0.0, seams: 0.0, ..Material::glowing(one.emission) };
        let world_from_model = Affine3A::from_scale_rotation_translation(Vec3::splat(CUBE), turn, Vec3::ZERO);
        Placed { world_from_model, ..placed(block(low, size, one.colour, 0), &[material]) }
    }));
    scenery.lamps.push(Lamp { position: turn * LAMP.position, ..LAMP });
    let (sky, key) = (Vec3::splat(SKY), Light { direction: turn * KEY.direction, ..KEY });
    let lighting = Lighting { key, above: sky, below: sky, ..bytemuck::Zeroable::zeroed() };
    // At this spill, what glows lights its surroundings by just what it shows.
    scenery.look = Look { lighting, shadow_radius: 20.0, bloom: 0.0, spill: 0.5, ..Look::default() };
    picture
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn ultra_comes_close_to_a_path_tracer_and_closer_than_the_tiers_without_a_bounce() {
    let (boxes, eye, target) = (yard(), Vec3::new(1.0, 6.0, 16.0), Vec3::new(0.0, 2.5, -3.0));
    let expected = reference(&boxes, camera(eye, target));
    let mut benches = [Quality::Medium, Quality::High, Quality::Ultra].map(|quality| {
        Bench::with(&Scene::new().art(), Style { format: Offscreen::FORMAT, quality, surface_detail: true }, SIDE)
    });
    // In line with the volume's cells, and across them as the stages are.
    for yaw in [0.0, 0.4] {
        let picture = picture_of(&boxes, eye, target, Quat::from_rotation_y(yaw));
        let [medium, high, ultra] = benches.each_mut().map(|bench| {
            let pairs = bench.pixels(&picture).into_iter().zip(&expected);
            let errors = Vec::from_iter(pairs.filter_map(|(drawn, expected)| {
                Some((Vec3::from_array(drawn.map(f32::from)) - (*expected)?).abs().element_sum() / 3.0)
            }));
            assert!(errors.len() > 8000);
            errors.iter().sum::<f32>() / errors.len() as f32
        });
        println!("turned by {yaw}, the mean error in levels: medium {medium:.1}, high {high:.1}, ultra {ultra:.1}");
        assert!(ultra < 7.0 && ultra < 0.8 * high.min(medium), "{medium} {high} {ultra}");
    }
}
