//! What all menus have in common.

use super::*;
use crate::ui::kit::SLATE;

fn glyphs(scene: &Scene) -> impl Iterator<Item = Rect> {
    scene.picture.quads.iter().filter(|quad| quad.texels != Font::SOLID).map(rect_of)
}

fn rows(scene: &Scene) -> Vec<Rect> {
    scene.hotspots.iter().filter(|(_, target)| matches!(target, Target::Row(_))).map(|&(rect, _)| rect).collect()
}

/// The dark rectangles that words stand on, in the order of drawing.
fn backings(scene: &Scene) -> Vec<Rect> {
    let is_backing = |quad: &&Quad| quad.texels == Font::SOLID && [GLASS, SLATE].contains(&quad.colour);
    scene.picture.quads.iter().filter(is_backing).map(rect_of).collect()
}

/// Every named screen that has a menu, and the last menu of the pit's lessons.
fn menus() -> Vec<(&'static str, Tester)> {
    let mut graduate = Tester::new();
    graduate.pick("THE PIT");
    let Screen::Lessons(lessons) = graduate.top_mut() else { unreachable!() };
    (lessons.index, lessons.verdict) = (screens::lessons::LESSONS.len() - 1, Some((true, 0)));
    assert_eq!(graduate.wait(10).selected(), "PLAY THE PIT");
    let named = Shot::NAMED.into_iter().map(|(name, shot)| (name, Tester { app: app_at(shot, Mode::dig(10), |_| ()) }));
    named.chain([("lessons", graduate)]).filter(|(_, tester)| tester.app.top().page().list().is_some()).collect()
}

#[test]
fn the_scale_is_the_largest_that_leaves_the_least_canvas() {
    let (mut scene, tester) = (Scene::new(), Tester::new());
    let sizes = [[959, 539], [960, 540], [540, 960], [960, 639], [960, 640], [720, 1280], [1920, 1080]];
    let scales = sizes.map(|size| {
        scene.build(&tester.app, None, size);
        glyphs(&scene).map(|glyph| glyph.h / 8).min().unwrap()
    });
    assert_eq!(scales, [1, 1, 1, 1, 2, 2, 3]);
}

#[test]
fn the_rows_of_every_menu_have_one_text_size_and_no_notice_covers_them() {
    let mut scene = Scene::new();
    for (name, mut tester) in menus() {
        scene.build(&tester.app, None, SIZES[0]);
        let (places, mut sizes) = (rows(&scene), Vec::new());
        // What a veil has darkened is no part of the menu.
        let panel_start = scene.picture.quads.iter().rposition(|quad| quad.pixels[..2] == [0, 0]).unwrap_or(0);
        for quad in scene.picture.quads[panel_start..].iter().filter(|quad| quad.texels != Font::SOLID) {
            sizes.extend(places.iter().any(|&row| overlap(row, rect_of(quad))).then_some(quad.pixels[3]));
        }
        sizes.dedup();
        assert_eq!(sizes, [8], "{name}");

        tester.send(Event::Notice("The disk is full. ".repeat(12)));
        for size in SIZES {
            CUT_SHORT.take();
            scene.build(&tester.app, None, size);
            let (notice, rows) = (*backings(&scene).last().unwrap(), rows(&scene));
            assert_eq!(CUT_SHORT.take(), None, "{name} at {size:?}");
            assert!(!rows.is_empty() && !rows.iter().any(|&row| overlap(row, notice)), "{name} at {size:?}");
        }
    }
}

#[test]
fn a_notice_that_has_room_moves_no_row() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    scene.build(&tester.pick("SETTINGS").app, None, SIZES[5]);
    let before = rows(&scene);
    scene.build(&tester.send(Event::Notice("Copied.".into())).app, None, SIZES[5]);
    assert_eq!(rows(&scene), before);
}

#[test]
fn every_word_of_a_page_has_a_backing() {
    let mut scene = Scene::new();
    for path in [&[][..], &["SETTINGS", "HANDLING"], &["MODES"], &["HOW TO PLAY"]] {
        scene.build(&Tester::new().open(path).app, None, SIZES[5]);
        let backings = backings(&scene);
        assert!(glyphs(&scene).all(|glyph| backings.iter().any(|it| it.contains(glyph.x, glyph.y))), "{path:?}");
    }
}

#[test]
fn the_main_page_leaves_most_of_the_world_in_view() {
    let mut scene = Scene::new();
    scene.build(&Tester::new().app, None, [1280, 720]);
    let covered: i32 = backings(&scene).iter().map(|rect| rect.w * rect.h).sum();
    assert!(covered < 1280 * 720 / 6, "{covered}");
}

#[test]
fn the_main_page_is_tidy_while_the_bots_play() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    assert_tidy(&mut scene, &tester.wait(21_000).app, "the well's turn");
    assert_tidy(&mut scene, &tester.wait(45_000).app, "the pit's turn");
    assert!(words(&tester.app, SIZES[0]).contains("TETRIS3D"));
}

#[test]
fn the_way_out_of_a_list_that_scrolls_stays_in_sight_whatever_its_label() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    let Screen::Controls(page) = tester.open(&["SETTINGS", "CONTROLS"]).tap(&[Key::ArrowLeft]).top_mut() else {
        panic!("CONTROLS is not open")
    };
    let last = page.menu.rows.len() - 1;
    page.menu.list.labels[last] = "DONE";
    scene.build(&tester.app, None, SIZES[0]);
    let is_shown = |row| scene.hotspots.iter().any(|&(_, target)| target == Target::Row(row));
    assert_eq!([last - 1, last].map(is_shown), [false, true]);
}
