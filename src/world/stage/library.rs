//! Builds stages on another thread, one at a time, and keeps those that have been built.

use std::{
    panic,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Instant,
};

use super::{
    city, custom, forge, islands, reef,
    set::{Grain, Set},
    station,
};
use crate::{
    render::Quality,
    world::{
        Place,
        voxels::{Model, StageChoice},
    },
};

/// What a set is built from.
#[derive(Clone)]
enum Source {
    Place(Place, Quality),
    Model(Arc<Model>),
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Place(place, tier), Self::Place(other, other_tier)) => (place, tier) == (other, other_tier),
            (Self::Model(model), Self::Model(other)) => Arc::ptr_eq(model, other),
            _ => false,
        }
    }
}

impl Source {
    /// The five places, and then the player's model.
    fn shelf(&self) -> usize {
        if let Self::Place(place, _) = self { *place as usize } else { Place::ALL.len() }
    }

    fn build(&self) -> Set {
        let start = Instant::now();
        let set = match self {
            Self::Place(place, tier) => build(*place, *tier),
            Self::Model(model) => custom::build(model),
        };
        log::info!("built a stage of {} cubes in {:.2?}", set.cubes(), start.elapsed());
        set
    }
}

pub fn build(place: Place, tier: Quality) -> Set {
    let [far, horizon, swarm] = match tier {
        Quality::Low => [1.5, 4.0, 0.0],
        Quality::Medium => [1.25, 3.0, 0.0],
        Quality::High => [1.0, 2.0, 0.5],
        Quality::Ultra => [0.75, 1.5, 1.0],
    };
    let grain = Grain { near: 0.25, middle: 0.5, far, horizon, swarm };
    match place {
        Place::City => city::build(grain),
        Place::Reef => reef::build(grain),
        Place::Forge => forge::build(grain),
        Place::Islands => islands::build(grain),
        Place::Station => station::build(grain),
    }
}

#[derive(Default)]
pub struct Library {
    choice: StageChoice,
    tier: Option<Quality>,
    waits: bool,
    shelves: [Option<(Source, Set)>; Place::ALL.len() + 1],
    building: Option<(Source, JoinHandle<Set>)>,
}

impl Library {
    pub fn choose(&mut self, choice: StageChoice) {
        self.choice = choice;
        let wanted = self.source(Place::default());
        self.shelves[Place::ALL.len()].take_if(|(source, _)| Some(&*source) != wanted.as_ref());
    }

    pub fn choice(&self) -> &StageChoice {
        &self.choice
    }

    pub fn set_tier(&mut self, tier: Quality, waits: bool) {
        (self.tier, self.waits) = (Some(tier), waits);
    }

    pub fn tier(&self) -> Option<Quality> {
        self.tier
    }

    pub fn waits(&self) -> bool {
        self.waits
    }

    /// Emitters are written for `high`.
    pub fn share_of_particles(&self) -> f32 {
        self.tier.map_or(0.0, |tier| [0.1, 0.5, 1.0, 1.5][tier as usize])
    }

    fn source(&self, place: Place) -> Option<Source> {
        match &self.choice {
            StageChoice::Model(model) => self.tier.map(|_| Source::Model(Arc::clone(model))),
            _ => self.tier.map(|tier| Source::Place(place, tier)),
        }
    }

    fn lacks(&self, source: &Source) -> bool {
        self.shelves[source.shelf()].as_ref().is_none_or(|(built, _)| built != source)
    }

    fn shelve(&mut self, source: Source, set: Set) {
        // The player may have chosen another model meanwhile.
        if matches!(source, Source::Place(..)) || self.source(Place::default()).as_ref() == Some(&source) {
            let shelf = source.shelf();
            self.shelves[shelf] = Some((source, set));
        }
    }

    /// Sees to it that `now` is built, and then `next`. Returns whether either is still to come.
    pub fn prepare(&mut self, now: Place, next: Option<Place>) -> bool {
        if let Some((source, thread)) = self.building.take_if(|(_, thread)| thread.is_finished()) {
            self.shelve(source, thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        let wanted = [Some(now), next.filter(|_| !self.waits)].into_iter().flatten();
        let Some(source) = wanted.filter_map(|place| self.source(place)).find(|source| self.lacks(source)) else {
            return false;
        };
        if self.waits {
            let set = source.build();
            self.shelve(source, set);
        } else if self.building.is_none() {
            self.building = Some((source.clone(), thread::spawn(move || source.build())));
        }
        !self.waits
    }

    /// After a change of tier, this is the last tier's set until the new one is ready.
    pub fn get(&self, place: Place) -> Option<&Set> {
        self.shelves[self.source(place)?.shelf()].as_ref().map(|(_, set)| set)
    }
}
