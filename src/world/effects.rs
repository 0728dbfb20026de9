//! Motion in a well, each effect a function of how long ago its event happened.
//!
//! None may hide a cell that is in play. Sheets of light and flying cubes all stay behind the plane of the stack.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::{
    Scatter, ease_out, progress,
    well::{CELL_EDGE, SHOWN_ROWS, Well},
};
use crate::{
    render::picture::{Colour, Cube, Sheet},
    rules::well::{Ending, Event, Lock, Piece, VISIBLE_ROWS, WIDTH},
    world::{
        Appearance, Viewport,
        palette::{self, ACCENT, STONE, tile},
    },
};

const FLASH_MS: u32 = 170;
const NUDGE_MS: u32 = 200;
const STREAK_MS: u32 = 280;
const BEAM_MS: u32 = 380;
/// Nothing large may flash more than three times a second.
const BEAM_INTERVAL_MS: u32 = 340;
const BURST_MS: u32 = 1400;
const LEVEL_UP_MS: u32 = 800;
const PETRIFY_MS: u32 = 1100;
const ROCKETS: u32 = 11;
const ROCKET_INTERVAL_MS: u32 = 290;
const SPARKS_MS: u32 = 1500;
const CELEBRATION_MS: u32 = ROCKETS * ROCKET_INTERVAL_MS + SPARKS_MS;
/// Behind every cell.
const BEHIND_CELLS: Vec3 = Vec3::new(0.0, 0.0, -0.49);
/// Clear of the stack's back face, however a flying cube is turned.
pub const FLYING_Z: f32 = -0.95;
/// Beyond this the oldest shards are left out, which leaves room for a second well without growing any list.
const MAX_CUBES: usize = 3000;

