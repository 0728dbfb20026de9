//! The scenery's look and mood, as `lib/scenery.wgsl` reads them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::MIN_WIDTH;
use crate::render::picture::{Lamp, Look, MAX_LAMPS, MAX_SHADES, MAX_WAVES, Mood, Shade, Wave};

/// A `vec3f` begins at a multiple of 16 bytes, so each is followed by whichever scalar fills the gap.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SceneryUniform {
    zenith: Vec3,
    horizon_width: f32,
    horizon: Vec3,
    stars: f32,
    nadir: Vec3,
    seconds: f32,
    sun_direction: Vec3,
    sun_radius: f32,
    sun_colour: Vec3,
    spill: f32,
    sun_glow: Vec3,
    sun_glow_radius: f32,
    rays: Vec3,
    caustics: f32,
    planet_direction: Vec3,
    planet_radius: f32,
    planet_band: Vec3,
    haze_start: f32,
    planet_other_band: Vec3,
    haze_density: f32,
    planet_atmosphere: Vec3,
    bloom: f32,
    cloud_lit: Vec3,
    cloud_cover: f32,
    cloud_shaded: Vec3,
    cloud_drift: f32,
    mist_colour: Vec3,
    mist_density: f32,
    mist_height: f32,
    mist_depth: f32,
    nebula: f32,
    exposure: f32,
    sea_colour: Vec3,
    sea: f32,
    water_height: f32,
    mirror: f32,
    ripple: f32,
    _after_ripple: f32,
    tint: Vec3,
    glow: f32,
    veil_colour: Vec3,
    veil: f32,
    /// Both lists end with an entry of zeros.
    lamps: [LampUniform; MAX_LAMPS + 1],
    waves: [Wave; MAX_WAVES + 1],
    shades: [ShadeUniform; MAX_SHADES],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LampUniform {
    position: Vec3,
    reach: f32,
    colour: Vec3,
    _after_colour: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ShadeUniform {
    middle_px: Vec2,
    half_size_px: Vec2,
    feather_px: f32,
    strength: f32,
    nearest: f32,
    padding: f32,
}

impl SceneryUniform {
    pub fn new(look: &Look, mood: &Mood, seconds: f32, lamps: &[Lamp], shades: &[Shade]) -> Self {
        let Look { sky, haze, water, .. } = look;
        Self {
            zenith: sky.zenith,
            horizon_width: sky.horizon_width.max(MIN_WIDTH),
            horizon: sky.horizon,
            stars: sky.stars,
            nadir: sky.nadir,
            seconds,
            sun_direction: sky.sun.direction.normalize_or(Vec3::Y),
            sun_radius: sky.sun.radius,
            sun_colour: sky.sun.colour,
            spill: look.spill,
            sun_glow: sky.sun.glow,
            sun_glow_radius: sky.sun.glow_radius.max(MIN_WIDTH),
            rays: sky.rays,
            caustics: look.caustics,
            planet_direction: sky.planet.direction.normalize_or(Vec3::Y),
            planet_radius: sky.planet.radius,
            planet_band: sky.planet.bands[0],
            haze_start: haze.start,
            planet_other_band: sky.planet.bands[1],
            haze_density: haze.density,
            planet_atmosphere: sky.planet.atmosphere,
            bloom: look.bloom,
            cloud_lit: sky.clouds.lit,
            cloud_cover: sky.clouds.cover,
            cloud_shaded: sky.clouds.shaded,
            cloud_drift: sky.clouds.drift,
            mist_colour: haze.mist_colour,
            mist_density: haze.mist_density,
            mist_height: haze.mist_height,
            mist_depth: haze.mist_depth.max(MIN_WIDTH),
            nebula: sky.clouds.nebula,
            exposure: look.exposure,
            sea_colour: water.sea_colour,
            sea: water.sea,
            water_height: water.height,
            mirror: water.mirror,
            ripple: water.ripple,
            _after_ripple: 0.0,
            tint: mood.tint,
            glow: mood.glow,
            veil_colour: mood.veil_colour,
            veil: mood.veil,
            lamps: padded(lamps, |Lamp { position, reach, colour }| LampUniform {
                position,
                reach: reach.max(MIN_WIDTH),
                colour,
                _after_colour: 0.0,
            }),
            waves: padded(&mood.waves, |wave| Wave { width: wave.width.max(MIN_WIDTH), ..wave }),
            // Both are always applied, so even one that is missing must have widths to divide by.
            shades: std::array::from_fn(|index| {
                let Shade { middle_px, half_size_px, feather_px, strength, nearest } =
                    shades.get(index).copied().unwrap_or_default();
                let [feather_px, nearest] = [feather_px, nearest].map(|width| width.max(MIN_WIDTH));
                ShadeUniform { middle_px, half_size_px, feather_px, strength, nearest, padding: 0.0 }
            }),
        }
    }
}

/// The items as the shader wants them, and then zeros.
fn padded<T: Copy, U: Zeroable, const N: usize>(items: &[T], convert: impl Fn(T) -> U) -> [U; N] {
    std::array::from_fn(|index| items.get(index).map_or(U::zeroed(), |&item| convert(item)))
}

#[cfg(test)]
#[test]
fn the_scenery_is_laid_out_as_the_shaders_expect() {
    use crate::render::tests::assert_layout;
    assert_layout!(SceneryUniform as "Scenery" in "lib/scenery":
        zenith horizon_width horizon stars nadir seconds sun_direction sun_radius sun_colour spill sun_glow
        sun_glow_radius rays caustics planet_direction planet_radius planet_band haze_start planet_other_band
        haze_density planet_atmosphere bloom cloud_lit cloud_cover cloud_shaded cloud_drift mist_colour mist_density
        mist_height mist_depth nebula exposure sea_colour sea water_height mirror ripple tint glow veil_colour veil
        lamps waves shades);
    assert_layout!(LampUniform as "Lamp" in "lib/scenery": position reach colour);
    assert_layout!(Wave as "Wave" in "lib/scenery": centre radius colour width);
    assert_layout!(ShadeUniform as "Shade" in "lib/scenery": middle_px half_size_px feather_px strength nearest padding);
}
