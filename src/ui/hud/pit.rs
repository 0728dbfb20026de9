//! The pit on screen: the shaft and all that is in it, and the panels that help to read it.

mod layout;
mod panels;
#[cfg(test)]
mod tests;

use layout::Layout;
pub use panels::explain_layers;

use crate::{
    profile::settings::Control,
    rules::pit::{Action, Pose},
    ui::kit::prelude::*,
    world::{
        PitAngle, PitView,
        pit::{self, Eye, Landing, Pointer},
        stage::StageContext,
    },
};

/// All that the panel of keys may list.
pub const KEYS: [Control; 5] = [
    Control::Pit(Action::HardDrop),
    Control::Pit(Action::NextOrientation),
    Control::Camera,
    Control::Undo,
    Control::Hint,
];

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
    /// Leaves out the stack and the piece.
    pub is_hidden: bool,
    /// It stands in the menus' stage, and not in that of its level.
    pub is_in_menu: bool,
    pub title: &'a str,
    /// Those of [`KEYS`] that are listed.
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
            is_hidden: false,
            is_in_menu: false,
            title: "",
            keys: &[],
            retry: None,
            hint: None,
            prompt: None,
        }
    }

    /// The same from where the player has turned the camera, under the name of the game.
    pub fn with_camera(canvas: &Canvas, view: PitView<'a>) -> Self {
        let title = if view.pit.setup().practice { "PRACTICE" } else { "PIT" };
        Self { angle: canvas.shared.pit_camera.angle, title, ..Self::whole(canvas, view) }
    }

    /// As a picture beside a menu.
    pub fn in_menu(canvas: &Canvas, view: PitView<'a>, rect: Rect) -> Self {
        let angle = PitAngle { three_quarter: 1.0, ..PitAngle::default() };
        Self { angle, rect, has_panels: [false; 2], is_in_menu: true, ..Self::whole(canvas, view) }
    }
}

/// What a pit without panels leaves free at its left, once the camera is at rest. Call it before [`draw`].
pub fn room_at_left(canvas: &mut Canvas, showing: PitShowing) -> Rect {
    let layout = Layout::of(canvas, showing, showing.rect.inset(MARGIN, MARGIN));
    let extent = Eye::aim(canvas, showing.angle.at_rest().0, showing.view.pit.setup().size(), layout.pit).site.extent;
    let half = extent.with_y(0.0) / 2.0;
    showing.rect.left_of(canvas.outline_of([-half, half.with_y(extent.y)]).x)
}

/// Returns room for a notice that hides no cell.
pub fn draw(canvas: &mut Canvas, showing: PitShowing) -> Rect {
    let mut room = showing.rect.inset(MARGIN, MARGIN);
    if showing.has_panels != [false; 2]
        && let Some((heading, text)) = showing.prompt
    {
        Panel::LIGHT.wide(BAR_WIDTH).dock(canvas, &mut room, Edge::Top, |panel| {
            panel.line(heading, Pen::ACCENT);
            panel.paragraph(text, Pen::SMALL);
        });
    }
    let layout = Layout::of(canvas, showing, room);
    let context = if showing.is_in_menu { canvas.menu_stage(None) } else { StageContext::Pit(showing.view) };
    let (eye, theme) = pit::set_scene(canvas, context, showing.angle, showing.view.pit.setup().size(), layout.pit);
    let landing = Landing::of(canvas, showing.view);
    if !showing.is_hidden {
        pit::draw(canvas, showing.view, &eye, landing.as_ref(), showing.hint, theme);
    }
    panels::draw(canvas, showing, &layout, &eye, landing.as_ref());
    if showing.is_played {
        canvas.pointer = Some(Pointer::new(canvas.lens, &eye, *showing.view.pit.stack()));
    }
    layout.notice
}
