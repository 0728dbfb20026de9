//! Every game that was played, and the best of them, as plain data. Asking is cheap, because adding keeps an index.

pub mod line;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};

use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Serialize};

use self::line::{hexadecimal, is_default};
use crate::{
    profile::{
        date::Date,
        modes::{Measure, Mode, Values},
    },
    rules::{
        replay::{self, Fnv, Origin, Replay, Simulation, Summary},
        well::{Finish, MAX_SEATS, Piece, Round, SeatName, Stats},
    },
};

const BEST_KEPT: usize = 10;
/// About ten lines. A game that is left sooner was only a start.
const OPENING_PIECES: u32 = 25;

pub type ReplayName = ArrayString<64>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// Follows from the replay, so that saving a game twice cannot count it twice.
    pub id: u64,
    /// Of the start.
    pub date: Date,
    pub mode: Mode,
    pub finish: Finish,
    /// Coached, taken over or started from a diagram.
    pub practice: bool,
    /// The whole game with its countdowns, and in a match all of its rounds.
    pub length_ms: u32,
    /// The rounds of a match that each seat won.
    pub wins: [u8; MAX_SEATS],
    /// The player's, over all rounds. Version 1 kept only the last.
    pub stats: Stats,
    /// The name of its file in the replays folder.
    pub replay: ReplayName,
    pub details: Details,
}

/// What version 2 added, under the names that the file has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// Its [`GameKey`].
    #[serde(with = "hexadecimal")]
    pub game: u64,
    /// 0 if it is not known.
    #[serde(skip_serializing_if = "is_default")]
    pub ended_unix_s: i64,
    pub rules: ArrayString<16>,
    pub revision: u8,
    /// Whose record this is.
    pub seat: usize,
    /// Only for a match.
    #[serde(skip_serializing_if = "is_default")]
    pub seats: Vec<SeatName>,
    #[serde(skip_serializing_if = "is_default")]
    pub rounds: Vec<Round>,
    /// The part of `stats` that was there before the player took over.
    #[serde(skip_serializing_if = "is_default")]
    pub inherited: Option<Box<Stats>>,
    /// Whether a piece of the pit was placed with the mouse, or turned with the one key.
    #[serde(skip_serializing_if = "is_default")]
    pub assisted: bool,
    /// Locked in the pit.
    #[serde(skip_serializing_if = "is_default")]
    pub cubes: u32,
    /// Wasted keys, in the order of [`Piece::ALL`]. Neither older records nor games that were taken over have them.
    #[serde(skip_serializing_if = "is_default")]
    pub faults_by_piece: Option<[u32; Piece::ALL.len()]>,
    /// Of a custom game, when it was played.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
}

impl GameRecord {
    /// `game` is as `replay` leaves it.
    pub fn new(mode: Mode, replay: &Replay, game: &impl Simulation) -> Self {
        Self::from_summary(mode, replay, game.summary())
    }

    /// Plays the game again.
    pub fn of(mode: Mode, replay: &Replay) -> Self {
        Self::from_summary(mode, replay, replay.summary())
    }

    pub fn from_summary(mode: Mode, replay: &Replay, summary: Summary) -> Self {
        let (setup, (rules, revision)) = (&replay.setup, replay.setup.rules());
        let rivals = setup.well().filter(|_| setup.seats() > 1).into_iter().flat_map(|setup| &setup.seats);
        let details = Details {
            game: GameKey::of(replay).0,
            ended_unix_s: 0,
            rules: rules.try_into().expect("rule sets have short names"),
            revision,
            seat: setup.home_seat(),
            seats: rivals.map(|seat| seat.name).collect(),
            rounds: summary.rounds,
            inherited: replay.inherited().map(|start| Box::new(start.summary().totals)),
            assisted: summary.pit.is_some_and(|stats| stats.assisted),
            cubes: summary.pit.map_or(0, |stats| stats.cubes),
            faults_by_piece: summary.faults_by_piece.filter(|_| replay.origin.taken_over.is_none()),
            name: replay.origin.custom.as_ref().map(|custom| custom.name.clone()).unwrap_or_default(),
        };
        Self {
            id: Self::id_of(replay),
            date: Date::local(replay.origin.started_unix_s),
            mode,
            finish: summary.finish,
            // A custom game's start is part of the rules that its best ten belongs to.
            practice: replay.origin.practice || setup.is_helped() || setup.is_arranged() && !mode.is_custom(),
            length_ms: summary.outcome.last_tick,
            wins: summary.wins,
            stats: summary.totals,
            replay: Self::replay_name(replay),
            details,
        }
    }

