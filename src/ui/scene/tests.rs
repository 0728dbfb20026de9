mod casual;
mod ceiling;
mod custom;
mod friends;
mod journey;
mod learning;
mod menus;
mod tetrio;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::*;
use crate::{
    profile::{
        input::{Key, PadButton},
        modes::Mode,
        settings::{Settings, View},
    },
    render::picture::{Colour, Quad},
    rules::replay::Replay,
    ui::{
        Event, Screen,
        headless::{self, Shot, Showcase},
        hud,
        kit::{CUT_SHORT, wrap},
        screens::records::Table,
        tests::Tester,
    },
    world::palette::tile,
};

pub const SIZES: [[u32; 2]; 15] = [
    [480, 360],
    [360, 480],
    [640, 480],
    [959, 639],
    [960, 640],
    [1280, 720],
    [720, 1280],
    [1024, 768],
    [1920, 1017],
    [1080, 1920],
    [3440, 1440],
    [3840, 2160],
    [960, 540],
    [540, 800],
    [540, 960],
];
const VIEWS: [View; 3] = [View::Standard, View::Dramatic, View::Flat];

fn app_at(shot: Shot, mode: Mode, change: impl FnOnce(&mut Settings)) -> App {
    let mut app = headless::app(Settings::default(), Default::default(), 1);
    change(&mut app.shared.settings);
    app.go_to_shot(shot, mode, None).unwrap();
    app.let_time_pass(shot.settled_ms());
    app
}

fn coached(mode: Mode) -> Mode {
    mode.options().filter(|(option, _)| option.key == "coach").fold(mode, |mode, (option, _)| mode.with(option, 1))
}

fn picture(app: &App, size: [u32; 2]) -> Picture {
    let mut scene = Scene::new();
    scene.build(app, None, size);
    scene.picture
}

