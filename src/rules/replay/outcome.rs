//! The recorded result of a game, and the hash of its state.

use serde::{Deserialize, Serialize};

use crate::rules::well::{Arena, Ending, Finish, Game, Piece};

/// Whose figures a file holds, whoever recorded it, so that both sides of a match write the same.
pub const CHECKED_SEAT: usize = 0;

/// Where a game stood when recording stopped. The figures are [`CHECKED_SEAT`]'s, in a match for the latest round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// Ticks run, countdowns included.
    pub last_tick: u32,
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub time_ms: u32,
    /// `None` while the game, or the match, can go on.
    pub ending: Option<Ending>,
    pub hash: u64,
}

impl Outcome {
    pub fn of(arena: &Arena) -> Self {
        let game = &arena.games()[CHECKED_SEAT];
        let stats = game.stats();
        Self {
            last_tick: arena.tick(),
            score: stats.score,
            lines: stats.lines,
            pieces: stats.pieces,
            time_ms: stats.time_ms,
            ending: arena.is_over().then(|| ending(arena)),
            hash: Fnv::of(arena),
        }
    }

    /// Describes the first way in which `played` differs from this recorded result.
    pub(super) fn difference(&self, played: &Self) -> Option<String> {
        let shown = |outcome: &Self| {
            [
                ("score", outcome.score.to_string()),
                ("lines", outcome.lines.to_string()),
                ("pieces", outcome.pieces.to_string()),
                ("time_ms", outcome.time_ms.to_string()),
                ("ending", outcome.ending.map_or("none", Ending::name).to_owned()),
                ("last tick", outcome.last_tick.to_string()),
                ("hash", format!("{:016x}", outcome.hash)),
            ]
        };
        let ((name, recorded), (_, played)) = shown(self).into_iter().zip(shown(played)).find(|(a, b)| a != b)?;
        Some(format!("{name} {played} instead of {recorded}"))
    }
}

/// A match given up between rounds is lost, whoever won the round before.
fn ending(arena: &Arena) -> Ending {
    match arena.games()[CHECKED_SEAT].ending() {
        _ if arena.finish(CHECKED_SEAT) == Finish::Won => Ending::Finished,
        Some(Ending::Finished) | None => Ending::TopOut,
        Some(lost) => lost,
    }
}

/// 64-bit FNV-1a. Files keep the result, so neither the function nor what goes into it may change within a version.
pub struct Fnv(u64);

impl Fnv {
    const EMPTY: Self = Self(0xCBF2_9CE4_8422_2325);

    pub fn of_bytes(bytes: impl IntoIterator<Item = u8>) -> u64 {
        let mut hash = Self::EMPTY;
        hash.bytes(bytes);
        hash.0
    }

    fn of(arena: &Arena) -> u64 {
        let mut hash = Self::EMPTY;
        hash.numbers([arena.tick(), arena.round()].map(u64::from));
        hash.bytes(arena.wins());
        arena.games().iter().for_each(|game| hash.game(game));
        hash.0
    }

    /// Key and fault counts are left out, so that a better coach does not spoil old replays.
    fn game(&mut self, game: &Game) {
        let letter = |piece: Option<Piece>| piece.map_or(b'.', |piece| piece.letter() as u8);
        self.bytes(game.board().rows().iter().flatten().map(|cell| cell.letter() as u8));
        self.bytes([letter(game.active().map(|placement| placement.piece)), letter(game.held())]);
        self.bytes(game.previews().iter().map(|&piece| letter(Some(piece))));
        if let Some(placement) = game.active() {
            self.bytes(placement.sorted_cells().into_iter().flat_map(|(x, y)| [x as u8, y as u8]));
        }
        let (stats, chain) = (game.stats(), game.chain());
        self.numbers([stats.score, chain.clears_in_a_row.into(), chain.is_primed().into()]);
        self.numbers([stats.lines, stats.pieces, stats.time_ms, game.waiting_garbage()].map(u64::from));
        self.bytes(game.ending().map_or("", Ending::name).bytes());
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = u64>) {
        self.bytes(numbers.into_iter().flat_map(u64::to_le_bytes));
    }

    fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) {
        for byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        }
    }
}
