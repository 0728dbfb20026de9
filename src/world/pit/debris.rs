//! What a clear throws out of the pit, each thing a function of the clear's age.
//!
//! All of it is in the world's space and belongs to the scenery, so it is lit as that is and cannot hide a cell.
//! The floor belongs to play and would hide it in turn, so a cube that is before the floor is also painted on it.

use std::f32::consts::TAU;

use glam::{FloatExt, Quat, Vec2, Vec3, vec3};

use super::{
    Eye,
    eye::point,
    site::{OUTWARDS, Site},
};
use crate::{
    render::picture::{Births, Colour, Cube, Emitter, Sheet},
    rules::pit::columns,
    world::{
        Appearance, Dice, PitView, Viewport, ease_out,
        palette::{ACCENT, layer_colour, tile},
        progress,
        stage::shaft::{KERB, LEDGE},
    },
};

/// How long a cube lasts, and how much of that it spends shrinking away.
const LIFE_MS: u32 = 3400;
const FADE_MS: u32 = 500;
const BOUNCE_SECONDS: f32 = 0.3;
/// A cube's edge when it has landed on the crown and on the terrace, where the shaft's dressing has its full size.
const EDGES: [f32; 2] = [0.24, 0.55];
const GLOW: f32 = 0.07;
const FOUNTAIN_MS: u32 = 3000;
/// Beyond this the oldest are left out, so that no list need grow.
const MAX_CUBES: usize = 2000;
const MAX_SHEETS: usize = 750;
const SPARKS_A_JET: u32 = 220;

/// `floor` is the height of the pit's floor. Call it before any other sheet of the pit is drawn.
pub fn draw(viewport: &mut Viewport, eye: &Eye, view: PitView, floor: f32, theme: Colour) {
    let (appearance, site) = (viewport.appearance, eye.site);
    if appearance.reduced_motion || viewport.picture.scenery.camera.is_none() {
        return;
    }
    let (first, sparks) = (viewport.picture.scenery.cubes.len(), viewport.stages.particles(SPARKS_A_JET));
    for (age_ms, lock) in view.clears().take_while(|&(age_ms, _)| age_ms < LIFE_MS) {
        viewport.redraw_while(true);
        let (scenery, tick) = (&mut viewport.picture.scenery, view.recent.now - age_ms);
        if scenery.cubes.len() > MAX_CUBES {
            break;
        }
        let (layers, full) = ((0..32).filter(|z| lock.cleared >> z & 1 != 0), view.pit.stack().full_layer());
        let heat = if appearance.no_flashes { 0.0 } else { 1.0 - progress(age_ms, 400) };
        for [x, y, z] in layers.flat_map(|z| columns(full).map(move |[x, y]| [x, y, z])) {
            let mut dice = Dice::keyed([tick, z as u32, (8 * y + x) as u32]);
            let flight = Flight::from(point([x, y, z]) + 0.5, eye, &mut dice);
            if flight.wall.is_some_and(|side| !site.is_standing(side)) {
                continue;
            }
            let colour = layer_colour(z as usize, appearance).mixed(Colour::WHITE, 0.12 + 0.4 * heat);
            scenery.cubes.push(flight.cube(age_ms, colour, &mut dice).glowing(GLOW + 0.3 * heat));
        }
        if lock.lines() > 1 || lock.perfect {
            scenery.emitters.extend(jets(site, age_ms, tick, theme).map(|jet| Emitter { count: sparks, ..jet }));
        }
        if lock.perfect {
            scenery.cubes.extend(fountain(site, age_ms, appearance));
        }
    }
    let (cubes, sheets) = (&viewport.picture.scenery.cubes[first..], &mut viewport.picture.sheets);
    sheets.extend(cubes.iter().flat_map(|cube| on_floor(cube, site, floor)).take(MAX_SHEETS));
}

