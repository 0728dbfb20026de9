//! RECORDS: a table of games, a chart of progress and the lifetime totals.

use crate::{
    app::{
        Target,
        screens::{
            RecordsPage,
            records::{Row, Table},
        },
    },
    bot,
    input::{Key, PadButton},
    modes::Measure,
    picture::Colour,
    scene::{
        canvas::{Canvas, LINE, Line, Pen, Rect, text},
        labels,
        menu::SMALL_ROW,
        palette::MUTED,
    },
    store::Date,
};

const MOST_COLUMNS: usize = 100;

pub fn draw(canvas: &mut Canvas, RecordsPage { table, menu }: &RecordsPage) {
    let mut page = canvas.page(super::page_rect(canvas, 400, if canvas.is_portrait() { 380 } else { 328 }), "RECORDS");
    let title = match *table {
        Table::Suspended => text!("GAMES TO CONTINUE"),
        Table::Recent => text!("LATEST GAMES"),
        Table::Best(mode) => labels::mode_title(mode),
        Table::Ladder => text!("VERSUS LADDER"),
    };
    let heading = page.take_top(SMALL_ROW).centred(220, SMALL_ROW);
    canvas.hotspot(heading, Target::Row(0));
    canvas.row_choice(&menu.list, 0, heading, &title);

    let (list, games) = (page.take_top(10 * LINE + 4).inset(0, 2), menu.rows.len() - 2);
    if games == 0 {
        canvas.text(list, "NO GAMES YET", Pen::SMALL.centred().coloured(MUTED));
    }
    for (place, strip) in canvas.scroll(list, LINE, games, menu.list.anchor.saturating_sub(1)) {
        let (mut row, colour) = canvas.row(&menu.list, place + 1, strip, Pen::SMALL);
        let [name, figure, aside] = columns(canvas, *table, place, &menu.rows[place + 1]);
        if row.w > 300 {
            let pen = Pen::SMALL.right().coloured(if colour == Colour::WHITE { MUTED } else { colour });
            canvas.text(row.take_right(92), &aside, pen);
        }
        canvas.pair(row, &name, &figure, [colour; 2]);
    }

    let (mut back, _) = canvas.row(&menu.list, games + 1, page.take_bottom(LINE), Pen::SMALL);
    let (choose, remove) =
        (canvas.fixed_key(Key::Enter, PadButton::South), canvas.fixed_key(Key::Delete, PadButton::West));
    let hint = match menu.selected() {
        Row::Suspended(_) => text!("{choose} PLAYS, {remove} ENDS"),
        Row::Game(_) => text!("{choose} SHOWS THE REPLAY"),
        Row::Opponent(_) => text!("ALL ARE OPEN: {choose}"),
        Row::Table | Row::Back => text!("← → OTHER TABLES"),
    };
    canvas.text(back.take_right(back.w - 40), &hint, Pen::SMALL.right().coloured(MUTED));
    canvas.rule(page.take_bottom(7));
    canvas.rule(page.take_top(7));
    totals(canvas, &mut page);
    if page.h >= 40 {
        page.take_top(5);
        progress(canvas, *table, page);
    }
}

/// What a row says at the left, its figure, and what is added if there is room.
fn columns(canvas: &Canvas, table: Table, place: usize, row: &Row) -> [Line; 3] {
    match row {
        Row::Suspended(index) => {
            let (mode, replay) = &canvas.shared.suspended[*index];
            let date = Date::local(replay.origin.started_unix_s);
            [text!("{}", mode.entry.label), text!("{} LINES", replay.outcome.lines), text!("{date}")]
        }
        Row::Game(record) => {
            let (date, headline) = (text!("{}", record.date), labels::headline(record));
            let ranked = text!("{:>2}. {headline}", place + 1);
            match table {
                Table::Best(mode) if mode.entry.ranking.by == Measure::RoundsLost => {
                    [ranked, labels::clock(record.length_ms, 1), date]
                }
                Table::Best(_) => [ranked, text!("{} PPS", labels::pieces_a_second(&record.stats)), date],
                _ => [text!("{}{}", record.mode.entry.label, if record.practice { "*" } else { "" }), headline, date],
            }
        }
        Row::Table | Row::Back => Default::default(),
        Row::Opponent(mode) => {
            let (tally, name) = (canvas.shared.records.tally(*mode), text!("{}", mode.summary()));
            let speed = text!("{:.1} PPS", bot::LADDER[place].pieces_per_second);
            [name, text!("{} WON {} LOST", tally.wins, tally.losses), speed]
        }
    }
}

/// Every game of the table from first to last. With more games than columns, a column is the mean of several.
fn progress(canvas: &mut Canvas, table: Table, rect: Rect) {
    let records = &canvas.shared.records;
    match table {
        Table::Best(mode) => {
            let (ranking, games) = (mode.entry.ranking, records.games(mode));
            let is_score = ranking.by == Measure::Score;
            let figures = games.map(|game| if is_score { game.stats.score as f32 } else { game.length_ms as f32 });
            let caption = if is_score { "SCORE, GAME BY GAME" } else { "TIME, GAME BY GAME" };
            chart(canvas, rect, caption, figures, ranking.more_is_better);
        }
        _ => {
            let speeds =
                records.latest().rev().map(|game| game.stats.pieces as f32 / game.stats.time_ms.max(1000) as f32);
            chart(canvas, rect, "SPEED, GAME BY GAME", speeds, true);
        }
    }
}

fn chart(
    canvas: &mut Canvas,
    rect: Rect,
    caption: &str,
    values: impl ExactSizeIterator<Item = f32>,
    more_is_better: bool,
) {
    let games = values.len();
    let count = games.min(MOST_COLUMNS);
    let mut sums = [(0.0, 0.0); MOST_COLUMNS];
    for (index, value) in values.enumerate() {
        let (sum, number) = &mut sums[index * count / games];
        (*sum, *number) = (*sum + value, *number + 1.0);
    }
    let means = sums.map(|(sum, number): (f32, f32)| sum / number.max(1.0));
    let (least, most) = means[..count]
        .iter()
        .fold((f32::MAX, f32::MIN_POSITIVE), |(least, most), &mean| (least.min(mean), most.max(mean)));
    let best = if more_is_better { most } else { least };
    let games = text!("{games} {}", if games == 1 { "GAME" } else { "GAMES" });
    canvas.chart(rect, [caption, &games], count, |column| (means[column] / most, means[column] == best));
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
