//! Which stage is shown, the flight from one to the next, and the clock that moves it.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::{
    StageContext,
    kit::{Dice, smooth},
    set::EYE,
};
use crate::{
    render::picture::{Colour, Sheet},
    rules::{
        pit,
        well::{Event, Goal, Setup, Speed},
    },
    world::{GameView, PitView, Place, progress, voxels::StageChoice},
};

/// So Marathon's fifteen levels visit all five.
const LEVELS_A_STAGE: u32 = 3;
/// And the pit's eleven.
const PIT_LEVELS_A_STAGE: u32 = 2;
pub const FLIGHT_MS: u32 = 3600;
const STREAKS: u32 = 150;
/// With nobody there, the world runs for this long, and then slows to a halt over as long again.
const COASTING_MS: f32 = 2500.0;

/// Where a game is at `level`, unless the player has chosen a stage.
fn place_of(setup: &Setup, level: u32) -> Place {
    match (setup.speed, setup.goal) {
        (Speed::RisingFrom(_), _) => Place::ALL[(level.saturating_sub(1) / LEVELS_A_STAGE) as usize % Place::ALL.len()],
        (_, Goal::Lines(_)) => Place::Station,
        (_, Goal::Dig(_)) => Place::Forge,
        (_, Goal::Practice) => Place::Reef,
        (_, Goal::TimeMs(_) | Goal::Rounds(_)) => Place::City,
        _ => Place::Islands,
    }
}

impl Place {
    pub fn at_start_of(setup: &Setup) -> Self {
        place_of(setup, if let Speed::RisingFrom(first) = setup.speed { first.into() } else { 1 })
    }
}

/// A stretch of the route. At rest, `from` and `to` are the same.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: Place,
    pub to: Place,
    /// From 0 to 1.
    pub flown: f32,
    /// Where the next flight will lead.
    pub next: Option<Place>,
}

impl Leg {
    /// The player's choice comes before the game's own `setting`.
    pub fn of(context: StageContext, choice: &StageChoice, setting: Option<Place>) -> Self {
        let at = |place| Self { from: place, to: place, flown: 1.0, next: None };
        let view = match (choice, context) {
            (StageChoice::Place(place), _) => return at(*place),
            (StageChoice::Model(_), _) => return at(Place::Islands),
            _ if let Some(place) = setting => return at(place),
            (_, StageContext::Menu { place, .. }) => return at(place),
            (_, StageContext::Pit(view)) => {
                let place = |level: u32| match view.pit.setup().practice {
                    true => Place::Reef,
                    false => Place::ALL[(level / PIT_LEVELS_A_STAGE) as usize % Place::ALL.len()],
                };
                let level = u32::from(view.pit.level());
                let places = [level.saturating_sub(1), level, level + PIT_LEVELS_A_STAGE].map(place);
                return Self::between(places, view.age(|event| event == pit::Event::LevelUp));
            }
            (_, StageContext::Game(view)) => view,
        };
        let (setup, level) = (view.arena.setup(), view.game().level());
        let places = [level.saturating_sub(1), level, level + LEVELS_A_STAGE].map(|level| place_of(setup, level));
        Self::between(places, view.age(|event| *event == Event::LevelUp))
    }

    /// From the places of the level before, of this one and of the next stage, and how long ago this level began.
    fn between([from, to, next]: [Place; 3], level_ms: Option<u32>) -> Self {
        let next = Some(next).filter(|&next| next != to);
        match level_ms.filter(|&age_ms| age_ms < FLIGHT_MS && from != to) {
            Some(age_ms) => Self { from, to, flown: progress(age_ms, FLIGHT_MS), next: Some(to) },
            None => Self { from: to, to, flown: 1.0, next },
        }
    }

    pub fn is_in_flight(self) -> bool {
        self.from != self.to
    }

    /// One stage is swapped for the other half way, when both are lost in the veil.
    pub fn place(self) -> Place {
        if self.flown < 0.5 { self.from } else { self.to }
    }

