//! The pit on the reef: the well of a drowned temple, in the head of a pinnacle of coral.

use super::*;
use crate::world::stage::shaft::*;

pub const PLAN: Plan = Plan { floor: FLOOR, haze: 0.024, crown, lining, post, terrace, coat, below, drift };

const FLOOR: Vec3 = vec3(0.0, 27.0, 28.0);
const MASONRY: Paint = Paint::matte(0x60888c);
const SHOAL: Paint = Paint::matte(0xa89c78);

fn coat(spot: Spot) -> Paint {
    let Spot { at, paint, is_top, luck } = spot;
    match paint {
        ROCK if is_top && noise(at * 0.9) > 0.05 => SHOAL.shaded(0.8 + 0.1 * (at.x * 9.0 + at.z * 14.0).sin()),
        ROCK => overgrown(Spot { at: (at * 7.0).with_y(at.y.abs() * 7.0), ..spot }),
        MASONRY if noise(at * 2.2) + 0.3 * luck > 0.65 => Paint::matte(0x3a9468),
        _ => paint,
    }
}

fn column(grid: &mut Grid, foot: Vec3, radius: f32, height: f32) {
    grid.stand(foot, vec3(2.6, 0.7, 2.6) * radius, MASONRY.shaded(0.85));
    grid.columns(foot - radius, foot + vec3(radius, 2.0 * height, radius), MASONRY, |at| {
        let offset = at - foot.xz();
        let is_inside = offset.length() < radius * (0.92 + 0.08 * (offset.to_angle() * 8.0).cos());
        is_inside.then(|| [foot.y, foot.y + height + radius * noise((at / radius).extend(0.0))])
    });
}

fn starfish(grid: &mut Grid, middle: Vec3, radius: f32, paint: Paint) {
    disc(grid, middle, radius, 0.0, |turn, out| {
        (out < radius * (1.0 - 1.5 * ((turn * 5.0).fract() - 0.5).abs())).then_some(paint)
    });
}

/// An open shell with a pearl that lights it.
fn clam(grid: &mut Grid, foot: Vec3, radius: f32) {
    for step in 0..4 {
        let outer = radius * (0.55 + 0.15 * step as f32);
        disc(grid, foot + Vec3::Y * grid.cube * step as f32, outer, 0.0, |turn, out| {
            let paint = if (turn * 11.0).fract() < 0.5 { 0xe890c8 } else { 0xa860b8 };
            (step == 0 || out > outer - 0.25 * radius).then_some(Paint::gloss(paint))
        });
    }
    grid.ball(foot + Vec3::Y * radius * 0.45, radius * 0.35, Paint::neon(0xc0f0e8));
}

/// The height of the rock round the mouth, which falls away in shelves.
fn head(at: Vec2) -> Option<f32> {
    let reach = 1.75 + 0.7 * hills(at * 0.6) + 0.5 * smooth(1.8, 0.0, (at.y - 0.2 * at.x).abs());
    let out = from_mouth(at);
    (out < reach).then(|| LEDGE.y - 0.25 * ((out - LEDGE.x).max(0.0) * 3.0).ceil())
}

fn crown(grid: &mut Grid) {
    grid.stratum(ROCK, |at| head(at).map(|top| [top - 0.4 - 0.9 * smooth(1.8, 0.8, from_mouth(at)), top]));
    let mut dice = Dice::new(4);
    for _ in 0..560 {
        let (at, size) = (dice.within(vec3(5.5, 0.0, 5.0)), dice.between(0.4, 0.8));
        let is_clear = [vec2(-3.5, -0.1), vec2(3.55, -0.6)].iter().all(|treasure| treasure.distance(at.xz()) > 0.85);
        if let Some(top) = head(at.xz()).filter(|_| from_mouth(at.xz()) > 0.5 + 0.5 * size && is_clear) {
            coral::any(grid, at.with_y(top), size);
        }
    }
    ring(grid, [0.0, KERB.x], [0.0, KERB.y], |Round { out, along }, at| {
        let is_glyph = (0.125..0.25).contains(&out) && along < HALF && hash(Vec3::X * along * 8.0) < 0.6;
        let is_joint = (along + 0.5) % 1.0 < 0.0625 && at.y > KERB.y - 0.0625;
        Some(if is_joint {
            Paint::AIR
        } else if is_glyph {
            GLOW.shaded(0.6)
        } else {
            MASONRY
        })
    });
    for (foot, height) in in_each_corner(vec3(HALF + 0.4, 0.0, HALF + 0.4)).into_iter().zip([0.4, 0.6, 1.0, 1.3]) {
        column(grid, foot, 0.28, height);
    }
    clam(grid, vec3(-3.5, LEDGE.y, -0.1), 0.5);
    let hoard = vec3(3.55, LEDGE.y, -0.6);
    grid.stand(hoard, vec3(0.5, 0.25, 0.75), Paint::matte(0x9a6038));
    grid.stand(hoard + vec3(0.3, 0.125, 0.0), vec3(0.125, 0.4, 0.75), Paint::matte(0x9a6038));
    grid.lump(hoard + Vec3::Y * 0.25, vec3(0.18, 0.12, 0.3), Paint::lit(0xffb030));
    for _ in 0..16 {
        grid.dot(hoard + dice.within(vec3(0.5, 0.0, 0.8)) + Vec3::Y * 0.03, Paint::lit(0xffc040));
    }
    for (at, rgb) in [(vec2(-1.0, 3.1), 0xf07838), (vec2(0.9, -3.1), 0xf04868), (vec2(3.15, 0.9), 0xf07838)] {
        starfish(grid, vec3(at.x, LEDGE.y, at.y), 0.3, Paint::luminous(rgb));
    }
    coral::branching(grid, vec3(-0.6, 0.0, -3.8), 1.4, Paint::matte(0xff5a78));
}