/// The faces of a cube that the eye sees, laid on the floor where they cover the same pixels and no cell.
fn on_floor(cube: &Cube, site: Site, floor: f32) -> impl Iterator<Item = Sheet> {
    const LIFT: f32 = 0.01;
    let Cube { centre, colour, .. } = *cube;
    let stretch = move |at: Vec3| (site.eye.y - floor - LIFT) / (site.eye.y - at.y);
    let laid = move |at: Vec3| site.eye.lerp(at, stretch(at));
    let (edge, turn) = (f32::from(cube.edge_thousandths) / 1000.0, cube.rotation.unpacked());
    let beyond_floor = (laid(centre).abs() - site.extent / 2.0).with_y(f32::MIN).max_element();
    let opacity = if stretch(centre) >= 1.0 { 1.0 - beyond_floor / (0.6 * edge * stretch(centre)) } else { 0.0 };
    (0..if opacity > 0.0 { 3 } else { 0 }).filter_map(move |axis| {
        let [out, across, up] = [0, 1, 2].map(|step| turn * Vec3::AXES[(axis + step) % 3] * edge);
        let out = out * out.dot(site.eye - centre).signum();
        let middle = centre + out / 2.0;
        let [across, up] = [across, up].map(|side| laid(middle + side / 2.0) - laid(middle - side / 2.0));
        let colour = colour.dimmed(0.6 + 0.3 * out.y / edge).faded(opacity);
        let is_seen = out.dot(site.eye - middle) > 0.0;
        is_seen.then(|| Sheet::new(laid(middle) - (across + up) / 2.0, across, up, colour))
    })
}

/// A cube's way from its cell to where it comes to rest.
struct Flight {
    start: Vec3,
    /// Where it is highest. One that goes over a wall is still inside the mouth there.
    apex: Vec3,
    rest: Vec3,
    /// The time that it takes to rise and to fall.
    seconds: [f32; 2],
    edge: f32,
    /// The side whose crown it lands on, and with which it is cut away.
    wall: Option<usize>,
}

impl Flight {
    /// It spills out on to the terrace where a wall is cut away, and is otherwise blown up and on to the crown.
    /// It starts in the pit's own grid, and goes by the walls that stand at rest, so that a tilt does not move it.
    fn from(start: Vec3, eye: &Eye, dice: &mut Dice) -> Self {
        let (site, scale) = (eye.resting_site, eye.site.scale());
        let heading = start + dice.direction() * site.width() * 0.3;
        let [start, heading] = [start, heading].map(|at| eye.world_from_pit.transform_point3(at));
        let draw =
            |side: usize| heading.dot(OUTWARDS[side]) + if site.is_standing(side) { 0.0 } else { 0.3 * site.width() };
        let side = (0..4).max_by(|&a, &b| draw(a).total_cmp(&draw(b))).unwrap_or(0);
        let (out, (way, length)) = (OUTWARDS[side], site.along(side));
        let lip = site.lip(side) + way * (start.dot(way) + dice.between(-0.5, 0.5)).clamp(-length / 2.0, length / 2.0);
        if site.is_standing(side) {
            let edge = EDGES[0] * scale;
            let (reach, height) = match dice.between(0.0, 1.0) {
                ..0.4 => (KERB.x / 2.0, KERB.y),
                _ => (dice.between(KERB.x + EDGES[0] * 0.7, LEDGE.x - EDGES[0]), LEDGE.y),
            };
            Self {
                start,
                apex: lip - out * edge + Vec3::Y * dice.between(1.0, 1.9) * scale,
                rest: lip + out * reach * scale + Vec3::Y * (height * scale + edge / 2.0),
                seconds: [dice.between(0.5, 0.95), 0.3],
                edge,
                wall: Some(side),
            }
        } else {
            let edge = EDGES[1] * scale.min(1.0);
            let rest = (lip + out * dice.between(0.7, 2.8) * scale).with_y(edge / 2.0);
            let apex = start.lerp(rest, 0.6).with_y(start.y + dice.between(1.0, 3.0));
            Self { start, apex, rest, seconds: [dice.between(0.3, 0.5), 0.28 * apex.y.sqrt()], edge, wall: None }
        }
    }

