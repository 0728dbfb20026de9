//! The camera's path through each stage in the benchmark's tour.
//!
//! It begins in front of the well, passes it, and winds among the landmarks. It never looks far to one side, where a
//! stage ends.

#[cfg(test)]
mod tests;

use glam::{Vec2, Vec3, camera::rh};

use super::set::EYE;
use crate::{
    render::picture::{Camera, Planet},
    world::{Place, camera::perspective},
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
            [[20, 13, -10], [-8, 3, -70]],
            [[0, 3, -30], [-42, 8, -90]],
            [[-6, 5, -50], [4, 12, -120]],
            [[20, 9, -68], [52, 16, -115]],
            [[14, 11, -118], [14, 24, -220]],
            [[-8, 15, -160], [-42, 44, -260]],
        ],
        Place::Reef => [
            [[8, 12, 42], [0, 12, 0]],
            [[-10, 15, 24], [0, 10, -20]],
            [[-20, 14, -12], [-30, -4, -70]],
            [[-22, 2, -38], [-44, -5, -80]],
            [[0, 0, -48], [18, -6, -100]],
            [[18, 3, -68], [50, -2, -115]],
            [[-10, 2, -116], [-62, 6, -190]],
            [[-60, 8, -155], [-100, 18, -250]],
        ],
        Place::Forge => [
            [[-8, 12, 42], [0, 12, 0]],
            [[10, 15, 24], [0, 10, -20]],
            [[20, 13, -12], [38, 4, -80]],
            [[16, 3, -34], [38, 10, -95]],
            [[-12, 8, -36], [-40, 14, -100]],
            [[-30, 22, -52], [-62, 22, -110]],
            [[-22, 28, -104], [-60, 32, -260]],
            [[-30, 38, -165], [-130, 70, -480]],
        ],
        Place::Islands => [
            [[8, 12, 42], [0, 12, 0]],
            [[-10, 15, 24], [0, 10, -20]],
            [[-20, 16, -12], [-42, 10, -80]],
            [[-26, 14, -38], [-50, 13, -82]],
            [[8, 12, -46], [22, 12, -130]],
            [[38, 20, -68], [66, 20, -126]],
            [[24, 20, -122], [22, 14, -220]],
            [[-30, 6, -150], [-85, 6, -260]],
        ],
        Place::Station => [
            [[-8, 12, 42], [0, 12, 0]],
            [[10, 15, 24], [0, 10, -20]],
            [[20, 15, -12], [-14, 20, -90]],
            [[-8, 26, -46], [-56, 32, -115]],
            [[-14, 22, -88], [-60, -4, -220]],
            [[8, 20, -120], [40, 10, -250]],
            [[36, 24, -142], [100, 14, -235]],
            [[66, 34, -160], [112, 16, -240]],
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
    perspective(eye, rh::view::look_to_mat4(eye, way, up.normalize()), FIELD_OF_VIEW, [NEAR, FAR], size_px)
}

/// The sky's planet is the air round a planet of cubes, so it must stay behind that as the eye moves.
pub fn planet_from(eye: Vec3, planet: Planet) -> Planet {
    let direction = planet.direction + EYE - eye;
    let radius = planet.radius.sin() * planet.direction.length();
    Planet { direction, radius: (radius / direction.length().max(1.0)).asin(), ..planet }
}
