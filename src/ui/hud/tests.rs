use std::sync::Arc;

use glam::{BVec3, Vec3};

use crate::{
    profile::{input::Key, modes::Mode, records::GameRecord, settings::Settings},
    render::{
        Quality,
        picture::{Colour, Picture, Quad},
    },
    rules::replay::Replay,
    ui::{
        App,
        headless::{self, Shot},
        kit::{Rect, font::Font},
        scene::{
            Scene,
            tests::{SIZES, rect_of, to_pixel},
        },
        tests::Tester,
    },
    world::voxels::{self, StageChoice},
};

fn playing(mode: Mode) -> App {
    let mut app = headless::app(Settings::default(), Default::default(), 1);
    app.go_to_shot(Shot::Game, mode, Some(Default::default())).unwrap();
    app
}

/// The upper and lower borders of the panels.
fn borders(picture: &Picture) -> impl Iterator<Item = Rect> {
    let white = picture.quads.iter().filter(|quad| quad.texels == Font::SOLID && quad.colour == Colour::WHITE);
    white.map(rect_of).filter(|rect| rect.w > 10 * rect.h)
}

#[test]
fn the_panels_beside_a_well_have_one_width() {
    let mut scene = Scene::new();
    for app in [Mode::MARATHON, Mode::sprint(40), Mode::zen(0)].map(playing) {
        for size in SIZES.into_iter().filter(|[w, h]| w > h) {
            scene.build(&app, None, size);
            let widths: Vec<_> = borders(&scene.picture).map(|border| border.w).collect();
            assert!(widths.len() == 10 && widths.iter().all(|&width| width == widths[0]), "{size:?}: {widths:?}");
        }
    }
}

#[test]
fn the_panels_keep_their_heights_when_a_sprint_or_a_challenge_ends() {
    let best = Replay::decode(include_bytes!("../../../tests/samples/sprint-v1.t3r")).unwrap();
    let [mut first, mut later] = [(); 2].map(|()| Tester::playing(Mode::sprint(40)));
    later.app.shared.records.add(GameRecord::new(Mode::sprint(40), &best, &best.play_to_end()));
    let mut challenged = Tester::new();
    challenged.send(crate::ui::Event::Pasted(include_str!("../../../tests/samples/challenge-v1.txt").into()));
    challenged.tap(&[Key::Enter]).wait(1600);
    let mut scene = Scene::new();
    let mut left_borders = |tester: &Tester| {
        scene.build(&tester.app, None, [1280, 720]);
        borders(&scene.picture).filter(|border| border.right() < 640).take(4).collect::<Vec<_>>()
    };
    for tester in [&mut first, &mut later, &mut challenged] {
        let in_play = left_borders(tester);
        assert_eq!((in_play.len(), left_borders(tester.top_out())), (4, in_play));
    }
}

#[test]
fn each_key_of_a_first_game_is_on_the_row_of_its_words() {
    let (mut scene, font) = (Scene::new(), Font::rasterise());
    scene.build(&playing(Mode::MARATHON), None, [1280, 720]);
    let spells = |quads: &[Quad], word: &str| quads.iter().map(|it| it.texels).eq(word.chars().map(|c| font.texels(c)));
    let quads: Vec<_> = scene.picture.quads.iter().copied().filter(|quad| quad.colour.0[..3] != [0; 3]).collect();
    // The sign for the space bar has three strokes, and ends with its lowest.
    let row = quads.windows(15).find(|row| spells(&row[..8], "HARDDROP") && spells(&row[11..], "HOLD")).unwrap();
    let (letter, bar) = (rect_of(&row[7]), rect_of(&row[10]));
    assert!(bar.x > letter.right() && letter.y < bar.y && bar.bottom() <= letter.bottom(), "{bar:?}");
}

#[test]
fn the_figures_of_a_match_are_two_letters_apart_in_the_viewer() {
    let (mut scene, mut app) = (Scene::new(), headless::app(Settings::default(), Default::default(), 1));
    app.show_replay(Replay::decode(include_bytes!("../../../tests/samples/versus-v1.t3r")).unwrap(), 9000).unwrap();
    let font = Font::rasterise();
    for size in SIZES.into_iter().filter(|[w, h]| w > h) {
        scene.build(&app, None, size);
        let quads = &scene.picture.quads;
        let name = quads
            .windows(3)
            .find(|three| three.iter().map(|quad| quad.texels).eq("APM".chars().map(|c| font.texels(c))));
        let name = rect_of(&name.unwrap()[0]);
        let values = quads.iter().filter(|quad| quad.texels != Font::SOLID).map(rect_of);
        let mut values: Vec<_> =
            values.filter(|glyph| (name.bottom()..name.bottom() + name.h).contains(&glyph.y)).collect();
        values.sort_by_key(|glyph| glyph.x);
        let gaps = values.windows(2).filter(|pair| pair[1].x - pair[0].right() >= 2 * name.w).count();
        assert_eq!(gaps, 7, "{size:?}");
    }
}

#[test]
fn a_players_model_is_on_screen_and_not_behind_the_panels() {
    for size in [[20, 20, 20], [90, 30, 20], [10, 90, 40]] {
        let frames = vec![vec![([0; 3], 1), (size.map(|side| side - 1), 1)]];
        let model = voxels::Model { frames, size, palette: [Default::default(); 256] };
        let mut scene = Scene::new();
        scene.stages.choose(StageChoice::Model(Arc::new(model)));
        scene.stages.build_and_wait(Quality::Low);
        for window in [[1280, 720], [1920, 1080], [3440, 1440]] {
            scene.build(&playing(Mode::MARATHON), None, window);
            let picture = &scene.picture;
            let panels =
                borders(picture).map(|it| it.x).min().unwrap()..borders(picture).map(Rect::right).max().unwrap();
            let copies: Vec<_> = picture.scenery.still.iter().filter(|placed| placed.model.cubes() == 2).collect();
            assert_eq!(copies.len(), 2);
            for placed in copies {
                let x = |point| to_pixel(picture, window, placed.world_from_model.transform_point3(point)).x as i32;
                let [low, high] = placed.model.bounds();
                let corners =
                    (0..4).map(|bits| Vec3::select(BVec3::new(bits & 1 != 0, false, bits & 2 != 0), high, low));
                assert!(corners.map(x).all(|x| !panels.contains(&x)), "{size:?} in {window:?}");
                assert!((0..window[0] as i32).contains(&x(high / 2.0)), "{size:?} in {window:?}");
            }
        }
    }
}
