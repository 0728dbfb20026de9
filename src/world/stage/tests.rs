use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::{
    allocations,
    profile::{
        input::Key,
        modes::Mode,
        settings::{Accessibility, Settings},
    },
    render::picture::{Mood, Picture},
    rules::{
        replay::Replay,
        well::{self, Arena, Board, Clear, Lock, Piece, Spin},
    },
    ui::{
        App, Event,
        headless::{self, Showcase},
        hud::versus::WELL_X,
        scene::Scene,
    },
    world::{Appearance, Recent, voxels},
};

const SIZE: [u32; 2] = [1280, 720];

/// The station is the quickest to build.
fn scene_at(quality: Quality) -> Scene {
    let mut scene = Scene::new();
    scene.stages.choose(StageChoice::Place(Place::Station));
    scene.stages.build_and_wait(quality);
    scene
}

fn frame(scene: &mut Scene, app: &App) -> (Picture, Option<u64>) {
    let wake_ms = scene.build(app, None, SIZE);
    (scene.picture.clone(), wake_ms)
}

/// What a Marathon at `level` looks like `now`, after `events`.
fn with_view<T>(level: u8, events: &[(u32, well::Event)], now: u32, look: impl FnOnce(GameView) -> T) -> T {
    let arena = Arena::new(Mode::marathon(level, false).setup(1));
    let mut recent = Recent::starting_at(0);
    for (tick, event) in events.iter().filter(|(tick, _)| *tick <= now) {
        recent.now = *tick;
        recent.note(0, event.clone());
    }
    recent.now = now;
    look(GameView::new(&arena, &recent))
}

fn cleared(clear: Clear) -> well::Event {
    let placement = well::GUIDELINE.spawn(Piece::T);
    well::Event::Locked(Lock {
        placement,
        hard_drop: None,
        clear,
        rows: Default::default(),
        attack: 0,
        sent: Default::default(),
        received: 0,
        fault: None,
    })
}

fn answer_to(events: &[(u32, well::Event)], now: u32, accessibility: Accessibility) -> Scenery {
    let Accessibility { reduced_motion, no_flashes, .. } = accessibility;
    let accessibility = Appearance { reduced_motion, no_flashes, ..Appearance::default() };
    let mut scenery = Scenery::default();
    with_view(1, events, now, |view| {
        let events = StageEvents::of_well(view, accessibility);
        answer::light(&mut scenery, &events, accents(Place::City), accessibility, false);
        answer::celebrate(&mut scenery, &events, &[bursts::sparks()], accents(Place::City));
    });
    scenery
}

const SINGLE: Clear =
    Clear { lines: 1, spin: Spin::None, combo: 0, back_to_back: 0, ended_chain: 0, perfect: false, dug: false };

#[test]
fn a_stage_is_the_same_every_time_that_it_is_built() {
    for place in Place::ALL {
        let [first, second] = [(); 2].map(|()| library::build(place, Quality::Low));
        let is_same = |(a, b): (
            &std::sync::Arc<crate::render::picture::Model>,
            &std::sync::Arc<crate::render::picture::Model>,
        )| { a.faces == b.faces && a.patches == b.patches };
        assert!(first.models.len() == second.models.len() && first.models.iter().zip(&second.models).all(is_same));
        assert!(!first.weather.is_empty() && !first.moving.is_empty(), "{place:?} has nothing that moves");
        assert!(first.finale.iter().all(|burst| burst.life - burst.seconds < 4.0) && !first.finale.is_empty());
    }
}

#[test]
fn ultra_has_a_million_cubes_even_without_those_that_are_buried() {
    let [low, ultra] = [Quality::Low, Quality::Ultra].map(|tier| library::build(Place::City, tier));
    let faces: usize = ultra.models.iter().map(|model| model.faces.len()).sum();
    assert!(faces > 2_000_000 && ultra.cubes() > 2 * low.cubes(), "{faces} faces of {} cubes", ultra.cubes());
    assert_eq!(low.look, ultra.look);
}

#[test]
fn the_stage_is_shaded_behind_each_well_and_its_deck_is_under_it() {
    for (mode, wells) in [(Mode::MARATHON, &[0.0][..]), (Mode::versus(1), &[-WELL_X, WELL_X])] {
        let mut app = headless::app(Settings::default(), Default::default(), 1);
        app.go_to_shot(headless::Shot::Game, mode, Some(Default::default())).unwrap();
        let (picture, _) = frame(&mut scene_at(Quality::Low), &app);
        let deck = &picture.scenery.still[0];
        let [low, high] = deck.model.bounds().map(|corner| deck.world_from_model.transform_point3(corner));
        for corner in wells.iter().flat_map(|x| [Vec3::new(x - 5.0, 0.5, 0.0), Vec3::new(x + 5.0, 22.0, 0.0)]) {
            let clip = picture.camera.clip_from_world.project_point3(corner).xy();
            let pixel = (clip * Vec2::new(0.5, -0.5) + 0.5) * Vec2::new(1280.0, 720.0);
            let covers = |shade: &Shade| (pixel - shade.middle_px).abs().cmple(shade.half_size_px).all();
            assert!(picture.scenery.shades.iter().any(covers) && (low.x..high.x).contains(&corner.x), "{corner}");
        }
    }
}