pub fn rect_of(quad: &Quad) -> Rect {
    let [x, y, w, h] = quad.pixels.map(i32::from);
    Rect::new(x, y, w, h)
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

pub fn to_pixel(picture: &Picture, size: [u32; 2], point: Vec3) -> Vec2 {
    (picture.camera.clip_from_world.project_point3(point).xy() * Vec2::new(0.5, -0.5) + 0.5)
        * Vec2::from_array(size.map(|side| side as f32))
}

/// The fewest letters that any screen has.
const MIN_LETTERS: usize = 20;

/// The screen has words on it, among them the labels of its menu: all, or the selected one if the menu scrolls.
fn assert_not_blank(scene: &Scene, app: &App, quads: &[Quad], what: &str) {
    let shown = spelt(&scene.font, quads);
    assert!(shown.len() >= MIN_LETTERS, "{what} is blank: {shown}");
    let Some(list) = app.top().page().list() else { return };
    let scrolls = scene.hotspots.iter().any(|(_, target)| matches!(target, Target::More(_)));
    for (index, label) in list.labels.iter().enumerate() {
        let is_due = index == list.cursor || !scrolls;
        assert!(!is_due || shown.contains(&label.replace(' ', "")), "{what} lacks {label}: {shown}");
    }
}

/// The screen is not blank, nothing is cut short or off screen, glyphs have whole pixels, and no glyph touches another
/// glyph or a border.
pub fn assert_tidy(scene: &mut Scene, app: &App, what: &str) {
    for size in SIZES {
        CUT_SHORT.take();
        scene.build(app, None, size);
        assert_eq!(CUT_SHORT.take(), None, "{what} at {size:?}");
        let is_veil = |quad: &Quad| quad.pixels[..2] == [0, 0] && i32::from(quad.pixels[2]) >= size[0] as i32;
        let quads = &scene.picture.quads[scene.picture.quads.iter().rposition(is_veil).map_or(0, |veil| veil + 1)..];
        assert_not_blank(scene, app, quads, &format!("{what} at {size:?}"));
        for rect in quads.iter().map(rect_of) {
            let is_inside =
                rect.x >= 0 && rect.y >= 0 && rect.right() <= size[0] as i32 && rect.bottom() <= size[1] as i32;
            assert!(is_inside, "{what} at {size:?}: {rect:?}");
        }
        let is_shadow = |quad: &Quad| quad.colour.0[..3] == [0; 3];
        let glyphs: Vec<_> =
            quads.iter().filter(|quad| quad.texels != Font::SOLID && !is_shadow(quad)).map(rect_of).collect();
        let borders =
            quads.iter().filter(|quad| quad.texels == Font::SOLID && quad.colour == Colour::WHITE).map(rect_of);
        let borders: Vec<_> = borders.collect();
        for (index, &glyph) in glyphs.iter().enumerate() {
            assert!(glyph.w == glyph.h && glyph.w % 8 == 0, "{what} at {size:?}: {glyph:?}");
            let hit = glyphs[..index].iter().chain(&borders).find(|&&other| overlap(glyph, other));
            assert_eq!(hit, None, "{what} at {size:?}: {glyph:?}");
        }
    }
}

#[test]
fn every_row_of_every_page_is_tidy_at_every_size() {
    let mut scene = Scene::new();
    for (name, shot) in Shot::NAMED {
        let mut tester = Tester { app: app_at(shot, Mode::dig(10), |_| ()) };
        for row in 0..tester.app.top().page().list().map_or(1, |list| list.labels.len()) {
            assert_tidy(&mut scene, &tester.app, &format!("{name}, row {row}"));
            if row % 2 == 0 {
                tester.tap_pad(&[PadButton::Down])
            } else {
                tester.tap(&[Key::ArrowDown])
            };
        }
    }
}

#[test]
fn every_goal_and_table_is_tidy_at_every_size() {
    let mut scene = Scene::new();
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.top_out().wait(2000).pick("MAIN MENU").pick("RECORDS");
    let table =
        |tester: &Tester| if let Screen::Records(page) = tester.app.top() { page.table } else { unreachable!() };
    let waiting = Tester::playing(Mode::MARATHON).tap(&[Key::Space]).app.unfinished_game().unwrap().clone();
    tester.app.shared.suspended = vec![(Mode::MARATHON, waiting); 30];
    while table(tester.tap(&[Key::ArrowRight])) != Table::Best(Mode::MARATHON) {
        assert_tidy(&mut scene, &tester.tap(&[Key::ArrowDown]).app, "records");
    }
    for mode in Mode::all().flat_map(Mode::tables) {
        let Screen::Records(page) = tester.top_mut() else { unreachable!() };
        page.table = Table::Best(mode);
        assert_tidy(&mut scene, &tester.app, &format!("the records of {mode:?}"));
    }
    assert_tidy(&mut scene, &tester.tap(&[Key::Escape]).app, "main with a game to continue");
    assert_tidy(&mut scene, &tester.pick("HOW TO PLAY").tap(&[Key::ArrowRight]).app, "the words");
    for mode in
        Mode::all().flat_map(Mode::tables).chain([Mode::zen(0), Mode::sprint(100).valued(100, 1), Mode::versus(0)])
    {
        let mut tester = Tester::new();
        tester.app.shared.settings.play.remember(mode);
        assert_tidy(&mut scene, &tester.app, "main");
        assert_tidy(&mut scene, &tester.pick("MODES").app, &format!("{mode:?} in MODES"));
        assert_tidy(&mut scene, &tester.tap(&[Key::Tab]).app, &format!("another option of {mode:?}"));
    }
}

#[test]
fn every_mode_is_tidy_in_every_view_with_everything_showing() {
    let mut scene = Scene::new();
    for mode in Mode::wells().chain([Mode::versus(0)]) {
        let mut app = app_at(Shot::Game, coached(mode), |settings| settings.video.previews = 5);
        for view in VIEWS {
            app.shared.settings.video.camera = view;
            assert_tidy(&mut scene, &app, &format!("{mode:?} in {view:?}"));
            assert_no_cell_is_covered(&mut scene, &app);
        }
    }
    let mut app = headless::app(Settings::default(), Default::default(), 1);
    for sample in [
        &include_bytes!("../../../tests/samples/sprint-v1.t3r")[..],
        include_bytes!("../../../tests/samples/versus-v1.t3r"),
    ] {
        app.show_replay(Replay::decode(sample).unwrap(), 9000).unwrap();
        assert_tidy(&mut scene, &app, "the viewer");
    }
}

/// All 23 rows of each well are on screen, and no part of the overlay lies on one of their cells.
fn assert_no_cell_is_covered(scene: &mut Scene, app: &App) {
    let wells: &[f32] = if app.playing().unwrap().session.view().arena.games().len() > 1 {
        &[-hud::versus::WELL_X, hud::versus::WELL_X]
    } else {
        &[0.0]
    };
    assert_no_cell_is_covered_in(scene, app, wells);
}

fn assert_no_cell_is_covered_in(scene: &mut Scene, app: &App, wells: &[f32]) {
    for size in SIZES {
        scene.build(app, Some(&Statistics::new()), size);
        for (x, y) in wells
            .iter()
            .flat_map(|well| (0..230).map(move |cell| (well + (cell % 10) as f32 - 4.5, (cell / 10) as f32 + 1.0)))
        {
            for corner in [Vec2::splat(-0.45), Vec2::splat(0.45)] {
                let at = to_pixel(&scene.picture, size, (Vec2::new(x, y) + corner).extend(0.5)).as_ivec2();
                assert!(Rect::new(0, 0, size[0] as i32, size[1] as i32).contains(at.x, at.y), "{x},{y} at {size:?}");
                assert!(
                    !scene.picture.quads.iter().any(|quad| rect_of(quad).contains(at.x, at.y)),
                    "{x},{y} at {size:?}"
                );
            }
        }
    }
}

#[test]
fn neither_labels_nor_notices_nor_statistics_nor_shards_hide_a_cell() {
    let (mut scene, mut showcase) = (Scene::new(), Showcase::new());
    showcase.app.handle(0, Event::Notice("The disk is full. ".repeat(12)));
    showcase.app.shared.shows_statistics = true;
    let mut most_shards = 0;
    for ms in (0..Showcase::LENGTH_MS).step_by(190) {
        showcase.advance(ms);
        assert_no_cell_is_covered(&mut scene, &showcase.app);
        // What flies is scenery, which is drawn behind every cell.
        assert!(scene.picture.cubes.iter().all(|cube| cube.centre.z == 0.0 && cube.centre.x.abs() < 5.0));
        most_shards = most_shards.max(scene.picture.scenery.cubes.len());
    }
    assert!(most_shards > 100);
}

#[test]
fn the_falling_piece_is_exactly_where_the_rules_have_it() {
    let mut tester = Tester::playing(Mode::MARATHON);
    let piece = tester.tap(&[Key::ArrowLeft, Key::ArrowUp]).wait(2500).game().active().unwrap();
    let drawn: Vec<_> = picture(&tester.app, SIZES[5])
        .cubes
        .iter()
        .filter(|cube| cube.tile == tile::BLOCK)
        .map(|cube| cube.centre)
        .collect();
    assert_eq!(drawn, piece.cells().map(|(x, y)| Vec3::new(f32::from(x) - 4.5, f32::from(y) + 1.0, 0.0)));
}

#[test]
fn the_flat_view_has_square_cells_on_whole_pixels() {
    let mut tester = Tester::playing(Mode::MARATHON);
    tester.app.shared.settings.video.camera = View::Flat;
    for size in SIZES {
        let picture = picture(&tester.app, size);
        let [near, far] =
            [Vec3::new(-5.0, 0.5, 0.5), Vec3::new(5.0, 10.5, -0.5)].map(|point| to_pixel(&picture, size, point));
        assert!(
            near.abs_diff_eq(near.round(), 0.01)
                && ((far - near) / 10.0).abs_diff_eq(Vec2::new(1.0, -1.0) * picture.camera.focal_px.round(), 0.01)
        );
    }
}

#[test]
fn a_pause_hides_the_board_only_against_the_clock() {
    for (mode, is_hidden) in [(Mode::MARATHON, false), (Mode::ULTRA, true), (Mode::dig(10), true)] {
        for key in [Key::KeyP, Key::Escape] {
            let [before, after] =
                [&[key][..], &[Key::Space, key]].map(|keys| picture(&Tester::playing(mode).tap(keys).app, SIZES[5]));
            let has_cubes =
                [&after.cubes, &after.interface_cubes, &after.translucent_cubes].iter().any(|cubes| !cubes.is_empty());
            let light_tells = after.sheets != before.sheets || after.scenery.lamps != before.scenery.lamps;
            assert_eq!([has_cubes, light_tells], [!is_hidden; 2], "{mode:?}");
        }
    }
}

#[test]
fn against_the_clock_the_board_stays_hidden_until_the_clock_runs_again() {
    let shows = |tester: &Tester| picture(&tester.app, SIZES[5]).cubes.iter().any(|cube| cube.tile == tile::BLOCK);
    let mut tester = Tester::playing(Mode::ULTRA);
    assert!(!shows(tester.tap(&[Key::Space, Key::KeyP, Key::KeyP]).wait(999)));
    assert!(shows(tester.wait(1)));
}

/// The letters of the overlay in the order of drawing, without spaces or shadows.
fn words(app: &App, size: [u32; 2]) -> String {
    spelt(&Font::rasterise(), &picture(app, size).quads)
}

pub fn spelt(font: &Font, quads: &[Quad]) -> String {
    let letters: std::collections::BTreeMap<_, _> = ('!'..='~').map(|letter| (font.texels(letter), letter)).collect();
    quads.iter().filter(|quad| quad.colour.0[..3] != [0; 3]).filter_map(|quad| letters.get(&quad.texels)).collect()
}

#[test]
#[should_panic = "lacks START GAME"]
fn a_page_without_its_rows_is_not_tidy() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    scene.build(&tester.pick("SETTINGS").app, None, SIZES[0]);
    assert_not_blank(&scene, &Tester::new().app, &scene.picture.quads, "the main page");
}

