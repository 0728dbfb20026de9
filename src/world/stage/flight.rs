//! The camera's path through each stage in the benchmark's tour.
//!
//! It begins in front of the well, passes it, and winds among the landmarks. It never looks back, since stages have no
//! back.

#[cfg(test)]
mod tests;

use glam::{Vec2, Vec3, camera::rh};

use super::set::EYE;
use crate::{
    render::picture::{Camera, Planet},
    world::Place,
};

/// From this share of every flight on, the well's place on its deck is out of view.
pub const WELL_PASSED: f32 = 0.27;
/// Vertical, in radians.
const FIELD_OF_VIEW: f32 = 0.9;
const NEAR: f32 = 2.0;
const FAR: f32 = 3000.0;
/// How far it leans into a turn, in radians for a turn of one radian from one waypoint to the next.
const BANKING: f32 = 0.14;

/// Where the eye is, and what it looks at. They are evenly spaced in time.
type Waypoints = [[[i16; 3]; 2]; 8];

fn waypoints(place: Place) -> Waypoints {
    match place {
        Place::City => [
            [[-8, 12, 42], [0, 12, 0]],
            [[10, 14, 24], [0, 10, -20]],
            [[20, 13, -10], [-12, 2, -70]],
            [[2, 2, -34], [-55, 8, -90]],
            [[-10, 4, -58], [-10, 10, -130]],
            [[12, 8, -76], [65, 17, -105]],
            [[12, 11, -122], [10, 24, -220]],
            [[-8, 16, -172], [-45, 48, -260]],
        ],
        Place::Reef => [
            [[8, 12, 42], [0, 12, 0]],
            [[-10, 15, 24], [0, 10, -20]],
            [[-20, 14, -12], [-30, -4, -70]],
            [[-22, 2, -42], [-52, -6, -80]],
            [[0, -4, -56], [40, -4, -100]],
            [[20, -2, -80], [50, 0, -130]],
            [[-15, 2, -120], [-82, 10, -190]],
            [[-62, 8, -160], [-100, 18, -250]],
        ],
        Place::Forge => [
            [[-8, 12, 42], [0, 12, 0]],
            [[10, 15, 24], [0, 10, -20]],
            [[20, 13, -12], [40, 4, -80]],
            [[18, 2, -42], [58, 10, -95]],
            [[0, 4, -55], [-50, 16, -100]],
            [[-16, 16, -84], [-80, 30, -140]],
            [[-10, 20, -122], [-70, 36, -260]],
            [[-30, 46, -175], [-150, 95, -480]],
        ],
        Place::Islands => [
            [[8, 12, 42], [0, 12, 0]],
            [[-10, 15, 24], [0, 10, -20]],
            [[-20, 16, -12], [-45, 10, -80]],
            [[-24, 14, -44], [-56, 14, -82]],
            [[0, 10, -60], [40, 14, -130]],
            [[26, 18, -84], [74, 22, -126]],
            [[14, 12, -130], [-20, 6, -220]],
            [[-30, 6, -180], [-100, 22, -280]],
        ],
        Place::Station => [
            [[-8, 12, 42], [0, 12, 0]],
            [[10, 15, 24], [0, 10, -20]],
            [[20, 15, -12], [-20, 20, -90]],
            [[-6, 24, -50], [-70, 32, -115]],
            [[-14, 22, -95], [-90, -20, -220]],
            [[8, 20, -130], [40, 10, -250]],
            [[40, 28, -160], [112, 16, -235]],
            [[70, 50, -185], [118, 10, -245]],
        ],
    }
}

/// The eye and the way that it looks, on a Catmull-Rom spline. `at` counts waypoints.
fn on_spline(waypoints: &Waypoints, at: f32) -> (Vec3, Vec3) {
    let last = waypoints.len() - 1;
    let index = (at as usize).min(last - 1);
    let t = at - index as f32;
    let [eye, target] = [0, 1].map(|part| {
        let point = |index: usize| Vec3::from_array(waypoints[index][part].map(f32::from));
        let slope = |index: usize| {
            let (before, after) = (index.saturating_sub(1), last.min(index + 1));
            (point(after) - point(before)) / (after - before) as f32
        };
        let (step, [leaving, arriving]) = (point(index + 1) - point(index), [index, index + 1].map(slope));
        point(index)
            + t * (leaving + t * (3.0 * step - 2.0 * leaving - arriving + t * (leaving + arriving - 2.0 * step)))
    });
    (eye, (target - eye).normalize())
}

/// `share` runs from 0 to 1, and may go a little beyond.
pub fn camera(place: Place, share: f32, size_px: Vec2) -> Camera {
    let waypoints = waypoints(place);
    let at = share * (waypoints.len() - 1) as f32;
    let (eye, way) = on_spline(&waypoints, at);
    let [before, after] = [at - 0.5, at + 0.5].map(|at| on_spline(&waypoints, at).1).map(|way| way.x.atan2(-way.z));
    let up = Vec3::Y + way.cross(Vec3::Y).normalize() * BANKING * (after - before);
    let projection = rh::proj::directx::perspective(FIELD_OF_VIEW, size_px.x / size_px.y, NEAR, FAR);
    Camera {
        clip_from_world: projection * rh::view::look_to_mat4(eye, way, up.normalize()),
        eye: eye.extend(1.0),
        focal_px: projection.y_axis.y * size_px.y / 2.0,
    }
}

/// The sky's planet is the air round a planet of cubes, so it must stay behind that as the eye moves.
pub fn planet_from(eye: Vec3, planet: Planet) -> Planet {
    let direction = planet.direction + EYE - eye;
    let radius = planet.radius.sin() * planet.direction.length();
    Planet { direction, radius: (radius / direction.length().max(1.0)).asin(), ..planet }
}
