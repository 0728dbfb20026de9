//! From a custom game to the setup that plays it, and the reasons why there may be none.

use super::{CustomGame, Goal, Key};
use crate::{
    profile::modes::opponent,
    rules::{
        Count, Objective, Random,
        pit::{self, Set, Size, Stack},
        replay::AnySetup,
        well::{self, Barrage, CLASSIC, Cell, GUIDELINE, LEAGUE, Piece, Randomiser, Speed, Start, Tweaks},
    },
};

/// Layers that a pit's start leaves empty, so that a piece can turn.
const HEADROOM: usize = 2;
/// A layer of junk has a gap for every so many cells.
const CELLS_A_GAP: u32 = 8;

impl CustomGame {
    /// With its seed if it has one, the usual handling and no countdown. The error names the cause and the cure.
    pub fn setup(&self) -> Result<AnySetup, String> {
        Ok(if self.is_pit() { AnySetup::Pit(self.in_pit()?.into()) } else { AnySetup::Well(self.in_well()?.into()) })
    }

    fn ends_with_queue(&self) -> bool {
        self.number(Key::AfterQueue) == 1
    }

    pub(super) fn objective(&self) -> Option<Objective> {
        let count = match self.goal() {
            Goal::None => None,
            Goal::Lines => Some(Count::Lines),
            Goal::Score => Some(Count::Score),
            Goal::Time | Goal::Survival => Some(Count::Seconds),
            Goal::Pieces => Some(Count::Pieces),
            Goal::PerfectClears => Some(Count::PerfectClears),
            Goal::Garbage => Some(Count::Garbage),
            Goal::Spins => Some(Count::Spins),
            Goal::Combo => Some(Count::Combo),
            Goal::Tetrises => Some(Count::Tetrises),
        };
        let given = self.queue_length() + usize::from(self.held.is_some() && !self.is_pit());
        let max_pieces =
            self.ends_with_queue().then_some(given as u32).into_iter().chain(self.get(Key::PieceLimit)).min();
        let objective =
            Objective { target: count.zip(self.get(Key::Amount)), max_seconds: self.get(Key::TimeLimit), max_pieces };
        (!self.has(Key::Opponent)).then_some(objective)
    }

    fn tweaks(&self) -> Tweaks {
        let ms = |key| self.get(key).map(|ms| ms as u16);
        Tweaks {
            gravity: self.get(Key::Gravity).map(|tenths| [100 * tenths, self.number(Key::Growth)]),
            lock_delay_ms: ms(Key::LockDelay),
            lock_resets: self.get(Key::LockResets).map(|resets| resets as u8),
            entry_delay_ms: ms(Key::EntryDelay),
            clear_delay_ms: ms(Key::ClearDelay),
            has_hold: [None, Some(true), Some(false)][self.number(Key::Hold) as usize],
            previews: self.get(Key::Previews).map(|previews| previews as u8),
            has_ghost: [None, Some(false)][self.number(Key::Ghost) as usize],
            randomiser: [None, Some(Randomiser::Bag), Some(Randomiser::Uniform)][self.number(Key::Randomiser) as usize],
        }
    }

    fn in_well(&self) -> Result<well::Setup, String> {
        let goal = self.get(Key::Rounds).map_or(well::Goal::Endless, |rounds| well::Goal::Rounds(rounds as u8));
        let mut setup = well::Setup {
            rules: [&GUIDELINE, &LEAGUE, &CLASSIC][self.number(Key::Rules) as usize],
            speed: self.get(Key::Level).map_or(Speed::Steady, |level| Speed::RisingFrom(level as u16)),
            start: Start {
                seed: self.number(Key::Seed).into(),
                board: self.board,
                queue: self.queue.clone(),
                queue_is_all: self.ends_with_queue(),
                hold: self.held,
            },
            tweaks: self.tweaks(),
            barrage: Barrage {
                dig_rows: self.number(Key::GarbageRows) as u16,
                interval_ms: 100 * self.number(Key::AttackEvery),
                attack_rows: self.number(Key::AttackSize) as u8,
                messiness_percent: self.number(Key::Messiness) as u8,
                backfire_percent: self.number(Key::Backfire) as u8,
            },
            objective: self.objective(),
            ..well::Setup::new(goal)
        };
        // Rows that are drawn full go before the first piece, as in a drill.
        setup.start.board.clear_rows(|_, _| ());
        setup.seats.extend(self.get(Key::Opponent).map(|rank| opponent(rank as u8)));
        self.flaw(&setup).map_or(Ok(setup), |flaw| Err(flaw.into()))
    }

