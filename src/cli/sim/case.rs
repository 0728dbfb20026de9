//! One case: read from JSON, checked, and played.

use super::{CaseError, LockAnswer, field::Field, moves::Move};
use crate::rules::{
    diagram,
    well::{Board, CLASSIC, GUIDELINE, Game, Goal, Handling, Kicks, LEAGUE, Piece, Setup, SoftDrop, Speed},
};

const KEYS: &[&str] = &["queue", "seed", "moves", "board", "fumen", "rules", "level", "handling", "clock_ms", "name"];
/// Keys that are accepted and mean nothing here. Test suites keep them beside a case.
pub const IGNORED_KEYS: &[&str] = &["name", "expect", "source"];
const HANDLING_KEYS: &[&str] = &[
    "das_ms",
    "arr_ms",
    "soft_drop",
    "soft_drop_min_rows",
    "dcd_ms",
    "drop_guard_ms",
    "kicks",
    "initial_actions",
    "das_cancel",
];
/// The highest level that a case may name. An endless game passes the highest starting level, so a case may too.
const HIGHEST_LEVEL: u64 = 9999;
/// An hour.
const LATEST_CLOCK_MS: u64 = 3_600_000;

pub struct Case {
    pub setup: Setup,
    clock_ms: u32,
    moves: Vec<Move>,
}

impl Case {
    pub fn parse(fields: &[Field]) -> Result<Self, CaseError> {
        let setup = Setup { speed: Speed::RisingFrom(1), ..Setup::new(Goal::Endless) };
        let mut case = Self { setup, clock_ms: 0, moves: Vec::new() };
        let (Setup { rules, speed, start, .. }, mut handling) = (&mut case.setup, Handling::default());
        for field in fields {
            match field.key.as_str() {
                "queue" => (start.queue, start.queue_is_all) = (field.queue()?, true),
                "seed" => start.seed = field.number(0..=u64::MAX)?,
                "moves" => case.moves = field.text()?.split_whitespace().map(Move::parse).collect::<Result<_, _>>()?,
                "board" => start.board = field.board()?,
                "fumen" => {
                    start.board = diagram::parse(&field.text()?).map_err(|error| CaseError::Board(error.into()))?
                }
                "rules" => *rules = field.choice([&GUIDELINE, &CLASSIC, &LEAGUE].map(|rules| (rules.name, rules)))?,
                "level" => *speed = Speed::RisingFrom(field.number(1..=HIGHEST_LEVEL)? as u16),
                "clock_ms" => case.clock_ms = field.number(0..=LATEST_CLOCK_MS)? as u32,
                "handling" => handling = field.handling()?,
                key if IGNORED_KEYS.contains(&key) => {}
                key => return Err(CaseError::unknown_key("", key, KEYS)),
            }
        }
        let has = |key| fields.iter().any(|field| field.key == key);
        if let Some((one, other)) = [("queue", "seed"), ("board", "fumen")].iter().find(|(a, b)| has(*a) && has(*b)) {
            return Err(CaseError::Both(one, other));
        }
        if !has("queue") && !has("seed") {
            return Err(CaseError::NoPieces);
        }
        if **rules == LEAGUE {
            *speed = Speed::Steady;
        } else if has("clock_ms") {
            return Err(CaseError::LeagueOnly("clock_ms"));
        } else if case.moves.iter().any(|step| matches!(step, Move::Garbage { .. })) {
            return Err(CaseError::LeagueOnly("the move garbage:N@COLUMN"));
        }
        Ok(Self { setup: case.setup.handled(handling), ..case })
    }

    pub fn play(&self) -> (Game, Vec<LockAnswer>) {
        let mut game = Game::new(&self.setup, self.setup.home_seat());
        game.skip_time(self.clock_ms);
        let mut locks = Vec::new();
        for step in &self.moves {
            step.make(&mut game);
            locks.extend(game.take_events().filter_map(|event| LockAnswer::of(&event)));
        }
        (game, locks)
    }
}

impl Field<'_> {
    fn queue(&self) -> Result<Vec<Piece>, CaseError> {
        let text = self.text()?;
        let letters = text.chars().filter(|letter| !letter.is_whitespace());
        let piece = |letter| Piece::from_letter(letter).ok_or(CaseError::NotAPiece(letter));
        let pieces: Vec<_> = letters.map(piece).collect::<Result<_, _>>()?;
        if pieces.is_empty() { Err(self.wrong("at least one of IOTSZJL")) } else { Ok(pieces) }
    }

    fn board(&self) -> Result<Board, CaseError> {
        let rows =
            self.texts().ok_or_else(|| self.wrong(r#"a list of up to 40 rows in quotes, as in ["XXXX..XXXX"]"#))?;
        Board::from_text(&rows).map_err(|error| CaseError::Board(error.into()))
    }

    pub fn handling(&self) -> Result<Handling, CaseError> {
        let mut handling = Handling::default();
        for field in self.members()? {
            let time_ms = || field.number(0..=Handling::MAX_MS.into()).map(|ms| ms as u16);
            match field.key.as_str() {
                "das_ms" => handling.das_ms = time_ms()?,
                "arr_ms" => handling.arr_ms = time_ms()?,
                "dcd_ms" => handling.dcd_ms = time_ms()?,
                "drop_guard_ms" => handling.drop_guard_ms = time_ms()?,
                "soft_drop" => handling.soft_drop = field.soft_drop()?,
                "soft_drop_min_rows" => {
                    handling.soft_drop_min_rows = field.number(0..=Handling::MAX_SOFT_DROP.into())? as u16
                }
                "kicks" => {
                    handling.kicks =
                        field.choice([("srs", Kicks::Srs), ("srs+", Kicks::SrsPlus), ("jstris", Kicks::Jstris)])?
                }
                "initial_actions" => handling.initial_actions = field.flag()?,
                "das_cancel" => handling.das_cancel = field.flag()?,
                key => return Err(CaseError::unknown_key("handling has an ", key, HANDLING_KEYS)),
            }
        }
        Ok(handling)
    }

    fn soft_drop(&self) -> Result<SoftDrop, CaseError> {
        match self.number(1..=Handling::MAX_SOFT_DROP.into()) {
            Ok(factor) => Ok(SoftDrop::Times(factor as u16)),
            Err(_) if self.is_word("instant") => Ok(SoftDrop::Instant),
            Err(_) => Err(self.wrong(format!("instant or a whole number from 1 to {}", Handling::MAX_SOFT_DROP))),
        }
    }
}
