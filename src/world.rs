//! All that is seen in 3D: stages, the well, the pit, effects, cameras and voxel models. One unit is one cell.
//!
//! Each draws into a [`Viewport`], from the state of a game and its recent events. It knows nothing of screens.

pub mod attacks;
pub mod camera;
pub mod effects;
pub mod marquee;
pub mod palette;
pub mod pit;
pub mod pit_view;
mod place;
pub mod preview;
pub mod recent;
mod rect;
pub mod stage;
pub mod title;
mod viewport;
pub mod voxels;
pub mod wall;
pub mod well;

use glam::{Quat, Vec3};
pub use pit_view::{PitAngle, PitRecent, PitView};
pub use place::Place;
pub use recent::{GameView, Recent};
pub use rect::{Edge, Rect};
pub use stage::Stages;
pub use viewport::{Appearance, Viewport};
pub use wall::Wall;

use crate::rules::Random;

/// Repeatable scatter: the same key always gives the same numbers, so effects need keep no state.
pub struct Scatter(Random);

impl Scatter {
    pub fn new(key: [u32; 3]) -> Self {
        let [a, b, c] = key.map(u64::from);
        Self(Random::new(Random::new(a << 32 | b).next_u64() ^ c))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.below(1 << 16) as f32 / 65536.0
    }

    pub fn direction(&mut self) -> Vec3 {
        Vec3::new(self.between(-1.0, 1.0), self.between(-1.0, 1.0), self.between(-1.0, 1.0)).normalize_or(Vec3::Y)
    }

    pub fn tumble(&mut self, radians: f32) -> Quat {
        Quat::from_axis_angle(self.direction(), radians)
    }
}

/// From 0 at the start of an effect to 1 at its end and ever after.
pub fn progress(age_ms: u32, length_ms: u32) -> f32 {
    (age_ms as f32 / length_ms as f32).min(1.0)
}

pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}
