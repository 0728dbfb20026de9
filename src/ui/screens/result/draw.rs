//! The end of a game: first the ending alone, and then the result beside it.

pub mod versus;

use std::cmp::Ordering;

use super::{Award, FLIP_KEYS, Flip, ResultPage, Summary};
use crate::{
    profile::{modes::Measure, settings::Control},
    rules::{
        pit::Game as PitGame,
        replay::Mark,
        well::{Goal, Stats},
    },
    ui::{
        hud::{
            self, Showing,
            pit::{self, PitShowing},
        },
        kit::prelude::*,
        screens::{journey::medals, playing::Live, records::draw::charts},
        sharing,
    },
    world::{ease_out, progress},
};

const WIDTH: i32 = letters(40);
/// The furthest that the page stands from the edge of a wide window.
const MAX_MARGIN: i32 = 120;
/// The well makes way for the page during the last of the ending.
const SLIDE_MS: u32 = 300;
const SPLIT_WIDTH: i32 = letters(6);
const HINTS_WIDTH: i32 = letters(12);
const METER_HEIGHT: i32 = 5;
const PACE_COLUMNS: usize = 30;

impl ResultPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let record = &self.record;
        let showing = Showing::whole(canvas, record.mode, self.session.view());
        let arena = showing.view.arena;
        if arena.games().len() > 1 {
            return versus::draw(canvas, self, None);
        }
        let rect = self.room_for_game(canvas);
        hud::draw(canvas, Showing { rect, result: Some(self), has_panels: self.has_panels(canvas), ..showing });
        let heading = labels::ending(record.mode, showing.view.game().ending());
        let title = labels::custom_name(record)
            .unwrap_or_else(|| text!("{}: {}", record.mode.entry.label, labels::summary(record.mode, arena.setup())));
        self.page(canvas, heading, &title, |page| {
            breakdown(page, record.mode.entry.ranking.by, &arena.totals(record.details.seat));
            if record.mode.is_timed() && matches!(arena.setup().goal, Goal::Lines(_)) {
                splits(page, &record.stats.splits_ms);
            }
            page.chart_if_room(|canvas, room| self.chart(canvas, room));
        });
    }

    /// The splits beside those of the record, or else the pace. A new best is set against the one that it replaced.
    fn chart(&self, canvas: &mut Canvas, room: Rect) {
        let record = &self.record;
        match canvas.shared.records.best(record.mode).into_iter().find(|best| best.id != record.id) {
            Some(best) if record.mode.is_timed() && best.stats.splits_ms.len() > 1 => {
                let name = if self.place == Some(0) { "BEFORE" } else { "RECORD" };
                charts::splits(canvas, [("NOW", &record.stats.splits_ms), (name, &best.stats.splits_ms)], room);
            }
            _ => pace(canvas, &self.timeline, record.length_ms, room),
        }
    }
}

impl ResultPage<PitGame> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let rect = self.room_for_game(canvas);
        let showing = PitShowing::with_camera(canvas, self.session.view());
        pit::draw(canvas, PitShowing { rect, has_panels: self.has_panels(canvas), ..showing });
        let game = showing.view.pit;
        let stats = game.stats();
        let count = |number: u32| text!("{number}");
        self.page(
            canvas,
            labels::ending(self.record.mode, game.ending()),
            &labels::custom_name(&self.record).unwrap_or_else(|| labels::mode_title(self.record.mode)),
            |page| {
                page.figures(&[
                    ("TIME", labels::clock(stats.time_ms, 1)),
                    ("LAYERS", count(stats.lines)),
                    ("CUBES", count(stats.cubes)),
                    ("PIECES", count(stats.pieces)),
                    ("LEVEL", count(game.level().into())),
                    ("ASSISTED", text!("{}", if stats.assisted { "YES" } else { "NO" })),
                    ("SINGLES", count(stats.clears[0])),
                    ("DOUBLES", count(stats.clears[1])),
                    ("TRIPLES", count(stats.clears[2])),
                    ("FOUR OR FIVE", count(stats.clears[3] + stats.clears[4])),
                    ("ALL CLEARS", count(stats.perfect_clears)),
                    ("KPP", labels::keys_a_piece(&self.record.stats)),
                ]);
                page.chart_if_room(|canvas, room| pace(canvas, &self.timeline, self.record.length_ms, room));
            },
        );
    }
}

/// What the page takes of the canvas at the right, or `None` if it must cover the game.
fn width_beside_game(canvas: &Canvas) -> Option<i32> {
    let margin = ((canvas.area.w - WIDTH - canvas.area.h / 2) / 3).clamp(GAP, MAX_MARGIN);
    (!canvas.is_portrait()).then_some(WIDTH + margin)
}

impl<G: Live> ResultPage<G> {
    /// How far the game has made way for the result, from 0 to 1.
    fn slid(&self, canvas: &Canvas) -> f32 {
        let age_ms = self.age_ms.min(ResultPage::DELAY_MS.into()) as u32;
        let slid = ease_out(progress(age_ms.saturating_sub(ResultPage::DELAY_MS - SLIDE_MS), SLIDE_MS));
        if canvas.appearance.reduced_motion { slid.floor() } else { slid }
    }

    /// The game's panels go as it makes way for the page, or is covered by it.
    fn has_panels(&self, canvas: &Canvas) -> [bool; 2] {
        [self.room_for_game(canvas) == canvas.area && self.age_ms < ResultPage::DELAY_MS.into(); 2]
    }

    fn room_for_game(&self, canvas: &Canvas) -> Rect {
        let given_up = width_beside_game(canvas).unwrap_or(0) as f32 * self.slid(canvas);
        Rect { w: canvas.area.w - given_up as i32, ..canvas.area }
    }

