//! The worlds of cubes that the well stands in, and how they answer play.
//!
//! Five generators each sculpt a [`Set`] with the shared `kit`, and `custom` makes one from a player's model. The
//! `library` builds and keeps them. In each frame, `route` says which to show and how far its clock has run, and
//! `answer` adds what the latest events do to it. `map` shows all five at once, in miniature.

mod answer;
mod bursts;
mod city;
mod custom;
mod events;
pub mod flight;
mod forge;
mod housing;
mod islands;
mod kit;
mod library;
pub mod map;
mod prelude;
mod reef;
mod route;
mod set;
pub mod shaft;
mod station;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use events::Moment;
use events::StageEvents;
use glam::{Affine3A, Quat, Vec2, Vec3};
pub use housing::Span;
use housing::{Cabinet, Housing};
use library::Library;
pub use library::{Blueprint, BuiltStage};
pub use route::FLIGHT_MS;
use route::{Leg, MenuClock};
use set::{Grain, Pose, Set};

use super::{
    GameView, PitView, Place, Rect, Viewport, camera::Lens, palette::NIGHT, progress, voxels::StageChoice, well::DECK_Y,
};
use crate::render::{
    Quality,
    picture::{Births, Colour, Emitter, Lamp, Look, Model, Scenery, Shade, Sprite, Swarm},
};

const FADE_IN_MS: u32 = 700;

/// What the stage is behind.
#[derive(Clone, Copy)]
pub enum StageContext<'a> {
    /// The stage moves for a while after each input, and all the time while the bot plays a demonstration.
    Menu {
        place: Place,
        last_input_ms: u64,
        demonstration: Option<GameView<'a>>,
    },
    Game(GameView<'a>),
    Pit(PitView<'a>),
}

#[derive(Default)]
pub struct Stages {
    library: Library,
    menu_clock: MenuClock,
    /// The place that the last frame was in. A player's model counts as the islands, whose music suits it.
    pub place: Place,
    /// Since when there has been a stage on screen.
    shown_since_ms: Option<u64>,
    /// Whether the well is shown apart from the stage, and so has walls of its own.
    pub is_well_apart: bool,
    /// Whether the last frame's scenery was unfinished. Only the lowest tier heeds it, where it means that the cached
    /// image is missing, out of date or fading in. The others set it while they converge.
    pub is_lagging: bool,
}

impl Stages {
    pub fn choose(&mut self, choice: StageChoice) {
        self.library.choose(choice);
    }

    /// Until this is called there is no stage. From then on a frame shows none until it has been built and added.
    pub fn build_in_background(&mut self, quality: Quality) {
        (self.library.tier, self.library.waits) = (Some(quality), false);
    }

    /// Like [`Self::build_in_background`], but a frame waits for its stage, and shows it without a fade.
    pub fn build_and_wait(&mut self, quality: Quality) {
        (self.library.tier, self.library.waits) = (Some(quality), true);
    }

    /// The stage that the latest frame lacked, unless one that was taken has yet to be added.
    pub fn take_wanted(&mut self) -> Option<Blueprint> {
        self.library.take_wanted()
    }

    /// What the stage on screen would be built from at another tier. `None` if it is the same at every tier.
    pub fn blueprint_at(&self, tier: Quality) -> Option<Blueprint> {
        (!matches!(self.library.choice, StageChoice::Model(_))).then_some(Blueprint::Place(self.place, tier))
    }

    /// Those of the stage's shaft, if a pit has had it built. It outlasts a change of tier.
    pub fn shaft_models(&self) -> &[Arc<Model>] {
        self.library.shaft(self.place).map_or(&[], |shaft| &shaft.models)
    }

    pub fn add(&mut self, stage: BuiltStage) {
        self.library.shelve(stage);
    }

    /// The tier's share of an emitter's `count`, which is written for `high`.
    pub fn particles(&self, count: u32) -> u32 {
        let percent = self.library.tier.map_or(0, |tier| [10, 50, 100, 150][tier as usize]);
        (count * percent).div_ceil(100)
    }

    /// How far the stage has faded in, if it has been built. One that was ready when it was wanted does not fade.
    fn fade_in(&mut self, now_ms: u64, is_built: bool) -> Option<f32> {
        let since_ms = self.shown_since_ms.take().unwrap_or(now_ms);
        if !is_built {
            return None;
        }
        self.shown_since_ms = Some(since_ms);
        let shown_ms = now_ms.saturating_sub(since_ms).min(FADE_IN_MS.into()) as u32;
        Some(if self.library.waits { 1.0 } else { progress(shown_ms, FADE_IN_MS) })
    }

    fn housing(&self, lens: &Lens) -> Option<&Housing> {
        let is_housed = !lens.is_parallel() && !self.is_well_apart;
        if is_housed { self.library.get(self.place).map(|set| &set.housing) } else { None }
    }
}

/// How one of the five places is made.
pub struct Generator {
    /// The colours of its waves and motes. The first also tints the well.
    accents: [u32; 2],
    build: fn(Grain) -> Set,
    shaft: shaft::Plan,
    /// Its miniature on the journey's map.
    isle: fn() -> map::isle::Isle,
}

fn generator(place: Place) -> &'static Generator {
    match place {
        Place::City => &city::GENERATOR,
        Place::Reef => &reef::GENERATOR,
        Place::Forge => &forge::GENERATOR,
        Place::Islands => &islands::GENERATOR,
        Place::Station => &station::GENERATOR,
    }
}

