//! Looking around a well that stands still, by dragging.

use super::Event;

const RADIANS_PER_HEIGHT: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Orbit {
    /// Yaw and pitch that dragging has added to the camera, in radians.
    pub angles: [f32; 2],
    pub is_dragging: bool,
}

impl Orbit {
    pub(super) fn handle(&mut self, event: &Event) {
        match *event {
            Event::Drag(Some([right, down])) => {
                let [yaw, pitch] = self.angles;
                self.angles = [yaw - right * RADIANS_PER_HEIGHT, (pitch + down * RADIANS_PER_HEIGHT).clamp(-0.2, 0.9)];
                self.is_dragging = true;
            }
            Event::Drag(None) | Event::Interrupted => self.is_dragging = false,
            _ => {}
        }
    }
}
