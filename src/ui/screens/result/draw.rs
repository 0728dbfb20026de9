//! The end of a game: first the ending alone, and then the result beside it.

pub mod versus;

use std::cmp::Ordering;

use crate::{
    profile::modes::Measure,
    render::picture::Colour,
    rules::{
        replay::Mark,
        well::{Finish, Goal, Stats},
    },
    ui::{
        PitSession,
        hud::{
            self, Showing,
            pit::{self, PitShowing},
        },
        kit::{
            canvas::{Canvas, LINE, Line, Pen, Rect, text},
            chart::{self, Axis, Chart, Unit},
            menu::SMALL_ROW,
        },
        labels,
        screens::{
            ResultPage,
            playing::{Live, draw::pit::showing as pit_showing},
            records::draw::charts,
        },
        sharing::draw as sharing,
    },
    world::{
        ease_out,
        palette::{ACCENT, MUTED},
        progress,
    },
};

const WIDTH: i32 = 320;
/// The well makes way for the panel during the last of the ending.
const SLIDE_MS: u32 = 300;
const PACE_COLUMNS: usize = 30;

impl ResultPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let showing = Showing::whole(canvas, self.record.mode, self.session.view());
        if showing.view.arena.games().len() > 1 {
            return versus::draw(canvas, self, None);
        }
        let panel = ending(canvas, self.age_ms, |canvas, rect| {
            hud::draw(canvas, Showing { rect, has_panels: [rect == canvas.area; 2], ..showing });
        });
        if let Some(panel) = panel {
            page(canvas, self, panel);
        }
    }
}

/// How far the game has made way for the result, from 0 to 1.
pub fn slid(canvas: &Canvas, age_ms: u64) -> f32 {
    let age_ms = age_ms.min(ResultPage::DELAY_MS.into()) as u32;
    let slid = ease_out(progress(age_ms.saturating_sub(ResultPage::DELAY_MS - SLIDE_MS), SLIDE_MS));
    if canvas.shared.settings.accessibility.reduced_motion { slid.floor() } else { slid }
}

/// Has `game` drawn in the room that is left to it. Returns the result's panel, once that is due.
pub fn ending(canvas: &mut Canvas, age_ms: u64, game: impl FnOnce(&mut Canvas, Rect)) -> Option<Rect> {
    let (fits_beside, slid) = (!canvas.is_portrait(), slid(canvas, age_ms));
    let margin = ((canvas.area.w - WIDTH - canvas.area.h / 2) / 3).clamp(6, 120);
    let given_up = if fits_beside { ((WIDTH + margin) as f32 * slid) as i32 } else { 0 };
    game(canvas, Rect { w: canvas.area.w - given_up, ..canvas.area });
    if age_ms < ResultPage::DELAY_MS.into() {
        canvas.redraw_in(0);
        return None;
    }
    let mut panel = crate::ui::kit::canvas::page_rect(canvas, WIDTH, if canvas.area.w < WIDTH { 414 } else { 338 });
    if fits_beside {
        panel.x = canvas.area.w - margin - WIDTH;
    } else {
        canvas.veil(0.6);
    }
    Some(panel)
}

fn page(canvas: &mut Canvas, result: &ResultPage, panel: Rect) {
    let ResultPage { session, record, place, .. } = result;
    let arena = session.view().arena;
    let mut page = canvas.page(panel, if record.finish == Finish::Won { record.mode.entry.cheer } else { "GAME OVER" });
    let title = text!("{}: {}", record.mode.entry.label, labels::summary(record.mode, arena.setup()));
    head(canvas, result, &title, &mut page);
    breakdown(canvas, record.mode.entry.ranking.by, &arena.totals(record.details.seat), &mut page);
    foot(canvas, result, &mut page);
    if record.mode.is_timed() && matches!(arena.setup().goal, Goal::Lines(_)) {
        splits(canvas, &record.stats.splits_ms, &mut page);
    }
    if page.h >= chart::LEAST_HEIGHT + LINE {
        // A new best is set against the one that it has replaced.
        let best = canvas.shared.records.best(record.mode).into_iter().find(|best| best.id != record.id);
        match best.filter(|best| record.mode.is_timed() && best.stats.splits_ms.len() > 1) {
            Some(best) => {
                let name = if *place == Some(0) { "BEFORE" } else { "RECORD" };
                charts::splits(canvas, [("NOW", &record.stats.splits_ms), (name, &best.stats.splits_ms)], page);
            }
            None => pace(canvas, &result.timeline, record.length_ms, page),
        }
    }
}

