//! The pit on screen: the shaft and all that is in it, and the panels that help to read it.
//!
//! Its world is the pit's own grid, with z upward, and it has a camera of its own. The stage behind it is still seen
//! from the front.

mod effects;
mod eye;
mod glass;
mod layout;
mod panels;
mod pieces;
mod pointer;
mod shaft;
mod stack;
#[cfg(test)]
mod tests;

use effects::Effects;
use eye::Eye;
use layout::Layout;
pub use pointer::Pointer;

use super::{
    camera::Angle,
    canvas::{Canvas, Rect},
    stage::{self, Occasion},
    world::well,
};
use crate::{
    app::{PitAngle, PitView},
    picture::Colour,
    pit::{Layer, Pose, Size, bit},
    settings::Control,
};

/// How a pit is to be shown.
#[derive(Clone, Copy)]
pub struct PitShowing<'a> {
    pub view: PitView<'a>,
    pub angle: PitAngle,
    /// The part of the canvas to use.
    pub rect: Rect,
    /// Whether there are panels at the left, and at the right.
    pub has_panels: [bool; 2],
    /// Someone has their hands on it, so the turn keys show and the mouse can point.
    pub is_played: bool,
    /// It stands in the menus' stage, and not in that of its level.
    pub is_in_menu: bool,
    pub title: &'a str,
    /// Listed with their keys.
    pub keys: &'a [Control],
    /// How long the retry key has been held, from 0 to 1.
    pub retry: Option<f32>,
    /// Where the piece should go.
    pub hint: Option<Pose>,
    /// A lesson's heading and text, which take the place of the score.
    pub prompt: Option<(&'a str, &'a str)>,
}

impl<'a> PitShowing<'a> {
    /// From above, on the whole canvas, for someone who only watches.
    pub fn whole(canvas: &Canvas, view: PitView<'a>) -> Self {
        Self {
            view,
            angle: PitAngle::default(),
            rect: canvas.area,
            has_panels: [true; 2],
            is_played: false,
            is_in_menu: false,
            title: "",
            keys: &[],
            retry: None,
            hint: None,
            prompt: None,
        }
    }
}

/// Returns room for a notice that hides no cell.
pub fn draw(canvas: &mut Canvas, showing: PitShowing) -> Rect {
    // The stage's camera never follows the pit's, so the lowest tier keeps its still image through every tilt.
    canvas.aim(Angle::FRONT, well::bounds(0.0), canvas.area.inset(0, canvas.area.h / 40));
    let theme =
        stage::draw(canvas, if showing.is_in_menu { Occasion::Menu(None) } else { Occasion::Pit(showing.view) });
    stage::shade(canvas, well::bounds(0.0), 0.5);

    let layout = Layout::of(canvas, showing);
    let effects = Effects::of(showing.view, canvas.shared.settings.accessibility);
    let eye = Eye::aim(canvas, showing.angle, showing.view.pit.setup().size(), layout.pit, effects.nudge());
    let landing = Landing::of(canvas, showing.view);
    draw_pit(canvas, showing, &eye, &effects, landing.as_ref(), theme);
    panels::draw(canvas, showing, &layout, &eye, landing.as_ref());
    if showing.is_played {
        canvas.pointer = Some(Pointer::new(canvas.lens, eye.at, *showing.view.pit.stack()));
    }
    layout.notice
}

/// Sheets are blended in the order of drawing, so this goes from the back to the front.
fn draw_pit(
    canvas: &mut Canvas,
    showing: PitShowing,
    eye: &Eye,
    effects: &Effects,
    landing: Option<&Landing>,
    theme: Colour,
) {
    shaft::draw(canvas, eye, showing.view, effects, theme);
    effects.draw_behind(canvas, eye);
    stack::draw(canvas, eye, showing.view.pit.stack(), effects);
    effects.draw_among(canvas, eye);
    pieces::draw(canvas, eye, showing, landing);
}

/// What would come of dropping the piece now.
struct Landing {
    pose: Pose,
    /// For each layer: the cells that it would fill, and those that it would shut in.
    fills: [Layer; Size::MAX_HEIGHT],
    covers: [Layer; Size::MAX_HEIGHT],
    clears: u32,
}

impl Landing {
    /// `None` without a piece, or for a player who has switched the ghost off.
    fn of(canvas: &Canvas, view: PitView) -> Option<Self> {
        let (pose, mut stack) = (view.pit.ghost().filter(|_| canvas.shared.settings.video.ghost)?, *view.pit.stack());
        Some(Self {
            pose,
            fills: layers_of(pose),
            covers: stack.covered_by(pose),
            clears: stack.lock(pose).count_ones(),
        })
    }

    fn holes(&self) -> u32 {
        self.covers.iter().map(|layer| layer.count_ones()).sum()
    }
}

fn layers_of(pose: Pose) -> [Layer; Size::MAX_HEIGHT] {
    let mut layers = [0; Size::MAX_HEIGHT];
    pose.cells().for_each(|[x, y, z]| layers[z as usize] |= bit(x, y));
    layers
}
