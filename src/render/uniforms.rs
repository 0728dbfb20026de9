//! Group 0 of every pipeline: a view for each camera, and the scenery's look and mood.

mod scenery;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4, camera::rh};
use scenery::SceneryUniform;
use wgpu::BindingResource;

use super::{HdrRange, context::Context, resources::buffer, tier::Tier, upload::Upload};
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
/// The largest alignment that a dynamic offset may need.
const OFFSET_ALIGNMENT: usize = 256;

/// Who looks, and in whose light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ViewId {
    Play,
    PlayKeyLight,
    Scenery,
    SceneryKeyLight,
    MirroredPlay,
    MirroredScenery,
}

const VIEWS: usize = 6;
const VIEW_STRIDE: usize = size_of::<ViewUniform>().next_multiple_of(OFFSET_ALIGNMENT);
const SCENERY_STRIDE: usize = size_of::<SceneryUniform>().next_multiple_of(OFFSET_ALIGNMENT);
/// The views, and then the scenery twice: as it is now, and without time and mood for the background cache.
const BYTES: usize = VIEWS * VIEW_STRIDE + 2 * SCENERY_STRIDE;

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
        let trilinear = cx.tier.has_samplers.then(|| {
            cx.device().create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        });
        let binding = cx.frame_layout.bind(slots.into_iter().chain(trilinear.iter().map(BindingResource::Sampler)));
        Self { buffer, binding, tier: cx.tier }
    }

    pub fn offsets(view: ViewId, is_caching: bool) -> [u32; 2] {
        let scenery = VIEWS * VIEW_STRIDE + usize::from(is_caching) * SCENERY_STRIDE;
        [view as usize * VIEW_STRIDE, scenery].map(|offset| offset as u32)
    }

    pub fn prepare(&self, upload: &mut Upload, picture: &Picture, mood: &Mood, size: [u32; 2], range: HdrRange) {
        let Scenery { look, seconds, lamps, shades, .. } = &picture.scenery;
        let lamps = if self.tier.caches_background { &[] } else { &lamps[..] };
        let sceneries = [
            SceneryUniform::new(look, mood, *seconds, lamps, shades),
            SceneryUniform::new(look, &Mood::default(), 0.0, &[], shades),
        ];
        let mut bytes = [0; BYTES];
        let (for_views, for_sceneries) = bytes.split_at_mut(VIEWS * VIEW_STRIDE);
        fill_slots(for_views, &self.views(picture, size, range));
        fill_slots(for_sceneries, &sceneries);
        upload.bytes(&self.buffer, &bytes);
    }

    /// In the order of [`ViewId`].
    fn views(&self, picture: &Picture, size: [u32; 2], range: HdrRange) -> [ViewUniform; VIEWS] {
        let size_px = Vec2::from_array(size.map(|side| side as f32));
        let play = ViewUniform::new(picture.camera, &picture.lighting, (PLAY_CENTRE, PLAY_RADIUS), size_px, range);
        let Some(camera) = picture.scenery.camera else { return [play, play.at_key_light(), play, play, play, play] };
        let look = &picture.scenery.look;
        let sphere = (look.shadow_centre, look.shadow_radius.max(MIN_WIDTH));
        let scenery = ViewUniform::new(camera, &look.lighting, sphere, size_px, range);
        let mirrored = scenery.mirrored(look.water.height, self.tier.mirror_divisor);
        [play, play.at_key_light(), scenery, scenery.at_key_light(), play.with_camera_of(mirrored), mirrored]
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
    world_from_clip: Mat4,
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
    _after_fill: f32,
    ambient_above: Vec3,
    _after_above: f32,
    ambient_below: Vec3,
    _after_below: f32,
}

impl ViewUniform {
    /// The shadow map covers the sphere of `centre` and radius `r`.
    fn new(camera: Camera, lighting: &Lighting, (centre, r): (Vec3, f32), size_px: Vec2, range: HdrRange) -> Self {
        let key_direction = lighting.key.direction.normalize_or(Vec3::Y);
        let up = if key_direction.y.abs() < 0.999 { Vec3::Y } else { Vec3::Z };
        Self {
            clip_from_world: camera.clip_from_world,
            world_from_clip: camera.clip_from_world.as_dmat4().try_inverse().unwrap_or_default().as_mat4(),
            shadow_from_world: rh::proj::directx::orthographic(-r, r, -r, r, (1.0 - SHADOW_DEPTH) * r, r)
                * rh::view::look_to_mat4(centre, -key_direction, up),
            eye: if camera.eye.w == 0.0 { camera.eye * PARALLEL_EYE_DISTANCE } else { camera.eye },
            size_px,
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

    fn at_key_light(self) -> Self {
        let eye = (self.key_direction * PARALLEL_EYE_DISTANCE).extend(0.0);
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

    fn with_camera_of(self, other: Self) -> Self {
        let Self { clip_from_world, world_from_clip, eye, size_px, focal_px, is_mirrored, .. } = other;
        Self { clip_from_world, world_from_clip, eye, size_px, focal_px, is_mirrored, ..self }
    }
}

#[cfg(test)]
#[test]
fn the_view_is_laid_out_as_the_shaders_expect() {
    super::tests::assert_layout!(ViewUniform as "View" in "lib/common":
        clip_from_world world_from_clip shadow_from_world eye size_px focal_px is_mirrored key_direction shadow_radius
        key_colour white fill_direction headroom fill_colour ambient_above ambient_below);
}
