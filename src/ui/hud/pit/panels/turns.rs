//! The six turn keys, laid out as they lie under the hand, each with the piece as that key would leave it.

use super::miniature::{self, Miniature};
use crate::{
    profile::settings::Control,
    rules::pit::{Action, Attitude, Pose, Turn},
    ui::{hud::pit::PitShowing, kit::prelude::*},
    world::{palette::ICE, pit::Eye},
};

const COLUMNS: i32 = 3;
/// The least room for a key's name over a piece.
const SLOT: [i32; 2] = [letters(3) + GLYPH + GAP, ROW + 32];
pub const SIZE: [i32; 2] = [COLUMNS * SLOT[0] + GAP, 2 * SLOT[1] + GAP];

/// As they look on the screen, in two rows.
const TURNS: [Turn; 6] =
    [Turn::CounterClockwise, Turn::TipFar, Turn::Clockwise, Turn::TipLeft, Turn::TipNear, Turn::TipRight];
/// A picture of a clockwise arrow, which the font lacks. Each row's highest bit is at the left.
const CLOCKWISE: [u8; 7] = [0b0111010, 0b1100110, 0b1001110, 0b1000000, 0b1000001, 0b1100011, 0b0111110];

pub fn draw(canvas: &mut Canvas, showing: PitShowing, eye: &Eye, rect: Rect) {
    let (pit, inside) = (showing.view.pit, miniature::panel(canvas, rect).inset(1, 1));
    let in_pit = |turn: Turn| showing.angle.to_pit(turn.into()).turn().unwrap_or(turn);
    let advice = pit.active().zip(showing.hint).and_then(|(from, to)| first_turn(from, to));
    for (mut slot, turn) in inside.grid(COLUMNS, [inside.w / COLUMNS, inside.h / 2]).zip(TURNS) {
        let is_marked = advice == Some(in_pit(turn)) || pit.is_down(Action::from(in_pit(turn)));
        canvas.frame(slot.inset(1, 1), 1, if is_marked { ACCENT } else { FAINT.dimmed(0.8) });
        caption(
            canvas,
            slot.take_top(ROW).take_bottom(LINE).inset(MARGIN, 0),
            turn,
            if is_marked { ACCENT } else { MUTED },
        );
        if let Some(pose) = pit.active() {
            let (room, size) = (slot.inset(MARGIN + 1, MARGIN), pit.setup().size());
            let colour = if pit.stack().turned(pose, in_pit(turn)).is_some() { ICE } else { FAINT };
            let shape = pose.turned(in_pit(turn), size).shape();
            Miniature::fitting(eye, pose.piece.shapes(), room).draw(canvas, shape, room, colour);
        }
    }
}

/// The key, and an arrow for the way that the top of the piece goes.
fn caption(canvas: &mut Canvas, strip: Rect, turn: Turn, colour: Colour) {
    let key = canvas.pit_keys_for(&[Control::Pit(turn.into())]);
    // Of a long name the end tells most, as in NUM 4.
    let key = text!("{}", &key[key.char_indices().nth_back(2).map_or(0, |(at, _)| at)..].trim());
    let width = Pen::SMALL.width(&key);
    let mut block = strip.at_most(width + MARGIN + GLYPH, strip.h);
    canvas.text(block.take_left(width), &key, Pen::SMALL);
    let arrow = block.take_right(GLYPH);
    match turn {
        Turn::Clockwise | Turn::CounterClockwise => {
            let side = CLOCKWISE.len();
            for (index, dot) in arrow.inset(0, MARGIN).grid(side as i32, [1, 1]).take(side * side).enumerate() {
                let (x, y) = (index % side, index / side);
                if CLOCKWISE[y] >> (if turn == Turn::Clockwise { side - 1 - x } else { x }) & 1 != 0 {
                    canvas.fill(dot, colour);
                }
            }
        }
        tip => {
            canvas.text(arrow, ["←", "→", "↓", "↑"][tip as usize - Turn::TipLeft as usize], Pen::SMALL.coloured(colour))
        }
    }
}

/// The first of the fewest turns that give `from` the orientation of `to`. None is more than three away.
pub(in crate::ui::hud::pit) fn first_turn(from: Pose, to: Pose) -> Option<Turn> {
    fn reaches(from: Pose, attitude: Attitude, to: Pose, turns: u8) -> bool {
        Pose { attitude, ..from }.orientation() == to.orientation()
            || turns > 0 && Turn::ALL.into_iter().any(|turn| reaches(from, attitude.turned(turn), to, turns - 1))
    }
    let more = (0..3).take_while(|_| from.piece == to.piece && from.orientation() != to.orientation());
    more.filter_map(|more| Turn::ALL.into_iter().find(|&turn| reaches(from, from.attitude.turned(turn), to, more)))
        .next()
}
