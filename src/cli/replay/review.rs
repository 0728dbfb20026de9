//! `replay review`: a line of JSON for each piece. Scripts rely on these keys.

use std::{collections::BTreeMap, path::PathBuf};

use serde::Serialize;

use crate::{
    cli::{
        output::{self, Failure},
        sim::PieceAnswer,
    },
    rules::well::Turn,
    search::{
        bot::{self, Explanation, Flaw, Outcome, Reason},
        review::{self, Note, Review, Stroke},
    },
};

/// Pieces between two lines of progress. A shorter review is over before anyone wonders.
const PIECES_A_REPORT: usize = 500;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Whose pieces, in a match: 0 or 1 [default: those of the person who recorded it]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
}

#[derive(Serialize)]
struct Line {
    n: usize,
    at_ms: u32,
    #[serde(flatten)]
    placed: PieceAnswer,
    faults: u32,
    keys: Vec<&'static str>,
    fewest_keys: Vec<&'static str>,
    best: PieceAnswer,
    loss: f32,
    flaw: Option<&'static str>,
    costly: bool,
    opener: Option<&'static str>,
    #[serde(flatten)]
    why: Option<Why>,
}

/// The keys that only a costly piece has.
#[derive(Serialize)]
struct Why {
    line: Vec<PieceAnswer>,
    own_line: Vec<PieceAnswer>,
    reason: &'static str,
    outcome: Figures,
    own_outcome: Figures,
}

impl Why {
    fn new(Explanation { reason, bots, own }: &Explanation) -> Self {
        let placements = |line: &bot::Line| line.steps.iter().map(|step| PieceAnswer::new(step.placement)).collect();
        Self {
            line: placements(bots),
            own_line: placements(own),
            reason: reason_name(*reason),
            outcome: figures(&bots.outcome),
            own_outcome: figures(&own.outcome),
        }
    }
}

type Figures = BTreeMap<&'static str, u32>;

fn figures(outcome: &Outcome) -> Figures {
    Reason::ALL.map(|reason| (reason_name(reason), outcome.figure(reason))).into()
}

impl Line {
    fn new(n: usize, note: &Note) -> Self {
        Self {
            n,
            at_ms: note.at_ms,
            placed: PieceAnswer::new(note.placement),
            faults: note.faults,
            keys: note.keys.iter().map(name).collect(),
            fewest_keys: note.fewest_keys.iter().map(name).collect(),
            best: PieceAnswer::new(note.verdict.map_or(note.placement, |verdict| verdict.best)),
            loss: note.loss(),
            flaw: note.verdict.and_then(|verdict| verdict.flaw).map(flaw_name),
            costly: note.is_costly,
            opener: note.opener,
            why: note.explanation.as_deref().map(Why::new),
        }
    }
}

fn name(stroke: &Stroke) -> &'static str {
    match stroke {
        Stroke::Tap(..0) => "left",
        Stroke::Tap(_) => "right",
        Stroke::Slide(..0) => "slide_left",
        Stroke::Slide(_) => "slide_right",
        Stroke::Turn(Turn::Clockwise) => "cw",
        Stroke::Turn(Turn::CounterClockwise) => "ccw",
        Stroke::Turn(Turn::Half) => "flip",
        Stroke::SoftDrop => "soft",
    }
}

fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::Holes => "holes",
        Reason::Cover => "cover",
        Reason::Attack => "attack",
        Reason::Lines => "lines",
        Reason::Chain => "chain",
        Reason::Height => "height",
        Reason::Bumps => "bumps",
    }
}

fn flaw_name(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::MissedSpin => "missed_spin",
        Flaw::MissedTetris => "missed_tetris",
        Flaw::Holes(_) => "holes",
        Flaw::BrokenBackToBack => "broken_b2b",
        Flaw::MissedClear => "missed_clear",
        Flaw::BuriedHole => "buried_hole",
        Flaw::Shaft => "shaft",
        Flaw::Height => "height",
        Flaw::Roughness => "roughness",
        Flaw::Queue => "queue",
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let replay = super::read(&arguments.file)?;
    let seat = arguments.seat.unwrap_or(replay.setup.home_seat());
    let review = Review::of(&replay, seat, review::EFFORT, |Review { notes, judged, .. }| {
        if *judged > 0 && judged.is_multiple_of(PIECES_A_REPORT) {
            output::tell(format_args!("reviewed {judged} of {} pieces", notes.len()));
        }
    })?;
    (1..).zip(&review.notes).try_for_each(|(n, note)| output::print_json(&Line::new(n, note)))
}
