use glam::{BVec3, Vec4Swizzles};

use super::*;
use crate::{
    render::{Quality, picture::Placed},
    ui::flight::Flight,
    world::well,
};

const SIZE: [u32; 2] = [1920, 1080];
const STEPS: u32 = 300;
/// Beyond the corners of the near plane, with room for another tier's grain.
const CLEARANCE: f32 = 4.0;

/// The distance to the model's surface, if that is less than `limit`.
fn distance(eye: Vec3, Placed { model, world_from_model, .. }: &Placed, limit: f32) -> f32 {
    let (eye, scale) = (world_from_model.inverse().transform_point3(eye), world_from_model.x_axis.length());
    let to_box = |low: Vec3, high: Vec3| eye.clamp(low, high).distance(eye) * scale;
    let near = model.clusters.iter().filter(|cluster| to_box(cluster.low, cluster.high) < limit);
    let patches = near.flat_map(|cluster| &model.patches[cluster.first_patch as usize..][..cluster.patches.into()]);
    let to_patches = patches.map(|patch| {
        let (low, mut size, axis) =
            (Vec3::from_array(patch.cube.map(f32::from)), Vec3::ONE, usize::from(patch.side / 2));
        [size[(axis + 1) % 3], size[(axis + 2) % 3]] = patch.size.map(f32::from);
        to_box(low, low + size)
    });
    to_patches.fold(limit, f32::min)
}

/// The steps are shorter than the clearance, so the eye cannot get inside anything between two.
#[test]
fn the_flight_goes_deep_into_each_stage_and_keeps_clear_of_all_that_is_solid() {
    let mut flight = Flight::new(Quality::Medium, SIZE);
    for place in Place::ALL {
        let mut previous = camera(place, 0.0, Vec2::ONE).eye.xyz();
        for step in 0..=STEPS {
            let scenery = &flight.picture(place, f64::from(step) / f64::from(STEPS)).scenery;
            let eye = scenery.camera.unwrap().eye.xyz();
            let models = scenery.still.iter().chain(&scenery.moving);
            let nearest = models.fold(CLEARANCE, |nearest, placed| distance(eye, placed, nearest));
            assert!(nearest == CLEARANCE && eye.distance(previous) < CLEARANCE, "{place:?} at {eye}: {nearest}");
            previous = eye;
        }
        assert!(previous.z < -140.0, "{place:?}");
    }
}

#[test]
fn the_well_is_in_view_at_first_and_never_once_it_has_been_passed() {
    let [low, high] = well::bounds(0.0);
    let corners = [0, 1, 2, 3].map(|bits| Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, false), high, low));
    for place in Place::ALL {
        let seen = |share: f32| {
            let clip_from_world = camera(place, share, Vec2::new(32.0, 9.0)).clip_from_world;
            let in_clip = corners.map(|corner| clip_from_world * corner.extend(1.0));
            in_clip.iter().filter(|at| at.xy().abs().max_element() < at.w).count()
        };
        assert_eq!(seen(0.0), 4, "{place:?}");
        let later = (0..=STEPS).map(|step| step as f32 / STEPS as f32).filter(|&share| share >= WELL_PASSED);
        assert_eq!(later.map(seen).max(), Some(0), "{place:?}");
    }
}

/// The renderer reuses its scenery only for an unchanged camera.
#[test]
fn the_camera_never_rests_even_between_the_closest_frames() {
    for (place, step) in Place::ALL.into_iter().flat_map(|place| (0..=STEPS).map(move |step| (place, step))) {
        let share = step as f32 / STEPS as f32;
        let [now, next] = [share, share + 1.0 / 2e6].map(|share| camera(place, share, Vec2::ONE));
        assert_ne!(now, next, "{place:?} at {share}");
    }
}
