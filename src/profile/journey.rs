//! The journey and the daily game: custom games that come with the program, and have medals. See `docs/journey.md`.

mod example;
mod medals;
mod progress;
mod step;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::LazyLock;

pub use example::Example;
use include_dir::{Dir, include_dir};
pub use medals::{Judge, Medal, Medals};
pub use progress::{Progress, Standing};
pub use step::Step;

use super::{
    custom::EXTENSION,
    date::Date,
    modes::{Mode, Series},
};
use crate::rules::{
    Random,
    replay::{self, AnySetup, Custom, Replay, Summary},
    well::{self, Seat},
};

/// A stage, by its name, and what is special about its steps.
pub struct World {
    pub stage: &'static str,
    pub twist: &'static str,
}

pub const WORLDS: [World; 5] = [
    World { stage: "city", twist: "Follow the white dots" },
    World { stage: "reef", twist: "Pieces sink slowly" },
    World { stage: "forge", twist: "The floor keeps rising" },
    World { stage: "islands", twist: "Clouds hide what comes" },
    World { stage: "station", twist: "Zero G, or twenty" },
];

static STEPS: LazyLock<Vec<Step>> = LazyLock::new(|| {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/journey");
    read_all(&FOLDER)
});

/// One for each day of the week, from Monday.
static DAILIES: LazyLock<Vec<Step>> = LazyLock::new(|| {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/daily");
    read_all(&FOLDER)
});

/// In the order of their files' names.
fn read_all(folder: &'static Dir) -> Vec<Step> {
    let mut files: Vec<_> = folder.files().filter(|file| file.path().extension() == Some(EXTENSION.as_ref())).collect();
    files.sort_by_key(|file| file.path());
    let read = |file: &include_dir::File| {
        let mut step = Step::read(file.contents_utf8().unwrap_or_default())
            .unwrap_or_else(|cause| panic!("{}: {cause}", file.path().display()));
        step.replay_file = folder.get_file(file.path().with_extension(replay::EXTENSION)).map(|it| it.contents());
        step
    };
    files.into_iter().map(read).collect()
}

pub fn steps() -> &'static [Step] {
    &STEPS
}

/// A game that is played for a medal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quest {
    /// By its place in [`steps`].
    Step(usize),
    /// By its [`Date::number`].
    Daily(i32),
}

impl Quest {
    /// `None` too for a step that only another version has.
    pub fn of(mode: Mode) -> Option<Self> {
        match mode.series()? {
            Series::Custom => None,
            Series::Journey => steps().iter().position(|step| step.key == mode.key()).map(Self::Step),
            Series::Daily => i32::try_from(mode.key()).ok().map(Self::Daily),
        }
    }

    pub fn step(self) -> &'static Step {
        match self {
            Self::Step(index) => &STEPS[index],
            Self::Daily(day) => &DAILIES[Date::numbered(day).weekday().to_monday_zero_offset() as usize],
        }
    }

    /// It goes by the step's name or by the day, so that medals outlast a change to the rules.
    pub fn mode(self) -> Mode {
        match self {
            Self::Step(_) => self.step().mode(),
            Self::Daily(day) => self.step().game.mode_in(Series::Daily, day as u64),
        }
    }

    pub fn origin(self) -> Custom {
        let custom = self.step().game.origin();
        match self {
            Self::Step(_) => custom,
            Self::Daily(day) => Custom { name: format!("{} {}", Date::numbered(day), custom.name), keeps_seed: true },
        }
    }

    pub fn setup(self) -> AnySetup {
        let setup = self.step().setup();
        match self {
            Self::Step(_) => setup,
            Self::Daily(day) => setup.seeded(Random::new(day as u64).next_u64() >> 32),
        }
    }

    /// What a replay earns, where `summary` comes from playing it again. One with other rules earns nothing.
    pub fn medal_for(self, replay: &Replay, summary: &Summary) -> Option<Medal> {
        let own = if self.origin().keeps_seed { self.setup() } else { self.setup().seeded(replay.setup.seed()) };
        let is_fair = !replay.origin.practice && without_hands(own) == without_hands(replay.setup.clone());
        if is_fair { self.step().medals.earned(summary.finish, &summary.totals) } else { None }
    }
}

/// Without what is the player's to choose.
fn without_hands(mut setup: AnySetup) -> AnySetup {
    match &mut setup {
        AnySetup::Well(setup) => {
            setup.countdown_ms = 0;
            setup.seats.iter_mut().for_each(|seat| *seat = Seat { driver: seat.driver, ..Seat::default() });
        }
        AnySetup::Pit(setup) => (setup.countdown_ms, setup.handling) = (0, well::Handling::default()),
    }
    setup
}
