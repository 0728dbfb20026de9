//! What only pixels can show about light and layers.

use super::*;

fn brightness(pixel: [u8; 3]) -> u32 {
    pixel.map(u32::from).iter().sum()
}

/// A pale floor under a light from straight above.
pub fn floor_picture(floor: Material) -> Picture {
    let mut picture = Picture { camera: camera(Vec3::new(0.0, 14.0, 30.0), Vec3::Y * 2.0), ..Picture::default() };
    picture.scenery.camera = Some(picture.camera);
    picture.scenery.still.push(placed(
        block([-30, -1, -30], [60, 1, 60], Colour::hex(0xc0c0c0), 0),
        &[Material { grain: 0.0, seams: 0.0, ..floor }],
    ));
    picture.scenery.look.lighting.key = Light { direction: Vec3::Y, colour: Vec3::splat(0.8) };
    (picture.scenery.look.shadow_radius, picture.scenery.look.bloom) = (80.0, 0.0);
    picture
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn no_scenery_hides_a_cube_of_play_however_near_it_stands() {
    let mut picture = busy_picture();
    picture.scenery.look.bloom = 0.0;
    let on_cube = pixel_of(picture.camera, picture.cubes[1].centre);
    let mut blocked = picture.clone();
    let screen = || placed(block([-20, 0, 20], [50, 30, 1], Colour::WHITE, 0), &[]);
    blocked.scenery.still.push(screen());
    blocked.scenery.moving.push(screen());
    blocked.scenery.cubes.push(Cube::new(Vec3::new(5.0, 8.0, 24.0), 6.0, Colour::WHITE, 0));
    blocked.scenery.emitters[0] = Emitter {
        centre: Vec3::new(5.0, 15.0, 28.0),
        half_size: Vec3::ONE,
        size: [9.0; 2],
        ..blocked.scenery.emitters[0]
    };
    for quality in QUALITIES {
        let mut bench = Bench::new(quality, true);
        let (clear, hidden) = (bench.pixels(&picture), bench.pixels(&blocked));
        assert!(clear[on_cube] == hidden[on_cube] && clear[on_cube][2] > 150, "{quality:?}");
        assert!(differing(&clear, &hidden, 20) > clear.len() / 2, "{quality:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_shadow_lies_under_what_casts_it_and_softens_with_height() {
    let mut bench = Bench::new(Quality::Medium, true);
    let [low, high] = [6.0, 60.0].map(|height| {
        let mut picture = floor_picture(Material::MATTE);
        picture.cubes.push(Cube::new(Vec3::new(0.0, height, 0.0), 3.0, Colour::WHITE, 0));
        picture.camera = camera(Vec3::new(0.0, 3.0, 8.0), Vec3::ZERO);
        picture.scenery.camera = Some(picture.camera);
        let pixels = bench.pixels(&picture);
        let row = &pixels[pixel_of(picture.camera, Vec3::ZERO)..pixel_of(picture.camera, Vec3::X * 3.0)];
        let [dark, lit] = [row[0], row[row.len() - 1]].map(brightness);
        assert!(2 * dark < lit, "{dark} {lit}");
        row.iter().filter(|&&pixel| (dark + 20..lit - 20).contains(&brightness(pixel))).count()
    });
    assert!(high > low + 3, "penumbras of {low} and {high} pixels");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn water_mirrors_what_stands_over_it_and_not_what_lies_under_it() {
    let mut picture = floor_picture(Material { mirror: 1.0, ..Material::MATTE });
    picture.scenery.look.lighting = bytemuck::Zeroable::zeroed();
    picture.scenery.look.water.mirror = 1.0;
    let lamp = |low, colour| placed(block(low, [3; 3], Colour::hex(colour), 0), &[Material::glowing(1.0)]);
    picture.scenery.still.extend([lamp([4, 3, 0], 0xff0000), lamp([-7, -6, 0], 0x00ff00)]);
    for quality in QUALITIES {
        let pixels = Bench::new(quality, true).pixels(&picture);
        let [red, green, blue] = pixels[pixel_of(picture.camera, Vec3::new(5.5, -4.5, 1.5))];
        assert!(red > 150 && green < 20 && blue < 20 && pixels.iter().all(|pixel| pixel[1] < 40), "{quality:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_wave_lights_the_ring_that_it_has_reached_at_every_tier() {
    let mut picture = floor_picture(Material::MATTE);
    picture.scenery.look.lighting.key.colour *= 0.1;
    for quality in QUALITIES {
        let mut bench = Bench::new(quality, true);
        picture.scenery.mood.waves.clear();
        let calm = bench.pixels(&picture);
        picture.scenery.mood.waves.push(Wave { centre: Vec3::ZERO, radius: 9.0, colour: Vec3::ONE, width: 5.0 });
        let waved = bench.pixels(&picture);
        let gains = [1.5, 7.5, 11.5]
            .map(|x| pixel_of(picture.camera, Vec3::new(x, 0.0, 0.5)))
            .map(|at| brightness(waved[at]).abs_diff(brightness(calm[at])));
        assert!(gains[0] < 6 && gains[1] > 90 && gains[2] < 6, "{quality:?}: {gains:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_picture_does_not_depend_on_those_drawn_before_it() {
    let picture = busy_picture();
    let changes: [fn(&mut Scenery); 6] = [
        |scenery| scenery.camera = Some(camera(Vec3::new(-30.0, 4.0, -60.0), Vec3::Y * 9.0)),
        |scenery| scenery.look.exposure = 0.4,
        |scenery| scenery.still[0].world_from_model.translation.z += 20.0,
        |scenery| scenery.shades.push(Shade { half_size_px: Vec2::splat(200.0), strength: 0.7, ..Shade::default() }),
        |scenery| scenery.mood.tint.x = 0.2,
        |scenery| (scenery.seconds, scenery.emitters[0].seconds) = (7.3, 7.3),
    ];
    for quality in [Quality::Low, Quality::High] {
        let mut bench = Bench::new(quality, true);
        let first = bench.pixels(&picture);
        for (index, change) in changes.into_iter().enumerate() {
            let mut other = picture.clone();
            change(&mut other.scenery);
            assert!(differing(&first, &bench.pixels(&other), 4) > 300, "{quality:?} ignores change {index}");
            // Where two patches overlap in one plane, the order that they were chosen in decides which shows.
            assert!(differing(&first, &bench.pixels(&picture), 4) < 10, "{quality:?} remembers change {index}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn the_pieces_keep_their_hues_however_bright_the_light() {
    let colours = [0x00e0f8, 0xffdc00, 0xb030fc, 0x24e024, 0xfc1828, 0x2058ff, 0xff8400].map(Colour::hex);
    let mut picture = Picture { camera: camera(Vec3::Z * 14.0, Vec3::ZERO), ..Picture::default() };
    picture.cubes.extend((0..7).map(|x| Cube::new(Vec3::X * (x as f32 * 1.7 - 5.1), 1.0, colours[x], 11)));
    for quality in [Quality::Low, Quality::High] {
        let mut bench = Bench::new(quality, true);
        for strength in [0.5, 1.0, 2.5] {
            let ambient = Vec3::splat(strength);
            picture.lighting = Lighting { above: ambient, below: ambient, ..bytemuck::Zeroable::zeroed() };
            let pixels = bench.pixels(&picture);
            for cube in &picture.cubes {
                let [red, green, blue] = pixels[pixel_of(picture.camera, cube.centre)];
                let [shown, own] = [Colour([red, green, blue, 255]), cube.colour].map(|colour| colour.light(1.0));
                let [shown, own] = [shown, own].map(|light| (light - light.min_element()).normalize());
                assert!(shown.distance(own) < 0.06, "{quality:?} at {strength}: {shown} for {own}");
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_background_cache_that_is_spread_over_frames_ends_up_the_same_and_the_last_one_stays_meanwhile() {
    let (mut whole, mut picture) = (Bench::new(Quality::Low, true), busy_picture());
    let mut spread = Bench::pretending(Quality::Low, true, |gpu| gpu.quirks.spreads_background_cache = true);
    picture.scenery.emitters.clear();
    picture.scenery.cubes.clear();
    spread.renderer.prepare_for_play();
    let mut meanwhile = whole.pixels(&Picture { scenery: Scenery::default(), ..picture.clone() });
    for exposure in [1.0, 0.3] {
        picture.scenery.look.exposure = exposure;
        assert!(spread.frame(&picture) == meanwhile);
        let frames = (0..200).take_while(|_| spread.draw(&picture).is_unfinished).count();
        meanwhile = spread.frame(&picture);
        assert!((30..100).contains(&frames) && meanwhile == whole.pixels(&picture), "after {frames} frames");
    }
}
