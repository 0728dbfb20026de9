//! Motion in the pit, each effect a function of how long ago its event happened.
//!
//! None may hide a cell in play. Flying cubes are drawn further along their lines of sight than the whole stack, and
//! larger to match, and rings of light keep to the walls.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::{Eye, eye::point, shaft::Wall};
use crate::{
    render::picture::{Colour, Cube, Sheet},
    rules::pit::{Cell, Event, Lock, columns},
    world::{
        Appearance, PitView, Scatter, Viewport, ease_out,
        palette::{ACCENT, STONE, layer_colour, tile},
        progress,
        well::CELL_EDGE,
    },
};

const FLASH_MS: u32 = 200;
const NUDGE_MS: u32 = 220;
const STREAK_MS: u32 = 260;
const SINK_MS: u32 = 300;
const RING_MS: u32 = 650;
/// Nothing large may flash more than three times a second.
const RING_INTERVAL_MS: u32 = 340;
const BURST_MS: u32 = 1600;
const FOUNTAIN_MS: u32 = 3000;
const PETRIFY_MS: u32 = 1100;
/// Beyond this the oldest shards are left out, which leaves room for the fullest pit without growing any list.
const MAX_CUBES: usize = 2600;

pub struct Effects<'a> {
    view: PitView<'a>,
    appearance: Appearance,
    /// The latest lock and its age, if the stack has not changed since.
    last_lock: Option<(u32, Lock)>,
    /// The latest clear that lights the shaft.
    lit: Option<(u32, Lock)>,
    lost_ms: Option<u32>,
}

impl<'a> Effects<'a> {
    pub fn of(view: PitView<'a>, appearance: Appearance) -> Self {
        let changes_stack = |event: &Event| matches!(event, Event::Locked(_) | Event::Swept | Event::Rewound);
        let last_change = view.events().find(|(_, event)| changes_stack(event));
        let clears = view.locks().filter(|(_, lock)| lock.cleared != 0);
        let ages_before = clears.clone().skip(1).map(|(age_ms, _)| age_ms).chain([u32::MAX]);
        let spaced = clears.zip(ages_before).find(|((age_ms, _), before_ms)| before_ms - age_ms >= RING_INTERVAL_MS);
        Self {
            view,
            appearance,
            last_lock: last_change.and_then(|(age_ms, event)| Some((age_ms, event.lock()?))),
            lit: spaced.map(|(clear, _)| clear).filter(|_| !appearance.no_flashes),
            lost_ms: view
                .pit
                .ending()
                .map(|_| view.age(|event| matches!(event, Event::Ended(_))).unwrap_or(PETRIFY_MS)),
        }
    }

    pub fn is_lost(&self) -> bool {
        self.lost_ms.is_some()
    }

    fn moving_lock(&self) -> Option<(u32, Lock)> {
        self.last_lock.filter(|_| !self.appearance.reduced_motion)
    }

    /// By what share a hard drop has pushed the pit away.
    pub fn nudge(&self) -> f32 {
        let Some((age_ms, lock)) = self.moving_lock().filter(|(_, lock)| lock.hard_drop.is_some()) else { return 0.0 };
        let done = progress(age_ms, NUDGE_MS);
        (0.014 + 0.012 * f32::from(lock.lines())) * (PI * done.sqrt()).sin().max(0.0) * (1.0 - done)
    }

    /// Where the layer at `z` was before the latest clear, and how much of its way down is left.
    fn sinking(&self, z: usize) -> (usize, f32) {
        let Some((age_ms, lock)) = self.moving_lock() else { return (z, 0.0) };
        let before = (0..32).filter(|layer| lock.cleared >> layer & 1 == 0).nth(z).unwrap_or(z);
        (before, 1.0 - progress(age_ms, SINK_MS).powi(2))
    }

    /// How far above its place a layer is drawn.
    pub fn lift(&self, z: i8) -> f32 {
        let (before, left) = self.sinking(z as usize);
        (before - z as usize) as f32 * left
    }

    pub fn layer_colour(&self, z: usize) -> Colour {
        let (before, left) = self.sinking(z);
        layer_colour(z, self.appearance).mixed(layer_colour(before, self.appearance), left)
    }

    /// The colour and glow of the rim, which a ring of light sets off when it arrives.
    pub fn on_rim(&self, resting: Colour, glow: f32) -> (Colour, f32) {
        if let Some(age_ms) = self.lost_ms {
            return (resting.mixed(STONE.dimmed(0.7), progress(age_ms, PETRIFY_MS)), 0.0);
        }
        let Some((age_ms, lock)) = self.lit else { return (resting, glow) };
        let (colour, length_ms) = match lock.perfect {
            true => (ACCENT, FOUNTAIN_MS),
            false => (layer_colour(lock.cleared.ilog2() as usize, self.appearance), 2 * RING_MS),
        };
        let share = progress(age_ms, RING_MS / 2).min(2.0 - 2.0 * progress(age_ms, length_ms));
        (resting.mixed(colour, share), glow.max(0.9 * share))
    }

