//! Group 0 of every pipeline: a view for each camera, and the scenery's look and mood, and the noise.

mod noise;
mod scenery;

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, Mat4, Vec2, Vec3, Vec4, camera::rh};
use scenery::SceneryUniform;
use wgpu::BindingResource;

use super::{
    HdrRange,
    context::Context,
    resources::{OFFSET_ALIGNMENT, buffer},
    sizes::Sizes,
    tier::Tier,
    timeline::Moment,
    upload::Upload,
};
use crate::render::picture::{Camera, Lighting, Mood, Picture, Scenery};

/// Play stands within this sphere, which its shadow map covers.
const PLAY_CENTRE: Vec3 = Vec3::new(0.0, 10.0, 0.0);
const PLAY_RADIUS: f32 = 26.0;
/// A shadow map's depth, in radii. It reaches far towards the light, so that what stands outside the sphere still casts
/// shadows into it.
const SHADOW_DEPTH: f32 = 4.0;
/// Far enough that every cube sees the eye in the same direction.
const PARALLEL_EYE_DISTANCE: f32 = 1e5;
/// The least width that a shader is given. They divide by widths.
const MIN_WIDTH: f32 = 1e-3;

/// Who looks, and in whose light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ViewId {
    Play,
    PlayKeyLight,
    /// At the render scale, and jittered.
    Scenery,
    SceneryKeyLight,
    /// The same camera without jitter, at the history's size and at the final target's.
    AccumulatedScenery,
    FinalScenery,
    MirroredPlay,
    MirroredScenery,
}

const VIEWS: usize = 8;
const VIEW_STRIDE: usize = size_of::<ViewUniform>().next_multiple_of(OFFSET_ALIGNMENT);
const SCENERY_STRIDE: usize = size_of::<SceneryUniform>().next_multiple_of(OFFSET_ALIGNMENT);
/// The views, and then the scenery twice: as it is now, and without time and mood for the background cache.
const BYTES: usize = VIEWS * VIEW_STRIDE + 2 * SCENERY_STRIDE;

/// What the views depend on beside the picture.
#[derive(Clone, Copy)]
pub struct FrameFacts {
    pub sizes: Sizes,
    pub range: HdrRange,
    pub moment: Moment,
}

/// All of them are one buffer, and a pass picks its own with dynamic offsets.
pub struct Uniforms {
    buffer: wgpu::Buffer,
    pub binding: wgpu::BindGroup,
    tier: Tier,
}

impl Uniforms {
    pub fn new(cx: &Context) -> Self {
        let buffer = buffer(cx.device(), "uniforms", BYTES, wgpu::BufferUsages::UNIFORM);
        let slots = [size_of::<ViewUniform>(), size_of::<SceneryUniform>()].map(|size| {
            let size = wgpu::BufferSize::new(size as u64);
            BindingResource::Buffer(wgpu::BufferBinding { buffer: &buffer, offset: 0, size })
        });
        let sampler = |address| {
            cx.device().create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                address_mode_w: address,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        };
        let sampled = cx.tier.has_samplers.then(|| {
            (sampler(wgpu::AddressMode::ClampToEdge), noise::lattice(&cx.gpu), sampler(wgpu::AddressMode::Repeat))
        });
        let sampled = sampled.iter().flat_map(|(clamping, lattice, repeating)| {
            [
                BindingResource::Sampler(clamping),
                BindingResource::TextureView(lattice),
                BindingResource::Sampler(repeating),
            ]
        });
        let binding = cx.frame_layout.bind(slots.into_iter().chain(sampled));
        Self { buffer, binding, tier: cx.tier }
    }

    pub fn offsets(view: ViewId, is_caching: bool) -> [u32; 2] {
        let scenery = VIEWS * VIEW_STRIDE + usize::from(is_caching) * SCENERY_STRIDE;
        [view as usize * VIEW_STRIDE, scenery].map(|offset| offset as u32)
    }

