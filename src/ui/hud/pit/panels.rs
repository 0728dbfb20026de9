//! The panels round the pit: the figures, the keys, the turns, the next piece, the layers, and words that come and go.

mod layers;
mod miniature;
mod turns;
mod words;

pub use layers::{explain as explain_layers, height as layers_height};
pub use turns::SIZE as TURNS_SIZE;

use miniature::Miniature;

use super::{KEYS, Layout, PitShowing};
use crate::{
    profile::settings,
    rules::{Count, Objective, pit::Pose, well::Stats},
    ui::{
        hud::{figures::progress, guide::Guide},
        kit::prelude::*,
    },
    world::{
        palette::ICE,
        pit::{Eye, Landing},
    },
};

const METER_HEIGHT: i32 = 2;
/// The figures keep room for a score of this many digits, so that nothing moves as it grows.
const SCORE_DIGITS: i32 = 6;

/// The width that suits every panel in `room`, and the height of the figures. It allows for all the keys on either
/// device, so that the pit stays where it is whichever are listed.
pub fn measure(canvas: &mut Canvas, showing: PitShowing, room: Rect) -> [i32; 2] {
    let [on_keys, on_pad] =
        [false, true].map(|is_on_pad| keys(canvas, &KEYS, is_on_pad).width() + 2 * Panel::LIGHT.margin);
    let [width, height] = Panel::LIGHT.size(canvas, room, |panel| figures(panel, showing));
    [width.max(on_keys).max(on_pad).max(TURNS_SIZE[0]), height]
}

pub fn draw(canvas: &mut Canvas, showing: PitShowing, layout: &Layout, eye: &Eye, landing: Option<&Landing>) {
    layout.figures.inspect(|&rect| Panel::LIGHT.fill(canvas, rect, |panel| figures(panel, showing)));
    match (layout.keys, keys(canvas, showing.keys, canvas.shared.buttons.is_using_pad)) {
        (Some(rect), keys) if canvas.is_portrait() && !showing.keys.is_empty() => {
            Panel::LIGHT.fill(canvas, rect, |panel| keys.contents(panel));
        }
        (Some(mut room), keys) => keys.dock(canvas, &mut room, Edge::Bottom),
        (None, _) => {}
    }
    layout.turns.inspect(|&rect| turns::draw(canvas, showing, eye, rect));
    layout.next.inspect(|&rect| next(canvas, showing, eye, rect));
    layout.layers.inspect(|&rect| layers::draw(canvas, showing, landing, rect));
    layout.banner.inspect(|&rect| words::banner(canvas, showing, rect));
    layout.verdict.zip(landing).filter(|_| showing.is_played).inspect(|&(rect, it)| words::verdict(canvas, it, rect));
}

fn keys(canvas: &Canvas, controls: &[settings::Control], is_on_pad: bool) -> Guide {
    let key = |control| canvas.binding(settings::Layout::Pit, control, is_on_pad, 0);
    let rows = controls.iter().map(|&control| (control.label(), key(control), None));
    Guide::of_rows(rows.filter(|(_, key, _)| key != labels::UNBOUND))
}

fn figures(panel: &mut Column, showing: PitShowing) {
    let (pit, score) = (showing.view.pit, Pen::LARGE.right());
    panel.line(showing.title, Pen::ACCENT);
    panel.want(score.size * letters(SCORE_DIGITS));
    panel.strip(score.line_height(), |canvas, strip| canvas.text(strip, &text!("{}", pit.stats().score), score));
    match pit.setup().objective {
        Some(objective) => goal(panel, objective, &pit.stats().totals()),
        None => panel.figure("LAYERS", &text!("{}", pit.stats().lines)),
    }
    panel.figure("LEVEL", &text!("{}", pit.level()));
    let done = f32::from(pit.level_progress()) / f32::from(u8::MAX);
    panel.strip(METER_HEIGHT, |canvas, bar| canvas.meter(bar, done, ACCENT));
}

/// The layers, the goal and its limits.
fn goal(panel: &mut Column, objective: Objective, stats: &Stats) {
    if !matches!(objective.target, Some((Count::Lines, _))) {
        panel.figure("LAYERS", &text!("{}", stats.lines));
    }
    progress(objective, stats, "LAYERS").for_each(|(name, value)| panel.figure(name, &value));
    let seconds = objective.time_left_ms(stats.time_ms).map_or(stats.time_ms / 1000, |ms| ms.div_ceil(1000));
    panel.strip(LINE, |canvas, strip| {
        canvas.pair(strip, "TIME", &labels::clock(1000 * seconds, 0), [MUTED, Colour::WHITE]);
        if canvas.is_running {
            canvas.redraw_in((1000 - stats.time_ms % 1000).into());
        }
    });
}

fn next(canvas: &mut Canvas, showing: PitShowing, eye: &Eye, rect: Rect) {
    let mut inside = miniature::panel(canvas, rect);
    canvas.text(inside.take_top(LINE + MARGIN), "NEXT", Pen::MUTED.centred());
    if let Some(piece) = showing.view.pit.next() {
        let (shape, room) =
            (Pose::spawn(piece, showing.view.pit.setup().size()).shape(), inside.inset(MARGIN + 1, MARGIN));
        Miniature::fitting(eye, [shape], room).draw(canvas, shape, room, ICE);
    }
}
