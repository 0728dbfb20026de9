use super::*;
use crate::{
    allocations,
    profile::{input::Key, modes::Mode},
    render::{
        Quality,
        picture::{Picture, Placed},
    },
    rules::pit::{Action, Game, Set, Setup, Size, Stack},
    ui::{
        headless::{PitShot, Shot},
        scene::Scene,
        tests::Tester,
    },
    world::{
        pit::{eye::point, site::world_from_pit},
        stage::Blueprint,
        voxels::{self, StageChoice},
    },
};

const HD: [u32; 2] = [1280, 720];

fn scene_in(choice: StageChoice) -> Scene {
    let mut scene = Scene::new();
    scene.stages.choose(choice);
    scene.stages.build_and_wait(Quality::Low);
    scene
}

/// It is the quickest to build.
fn plain() -> StageChoice {
    let model = voxels::Model { frames: vec![vec![([0; 3], 1)]], size: [1; 3], palette: [Default::default(); 256] };
    StageChoice::Model(model.into())
}

fn in_pit(size: Size) -> Tester {
    let mut tester = Tester::new();
    tester.app.show_pit(Game::new(Setup { practice: true, ..Setup::new(size, Set::Flat) }));
    tester
}

fn at_shot(shot: PitShot) -> Tester {
    let mut tester = Tester::new();
    tester.app.go_to_shot(Shot::Pit(shot), Mode::PIT, None).unwrap();
    tester
}

fn frame<'a>(scene: &'a mut Scene, tester: &Tester) -> &'a Picture {
    scene.build(&tester.app, None, HD);
    &scene.picture
}

/// The first point of any model on the way from `from` to `to`.
fn first_hit(models: &[Placed], from: Vec3, to: Vec3) -> Option<Vec3> {
    let mut nearest = f32::MAX;
    for Placed { model, world_from_model, .. } in models {
        let [start, end] = [from, to].map(|at| world_from_model.inverse().transform_point3(at));
        let enters = |low: Vec3, high: Vec3| {
            let [a, b] = [low - 1e-3, high + 1e-3].map(|corner| (corner - start) / (end - start));
            Some(a.min(b).max_element().max(0.0)).filter(|&share| share <= a.max(b).min_element().min(1.0))
        };
        for cluster in model.clusters.iter().filter(|cluster| enters(cluster.low, cluster.high).is_some()) {
            for patch in &model.patches[cluster.first_patch as usize..][..cluster.patches.into()] {
                let axis = usize::from(patch.side / 2);
                let low = Vec3::from(patch.cube.map(f32::from)) + Vec3::AXES[axis] * f32::from(patch.side % 2);
                let [across, up] = [0, 1].map(|it| Vec3::AXES[(axis + 1 + it) % 3] * f32::from(patch.size[it]));
                nearest = nearest.min(enters(low, low + across + up).unwrap_or(f32::MAX));
            }
        }
    }
    (nearest <= 1.0).then(|| from.lerp(to, nearest))
}

#[test]
fn play_and_scenery_share_one_camera_and_the_shaft_goes_down() {
    let (mut scene, mut tester) = (scene_in(plain()), in_pit("4x6x9".parse().unwrap()));
    let Picture { camera, .. } = frame(&mut scene, &tester);
    assert!(camera.eye.truncate().xz().length() < 1e-4 && camera.eye.y > 9.0, "{}", camera.eye);
    for key in [Key::KeyJ, Key::KeyV, Key::KeyB, Key::KeyK] {
        for ms in [40, 600] {
            let Picture { camera, scenery, .. } = frame(&mut scene, tester.down(key).wait(ms));
            assert_eq!(scenery.camera, Some(*camera), "{key:?}");
        }
        tester.up(key);
    }
}

#[test]
fn no_stage_comes_between_the_eye_and_a_cell() {
    for choice in Place::ALL.map(StageChoice::Place).into_iter().chain([plain()]) {
        let mut scene = scene_in(choice);
        for size in ["3x3x6", "5x5x12", "7x3x18", "7x7x6"].map(|size| size.parse().unwrap()) {
            let (mut tester, mut quarters) = (in_pit(size), 0);
            for key in [Key::KeyM, Key::KeyJ, Key::KeyI, Key::KeyB, Key::KeyV, Key::KeyB, Key::KeyB] {
                let Picture { camera, scenery, .. } = frame(&mut scene, tester.down(key).wait(700));
                quarters += usize::from(key == Key::KeyB);
                for index in 0..27 {
                    let share = Vec3::from([1, 3, 9].map(|step| (index / step % 3) as f32 / 2.0));
                    let cell =
                        world_from_pit(size, quarters).transform_point3(0.5 + share * (point(size.extent()) - 1.0));
                    let hit = first_hit(&scenery.still, camera.eye.truncate(), cell);
                    assert_eq!(hit, None, "{:?}, {size:?} with {key:?}, towards {cell}", scene.stages.place);
                }
                tester.up(key);
            }
        }
    }
}