    pub fn replay_name(replay: &Replay) -> ReplayName {
        let (date, mode, id) = (Date::local(replay.origin.started_unix_s), replay.origin.mode, Self::id_of(replay));
        ReplayName::from(&format!("{date}-{mode}-{id:016x}.{}", replay::EXTENSION))
            .expect("a date, a mode and an id fit")
    }

    /// Files keep the result, so this may never change.
    pub fn id_of(Replay { origin, setup, outcome, .. }: &Replay) -> u64 {
        let parts = [origin.started_unix_s as u64, setup.seed(), origin.practice.into(), outcome.hash];
        Fnv::of_bytes(parts.into_iter().flat_map(u64::to_le_bytes).chain(origin.mode.bytes()))
    }

    /// A game that was continued after a month is as new as the day that it ended.
    fn played_unix_s(&self) -> i64 {
        self.date.unix_s.max(self.details.ended_unix_s)
    }

    /// Whether it was given up before it could say anything of the player's form: in its first pieces or, where only
    /// a result counts, at any point.
    pub fn is_abandoned(&self) -> bool {
        let needs_result = self.mode.is_timed() && !self.mode.entry.ranking.counts.contains(&Finish::Left);
        self.finish == Finish::Left && (needs_result || self.stats.pieces < OPENING_PIECES)
    }

    /// The figure that its mode ranks by, and the time that settles a tie.
    pub fn measure(&self) -> (u64, u32) {
        match self.mode.entry.ranking.by {
            Measure::Score => (self.stats.score, self.stats.time_ms),
            Measure::Time => (self.stats.time_ms.into(), 0),
            Measure::RoundsLost => (self.wins[1 - self.details.seat].into(), self.length_ms),
        }
    }

    /// Lower is better. `None` for a game that sets no record.
    fn standing(&self) -> Option<(u64, u32)> {
        let (ranking, (figure, time_ms)) = (self.mode.entry.ranking, self.measure());
        let counts = !self.practice && self.mode.sets_records() && ranking.counts.contains(&self.finish);
        counts.then_some((if ranking.more_is_better { u64::MAX - figure } else { figure }, time_ms))
    }
}

/// Lifetime sums over every game, practice and games left early included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub games: u64,
    pub time_ms: u64,
    pub score: u64,
    pub lines: u64,
    pub pieces: u64,
    pub keys: u64,
    pub faults: u64,
    pub tetrises: u64,
    pub spins: u64,
    pub perfect_clears: u64,
    pub best_combo: u32,
}

impl Totals {
    fn count(&mut self, record: &GameRecord) {
        let (stats, nothing) = (&record.stats, Stats::default());
        // What was taken over has been counted with its own game, or is someone else's.
        let inherited = record.details.inherited.as_deref().unwrap_or(&nothing);
        let own = |figure: fn(&Stats) -> u32| u64::from(figure(stats).saturating_sub(figure(inherited)));
        let has_last_round_only = record.details.rounds.is_empty() && record.wins != [0; MAX_SEATS];
        self.games += 1;
        self.time_ms += if has_last_round_only { record.length_ms.into() } else { own(|stats| stats.time_ms) };
        self.score = self.score.saturating_add(stats.score.saturating_sub(inherited.score));
        self.lines += own(|stats| stats.lines);
        self.pieces += own(|stats| stats.pieces);
        self.keys += own(|stats| stats.keys);
        self.faults += own(|stats| stats.faults);
        self.tetrises += if record.mode.is_pit() { 0 } else { own(|stats| stats.clears[3]) };
        self.spins += own(|stats| stats.spins);
        self.perfect_clears += own(|stats| stats.perfect_clears);
        if stats.best_combo > inherited.best_combo {
            self.best_combo = self.best_combo.max(stats.best_combo);
        }
    }
}

/// Practice, and games that were left are neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
}

/// The games of one mode and goal that can set a record, as places in [`Records::all`].
#[derive(Clone, Debug, Default)]
struct Table {
    best: ArrayVec<usize, BEST_KEPT>,
    by_date: Vec<usize>,
    tally: Tally,
}

