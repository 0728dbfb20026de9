//! What stands on the islands.

use std::f32::consts::FRAC_PI_2;

use super::*;

const PLASTER: Paint = Paint::matte(0xe8dcc8);
const TIMBER: Paint = Paint::matte(0x6a4030);
const RED_TILES: Paint = Paint::matte(0xc84838);
const BLUE_TILES: Paint = Paint::gloss(0x3858b8);
const STONE: Paint = Paint::matte(0x9a92a4);

pub fn lantern(grid: &mut Grid, foot: Vec3) {
    let courses = [(2.0, 0.5), (1.0, 2.0), (2.0, 0.5), (1.5, 1.25), (3.0, 0.25), (2.5, 0.25), (1.5, 0.25), (0.5, 0.75)];
    grid.pile(foot, courses.map(|(width, height)| (width, height, STONE)));
    for size in [vec3(1.0, 1.0, 1.5), vec3(1.5, 1.0, 1.0)] {
        grid.stand(foot + Vec3::Y * 3.0, size, LANTERN);
    }
}

pub fn windmill(grid: &mut Grid) {
    grid.cylinder(MILL - Vec3::Y, 5.8, 4.0, STONE);
    grid.turned(MILL + Vec3::Y * 3.0, 14.0, PLASTER, |up| 5.0 - 1.6 * up);
    grid.cylinder(MILL + Vec3::Y * 6.0, 6.5, 0.5, TIMBER);
    for way in around(18) {
        grid.stand(MILL + way * 6.1 + Vec3::Y * 6.5, vec3(0.5, 1.0, 0.5), TIMBER);
    }
    grid.turned(MILL + Vec3::Y * 17.0, 5.5, RED_TILES, |up| 4.6 * (1.0 - up * up));
    for (x, y, z) in [(0.5, 0.5, 5.5), (2.0, 8.5, 3.8), (-1.0, 12.0, 3.7)] {
        grid.stand(MILL + vec3(x, y, z), vec3(1.5, 2.0, 1.0), LANTERN);
    }
}

pub fn sail_wheel(cube: f32) -> Figure {
    let mut grid = Grid::centred(vec3(14.0, 14.0, 3.0), cube);
    for quarter in (0..4).map(|quarter| Quat::from_rotation_z(FRAC_PI_2 * quarter as f32)) {
        grid.block(quarter * vec3(3.0, 0.0, -0.5), quarter * vec3(13.0, 3.5, 0.0), Paint::soft(0xfff0d8));
        grid.block(quarter * vec3(0.0, -0.5, 0.0), quarter * vec3(13.5, 0.0, 0.5), TIMBER);
        for out in [3.0, 5.5, 8.0, 10.5, 13.0] {
            grid.block(quarter * vec3(out, 0.0, -0.5), quarter * vec3(out + 0.5, 3.5, 0.0), TIMBER.shaded(1.5));
        }
    }
    grid.stand(vec3(0.0, -1.0, -1.0), vec3(2.0, 2.0, 4.0), TIMBER);
    grid.finish()
}

pub fn sails(set: &mut Set, cube: f32) {
    let hub = Pose::at(MILL + Vec3::Y * 17.0).yawed(0.15).joint(Vec3::Z * 6.0);
    set.animate(&sail_wheel(cube), move |seconds| hub.spun(0.5 - 0.35 * seconds));
}

/// A roof whose ridge runs from side to side.
fn gable(grid: &mut Grid, eaves: Vec3, half: Vec2, paint: Paint) {
    let reach = vec3(half.x, half.y + 1.0, half.y);
    grid.columns(eaves - reach, eaves + reach, paint, |at| {
        Some([eaves.y, eaves.y + half.y - (at.y - eaves.z).abs() + 0.5])
    });
}

