//! RECORDS: a table of games, the lifetime totals and a chart, or else all the charts of progress.

pub mod charts;

use crate::{
    profile::{
        date::Date,
        input::{Key, PadButton},
        modes::Measure,
    },
    render::picture::Colour,
    search::bot,
    ui::{
        Target,
        kit::{
            canvas::{Canvas, LINE, Line, Pen, Rect, text},
            chart,
            menu::SMALL_ROW,
        },
        labels,
        screens::{
            RecordsPage,
            records::{Row, Table},
        },
    },
    world::palette::MUTED,
};

impl RecordsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let RecordsPage { table, menu, progress, shows_charts } = self;
        let height = if canvas.is_portrait() { 396 } else { 344 };
        let (width, heading) =
            if *shows_charts { (crate::ui::kit::canvas::WIDE, "PROGRESS") } else { (400, "RECORDS") };
        let mut page = canvas.page(crate::ui::kit::canvas::page_rect(canvas, width, height), heading);
        let title = match *table {
            Table::Suspended if !shows_charts => text!("GAMES TO CONTINUE"),
            Table::Recent if !shows_charts => text!("LATEST GAMES"),
            Table::Ladder(terms) if !shows_charts => labels::match_title(terms, "LADDER"),
            Table::Best(mode) => labels::mode_title(mode),
            _ => text!("ALL GAMES"),
        };
        let heading = page.take_top(SMALL_ROW).centred(246, SMALL_ROW);
        canvas.hotspot(heading, Target::Row(0));
        canvas.row_choice(&menu.list, 0, heading, &title);

        let last = menu.rows.len() - 1;
        let (mut back, _) = canvas.row(&menu.list, last, page.take_bottom(LINE), Pen::SMALL);
        canvas.row(&menu.list, last - 1, page.take_bottom(LINE), Pen::SMALL);
        let (choose, remove) =
            (canvas.fixed_key(Key::Enter, PadButton::South), canvas.fixed_key(Key::Delete, PadButton::West));
        let hint = match menu.selected() {
            Row::Suspended(_) => text!("{choose} PLAYS, {remove} ENDS"),
            Row::Game(_) => text!("{choose} SHOWS THE REPLAY"),
            Row::Opponent(_) => text!("ALL ARE OPEN: {choose}"),
            Row::Table | Row::Switch | Row::Back => text!("← → OTHER TABLES"),
        };
        canvas.text(back.take_right(back.w - 40), &hint, Pen::SMALL.right().coloured(MUTED));
        canvas.rule(page.take_bottom(7));
        if *shows_charts {
            return charts::draw(canvas, progress, page);
        }
        games(canvas, self, page.take_top(10 * LINE + 4).inset(0, 2));
        canvas.rule(page.take_top(7));
        totals(canvas, &mut page);
        page.take_top(5);
        if page.h >= chart::LEAST_HEIGHT + LINE {
            charts::by_day(canvas, progress, page);
        }
    }
}

fn games(canvas: &mut Canvas, RecordsPage { table, menu, .. }: &RecordsPage, rect: Rect) {
    let count = menu.rows.len() - 3;
    if count == 0 {
        canvas.text(rect, "NO GAMES YET", Pen::SMALL.centred().coloured(MUTED));
    }
    for (place, strip) in canvas.scroll(rect, LINE, count, menu.list.anchor.saturating_sub(1)) {
        let (mut row, colour) = canvas.row(&menu.list, place + 1, strip, Pen::SMALL);
        let [name, figure, aside] = columns(canvas, *table, place, &menu.rows[place + 1]);
        if row.w > 300 {
            let pen = Pen::SMALL.right().coloured(if colour == Colour::WHITE { MUTED } else { colour });
            canvas.text(row.take_right(92), &aside, pen);
        }
        canvas.pair(row, &name, &figure, [colour; 2]);
    }
}

/// What a row says at the left, its figure, and what is added if there is room.
fn columns(canvas: &Canvas, table: Table, place: usize, row: &Row) -> [Line; 3] {
    match row {
        Row::Suspended(index) => {
            let (mode, replay) = &canvas.shared.suspended[*index];
            let date = Date::local(replay.origin.started_unix_s);
            let unit = if mode.is_pit() { "LAYERS" } else { "LINES" };
            [text!("{}", mode.entry.label), text!("{} {unit}", replay.outcome.lines), text!("{date}")]
        }
        Row::Game(record) => {
            let (date, headline) = (text!("{}", record.date), labels::headline(record));
            let ranked = text!("{:>2}. {headline}", place + 1);
            let assisted = if record.details.assisted { " ASSISTED" } else { "" };
            match table {
                // A narrow page has room for only one of the two.
                Table::Best(_) if record.details.assisted && canvas.is_portrait() => {
                    [ranked, text!("{assisted}"), date]
                }
                Table::Best(mode) if mode.is_pit() => {
                    [text!("{ranked}{assisted}"), text!("{} CUBES", record.details.cubes), date]
                }
                Table::Best(mode) if mode.entry.ranking.by == Measure::RoundsLost => {
                    [ranked, labels::clock(record.length_ms, 1), date]
                }
                Table::Best(_) => [ranked, text!("{} PPS", labels::pieces_a_second(&record.stats)), date],
                _ => {
                    let practice = if record.practice { "*" } else { "" };
                    [text!("{}{practice}{assisted}", record.mode.entry.label), headline, date]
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

fn totals(canvas: &mut Canvas, page: &mut Rect) {
    let totals = canvas.shared.records.totals();
    let minutes = totals.time_ms / 60_000;
    let count = |number: u64| text!("{number}");
    let figures = [
        ("ALL GAMES", count(totals.games)),
        ("PLAYED", text!("{}H {:02}M", minutes / 60, minutes % 60)),
        ("LINES", count(totals.lines)),
        ("PIECES", count(totals.pieces)),
        ("TETRISES", count(totals.tetrises)),
        ("T-SPINS", count(totals.spins)),
        ("ALL CLEARS", count(totals.perfect_clears)),
        ("BEST COMBO", count(totals.best_combo.into())),
    ];
    canvas.figures(page, &figures);
}
