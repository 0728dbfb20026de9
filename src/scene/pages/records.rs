//! RECORDS: a table of games, a chart of progress and the lifetime totals.

use crate::{
    app::{Item, Layer, Table, Target},
    bot,
    game::Mode,
    input::{Key, PadButton},
    picture::Colour,
    scene::{
        canvas::{Canvas, LINE, Line, Pen, Rect, text},
        labels,
        menu::SMALL_ROW,
        palette::MUTED,
    },
    store::GameRecord,
};

const MOST_COLUMNS: usize = 100;

pub fn draw(canvas: &mut Canvas, layer: Layer) {
    let app = canvas.app;
    let mut page = canvas.page(super::page_rect(canvas, 400, 316), "RECORDS");
    let (items, rows) = (app.items(layer.screen), app.table.rows(&app.records));
    let title = match app.table {
        Table::Recent => text!("LATEST GAMES"),
        Table::Best(mode) => labels::mode_title(mode),
        Table::Ladder => text!("VERSUS LADDER"),
    };
    let heading = page.take_top(SMALL_ROW).centred(220, SMALL_ROW);
    canvas.hotspot(heading, Target::Row(0));
    canvas.choice(layer, 0, heading, &title);

    let mut list = page.take_top(10 * LINE + 4).inset(0, 2);
    if rows.is_empty() {
        canvas.text(list, "NO GAMES YET", Pen::SMALL.centred().coloured(MUTED));
    }
    for (place, record) in rows.into_iter().enumerate() {
        let (mut row, colour) = canvas.row(layer, place + 1, list.take_top(LINE), "", Pen::SMALL);
        let (name, figure) = columns(canvas, place, record);
        let date = record.map_or(Line::new(), |record| text!("{}", record.date));
        canvas.text(
            row.take_right(92),
            &date,
            Pen::SMALL.right().coloured(if colour == Colour::WHITE { MUTED } else { colour }),
        );
        canvas.pair(row, &name, &figure, [colour; 2]);
    }

    let (back, _) = canvas.row(layer, items.len() - 1, page.take_bottom(LINE), labels::item(Item::Back), Pen::SMALL);
    let hint = match app.selected() {
        Some(Item::Record(_)) => text!("{} WATCHES THE REPLAY", canvas.fixed_key(Key::Enter, PadButton::South)),
        _ => text!("← → OTHER MODES"),
    };
    canvas.text(back, &hint, Pen::SMALL.right().coloured(MUTED));
    canvas.rule(page.take_bottom(7));
    totals(canvas, page.take_bottom(4 * LINE));
    page.take_bottom(5);
    progress(canvas, page);
}

/// What a row says at the left, and its figure.
fn columns(canvas: &Canvas, place: usize, record: Option<&GameRecord>) -> (Line, Line) {
    match (canvas.app.table, record) {
        (Table::Recent, Some(record)) => (
            text!("{}{}", labels::mode_name(record.mode), if record.practice { "*" } else { "" }),
            labels::headline(record),
        ),
        (Table::Best(Mode::Versus { .. }), Some(record)) => {
            (text!("{:>2}. {}", place + 1, labels::headline(record)), labels::clock(record.length_ms, 1))
        }
        (Table::Best(_), Some(record)) => (
            text!("{:>2}. {}", place + 1, labels::headline(record)),
            text!("{} PPS", labels::pieces_a_second(&record.stats)),
        ),
        _ => {
            let tally = canvas.app.records.ladder()[place];
            (text!("{} {}", place + 1, bot::LADDER[place].name), text!("{} WON {} LOST", tally.wins, tally.losses))
        }
    }
}

/// Every game of the table from first to last. With more games than columns, a column is the mean of several.
fn progress(canvas: &mut Canvas, rect: Rect) {
    let records = &canvas.app.records;
    match canvas.app.table {
        Table::Best(mode @ (Mode::Sprint { .. } | Mode::Dig { .. } | Mode::Versus { .. })) => {
            let seconds = records.games(mode).map(|game| game.length_ms as f32);
            chart(canvas, rect, "TIME, LOWER IS BETTER", seconds, false);
        }
        Table::Best(mode) => {
            chart(canvas, rect, "SCORE, GAME BY GAME", records.games(mode).map(|game| game.stats.score as f32), true)
        }
        Table::Recent | Table::Ladder => {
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

fn totals(canvas: &mut Canvas, block: Rect) {
    let totals = canvas.app.records.totals();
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
    canvas.figures(block, &figures);
}