#[test]
#[should_panic = "is blank"]
fn a_blank_page_is_not_tidy() {
    assert_not_blank(&Scene::new(), &Tester::playing(Mode::MARATHON).app, &[], "a game");
}

#[test]
fn the_viewer_covers_no_cell_of_a_match() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    tester
        .app
        .show_replay(Replay::decode(include_bytes!("../../../tests/samples/versus-v1.t3r")).unwrap(), 9000)
        .unwrap();
    assert_no_cell_is_covered_in(&mut scene, &tester.app, &[-hud::versus::WELL_X, hud::versus::WELL_X]);
    assert!(words(&tester.app, SIZES[0]).contains("TABOTHERSEAT"));
}

#[test]
fn a_click_on_a_hint_presses_its_key() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    scene.build(&tester.open(&["ONLINE", "CHALLENGE"]).app, None, SIZES[0]);
    let last_letter = rect_of(scene.picture.quads.last().unwrap());
    let back = scene.target_at([last_letter.x, last_letter.y].map(|it| it as f32)).unwrap();
    assert_eq!(tester.send(Event::Click(back)).title(), "Online");
}

#[test]
fn every_result_is_tidy_with_its_badge() {
    let mut scene = Scene::new();
    for mode in Mode::wells().filter(|&mode| mode != Mode::ZEN).chain([Mode::versus(8)]) {
        let mut tester = Tester::playing(mode);
        tester.top_out().wait(2000);
        for place in [Some(0), Some(9), None] {
            let Screen::Result(result) = tester.top_mut() else { unreachable!() };
            (result.place, result.record.practice) = (place, true);
            assert_tidy(&mut scene, &tester.app, &format!("{mode:?} in place {place:?}"));
            assert_tidy(&mut scene, &tester.tap(&[Key::Tab]).app, &format!("the other view of {mode:?}"));
        }
    }
}

