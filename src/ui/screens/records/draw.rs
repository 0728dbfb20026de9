//! RECORDS: a table of games, the lifetime totals and a chart, or else all the charts of progress.

pub mod charts;

use super::{RecordsPage, Row, Table};
use crate::{
    profile::{date::Date, modes::Measure},
    search::bot,
    ui::{Shared, kit::prelude::*},
};

const WIDTH: i32 = letters(48);
const TITLE_LETTERS: i32 = 28;
const GAMES_HEIGHT: i32 = 10 * LINE;
/// The most that a game's name may take of its row, and that it may take together with its figure.
const NAME_LETTERS: usize = 19;
const ROW_LETTERS: usize = 26;
const ASIDE_WIDTH: i32 = letters(12);

impl RecordsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let list = &self.menu.list;
        let totals = totals(canvas);
        canvas.page(if self.shows_charts { "PROGRESS" } else { "RECORDS" }, |page| {
            page.strip(ROW, |canvas, strip| {
                canvas.hotspot(strip, Target::Row(0));
                if list.cursor == 0 {
                    canvas.selection_bar(strip);
                }
                let strip = strip.at_most(choice_width(TITLE_LETTERS), ROW);
                canvas.choice(strip, &self.table_title(canvas.shared), list.cursor == 0, |step| Target::Arrow(0, step));
            });
            if !self.matches.days.is_empty() {
                charts::of_matches(page, &self.matches);
            } else if self.shows_charts {
                charts::all(page, &self.progress);
            } else {
                // Once there are games, it keeps one size from table to table, so that its arrows stay under the pointer.
                let is_bare = self.listed().is_empty() && page.shared.records.totals().games == 0;
                page.want(if is_bare { choice_width(TITLE_LETTERS) } else { WIDTH });
                page.strip(if is_bare { 2 * LINE } else { GAMES_HEIGHT }, |canvas, room| self.games(canvas, room));
                if page.shared.records.totals().games > 0 {
                    page.rule();
                    page.figures(&totals);
                    page.chart_if_room(|canvas, room| charts::by_day(canvas, &self.progress, room));
                }
            }
            page.rule();
            let back = list.labels.len() - 1;
            page.flexible(LINE, ROW, |canvas, strip| _ = canvas.row(list, back - 1, strip));
            page.flexible(LINE, ROW, |canvas, strip| {
                let row = canvas.row(list, back, strip);
                canvas.text(row.room, &self.hint(canvas), Pen::MUTED.right());
            });
        });
    }

    fn table_title(&self, shared: &Shared) -> Line {
        match self.table {
            Table::Best(mode) if mode.is_custom() => capitals(shared.records.name_of(mode)),
            Table::Best(mode) => labels::mode_title(mode),
            Table::Matches => text!("ALL MATCHES"),
            Table::Imported => text!("FROM TETR.IO"),
            _ if self.shows_charts => text!("ALL GAMES"),
            Table::Suspended => text!("GAMES TO CONTINUE"),
            Table::Recent => text!("LATEST GAMES"),
            Table::Ladder(terms) => labels::match_title(terms, "LADDER"),
        }
    }

    fn hint(&self, canvas: &Canvas) -> Line {
        let [choose, remove] = [Nav::Choose, Nav::Remove].map(|nav| MENU_KEYS.name(canvas, nav));
        match self.menu.selected() {
            Row::Suspended(_) => text!("{choose} PLAYS, {remove} ENDS"),
            Row::Game { .. } => text!("{choose} SHOWS THE REPLAY"),
            Row::Opponent(_) => text!("ALL ARE OPEN: {choose}"),
            Row::Table | Row::Switch | Row::Back => text!("← → OTHER TABLES"),
        }
    }

    /// The first row of the menu is the table's title, and the last two are at the foot of the page.
    fn listed(&self) -> &[Row] {
        &self.menu.rows[1..self.menu.rows.len() - 2]
    }

    fn games(&self, canvas: &mut Canvas, room: Rect) {
        let games = self.listed();
        if games.is_empty() {
            canvas.text(room, "NO GAMES YET", Pen::MUTED.centred());
        }
        for (place, strip) in canvas.scroll(room, LINE, games.len(), self.menu.list.anchor.saturating_sub(1)) {
            let mut row = canvas.row(&self.menu.list, place + 1, strip);
            let [name, figure, aside] = columns(canvas, self.table, place, &games[place]);
            let pen = if row.is_selected { Pen::ACCENT } else { Pen::MUTED };
            canvas.text(row.room.take_right(ASIDE_WIDTH), &aside, pen.right());
            canvas.pair(row.room, &name, &figure, [row.colour; 2]);
        }
    }
}