    /// What would make a game in the well pointless.
    fn flaw(&self, setup: &well::Setup) -> Option<&'static str> {
        let (game, barrage) = (well::Game::new(setup, 0), setup.barrage);
        let rules = game.rules();
        let drawn = setup.start.board.rows().iter().filter(|row| row.contains(&Cell::Garbage)).count() as u32;

        Some(match self.goal() {
            _ if Piece::ALL.into_iter().any(|piece| game.entry_of(piece).is_none()) => {
                "the stack covers the place where pieces appear; lower the board or the garbage rows"
            }
            _ if self.held.is_some() && !rules.has_hold => {
                "a piece is held, but there is no hold; turn hold on, or hold none"
            }
            _ if self.has(Key::Opponent) && !rules.has_kicks => {
                "the bots cannot play classic; choose other rules, or no opponent"
            }
            _ if self.has(Key::Opponent) && setup.tweaks.gravity == Some([0, 0]) => {
                "without gravity nobody who waits can lose a duel; raise the gravity"
            }
            Goal::Spins if !rules.has_kicks => "classic has no spins; choose other rules, or another goal",
            Goal::Survival if setup.tweaks.gravity == Some([0, 0]) => {
                "without gravity nobody can lose at survival; raise the gravity"
            }
            Goal::Garbage
                if !barrage.brings_attacks() && drawn + u32::from(barrage.dig_rows) < self.number(Key::Amount) =>
            {
                "there is less garbage than the goal asks for; add rows to dig, or attacks"
            }
            _ => return None,
        })
    }

    fn in_pit(&self) -> Result<pit::Setup, String> {
        let [width, depth, height] = [Key::Width, Key::Depth, Key::Height].map(|key| self.number(key) as u8);
        let size = Size::new(width, depth, height).map_err(|error| error.to_string())?;
        let layers = [self.layers.clone(), junk(size, self.number(Key::JunkLayers))].concat();
        let most = usize::from(height) - HEADROOM;
        if layers.len() > most {
            return Err(format!(
                "a pit {height} high starts with at most {most} layers; take some away, or raise its height"
            ));
        }
        let setup = pit::Setup {
            stack: Stack::from_text(size, &layers).map_err(|error| error.to_string())?,
            level: self.number(Key::PitLevel) as u8,
            seed: self.number(Key::Seed).into(),
            queue: self.pit_queue.clone(),
            queue_is_all: self.ends_with_queue(),
            objective: self.objective(),
            ..pit::Setup::new(size, Set::ALL[self.number(Key::Set) as usize])
        };
        setup.check().map_err(|error| error.to_string())?;
        Ok(setup)
    }
}

/// From the top down. They depend on the size alone, so that every try and every player has the same.
fn junk(size: Size, layers: u32) -> Vec<String> {
    let (mut random, area) = (Random::new(size.area().into()), size.area() as usize);
    let mut layer = |_| {
        let mut cells = vec!['X'; area];
        (0..size.area() / CELLS_A_GAP).for_each(|_| cells[random.below(area)] = '.');
        cells.chunks(size.width() as usize).map(String::from_iter).collect::<Vec<_>>().join("/")
    };
    (0..layers).map(&mut layer).collect()
}