pub fn accents(place: Place) -> [Colour; 2] {
    generator(place).accents.map(Colour::hex)
}

/// Fills the picture's scenery, once the camera has been aimed. Returns the colour that suits a well in it.
pub fn draw(viewport: &mut Viewport, context: StageContext) -> Colour {
    let (now_ms, appearance, stages) = (viewport.now_ms, viewport.appearance, &mut *viewport.stages);
    let leg = Leg::of(context, &stages.library.choice, viewport.setting);
    let (events, clock) = match context {
        StageContext::Menu { last_input_ms, demonstration, .. } => {
            let clock = stages.menu_clock.read(now_ms, last_input_ms, demonstration);
            (demonstration.map(|view| StageEvents::of_well(view, appearance)), clock)
        }
        StageContext::Game(view) => {
            (Some(StageEvents::of_well(view, appearance)), route::game_clock(view, viewport.is_running))
        }
        StageContext::Pit(view) => {
            (Some(StageEvents::of_pit(view, appearance)), route::pit_clock(view, viewport.is_running))
        }
    };
    let is_pit = viewport.lens.site.is_some();
    stages.library.prepare(leg.place(), leg.next, is_pit);
    stages.place = leg.place();
    let has_shaft = !is_pit || stages.library.shaft(leg.place()).is_some();
    let faded_in = stages.fade_in(now_ms, stages.library.get(leg.place()).is_some() && has_shaft);
    let theme = accents(leg.from)[0].mixed(accents(leg.to)[0], leg.flown);
    viewport.picture.background = NIGHT;

    if let Some(faded_in) = faded_in {
        fill(viewport, leg, events.as_ref(), clock.seconds);
        // The streaks are in the layer of play, and would cross the pit.
        if !appearance.reduced_motion && !is_pit {
            viewport.picture.sheets.extend(leg.slipstream(theme, Quat::from_rotation_y(viewport.lens.stage_yaw)));
        }
        let mood = &mut viewport.picture.scenery.mood;
        mood.veil = leg.veil().max(1.0 - faded_in * faded_in);
        if mood.veil > 0.0 {
            mood.veil_colour = NIGHT.mixed(theme, 0.16 * leg.veil()).light(1.0);
        }
        let is_answering = viewport.is_running && events.as_ref().is_some_and(answer::is_fresh);
        if faded_in < 1.0 || is_answering || clock.is_running && !appearance.reduced_motion {
            viewport.redraw_in(0);
        }
    }
    theme
}

