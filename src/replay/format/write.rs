//! A replay into bytes.

use super::{
    CELLS, COACHES, DAS_CANCEL_BIT, ENDINGS, INITIAL_ACTIONS_BIT, INPUT_KINDS, MAGIC, PLAIN_INPUTS, SET_GRAVITY,
    SET_HANDLING, SRS_PLUS_BIT, VERSION,
};
use crate::{
    game::{Handling, Input, Kicks, Mode, Setup, SoftDrop},
    replay::{Outcome, Replay, Stamped},
};

pub fn encode(replay: &Replay) -> Vec<u8> {
    let mut writer = Writer([MAGIC, &[VERSION]].concat());
    writer.number(replay.practice);
    writer.number(replay.started_unix_s.cast_unsigned());
    writer.setup(&replay.setup);
    writer.outcome(&replay.outcome);
    writer.inputs(&replay.inputs, replay.setup.mode.players() as u64);
    let Writer(mut bytes) = writer;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn index_in<T: PartialEq>(table: &[T], value: T) -> u64 {
    table.iter().position(|entry| *entry == value).expect("the format's tables list every value") as u64
}

struct Writer(Vec<u8>);

impl Writer {
    /// Unsigned LEB128.
    fn number(&mut self, number: impl Into<u64>) {
        let mut rest = number.into();
        while rest >= 0x80 {
            self.0.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.0.push(rest as u8);
    }

    fn setup(&mut self, setup: &Setup) {
        let (mode, value): (u8, u8) = match setup.mode {
            Mode::Marathon { start_level, endless: false } => (0, start_level),
            Mode::Marathon { start_level, endless: true } => (1, start_level),
            Mode::Classic => (2, 0),
            Mode::Sprint { lines } => (3, lines),
            Mode::Ultra => (4, 0),
            Mode::Dig { rows } => (5, rows),
            Mode::Zen { gravity } => (6, gravity),
            Mode::Versus { rank } => (7, rank),
        };
        self.number(mode);
        self.number(value);
        self.number(setup.seed);
        setup.handling.iter().for_each(|handling| self.handling(handling));
        self.number(index_in(&COACHES, setup.coach));
        self.number(setup.countdown_ms);
        let rows = &setup.board.rows()[..setup.board.height()];
        self.number(rows.len() as u64);
        rows.iter().flatten().for_each(|&cell| self.number(index_in(&CELLS, cell)));
    }

    fn handling(&mut self, handling: &Handling) {
        let soft_drop = match handling.soft_drop {
            SoftDrop::Instant => 0,
            SoftDrop::Times(factor) => factor,
        };
        for number in [handling.das_ms, handling.arr_ms, soft_drop, handling.dcd_ms, handling.drop_guard_ms] {
            self.number(number);
        }
        self.number(
            u8::from(handling.kicks == Kicks::SrsPlus) * SRS_PLUS_BIT
                + u8::from(handling.initial_actions) * INITIAL_ACTIONS_BIT
                + u8::from(handling.das_cancel) * DAS_CANCEL_BIT,
        );
    }

    fn outcome(&mut self, outcome: &Outcome) {
        self.number(outcome.last_tick);
        self.number(outcome.score);
        self.number(outcome.lines);
        self.number(outcome.pieces);
        self.number(outcome.time_ms);
        self.number(index_in(&ENDINGS, outcome.ending));
        self.number(outcome.hash);
    }

    /// Wait, player and kind share one number, which takes two bytes for a lone player's waits up to 743 ms.
    fn inputs(&mut self, inputs: &[Stamped], players: u64) {
        self.number(inputs.len() as u64);
        let mut previous_tick = 0;
        for &Stamped { tick, player, input } in inputs {
            let stamp = (u64::from(tick - previous_tick) * players + u64::from(player)) * INPUT_KINDS;
            previous_tick = tick;
            match input {
                Input::SetHandling(handling) => {
                    self.number(stamp + SET_HANDLING);
                    self.handling(&handling);
                }
                Input::SetGravity(level) => {
                    self.number(stamp + SET_GRAVITY);
                    self.number(level);
                }
                _ => self.number(stamp + index_in(&PLAIN_INPUTS, input)),
            }
        }
    }
}
