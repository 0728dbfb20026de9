//! RECORDS: its tables, and what choosing a game in one does.

use super::{Go, Page, Playing};
use crate::{
    app::{
        Effect, Event, List, Shared,
        menu::{Menu, Request, wrapped},
    },
    audio::Sound,
    game::{Board, Mode},
    store::{GameRecord, REPLAYS_KEPT},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// The games that can be continued.
    Suspended,
    /// The latest games of every kind, practice included.
    Recent,
    Best(Mode),
    /// One row for each opponent.
    Ladder,
}

#[derive(Clone)]
pub enum Row {
    Table,
    /// Its place in [`Shared::suspended`].
    Suspended(usize),
    Game(Box<GameRecord>),
    Opponent(Mode),
    Back,
}

pub struct RecordsPage {
    pub table: Table,
    pub menu: Menu<Row>,
}

impl RecordsPage {
    pub fn new(shared: &Shared) -> Self {
        let table = match shared.settings.play.last() {
            // The main page offers only the newest.
            _ if shared.suspended.len() > 1 => Table::Suspended,
            Mode::Marathon { endless, .. } => Table::Best(Mode::Marathon { start_level: 1, endless }),
            Mode::Zen { .. } => Table::Recent,
            Mode::Versus { .. } => Table::Ladder,
            mode => Table::Best(mode),
        };
        Self::showing(table, shared)
    }

    fn showing(table: Table, shared: &Shared) -> Self {
        let game = |record: &GameRecord| Row::Game(Box::new(record.clone()));
        let rows: Vec<_> = match table {
            Table::Suspended => (0..shared.suspended.len()).map(Row::Suspended).collect(),
            Table::Recent => shared.records.latest().take(REPLAYS_KEPT).map(game).collect(),
            Table::Best(mode) => shared.records.best(mode).into_iter().map(game).collect(),
            Table::Ladder => opponents().map(Row::Opponent).collect(),
        };
        let rows = [Row::Table].into_iter().chain(rows).map(|row| ("", row));
        Self { table, menu: Menu::new(rows.chain([("BACK", Row::Back)])) }
    }

    fn turn_page(&mut self, step: i32, shared: &Shared) {
        let solo = [Mode::MARATHON, Mode::Marathon { start_level: 1, endless: true }, Mode::Classic]
            .into_iter()
            .chain(Mode::SPRINT_GOALS.map(|lines| Mode::Sprint { lines }))
            .chain([Mode::Ultra])
            .chain(Mode::DIG_GOALS.map(|rows| Mode::Dig { rows }));
        let first = [Table::Suspended, Table::Recent].into_iter().skip(shared.suspended.is_empty().into());
        let tables: Vec<_> =
            first.chain(solo.map(Table::Best)).chain([Table::Ladder]).chain(opponents().map(Table::Best)).collect();
        let index = tables.iter().position(|&table| table == self.table).unwrap_or(0);
        *self = Self::showing(tables[wrapped(index, step, tables.len())], shared);
    }
}

fn opponents() -> impl Iterator<Item = Mode> {
    (1..=Mode::RANKS).map(|rank| Mode::Versus { rank })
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
                let replay = shared.suspended.remove(index);
                Playing::give_up(shared, replay);
                *self = Self::showing(Table::Suspended, shared);
            }
            Some(Request::Choose(Row::Game(record))) => shared.effects.push(Effect::LoadReplay(record)),
            Some(Request::Choose(Row::Opponent(mode))) => return Playing::start(shared, mode, Board::default()),
            Some(Request::Choose(Row::Back) | Request::Back) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
