//! Handling as other games have it. A preset is recognised from the values and is not stored.

use super::Settings;
use crate::rules::well::{Handling, Kicks, MAX_PREVIEWS, SoftDrop};

/// The last is for values that match none of the others, and cannot be chosen.
pub const NAMES: &[&str] = &["default", "jstris", "tetr.io", "fast", "custom"];
pub const CUSTOM: u32 = 4;
const JSTRIS: u32 = 1;
const TETRIO: u32 = 2;
const FAST: u32 = 3;

/// The drop guard and the two switches are a matter of habit, so no preset touches them.
fn handling(preset: u32, current: Handling) -> Handling {
    let Handling { drop_guard_ms, initial_actions, das_cancel, .. } = current;
    let base = Handling { drop_guard_ms, initial_actions, das_cancel, ..Handling::default() };
    match preset {
        JSTRIS => Handling { das_ms: 133, arr_ms: 10, kicks: Kicks::Jstris, ..base },
        TETRIO => Handling { kicks: Kicks::SrsPlus, soft_drop: SoftDrop::Times(6), soft_drop_min_rows: 18, ..base },
        FAST => Handling { das_ms: 100, arr_ms: 0, soft_drop: SoftDrop::Instant, ..base },
        _ => base,
    }
}

pub fn recognise(settings: &Settings) -> u32 {
    (0..CUSTOM).find(|&preset| handling(preset, settings.handling) == settings.handling).unwrap_or(CUSTOM)
}

pub fn apply(settings: &mut Settings, preset: u32) {
    settings.handling = handling(preset, settings.handling);
    if preset == TETRIO {
        settings.video.previews = MAX_PREVIEWS as u8;
    }
}
