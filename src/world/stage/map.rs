//! The journey's map: the five worlds as isles on a ring, which turns to bring one to the front.
//!
//! The eye stays where it is, so every isle is seen from the side that it was sculpted for.

pub(super) mod isle;

use std::{f32::consts::TAU, sync::Arc};

use isle::{REACH, road};

use super::{accents, generator, prelude::*};
use crate::{
    render::picture::{Model, Placed, Scenery},
    world::{
        Place, Rect, Viewport,
        camera::Angle,
        palette::{ACCENT, MEDALS, NIGHT, tile},
        well::CELL_EDGE,
    },
};

const ANGLE: Angle = Angle { yaw: 0.0, pitch: 0.4, distance: Some(74.0), is_shifted: false };
/// The front isle, with room above it for those behind.
const FRAMED: [Vec3; 2] = [vec3(-27.0, -13.0, 0.0), vec3(27.0, 29.0, 0.0)];
/// How far the ring reaches to either side, and how far its back lies above and behind its front.
const RING: Vec3 = vec3(39.0, 1.0, -140.0);
const FAR_SCALE: f32 = 0.72;
/// What is left of a landmark's light until its step has a medal.
const UNLIT: f32 = 0.03;
const PAD_HEIGHT: f32 = 0.75;
const MEDAL_HEIGHT: f32 = 3.0;
const STONES_A_LINK: u32 = 16;

/// A step on the map.
#[derive(Clone, Copy)]
pub struct Stop {
    pub place: Place,
    /// Among those of its isle, from 0, and how many there are.
    pub index: usize,
    pub count: usize,
    pub is_open: bool,
    /// From 0 for bronze.
    pub medal: Option<usize>,
    /// From 0 to 1 while a new medal's light comes on.
    pub lit: f32,
}

impl Stop {
    fn along(self) -> f32 {
        self.index as f32 / (self.count - 1).max(1) as f32
    }

    /// Where it is in the world, with the ring at `turn`.
    pub fn position(self, turn: f32) -> Vec3 {
        isle_pose(self.place, turn).joint(road(self.along())).at
    }
}

pub struct Map {
    isles: [Isle; Place::ALL.len()],
    /// Closed, open, and with each medal.
    pads: [Figure; 2 + MEDALS.len()],
    medals: [Figure; MEDALS.len()],
    pub(super) models: Vec<Arc<Model>>,
}

impl Map {
    pub(super) fn build() -> Self {
        let [bronze, silver, gold] = MEDALS.map(|colour| Paint { colour, finish: Finish::Neon }.shaded(0.8));
        let isles = Place::ALL.map(|place| (generator(place).isle)());
        let pads = [Paint::matte(0x2c3044), Paint::lit(0xffffff), bronze, silver, gold].map(pad);
        let medals = MEDALS.map(medal);
        let of_isles = isles.iter().flat_map(|isle| isle.sights.iter().map(|sight| &sight.0).chain([&isle.ground]));
        let models = of_isles.chain(&pads).chain(&medals).map(|figure| Arc::clone(&figure.model)).collect();
        Self { isles, pads, medals, models }
    }

    fn place(&self, scenery: &mut Scenery, stops: &[Stop], turn: f32, is_low_tier: bool) {
        for (isle, place) in self.isles.iter().zip(Place::ALL) {
            let (pose, own) = (isle_pose(place, turn), || stops.iter().filter(move |stop| stop.place == place));
            let put = |scenery: &mut Scenery, figure: &Figure, at: Pose, lit: f32| {
                scenery.still.push(Placed { glow: UNLIT + (1.0 - UNLIT) * lit, ..at.place(figure, pose.transform()) });
            };
            let lit_share = own().map(|stop| stop.lit / stop.count as f32).sum();
            put(scenery, &isle.ground, Pose::at(Vec3::ZERO), lit_share);
            for (figure, at, along) in &isle.sights {
                let nearest = own().min_by(|a, b| (a.along() - along).abs().total_cmp(&(b.along() - along).abs()));
                put(scenery, figure, *at, nearest.map_or(0.0, |stop| stop.lit));
            }
            for stop in own() {
                let foot = road(stop.along());
                let pad = stop.medal.map_or(usize::from(stop.is_open), |medal| 2 + medal);
                put(scenery, &self.pads[pad], Pose::at(foot), 1.0);
                let Some(medal) = stop.medal.filter(|_| stop.lit > 0.0) else { continue };
                let at = Pose::at(foot + Vec3::Y * MEDAL_HEIGHT).sized(stop.lit);
                if is_low_tier {
                    put(scenery, &self.medals[medal], at, 1.0);
                } else {
                    let swung = at.yawed(0.5 * (1.4 * scenery.seconds + stop.index as f32).sin());
                    scenery.moving.push(swung.place(&self.medals[medal], pose.transform()));
                }
                if !is_low_tier && pose.at.z > -REACH.z {
                    let colour = MEDALS[medal].light(1.2 * stop.lit);
                    let _ =
                        scenery.lamps.try_push(Lamp { position: pose.joint(at.at + Vec3::Z).at, reach: 9.0, colour });
                }
            }
        }
    }
}

