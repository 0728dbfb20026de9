//! The words and numbers that several screens show.

use crate::{
    profile::{
        challenge::Challenge,
        input::{Button, PadButton},
        modes::{FIRST_TO, Measure, Mode, ModeOption, RULES},
        records::{GameRecord, Records},
        settings::{Control, Layout},
    },
    rules::{
        pit::Shift,
        well::{Driver, Ending, Setup, Stats},
    },
    ui::{
        buttons::{MENU_KEYS, Nav},
        kit::{Canvas, Line, capitals, text},
    },
};

/// Stands for the key of a control that has none.
pub const UNBOUND: &str = "--";

pub fn mode_title(mode: Mode) -> Line {
    if mode.is_match() {
        return match_title(mode, &mode.summary());
    }
    text!("{}: {}", mode.entry.label, mode.pit_name().unwrap_or(mode.summary()))
}

/// `subject` under the terms of a match, of which the usual ones go unsaid.
pub fn match_title(mode: Mode, subject: &str) -> Line {
    let unusual = |option: &ModeOption| mode.value(option).filter(|&value| value != option.default);
    let rules = unusual(&RULES).map_or(text!("{}", mode.entry.label), |rules| text!("{}", (RULES.show)(rules)));
    let length = unusual(&FIRST_TO).map_or(Line::new(), |wins| text!(" FT{wins}"));
    let speed = mode.bot_speed().map_or(Line::new(), |speed| text!(" @{speed}"));
    text!("{rules}: {subject}{length}{speed}")
}

/// What a game is played for, or against.
pub fn summary(mode: Mode, setup: &Setup) -> Line {
    let stranger = setup.seats.iter().position(|seat| matches!(seat.driver, Driver::Program | Driver::Remote));
    stranger.map_or(text!("{}", mode.summary()), |seat| text!("{:.11}", seat_name(setup, seat)))
}

pub fn seat_name(setup: &Setup, seat: usize) -> Line {
    match setup.seats[seat].driver {
        Driver::Person if setup.people().count() == 1 => text!("YOU"),
        _ if !setup.seats[seat].name.is_empty() => text!("{}", setup.seats[seat].name),
        Driver::Bot(rank) => text!("{}", crate::search::bot::Rank::numbered(rank).name),
        Driver::Program => text!("A PROGRAM"),
        Driver::Person | Driver::Remote | Driver::Imported { .. } => text!("PLAYER {}", seat + 1),
    }
}

/// The decimals of a time to the millisecond.
pub const MAX_DECIMALS: u32 = 3;

/// Minutes and seconds.
pub fn clock(ms: u32, decimals: u32) -> Line {
    let (minutes, seconds) = (ms / 60_000, ms / 1000 % 60);
    match decimals as usize {
        0 => text!("{minutes}:{seconds:02}"),
        width => text!("{minutes}:{seconds:02}.{:0width$}", ms % 1000 / 10_u32.pow(MAX_DECIMALS - decimals)),
    }
}

pub fn month(date: jiff::civil::Date) -> &'static str {
    ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"][date.month() as usize - 1]
}

pub fn pieces_a_second(stats: &Stats) -> Line {
    // The first piece can be placed in no time at all.
    text!("{:.2}", f64::from(stats.pieces) * 1000.0 / f64::from(stats.time_ms.max(1000)))
}

pub const MATCH_FIGURES: [&str; 4] = ["APM", "APP", "PPS", "VS"];

/// In the order of [`MATCH_FIGURES`], each with as many decimals as fit in four letters.
pub fn match_figures(stats: &Stats) -> [Line; 4] {
    let pps = u64::from(stats.pieces) * 100_000 / u64::from(stats.time_ms.max(1000));
    [(stats.apm(), 1), (stats.app(), 2), (pps, 2), (stats.vs(), 1)].map(|(hundredths, decimals)| match hundredths {
        ..1000 if decimals == 2 => text!("{}.{:02}", hundredths / 100, hundredths % 100),
        ..10_000 => text!("{}.{}", hundredths / 100, hundredths / 10 % 10),
        _ => text!("{}", (hundredths / 100).min(9999)),
    })
}

/// The rules of a match and its length.
pub fn match_terms(setup: &Setup) -> Line {
    capitals(format_args!("{}, FIRST TO {}", setup.rules.name, setup.goal.wins_needed()))
}

