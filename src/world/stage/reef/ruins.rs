//! What people left on the reef: a galleon, its treasure, and a temple.

use super::*;

pub const WRECK: Vec3 = vec3(-50.0, -9.0, -76.0);
pub const TEMPLE: Vec3 = vec3(60.0, -8.0, -88.0);
const MARBLE: Paint = Paint::matte(0xb4d0c8);
const TIMBER: Paint = Paint::matte(0x9a6038);
const GOLD: Paint = Paint::lit(0xffc040);

/// Whether coral may grow here.
pub fn is_vacant(foot: Vec3) -> bool {
    foot.xz().distance(WRECK.xz()) > 13.0 && foot.xz().distance(TEMPLE.xz()) > 19.0
}

pub fn chest(grid: &mut Grid, foot: Vec3) {
    grid.stand(foot, vec3(3.0, 1.5, 2.0), TIMBER);
    grid.stand(foot + vec3(0.0, 1.5, -1.1), vec3(3.0, 2.0, 0.5), TIMBER);
    for x in [-1.1, 1.1] {
        grid.stand(foot + Vec3::X * x, vec3(0.25, 1.5, 2.5), Paint::gloss(0xd8a030));
    }
    grid.lump(foot + Vec3::Y * 1.5, vec3(1.1, 0.55, 0.7), Paint::lit(0xffb030));
}

/// It lies with its bow raised towards the well.
pub fn wreck(set: &mut Set, cube: f32) {
    set.put(&ship(cube), Pose::at(WRECK).yawed(-0.3).spun(0.14).rolled(0.1));
}

/// A lantern still burns in its stern.
pub fn ship(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-22.0, -1.0, -10.0), vec3(32.0, 44.0, 10.0), cube);
    grid.fill(vec3(-20.0, 0.0, -7.0), vec3(21.0, 18.0, 7.0), |at| {
        let castle = if at.x < -13.0 { 6.0 } else { 3.0 * f32::from(at.x < -8.0 || at.x > 12.0) };
        let rail = 9.5 + castle + (at.x / 14.0).powi(2);
        let bow = (at.x / (15.0 + at.y * 0.5)).max(0.0);
        let beam = 6.2 * (at.y / 7.0).min(1.0).sqrt() * (1.0 - bow.powi(3)) * (1.0 - 0.25 * (at.x / 20.0).powi(2));
        let depth = beam - at.z.abs();
        if depth < 0.0 || at.y > rail || depth > 1.0 && at.y > rail - 1.5 {
            return None;
        }
        let is_breach = (at.xy() - vec2(2.0, 3.5)).length() < 4.5 + 2.0 * noise(at * 0.5) && at.z > 0.0;
        let is_port = at.x.rem_euclid(4.0) < 1.5 && (7.0..8.0).contains(&at.y) && at.x.abs() < 13.0;
        let is_cabin = at.x < -13.0 && at.x.rem_euclid(2.0) < 1.0 && (12.0..14.0).contains(&at.y);
        match () {
            _ if is_breach && at.z < 2.0 && at.y < 4.0 => Some(Paint::neon(0xffb030)),
            _ if is_breach => (at.x.rem_euclid(2.0) < 0.5 && depth < 1.0).then_some(TIMBER.shaded(0.6)),
            _ if is_port || is_cabin => Some(Paint::neon(0xffa848)),
            _ if at.y > rail - 0.6 || (5.5..6.0).contains(&at.y) => Some(Paint::gloss(0xc89840)),
            _ => Some(TIMBER.shaded(if at.y.rem_euclid(2.0) < 1.0 { 1.0 } else { 0.78 })),
        }
    });
    for (x, height) in [(-10.0, 30.0), (1.0, 41.0), (12.0, 33.0)] {
        grid.rod(vec3(x, 8.0, 0.0), vec3(x, height, 0.0), 0.6, TIMBER.shaded(0.7));
        grid.cylinder(vec3(x, height - 4.0, 0.0), 1.6, 1.0, TIMBER);
        for (yard, half) in [(height - 6.0, 4.5), (height - 14.0, 6.0)].into_iter().filter(|(yard, _)| *yard > 17.0) {
            grid.rod(vec3(x - half, yard, 1.0), vec3(x + half, yard, 1.0), 0.0, TIMBER.shaded(0.6));
            grid.fill(vec3(x - half, yard - 7.0, 0.0), vec3(x + half, yard, 4.0), |at| {
                let down = (yard - at.y) / 7.0;
                let is_whole = noise(at * vec3(0.9, 0.25, 0.0)) > 1.7 * down - 1.2;
                (is_whole && (at.z - 1.0 - 2.0 * (down * 2.4).sin()).abs() < 0.7 * cube)
                    .then_some(Paint::soft(0xe8e0c0))
            });
        }
    }
    grid.rod(vec3(18.0, 13.0, 0.0), vec3(30.0, 19.0, 0.0), 0.5, TIMBER);
    for (from, to) in [
        (vec2(30.0, 19.0), vec2(12.0, 33.0)),
        (vec2(12.0, 33.0), vec2(1.0, 41.0)),
        (vec2(1.0, 41.0), vec2(-19.0, 18.0)),
    ] {
        grid.cable(from.extend(0.0), to.extend(0.0), 2.0, TIMBER.shaded(0.5));
    }
    grid.ball(vec3(-20.0, 19.0, 0.0), 1.2, Paint::neon(0xffa848));
    grid.coated(|Spot { at, paint, luck, .. }| {
        let is_weed = paint.finish == Finish::Matte && noise(at * 0.3) + 0.3 * luck > 0.7;
        if is_weed { Paint::matte(0x3a9468) } else { paint }
    })
}