/// `turn` counts isles: at 2, the third is in front.
fn isle_pose(place: Place, turn: f32) -> Pose {
    let angle = TAU * (f32::from(place as u8) - turn) / Place::ALL.len() as f32;
    let back = (1.0 - angle.cos()) / 2.0;
    Pose::at(vec3(angle.sin(), back, back) * RING).sized(1.0 - (1.0 - FAR_SCALE) * smooth(0.0, 0.3, back))
}

/// Draws it as large as fits in `room`. `selected` is one of `stops`, and its world is built meanwhile.
pub fn draw(viewport: &mut Viewport, room: Rect, stops: &[Stop], selected: Stop, turn: f32, last_input_ms: u64) {
    viewport.aim(ANGLE, FRAMED, room);
    viewport.picture.background = NIGHT;
    let (now_ms, moves, stages) = (viewport.now_ms, !viewport.appearance.reduced_motion, &mut *viewport.stages);
    let clock = stages.menu_clock.read(now_ms, last_input_ms, None);
    stages.library.prepare_map(selected.is_open.then_some(selected.place));
    let Some(faded_in) = stages.fade_in(now_ms, stages.library.map.is_some()) else { return };
    let (scenery, seconds) = (&mut viewport.picture.scenery, if moves { clock.seconds } else { 0.0 });
    (scenery.camera, scenery.seconds, scenery.look) = (Some(viewport.lens.scenery_camera), seconds, look(turn));
    (scenery.mood.veil, scenery.mood.veil_colour) = (1.0 - faded_in * faded_in, NIGHT.light(1.0));
    stages.library.map.iter().for_each(|map| map.place(scenery, stops, turn, stages.library.is_low_tier()));
    links(scenery, stops, turn);
    if moves {
        let of_front = || stops.iter().filter(|stop| stop.place == selected.place);
        let lit = of_front().filter(|stop| stop.medal.is_some());
        scenery.emitters.extend(lit.map(|stop| motes(*stop, turn, seconds)));
        scenery.emitters.iter_mut().for_each(|emitter| emitter.count = stages.particles(emitter.count));
    }
    pointer(viewport, selected, turn, seconds);
    if faded_in < 1.0 || moves && clock.is_running {
        viewport.redraw_in(0);
    }
}

/// Whether the ring may be seen turning. The lowest tier reuses one image of it, and so cuts.
pub fn glides(stages: &super::Stages) -> bool {
    !stages.library.is_low_tier()
}

/// Stepping stones from the end of each isle's road to the start of the next, once that is open.
fn links(scenery: &mut Scenery, stops: &[Stop], turn: f32) {
    for pair in stops.windows(2).filter(|pair| pair[0].place != pair[1].place && pair[1].is_open) {
        let [from, to] = [(pair[0], 1.0), (pair[1], -1.0)]
            .map(|(stop, side)| isle_pose(stop.place, turn).joint(road(stop.along()).with_x(side * REACH.x)).at);
        for share in (1..STONES_A_LINK).map(|stone| stone as f32 / STONES_A_LINK as f32) {
            let at = from.lerp(to, share) + Vec3::Y * 14.0 * share * (1.0 - share);
            let colour = accents(pair[0].place)[0].mixed(accents(pair[1].place)[0], share);
            scenery.cubes.push(Cube::new(at, 0.8, colour, tile::PLAIN).glowing(0.3));
        }
    }
}

