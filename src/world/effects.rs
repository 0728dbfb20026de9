//! Motion in a well, each effect a function of how long ago its event happened.
//!
//! None may hide a cell that is in play. Sheets of light stay behind the stack, and flying cubes are scenery.

mod debris;
pub(super) mod feats;

use std::ptr;

use debris::DEBRIS_MS;
use feats::{CELEBRATION_MS, FEAT_MS};
use glam::Vec3;

use super::{
    Appearance, Dice, Viewport, ease_out,
    motion::{PETRIFY_MS, Rubble, flashes, recoil, whitened},
    palette::{self, ACCENT, SPIN, STONE},
    progress,
    stage::Moment,
    well::{SHOWN_ROWS, Well},
};
use crate::{
    render::picture::{Colour, Cube, Lamp, Sheet},
    rules::well::{Ending, Event, Lock, WIDTH},
};

const FLASH_MS: u32 = 170;
/// How long cleared cubes glow white.
const HEAT_MS: u32 = 300;
const NUDGE_MS: u32 = 200;
const STREAK_MS: u32 = 280;
const BEAM_MS: u32 = 380;

/// The most feats that show at once, so that the scenery's lists never grow.
const MAX_FEATS: usize = 3;
const LEVEL_UP_MS: u32 = 800;
const RUBBLE: Rubble = Rubble { greying: 0.88, max_tilt: 0.3 };
/// Behind every cell.
const BEHIND_CELLS: Vec3 = Vec3::new(0.0, 0.0, -0.49);

