//! What the world is drawn into: a picture, its camera, and the little that it must know of the player.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::{Place, Rect, Stages, camera::Lens};
use crate::render::picture::Picture;

/// The settings that change how the world looks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Appearance {
    pub patterns: bool,
    pub colour_blind: bool,
    pub reduced_motion: bool,
    pub no_flashes: bool,
    pub ghost: bool,
    pub grid: bool,
}

pub struct Viewport<'a> {
    pub picture: &'a mut Picture,
    pub stages: &'a mut Stages,
    pub appearance: Appearance,
    pub now_ms: u64,
    /// Whether time is passing in the well that is shown.
    pub is_running: bool,
    /// The world that what is shown belongs in, where that does not follow from its rules.
    pub setting: Option<Place>,
    pub lens: Lens,
    /// Yaw and pitch that the player has added to the camera, in radians.
    pub orbit: [f32; 2],
    /// All of it, in the units that screens are laid out in.
    pub area: Rect,
    /// Pixels a unit.
    pub scale: i32,
    pub size_px: Vec2,
    /// Boxes with cubes in them, which flying cubes must seem to pass behind.
    pub preview_boxes: ArrayVec<Rect, 16>,
    /// When the picture will next look different if nothing else happens.
    pub wake_ms: Option<u64>,
}

impl Viewport<'_> {
    /// Asks for another frame after this long. 0 means that something is moving.
    pub fn redraw_in(&mut self, ms: u64) {
        let at_ms = self.now_ms + ms;
        self.wake_ms = Some(self.wake_ms.map_or(at_ms, |earlier| earlier.min(at_ms)));
    }

    /// Asks for the next frame at once if something of the game `is_moving`, unless the game stands still.
    pub fn redraw_while(&mut self, is_moving: bool) {
        if is_moving && self.is_running {
            self.redraw_in(0);
        }
    }

    pub fn in_pixels(&self, Rect { x, y, w, h }: Rect) -> Rect {
        Rect::new(x * self.scale, y * self.scale, w * self.scale, h * self.scale)
    }
}