pub fn badge<S>(ResultPage { record, place, challenge, .. }: &ResultPage<S>) -> Line {
    if let Some((challenge, figure)) = challenge.and_then(|it| Some((it, labels::to_beat(it, 3)?))) {
        return match challenge.compare(record) {
            Ordering::Greater => text!("BEATS {figure:.12}!"),
            Ordering::Equal => text!("TIES {figure:.12}"),
            Ordering::Less => text!("TO BEAT: {figure:.12}"),
        };
    }
    match place {
        Some(0) => text!("NEW BEST!"),
        Some(place) => text!("NO. {}", place + 1),
        None if record.practice => text!("PRACTICE"),
        None => Line::new(),
    }
}

/// What was played, and the figure that it is judged by.
pub fn head<S: Live>(canvas: &mut Canvas, result: &ResultPage<S>, title: &str, page: &mut Rect) {
    let badge = badge(result);
    let has_room = Pen::SMALL.width(title) + Pen::SMALL.width(&badge) < page.w;
    canvas.pair(
        page.take_top(LINE),
        if has_room { title } else { result.record.mode.entry.label },
        &badge,
        [MUTED, ACCENT],
    );
    let colour = if result.place == Some(0) { ACCENT } else { Colour::WHITE };
    canvas.text(
        page.take_top(34),
        &labels::headline(&result.record),
        Pen { size: 3, ..Pen::LARGE.centred().coloured(colour) },
    );
}

/// The menu, and the rule under the figures. Leaves the room between them.
pub fn foot<S: Live>(canvas: &mut Canvas, ResultPage { menu, .. }: &ResultPage<S>, page: &mut Rect) {
    let height = menu.rows.len() as i32 * SMALL_ROW;
    let mut rows = page.take_bottom(height).centred(page.w.min(264), height);
    sharing::column(canvas, rows.take_right(96), SMALL_ROW);
    for (index, strip) in canvas.scroll(rows, SMALL_ROW, menu.rows.len(), 0) {
        canvas.row(&menu.list, index, strip, Pen::SMALL);
    }
    page.take_bottom(5);
    canvas.rule(page.take_top(9));
}

fn breakdown(canvas: &mut Canvas, measure: Measure, stats: &Stats, page: &mut Rect) {
    let count = |number: u32| text!("{number}");
    let of_mode = match measure {
        Measure::Time => ("SCORE", text!("{}", stats.score)),
        Measure::Score | Measure::RoundsLost => ("BEST COMBO", count(stats.best_combo)),
    };
    let figures = [
        ("TIME", labels::clock(stats.time_ms, 1)),
        ("LINES", count(stats.lines)),
        ("PIECES", count(stats.pieces)),
        ("PPS", labels::pieces_a_second(stats)),
        ("KPP", labels::keys_a_piece(stats)),
        ("FAULTS", count(stats.faults)),
        of_mode,
        ("SINGLES", count(stats.clears[0])),
        ("DOUBLES", count(stats.clears[1])),
        ("TRIPLES", count(stats.clears[2])),
        ("TETRISES", count(stats.clears[3])),
        ("T-SPINS", count(stats.spins)),
        ("BACK TO BACK", count(stats.back_to_backs)),
        ("ALL CLEARS", count(stats.perfect_clears)),
    ];
    canvas.figures(page, &figures);
}