/// What a row says at the left, its figure, and what it adds at the right.
fn columns(canvas: &Canvas, table: Table, place: usize, row: &Row) -> [Line; 3] {
    match row {
        Row::Suspended(index) => {
            let (mode, replay) = &canvas.shared.suspended[*index];
            let date = Date::local(replay.origin.started_unix_s);
            let unit = if mode.is_pit() { "LAYERS" } else { "LINES" };
            [text!("{}", mode.entry.label), text!("{} {unit}", replay.outcome.lines), text!("{date}")]
        }
        Row::Game { record, seat, name } => {
            let (date, headline) = (text!("{}", record.date), labels::headline(record));
            let ranked = text!("{:>2}. {headline}", place + 1);
            let assisted = if record.details.assisted { " ASSISTED" } else { "" };
            match table {
                Table::Best(mode) if mode.is_pit() => {
                    [text!("{ranked}{assisted}"), text!("{} CUBES", record.details.cubes), date]
                }
                Table::Best(mode) if mode.entry.ranking.by == Measure::RoundsLost => {
                    [ranked, labels::clock(record.length_ms, 1), date]
                }
                Table::Best(_) => [ranked, text!("{} PPS", labels::pieces_a_second(&record.stats)), date],
                Table::Imported if let Some(round) = record.details.rounds.first() => {
                    let outcome = round.winner.map_or("", |winner| if winner == *seat { "WON" } else { "LOST" });
                    [
                        capitals(format_args!("{name:.NAME_LETTERS$}")),
                        text!("{outcome:4} {}", labels::clock(record.stats.time_ms, 0)),
                        date,
                    ]
                }
                _ => {
                    let practice = if record.practice && table != Table::Imported { "*" } else { "" };
                    let room = (NAME_LETTERS - assisted.len())
                        .min(ROW_LETTERS.saturating_sub(headline.len() + assisted.len()));
                    [capitals(format_args!("{name:.room$}{practice}{assisted}")), headline, date]
                }
            }
        }
        Row::Table | Row::Switch | Row::Back => Default::default(),
        Row::Opponent(mode) => {
            let (tally, name) = (canvas.shared.records.tally(*mode), text!("{}", mode.summary()));
            let speed = text!("{:.1} PPS", mode.bot_speed().unwrap_or(bot::LADDER[place].pieces_per_second));
            [name, text!("{} WON {} LOST", tally.wins, tally.losses), speed]
        }
    }
}

fn totals(canvas: &Canvas) -> [(&'static str, Line); 8] {
    let totals = canvas.shared.records.totals();
    let minutes = totals.time_ms / 60_000;
    let count = |number: u64| text!("{number}");
    [
        ("ALL GAMES", count(totals.games)),
        ("PLAYED", text!("{}H {:02}M", minutes / 60, minutes % 60)),
        ("LINES", count(totals.lines)),
        ("PIECES", count(totals.pieces)),
        ("TETRISES", count(totals.tetrises)),
        ("T-SPINS", count(totals.spins)),
        ("ALL CLEARS", count(totals.perfect_clears)),
        ("BEST COMBO", count(totals.best_combo.into())),
    ]
}
