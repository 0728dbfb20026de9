//! The JSON that `sim` and `replay verify` print. Scripts rely on these keys.

use serde::Serialize;

use crate::rules::well::{Ending, Event, Game, LEAGUE, Piece, Placement, Spin};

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
    #[serde(flatten)]
    league: Option<LeagueAnswer>,
}

/// The last three are in hundredths.
#[derive(Serialize)]
struct LeagueAnswer {
    pending: u32,
    apm: u64,
    app: u64,
    vs: u64,
}

impl Answer {
    pub fn new(game: &Game, mut locks: Vec<LockAnswer>) -> Self {
        let (stats, is_league) = (game.stats(), game.rules().name == LEAGUE.name);
        if !is_league {
            locks.iter_mut().for_each(|lock| lock.exchange = None);
        }
        Self {
            locks,
            board: game.board().to_text(),
            active: game.active().map(PieceAnswer::new),
            hold: game.held().map(Piece::letter),
            score: stats.score,
            lines: stats.lines,
            level: game.level(),
            over: game.ending().map(Ending::name),
            league: is_league.then(|| LeagueAnswer {
                pending: game.waiting_garbage(),
                apm: stats.apm(),
                app: stats.app(),
                vs: stats.vs(),
            }),
        }
    }
}

#[derive(Serialize)]
pub struct PieceAnswer {
    piece: char,
    cells: [(i8, i8); 4],
}

impl PieceAnswer {
    pub fn new(placement: Placement) -> Self {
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
    /// Only League's answers have it.
    #[serde(flatten)]
    exchange: Option<Exchange>,
}

#[derive(Serialize)]
struct Exchange {
    attack: u32,
    sent: u32,
    received: u32,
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
            exchange: Some(Exchange { attack: lock.attack, sent: lock.sent.rows(), received: lock.received }),
        })
    }
}