#[test]
fn the_kerb_and_the_walls_close_round_a_pit_of_any_size() {
    let mut scene = scene_in(plain());
    for (width, depth) in (3..=7).flat_map(|width| (3..=7).map(move |depth| (width, depth))) {
        let height = 6 + (width * depth) % 13;
        let mut tester = in_pit(format!("{width}x{depth}x{height}").parse().unwrap());
        let mut extent = vec3(width as f32, height as f32, depth as f32);
        for _ in 0..(width + 2 * depth) % 4 {
            tester.tap(&[Key::KeyB]).wait(700);
            extent = extent.zyx();
        }
        let site = Site { extent, ..Site::default() };
        let still = &frame(&mut scene, &tester).scenery.still;
        for (side, out) in OUTWARDS.into_iter().enumerate() {
            let (way, length) = site.along(side);
            for lip in (0..length as u32).map(|column| site.lip(side) + way * (column as f32 + 0.5 - length / 2.0)) {
                let kerb = lip + out * 0.1;
                let top = first_hit(still, kerb + Vec3::Y, kerb - Vec3::Y).map(|hit| hit.y - lip.y);
                assert!(
                    top.is_some_and(|top| (top - KERB.y * site.scale()).abs() < 0.01),
                    "{extent}: {top:?} at {lip}"
                );
                for wall in [0.5, extent.y - 0.5].map(|y| lip.with_y(y)) {
                    let hit = first_hit(still, wall - out, wall + out);
                    assert!(hit.is_some_and(|hit| hit.distance(wall) < 0.01), "{extent}: {hit:?} for {wall}");
                }
            }
        }
    }
}

#[test]
fn a_cleared_layer_lands_outside_the_pit_unless_motion_is_reduced() {
    let mut scene = scene_in(plain());
    for (is_from_side, is_reduced) in [(false, false), (true, false), (false, true)] {
        let mut tester = Tester::new();
        tester.app.shared.settings.video.pit_from_side = is_from_side;
        tester.app.shared.settings.accessibility.reduced_motion = is_reduced;
        tester.app.go_to_shot(Shot::Pit(PitShot::Clear), Mode::PIT, None).unwrap();
        let scenery = &frame(&mut scene, tester.wait(2200)).scenery;
        assert_eq!(scenery.cubes.len(), if is_reduced { 0 } else { 25 });
        for cube in &scenery.cubes {
            let ground =
                first_hit(&scenery.still, cube.centre, cube.centre - Vec3::Y).expect("there is ground under it");
            let gap = cube.centre.y - f32::from(cube.edge_thousandths) / 2000.0 - ground.y;
            assert!(gap.abs() < 0.01 && cube.centre.xz().abs().max_element() > HALF, "{cube:?} is {gap} up");
        }
        assert_eq!(scenery.cubes.iter().any(|cube| cube.centre.y < 1.0), is_from_side);
        assert!(frame(&mut scene, tester.wait(1300)).scenery.cubes.is_empty());
    }
}

#[test]
fn play_a_tilt_a_walk_and_a_pause_leave_what_the_lowest_tier_reuses_alone_and_allocate_nothing() {
    let (mut scene, mut tester) = (scene_in(plain()), at_shot(PitShot::Emptied));
    let first = frame(&mut scene, &tester).scenery.clone();
    scene.stages.build_in_background(Quality::Low);
    tester.wait(800);
    for key in [Key::Space, Key::KeyJ, Key::KeyB, Key::KeyP] {
        tester.down(key);
        for _ in 0..20 {
            tester.wait(40);
            let before = allocations::so_far();
            let Picture { camera: seen_from, scenery, .. } = frame(&mut scene, &tester);
            assert_eq!(allocations::so_far(), before);
            let Scenery { camera, look, still, shades, mood, .. } = scenery;
            assert!(
                (camera, look, still, shades) == (&first.camera, &first.look, &first.still, &first.shades),
                "{key:?}"
            );
            let apart = seen_from.eye.distance(camera.unwrap().eye);
            assert!(apart < 0.5 || mood.veil == 1.0, "{key:?}");
        }
        tester.up(key);
    }
    assert_eq!(scene.picture.scenery.mood.veil, 0.0);
}

