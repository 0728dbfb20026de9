use glam::Vec3;

use super::*;
use crate::{
    profile::{modes::Mode, settings::View},
    render::{Quality, picture::Picture},
    rules::well::{Action, Arena, Board, Ending, Event, Goal, Input, Lock, Piece, Setup},
    ui::{
        headless::{self, Showcase},
        scene::Scene,
    },
    world::{Appearance, Place, Recent, Rect, Stages, camera::Angle, marquee::Announcement, voxels::StageChoice},
};

/// Hands `draw` a well with its camera aimed, and no stage.
fn drawn(arena: &Arena, recent: &Recent, draw: impl FnOnce(&mut Viewport, Well)) -> Picture {
    let (mut picture, area) = (Picture::default(), Rect::new(0, 0, 640, 360));
    let mut viewport = Viewport {
        setting: None,
        picture: &mut picture,
        stages: &mut Stages::default(),
        appearance: Appearance::default(),
        now_ms: 0,
        is_running: true,
        lens: Default::default(),
        orbit: [0.0; 2],
        area,
        scale: 1,
        size_px: Vec2::new(640.0, 360.0),
        preview_boxes: Default::default(),
        wake_ms: None,
    };
    viewport.aim(Angle::STANDARD, bounds(0.0), area);
    draw(&mut viewport, Well::new(GameView::new(arena, recent), 0.0));
    picture
}

fn scene_in(place: Place) -> Scene {
    let mut scene = Scene::new();
    scene.stages.choose(StageChoice::Place(place));
    scene.stages.build_and_wait(Quality::Low);
    scene
}

fn shown_at(scene: &mut Scene, showcase: &mut Showcase, ms: u64) -> Picture {
    showcase.advance(ms);
    scene.build(&showcase.app, None, [1280, 720]);
    scene.picture.clone()
}

fn tower(rows: usize) -> Board {
    Board::from_text(&vec!["X........."; rows]).unwrap()
}

/// A game in which an upright I has just been dropped into a gap `lines` deep, and that lock.
fn after_clearing(mode: Mode, lines: usize) -> (Arena, Lock) {
    let board = Board::from_text(&[vec!["XXXXX.XXXX"; lines], vec!["X.XXXXXXXX"]].concat()).unwrap();
    let mut arena = Arena::new(Setup { countdown_ms: 0, ..mode.setup(1).on(board).dealing(&[Piece::I, Piece::T]) });
    [Action::Clockwise, Action::HardDrop].into_iter().for_each(|action| arena.apply(0, Input::Press(action)));
    let lock =
        arena.take_events().find_map(|(_, event)| if let Event::Locked(lock) = event { Some(lock) } else { None });
    assert_eq!(arena.games()[0].stats().lines as usize, lines);
    (arena, lock.unwrap())
}

/// Each lock at its time.
fn remembering(locks: &[(u32, &Lock)], now: u32) -> Recent {
    let mut recent = Recent::starting_at(0);
    for &(tick, lock) in locks {
        recent.now = tick;
        recent.note(0, Event::Locked(lock.clone()));
    }
    recent.now = now;
    recent
}

fn drawn_at(x: f32, arena: &Arena, recent: &Recent) -> Picture {
    drawn(arena, recent, |viewport, well| {
        viewport.appearance.ghost = true;
        Well::new(well.view, x).draw(viewport, Colour::WHITE, false);
    })
}

fn ring(picture: &Picture) -> impl Iterator<Item = &Cube> {
    picture.scenery.cubes.iter().filter(|cube| cube.centre.z == -5.0 && cube.edge_thousandths > 1)
}

/// Whether two cubes that lie on the deck are parted by the plane of a face.
fn are_apart(a: &Cube, b: &Cube) -> bool {
    let axes = |cube: &Cube| [Vec3::X, Vec3::Z].map(|axis| cube.rotation.unpacked().normalize() * axis);
    let reach = |cube: &Cube, along: Vec3| {
        axes(cube).iter().map(|axis| axis.dot(along).abs()).sum::<f32>() * f32::from(cube.edge_thousandths) / 2000.0
    };
    let parts = |along: &Vec3| (a.centre - b.centre).dot(*along).abs() > reach(a, *along) + reach(b, *along) - 0.01;
    axes(a).iter().chain(&axes(b)).any(parts)
}