    /// A cube of the stack, flashing if it has just locked or turning to rubble if the game is lost.
    pub fn on_cell(&self, [x, y, z]: Cell, cube: Cube) -> Cube {
        if let Some(age_ms) = self.lost_ms {
            let depth = 1.0 - f32::from(z) / f32::from(self.view.pit.setup().size().height());
            let share = (progress(age_ms, PETRIFY_MS) * 4.0 - 3.0 * depth).clamp(0.0, 1.0);
            let mut scatter = Scatter::new([x, y, z].map(|at| at as u32));
            let colour = cube.colour.mixed(STONE.dimmed(scatter.between(0.6, 0.95)), 0.75 * share);
            let loose = if self.appearance.reduced_motion { 0.0 } else { share };
            let tilt = scatter.between(0.05, 0.25) * loose;
            return Cube::new(cube.centre, CELL_EDGE - 0.14 * loose, colour, cube.tile).turned(scatter.tumble(tilt));
        }
        let Some((age_ms, lock)) = self.last_lock.filter(|_| !self.appearance.no_flashes) else { return cube };
        let settled = |[x, y, z]: Cell| {
            (lock.cleared >> z & 1 == 0).then(|| [x, y, z - (lock.cleared & ((1 << z) - 1)).count_ones() as i8])
        };
        if age_ms >= FLASH_MS || !lock.pose.cells().any(|cell| settled(cell) == Some([x, y, z])) {
            return cube;
        }
        let share = 1.0 - progress(age_ms, FLASH_MS);
        Cube { colour: cube.colour.mixed(Colour::WHITE, 0.8 * share), ..cube }.glowing(share)
    }

    /// All that is between the walls and the stack.
    pub fn draw_behind(&self, viewport: &mut Viewport, eye: &Eye) {
        let length_ms = |lock: Lock| match lock {
            Lock { perfect: true, .. } => FOUNTAIN_MS,
            Lock { cleared: 1.., .. } => BURST_MS,
            _ => STREAK_MS,
        };
        let fresh = self.view.locks().filter(|&(age_ms, lock)| age_ms < length_ms(lock));
        if viewport.is_running
            && (fresh.clone().next().is_some() || self.lost_ms.is_some_and(|age_ms| age_ms < PETRIFY_MS))
        {
            viewport.redraw_in(0);
        }
        if let Some((age_ms, lock)) = self.lit {
            self.rings(&mut viewport.picture.sheets, eye, age_ms, lock);
        }
        for (age_ms, lock) in fresh.filter(|_| !self.appearance.reduced_motion) {
            self.burst(viewport, eye, age_ms, lock);
            if lock.perfect {
                self.fountain(viewport, eye, age_ms);
            }
        }
    }

    /// Light among the cubes: the trail of a hard drop, and the glare of a layer as it goes.
    pub fn draw_among(&self, viewport: &mut Viewport, eye: &Eye) {
        let sheets = &mut viewport.picture.sheets;
        if let Some((age_ms @ ..STREAK_MS, Lock { pose, hard_drop: Some(layers @ 1..), .. })) = self.moving_lock() {
            let left = 1.0 - progress(age_ms, STREAK_MS);
            for cell in pose.cells().filter(|&[x, y, z]| pose.cells().all(|other| other != [x, y, z + 1])) {
                for [x, y] in [[0.1, 0.1], [0.9, 0.1], [0.1, 0.9], [0.9, 0.9]] {
                    let foot = point(cell) + Vec3::new(x, y, 1.0);
                    let head = foot + Vec3::Z * f32::from(layers) * left;
                    let trail = eye.stroke([foot, head], 1.2, Colour::WHITE.faded(0.5 * left));
                    sheets.push(Sheet { top: Colour::WHITE.faded(0.0), ..trail });
                }
            }
        }
        if let Some((age_ms @ ..FLASH_MS, lock)) = self.lit {
            let left = 1.0 - progress(age_ms, FLASH_MS);
            let glare = Colour::WHITE.faded(0.6 * left * left);
            let top = Vec3::Z * (lock.cleared.ilog2() + 1) as f32;
            sheets.push(Sheet::new(top, Vec3::X * eye.extent.x, Vec3::Y * eye.extent.y, glare));
        }
    }

