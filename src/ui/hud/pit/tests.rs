use glam::Vec3;

use crate::{
    allocations,
    profile::{input::Key, modes::Mode},
    rules::pit::{Game, Set, Setup, Size, Stack, columns},
    ui::{
        App, Target,
        headless::{PitShot, Shot},
        scene::{
            Scene,
            tests::{SIZES, assert_tidy, rect_of, to_pixel},
        },
        tests::Tester,
    },
    world::{
        palette::{DANGER, tile},
        pit::eye::point,
    },
};

const HD: [u32; 2] = [1280, 720];

fn in_pit(size: &str, layers: &[&str], piece: &str) -> Tester {
    let (size, mut tester): (Size, _) = (size.parse().unwrap(), Tester::new());
    let (stack, queue) = (Stack::from_text(size, layers).unwrap(), vec![piece.parse().unwrap()]);
    tester.app.show_pit(Game::new(Setup { stack, queue, ..Setup::new(size, Set::Extended) }));
    tester
}

fn built(app: &App, size: [u32; 2]) -> Scene {
    let mut scene = Scene::new();
    scene.build(app, None, size);
    scene
}

#[test]
fn every_screen_of_the_pit_is_tidy_at_every_size() {
    let mut scene = Scene::new();
    for size in ["3x3x6", "7x3x18", "7x7x18"] {
        let mut tester = Tester::playing(Mode::PIT_PRACTICE.in_pit(size.parse().unwrap(), Set::Extended));
        assert_tidy(&mut scene, &tester.tap(&[Key::Space]).app, size);
        assert_tidy(&mut scene, &tester.tap(&[Key::KeyP]).app, "the pause");
    }
    let mut tester = Tester::playing(Mode::PIT);
    assert_tidy(&mut scene, &tester.top_out().wait(2000).app, "the result");
    assert_tidy(&mut scene, &tester.pick("WATCH REPLAY").app, "the viewer");

    let mut tester = Tester::new();
    assert_tidy(&mut scene, &tester.wait(20_100).tap(&[Key::ArrowDown]).wait(21_000).app, "the main page");
    for lesson in 1..=6 {
        tester = Tester::new();
        (1..lesson).fold(tester.pick("THE PIT"), |tester, _| tester.tap(&[Key::Escape]).pick("NEXT LESSON"));
        assert_tidy(&mut scene, &tester.app, &format!("lesson {lesson}"));
    }
}

#[test]
fn from_any_side_the_whole_pit_is_on_screen_and_under_no_panel() {
    for pit in ["3x3x18", "7x3x6", "5x5x12"] {
        let mut tester = in_pit(pit, &[], "I1");
        let extent = point(pit.parse::<Size>().unwrap().extent());
        for key in [Key::KeyJ, Key::KeyI, Key::KeyV, Key::KeyB, Key::KeyL, Key::KeyK] {
            tester.down(key).wait(600);
            for size in SIZES {
                let picture = built(&tester.app, size).picture;
                for corner in (0..8).map(|bits| Vec3::from_array([1, 2, 4].map(|bit| (bits & bit).min(1) as f32))) {
                    let at = to_pixel(&picture, size, corner * extent).as_ivec2();
                    let is_on_screen = at.min_element() >= 0 && at.x < size[0] as i32 && at.y < size[1] as i32;
                    let is_covered = picture.quads.iter().any(|quad| rect_of(quad).contains(at.x, at.y));
                    assert!(is_on_screen && !is_covered, "{pit} with {key:?} at {size:?}: {at}");
                }
            }
            tester.up(key);
        }
    }
}

#[test]
fn the_pointer_finds_the_column_whose_top_it_is_over() {
    let mut tester = in_pit("3x4x8", &["XX./XXX/XXX/XXX"], "I1");
    for key in [Key::KeyM, Key::KeyB, Key::KeyV] {
        let scene = built(&tester.tap(&[key]).wait(600).app, HD);
        for [x, y] in columns(Stack::new("3x4x8".parse().unwrap()).full_layer()) {
            let at = to_pixel(&scene.picture, HD, point([x, y, 1]) + Vec3::new(0.5, 0.5, 0.0));
            assert_eq!(scene.target_at(at.into()), Some(Target::Column(x as u8, y as u8)), "{key:?}");
        }
    }
}

#[test]
fn the_ghost_warns_only_while_it_would_cover_a_hole() {
    let warns = |tester: &Tester| built(&tester.app, HD).picture.sheets.iter().any(|sheet| sheet.bottom == DANGER);
    let mut tester = in_pit("3x3x8", &[".../.../X.."], "O4");
    assert!(warns(&tester));
    assert!(!warns(tester.tap(&[Key::ArrowRight])));
}

#[test]
fn a_clear_sends_cubes_flying_unless_motion_is_reduced_and_allocates_nothing() {
    for is_reduced in [false, true] {
        let (mut tester, mut scene) = (Tester::new(), Scene::new());
        tester.app.shared.settings.accessibility.reduced_motion = is_reduced;
        tester.app.go_to_shot(Shot::Pit(PitShot::Emptied), Mode::PIT, None).unwrap();
        let (before, mut most) = (allocations::so_far(), 0);
        for _ in 0..30 {
            tester.app.let_time_pass(100);
            scene.build(&tester.app, None, HD);
            most = most.max(scene.picture.interface_cubes.iter().filter(|cube| cube.tile != tile::FRAME).count());
        }
        assert_eq!((allocations::so_far() - before, most > 100, most == 0), (0, !is_reduced, is_reduced));
    }
}