#[derive(Clone, Debug, Default)]
pub struct Records {
    /// In the order in which they were added.
    all: Vec<GameRecord>,
    /// Places in `all`. The order of the file says nothing, since the files of two machines may have been joined.
    by_date: Vec<usize>,
    ids: HashSet<u64>,
    /// By [`Details::game`].
    games: HashMap<u64, usize>,
    tables: HashMap<(&'static str, Values), Table>,
    totals: Totals,
}

fn table_of(mode: Mode) -> (&'static str, Values) {
    (mode.entry.name, mode.table().values)
}

impl Records {
    /// Returns the game's place among the best ten, 0 for a new best. A tie goes to the game that was there first,
    /// and a game that is here already changes nothing.
    pub fn add(&mut self, record: GameRecord) -> Option<usize> {
        if !self.ids.insert(record.id) {
            return None;
        }
        self.totals.count(&record);
        let index = self.all.len();
        self.games.insert(record.details.game, index);
        self.all.push(record);
        let (all, record) = (&self.all, &self.all[index]);
        let insert_by_date = |games: &mut Vec<usize>| {
            games.insert(games.partition_point(|&other| all[other].played_unix_s() <= record.played_unix_s()), index);
        };
        insert_by_date(&mut self.by_date);
        let table = self.tables.entry(table_of(record.mode)).or_default();
        table.tally.wins += u32::from(!record.practice && record.finish == Finish::Won);
        table.tally.losses += u32::from(!record.practice && record.finish == Finish::Lost);
        let standing = record.standing()?;
        insert_by_date(&mut table.by_date);
        let place = table.best.partition_point(|&other| all[other].standing() <= Some(standing));
        (place < BEST_KEPT).then(|| {
            table.best.truncate(BEST_KEPT - 1);
            table.best.insert(place, index);
            place
        })
    }

    /// Best first, as its mode ranks them.
    pub fn best(&self, mode: Mode) -> ArrayVec<&GameRecord, BEST_KEPT> {
        self.tables
            .get(&table_of(mode))
            .into_iter()
            .flat_map(|table| &table.best)
            .map(|&index| &self.all[index])
            .collect()
    }

    /// Every game that competed for [`Records::best`], oldest first.
    pub fn games(&self, mode: Mode) -> impl DoubleEndedIterator<Item = &GameRecord> + ExactSizeIterator + Clone {
        self.tables.get(&table_of(mode)).map_or(&[][..], |table| &table.by_date).iter().map(|&index| &self.all[index])
    }

    /// Every game of every kind, the newest first.
    pub fn latest(&self) -> impl DoubleEndedIterator<Item = &GameRecord> + ExactSizeIterator + Clone {
        self.by_date.iter().rev().map(|&index| &self.all[index])
    }

    /// One mode for each best ten that has a game in it, in no order.
    pub fn tables(&self) -> impl Iterator<Item = Mode> {
        self.tables.values().filter_map(|table| Some(self.all[*table.best.first()?].mode.table()))
    }

    /// The name that a custom game had when it was last played for its best ten.
    pub fn name_of(&self, mode: Mode) -> &str {
        self.games(mode).next_back().map_or("", |record| &record.details.name)
    }

    /// Whoever is in the most matches, or else has the first seat more often. Imported games do not say whose they are.
    pub fn most_frequent_name(&self) -> Option<&str> {
        let mut counts = BTreeMap::<&str, (usize, usize)>::new();
        for (seat, name) in self.all.iter().flat_map(|game| game.details.seats.iter().enumerate()) {
            let (games, firsts) = counts.entry(name).or_default();
            (*games, *firsts) = (*games + 1, *firsts + usize::from(seat == 0));
        }
        counts.into_iter().max_by_key(|&(_, counts)| counts).map(|(name, _)| name)
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    pub fn tally(&self, mode: Mode) -> Tally {
        self.tables.get(&table_of(mode)).map_or(Tally::default(), |table| table.tally)
    }

    /// The record of a game, however far that was played.
    pub fn of_game(&self, key: GameKey) -> Option<&GameRecord> {
        self.games.get(&key.0).map(|&index| &self.all[index])
    }

    pub fn contains(&self, id: u64) -> bool {
        self.ids.contains(&id)
    }

    /// The games whose replays are kept: every best ten, and the newest of the others.
    pub fn worth_keeping(&self) -> impl Iterator<Item = &GameRecord> {
        let best: HashSet<_> = self.tables.values().flat_map(|table| &table.best).copied().collect();
        let others: Vec<_> =
            self.by_date.iter().rev().filter(|index| !best.contains(index)).take(REPLAYS_KEPT).collect();
        best.into_iter().chain(others.into_iter().copied()).map(|index| &self.all[index])
    }
}

/// Replays kept besides those of the best ten.
pub const REPLAYS_KEPT: usize = 200;

/// Tells games apart, and stays the same from a game's first tick to its last. Records keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameKey(pub u64);

impl GameKey {
    pub fn of(replay: &Replay) -> Self {
        let Origin { mode, ref options, started_unix_s, serial, practice, .. } = replay.origin;
        let numbers = [started_unix_s as u64, serial.into(), replay.setup.seed(), practice.into()];
        Self(Fnv::of_bytes(numbers.into_iter().flat_map(u64::to_le_bytes).chain(mode.bytes()).chain(options.clone())))
    }
}
