//! One case: read from JSON, checked, and played.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::{LockAnswer, moves::Move, quoted};
use crate::{
    diagram,
    game::{Board, Game, Handling, Kicks, MAX_LEVEL, Mode, Piece, Rules, Setup, SoftDrop},
};

const KEYS: &[&str] = &["queue", "seed", "moves", "board", "fumen", "rules", "level", "handling", "name"];
/// Test suites keep these beside a case.
const IGNORED_KEYS: &[&str] = &["name", "expect", "source"];
const HANDLING_KEYS: &[&str] =
    &["das_ms", "arr_ms", "soft_drop", "dcd_ms", "drop_guard_ms", "kicks", "initial_actions", "das_cancel"];
const EXAMPLE: &str = r#"{"queue":"OT","moves":"left hard"}"#;
/// An endless game passes the highest starting level, so a case may too.
const HIGHEST_LEVEL: u64 = 9999;

pub struct Case {
    pub setup: Setup,
    /// In place of the seed's order.
    queue: Option<Vec<Piece>>,
    level: u32,
    moves: Vec<Move>,
}

impl Case {
    pub fn parse(text: &str) -> Result<Self, String> {
        let json = serde_json::from_str(text).map_err(|error| not_json(text, &error))?;
        let fields = Field { key: "a case".into(), value: &json }.members()?;
        let mut case = Self { setup: Setup::new(Mode::MARATHON, 0), queue: None, level: 1, moves: Vec::new() };
        let mut rules = Rules::Guideline;
        for field in &fields {
            match field.key.as_str() {
                "queue" => case.queue = Some(field.queue()?),
                "seed" => case.setup.seed = field.number(0..=u64::MAX)?,
                "moves" => case.moves = field.text()?.split_whitespace().map(Move::parse).collect::<Result<_, _>>()?,
                "board" => case.setup.board = field.board()?,
                "fumen" => case.setup.board = diagram::parse(field.text()?)?,
                "rules" => rules = field.choice([("guideline", Rules::Guideline), ("classic", Rules::Classic)])?,
                "level" => case.level = field.number(1..=HIGHEST_LEVEL)? as u32,
                "handling" => case.setup.handling[0] = field.handling()?,
                key if IGNORED_KEYS.contains(&key) => {}
                key => return Err(unknown_key(key, KEYS)),
            }
        }
        let has = |key| fields.iter().any(|field| field.key == key);
        if let Some((one, other)) = [("queue", "seed"), ("board", "fumen")].iter().find(|(a, b)| has(*a) && has(*b)) {
            return Err(format!("the case has both {one} and {other}; keep one"));
        }
        if !has("queue") && !has("seed") {
            return Err(format!("the case has no pieces; give a queue or a seed, as in {EXAMPLE}"));
        }
        case.setup.mode = match rules {
            Rules::Guideline => Mode::Marathon { start_level: case.level.min(MAX_LEVEL.into()) as u8, endless: true },
            Rules::Classic => Mode::Classic,
        };
        Ok(case)
    }

    pub fn play(&self) -> (Game, Vec<LockAnswer>) {
        let mut game = Game::scripted(&self.setup, 0, self.queue.as_deref(), self.level);
        let mut locks = Vec::new();
        for step in &self.moves {
            step.make(&mut game);
            locks.extend(game.take_events().filter_map(|event| LockAnswer::of(&event)));
        }
        (game, locks)
    }
}

fn not_json(text: &str, error: &serde_json::Error) -> String {
    let mut detail = error.to_string();
    if !text.contains('\n') {
        // The caller numbers the line.
        detail = detail.replace("line 1 ", "");
    }
    format!("not one JSON object ({detail}); write a case like {EXAMPLE}")
}

fn unknown_key(key: &str, known: &[&str]) -> String {
    match known.iter().find(|known| strsim::jaro_winkler(key, known) > 0.85) {
        Some(near) => format!("unknown key {}; did you mean {near}?", quoted(key)),
        None => format!("unknown key {}; the keys are {}", quoted(key), known.join(", ")),
    }
}

/// A JSON value and the name to call it by in a message.
struct Field<'a> {
    key: String,
    value: &'a Value,
}

