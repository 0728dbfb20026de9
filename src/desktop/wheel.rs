//! The mouse wheel and the touchpad, as whole rows.

use winit::event::{DeviceEvent, ElementState, MouseScrollDelta};

const PIXELS_A_ROW: f64 = 24.0;

#[derive(Default)]
pub struct Wheel {
    /// In rows. A touchpad sends fractions of one.
    turned: f64,
    /// Whether the next turn only repeats the last.
    is_echo: bool,
}

impl Wheel {
    /// On X11 a wheel without smooth scrolling, as in a virtual machine or a remote desktop, is buttons 4 to 7, and
    /// winit 0.30 reports a turn for the press and another for the release. The raw event before each tells them apart.
    pub fn note(&mut self, event: &DeviceEvent) {
        self.is_echo = cfg!(target_os = "linux")
            && matches!(event, DeviceEvent::Button { button: 4..=7, state: ElementState::Released });
    }

    /// The rows down that a turn completes, if any.
    pub fn turn(&mut self, delta: MouseScrollDelta) -> Option<i32> {
        if std::mem::take(&mut self.is_echo) {
            return None;
        }
        self.turned -= match delta {
            MouseScrollDelta::LineDelta(_, rows) => rows.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_ROW,
        };
        let rows = self.turned as i32;
        self.turned = self.turned.fract();
        (rows != 0).then_some(rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_add_up_and_every_notch_of_a_smooth_wheel_counts() {
        let mut wheel = Wheel::default();
        let rows = [-0.5, -0.75, -0.75, -1.0, -1.0, 2.0].map(|rows| wheel.turn(MouseScrollDelta::LineDelta(0.0, rows)));
        assert_eq!(rows, [None, Some(1), Some(1), Some(1), Some(1), Some(-2)]);
    }
}