/// A T that points down at the selected step.
fn pointer(viewport: &mut Viewport, stop: Stop, turn: f32, seconds: f32) {
    const EDGE: f32 = 1.1;
    let clearance = if stop.medal.is_some() { MEDAL_HEIGHT + 3.2 } else { PAD_HEIGHT + 2.2 };
    let tip = stop.position(turn) + Vec3::Y * (clearance + 0.35 * (4.0 * seconds).sin());
    let cubes = [Vec3::ZERO, vec3(-1.0, 1.0, 0.0), Vec3::Y, vec3(1.0, 1.0, 0.0)]
        .map(|cell| Cube::new(tip + cell * EDGE, EDGE * CELL_EDGE, ACCENT, tile::BLOCK).glowing(0.5));
    viewport.picture.interface_cubes.extend(cubes);
}

/// Sparks over a step with a medal, which burst as it is lit.
fn motes(stop: Stop, turn: f32, seconds: f32) -> Emitter {
    let colours = [MEDALS[stop.medal.unwrap_or(0)], accents(stop.place)[0]];
    let common = Emitter { centre: stop.position(turn), colours, seed: stop.index as u32, ..bursts::sparks() };
    if stop.lit < 1.0 {
        let centre = common.centre + Vec3::Y * MEDAL_HEIGHT;
        return Emitter { centre, seconds: 2.2 * stop.lit, scatter: 22.0, drag: 2.4, count: 900, ..common };
    }
    let (half_size, velocity) = (vec3(1.6, 0.0, 1.6), Vec3::Y * 2.2);
    Emitter { seconds, half_size, velocity, size: [0.16, 0.06], births: Births::STREAM, count: 20, ..common }
}

fn pad(ring: Paint) -> Figure {
    let mut grid = Grid::new(vec3(-2.5, 0.0, -2.5), vec3(2.5, 1.0, 2.5), 0.25);
    grid.cylinder(Vec3::ZERO, 2.3, 0.25, Paint::matte(0x3c4158));
    grid.cylinder(Vec3::ZERO, 2.0, PAD_HEIGHT, ring);
    grid.cylinder(Vec3::Y * (PAD_HEIGHT - 0.25), 1.5, 0.25, Paint::gloss(0x1c2034));
    grid.finish()
}

fn medal(colour: Colour) -> Figure {
    const STAR: [&str; 7] = ["...#...", "...#...", "#######", ".#####.", "..###..", ".##.##.", ".#...#."];
    let (mut grid, face) = (Grid::centred(Vec3::splat(2.0), 0.25), Paint { colour, finish: Finish::Luminous });
    grid.wheel(Vec3::ZERO, [0.0, 1.75], 0.5, |_, out| Some(if out > 1.4 { face } else { face.shaded(0.6) }));
    grid.sprite(
        vec3(-0.875, -0.8, -0.5),
        vec3(0.25, 0.25, 1.0),
        &STAR,
        &[('#', Paint { finish: Finish::Lit, ..face })],
    );
    grid.finish()
}

/// A night sky, whose nebula takes the colours of the world in front.
fn look(turn: f32) -> Look {
    const NEBULAE: [[u32; 2]; Place::ALL.len()] =
        [[0x9c2890, 0x182c88], [0x10a098, 0x0c3880], [0xc04818, 0x501028], [0xd06888, 0x403898], [0x7038c0, 0x0c4890]];
    let of = |world: f32, part: usize| Colour::hex(NEBULAE[world as usize % NEBULAE.len()][part]);
    let [lit, shaded] = [0, 1].map(|part| of(turn, part).mixed(of(turn + 1.0, part), turn.fract()));
    Look {
        lighting: Lighting {
            key: Light { direction: vec3(-0.55, 0.7, 0.5), colour: light(0xd8e0ff, 1.25) },
            fill: Light { direction: vec3(0.8, 0.0, 0.6), colour: lit.light(0.45) },
            above: light(0x5060b0, 0.4),
            below: lit.light(0.4),
        },
        shadow_centre: vec3(0.0, 0.0, -10.0),
        shadow_radius: 50.0,
        haze: Haze { start: 95.0, density: 0.003, ..Haze::default() },
        sky: Sky {
            zenith: NIGHT.light(1.0),
            horizon: shaded.light(0.3),
            nadir: NIGHT.light(1.0),
            horizon_width: 0.35,
            stars: 0.25,
            clouds: Clouds { cover: 0.55, lit: lit.light(0.3), shaded: shaded.light(0.5), drift: 0.002, nebula: 1.0 },
            ..Sky::default()
        },
        exposure: 0.9,
        bloom: 0.9,
        ..Look::default()
    }
}
