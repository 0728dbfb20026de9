//! Repeatable chance: the same seed always gives the same numbers, so effects need keep no state.

use glam::{Quat, Vec3, vec3};

use crate::rules::Random;

pub struct Dice(Random);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    /// Seeded by what tells one thing from its fellows, such as a tick and a cell.
    pub fn keyed(key: [u32; 3]) -> Self {
        let [a, b, c] = key.map(u64::from);
        Self::new(Random::new(a << 32 | b).next_u64() ^ c)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.below(1 << 16) as f32 / 65536.0
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.below(choices.len())]
    }

    /// A point at most `reach` from the origin along each axis.
    pub fn within(&mut self, reach: Vec3) -> Vec3 {
        reach * vec3(self.between(-1.0, 1.0), self.between(-1.0, 1.0), self.between(-1.0, 1.0))
    }

    pub fn direction(&mut self) -> Vec3 {
        self.within(Vec3::ONE).normalize_or(Vec3::Y)
    }

    pub fn tumble(&mut self, radians: f32) -> Quat {
        Quat::from_axis_angle(self.direction(), radians)
    }
}