    fn at(&self, seconds: f32) -> Vec3 {
        let Self { start, apex, rest, seconds: [rise, fall], edge, .. } = *self;
        let (risen, fallen) = (seconds / rise, (seconds - rise) / fall);
        if risen < 1.0 {
            start.lerp(apex, ease_out(risen)).with_y(apex.y.lerp(start.y, (1.0 - risen).powi(2)))
        } else if fallen < 1.0 {
            apex.lerp(rest, fallen).with_y(apex.y.lerp(rest.y, fallen * fallen))
        } else {
            let bounced = ((seconds - rise - fall) / BOUNCE_SECONDS).min(1.0);
            rest + Vec3::Y * 4.0 * edge * bounced * (1.0 - bounced)
        }
    }

    fn cube(&self, age_ms: u32, colour: Colour, dice: &mut Dice) -> Cube {
        let seconds = age_ms as f32 / 1000.0;
        let airborne = (1.0 - seconds / (self.seconds[0] + self.seconds[1] + BOUNCE_SECONDS)).max(0.0);
        let left = progress(LIFE_MS - age_ms, FADE_MS);
        let edge = self.edge.lerp(0.9, airborne.powi(3)) * left;
        let centre = self.at(seconds) - Vec3::Y * self.edge * (1.0 - left) / 2.0;
        let lying = Quat::from_rotation_y(dice.between(0.0, TAU) * (1.0 - airborne));
        Cube::new(centre, edge, colour, tile::BLOCK).turned(lying * dice.tumble(TAU * airborne))
    }
}

/// Sparks that shoot from the corners of the mouth.
fn jets(site: Site, age_ms: u32, seed: u32, theme: Colour) -> impl Iterator<Item = Emitter> {
    site.corners().map(move |side| {
        let (corner, scale) = (site.corner(side), site.scale());
        Emitter {
            centre: corner + Vec3::Y * KERB.y,
            seconds: age_ms as f32 / 1000.0,
            life: 1.3,
            velocity: (corner.with_y(0.0).normalize() * vec3(2.5, 0.0, -0.5) + Vec3::Y * 5.0) * scale,
            scatter: 2.2 * scale,
            acceleration: Vec3::NEG_Y * 11.0 * scale,
            size: [0.06 * scale, 0.02 * scale],
            streak: 0.06,
            colours: [ACCENT, theme],
            glow: 2.4,
            births: Births::burst(1.5),
            seed: seed.wrapping_add(side as u32),
            ..Emitter::default()
        }
    })
}

/// Six arms of cubes, one for each colour, that wind up an emptied pit and out over the stage.
fn fountain(site: Site, age_ms: u32, appearance: Appearance) -> impl Iterator<Item = Cube> {
    const ARMS: u32 = 6;
    const CUBES_AN_ARM: u32 = 44;
    const FLIGHT_MS: u32 = 1500;
    /// The share of its flight that a cube spends in the shaft.
    const INSIDE: f32 = 0.55;
    (0..ARMS * CUBES_AN_ARM).filter_map(move |index| {
        let (arm, place) = (index / CUBES_AN_ARM, index % CUBES_AN_ARM);
        let born_ms = 150 + place * (FOUNTAIN_MS - FLIGHT_MS - 150) / CUBES_AN_ARM;
        let done = progress(age_ms.checked_sub(born_ms).filter(|&lived_ms| lived_ms < FLIGHT_MS)?, FLIGHT_MS);
        let (climbed, spread) = ((done / INSIDE).min(1.0), ((done - INSIDE) / (1.0 - INSIDE)).max(0.0));
        let way = Vec2::from_angle(TAU * arm as f32 / ARMS as f32 + 0.09 * place as f32 - 2.5 * done);
        let level = vec3(way.x, 0.0, way.y) * (site.extent * 0.43 + 4.0 * spread * site.scale());
        let height = (site.extent.y + 0.5) * climbed * (2.0 - climbed) + 4.0 * spread * (1.0 - spread);
        let edge = 0.24 * site.scale() * (8.0 * done).min(1.0) * (5.0 - 5.0 * done).min(1.0);
        let cube = Cube::new(level.with_y(height), edge, layer_colour(arm as usize, appearance), tile::BLOCK);
        Some(cube.turned(Dice::keyed([6, arm, place]).tumble(6.0 * done)).glowing(2.5 * GLOW))
    })
}