#[test]
fn an_image_that_lags_behind_the_camera_is_not_shown() {
    let (mut scene, mut tester) = (scene_in(plain()), in_pit("5x5x12".parse().unwrap()));
    frame(&mut scene, &tester);
    scene.stages.build_in_background(Quality::Low);
    let veils = [false, true, false].map(|is_lagging| {
        scene.stages.is_lagging = is_lagging;
        frame(&mut scene, tester.wait(800)).scenery.mood.veil
    });
    assert_eq!(veils, [0.0, 1.0, 0.0]);
}

#[test]
fn sparks_greet_two_layers_at_once_and_a_fountain_an_emptied_pit() {
    use Action::*;
    const RING: &str = "XXX/X.X/XXX";
    let mut scene = scene_in(plain());
    let mut after = |layers: &[&str]| {
        let (size, mut tester) = ("3x3x10".parse().unwrap(), Tester::new());
        let (stack, queue) = (Stack::from_text(size, layers).unwrap(), vec!["I2".parse().unwrap(); 2]);
        let mut game = Game::new(Setup { stack, queue, ..Setup::new(size, Set::Extended) });
        // Upright, and over the middle.
        [TipFar, Left, Left, Near, Near, Right, Far].into_iter().for_each(|action| game.act(action));
        assert!(game.ghost().is_some_and(|ghost| ghost.cells().eq([[1, 1, 0], [1, 1, 1]])));
        tester.app.show_pit(game);
        let scenery = &frame(&mut scene, tester.tap(&[Key::Space]).wait(1000)).scenery;
        assert!(scenery.mood.glow == 1.0 && scenery.mood.tint.max_element() < 1.0, "the crown outshines the blocks");
        let at_corners = scenery.emitters.iter().filter(|emitter| emitter.centre.abs().xz() == Vec2::splat(1.5));
        (at_corners.count(), scenery.cubes.len())
    };
    assert_eq!(after(&[RING]), (0, 9));
    assert_eq!(after(&["X../.../...", RING, RING]), (4, 18));
    assert!(after(&[RING, RING]).1 > 100);
}

#[test]
fn quick_taps_of_a_tilt_do_not_make_the_cached_stage_flash() {
    let (mut scene, mut tester) = (scene_in(plain()), in_pit("5x5x12".parse().unwrap()));
    frame(&mut scene, &tester);
    scene.stages.build_in_background(Quality::Low);
    for _ in 0..3 {
        frame(&mut scene, tester.down(Key::KeyJ).wait(30));
        tester.up(Key::KeyJ);
        let veils = [(); 30].map(|()| frame(&mut scene, tester.wait(10)).scenery.mood.veil);
        assert!(veils.iter().all(|&veil| veil > 0.9), "{veils:?}");
    }
    assert_eq!(frame(&mut scene, tester.wait(800)).scenery.mood.veil, 0.0);
}

#[test]
fn a_shaft_is_the_same_every_time_that_it_is_built() {
    for place in Place::ALL.map(Some).into_iter().chain([None]) {
        let [first, second] = [(); 2].map(|()| Shaft::of(place).models);
        let is_same = |(a, b): (&Arc<Model>, &Arc<Model>)| a.faces == b.faces && a.patches == b.patches;
        assert!(first.len() == second.len() && first.iter().zip(&second).all(is_same), "{place:?}");
    }
}

#[test]
fn a_shaft_is_built_only_for_a_pit_whose_stage_waits_for_it() {
    let mut scene = scene_in(plain());
    assert!(frame(&mut scene, &Tester::playing(Mode::MARATHON)).scenery.camera.is_some());
    assert!(scene.stages.shaft_models().is_empty());
    scene.stages.build_in_background(Quality::Low);
    let tester = in_pit("5x5x12".parse().unwrap());
    assert_eq!(frame(&mut scene, &tester).scenery.camera, None);
    let wanted = scene.stages.take_wanted().unwrap();
    assert!(wanted == Blueprint::Shaft(None));
    scene.stages.add(wanted.build());
    assert!(frame(&mut scene, &tester).scenery.camera.is_some() && scene.stages.take_wanted().is_none());
}

