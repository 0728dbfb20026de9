//! Version 2: a header in JSON, and then the inputs.
//!
//! Only keys are packed, since there are so many of them. All else goes by name, so a new mode, rule, goal, input or
//! simulation needs no new version, and a game that lacks it can say so.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Reader, numbers, require};
use crate::{
    rules::{
        pit,
        replay::{AnyInput, AnySetup, Cause, Origin, Outcome, Replay},
        well,
    },
    text,
};

/// Room for a given queue of a quarter of a million pieces.
const MAX_JSON_BYTES: usize = 1 << 20;
/// The kind of an input that is spelt out in JSON. Each key's press and release have the two next free numbers.
const SPELT_OUT: u64 = 0;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    origin: Origin,
    simulation: AnySetup,
    outcome: Outcome,
}

pub fn write(replay: &Replay, bytes: &mut Vec<u8>) {
    let simulation = replay.setup.clone();
    write_json(&Header { origin: replay.origin.clone(), simulation, outcome: replay.outcome }, bytes);
    numbers::write(replay.inputs.len() as u64, bytes);
    let (seats, mut previous_tick) = (replay.setup.seats() as u64, 0);
    for stamped in &replay.inputs {
        numbers::write(u64::from(stamped.tick - previous_tick) * seats + u64::from(stamped.seat), bytes);
        previous_tick = stamped.tick;
        match stamped.input.key() {
            Some((action, down)) => numbers::write(2 * action + if down { 1 } else { 2 }, bytes),
            None => {
                numbers::write(SPELT_OUT, bytes);
                write_json(&stamped.input, bytes);
            }
        }
    }
}

pub(super) fn read(reader: &mut Reader) -> Result<Replay, Cause> {
    let Header { origin, simulation: setup, outcome } = read_json(reader, "header")?;
    let inputs = reader.inputs(setup.seats(), outcome.last_tick, |reader| match setup {
        AnySetup::Well(_) => read_input(reader, &well::Action::ALL, [well::Input::Press, well::Input::Release]),
        AnySetup::Pit(_) => read_input(reader, &pit::Action::ALL, [pit::Input::Press, pit::Input::Release]),
    })?;
    Ok(Replay { version: 2, origin, setup, inputs, outcome })
}

/// Returns it after its stamp.
fn read_input<A: Copy, I: DeserializeOwned + Into<AnyInput>>(
    reader: &mut Reader,
    actions: &[A],
    [press, release]: [fn(A) -> I; 2],
) -> Result<(u64, AnyInput), Cause> {
    let (stamp, kind): (_, u64) = (reader.number("time of an input")?, reader.number("input")?);
    if kind == SPELT_OUT {
        return Ok((stamp, read_json::<I>(reader, "input")?.into()));
    }
    let &action = actions.get((kind as usize - 1) / 2).ok_or_else(|| Cause::Newer("unknown key".into()))?;
    Ok((stamp, if kind % 2 == 1 { press(action) } else { release(action) }.into()))
}

fn write_json(value: &impl Serialize, bytes: &mut Vec<u8>) {
    let json = serde_json::to_vec(value).expect("numbers and text always serialise");
    numbers::write(json.len() as u64, bytes);
    bytes.extend(json);
}

fn read_json<T: DeserializeOwned>(reader: &mut Reader, what: &'static str) -> Result<T, Cause> {
    let length = reader.number(what)?;
    require(length <= MAX_JSON_BYTES, what)?;
    let json = reader.0.split_off(..length).ok_or(Cause::CutShort)?;
    // The checksum was right, so a name that we do not know was written on purpose.
    serde_json::from_slice(json).map_err(|error| match error.to_string() {
        message if message.starts_with("unknown") => {
            let name = message.split([',', '"']).next().unwrap_or_default().split(" at line").next();
            Cause::Newer(text::excerpt(name.unwrap_or_default(), 48))
        }
        _ => Cause::Impossible(what),
    })
}