    pub fn prepare(&self, upload: &mut Upload, picture: &Picture, mood: &Mood, frame: FrameFacts) {
        let Scenery { look, seconds, lamps, shades, .. } = &picture.scenery;
        let lamps = if self.tier.caches_background { &[] } else { &lamps[..] };
        let sceneries = [
            SceneryUniform::new(look, mood, *seconds, lamps, shades),
            SceneryUniform::new(look, &Mood::default(), 0.0, &[], shades),
        ];
        let mut bytes = [0; BYTES];
        let (for_views, for_sceneries) = bytes.split_at_mut(VIEWS * VIEW_STRIDE);
        fill_slots(for_views, &self.views(picture, frame));
        fill_slots(for_sceneries, &sceneries);
        upload.bytes(&self.buffer, &bytes);
    }

    /// In the order of [`ViewId`].
    fn views(&self, picture: &Picture, FrameFacts { sizes, range, moment }: FrameFacts) -> [ViewUniform; VIEWS] {
        let [play_taps, scenery_taps] = self.tier.shadow_taps.map(|taps| taps as f32);
        let play = ViewUniform::new(picture.camera, &picture.lighting, (PLAY_CENTRE, PLAY_RADIUS), sizes.output, range);
        let play = ViewUniform { shadow_taps: play_taps, ..play };
        let camera = picture.scenery.camera.unwrap_or(picture.camera);
        let look = &picture.scenery.look;
        let sphere = (look.shadow_centre, look.shadow_radius.max(MIN_WIDTH));
        let steady = ViewUniform {
            shadow_taps: scenery_taps,
            previous_clip_from_world: moment.previous_camera.unwrap_or(camera).clip_from_world,
            ..ViewUniform::new(camera, &look.lighting, sphere, sizes.output, range)
        };
        let timed = steady.at_moment(moment);
        // Half the jitter smooths its edges, where all of it would blur them.
        let mirrored = ViewUniform { jitter_px: 0.5 * timed.jitter_px, ..timed.mirrored(look.water.height) };
        let mirrored = mirrored.resized(sizes.mirror).jittered();
        [
            play,
            play.at_key_light(),
            timed.resized(sizes.scenery).jittered(),
            steady.at_key_light(),
            timed.resized(sizes.accumulated),
            steady,
            play.with_camera_of(mirrored),
            mirrored,
        ]
    }
}

/// Spreads the values evenly over the bytes.
fn fill_slots<T: Pod>(bytes: &mut [u8], values: &[T]) {
    for (slot, value) in bytes.chunks_mut(bytes.len() / values.len()).zip(values) {
        slot[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(value));
    }
}

/// `View` in `lib/common.wgsl`, which says what each field means.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ViewUniform {
    clip_from_world: Mat4,
    previous_clip_from_world: Mat4,
    ray_from_clip: Mat4,
    shadow_from_world: Mat4,
    eye: Vec4,
    size_px: Vec2,
    focal_px: f32,
    is_mirrored: f32,
    key_direction: Vec3,
    shadow_radius: f32,
    key_colour: Vec3,
    white: f32,
    fill_direction: Vec3,
    headroom: f32,
    fill_colour: Vec3,
    shadow_taps: f32,
    ambient_above: Vec3,
    scale: f32,
    ambient_below: Vec3,
    frame: f32,
    jitter_px: Vec2,
    history_frames: f32,
    rejection: f32,
    light_frames: f32,
    _after_light: [f32; 3],
}