    /// Once the ending has played: what was played, the figure that it is judged by, the summary or `details`, and
    /// the menu.
    fn page(&self, canvas: &mut Canvas, heading: &str, title: &str, details: impl Fn(&mut Column)) {
        if self.age_ms < ResultPage::DELAY_MS.into() {
            return canvas.redraw_in(0);
        }
        let mut room = canvas.safe_area();
        match width_beside_game(canvas) {
            Some(width) => room = Rect { x: canvas.area.w - width, w: WIDTH, ..room },
            None => canvas.veil(veils::RESULT),
        }
        let badge = self.badge();
        Panel::PAGE.wide(WIDTH).show(canvas, room, |page| {
            let medal = self.award.and_then(|award| award.medal).map(medals::colour);
            page.heading(
                self.award.and_then(Award::heading).unwrap_or(heading),
                Pen::LARGE.coloured(medal.unwrap_or(Colour::WHITE)),
            );
            let has_room = Pen::SMALL.width(title) + Pen::SMALL.width(&badge) < page.width;
            page.pair(if has_room { title } else { self.record.mode.entry.label }, &badge, [MUTED, ACCENT]);
            page.gap();
            let colour = if self.place == Some(0) { ACCENT } else { Colour::WHITE };
            let headline = self.award.and_then(Award::headline).unwrap_or_else(|| labels::headline(&self.record));
            page.line(&headline, Pen::HEADLINE.coloured(medal.unwrap_or(colour)));
            let shows_figures = page.shared.settings.play.result_figures;
            if !shows_figures && self.award.is_none() && self.record.mode.entry.ranking.by == Measure::Score {
                page.line("POINTS", Pen::MUTED.centred());
            }
            page.gap();
            if shows_figures {
                details(page)
            } else {
                summary(page, &self.summary)
            }
            page.rule();
            page.side_by_side(
                |left| left.menu(&self.menu.list),
                |right| {
                    let shares =
                        sharing::hints(right, self.offers_challenge).into_iter().map(|hint| (hint, Pen::MUTED));
                    for (hint, pen) in [(self.flip_hint(right), Pen::SMALL)].into_iter().chain(shares) {
                        right.want(HINTS_WIDTH);
                        right.flexible(LINE, ROW, |canvas, strip| canvas.hint(strip, hint, pen));
                    }
                },
            );
        });
    }

    fn flip_hint(&self, canvas: &Canvas) -> Hint {
        let settings = &canvas.shared.settings;
        let is_taken =
            settings.bindings.control(G::LAYOUT, FLIP_KEYS.button(canvas, Flip::Usual)) == Some(Control::Retry);
        let words = if settings.play.result_figures { "SUMMARY" } else { "FIGURES" };
        FLIP_KEYS.hint_saying(canvas, if is_taken { Flip::Spare } else { Flip::Usual }, words)
    }

    fn badge(&self) -> Line {
        let Self { record, place, challenge, .. } = self;
        if let Some((challenge, figure)) =
            challenge.and_then(|it| Some((it, labels::to_beat(it, labels::MAX_DECIMALS)?)))
        {
            return match challenge.compare(record) {
                Ordering::Greater => text!("BEATS {figure:.12}!"),
                Ordering::Equal => text!("TIES {figure:.12}"),
                Ordering::Less => text!("TO BEAT: {figure:.12}"),
            };
        }
        match place {
            _ if let Some(award) = self.award => text!("{}", if award.is_new() { "NEW MEDAL!" } else { "" }),
            Some(0) => text!("NEW BEST!"),
            Some(place) => text!("NO. {}", place + 1),
            None if record.practice => text!("PRACTICE"),
            None => Line::new(),
        }
    }
}

fn summary(page: &mut Column, Summary { cause, story, standing, next }: &Summary) {
    page.space_if_room(GAP);
    page.paragraph(cause, Pen::SMALL.centred());
    page.paragraph(story, Pen::SMALL.centred());
    page.gap();
    page.paragraph(standing, Pen::ACCENT.centred());
    page.space_if_room(GAP);
    page.rule();
    page.line("NEXT TO BEAT", Pen::MUTED.centred());
    page.gap();
    page.line(&next.words, Pen::SMALL.centred());
    if let Some(reached) = next.reached {
        page.strip(LINE, |canvas, strip| canvas.meter(strip.centred(strip.w * 2 / 3, METER_HEIGHT), reached, ACCENT));
    }
    page.space_if_room(GAP);
}

fn breakdown(page: &mut Column, measure: Measure, stats: &Stats) {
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
    page.figures(&figures);
}

/// The seconds that each ten lines took.
fn splits(page: &mut Column, splits_ms: &[u32]) {
    let mut seconds = charts::seconds(splits_ms);
    let per_row = (page.width / SPLIT_WIDTH - 1).max(1) as usize;
    for index in 0..splits_ms.len().div_ceil(per_row) {
        page.strip(LINE, |canvas, mut row| {
            canvas.text(row.take_left(SPLIT_WIDTH), if index == 0 { "SPLITS" } else { "" }, Pen::MUTED);
            for seconds in seconds.by_ref().take(per_row) {
                canvas.text(row.take_left(SPLIT_WIDTH), &text!("{seconds:.1}"), Pen::SMALL.right());
            }
        });
    }
}

/// Pieces a second through the game. Each column looks a little to both sides, or it would show single pieces.
fn pace(canvas: &mut Canvas, timeline: &[Mark], length_ms: u32, rect: Rect) {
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
