//! Help beside the well: the keys in a first game and in Zen, and the coach's advice.

use crate::{
    app::Stage,
    game::{Action, Mode, Step, Turn},
    picture::Colour,
    scene::{
        canvas::{BORDER, Canvas, Pen, Rect, text},
        font::GLYPH,
        palette::{ACCENT, MUTED},
    },
    settings::Control,
};

const ROW: i32 = 10;
const PADDING: i32 = 4;

const FIRST_GAME: [(&str, Control); 7] = [
    ("LEFT", Control::Play(Action::Left)),
    ("RIGHT", Control::Play(Action::Right)),
    ("TURN", Control::Play(Action::Clockwise)),
    ("FALL", Control::Play(Action::SoftDrop)),
    ("DROP", Control::Play(Action::HardDrop)),
    ("HOLD", Control::Play(Action::Hold)),
    ("PAUSE", Control::Pause),
];

const ZEN: [(&str, Control); 7] = [
    ("UNDO", Control::Undo),
    ("REDO", Control::Redo),
    ("HINT", Control::Hint),
    ("SLOWER", Control::SlowerGravity),
    ("FASTER", Control::FasterGravity),
    ("COPY", Control::CopyDiagram),
    ("PASTE", Control::PasteDiagram),
];

/// Takes its room from the bottom of the column.
pub fn keys(canvas: &mut Canvas, mode: Mode, column: &mut Rect) {
    let rows = match mode {
        Mode::Zen { .. } => ZEN,
        _ if !canvas.app.settings.play.played_before => FIRST_GAME,
        _ => return,
    };
    let rows =
        rows.into_iter().filter(|&(_, control)| control != Control::Play(Action::Hold) || mode.rules().has_hold());
    let height = rows.clone().count() as i32 * ROW + 2 * (BORDER + PADDING);
    let mut inside = canvas.panel(column.take_bottom(height), PADDING);
    for (name, control) in rows {
        let keys = canvas.keys_for(control, ((inside.w / GLYPH) as usize).saturating_sub(name.len() + 2).min(7));
        canvas.pair(inside.take_top(ROW), name, &keys, [MUTED, Colour::WHITE]);
    }
}

/// After a fault, the shortest keys for that piece.
pub fn coach(canvas: &mut Canvas, stage: Stage, mut column: Rect) {
    let Some((_, fault)) = &stage.recent.fault else { return };
    let rows = 2 + fault.shortest.len() as i32;
    let mut inside = canvas.panel(column.take_top(rows * ROW + 2 * (BORDER + PADDING)), PADDING);
    canvas.text(inside.take_top(ROW), &text!("{} TOO MANY", fault.extra_presses), Pen::SMALL.coloured(ACCENT));
    let steps = fault.shortest.iter().map(|&step| {
        let direction = |dx| if dx < 0 { Action::Left } else { Action::Right };
        match step {
            Step::Tap(dx) => ("TAP", direction(dx)),
            Step::Slide(dx) => ("HOLD", direction(dx)),
            Step::Turn(Turn::Clockwise) => ("TURN", Action::Clockwise),
            Step::Turn(_) => ("TURN", Action::CounterClockwise),
        }
    });
    for (verb, action) in steps.chain([("DROP", Action::HardDrop)]) {
        let key = canvas.keys_for(Control::Play(action), 0);
        canvas.pair(inside.take_top(ROW), verb, &key, [MUTED, Colour::WHITE]);
    }
}
