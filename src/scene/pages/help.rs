//! HOW TO PLAY.

use crate::{
    app::{Layer, Target},
    game::Action,
    input::{Key, PadButton},
    picture::Colour,
    scene::{
        canvas::{Canvas, Pen, text},
        palette::{ACCENT, MUTED},
    },
    settings::Control,
};

const BLINK_MS: u64 = 800;
const ROW: i32 = 11;

const BASICS: [(Action, &str); 5] = [
    (Action::Clockwise, "ROTATE"),
    (Action::Left, "MOVE LEFT"),
    (Action::Right, "MOVE RIGHT"),
    (Action::SoftDrop, "SOFT DROP"),
    (Action::HardDrop, "HARD DROP"),
];

const OTHERS: [Control; 6] = [
    Control::Play(Action::CounterClockwise),
    Control::Play(Action::HalfTurn),
    Control::Play(Action::Hold),
    Control::Pause,
    Control::Retry,
    Control::Camera,
];

const POINTS: [(&str, &str); 5] = [
    ("1, 2, 3 OR 4 LINES", "100 300 500 800"),
    ("T-SPIN", "400 TO 1600"),
    ("TETRIS OR SPIN AGAIN", "X 1.5"),
    ("EACH STEP OF A COMBO", "+ 50"),
    ("EMPTYING THE WELL", "+ 800 TO 3200"),
];

pub fn draw(canvas: &mut Canvas, layer: Layer) {
    let mut page = canvas.page(super::page_rect(canvas, 368, 316), "HOW TO PLAY");
    for (action, name) in BASICS {
        let mut row = page.take_top(20);
        canvas.text(
            row.take_left(page.w * 3 / 8),
            &canvas.keys_for(Control::Play(action), 7),
            Pen::LARGE.right().coloured(ACCENT),
        );
        row.take_left(20);
        canvas.text(row, name, Pen::LARGE);
    }

    canvas.rule(page.take_top(9));
    let [a, b, c, d, e, f] = OTHERS.map(|control| (control.label(), canvas.keys_for(control, 7)));
    canvas.figures(page.take_top(4 * ROW), &[a, b, c, d, e, f, ("FULL SCREEN", text!("F11")), ("LEAVE", text!("ESC"))]);

    canvas.rule(page.take_top(9));
    canvas.text(page.take_top(ROW + 2), "FULL ROWS SCORE, TIMES YOUR LEVEL", Pen::SMALL.centred());
    for (feat, points) in POINTS {
        canvas.pair(page.take_top(ROW), feat, points, [MUTED, Colour::WHITE]);
    }
    canvas.text(page.take_top(ROW + 2), "DROPS EARN 1 A ROW, HARD DROPS 2", Pen::SMALL.centred().coloured(MUTED));

    let age_ms = canvas.app.now_ms - layer.opened_ms;
    let accessibility = canvas.app.settings.accessibility;
    let blinks = canvas.app.screen() == layer.screen && !accessibility.no_flashes;
    let prompt = page.take_bottom(ROW + 2);
    canvas.hotspot(prompt.inset(0, -6), Target::Back);
    if blinks {
        canvas.redraw_in(BLINK_MS - age_ms % BLINK_MS);
    }
    if !blinks || (age_ms / BLINK_MS).is_multiple_of(2) {
        let words = text!("PRESS {} TO RETURN", canvas.fixed_key(Key::Escape, PadButton::East));
        canvas.text(prompt, &words, Pen::SMALL.centred().coloured(ACCENT));
    }
}