pub fn cottage(grid: &mut Grid, foot: Vec3) {
    grid.stand(foot - Vec3::Y, vec3(8.0, 5.0, 6.0), PLASTER);
    for x in [-3.75, 0.0, 3.75] {
        grid.stand(foot + Vec3::X * x, vec3(0.5, 4.0, 6.5), TIMBER);
    }
    for x in [-2.0, 2.0] {
        grid.stand(foot + vec3(x, 1.5, 0.0), vec3(1.5, 1.5, 6.0), LANTERN);
    }
    gable(grid, foot + Vec3::Y * 4.0, vec2(5.0, 4.0), RED_TILES);
    grid.stand(foot + vec3(-2.0, 5.0, 0.0), vec3(1.5, 4.5, 1.5), STONE);
}

pub fn rope_bridge(grid: &mut Grid, from: Vec3, to: Vec3) {
    for z in [-1.0, -0.5, 0.0, 0.5, 1.0] {
        grid.cable(from + Vec3::Z * z, to + Vec3::Z * z, 2.0, TIMBER.shaded(1.4));
    }
    grid.cable(from + vec3(0.0, 2.0, 1.0), to + vec3(0.0, 2.0, 1.0), 2.0, PLASTER);
}

pub fn turret(grid: &mut Grid, foot: Vec3, radius: f32, height: f32) {
    let top = foot + Vec3::Y * height;
    grid.cylinder(foot - Vec3::Y * 2.0, radius, height + 2.0, PLASTER);
    grid.cylinder(top - Vec3::Y * 2.0, radius + 0.8, 2.0, STONE.shaded(1.2));
    grid.turned(top, radius * 3.0, BLUE_TILES, |up| (radius + 1.4) * (1.0 - up).powf(1.3));
    for (storey, way) in [5.5, 11.0].into_iter().flat_map(|storey| around(6).map(move |way| (storey, way))) {
        grid.stand(top + way * (radius - 0.3) - Vec3::Y * storey, vec3(1.0, 2.0, 1.0), LANTERN);
    }
    let staff = top + Vec3::Y * radius * 3.0;
    grid.rod(staff - Vec3::Y, staff + Vec3::Y * 2.0, 0.0, TIMBER);
    grid.sprite(staff + Vec3::Y, Vec3::splat(grid.cube), &["###..", "#####", "..##."], &[('#', RED_TILES)]);
}

pub fn castle(grid: &mut Grid) {
    let at = |x: f32, y: f32, z: f32| CASTLE + vec3(x, y, z);
    grid.stand(at(2.0, -1.0, 0.0), vec3(32.0, 9.0, 22.0), PLASTER.shaded(0.85));
    grid.fill(at(-14.0, 8.0, -11.0), at(18.0, 9.5, 11.0), |at| {
        let offset = (at - CASTLE - Vec3::X * 2.0).abs();
        ((offset.x > 15.0 || offset.z > 10.0) && (offset.x + offset.z) % 3.0 < 1.5).then_some(PLASTER)
    });
    grid.wheel(at(2.0, 3.0, 11.0), [0.0, 3.6], 1.0, |_, out| Some(if out < 2.6 { LANTERN.shaded(0.8) } else { STONE }));
    grid.stand(at(2.0, 8.0, -1.0), vec3(18.0, 11.0, 11.0), PLASTER);
    gable(grid, at(2.0, 19.0, -1.0), vec2(10.0, 6.5), BLUE_TILES);
    for (x, y) in [-4.0, -1.0, 2.0, 5.0, 8.0].into_iter().flat_map(|x| [(x, 11.0), (x, 15.0)]) {
        grid.stand(at(x, y, -1.0), vec3(1.0, 2.5, 11.0), LANTERN);
    }
    let turrets = [
        (-14.0, 11.0, 3.0, 13.0),
        (18.0, 11.0, 3.0, 13.0),
        (-14.0, -11.0, 3.0, 16.0),
        (18.0, -11.0, 3.0, 16.0),
        (-7.0, 4.0, 2.4, 24.0),
        (11.0, 3.0, 2.6, 27.0),
        (3.0, -5.0, 3.8, 33.0),
    ];
    for (x, z, radius, height) in turrets {
        turret(grid, at(x, 0.0, z), radius, height);
    }
}