/// The stage at `seconds` on its clock, with its answer to the game if there is one.
fn fill(viewport: &mut Viewport, leg: Leg, events: Option<&StageEvents>, seconds: f32) {
    let (Stages { library, .. }, scenery) = (&*viewport.stages, &mut viewport.picture.scenery);
    let Some(set) = library.get(leg.place()) else { return };
    let (appearance, accents) = (viewport.appearance, accents(leg.place()));
    // The lowest tier reuses one image of all that stands still, so there it must stay still.
    let (moves, is_low_tier) = (!appearance.reduced_motion, library.is_low_tier());
    let flight = if moves && !is_low_tier { leg.flight() } else { Affine3A::IDENTITY };
    let turn = Quat::from_rotation_y(viewport.lens.stage_yaw);
    let deck = Vec3::Y * deck_height(&viewport.lens);
    let round_shaft =
        library.shaft(leg.place()).zip(viewport.lens.site).map(|(shaft, site)| shaft.world_from_stage(site));
    // A shaft stands on its landscape, which therefore cannot fly off.
    let world_from_stage = round_shaft.unwrap_or(Affine3A::from_rotation_translation(turn, deck) * flight);

    scenery.camera = Some(viewport.lens.scenery_camera);
    scenery.seconds = if moves { seconds } else { 0.0 };
    if let Some(next) = leg.next.and_then(|next| library.get(next)) {
        scenery.upcoming.extend_from_slice(&next.models);
    }
    if round_shaft.is_none() {
        scenery.still.push(Pose::at(deck).place(&set.deck, Affine3A::IDENTITY));
    }
    place(scenery, set, world_from_stage, is_low_tier);
    if let Some(events) = events {
        answer::light(scenery, events, accents, appearance, is_low_tier);
        if round_shaft.is_some() {
            answer::subdue(&mut scenery.mood);
        }
    }
    if moves {
        scenery.emitters.extend(weather(set, seconds, is_low_tier));
        // From above a pit, all of that would be out of sight.
        if let Some(events) = events.filter(|_| viewport.lens.site.is_none_or(|site| site.aside > 0.0)) {
            answer::celebrate(scenery, events, &set.finale, accents);
        }
        for emitter in &mut scenery.emitters {
            emitter.centre = world_from_stage.transform_point3(emitter.centre);
            emitter.velocity = world_from_stage.transform_vector3(emitter.velocity);
            emitter.count = viewport.stages.particles(emitter.count);
        }
    }
}

/// The height of the deck. A well that is seen flat has no plinth, and stands right on it.
pub fn deck_height(lens: &Lens) -> f32 {
    if lens.is_parallel() { 0.0 } else { DECK_Y }
}

/// The place that a game is flying to, and how long ago it set off.
pub fn destination(viewport: &Viewport, context: StageContext) -> Option<(Place, u32)> {
    let leg = Leg::of(context, &viewport.stages.library.choice, viewport.setting);
    leg.is_in_flight().then_some((leg.to, (leg.flown * FLIGHT_MS as f32).round() as u32))
}

/// Builds the stage's walls round a well, once the stage has been drawn. Returns how well they show, from 0 to 1.
pub fn house(viewport: &mut Viewport, origin: Vec3, span: Span) -> f32 {
    let (stages, scenery) = (&*viewport.stages, &mut viewport.picture.scenery);
    let Some(housing) = stages.housing(&viewport.lens) else { return 0.0 };
    scenery.still.push(housing.walls(span, origin));
    let (seen, is_low_tier) = (1.0 - scenery.mood.veil, stages.library.is_low_tier());
    if !is_low_tier {
        let room = scenery.lamps.remaining_capacity();
        scenery.lamps.extend(housing.lamps(origin).into_iter().take(room));
    } else if stages.is_lagging {
        viewport.redraw_in(0);
        return 0.0;
    }
    seen
}

