use super::*;
use crate::{
    render::Quality,
    world::{
        Place, Rect,
        camera::{Angle, Lens},
        stage::{custom, library},
        voxels, well,
    },
};

fn housings() -> Vec<Housing> {
    let model = voxels::Model { frames: vec![vec![([0; 3], 1)]], size: [1; 3], palette: [Default::default(); 256] };
    let sets = Place::ALL.map(|place| library::build(place, Quality::Low)).into_iter().chain([custom::build(&model)]);
    sets.map(|set| set.housing).collect()
}

/// The middles of the cubes that touch air.
fn surface(figure: &Figure) -> impl Iterator<Item = Vec3> {
    figure.model.patches.iter().flat_map(move |patch| {
        let [across, up] = [1, 2].map(|next| Vec3::AXES[(usize::from(patch.side / 2) + next) % 3]);
        let first = Vec3::from_array(patch.cube.map(f32::from)) + 0.5;
        let faces = (0..patch.size[0]).flat_map(move |u| (0..patch.size[1]).map(move |v| (f32::from(u), f32::from(v))));
        faces.map(move |(u, v)| (first + across * u + up * v) * figure.cube)
    })
}

#[test]
fn every_stage_has_walls_of_its_own_that_stand_before_no_cell_and_leave_the_rim_open() {
    let eye = |angle| {
        Lens::framing(angle, [0.0; 2], well::bounds(0.0), Rect::new(0, 0, 9, 9), Vec2::splat(9.0)).camera.eye.truncate()
    };
    let in_a_match = eye(Angle::FRONT) + Vec3::X * 11.25;
    let is_in_rows = |at: Vec3, from: f32| at.x.abs() < 5.0 && (from..24.5).contains(&at.y);
    let housings = housings();
    for (index, housing) in housings.iter().enumerate() {
        for figure in [&housing.narrow, &housing.wide] {
            for at in surface(figure) {
                assert!(!is_in_rows(at, if at.z < -0.5 { 20.5 } else { 0.5 }), "stage {index}: {at}");
                for eye in [eye(Angle::STANDARD), eye(Angle::DRAMATIC), in_a_match].into_iter().filter(|_| at.z > 0.5) {
                    let behind = eye.lerp(at, (eye.z - 0.5) / (eye.z - at.z));
                    assert!(!is_in_rows(behind, 0.5), "stage {index}: {at} from {eye}");
                }
            }
            let parts = [vec3(-5.625, 10.0, 0.0), vec3(5.625, 10.0, 0.0), vec3(0.0, -0.25, 0.0), vec3(0.0, 10.0, 0.0)];
            for part in parts {
                assert!(surface(figure).any(|at| at.xy().distance(part.xy()) < 0.25), "stage {index} lacks {part}");
            }
        }
        assert!(surface(&housing.narrow).all(|at| at.x.abs() < PITCH / 2.0));
        assert!(housings[..index].iter().all(|other| other.wide.model.patches != housing.wide.model.patches));
    }
}