#[test]
fn no_two_cubes_lie_in_one_place() {
    let ((arena, four), (_, one)) = (after_clearing(Mode::MARATHON, 4), after_clearing(Mode::MARATHON, 1));
    let clears = remembering(&[(0, &four), (100, &one), (200, &four), (300, &one)], 3300);
    let mut win = remembering(&[(0, &four)], 0);
    win.note(0, Event::Ended(Ending::Finished));
    win.now = 2990;
    let mut won = Arena::new(Setup { countdown_ms: 0, goal: Goal::TimeMs(100), ..Mode::ULTRA.setup(1) });
    won.advance_to(200);
    for (x, arena, recent, least) in [(0.0, &arena, &clears, 80), (-11.25, &arena, &clears, 40), (0.0, &won, &win, 10)]
    {
        let mut lying = drawn_at(x, arena, recent).scenery.cubes;
        lying.retain(|cube| (cube.centre.y - f32::from(cube.edge_thousandths) / 2000.0 - DECK_Y).abs() < 0.002);
        assert!(lying.len() >= least, "{x}: {}", lying.len());
        for (index, cube) in lying.iter().enumerate() {
            assert!(lying[..index].iter().all(|other| are_apart(cube, other)), "{x}: {cube:?}");
            assert!(x == 0.0 || (x + WALL_X..0.0).contains(&cube.centre.x), "{cube:?}");
        }
    }
}

#[test]
fn a_hard_drop_nudges_the_stack_but_neither_the_falling_piece_nor_its_ghost() {
    let (arena, lock) = after_clearing(Mode::MARATHON, 1);
    let [nudged, still] = [50, 1000].map(|now| drawn_at(0.0, &arena, &remembering(&[(0, &lock)], now)));
    let centres = |cubes: &[Cube]| cubes.iter().map(|cube| cube.centre).collect::<Vec<_>>();
    let cells = arena.games()[0].active().unwrap().cells();
    let expected = cells.map(|(x, y)| Vec3::new(f32::from(x) - 4.5, f32::from(y) + 1.0, 0.0));
    assert_eq!(centres(&nudged.cubes[nudged.cubes.len() - 4..]), expected);
    assert!(still.translucent_cubes.len() == 4 && nudged.translucent_cubes == still.translucent_cubes);
    assert!(nudged.cubes[0].centre.y < still.cubes[0].centre.y - 0.05);
}

#[test]
fn four_lines_have_their_rings_whatever_is_cleared_before_or_after() {
    let ((arena, four), (_, one)) = (after_clearing(Mode::MARATHON, 4), after_clearing(Mode::MARATHON, 1));
    let rings = |locks: &[(u32, &Lock)]| ring(&drawn_at(0.0, &arena, &remembering(locks, 700))).count();
    let alone = rings(&[(100, &four)]);
    assert!(alone > 60);
    assert_eq!([rings(&[(0, &one), (100, &four)]), rings(&[(100, &four), (600, &one)])], [alone; 2]);
}

#[test]
fn the_rings_are_seen_over_neither_well_of_a_match() {
    let (arena, four) = (Arena::new(Mode::versus(1).setup(1)), after_clearing(Mode::MARATHON, 4).1);
    for now in (200..1000).step_by(100) {
        let picture = drawn_at(-11.25, &arena, &remembering(&[(0, &four)], now));
        let across = |point: Vec3| picture.camera.clip_from_world.project_point3(point).x;
        let wells = [-11.25, 11.25].map(|x| across(Vec3::X * (x - HALF_WIDTH))..across(Vec3::X * (x + HALF_WIDTH)));
        assert!(ring(&picture).count() > 0);
        assert!(ring(&picture).all(|cube| wells.iter().all(|well| !well.contains(&across(cube.centre)))), "{now}");
    }
}

#[test]
fn a_stack_that_is_still_in_frame_moves_neither_the_camera_nor_the_shade() {
    let mut scene = scene_in(Place::Station);
    let [low, high] = [3, 26].map(|rows| {
        let mut app = headless::app(Default::default(), Default::default(), 1);
        app.show_game(Arena::new(Setup { countdown_ms: 0, ..Mode::MARATHON.setup(1).on(tower(rows)) }));
        scene.build(&app, None, [1280, 720]);
        (scene.picture.camera, scene.picture.scenery.shades.clone())
    });
    assert!(low.1.len() == 1 && low == high);
}

