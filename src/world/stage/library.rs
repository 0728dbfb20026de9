//! Says which stage should be built next, one at a time, and keeps those that have been built.

use std::sync::Arc;

use super::{
    custom, generator,
    map::Map,
    set::{Grain, Set},
    shaft::Shaft,
};
use crate::{
    render::Quality,
    world::{
        Place,
        voxels::{Model, StageChoice},
    },
};

/// What a set or a shaft is built from.
#[derive(Clone)]
pub enum Blueprint {
    Place(Place, Quality),
    Model(Arc<Model>),
    /// It is the same at every tier. `None` is the plain one for a player's model.
    Shaft(Option<Place>),
    /// The journey's, which is the same at every tier too.
    Map,
}

pub enum BuiltStage {
    Set(Blueprint, Box<Set>),
    Shaft(Option<Place>, Box<Shaft>),
    Map(Box<Map>),
}

impl BuiltStage {
    pub fn models(&self) -> &[Arc<crate::render::picture::Model>] {
        match self {
            Self::Set(_, set) => &set.models,
            Self::Shaft(_, shaft) => &shaft.models,
            Self::Map(map) => &map.models,
        }
    }
}

impl PartialEq for Blueprint {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Place(place, tier), Self::Place(other, other_tier)) => (place, tier) == (other, other_tier),
            (Self::Model(model), Self::Model(other)) => Arc::ptr_eq(model, other),
            (Self::Shaft(place), Self::Shaft(other)) => place == other,
            (Self::Map, Self::Map) => true,
            _ => false,
        }
    }
}

impl Blueprint {
    /// The five places, and then the player's model.
    fn shelf(&self) -> usize {
        if let Self::Place(place, _) | Self::Shaft(Some(place)) = self { *place as usize } else { Place::ALL.len() }
    }

    pub fn build(self) -> BuiltStage {
        let set = match &self {
            Self::Place(place, tier) => build(*place, *tier),
            Self::Model(model) => custom::build(model),
            &Self::Shaft(place) => return BuiltStage::Shaft(place, Shaft::of(place).into()),
            Self::Map => return BuiltStage::Map(Map::build().into()),
        };
        log::info!("built a stage of {} cubes", set.cubes());
        BuiltStage::Set(self, set.into())
    }
}

pub fn build(place: Place, tier: Quality) -> Set {
    let [far, horizon, swarm] = match tier {
        Quality::Low => [1.5, 4.0, 0.0],
        Quality::Medium => [1.25, 3.0, 0.0],
        Quality::High => [1.0, 2.0, 0.5],
        Quality::Ultra => [0.75, 1.5, 1.0],
    };
    (generator(place).build)(Grain { near: 0.25, middle: 0.5, far, horizon, swarm })
}

#[derive(Default)]
pub struct Library {
    pub choice: StageChoice,
    /// Without one, nothing is built.
    pub tier: Option<Quality>,
    /// Whether a frame waits for what it lacks to be built.
    pub waits: bool,
    shelves: [Option<(Blueprint, Set)>; Place::ALL.len() + 1],
    shafts: [Option<Shaft>; Place::ALL.len() + 1],
    pub map: Option<Box<Map>>,
    /// What the latest frame lacked.
    wanted: Option<Blueprint>,
    is_building: bool,
}

impl Library {
    pub fn choose(&mut self, choice: StageChoice) {
        self.choice = choice;
        let wanted = self.blueprint(Place::default());
        self.shelves[Place::ALL.len()].take_if(|(blueprint, _)| Some(&*blueprint) != wanted.as_ref());
    }

    /// The lowest tier reuses one image of all that stands still, and pays dearly for anything else.
    pub fn is_low_tier(&self) -> bool {
        self.tier == Some(Quality::Low)
    }

    fn blueprint(&self, place: Place) -> Option<Blueprint> {
        match &self.choice {
            StageChoice::Model(model) => self.tier.map(|_| Blueprint::Model(Arc::clone(model))),
            _ => self.tier.map(|tier| Blueprint::Place(place, tier)),
        }
    }

    fn blueprint_of_shaft(&self, place: Place) -> Blueprint {
        Blueprint::Shaft((!matches!(self.choice, StageChoice::Model(_))).then_some(place))
    }

    fn lacks(&self, blueprint: &Blueprint) -> bool {
        if let Blueprint::Shaft(_) = blueprint {
            return self.shafts[blueprint.shelf()].is_none();
        }
        self.shelves[blueprint.shelf()].as_ref().is_none_or(|(built, _)| built != blueprint)
    }

    pub fn shelve(&mut self, stage: BuiltStage) {
        (self.wanted, self.is_building) = (None, false);
        match stage {
            BuiltStage::Shaft(place, shaft) => self.shafts[Blueprint::Shaft(place).shelf()] = Some(*shaft),
            BuiltStage::Map(map) => self.map = Some(map),
            // The player has chosen another model meanwhile.
            BuiltStage::Set(model @ Blueprint::Model(_), _)
                if self.blueprint(Place::default()).as_ref() != Some(&model) => {}
            BuiltStage::Set(blueprint, set) => {
                let shelf = blueprint.shelf();
                self.shelves[shelf] = Some((blueprint, *set));
            }
        }
    }

    /// Sees to it that `now` is built, and then `next`. Only a pit has need of their shafts.
    pub fn prepare(&mut self, now: Place, next: Option<Place>, is_pit: bool) {
        let places = [Some(now), if self.waits { None } else { next }];
        let first_lacking = |library: &Self| {
            let parts = places.into_iter().flatten().filter_map(|place| {
                Some([Some(library.blueprint(place)?), is_pit.then(|| library.blueprint_of_shaft(place))])
            });
            parts.flatten().flatten().find(|blueprint| library.lacks(blueprint))
        };
        while self.waits
            && let Some(blueprint) = first_lacking(self)
        {
            self.shelve(blueprint.build());
        }
        self.wanted = first_lacking(self);
    }

    /// Sees to it that the map is built, and then `next`.
    pub fn prepare_map(&mut self, next: Option<Place>) {
        self.wanted = None;
        match (self.tier.is_some() && self.map.is_none(), self.waits, next) {
            (true, true, _) => self.shelve(Blueprint::Map.build()),
            (true, false, _) => self.wanted = Some(Blueprint::Map),
            (false, false, Some(next)) => self.prepare(next, None, false),
            _ => {}
        }
    }

    /// What to build next. There is nothing more until that has been shelved.
    pub fn take_wanted(&mut self) -> Option<Blueprint> {
        let blueprint = self.wanted.take_if(|_| !self.is_building)?;
        self.is_building = true;
        Some(blueprint)
    }

    /// After a change of tier, this is the last tier's set until the new one is ready.
    pub fn get(&self, place: Place) -> Option<&Set> {
        self.shelves[self.blueprint(place)?.shelf()].as_ref().map(|(_, set)| set)
    }

    pub fn shaft(&self, place: Place) -> Option<&Shaft> {
        self.shafts[self.blueprint_of_shaft(place).shelf()].as_ref()
    }
}