/// Blocks of weedy stone, some of them carved.
fn lining(Panel { at, within, luck }: Panel) -> Paint {
    let stone = Paint::matte(0x34586c).shaded(0.8 + 0.35 * luck);
    match within.abs().element_sum() {
        _ if noise(at * vec3(3.0, 1.2, 1.0)) > 0.45 => Paint::matte(0x246458),
        0.2..0.3 if luck > 0.6 => stone.shaded(0.6),
        _ => stone,
    }
}

/// A pier of masonry, with shelves of coral on the rock behind it.
fn post(grid: &mut Grid) {
    grid.fill(vec3(0.0, -STOREY, -2.0), vec3(2.0, 0.0, 0.0), |at| {
        let bulge = 0.3 * noise(at * 0.9) * smooth(3.0, 2.0, (at.y + 3.0).abs());
        (at.xz().length() < 1.45 + bulge).then_some(ROCK)
    });
    grid.fill(vec3(0.0, -STOREY, -0.625), vec3(0.625, 0.0, 0.0), |at| {
        let is_glyph = (0.25..0.375).contains(&at.x.max(-at.z)) && hash(Vec3::Y * at.y * 4.0) < 0.55;
        Some(if is_glyph {
            GLOW.shaded(0.55)
        } else if at.y.rem_euclid(1.0) < 0.125 {
            ROCK
        } else {
            MASONRY
        })
    });
    for (y, rgb) in [(-5.6, 0xf07838), (-3.7, 0xd03c98), (-1.9, 0x8848d8)] {
        for (foot, lift) in [(vec3(1.6, y, -0.4), 0.0), (vec3(0.4, y, -1.6), 0.5)] {
            grid.cylinder(foot + Vec3::Y * lift, 0.7, 0.25, Paint::matte(rgb));
            coral::any(grid, foot + Vec3::Y * (lift + 0.25), 1.0);
        }
    }
}

/// The temple's pavement, in a garden of coral.
fn terrace(grid: &mut Grid) {
    let inland = |at: Vec2| 4.6 + 1.4 * hills(at * 0.3) - from_mouth(at);
    grid.stratum(ROCK, |at| (inland(at) > 0.0).then(|| [-0.75 - inland(at), -0.125 - smooth(1.2, 0.0, inland(at))]));
    ring(grid, [-HALF, 2.5], [-0.25, 0.0], |round, at| {
        let (slab, within) = (hash(at.with_y(0.0) + 0.5), (at.xz() + 0.5).fract_gl());
        let is_laid = slab > round.out / 2.5 - 0.2 && (at.y < -0.125 || within.min_element() > 0.125);
        is_laid.then_some(if (0.25..0.375).contains(&round.out) { GLOW.shaded(0.45) } else { MASONRY })
    });
    let mut dice = Dice::new(5);
    for _ in 0..260 {
        let (at, size) = (dice.within(vec3(8.0, 0.0, 8.0)), dice.between(0.6, 1.2));
        // It stays low where it would come between the eye and the pit.
        let is_before = at.z > 0.0 && at.x > -3.0 || at.x > 0.0 && at.z > -1.0;
        if inland(at.xz()) > 0.4 && from_mouth(at.xz()) > 2.6 {
            coral::any(grid, at.with_y(-0.4), if is_before { size } else { 1.7 * size });
        }
    }
    column(grid, vec3(5.25, -0.125, -3.5), 0.5, 3.0);
    column(grid, vec3(-5.0, -0.125, 3.5), 0.5, 1.8);
    clam(grid, vec3(4.4, 0.0, -0.5), 0.8);
}

/// The near end of the valley, with lesser pinnacles round the one that the pit is in.
fn below() -> Vec<Figure> {
    let mut grid = Grid::new(vec3(-150.0, -22.0, -60.0), vec3(150.0, FLOOR.y - 2.0, 90.0), 0.75);
    let is_bare = |at: Vec2| at.y > 15.0 || outwards(at) > WIDEST - 0.05;
    // Its walls sink to a plain of sand, which is far enough below the mouth to be hazy.
    let bed = |at: Vec2| {
        bed(at)
            + (-19.0 + 2.5 * hills(at * 0.06) - bed(at)) * smooth(14.0, 22.0, at.y + 0.3 * (70.0 - at.x.abs()).min(0.0))
    };
    grid.stratum(ROCK, |at| is_bare(at).then(|| [bed(at) - 7.0, bed(at)]));
    let mut dice = Dice::new(6);
    for _ in 0..1100 {
        let (at, size) = (FLOOR + Vec3::Z * 18.0 + dice.within(vec3(100.0, 0.0, 36.0)), dice.between(3.0, 7.0));
        if is_bare(at.xz()) && noise(at * 0.06) > -0.25 {
            coral::any(&mut grid, at.with_y(bed(at.xz()) - 0.5), size);
        }
    }
    grid.sweep(ROCK, |along| {
        let at = FLOOR.with_y(-22.0).lerp(FLOOR, along);
        (at + noise(at * 0.2), 9.0 - 5.0 * along.sqrt() + noise(at * 0.4))
    });
    vec![grid.coated(overgrown)]
}

/// Bubbles.
fn drift() -> Emitter {
    Emitter {
        centre: Vec3::NEG_Y * 8.0,
        half_size: vec3(11.0, 5.0, 7.0),
        life: 7.0,
        velocity: Vec3::Y * 1.3,
        sway: 0.25,
        size: [0.07, 0.16],
        colours: [Colour::hex(0xa0fff0).faded(0.6); 2],
        glow: 0.9,
        count: 140,
        sprite: Sprite::BUBBLE,
        ..Emitter::default()
    }
}
