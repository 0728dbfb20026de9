//! Challenge codes: a line of text that gives a friend the same mode, the same pieces and a figure to beat.
//!
//! `docs/sharing.md` has the format.

#[cfg(test)]
mod tests;

use std::{cmp::Ordering, fmt, str::FromStr, sync::LazyLock};

use data_encoding::{Encoding, Specification};

use crate::{
    profile::{
        modes::{Measure, Mode},
        records::GameRecord,
    },
    rules::{
        replay::{AnySetup, Replay, ToBeat},
        well::Driver,
    },
    text::codes::{self, Miss},
};

const PREFIX: &str = codes::CHALLENGE_MARKER;
const VERSION: u8 = 1;
const CHECK_BYTES: usize = 3;
const GROUP: usize = 6;
/// Three times the longest code.
pub const MAX_LETTERS: usize = 200;
/// Crockford's digits, which leave out the letters that are mistaken for others.
pub const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

static DIGITS: LazyLock<Encoding> = LazyLock::new(|| {
    let mut digits = Specification::new();
    digits.symbols = ALPHABET.into();
    (digits.translate.from, digits.translate.to) = ("OIL".into(), "011".into());
    digits.encoding().expect("there are 32 different digits")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChallengeError {
    #[error("that is not a challenge code; one begins with {PREFIX}-")]
    NotACode,
    #[error("the challenge code has a mistake or is cut short; copy all of it again")]
    Damaged,
    #[error("the challenge is from a newer Tetris 3D; update the game")]
    Newer,
    #[error("a code cannot hold this game's position or goal; share the replay's file instead")]
    Arranged,
    #[error("a code cannot hold this opponent; share the replay's file instead")]
    Opponent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub mode: Mode,
    pub seed: u64,
    pub to_beat: ToBeat,
}

impl Challenge {
    /// `record` is that of `replay`.
    pub fn of(replay: &Replay, record: &GameRecord) -> Result<Self, ChallengeError> {
        Self::check(record.mode, &replay.setup)?;
        Ok(Self { mode: record.mode, seed: replay.setup.seed(), to_beat: achieved(record) })
    }

    /// Whether a code can hold such a game.
    pub fn check(mode: Mode, setup: &AnySetup) -> Result<(), ChallengeError> {
        let is_ours = |driver| matches!(driver, Driver::Bot(_));
        if setup.well().is_some_and(|well| !well.seats.iter().skip(1).all(|seat| is_ours(seat.driver))) {
            return Err(ChallengeError::Opponent);
        }
        if setup.is_arranged() || setup.well().is_some_and(|well| well.is_scripted) || !is_on_offer(mode) {
            return Err(ChallengeError::Arranged);
        }
        Ok(())
    }

    /// The challenge that a game was played for, if any.
    pub fn taken_up_in(replay: &Replay) -> Option<Self> {
        Some(Self { to_beat: replay.origin.to_beat?, mode: Mode::of(&replay.origin)?, seed: replay.setup.seed() })
    }

    /// Whether the text holds a code, though it may be a bad one.
    pub fn is_code(text: &str) -> bool {
        text.parse::<Self>() != Err(ChallengeError::NotACode)
    }

    /// `Greater` if the game has beaten it. Any figure beats none.
    pub fn compare(self, record: &GameRecord) -> Ordering {
        let rank = |ToBeat { figure, time_ms }| {
            let figure = figure?;
            Some((if self.mode.entry.ranking.more_is_better { figure } else { !figure }, !time_ms))
        };
        rank(achieved(record)).map_or(Ordering::Less, |own| Some(own).cmp(&rank(self.to_beat)))
    }

    fn from_body(body: &[u8]) -> Option<Self> {
        let (&[first, mode], rest) = body.split_first_chunk()?;
        let (values, rest) = rest.split_at_checked(usize::from(first & 15))?;
        let (&lengths, rest) = rest.split_first()?;
        let (seed, rest) = rest.split_at_checked(usize::from(lengths >> 4))?;
        let (figure, time_ms) = rest.split_at_checked(usize::from(lengths & 15))?;
        let entry = Mode::all().find(|&known| mark_of(known) == mode)?.entry;
        let mode = Mode::find(entry.name, values).filter(|&mode| is_on_offer(mode))?;
        let to_beat = ToBeat { figure: number(figure)?.checked_sub(1), time_ms: number(time_ms)?.try_into().ok()? };
        let is_known = first >> 4 == VERSION && values.len() <= entry.options.len();
        is_known.then_some(Self { mode, seed: number(seed)?, to_beat })
    }
}

/// A game has a figure if it ended in a way that counts, and all of it was the player's.
fn achieved(record: &GameRecord) -> ToBeat {
    let (ranking, (figure, time_ms)) = (record.mode.entry.ranking, record.measure());
    match ranking.counts.contains(&record.finish) && record.details.inherited.is_none() {
        // Few matches differ in the rounds lost, so there the time is part of the figure.
        true => ToBeat { figure: Some(figure), time_ms: if ranking.by == Measure::RoundsLost { time_ms } else { 0 } },
        false => ToBeat::default(),
    }
}

fn is_on_offer(mode: Mode) -> bool {
    !mode.is_for_two()
        && !mode.is_custom()
        && !mode.is_imported()
        && mode.options().all(|(option, value)| option.values().any(|offered| offered == value))
}

/// Made from the name, so that a new mode changes no code.
fn mark_of(mode: Mode) -> u8 {
    crc32fast::hash(mode.entry.name.as_bytes()) as u8
}

fn bytes_of(number: u64) -> Vec<u8> {
    number.to_be_bytes().into_iter().skip_while(|&byte| byte == 0).collect()
}

fn number(bytes: &[u8]) -> Option<u64> {
    (bytes.len() <= 8).then(|| bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

fn check_of(body: &[u8]) -> [u8; CHECK_BYTES] {
    let [check @ .., _] = crc32fast::hash(body).to_le_bytes();
    check
}

fn spelt(body: &[u8]) -> String {
    let digits = DIGITS.encode(&[body, &check_of(body)].concat());
    let groups = digits.as_bytes().chunks(GROUP).map(String::from_utf8_lossy);
    groups.fold(PREFIX.into(), |code, group| format!("{code}-{group}"))
}

impl fmt::Display for Challenge {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { mode, seed, to_beat: ToBeat { figure, time_ms } } = *self;
        let [seed, figure, time_ms] =
            [seed, figure.map_or(0, |figure| figure.saturating_add(1)), time_ms.into()].map(bytes_of);
        let values = &mode.values[..mode.entry.options.len()];
        let (start, lengths) =
            ([VERSION << 4 | values.len() as u8, mark_of(mode)], (seed.len() << 4 | figure.len()) as u8);
        out.write_str(&spelt(&[&start[..], values, &[lengths], &seed, &figure, &time_ms].concat()))
    }
}

impl FromStr for Challenge {
    type Err = ChallengeError;

    fn from_str(text: &str) -> Result<Self, ChallengeError> {
        let sound_body = |digits: &str| {
            let bytes = DIGITS.decode(digits.as_bytes()).ok()?;
            let (body, check) = bytes.split_last_chunk()?;
            (!body.is_empty() && check_of(body) == *check).then(|| body.to_vec())
        };
        match codes::challenge(text, sound_body) {
            Ok(body) => Self::from_body(&body).ok_or(ChallengeError::Newer),
            Err(Miss::Absent) => Err(ChallengeError::NotACode),
            Err(Miss::Damaged | Miss::Version(_)) => Err(ChallengeError::Damaged),
        }
    }
}
