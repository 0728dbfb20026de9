use glam::{Mat3, Vec3};

use crate::{
    profile::{
        input::{Key, PadButton},
        modes::Mode,
    },
    render::picture::{Colour, Sheet},
    rules::pit::{Action, Game, Set, Setup, Size, Stack, columns},
    ui::{
        App, Screen, Target,
        kit::{GAP, font::Font},
        scene::{
            Scene,
            tests::{SIZES, assert_tidy, rect_of, spelt, to_pixel},
        },
        tests::Tester,
    },
    world::{
        palette::DANGER,
        pit::{eye::point, site::world_from_pit},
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
    assert_tidy(&mut scene, &tester.tap(&[Key::Tab]).app, "its figures");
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
        let (extent, mut quarters) = (point(pit.parse::<Size>().unwrap().extent()), 0);
        for key in [Key::KeyJ, Key::KeyI, Key::KeyV, Key::KeyB, Key::KeyL, Key::KeyK] {
            tester.down(key).wait(600);
            quarters += usize::from(key == Key::KeyB);
            let in_world = world_from_pit(pit.parse().unwrap(), quarters);
            for size in SIZES {
                let picture = built(&tester.app, size).picture;
                for corner in (0..8).map(|bits| Vec3::from_array([1, 2, 4].map(|bit| (bits & bit).min(1) as f32))) {
                    let at = to_pixel(&picture, size, in_world.transform_point3(corner * extent)).as_ivec2();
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
    for (key, quarters) in [(Key::KeyM, 0), (Key::KeyB, 1), (Key::KeyV, 1)] {
        let in_world = world_from_pit("3x4x8".parse().unwrap(), quarters);
        let scene = built(&tester.tap(&[key]).wait(600).app, HD);
        for [x, y] in columns(Stack::new("3x4x8".parse().unwrap()).full_layer()) {
            let at =
                to_pixel(&scene.picture, HD, in_world.transform_point3(point([x, y, 1]) + Vec3::new(0.5, 0.5, 0.0)));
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

/// Whether the line of sight from `eye` through `point` crosses a sheet.
fn covers(sheet: &Sheet, eye: Vec3, point: Vec3) -> bool {
    let within = Mat3::from_cols(sheet.across, sheet.up, eye - point).inverse() * (eye - sheet.origin);
    within.cmpge(Vec3::ZERO).all() && within.truncate().max_element() <= 1.0
}

#[test]
fn from_above_nothing_of_the_piece_is_drawn_over_its_ghost() {
    for (piece, turns) in [("O4", &[][..]), ("T4", &[Key::KeyW]), ("I1", &[Key::ArrowRight; 2])] {
        let mut tester = in_pit("5x5x12", &[], piece);
        tester.tap(&[Key::ArrowRight, Key::ArrowUp, Key::ArrowUp]).tap(turns).wait(500);
        let Screen::Pit(playing) = tester.app.top() else { panic!("the pit is not on top") };
        let (pit, picture) = (playing.session.view().pit, built(&tester.app, HD).picture);
        let (ghost, in_world) = (pit.ghost().unwrap(), world_from_pit(pit.setup().size(), 0));
        tester.app.shared.settings.video.ghost = false;
        let others = built(&tester.app, HD).picture.sheets;
        let is_piece = |sheet: &&Sheet| others.contains(sheet) && sheet.origin.y > 6.0;
        let mut under_piece = 0;
        for (cell, step) in ghost.cells().flat_map(|cell| (0..25).map(move |step| (cell, step))) {
            let on_top = Vec3::new(0.02 + 0.24 * (step % 5) as f32, 0.02 + 0.24 * (step / 5) as f32, 1.0);
            let at = in_world.transform_point3(point(cell) + on_top);
            let mut over = picture.sheets.iter().filter(|sheet| covers(sheet, picture.camera.eye.truncate(), at));
            assert!(over.next_back().is_some_and(|last| !others.contains(last)), "{piece} at {at}");
            under_piece += over.filter(is_piece).count();
        }
        assert!(under_piece > 0, "{piece} is not over its ghost");
    }
}

#[test]
fn the_panels_round_the_pit_have_one_width_or_twice_that() {
    let tester = Tester::playing(Mode::PIT);
    for size in SIZES {
        let picture = built(&tester.app, size).picture;
        let white = picture.quads.iter().filter(|quad| quad.colour == Colour::WHITE).map(rect_of);
        let borders: Vec<_> = white.filter(|rect| rect.w > 100 * rect.h).collect();
        let (width, gap) = (borders[0].w, GAP * borders[0].h);
        let is_even = borders.iter().all(|border| [width, 2 * width + gap].contains(&border.w));
        assert!(is_even && borders.len() == 2 * 5, "{size:?}: {borders:?}");
    }
}

#[test]
fn a_new_stage_is_announced_for_as_long_as_the_flight_to_it_and_hides_no_other_news() {
    let (size, mut tester) = ("3x3x18".parse().unwrap(), Tester::new());
    let mut game = Game::new(Setup { queue: vec!["I1".parse().unwrap(); 200], ..Setup::new(size, Set::Extended) });
    let shown = |tester: &Tester| {
        let words = spelt(&Font::rasterise(), &built(&tester.app, HD).picture.quads);
        ["CORALREEF", "LEVEL2:", "ALLCLEAR"].map(|news| words.contains(news))
    };
    // The 180th cube empties the pit and brings level 2.
    for cube in 0..180 {
        let steps = [(Action::Left, 2), (Action::Near, 2), (Action::Right, cube % 3), (Action::Far, cube / 3 % 3)];
        steps.into_iter().for_each(|(action, times)| (0..times).for_each(|_| game.act(action)));
        if cube < 179 {
            game.act(Action::HardDrop);
        }
    }
    game.take_events();
    tester.app.show_pit(game);
    assert_eq!(shown(&tester), [false; 3]);
    assert_eq!(shown(tester.tap(&[Key::Space]).wait(100)), [true; 3]);
    assert_eq!(shown(tester.wait(3000)), [true, false, true]);
    assert!(!shown(tester.wait(600))[0]);
}

#[test]
fn a_piece_that_is_blocked_or_has_landed_is_drawn_over_its_ghost() {
    let is_piece_last = |tester: &mut Tester| {
        let [with, without] = [true, false].map(|ghost| {
            tester.app.shared.settings.video.ghost = ghost;
            built(&tester.app, HD).picture.sheets
        });
        let is_outline = |sheet: &&Sheet| sheet.bottom == Colour::BLACK.faded(0.85);
        let [with, without] = [&with, &without].map(|sheets| sheets.iter().filter(is_outline).collect::<Vec<_>>());
        assert!(with.len() > without.len() && !without.is_empty());
        with.ends_with(&without)
    };
    let mut tester = in_pit("3x3x8", &[], "I1");
    assert!(!is_piece_last(&mut tester));
    assert!(is_piece_last(tester.tap(&[Key::KeyF])), "a single cube has no next pose");
    assert!(!is_piece_last(tester.wait(300)));
    let mut game = Game::new(Setup::new("3x3x8".parse().unwrap(), Set::Flat));
    game.lower(7);
    assert!(game.active().is_some() && game.active() == game.ghost());
    tester.app.show_pit(game);
    assert!(is_piece_last(&mut tester));
}

#[test]
fn the_camera_stays_for_a_pause_a_pad_and_the_end_of_the_game() {
    for (pit, key) in [("5x5x12", Key::KeyM), ("7x3x10", Key::KeyM), ("7x7x6", Key::KeyV)] {
        let mut tester = Tester::playing(Mode::PIT.in_pit(pit.parse().unwrap(), Set::Flat));
        let cameras = |tester: &Tester| -> Vec<_> {
            SIZES.into_iter().chain([[1280, 800]]).map(|size| built(&tester.app, size).picture.camera).collect()
        };
        let in_play = cameras(tester.tap(&[key]).wait(700));
        assert!(cameras(tester.tap(&[Key::KeyP])) == in_play, "{pit} paused");
        assert!(cameras(tester.tap(&[Key::KeyP]).tap_pad(&[PadButton::Left])) == in_play, "{pit} with a pad");
        assert!(cameras(tester.wait(4000).top_out()) == in_play, "{pit} lost");
    }
}

#[test]
fn the_pause_menu_is_beside_the_pit_or_over_a_veil() {
    for (pit, key) in [("5x5x12", Key::KeyM), ("7x3x10", Key::KeyM), ("7x7x6", Key::KeyV)] {
        let mut tester = in_pit(pit, &[], "I1");
        tester.tap(&[key]).wait(700).tap(&[Key::KeyP]);
        let extent = point(pit.parse::<Size>().unwrap().extent());
        for size in SIZES.into_iter().chain([[1280, 800]]) {
            let (picture, in_world) = (built(&tester.app, size).picture, world_from_pit(pit.parse().unwrap(), 0));
            let corners = (0..8).map(|bits| Vec3::from_array([1, 2, 4].map(|bit| (bits & bit).min(1) as f32)));
            let pixels = corners.map(|corner| to_pixel(&picture, size, in_world.transform_point3(corner * extent)));
            let left = pixels.map(|at| at.x as i32).min().unwrap();
            let is_veiled = picture.quads.iter().any(|quad| rect_of(quad).w >= size[0] as i32);
            let is_beside = picture.quads.iter().all(|quad| rect_of(quad).right() <= left);
            assert!(is_beside || is_veiled && (pit, size) != ("5x5x12", HD), "{pit} at {size:?}");
        }
    }
}

#[test]
fn walls_with_no_stage_behind_them_are_ruled_at_every_layer() {
    let picture = built(&in_pit("3x4x8", &[], "I1").app, HD).picture;
    let layers: f32 = picture.sheets.iter().filter(|sheet| sheet.line.0[3] > 0).map(|sheet| sheet.cells.y).sum();
    assert_eq!(layers, 4.0 * 8.0);
}