/// The seconds that each ten lines took.
fn splits(canvas: &mut Canvas, splits_ms: &[u32], page: &mut Rect) {
    let mut before_ms = 0;
    for (index, chunk) in splits_ms.chunks(((page.w - 52) / 48).max(1) as usize).enumerate() {
        let mut row = page.take_top(LINE);
        canvas.text(row.take_left(52), if index == 0 { "SPLITS" } else { "" }, Pen::SMALL.coloured(MUTED));
        for &ms in chunk {
            canvas.text(row.take_left(48), &text!("{:.1}", (ms - before_ms) as f32 / 1000.0), Pen::SMALL.right());
            before_ms = ms;
        }
    }
}

/// Pieces a second through the game. Each column looks a little to both sides, or it would show single pieces.
pub fn pace(canvas: &mut Canvas, timeline: &[Mark], length_ms: u32, rect: Rect) {
    let placed_by = |ms: u32| timeline.partition_point(|mark| mark.tick <= ms);
    let start_ms = timeline.first().map_or(0, |mark| mark.tick.saturating_sub(mark.time_ms));
    let step_ms = (length_ms - start_ms) / PACE_COLUMNS as u32;
    let reach_ms = step_ms.max(2000);
    let rates: [f32; PACE_COLUMNS] = std::array::from_fn(|column| {
        let middle_ms = start_ms + step_ms * column as u32 + step_ms / 2;
        let (from_ms, to_ms) =
            (middle_ms.saturating_sub(reach_ms).max(start_ms), (middle_ms + reach_ms).min(length_ms));
        (placed_by(to_ms) - placed_by(from_ms)) as f32 * 1000.0 / (to_ms - from_ms).max(1000) as f32
    });
    let peak = rates.into_iter().fold(0.0, f32::max);
    let length_s = (length_ms - start_ms) as f32 / 1000.0;
    let (x, y) = (Axis::time(0.0, length_s), Axis::up_to(peak, Unit::Number));
    let plot = canvas.chart(rect, Chart { title: &text!("PPS OVER TIME, PEAK {peak:.1}"), legend: &[], x, y });
    let second = |column: usize| length_s * (column as f32 + 0.5) / PACE_COLUMNS as f32;
    plot.line(canvas, rates.into_iter().enumerate().map(|(column, rate)| [second(column), rate]), ACCENT);
}

impl ResultPage<PitSession> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let showing = pit_showing(canvas, self.session.view());
        let panel = ending(canvas, self.age_ms, |canvas, rect| {
            pit::draw(canvas, PitShowing { rect, has_panels: [rect == canvas.area; 2], ..showing });
        });
        let Some(mut inside) = panel.map(|panel| canvas.page(panel, "GAME OVER")) else { return };
        head(canvas, self, &labels::mode_title(self.record.mode), &mut inside);
        let (stats, count) = (self.session.game().stats(), |number: u32| text!("{number}"));
        let figures = [
            ("TIME", labels::clock(stats.time_ms, 1)),
            ("LAYERS", count(stats.lines)),
            ("CUBES", count(stats.cubes)),
            ("PIECES", count(stats.pieces)),
            ("LEVEL", count(self.session.game().level().into())),
            ("ASSISTED", text!("{}", if stats.assisted { "YES" } else { "NO" })),
            ("SINGLES", count(stats.clears[0])),
            ("DOUBLES", count(stats.clears[1])),
            ("TRIPLES", count(stats.clears[2])),
            ("FOUR OR FIVE", count(stats.clears[3] + stats.clears[4])),
            ("ALL CLEARS", count(stats.perfect_clears)),
            ("KPP", labels::keys_a_piece(&self.record.stats)),
        ];
        canvas.figures(&mut inside, &figures);
        foot(canvas, self, &mut inside);
        if inside.h >= chart::LEAST_HEIGHT + LINE {
            pace(canvas, &self.timeline, self.record.length_ms, inside);
        }
    }
}
