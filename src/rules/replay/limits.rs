//! What a replay may hold. The recorder clamps to these ranges, and the reader refuses whatever clamping would change.

use super::{AnyInput, AnySetup, Cause, Custom, Replay, format::require};
use crate::rules::{
    pit,
    well::{Goal, Handling, Input, MAX_LEVEL, Setup, SoftDrop, Speed, WIDTH},
};

/// 100 hours.
pub const MAX_TICKS: u32 = 360_000_000;
/// Ten key strokes a second for 55 hours.
pub const MAX_INPUTS: usize = 4_000_000;
/// Room for [`MAX_INPUTS`] at 16 bytes each.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// Early in the year 9999, where calendar libraries stop.
const MAX_UNIX_S: i64 = 253_371_000_000;

/// What an input counts as towards [`MAX_INPUTS`] while it is recorded: a sixteenth of the most bytes that it takes.
pub fn weight(input: AnyInput) -> usize {
    match input {
        AnyInput::Well(Input::Press(_) | Input::Release(_) | Input::Undo | Input::Redo) => 1,
        AnyInput::Pit(pit::Input::SetHandling(_)) | AnyInput::Well(_) => 16,
        AnyInput::Pit(pit::Input::Press(_) | pit::Input::Release(_)) => 1,
        AnyInput::Pit(_) => 3,
    }
}

pub(super) fn check(Replay { origin, setup, inputs, outcome, .. }: &Replay) -> Result<(), Cause> {
    require(clamp_date(origin.started_unix_s) == origin.started_unix_s, "date")?;
    // The name becomes part of a file's.
    require(origin.mode.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()), "mode")?;
    match setup {
        AnySetup::Well(setup) => require(clamp_setup(*setup.clone()) == **setup, "level or handling")?,
        AnySetup::Pit(setup) => {
            require(setup.check().is_ok() && clamp_handling(setup.handling) == setup.handling, "pit")?;
        }
    }
    require(setup.well().is_none_or(|setup| setup.tweaks.is_in_range()), "rules")?;
    require(setup.well().is_none_or(|setup| setup.barrage.is_in_range()), "garbage")?;
    require(setup.objective().is_none_or(|objective| objective.is_in_range() && setup.seats() == 1), "goal")?;
    require(origin.custom.as_ref().is_none_or(|custom| Custom::is_name(&custom.name)), "name")?;
    // A script may skip time, in which nothing could have risen by the clock.
    let is_idle = |setup: &Setup| !matches!(setup.goal, Goal::Survive | Goal::Dig(_)) && setup.barrage.is_none();
    require(setup.well().is_none_or(|setup| !setup.is_scripted || is_idle(setup)), "script")?;
    require(outcome.last_tick <= MAX_TICKS, "length")?;
    require(outcome.time_ms <= outcome.last_tick, "time")?;
    require(origin.taken_over.is_none_or(|at| at.tick <= outcome.last_tick && at.inputs <= inputs.len()), "take-over")?;
    require(inputs.iter().all(|stamped| clamp_input(stamped.input) == stamped.input), "input")
}

pub fn clamp_date(unix_s: i64) -> i64 {
    unix_s.clamp(0, MAX_UNIX_S)
}

pub fn clamp_setup(mut setup: Setup) -> Setup {
    setup.seats.iter_mut().for_each(|seat| seat.handling = clamp_handling(seat.handling));
    setup.speed = match setup.speed {
        Speed::RisingFrom(level) => Speed::RisingFrom(level.max(1)),
        Speed::Chosen(level) => Speed::Chosen(level.min(MAX_LEVEL)),
        Speed::Steady => Speed::Steady,
    };
    setup
}

pub fn clamp_input(input: AnyInput) -> AnyInput {
    match input {
        AnyInput::Well(input) => clamp_well_input(input).into(),
        AnyInput::Pit(pit::Input::SetHandling(handling)) => pit::Input::SetHandling(clamp_handling(handling)).into(),
        AnyInput::Pit(_) => input,
    }
}

fn clamp_well_input(input: Input) -> Input {
    match input {
        Input::SetHandling(handling) => Input::SetHandling(clamp_handling(handling)),
        Input::SetGravity(level) => Input::SetGravity(level.min(MAX_LEVEL)),
        Input::Garbage { rows, gap } => Input::Garbage { rows, gap: gap.map(|gap| gap.min(WIDTH as u8 - 1)) },
        _ => input,
    }
}

fn clamp_handling(handling: Handling) -> Handling {
    Handling {
        das_ms: handling.das_ms.min(Handling::MAX_MS),
        arr_ms: handling.arr_ms.min(Handling::MAX_MS),
        dcd_ms: handling.dcd_ms.min(Handling::MAX_MS),
        drop_guard_ms: handling.drop_guard_ms.min(Handling::MAX_MS),
        soft_drop: match handling.soft_drop {
            SoftDrop::Times(factor) => SoftDrop::Times(factor.clamp(1, Handling::MAX_SOFT_DROP)),
            SoftDrop::Instant => SoftDrop::Instant,
        },
        soft_drop_min_rows: handling.soft_drop_min_rows.min(Handling::MAX_SOFT_DROP),
        ..handling
    }
}