pub struct Effects<'a> {
    well: Well<'a>,
    appearance: Appearance,
    /// The age of the latest lock, if the stack has not changed since.
    last_lock: Option<(u32, &'a Lock)>,
    /// The latest clear that lights its rows.
    beam: Option<(u32, &'a Lock)>,
    level_up_ms: Option<u32>,
    ending: Option<(u32, Ending)>,
}

impl<'a> Effects<'a> {
    pub fn of(well: Well<'a>, appearance: Appearance) -> Self {
        let recent = well.view.recent;
        let changes_stack = |event: &Event| !matches!(event, Event::Go | Event::LevelUp | Event::Ended(_));
        let last_lock = well.view.events().find(|(_, event)| changes_stack(event)).and_then(|(tick, event)| {
            if let Event::Locked(lock) = event { Some((recent.now - tick, lock)) } else { None }
        });
        let clears = || locks(well).filter(|(_, lock)| lock.clear.lines > 0);
        let ages_before = clears().skip(1).map(|(age_ms, _)| age_ms).chain([u32::MAX]);
        let beam = clears().zip(ages_before).find(|((age_ms, _), before_ms)| before_ms - age_ms >= BEAM_INTERVAL_MS);
        let ended_ms = well.view.age(|event| matches!(event, Event::Ended(_))).unwrap_or(CELEBRATION_MS);
        Self {
            well,
            appearance,
            last_lock,
            beam: beam.map(|(clear, _)| clear).filter(|(age_ms, _)| *age_ms < BEAM_MS && !appearance.no_flashes),
            level_up_ms: well.view.age(|event| *event == Event::LevelUp).filter(|&age_ms| age_ms < LEVEL_UP_MS),
            ending: well.game().ending().map(|ending| (ended_ms, ending)),
        }
    }

    /// How far a hard drop has pushed the well down.
    pub fn nudge(&self) -> f32 {
        let drop = locks(self.well).find(|(_, lock)| lock.hard_drop.is_some());
        let Some((age_ms, lock)) = drop.filter(|_| !self.appearance.reduced_motion) else { return 0.0 };
        let done = progress(age_ms, NUDGE_MS);
        -(0.13 + 0.05 * f32::from(lock.clear.lines.min(4))) * (PI * done.sqrt()).sin().max(0.0) * (1.0 - done)
    }

    /// The colour and glow of the frame, `y` cells above the floor of the well.
    pub fn on_frame(&self, y: f32, resting: Colour) -> (Colour, f32) {
        let (lit, share) = match (self.ending, self.beam, self.level_up_ms) {
            (Some((age_ms, Ending::Finished)), ..) => {
                let risen = (progress(age_ms, PETRIFY_MS) * 26.0 - y - 1.0).clamp(0.0, 4.0) / 4.0;
                return (resting.mixed(ACCENT, risen), 0.35 * risen);
            }
            (Some((age_ms, _)), ..) => return (resting.mixed(STONE.dimmed(0.7), petrified(age_ms, y)), 0.0),
            (_, Some((age_ms, lock)), _) if lock.rows.iter().any(|&(row, _)| f32::from(row) == y.floor()) => {
                (Colour::WHITE, 1.0 - progress(age_ms, BEAM_MS))
            }
            (.., Some(age_ms)) if !self.appearance.no_flashes => {
                (ACCENT, 1.0 - (progress(age_ms, LEVEL_UP_MS) * 30.0 - 5.0 - y).abs().min(4.0) / 4.0)
            }
            _ => return (resting, 0.0),
        };
        (resting.mixed(lit, share), share)
    }

    /// A cell of the stack, flashing if it has just locked or turning to rubble if the game is lost.
    pub fn on_cell(&self, x: usize, y: usize, cube: Cube) -> Cube {
        if let Some((age_ms, _)) = self.ending.filter(|(_, ending)| *ending != Ending::Finished) {
            let share = petrified(age_ms, y as f32);
            let mut scatter = Scatter::new([3, x as u32, y as u32]);
            let colour = cube.colour.mixed(STONE.dimmed(scatter.between(0.6, 0.95)), 0.88 * share);
            let loose = if self.appearance.reduced_motion { 0.0 } else { share };
            let tilt = scatter.between(0.05, 0.3) * loose;
            return Cube::new(cube.centre, CELL_EDGE - 0.14 * loose, colour, cube.tile).turned(scatter.tumble(tilt));
        }
        match self.last_lock.filter(|(age_ms, _)| *age_ms < FLASH_MS && !self.appearance.no_flashes) {
            Some((age_ms, lock)) if settled_cells(lock).any(|cell| cell == (x, y)) => {
                let share = 1.0 - progress(age_ms, FLASH_MS);
                Cube { colour: cube.colour.mixed(Colour::WHITE, 0.8 * share), ..cube }.glowing(share)
            }
            _ => cube,
        }
    }

    pub fn draw(&self, viewport: &mut Viewport) {
        let moves = !self.appearance.reduced_motion;
        for (age_ms, lock) in locks(self.well).take_while(|(age_ms, _)| moves && *age_ms < BURST_MS) {
            self.streak(viewport, age_ms, lock);
            self.burst(viewport, age_ms, lock);
        }
        if let Some((age_ms, lock)) = self.beam {
            self.light_rows(viewport, age_ms, lock);
        }
        if let Some((age_ms, Ending::Finished)) = self.ending.filter(|_| moves) {
            self.fireworks(viewport, age_ms);
        }
        let length_ms = |lock: &Lock| if lock.clear.lines > 0 { BURST_MS } else { STREAK_MS };
        let is_moving = locks(self.well).any(|(age_ms, lock)| age_ms < length_ms(lock))
            || self.level_up_ms.is_some()
            || self.ending.is_some_and(|(age_ms, ending)| {
                age_ms < if ending == Ending::Finished { CELEBRATION_MS } else { PETRIFY_MS }
            });
        if is_moving && viewport.is_running {
            viewport.redraw_in(0);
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

    /// Each cleared cell breaks into small cubes, which are thrown up and outwards and bounce on the floor.
    fn burst(&self, viewport: &mut Viewport, age_ms: u32, lock: &Lock) {
        const GRAVITY: f32 = 46.0;
        let tick = self.well.view.recent.now - age_ms;
        let (seconds, power) = (age_ms as f32 / 1000.0, 0.85 + 0.09 * lock.rows.len() as f32);
        for (row, x, cell) in
            lock.rows.iter().flat_map(|(row, cells)| (0..).zip(cells).map(move |(x, cell)| (row, x, cell)))
        {
            let (colour, _) = palette::look(*cell, self.appearance);
            let mut scatter = Scatter::new([tick, u32::from(*row), x]);
            for _ in 0..3 {
                let start = self.well.at(x as f32 + scatter.between(-0.3, 0.3), f32::from(*row)) + Vec3::Z * FLYING_Z;
                let outwards = (x as f32 - 4.5).signum() * scatter.between(9.0, 20.0) + (x as f32 - 4.5) * 2.2;
                let velocity = Vec3::new(outwards, scatter.between(2.0, 21.0), scatter.between(-1.2, 0.0)) * power;
                // Air slows it along the floor, so that it leaves the well at once and yet stays in view.
                let mut centre = start + velocity * (1.0 - (-1.7 * seconds).exp()) / 1.7;
                let edge = scatter.between(0.26, 0.5) * (3.0 - 3.0 * progress(age_ms, BURST_MS)).min(1.0);
                centre.y = edge / 2.0 + bounce(start.y, velocity.y, GRAVITY, seconds);
                let heat = if self.appearance.no_flashes { 0.0 } else { 1.0 - progress(age_ms, 260) };
                let spin = scatter.between(5.0, 14.0) * seconds;
                let shard = Cube::new(centre, edge, colour.mixed(Colour::WHITE, 0.7 * heat), tile::PLAIN);
                fly(viewport, shard.turned(scatter.tumble(spin)).glowing(0.25 + 0.75 * heat));
            }
        }
    }

    fn fireworks(&self, viewport: &mut Viewport, age_ms: u32) {
        const SPARKS: u32 = 56;
        for rocket in 0..ROCKETS {
            let Some(lit_ms) = age_ms.checked_sub(rocket * ROCKET_INTERVAL_MS).filter(|&ms| ms < SPARKS_MS) else {
                continue;
            };
            let mut scatter = Scatter::new([4, rocket, 0]);
            let side = if rocket % 2 == 0 { -1.0 } else { 1.0 };
            let height = scatter.between(11.0, VISIBLE_ROWS as f32);
            let heart = self.well.origin + Vec3::new(side * scatter.between(7.0, 13.0), height, -7.0);
            let colour = palette::piece_colour(Piece::ALL[rocket as usize % 7], self.appearance);
            let done = progress(lit_ms, SPARKS_MS);
            for spark in 0..SPARKS {
                // Evenly over a sphere, by the golden angle.
                let (y, turn) = (1.0 - 2.0 * (spark as f32 + 0.5) / SPARKS as f32, spark as f32 * TAU * 0.381_966);
                let direction = Vec3::new(turn.cos(), 0.0, turn.sin()) * (1.0 - y * y).sqrt() + Vec3::Y * y;
                let centre = heart + direction * 5.8 * ease_out(done) - Vec3::Y * 4.0 * done * done;
                let cube = Cube::new(centre, 0.34 * (1.0 - done * done), colour, tile::PLAIN);
                fly(viewport, cube.turned(scatter.tumble(7.0 * done)).glowing(0.7));
            }
        }
    }
}

/// The well's locks, newest first, each with its age.
pub fn locks(well: Well<'_>) -> impl Iterator<Item = (u32, &Lock)> {
    let recent = well.view.recent;
    well.view.events().filter_map(move |(tick, event)| match event {
        Event::Locked(lock) => Some((recent.now - tick, lock)),
        _ => None,
    })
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

/// The height of something thrown upwards at `speed`, which keeps two fifths of its speed at each bounce.
fn bounce(mut height: f32, mut speed: f32, gravity: f32, mut seconds: f32) -> f32 {
    for _ in 0..3 {
        let landing_speed = (speed * speed + 2.0 * gravity * height).sqrt();
        let flight = (speed + landing_speed) / gravity;
        if seconds < flight {
            return height + speed * seconds - gravity * seconds * seconds / 2.0;
        }
        (height, speed, seconds) = (0.0, 0.4 * landing_speed, seconds - flight);
    }
    0.0
}

pub fn fly(viewport: &mut Viewport, cube: Cube) {
    let at = (viewport.lens.to_pixel(cube.centre) / viewport.scale as f32).as_ivec2();
    let has_room = viewport.picture.cubes.len() < MAX_CUBES;
    if has_room && !viewport.preview_boxes.iter().any(|rect| rect.contains(at.x, at.y)) {
        viewport.picture.cubes.push(cube);
    }
}