#[test]
fn cells_above_the_headroom_are_drawn_with_or_without_a_piece_in_play() {
    let mut arena = Arena::new(Setup { countdown_ms: 0, ..Mode::MARATHON.setup(1).on(tower(27)) });
    let recent = Recent::starting_at(0);
    let tower_cubes = |arena: &Arena| {
        let picture = drawn(arena, &recent, |viewport, well| well.draw(viewport, Colour::WHITE, false));
        picture.cubes.iter().filter(|cube| cube.tile == tile::GARBAGE).count()
    };
    assert_eq!((tower_cubes(&arena), rows_in_play(&arena.games()[0])), (27, 27));
    for _ in 0..30 {
        arena.apply(0, Input::Press(Action::HardDrop));
        arena.apply(0, Input::Release(Action::HardDrop));
    }
    assert_eq!((arena.games()[0].active(), tower_cubes(&arena)), (None, 27));
}

#[test]
fn an_outline_is_drawn_above_the_usual_rows() {
    let (arena, recent) = (Arena::new(Mode::MARATHON.setup(1)), Recent::starting_at(0));
    let picture = drawn(&arena, &recent, |viewport, well| well.outline(viewport, &tower(25), 1.0));
    let top = picture.sheets.iter().map(|sheet| (sheet.origin + sheet.up).y).fold(0.0, f32::max);
    assert!((top - 25.5).abs() < 0.01, "{top}");
}

#[test]
fn cleared_rows_come_to_rest_on_the_deck_beside_the_well_and_then_go() {
    let (mut scene, mut showcase) = (scene_in(Place::Station), Showcase::new());
    let [flying, lying, still_lying, gone] =
        [500, 3300, 3600, 4200].map(|ms| shown_at(&mut scene, &mut showcase, ms).scenery.cubes);
    assert!(flying.len() >= 40 && flying[..40].iter().all(|cube| cube.centre.y > FLOOR_Y));
    assert!(lying.len() == 40 && lying == still_lying && gone.is_empty());
    for cube in lying {
        let underside = cube.centre.y - f32::from(cube.edge_thousandths) / 2000.0;
        let is_level = (cube.rotation.unpacked() * Vec3::Y).y > 0.999;
        let is_on_deck = (WIDE_WALL_X..17.0).contains(&cube.centre.x.abs()) && cube.centre.z.abs() < 1.75;
        assert!((underside - DECK_Y).abs() < 0.01 && is_level && is_on_deck, "{cube:?}");
    }
}

#[test]
fn the_jets_of_four_lines_have_the_tiers_share_of_particles() {
    let sparks = [Quality::Low, Quality::High].map(|tier| {
        let (arena, recent) = (Arena::new(Mode::MARATHON.setup(1)), Recent::starting_at(0));
        let picture = drawn(&arena, &recent, |viewport, well| {
            viewport.stages.build_in_background(tier);
            crate::world::effects::feats::four_lines(viewport, well, 300);
        });
        picture.scenery.emitters.iter().map(|jet| jet.count).sum::<u32>()
    });
    assert_eq!(sparks, [6 * 16, 6 * 160]);
}

#[test]
fn a_well_has_plain_walls_whenever_those_of_the_stage_cannot_be_seen() {
    let has_back = |picture: Picture| picture.backdrop.iter().any(|sheet| sheet.across.x == 10.0 && sheet.up.y == 20.0);
    let (mut scene, mut showcase) = (scene_in(Place::Station), Showcase::new());
    assert!(has_back(shown_at(&mut Scene::new(), &mut showcase, 0)), "before the stage is built");
    assert!(!has_back(shown_at(&mut scene, &mut showcase, 0)));
    scene.stages.is_lagging = true;
    assert!(has_back(shown_at(&mut scene, &mut showcase, 0)), "while the cached image is an old one");

    scene.stages.is_lagging = false;
    let housed = shown_at(&mut scene, &mut showcase, 0).scenery.still.len();
    showcase.app.shared.settings.video.camera = View::Flat;
    let flat = shown_at(&mut scene, &mut showcase, 500);
    assert!(flat.scenery.still.len() < housed && flat.interface_cubes.len() <= 12 && has_back(flat));
}

