//! RECORDS: its tables, and what choosing a game in one does.

pub mod draw;
mod matches;
mod progress;

pub use matches::Matches;
pub use progress::Progress;

use super::{Go, Page, Playing};
use crate::{
    audio::Sound,
    profile::{
        modes::{Mode, OPPONENT, Series},
        records::{GameRecord, REPLAYS_KEPT},
    },
    ui::{
        Effect, Event, List, Shared,
        menu::{Menu, Request, stepped},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// The games that can be continued.
    Suspended,
    /// The latest games of every kind, practice included.
    Recent,
    /// Those against an opponent, for their charts.
    Matches,
    Imported,
    Best(Mode),
    /// One row for each opponent, under the terms of this match against the first.
    Ladder(Mode),
}

impl Table {
    /// The latest first, each with the player's seat. Those of one best ten include the matches that were lost.
    fn games(self, shared: &Shared) -> impl Iterator<Item = (&GameRecord, usize)> {
        let is_imported = self == Self::Imported;
        let own_name = is_imported.then(|| shared.imported.most_frequent_name()).flatten();
        let games =
            if is_imported { &shared.imported } else { &shared.records }.latest().filter(move |game| match self {
                Self::Matches => matches::opponent_in(game, game.details.seat).is_some() && !game.practice,
                Self::Best(mode) => game.mode.table() == mode && !game.practice,
                _ => true,
            });
        games.map(move |game| {
            let seat = game.details.seats.iter().position(|name| Some(name.as_str()) == own_name);
            (game, seat.unwrap_or(game.details.seat))
        })
    }

    fn is_empty(self, shared: &Shared) -> bool {
        match self {
            Self::Suspended => shared.suspended.is_empty(),
            Self::Recent => shared.records.latest().next().is_none(),
            Self::Matches => self.games(shared).next().is_none(),
            Self::Imported => shared.imported.latest().next().is_none(),
            Self::Best(mode) => shared.records.best(mode).is_empty(),
            Self::Ladder(_) => false,
        }
    }
}

#[derive(Clone)]
pub enum Row {
    Table,
    /// Its place in [`Shared::suspended`].
    Suspended(usize),
    Game {
        record: Box<GameRecord>,
        /// The player's.
        seat: usize,
        /// What it is called in a list of many kinds.
        name: String,
    },
    Opponent(Mode),
    /// From the games to the charts, or back.
    Switch,
    Back,
}

pub struct RecordsPage {
    pub table: Table,
    pub menu: Menu<Row>,
    pub progress: Progress,
    /// They take the place of `progress` in a table that has any.
    pub matches: Matches,
    /// Whether the charts take the place of the games.
    pub shows_charts: bool,
}

impl RecordsPage {
    pub fn new(shared: &Shared) -> Self {
        let table = match shared.settings.play.last() {
            // The main page offers only the newest.
            _ if shared.suspended.len() > 1 => Table::Suspended,
            mode if mode.is_match() => Table::Ladder(mode.with(&OPPONENT, 1)),
            mode if mode.sets_records() && !Table::Best(mode.table()).is_empty(shared) => Table::Best(mode.table()),
            _ => Table::Recent,
        };
        Self::showing(table, false, shared)
    }

    fn showing(table: Table, shows_charts: bool, shared: &Shared) -> Self {
        let game = |(record, seat): (&GameRecord, usize)| {
            let name = match matches::opponent_in(record, seat) {
                Some(opponent) => format!("VS {opponent}"),
                None if record.mode.is_custom() => record.details.name.clone(),
                None if table == Table::Imported => record.mode.summary().to_string(),
                None => record.mode.entry.label.into(),
            };
            Row::Game { record: Box::new(record.clone()), seat, name }
        };
        let rows: Vec<_> = match table {
            _ if shows_charts => Vec::new(),
            Table::Suspended => (0..shared.suspended.len()).map(Row::Suspended).collect(),
            Table::Recent | Table::Matches => table.games(shared).take(REPLAYS_KEPT).map(game).collect(),
            Table::Imported => table.games(shared).map(game).collect(),
            Table::Best(mode) => {
                shared.records.best(mode).into_iter().map(|best| game((best, best.details.seat))).collect()
            }
            Table::Ladder(terms) => terms.ladder().map(Row::Opponent).collect(),
        };
        let rows = [Row::Table].into_iter().chain(rows).map(|row| ("", row));
        let last = [(if shows_charts { "GAMES" } else { "PROGRESS" }, Row::Switch)];
        let records = if table == Table::Imported { &shared.imported } else { &shared.records };
        let progress = Progress::of(records, if let Table::Best(mode) = table { Some(mode) } else { None });
        let has_matches = shows_charts && matches!(table, Table::Matches | Table::Imported | Table::Best(_));
        let matches = if has_matches { Matches::of(table.games(shared)) } else { Matches::default() };
        Self { table, menu: Menu::new(rows.chain(last)).with_back(Row::Back), progress, matches, shows_charts }
    }

    fn turn_page(&mut self, step: i32, shared: &Shared) {
        let best = Mode::all().flat_map(|mode| tables_of(mode, shared));
        let mut customs: Vec<_> =
            shared.records.tables().filter(|mode| mode.series() == Some(Series::Custom)).collect();
        customs.sort_by_key(|&mode| (shared.records.name_of(mode), mode.values));
        let best = best.chain(customs.into_iter().map(Table::Best));
        let has_charts = |table: Table| !matches!(table, Table::Suspended | Table::Ladder(_));
        let mut tables: Vec<_> = [Table::Suspended, Table::Recent].into_iter().chain(best).collect();
        tables.extend([Table::Matches, Table::Imported]);
        // LATEST GAMES stays even while it is empty, since it is where a new player begins.
        let is_worth_showing = |table: Table| table == self.table || table == Table::Recent || !table.is_empty(shared);
        tables.retain(|&table| is_worth_showing(table) && (!self.shows_charts || has_charts(table)));
        *self = Self::showing(stepped(&tables, self.table, step), self.shows_charts, shared);
    }
}

/// Where a mode has very many, the usual ones come first, and then those that have been played in or chosen.
fn tables_of(mode: Mode, shared: &Shared) -> Vec<Table> {
    let chosen = shared.settings.play.chosen(mode).table();
    let known = shared.records.tables().chain([chosen.ladder().next().unwrap_or(chosen)]);
    let mut others: Vec<_> =
        known.filter(|other| other.entry.name == mode.entry.name && other.sets_records()).collect();
    others.sort_by_key(|other| (other.ladder().next().map(|terms| terms.values), other.values));
    let mut tables = Vec::new();
    for mode in mode.tables().chain(others) {
        for table in mode.ladder().next().map(Table::Ladder).into_iter().chain([Table::Best(mode)]) {
            if !tables.contains(&table) {
                tables.push(table);
            }
        }
    }
    tables
}

impl Page for RecordsPage {
    fn title(&self) -> &'static str {
        "Records"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match self.menu.handle(event, shared) {
            Some(Request::Choose(Row::Table)) => self.turn_page(1, shared),
            Some(Request::Adjust { step, .. }) => {
                self.turn_page(step, shared);
                shared.sound(Sound::MenuMove);
            }
            Some(Request::Choose(Row::Suspended(index))) => return Playing::continue_suspended(shared, index),
            Some(Request::Remove(Row::Suspended(index))) => {
                Playing::give_up(shared, index);
                *self = Self::showing(Table::Suspended, false, shared);
            }
            Some(Request::Choose(Row::Game { record, .. })) => shared.effects.push(Effect::LoadReplay(record)),
            Some(Request::Choose(Row::Opponent(mode))) => return Playing::start(shared, mode),
            Some(Request::Choose(Row::Switch)) => {
                // A ladder's games are charted with all other matches.
                let table = if matches!(self.table, Table::Ladder(_)) { Table::Matches } else { self.table };
                *self = Self::showing(table, !self.shows_charts, shared);
                self.menu.list.cursor = self.menu.rows.len() - 2;
            }
            Some(Request::Choose(Row::Back) | Request::Back) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