/// A round temple, half of whose dome has fallen in, over a glowing pearl.
pub fn temple(grid: &mut Grid) {
    grid.cylinder(TEMPLE - Vec3::Y * 14.0, 19.0, 10.0, ROCK);
    for step in 0..4 {
        grid.cylinder(TEMPLE - Vec3::Y * (step + 1) as f32, 14.0 + 1.3 * step as f32, 1.0, MARBLE.shaded(0.85));
    }
    let eaves = TEMPLE + Vec3::Y * 20.0;
    for way in around(10) {
        column(grid, TEMPLE + way * 11.5, 20.0);
    }
    grid.fill(eaves - vec3(14.0, 0.0, 14.0), eaves + 15.0, |at| {
        let (offset, radius) = (at - eaves, (at - eaves).xz().length());
        let is_fallen = offset.distance(vec3(-9.0, 9.0, 7.0)) < 8.0 + 3.0 * noise(at * 0.3);
        match offset.y {
            _ if is_fallen => None,
            1.0..2.0 => (10.0..13.0).contains(&radius).then(|| if hash(at) < 0.5 { GLOW.shaded(0.7) } else { MARBLE }),
            ..3.0 => (10.0..13.8).contains(&radius).then_some(MARBLE),
            _ => (10.5..12.2).contains(&(offset - Vec3::Y * 2.0).length()).then(|| {
                let is_rib = (offset.xz().to_angle() * 1.6).rem_euclid(1.0) < 0.2;
                if is_rib { Paint::gloss(0xd8a840) } else { Paint::gloss(0x3ca8a0) }
            }),
        }
    });
    grid.cone(eaves + Vec3::Y * 14.0, 1.4, 5.0, GOLD);
    grid.turned(TEMPLE, 5.0, MARBLE, |up| 2.0 + 8.0 * (up - 0.5).powi(2));
    grid.ball(TEMPLE + Vec3::Y * 8.5, 3.4, GLOW.shaded(0.85));
    for (x, z, height) in [(33.0, -66.0, 13.0), (26.0, -52.0, 7.0), (43.0, -58.0, 9.0)] {
        column(grid, vec3(x, bed(vec2(x, z)) - 1.0, z), height);
    }
}

fn column(grid: &mut Grid, foot: Vec3, height: f32) {
    grid.cylinder(foot, 1.3, height, MARBLE);
    for y in [0.0, height - 1.0] {
        grid.stand(foot + Vec3::Y * y, vec3(3.5, 1.0, 3.5), MARBLE.shaded(0.9));
    }
}
