//! Culling, against drawing everything.

use glam::Quat;

use super::*;
use crate::rules::Random;

/// Rough hills over hidden rubble, as two models. One is turned and scaled.
fn hills() -> Picture {
    let mut random = Random::new(11);
    let mut half = |low: [i16; 3]| {
        let is_kept = |&Voxel { position: [x, y, z], .. }: &Voxel| {
            let top = 16.0 + 9.0 * (f32::from(x) / 11.0).sin() * (f32::from(z) / 14.0).cos();
            let depth = top - f32::from(y);
            (1.0..4.0).contains(&depth) || depth > 0.0 && random.below(4) == 0
        };
        let painted = |voxel: Voxel| {
            let [red, green, blue] = voxel.position.map(|part| (part as u8).wrapping_mul(53) | 64);
            Voxel { colour: Colour([red, green, blue, 255]), ..voxel }
        };
        placed(block(low, [100, 26, 100], Colour::BLACK, 0).filter(is_kept).map(painted), &[])
    };
    let world_from_model =
        Affine3A::from_scale_rotation_translation(Vec3::splat(0.7), Quat::from_rotation_y(0.4), Vec3::X * 20.0);
    let mut picture = Picture::default();
    picture.scenery.still = vec![half([-100, 0, -100]), Placed { world_from_model, ..half([0, 0, -100]) }];
    picture
}

/// The patches of each model that the last frame's phases let through.
fn patches_drawn(bench: &Bench) -> Vec<usize> {
    let of_model = |batch: &model_store::Batch| {
        let draws = &batch.visible.as_ref().unwrap().draws;
        let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer| {
            encoder.copy_buffer_to_buffer(draws, 0, buffer, 0, None)
        };
        let draws: Vec<wgpu::util::DrawIndexedIndirectArgs> =
            bytemuck::pod_collect_to_vec(&bench.read_back(draws.size() as usize, copy));
        draws.iter().map(|draw| draw.index_count as usize / 6).sum::<usize>()
    };
    bench.renderer.models.batches.iter().map(of_model).collect()
}

fn with_many_phases(quality: Quality, surface_detail: bool) -> Bench {
    Bench::pretending(quality, surface_detail, Gpu::cull_finely)
}

fn without_culling() -> Bench {
    Bench::pretending(Quality::Low, false, |gpu| gpu.shortfall = Some(tier::Shortfall::Compute))
}

fn look(picture: &mut Picture, eye: Vec3, turn: f32) {
    picture.scenery.camera = Some(camera(eye, eye + Vec3::new(turn.sin(), -0.2, -turn.cos())));
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn no_pixel_changes_wherever_the_camera_cuts_to() {
    let (mut culling, mut picture) = (with_many_phases(Quality::Low, false), hills());
    let mut whole = without_culling();
    // From outside, from above, along the ground, from among the rubble, and away from it all.
    let views =
        [([0.0, 30.0, 40.0], 0.0), ([-50.0, 50.0, 9.0], 0.4), ([-90.0, 27.0, -95.0], 2.0), ([-49.3, 4.4, -9.6], 0.2)];
    for (eye, turn) in views.into_iter().chain([([0.0, 9.0, 90.0], 3.0)]) {
        look(&mut picture, eye.into(), turn);
        let (culled, expected) = (culling.frame(&picture), whole.frame(&picture));
        // Where two patches overlap in one plane, their order decides which shows.
        let wrong = differing(&culled, &expected, 0);
        let covered = expected.iter().filter(|&&pixel| pixel != expected[0]).count();
        assert!(wrong < 40 && (covered > 10_000) == (turn < 3.0), "from {eye:?}, {wrong} of {covered} pixels differ");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn most_of_what_the_hills_hide_is_not_drawn_even_in_the_first_frame() {
    let mut picture = hills();
    look(&mut picture, Vec3::new(-50.0, 26.0, -4.0), 0.0);
    let all: usize = picture.scenery.still.iter().map(|placed| placed.model.patches.len()).sum();
    for (quality, surface_detail) in [(Quality::Low, false), (Quality::High, true)] {
        let mut bench = with_many_phases(quality, surface_detail);
        bench.draw(&picture);
        let drawn: usize = patches_drawn(&bench).iter().sum();
        assert!(drawn > 500 && drawn < all / 25, "{quality:?} draws {drawn} of {all}");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_sieve_hides_the_dust_behind_it_though_it_covers_no_cell_of_the_pyramid() {
    let is_on_lattice = |voxel: &Voxel, step: i16| voxel.position[..2].iter().all(|part| part % step == 0);
    let sieve = block([-90, -70, -165], [180, 140, 1], Colour::WHITE, 0).filter(|voxel| !is_on_lattice(voxel, 4));
    let dust =
        block([-150, -105, -330], [300, 210, 1], Colour::hex(0xff0000), 0).filter(|voxel| is_on_lattice(voxel, 3));
    let mut picture = Picture::default();
    picture.scenery.still = vec![placed(sieve, &[]), placed(dust, &[])];
    picture.scenery.camera = Some(camera(Vec3::ZERO, Vec3::NEG_Z));

    let mut bench = with_many_phases(Quality::Low, false);
    let dust_in = |frame: Vec<[u8; 3]>| Vec::from_iter(frame.iter().map(|[red, green, _]| red > green));
    let culled = dust_in(bench.frame(&picture));
    assert!(culled == dust_in(without_culling().frame(&picture)));
    let red_pixels = culled.iter().filter(|&&is_dust| is_dust).count();
    let drawn = patches_drawn(&bench)[1];
    assert!(red_pixels > 200 && drawn < 2 * red_pixels, "{drawn} patches for {red_pixels} pixels of dust");
}
