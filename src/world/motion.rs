//! What the effects in the well, in the pit and on the stage have in common.

use std::f32::consts::PI;

use super::{Appearance, Dice, palette::STONE, well::CELL_EDGE};
use crate::render::picture::{Colour, Cube};

/// Nothing large may flash more than three times a second.
pub const FLASH_INTERVAL_MS: u32 = 340;
/// How long a lost game takes to turn to stone.
pub const PETRIFY_MS: u32 = 1100;

/// From 0 at the start of an effect to 1 at its end and ever after.
pub fn progress(age_ms: u32, length_ms: u32) -> f32 {
    (age_ms as f32 / length_ms as f32).min(1.0)
}

pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

/// Of clears with their ages, newest first, those that came long enough after the one before to flash.
pub fn flashes<T>(clears: impl Iterator<Item = (u32, T)> + Clone) -> impl Iterator<Item = (u32, T)> {
    let ages_before = clears.clone().skip(1).map(|(age_ms, _)| age_ms).chain([u32::MAX]);
    let pairs = clears.zip(ages_before);
    pairs.filter(|((age_ms, _), before_ms)| before_ms - age_ms >= FLASH_INTERVAL_MS).map(|(clear, _)| clear)
}

/// How far something has given way under a blow of this strength. It goes quickly, and comes back slowly.
pub fn recoil(strength: f32, done: f32) -> f32 {
    strength * (PI * done.sqrt()).sin().max(0.0) * (1.0 - done)
}

/// A cube that has just locked, while `share` of its flash is left.
pub fn whitened(cube: Cube, share: f32) -> Cube {
    Cube { colour: cube.colour.mixed(Colour::WHITE, 0.8 * share), ..cube }.glowing(share)
}

/// What the cubes of a lost game turn into.
pub struct Rubble {
    /// The share of their colour that they lose.
    pub greying: f32,
    /// In radians.
    pub max_tilt: f32,
}

impl Rubble {
    /// A cube that is `share` of the way there.
    pub fn of(&self, cube: Cube, share: f32, mut dice: Dice, appearance: Appearance) -> Cube {
        let colour = cube.colour.mixed(STONE.dimmed(dice.between(0.6, 0.95)), self.greying * share);
        let loose = if appearance.reduced_motion { 0.0 } else { share };
        let tilt = dice.between(0.05, self.max_tilt) * loose;
        Cube::new(cube.centre, CELL_EDGE - 0.14 * loose, colour, cube.tile).turned(dice.tumble(tilt))
    }
}