#[test]
fn a_league_match_is_tidy_from_its_fullest_moment_to_its_longest_result() {
    let (mut scene, mode) = (Scene::new(), Mode::league(8).with(&crate::profile::modes::FIRST_TO, 7));
    let mut app = app_at(Shot::Game, mode, |_| ());
    for _ in 0..6 {
        app.let_time_pass(1170);
        assert_tidy(&mut scene, &app, "in play");
    }
    let mut tester = Tester::playing(mode.with(&crate::profile::modes::OPPONENT, 1));
    tester.top_out().wait(2000).tap(&[Key::Tab]);
    for round in 0..7 {
        assert_tidy(&mut scene, &tester.tap(&[Key::ArrowRight]).app, &format!("round {round}"));
    }
}

#[test]
fn the_result_of_a_match_names_the_winner_and_has_both_seats_figures() {
    let mut tester = Tester::playing(Mode::versus(0));
    while tester.app.playing().is_some() {
        tester.wait(10).tap(&[Key::KeyW]);
    }
    let shown = words(&tester.wait(2000).tap(&[Key::Tab]).app, SIZES[5]);
    assert!(shown.contains("PLAYER2WINS!") && shown.contains("023PIECES"), "{shown}");
}

#[test]
fn a_sprint_shows_the_time_to_beat_until_there_is_a_split_to_compare() {
    let best = Replay::decode(include_bytes!("../../../tests/samples/sprint-v1.t3r")).unwrap();
    let mut tester = Tester::playing(Mode::sprint(40));
    assert!(!words(&tester.app, SIZES[5]).contains("BEST"));
    tester.app.shared.records.add(crate::profile::records::GameRecord::new(
        Mode::sprint(40),
        &best,
        &best.play_to_end(),
    ));
    assert!(words(&tester.app, SIZES[5]).contains("1:28.7BEST"));
}

#[test]
fn a_notice_shows_during_a_match_without_hiding_a_cell() {
    let mut tester = Tester::playing(Mode::versus(1));
    tester.send(Event::Notice(format!("Full. {} Cure.", "And so on. ".repeat(20))));
    assert_no_cell_is_covered(&mut Scene::new(), &tester.app);
    assert!(
        words(&tester.app, SIZES[5]).contains("Full.") && words(&tester.wait(14_000).app, SIZES[5]).contains("Cure.")
    );
}

