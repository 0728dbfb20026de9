//! Where the pit is seen from, and the tricks that depend on that: lines of even width, and things drawn out of depth.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::site::{SIDE_YAW, Site, world_from_pit};
use crate::{
    render::picture::{Colour, Sheet},
    rules::pit::{Cell, Size},
    world::{PitAngle, Rect, Viewport, camera::Lens},
};

/// In radians, from straight down. With a full tilt the yaw stays under an eighth of a turn, so that left is always
/// more left than up or down.
const SIDE_PITCH: f32 = 1.13;
const TILT: f32 = 0.36;
/// The eye's height over the mouth, in heights of the pit. The floor then looks nearly half as wide as the mouth.
const OVER_MOUTH: f32 = 0.9;
/// The distance from the side, in diagonals of the pit. It is close, so that the lens is wide enough for the landscape.
const SIDE_DISTANCE: f32 = 1.2;
/// From the side the eye is at least this far over the mouth, in cells, so that it sees the top of a new piece.
const SIDE_OVER_MOUTH: f32 = 1.7;
/// How much of the shaft's dressing is kept in view: round the mouth from above, and over it from the side.
const SURROUND: f32 = 0.5;
const HEADROOM: f32 = 0.8;

/// All but the sites and `world_from_pit` are in the pit's own grid.
pub struct Eye {
    pub at: Vec3,
    pub turn: Quat,
    /// The pit's corner that is furthest from the origin.
    pub extent: Vec3,
    pub site: Site,
    /// As it will be when the eye has come to rest.
    pub resting_site: Site,
    pub world_from_pit: Affine3A,
    /// The width of one unit of the viewport, at a distance of 1.
    unit: f32,
}

impl Eye {
    /// Sets the camera, so that the pit and the edge of its mouth fill `room`.
    pub fn aim(viewport: &mut Viewport, angle: PitAngle, size: Size, room: Rect) -> Self {
        let (extent, world_from_pit) = (point(size.extent()), world_from_pit(size, angle.quarter()));
        let (aside, (at, turn)) = (angle.three_quarter, viewpoint(angle, extent));
        let in_world = world_from_pit.transform_vector3(extent).abs();
        let site = Site { extent: in_world, eye: at, aside, quarters: angle.quarter(), off_square: angle.off_square() };
        let (rest, _) = angle.at_rest();
        let resting_site = Site { eye: viewpoint(rest, extent).0, aside: rest.three_quarter, off_square: 0.0, ..site };
        let half = (in_world / 2.0 + SURROUND * site.scale() * (1.0 - aside)).with_y(0.0);
        let bounds = [-half, half.with_y(extent.z + HEADROOM * site.scale() * aside)];
        viewport.lens = Lens::from_eye(at, turn, bounds, viewport.in_pixels(room), viewport.size_px);
        viewport.lens.site = Some(site);
        viewport.picture.camera = viewport.lens.camera;

        let pit_from_world = world_from_pit.inverse();
        Self {
            at: pit_from_world.transform_point3(at),
            turn: Quat::from_mat3a(&pit_from_world.matrix3) * turn,
            extent,
            site,
            resting_site,
            world_from_pit,
            unit: viewport.scale as f32 / viewport.lens.camera.focal_px,
        }
    }

    /// A line with soft sides, about `width` units of the viewport wide.
    pub fn stroke(&self, [from, to]: [Vec3; 2], width: f32, colour: Colour) -> Sheet {
        let (way, to_eye) = ((to - from).normalize_or_zero(), self.at - from.midpoint(to));
        let width = width * self.unit * to_eye.dot(self.turn * Vec3::Z);
        // Softness leaves a little over half of it.
        let across = way.cross(to_eye).normalize_or_zero() * 1.8 * width;
        let line = Sheet::new(from - (across + way * width * 0.7) / 2.0, across, to - from + way * width * 0.7, colour);
        self.scaled(Sheet { softness: [255, 0], ..line }, 0.995)
    }

    /// It covers the same pixels, at `factor` times the distance.
    pub fn scaled(&self, sheet: Sheet, factor: f32) -> Sheet {
        let Sheet { origin, across, up, .. } = sheet;
        Sheet { origin: self.at.lerp(origin, factor), across: across * factor, up: up * factor, ..sheet }
    }

    /// So that it shows through the stack.
    pub fn before_all(&self, sheet: Sheet) -> Sheet {
        self.scaled(sheet, 1.5 / self.nearest())
    }

    /// So that it cuts through no cube.
    pub fn behind(&self, sheet: Sheet) -> Sheet {
        self.scaled(sheet, 1.02)
    }

    fn nearest(&self) -> f32 {
        self.at.distance(self.at.clamp(Vec3::ZERO, self.extent))
    }

    /// Where a step along x, y and z goes on the screen, in a small parallel copy of this view. From above, height
    /// would not show at all, so there it leans up and to the right and leaves the plan as it is.
    pub fn miniature_axes(&self) -> [Vec2; 3] {
        let [x, y, z] = Vec3::AXES.map(|axis| (self.turn.inverse() * axis).truncate() * Vec2::new(1.0, -1.0));
        [x, y, z + Vec2::new(0.36, -0.5) * (1.0 - 3.0 * z.length()).max(0.0)]
    }
}

/// Where the eye is in the world, and how it is turned. `extent` is in the pit's own grid.
fn viewpoint(angle: PitAngle, extent: Vec3) -> (Vec3, Quat) {
    let PitAngle { three_quarter: aside, tilt: [right, up], .. } = angle;
    let beside = SIDE_DISTANCE * extent.length();
    let pitch = SIDE_PITCH.min(((extent.z / 2.0 + SIDE_OVER_MOUTH) / beside).acos());
    let turn = Quat::from_rotation_y(angle.off_square() + (SIDE_YAW + TILT * right) * aside)
        * Quat::from_rotation_x(pitch * aside - TILT * up - FRAC_PI_2)
        * Quat::from_rotation_y(TILT * right * (1.0 - aside));
    let above = extent.z / 2.0 + OVER_MOUTH * extent.z.max(1.2 * extent.x.max(extent.y));
    let distance = above + (beside - above) * aside;
    (Vec3::Y * extent.z / 2.0 + turn * Vec3::Z * distance, turn)
}

/// A cell's lowest corner.
pub fn point(cell: Cell) -> Vec3 {
    Vec3::from_array(cell.map(f32::from))
}