#[test]
fn each_kind_of_clear_has_its_own_answer_and_all_of_it_passes() {
    let clears =
        [SINGLE, Clear { lines: 4, ..SINGLE }, Clear { spin: Spin::Full, ..SINGLE }, Clear { perfect: true, ..SINGLE }];
    assert_eq!(clears.map(Moment::of), [Moment::Clear, Moment::FourLines, Moment::Spin, Moment::AllClear]);
    let at = |now| clears.map(|clear| answer_to(&[(0, cleared(clear))], now, Accessibility::default()));
    let parts = at(1300).map(|scenery| (scenery.mood.waves.len(), scenery.emitters.len(), !scenery.cubes.is_empty()));
    assert_eq!(parts, [(1, 0, false), (1, 1, false), (1, 0, true), (4, 7, false)]);
    assert!(at(600)[0].mood.waves[0].radius < at(700)[0].mood.waves[0].radius);
    assert!(at(Recent::MEMORY_MS - 500).iter().all(|scenery| *scenery == Scenery::default()));
}

#[test]
fn a_combo_builds_the_glow_up_and_danger_darkens() {
    let glows =
        [0, 2, 6].map(|combo| answer_to(&[(0, cleared(Clear { combo, ..SINGLE }))], 500, Default::default()).mood.glow);
    assert!(glows[0] == 1.0 && glows[0] < glows[1] && glows[1] < glows[2], "{glows:?}");

    let board = Board::from_text(&["X........."; 19]).unwrap();
    let (arena, recent) = (Arena::new(Mode::MARATHON.setup(1).on(board)), Recent::starting_at(0));
    let mut scenery = Scenery::default();
    let events = StageEvents::of_well(GameView::new(&arena, &recent), Default::default());
    answer::light(&mut scenery, &events, accents(Place::City), Default::default(), false);
    assert!(scenery.mood.tint.max_element() < 0.6);
}

#[test]
fn the_light_swells_at_most_three_times_a_second_and_never_with_no_flashes() {
    for interval_ms in [110, 250, 350] {
        let events: Vec<_> =
            (0..30).map(|index| (index * interval_ms, cleared(Clear { lines: 4, ..SINGLE }))).collect();
        let light: Vec<_> =
            (0..300).map(|step| answer_to(&events, step * 10, Default::default()).mood.tint.x).collect();
        let peaks = light.windows(3).filter(|three| three[0] < three[1] && three[1] >= three[2]).count();
        assert!((1..=9).contains(&peaks), "{peaks} flashes in three seconds");
        assert_eq!(
            answer_to(&events, 400, Accessibility { no_flashes: true, ..Default::default() }).mood,
            Mood::default()
        );
    }
}

#[test]
fn marathon_flies_on_every_third_level_and_swaps_stages_unseen() {
    let leg = |level, now, choice: &StageChoice| {
        with_view(level, &[(0, well::Event::LevelUp)], now, |view| Leg::of(StageContext::Game(view), choice, None))
    };
    let auto = |level, now| leg(level, now, &StageChoice::Auto);
    assert_eq!([3, 6, 9, 12, 15].map(|level| auto(level, 100).place()), Place::ALL);
    assert_eq!(auto(3, 100).next, Some(Place::Reef));
    let [start, before, after, end] = [0, FLIGHT_MS / 2 - 1, FLIGHT_MS / 2, FLIGHT_MS].map(|now| auto(4, now));
    assert_eq!(
        [start, before, after, end].map(|leg| (leg.place(), leg.veil())),
        [(Place::City, 0.0), (Place::City, 1.0), (Place::Reef, 1.0), (Place::Reef, 0.0)]
    );
    assert_eq!([start.flight(), end.flight()], [Affine3A::IDENTITY; 2]);
    assert!(!leg(4, 100, &StageChoice::Place(Place::Forge)).is_in_flight());
}

#[test]
fn a_seek_gives_the_picture_that_watching_does() {
    let replay = || Replay::decode(include_bytes!("../../../tests/samples/sprint-v1.t3r")).unwrap();
    let viewer = |at_ms| {
        let mut app = headless::app(Settings::default(), Default::default(), 1);
        app.show_replay(replay(), at_ms).unwrap();
        app
    };
    let (mut scene, mut watched, mut waves) = (scene_at(Quality::Medium), viewer(0), 0);
    for at_ms in (1..40).map(|step| step * 900) {
        watched.let_time_pass(900);
        let seen = frame(&mut scene, &watched).0.scenery;
        assert!(seen == frame(&mut scene, &viewer(at_ms)).0.scenery, "at {at_ms} ms");
        waves += seen.mood.waves.len();
    }
    assert!(waves > 5);
}