#[test]
fn a_hint_for_the_other_piece_says_to_hold_first() {
    let mut tester = Tester::playing(Mode::zen(0));
    let (active, next) = (tester.game().active().unwrap(), tester.game().previews()[0]);
    for (piece, says_so) in [(active.piece, false), (next, true)] {
        let Screen::Playing(playing) = tester.top_mut() else { unreachable!() };
        playing.hint.placement = Some(crate::rules::well::Placement { piece, ..active });
        assert_eq!(words(&tester.app, SIZES[5]).contains("HOLDFIRST"), says_so);
    }
}

#[test]
fn the_small_well_is_still_there_after_a_dropped_replay() {
    let mut tester = Tester::new();
    let before = picture(&tester.open(&["SETTINGS", "HANDLING"]).app, SIZES[5]).cubes;
    let replay = Replay::decode(include_bytes!("../../../tests/samples/sprint-v1.t3r")).unwrap();
    tester.send(Event::Watch(crate::rules::replay::AnyPlayback::new(replay))).tap(&[Key::Escape]);
    assert!(before.iter().any(|cube| cube.tile == tile::BLOCK) && picture(&tester.app, SIZES[5]).cubes == before);
}

#[test]
fn reduced_motion_and_no_flashes_leave_only_the_new_stack() {
    let mut showcase = Showcase::new();
    (
        showcase.app.shared.settings.accessibility.reduced_motion,
        showcase.app.shared.settings.accessibility.no_flashes,
    ) = (true, true);
    let [just_after, later] = [170, 590].map(|ms| {
        showcase.advance(ms);
        let Picture { cubes, interface_cubes, sheets, scenery, .. } = picture(&showcase.app, SIZES[5]);
        assert!(scenery.cubes.is_empty() && scenery.emitters.is_empty());
        (cubes, interface_cubes, sheets)
    });
    assert!(just_after == later);
}

#[test]
fn rows_light_up_at_most_three_times_a_second() {
    let board = crate::rules::well::Board::from_text(&["XXX....XXX"; 12]).unwrap();
    let mut tester = Tester::new();
    tester.app.start(Mode::zen(0), Some(board));
    tester.wait(1500);
    while tester.game().active().unwrap().piece != crate::rules::well::Piece::I {
        tester.app.shared.launch.seed = tester.app.shared.launch.seed.map(|seed| seed + 1);
        tester.tap(&[Key::KeyR]).wait(500);
    }
    let flashes = [(); 10].map(|()| {
        let picture = picture(&tester.tap(&[Key::Space, Key::KeyU]).app, SIZES[5]);
        tester.wait(100);
        let is_debris_white = picture.scenery.cubes.iter().any(|cube| cube.glow > 100);
        [picture.sheets.iter().any(|sheet| sheet.bottom == Colour::WHITE), is_debris_white]
    });
    for kind in 0..2 {
        assert!((1..=3).contains(&flashes.iter().filter(|flash| flash[kind]).count()), "{flashes:?}");
    }
}

#[test]
fn the_help_prompt_blinks_every_800_ms() {
    let mut tester = Tester::new();
    tester.pick("HOW TO PLAY");
    let [on, still_on, off, on_again] = [0, 799, 1, 800].map(|ms| picture(&tester.wait(ms).app, SIZES[5]).quads.len());
    assert_eq!([still_on, off, on_again], [on, on - "PRESSESCTORETURN".len(), on]);
}

#[test]
fn glyphs_are_rasterised_pixel_for_pixel() {
    let font = Font::rasterise();
    let (atlas, [left, top, ..]) = (font.art().atlas, font.texels('T').map(usize::from));
    let row = |y: usize| {
        atlas.bytes[(top + y) * atlas.size[0] as usize + left..][..8]
            .iter()
            .map(|&ink| if ink > 0 { '#' } else { '.' })
            .collect::<String>()
    };
    assert_eq!([row(0), row(1), row(6), row(7)], [".######.", "...##...", "...##...", "........"]);
    assert!("←↑→↓▶◀ÖЯ".chars().all(|letter| font.has(letter)) && font.texels('語') == font.texels('?'));
}

#[test]
fn wrapping_breaks_at_spaces_and_inside_long_words() {
    assert_eq!(wrap(" ab cd éééééé ", 5 * 8).collect::<Vec<_>>(), ["ab cd", "ééééé", "é"]);
}
