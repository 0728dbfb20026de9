//! Cameras that fit a box in the world to a rectangle on screen, and the way back from pixels to the world.

use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles, camera::rh};

use super::{Rect, Viewport, pit::site::Site};
use crate::render::picture::{Camera, Colour, Sheet};

const NEAR: f32 = 4.0;
const CLOSE_NEAR: f32 = 0.5;
const FAR: f32 = 3000.0;
/// A parallel view needs an eye too, and its depth is spread evenly over four times this.
const PARALLEL_DISTANCE: f32 = 100.0;

/// In radians.
const MAX_STAGE_ORBIT: f32 = 0.45;
/// A shifted lens stretches the far side of the picture, so a stage turns only by this share of its yaw.
const SHIFTED_STAGE_TURN: f32 = 0.72;

/// Where the eye stands, seen from the middle of what it looks at.
#[derive(Clone, Copy)]
pub struct Angle {
    pub yaw: f32,
    pub pitch: f32,
    /// `None` is a parallel view.
    pub distance: Option<f32>,
    /// Like an architect's shift lens, it faces the well squarely wherever it stands. Rows stay level and cells square,
    /// and the cubes still show their tops and sides.
    pub is_shifted: bool,
}

impl Angle {
    /// The view that the stages are composed for.
    pub const FRONT: Self = Self { yaw: 0.0, pitch: 0.07, distance: Some(34.0), is_shifted: false };
    pub const STANDARD: Self = Self { yaw: 0.24, pitch: 0.15, distance: Some(42.0), is_shifted: true };
    pub const DRAMATIC: Self = Self { yaw: -0.45, pitch: 0.13, distance: Some(31.0), is_shifted: false };
    pub const FLAT: Self = Self { yaw: 0.0, pitch: 0.0, distance: None, is_shifted: false };

    fn turn(self, [yaw, pitch]: [f32; 2]) -> Quat {
        Quat::from_rotation_y(self.yaw + yaw) * Quat::from_rotation_x(-self.pitch - pitch)
    }

    fn to_eye(self, orbit: [f32; 2]) -> Vec3 {
        self.turn(orbit) * Vec3::Z
    }

    /// How the plane of the picture is turned.
    fn facing(self, orbit: [f32; 2]) -> Quat {
        if self.is_shifted { Self::FLAT } else { self }.turn(orbit)
    }

