//! Every game that was played, and the best of them, as plain data. Asking is cheap, because adding keeps an index.

#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use arrayvec::{ArrayString, ArrayVec};

use super::{Date, REPLAYS_KEPT};
use crate::{
    game::{Arena, Board, Coach, Mode, Stats},
    replay::{self, Fnv, Replay},
};

const BEST_KEPT: usize = 10;

pub type ReplayName = ArrayString<64>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// The goal was reached, Ultra's time ran out, or the match was won.
    Won,
    Lost,
    /// The player stopped while the game could have gone on.
    Left,
}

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
    /// The whole game with its countdowns, and in Versus all of its rounds.
    pub length_ms: u32,
    /// The rounds of Versus that each player won.
    pub wins: [u8; 2],
    /// The first player's, in Versus for the last round.
    pub stats: Stats,
    /// The name of its file in the replays folder.
    pub replay: ReplayName,
}

impl GameRecord {
    /// `arena` is the game as `replay` leaves it.
    pub fn new(replay: &Replay, arena: &Arena) -> Self {
        let (id, date, setup) = (Self::id_of(replay), Date::local(replay.started_unix_s), &replay.setup);
        Self {
            id,
            date,
            mode: setup.mode,
            finish: match (arena.is_over(), arena.is_won()) {
                (false, _) => Finish::Left,
                (true, false) => Finish::Lost,
                (true, true) => Finish::Won,
            },
            practice: replay.practice || setup.coach != Coach::Off || setup.board != Board::default(),
            length_ms: arena.tick(),
            wins: arena.wins(),
            stats: arena.games()[0].stats().clone(),
            replay: Self::replay_name(replay),
        }
    }

    pub(super) fn replay_name(replay: &Replay) -> ReplayName {
        let (date, mode, id) = (Date::local(replay.started_unix_s), replay.setup.mode.name(), Self::id_of(replay));
        ReplayName::from(&format!("{date}-{mode}-{id:016x}.{}", replay::EXTENSION))
            .expect("a date, a mode and an id fit")
    }

    /// Files keep the result, so this may never change.
    pub(super) fn id_of(replay: &Replay) -> u64 {
        let parts = [replay.started_unix_s as u64, replay.setup.seed, replay.practice.into(), replay.outcome.hash];
        Fnv::of_bytes(parts.into_iter().flat_map(u64::to_le_bytes).chain(replay.setup.mode.name().bytes()))
    }

    /// Lower is better. `None` for a game that sets no record.
    fn standing(&self) -> Option<(u64, u32)> {
        let by_score = (u64::MAX - self.stats.score, self.stats.time_ms);
        match (self.mode, self.finish) {
            _ if self.practice => None,
            (Mode::Marathon { .. } | Mode::Classic, _) | (Mode::Ultra, Finish::Won | Finish::Lost) => Some(by_score),
            (Mode::Sprint { .. } | Mode::Dig { .. }, Finish::Won) => Some((0, self.stats.time_ms)),
            (Mode::Versus { rank: 1.. }, Finish::Won) => Some((self.wins[1].into(), self.length_ms)),
            _ => None,
        }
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
        let stats = &record.stats;
        self.games += 1;
        self.time_ms += u64::from(if record.mode.players() > 1 { record.length_ms } else { stats.time_ms });
        self.score = self.score.saturating_add(stats.score);
        self.lines += u64::from(stats.lines);
        self.pieces += u64::from(stats.pieces);
        self.keys += u64::from(stats.keys);
        self.faults += u64::from(stats.faults);
        self.tetrises += u64::from(stats.clears[3]);
        self.spins += u64::from(stats.spins);
        self.perfect_clears += u64::from(stats.perfect_clears);
        self.best_combo = self.best_combo.max(stats.best_combo);
    }
}

/// Matches against one rank. Practice and matches that were left are neither.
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
}

#[derive(Clone, Debug, Default)]
pub struct Records {
    /// In the order in which they were added.
    all: Vec<GameRecord>,
    /// Places in `all`. The order of the file says nothing, since the files of two machines may have been joined.
    by_date: Vec<usize>,
    ids: HashSet<u64>,
    tables: HashMap<Mode, Table>,
    totals: Totals,
    ladder: [Tally; Mode::RANKS as usize],
}

/// Marathons compete with each other whatever level they start on.
fn table_of(mode: Mode) -> Mode {
    if let Mode::Marathon { endless, .. } = mode { Mode::Marathon { start_level: 1, endless } } else { mode }
}

impl Records {
    /// Returns the game's place among the best ten, 0 for a new best. A tie goes to the game that was there first,
    /// and a game that is here already changes nothing.
    pub fn add(&mut self, record: GameRecord) -> Option<usize> {
        if !self.ids.insert(record.id) {
            return None;
        }
        self.totals.count(&record);
        if let (Mode::Versus { rank: rank @ 1..=Mode::RANKS }, false) = (record.mode, record.practice) {
            let tally = &mut self.ladder[usize::from(rank) - 1];
            tally.wins += u32::from(record.finish == Finish::Won);
            tally.losses += u32::from(record.finish == Finish::Lost);
        }
        let index = self.all.len();
        self.all.push(record);
        let (all, record) = (&self.all, &self.all[index]);
        let insert_by_date = |games: &mut Vec<usize>| {
            games.insert(games.partition_point(|&other| all[other].date.unix_s <= record.date.unix_s), index);
        };
        insert_by_date(&mut self.by_date);
        let standing = record.standing()?;
        let table = self.tables.entry(table_of(record.mode)).or_default();
        insert_by_date(&mut table.by_date);
        let place = table.best.partition_point(|&other| all[other].standing() <= Some(standing));
        (place < BEST_KEPT).then(|| {
            table.best.truncate(BEST_KEPT - 1);
            table.best.insert(place, index);
            place
        })
    }

    /// Best first: Sprint and Dig by time, Versus by rounds lost and then length, the others by score. Zen has none.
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

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// From rank 1 up.
    pub fn ladder(&self) -> &[Tally; Mode::RANKS as usize] {
        &self.ladder
    }

    pub(super) fn contains(&self, id: u64) -> bool {
        self.ids.contains(&id)
    }

    /// The games whose replays are kept: every best ten, and the newest of the others.
    pub(super) fn worth_keeping(&self) -> impl Iterator<Item = &GameRecord> {
        let best: HashSet<_> = self.tables.values().flat_map(|table| &table.best).copied().collect();
        let others: Vec<_> =
            self.by_date.iter().rev().filter(|index| !best.contains(index)).take(REPLAYS_KEPT).collect();
        best.into_iter().chain(others.into_iter().copied()).map(|index| &self.all[index])
    }
}
