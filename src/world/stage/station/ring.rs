//! The ring: a wheel with parks and towns on the inside of its rim, turning about a hub.

use super::*;

const HUB: Vec3 = vec3(112.0, 16.0, -235.0);
const RADIUS: f32 = 58.0;
const HALF_WIDTH: f32 = 9.0;
const SPOKES: u32 = 6;

pub fn add(set: &mut Set, cube: f32) {
    let lean = Pose::at(HUB).spun(0.42).yawed(-0.35).rolled(-0.95);
    set.animate(&wheel(cube), move |seconds| lean.spun(0.025 * seconds));
    set.put(&spindle(cube), lean);
}

pub fn wheel(cube: f32) -> Figure {
    let mut grid = Grid::centred(vec3(RADIUS + 6.0, RADIUS + 6.0, HALF_WIDTH + 3.0), cube);
    let [low, high] = grid.bounds();
    grid.fill(low, high, |at| {
        let height = RADIUS - at.xy().length();
        (-5.0..7.0).contains(&height).then(|| rim(at.xy().to_angle().rem_euclid(TAU) * RADIUS, at.z, height))?
    });
    for way in around(SPOKES).map(|way| way.xzy()) {
        grid.rod(way * 8.0, way * RADIUS, 1.6, HULL);
        grid.rod(way * 12.0 + Vec3::Z * 1.6, way * (RADIUS - 6.0) + Vec3::Z * 1.6, 0.0, BLUE);
        grid.ball(way * 34.0, 3.2, ORANGE);
    }
    grid.wheel(Vec3::ZERO, [22.0, 24.0], 3.0, |turn, _| Some(if (turn * 48.0).fract() < 0.3 { CABIN } else { HULL }));
    grid.wheel(Vec3::ZERO, [0.0, 10.0], 9.0, |_, out| Some(if (7.0..8.0).contains(&out) { BLUE } else { HULL }));
    grid.coated(|spot| plated(spot, 4.0))
}

/// What is at a place on the rim: `along` it, `across` it, and `height` above its floor, which is towards the hub.
fn rim(along: f32, across: f32, height: f32) -> Option<Paint> {
    let sector = TAU * RADIUS / (4 * SPOKES) as f32;
    let (is_rib, aside) = ((along + 1.0) % sector < 2.0, across.abs());
    if is_rib && aside < HALF_WIDTH + 1.5 && height < 3.5 && (height < -1.0 || aside > HALF_WIDTH - 1.5) {
        return Some(if height > 2.5 { ORANGE } else { FRAME });
    }
    if aside > HALF_WIDTH || height < -4.0 {
        return None;
    }
    if aside > HALF_WIDTH - 1.5 || height < -1.0 {
        let is_port = along % 2.5 < 1.3 && ((-2.0..-1.0).contains(&height) || (2.0..3.0).contains(&(aside % 4.0)));
        return match height {
            2.5.. => None,
            1.6.. => Some(BLUE.shaded(0.8)),
            _ => Some(if is_port && hash(vec3(along / 2.5, across, 0.0)) < 0.65 { CABIN } else { HULL }),
        };
    }
    let (lot, river) = (hash(vec3(along / 3.0, across / 3.0, 0.0)), (across - 3.0 * (along * 0.12).sin()).abs());
    let is_town = along / sector % 3.0 < 1.0 && river > 2.0;
    match height {
        ..0.0 if river < 1.4 => Some(Paint::lit(0x2890d8)),
        ..0.0 => Some(ramp(&[0x2c8040, 0x489838, 0x88a838].map(Paint::lit), lot).shaded(0.7)),
        _ if is_town && along % 3.0 < 2.2 && height < 6.0 * lot => Some(if height % 2.0 < 0.8 { CABIN } else { HULL }),
        ..1.5 if river > 2.0 && hash(vec3(along, across, 1.0) / 1.5) < 0.15 => Some(Paint::matte(0x2c7a48)),
        _ => None,
    }
}

/// The axle, which stays still so that ships can dock.
pub fn spindle(cube: f32) -> Figure {
    let mut grid = Grid::centred(vec3(20.0, 20.0, 52.0), cube);
    let stack = [
        (0.0, 2.0, 84.0),
        (11.0, 6.5, 9.0),
        (21.0, 4.5, 6.0),
        (29.0, 9.0, 3.0),
        (-12.0, 6.5, 10.0),
        (-26.0, 5.0, 10.0),
    ];
    for (z, radius, length) in stack {
        grid.wheel(Vec3::Z * z, [0.0, radius], length, |_, _| Some(HULL));
        grid.wheel(Vec3::Z * z, [0.0, radius + 0.6], 1.0, |turn, _| {
            Some(if (turn * 14.0).fract() < 0.6 { CABIN } else { FRAME })
        });
    }
    for way in around(4).map(|way| way.xzy()) {
        grid.block(way * 6.0 - Vec3::Z * 32.0, way * 19.0 - Vec3::Z * 21.0, CELLS);
    }
    grid.ball(Vec3::Z * 43.0, 1.6, BEACON);
    grid.ball(Vec3::NEG_Z * 40.0, 4.0, BLUE);
    grid.coated(|spot| plated(spot, 3.0))
}
