//! Moving the eye about the pit, smoothly and without ever holding up the controls.

use std::f32::consts::FRAC_PI_2;

use crate::{
    profile::settings::{Control, Settings},
    rules::pit::Action,
    ui::Event,
    world::PitAngle,
};

/// The camera covers two thirds of what is left of a move in this time.
const EASE_MS: f32 = 70.0;
/// Nearer than this to where it is going, it has arrived, and the screen can rest.
const ARRIVED: f32 = 0.002;
const TILT_PER_HEIGHT: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PitCamera {
    pub angle: PitAngle,
    /// Where it is heading. The controls follow this at once.
    wanted: PitAngle,
    dragged: [f32; 2],
}

impl PitCamera {
    pub fn at_rest(settings: &Settings) -> Self {
        let angle = PitAngle { three_quarter: settings.video.pit_from_side.into(), ..PitAngle::default() };
        Self { angle, wanted: angle, dragged: [0.0; 2] }
    }

    /// What a key that is named for a direction on the screen does in the pit.
    pub fn to_pit(self, on_screen: Action) -> Action {
        self.wanted.to_pit(on_screen)
    }

    pub fn is_moving(self) -> bool {
        self.angle != self.wanted
    }

    pub(in crate::ui) fn swing(&mut self) {
        self.wanted.yaw += FRAC_PI_2;
    }

    /// Lets time pass, or the mouse drag it.
    pub(in crate::ui) fn handle(&mut self, event: &Event) {
        match *event {
            Event::Elapsed(ms) => self.ease(ms),
            Event::Drag(Some([right, down])) => {
                let [x, y] = self.dragged;
                self.dragged = [x - right * TILT_PER_HEIGHT, y + down * TILT_PER_HEIGHT].map(|at| at.clamp(-1.0, 1.0));
            }
            Event::Drag(None) | Event::Interrupted => self.dragged = [0.0; 2],
            _ => {}
        }
    }

    /// Heads for where the settings, the controls that are held and the mouse want it.
    pub(in crate::ui) fn aim(&mut self, settings: &Settings, held: impl Iterator<Item = Control>) {
        let steps = held.filter_map(|control| if let Control::Tilt(side) = control { Some(side.step()) } else { None });
        let tilt = steps.fold(self.dragged, |[x, y], step| [x + f32::from(step[0]), y + f32::from(step[1])]);
        self.wanted.tilt = tilt.map(|at| at.clamp(-1.0, 1.0));
        self.wanted.three_quarter = settings.video.pit_from_side.into();
        if settings.accessibility.reduced_motion {
            self.angle = PitAngle { tilt: self.angle.tilt, ..self.wanted };
        }
    }

    fn ease(&mut self, elapsed_ms: u64) {
        let (left, Self { angle, wanted, .. }) = ((-(elapsed_ms as f32) / EASE_MS).exp(), *self);
        let eased = |at: f32, to: f32| if (at - to).abs() * left < ARRIVED { to } else { to + (at - to) * left };
        self.angle = PitAngle {
            three_quarter: eased(angle.three_quarter, wanted.three_quarter),
            tilt: [0, 1].map(|axis| eased(angle.tilt[axis], wanted.tilt[axis])),
            yaw: eased(angle.yaw, wanted.yaw),
        };
    }
}