#[test]
fn reduced_motion_stills_the_world_through_a_four_line_clear() {
    for reduced_motion in [false, true] {
        let (mut scene, mut showcase) = (scene_at(Quality::Medium), Showcase::new());
        showcase.app.shared.settings.accessibility.reduced_motion = reduced_motion;
        let [before, after] = [100, 900].map(|at_ms| {
            showcase.advance(at_ms);
            frame(&mut scene, &showcase.app).0.scenery
        });
        let is_still = [before.moving == after.moving, after.emitters.is_empty(), after.mood.waves.is_empty()];
        assert_eq!(is_still, [reduced_motion; 3]);
    }
}

#[test]
fn play_leaves_what_the_lowest_tier_reuses_alone_and_allocates_nothing() {
    let (mut scene, mut showcase) = (scene_at(Quality::Low), Showcase::new());
    let first = frame(&mut scene, &showcase.app).0.scenery;
    for at_ms in (0..Showcase::LENGTH_MS).step_by(50) {
        showcase.advance(at_ms);
        let before = allocations::so_far();
        scene.build(&showcase.app, None, SIZE);
        assert_eq!(allocations::so_far(), before);
        let Scenery { camera, look, still, shades, .. } = &scene.picture.scenery;
        assert!((camera, look, still, shades) == (&first.camera, &first.look, &first.still, &first.shades));
    }
}

#[test]
fn a_menu_left_alone_runs_down_and_a_key_starts_it_again_without_a_jump() {
    let (mut scene, mut app) = (scene_at(Quality::Low), headless::app(Settings::default(), Default::default(), 1));
    app.let_time_pass(2200);
    assert_eq!(frame(&mut scene, &app).1, Some(2200));
    app.let_time_pass(4000);
    let (rested, wake_ms) = frame(&mut scene, &app);
    assert_eq!(wake_ms, None);
    app.handle(9000, Event::key(Key::ArrowDown, true));
    let (woken, wake_ms) = frame(&mut scene, &app);
    assert_eq!((woken.scenery.seconds, wake_ms), (rested.scenery.seconds, Some(9000)));
}

#[test]
fn a_paused_or_finished_game_asks_for_no_frames() {
    for shot in [headless::Shot::Pause, headless::Shot::Lost] {
        let mut app = headless::app(Settings::default(), Default::default(), 1);
        app.go_to_shot(shot, Mode::MARATHON, None).unwrap();
        app.let_time_pass(6000);
        assert_eq!(frame(&mut scene_at(Quality::Low), &app).1, None, "{shot:?}");
    }
}

#[test]
fn a_frame_does_not_wait_for_its_stage_which_then_fades_in() {
    let (mut scene, mut app) = (scene_at(Quality::Low), headless::app(Settings::default(), Default::default(), 1));
    scene.stages.build_in_background(Quality::Low);
    app.let_time_pass(6000);
    let (picture, wake_ms) = frame(&mut scene, &app);
    assert_eq!((picture.scenery.camera, wake_ms), (None, None));
    let blueprint = scene.stages.take_wanted().unwrap();
    frame(&mut scene, &app);
    assert!(scene.stages.take_wanted().is_none());
    scene.stages.add(blueprint.build());
    assert!(frame(&mut scene, &app).0.scenery.camera.is_some());
    assert_eq!(scene.picture.scenery.mood.veil, 1.0);
    app.let_time_pass(FADE_IN_MS.into());
    let (picture, wake_ms) = frame(&mut scene, &app);
    assert_eq!((picture.scenery.mood.veil, wake_ms), (0.0, None));
}

#[test]
fn a_model_of_any_shape_stands_beside_the_well_and_shows_one_frame_at_a_time() {
    for size in [[1, 1, 1], [2000, 3, 40], [5, 900, 5]] {
        let frame = vec![([0; 3], 1), (size.map(|side| side - 1), 1)];
        let model = voxels::Model { frames: vec![frame; 3], size, palette: [Default::default(); 256] };
        let set = custom::build(&model);
        let shown: Vec<_> = set::posed(&set.moving, 0.4, Affine3A::IDENTITY).collect();
        let middles =
            shown.iter().map(|placed| placed.world_from_model.transform_point3(placed.model.bounds()[1] / 2.0));
        let sides: Vec<_> = middles.map(|middle| (middle.x / (set::EYE.z - middle.z) * 2.0).round()).collect();
        assert_eq!(sides, [-1.0, 1.0], "{size:?}");
    }
}