    /// Into clip space, at no particular zoom.
    fn projection(self, orbit: [f32; 2], target: Vec3) -> Mat4 {
        let eye = target + self.to_eye(orbit) * self.distance.unwrap_or(PARALLEL_DISTANCE);
        let lens = match self.distance {
            Some(_) => rh::proj::directx::perspective(std::f32::consts::FRAC_PI_2, 1.0, NEAR, FAR),
            None => rh::proj::directx::orthographic(-1.0, 1.0, -1.0, 1.0, NEAR, 4.0 * PARALLEL_DISTANCE),
        };
        lens * Mat4::from_quat(self.facing(orbit).inverse()) * Mat4::from_translation(-eye)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Lens {
    pub camera: Camera,
    /// The same, unless that is parallel: a stage is always seen in perspective.
    pub scenery_camera: Camera,
    /// Stages are turned by this, so that every camera finds them composed. They have no back, so they follow an orbit
    /// that goes far round.
    pub stage_yaw: f32,
    /// The pit that it looks at, if it does.
    pub site: Option<Site>,
    /// The rotation that puts something square to the screen.
    pub upright: Quat,
    world_from_clip: Mat4,
    size_px: Vec2,
    /// The depths of two planes well in front of the world: one for the interface's cubes, and one behind those.
    front_depths: [f32; 2],
}

impl Lens {
    /// Shows the box from `low` to `high` as large as fits in `rect_px`. `orbit` then turns it without zooming.
    pub fn framing(angle: Angle, orbit: [f32; 2], [low, high]: [Vec3; 2], rect_px: Rect, size_px: Vec2) -> Self {
        let target = (low + high) / 2.0;
        let (mut focal_px, mut middle_px) = fitted(angle.projection([0.0; 2], target), [low, high], rect_px);
        if angle.distance.is_none() {
            // Whole pixels a cell, and cell edges on pixel edges, as a 2D game would draw it.
            focal_px = focal_px.floor().max(1.0);
            let to_cell_corner = Vec2::new(-target.x, target.y - 0.5) * focal_px;
            middle_px = (middle_px + to_cell_corner).round() - to_cell_corner;
        }

        let own_yaw = angle.yaw * if angle.is_shifted { SHIFTED_STAGE_TURN } else { 1.0 };
        let stage_yaw = own_yaw + orbit[0] - MAX_STAGE_ORBIT * (orbit[0] / MAX_STAGE_ORBIT).tanh();
        let clip_from_world = zoomed(focal_px, middle_px, size_px) * angle.projection(orbit, target);
        let to_eye = angle.to_eye(orbit);
        let eye = angle.distance.map_or(to_eye.extend(0.0), |distance| (target + to_eye * distance).extend(1.0));
        let camera = Camera { clip_from_world, eye, focal_px };
        let in_perspective = || Self::framing(Angle::FRONT, orbit, [low, high], rect_px, size_px).camera;
        let scenery_camera = if angle.distance.is_some() { camera } else { in_perspective() };
        let in_front = [0.6, 0.45].map(|share| target + to_eye * angle.distance.unwrap_or(80.0) * share);
        Self { scenery_camera, stage_yaw, ..Self::of(camera, angle.facing(orbit), size_px, in_front) }
    }

    /// For an eye that may be close: shows a box as large as fits in `rect_px`. Unturned, it looks down z.
    pub fn from_eye(eye: Vec3, turn: Quat, bounds: [Vec3; 2], rect_px: Rect, size_px: Vec2) -> Self {
        let projection = rh::proj::directx::perspective(std::f32::consts::FRAC_PI_2, 1.0, CLOSE_NEAR, FAR)
            * Mat4::from_rotation_translation(turn, eye).inverse();
        let (focal_px, middle_px) = fitted(projection, bounds, rect_px);
        let clip_from_world = zoomed(focal_px, middle_px, size_px) * projection;
        let camera = Camera { clip_from_world, eye: eye.extend(1.0), focal_px };
        Self::of(camera, turn, size_px, [2.0, 3.0].map(|distance| eye - turn * Vec3::Z * distance * CLOSE_NEAR))
    }

    /// `in_front` is a point in each of the two planes.
    fn of(camera: Camera, upright: Quat, size_px: Vec2, in_front: [Vec3; 2]) -> Self {
        // In double precision, or a panel's sheet would miss its border by a pixel at 4K.
        let world_from_clip = camera.clip_from_world.as_dmat4().inverse().as_mat4();
        let front_depths = in_front.map(|point| camera.clip_from_world.project_point3(point).z);
        Self {
            camera,
            scenery_camera: camera,
            stage_yaw: 0.0,
            site: None,
            upright,
            world_from_clip,
            size_px,
            front_depths,
        }
    }

    pub fn is_parallel(&self) -> bool {
        self.camera.eye.w == 0.0
    }

    pub fn to_pixel(self, point: Vec3) -> Vec2 {
        (self.camera.clip_from_world.project_point3(point).xy() * Vec2::new(0.5, -0.5) + 0.5) * self.size_px
    }

    /// The point in front of the world that is seen at a pixel.
    pub fn at_pixel(&self, pixel: Vec2) -> Vec3 {
        self.at_depth(pixel, self.front_depths[0])
    }

    /// The point that is seen at a pixel and is as deep in the picture as `other`.
    pub fn level_with(&self, other: Vec3, pixel: Vec2) -> Vec3 {
        self.at_depth(pixel, self.camera.clip_from_world.project_point3(other).z)
    }

    fn at_depth(&self, pixel: Vec2, depth: f32) -> Vec3 {
        let clip = (pixel / self.size_px * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        self.world_from_clip.project_point3(clip.extend(depth))
    }

    /// A sheet that covers a rectangle of pixels, behind what [`Self::at_pixel`] places.
    pub fn sheet(&self, top_left: Vec2, size: Vec2, colour: Colour) -> Sheet {
        let at = |pixel| self.at_depth(pixel, self.front_depths[1]);
        let origin = at(top_left + Vec2::Y * size.y);
        Sheet::new(origin, at(top_left + size) - origin, at(top_left) - origin, colour)
    }
}

/// The focal length, and the pixel that the line of sight must pass through, for a box to fill a rectangle.
fn fitted(projection: Mat4, bounds: [Vec3; 2], rect_px: Rect) -> (f32, Vec2) {
    let (min, max) = projected(bounds, |corner| projection.project_point3(corner).xy());
    let room = rect_px.size().max(Vec2::ONE);
    let focal_px = (room / (max - min)).min_element();
    let middle_px = rect_px.corner() + room / 2.0;
    (focal_px, middle_px - (min + max) / 2.0 * focal_px * Vec2::new(1.0, -1.0))
}

fn zoomed(focal_px: f32, middle_px: Vec2, size_px: Vec2) -> Mat4 {
    let shift = (middle_px / size_px * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
    Mat4::from_translation(shift.extend(0.0)) * Mat4::from_scale((2.0 * focal_px / size_px).extend(1.0))
}

/// The least and the greatest of the points that a box's corners are projected to.
fn projected([low, high]: [Vec3; 2], project: impl Fn(Vec3) -> Vec2) -> (Vec2, Vec2) {
    let corner = |bits: u8| Vec3::select(glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), high, low);
    (0..8).map(corner).map(project).fold((Vec2::MAX, Vec2::MIN), |(min, max), point| (min.min(point), max.max(point)))
}

/// A camera that is fitted to nothing. `field_of_view` is vertical, in radians.
pub fn perspective(eye: Vec3, view: Mat4, field_of_view: f32, [near, far]: [f32; 2], size_px: Vec2) -> Camera {
    let projection = rh::proj::directx::perspective(field_of_view, size_px.x / size_px.y, near, far);
    Camera { clip_from_world: projection * view, eye: eye.extend(1.0), focal_px: projection.y_axis.y * size_px.y / 2.0 }
}

impl Viewport<'_> {
    /// Sets the frame's one camera.
    pub fn aim(&mut self, angle: Angle, bounds: [Vec3; 2], rect: Rect) {
        self.lens = Lens::framing(angle, self.orbit, bounds, self.in_pixels(rect), self.size_px);
        self.picture.camera = self.lens.camera;
    }

    /// The smallest rectangle of the viewport that covers a box in the world.
    pub fn outline_of(&self, bounds: [Vec3; 2]) -> Rect {
        let (min, max) = projected(bounds, |corner| self.lens.to_pixel(corner) / self.scale as f32);
        let (min, max) = (min.floor().as_ivec2(), max.ceil().as_ivec2());
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }
}
