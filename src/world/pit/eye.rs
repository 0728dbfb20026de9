//! Where the pit is seen from, and the tricks that depend on that: lines of even width, and things drawn out of depth.

use glam::{Quat, Vec2, Vec3, vec3};

use crate::{
    render::picture::{Colour, Light, Lighting, Sheet},
    rules::pit::{Cell, Size},
    world::{PitAngle, Rect, Viewport, camera::Lens},
};

/// In radians, from straight down and from square to the near wall. With a full tilt the yaw stays under an eighth of
/// a turn, so that left is always more left than up or down.
const SIDE_PITCH: f32 = 0.92;
const SIDE_YAW: f32 = 0.4;
const TILT: f32 = 0.36;
/// The eye's height over the mouth, in heights of the pit. The floor then looks nearly half as wide as the mouth.
const OVER_MOUTH: f32 = 0.9;
/// About this many bricks of the rim go along the longer side.
const BRICKS: f32 = 28.0;

pub struct Eye {
    pub at: Vec3,
    pub turn: Quat,
    /// From 0 above the shaft, to 1 beside it.
    pub aside: f32,
    /// The pit's corner that is furthest from the origin.
    pub extent: Vec3,
    /// The edge of the rim's bricks, which is a whole fraction of a cell.
    pub brick: f32,
    /// The width of one unit of the viewport, at a distance of 1.
    unit: f32,
}

impl Eye {
    /// Sets the camera and lights of play, so that the pit fills `room` but for a share of it, `nudge`.
    pub fn aim(viewport: &mut Viewport, angle: PitAngle, size: Size, room: Rect, nudge: f32) -> Self {
        let (extent, PitAngle { three_quarter: aside, tilt: [right, up], yaw }) = (point(size.extent()), angle);
        let walked = Quat::from_rotation_z(yaw);
        let turn = walked
            * Quat::from_rotation_z((SIDE_YAW + TILT * right) * aside)
            * Quat::from_rotation_x(SIDE_PITCH * aside - TILT * up)
            * Quat::from_rotation_y(TILT * right * (1.0 - aside));
        let width = extent.x.max(extent.y);
        let [above, beside] = [extent.z / 2.0 + OVER_MOUTH * extent.z.max(1.2 * width), 2.0 * extent.length()];
        let at = extent / 2.0 + turn * Vec3::Z * (above + (beside - above) * aside);
        let brick = width / BRICKS;
        let brick = 1.0 / brick.recip().round();

        let bounds = [Vec3::splat(-brick), extent + brick];
        viewport.lens = Lens::from_eye(at, turn, bounds, viewport.in_pixels(room), viewport.size_px, 1.0 - nudge);
        viewport.picture.camera = viewport.lens.camera;
        viewport.picture.lighting = lighting(walked, aside);
        Self { at, turn, aside, extent, brick, unit: viewport.scale as f32 / viewport.lens.camera.focal_px }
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

    /// So that there is room for flying cubes between it and the stack.
    pub fn behind_all(&self, sheet: Sheet) -> Sheet {
        self.scaled(sheet, 3.0 * self.furthest() / self.nearest())
    }

    fn nearest(&self) -> f32 {
        self.at.distance(self.at.clamp(Vec3::ZERO, self.extent))
    }

    /// No cell is further away than this.
    pub fn furthest(&self) -> f32 {
        self.at.abs().max((self.at - self.extent).abs()).length()
    }

    /// Where a step along x, y and z goes on the screen, in a small parallel copy of this view. From above, height
    /// would not show at all, so there it leans up and to the right and leaves the plan as it is.
    pub fn miniature_axes(&self) -> [Vec2; 3] {
        let [x, y, z] = Vec3::AXES.map(|axis| (self.turn.inverse() * axis).truncate() * Vec2::new(1.0, -1.0));
        [x, y, z + Vec2::new(0.36, -0.5) * (1.0 - 3.0 * z.length()).max(0.0)]
    }
}

/// Tops show their layer's colour in full, and sides are well darker from any side.
fn lighting(walked: Quat, aside: f32) -> Lighting {
    let key = vec3(-0.6, 0.7, 1.0).lerp(vec3(-0.55, -0.45, 0.85), aside);
    Lighting {
        key: Light { direction: walked * key, colour: Vec3::splat(0.98) },
        fill: Light { direction: walked * vec3(0.9, -0.4, 0.0), colour: vec3(0.07, 0.08, 0.11) },
        above: Vec3::splat(0.13),
        below: Vec3::splat(0.13),
    }
}

/// A cell's lowest corner.
pub fn point(cell: Cell) -> Vec3 {
    Vec3::from_array(cell.map(f32::from))
}