/// Frames one panel, or two that stand one over the other, with the stage's rails. They are level with `wall`, a point
/// on the outside of a well, and hang from it. `gauge` scales the rails.
pub fn mount(viewport: &mut Viewport, panels: &[Rect], wall: Vec3, gauge: f32) {
    let (lens, Some(first), Some(last)) = (viewport.lens, panels.first(), panels.last()) else { return };
    let Some(housing) = viewport.stages.housing(&lens) else { return };
    let at = |x: i32, y: i32| lens.level_with(wall, Vec2::new(x as f32, y as f32) * viewport.scale as f32);
    let origin = at(first.x, last.bottom());
    let within = |point: Vec3| (lens.upright.inverse() * (point - origin)).truncate();
    let (size, to_wall) = (within(at(first.right(), first.y)), within(wall).x);
    let cabinet = Cabinet {
        world_from_cabinet: Affine3A::from_rotation_translation(lens.upright, origin),
        size,
        shelf: (first != last).then(|| within(at(first.x, first.bottom()).midpoint(at(first.x, last.y))).y),
        arm: if to_wall < 0.0 { to_wall } else { to_wall - size.x },
        gauge,
    };
    housing.mount(&cabinet, &mut viewport.picture.scenery.still);
}

/// Darkens the stage round a box in the world, so that what stands there is read against calm.
pub fn shade(viewport: &mut Viewport, bounds: [Vec3; 2], strength: f32) {
    shade_beyond(viewport, bounds, strength, 0.0);
}

/// The same, but only what is further from the eye than `nearest`.
pub fn shade_beyond(viewport: &mut Viewport, bounds: [Vec3; 2], strength: f32, nearest: f32) {
    let rect = viewport.in_pixels(viewport.outline_of(bounds));
    let half_size_px = rect.size() / 2.0;
    let middle_px = rect.corner() + half_size_px;
    // Where the well all but fills the window, a wide fringe would leave nothing of the stage.
    let feather_px = (1.5 * half_size_px.min_element()).min(0.25 * viewport.size_px.x - 0.5 * half_size_px.x).max(8.0);
    let shade = Shade { middle_px, half_size_px, feather_px, strength, nearest };
    // There is room for one behind each of two wells.
    let _ = viewport.picture.scenery.shades.try_push(shade);
}

/// Puts a set's figures and its light into the world, as they are at the scenery's time.
fn place(scenery: &mut Scenery, set: &Set, world_from_stage: Affine3A, is_low_tier: bool) {
    scenery.look = moved(set.look, world_from_stage);
    scenery.still.extend(set.still.iter().map(|(figure, pose)| pose.place(figure, world_from_stage)));
    if is_low_tier {
        return scenery.still.extend(set::posed(&set.moving, 0.0, world_from_stage));
    }
    scenery.moving.extend(set::posed(&set.moving, scenery.seconds, world_from_stage));
    let lamps =
        set.lamps.iter().map(|lamp| Lamp { position: world_from_stage.transform_point3(lamp.position), ..*lamp });
    scenery.lamps.extend(lamps);
    scenery.swarm = set.swarm.as_ref().filter(|(cubes, _)| !cubes.is_empty()).map(|(cubes, motion)| Swarm {
        cubes: Arc::clone(cubes),
        world_from_swarm: world_from_stage * motion(scenery.seconds).transform(),
    });
}

/// At the lowest tier, where particles are much of a frame's cost, there is no smoke and less of the rest.
fn weather(set: &Set, seconds: f32, is_low_tier: bool) -> impl Iterator<Item = Emitter> {
    set.weather.iter().filter(move |emitter| !is_low_tier || emitter.sprite != Sprite::PUFF).map(move |emitter| {
        Emitter {
            seconds: if emitter.births == Births::STREAM { seconds } else { seconds % set::BEAT },
            count: if is_low_tier { (emitter.count / 2).min(600) } else { emitter.count },
            ..*emitter
        }
    })
}

fn moved(mut look: Look, world_from_stage: Affine3A) -> Look {
    let Look { lighting, sky, .. } = &mut look;
    for way in
        [&mut lighting.key.direction, &mut lighting.fill.direction, &mut sky.sun.direction, &mut sky.planet.direction]
    {
        *way = world_from_stage.transform_vector3(*way);
    }
    look.shadow_centre = world_from_stage.transform_vector3(look.shadow_centre);
    look.water.height += world_from_stage.translation.y;
    look.haze.mist_height += world_from_stage.translation.y;
    look
}
