//! The piece in play, its ghost, and the hint.

use glam::{Affine3A, FloatExt, Mat3, Quat, Vec3};

use super::{
    Eye, Landing,
    eye::point,
    glass::{Face, Glass},
};
use crate::{
    render::picture::{Colour, Sheet},
    rules::pit::{Event, Pose, columns},
    world::{
        PitView, Viewport, ease_out,
        palette::{ACCENT, DANGER, ICE, layer_colour},
        progress,
    },
};

const TURN_MS: u32 = 170;
const AXLE_MS: u32 = 380;
const BLOCKED_MS: u32 = 220;

const FALLING: Glass = Glass { opacity: 0.11, body: 1.0, frost: 0.5, edge: Colour::WHITE, edge_width: 1.5 };
/// From above, the ghost and the stack are seen through it.
const FALLING_FROM_ABOVE: Glass = Glass { opacity: 0.012, frost: 0.13, ..FALLING };
/// Dark inside a bright rim, so that it is not taken for a block.
const GHOST: Glass = Glass { opacity: 0.4, body: 0.42, frost: 0.95, edge: Colour::WHITE, edge_width: 1.1 };
/// From above, what lies under the ghost would muddle its colour.
const GHOST_OPACITY_FROM_ABOVE: f32 = 0.8;

/// The ghost is drawn over the piece, which from above is always between it and the eye. A piece that has
/// landed or is blocked is drawn over the ghost instead, or it would not be seen.
pub fn draw(viewport: &mut Viewport, eye: &Eye, view: PitView, landing: Option<&Landing>, hint: Option<Pose>) {
    let Some(active) = view.pit.active() else { return };
    let blocked = view.age(|event| event == Event::Blocked).map_or(0.0, |age_ms| 1.0 - progress(age_ms, BLOCKED_MS));
    let is_over_ghost = blocked > 0.0 || landing.is_some_and(|landing| landing.pose == active);
    if !is_over_ghost {
        falling(viewport, eye, view, active, blocked);
    }
    let (appearance, sheets) = (viewport.appearance, &mut viewport.picture.sheets);
    if let Some(landing) = landing {
        let (pose, is_right) = (landing.pose, hint.is_some_and(|hint| hint.cells().eq(landing.pose.cells())));
        let edge = if is_right {
            ACCENT
        } else if landing.holes() > 0 {
            DANGER
        } else {
            GHOST.edge
        };
        let tint = |level| layer_colour((pose.corner[2] + level) as usize, appearance);
        let opacity = GHOST_OPACITY_FROM_ABOVE.lerp(GHOST.opacity, eye.site.aside);
        Glass { edge, opacity, ..GHOST }.draw(sheets, eye, pose.shape(), at_rest(pose), tint);
    }
    if is_over_ghost {
        falling(viewport, eye, view, active, blocked);
    }
    let sheets = &mut viewport.picture.sheets;
    if let Some(landing) = landing {
        warn(sheets, eye, landing);
    }
    if let Some(hint) = hint {
        mark_target(sheets, eye, hint);
    }
}

/// `blocked` is 1 when a turn has just been refused, and fades to 0.
fn falling(viewport: &mut Viewport, eye: &Eye, view: PitView, active: Pose, blocked: f32) {
    let (appearance, sheets) = (viewport.appearance, &mut viewport.picture.sheets);
    let placed = if appearance.reduced_motion { at_rest(active) } else { swinging(view, active) };
    let highest = f32::from(active.shape().extent[2] - 1);
    let tint = |level: i8| ICE.dimmed(1.0 - 0.25 * (highest - f32::from(level)).min(2.0)).mixed(DANGER, blocked);
    let glass = Glass {
        opacity: FALLING_FROM_ABOVE.opacity.lerp(FALLING.opacity, eye.site.aside.max(blocked)),
        frost: FALLING_FROM_ABOVE.frost.lerp(FALLING.frost, eye.site.aside.max(blocked)),
        edge: FALLING.edge.mixed(DANGER, blocked),
        ..FALLING
    };
    glass.draw(sheets, eye, active.shape(), placed, tint);
    let turn = view.turns().next().filter(|(age_ms, ..)| *age_ms < AXLE_MS && !appearance.reduced_motion);
    if let Some((age_ms, from, to)) = turn {
        sheets.extend(axle(eye, active, from, to, 1.0 - progress(age_ms, AXLE_MS)));
    }
    viewport.redraw_while(turn.is_some() || blocked > 0.0);
}

