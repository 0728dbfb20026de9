//! The layout of Versus: two wells, each between its own HOLD and NEXT.

use glam::Vec3;

use super::{Showing, boxes, callouts};
use crate::{
    app::GameView,
    game::{Action, Ending},
    picture::Colour,
    scene::{
        camera::Angle,
        canvas::{Canvas, LINE, Pen, Rect, text},
        labels,
        palette::{ACCENT, FAINT, MUTED},
        stage::{self, Occasion},
        world::well::{self, Well},
    },
    settings::{Control, Layout},
};

/// From the middle of the floor to the middle of each well.
const WELL_X: f32 = 10.5;
/// The room that a box takes at each side of a well, in cells.
const BOX_CELLS: f32 = 4.9;
const FOOTER: i32 = 40;
/// In portrait, each player has a strip of this height for the names of clears.
const CALLOUT_HEIGHT: i32 = 22;

pub fn draw(canvas: &mut Canvas, showing: Showing) -> Rect {
    let Showing { view, mut rect, is_hidden, .. } = showing;
    let angle = Angle::of(canvas.shared.settings.video.camera);
    // Seen from aside, one player's well would be the smaller.
    let angle = Angle { yaw: 0.0, distance: angle.distance.map(|distance| distance * 1.2), ..angle };
    let bounds = [well::bounds(-WELL_X)[0] - Vec3::X * BOX_CELLS, well::bounds(WELL_X)[1] + Vec3::X * BOX_CELLS];
    rect.take_bottom(FOOTER + if canvas.is_portrait() { 2 * CALLOUT_HEIGHT } else { 0 });
    canvas.aim(angle, bounds, rect);
    let theme = stage::draw(canvas, Occasion::Game(view));

    let wells = [(0, -WELL_X), (1, WELL_X)].map(|(seat, x)| Well::new(GameView { seat, ..view }, x));
    let outlines = wells.map(|well| canvas.outline_of(well::bounds(well.origin.x)));
    let (gap, floor) = (outlines[1].x - outlines[0].right(), outlines[0].bottom());
    for (well, outline) in wells.into_iter().zip(outlines).filter(|_| showing.has_panels != [false; 2]) {
        let (seat, width) = (well.view.seat as i32, (gap / 2 - 5).min(outlines[0].x - rect.x - 4));
        let column = Rect::new(outline.x - 3 - width, outline.y + outline.h / 8, width, outline.h / 2);
        boxes::hold(canvas, showing, well.game(), column);
        let taken = boxes::next(canvas, showing, well.game(), Rect { x: outline.right() + 3, ..column }, false);
        let half = (outline.w + gap - 4).min(rect.w / 2 - 3);
        let middle = (outlines[0].right() + outlines[1].x) / 2;
        footer(canvas, showing, well, Rect::new(middle + 1 - (half + 2) * (1 - seat), floor + 3, half, FOOTER - 8));
        // Each has half of the room, the first player the upper one.
        let height = (floor - column.y - taken).min(outline.h * 2 / 5) / 2;
        let room = match canvas.is_portrait() {
            true => Rect { y: floor + FOOTER + seat * CALLOUT_HEIGHT, h: CALLOUT_HEIGHT, ..rect },
            false => Rect::new(outlines[0].right() + 2, floor - height * (2 - seat), gap - 12, height),
        };
        callouts::draw(canvas, showing, well, room);
        round_result(canvas, well, outline);
    }
    for well in wells {
        well.draw(canvas, theme, is_hidden);
    }
    Rect { y: floor + 2, h: showing.rect.bottom() - floor - 4, ..rect.inset(2, 0) }
}

/// The player's name, rounds won and figures. For two people it shows their keys until they have got going.
fn footer(canvas: &mut Canvas, showing: Showing, well: Well, rect: Rect) {
    let seat = well.view.seat;
    let mut inside = canvas.light_panel(rect.centred(rect.w.min(232), rect.h));
    let mut heading = inside.take_top(LINE + 1);
    for round in (0..well.game().goal().wins_needed().min(7)).rev() {
        let is_won = well.view.arena.wins()[seat] > round;
        canvas.fill(heading.take_right(11).centred(8, 8), if is_won { ACCENT } else { FAINT });
    }
    let (name, letters) = (labels::seat_name(well.view.arena.setup(), seat), (heading.w / 8).max(0) as usize);
    canvas.text(heading, &text!("{name:.letters$}"), Pen::SMALL);

    let stats = well.game().stats();
    let has_two_people = showing.playing.is_some_and(|playing| playing.session.has_two_people());
    if has_two_people && stats.pieces < 3 && !canvas.shared.buttons.is_using_pad {
        let layout = [Layout::VersusLeft, Layout::VersusRight][seat];
        let [left, right, soft, hard, turn, back, _, hold] =
            Action::ALL.map(|action| canvas.binding(layout, Control::Play(action), false, 0));
        let long = text!("{hard}{left}{soft}{right}  TURN {back} {turn}  HOLD {hold}");
        let keys = if Pen::SMALL.width(&long) <= inside.w {
            long
        } else {
            text!("{hard}{left}{soft}{right} {back} {turn} {hold}")
        };
        canvas.text(inside, &keys, Pen::SMALL.coloured(ACCENT));
    } else {
        let speed = text!("{}{}PPS", labels::pieces_a_second(stats), if inside.w > 140 { " " } else { "" });
        canvas.pair(inside, &text!("SENT {}", stats.attack), &speed, [MUTED; 2]);
    }
}

/// Between rounds nothing is in play, so the word may stand in the well.
fn round_result(canvas: &mut Canvas, well: Well, outline: Rect) {
    if let Some(ending) = well.game().ending() {
        let (word, colour) = if ending == Ending::Finished { ("WIN", ACCENT) } else { ("OUT", Colour::WHITE) };
        let inside = canvas.panel(outline.centred(72, 34), 2);
        canvas.text(inside, word, Pen::LARGE.centred().coloured(colour));
    }
}
