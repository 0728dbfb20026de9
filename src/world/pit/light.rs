//! The light that the stage throws on the pit's cubes, and that they throw back.

use glam::Vec3;

use super::Eye;
use crate::{
    render::picture::{Lamp, Light, Lighting},
    rules::pit::Stack,
    world::{Viewport, palette::layer_colour},
};

/// How far the key light leans from straight down the shaft, as a slope. Shadows then stay within a cell or two.
const LEAN: f32 = 0.75;
/// The share of the stage's colour in it. With more, the layers' colours would drift from the gauge's.
const TINT: f32 = 0.4;
const KEY: f32 = 0.52;
/// From straight above. It casts no shadow and makes no glare, so a top shows its layer's colour wherever it is.
const FILL: f32 = 0.34;
const AMBIENT: f32 = 0.13;
/// The share of the stage's own ambient light that reaches down the shaft.
const SKYLIGHT: f32 = 0.5;

/// Tops show their layer's colour in full, and sides are well darker from any side.
pub fn set(viewport: &mut Viewport, eye: &Eye, stack: &Stack) {
    let scenery = &mut viewport.picture.scenery;
    let Lighting { key, fill, above, below } = scenery.look.lighting;
    let hue = key.colour / key.colour.max_element().max(f32::EPSILON);
    viewport.picture.lighting = Lighting {
        key: Light {
            direction: Vec3::Y + key.direction.with_y(0.0).normalize_or_zero() * LEAN,
            colour: Vec3::ONE.lerp(hue, TINT) * KEY,
        },
        fill: Light { direction: Vec3::Y, colour: Vec3::splat(FILL) },
        above: AMBIENT + SKYLIGHT * above,
        below: AMBIENT + SKYLIGHT * (below + fill.colour),
    };
    if let Some(top) = stack.height().checked_sub(1).filter(|_| scenery.camera.is_some()) {
        let (position, colour) = (Vec3::Y * (top as f32 + 1.5), layer_colour(top, viewport.appearance).light(1.5));
        // A stage with lamps to spare has this one too.
        let _ = scenery.lamps.try_push(Lamp { position, reach: 1.4 * eye.site.width(), colour });
    }
}
