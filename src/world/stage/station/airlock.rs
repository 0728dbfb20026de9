//! The station's well: an airlock with its door shut behind the stack, between rams and warning stripes.

use super::*;

const PLATE: Paint = Paint::gloss(0xd8e0f0);
const CHROME: Paint = Paint::metal(0xe0e8ff);
const WARNING: Paint = Paint::lacquer(0xf0a020);

pub const DESIGN: Design = Design {
    walls,
    back,
    stuff: FRAME,
    rail: |along| if (0.75..1.25).contains(&along) { FRAME } else { PLATE },
    corner: WARNING,
    cap,
    coat,
    lamp: Lamp { position: vec3(7.0, 1.5, 3.5), reach: 12.0, colour: vec3(0.3, 0.9, 2.0) },
};

/// Two leaves that meet in teeth, and a ring across both.
fn back(at: Vec2) -> Paint {
    let from_middle = (at - Vec2::Y * 12.0).abs();
    let ring = from_middle.max_element().max(0.72 * from_middle.element_sum());
    let tooth = if at.y.rem_euclid(5.0) < 2.5 { 0.5 } else { -0.5 };
    let is_seam = (at.x - tooth).abs() < 0.2 || at.y.rem_euclid(2.5) < 0.25 && at.x.abs() < 0.5;
    Paint::soft(0x101420).shaded(match ring {
        2.75..3.5 => 1.2,
        ..2.75 => 0.85,
        _ if is_seam || at.y.rem_euclid(5.0) < 0.25 => 0.74,
        _ => 0.94 + 0.1 * hash((at / 5.0).extend(0.0)),
    })
}

fn coat(spot @ Spot { at, paint, .. }: Spot) -> Paint {
    if paint == PLATE { paint.shaded(0.8 + 0.2 * hash(at / vec3(2.5, 1.25, 9.0))) } else { plated(spot, 1.0) }
}

fn stripes(at: Vec3) -> Paint {
    if (at.x + at.y).rem_euclid(1.5) < 0.75 { WARNING } else { FRAME.shaded(0.5) }
}

fn walls(grid: &mut Grid, span: Span) {
    let (wall, top) = (span.wall(), LINTEL_Y + span.pick(1.25, 1.75));
    grid.fill(vec3(0.0, DECK_Y, -2.5), vec3(wall + 0.75, FLOOR_Y, 2.0), |at| match at.y {
        ..-0.5 => Some(FRAME),
        ..-0.25 => (at.z < 1.5).then_some(if at.x.rem_euclid(2.0) < 1.5 { BLUE } else { FRAME }),
        _ => (at.z < 1.25).then(|| stripes(at)),
    });
    // One frame with its upper corners cut, and a channel of light let into it.
    grid.fill(vec3(0.0, FLOOR_Y, -2.25), vec3(wall + 1.0, top, 1.0), |at| {
        let shoulder = span.pick(0.5, 1.0) * (smooth(6.0, 4.5, at.y) + smooth(RIM_Y - 0.5, RIM_Y + 1.0, at.y));
        let depth =
            (wall + shoulder - at.x).min(top - at.y).min((wall + top - span.pick(0.5, 1.0) - at.x - at.y) * 0.7);
        let is_channel = (at.x - 5.0 - span.pick(0.625, 0.875)).abs() < 0.2 && (4.0..RIM_Y).contains(&at.y);
        let (face, paint) = match depth {
            ..0.0 => return None,
            ..0.25 => (0.5, FRAME),
            _ if is_channel => (0.5, if at.y.rem_euclid(3.0) < 2.25 { BLUE } else { FRAME }),
            _ if (RIM_Y + 0.5..RIM_Y + 2.5).contains(&at.y) || (1.0..2.5).contains(&at.y) => (1.0, stripes(at)),
            _ => (0.75, PLATE),
        };
        (at.z < face).then_some(paint)
    });
    // The bolts that lock it.
    for y in [6.25, 12.25, 18.25] {
        grid.block(vec3(5.5, y, -1.0), vec3(wall + 0.25, y + 0.75, 1.25), FRAME);
        grid.dot(vec3(wall - 0.3, y + 0.3, 1.1), Paint::neon(0x40ff90));
    }
    grid.block(vec3(0.0, LINTEL_Y + 0.25, 0.5), vec3(3.0, top - 0.25, 1.0), FRAME);
    for x in [0.25, 1.0, 1.75] {
        grid.block(vec3(x, LINTEL_Y + 0.5, 0.75), vec3(x + 0.5, top - 0.5, 1.25), CABIN);
    }
    grid.ball(vec3(4.25, (LINTEL_Y + top) / 2.0, 0.9), 0.45, BEACON);
    if span == Span::Wide {
        let (foot, head) = (vec3(10.5, DECK_Y, -0.75), vec3(7.75, 4.5, -0.75));
        grid.rod(foot, head, 0.3, CHROME);
        grid.rod(foot, foot.lerp(head, 0.5), 0.6, WARNING);
        grid.stand(foot, vec3(2.0, 0.75, 2.0), FRAME);
        truss(grid, vec3(7.5, 23.75, -1.0), vec3(10.5, 23.75, -1.0), 0.4);
        grid.fill(vec3(9.0, 22.75, -0.5), vec3(11.75, 26.0, -0.25), |at| {
            let is_rib = at.x.rem_euclid(1.25) < 0.25 || at.y.rem_euclid(1.0) < 0.25;
            Some(if is_rib { WARNING.shaded(0.7) } else { Paint::lit(0x1c48b0) })
        });
    }
    grid.mirror();
}

/// A hood with a strip of light under it, and an aerial.
fn cap(grid: &mut Grid) {
    grid.stand(Vec3::Y * 0.25, vec3(9.0, 0.5, 1.5), PLATE);
    grid.stand(Vec3::Y * 0.75, vec3(5.0, 0.25, 1.0), FRAME);
    grid.stand(vec3(0.0, 0.25, 0.75), vec3(6.0, 0.25, 0.25), BLUE);
    for (x, height) in [(-3.6, 1.25), (3.6, 0.75)] {
        grid.stand(vec3(x, 0.75, 0.0), vec3(0.25, height, 0.25), CHROME);
        grid.dot(vec3(x, 0.85 + height, 0.1), BEACON);
    }
}