impl ViewUniform {
    /// The shadow map covers the sphere of `centre` and radius `r`.
    fn new(camera: Camera, lighting: &Lighting, (centre, r): (Vec3, f32), size: [u32; 2], range: HdrRange) -> Self {
        let key_direction = lighting.key.direction.normalize_or(Vec3::Y);
        let up = if key_direction.y.abs() < 0.999 { Vec3::Y } else { Vec3::Z };
        // The point on the near plane less the eye, in homogeneous coordinates.
        let eye = camera.eye.truncate().extend(1.0).as_dvec4();
        let from_eye = DMat4 { w_axis: DMat4::IDENTITY.w_axis - eye, ..DMat4::IDENTITY };
        Self {
            clip_from_world: camera.clip_from_world,
            ray_from_clip: (from_eye * camera.clip_from_world.as_dmat4().try_inverse().unwrap_or_default()).as_mat4(),
            shadow_from_world: rh::proj::directx::orthographic(-r, r, -r, r, (1.0 - SHADOW_DEPTH) * r, r)
                * rh::view::look_to_mat4(centre, -key_direction, up),
            eye: if camera.eye.w == 0.0 { camera.eye * PARALLEL_EYE_DISTANCE } else { camera.eye },
            size_px: Vec2::from_array(size.map(|side| side as f32)),
            scale: 1.0,
            focal_px: camera.focal_px,
            key_direction,
            shadow_radius: r,
            key_colour: lighting.key.colour,
            white: range.white,
            fill_direction: lighting.fill.direction.normalize_or_zero(),
            headroom: (range.peak / range.white).max(1.0),
            fill_colour: lighting.fill.colour,
            ambient_above: lighting.above,
            ambient_below: lighting.below,
            ..Self::zeroed()
        }
    }

    fn at_moment(self, Moment { frame, jitter_px, history_frames, light_frames, rejection, .. }: Moment) -> Self {
        let [frame, history_frames, light_frames] = [frame, history_frames, light_frames].map(|count| count as f32);
        Self { frame, jitter_px, history_frames, light_frames, rejection, ..self }
    }

    fn resized(self, size: [u32; 2]) -> Self {
        let size_px = Vec2::from_array(size.map(|side| side as f32));
        let scale = size_px.y / self.size_px.y;
        Self { size_px, scale, focal_px: self.focal_px * scale, ..self }
    }

    /// Draws everything `jitter_px` further right and down.
    fn jittered(self) -> Self {
        let shift = (self.jitter_px / self.size_px * Vec2::new(2.0, -2.0)).extend(0.0);
        Self {
            clip_from_world: Mat4::from_translation(shift) * self.clip_from_world,
            previous_clip_from_world: Mat4::from_translation(shift) * self.previous_clip_from_world,
            ray_from_clip: self.ray_from_clip * Mat4::from_translation(-shift),
            ..self
        }
    }

    fn at_key_light(self) -> Self {
        let eye = (self.key_direction * PARALLEL_EYE_DISTANCE).extend(0.0);
        Self { clip_from_world: self.shadow_from_world, eye, focal_px: 1.0, ..self }
    }

    /// From under the water. The image is flipped from left to right as well, so that triangles keep their winding.
    fn mirrored(self, height: f32) -> Self {
        let under = Mat4::from_translation(Vec3::Y * 2.0 * height) * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
        let flipped = Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        // With the height over the water as z, the near plane is the surface, and clips away all that is under it.
        let mut rows = (flipped * self.clip_from_world * under).transpose();
        rows.z_axis = 0.4 * Vec4::new(0.0, 1.0, 0.0, -height);
        Self {
            clip_from_world: rows.transpose(),
            ray_from_clip: under * self.ray_from_clip * flipped,
            eye: under * self.eye,
            is_mirrored: 1.0,
            ..self
        }
    }

    fn with_camera_of(self, other: Self) -> Self {
        let Self { clip_from_world, eye, size_px, focal_px, is_mirrored, .. } = other;
        Self { clip_from_world, eye, size_px, focal_px, is_mirrored, ..self }
    }
}

#[cfg(test)]
#[test]
fn the_view_is_laid_out_as_the_shaders_expect() {
    super::tests::assert_layout!(ViewUniform as "View" in "lib/common":
        clip_from_world previous_clip_from_world ray_from_clip shadow_from_world eye size_px focal_px is_mirrored
        key_direction shadow_radius key_colour white fill_direction headroom fill_colour shadow_taps ambient_above scale
        ambient_below frame jitter_px history_frames rejection light_frames);
}
