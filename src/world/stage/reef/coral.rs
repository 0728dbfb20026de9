//! What grows on the reef. `size` is about the height of each.

use super::*;

pub const COLOURS: [u32; 7] = [0xf04868, 0xf07838, 0xe8a840, 0x8848d8, 0xd03c98, 0x28a8a0, 0xf05850];

pub fn any(grid: &mut Grid, foot: Vec3, size: f32) {
    let mut dice = Dice::at(foot);
    let grow = dice.pick(&[branching, branching, tubes, fan, brain, tables, tubes, fan, anemone]);
    grow(
        grid,
        foot,
        size,
        Paint::matte(COLOURS[(2.5 + 2.5 * noise(foot * 0.08) + dice.between(0.0, 2.0)) as usize % 7]),
    );
}

fn tip(paint: Paint) -> Paint {
    Paint { finish: Finish::Luminous, ..paint }
}

pub fn branching(grid: &mut Grid, foot: Vec3, size: f32, paint: Paint) {
    fn branch(grid: &mut Grid, dice: &mut Dice, from: Vec3, way: Vec3, forks: u32, paint: Paint) {
        grid.rod(from, from + way, way.length() * 0.05 * (1.0 + forks as f32), paint.shaded(1.0 - 0.1 * forks as f32));
        if forks == 0 {
            return grid.dot(from + way, tip(paint));
        }
        let aside = dice.within(vec3(1.0, 0.0, 0.6)).normalize_or(Vec3::X) * way.length() * 0.62;
        for side in [aside, -aside] {
            let onwards = (way * 0.5 + side + Vec3::Y * way.length() * 0.25) * dice.between(0.7, 1.0);
            branch(grid, dice, from + way, onwards, forks - 1, paint);
        }
    }
    let forks = if size > 14.0 * grid.cube { 4 } else { 3 - u32::from(size < 7.0 * grid.cube) };
    branch(grid, &mut Dice::at(foot), foot, Vec3::Y * size * 0.34, forks, paint);
}

pub fn tubes(grid: &mut Grid, foot: Vec3, size: f32, paint: Paint) {
    let mut dice = Dice::at(foot);
    for way in around(5) {
        let (foot, height, radius) = (foot + way * size * 0.28, size * dice.between(0.45, 1.1), size * 0.14);
        grid.turned(foot, height, paint, |up| radius * (0.7 + 0.4 * up));
        grid.cylinder(foot + Vec3::Y * height, radius * 1.1, 0.0, tip(paint));
        grid.cylinder(foot + Vec3::Y * height * 0.7, radius * 1.1 - grid.cube, height, Paint::AIR);
    }
}

fn fan(grid: &mut Grid, foot: Vec3, size: f32, paint: Paint) {
    let cube = grid.cube;
    grid.wheel(foot + Vec3::Y * cube, [0.0, size], cube, |turn, radius| {
        let is_rib = (turn * 26.0).fract() < 0.5 || radius / cube % 3.0 < 1.0;
        let edge = size * (1.0 - (4.4 * (turn - 0.75)).powi(4));
        (radius < edge && is_rib).then(|| if radius > edge - cube { tip(paint) } else { paint })
    });
}

fn brain(grid: &mut Grid, foot: Vec3, size: f32, paint: Paint) {
    let (radii, fineness) = (vec3(0.55, 0.48, 0.55) * size, 0.4 / grid.cube);
    grid.fill(foot - radii, foot + radii, |at| {
        let is_groove = || noise(at * fineness).abs() < 0.16;
        (((at - foot) / radii).length() < 1.0).then(|| paint.shaded(if is_groove() { 0.55 } else { 1.0 }))
    });
}

fn tables(grid: &mut Grid, foot: Vec3, size: f32, paint: Paint) {
    let mut dice = Dice::at(foot);
    for (height, radius) in [(0.3, 0.7), (0.58, 0.52), (0.85, 0.34)] {
        let middle = foot + dice.within(vec3(0.25, 0.0, 0.25) * size) + Vec3::Y * height * size;
        grid.rod(foot, middle, size * 0.08, paint.shaded(0.5));
        grid.cylinder(middle, radius * size, 0.0, paint);
        grid.cylinder(middle, radius * size - grid.cube, 0.0, paint.shaded(0.7));
    }
}

fn anemone(grid: &mut Grid, foot: Vec3, size: f32, paint: Paint) {
    for (index, way) in around(11).enumerate() {
        let spread = [0.55, 0.25][index % 2];
        let arm = |along: f32| foot + (way * spread * along * along + Vec3::Y * (0.9 - 0.6 * spread) * along) * size;
        grid.sweep(paint.shaded(0.7), |along| (arm(along), 0.0));
        grid.dot(arm(1.0), GLOW.shaded(0.7));
    }
}

pub fn kelp(grid: &mut Grid, foot: Vec3, height: f32) {
    let stalk = |up: f32| foot + vec3(1.4 * (up * 0.3 + foot.z).sin() + 0.003 * up * up, up, 0.0);
    grid.sweep(Paint::matte(0x2a7a3c), |along| (stalk(along * height), 0.0));
    for leaf in 2..(height / 1.5) as u32 {
        let (root, side) = (stalk(leaf as f32 * 1.5), [-1.0, 1.0][leaf as usize % 2]);
        let paint = ramp(&[0x2c8a48, 0x4aa840, 0x8ac040].map(Paint::matte), leaf as f32 * 1.5 / height);
        grid.sweep(paint, |along| {
            (root + vec3(side * 2.2 * along, 2.2 * along * along, 0.0), 2.2 * along * (1.0 - along))
        });
    }
}
