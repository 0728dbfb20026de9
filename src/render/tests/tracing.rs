//! What rays through the volume add to a picture. `medium`, which has none, shows that it is they that do.

use super::{scenery::floor_picture, *};

/// Of the floor, with no light but what the test adds.
fn dark_picture(floor: Material) -> Picture {
    let mut picture = floor_picture(floor);
    (picture.scenery.look.lighting, picture.scenery.look.spill) = (bytemuck::Zeroable::zeroed(), 4.0);
    picture
}

/// For `medium` and for `high`, the pixels that show these points.
fn seen<const N: usize>(picture: &Picture, points: [Vec3; N]) -> [[[u8; 3]; N]; 2] {
    [Quality::Medium, Quality::High].map(|quality| {
        let pixels = Bench::new(quality, true).pixels(picture);
        points.map(|point| pixels[pixel_of(picture.camera, point)])
    })
}

fn screen(x: i16) -> Placed {
    placed(block([x, 0, -9], [1, 8, 18], Colour::BLACK, 0), &[])
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_lamp_casts_a_shadow_of_what_stands_still_and_of_what_moves() {
    let mut picture = dark_picture(Material::MATTE);
    picture.scenery.lamps.push(Lamp { position: Vec3::Y * 4.0, reach: 20.0, colour: Vec3::ONE * 3.0 });
    picture.scenery.still.push(screen(5));
    picture.scenery.moving.push(screen(-6));
    let [plain, traced] = seen(&picture, [Vec3::X * 10.0, Vec3::X * -10.0, Vec3::Z * 10.0]);
    assert!(plain.iter().all(|pixel| pixel[0] > 90), "{plain:?}");
    assert!(traced[0][0] < 15 && traced[1][0] < 15 && traced[2][0].abs_diff(plain[2][0]) < 4, "{traced:?}");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_glowing_cube_of_play_spills_its_colour_but_not_through_a_wall() {
    let mut picture = dark_picture(Material::MATTE);
    picture.cubes.push(Cube::new(Vec3::Y * 2.0, 2.0, Colour::hex(0x00ff00), 0).glowing(0.5));
    picture.scenery.still.push(screen(2));
    let [plain, traced] = seen(&picture, [Vec3::X * -4.5, Vec3::X * 4.5]);
    assert_eq!(plain, [[0; 3]; 2]);
    assert!(traced[0][1] > 50 && traced[0][0] < 10 && traced[1][1] < 10, "{traced:?}");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_cube_that_has_gone_leaves_no_light_in_the_finished_picture() {
    let (mut bench, mut picture) = (Bench::new(Quality::High, true), dark_picture(Material::MATTE));
    picture.cubes.push(Cube::new(Vec3::Y * 2.0, 2.0, Colour::hex(0x00ff00), 0).glowing(0.5));
    let beside = pixel_of(picture.camera, Vec3::X * -3.0);
    let lit = bench.pixels(&picture)[beside];
    picture.cubes.clear();
    while bench.draw(&picture).is_unfinished {}
    let [lit, left] = [lit, bench.read()[beside]].map(|[_, green, _]| Colour([green; 4]).light(1.0).x);
    assert!(lit > 0.05 && left < 0.1 * lit, "{left} of {lit}");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_glossy_face_at_any_height_mirrors_what_is_on_screen_and_what_is_not() {
    let mut picture = dark_picture(Material { gloss: 1.0, mirror: 1.0, ..Material::MATTE });
    picture.scenery.look.spill = 0.0;
    let lamp = |low, colour| placed(block(low, [4; 3], Colour::hex(colour), 0), &[Material::glowing(1.0)]);
    picture.scenery.still.extend([lamp([4, 3, 0], 0xff0000), lamp([-11, 26, -40], 0x0000ff)]);
    assert!(picture.camera.clip_from_world.project_point3(Vec3::new(-9.0, 26.0, -40.0)).y > 1.0);
    let [plain, traced] = seen(&picture, [Vec3::new(6.0, -5.0, 4.0), Vec3::new(-9.0, -28.0, -37.0), Vec3::ZERO]);
    assert_eq!(plain, [[0; 3]; 3]);
    assert!(traced[0][0] > 150 && traced[1][2] > 150 && traced[0][2].max(traced[1][0]) < 10, "{traced:?}");
    assert_eq!(traced[2], [0; 3]);
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_roof_that_is_out_of_sight_stops_the_suns_shafts() {
    let mut picture = Picture { camera: camera(Vec3::Z * 30.0, Vec3::ZERO), ..Picture::default() };
    picture.scenery.camera = Some(picture.camera);
    let look = &mut picture.scenery.look;
    (look.lighting, look.bloom, look.haze.density) = (bytemuck::Zeroable::zeroed(), 0.0, 0.003);
    look.sky.sun =
        Sun { direction: Vec3::new(0.0, 1.0, -1.0), glow: Vec3::splat(4.0), glow_radius: 0.01, ..look.sky.sun };
    // Over the left half of the view.
    let world_from_model = Affine3A::from_scale(Vec3::splat(4.0));
    picture
        .scenery
        .still
        .push(Placed { world_from_model, ..placed(block([-30, 20, -70], [30, 1, 70], Colour::BLACK, 0), &[]) });
    let [plain, traced] = [Quality::Medium, Quality::High].map(|quality| {
        let pixels = Bench::new(quality, true).pixels(&picture);
        let row = &pixels[(SIZE[0] * SIZE[1] / 2) as usize..][..SIZE[0] as usize];
        [&row[20..140], &row[180..300]].map(|half| half.iter().map(|pixel| usize::from(pixel[0])).sum::<usize>() / 120)
    });
    assert!(plain == [0; 2] && traced[0] < 5 && traced[1] > 40, "{plain:?} {traced:?}");
}
