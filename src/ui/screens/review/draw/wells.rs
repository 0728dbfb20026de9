//! The two wells, and under each the figure that its line comes to.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::{BETTER, COSTLY, FAULT};
use crate::{
    render::picture::Cube,
    rules::well::{Board, Cell, HEIGHT, Placement, WIDTH},
    search::{
        bot::{Reason, Step},
        review,
    },
    ui::{
        kit::prelude::*,
        screens::{
            ReviewPage,
            review::{line::Frame, words},
        },
    },
    world::{
        attacks,
        camera::Angle,
        palette::{self, tile},
        stage::{self, StageContext},
        well::{self, CELL_EDGE, Well},
    },
};

/// From the middle of the floor to the middle of each well.
const WELL_X: f32 = well::PITCH / 2.0;
const CAPTION_HEIGHT: i32 = 2 * LINE + 2 * Panel::LIGHT.margin - MARGIN;

pub fn draw(canvas: &mut Canvas, page: &ReviewPage, mut room: Rect) {
    room.take_bottom(CAPTION_HEIGHT + 1);
    let angle = canvas.chosen_angle();
    let angle = Angle { yaw: 0.0, distance: angle.distance.map(|distance| distance * 1.4), ..angle };
    let (note, frames) = (page.note(), page.frames());
    let tops = frames.iter().filter_map(|frame| frame.placement).map(|it| it.sorted_cells()[3].1 as usize + 1);
    let rows = tops.chain([0, 1].map(|side| well::rows_in_play(page.view(side).game()))).fold(0, usize::max);
    canvas.aim_at_wells(angle, [well::bounds(-WELL_X)[0], well::bounds_of_rows(WELL_X, rows)[1]], room);
    let theme = stage::draw(canvas, StageContext::Game(page.view(0)));
    let explanation = if page.shows_keys() { None } else { note.and_then(|note| note.explanation.as_deref()) };
    let wells = [Well::new(page.view(0), -WELL_X), Well::new(page.view(1), WELL_X)];
    for (well, frame) in wells.into_iter().zip(&frames) {
        let first = canvas.picture.cubes.len();
        well.draw(canvas, theme, false);
        if let Some(placement) = frame.placement {
            for cube in canvas.picture.cubes[first..].iter_mut() {
                cube.colour = cube.colour.mixed(palette::STEEL, 0.35).dimmed(0.6);
            }
            piece(canvas, well, placement);
        }
        if let Some((note, reason @ (Reason::Holes | Reason::Cover))) = note.zip(explanation.map(|it| it.reason)) {
            well.ring(canvas, &holes(frame, (reason == Reason::Holes).then_some(&note.board)), COSTLY);
        }
    }
    attacks::ready_rows(canvas, wells[0], note.map_or(0, |note| note.context.waiting_rows));
    if let Some(steps) = explanation.and_then(|it| it.bots.steps.get(page.step()..)) {
        wells[1].outline(canvas, &following(steps), 1.0);
    }
    for (side, well) in wells.into_iter().enumerate() {
        caption(canvas, page, side, well);
    }
}

/// Whose line or keys the well shows, and under that their figure.
fn caption(canvas: &mut Canvas, page: &ReviewPage, side: usize, well: Well) {
    let player = labels::seat_name(&page.setup, page.seat);
    let name = match side {
        _ if page.shows_keys() => text!("{}", ["PRESSED", "FEWEST"][side]),
        0 if has_left_the_game(page) => text!("{:.6}+BOT", player),
        0 => player,
        _ => text!("BOT"),
    };
    let figure = page.note().and_then(|note| {
        if page.shows_keys() {
            let keys = [&note.keys, &note.fewest_keys][side].len() as u32;
            return Some((words::count(keys, "KEY"), keys, [FAULT, BETTER][side]));
        }
        let explanation = note.explanation.as_ref()?;
        let figure = [&explanation.own, &explanation.bots][side].outcome.figure(explanation.reason);
        Some((text!("{} {figure}", words::figure(explanation.reason)), figure, [COSTLY, BETTER][side]))
    });
    let outline = canvas.outline_of(well::bounds(well.origin.x));
    let h = if figure.is_some() { CAPTION_HEIGHT } else { CAPTION_HEIGHT - LINE };
    let mut inside = Panel::LIGHT.frame(canvas, Rect { y: outline.bottom() + 1, h, ..outline }).inset(-1, -1);
    canvas.text(inside.take_top(LINE), cut(&name, inside.w), Pen::ACCENT.centred());
    if let Some((named, figure, colour)) = figure {
        let words = if Pen::SMALL.width(&named) <= inside.w { named } else { text!("{figure}") };
        canvas.text(inside, &words, Pen::SMALL.centred().coloured(colour));
    }
}

/// Whether the bot has placed any piece that the player's well shows. Garbage may have lifted those of the game.
fn has_left_the_game(page: &ReviewPage) -> bool {
    let steps = page.note().and_then(|note| note.explanation.as_ref()).map_or(&[][..], |it| &it.own.steps);
    let level = |placement| Placement { y: 0, ..placement };
    let mut played = page.review().notes.iter().skip(page.index()).map(|note| level(note.placement));
    steps.iter().take(page.step() + 1).any(|step| played.next() != Some(level(step.placement)))
}

/// Lit, and edged in white, on a stack that has been dimmed.
fn piece(canvas: &mut Canvas, well: Well, placement: Placement) {
    let (colour, face) = palette::look(Cell::Block(placement.piece), canvas.appearance);
    for (x, y) in placement.cells() {
        let centre = well.at(x.into(), y.into());
        canvas.picture.cubes.push(Cube::new(centre, CELL_EDGE, colour, face).glowing(0.6));
        let edge = Cube::new(centre + Vec3::Z * 0.05, 1.0, Colour::WHITE, tile::GHOST);
        canvas.picture.translucent_cubes.push(edge.glowing(0.8));
    }
}

/// The empty cells that have a block above them once the piece is in, but for gaps in the garbage that were covered
/// `before`.
fn holes(frame: &Frame, before: Option<&Board>) -> ArrayVec<(i8, i8), { WIDTH * HEIGHT }> {
    let mut board = frame.board;
    frame.placement.into_iter().for_each(|placement| board.place(placement));
    let was_covered =
        |x: usize, y: usize| before.is_some_and(|it| it.rows()[y..].iter().any(|row| row[x] != Cell::Empty));
    let holes = review::holes(&board);
    let is_ringed = |&(x, y): &(usize, usize)| {
        holes[y] >> x & 1 != 0 && !(board.rows()[y].contains(&Cell::Garbage) && was_covered(x, y))
    };
    let cells = (0..HEIGHT).rev().flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    cells.filter(is_ringed).map(|(x, y)| (x as i8, y as i8)).collect()
}

/// The placements after the first, as far as no clear has moved the stack under them.
fn following(steps: &[Step]) -> Board {
    let mut shape = Board::default();
    for pair in steps.windows(2) {
        let mut board = pair[0].board;
        board.place(pair[0].placement);
        if board != pair[1].board {
            break;
        }
        shape.place(pair[1].placement);
    }
    shape
}

#[test]
fn a_gap_in_the_garbage_is_ringed_if_it_was_open() {
    let [before, board] =
        ["..........", "JJ........"].map(|top| Board::from_text(&[top, ".XXXXXXXXX", "XXXX.XXXXX"]).unwrap());
    assert_eq!(holes(&Frame { board, placement: None }, Some(&before))[..], [(0, 1)]);
}