pub fn keys_a_piece(stats: &Stats) -> Line {
    text!("{:.2}", if stats.pieces == 0 { 0.0 } else { f64::from(stats.keys) / f64::from(stats.pieces) })
}

pub fn custom_name(record: &GameRecord) -> Option<Line> {
    (!record.details.name.is_empty()).then(|| capitals(&record.details.name))
}

/// The heading of the result of a game for one.
pub fn ending(mode: Mode, ending: Option<Ending>) -> &'static str {
    match ending {
        Some(Ending::Finished) => mode.entry.cheer,
        Some(Ending::OutOfTime) => "OUT OF TIME",
        Some(Ending::OutOfPieces) => "OUT OF PIECES",
        _ => "GAME OVER",
    }
}

/// The figure that a game is judged by.
pub fn headline(record: &GameRecord) -> Line {
    match (record.mode.entry.ranking.by, record.mode.goal().lines_left(&record.stats)) {
        (Measure::Score, _) => text!("{}", record.stats.score),
        (Measure::Time, Some(left @ 1..)) => text!("{left} TO GO"),
        (Measure::Time, _) if record.mode.is_custom() && !record.mode.entry.ranking.counts.contains(&record.finish) => {
            text!("UNFINISHED")
        }
        (Measure::Time, _) => clock(record.stats.time_ms, MAX_DECIMALS),
        (Measure::RoundsLost, _) => {
            text!("{} - {}", record.wins[record.details.seat], record.wins[1 - record.details.seat])
        }
    }
}

/// That of a mode's best game.
pub fn best(records: &Records, mode: Mode) -> Line {
    records.best(mode).first().map_or(text!("NONE YET"), |record| headline(record))
}

/// The figure of a challenge, if it has one. A time has this many decimals.
pub fn to_beat(Challenge { mode, to_beat, .. }: Challenge, decimals: u32) -> Option<Line> {
    let figure = to_beat.figure?;
    Some(match mode.entry.ranking.by {
        Measure::Score => text!("{figure}"),
        Measure::Time => clock(figure.min(u32::MAX.into()) as u32, decimals),
        Measure::RoundsLost => text!("{}-{} {}", mode.goal().wins_needed(), figure.min(9), clock(to_beat.time_ms, 0)),
    })
}

impl Canvas<'_> {
    pub fn button_label(&self, button: Button) -> Line {
        text!("{}", self.shared.buttons.label(button, |letter| self.font.has(letter)))
    }

    /// As many of a control's keys, or of its pad buttons, as fit in `columns` letters. The first always shows.
    pub fn binding(&self, layout: Layout, control: Control, on_pad: bool, columns: usize) -> Line {
        let buttons = self.shared.settings.bindings.buttons(layout, control).iter().copied();
        let mut labels =
            buttons.filter(|button| matches!(button, Button::Pad(_)) == on_pad).map(|button| self.button_label(button));
        let first = labels.next().unwrap_or(text!("{UNBOUND}"));
        labels
            .try_fold(first, |line, label| {
                let longer = text!("{line} {label}");
                if longer.chars().count() <= columns { Ok(longer) } else { Err(line) }
            })
            .unwrap_or_else(|line| line)
    }

    /// The same for the solo layout, on whichever device the player last used.
    pub fn keys_for(&self, control: Control, columns: usize) -> Line {
        self.binding(Layout::Solo, control, self.shared.buttons.is_using_pad, columns)
    }

    /// How typing into a row ends.
    pub fn typing_help(&self) -> Line {
        let [keep, cancel] = [Nav::Choose, Nav::Back].map(|nav| MENU_KEYS.name(self, nav));
        text!("{keep} KEEPS IT AND {cancel} DOES NOT.")
    }

    /// The first key of each of the pit's controls, on the device in use.
    pub fn pit_keys_for(&self, controls: &[Control]) -> Line {
        let key = |control| self.binding(Layout::Pit, control, self.shared.buttons.is_using_pad, 0);
        let is_on_stick = || key(Control::Tilt(Shift::Left)).as_str() == PadButton::LookLeft.label();
        match controls {
            [Control::Tilt(_), _, ..] if is_on_stick() => text!("R-STICK"),
            _ => controls.iter().copied().map(key).reduce(|keys, key| text!("{keys} {key}")).unwrap_or_default(),
        }
    }
}
