//! Bytes into a replay, trusting none of them.

use super::{
    CELLS, CHECKSUM_BYTES, COACHES, DAS_CANCEL_BIT, ENDINGS, INITIAL_ACTIONS_BIT, INPUT_KINDS, MAGIC, PLAIN_INPUTS,
    SET_GRAVITY, SET_HANDLING, SRS_PLUS_BIT, VERSION,
};
use crate::{
    game::{Board, HEIGHT, Handling, Input, Kicks, Mode, Setup, SoftDrop, WIDTH},
    replay::{
        Cause, Outcome, Replay, Stamped,
        limits::{self, MAX_FILE_BYTES, MAX_INPUTS, MAX_TICKS},
    },
};

pub(in crate::replay) fn decode(bytes: &[u8]) -> Result<Replay, Cause> {
    let mut reader = Reader(checked_body(bytes)?);
    let practice = reader.one_of(&[false, true], "practice flag")?;
    let started_unix_s = reader.number("date")?;
    require(limits::clamp_date(started_unix_s) == started_unix_s, "date")?;
    let setup = reader.setup()?;
    let outcome = reader.outcome()?;
    let inputs = reader.inputs(setup.mode.players() as u64, outcome.last_tick)?;
    require(reader.0.is_empty(), "data after the inputs")?;
    Ok(Replay { setup, practice, started_unix_s, inputs, outcome })
}

/// What lies between the version and the checksum. The version is judged first, as a later one may have no checksum.
fn checked_body(bytes: &[u8]) -> Result<&[u8], Cause> {
    let rest = match bytes.strip_prefix(MAGIC) {
        None if bytes.is_empty() => return Err(Cause::Empty),
        None if MAGIC.starts_with(bytes) => return Err(Cause::CutShort),
        None => return Err(Cause::NotAReplay),
        Some(rest) => rest,
    };
    let (&version, rest) = rest.split_first().ok_or(Cause::CutShort)?;
    if version > VERSION {
        return Err(Cause::Newer { version });
    }
    require(version > 0, "version")?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Cause::TooLarge);
    }
    let (body, checksum) = rest.split_last_chunk::<CHECKSUM_BYTES>().ok_or(Cause::CutShort)?;
    if crc32fast::hash(&bytes[..bytes.len() - CHECKSUM_BYTES]) != u32::from_le_bytes(*checksum) {
        return Err(Cause::Checksum);
    }
    Ok(body)
}

fn require(possible: bool, what: &'static str) -> Result<(), Cause> {
    if possible { Ok(()) } else { Err(Cause::Impossible(what)) }
}

/// The bytes not yet read.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    /// Unsigned LEB128, which must fit in `T`.
    fn number<T: TryFrom<u128>>(&mut self, what: &'static str) -> Result<T, Cause> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.0.split_off_first().ok_or(Cause::CutShort)?;
            number |= u128::from(byte & 0x7F) << shift;
            if byte & 0x80 == 0 {
                return number.try_into().map_err(|_| Cause::Impossible(what));
            }
        }
        Err(Cause::Impossible(what))
    }

    fn one_of<T: Copy>(&mut self, table: &[T], what: &'static str) -> Result<T, Cause> {
        table.get(self.number::<usize>(what)?).copied().ok_or(Cause::Impossible(what))
    }

    fn setup(&mut self) -> Result<Setup, Cause> {
        let setup = Setup {
            mode: self.mode()?,
            seed: self.number("seed")?,
            handling: [self.handling()?, self.handling()?],
            coach: self.one_of(&COACHES, "coach")?,
            countdown_ms: self.number("countdown")?,
            board: self.board()?,
        };
        let clamped = limits::clamp_setup(setup.clone());
        require(clamped.mode == setup.mode, "level or goal")?;
        require(clamped == setup, "handling")?;
        Ok(setup)
    }

    fn mode(&mut self) -> Result<Mode, Cause> {
        Ok(match (self.number::<u8>("mode")?, self.number("level or goal")?) {
            (0, start_level) => Mode::Marathon { start_level, endless: false },
            (1, start_level) => Mode::Marathon { start_level, endless: true },
            (2, 0) => Mode::Classic,
            (3, lines) => Mode::Sprint { lines },
            (4, 0) => Mode::Ultra,
            (5, rows) => Mode::Dig { rows },
            (6, gravity) => Mode::Zen { gravity },
            (7, rank) => Mode::Versus { rank },
            _ => return Err(Cause::Impossible("mode")),
        })
    }

    fn handling(&mut self) -> Result<Handling, Cause> {
        let mut next = || self.number::<u16>("handling");
        let (das_ms, arr_ms, soft_drop, dcd_ms, drop_guard_ms) = (next()?, next()?, next()?, next()?, next()?);
        let bits: u8 = self.number("handling")?;
        require(bits & !(SRS_PLUS_BIT | INITIAL_ACTIONS_BIT | DAS_CANCEL_BIT) == 0, "handling")?;
        Ok(Handling {
            das_ms,
            arr_ms,
            soft_drop: if soft_drop == 0 { SoftDrop::Instant } else { SoftDrop::Times(soft_drop) },
            dcd_ms,
            drop_guard_ms,
            kicks: if bits & SRS_PLUS_BIT == 0 { Kicks::Srs } else { Kicks::SrsPlus },
            initial_actions: bits & INITIAL_ACTIONS_BIT != 0,
            das_cancel: bits & DAS_CANCEL_BIT != 0,
        })
    }

    fn board(&mut self) -> Result<Board, Cause> {
        let rows: usize = self.number("board")?;
        require(rows <= HEIGHT, "board")?;
        let mut board = Board::default();
        for index in 0..rows * WIDTH {
            board.set(index % WIDTH, index / WIDTH, self.one_of(&CELLS, "board")?);
        }
        Ok(board)
    }

    fn outcome(&mut self) -> Result<Outcome, Cause> {
        let outcome = Outcome {
            last_tick: self.number("length")?,
            score: self.number("score")?,
            lines: self.number("number of lines")?,
            pieces: self.number("number of pieces")?,
            time_ms: self.number("time")?,
            ending: self.one_of(&ENDINGS, "ending")?,
            hash: self.number("hash")?,
        };
        require(outcome.last_tick <= MAX_TICKS, "length")?;
        require(outcome.time_ms <= outcome.last_tick, "time")?;
        Ok(outcome)
    }

    fn inputs(&mut self, players: u64, last_tick: u32) -> Result<Vec<Stamped>, Cause> {
        let count: usize = self.number("number of inputs")?;
        // Each takes a byte at least, so a small file cannot ask for a large allocation.
        require(count <= MAX_INPUTS.min(self.0.len()), "number of inputs")?;
        let mut inputs = Vec::with_capacity(count);
        let mut tick = 0;
        for _ in 0..count {
            let number: u64 = self.number("input")?;
            let (stamp, kind) = (number / INPUT_KINDS, number % INPUT_KINDS);
            require(stamp / players <= u64::from(last_tick - tick), "time of an input")?;
            tick += (stamp / players) as u32;
            let input = match kind {
                SET_HANDLING => Input::SetHandling(self.handling()?),
                SET_GRAVITY => Input::SetGravity(self.number("input")?),
                _ => PLAIN_INPUTS[kind as usize],
            };
            require(limits::clamp_input(input) == input, "input")?;
            inputs.push(Stamped { tick, player: (stamp % players) as u8, input });
        }
        Ok(inputs)
    }
}
