//! The uniforms of a frame: one view for each camera, and the scenery's look and mood.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4, camera::rh};

use super::{
    Range,
    tier::{Route, Tier},
};
use crate::picture::{
    Camera, Lamp, Lighting, Look, MOST_LAMPS, MOST_SHADES, MOST_WAVES, Mood, Picture, Scenery, Shade, Wave,
};

/// Play stands within this sphere.
const PLAY_CENTRE: Vec3 = Vec3::new(0.0, 10.0, 0.0);
const PLAY_RADIUS: f32 = 26.0;
/// In radii. It reaches far towards the light, so that what stands outside the sphere still casts shadows into it.
const SHADOW_DEPTH: f32 = 4.0;
/// Far enough that every cube sees the eye in the same direction.
const PARALLEL_EYE_DISTANCE: f32 = 1e5;
/// Shaders divide by widths, and this keeps them from dividing by 0.
const TINY: f32 = 1e-3;

/// Who looks, and in whose light.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Viewer {
    #[default]
    Play,
    PlayKeyLight,
    Scenery,
    SceneryKeyLight,
    MirroredPlay,
    MirroredScenery,
}

/// All of them are one buffer, and a pass picks its own with dynamic offsets.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniforms {
    views: [View; 6],
    /// As it is now, and with time and mood left out for the still image.
    sceneries: [SceneryUniform; 2],
}

impl Uniforms {
    pub fn offsets(viewer: Viewer, is_timeless: bool) -> [u32; 2] {
        let scenery = std::mem::offset_of!(Self, sceneries) + usize::from(is_timeless) * size_of::<SceneryUniform>();
        [viewer as usize * size_of::<View>(), scenery].map(|offset| offset as u32)
    }

    pub fn of(picture: &Picture, mood: &Mood, tier: Tier, size: [u32; 2], range: Range) -> Self {
        let Scenery { camera, look, seconds, lamps, shades, .. } = &picture.scenery;
        let size_px = Vec2::from_array(size.map(|side| side as f32));
        let view = |camera, lighting, sphere| View::new(camera, lighting, sphere, size_px, range);
        let play = view(picture.camera, &picture.lighting, (PLAY_CENTRE, PLAY_RADIUS));
        if camera.is_none() {
            let sceneries = [SceneryUniform::new(look, mood, 0.0, &[], &[]); 2];
            return Self { views: [play, play.at_key_light(), play, play, play, play], sceneries };
        }
        let sphere = (look.shadow_centre, look.shadow_radius.max(TINY));
        let scenery = view(camera.unwrap_or(picture.camera), &look.lighting, sphere);
        let mirrored = |view: View| view.looking_like(scenery.mirrored(look.water.height, tier.mirror_divisor));
        let lamps = if tier.route == Route::Float { &lamps[..] } else { &[] };
        Self {
            views: [play, play.at_key_light(), scenery, scenery.at_key_light(), mirrored(play), mirrored(scenery)],
            sceneries: [
                SceneryUniform::new(look, mood, *seconds, lamps, shades),
                SceneryUniform::new(look, &Mood::default(), 0.0, &[], shades),
            ],
        }
    }
}

/// `View` in `lib/common.wgsl`, padded to the largest alignment that a dynamic offset may need.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct View {
    clip_from_world: Mat4,
    world_from_clip: Mat4,
    shadow_from_world: Mat4,
    eye: Vec4,
    size_px: Vec2,
    focal_px: f32,
    is_mirrored: f32,
    lights: [Vec4; 6],
    padding: [Vec4; 12],
}

impl View {
    fn new(camera: Camera, lighting: &Lighting, (centre, r): (Vec3, f32), size_px: Vec2, range: Range) -> Self {
        let Lighting { key, fill, above, below } = *lighting;
        let to_key = key.direction.normalize_or(Vec3::Y);
        let up = if to_key.y.abs() < 0.999 { Vec3::Y } else { Vec3::Z };
        Self {
            clip_from_world: camera.clip_from_world,
            world_from_clip: camera.clip_from_world.as_dmat4().try_inverse().unwrap_or_default().as_mat4(),
            shadow_from_world: rh::proj::directx::orthographic(-r, r, -r, r, (1.0 - SHADOW_DEPTH) * r, r)
                * rh::view::look_to_mat4(centre, -to_key, up),
            eye: if camera.eye.w == 0.0 { camera.eye * PARALLEL_EYE_DISTANCE } else { camera.eye },
            size_px,
            focal_px: camera.focal_px,
            lights: [
                to_key.extend(r),
                key.colour.extend(range.white),
                fill.direction.normalize_or_zero().extend((range.peak / range.white).max(1.0)),
                fill.colour.extend(0.0),
                above.extend(0.0),
                below.extend(0.0),
            ],
            ..Self::zeroed()
        }
    }

