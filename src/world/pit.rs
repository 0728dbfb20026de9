//! The pit in 3D: all that is in the shaft, and the marks on its walls. The shaft itself belongs to the stage.
//!
//! It is drawn in the pit's own grid, with z upward, and then moved to its [site](site) in the world.

mod debris;
pub mod effects;
pub mod eye;
pub mod glass;
mod light;
pub mod pieces;
pub mod pointer;
pub mod site;
pub mod stack;
mod walls;

use effects::Effects;
pub use eye::Eye;
pub use pointer::Pointer;

use super::{
    PitAngle, PitView, Rect, Viewport,
    stage::{self, StageContext},
};
use crate::{
    render::picture::{Colour, Picture},
    rules::pit::{Layer, Pose, Size, bit},
};

/// How far the eye may be from rest, in radians or so, before a stage that does not follow it is seen not to fit.
const MAX_UNREST: f32 = 0.02;

/// Aims the camera at a pit in `room`, and draws the stage round it. Returns the colour that suits that too.
///
/// A cached stage cannot follow the eye. It stays where the eye will rest, and is hidden until the eye is there.
pub fn set_scene(
    viewport: &mut Viewport,
    context: StageContext,
    angle: PitAngle,
    size: Size,
    room: Rect,
) -> (Eye, Colour) {
    let (followed, unrest) = if stage::shaft::is_cached(viewport) { angle.at_rest() } else { (angle, 0.0) };
    let eye = Eye::aim(viewport, followed, size, room);
    let theme = stage::shaft::draw(viewport, context, unrest > MAX_UNREST);
    (if followed == angle { eye } else { Eye::aim(viewport, angle, size, room) }, theme)
}

/// Sheets are blended in the order of drawing, so this goes from the back to the front. `hint` is where the piece
/// should go.
pub fn draw(
    viewport: &mut Viewport,
    view: PitView,
    eye: &Eye,
    landing: Option<&Landing>,
    hint: Option<Pose>,
    theme: Colour,
) {
    let effects = Effects::of(view, viewport.appearance);
    debris::draw(viewport, eye, view, -effects.nudge(), theme);
    let Picture { cubes, backdrop, sheets, .. } = &viewport.picture;
    let first = [cubes.len(), backdrop.len(), sheets.len()];
    walls::draw(viewport, eye, view, &effects, theme);
    effects.draw_behind(viewport, eye);
    stack::draw(viewport, eye, view.pit.stack(), &effects);
    effects.draw_among(viewport, eye);
    pieces::draw(viewport, eye, view, landing, hint);

    let (Picture { cubes, backdrop, sheets, .. }, moved) = (&mut *viewport.picture, eye.world_from_pit);
    cubes[first[0]..].iter_mut().for_each(|cube| cube.centre = moved.transform_point3(cube.centre));
    for sheet in backdrop[first[1]..].iter_mut().chain(&mut sheets[first[2]..]) {
        sheet.origin = moved.transform_point3(sheet.origin);
        [sheet.across, sheet.up] = [sheet.across, sheet.up].map(|side| moved.transform_vector3(side));
    }
    light::set(viewport, eye, view.pit.stack());
}

/// What would come of dropping the piece now.
pub struct Landing {
    pub pose: Pose,
    /// For each layer: the cells that it would fill, and those that it would shut in.
    pub fills: [Layer; Size::MAX_HEIGHT],
    pub covers: [Layer; Size::MAX_HEIGHT],
    pub clears: u32,
}

impl Landing {
    /// `None` without a piece, or for a player who has switched the ghost off.
    pub fn of(viewport: &Viewport, view: PitView) -> Option<Self> {
        let (pose, mut stack) = (view.pit.ghost().filter(|_| viewport.appearance.ghost)?, *view.pit.stack());
        Some(Self {
            pose,
            fills: layers_of(pose),
            covers: stack.covered_by(pose),
            clears: stack.lock(pose).count_ones(),
        })
    }

    pub fn holes(&self) -> u32 {
        self.covers.iter().map(|layer| layer.count_ones()).sum()
    }
}

pub fn layers_of(pose: Pose) -> [Layer; Size::MAX_HEIGHT] {
    let mut layers = [0; Size::MAX_HEIGHT];
    pose.cells().for_each(|[x, y, z]| layers[z as usize] |= bit(x, y));
    layers
}