#[test]
fn the_standard_camera_keeps_cells_square_and_sees_their_tops_and_sides() {
    let (arena, recent) = (Arena::new(Mode::MARATHON.setup(1)), Recent::starting_at(0));
    drawn(&arena, &recent, |viewport, well| {
        let at = |x, y, z| viewport.lens.to_pixel(well.at(x, y) + Vec3::Z * z);
        let cell = at(1.0, 0.0, 0.5).x - at(0.0, 0.0, 0.5).x;
        assert!((at(9.0, 19.0, 0.5) - at(0.0, 0.0, 0.5)).abs_diff_eq(Vec2::new(9.0, -19.0) * cell, 0.05));
        let depth = (at(9.0, 8.0, -0.5) - at(9.0, 8.0, 0.5)) / cell;
        assert!(depth.x > 0.1 && depth.y < -0.2, "{depth}");
    });
}

#[test]
fn each_stage_lights_the_blocks_in_its_own_way_but_leaves_them_their_colours() {
    let lights =
        [Place::Islands, Place::Station].map(|place| shown_at(&mut scene_in(place), &mut Showcase::new(), 0).lighting);
    assert!(lights[0].key.colour.z < lights[1].key.colour.z && lights[0].key.direction.x < lights[1].key.direction.x);
    for light in lights {
        let on_face = light.key.colour * light.key.direction.normalize().z + (light.above + light.below) / 2.0;
        assert!(on_face.min_element() > 0.55 && on_face.max_element() < 1.3 * on_face.min_element(), "{on_face}");
    }
}

#[test]
fn the_falling_piece_throws_a_shadow_and_its_colour_on_the_back() {
    let setup = Setup { countdown_ms: 0, ..Mode::MARATHON.setup(1).dealing(&[Piece::S]) };
    let (mut arena, recent) = (Arena::new(setup), Recent::starting_at(0));
    arena.advance_to(8000);
    let picture = drawn(&arena, &recent, |viewport, well| well.draw(viewport, Colour::WHITE, false));
    let of = |colour: Colour| picture.sheets.iter().filter(move |sheet| sheet.bottom.0[..3] == colour.0[..3]);
    let green = palette::piece_colour(Piece::S, Appearance::default());
    assert_eq!((of(Colour::BLACK).count(), of(green).count(), picture.scenery.lamps.len()), (4, 1, 1));
    assert!(of(Colour::BLACK).chain(of(green)).all(|sheet| sheet.origin.z < -0.5 && sheet.bottom.0[3] > 0));
}

#[test]
fn a_stage_that_is_flown_to_is_named_over_the_rows_in_play() {
    for (level, now, name) in
        [(4, 1800, Some("CORAL REEF")), (7, 900, Some("THE FORGE")), (5, 900, None), (4, 3700, None)]
    {
        let (arena, mut recent) = (Arena::new(Mode::marathon(level, false).setup(1)), Recent::starting_at(0));
        recent.note(0, Event::LevelUp);
        recent.now = now;
        let picture = drawn(&arena, &recent, |viewport, well| {
            let announcement = Announcement::of(viewport, well);
            assert_eq!(announcement.as_ref().map(|it| it.words), name);
            announcement.into_iter().for_each(|it| it.draw(viewport, well));
        });
        assert_eq!(picture.interface_cubes.len() > 60, name.is_some());
        assert!(picture.interface_cubes.iter().all(|cube| cube.centre.y > 23.5 && cube.centre.z < -0.9));
    }
}

#[test]
fn a_win_overflows_with_cubes_that_have_all_gone_when_its_memory_has() {
    let (mut arena, mut recent) = (
        Arena::new(Setup { countdown_ms: 0, goal: Goal::TimeMs(100), ..Mode::ULTRA.setup(1) }),
        Recent::starting_at(0),
    );
    arena.advance_to(200);
    assert_eq!(arena.games()[0].ending(), Some(Ending::Finished));
    recent.note(0, Event::Ended(Ending::Finished));
    let [during, after] = [1300, Recent::MEMORY_MS - 1].map(|now| {
        recent.now = now;
        drawn(&arena, &recent, |viewport, well| well.draw(viewport, Colour::WHITE, false)).scenery.cubes.len()
    });
    assert!(during > 300 && after == 0, "{during}, {after}");
}