fn at_rest(pose: Pose) -> Affine3A {
    Affine3A::from_translation(point(pose.corner))
}

/// The rotation that takes a piece back from `to` to `from`.
fn undoing(from: Pose, to: Pose) -> Quat {
    let [from, to] = [from, to].map(|pose| {
        let [x, y, z] = pose.attitude.axes().map(point);
        Quat::from_mat3(&Mat3::from_cols(x, y, z))
    });
    from * to.inverse()
}

/// The rules have turned the piece already. It is drawn turned back by what is left of each recent turn, so that
/// quick turns run into each other and none waits.
pub fn swinging(view: PitView, pose: Pose) -> Affine3A {
    let (mut turn, mut push) = (Quat::IDENTITY, Vec3::ZERO);
    for (age_ms, from, to) in view.turns().take_while(|(age_ms, ..)| *age_ms < TURN_MS) {
        let left = 1.0 - ease_out(progress(age_ms, TURN_MS));
        turn = Quat::IDENTITY.slerp(undoing(from, to), left) * turn;
        push += (point(from.pivot()) - point(to.pivot())) * left;
    }
    let pivot = point(pose.pivot());
    Affine3A::from_rotation_translation(turn, pivot + push) * Affine3A::from_translation(point(pose.corner) - pivot)
}

/// The line that a turn was about. One of several steps at once has no single axis in the pit.
fn axle(eye: &Eye, pose: Pose, from: Pose, to: Pose, opacity: f32) -> Option<Sheet> {
    let (axis, _) = undoing(from, to).to_axis_angle();
    let ends = [-1.2, 1.2].map(|end| (point(pose.pivot()) + axis * end).clamp(Vec3::ZERO, eye.extent));
    (axis.abs().max_element() > 0.99).then(|| eye.stroke(ends, 1.4, ACCENT.faded(opacity)))
}

/// Red in each cell that the ghost would shut in, and a cross on the ghost above it.
fn warn(sheets: &mut Vec<Sheet>, eye: &Eye, landing: &Landing) {
    for (z, &layer) in (0..).zip(&landing.covers) {
        let middles = columns(layer).map(|[x, y]| point([x, y, z]) + 0.5);
        // From above they would only be blots behind the cross.
        sheets.extend(middles.map(|middle| eye.before_all(diamond(eye, middle, 0.34, DANGER.faded(eye.site.aside)))));
    }
    for [x, y] in columns(landing.covers.iter().fold(0, |any, layer| any | layer)) {
        let Some(cell) = landing.pose.cells().filter(|cell| cell[..2] == [x, y]).last() else { continue };
        let top = point(cell) + Vec3::new(0.5, 0.5, 1.0);
        let bars = [1.0, -1.0].map(|slope| [-0.22, 0.22].map(|end| top + Vec3::new(end, end * slope, 0.0)));
        // Red alone is as grey as a layer, so it has a dark rim and a pale core.
        for (width, colour) in [(6.0, Colour::BLACK), (3.4, DANGER), (1.2, DANGER.mixed(Colour::WHITE, 0.8))] {
            sheets.extend(bars.map(|bar| eye.before_all(eye.stroke(bar, width, colour))));
        }
    }
}

/// A dashed outline with a diamond in each cube. It shows through the stack, since a gap may be under a ledge.
fn mark_target(sheets: &mut Vec<Sheet>, eye: &Eye, pose: Pose) {
    for face in Face::seen(pose.shape(), at_rest(pose), eye.at) {
        for (out, _) in face.sides.into_iter().filter(|&(_, is_edge)| is_edge) {
            let [from, to] = face.ends(out);
            let dashes = [[0.0, 0.16], [0.4, 0.6], [0.84, 1.0]].map(|dash| dash.map(|share| from.lerp(to, share)));
            sheets.extend(dashes.map(|dash| eye.before_all(eye.stroke(dash, 1.3, ACCENT))));
        }
    }
    for middle in pose.cells().map(|cell| point(cell) + 0.5) {
        let diamonds = [(0.27, Colour::BLACK), (0.19, ACCENT)].map(|(side, colour)| diamond(eye, middle, side, colour));
        sheets.extend(diamonds.map(|diamond| eye.before_all(diamond)));
    }
}

/// It faces the eye.
fn diamond(eye: &Eye, middle: Vec3, side: f32, colour: Colour) -> Sheet {
    let [across, up] = [1.0, -1.0].map(|x| eye.turn * Vec3::new(x, 1.0, 0.0).normalize() * side);
    Sheet::new(middle - (across + up) / 2.0, across, up, colour)
}
