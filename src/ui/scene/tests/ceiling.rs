//! The rows above the rim under League's rules.

use super::*;
use crate::{
    rules::well::{Action, Arena, Board, Input, LEAGUE, Piece, Setup},
    world::palette,
};

/// A game whose O has cleared a row, beside a tower that leaves the T `rows` of stack to appear over.
fn after_a_clear(mode: Mode, rows: usize, camera: View) -> App {
    let board = [vec!["...X......"; rows - 12], vec!["XXXX..XXXX"], vec!["X.XXXXXXXX"; 12]].concat();
    let setup = mode.setup(1).on(Board::from_text(&board).unwrap()).dealing(&[Piece::O, Piece::T, Piece::I]);
    let mut arena = Arena::new(Setup { rules: &LEAGUE, countdown_ms: 0, ..setup });
    arena.apply(0, Input::Press(Action::HardDrop));
    let mut app = headless::app(Settings::default(), Default::default(), 1);
    app.shared.settings.video.camera = camera;
    app.show_game(arena);
    app
}

#[test]
fn every_camera_shows_where_a_piece_appears_and_turns_even_if_it_is_lifted() {
    let mut scene = Scene::new();
    for (mode, well_x) in [(Mode::MARATHON, 0.0), (Mode::versus(1), -hud::versus::WELL_X)] {
        for (camera, (rows, top_row)) in VIEWS.into_iter().flat_map(|view| [(view, (14, 23)), (view, (26, 28))]) {
            let app = after_a_clear(mode, rows, camera);
            for size in SIZES {
                scene.build(&app, None, size);
                for x in [-4.95, 0.0, 4.95] {
                    let corner = Vec3::new(well_x + x, top_row as f32 + 1.45, 0.5);
                    let at = to_pixel(&scene.picture, size, corner).floor().as_ivec2();
                    let is_on_screen = Rect::new(0, 0, size[0] as i32, size[1] as i32).contains(at.x, at.y);
                    let is_covered = scene.picture.quads.iter().any(|quad| rect_of(quad).contains(at.x, at.y));
                    assert!(is_on_screen && !is_covered, "{mode:?}, row {top_row}, {camera:?} at {size:?}");
                }
            }
        }
    }
}

#[test]
fn the_frame_glows_a_row_later_than_under_the_guideline() {
    let glows = |rows| {
        let sheets = picture(&after_a_clear(Mode::MARATHON, rows, View::Flat), SIZES[5]).sheets;
        sheets.iter().any(|sheet| sheet.softness == [255; 2] && sheet.bottom.0[..3] == palette::DANGER.0[..3])
    };
    assert_eq!([15, 16].map(glows), [false, true]);
}