#[test]
fn a_flight_moves_no_landscape_and_brings_no_model_that_was_not_announced() {
    let (size, mut tester, mut scene) = ("3x3x18".parse().unwrap(), Tester::new(), Scene::new());
    let mut game = Game::new(Setup { queue: vec!["I1".parse().unwrap(); 200], ..Setup::new(size, Set::Extended) });
    // The 180th cube brings level 2.
    for cube in 0..179 {
        let steps = [(Action::Left, 2), (Action::Near, 2), (Action::Right, cube % 3), (Action::Far, cube / 3 % 3)];
        steps.into_iter().for_each(|(action, times)| (0..times).for_each(|_| game.act(action)));
        game.act(Action::HardDrop);
    }
    game.take_events();
    tester.app.show_pit(game);
    scene.stages.build_in_background(Quality::Medium);
    for _ in 0..4 {
        frame(&mut scene, &tester);
        let wanted = scene.stages.take_wanted().unwrap();
        scene.stages.add(wanted.build());
    }
    let before = frame(&mut scene, &tester).scenery.clone();
    assert!(frame(&mut scene, tester.tap(&[Key::Space]).wait(1000)).scenery.still == before.still);
    let after = &frame(&mut scene, tester.wait(1000)).scenery;
    assert!(after.still != before.still && after.still.iter().all(|placed| before.upcoming.contains(&placed.model)));
}

#[test]
fn nothing_of_the_scenery_jumps_half_way_through_a_walk() {
    let (mut scene, mut tester) = (scene_in(plain()), at_shot(PitShot::Clear));
    tester.wait(2200).tap(&[Key::KeyB]);
    let mut seen_after = |ms| {
        let Picture { camera, scenery, .. } = frame(&mut scene, tester.wait(ms));
        let on_screen = |at| camera.clip_from_world.project_point3(at).xy();
        let middle = |placed: &Placed| placed.world_from_model.transform_point3(placed.model.bounds()[1] * 0.4);
        let mut seen: Vec<_> = scenery.cubes.iter().map(|cube| (0, on_screen(cube.centre))).collect();
        seen.extend(scenery.still.iter().map(|it| (Arc::as_ptr(&it.model).addr(), on_screen(middle(it)))));
        seen.retain(|(_, at)| at.length() < 2.0);
        (scenery.camera.unwrap().clip_from_world.row(0).z.signum(), seen)
    };
    let ((turned, before), (turned_after, after)) = (seen_after(48), seen_after(1));
    assert!(turned != turned_after && before.len() > 50);
    for (model, at) in before.into_iter().filter(|(_, at)| at.length() < 1.8) {
        assert!(after.iter().any(|&(same, now)| same == model && now.distance(at) < 0.06), "{at}");
    }
}

#[test]
fn a_tilt_does_not_move_a_cube_that_has_landed() {
    let (mut scene, mut tester) = (scene_in(plain()), at_shot(PitShot::Clear));
    let landed = frame(&mut scene, tester.wait(2200)).scenery.cubes.clone();
    let tilted = &frame(&mut scene, tester.down(Key::KeyJ).wait(500)).scenery.cubes;
    assert!((10..25).contains(&tilted.len()) && tilted.iter().all(|cube| landed.contains(cube)), "{tilted:?}");
}

#[test]
fn a_cube_that_rises_from_the_floor_is_painted_on_it() {
    let (mut scene, mut tester) = (scene_in(plain()), at_shot(PitShot::Emptied));
    let Picture { camera, scenery, sheets, backdrop, .. } = frame(&mut scene, tester.wait(20));
    assert_eq!(scenery.cubes.len(), 25);
    for cube in &scenery.cubes {
        let eye = camera.eye.truncate();
        let is_painted = sheets.iter().any(|sheet| {
            let within =
                glam::Mat3::from_cols(sheet.across, sheet.up, eye - cube.centre).inverse() * (eye - sheet.origin);
            let is_on_floor = (0.0..0.02).contains(&(sheet.origin.y - backdrop[0].origin.y));
            is_on_floor && sheet.bottom.0[3] > 100 && (within.xy() - 0.5).abs().max_element() < 0.55
        });
        assert!(is_painted, "{cube:?}");
    }
}
