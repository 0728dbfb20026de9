//! Runs of frames: what the history smooths, and what it must not keep.

use super::{scenery::floor_picture, *};
use crate::{
    profile::modes::Mode,
    ui::headless::{self, Shot},
    world::{Place, voxels::StageChoice},
};

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_cube_of_play_leaves_no_trace_and_is_as_sharp_at_any_scale() {
    let mut picture = floor_picture(Material::MATTE);
    // From the side, so that its shadow is out of sight.
    picture.scenery.look.lighting.key.direction = Vec3::new(1.0, 0.1, 0.0);
    picture.quads = busy_picture().quads;
    let mut bench = Bench::new(Quality::Medium, true);
    let cube = |x| vec![Cube::new(Vec3::new(x, 8.0, 10.0), 2.0, Colour::hex(0xff0000), 0)];
    let [full, least] = [1.0, MIN_SCALE].map(|scale| {
        bench.renderer.set_scale(scale);
        picture.cubes = cube(-3.0);
        let before = bench.pixels(&picture);
        picture.cubes = cube(3.0);
        let after = bench.frame(&picture);
        let reds = |pixels: &[[u8; 3]], columns: std::ops::Range<usize>| {
            let is_red = |&(index, [red, green, _]): &(usize, [u8; 3])| {
                columns.contains(&(index % SIZE[0] as usize)) && red > green.saturating_add(60)
            };
            Vec::from_iter(pixels.iter().copied().enumerate().filter(is_red))
        };
        assert!(reds(&before, 0..160).len() > 700 && reds(&after, 0..160).is_empty(), "at {scale}");
        reds(&after, 160..320).into_iter().map(|(_, pixel)| pixel).collect::<Vec<_>>()
    });
    assert!(full.len() > 700 && full.len().abs_diff(least.len()) < 10);
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_model_that_moves_keeps_its_pattern_and_leaves_no_trail() {
    let mut picture = floor_picture(Material::MATTE);
    let chequered = block([-3, 4, 0], [6, 6, 1], Colour::WHITE, 0).map(|voxel| Voxel {
        colour: Colour::hex(if (voxel.position[0] + voxel.position[1]) % 2 == 0 { 0xff2020 } else { 0x2020ff }),
        ..voxel
    });
    picture.scenery.moving.push(placed(chequered, &[Material::glowing(0.6)]));
    picture.scenery.look.lighting.key.direction = Vec3::new(1.0, 0.02, 0.0);
    let mut bench = Bench::new(Quality::Medium, true);
    let mut moving = Vec::new();
    for frame in 0..30 {
        picture.scenery.moving[0].world_from_model.translation.x = 0.23 * frame as f32 - 4.0;
        moving = bench.frame(&picture);
    }
    let wrong = differing(&moving, &bench.pixels(&picture), 60);
    assert!(wrong < 60, "{wrong} pixels are not as they are at rest");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn at_half_the_scale_many_frames_show_more_of_the_full_picture_than_one() {
    let (mut bench, mut picture) = (Bench::new(Quality::Medium, true), busy_picture());
    // These two are not accumulated at the scale's size.
    picture.scenery.emitters.clear();
    picture.scenery.look.water.mirror = 0.0;
    let full = bench.pixels(&picture);
    let mut bench = Bench::new(Quality::Medium, true);
    bench.renderer.set_scale(0.5);
    let [first, converged] = [bench.frame(&picture), bench.pixels(&picture)].map(|half| differing(&full, &half, 24));
    assert!(converged > 0 && 3 * converged < 2 * first, "{first} pixels differ at first, and then {converged}");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_picture_that_has_converged_stays_as_it_is_and_draws_no_model() {
    let (mut bench, picture) = (Bench::new(Quality::High, true), busy_picture());
    let (first, converged) = (bench.draw(&picture), bench.pixels(&picture));
    let later = bench.draw(&picture);
    assert!(first.is_unfinished && !later.is_unfinished && later.passes + 8 < first.passes);
    assert!(bench.frame(&picture) == converged && later.is_repeat && !first.is_repeat);
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn the_planets_rings_do_not_sparkle() {
    const SIZE: [u32; 2] = [960, 540];
    let (mut scene, mut app) = (Scene::new(), headless::app(Default::default(), Default::default(), 1));
    app.go_to_shot(Shot::Game, Mode::ZEN, None).unwrap();
    scene.stages.choose(StageChoice::Place(Place::Station));
    scene.stages.build_and_wait(Quality::Ultra);
    let style = Style { format: Offscreen::FORMAT, quality: Quality::Ultra, surface_detail: true };
    let mut bench = Bench::with(&scene.art(), style, SIZE);
    let mut frames = Vec::new();
    for _ in 0..20 {
        app.let_time_pass(17);
        scene.build(&app, None, SIZE);
        scene.picture.scenery.emitters.clear();
        frames.push(bench.frame(&scene.picture));
    }
    let [with, without] = [(); 2].map(|()| {
        let first = Bench::with(&scene.art(), style, SIZE).frame(&scene.picture);
        scene.picture.scenery.swarm = None;
        first
    });
    let on_rings = (0..with.len()).filter(|&index| differing(&with[index..=index], &without[index..=index], 24) > 0);
    let (before, after): (Vec<_>, Vec<_>) = on_rings.map(|index| (frames[18][index], frames[19][index])).unzip();
    let jumps = differing(&before, &after, 32);
    println!("{jumps} of the rings' {} pixels jump", before.len());
    assert!(before.len() > 3000 && 200 * jumps < before.len(), "{jumps} of {}", before.len());
}
