//! The forge's well: an iron crucible on a firebox, hooped in brass and hung from chains.

use super::*;

const CAST: Paint = Paint::lacquer(0x8088a0);
const HOOP: Paint = Paint::lacquer(0xf8b048);
const BONE: Paint = Paint::luminous(0xb89878);

pub const DESIGN: Design = Design {
    walls,
    back,
    stuff: BASALT,
    rail: |along| if (0.75..1.0).contains(&along) { CAST } else { HOOP },
    corner: CAST,
    cap,
    coat,
    lamp: Lamp { position: vec3(8.0, 1.5, 3.5), reach: 14.0, colour: vec3(2.6, 0.9, 0.2) },
};

/// Firebrick, whose joints still glow near the bottom.
fn back(at: Vec2) -> Paint {
    let warmth = smooth(11.0, 0.0, at.y + 3.0 * noise((at * 0.5).extend(0.0)));
    match brick(at - Vec2::Y * FLOOR_Y, vec2(2.5, 1.25)) {
        Some(shade) => Paint::soft(0x302424).shaded(0.88 + 0.22 * shade),
        None => Paint::luminous(0x140c10).mixed(Paint::luminous(0x481408), warmth),
    }
}

fn coat(Spot { at, paint, luck, .. }: Spot) -> Paint {
    match paint {
        CAST => paint.shaded(0.72 + 0.22 * hash(at / vec3(9.0, 1.5, 9.0)) + 0.08 * luck),
        LAVA => ramp(&HEAT, 0.6 + 0.5 * noise(at * vec3(2.0, 0.6, 2.0))),
        _ => paint,
    }
}

fn walls(grid: &mut Grid, span: Span) {
    let (wall, swell) = (span.wall(), span.pick(0.3, 1.0));
    // A belly low down, and a lip that flares.
    let outside =
        |y: f32| wall - 0.25 + swell * (1.5 * (-((y - 3.0) / 3.0).powi(2)).exp() + 1.5 * smooth(19.0, 22.5, y));
    grid.fill(vec3(0.0, DECK_Y, -2.5), vec3(wall + 0.75, FLOOR_Y, 1.5), |at| match at {
        _ if at.y > 0.25 => (at.z < 1.0).then_some(HOOP),
        _ if at.y > 0.0 || at.y < -0.75 || at.x > 5.0 || (at.x + 0.25).rem_euclid(1.25) < 0.5 => Some(CAST),
        _ => (at.z < 1.25).then_some(LAVA),
    });
    grid.fill(vec3(5.0, FLOOR_Y, -2.25), vec3(wall + 2.0, RIM_Y + 1.5, 1.25), |at| {
        let is_hoop = (at.y - 2.25).rem_euclid(4.75) < 0.75;
        let proud = if is_hoop { 0.25 } else { 0.0 };
        let is_gauge = !is_hoop && (at.x - span.pick(5.625, 6.0)).abs() < span.pick(0.2, 0.3) && at.y > 3.0;
        let is_rivet = is_hoop && (0.25..0.5).contains(&(at.y - 2.25).rem_euclid(4.75)) && at.x.rem_euclid(0.75) < 0.25;
        let face = if is_gauge { 0.5 } else { 0.75 + proud + if is_rivet { 0.25 } else { 0.0 } };
        (at.x < outside(at.y) + proud && at.z < face && at.z > -2.0 - proud).then_some(match () {
            _ if is_gauge && at.z > 0.25 => LAVA,
            _ if is_hoop && !is_rivet => HOOP,
            _ => CAST,
        })
    });
    let top = RIM_Y + 1.5;
    grid.block(vec3(5.25, top, -1.5), vec3(outside(top) - 0.25, top + 0.25, 0.75), LAVA);
    let mut dice = Dice::new(4);
    for flame in 0..span.pick(2, 4) {
        let (foot, height) = (vec3(5.6 + 0.65 * flame as f32, top, dice.between(-1.0, 0.25)), dice.between(1.2, 2.6));
        grid.cone(foot, 0.6, height, HEAT[1 + flame % 3]);
    }
    chain(grid, vec3(span.pick(5.9, 6.1), top, -1.5), 9);
    if span == Span::Wide {
        // A horn like the smith's, and a spout that overflows into a mould.
        let horn = |along: f32| vec3(7.75 + 2.6 * (2.2 * along).sin(), 21.25 + 4.75 * along.powf(1.6), -0.5);
        grid.sweep(BONE, |along| (horn(along), 0.95 * (1.0 - along)));
        grid.ball(horn(0.1), 1.05, HOOP);
        grid.block(vec3(7.5, 3.5, -0.75), vec3(9.5, 4.0, 0.75), HOOP);
        grid.block(vec3(8.0, 4.0, -0.25), vec3(9.75, 4.25, 0.5), LAVA);
        grid.block(vec3(9.5, DECK_Y, -0.25), vec3(10.0, 4.0, 0.25), LAVA);
        grid.turned(vec3(9.75, DECK_Y, 0.0), 1.0, CAST, |up| 0.9 + 0.5 * up);
        grid.cylinder(vec3(9.75, DECK_Y + 0.75, 0.0), 1.0, 0.25, LAVA);
    }
    grid.mirror();
}

fn chain(grid: &mut Grid, foot: Vec3, links: u32) {
    for link in 0..links {
        let at = foot + Vec3::Y * link as f32;
        grid.stand(at, if link % 2 == 0 { vec3(0.75, 1.25, 0.25) } else { vec3(0.25, 1.25, 0.75) }, HOOP.shaded(0.7));
        if link % 2 == 0 {
            grid.stand(at + Vec3::Y * 0.25, vec3(0.25, 0.75, 0.25), Paint::AIR);
        }
    }
}

/// A grate of coals, with a gear behind it.
fn cap(grid: &mut Grid) {
    grid.wheel(vec3(0.0, 0.0, -0.5), [0.0, 2.0], 0.5, |turn, radius| {
        (turn > 0.5 && (radius < 1.5 || (turn * 12.0 + 0.25).fract() < 0.5)).then_some(match radius {
            ..0.9 => FIRE,
            _ => HOOP,
        })
    });
    grid.fill(vec3(0.0, 0.0, -0.75), vec3(4.75, 0.75, 0.75), |at| {
        let is_grate = at.y < 0.25 || at.x.rem_euclid(1.0) < 0.5;
        if is_grate { Some(CAST) } else { (at.y < 0.5).then_some(LAVA) }
    });
    grid.cone(vec3(4.4, 0.5, 0.0), 0.5, 1.25, BONE);
    grid.mirror();
}
