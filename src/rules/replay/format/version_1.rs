//! Version 1, which is only read. It names a mode and not a setup, so what each mode meant then is written down here.

use super::{Reader, require};
use crate::rules::{
    replay::{AnyInput, AnySetup, Cause, Origin, Outcome, Replay},
    well::{
        Action, Board, Cell, Coach, Driver, Ending, Goal, HEIGHT, Handling, Input, Kicks, Piece, RuleSet, Seat, Setup,
        SoftDrop, Speed, Start, WIDTH,
    },
};

const COACHES: [Coach; 3] = [Coach::Off, Coach::Show, Coach::Retry];
const ENDINGS: [Option<Ending>; 5] =
    [None, Some(Ending::BlockOut), Some(Ending::LockOut), Some(Ending::TopOut), Some(Ending::Finished)];
const INPUT_KINDS: u64 = 22;

pub(super) fn read(reader: &mut Reader) -> Result<Replay, Cause> {
    let practice = reader.one_of(&[false, true], "practice flag")?;
    let started_unix_s = reader.number("date")?;
    let (mode, value, seed): (u8, u8, _) =
        (reader.number("mode")?, reader.number("level or goal")?, reader.number("seed")?);
    let [first, second] = [handling(reader)?, handling(reader)?];
    let (coach, countdown_ms) = (reader.one_of(&COACHES, "coach")?, reader.number("countdown")?);
    let start = Start { seed, board: board(reader)?, ..Start::default() };

    let (name, second_option, goal, speed) = match (mode, value) {
        (0, 1..=20) => ("marathon", 0, Goal::Lines(150), Speed::RisingFrom(value.into())),
        (1, 1..=20) => ("marathon", 1, Goal::Endless, Speed::RisingFrom(value.into())),
        (2, 0) => ("classic", 0, Goal::Endless, Speed::RisingFrom(1)),
        (3, 1..) => ("sprint", coach as u8, Goal::Lines(value.into()), Speed::Steady),
        (4, 0) => ("ultra", 0, Goal::TimeMs(120_000), Speed::Steady),
        (5, 1..) => ("dig", 0, Goal::Dig(value.into()), Speed::Steady),
        (6, ..=20) => ("zen", coach as u8, Goal::Practice, Speed::Chosen(value)),
        (7, ..=8) => ("versus", 0, Goal::Rounds(2), Speed::Steady),
        _ => return Err(Cause::Impossible("mode, level or goal")),
    };
    let rules = RuleSet::find(if name == "classic" { name } else { "guideline" }, 1).expect("no revision is removed");
    // Two people shared one handling, and a program was given the bots'.
    let is_program = second != first && (second.soft_drop, second.drop_guard_ms) == (SoftDrop::Times(100), 0);
    let driver = if value > 0 {
        Driver::Bot(value)
    } else if is_program {
        Driver::Program
    } else {
        Driver::Person
    };
    let seats = [Seat { handling: first, ..Seat::default() }, Seat { driver, handling: second, ..Seat::default() }];
    let seats = seats.into_iter().take(1 + usize::from(name == "versus")).collect();
    let setup = Setup { rules, speed, start, seats, coach, countdown_ms, ..Setup::new(goal) };
    let (mode, options) =
        (name.try_into().expect("these names are short"), [value, second_option].into_iter().collect());
    let origin = Origin { mode, options, started_unix_s, practice, ..Origin::default() };

    let outcome = outcome(reader)?;
    let inputs = reader.inputs(setup.seats.len(), outcome.last_tick, input)?;
    Ok(Replay { version: 1, origin, setup: AnySetup::Well(setup.into()), inputs, outcome })
}

fn handling(reader: &mut Reader) -> Result<Handling, Cause> {
    let mut next = || reader.number::<u16>("handling");
    let (das_ms, arr_ms, soft_drop, dcd_ms, drop_guard_ms, bits) =
        (next()?, next()?, next()?, next()?, next()?, next()?);
    require(bits < 8, "handling")?;
    Ok(Handling {
        das_ms,
        arr_ms,
        soft_drop: if soft_drop == 0 { SoftDrop::Instant } else { SoftDrop::Times(soft_drop) },
        soft_drop_min_rows: 0,
        dcd_ms,
        drop_guard_ms,
        kicks: if bits & 1 == 0 { Kicks::Srs } else { Kicks::SrsPlus },
        initial_actions: bits & 2 != 0,
        das_cancel: bits & 4 != 0,
    })
}

fn board(reader: &mut Reader) -> Result<Board, Cause> {
    let cells = Vec::from_iter([Cell::Empty].into_iter().chain(Piece::ALL.map(Cell::Block)).chain([Cell::Garbage]));
    let rows: usize = reader.number("board")?;
    require(rows <= HEIGHT, "board")?;
    let mut board = Board::default();
    for index in 0..rows * WIDTH {
        board.set(index % WIDTH, index / WIDTH, reader.one_of(&cells, "board")?);
    }
    Ok(board)
}

fn outcome(reader: &mut Reader) -> Result<Outcome, Cause> {
    Ok(Outcome {
        last_tick: reader.number("length")?,
        score: reader.number("score")?,
        lines: reader.number("number of lines")?,
        pieces: reader.number("number of pieces")?,
        time_ms: reader.number("time")?,
        ending: reader.one_of(&ENDINGS, "ending")?,
        hash: reader.number("hash")?,
    })
}

fn input(reader: &mut Reader) -> Result<(u64, AnyInput), Cause> {
    let number: u64 = reader.number("input")?;
    let input = match (number % INPUT_KINDS) as usize {
        kind @ ..8 => Input::Press(Action::ALL[kind]),
        kind @ 8..16 => Input::Release(Action::ALL[kind - 8]),
        16 => Input::Resume(1000),
        17 => Input::Undo,
        18 => Input::Redo,
        19 => Input::Forfeit,
        20 => Input::SetHandling(handling(reader)?),
        _ => Input::SetGravity(reader.number("input")?),
    };
    Ok((number / INPUT_KINDS, input.into()))
}
