//! The three cameras of a frame: the player's eye, the key light, and the eye mirrored in the floor.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4, camera::rh};

use crate::picture::{KEY_LIGHT, Picture};

/// Shadows fall within this distance of a point above the origin.
const SHADOW_RADIUS: f32 = 26.0;
const MIRROR_REACH: f32 = 7.0;
/// Far enough that every cube sees the eye in the same direction.
const PARALLEL_EYE_DISTANCE: f32 = 1e5;

/// `View` in `common.wgsl`, padded to the largest alignment that a dynamic offset may need.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct View {
    clip_from_world: Mat4,
    shadow_from_world: Mat4,
    eye: Vec4,
    background: Vec4,
    size_px: Vec2,
    focal_px: f32,
    mirror_reach: f32,
    padding: [Vec4; 5],
}

#[derive(Clone, Copy, Default)]
pub enum ViewSlot {
    #[default]
    Eye,
    Light,
    Mirror,
}

pub type Views = [View; 3];

impl ViewSlot {
    pub fn offset(self) -> u32 {
        self as u32 * size_of::<View>() as u32
    }
}

pub fn for_frame(picture: &Picture, size: [u32; 2]) -> Views {
    let camera = picture.camera;
    let (r, middle) = (SHADOW_RADIUS, Vec3::Y * 10.0);
    let shadow_from_world = rh::proj::directx::orthographic(-r, r, -r, r, -r, 2.0 * r)
        * rh::view::look_to_mat4(middle, -KEY_LIGHT, Vec3::Y);
    let eye = View {
        clip_from_world: camera.clip_from_world,
        shadow_from_world,
        eye: if camera.eye.w == 0.0 { camera.eye * PARALLEL_EYE_DISTANCE } else { camera.eye },
        background: Vec4::from_array(picture.background.0.map(f32::from)) / 255.0,
        size_px: Vec2::from_array(size.map(|side| side as f32)),
        focal_px: camera.focal_px,
        ..View::zeroed()
    };
    let light =
        View { clip_from_world: shadow_from_world, eye: (KEY_LIGHT * PARALLEL_EYE_DISTANCE).extend(0.0), ..eye };
    let flip = Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
    let mirror = View {
        clip_from_world: camera.clip_from_world * flip,
        eye: flip * eye.eye,
        focal_px: camera.focal_px / 2.0,
        mirror_reach: MIRROR_REACH,
        ..eye
    };
    [eye, light, mirror]
}
