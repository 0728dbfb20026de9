//! The panels round the pit: the figures, the keys, the next piece and a lesson's text.

mod layers;
mod miniature;
mod turns;
mod words;

pub use layers::height as layers_height;
use miniature::Miniature;
pub use turns::HEIGHT as TURNS_HEIGHT;

use super::{Layout, PitShowing};
use crate::{
    profile::settings::{self, Control},
    render::picture::Colour,
    rules::pit::Pose,
    ui::kit::canvas::{Canvas, LIGHT_MARGIN, LINE, Line, Pen, Rect, text},
    world::{
        palette::{ACCENT, FAINT, ICE, MUTED},
        pit::{Eye, Landing},
    },
};

pub const FIGURES_HEIGHT: i32 = 62;
const ROW: i32 = 10;

pub fn draw(canvas: &mut Canvas, showing: PitShowing, layout: &Layout, eye: &Eye, landing: Option<&Landing>) {
    if let Some((rect, (heading, text))) = layout.prompt.zip(showing.prompt) {
        let mut inside = canvas.light_panel(rect);
        canvas.text(inside.take_top(LINE), heading, Pen::SMALL.coloured(ACCENT));
        canvas.paragraph(inside, text, Pen::SMALL);
    }
    layout.figures.inspect(|&rect| figures(canvas, showing, rect));
    layout.keys.inspect(|&rect| keys(canvas, showing, rect));
    layout.turns.inspect(|&rect| turns::draw(canvas, showing, eye, rect));
    layout.next.inspect(|&rect| next(canvas, showing, eye, rect));
    layout.layers.inspect(|&rect| layers::draw(canvas, showing, landing, rect));
    layout.banner.inspect(|&rect| words::banner(canvas, showing, rect));
    layout.verdict.zip(landing).filter(|_| showing.is_played).inspect(|&(rect, it)| words::verdict(canvas, it, rect));
}

fn figures(canvas: &mut Canvas, showing: PitShowing, rect: Rect) {
    let (pit, mut inside) = (showing.view.pit, canvas.light_panel(rect));
    canvas.text(inside.take_top(ROW), showing.title, Pen::SMALL.coloured(ACCENT));
    canvas.text(inside.take_top(19), &text!("{}", pit.stats().score), Pen::LARGE.right());
    canvas.pair(inside.take_top(LINE), "LAYERS", &text!("{}", pit.stats().lines), [MUTED, Colour::WHITE]);
    canvas.pair(inside.take_top(LINE), "LEVEL", &text!("{}", pit.level()), [MUTED, Colour::WHITE]);
    let (mut bar, done) = (inside.take_bottom(2), pit.level_progress());
    canvas.fill(bar, FAINT);
    canvas.fill(bar.take_left(bar.w * i32::from(done) / 255), ACCENT);
}

fn next(canvas: &mut Canvas, showing: PitShowing, eye: &Eye, rect: Rect) {
    let mut inside = miniature::panel(canvas, rect);
    canvas.text(inside.take_top(LINE + 2), "NEXT", Pen::SMALL.centred().coloured(MUTED));
    if let Some(piece) = showing.view.pit.next() {
        let (shape, room) = (Pose::spawn(piece, showing.view.pit.setup().size()).shape(), inside.inset(3, 2));
        Miniature::fitting(eye, [shape], room).draw(canvas, shape, room, ICE);
    }
}

fn key_of(canvas: &Canvas, control: Control) -> Line {
    canvas.binding(settings::Layout::Pit, control, canvas.shared.buttons.is_using_pad, 0)
}

/// Each control that has a key: its name, the key, and how many lines the two take.
fn key_rows(canvas: &Canvas, showing: PitShowing, width: i32) -> arrayvec::ArrayVec<(&'static str, Line, i32), 8> {
    let rows = showing.keys.iter().take(8).map(|&control| (control.label(), key_of(canvas, control)));
    let lines = |name, key: &str| {
        if Pen::SMALL.width(name) + Pen::SMALL.width(key) + 8 + 2 * LIGHT_MARGIN <= width { 1 } else { 2 }
    };
    rows.filter(|(_, key)| key != "--").map(|(name, key)| (name, key, lines(name, &key))).collect()
}

pub fn keys_height(canvas: &Canvas, showing: PitShowing, width: i32) -> i32 {
    key_rows(canvas, showing, width).iter().map(|(.., lines)| lines * ROW).sum::<i32>() + 2 * LIGHT_MARGIN
}

/// As many as fit.
fn keys(canvas: &mut Canvas, showing: PitShowing, rect: Rect) {
    let rows = key_rows(canvas, showing, rect.w);
    if rows.is_empty() || rect.h < 2 * (ROW + LIGHT_MARGIN) {
        return;
    }
    let mut inside = canvas.light_panel(rect);
    for (name, key, lines) in rows {
        let mut strip = inside.take_top(lines * ROW);
        if inside.h >= 0 {
            canvas.text(Rect { h: ROW, ..strip }, name, Pen::SMALL.coloured(MUTED));
            canvas.text(strip.take_bottom(ROW), &key, Pen::SMALL.right());
        }
    }
}
