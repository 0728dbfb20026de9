//! Motion in the pit, each effect a function of how long ago its event happened.
//!
//! None may hide a cell in play, so rings of light keep to the walls. The cubes that fly out are in `debris`.

use glam::Vec3;

use super::{Eye, eye::point, walls::Wall};
use crate::{
    render::picture::{Colour, Cube, Sheet},
    rules::pit::{Cell, Event, Lock},
    world::{
        Appearance, Dice, PitView, Viewport,
        motion::{FLASH_INTERVAL_MS, PETRIFY_MS, Rubble, flashes, recoil, whitened},
        palette::{ACCENT, STONE, layer_colour},
        progress,
    },
};

const FLASH_MS: u32 = 200;
const NUDGE_MS: u32 = 220;
const STREAK_MS: u32 = 260;
const SINK_MS: u32 = 300;
const RING_MS: u32 = 650;

/// How long an emptied pit is celebrated.
const ENCORE_MS: u32 = 3000;
const RUBBLE: Rubble = Rubble { greying: 0.75, max_tilt: 0.25 };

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
        Self {
            view,
            appearance,
            last_lock: last_change.and_then(|(age_ms, event)| Some((age_ms, event.lock()?))),
            lit: if appearance.no_flashes { None } else { flashes(view.clears()).next() },
            lost_ms: view.pit.ending().map(|_| view.ended_ms().unwrap_or(PETRIFY_MS)),
        }
    }

    pub fn is_lost(&self) -> bool {
        self.lost_ms.is_some()
    }

    fn moving_lock(&self) -> Option<(u32, Lock)> {
        self.last_lock.filter(|_| !self.appearance.reduced_motion)
    }

    /// How far a hard drop has pushed the floor and the stack down.
    pub fn nudge(&self) -> f32 {
        let Some((age_ms, lock)) = self.moving_lock().filter(|(_, lock)| lock.hard_drop.is_some()) else { return 0.0 };
        recoil(0.25 + 0.1 * f32::from(lock.lines()), progress(age_ms, NUDGE_MS))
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
        (before - z as usize) as f32 * left - self.nudge()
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
            true => (ACCENT, ENCORE_MS),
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
            return RUBBLE.of(cube, share, Dice::keyed([x, y, z].map(|at| at as u32)), self.appearance);
        }
        let Some((age_ms, lock)) = self.last_lock.filter(|_| !self.appearance.no_flashes) else { return cube };
        let settled = |[x, y, z]: Cell| {
            (lock.cleared >> z & 1 == 0).then(|| [x, y, z - (lock.cleared & ((1 << z) - 1)).count_ones() as i8])
        };
        if age_ms >= FLASH_MS || !lock.pose.cells().any(|cell| settled(cell) == Some([x, y, z])) {
            return cube;
        }
        whitened(cube, 1.0 - progress(age_ms, FLASH_MS))
    }

    /// All that is between the walls and the stack.
    pub fn draw_behind(&self, viewport: &mut Viewport, eye: &Eye) {
        let length_ms = |lock: Lock| match lock {
            Lock { perfect: true, .. } => ENCORE_MS,
            Lock { cleared: 1.., .. } => 2 * RING_MS,
            _ => STREAK_MS,
        };
        let is_fresh = self.view.locks().any(|(age_ms, lock)| age_ms < length_ms(lock));
        viewport.redraw_while(is_fresh || self.lost_ms.is_some_and(|age_ms| age_ms < PETRIFY_MS));
        if let Some((age_ms, lock)) = self.lit {
            self.rings(&mut viewport.picture.sheets, eye, age_ms, lock);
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
        let encores = (1..7).filter(|_| lock.perfect).map(|ring| (ring as u32 * FLASH_INTERVAL_MS, ring, 0.0));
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
}