    /// Each cleared layer sends a ring of its colour up the walls. An emptied pit sends one of every colour.
    fn rings(&self, sheets: &mut Vec<Sheet>, eye: &Eye, age_ms: u32, lock: Lock) {
        let cleared = (0..32).filter(|z| lock.cleared >> z & 1 != 0).map(|z| (0, z, z as f32));
        let encores = (1..7).filter(|_| lock.perfect).map(|ring| (ring as u32 * RING_INTERVAL_MS, ring, 0.0));
        for (delay_ms, layer, start) in cleared.chain(encores) {
            let Some(age_ms @ ..RING_MS) = age_ms.checked_sub(delay_ms) else { continue };
            let (done, colour) = (progress(age_ms, RING_MS), layer_colour(layer, self.appearance));
            let risen = if self.appearance.reduced_motion { 0.0 } else { (eye.extent.z + 2.0) * done };
            let (head, opacity) = (start + 1.0 + risen, (2.5 - 2.5 * done).min(1.0));
            for wall in Wall::standing(eye) {
                sheets.push(wall.band(eye, [head - 3.0, head], [colour.faded(0.0), colour.faded(0.8 * opacity)]));
                let crest = colour.mixed(Colour::WHITE, 0.7).faded(opacity);
                sheets.push(wall.band(eye, [head - 0.3, head], [crest.faded(0.0), crest]));
            }
        }
    }

    /// The cubes of a cleared layer come loose, and are blown up the shaft and out over the stage with their splinters.
    fn burst(&self, viewport: &mut Viewport, eye: &Eye, age_ms: u32, lock: Lock) {
        let (tick, seconds, done) = (self.view.recent.now - age_ms, age_ms as f32 / 1000.0, progress(age_ms, BURST_MS));
        let heat = if self.appearance.no_flashes { 0.0 } else { 1.0 - progress(age_ms, 260) };
        let layers = (0..32).filter(|z| lock.cleared >> z & 1 != 0 && done < 1.0);
        let full = self.view.pit.stack().full_layer();
        for [x, y, z] in layers.flat_map(|z| columns(full).map(move |[x, y]| [x, y, z])) {
            let mut scatter = Scatter::new([tick, z as u32, (8 * y + x) as u32]);
            let colour = layer_colour(z as usize, self.appearance).mixed(Colour::WHITE, 0.75 * heat);
            let start = point([x, y, z]) + 0.5;
            for (edge, tile) in
                [(0.4 + 0.55 * (1.0 - done).powi(6), tile::BLOCK), (0.22, tile::PLAIN), (0.14, tile::PLAIN)]
            {
                let outwards =
                    ((start - eye.extent / 2.0) + scatter.direction() * 0.9).truncate().normalize_or(Vec2::X);
                let reach = outwards * eye.extent.truncate().max_element() * scatter.between(0.7, 1.7);
                let flight = reach.extend(eye.extent.z * scatter.between(0.5, 1.0)) * ease_out(done);
                let centre = start + flight - Vec3::Z * 4.0 * eye.aside * seconds * seconds;
                let spin = scatter.between(4.0, 11.0) * seconds;
                let size = edge * (eye.extent.x.max(eye.extent.y) / 5.0).min(1.0) * (3.0 - 3.0 * done).min(1.0);
                let glow = if tile == tile::PLAIN { 0.9 } else { 0.2 + 0.8 * heat };
                fly(viewport, eye, Cube::new(centre, size, colour, tile).turned(scatter.tumble(spin)).glowing(glow));
            }
        }
    }

    /// Six arms of cubes, one for each colour, that wind up out of an emptied pit.
    fn fountain(&self, viewport: &mut Viewport, eye: &Eye, age_ms: u32) {
        const ARMS: u32 = 6;
        const CUBES_AN_ARM: u32 = 44;
        const LIFE_MS: u32 = 1300;
        let width = eye.extent.truncate().max_element();
        for (arm, index) in (0..ARMS).flat_map(|arm| (0..CUBES_AN_ARM).map(move |index| (arm, index))) {
            let born_ms = 150 + index * (FOUNTAIN_MS - LIFE_MS - 150) / CUBES_AN_ARM;
            let Some(lived_ms @ ..LIFE_MS) = age_ms.checked_sub(born_ms) else { continue };
            let done = progress(lived_ms, LIFE_MS);
            let way = Vec2::from_angle(TAU * arm as f32 / ARMS as f32 + 0.09 * index as f32 - 1.5 * done);
            let centre =
                (eye.extent.truncate() / 2.0 + way * width * (0.12 + 1.3 * done * done)).extend(eye.extent.z * done);
            let size = 0.06 * width * (8.0 * done).min(1.0) * (4.0 - 4.0 * done).min(1.0);
            let cube = Cube::new(centre, size, layer_colour(arm as usize, self.appearance), tile::BLOCK);
            fly(viewport, eye, cube.turned(Scatter::new([6, arm, index]).tumble(6.0 * done)).glowing(0.6));
        }
    }
}

/// Draws a cube so that it looks the same, but is behind the whole stack.
fn fly(viewport: &mut Viewport, eye: &Eye, cube: Cube) {
    let distance = cube.centre.distance(eye.at);
    if distance > 4.0 && viewport.picture.interface_cubes.len() < MAX_CUBES {
        let factor = (1.3 * eye.furthest() + 0.5 * distance) / distance;
        let edge_thousandths = (f32::from(cube.edge_thousandths) * factor) as u16;
        viewport.picture.interface_cubes.push(Cube {
            centre: eye.at.lerp(cube.centre, factor),
            edge_thousandths,
            ..cube
        });
    }
}