pub struct Effects<'a> {
    well: Well<'a>,
    appearance: Appearance,
    /// The age of the latest lock, if the stack has not changed since.
    last_lock: Option<(u32, &'a Lock)>,
    /// The latest clear that came long enough after the one before to flash.
    flash: Option<(u32, &'a Lock)>,
    level_up_ms: Option<u32>,
    ending: Option<(u32, Ending)>,
}

impl<'a> Effects<'a> {
    pub fn of(well: Well<'a>, appearance: Appearance) -> Self {
        let changes_stack = |event: &Event| !matches!(event, Event::Go | Event::LevelUp | Event::Ended(_));
        let last_change = well.view.events().map(|(_, event)| event).find(|event| changes_stack(event));
        let last_lock = if let Some(Event::Locked(_)) = last_change { well.view.locks().next() } else { None };
        let ended_ms = well.view.ended_ms().unwrap_or(CELEBRATION_MS);
        Self {
            well,
            appearance,
            last_lock,
            flash: flashes(well.view.clears()).next(),
            level_up_ms: well.view.age(|event| *event == Event::LevelUp).filter(|&age_ms| age_ms < LEVEL_UP_MS),
            ending: well.game().ending().map(|ending| (ended_ms, ending)),
        }
    }

    /// The clear that is lighting its rows.
    fn beam(&self) -> Option<(u32, &'a Lock)> {
        self.flash.filter(|&(age_ms, _)| age_ms < BEAM_MS && !self.appearance.no_flashes)
    }

    fn has_flashed(&self, lock: &Lock) -> bool {
        !self.appearance.no_flashes
            && lock.clear.lines > 0
            && flashes(self.well.view.clears()).any(|(_, it)| ptr::eq(it, lock))
    }

    /// How far a hard drop has pushed the stack down.
    pub fn nudge(&self) -> f32 {
        let drop = self.well.view.locks().find(|(_, lock)| lock.hard_drop.is_some());
        let Some((age_ms, lock)) = drop.filter(|_| !self.appearance.reduced_motion) else { return 0.0 };
        -recoil(0.11 + 0.03 * f32::from(lock.clear.lines.min(4)), progress(age_ms, NUDGE_MS))
    }

    /// The colour of the strip of light, `y` cells above the floor of the well.
    pub fn on_frame(&self, y: f32, resting: Colour) -> Colour {
        let (lit, share) = match (self.ending, self.beam(), self.level_up_ms) {
            (Some((age_ms, Ending::Finished)), ..) => {
                let risen = (progress(age_ms, PETRIFY_MS) * 26.0 - y - 1.0).clamp(0.0, 4.0) / 4.0;
                return resting.mixed(ACCENT, risen);
            }
            (Some((age_ms, _)), ..) => return resting.mixed(STONE.dimmed(0.7), petrified(age_ms, y)),
            (_, Some((age_ms, lock)), _) if lock.rows.iter().any(|&(row, _)| f32::from(row) == y.floor()) => {
                (Colour::WHITE, 1.0 - progress(age_ms, BEAM_MS))
            }
            (.., Some(age_ms)) if !self.appearance.no_flashes => {
                (ACCENT, 1.0 - (progress(age_ms, LEVEL_UP_MS) * 30.0 - 5.0 - y).abs().min(4.0) / 4.0)
            }
            _ => return resting,
        };
        resting.mixed(lit, share)
    }

    /// A cell of the stack, flashing if it has just locked or turning to rubble if the game is lost.
    pub fn on_cell(&self, x: usize, y: usize, cube: Cube) -> Cube {
        if let Some((age_ms, _)) = self.ending.filter(|(_, ending)| *ending != Ending::Finished) {
            return RUBBLE.of(cube, petrified(age_ms, y as f32), Dice::keyed([3, x as u32, y as u32]), self.appearance);
        }
        match self.last_lock.filter(|(age_ms, _)| *age_ms < FLASH_MS && !self.appearance.no_flashes) {
            Some((age_ms, lock)) if settled_cells(lock).any(|cell| cell == (x, y)) => {
                whitened(cube, 1.0 - progress(age_ms, FLASH_MS))
            }
            _ => cube,
        }
    }

    pub fn draw(&self, viewport: &mut Viewport) {
        let moves = !self.appearance.reduced_motion;
        let mut later_rows = 0;
        for (age_ms, lock) in self.well.view.locks().take_while(|(age_ms, _)| moves && *age_ms < DEBRIS_MS) {
            self.streak(viewport, age_ms, lock);
            let heat = if self.has_flashed(lock) { 1.0 - progress(age_ms, HEAT_MS) } else { 0.0 };
            debris::of_clear(viewport, self.well, age_ms, lock, heat, later_rows);
            later_rows += u32::from(lock.clear.lines);
        }
        self.lamp(viewport);
        // The flat camera leaves the inside of the well calm.
        if moves && !viewport.lens.is_parallel() {
            self.celebrate(viewport);
        }
        if let Some((age_ms, lock)) = self.beam() {
            self.light_rows(viewport, age_ms, lock);
        }
        if let Some((age_ms, Ending::Finished)) = self.ending.filter(|_| moves) {
            feats::win(viewport, self.well, age_ms);
        }
        let length_ms = |lock: &Lock| if lock.clear.lines > 0 { DEBRIS_MS } else { STREAK_MS };
        let is_moving = self.well.view.locks().any(|(age_ms, lock)| age_ms < length_ms(lock))
            || self.level_up_ms.is_some()
            || self.ending.is_some_and(|(age_ms, ending)| {
                age_ms < if ending == Ending::Finished { CELEBRATION_MS } else { PETRIFY_MS }
            });
        viewport.redraw_while(is_moving);
    }

    /// A lamp at the rows of the latest clear that flashed.
    fn lamp(&self, viewport: &mut Viewport) {
        let lit = self.flash.filter(|&(age_ms, _)| age_ms < FEAT_MS && !self.appearance.no_flashes);
        let Some((age_ms, lock)) = lit else { return };
        let Some(&(row, _)) = lock.rows.first() else { return };
        let colour = match Moment::of(lock.clear) {
            Moment::Clear => Colour::WHITE,
            Moment::Spin => SPIN,
            _ => ACCENT,
        };
        let strength = (1.5 + lock.rows.len() as f32) * (1.0 - progress(age_ms, FEAT_MS)).powi(3);
        let position = self.well.at(4.5, row.into()) + Vec3::new(0.0, 1.0, 3.5);
        // When there are too many, the stage's own come first.
        let _ = viewport.picture.scenery.lamps.try_push(Lamp { position, reach: 22.0, colour: colour.light(strength) });
    }

    /// Each feat plays to its end, whatever is cleared next.
    fn celebrate(&self, viewport: &mut Viewport) {
        let fresh = self.well.view.clears().take_while(|&(age_ms, _)| age_ms < FEAT_MS);
        for (age_ms, lock) in fresh.filter(|(_, lock)| Moment::of(lock.clear) != Moment::Clear).take(MAX_FEATS) {
            if Moment::of(lock.clear) == Moment::Spin {
                feats::spin(viewport, self.well, age_ms, lock);
            } else {
                feats::four_lines(viewport, self.well, age_ms);
                if self.has_flashed(lock) {
                    feats::rising_light(viewport, self.well, age_ms, lock);
                }
            }
        }
    }

    /// A trail of light over each column that a hard drop fell through.
    fn streak(&self, viewport: &mut Viewport, age_ms: u32, lock: &Lock) {
        let Some(rows) = lock.hard_drop.filter(|&rows| rows > 0 && age_ms < STREAK_MS) else { return };
        let left = 1.0 - progress(age_ms, STREAK_MS);
        let colour = palette::piece_colour(lock.placement.piece, self.appearance).faded(0.4 * left * left);
        let cells = lock.placement.cells();
        for &(x, y) in cells.iter().filter(|&&(x, y)| !cells.contains(&(x, y + 1))) {
            let origin =
                self.well.at(f32::from(x) - 0.5, f32::from(y) + 0.5 - f32::from(lock.clear.lines)) + BEHIND_CELLS;
            let trail = Sheet::new(origin, Vec3::X, Vec3::Y * f32::from(rows) * (0.3 + 0.7 * left), colour);
            viewport.picture.sheets.push(Sheet { top: colour.faded(0.0), softness: [120, 0], ..trail });
        }
    }

    /// A beam along each cleared row that shoots out through the walls.
    fn light_rows(&self, viewport: &mut Viewport, age_ms: u32, lock: &Lock) {
        let done = progress(age_ms, BEAM_MS);
        let length = WIDTH as f32 + (16.0 + 8.0 * lock.rows.len() as f32) * ease_out(done);
        // It narrows more than it fades, since faint white light would look like smoke.
        let thickness = 1.3 * (1.0 - done).powi(2);
        let tint = if lock.rows.is_full() { ACCENT } else { Colour::hex(0x58c8ff) };
        let colour = Colour::WHITE.mixed(tint, 2.0 * done).faded(2.0 - 2.0 * done);
        for &(row, _) in &lock.rows {
            let origin = self.well.at(4.5 - length / 2.0, f32::from(row) - thickness / 2.0) + BEHIND_CELLS;
            let beam = Sheet::new(origin, Vec3::X * length, Vec3::Y * thickness, colour);
            viewport.picture.sheets.push(Sheet { softness: [255; 2], ..beam });
        }
    }
}

/// Where a locked piece's cells are once the rows that it completed have gone.
fn settled_cells(lock: &Lock) -> impl Iterator<Item = (usize, usize)> {
    let cleared = || lock.rows.iter().map(|&(row, _)| row as i8);
    let kept = lock.placement.cells().into_iter().filter(move |&(_, y)| cleared().all(|row| row != y));
    kept.map(move |(x, y)| (x as usize, y as usize - cleared().filter(|&row| row < y).count()))
}

/// How far a lost game has turned row `y` to stone. It starts at the top.
fn petrified(age_ms: u32, y: f32) -> f32 {
    ((progress(age_ms, PETRIFY_MS) * (SHOWN_ROWS as f32 + 4.0) - (SHOWN_ROWS as f32 - 1.0 - y)) / 4.0).clamp(0.0, 1.0)
}
