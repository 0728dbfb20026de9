//! The panels round the pit: the figures, the keys, the next piece and a lesson's text.

mod layers;
mod miniature;
mod turns;
mod words;

pub use layers::height as layers_height;
pub use turns::HEIGHT as TURNS_HEIGHT;

use miniature::Miniature;

use super::{Layout, PitShowing};
use crate::{
    rules::pit::Pose,
    ui::{hud::guide::Guide, kit::prelude::*},
    world::{
        palette::ICE,
        pit::{Eye, Landing},
    },
};

pub const FIGURES_HEIGHT: i32 = 62;
const METER_HEIGHT: i32 = 2;

pub fn draw(canvas: &mut Canvas, showing: PitShowing, layout: &Layout, eye: &Eye, landing: Option<&Landing>) {
    layout.figures.inspect(|&rect| figures(canvas, showing, rect));
    if let Some((mut room, edge)) = layout.keys {
        let rows = showing.keys.iter().map(|&control| (control.label(), canvas.pit_keys_for(&[control]), None));
        Guide::of_rows(rows.filter(|(_, key, _)| key != labels::UNBOUND)).dock(canvas, &mut room, edge);
    }
    layout.turns.inspect(|&rect| turns::draw(canvas, showing, eye, rect));
    layout.next.inspect(|&rect| next(canvas, showing, eye, rect));
    layout.layers.inspect(|&rect| layers::draw(canvas, showing, landing, rect));
    layout.banner.inspect(|&rect| words::banner(canvas, showing, rect));
    layout.verdict.zip(landing).filter(|_| showing.is_played).inspect(|&(rect, it)| words::verdict(canvas, it, rect));
}

fn figures(canvas: &mut Canvas, showing: PitShowing, rect: Rect) {
    let pit = showing.view.pit;
    Panel::LIGHT.fill(canvas, rect, |panel| {
        panel.line(showing.title, Pen::ACCENT);
        panel.line(&text!("{}", pit.stats().score), Pen::LARGE.right());
        panel.figure("LAYERS", &text!("{}", pit.stats().lines));
        panel.figure("LEVEL", &text!("{}", pit.level()));
        let done = f32::from(pit.level_progress()) / f32::from(u8::MAX);
        panel.strip(METER_HEIGHT, |canvas, bar| canvas.meter(bar, done, ACCENT));
    });
}

fn next(canvas: &mut Canvas, showing: PitShowing, eye: &Eye, rect: Rect) {
    let mut inside = miniature::panel(canvas, rect);
    canvas.text(inside.take_top(LINE + 2), "NEXT", Pen::MUTED.centred());
    if let Some(piece) = showing.view.pit.next() {
        let (shape, room) =
            (Pose::spawn(piece, showing.view.pit.setup().size()).shape(), inside.inset(MARGIN + 1, MARGIN));
        Miniature::fitting(eye, [shape], room).draw(canvas, shape, room, ICE);
    }
}
