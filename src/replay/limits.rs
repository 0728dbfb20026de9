//! What a replay may hold. The recorder clamps to these ranges, and the reader refuses whatever clamping would change.

use crate::game::{Handling, Input, MAX_LEVEL, Mode, Setup, SoftDrop};

/// 100 hours.
pub const MAX_TICKS: u32 = 360_000_000;
/// Ten key strokes a second for 55 hours.
pub const MAX_INPUTS: usize = 4_000_000;
/// Room for [`MAX_INPUTS`] of the longest kind of input.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// Early in the year 9999, where calendar libraries stop.
const MAX_UNIX_S: i64 = 253_371_000_000;

pub fn clamp_date(unix_s: i64) -> i64 {
    unix_s.clamp(0, MAX_UNIX_S)
}

pub fn clamp_setup(setup: Setup) -> Setup {
    Setup { mode: clamp_mode(setup.mode), handling: setup.handling.map(clamp_handling), ..setup }
}

pub fn clamp_input(input: Input) -> Input {
    match input {
        Input::SetHandling(handling) => Input::SetHandling(clamp_handling(handling)),
        Input::SetGravity(level) => Input::SetGravity(level.min(MAX_LEVEL)),
        _ => input,
    }
}

fn clamp_mode(mode: Mode) -> Mode {
    match mode {
        Mode::Marathon { start_level, endless } => {
            Mode::Marathon { start_level: start_level.clamp(1, MAX_LEVEL), endless }
        }
        Mode::Sprint { lines } => Mode::Sprint { lines: lines.max(1) },
        Mode::Dig { rows } => Mode::Dig { rows: rows.max(1) },
        Mode::Zen { gravity } => Mode::Zen { gravity: gravity.min(MAX_LEVEL) },
        Mode::Versus { rank } => Mode::Versus { rank: rank.min(Mode::RANKS) },
        Mode::Classic | Mode::Ultra => mode,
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
        ..handling
    }
}