impl Field<'_> {
    fn wrong(&self, wanted: &str) -> String {
        let found = match self.value {
            Value::String(text) => format!("the text {}", quoted(text)),
            Value::Array(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
            plain => plain.to_string(),
        };
        format!("{} must be {wanted}, not {found}", self.key)
    }

    /// Keys may be in any letter case, and a null is as good as no key.
    fn members(&self) -> Result<Vec<Self>, String> {
        let object = self.value.as_object().ok_or_else(|| self.wrong("a JSON object"))?;
        let given = object.iter().filter(|(_, value)| !value.is_null());
        Ok(given.map(|(key, value)| Self { key: key.trim().to_ascii_lowercase(), value }).collect())
    }

    fn text(&self) -> Result<&str, String> {
        self.value.as_str().map(str::trim).ok_or_else(|| self.wrong("text in quotes"))
    }

    fn flag(&self) -> Result<bool, String> {
        self.value.as_bool().ok_or_else(|| self.wrong("true or false"))
    }

    /// Also as `3.0` or `"3"`, which is how some languages must write a large seed.
    fn number(&self, range: RangeInclusive<u64>) -> Result<u64, String> {
        const EXACT_IN_A_FLOAT: RangeInclusive<f64> = 0.0..=9e15;
        let float = self.value.as_f64().filter(|float| float.fract() == 0.0 && EXACT_IN_A_FLOAT.contains(float));
        let number = self.value.as_u64().or(float.map(|float| float as u64)).or_else(|| self.text().ok()?.parse().ok());
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.wrong(&format!("a whole number from {} to {}", range.start(), range.end())))
    }

    fn choice<T>(&self, options: [(&str, T); 2]) -> Result<T, String> {
        let wanted = format!("{} or {}", options[0].0, options[1].0);
        let chosen =
            options.into_iter().find(|(name, _)| self.text().is_ok_and(|text| name.eq_ignore_ascii_case(text)));
        chosen.map(|(_, value)| value).ok_or_else(|| self.wrong(&wanted))
    }

    fn queue(&self) -> Result<Vec<Piece>, String> {
        let letters = self.text()?.chars().filter(|letter| !letter.is_whitespace());
        let piece =
            |letter| Piece::from_letter(letter).ok_or_else(|| format!("queue has {letter:?}; use only IOTSZJL"));
        let pieces: Vec<_> = letters.map(piece).collect::<Result<_, _>>()?;
        if pieces.is_empty() { Err(self.wrong("at least one of IOTSZJL")) } else { Ok(pieces) }
    }

    fn board(&self) -> Result<Board, String> {
        let rows: Option<Vec<_>> = self.value.as_array().and_then(|rows| rows.iter().map(Value::as_str).collect());
        Board::from_text(&rows.ok_or(r#"board must be a list of rows in quotes, as in ["XXXX..XXXX"]"#)?)
    }

    fn handling(&self) -> Result<Handling, String> {
        let mut handling = Handling::default();
        for field in self.members()? {
            let time_ms = || field.number(0..=Handling::MAX_MS.into()).map(|ms| ms as u16);
            match field.key.as_str() {
                "das_ms" => handling.das_ms = time_ms()?,
                "arr_ms" => handling.arr_ms = time_ms()?,
                "dcd_ms" => handling.dcd_ms = time_ms()?,
                "drop_guard_ms" => handling.drop_guard_ms = time_ms()?,
                "soft_drop" => handling.soft_drop = field.soft_drop()?,
                "kicks" => handling.kicks = field.choice([("srs", Kicks::Srs), ("srs+", Kicks::SrsPlus)])?,
                "initial_actions" => handling.initial_actions = field.flag()?,
                "das_cancel" => handling.das_cancel = field.flag()?,
                key => return Err(format!("handling has an {}", unknown_key(key, HANDLING_KEYS))),
            }
        }
        Ok(handling)
    }

    fn soft_drop(&self) -> Result<SoftDrop, String> {
        match self.number(1..=Handling::MAX_SOFT_DROP.into()) {
            Ok(factor) => Ok(SoftDrop::Times(factor as u16)),
            Err(_) if self.text().is_ok_and(|text| text.eq_ignore_ascii_case("instant")) => Ok(SoftDrop::Instant),
            Err(_) => Err(self.wrong(&format!("instant or a whole number from 1 to {}", Handling::MAX_SOFT_DROP))),
        }
    }
}