    fn at_key_light(self) -> Self {
        let eye = (self.lights[0].truncate() * PARALLEL_EYE_DISTANCE).extend(0.0);
        Self { clip_from_world: self.shadow_from_world, eye, focal_px: 1.0, ..self }
    }

    /// From under the water. The image is flipped from left to right as well, so that triangles keep their winding.
    fn mirrored(self, height: f32, divisor: u32) -> Self {
        let under = Mat4::from_translation(Vec3::Y * 2.0 * height) * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
        let flipped = Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        // With the height over the water as z, the near plane is the surface, and clips away all that is under it.
        let mut rows = (flipped * self.clip_from_world * under).transpose();
        rows.z_axis = 0.4 * Vec4::new(0.0, 1.0, 0.0, -height);
        Self {
            clip_from_world: rows.transpose(),
            world_from_clip: under * self.world_from_clip * flipped,
            eye: under * self.eye,
            size_px: self.size_px / divisor as f32,
            focal_px: self.focal_px / divisor as f32,
            is_mirrored: 1.0,
            ..self
        }
    }

    fn looking_like(self, other: Self) -> Self {
        Self { shadow_from_world: self.shadow_from_world, lights: self.lights, ..other }
    }
}

/// `Scenery` in `lib/scenery.wgsl`, row by row, padded like [`View`].
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SceneryUniform {
    rows: [Vec4; 19],
    lamps: [[Vec4; 2]; MOST_LAMPS + 1],
    waves: [[Vec4; 2]; MOST_WAVES + 1],
    shades: [[Vec4; 2]; MOST_SHADES],
    padding: [Vec4; 13],
}

impl SceneryUniform {
    fn new(look: &Look, mood: &Mood, seconds: f32, lamps: &[Lamp], shades: &[Shade]) -> Self {
        let Look { sky, haze, water, .. } = look;
        let (sun, planet, clouds) = (sky.sun, sky.planet, sky.clouds);
        Self {
            rows: [
                sky.zenith.extend(sky.horizon_width.max(TINY)),
                sky.horizon.extend(sky.stars),
                sky.nadir.extend(seconds),
                sun.direction.normalize_or(Vec3::Y).extend(sun.radius),
                sun.colour.extend(look.spill),
                sun.glow.extend(sun.glow_radius.max(TINY)),
                sky.rays.extend(look.caustics),
                planet.direction.normalize_or(Vec3::Y).extend(planet.radius),
                planet.bands[0].extend(haze.start),
                planet.bands[1].extend(haze.density),
                planet.atmosphere.extend(look.bloom),
                clouds.lit.extend(clouds.cover),
                clouds.shaded.extend(clouds.drift),
                haze.mist_colour.extend(haze.mist_density),
                Vec4::new(haze.mist_height, haze.mist_depth.max(TINY), clouds.nebula, look.exposure),
                water.sea_colour.extend(water.sea),
                Vec4::new(water.height, water.mirror, water.ripple, 0.0),
                mood.tint.extend(mood.glow),
                mood.veil_colour.extend(mood.veil),
            ],
            padding: [Vec4::ZERO; 13],
            lamps: padded(lamps, |lamp| [lamp.position.extend(lamp.reach.max(TINY)), lamp.colour.extend(0.0)]),
            waves: padded(&mood.waves, |wave: Wave| {
                [wave.centre.extend(wave.radius), wave.colour.extend(wave.width.max(TINY))]
            }),
            shades: padded(shades, |Shade { middle_px, half_size_px, feather_px, strength }| {
                [(middle_px, half_size_px).into(), Vec4::new(feather_px.max(TINY), strength, 0.0, 0.0)]
            }),
        }
    }
}

fn padded<T: Copy, const N: usize>(items: &[T], rows: impl Fn(T) -> [Vec4; 2]) -> [[Vec4; 2]; N] {
    std::array::from_fn(|index| items.get(index).map_or([Vec4::ZERO; 2], |&item| rows(item)))
}