    pub fn veil(self) -> f32 {
        smooth(0.3, 0.02, (self.flown - 0.5).abs())
    }

    /// How the stage has moved. The well stays where it is, so the old stage sinks behind it and the new one rises.
    pub fn flight(self) -> Affine3A {
        let away = (1.0 - (2.0 * self.flown - 1.0).abs()).powf(2.4);
        Affine3A::from_translation(
            away * if self.flown < 0.5 { vec3(0.0, -60.0, 190.0) } else { vec3(0.0, -90.0, -90.0) },
        )
    }

    /// Streaks that rush past during a flight. They are sheets, which the veil does not hide, and keep clear of the well.
    pub fn slipstream(self, colour: Colour, turn: Quat) -> impl Iterator<Item = Sheet> {
        let (speed, mut dice) = ((PI * self.flown).sin().powi(2), Dice::new(0));
        (0..if self.is_in_flight() { STREAKS } else { 0 }).map(move |_| {
            let (way, radius) = (Vec2::from_angle(dice.between(0.0, TAU)), dice.between(24.0, 90.0));
            let nearness = (dice.between(0.0, 1.0) + 3.5 * smooth(0.0, 1.0, self.flown)).fract();
            let head = (way * radius + Vec2::Y * EYE.y).extend(-10.0 - 220.0 * (1.0 - nearness));
            let tail = Vec3::NEG_Z * 55.0 * speed;
            let beside_well = smooth(0.14, 0.2, head.x.abs() / (EYE.z - head.z - tail.z));
            let opacity = speed * (PI * nearness).sin() * beside_well;
            let colour = colour.mixed(Colour::WHITE, dice.between(0.0, 0.7)).faded(opacity);
            let [head, across, tail] = [head, way.perp().extend(0.0) * 0.3, tail].map(|it| turn * it);
            Sheet { top: colour.faded(0.0), ..Sheet::new(head, across, tail, colour) }
        })
    }
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub seconds: f32,
    pub is_running: bool,
}

impl Clock {
    /// It read `seconds` when it was last wound, `idle_ms` ago.
    fn coasting(seconds: f32, idle_ms: u64) -> Self {
        let idle = (idle_ms as f32 / COASTING_MS).min(2.0);
        let run = idle - (idle - 1.0).max(0.0).powi(2) / 2.0;
        Self { seconds: seconds + run * COASTING_MS / 1000.0, is_running: idle < 2.0 }
    }
}

/// The game's own time, so that a pause stops the world and a seek finds it as it was. It runs down after the end.
pub fn game_clock(view: GameView, is_running: bool) -> Clock {
    clock_of_play(view.recent.now, view.arena.is_over().then(|| view.arena.tick()), is_running)
}

pub fn pit_clock(view: PitView, is_running: bool) -> Clock {
    clock_of_play(view.recent.now, view.pit.is_over().then(|| view.pit.tick()), is_running)
}

fn clock_of_play(now: u32, ended: Option<u32>, is_running: bool) -> Clock {
    let played_ms = ended.map_or(now, |tick| tick.min(now));
    // An f32 counts milliseconds exactly for about four hours.
    let clock = Clock::coasting((played_ms % 14_400_000) as f32 / 1000.0, (now - played_ms).into());
    Clock { is_running: clock.is_running && is_running, ..clock }
}

/// Every input winds it, and then it runs down.
#[derive(Default)]
pub struct MenuClock {
    wound_ms: u64,
    seconds: f32,
}

impl MenuClock {
    pub fn read(&mut self, now_ms: u64, last_input_ms: u64, demonstration: Option<GameView>) -> Clock {
        let until = |clock: &Self, at_ms: u64| Clock::coasting(clock.seconds, at_ms.saturating_sub(clock.wound_ms));
        *self = Self { wound_ms: last_input_ms, seconds: until(self, last_input_ms).seconds };
        let clock = until(self, now_ms);
        Clock { seconds: clock.seconds + demonstration.map_or(0.0, |view| game_clock(view, true).seconds), ..clock }
    }
}
