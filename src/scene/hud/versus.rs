//! The layout of Versus: two wells, each between its own HOLD and NEXT.

use glam::Vec3;

use super::{Showing, callouts};
use crate::{
    bot,
    game::{Action, Ending, Mode, WINS_NEEDED},
    picture::Colour,
    scene::{
        camera::Angle,
        canvas::{Canvas, LINE, Line, Pen, Rect, text},
        labels,
        palette::{ACCENT, FAINT, MUTED},
        world::{
            backdrop, preview,
            well::{self, Well},
        },
    },
    settings::{Control, Layout},
};

/// From the middle of the floor to the middle of each well.
const WELL_X: f32 = 10.5;
/// The room that a box takes at each side of a well, in cells.
const BOX_CELLS: f32 = 4.9;
const FOOTER: i32 = 40;
const THIN_BORDER: i32 = 2;

pub fn draw(canvas: &mut Canvas, showing: Showing) -> Rect {
    let Showing { stage, mut rect, is_hidden, .. } = showing;
    let angle = Angle::of(canvas.app.settings.video.camera);
    // Seen from aside, one player's well would be the smaller.
    let angle = Angle { yaw: 0.0, distance: angle.distance.map(|distance| distance * 1.2), ..angle };
    let bounds = [well::bounds(-WELL_X)[0] - Vec3::X * BOX_CELLS, well::bounds(WELL_X)[1] + Vec3::X * BOX_CELLS];
    rect.take_bottom(FOOTER);
    canvas.aim(angle, bounds, rect);
    let theme = super::theme(canvas, stage);
    backdrop::draw(canvas, theme);

    let wells = [Well::new(stage, 0, -WELL_X), Well::new(stage, 1, WELL_X)];
    let outlines = wells.map(|well| canvas.outline_of(well::bounds(well.origin.x)));
    let gap = outlines[1].x - outlines[0].right();
    for (well, outline) in wells.into_iter().zip(outlines).filter(|_| showing.has_panels != [false; 2]) {
        let boxes_bottom = boxes(canvas, showing, well, outline, (gap / 2 - 5).min(outlines[0].x - rect.x - 4));
        footer(
            canvas,
            showing,
            well,
            Rect::new(outline.x - gap / 2 + 3, outline.bottom() + 3, outline.w + gap - 6, FOOTER - 5),
        );
        // Each has half of the gap under the boxes, the first player the upper one.
        let height = (outline.bottom() - boxes_bottom).min(outline.h * 2 / 5) / 2;
        let room =
            Rect::new(outlines[0].right() + 2, outline.bottom() - height * (2 - well.player as i32), gap - 12, height);
        callouts::draw(canvas, showing, well, room);
        round_result(canvas, well, outline);
    }
    for well in wells {
        well.draw(canvas, theme, is_hidden);
    }
    Rect { w: outlines[0].x - rect.x, ..rect }
}

/// Returns where the longer of the two ends.
fn boxes(canvas: &mut Canvas, showing: Showing, well: Well, outline: Rect, width: i32) -> i32 {
    let game = well.game();
    let count = game.rules().previews(canvas.app.settings.video.previews.into());
    let slot = (width * 3 / 5).min(outline.h * 2 / 5 / count as i32);
    let top = outline.y + outline.h / 8;
    let sides = [("HOLD", outline.x - 3 - width, 1), ("NEXT", outline.right() + 3, count as i32)];
    let [hold, mut next] = sides.map(|(caption, x, slots)| {
        let mut panel = Rect::new(x, top, width, LINE + 8 + slots * slot);
        preview::panel(canvas, panel, THIN_BORDER);
        let caption = if Pen::SMALL.width(caption) + 2 * THIN_BORDER > width { &caption[..1] } else { caption };
        canvas.text(panel.take_top(LINE + 5).take_bottom(LINE), caption, Pen::SMALL.centred().coloured(MUTED));
        panel.inset(THIN_BORDER + 1, 0)
    });
    if let Some(piece) = game.held().filter(|_| !showing.is_hidden) {
        preview::piece(canvas, Rect { h: slot, ..hold }, piece, game.rules(), game.can_hold());
    }
    for &piece in game.previews().iter().take(if showing.is_hidden { 0 } else { count }) {
        preview::piece(canvas, next.take_top(slot), piece, game.rules(), true);
    }
    next.bottom() + THIN_BORDER
}

/// The player's name, rounds won and figures. For two people it shows their keys until they have got going.
fn footer(canvas: &mut Canvas, showing: Showing, well: Well, rect: Rect) {
    let mut inside = canvas.panel(rect.centred(rect.w.min(232), rect.h), 3);
    let mut heading = inside.take_top(LINE + 1);
    for round in (0..WINS_NEEDED).rev() {
        let is_won = well.stage.arena.wins()[well.player] > round;
        canvas.fill(heading.take_right(11).centred(8, 8), if is_won { ACCENT } else { FAINT });
    }
    canvas.text(heading, &name(showing, well.player), Pen::SMALL);

    let stats = well.game().stats();
    let has_two_people = showing.play.is_some_and(|play| play.has_two_people());
    if has_two_people && stats.pieces < 3 && !canvas.app.buttons.is_using_pad {
        let layout = [Layout::VersusLeft, Layout::VersusRight][well.player];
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
        let speed = text!("{} PPS", labels::pieces_a_second(stats));
        canvas.pair(inside, &text!("SENT {}", stats.attack), &speed, [MUTED; 2]);
    }
}

fn name(showing: Showing, player: usize) -> Line {
    let opponent = showing.play.and_then(|play| play.opponent());
    match (player, showing.stage.arena.setup().mode, opponent) {
        (0, Mode::Versus { rank: 1.. }, _) | (0, _, Some(_)) => text!("YOU"),
        (_, Mode::Versus { rank: rank @ 1.. }, _) => text!("{}", bot::LADDER[usize::from(rank) - 1].name),
        (.., Some(opponent)) => text!("{:.20}", opponent.name()),
        _ => text!("PLAYER {}", player + 1),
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
