//! The JSON that `sim` and `replay verify` print. Scripts rely on these keys.

use serde::Serialize;

use crate::game::{Ending, Event, Game, Piece, Placement, Spin};

#[derive(Serialize)]
pub struct Answer {
    locks: Vec<LockAnswer>,
    board: Vec<String>,
    active: Option<PieceAnswer>,
    hold: Option<char>,
    score: u64,
    lines: u32,
    level: u32,
    over: Option<&'static str>,
}

impl Answer {
    pub fn new(game: &Game, locks: Vec<LockAnswer>) -> Self {
        Self {
            locks,
            board: game.board().to_text(),
            active: game.active().map(PieceAnswer::new),
            hold: game.held().map(Piece::letter),
            score: game.stats().score,
            lines: game.stats().lines,
            level: game.level(),
            over: game.ending().map(Ending::name),
        }
    }
}

#[derive(Serialize)]
struct PieceAnswer {
    piece: char,
    cells: [(i8, i8); 4],
}

impl PieceAnswer {
    fn new(placement: Placement) -> Self {
        Self { piece: placement.piece.letter(), cells: placement.sorted_cells() }
    }
}

#[derive(Serialize)]
pub struct LockAnswer {
    #[serde(flatten)]
    piece: PieceAnswer,
    lines: u8,
    spin: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    combo: Option<u16>,
    b2b: bool,
    perfect: bool,
    faults: u32,
}

impl LockAnswer {
    /// `None` unless the event is a lock.
    pub fn of(event: &Event) -> Option<Self> {
        let Event::Locked(lock) = event else { return None };
        Some(Self {
            piece: PieceAnswer::new(lock.placement),
            lines: lock.clear.lines,
            spin: match lock.clear.spin {
                Spin::None => "none",
                Spin::Mini => "mini",
                Spin::Full => "full",
            },
            combo: (lock.clear.lines > 0).then_some(lock.clear.combo),
            b2b: lock.clear.back_to_back > 0,
            perfect: lock.clear.perfect,
            faults: lock.fault.as_ref().map_or(0, |fault| fault.extra_presses),
        })
    }
}
