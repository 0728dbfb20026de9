//! Remembers what the lowest tier's still image shows, so that it is drawn again only when that changes.

use arrayvec::ArrayVec;

use super::Range;
use crate::picture::{Camera, Look, MOST_SHADES, Placed, Scenery, Shade};

#[derive(Default)]
pub struct Still {
    setting: Option<Setting>,
    placed: Vec<Placed>,
}

#[derive(PartialEq)]
struct Setting {
    camera: Option<Camera>,
    look: Look,
    shades: ArrayVec<Shade, MOST_SHADES>,
    size: [u32; 2],
    range: Range,
}

impl Still {
    /// Says whether the image must be drawn, and takes it that it will be.
    pub fn update(&mut self, scenery: &Scenery, size: [u32; 2], range: Range) -> bool {
        let Scenery { camera, look, shades, still, .. } = scenery;
        let setting = Some(Setting { camera: *camera, look: *look, shades: shades.clone(), size, range });
        let is_stale = setting != self.setting || *still != self.placed;
        if is_stale {
            self.setting = setting;
            self.placed.clone_from(still);
        }
        is_stale && camera.is_some()
    }
}
